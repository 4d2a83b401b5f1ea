"""Obligatory contexts: each place where a grammatical morpheme was needed, and what was said."""

from collections.abc import Iterator, Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple

from langsample.english import lexicon
from langsample.english.inflection import base_form, inflect
from langsample.english.spelling import find_root, spell
from langsample.english.words import FINITE_BE, NEVER_SLASHED, WITH_APOSTROPHE
from langsample.transcript import Kind, Settings, Utterance, Word
from langsample.transcript.errors import DIALECT, Meaning


class Morpheme(StrEnum):
    """Brown's fourteen, in his order."""

    PROGRESSIVE = "progressive"
    IN = "in"
    ON = "on"
    PLURAL = "plural"
    IRREGULAR_PAST = "irregular_past"
    POSSESSIVE = "possessive"
    UNCONTRACTIBLE_COPULA = "uncontractible_copula"
    ARTICLE = "article"
    REGULAR_PAST = "regular_past"
    THIRD_PERSON = "third_person"
    IRREGULAR_THIRD = "irregular_third"
    UNCONTRACTIBLE_AUXILIARY = "uncontractible_auxiliary"
    CONTRACTIBLE_COPULA = "contractible_copula"
    CONTRACTIBLE_AUXILIARY = "contractible_auxiliary"


class Outcome(StrEnum):
    CORRECT = "correct"
    OMITTED = "omitted"
    WRONG = "wrong"
    DIALECT_ZERO = "dialect zero"
    DIALECT_FORM = "dialect form"


class Context(NamedTuple):
    morpheme: Morpheme
    outcome: Outcome
    place: int


_ENDINGS = {
    "ing": Morpheme.PROGRESSIVE,
    "s": Morpheme.PLURAL,
    "z": Morpheme.POSSESSIVE,
    "ed": Morpheme.REGULAR_PAST,
    "3s": Morpheme.THIRD_PERSON,
}
_WORDS = {
    "in": Morpheme.IN,
    "on": Morpheme.ON,
    **dict.fromkeys(("a", "an", "the"), Morpheme.ARTICLE),
    **dict.fromkeys(("has", "does", "says", "hasn't", "doesn't"), Morpheme.IRREGULAR_THIRD),
}
_CONTRACTED_BE = ("'s", "'re", "'m")
_DETERMINERS = frozenset("a an the some no two three many these those my his her their".split())
_STARTS_NOUN_PHRASE = _DETERMINERS | {"like", "for", "of", "in", "on"}


def _helps_a_verb(following: Sequence[Word]) -> bool:
    """Whether a `be` before these words is an auxiliary: a progressive or `gonna` comes soon."""
    for i, word in enumerate(following[:3]):
        if {"ing", "*ing"} & set(word.morphemes) or word.text.lower() == "gonna":
            return True
        if i == 0 and word.text.lower() in _STARTS_NOUN_PHRASE:
            return False
    return False


def _be(form: str, before: Word | None, after: Sequence[Word], word_class: str | None) -> Morpheme:
    """`be` cannot contract in the past, with `n't`, first, last, or after a hiss (`this is`)."""
    tagged = word_class and (":aux" in word_class or ":cop" in word_class)
    auxiliary = ":aux" in (word_class or "") if tagged else _helps_a_verb(after)
    hisses = before is not None and before.text.lower().endswith(
        ("s", "z", "x", "sh", "ch", "ce", "se")
    )
    free = form in ("am", "is", "are") and before and after and not (form == "is" and hisses)
    if form in _CONTRACTED_BE or free:
        return Morpheme.CONTRACTIBLE_AUXILIARY if auxiliary else Morpheme.CONTRACTIBLE_COPULA
    return Morpheme.UNCONTRACTIBLE_AUXILIARY if auxiliary else Morpheme.UNCONTRACTIBLE_COPULA


def _needed(
    form: str, before: Word | None, after: Sequence[Word], word_class: str | None = None
) -> Morpheme | None:
    """The morpheme that a whole word, or a contraction, is."""
    if form.removesuffix("n't") in FINITE_BE or form in _CONTRACTED_BE:
        return _be(form, before, after, word_class)
    return _WORDS.get(form)


