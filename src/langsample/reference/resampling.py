"""How much a measure would move in another sample of the same size from the same child."""

from collections import Counter
from itertools import chain, islice

import numpy as np
from numpy.typing import NDArray

from langsample.measures.measure import Measure
from langsample.measures.sample import Sample

Draws = NDArray[np.float64]
_DRAWS, _WORD_DRAWS = 1000, 300


def ratio_draws(measure: Measure, seed: int = 0) -> Draws:
    """Reweight the utterances at random (the Bayesian bootstrap), and recompute the ratio.

    The sample also gets half an utterance on either side: all wrong and all right for a
    percentage, one less and one more than usual for a mean. Without them twelve utterances that
    are all alike would claim their value with no doubt.
    """
    alike = {k: float(n) for k, n in Counter(part[1:] for part in measure.parts).items()}
    usual = round(measure.value or 0)
    for side in (0, 1) if measure.scale == 100 else (max(usual - 1, 0), usual + 1):
        alike[side, 1] = alike.get((side, 1), 0) + 0.5
    kinds = sorted(alike)
    shapes = [alike[kind] for kind in kinds]
    weights = np.random.default_rng(seed).gamma(shapes, size=(_DRAWS, len(kinds)))
    above, below = (weights @ np.array(kinds, float)).T
    return np.asarray(measure.scale * above / below)


def different_word_draws(sample: Sample, cut: int, observed: int, seed: int = 0) -> Draws:
    """Different words in the first `cut` words of utterances drawn with replacement.

    An utterance drawn twice brings no new word, so the draws are centred on what was observed.
    """
    utterances = list(sample.lexemes.values())
    picks = np.random.default_rng(seed).integers(len(utterances), size=(_WORD_DRAWS, cut))
    needed = (np.array(list(map(len, utterances)))[picks].cumsum(axis=1) < cut).sum(axis=1) + 1
    counts = [
        len(set(islice(chain.from_iterable(map(utterances.__getitem__, row[:n].tolist())), cut)))
        for row, n in zip(picks, needed, strict=True)
    ]
    draws = np.array(counts, float)
    return np.asarray(np.clip(draws - draws.mean() + observed, 1, cut))


def interval(draws: Draws, value: float) -> tuple[float, float]:
    """The middle 90% of the draws, stretched if need be to hold the value itself."""
    low, high = np.quantile(draws, (0.05, 0.95))
    return min(float(low), value), max(float(high), value)
