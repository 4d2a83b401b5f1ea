"""Train a detector on a lab's own transcripts, and remember what it was trained on."""

import hashlib
import json
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from langsample.api import evidence
from langsample.api.models import METHODS, method_class, method_options
from langsample.transcript import DEFAULT_SETTINGS, InputError, Layer, Settings, Transcript

if TYPE_CHECKING:
    from langsample.annotation.detector import Detector

_RECORD = "training.json"


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode("utf-8", "replace")).hexdigest()[:12]


def _marks(transcript: Transcript) -> set[str]:
    """What tells a sample again, whatever its codes or its name: its words, and its child."""
    said = " ".join(w.text.lower() for u in transcript.target_utterances for w in u.spoken)
    named = transcript.child != transcript.file
    return {_digest(said), *([_digest(f"child {transcript.child}")] if named else [])}


@dataclass(frozen=True)
class Record:
    """Kept beside a model, so that it is never scored on what it learned from."""

    codes: frozenset[str] = frozenset()
    samples: frozenset[str] = frozenset()

    @classmethod
    def of(cls, transcripts: Sequence[Transcript]) -> Self:
        marks = (mark for transcript in transcripts for mark in _marks(transcript))
        return cls(frozenset(evidence.error_codes(transcripts)), frozenset(marks))

    def holds(self, transcript: Transcript) -> bool:
        return bool(self.samples) and not self.samples.isdisjoint(_marks(transcript))

    def save(self, folder: Path) -> None:
        data = {"version": 1} | {name: sorted(items) for name, items in vars(self).items()}
        (folder / _RECORD).write_text(json.dumps(data, indent=1) + "\n", encoding="utf-8")

    @classmethod
    def load(cls, folder: Path) -> Self:
        """A model that was saved from Python has no record."""
        if not (path := folder / _RECORD).exists():
            return cls()
        try:
            data = json.loads(path.read_text(encoding="utf-8"))
            return cls(frozenset(data["codes"]), frozenset(data["samples"]))
        except (OSError, ValueError, KeyError, TypeError) as error:
            raise InputError(str(path), "This record of training is damaged.") from error


@dataclass(frozen=True)
class Course:
    """A method with its options, and what it is to learn."""

    method: str
    options: Any
    codes: Collection[str] = ()
    layers: Collection[Layer] = ()
    settings: Settings = DEFAULT_SETTINGS

    @property
    def scope(self) -> frozenset[Layer]:
        own = METHODS[self.method].layer
        return frozenset(self.layers or ([own] if own else Layer))

    @property
    def writes_codes(self) -> bool:
        """A method that writes every finding as `[EU]` must not take any odd code for an error."""
        return self.method != "svm" and "generic" not in vars(self.options).values()

    def material(self, transcripts: Iterable[Transcript]) -> list[Transcript]:
        """The transcripts that have something to teach, without the codes that are not wanted."""
        own, named = METHODS[self.method].layer, evidence.code_names(self.codes)
        if own and (set(self.layers) - {own} or (named and own is not Layer.ERRORS)):
            raise InputError("", f"{self.method} learns only {own}.", "Choose another method.")
        evidence.require_codes(transcripts := list(transcripts), named)
        wanted = evidence.code_filter(self.settings, named, undeclared=self.writes_codes)
        marked = evidence.as_evidence(transcripts, wanted)
        for layer in self.layers:
            evidence.limited(marked, [layer], "learn")
        return evidence.limited(marked, self.scope, "learn")

    def fit(self, material: Sequence[Transcript], dev: Sequence[Transcript] = ()) -> "Detector":
        return method_class(self.method).fit(material, dev, self.options)

    def learn(self, transcripts: Sequence[Transcript]) -> "Detector":
        return self.fit(self.material(transcripts))


def train(
    method: str,
    transcripts: Iterable[Transcript],
    *,
    dev: Iterable[Transcript] = (),
    only_codes: Collection[str] = (),
    layers: Collection[Layer | str] = (),
    settings: Settings = DEFAULT_SETTINGS,
    **options: object,
) -> "Detector":
    """Fit a detector to what people coded or reviewed. `options` are the method's own."""
    wanted = [Layer(layer) for layer in layers]
    course = Course(method, method_options(method, options), only_codes, wanted, settings)
    dev = list(dev)
    return course.fit(course.material(transcripts), course.material(dev) if dev else ())
