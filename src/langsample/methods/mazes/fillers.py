"""Fillers and editing terms: the short phrases that were mostly fillers in training."""

from collections import Counter
from collections.abc import Iterator, Sequence

from langsample.english.words import HESITATIONS
from langsample.methods.views import Row
from langsample.transcript.mazes import FILLER

Fillers = dict[str, float]  # a phrase in its setting, and how often it was a filler there
_LONGEST = 3
_FEWEST = 4


def _keys(row: Row, start: int, stop: int) -> Iterator[str]:
    """The phrase in ever looser settings."""
    phrase = " ".join(row.words[start:stop])
    before, after = (("", *row.words, "")[i] for i in (start, stop + 1))
    yield from (f"{before}|{phrase}|{after}", f"{before}|{phrase}|*", f"*|{phrase}|{after}")
    yield f"{phrase} {row.classes[start]} {start == 0}"
    yield phrase


def _phrases(row: Row) -> Iterator[tuple[int, int]]:
    size = len(row.words)
    return ((i, j) for i in range(size) for j in range(i + 1, min(i + _LONGEST, size) + 1))


def learn(rows: Sequence[Row]) -> Fillers:
    as_filler: Counter[str] = Counter()
    for row in rows:
        for i, j in _phrases(row) if (FILLER,) in row.tags else ():
            if all(tags == (FILLER,) for tags in row.tags[i:j]):
                as_filler.update(_keys(row, i, j))
    seen: Counter[str] = Counter()
    for row in rows:
        for i, j in _phrases(row):
            if " ".join(row.words[i:j]) in as_filler:
                seen.update(_keys(row, i, j))
    return {key: round(as_filler[key] / n, 3) for key, n in seen.items() if n >= _FEWEST}


def chances(fillers: Fillers, row: Row) -> list[float]:
    result = [float(word in HESITATIONS) for word in row.words]
    for i, j in _phrases(row):
        if " ".join(row.words[i:j]) in fillers:
            shares = [fillers[key] for key in _keys(row, i, j) if key in fillers][:3]
            result[i:j] = [max(old, sum(shares) / len(shares)) for old in result[i:j]]
    return result
