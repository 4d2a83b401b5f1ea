"""Match two groups on covariates by backward elimination, after Gorman's ldamatch (Morley 7.2)."""

import warnings

import numpy as np
from scipy import stats

from langsample.research.study.features import Floats

ALIKE = 0.2  # the least p, by Welch's t-test, on every covariate
FEWEST = 4


def least_p(first: Floats, second: Floats) -> float:
    with warnings.catch_warnings(action="ignore"):  # a covariate may be the same for all
        return float(
            np.nan_to_num(stats.ttest_ind(first, second, equal_var=False).pvalue, nan=1).min()
        )


def matched(first: Floats, second: Floats) -> tuple[list[int], list[int]] | None:
    """Which children stay, or None if too few would. Each has a row of covariates.

    At each step, of the two children farthest apart on the linear discriminant, the one goes
    whose leaving helps more.
    """
    a, b = list(range(len(first))), list(range(len(second)))
    while least_p(first[a], second[b]) < ALIKE:
        centred = np.concatenate([x - x.mean(axis=0) for x in (first[a], second[b])])
        axis = np.linalg.pinv(centred.T @ centred) @ (
            first[a].mean(axis=0) - second[b].mean(axis=0)
        )
        far_a, far_b = a[(first[a] @ axis).argmax()], b[(second[b] @ axis).argmin()]
        choices = [([i for i in a if i != far_a], b), (a, [i for i in b if i != far_b])]
        choices = [pair for pair in choices if min(map(len, pair)) >= FEWEST]
        if not choices:
            return None
        a, b = max(choices, key=lambda pair: least_p(first[pair[0]], second[pair[1]]))
    return a, b
