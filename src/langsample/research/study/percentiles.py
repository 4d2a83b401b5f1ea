"""Age-group percentile features (Morley 2016, 7.1.2), which held-out children do not shape."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from langsample.research.study.features import AGE, Case, Design, Floats


class Tables:
    """The table of features that a fold sees: raw, or as percentiles within each year of age."""

    def __init__(self, design: Design, cases: Sequence[Case], *, percentiles: bool) -> None:
        self._raw, self._ranked = design.table, design.of_speech if percentiles else None
        years = np.array([case.numbers[AGE] // 12 for case in cases])
        self._peers = [np.flatnonzero(years == year) for year in years]
        self._above, self._counts = np.zeros_like(self._raw), np.zeros(len(cases))
        for i in range(len(cases)) if percentiles else ():
            self._count(i, self._above, self._counts, 1)

    def _count(self, i: int, above: Floats, counts: Floats, sign: int) -> None:
        """Add or remove case `i` as one whom her age-mates are ranked against."""
        others = self._peers[i][self._peers[i] != i]
        above[others] += sign * (np.sign(self._raw[others] - self._raw[i]) + 1) / 2
        counts[others] += sign

    def without(self, held: NDArray[np.intp] | Sequence[int]) -> Floats:
        if self._ranked is None:
            return self._raw
        above, counts = self._above.copy(), self._counts.copy()
        for i in held:
            self._count(i, above, counts, -1)
        return np.where(self._ranked, 100 * (above + 0.5) / (counts[:, None] + 1), self._raw)


def children(cases: Sequence[Case]) -> list[NDArray[np.intp]]:
    """Each child's rows."""
    rows: dict[str, list[int]] = {}
    for i, case in enumerate(cases):
        rows.setdefault(case.child, []).append(i)
    return list(map(np.array, rows.values()))
