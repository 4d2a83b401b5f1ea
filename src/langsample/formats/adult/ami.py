"""The AMI Meeting Corpus's disfluency markup (Besser and Alexandersson 2007), in NXT XML.

One speaker's `NAME.disfluency.xml` points into her `NAME.words.xml`, which lies beside it or in
the corpus's `words` folder.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from langsample.english.words import HESITATIONS
from langsample.formats.files import read_bytes
from langsample.transcript import (
    ABANDONED,
    InputError,
    Kind,
    Layer,
    Maze,
    Note,
    NoteKind,
    Speaker,
    Transcript,
    Utterance,
    Word,
)

SUFFIX = ".disfluency.xml"
_NITE = "{http://nite.sourceforge.net/}"
_ID = re.compile(r"id\(([^)]+)\)")
_SILENCE = 2.0  # seconds that end an utterance which has no end mark
# By the corpus's numbers. Its other types are faults of grammar, which deleting does not mend.
_MAZES = {
    "ami_dsfl_2": Maze.FALSE_START,  # disruption
    "ami_dsfl_15": Maze.UNTYPED,  # slip of the tongue
    "ami_dsfl_16": Maze.UNTYPED,  # stutter
    "ami_dsfl_19": Maze.UNTYPED,  # reparandum
    **dict.fromkeys(("ami_dsfl_3", "ami_dsfl_4", "ami_dsfl_5"), Maze.FILLER),
}


def _root(path: Path) -> Element:
    try:
        return ElementTree.fromstring(read_bytes(path))
    except (ElementTree.ParseError, LookupError) as error:
        raise InputError(str(path), f"This XML cannot be read: {error}.") from error


def _mazes(markup: Element, tokens: Sequence[Element]) -> dict[int, Maze]:
    """Each marked token's maze. Where marks nest, a filler stays a filler."""
    places = {token.attrib[f"{_NITE}id"]: i for i, token in enumerate(tokens)}
    mazes: dict[int, Maze] = {}
    for mark in markup.iter("dsfl"):
        pointers = " ".join(p.get("href", "") for p in mark.findall(f"{_NITE}pointer"))
        if maze := next((_MAZES[name] for name in _ID.findall(pointers) if name in _MAZES), None):
            for child in mark.iter(f"{_NITE}child"):
                ends = [places[name] for name in _ID.findall(child.attrib["href"])]
                for i in range(ends[0], ends[-1] + 1):
                    mazes[i] = Maze.FILLER if mazes.get(i) is Maze.FILLER else maze
    return mazes


def _sentences(tokens: Sequence[Element], mazes: dict[int, Maze]) -> Iterator[Utterance]:
    words: list[Word] = []
    heard = 0.0
    for i, token in enumerate(tokens):
        text = (token.text or "").replace("_", "").strip()
        if token.get("punc"):
            if text in (".", "?", "!"):
                yield Utterance("", tuple(words), text)
                words = []
        elif token.tag == "w" and text:
            if float(token.get("starttime", heard)) - heard > _SILENCE:
                yield Utterance("", tuple(words))
                words = []
            heard = float(token.get("endtime", heard))
            kind = Kind.PART if token.get("trunc") else Kind.WORD
            words.append(Word(text, kind, maze=mazes.get(i)))
    yield Utterance("", tuple(words))


def _settled(utterance: Utterance, speaker: str) -> Utterance:
    """A disruption that nothing follows is an abandoned utterance, and no maze.

    Parts of some meetings were never marked, and a bare `uh` gives such an utterance away.
    """
    words, end = list(utterance.words), utterance.end
    for i in reversed(range(len(words))):
        if words[i].maze is None:
            break
        if words[i].maze is Maze.FALSE_START:
            words[i], end = replace(words[i], maze=None), ABANDONED
    words = [replace(w, maze=Maze.UNTYPED) if w.maze is Maze.FALSE_START else w for w in words]
    missed = any(word.text.lower() in HESITATIONS and not word.maze for word in words)
    judged = frozenset() if missed else frozenset({Layer.MAZES})
    return Utterance(speaker, tuple(words), end, judged=judged)


def read_ami(path: Path) -> Transcript:
    name = path.name.removesuffix(SUFFIX)
    folders = (path.parent, path.absolute().parent.parent / "words")
    found = [words for folder in folders if (words := folder / f"{name}.words.xml").exists()]
    markup = _root(path)
    if not found:
        fix = "Put it beside this file, or in a folder called words beside this one's."
        raise InputError(str(path), f"{name}.words.xml is missing.", fix)
    tokens = list(_root(found[0]))
    meeting, _, speaker = name.rpartition(".")
    try:
        lines = [_settled(s, speaker) for s in _sentences(tokens, _mazes(markup, tokens))]
    except (KeyError, IndexError, ValueError) as error:
        raise InputError(str(path), f"This does not match {found[0].name}.") from error
    # The same four people hold meetings a to d of a series.
    person = Note(NoteKind.INFO, f"{meeting.rstrip('abcd')}.{speaker}", "Name")
    return Transcript(
        (person, *(line for line in lines if line.words)),
        (Speaker(speaker, speaker),),
        speaker,
        language="en",
        file=str(path),
    )
