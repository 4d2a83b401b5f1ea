"""Automatic codes, which stay apart from a person's until she has reviewed them."""

from dataclasses import dataclass
from enum import StrEnum


class Layer(StrEnum):
    """A family of codes that is added, or left alone, as a whole."""

    MAZES = "mazes"
    MORPHEMES = "morphemes"
    ERRORS = "errors"
    CLAUSES = "clauses"
    WORD_CLASSES = "word_classes"
    BOUNDARIES = "boundaries"


class State(StrEnum):
    UNREVIEWED = "unreviewed"
    ACCEPTED = "accepted"
    REJECTED = "rejected"
    OFFERED = "offered"  # just under the threshold: shown in review, and not in force


class Source(StrEnum):
    """Who coded a layer of a transcript."""

    AS_CODED = "as coded"
    COMPLETED = "completed"  # the file's own codes, plus automatic ones
    AUTOMATIC = "automatic"
    REVIEWED = "reviewed"


OMISSION = "*"


@dataclass(frozen=True, slots=True)
class Suggestion:
    """One automatic code.

    `start` and `stop` count the utterance's spoken words, so an inserted omission moves nothing.
    They are both None for a code on the whole utterance, and equal for a place between words.

    | layer        | code                         | target                    |
    |--------------|------------------------------|---------------------------|
    | mazes        | `filler`, `repetition`, ...  |                           |
    | morphemes    | `/ing`, `/s/z`               |                           |
    | errors       | `EW`, `/*3s`, `*`, `EU`, `F` | right or omitted words    |
    | clauses      | `SI-2`, `SI-X`               |                           |
    | word_classes | `PRP+VBZ:cop`                |                           |
    | boundaries   | `split`                      |                           |

    `root` is the dictionary root that a slash or an over-regularisation gives its word.
    """

    layer: Layer
    code: str
    start: int | None = None
    stop: int | None = None
    target: str | None = None
    root: str | None = None
    confidence: float = 1.0
    state: State = State.UNREVIEWED

    @property
    def in_force(self) -> bool:
        """Whether the utterance carries this code. A boundary is no code."""
        counts = self.state in (State.UNREVIEWED, State.ACCEPTED)
        return counts and self.layer is not Layer.BOUNDARIES

    @property
    def places(self) -> set[tuple[Layer, float | None]]:
        """Where in its layer this stands: at some words, between two, or on the utterance."""
        if self.start is None or self.start == self.stop:
            return {(self.layer, None if self.start is None else self.start - 0.5)}
        return {(self.layer, index) for index in range(self.start, self.stop or 0)}
