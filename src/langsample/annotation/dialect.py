"""Recode as `[D]` the automatic errors that are grammatical in African American English.

The target keeps what mainstream English would have had, so that rates of overt marking can be
counted: `want[D:*3s]`, `running[D:*is]`, `was[D:were]`.
"""

from collections.abc import Sequence
from dataclasses import replace

from langsample.english.inflection import base_form, inflect
from langsample.transcript import OMISSION, Layer, State, Suggestion, Utterance, Word
from langsample.transcript.edit import apply, withdraw
from langsample.transcript.errors import DIALECT

_ZERO_ENDINGS = ("/*3s", "/*ed", "/*s", "/*z")
# `am` and past `be` are not left out in this variety, so those omissions stay errors.
_ZERO_WORDS = frozenset({"is", "are", "will", "have", "has"})
_ZERO_IN_QUESTIONS = frozenset({"do", "does", "did"})
_FORMS = {
    "was": "were",
    "wasn't": "weren't",
    "is": "are",
    "isn't": "aren't",
    "don't": "doesn't",
    "there's": "there_are",
    "here's": "here_are",
    "where's": "where_are",
    "what's": "what_are",
    "they's": "they're",
    "it's": "there's there_are",
    "a": "an",
    "be": "is are am",
    "got": "has have",
    "gots": "has",
    "no": "any a",
    "none": "any",
    "nothing": "anything",
    "nobody": "anybody anyone",
    "nowhere": "anywhere",
    "never": "ever",
    "neither": "either",
    "hisself": "himself",
    "theirself": "themselves",
    "theirselves": "themselves",
    "theyself": "themselves",
    "them": "those these",
    "they": "their",
    "mines": "mine",
    "wanna": "wants_to wanted_to",
}


def _is_dialect_form(text: str, code: str, target: str) -> bool:
    if text == "ain't" or target in _FORMS.get(text, "").split():
        return True
    if code != "EW" or base_form(text) != base_form(target) or base_form(text) == "be":
        return False
    unmarked = text == base_form(text) and target in (inflect(text, "third"), inflect(text, "past"))
    # `she seen it` and `he had went`
    swapped = {text, target} == {inflect(text, "past"), inflect(text, "participle")}
    return unmarked or swapped


def _as_dialect(error: Suggestion, words: Sequence[Word], end: str) -> Suggestion | None:
    if error.start is None or error.code == DIALECT:
        return None
    target = (error.target or "").lower()
    recoded = replace(error, code=DIALECT)
    if error.code in _ZERO_ENDINGS:
        return replace(recoded, target=error.code[1:])
    if error.code == OMISSION:
        zero = target in _ZERO_WORDS or (target in _ZERO_IN_QUESTIONS and end == "?")
        if zero and error.start < len(words):  # a final `is` cannot be left out
            return replace(recoded, stop=error.start + 1, target=f"*{target}")
        return None
    return (
        recoded if _is_dialect_form(words[error.start].text.lower(), error.code, target) else None
    )


def recode_aae(utterance: Utterance) -> Utterance:
    """A person's codes, and suggestions that a person has reviewed, stay as they are."""
    recoded = {
        error: dialect
        for error in utterance.suggestions
        if error.layer is Layer.ERRORS and error.state is State.UNREVIEWED
        if (dialect := _as_dialect(error, utterance.spoken, utterance.end))
    }
    return (
        apply(withdraw(utterance, list(recoded)), list(recoded.values())) if recoded else utterance
    )
