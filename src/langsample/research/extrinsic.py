"""Do automatic mazes give the same statistics as a person's? (Morley 2016, 5.5)"""

import math
import warnings
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import stats

from langsample.report.page import Block, Grid, Plot, Series, Value
from langsample.research.evaluation import Outcome
from langsample.research.scoring import fluent_words
from langsample.transcript import Layer, Utterance
from langsample.transcript.mazes import spans

STATISTICS = ("Words per utterance", "Types per utterance", "Mazes per utterance", "Maze length")
SIMULATED, SIMULATED_LENGTH = 1_000, 200
_HEADER = (
    "Statistic",
    "Mean",
    "SD",
    "Mean gap",
    "Bias",
    "Wilcoxon p",
    "Effect r",
    "Pearson",
    "Kendall",
)
Floats = NDArray[np.float64]


def _counts(utterance: Utterance) -> tuple[int, ...]:
    fluent, flags = fluent_words(utterance), [bool(word.maze) for word in utterance.spoken]
    return len(fluent), len(set(fluent)), len(list(spans(flags))), sum(flags)


def _statistics(counts: NDArray[Any]) -> Floats:
    """From counts by utterance, coding and kind, to statistics by coding and kind."""
    means: Floats = counts.mean(axis=0)
    means[:, 3] /= np.where(means[:, 2] > 0, means[:, 2], np.nan)
    return means


def _compare(given: Floats, found: Floats) -> list[Value]:
    known = np.isfinite(given) & np.isfinite(found)
    given, found = given[known], found[known]
    if len(given) < 3:
        return [None] * (len(_HEADER) - 1)
    gaps, p, effect = (found - given).round(12), 1.0, 0.0
    with warnings.catch_warnings(action="ignore"):  # a constant has no correlation, and shows none
        if gaps.any():
            p = stats.wilcoxon(gaps).pvalue
            effect = abs(stats.wilcoxon(gaps, method="approx").zstatistic) / math.sqrt(len(gaps))
        fits = stats.pearsonr(given, found).statistic, stats.kendalltau(given, found).statistic
    values = (given.mean(), given.std(ddof=1), np.abs(gaps).mean(), gaps.mean(), p, effect, *fits)
    return list(map(float, values))


def _blocks(title: str, values: Floats) -> Iterator[Block]:
    pairs = [(name, values[:, 0, i], values[:, 1, i]) for i, name in enumerate(STATISTICS)]
    note = "The mean and SD are the reference's. The gap is absolute, and the bias has its sign."
    yield Grid(title, _HEADER, [[name, *_compare(*both)] for name, *both in pairs], note)
    for name, given, found in pairs:
        known = np.isfinite(given + found)
        points = Series("", given[known].round(3).tolist(), found[known].round(3).tolist())
        yield Plot(name, "Reference", "Automatic", [points], diagonal=True)


def extrinsic(outcome: Outcome, seed: int) -> Iterator[Block]:
    samples = [
        np.array(counts)
        for _, pairs in outcome.samples
        if (counts := [list(map(_counts, p)) for p in pairs if Layer.MAZES in p[0].judged])
    ]
    if len(samples) >= 3:
        title = f"{outcome.name}: statistics of {len(samples)} transcripts"
        yield from _blocks(title, np.stack(list(map(_statistics, samples))))
    if sum(map(len, samples)) > SIMULATED_LENGTH:
        everything, rng = np.concatenate(samples), np.random.default_rng(seed)
        draws = (rng.choice(len(everything), SIMULATED_LENGTH, False) for _ in range(SIMULATED))
        title = (
            f"{outcome.name}: {SIMULATED:,} simulated transcripts of {SIMULATED_LENGTH} utterances"
        )
        yield from _blocks(title, np.stack([_statistics(everything[draw]) for draw in draws]))
