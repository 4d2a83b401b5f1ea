"""The training loop, which can stop and resume."""

import logging
import random
import time
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import torch
from torch import Tensor

from langsample.annotation.network.encoding import ROW, Encoded, Encoder, pack, to_arrays
from langsample.annotation.network.heads import Head
from langsample.methods.neural.examples import Example
from langsample.methods.neural.model import Tagger
from langsample.transcript import InputError

log = logging.getLogger(__name__)

Batch = list[list[tuple[Encoded, Example]]]
_IGNORED = -100
# Three times as fast on processors that have it, and slower on those that do not.
_HAS_BFLOAT16 = bool(torch.cpu.get_capabilities().get("avx512_bf16"))
_WARM_UP = 0.04
_CHECKPOINT_STEPS = 200
# Losses are summed over slots, so the heads that are plentiful and easy are turned down.
_WEIGHTS = {
    Head.WORD_CLASS: 0.4,
    Head.TARGET: 0.5,
    Head.OMITTED: 0.5,
    Head.BOUNDARY: 0.8,
    Head.MORPHEME: 1.5,
    Head.ERRORFUL: 1.5,
}


@dataclass(frozen=True)
class Recipe:
    """How to train. With a `checkpoint` file, a stopped run goes on where it was."""

    base: str = ""  # in place of the shipped network: a saved one, or a pretrained RoBERTa
    epochs: int = 0  # by default, more for less data
    rate: float = 4e-5
    seed: int = 1
    checkpoint: str = ""
    rows: int = 6  # in a batch
    injected: float = 0.0  # see `curriculum.plan`
    compact: bool = False  # save four bits of each weight, and not eight


def make_batches(
    epochs: Sequence[Sequence[Example]], encoder: Encoder, recipe: Recipe
) -> list[Batch]:
    rng, size = random.Random(recipe.seed), max(recipe.rows, 1)
    batches = []
    for examples in epochs:
        pairs = [(encoder.encode(item.passage), item) for item in examples]
        pairs = [pair for pair in pairs if len(pair[0].tokens) <= ROW]
        rows = [[pairs[i] for i in row] for row in pack([len(e.tokens) for e, _ in pairs], ROW)]
        rng.shuffle(rows)
        batches += [rows[i : i + size] for i in range(0, len(rows), size)]
    return batches


def _losses(model: Tagger, batch: Batch, labels: dict[Head, dict[str, int]]) -> dict[Head, Tensor]:
    arrays = to_arrays([[encoded for encoded, _ in row] for row in batch])
    with torch.autocast("cpu", torch.bfloat16, enabled=_HAS_BFLOAT16):
        scores = model(**{name: torch.from_numpy(a) for name, a in arrays.items()}).float()
    losses = {}
    split = scores.split([len(ids) for ids in labels.values()], dim=1)
    for (head, ids), head_scores in zip(labels.items(), split, strict=True):
        wanted = [
            _IGNORED if label is None else ids.get(label, 0)
            for row in batch
            for encoded, item in row
            for label in item.labels.get(head, [None] * len(encoded.first))
        ]
        losses[head] = torch.nn.functional.cross_entropy(
            head_scores, torch.tensor(wanted), ignore_index=_IGNORED, reduction="sum"
        )
    return losses


def train(
    model: Tagger, batches: Sequence[Batch], labels: dict[Head, list[str]], recipe: Recipe
) -> None:
    ids = {head: {label: i for i, label in enumerate(names)} for head, names in labels.items()}
    groups = [
        (recipe.rate, [*model.encoder.parameters(), *model.norm.parameters()]),
        (recipe.rate * 10, [*model.heads.parameters()]),
        (recipe.rate * 25, [*model.features.parameters()]),
    ]
    optimiser = torch.optim.AdamW([{"params": p} for _, p in groups], betas=(0.9, 0.98), fused=True)
    done, checkpoint = 0, Path(recipe.checkpoint)
    if recipe.checkpoint and checkpoint.exists():
        saved = torch.load(checkpoint, weights_only=True)
        same_vocabulary = torch.equal(saved["model"]["tokens.weight"], model.tokens.weight)
        if saved["steps"] != len(batches) or not same_vocabulary:
            raise InputError(str(checkpoint), "This is from another run.", "Delete it.")
        model.load_state_dict(saved["model"])
        optimiser.load_state_dict(saved["optimiser"])
        done = saved["done"]

    model.train()
    recent: dict[Head, float] = defaultdict(float)
    started = time.monotonic()
    for step in range(done + 1, len(batches) + 1):
        torch.manual_seed(recipe.seed + step)
        progress = (step - 0.5) / len(batches)
        for group, (rate, _) in zip(optimiser.param_groups, groups, strict=True):
            group["lr"] = rate * min(progress / _WARM_UP, (1 - progress) / (1 - _WARM_UP))
        losses = _losses(model, batches[step - 1], ids)
        total = torch.stack([_WEIGHTS.get(head, 1) * loss for head, loss in losses.items()]).sum()
        torch.autograd.backward(total / (max(recipe.rows, 1) * ROW))
        torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0, foreach=True)
        optimiser.step()
        optimiser.zero_grad()
        for head, loss in losses.items():
            recent[head] += loss.item()
        if step % 50 == 0:
            pace = (time.monotonic() - started) / (step - done)
            log.info("step %d of %d, %.2f s each", step, len(batches), pace)
            log.debug(" ".join(f"{head} {loss / 50:.1f}" for head, loss in recent.items()))
            recent.clear()
        if recipe.checkpoint and (step % _CHECKPOINT_STEPS == 0 or step == len(batches)):
            state = {"model": model.state_dict(), "optimiser": optimiser.state_dict()}
            partial = checkpoint.with_suffix(".partial")
            torch.save(state | {"done": step, "steps": len(batches)}, partial)
            partial.replace(checkpoint)
    model.eval()
