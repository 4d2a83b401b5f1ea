"""From the network's edits (omit, replace, inflect, delete) to SALT's error codes."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from langsample.annotation.network.heads import FORM, NO_TARGET, OTHER, Head
from langsample.annotation.network.scoring import Scores
from langsample.annotation.network.tense import in_tense
from langsample.annotation.network.thresholds import Thresholds
from langsample.english import lexicon
from langsample.english.inflection import base_form, inflect, regularised
from langsample.english.spelling import find_root
from langsample.english.words import COMMON, FINITE_BE, PRONOUNS
from langsample.transcript import OMISSION, Kind, Layer, Suggestion, Utterance, Word
from langsample.transcript.errors import FRAGMENT, STANDARD_CODES, find_errors

Labels = Mapping[Head, Sequence[str]]
_IRREGULAR_THIRD = {"have": "has", "do": "does", "be": "is", "say": "says"}
_PAST_OMITTED = 0.03  # injected omissions are of `was` far more often than real ones are
_UNSPECIFIC = Suggestion(Layer.ERRORS, "EU")


def _ranked(chances: NDArray[np.float32], labels: Sequence[str]) -> Iterator[str]:
    return (labels[i] for i in np.argsort(-chances, kind="stable"))


def _capital_i(target: str) -> str:
    return "_".join("I" + w[1:] if w == "i" or w.startswith("i'") else w for w in target.split("_"))


def _inflected(text: str, form: str) -> str | None:
    """Another form of the word, if it is a word that has such forms."""
    if form in ("plural", "singular"):
        return None if text in COMMON or "'" in text else inflect(text, form)
    is_verb = base_form(text) in lexicon.ranks("verbs") and text not in FINITE_BE
    return inflect(text, form) if is_verb else None


def _target(text: str, code: str, chances: NDArray[np.float32], labels: Labels) -> str | None:
    """The likeliest target that differs from the word. None if it is one we have no label for."""
    for _, label in zip(range(3), _ranked(chances, labels[Head.TARGET]), strict=False):
        if label == OTHER:
            return None
        target = _inflected(text, label[1:]) if label.startswith(FORM) else label
        if target and target != text and (code != "EP" or target.partition("'")[0] in PRONOUNS):
            return _capital_i(target)
    return None


def _edit(word: Word, i: int, scores: Scores, labels: Labels, past_odds: float) -> Suggestion:
    text = word.text.lower()
    chances = scores[Head.EDIT][i] / [past_odds if e == "/*3s" else 1 for e in labels[Head.EDIT]]
    edit = next(filter(None, _ranked(chances, labels[Head.EDIT])))
    on_word = replace(_UNSPECIFIC, code=edit, start=i, stop=i + 1)
    own = not edit.startswith("/") and edit.removesuffix(NO_TARGET) not in STANDARD_CODES
    found = regularised(text) if "EO" in labels[Head.EDIT] and not own else None
    if edit.endswith(NO_TARGET) and not found:
        return replace(on_word, code=edit.removesuffix(NO_TARGET))
    verb = lexicon.irregular_verbs().get(text)
    if edit == "/*ed" and verb and not verb.also_regular:
        return replace(on_word, code="EW", target=verb.past) if verb.past != text else _UNSPECIFIC
    irregular = {"/*3s": _IRREGULAR_THIRD, "/*s": lexicon.irregular_plurals()}
    if target := irregular.get(edit, {}).get(text):
        return replace(on_word, code="EW", target=target) if target != text else _UNSPECIFIC
    if edit.startswith("/") and not found:
        return on_word
    target = None
    if Head.TARGET in labels:
        forms = in_tense(scores[Head.TARGET][i], labels[Head.TARGET], 1 if found else past_odds)
        target = _target(text, edit, forms, labels)
    if found:
        others = [inflect(text, form) for form in ("participle", "base")]
        target = target if target in others and "'" not in text else found.target
        return replace(on_word, code="EO", target=target, root=found.root)
    return replace(on_word, target=target) if target or own else _UNSPECIFIC


def _omission(i: int, scores: Scores, labels: Labels, past_odds: float) -> Suggestion:
    if Head.OMITTED not in labels:
        return _UNSPECIFIC
    chances = in_tense(scores[Head.OMITTED][i], labels[Head.OMITTED], past_odds * _PAST_OMITTED)
    words = next(_ranked(chances, labels[Head.OMITTED]))
    if words == OTHER:
        return _UNSPECIFIC
    return replace(
        _UNSPECIFIC, code=OMISSION, start=i, stop=i, target=_capital_i(words.replace(" ", "_"))
    )


def _is_activity(words: Sequence[Word], i: int) -> bool:
    """`go swimming` and `going ice skating` lack nothing."""
    following = [word.text.lower() for word in words[i : i + 2]]
    after_go = i > 0 and base_form(words[i - 1].text) == "go"
    gerund = any(text.endswith("ing") and find_root(text, ("ing",)) for text in following)
    return after_go and gerund and following[0] not in COMMON


def _open_places(utterance: Utterance) -> tuple[list[int], list[int]]:
    """The words, and the places before words, that are fluent and that nobody has coded."""
    words, gaps = [], []
    index, omitted = 0, False
    for word in utterance.words:
        if word.kind is Kind.OMITTED:
            omitted = True
        elif word.spoken:
            if word.in_main_body:
                gaps += [] if omitted else [index]
                words += [] if word.codes or word.omitted_morphemes else [index]
                omitted = any("'" in morpheme for morpheme in word.omitted_morphemes)
            index += 1
    return words, gaps + ([index] if utterance.complete and not omitted else [])


def _chances(utterance: Utterance, scores: Scores, labels: Labels) -> list[tuple[float, Head, int]]:
    """Every edit that could be suggested, the likeliest first."""
    words, gaps = _open_places(utterance)
    chances = []
    for head, places in ((Head.EDIT, words), (Head.OMISSION, gaps)):
        if head in scores:
            row = (1 - scores[head][:, 0]).tolist()
            chances += [(row[i], head, i) for i in places]
    own = {code.key for code in utterance.codes}
    for i, code in enumerate(labels.get(Head.UTTERANCE_CODE, ())):
        if code and code != FRAGMENT and code not in own:
            chances.append((float(scores[Head.UTTERANCE_CODE][-1, i]), Head.UTTERANCE_CODE, i))
    return sorted(chances, reverse=True)


def error_suggestions(
    utterance: Utterance,
    scores: Scores,
    labels: Labels,
    thresholds: Thresholds,
    past_odds: float = 1,
) -> list[Suggestion]:
    """`utterance` has its mazes marked. One that is not fully understood is not judged."""
    if not utterance.main_body or not utterance.intelligible:
        return []
    chances = _chances(utterance, scores, labels)
    own = {code.key for code in utterance.codes}
    judged = bool(find_errors(utterance)) or bool(own & {FRAGMENT, "D"})
    # Two opinions on whether anything is wrong: the utterance's own head, and its likeliest edit.
    errorful = (float(scores[Head.ERRORFUL][-1, 1]) + (chances[0][0] if chances else 0)) / 2
    if not judged and errorful < thresholds.errorful(len(utterance.main_body)):
        return _fragment(utterance, scores, labels, thresholds.fragment)
    spoken = utterance.spoken
    found: dict[tuple[str, int | None], Suggestion] = {}
    for rank, (chance, head, i) in enumerate(chances):
        if chance < thresholds.further_error and (rank or judged):
            break
        if head is Head.UTTERANCE_CODE:
            suggestion = replace(_UNSPECIFIC, code=labels[head][i])
        elif head is Head.EDIT:
            suggestion = _edit(spoken[i], i, scores, labels, past_odds)
        else:
            suggestion = _omission(i, scores, labels, past_odds)
            if _is_activity(spoken, i):
                continue
        if suggestion != _UNSPECIFIC or not judged:
            place = (suggestion.code, suggestion.start)
            found.setdefault(place, replace(suggestion, confidence=round(chance, 2)))
    return sorted(found.values(), key=lambda s: (s.start is None, s.start or 0, s.stop or 0))


def _fragment(
    utterance: Utterance, scores: Scores, labels: Labels, threshold: float
) -> list[Suggestion]:
    if not utterance.complete or FRAGMENT not in labels.get(Head.UTTERANCE_CODE, ()):
        return []
    chance = float(scores[Head.UTTERANCE_CODE][-1, labels[Head.UTTERANCE_CODE].index(FRAGMENT)])
    found = Suggestion(Layer.ERRORS, FRAGMENT, confidence=round(chance, 2))
    return [found] if chance >= threshold else []
