"""The one interface that every detector has."""

from collections.abc import Collection, Sequence
from pathlib import Path
from typing import Any, ClassVar, Protocol, Self

from langsample.transcript import Layer, Suggestion, Transcript

BALANCED = 0.5
CARD = "model.json"  # in a saved model's folder; it names the method


def moved(threshold: float, sensitivity: float) -> float:
    """Scale the odds that a finding needs. At `BALANCED` they stay as they are."""
    needed = threshold * (1 - sensitivity)
    return needed / (needed + (1 - threshold) * sensitivity)


class Predictor(Protocol):
    """Suggests codes for some layers. `name` identifies these very weights in results."""

    name: str
    layers: frozenset[Layer]

    def predict(
        self, transcript: Transcript, layers: Collection[Layer], *, sensitivity: float = BALANCED
    ) -> list[list[Suggestion]]:
        """Suggestions for each of the target's utterances, none repeating a code that it has.

        A `sensitivity` nearer 1 finds more mazes and errors, and nearer 0 only the surer ones.
        """


class Detector(Predictor, Protocol):
    """A predictor that can be kept."""

    def save(self, path: Path) -> None:
        """Write the model into the folder `path`, as data."""

    @classmethod
    def load(cls, path: Path) -> Self: ...


class Method(Detector, Protocol):
    """A detector that can be trained."""

    Options: ClassVar[type[Any]]  # a dataclass, whose fields all have defaults

    @classmethod
    def fit(
        cls, transcripts: Sequence[Transcript], dev: Sequence[Transcript], options: Any
    ) -> Self:
        """Learn the layers that the utterances are `judged` for. Thresholds are set on `dev`."""
