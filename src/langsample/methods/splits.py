"""Divide data so that no child is on both sides."""

import random
from collections.abc import Iterator, Sequence
from typing import Protocol, TypeVar


class _Owned(Protocol):
    @property
    def child(self) -> str: ...


Item = TypeVar("Item", bound=_Owned)
_ENOUGH_TO_TUNE = 3_000  # utterances
LARGE = 5_000


def fold_places(items: Sequence[Item], count: int, seed: int = 1) -> list[list[int]]:
    """The indices in each of at most `count` folds. One child's items are cut into stretches."""
    children = sorted({item.child for item in items})
    random.Random(seed).shuffle(children)
    numbers = {child: i % count for i, child in enumerate(children)}
    places: list[list[int]] = [[] for _ in range(count)]
    for i, item in enumerate(items):
        places[numbers[item.child] if len(children) > 1 else i * count // len(items)].append(i)
    return list(filter(None, places))


def apart(items: Sequence[Item], places: Sequence[int]) -> tuple[list[Item], list[Item]]:
    """The other items, and those at these places."""
    held = set(places)
    return [item for i, item in enumerate(items) if i not in held], [items[i] for i in places]


def rehearsals(
    rows: Sequence[Item], dev: Sequence[Item], most: int
) -> Iterator[tuple[list[Item], list[Item]]]:
    """What to learn from and what to tune on: `dev`, or else up to `most` held-out folds."""
    if dev:
        yield list(rows), list(dev)
        return
    folds = fold_places(rows, max(4, len(rows) // _ENOUGH_TO_TUNE))
    for places in folds[: 1 if len(rows) > LARGE else most]:
        yield apart(rows, places)
