"""The randomised paired test (Morley 2016, 4.7.1), and intervals.

His equation 4.34 is s/(n+1), which can give a p of zero. This is (s+1)/(n+1), and two-sided.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from langsample.research.tally import Tally

ROUNDS = 1_000


def paired_test(
    first: ArrayLike, second: ArrayLike, statistic: Callable[[NDArray[Any]], float], seed: int
) -> float:
    """Each row is one item's result. How often does swapping them give as large a difference?"""
    a, b, rng = np.asarray(first), np.asarray(second), np.random.default_rng(seed)
    observed, successes = abs(statistic(a) - statistic(b)), 0
    for _ in range(ROUNDS):
        swap = (rng.random(len(a)) < 0.5).reshape(-1, *[1] * (a.ndim - 1))
        gap = abs(statistic(np.where(swap, b, a)) - statistic(np.where(swap, a, b)))
        successes += not gap < observed - 1e-12
    return (successes + 1) / (ROUNDS + 1)


def f1_test(first: Tally, second: Tally, seed: int) -> float:
    """Utterances on which the two agree cannot be swapped to any effect, so they are summed."""
    a, b = np.array(first.rows), np.array(second.rows)
    differ = (a != b).any(axis=1)
    shared = a[~differ].sum(axis=0)

    def f1(rows: NDArray[Any]) -> float:
        given, found, right = shared + rows.sum(axis=0)
        return float(2 * right / max(given + found, 1))

    return paired_test(a[differ], b[differ], f1, seed)
