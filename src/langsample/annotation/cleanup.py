"""Simple cleanup (Fitzgerald et al. 2009, 1.1): delete an utterance's mazes, and mend the gaps.

It edits the text as it was typed, so that whatever stays is spelled as it was.
"""

import re
from collections.abc import Collection, Iterator
from dataclasses import replace
from difflib import SequenceMatcher
from typing import NamedTuple

from langsample.formats.typed.write import plain_text
from langsample.transcript import Kind, Maze, Utterance
from langsample.transcript.errors import STANDARD_CODES
from langsample.transcript.mazes import FILLER, disfluency_classes

_PIECE = re.compile(r"[^\W_]+")
_PAUSE = r"(?:[\s,;*\u2013\u2014\u2026-]|\.(?: ?\.)+)"
# A piece of something longer: an address, a starred-out word, `pre- and post-war`, an initial, a
# sum, or `at [PLACE]`
_JOINED_BEFORE = re.compile(r"(?:\w[./@&:_']|\*\*)$")
_JOINED_AFTER = re.compile(r"[./@&:_']\w|\*\*|- (?:and|or) \w+-\w|\. \w| [+=/] ?\d| \[[A-Z]")
# A comma beside a deleted filler was the filler's own, unless one of these shows a need for it.
_BEFORE_COMMA = set("yes yeah no oh okay well said says please hi hey".split())
_AFTER_COMMA = set("and but so or which because though i you he she it we they there".split())
_LEAD_ON = set(
    """and but so or then that because if when think like the a an to of in on at for with is are
    was were my his her our their""".split()
)
_SET_OFF = ("you know", "i mean", "like")
_LIST_GOES_ON = re.compile(r"[\w' ]{1,20}, (?:[\w' ]{1,20}, )*(?:and|or)\b")


class _Cut(NamedTuple):
    start: int
    stop: int
    name: str


def _as_typed(utterance: Utterance, *, typed: bool) -> str:
    codes = (*utterance.codes, *(code for word in utterance.words for code in word.codes))
    coded = any(code.key in STANDARD_CODES for code in codes) or any(
        word.morphemes or word.root or word.kind is Kind.OMITTED for word in utterance.words
    )
    return utterance.source if typed and utterance.source and not coded else plain_text(utterance)


def with_set_off_fillers(utterance: Utterance) -> Utterance:
    """A `you know`, `I mean` or `like` that the typist put between commas is a filler."""
    words, start = list(utterance.words), 0
    for stop, word in enumerate(utterance.words):
        if word.text == ",":
            phrase = " ".join(each.text.lower() for each in words[start:stop])
            if phrase in _SET_OFF and any(each.spoken for each in words[stop:]):
                words[start:stop] = [replace(each, maze=Maze.FILLER) for each in words[start:stop]]
            start = stop + 1
    return replace(utterance, words=tuple(words))


def _cuts(utterance: Utterance, text: str, wanted: Collection[str]) -> Iterator[_Cut]:
    """Where in the text the words to delete are. Fillers with nothing else are an answer."""
    classes = dict(zip(utterance.spoken_places, disfluency_classes(utterance.spoken), strict=True))
    if set(classes.values()) <= {FILLER} or not any(classes.values()):
        return
    written = list(_PIECE.finditer(text))
    said = [(i, p.lower()) for i, w in enumerate(utterance.words) for p in _PIECE.findall(w.text)]
    matcher = SequenceMatcher(None, [p for _, p in said], [m[0].lower() for m in written], False)
    found = {
        a + n: written[b + n] for a, b, size in matcher.get_matching_blocks() for n in range(size)
    }
    pieces: dict[int, list[re.Match[str] | None]] = {}
    for at, (place, _) in enumerate(said):
        pieces.setdefault(place, []).append(found.get(at))
    for place, own in pieces.items():
        name, first, last = classes.get(place), own[0], own[-1]
        if name in wanted and name and first and last:
            start = first.start() - (
                text[first.start() - 1 : first.start()] in ("'", "\u2019", "$")
            )
            stop = last.end() + (text[last.end() : last.end() + 1] in ("'", "\u2019", "%"))
            initials = len(first[0]) > 1 and first[0].isupper() and not text.isupper()  # the ER
            if not (
                (initials and name == FILLER)
                or _JOINED_BEFORE.search(text[max(start - 2, 0) : start])
                or _JOINED_AFTER.match(text, stop)
            ):
                yield _Cut(start, stop, name)


