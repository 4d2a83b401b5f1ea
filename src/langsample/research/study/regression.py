"""Predict a test score: leave-one-out, importance and stability (Morley 2016, 7.1)."""

from collections.abc import Callable, Sequence
from functools import cache

import numpy as np
from sklearn.linear_model import RidgeCV

from langsample.research.study.features import Case, Design, Floats, Profile
from langsample.research.study.percentiles import Tables, children

_PENALTIES = np.logspace(0, 3, 7)
_ORDERINGS = 200


def needs_ridge(columns: int, child_count: int) -> bool:
    return 3 * columns > child_count


def _predict(table: Floats, scores: Floats, asked: Floats, *, ridge: bool) -> Floats:
    """Scaling, and the ridge's penalty, come from `table` alone."""
    centre, spread = table.mean(axis=0), table.std(axis=0)
    spread = np.where(spread > 1e-9, spread, np.inf)
    table, asked = (table - centre) / spread, (asked - centre) / spread
    if ridge and table.any():
        return np.asarray(RidgeCV(_PENALTIES).fit(table, scores).predict(asked))
    weights = np.linalg.lstsq(table, scores - scores.mean(), rcond=1e-8)[0]
    return np.asarray(scores.mean() + asked @ weights)


def _averaging(cases: Sequence[Case]) -> Floats:
    """Turns samples into children, so that the ridge's inner folds too are of whole children."""
    means = np.zeros((len(each := children(cases)), len(cases)))
    for i, rows in enumerate(each):
        means[i, rows] = 1 / len(rows)
    return means


def leave_one_out(design: Design, cases: Sequence[Case], score: str, percentiles: bool) -> Floats:
    """For each child, her observed and her predicted score, as means over her samples."""
    tables, each = Tables(design, cases, percentiles=percentiles), children(cases)
    means = _averaging(cases)
    scores = means @ [case.numbers[score] for case in cases]
    ridge, results = needs_ridge(len(design.names), len(each)), []
    raw = tables.without([])
    usual = means @ raw
    for i, rows in enumerate(each):
        seen = tables.without(rows)
        table = usual if seen is raw else means @ seen
        found = _predict(
            np.delete(table, i, 0), np.delete(scores, i), table[i : i + 1], ridge=ridge
        )
        results.append((scores[i], found[0]))
    return np.array(results)


def importance(
    design: Design, cases: Sequence[Case], score: str, percentiles: bool, seed: int
) -> dict[str, float]:
    """What each feature's columns add to R squared, on average over sampled orderings."""
    table = _averaging(cases) @ Tables(design, cases, percentiles=percentiles).without([])
    scores = _averaging(cases) @ [case.numbers[score] for case in cases]
    ridge = needs_ridge(len(design.names), len(children(cases)))

    @cache
    def explained(features: frozenset[str]) -> float:
        chosen = table[:, [feature in features for feature in design.features]]
        return float(
            1 - np.var(scores - _predict(chosen, scores, chosen, ridge=ridge)) / np.var(scores)
        )

    gains, rng = dict.fromkeys(design.features, 0.0), np.random.default_rng(seed)
    for _ in range(_ORDERINGS):
        order, before = rng.permutation([*gains]).tolist(), 0.0
        for i, feature in enumerate(order, 1):
            after = explained(frozenset(order[:i]))
            gains[feature] += (after - before) / _ORDERINGS
            before = after
    return gains


def split_half(
    predict: Callable[[Sequence[Profile]], Floats],
    profiles: Sequence[Profile],
    seeds: Sequence[int],
) -> list[float]:
    """For each seed, Pearson's r between the predictions from two random halves of every sample."""
    found = []
    for rng in map(np.random.default_rng, seeds):
        halves = [rng.permutation(len(profile.counts["tokens"])) % 2 == 0 for profile in profiles]
        first, second = (
            predict([p.part(half == side) for p, half in zip(profiles, halves, strict=True)])[:, 1]
            for side in (True, False)
        )
        found.append(float(np.corrcoef(first, second)[0, 1]))
    return found
