"""Find an utterance's mazes, and say what kind each of their words is."""

from collections.abc import Collection, Iterator, Sequence
from difflib import SequenceMatcher
from itertools import groupby

from langsample.english.words import DISCOURSE_MARKERS, FILLERS
from langsample.transcript.word import Kind, Maze, Word

_LONGEST_COPY = 20  # words
FILLER, ROUGH_COPY, NON_COPY = DISFLUENCY_CLASSES = ("FL", "RC", "NC")


def spans(flags: Sequence[object]) -> Iterator[tuple[int, int]]:
    """The start and stop of each run of equal, true values."""
    start = 0
    for flag, run in groupby(flags):
        stop = start + len(list(run))
        if flag:
            yield start, stop
        start = stop


def maze_kinds(
    words: Sequence[Word], in_maze: Sequence[bool], fillers: Collection[str] = ()
) -> list[Maze | None]:
    """A kind for each maze word, by comparing the maze with what follows it.

    A kind that the file gives is kept. Words that are said again next are a repetition. Two or
    more words that open the utterance and share none with what follows are a false start.
    """
    texts = [word.text.lower() for word in words]
    kinds: list[Maze | None] = [None] * len(words)
    for i, word in enumerate(words):
        if in_maze[i] and word.kind is not Kind.PART:
            listed = texts[i] in FILLERS or texts[i] in fillers
            if listed or word.maze is Maze.FILLER or any(c.key == "FP" for c in word.codes):
                kinds[i] = Maze.FILLER
    content = [i for i, word in enumerate(words) if not kinds[i] and word.kind is not Kind.PART]
    said = [texts[i] for i in content]
    for start, stop in spans([in_maze[i] for i in content]):
        for i, kind in zip(content[start:stop], _compare(said, start, stop), strict=True):
            kinds[i] = kind
    for i in reversed(range(len(words))):
        if in_maze[i] and words[i].kind is Kind.PART:
            ahead = range(i + 1, min(i + _LONGEST_COPY, len(words)))
            repeats = any(texts[j].startswith(texts[i]) for j in ahead[:3])
            goes_on = i and kinds[i - 1] not in (None, Maze.FILLER)
            kinds[i] = kinds[i - 1] if goes_on else Maze.REPETITION if repeats else Maze.REVISION
    given = (word.maze if word.maze is not Maze.UNTYPED else None for word in words)
    return [own or kind for own, kind in zip(given, kinds, strict=True)]


def _compare(said: Sequence[str], start: int, stop: int) -> list[Maze]:
    """Peel exact copies off the end of `said[start:stop]`, working backwards."""
    kinds = [Maze.REVISION] * (stop - start)
    edge = stop
    while edge > start:
        sizes = range(min(edge - start, _LONGEST_COPY), 0, -1)
        size = next((n for n in sizes if said[edge - n : edge] == said[edge : edge + n]), 0)
        if size:
            kinds[edge - size - start : edge - start] = [Maze.REPETITION] * size
        elif size := next((n for n in sizes if _is_marker(said[edge - n : edge])), 0):
            kinds[edge - size - start : edge - start] = [Maze.FILLER] * size
        edge -= size or 1
    fresh = start == 0 and stop > 1 and not set(said[:stop]) & set(said[stop : 2 * stop + 2])
    return [Maze.FALSE_START if fresh and kind is Maze.REVISION else kind for kind in kinds]


def _is_marker(said: Sequence[str]) -> bool:
    return "_".join(said) in DISCOURSE_MARKERS


def disfluency_classes(words: Sequence[Word]) -> list[str | None]:
    """The same mazes in the classes of Fitzgerald et al. (2009, 1.1), or None for a fluent word.

    A reparandum is a rough copy as far back as it aligns with what follows it, and a non-copy
    beyond that: in `he that's uh that's a relief`, the classes are NC, RC and FL.
    """
    if not any(word.maze for word in words):
        return [None] * len(words)
    kinds = maze_kinds(words, [bool(word.maze) for word in words])
    classes = [{None: None, Maze.FILLER: FILLER}.get(kind, NON_COPY) for kind in kinds]
    content = [i for i, word in enumerate(words) if classes[i] != FILLER and word.kind != Kind.PART]
    said = [words[i].text.lower().partition("'")[0] for i in content]
    for start, edge in spans([bool(classes[i]) for i in content]):
        while edge > start:
            sizes = range(min(edge - start, _LONGEST_COPY), 0, -1)
            copies = (n for n in sizes if _is_rough_copy(said[edge - n : edge], said[edge:]))
            size = next(copies, 0)
            for i in content[edge - size : edge]:
                classes[i] = ROUGH_COPY
            edge -= size or 1
    for i, word in enumerate(words):
        if word.kind is Kind.PART and classes[i] == NON_COPY:
            goes_on = i and classes[i - 1] == ROUGH_COPY
            classes[i] = ROUGH_COPY if goes_on or kinds[i] is Maze.REPETITION else NON_COPY
    return classes


def _is_rough_copy(first: Sequence[str], following: Sequence[str]) -> bool:
    """Half its words come again in order, and any before the first of those were replaced."""
    if set(first).isdisjoint(again := following[: len(first) + 2]):
        return False
    blocks = SequenceMatcher(None, first, again, autojunk=False).get_matching_blocks()
    return blocks[0].b >= blocks[0].a and 2 * sum(block.size for block in blocks) >= len(first)
