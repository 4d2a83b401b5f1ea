"""What the coding guide settles about mazes, whatever a detector thinks."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from langsample.english.words import EMPHATIC, HESITATIONS
from langsample.transcript import Kind, Layer, Suggestion, Utterance, Word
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


def maze_suggestions(
    utterance: Utterance, chances: Sequence[float], threshold: float, fillers: Collection[str] = ()
) -> list[Suggestion]:
    """Typed mazes for the spoken words whose chance reaches `threshold`, within the rules."""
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
    in_maze = [
        bool(w.maze) or chance >= threshold for w, chance in zip(words, chances, strict=True)
    ]
    if all(in_maze):  # something was said, if only `um` as an answer
        kept = [not w.maze and not _always(words, texts, i, fillers) for i, w in enumerate(words)]
        in_maze = [not flag for flag in kept] if any(kept) else [bool(w.maze) for w in words]
        if not any(kept) and len(words) > 1:
            in_maze[:-1] = [True] * (len(words) - 1)
    kinds = maze_kinds(words, in_maze, fillers)
    new = [None if word.maze else kind for word, kind in zip(words, kinds, strict=True)]
    blank = Suggestion(Layer.MAZES, "")
    return [
        replace(blank, code=str(new[a]), start=a, stop=b, confidence=round(min(chances[a:b]), 2))
        for a, b in spans(new)
    ]
