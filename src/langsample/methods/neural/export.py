"""Export the trained network as int8 ONNX.

onnxruntime's dynamic quantisation picks one scale for a whole batch, so an utterance's codes would
depend on its neighbours. Here each token has a scale of its own.
"""

import copy
import logging
import warnings
from collections.abc import Sequence
from pathlib import Path

import onnx
import torch
from torch import Tensor, nn

from langsample.annotation.network.encoding import Arrays
from langsample.methods.neural import four_bits
from langsample.methods.neural.model import Tagger

_POSITIONS = 256  # more than a window and its context can take
_WEIGHT_LEVELS = 63  # seven bits: with eight, the sums overflow on processors without VNNI
_OPSET = 21


def _quantise(rows: Tensor, levels: int) -> tuple[Tensor, Tensor]:
    scale = rows.abs().amax(dim=1).clamp_min(1e-8) / levels
    return (rows / scale[:, None]).round().to(torch.int8), scale


class _Int8Embedding(nn.Module):
    def __init__(self, weight: Tensor) -> None:
        super().__init__()
        self.table, self.scale = map(nn.Buffer, _quantise(weight, 127))

    def forward(self, ids: Tensor) -> Tensor:
        return nn.functional.embedding(ids, self.table) * self.scale[ids][..., None]


class _HalfLinear(nn.Module):
    """Stored at half the size, and run at full precision."""

    def __init__(self, linear: nn.Linear) -> None:
        super().__init__()
        self.weight, self.bias = nn.Buffer(linear.weight.half()), linear.bias

    def forward(self, states: Tensor) -> Tensor:
        return nn.functional.linear(states, self.weight.float(), self.bias)


class _Int8Linear(nn.Module):
    """A few of RoBERTa's channels are huge, so `peaks` moves part of that into the weights."""

    def __init__(self, linear: nn.Linear, peaks: Tensor, moments: Tensor | None) -> None:
        super().__init__()
        smoothing = peaks.clamp_min(peaks.median()).sqrt()
        if moments is None:
            weight, scale = _quantise(linear.weight * smoothing, _WEIGHT_LEVELS)
        else:
            smoothed = moments / torch.outer(smoothing, smoothing)
            weight, scale = four_bits.quantise(linear.weight * smoothing, smoothed)
        self.weight, self.scale = nn.Buffer(weight.T.contiguous()), nn.Buffer(scale)
        self.flatten, self.bias = nn.Buffer(1 / smoothing), linear.bias
        self.one, self.zero = nn.Buffer(torch.ones(())), nn.Buffer(torch.tensor(128).byte())

    def forward(self, states: Tensor) -> Tensor:
        states = states * self.flatten
        step = states.abs().amax(dim=-1, keepdim=True) / 127 + 1e-12
        operator = torch.onnx.ops.symbolic
        levels = operator(
            "QuantizeLinear",
            (states / step, self.one, self.zero),
            dtype=torch.uint8,
            shape=states.shape,
            version=_OPSET,
        )
        product = operator(
            "com.microsoft::MatMulIntegerToFloat",
            (levels, self.weight, self.one, self.scale, self.zero),
            dtype=torch.float32,
            shape=(*states.shape[:-1], len(self.scale)),
            version=1,
        )
        return product * step + self.bias


def _tensors(batch: Arrays) -> dict[str, Tensor]:
    return {name: torch.from_numpy(array) for name, array in batch.items()}


@torch.no_grad()
def export(trained: Tagger, batches: Sequence[Arrays], path: Path, *, compact: bool) -> None:
    """`batches` are typical inputs, on which each layer's channels are measured."""
    model = copy.deepcopy(trained).eval()
    linears = {n: m for n, m in model.encoder.named_modules() if isinstance(m, nn.Linear)}
    peaks: dict[nn.Module, Tensor] = {}
    moments: dict[nn.Module, Tensor] = {}

    def watch(module: nn.Module, inputs: tuple[Tensor]) -> None:
        states = inputs[0].flatten(0, 1)
        peaks[module] = peaks.get(module, 0) + states.abs().amax(dim=0) / len(batches)
        if compact:
            moments[module] = moments.get(module, 0) + states.T @ states

    for linear in linears.values():
        linear.register_forward_pre_hook(watch)
    for batch in batches:
        model(**_tensors(batch))
    for name, linear in linears.items():
        model.encoder.set_submodule(name, _Int8Linear(linear, peaks[linear], moments.get(linear)))
    model.set_submodule("tokens", _Int8Embedding(model.tokens.weight))
    model.set_submodule("heads", _HalfLinear(model.heads))
    model.positions = nn.Embedding.from_pretrained(model.positions.weight[:_POSITIONS].clone())

    inputs = _tensors(batches[0])
    free = {
        n: dict.fromkeys(range(min(t.ndim, 2)), torch.export.Dim.DYNAMIC) for n, t in inputs.items()
    }
    logging.getLogger("torch.onnx").setLevel(logging.ERROR)  # it misses torchvision
    with warnings.catch_warnings(action="ignore"):
        program = torch.onnx.export(
            model.eval(), kwargs=inputs, dynamic_shapes=free, opset_version=_OPSET, verbose=False
        )
    assert program is not None
    graph = program.model_proto
    for item in (*graph.graph.node, *graph.graph.value_info, graph.graph):
        del item.metadata_props[:]  # stack traces, with the paths of whoever trained it
    if compact:
        four_bits.pack(graph.graph, {f"encoder.{name}.weight" for name in linears})
    onnx.save(graph, path)
