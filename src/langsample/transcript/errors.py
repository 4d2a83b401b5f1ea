"""Which codes are errors, and the errors that an utterance holds."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from langsample.transcript.utterance import Utterance
from langsample.transcript.word import Kind, Word

FRAGMENT = "F"
DIALECT = "D"


class Meaning(StrEnum):
    """What a bracket code counts as."""

    WORD_ERROR = "word error"
    UTTERANCE_ERROR = "utterance error"
    OMISSION = "omission"
    NONE = "none"


STANDARD_CODES: Mapping[str, Meaning] = {
    **dict.fromkeys(("EO", "EP", "EW"), Meaning.WORD_ERROR),
    "EU": Meaning.UTTERANCE_ERROR,
    **dict.fromkeys((FRAGMENT, DIALECT, "FP", "SI", "BCH", "SOUND"), Meaning.NONE),
}


@dataclass(frozen=True, slots=True)
class Error:
    """One error. `code` is `EW`, `EU`, `/*3s` and so on, or `*` for an omitted word."""

    code: str
    meaning: Meaning
    word: Word | None = None


def find_errors(
    utterance: Utterance, meanings: Mapping[str, Meaning] = STANDARD_CODES
) -> list[Error]:
    """The errors outside mazes and asides. What is marked `[D]` is dialect, not error."""
    errors = []
    for word in (*utterance.words, None):
        codes = word.codes if word else utterance.codes
        if word and (word.maze or word.aside or any(code.key == DIALECT for code in codes)):
            continue
        if word and word.kind is Kind.OMITTED:
            errors.append(Error("*", Meaning.OMISSION, word))
            continue
        for morpheme in word.omitted_morphemes if word else ():
            # An omitted contraction is an omitted word: `he/*'s` is `he *is`.
            code = "*" if "'" in morpheme else f"/{morpheme.lower()}"
            errors.append(Error(code, Meaning.OMISSION, word))
        found = ((code.key, meanings.get(code.key, Meaning.NONE)) for code in codes)
        errors += [Error(key, meaning, word) for key, meaning in found if meaning != Meaning.NONE]
    return errors
