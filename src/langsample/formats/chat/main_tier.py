"""Write the main tier of one CHAT utterance."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from langsample.english.words import HESITATIONS
from langsample.formats.chat.utterance import RETRACING, WORD_CODE
from langsample.transcript import ABANDONED, INTERRUPTED, Code, Kind, Maze, Utterance, Word
from langsample.transcript.mazes import maze_kinds

_RETRACING_MARK = {maze: f"[{mark}]" for mark, maze in RETRACING.items() if mark != "///"}
_ENDS = {ABANDONED: "+...", INTERRUPTED: "+/.", "~": "?"}
_ERROR_LABELS = {"EO": "[* m:over]", "EP": "[* s:r:gc:pro]", "EW": "[*]"}
_NO_WORD = Word("")


def _safe(text: str) -> str:
    return re.sub(r"[\[\]\x15]", "", text)


def _spelling(word: Word) -> str:
    text = re.sub(r"[^\w'-]+", "_", word.text).strip("_") or "xxx"
    text = re.sub("^0(?=\\D|$)", "zero", text)  # CHAT's 0 marks an omission
    match word.kind:
        case Kind.UNINTELLIGIBLE:
            return "xxx"
        case Kind.PART:
            return f"&+{text}"
        case Kind.OMITTED:
            return f"0{text}"
        case Kind.COMMENT:
            return f"[% {_safe(word.text)}]" if word.text else ""
        case Kind.PAUSE:
            return f"({int(word.text[1:])}.)" if word.text[1:].isdecimal() else "(.)"
        case Kind.WORD if word.maze is Maze.FILLER:
            return f"&-{text}"
        case Kind.WORD:
            form = "@o" if word.text.startswith("%") else ""
            # `went|go`: a root that no slash or error code accounts for
            gloss = word.gloss or (None if word.morphemes or word.codes else word.root)
            return text + form + (f" [: {_safe(gloss)}]" if gloss else "")
    return "," if word.text == "," else ""


def _word_code(code: Code) -> str:
    if code.key == "SOUND" and code.target:
        return f"[* {code.target}]"
    if code.key not in _ERROR_LABELS:
        return f"[{WORD_CODE}{_safe(code.text)}]"
    if code.target:
        return f"[: {_safe(code.target).replace('_', ' ')}] {_ERROR_LABELS[code.key]}"
    # A bare [*] on the last word would mark the whole utterance.
    return "[* s]" if code.key == "EW" else _ERROR_LABELS[code.key]


def _token(word: Word, old: Word) -> str:
    """The word as the source had it, if it did, and after it the codes that it has gained."""
    written = old.written or _spelling(word)
    if word.maze is Maze.FILLER and not old.maze and word.kind is Kind.WORD:
        written = "&-" + written.removeprefix("&-")
    endings = [m[1:] for m in word.omitted_morphemes if m not in old.morphemes]
    gained = [f"[* m:0{chr(39) + 's' if ending == 'z' else ending}]" for ending in endings]
    gained += [_word_code(code) for code in word.codes if code not in old.codes]
    return " ".join((written, *gained))


def _grouped(tokens: Sequence[str], mark: str) -> list[str]:
    single = len(tokens) == 1 and " " not in tokens[0]
    return [tokens[0] if single else f"<{' '.join(tokens)}>", mark]


def _tokens(pairs: Sequence[tuple[Word, Word]]) -> Iterator[str]:
    def new_mark(pair: tuple[Word, Word]) -> str | None:
        word, old = pair
        return (
            _RETRACING_MARK.get(word.maze) if word.maze and word.spoken and not old.maze else None
        )

    for aside, stretch in groupby(pairs, lambda pair: pair[0].aside and not pair[1].aside):
        tokens = []
        for mark, run in groupby(stretch, new_mark):
            members = list(run)
            spelled = [token for pair in members if (token := _token(*pair))]
            marked = mark and any(word.kind is not Kind.PART for word, _ in members)
            tokens += _grouped(spelled, mark) if mark and marked else spelled
        yield from _grouped(tokens, "[e]") if aside and tokens else tokens


def _is_um_as_word(word: Word) -> bool:
    return word.in_main_body and word.text.lower() in HESITATIONS


def _only_gained(word: Word, old: Word) -> bool:
    return (
        word.text == old.text
        and bool(word.maze) >= bool(old.maze)
        and set(word.codes) >= set(old.codes)
        and set(word.morphemes) >= set(old.morphemes)
    )


def _typed(utterance: Utterance, fillers: frozenset[str]) -> list[Word]:
    """Fillers inside SALT's parentheses become CHAT's `&-um`, and repetitions its `[/]`."""
    spoken = utterance.spoken
    kinds = iter(maze_kinds(spoken, [word.maze is not None for word in spoken], fillers))
    return [replace(w, maze=next(kinds)) if w.spoken else w for w in utterance.words]


def main_tier(utterance: Utterance, before: Utterance | None, fillers: frozenset[str]) -> str:
    """`before` is the utterance as its CHAT source has it; what that spelled out is kept."""
    old = {word.column: word for word in before.words} if before else {}
    words = _typed(utterance, fillers)
    pairs = [(word, old.get(word.column, _NO_WORD)) for word in words]
    kept = [(word, was) for word, was in pairs if was is not _NO_WORD]
    intact = len(kept) == len(old) and all(_only_gained(*pair) for pair in kept)
    if not (before and intact and set(utterance.codes) >= set(before.codes)):
        before, pairs = None, [(word, _NO_WORD) for word in words]
    if utterance.suggestions and len(utterance.main_body) > 1:
        # Left bare, an `um` that is coded as a word would be read back as a filler.
        pairs = [
            (w, replace(was, written=f"{w.text}@i") if _is_um_as_word(w) else was)
            for w, was in pairs
        ]
    postcodes = [was.written or "" for _, was in pairs if (was.written or "").startswith("[+ ")]
    tokens = list(_tokens([pair for pair in pairs if pair[1].written not in postcodes]))
    if all(token.startswith(("[", ",")) for token in tokens[:1]):
        tokens.insert(0, "0")
    same_end = before and before.end == utterance.end and before.written_end
    tokens.append(same_end or _ENDS.get(utterance.end, utterance.end))
    tokens += postcodes
    for code in utterance.codes:
        if not before or code not in before.codes:
            tokens.append("[+ gram]" if code.key == "EU" else f"[+ {_safe(code.text)}]")
    bullets = re.findall("\x15[^\x15]*\x15", before.source or "") if before else []
    if utterance.timing and not bullets:
        bullets = ["\x15{}_{}\x15".format(*utterance.timing)]
    return " ".join(tokens + bullets).replace("< ", "<").replace(" >", ">")
