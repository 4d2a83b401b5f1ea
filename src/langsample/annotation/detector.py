"""The one interface that every detector has."""

from collections.abc import Collection, Iterable
from pathlib import Path
from typing import Protocol, Self

from langsample.transcript import Layer, Suggestion, Transcript

BALANCED = 0.5


class Detector(Protocol):
    """Suggests codes for some layers. `name` identifies these very weights in results."""

    name: str
    layers: frozenset[Layer]

    def predict(
        self, transcript: Transcript, layers: Collection[Layer], *, sensitivity: float = BALANCED
    ) -> list[list[Suggestion]]:
        """Suggestions for each of the target's utterances, none repeating a code that it has.

        A `sensitivity` nearer 1 finds more mazes and errors, and nearer 0 only the surer ones.
        """

    def save(self, path: Path) -> None:
        """Write the model into the folder `path`, as data."""

    @classmethod
    def load(cls, path: Path) -> Self: ...


class Method(Detector, Protocol):
    """A detector that can be trained."""

    @classmethod
    def fit(cls, transcripts: Iterable[Transcript], *, dev: Iterable[Transcript] = ()) -> Self:
        """Learn the layers that the utterances are `judged` for. Thresholds are set on `dev`."""
