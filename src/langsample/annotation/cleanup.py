"""Simple cleanup (Fitzgerald et al. 2009, 1.1): delete an utterance's mazes, and mend the gaps."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import groupby

from langsample.transcript import Kind, Utterance, Word
from langsample.transcript.mazes import FILLER, disfluency_classes

# A comma beside a deleted filler was the filler's own, unless one of these shows a need for it.
_BEFORE_COMMA = {"yes", "yeah", "no", "oh", "okay", "well", "said", "says", "please", "hi", "hey"}
_AFTER_COMMA = {"and", "but", "so", "or", "which", "because", "though"}
_SUBJECTS = {"i", "you", "he", "she", "it", "we", "they", "there"}
_LEAD_ON = {"and", "but", "so", "or", "then", "that", "because", "if", "when", "think", "like"}


def _is_comma(word: Word) -> bool:
    return word.kind is Kind.PUNCTUATION and word.text in ",;"


def _needs_comma(before: Word, after: Word) -> bool:
    first, second = before.text.lower(), after.text.lower().partition("'")[0]
    new_clause = second in _AFTER_COMMA | _SUBJECTS and first not in _LEAD_ON
    return first in _BEFORE_COMMA or new_clause


def _classes(utterance: Utterance, wanted: Collection[str]) -> list[str | None]:
    """For each token, the class for which it goes. Fillers with nothing else are an answer."""
    found = disfluency_classes(utterance.spoken)
    if set(found) == {FILLER}:
        return [None] * len(utterance.words)
    by_place = dict(zip(utterance.spoken_places, found, strict=True))
    return [
        name if (name := by_place.get(i)) in wanted else None for i in range(len(utterance.words))
    ]


def _mended(tokens: Sequence[tuple[Word, str | None]]) -> list[Word]:
    kept: list[Word] = []
    gone: list[str] = []  # the classes deleted since the last word that was kept
    closed = False  # whether a comma followed them
    for word, name in tokens:
        if name:
            gone.append(name)
        elif gone and _is_comma(word):
            closed = True
        else:
            if gone and word.spoken and len(kept) > 1 and _is_comma(kept[-1]):
                own = closed and gone[0] == FILLER and not _needs_comma(kept[-2], word)
                kept = kept[:-1] if own else kept
            elif gone and closed and kept and kept[-1].spoken and gone[-1] == FILLER:
                kept += [Word(",", Kind.PUNCTUATION)] * _needs_comma(kept[-1], word)
            kept.append(word)
            if word.spoken:
                gone, closed = [], False
    while gone and kept and _is_comma(kept[-1]):
        kept.pop()
    return kept


def _with_capital(words: Sequence[Word]) -> tuple[Word, ...]:
    """`iPad` keeps its own spelling."""
    first = next((word for word in words if word.spoken), None)
    if first is None or not first.text.islower():
        return tuple(words)
    capital = replace(first, text=first.text[0].upper() + first.text[1:])
    return tuple(capital if word is first else word for word in words)


def cleaned(utterance: Utterance, classes: Collection[str]) -> Utterance:
    """The words that were meant, without codes. None are left of a mere false start."""
    if utterance.malformed:
        return utterance
    tokens = zip(utterance.words, _classes(utterance, classes), strict=True)
    said = [
        (Word(word.text, word.kind, aside=word.aside), name)
        for word, name in tokens
        if word.spoken or word.aside or word.kind in (Kind.PUNCTUATION, Kind.COMMENT)
    ]
    return replace(utterance.bare(), words=_with_capital(_mended(said)), tiers=())


def shown(utterance: Utterance, classes: Collection[str]) -> Utterance:
    """The words as they were said, with each deleted stretch bracketed under its class."""
    words: list[Word] = []
    tokens = zip(utterance.words, _classes(utterance, classes), strict=True)
    for name, run in groupby(tokens, key=lambda token: token[1]):
        if name:
            texts = (word.text + "-" * (word.kind is Kind.PART) for word, _ in run)
            words.append(Word(f"[{name} {' '.join(texts)}]"))
        else:
            words += (word for word, _ in run)
    return replace(utterance, words=tuple(words))
