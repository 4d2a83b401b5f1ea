"""Which codes are errors, and the errors that an utterance holds."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum

from langsample.transcript.suggestion import OMISSION
from langsample.transcript.utterance import Utterance
from langsample.transcript.word import Code, Kind, Word

WORD_ERROR_CODES = ("EO", "EP", "EW")
FRAGMENT = "F"
DIALECT = "D"


class Meaning(StrEnum):
    """What a bracket code counts as."""

    WORD_ERROR = "word error"
    UTTERANCE_ERROR = "utterance error"
    OMISSION = "omission"
    NONE = "none"


STANDARD_CODES: Mapping[str, Meaning] = {
    **dict.fromkeys(WORD_ERROR_CODES, Meaning.WORD_ERROR),
    "EU": Meaning.UTTERANCE_ERROR,
    **dict.fromkeys((FRAGMENT, DIALECT, "FP", "SI", "BCH", "SOUND"), Meaning.NONE),
}


@dataclass(frozen=True, slots=True)
class Error:
    """One error. `code` is `EW`, `EU`, `/*3s` and so on, or `*` for an omitted word."""

    code: str
    meaning: Meaning
    word: Word | None = None


def _omission_code(morpheme: str) -> str:
    """An omitted contraction is an omitted word: `he/*'s` is `he *is`."""
    return OMISSION if "'" in morpheme else f"/{morpheme.lower()}"


def find_errors(
    utterance: Utterance,
    meanings: Mapping[str, Meaning] = STANDARD_CODES,
    others: Meaning = Meaning.NONE,
) -> list[Error]:
    """The errors outside mazes and asides. What is marked `[D]` is dialect, not error."""
    errors = []
    for word in (*utterance.words, None):
        codes = word.codes if word else utterance.codes
        if word and (word.maze or word.aside or any(code.key == DIALECT for code in codes)):
            continue
        if word and word.kind is Kind.OMITTED:
            errors.append(Error(OMISSION, Meaning.OMISSION, word))
            continue
        for morpheme in word.omitted_morphemes if word else ():
            errors.append(Error(_omission_code(morpheme), Meaning.OMISSION, word))
        found = ((code.key, meanings.get(code.key, others)) for code in codes)
        errors += [Error(key, meaning, word) for key, meaning in found if meaning != Meaning.NONE]
    return errors


def learned_errors(utterance: Utterance) -> list[Error]:
    """The errors as training and evaluation see them: a lab's own codes count too."""
    return find_errors(utterance, others=Meaning.WORD_ERROR)


def error_places(utterance: Utterance) -> dict[tuple[int | None, str], str | None]:
    """Each error's place and code, with its target. An omission stands before a fluent word."""
    codes: dict[tuple[int | None, str], str | None] = {}
    index = following = len(utterance.spoken)
    places = {}
    for token in reversed(utterance.words):
        index -= token.spoken
        following = index if token.spoken and not token.maze else following
        places[id(token)] = following
    for error in learned_errors(utterance):
        word = error.word
        targets = (code.target for code in word.codes if code.key == error.code) if word else ()
        target = word.text if word and error.code == OMISSION else next(iter(targets), None)
        codes.setdefault((places.get(id(word)), error.code), target and target.lower())
    return codes


def with_only(utterance: Utterance, wanted: Callable[[str], bool]) -> Utterance:
    """The utterance without the `learned_errors` whose codes are not wanted."""
    unwanted = {error.code for error in learned_errors(utterance) if not wanted(error.code)}
    if not unwanted:
        return utterance

    def kept(codes: tuple[Code, ...]) -> tuple[Code, ...]:
        return tuple(code for code in codes if code.key not in unwanted)

    words = tuple(
        replace(
            word,
            codes=kept(word.codes),
            morphemes=word.produced_morphemes
            + tuple(m for m in word.omitted_morphemes if _omission_code(m) not in unwanted),
        )
        for word in utterance.words
        if word.kind is not Kind.OMITTED or OMISSION not in unwanted
    )
    return replace(utterance, words=words, codes=kept(utterance.codes))
