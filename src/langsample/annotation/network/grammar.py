"""From the network's scores to slashes, word classes, clause counts and C-unit boundaries."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from langsample.english import lexicon
from langsample.english.inflection import regularised
from langsample.english.spelling import find_root
from langsample.english.words import NEVER_SLASHED, WITH_APOSTROPHE
from langsample.transcript import Kind, Layer, Suggestion, Utterance

Chances = NDArray[np.float32]


@lru_cache(maxsize=50_000)
def _possible_slashes(text: str, labels: tuple[str, ...]) -> list[tuple[int, str]]:
    """The labels that this spelling allows, each with the root that it leaves."""
    low = WITH_APOSTROPHE.get(text.lower(), text.lower())
    irregular = low in lexicon.irregular_plurals().values() or any(
        low in (verb.base, verb.past) for verb in lexicon.irregular_verbs().values()
    )
    if low in NEVER_SLASHED or regularised(low):
        return []
    # `lives` and `leaves` are irregular as nouns, and regular as verbs.
    allowed = [
        (i, label) for i, label in enumerate(labels) if label and (label == "3s" or not irregular)
    ]
    return [(i, root) for i, label in allowed if (root := find_root(text, tuple(label.split("/"))))]


def slashes(utterance: Utterance, chances: Chances, labels: Sequence[str]) -> list[Suggestion]:
    suggestions = []
    for i, word in enumerate(utterance.spoken):
        overregular = any(code.key == "EO" for code in word.codes)
        if word.kind is not Kind.WORD or word.produced_morphemes or word.root or overregular:
            continue
        options = _possible_slashes(word.gloss or word.text, tuple(labels))
        if not options:
            continue
        row = chances[i].tolist()
        best, root = max(options, key=lambda option: row[option[0]])
        slashed = sum(row[index] for index, _ in options)
        if slashed > row[0]:
            confidence = round(row[best] / (slashed + row[0]), 2)
            code = f"/{labels[best]}"
            suggestions.append(Suggestion(Layer.MORPHEMES, code, i, i + 1, None, root, confidence))
    return suggestions


def word_classes(utterance: Utterance, chances: Chances, labels: Sequence[str]) -> list[Suggestion]:
    best = (chances[:, 1:].argmax(axis=1) + 1).tolist()
    sure = chances[:, 1:].max(axis=1).tolist()
    return [
        Suggestion(Layer.WORD_CLASSES, labels[best[i]], i, i + 1, confidence=round(sure[i], 2))
        for i, word in enumerate(utterance.spoken)
        if word.in_main_body and word.word_class is None
    ]


def clauses(utterance: Utterance, chances: Chances, labels: Sequence[str]) -> list[Suggestion]:
    if utterance.clause_code is not None:
        return []
    if not (utterance.complete and utterance.intelligible and utterance.main_body):
        return [Suggestion(Layer.CLAUSES, "SI-X")]
    best = int(chances[-1, 1:].argmax()) + 1
    confidence = round(float(chances[-1, best]), 2)
    return [Suggestion(Layer.CLAUSES, f"SI-{labels[best]}", confidence=confidence)]


def boundaries(chances: Chances, threshold: float) -> list[Suggestion]:
    """Where a new C-unit starts. Of two neighbouring places, only the likelier is taken."""
    row = [0.0, *chances[1:-1, 1].tolist(), 0.0]
    return [
        Suggestion(Layer.BOUNDARIES, "split", i, i, confidence=round(row[i], 2))
        for i in range(1, len(row) - 1)
        if row[i] >= threshold and (row[i] >= max(row[i - 1], row[i + 1]) or row[i] > 0.75)
    ]
