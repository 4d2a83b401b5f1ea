"""One CHAT word, and the bracket annotations that follow it, into the model."""

import re
from dataclasses import replace

from langsample.english.inflection import regularised
from langsample.english.words import FILLERS, PRONOUNS
from langsample.transcript import Code, Kind, Maze, Word
from langsample.transcript.errors import WORD_ERROR_CODES

_UNINTELLIGIBLE = {"xx": "X", "yy": "X", "xxx": "XX", "yyy": "XX", "www": "XXX", "&www": "XXX"}
_STUTTER = re.compile("\u21ab[^\u21ab]*\u21ab")
_NOT_SPELLING = re.compile(r"[@$].*|[^\w'+-]")
_OMITTED_ENDING = re.compile(r"(?:^|:)0(3s|es|s|ed|ing|en|'s|'ve|'re|'ll|'m|'d)$")
# EisenbergGuo's complex local events. Gillam has a few as comments.
_LOCAL_ERROR = re.compile(r"[\^%] *(?:ew(?:[:;] *(?P<target>.*))?|e(?:v|morph.?|lex.*|conj))$")


def spoken_form(written: str) -> str:
    """`(be)cau:se@d` is "because", and `ice+cream` is "ice_cream"."""
    if written.isalpha():
        return written
    return _NOT_SPELLING.sub("", _STUTTER.sub("", written)).replace("+", "_").strip("_-")


def parse_word(written: str, offset: int) -> Word:
    kind, maze, body = Kind.WORD, None, written
    if written.lower() in _UNINTELLIGIBLE:
        kind, body = Kind.UNINTELLIGIBLE, _UNINTELLIGIBLE[written.lower()]
    elif re.match(r"(?:&=)?0[^\W\d]", written):
        kind, body = Kind.OMITTED, written.partition("0")[2]
    elif written.startswith(("&=", "&*", "&{", "&}")):
        return Word(written[2:], Kind.COMMENT, column=offset + 1, written=written)
    elif written.startswith("&"):
        body = written.lstrip("&-+~")
        is_filler = written.startswith("&-") or spoken_form(body).lower() in FILLERS
        kind, maze = (Kind.WORD, Maze.FILLER) if is_filler else (Kind.PART, Maze.UNTYPED)
    text = spoken_form(body)
    if written == "0" or written.startswith("+") or not any(c.isalnum() for c in text):
        return Word(written, Kind.MARK, column=offset + 1, written=written)
    return Word(text, kind, maze=maze, column=offset + 1, written=written)


def with_replacement(word: Word, replacement: str) -> Word:
    """Apply `[: x]`. A word written as it sounded (`@u`) is taken as the word it stands for."""
    target = "_".join(filter(None, map(spoken_form, replacement.split())))
    if not target:
        return word
    if "@u" in (word.written or ""):
        return replace(word, text=target)
    return replace(word, gloss=target)


def with_error(word: Word, label: str) -> Word:
    """Apply `[* label]`: an omitted ending, a speech-sound error or a wrong word."""
    if ending := _OMITTED_ENDING.search(label):
        morpheme = _ending_code(word, ending[1])
        return replace(word, gloss=None, morphemes=(*word.morphemes, f"*{morpheme}"))
    if label.startswith("p"):
        return _add(word, Code("sound", label))
    text, target = word.text.lower(), word.gloss
    found = regularised(text)
    if found or re.match(r"(?:m:)?[=+]", label) or label == "m:over":
        root = found.root if found else word.root
        return _add(replace(word, gloss=None, root=root), Code("EO", target))
    pronouns = label.endswith(":pro") or {text, (target or "").lower()} <= PRONOUNS
    return _add(replace(word, gloss=None), Code("EP" if pronouns else "EW", target))


def with_local_error(word: Word, annotation: str) -> Word | None:
    """Apply `[^ ew:x]` or its kin, which may describe one error twice. None for other notes."""
    if annotation == "^ epronoun":
        name, target = "EP", None
    elif match := _LOCAL_ERROR.match(annotation):
        name, target = "EW", "_".join(map(spoken_form, (match["target"] or "").split())) or None
    else:
        return None
    if word.kind is Kind.OMITTED or (word.omitted_morphemes and not target):
        return word
    old = next((code for code in word.codes if code.key in WORD_ERROR_CODES), None)
    if old:
        name, target = name if old.key == "EW" else old.key, old.target or target
    rest = replace(word, codes=tuple(code for code in word.codes if code is not old))
    return _add(rest, Code(name, target))


def _ending_code(word: Word, ending: str) -> str:
    if ending == "'s":
        takes_verb = word.text.lower() in PRONOUNS | {"that", "what", "there", "where", "who"}
        return "'s" if takes_verb else "z"
    return "3s" if ending == "es" else ending


def _add(word: Word, code: Code) -> Word:
    return word if code in word.codes else replace(word, codes=(*word.codes, code))
