"""Weights at four bits each, which fits twelve encoder layers into the wheel.

They are rounded by GPTQ (Frantar et al., 2023): what rounding loses at one input is made up at the
inputs that are still to be rounded and that vary with it. onnxruntime widens them to eight bits as
it loads them, since its own four-bit product takes twice as long.
"""

from collections.abc import Collection

import onnx
import torch
from onnx import TensorProto, helper, numpy_helper
from torch import Tensor

_LOW, _HIGH = -8, 7
_DAMPING = 0.01
_BLOCK = 64  # inputs whose losses are passed on together


def _levels(weight: Tensor, scale: Tensor) -> Tensor:
    return (weight / scale).round().clamp(_LOW, _HIGH)


def _scales(weight: Tensor, importance: Tensor) -> Tensor:
    """A scale for each column. The best one clips the few largest weights."""
    widest = weight.abs().amax(dim=0).clamp_min(1e-8) / _HIGH
    tried = torch.linspace(0.25, 1, 16)[:, None] * widest
    losses = [importance @ (_levels(weight, scale) * scale - weight).square() for scale in tried]
    return tried.gather(0, torch.stack(losses).argmin(dim=0, keepdim=True))[0]


def quantise(weight: Tensor, moments: Tensor) -> tuple[Tensor, Tensor]:
    """The levels, and a scale for each row. `moments` is how the inputs vary together."""
    order = moments.diagonal().argsort(descending=True)
    moments, left = moments[order][:, order], weight.T[order].contiguous()
    damped = moments + _DAMPING * moments.diagonal().mean() * torch.eye(len(moments))
    inverse = torch.cholesky_inverse(torch.linalg.cholesky(damped.double()))
    spread = torch.linalg.cholesky(inverse, upper=True).float()
    levels, scale = torch.empty_like(left), _scales(left, spread.diagonal() ** -2)
    for start in range(0, len(left), _BLOCK):
        stop = min(start + _BLOCK, len(left))
        for i in range(start, stop):
            levels[i] = _levels(left[i], scale)
            left[i] = (left[i] - levels[i] * scale) / spread[i, i]  # now what it lost
            left[i + 1 : stop] -= torch.outer(spread[i, i + 1 : stop], left[i])
        left[stop:] -= spread[start:stop, stop:].T @ left[start:stop]
    return levels[order.argsort()].T.to(torch.int8), scale


def pack(graph: onnx.GraphProto, names: Collection[str]) -> None:
    """Store these int8 tensors as int4, and have the graph widen them."""
    for node in graph.node:
        node.input[:] = [f"{name}.wide" if name in names else name for name in node.input]
    for note in [note for note in graph.value_info if note.name in names]:
        graph.value_info.remove(note)
    narrow = helper.tensor_dtype_to_np_dtype(TensorProto.INT4)
    for tensor in (tensor for tensor in graph.initializer if tensor.name in names):
        name = tensor.name
        tensor.CopyFrom(numpy_helper.from_array(numpy_helper.to_array(tensor).astype(narrow), name))
        graph.node.insert(
            0, helper.make_node("Cast", [name], [f"{name}.wide"], to=TensorProto.INT8)
        )
