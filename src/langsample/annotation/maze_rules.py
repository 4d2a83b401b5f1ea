"""What the coding guide settles about mazes, whatever a detector thinks."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import pairwise

from langsample.english.words import DISCOURSE_MARKERS, EMPHATIC, HESITATIONS
from langsample.transcript import Kind, Layer, Maze, Suggestion, Utterance, Word
from langsample.transcript.mazes import maze_kinds, spans

_PARTICLES = ("up", "down")


def _emphatic(texts: Sequence[str], i: int) -> bool:
    """`very very big` and `up up up` are meant. So is the `had had` of `he had had enough`."""
    if texts[i : i + 2] != [texts[i]] * 2:
        return False
    thrice = [texts[i]] * 3 in (texts[i : i + 3], texts[max(i - 1, 0) : i + 2])
    perfect = texts[i] == "had" and texts[i + 2 : i + 3] in (["enough"], ["it"], ["to"])
    return texts[i] in EMPHATIC or (texts[i] in _PARTICLES and thrice) or (perfect and not thrice)


def _always(words: Sequence[Word], texts: Sequence[str], i: int, fillers: Collection[str]) -> bool:
    if words[i].kind is Kind.PART:
        return i < len(words) - 1
    exclamation = texts[i + 1 : i + 2] in (["oh"], ["huh"], ["hum"]) and texts[i] in ("uh", "um")
    return (texts[i] in HESITATIONS or texts[i] in fillers) and not exclamation


def _leaving_something(words: Sequence[Word], sure: Sequence[bool]) -> list[bool]:
    """The mazes of an utterance that seems to be all maze. Something was said, if only `um`."""
    marked = [bool(word.maze) or flag for word, flag in zip(words, sure, strict=True)]
    return [*marked[:-1], bool(words[-1].maze)] if all(marked) else marked


def maze_suggestions(
    utterance: Utterance,
    chances: Sequence[float],
    threshold: float,
    fillers: Collection[str] = (),
    *,
    markers: Collection[int] = (),
) -> list[Suggestion]:
    """Typed mazes for the spoken words whose chance reaches `threshold`, within the rules.

    `markers` are the places of the words that, if they are in a maze, are fillers.
    """
    words = utterance.spoken
    texts = [word.text.lower() for word in words]
    chances = list(chances)
    for i, word in enumerate(words):
        final_part = word.kind is Kind.PART and i == len(words) - 1
        coded = word.codes or word.omitted_morphemes  # a maze would hide a person's error code
        if final_part or coded or _emphatic(texts, i):
            chances[i] = -1.0
        elif _always(words, texts, i, fillers):
            chances[i] = 1.0
    for i, pair in enumerate(pairwise(texts)):
        if "_".join(pair) in DISCOURSE_MARKERS and min(chances[i : i + 2]) >= 0:
            chances[i : i + 2] = [sum(chances[i : i + 2]) / 2] * 2  # never half of `you know`
    in_maze = [
        bool(w.maze) or chance >= threshold for w, chance in zip(words, chances, strict=True)
    ]
    if words and all(in_maze):
        sure = [_always(words, texts, i, fillers) for i in range(len(words))]
        in_maze = _leaving_something(words, sure)
    typed = [
        replace(word, maze=Maze.FILLER) if i in markers and in_maze[i] and not word.maze else word
        for i, word in enumerate(words)
    ]
    kinds = maze_kinds(typed, in_maze, fillers)
    new = [None if word.maze else kind for word, kind in zip(words, kinds, strict=True)]
    blank = Suggestion(Layer.MAZES, "")
    return [
        replace(blank, code=str(new[a]), start=a, stop=b, confidence=round(min(chances[a:b]), 2))
        for a, b in spans(new)
    ]
