"""The two kinds of line in a transcript: utterances, and notes of every other sort."""

from dataclasses import dataclass, field, replace
from enum import StrEnum

from langsample.transcript.suggestion import Layer, Suggestion
from langsample.transcript.word import Code, Kind, Word

ABANDONED = ">"
INTERRUPTED = "^"


class NoteKind(StrEnum):
    SPEAKERS = "speakers"
    INFO = "info"
    CLOCK = "clock"
    TURN_PAUSE = "turn-pause"
    PAUSE = "pause"
    COMMENT = "comment"
    LAYOUT = "layout"  # blank lines and headers that mean nothing outside their own format


@dataclass(frozen=True, slots=True)
class Note:
    """A line that is not speech. `key` names an information field or a CHAT tier."""

    kind: NoteKind
    text: str = ""
    key: str | None = None
    seconds: float | None = None
    line: int | None = field(default=None, compare=False)
    source: str | None = field(default=None, compare=False)


@dataclass(frozen=True, slots=True)
class Utterance:
    """One C-unit, with the codes now in force.

    `suggestions` says which of those codes are automatic, and keeps the rejected ones.
    `judged` names the layers that were coded in full here, so that training and evaluation may
    take the lack of a code as evidence. A `malformed` utterance has only its `source`.
    """

    speaker: str
    words: tuple[Word, ...] = ()
    end: str = "."
    codes: tuple[Code, ...] = ()
    suggestions: tuple[Suggestion, ...] = ()
    tiers: tuple[Note, ...] = ()
    timing: tuple[int, int] | None = None  # milliseconds into the recording
    judged: frozenset[Layer] = frozenset()
    malformed: bool = False
    line: int | None = field(default=None, compare=False)
    source: str | None = field(default=None, compare=False)
    written_end: str | None = field(default=None, compare=False)  # None if no mark was typed
    running: bool = field(default=False, compare=False)  # cut from running text, not typed alone

    @property
    def spoken(self) -> tuple[Word, ...]:
        """What was said, mazes included. Suggestions count these words."""
        return tuple(word for word in self.words if word.spoken)

    @property
    def spoken_places(self) -> list[int]:
        """Where each spoken word stands in `words`."""
        return [i for i, word in enumerate(self.words) if word.spoken]

    @property
    def main_body(self) -> tuple[Word, ...]:
        return tuple(word for word in self.words if word.in_main_body)

    @property
    def complete(self) -> bool:
        return self.end not in (ABANDONED, INTERRUPTED)

    @property
    def intelligible(self) -> bool:
        """Whether all is understood outside the mazes."""
        return not any(w.kind is Kind.UNINTELLIGIBLE and not w.maze for w in self.spoken)

    @property
    def clause_code(self) -> str | None:
        """What follows `SI-`: a number of clauses, or X."""
        return next((c.name[3:].upper() for c in self.codes if c.key == "SI"), None)

    def bare(self) -> "Utterance":
        """The words alone, as someone who knows no codes would type them."""
        words = tuple(Word(word.text, word.kind) for word in self.spoken)
        return replace(self, words=words, codes=(), suggestions=(), judged=frozenset(), source=None)
