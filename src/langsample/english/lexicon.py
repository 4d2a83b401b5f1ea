"""The word lists in `data/`, read once when first needed."""

from functools import cache
from pathlib import Path
from typing import NamedTuple


class Verb(NamedTuple):
    base: str
    past: str
    participle: str
    also_regular: bool


def _rows(name: str) -> list[str]:
    text = (Path(__file__).parent / "data" / f"{name}.txt").read_text(encoding="utf-8")
    return [row for row in text.splitlines() if not row.startswith("#")]


@cache
def ranks(name: str) -> dict[str, int]:
    """The words of `verbs`, `nouns` or `doubling`, each with its place: the commonest first."""
    return {word: rank for rank, word in enumerate(_rows(name))}


@cache
def irregular_verbs() -> dict[str, Verb]:
    rows = (row.split() for row in _rows("irregular_verbs"))
    return {row[0]: Verb(row[0], row[1], row[2], len(row) > 3) for row in rows}


@cache
def irregular_plurals() -> dict[str, str]:
    return {row[0]: row[1] for row in map(str.split, _rows("irregular_nouns"))}
