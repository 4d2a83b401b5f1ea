"""The phrases that coders put in mazes (Morley 2016, 5.6.3)."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from langsample.english.words import FILLERS
from langsample.report.page import Grid, Value
from langsample.research.audit.habits import whole_words
from langsample.transcript import Transcript

_TOP = 5
_FEWEST = 5  # times that a phrase must occur
_SPEAKER = {"i", "i'm", "i'll", "me", "that's"}  # an aside is about the telling, or the teller


class Aside(NamedTuple):
    phrase: str
    in_mazes: int
    fluent: int


def _occurrences(transcripts: Sequence[Transcript], size: int) -> Iterator[tuple[str, bool, bool]]:
    """Each phrase, whether it is in a maze, and whether any of its words comes again."""
    for words in (words for transcript in transcripts for words in whole_words(transcript)):
        texts = [word.text.lower() for word in words]
        for i in range(len(words) - size + 1):
            phrase, flags = texts[i : i + size], {bool(w.maze) for w in words[i : i + size]}
            if len(flags) == 1:
                again = len({*phrase}) < size or not {*phrase[1:]}.isdisjoint(
                    texts[i + size : i + size + 8]
                )
                yield " ".join(phrase), flags.pop(), again


def asides(transcripts: Sequence[Transcript]) -> list[Aside]:
    """Table 5.16: remarks that are mostly in mazes, though they are neither filler nor repeated."""
    in_mazes: Counter[str] = Counter()
    fluent: Counter[str] = Counter()
    for phrase, in_maze, again in _occurrences(transcripts, 3):
        if not (in_maze and again):
            (in_mazes if in_maze else fluent)[phrase] += 1
    return [
        Aside(phrase, count, fluent[phrase])
        for phrase, count in in_mazes.most_common()
        if count >= _FEWEST and count >= 2 * fluent[phrase]
        if FILLERS.isdisjoint(phrase.split()) and not _SPEAKER.isdisjoint(phrase.split())
    ]


def finding(name: str, found: Sequence[Aside]) -> str | None:
    if not found:
        return None
    first = found[0]
    return (
        f'{name} seems to code asides as mazes: "{first.phrase}" is in a maze {first.in_mazes}'
        f" times without being repeated, and outside one {first.fluent} times. SALT puts an aside"
        " in ((double parentheses)). As a maze it inflates the maze measures."
    )


def _ranked(transcripts: Sequence[Transcript], size: int) -> Iterator[list[Value]]:
    seen = [(phrase, in_maze) for phrase, in_maze, _ in _occurrences(transcripts, size)]
    everywhere, in_mazes = Counter(p for p, _ in seen), Counter(p for p, flag in seen if flag)
    information = {
        phrase: math.log2(count / everywhere[phrase] * len(seen) / in_mazes.total())
        for phrase, count in in_mazes.most_common()
        if everywhere[phrase] >= _FEWEST
    }
    best = sorted(information, key=information.__getitem__, reverse=True)
    for rank, (phrase, count) in enumerate(in_mazes.most_common(_TOP)):
        telling = best[rank] if rank < len(best) else ""
        yield [size, phrase, count, telling, information.get(telling)]


def tables(name: str, transcripts: Sequence[Transcript], found: Sequence[Aside]) -> Iterator[Grid]:
    if rows := [row for size in (1, 2, 3) for row in _ranked(transcripts, size)]:
        header = ("Words", "Most often in mazes", "Times", "Most telling of a maze", "PMI")
        note = f"Pointwise mutual information is in bits, for phrases seen {_FEWEST} times or more."
        yield Grid(f"{name}: phrases in mazes", header, rows, note)
    if found:
        yield Grid(f"{name}: likely asides", ("Phrase", "In mazes", "Outside"), found[: 2 * _TOP])
