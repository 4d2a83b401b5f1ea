"""What the error detectors share: the sweep of 6.2.5, the operating point, and suggestions.

The operating point is where as many utterances are flagged as the coders marked, among children
whom the model did not learn from. Precision and recall are then equal.
"""

import logging
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, ClassVar, Literal, NamedTuple, Self

import numpy as np
from sklearn.metrics import average_precision_score

from langsample.annotation.detector import BALANCED, moved
from langsample.methods import splits
from langsample.methods.errors.proportions import ELEVEN, Proportion, resampled
from langsample.methods.errors.targets import learn_targets, suggestion
from langsample.methods.saved import Saved, State
from langsample.methods.views import (
    ON_UTTERANCE,
    Row,
    error_view,
    require_enough,
    rows_to_learn,
    with_classes,
)
from langsample.transcript import Layer, Suggestion, Transcript, Utterance
from langsample.transcript.errors import DIALECT, FRAGMENT, learned_errors

log = logging.getLogger(__name__)

UNSPECIFIC = f"{ON_UTTERANCE}EU"


class Finding(NamedTuple):
    confidence: float
    word: int
    tag: str


class Guess(NamedTuple):
    """How sure the method is that an utterance has an error, and what that may be."""

    confidence: float
    findings: Sequence[Finding] = ()


@dataclass(frozen=True)
class Shared:
    mazes: Literal["removed", "kept"] = "removed"
    seed: int = 1


@dataclass(frozen=True)
class Swept(Shared):
    proportion: Proportion = "sweep"


def _balanced(confidences: Sequence[float], wanted: int) -> float:
    """The threshold, midway between two confidences, that lets through the nearest count."""
    values, counts = np.unique([c for c in confidences if c > 0], return_counts=True)
    if not (wanted and len(values)):
        return 0.5
    best = np.abs(counts[::-1].cumsum()[::-1] - wanted).argmin()
    between = (values[best] + (values[best - 1] if best else 0)) / 2
    return float(np.clip(between, 1e-4, 1 - 1e-4))


def _area(wrong: Sequence[bool], guesses: Sequence[Guess]) -> float:
    """Under the precision-recall curve. No threshold reaches an utterance with no confidence."""
    reached = [(flag, g.confidence) for flag, g in zip(wrong, guesses, strict=True) if g.confidence]
    found = sum(flag for flag, _ in reached)
    return (
        float(average_precision_score(*zip(*reached, strict=True))) * found / sum(wrong)
        if found
        else 0
    )


