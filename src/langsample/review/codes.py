"""A person's decisions about the codes of one utterance. Indices count its spoken words."""

import re
from collections.abc import Callable
from dataclasses import replace

from langsample.english.inflection import regularised
from langsample.english.spelling import STANDARD_SLASHES, find_root
from langsample.transcript import (
    OMISSION,
    Code,
    Kind,
    Layer,
    Maze,
    State,
    Suggestion,
    Utterance,
    Word,
)
from langsample.transcript.edit import apply, withdraw
from langsample.transcript.errors import DIALECT, FRAGMENT
from langsample.transcript.mazes import spans
from langsample.transcript.settings import LEFT_OUT

WORD_CODES = ("EW", "EO", "EP", "/*3s", "/*ed", "/*ing", "/*s", "/*z", DIALECT)
UTTERANCE_CODES = ("EU", FRAGMENT)
SLASHES = (*(f"/{slash}" for slash in STANDARD_SLASHES), "/s/z")


class EditError(ValueError):
    """An edit that cannot be made. The message is for the person who tried it."""


def word_at(utterance: Utterance, index: int) -> Word:
    if not 0 <= index < len(utterance.spoken):
        raise EditError("Choose a word first.")
    return utterance.spoken[index]


def _with_word(utterance: Utterance, index: int, change: Callable[[Word], Word]) -> Utterance:
    word_at(utterance, index)
    place = utterance.spoken_places[index]
    words = utterance.words
    return replace(utterance, words=(*words[:place], change(words[place]), *words[place + 1 :]))


def _target(text: str | None) -> str | None:
    words = (text or "").replace("\u2019", "'").split()
    if not all(re.fullmatch(r"\*?[\w'-]{1,40}", word) for word in words) or len(words) > 8:
        raise EditError("Type the word or words alone, without brackets or other marks.")
    return "_".join(words) or None


def decide(utterance: Utterance, suggestion: Suggestion, state: State) -> Utterance:
    """Accept or reject. Either way the record stays, so that it is not suggested again."""
    return apply(withdraw(utterance, [suggestion]), [replace(suggestion, state=state)])


def _overrule(utterance: Utterance, layer: Layer, place: float | None) -> Utterance:
    """Reject whatever is suggested at a place that a person is about to code herself."""
    for suggestion in utterance.suggestions:
        if (layer, place) in suggestion.places and suggestion.state is not State.REJECTED:
            utterance = decide(utterance, suggestion, State.REJECTED)
    return utterance


def set_word_error(
    utterance: Utterance, index: int, code: str | None, target: str | None = None
) -> Utterance:
    """Give the word this one error code, or none. A lab's own codes on it stay."""
    if code not in (*WORD_CODES, None):
        raise EditError(f"'{code}' is not a code for a word.")
    old = word_at(utterance, index)
    said = old.text
    if code and code.startswith("/*") and code[2:] in old.produced_morphemes:
        raise EditError(f"'{said}' has that ending, so it was not left out.")
    if code == DIALECT and not target:
        target = next(iter(old.omitted_morphemes), None)
    found = regularised(said) if code == "EO" else None
    target = _target(target) or (found.target if found else None)

    def change(word: Word) -> Word:
        was_overregular = any(c.key == "EO" for c in word.codes) and not word.produced_morphemes
        word = replace(
            word,
            root=found.root if found else None if was_overregular else word.root,
            morphemes=() if found else word.produced_morphemes,
            codes=tuple(c for c in word.codes if c.key not in WORD_CODES),
        )
        if code and code.startswith("/"):
            return replace(word, morphemes=(*word.morphemes, code[1:]))
        return replace(word, codes=(*word.codes, Code(code, target))) if code else word

    if found:
        utterance = _overrule(utterance, Layer.MORPHEMES, index)
    return _with_word(_overrule(utterance, Layer.ERRORS, index), index, change)


def set_omission(utterance: Utterance, index: int, words: str | None) -> Utterance:
    """Say which words, if any, were left out before word `index`, or at the end."""
    if not 0 <= index <= len(utterance.spoken):
        raise EditError("Choose a word first.")
    utterance = _overrule(utterance, Layer.ERRORS, index - 0.5)
    codes = word_at(utterance, index).codes if words and index < len(utterance.spoken) else ()
    if Code(DIALECT, f"*{words}") in codes:
        utterance = set_word_error(utterance, index, None)
    omitted = [
        Word(text.lstrip("*"), Kind.OMITTED) for text in (_target(words) or "").split("_") if text
    ]
    kept: list[Word] = []
    spoken = 0
    for word in utterance.words:
        if word.spoken and spoken == index:
            kept += omitted
        if word.kind is not Kind.OMITTED or spoken != index:
            kept.append(word)
        spoken += word.spoken
    return replace(utterance, words=(*kept, *(omitted if index == spoken else ())))


