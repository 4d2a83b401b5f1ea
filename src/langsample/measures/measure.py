"""A number that knows its working, or why there is none."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple


class Part(NamedTuple):
    """One utterance's share of a measure. `place` is its index in the transcript's lines."""

    place: int
    numerator: float
    denominator: float = 1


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
    kept = tuple(Part(place, int(number)) for place, number in parts if number)
    total = sum(part.numerator for part in kept)
    return Measure(total, total, parts=kept)


def ratio(parts: Iterable[tuple[int, float, float]], empty: str, *, scale: float = 1) -> Measure:
    """A sum over a sum, from (place, numerator, denominator). `empty` is why there may be none."""
    kept = tuple(Part(*part) for part in parts if part[1] or part[2])
    above, below = sum(p.numerator for p in kept), sum(p.denominator for p in kept)
    if not below:
        return Measure(numerator=above, denominator=0, unavailable=empty, scale=scale)
    return Measure(scale * above / below, above, below, kept, scale=scale)


def percent(parts: Iterable[tuple[int, float, float]], empty: str) -> Measure:
    return ratio(parts, empty, scale=100)
