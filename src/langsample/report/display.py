"""An utterance as pieces to show: each word with its marks, and whether a person made them."""

from dataclasses import dataclass

from langsample.english.spelling import CONTRACTIONS
from langsample.report import explain
from langsample.transcript import OMISSION, Kind, Layer, State, Suggestion, Utterance, Word
from langsample.transcript.errors import WORD_ERROR_CODES

_ENDS = {">": "\u2026", "^": "\u2014", "~": "\u2026?"}


@dataclass(frozen=True)
class Mark:
    """A code as shown. `error` is false for a dialect form and for codes of no known meaning."""

    code: str
    target: str | None
    reason: str
    correction: str | None
    automatic: bool
    error: bool = True


@dataclass(frozen=True)
class Piece:
    """`index` counts spoken words; an omitted word has that of the word after it.

    `stem` and `ending` together are what was said.
    """

    kind: Kind
    index: int
    stem: str
    ending: str = ""
    slashes: str = ""
    maze: str | None = None
    automatic_maze: bool = False
    automatic_slash: bool = False
    marks: tuple[Mark, ...] = ()


@dataclass(frozen=True)
class Shown:
    pieces: tuple[Piece, ...]
    end: str
    marks: tuple[Mark, ...]


def _mark(code: str, target: str | None, said: str, automatic: list[Suggestion]) -> Mark:
    is_error = code.upper() in (*WORD_ERROR_CODES, "EU", "F") or code[0] in "/*"
    unreviewed = any(s.code == code for s in automatic)
    reason, needed = explain.reason(code, target, said), explain.correction(code, target, said)
    return Mark(code, target, reason, needed, unreviewed, is_error)


def _ending(word: Word) -> int:
    """How many letters at the end of the word spell its slashes."""
    spelled = {"3s": "s", "z": "'s", **CONTRACTIONS}
    letters = sum(len(spelled.get(m.lower(), m)) for m in word.produced_morphemes)
    return min(letters, len(word.text) - 1)


def _piece(word: Word, index: int, automatic: list[Suggestion]) -> Piece:
    if word.kind is Kind.OMITTED:
        here = [s for s in automatic if s.start == s.stop]
        codes = [_mark(code.name, code.target, word.text, []) for code in word.codes]
        return Piece(word.kind, index, word.text, marks=(_mark(OMISSION, None, "", here), *codes))
    if not word.spoken:
        return Piece(Kind.COMMENT if word.aside else word.kind, index, word.text)
    layers = {suggestion.layer for suggestion in automatic}
    cut = len(word.text) - _ending(word)
    marks = [_mark(f"/{ending}", None, word.text, automatic) for ending in word.omitted_morphemes]
    marks += [_mark(code.name, code.target, word.text, automatic) for code in word.codes]
    return Piece(
        word.kind,
        index,
        word.text[:cut] + "-" * (word.kind is Kind.PART),
        word.text[cut:],
        "".join(f"/{slash}" for slash in word.produced_morphemes),
        explain.MAZES[word.maze] if word.maze else None,
        Layer.MAZES in layers,
        Layer.MORPHEMES in layers,
        tuple(marks),
    )


def show(utterance: Utterance) -> Shown:
    if utterance.malformed:
        return Shown((Piece(Kind.COMMENT, 0, utterance.source or ""),), "", ())
    automatic: dict[int | None, list[Suggestion]] = {}
    for s in utterance.suggestions:
        if s.state is State.UNREVIEWED and s.layer is not Layer.WORD_CLASSES:
            places = [None] if s.start is None else range(s.start, max(s.stop or 0, s.start + 1))
            for place in places:
                automatic.setdefault(place, []).append(s)
    pieces, index = [], 0
    for word in utterance.words:
        if word.kind not in (Kind.MARK, Kind.OPEN, Kind.CLOSE, Kind.PAUSE):
            pieces.append(_piece(word, index, automatic.get(index, [])))
        index += word.spoken
    codes = (code for code in utterance.codes if code.key != "SI")
    marks = tuple(_mark(code.name, code.target, "", automatic.get(None, [])) for code in codes)
    return Shown(tuple(pieces), _ENDS.get(utterance.end, utterance.end), marks)
