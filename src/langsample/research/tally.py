"""Counts of what was given, found and right, and the scores that follow from them."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from typing import Self


@dataclass
class Tally:
    """`rows` has the three counts for each utterance. `items` counts what could have been coded."""

    given: int = 0
    found: int = 0
    right: int = 0
    items: int = 0
    rows: list[tuple[int, int, int]] = field(default_factory=list, repr=False)

    def add(self, given: Collection[object], found: Collection[object], *, items: int = 1) -> None:
        right = (Counter(given) & Counter(found)).total() if given and found else 0
        self.given += len(given)
        self.found += len(found)
        self.right += right
        self.items += items
        self.rows.append((len(given), len(found), right))

    def add_flags(self, given: object, found: object) -> None:
        self.add([1] * bool(given), [1] * bool(found))

    @classmethod
    def pooled(cls, tallies: Iterable["Tally"]) -> Self:
        total = cls()
        for tally in tallies:
            for name, value in vars(tally).items():
                setattr(total, name, getattr(total, name) + value)
        return total

    @property
    def precision(self) -> float | None:
        return self.right / self.found if self.found else None

    @property
    def recall(self) -> float | None:
        return self.right / self.given if self.given else None

    @property
    def f1(self) -> float | None:
        return 2 * self.right / (self.given + self.found) if self.given + self.found else None

    @property
    def agreement(self) -> float | None:
        """The share of items that both coded, or that neither did."""
        return 1 - (self.given + self.found - 2 * self.right) / self.items if self.items else None

    @property
    def kappa(self) -> float | None:
        """Cohen's, where each item is coded or not."""
        if self.agreement is None:
            return None
        a, b = self.given / self.items, self.found / self.items
        chance = a * b + (1 - a) * (1 - b)
        return (self.agreement - chance) / (1 - chance) if chance < 1 else None


Tallies = defaultdict[str, Tally]
