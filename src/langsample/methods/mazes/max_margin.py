"""A max-margin Markov network over a chain (Taskar et al. 2003), trained in the primal.

Each step finds the tagging that most violates the margin, and moves away from it by AdaGrad.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Ints = NDArray[np.int32]
_BATCH = 24
_RATE = 0.05


class Chain(NamedTuple):
    """`states` has a row of tag weights for each feature; `moves` weighs each pair of tags."""

    states: Floats
    moves: Floats


def by_length(lengths: Sequence[int], size: int, order: Sequence[int]) -> list[Ints]:
    """Batches of sequences of one length, as the numbers of their words: one sequence to a row."""
    starts = np.cumsum([0, *lengths])
    alike: dict[int, list[int]] = {}
    for i in order:
        alike.setdefault(lengths[i], []).append(i)
    return [
        starts[members[at : at + size], None] + np.arange(length)
        for length, members in alike.items()
        for at in range(0, len(members), size)
    ]


def _forward(scores: Floats, moves: Floats) -> Floats:
    best = scores.copy()
    for i in range(1, scores.shape[1]):
        best[:, i] += (best[:, i - 1, :, None] + moves).max(axis=1)
    return best


def _best_tags(scores: Floats, moves: Floats) -> Ints:
    best = _forward(scores, moves)
    tags = np.empty(scores.shape[:2], np.int32)
    tags[:, -1] = best[:, -1].argmax(axis=1)
    for i in reversed(range(scores.shape[1] - 1)):
        tags[:, i] = (best[:, i] + moves.T[tags[:, i + 1]]).argmax(axis=1)
    return tags


def max_marginals(chain: Chain, features: Ints) -> Floats:
    """For a batch, the score of the best tagging that gives each word each tag."""
    scores = chain.states[features].sum(axis=2, dtype=np.float32)
    backward = _forward(scores[:, ::-1], chain.moves.T)[:, ::-1]
    return np.asarray(_forward(scores, chain.moves) + backward - scores)


def train(
    features: Ints,
    tags: Ints,
    lengths: Sequence[int],
    loss: Floats,
    size: int,
    epochs: int,
    seed: int,
) -> Chain:
    """`loss[right, found]` is the margin asked for. The result is the mean of the later epochs."""
    count, rng = len(loss), np.random.default_rng(seed)
    weights = np.zeros((size + count, count), np.float32)  # the last rows are the moves
    flat, squares = weights.reshape(-1), np.full(weights.size, 1.0, np.float32)
    total, kept = np.zeros_like(weights), range(epochs // 3, epochs)
    for epoch in range(epochs):
        batches = by_length(lengths, _BATCH, rng.permutation(len(lengths)).tolist())
        for words in (batches[i] for i in rng.permutation(len(batches))):
            active, right = features[words], tags[words]
            found = _best_tags(weights.take(active, 0).sum(axis=2) + loss[right], weights[size:])
            if not (wrong := found != right).any():
                continue
            used = [
                np.concatenate(
                    [
                        (active[wrong] * count + each[wrong, None]).ravel(),
                        ((size + each[:, :-1]) * count + each[:, 1:]).ravel(),
                    ]
                )
                for each in (right, found)
            ]
            places, index = np.unique(np.concatenate(used), return_inverse=True)
            step = np.bincount(index, np.repeat([1, -1], len(used[0])))
            squares[places] += step**2
            flat[places] += _RATE * step / np.sqrt(squares[places])
        if epoch in kept:
            total += weights / len(kept)
    return Chain(total[:size], total[size:])
