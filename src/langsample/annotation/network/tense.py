"""The tense that the child is mostly using nearby, which decides what a bare verb should be.

The network reads one utterance at a time, so to it `he fall` could be `fell` or `falls`.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from langsample.annotation.network.heads import FORM, Head
from langsample.annotation.network.scoring import Scores

_REACH = 10  # utterances either way
_UNSURE = 0.5  # verbs of each tense, added to those that were said
_WEIGHT = 2.5
_MOST = 100
_PAIRS = (("is", "was"), ("are", "were"), (f"{FORM}third", f"{FORM}past"))


def past_odds(scores: Sequence[Scores | None], classes: Sequence[str]) -> list[float]:
    """For each utterance, how much the verbs around it favour the past over the present."""
    if not (classes and scores):
        return [1.0] * len(scores)
    tenses = np.array([["VBD" in name, "VBZ" in name] for name in classes], np.float32)
    counts = np.zeros((len(scores) + 2 * _REACH, 2))
    for i, each in enumerate(scores, _REACH):
        if each and Head.EDIT in each:  # a verb that is itself wrong says nothing
            counts[i] = each[Head.EDIT][:-1, 0] @ each[Head.WORD_CLASS][:-1] @ tenses
    window = np.ones(2 * _REACH + 1)
    window[_REACH] = 0
    past, present = (np.convolve(column, window, "valid") + _UNSURE for column in counts.T)
    return list(np.clip((past / present) ** _WEIGHT, 1 / _MOST, _MOST))


def in_tense(
    chances: NDArray[np.float32], labels: Sequence[str], odds: float
) -> NDArray[np.float32]:
    """The chances, with those of each present form and its past shared out anew."""
    shifted = chances.copy()
    for pair in _PAIRS:
        if all(label in labels for label in pair):
            both = [labels.index(label) for label in pair]
            weighted = chances[both] * (1, odds) + 1e-12
            shifted[both] = weighted / weighted.sum() * chances[both].sum()
    return shifted
