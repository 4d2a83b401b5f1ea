"""A lab's own conventions."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from langsample.transcript.errors import STANDARD_CODES, Meaning

LEFT_OUT = "OUT"


@dataclass(frozen=True)
class Settings:
    """What a lab's codes mean, its further fillers, and which utterances it analyses."""

    codes: Mapping[str, Meaning] = field(default_factory=dict)
    fillers: frozenset[str] = frozenset()
    keep_incomplete: bool = False
    keep_unintelligible: bool = False
    leave_out_codes: frozenset[str] = frozenset()

    @cached_property
    def leave_out_keys(self) -> frozenset[str]:
        """The codes that take an utterance out of the analysis set. `[OUT]` always does."""
        return frozenset({LEFT_OUT, *map(str.upper, self.leave_out_codes)})

    @cached_property
    def meanings(self) -> Mapping[str, Meaning]:
        """Every code with a known meaning, by its upper-case name."""
        left_out = dict.fromkeys(self.leave_out_keys, Meaning.NONE)
        own = {name.upper(): Meaning(meaning) for name, meaning in self.codes.items()}
        return {**left_out, **STANDARD_CODES, **own}


DEFAULT_SETTINGS = Settings()
