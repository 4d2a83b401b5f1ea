"""Training sets with a chosen share of errorful utterances (Morley 2016, 6.2.5)."""

import random
from collections.abc import Sequence
from typing import Literal, get_args

from langsample.methods.views import Row

Fixed = Literal["natural", "10", "20", "30", "40", "50", "60", "70", "80", "90", "100"]
Proportion = Literal["sweep", Fixed]
ELEVEN: tuple[Fixed, ...] = get_args(Fixed)


def resampled(rows: Sequence[Row], proportion: str, seed: int) -> list[Row]:
    """Utterances are removed at random until this percentage have an error."""
    wrong, right = ([row for row in rows if row.tagged is flag] for flag in (True, False))
    if proportion == "natural" or not (wrong and right):
        return list(rows)
    share, rng = int(proportion) / 100, random.Random(f"{seed} {proportion}")
    if len(wrong) > share * len(rows):
        return right + rng.sample(wrong, max(round(len(right) * share / (1 - share)), 1))
    return wrong + rng.sample(right, min(round(len(wrong) * (1 - share) / share), len(right)))
