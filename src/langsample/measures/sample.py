"""The target speaker's utterances, and which of them form the analysis set."""

from collections.abc import Callable, Mapping
from enum import StrEnum
from functools import cached_property
from typing import Any, TypeVar

from langsample.transcript import ABANDONED, Settings, Transcript, Utterance, Word
from langsample.transcript.errors import DIALECT, Error, find_errors

Result = TypeVar("Result")
NO_SET = "no complete, intelligible utterance"


class Reason(StrEnum):
    """Why an utterance is not in the analysis set."""

    MALFORMED = "could not be read"
    BY_CODE = "left out by its code"
    NONVERBAL = "nonverbal"
    ABANDONED = "abandoned"
    INTERRUPTED = "interrupted"
    UNINTELLIGIBLE = "not fully intelligible"
    NO_WORDS = "no whole word outside mazes"


def reason_left_out(utterance: Utterance, settings: Settings) -> Reason | None:
    if utterance.malformed:
        return Reason.MALFORMED
    if any(code.key in settings.leave_out_keys for code in utterance.codes):
        return Reason.BY_CODE
    if not utterance.spoken:
        return Reason.NONVERBAL
    if not (utterance.complete or settings.keep_incomplete):
        return Reason.ABANDONED if utterance.end == ABANDONED else Reason.INTERRUPTED
    if not (utterance.intelligible or settings.keep_unintelligible):
        return Reason.UNINTELLIGIBLE
    return None if utterance.main_body else Reason.NO_WORDS


class Sample:
    """Each mapping is keyed by an utterance's index in the transcript's lines."""

    def __init__(
        self, transcript: Transcript, settings: Settings, earlier: "Sample | None" = None
    ) -> None:
        """An `earlier` sample, under the same settings, lends its work on unchanged utterances."""
        self.transcript, self.settings = transcript, settings
        self.utterances = {
            place: line
            for place, line in enumerate(transcript.lines)
            if isinstance(line, Utterance) and line.speaker == transcript.target
        }
        known = earlier._worked if earlier else {}
        self._worked: dict[int, dict[object, Any]] = {
            id(u): known.get(id(u), {}) for u in self.utterances.values()
        }
        reasons = self.each(reason_left_out, self.utterances)
        self.left_out = {place: reason for place, reason in reasons.items() if reason}
        self.analysis_set = {p: u for p, u in self.utterances.items() if p not in self.left_out}

    def each(
        self,
        work: Callable[[Utterance, Settings], Result],
        among: Mapping[int, Utterance] | None = None,
    ) -> dict[int, Result]:
        """`work` done once for each utterance of the analysis set, or of `among`."""
        results = {}
        for place, utterance in (self.analysis_set if among is None else among).items():
            worked = self._worked[id(utterance)]
            if work not in worked:
                worked[work] = work(utterance, self.settings)
            results[place] = worked[work]
        return results

    @cached_property
    def has_dialect(self) -> bool:
        """Whether the clinician has stated a dialect, or marked some form as one."""
        return self.transcript.dialect is not None or any(self.each(_marks_dialect).values())

    @cached_property
    def words(self) -> dict[int, tuple[Word, ...]]:
        """The main-body words of the analysis set."""
        return self.each(_main_body)

    @cached_property
    def lexemes(self) -> dict[int, list[str]]:
        return self.each(_lexemes)

    @cached_property
    def errors(self) -> dict[int, list[Error]]:
        return self.each(_errors)


def _marks_dialect(utterance: Utterance, _: Settings) -> bool:
    codes = (*utterance.codes, *(code for word in utterance.words for code in word.codes))
    return any(code.key == DIALECT for code in codes)


def _main_body(utterance: Utterance, _: Settings) -> tuple[Word, ...]:
    return utterance.main_body


def _lexemes(utterance: Utterance, _: Settings) -> list[str]:
    return [word.lexeme for word in utterance.main_body]


def _errors(utterance: Utterance, settings: Settings) -> list[Error]:
    return find_errors(utterance, settings.meanings)
