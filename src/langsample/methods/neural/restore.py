"""Turn an exported network back into a trainable one, so that the wheel is enough to tune."""

import math
from collections.abc import Mapping, Sequence
from pathlib import Path

import onnx
import torch
from torch import Tensor, nn
from transformers import RobertaConfig, RobertaModel

from langsample.annotation.network.encoding import FEATURES
from langsample.annotation.network.heads import YES, Head
from langsample.methods.neural.model import FIRST_POSITION, Tagger

Labels = Mapping[Head, Sequence[str]]
_HEAD_WIDTH = 64  # of one attention head, in every size of RoBERTa
_UNLIKELY = -3.0  # the starting bias of a label that the network never had


def restore(path: Path) -> Tagger:
    """Undo `export`, but for its rounding."""
    saved = {
        item.name: torch.from_numpy(onnx.numpy_helper.to_array(item).astype("float32"))
        for item in onnx.load(path).graph.initializer
    }
    size, width = saved["tokens.table"].shape

    def unnamed(*shape: int) -> Tensor:
        """The exporter renames what it folds."""
        return next(t for t in saved.values() if t.shape == shape)

    config = RobertaConfig(
        vocab_size=size,
        hidden_size=width,
        num_attention_heads=max(width // _HEAD_WIDTH, 1),
        num_hidden_layers=sum(name.endswith("intermediate.dense.weight") for name in saved),
        intermediate_size=saved["encoder.layer.0.intermediate.dense.weight"].shape[1],
        max_position_embeddings=len(saved["positions.weight"]) + FIRST_POSITION,
        layer_norm_eps=1e-5,
        attention_probs_dropout_prob=0.0,
        attn_implementation="eager",
    )
    model = Tagger(RobertaModel(config, False), range(size), len(saved["heads.weight"]))
    state = {name: saved[name] for name in model.state_dict() if name in saved}
    for name in (name.removesuffix(".scale") for name in saved if name.endswith(".scale")):
        if name.startswith("encoder."):
            # Query, key and value read the same states, so the file holds their smoothing once.
            shared = f"{name.rpartition('.')[0]}.query.flatten"
            flatten = saved[f"{name}.flatten" if f"{name}.flatten" in saved else shared]
            state[f"{name}.weight"] = (state[f"{name}.weight"] * saved[f"{name}.scale"]).T * flatten
    state["tokens.weight"] = saved["tokens.table"] * unnamed(size)[:, None]
    state["features.weight"] = unnamed(FEATURES, width).T
    model.load_state_dict(state)
    return model


@torch.no_grad()
def relabel(model: Tagger, old: Labels, new: Labels) -> None:
    """Give the model heads for the `new` labels, keeping what it knows of the `old` ones."""
    rows = {key: i for i, key in enumerate((h, label) for h in old for label in old[h])}
    keys = [(head, label) for head in new for label in new[head]]
    heads = nn.Linear(model.heads.in_features, len(keys))
    nn.init.normal_(heads.weight, std=0.005)
    nn.init.constant_(heads.bias, _UNLIKELY)
    for i, (head, label) in enumerate(keys):
        # A new kind of maze starts as half of any maze.
        known = rows.get((head, label), rows.get((head, YES)) if head is Head.MAZE else None)
        if known is not None:
            shared = head is Head.MAZE and label and len(new[head]) > len(old[head])
            heads.weight[i] = model.heads.weight[known]
            heads.bias[i] = model.heads.bias[known] - (math.log(2) if shared else 0)
    model.heads = heads
