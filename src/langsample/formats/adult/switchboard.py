"""Switchboard's disfluency markup (Meteer et al. 1995), in the CSV files of the Dialog Act corpus.

`[ a + b ]` repairs a with b; `{F }`, `{D }` and `{E }` hold fillers, discourse markers and editing
terms; `/` ends an utterance. Any of these may go on in the speaker's next row.
"""

import csv
import io
import re
from dataclasses import dataclass, field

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

HEADER = re.compile(r'"?swda_filename"?,')
_NOT_SPEECH = re.compile(r"\*.*|<+[^>]*>+|--|#")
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


def read_switchboard(text: str, file: str) -> Transcript:
    """Neither caller is the target."""
    rows = csv.DictReader(io.StringIO(text), restval="")
    sides: dict[str, _Side] = {}
    utterances = []
    try:
        for row in rows:
            side = sides.setdefault(row["caller"], _Side(row["caller"]))
            for token in _TOKEN.findall(_NOT_SPEECH.sub(" ", row["text"])):
                if token.endswith("/"):
                    utterances += side.finish(ABANDONED if token != "/" else None)
                else:
                    side.take(token, rows.line_num)
    except (KeyError, csv.Error) as error:
        message = "This Switchboard table cannot be read."
        fix = "It needs the columns caller and text."
        raise InputError(file, message, fix, line=rows.line_num) from error
    utterances += [last for side in sides.values() for last in side.finish()]
    return Transcript(
        tuple(sorted(utterances, key=lambda utterance: utterance.line or 0)),
        tuple(Speaker(name, name) for name in sorted(sides)),
        language="en",
        file=file,
    )
