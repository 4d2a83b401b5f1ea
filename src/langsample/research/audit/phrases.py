"""The phrases that coders put in mazes (Morley 2016, 5.6.3)."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from langsample.report.page import Grid, Value
from langsample.research.audit.habits import whole_words
from langsample.transcript import Transcript, Utterance

_TOP = 5
_FEWEST = 5  # times that a phrase must occur
_NOTABLE_RATE = 0.002  # asides in mazes, per utterance
# Remarks about the telling, and not part of what is told
_ASIDE = re.compile(
    r"\bi (?:forg[eo]t|(?:don't |can't |do not )?(?:remember|think)|don't know|guess)\b"
    r"|\bwhat(?:'s| is| was) (?:his|her|their|its) name|\bthat's all\b"
)


class Aside(NamedTuple):
    phrase: str
    in_mazes: int
    fluent: int


def _occurrences(transcripts: Sequence[Transcript], size: int) -> Iterator[tuple[str, bool]]:
    """Each phrase that is wholly inside a maze or outside one, and which."""
    for words in (words for transcript in transcripts for words in whole_words(transcript)):
        for phrase in (words[i : i + size] for i in range(len(words) - size + 1)):
            if len({bool(word.maze) for word in phrase}) == 1:
                yield " ".join(word.text.lower() for word in phrase), bool(phrase[0].maze)


def remarks(utterance: Utterance) -> tuple[set[str], list[str]]:
    """The asides in its mazes, unless they are only a first try, and those outside them."""
    inside, outside = (
        _ASIDE.findall(
            " ".join(w.text.lower() if bool(w.maze) is flag else "|" for w in utterance.spoken)
        )
        for flag in (True, False)
    )
    return set() if outside else set(inside), outside


def asides(transcripts: Sequence[Transcript]) -> list[Aside]:
    """Table 5.16, or nothing if too few are in mazes to be a habit."""
    found = [remarks(u) for transcript in transcripts for u in transcript.target_utterances]
    in_mazes, fluent = (Counter(p for both in found for p in both[side]) for side in (0, 1))
    if in_mazes.total() < max(_FEWEST, _NOTABLE_RATE * len(found)):
        return []
    return [Aside(phrase, count, fluent[phrase]) for phrase, count in in_mazes.most_common()]


def finding(name: str, found: Sequence[Aside]) -> str | None:
    if not found:
        return None
    examples = ", ".join(f'"{aside.phrase}"' for aside in found[:3])
    return (
        f"{name} seems to code asides as mazes: {sum(aside.in_mazes for aside in found)} mazes hold"
        f" a remark that is not said again, such as {examples}. SALT puts an aside in ((double"
        " parentheses)). As a maze it inflates the maze measures."
    )


def _ranked(transcripts: Sequence[Transcript], size: int) -> Iterator[list[Value]]:
    seen = list(_occurrences(transcripts, size))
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
