"""A number that knows its working, or why there is none."""

from collections.abc import Iterable
from dataclasses import dataclass
from operator import itemgetter

# One utterance's share: its index in the transcript's lines, its numerator and its denominator
Part = tuple[int, float, float]
_NUMERATOR, _DENOMINATOR = itemgetter(1), itemgetter(2)


@dataclass(frozen=True, slots=True)
class Measure:
    """`value` is None exactly when `unavailable` gives the reason."""

    value: float | None = None
    numerator: float | None = None
    denominator: float | None = None
    parts: tuple[Part, ...] = ()
    unavailable: str | None = None
    scale: float = 1  # 100 for a percentage


def count(parts: Iterable[tuple[int, int]]) -> Measure:
    """A total over (place, number) pairs. The utterances behind it are those that add to it."""
    kept = tuple([(place, int(number), 1) for place, number in parts if number])
    total = sum(map(_NUMERATOR, kept))
    return Measure(total, total, parts=kept)


def ratio(parts: Iterable[Part], empty: str, *, scale: float = 1) -> Measure:
    """A sum over a sum. `empty` is why there may be none."""
    kept = tuple([part for part in parts if part[1] or part[2]])
    above, below = sum(map(_NUMERATOR, kept)), sum(map(_DENOMINATOR, kept))
    if not below:
        return Measure(numerator=above, denominator=0, unavailable=empty, scale=scale)
    return Measure(scale * above / below, above, below, kept, scale=scale)


def percent(parts: Iterable[Part], empty: str) -> Measure:
    return ratio(parts, empty, scale=100)