def _inflection(said: str, target: str) -> Morpheme | None:
    """The morpheme that `target` has, where `said` is another form of the same word."""
    base = base_form(target)
    if base != target and base == base_form(said):
        if target == inflect(base, "past"):
            irregular = not target.endswith("ed") or base in lexicon.irregular_verbs()
            return Morpheme.IRREGULAR_PAST if irregular else Morpheme.REGULAR_PAST
        if target == inflect(base, "third"):
            return Morpheme.THIRD_PERSON
        if target == inflect(base, "progressive"):
            return Morpheme.PROGRESSIVE
    return None


def _noun_ending(word: Word, target: str, before: Word | None) -> Morpheme | None:
    """`two ball[EW:balls]` lacks a plural, though `balls` could be a verb."""
    said = word.text.lower()
    counted = before is not None and before.text.lower() in _DETERMINERS
    if not (word.word_class.startswith("NN") if word.word_class else counted):
        return None
    return {spell(said, ["s"]): Morpheme.PLURAL, spell(said, ["z"]): Morpheme.POSSESSIVE}.get(
        target
    )


def _wanted(word: Word, target: str, before: Word | None, after: Sequence[Word]) -> Morpheme | None:
    """What a wrong word should have been. A target may be several words: `there_are`."""
    if ending := _noun_ending(word, target, before):
        return ending
    said, forms = word.text.lower(), target.split("_")
    contractions = [end for form in forms for end in _CONTRACTED_BE if form.endswith(end)]
    before = Word(forms[0]) if len(forms) > 1 else before
    found = (_needed(form, before, after) for form in (*contractions, *reversed(forms)))
    return next(filter(None, found), None) or _inflection(said.replace("wanna", "want"), forms[0])


def _produced(word: Word, before: Word | None, after: Sequence[Word]) -> Iterator[Morpheme | None]:
    text = WITH_APOSTROPHE.get(word.text.lower(), word.text.lower())
    word_class = word.word_class or ""
    for slash in map(str.lower, word.produced_morphemes):
        if slash in _CONTRACTED_BE:
            yield _be(slash, before, after, word_class)
        elif not (slash == "ed" and word_class == "VBN" and _after_have(before)):
            yield _ENDINGS.get(slash)
    yield _needed(text, before, after, word_class)
    verb = lexicon.irregular_verbs().get(base_form(text)) if word_class == "VBD" else None
    if verb and verb.past == text != verb.base:
        yield Morpheme.IRREGULAR_PAST


def _after_have(before: Word | None) -> bool:
    return before is not None and (
        base_form(before.text) == "have" or bool({"'ve", "h's", "h'd"} & set(before.morphemes))
    )


def _at_word(
    word: Word, before: Word | None, after: Sequence[Word], meanings: Mapping[str, Meaning]
) -> Iterator[tuple[Morpheme | None, Outcome]]:
    text = word.text.lower()
    dialect = any(code.key == DIALECT for code in word.codes)
    zero = Outcome.DIALECT_ZERO if dialect else Outcome.OMITTED
    if word.kind is Kind.OMITTED:
        yield _needed(text, before, after), zero
        return
    for ending in word.omitted_morphemes:
        yield _ENDINGS.get(ending[1:].lower()) or _needed(ending[1:], word, after), zero
    said_well = True
    for code in word.codes:
        target = (code.target or "").lower()
        if code.key == DIALECT and target.startswith("*"):
            yield _ENDINGS.get(target[1:]) or _needed(target[1:], before, (word, *after)), zero
        elif meanings.get(code.key) is Meaning.WORD_ERROR or (code.key == DIALECT and target):
            # In `her's[EP:she's]` the word is wrong, and its ending is right.
            slashes = word.produced_morphemes
            if slashes and target not in NEVER_SLASHED and find_root(target, slashes):
                continue
            said_well = False
            bare = text == base_form(text) == base_form(target) != "be"
            wrong = zero if bare else Outcome.DIALECT_FORM if dialect else Outcome.WRONG
            yield _wanted(word, target, before, after), wrong
    if said_well:
        yield from ((morpheme, Outcome.CORRECT) for morpheme in _produced(word, before, after))


def find_contexts(utterance: Utterance, settings: Settings) -> list[tuple[Morpheme, Outcome]]:
    words = [
        w for w in utterance.words if w.in_main_body or (w.kind is Kind.OMITTED and not w.maze)
    ]
    found = (
        _at_word(word, words[i - 1] if i else None, words[i + 1 : i + 4], settings.meanings)
        for i, word in enumerate(words)
    )
    return [(morpheme, outcome) for each in found for morpheme, outcome in each if morpheme]