def as_dialect(utterance: Utterance, error: Suggestion) -> Utterance:
    """The form is the child's dialect. Its target stays, for the rates of overt marking."""
    utterance = decide(utterance, error, State.REJECTED)
    if error.start is None:
        return replace(utterance, codes=tuple(dict.fromkeys((*utterance.codes, Code(DIALECT)))))
    target = f"*{error.target}" if error.code == OMISSION else error.target
    target = error.code[1:] if error.code.startswith("/") else target
    index = min(error.start, len(utterance.spoken) - 1)
    return _with_word(
        utterance, index, lambda w: replace(w, codes=(*w.codes, Code(DIALECT, target)))
    )


def set_slash(utterance: Utterance, index: int, code: str | None) -> Utterance:
    word = word_at(utterance, index)
    slashes = tuple((code or "").split("/")[1:])
    root = find_root(word.gloss or word.text, slashes) if code in SLASHES else None
    if code and not root:
        raise EditError(f"'{word.text}' does not end in that morpheme.")

    def change(old: Word) -> Word:
        own_root = None if old.produced_morphemes else old.root
        return replace(old, root=root or own_root, morphemes=slashes + old.omitted_morphemes)

    edited = _with_word(_overrule(utterance, Layer.MORPHEMES, index), index, change)
    return edited if code else _refuse(edited, Suggestion(Layer.MORPHEMES, "/", index, index + 1))


def _refuse(utterance: Utterance, place: Suggestion) -> Utterance:
    """Record that nothing belongs at a place, unless a rejection already says so."""
    if any(s.state is State.REJECTED and s.places & place.places for s in utterance.suggestions):
        return utterance
    return apply(utterance, [replace(place, state=State.REJECTED)])


def set_maze(utterance: Utterance, index: int, *, inside: bool) -> Utterance:
    """Put one word into a maze or take it out. The rest of a suggested maze stays suggested."""
    for maze in utterance.suggestions:
        if (Layer.MAZES, index) in maze.places:
            rest = [(Layer.MAZES, i) in maze.places and i != index for i in range(maze.stop or 0)]
            pieces = [replace(maze, start=start, stop=stop) for start, stop in spans(rest)]
            utterance = apply(withdraw(utterance, [maze]), pieces)
    edited = _with_word(
        utterance, index, lambda w: replace(w, maze=Maze.UNTYPED if inside else None)
    )
    return (
        edited
        if inside
        else _refuse(edited, Suggestion(Layer.MAZES, Maze.UNTYPED, index, index + 1))
    )


def _with_code(utterance: Utterance, replaced: tuple[str, ...], name: str | None) -> Utterance:
    kept = tuple(code for code in utterance.codes if code.key not in replaced)
    return replace(utterance, codes=(*kept, Code(name)) if name else kept)


def set_utterance_error(utterance: Utterance, code: str | None) -> Utterance:
    if code not in (*UTTERANCE_CODES, DIALECT, None):
        raise EditError(f"'{code}' is not a code for an utterance.")
    return _with_code(_overrule(utterance, Layer.ERRORS, None), (*UTTERANCE_CODES, DIALECT), code)


def set_clauses(utterance: Utterance, count: str) -> Utterance:
    if not re.fullmatch(r"[0-9X]", count):
        raise EditError("A clause count is a digit, or X for not scored.")
    automatic = [s for s in utterance.suggestions if s.layer is Layer.CLAUSES]
    return _with_code(withdraw(utterance, automatic), ("SI",), f"SI-{count}")


def leave_out(utterance: Utterance, *, out: bool) -> Utterance:
    return _with_code(utterance, (LEFT_OUT,), LEFT_OUT if out else None)


def accept_rest(utterance: Utterance) -> Utterance:
    """Accept what is in force, and pass over what was only offered."""
    if not any(map(needs_review, utterance.suggestions)):
        return utterance
    kept = (s for s in utterance.suggestions if s.state is not State.OFFERED)
    settled = (replace(s, state=State.ACCEPTED) if needs_review(s) else s for s in kept)
    return replace(utterance, suggestions=tuple(settled))


def needs_review(suggestion: Suggestion) -> bool:
    """Word classes and clause counts are not put to the reviewer one by one."""
    is_open = suggestion.state in (State.UNREVIEWED, State.OFFERED)
    return is_open and suggestion.layer not in (Layer.WORD_CLASSES, Layer.CLAUSES)