def _runs(text: str, cuts: Iterator[_Cut], *, mixed: bool) -> list[_Cut]:
    """Neighbouring cuts as one, with their own parentheses. A `mixed` run has its first's class."""
    runs: list[_Cut] = []
    for cut in cuts:
        last = runs[-1] if runs else None
        if (
            last
            and (mixed or last.name == cut.name)
            and re.fullmatch(f"{_PAUSE}*", text[last.stop : cut.start])
        ):
            cut = runs.pop()._replace(stop=cut.stop)
        if text[cut.start - 1 : cut.start] == "(" and (
            close := re.match(r"[,*-]*\)", text[cut.stop :])
        ):
            cut = _Cut(cut.start - 1, cut.stop + close.end(), cut.name)
            if mixed and runs and re.fullmatch(f"{_PAUSE}*", text[runs[-1].stop : cut.start]):
                cut = runs.pop()._replace(stop=cut.stop)
        runs.append(cut)
    return runs


def _needs_comma(before: str, after: str) -> bool:
    first, second = _PIECE.findall(before[-40:])[-1], _PIECE.findall(after[:40])[0]
    listed = (first.istitle() and second.istitle()) or _LIST_GOES_ON.match(after)
    follows = first.lower() not in _LEAD_ON and bool(listed or second.lower() in _AFTER_COMMA)
    return first.lower() in _BEFORE_COMMA or follows


def _joined(before: str, after: str, name: str) -> str:
    """The text on both sides of a cut, without the pauses and commas that went with it."""
    opening = re.sub(f"{_PAUSE}{{1,20}}$", "", before[-40:])
    head = before[:-40] + opening
    own = before[len(head) :]
    tail = re.sub(f"^{_PAUSE}*", "", after)
    if not _PIECE.search(tail[:40]):  # the utterance ends here
        return head + (tail or after.lstrip(" ,*"))
    if not _PIECE.search(opening) or (opening[-1] in '("\u201c[' and own == ""):
        return head + tail
    closed = bool(after[: len(after) - len(tail)].strip(" *"))
    if name == FILLER and closed and ";" not in own:
        own = ", " if head[-1].isalnum() and _needs_comma(head, tail) else " "
    return head + (own if own.endswith(" ") else own + " ") + tail


def _with_capital(text: str) -> str:
    """`iPad` and `www.example.com` keep their own spelling."""
    return re.sub(
        r"""^(["'\u201c]?)([a-z])(?=[a-z'\u2019-]*(?!\w|[.@]\w|:/))""",
        lambda m: m[1] + m[2].upper(),
        text,
    )


def cleaned(utterance: Utterance, classes: Collection[str], *, typed: bool) -> str:
    """The words that were meant, without codes. Nothing is left of a mere false start."""
    text = _as_typed(utterance, typed=typed)
    runs = _runs(text, _cuts(utterance, text, classes), mixed=True)
    for start, stop, name in reversed(runs):
        text = _joined(text[:start], text[stop:], name)
    text = text.replace('"" ', "").replace(' ""', "") if runs else text
    return _with_capital(text) if _PIECE.search(text) else ""


def shown(utterance: Utterance, classes: Collection[str], *, typed: bool) -> str:
    """The words as they were said, with each stretch that would go bracketed under its class."""
    text = _as_typed(utterance, typed=typed)
    for start, stop, name in reversed(_runs(text, _cuts(utterance, text, classes), mixed=False)):
        text = f"{text[:start]}[{name} {text[start:stop].strip('()')}]{text[stop:]}"
    return text
