"""Change between two samples of one child, told apart from the noise of short samples."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from langsample.measures.measure import Measure
from langsample.reference.resampling import ratio_draws
from langsample.reference.table import COMPARED, DIFFERENT_WORDS, too_few

TRACKED = tuple(name for name in COMPARED if name != DIFFERENT_WORDS)  # it grows with length


@dataclass(frozen=True)
class Change:
    """`beyond_noise` is None when either sample is too short to tell."""

    difference: float
    beyond_noise: bool | None


def changes(first: Mapping[str, Measure], last: Mapping[str, Measure]) -> dict[str, Change]:
    """A difference is a change only if its 95% interval leaves out zero."""
    found = {}
    for name in TRACKED:
        before, after = first[name], last[name]
        if before.value is None or after.value is None:
            continue
        real = None
        if not (too_few(name, before) or too_few(name, after)):
            differences = ratio_draws(after, seed=1) - ratio_draws(before, seed=2)
            low, high = np.quantile(differences, (0.025, 0.975))
            real = bool(low > 1e-9 or high < -1e-9)
        found[name] = Change(after.value - before.value, real)
    return found
