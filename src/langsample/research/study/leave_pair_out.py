"""Leave-pair-out logistic regression and its AUC (Morley 2016, 7.2.1).

Features are standardised within each fold, and the two groups weigh the same. There is a fold
for every pair of children, so each starts from the last one's solution and ends at its own.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit
from scipy.stats import rankdata

from langsample.research.significance import ROUNDS, paired_test
from langsample.research.study.features import Floats
from langsample.research.study.percentiles import Tables

PENALTY = 10.0  # on squared standardised weights: scikit-learn's C of 0.1
Rows = NDArray[np.intp]
_TOLERANCE = 1e-4
_MOST_STEPS = 200


class _Solver:
    """Newton's method, which keeps a Hessian for as long as the steps shrink quickly."""

    def __init__(self, columns: int) -> None:
        self.weights = np.zeros(columns)
        self._inverse: Floats | None = None

    def fit(self, table: Floats, positive: Floats, shares: Floats, penalty: Floats) -> Floats:
        weights, last = self.weights.copy(), np.inf
        for _ in range(_MOST_STEPS):
            chances = expit(table @ weights)
            gradient = (shares * (chances - positive)) @ table + penalty * weights
            step = None if self._inverse is None else self._inverse @ gradient
            if step is None or np.abs(step).max() > 0.6 * last:
                curvature = (table.T * (shares * chances * (1 - chances))) @ table
                self._inverse = np.linalg.inv(curvature + np.diag(penalty + 1e-9))
                step = self._inverse @ gradient
            last = np.abs(step).max()
            weights -= step / max(last, 1)
            if last < _TOLERANCE:
                break
        return weights


@dataclass(frozen=True)
class Result:
    """`chances[i, j]` is what a model without them gives positive child i and negative child j."""

    chances: Floats

    @cached_property
    def _wins(self) -> Floats:
        return np.asarray((np.sign((self.chances[..., 0] - self.chances[..., 1]).round(9)) + 1) / 2)

    @property
    def auc(self) -> float:
        return float(self._wins.mean())

    @property
    def by_child(self) -> tuple[Floats, Floats]:
        """Each positive child's mean chance, and each negative child's."""
        return self.chances[..., 0].mean(axis=1), self.chances[..., 1].mean(axis=0)

    @property
    def sensitivity(self) -> float:
        return float((self.by_child[0] > 0.5).mean())

    @property
    def specificity(self) -> float:
        return float((self.by_child[1] <= 0.5).mean())

    def interval(self, seed: int) -> tuple[float, float]:
        """A 95% interval, from drawing each group's children again.

        The draws leave the models as they are, though each child shapes them too. With no true
        effect that doubles the variance, so the interval is widened to match.
        """
        rng = np.random.default_rng(seed)
        a, b = (rng.multinomial(n, [1 / n] * n, 2 * ROUNDS) / n for n in self._wins.shape)
        ends = np.percentile(((a @ self._wins) * b).sum(axis=1), [2.5, 97.5])
        low, high = np.clip(self.auc + np.sqrt(2) * (ends - self.auc), 0, 1)
        sure = 0.025 ** (1 / sum(self._wins.shape))  # the most that a perfect run can show
        return float(min(low, sure)), float(max(high, 1 - sure))


def leave_pair_out(tables: Tables, positives: Sequence[Rows], negatives: Sequence[Rows]) -> Result:
    """Each group is a list of its children's rows. A child's samples share her weight."""
    everyone = tables.without([])
    centre, spread = everyone.mean(axis=0), np.maximum(everyone.std(axis=0), 1e-12)

    def scaled(table: Floats) -> tuple[Floats, Floats]:
        """Only so that the steps are well sized: `penalty` undoes it for each fold."""
        table = np.column_stack([(table - centre) / spread, np.ones(len(table))])
        return table, table**2

    positive, shares, present = (np.zeros(len(everyone)) for _ in range(3))
    positive[np.concatenate(positives)] = 1
    for group in (positives, negatives):
        for rows in group:
            shares[rows] = (len(positives) + len(negatives) - 2) / (
                2 * (len(group) - 1) * len(rows)
            )
            present[rows] = 1
    usual, solver = scaled(everyone), _Solver(everyone.shape[1] + 1)
    chances = np.empty((len(positives), len(negatives), 2))
    for i, first in enumerate(positives):
        for j, second in enumerate(negatives):
            held, taught = np.concatenate([first, second]), present.copy()
            taught[held] = 0
            seen = tables.without(held)
            table, squares = usual if seen is everyone else scaled(seen)
            variances = taught @ squares / taught.sum() - (taught @ table / taught.sum()) ** 2
            penalty = PENALTY * np.where(variances > 1e-9, variances, 1)
            penalty[-1] = 0
            weights = solver.fit(table, positive, shares * taught, penalty)
            solver.weights = solver.weights if j else weights
            found = expit(table[held] @ weights)
            chances[i, j] = found[: len(first)].mean(), found[len(first) :].mean()
    return Result(chances)


def auc_test(first: Result, second: Result, seed: int) -> float:
    """The paired test swaps children's ranks, as pairs that share a child are not independent."""
    count = len(first.chances)
    ranks = [rankdata(np.concatenate(result.by_child)) for result in (first, second)]
    return paired_test(
        ranks[0], ranks[1], lambda values: float(rankdata(values)[:count].sum()), seed=seed
    )
