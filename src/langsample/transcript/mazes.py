"""Find an utterance's mazes, and say what kind each of their words is."""

from collections.abc import Collection, Iterator, Sequence
from itertools import groupby

from langsample.english.words import DISCOURSE_MARKERS, FILLERS
from langsample.transcript.word import Kind, Maze, Word

_LONGEST_COPY = 20  # words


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
