"""Switchboard's disfluency markup (Meteer et al. 1995), in the CSV files of the Dialog Act corpus.

`[ a + b ]` repairs a with b; `{F }`, `{D }` and `{E }` hold fillers, discourse markers and editing
terms; `/` ends an utterance. Any of these may go on in the speaker's next row.
"""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field

from langsample.formats.sheets import parse_csv
from langsample.transcript import (
    ABANDONED,
    InputError,
    Kind,
    Layer,
    Maze,
    Speaker,
    Transcript,
    Utterance,
    Word,
)

HEADER = re.compile(r"(?is).{0,500}?\bswda[_ ]?filename\b")
_NOT_SPEECH = re.compile(r"\*.*|(?<!<)<++[^<>]*+>+|--|#")
_TOKEN = re.compile(r"\(\(\s*\)\)|\{\w|-\s*/|[\[\]+}/?]|'?\w[\w'&]*(?:-\w[\w']*)*(?:-(?!/))?")
_FILLERS = ("{F", "{D", "{E")


@dataclass
class _Side:
    """One caller's speech so far: the utterance under way, and the brackets still open."""

    speaker: str
    words: list[Word] = field(default_factory=list)
    repairs: list[bool] = field(default_factory=list)  # true until the bracket's `+`
    braces: list[str] = field(default_factory=list)
    line: int = 0
    end: str = "."

    def take(self, token: str, line: int) -> None:
        if token == "[":
            self.repairs.append(True)
        elif token in ("+", "]"):
            self.repairs[-1:] = [False] if token == "+" and self.repairs else []
        elif token.startswith("{"):
            self.braces.append(token)
        elif token == "}":
            del self.braces[-1:]
        elif token == "?":
            self.end = "?"
        else:
            filler = any(brace in _FILLERS for brace in self.braces)
            maze = Maze.FILLER if filler else Maze.UNTYPED if any(self.repairs) else None
            kind = Kind.PART if token.endswith("-") else Kind.WORD
            if token.startswith("(("):
                token, kind = "xxx", Kind.UNINTELLIGIBLE
            self.line = self.line if self.words else line
            self.words.append(Word(token.rstrip("-"), kind, maze=maze))

    def finish(self, end: str | None = None) -> list[Utterance]:
        words, end = tuple(self.words), end or self.end
        self.words, self.braces, self.end = [], [], "."
        judged = frozenset({Layer.MAZES})
        return [Utterance(self.speaker, words, end, judged=judged, line=self.line)] if words else []


def _rows(text: str, file: str) -> Iterator[tuple[int, str, str]]:
    rows = iter(parse_csv(unicodedata.normalize("NFC", text), file))
    headers = ([cell.strip().lower() for cell in cells] for _, cells in rows)
    header = next((names for names in headers if {"caller", "text"} <= set(names)), None)
    if header is None:
        fix = "It needs the columns caller and text."
        raise InputError(file, "This Switchboard table cannot be read.", fix)
    for line, cells in rows:
        row = dict(zip(header, map(str.strip, cells), strict=False))
        if row.get("caller") and row.get("text"):
            yield line, row["caller"], row["text"]


def read_switchboard(text: str, file: str) -> Transcript:
    """Neither caller is the target."""
    sides: dict[str, _Side] = {}
    utterances = []
    for line, caller, speech in _rows(text, file):
        side = sides.setdefault(caller, _Side(caller))
        for token in _TOKEN.findall(_NOT_SPEECH.sub(" ", speech)):
            if token.endswith("/"):
                utterances += side.finish(ABANDONED if token != "/" else None)
            else:
                side.take(token, line)
    utterances += [last for side in sides.values() for last in side.finish()]
    return Transcript(
        tuple(sorted(utterances, key=lambda utterance: utterance.line or 0)),
        tuple(Speaker(name, name) for name in sorted(sides)),
        language="en",
        file=file,
    )
