"""The target speaker's utterances, and which of them form the analysis set."""

from enum import StrEnum
from functools import cached_property

from langsample.transcript import ABANDONED, Settings, Transcript, Utterance, Word
from langsample.transcript.errors import Error, find_errors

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

    def __init__(self, transcript: Transcript, settings: Settings) -> None:
        self.transcript, self.settings = transcript, settings
        self.utterances = {
            place: line
            for place, line in enumerate(transcript.lines)
            if isinstance(line, Utterance) and line.speaker == transcript.target
        }
        reasons = {place: reason_left_out(u, settings) for place, u in self.utterances.items()}
        self.left_out = {place: reason for place, reason in reasons.items() if reason}
        self.analysis_set = {p: u for p, u in self.utterances.items() if p not in self.left_out}

    @cached_property
    def words(self) -> dict[int, tuple[Word, ...]]:
        """The main-body words of the analysis set."""
        return {place: utterance.main_body for place, utterance in self.analysis_set.items()}

    @cached_property
    def errors(self) -> dict[int, list[Error]]:
        return {p: find_errors(u, self.settings.meanings) for p, u in self.analysis_set.items()}