class ErrorDetector(Saved, ABC):
    layers = frozenset({Layer.ERRORS})
    rehearsals: ClassVar[int] = 4  # folds to tune on with little data; 1 if learning is slow
    _last: tuple[Transcript, list[tuple[Utterance, Row, Guess]]] | None = None

    @staticmethod
    @abstractmethod
    def learn(rows: Sequence[Row], options: Any) -> State: ...

    @staticmethod
    @abstractmethod
    def guess(learned: State, rows: Sequence[Row], options: Any) -> list[Guess]: ...

    @staticmethod
    def prepare(rows: Sequence[Row], options: Any) -> tuple[State, list[Row]]:
        """Train a model that this one reads from, and give the rows its cross-validated output."""
        return {}, list(rows)

    @staticmethod
    def enrich(prepared: State, rows: Sequence[Row], options: Any) -> list[Row]:
        """Give new rows the output of the model that `prepare` trained."""
        return list(rows)

    @classmethod
    def _tune(cls, rows: list[Row], dev: list[Row], options: Any) -> State:
        trials = list(splits.rehearsals(rows, dev, cls.rehearsals))
        held = [row for _, tested in trials for row in tested]
        wrong = [row.tagged for row in held]
        asked = getattr(options, "proportion", "natural")
        areas: dict[str, float] = {}
        for proportion in ELEVEN if asked == "sweep" else (asked,):
            guesses = []
            for taught, tested in trials:
                learned = cls.learn(resampled(taught, proportion, options.seed), options)
                guesses += cls.guess(learned, tested, options)
            areas[proportion] = _area(wrong, guesses)
            log.info("%s with proportion=%s: area %.3f", cls.method, proportion, areas[proportion])
            if max(areas, key=areas.__getitem__) == proportion:
                chosen, kept, tuned = proportion, learned, guesses
        if not dev and (len(rows) <= splits.LARGE or cls.rehearsals > 1):
            kept = cls.learn(resampled(rows, chosen, options.seed), options)
        threshold = _balanced([guess.confidence for guess in tuned], sum(wrong))
        flagged = (guess for guess in tuned if guess.confidence >= threshold)
        others = [f.confidence for g in flagged for f in sorted(g.findings, reverse=True)[1:]]
        further = _balanced(
            others, sum(len(tags) for row in held for tags in row.tags) - sum(wrong)
        )
        tuning = {"proportion": chosen, "areas": areas, "threshold": threshold, "further": further}
        return {"learned": kept} | tuning

    @classmethod
    def fit(
        cls, transcripts: Sequence[Transcript], dev: Sequence[Transcript], options: Any
    ) -> Self:
        errorful = []

        def view(utterance: Utterance) -> Row:
            row = error_view(utterance, keep_mazes=options.mazes == "kept")
            errorful.extend([utterance] * row.tagged)
            return row

        rows = rows_to_learn(transcripts, Layer.ERRORS, view)
        require_enough(len(rows), len(errorful), "error codes")
        targets = learn_targets(errorful)
        prepared, rows = cls.prepare(rows, options)
        dev_rows = cls.enrich(prepared, rows_to_learn(dev, Layer.ERRORS, view), options)
        state = cls._tune(rows, dev_rows, options) | {"prepared": prepared, "targets": targets}
        return cls(state, options)

    def _guesses(self, transcript: Transcript) -> list[tuple[Utterance, Row, Guess]]:
        """A sweep of sensitivities asks about the same transcript many times."""
        if self._last and self._last[0] is transcript:
            return self._last[1]
        utterances = with_classes(transcript).target_utterances
        rows = list(map(partial(error_view, keep_mazes=self.options.mazes == "kept"), utterances))
        said = self.enrich(self.state["prepared"], [r for r in rows if r.words], self.options)
        guesses = iter(self.guess(self.state["learned"], said, self.options) if said else ())
        found = [next(guesses) if row.words else Guess(0) for row in rows]
        self._last = transcript, list(zip(utterances, rows, found, strict=True))
        return self._last[1]

    def _suggestions(
        self, utterance: Utterance, row: Row, guess: Guess, further: float
    ) -> Iterator[Suggestion]:
        """A person's codes settle their words, and that the utterance has been looked at."""
        words, own = utterance.spoken, {code.key for code in utterance.codes}
        judged = bool(learned_errors(utterance) or own & {FRAGMENT, DIALECT})
        omissions = len(utterance.words) > len(words) and judged
        taken: set[object] = set()
        findings = sorted(guess.findings, reverse=True) or [
            Finding(guess.confidence, 0, UNSPECIFIC)
        ]
        for confidence, i, tag in findings:
            if confidence < further and (taken or judged):
                return
            found = suggestion(utterance, row, i, tag, self.state["targets"])
            word = words[row.places[i]]
            if found.start is None:
                settled = found.code in own or (judged and tag == UNSPECIFIC)
            elif found.start == found.stop:
                settled = omissions or (found.start == len(words) and not utterance.complete)
            else:
                settled = bool(word.maze or word.codes or word.omitted_morphemes)
            if not settled and not taken & found.places:
                taken |= found.places
                yield replace(found, confidence=round(confidence, 2))
        if not (taken or judged):
            yield Suggestion(Layer.ERRORS, "EU", confidence=round(guess.confidence, 2))

    def predict(
        self, transcript: Transcript, layers: Collection[Layer], *, sensitivity: float = BALANCED
    ) -> list[list[Suggestion]]:
        if Layer.ERRORS not in layers:
            return [[] for _ in transcript.target_utterances]
        needed, further = (moved(self.state[k], sensitivity) for k in ("threshold", "further"))
        return [
            list(self._suggestions(utterance, row, guess, further))
            if guess.confidence >= needed and utterance.main_body and utterance.intelligible
            else []
            for utterance, row, guess in self._guesses(transcript)
        ]
