"""Mazes."""

from collections import Counter

from langsample.measures.measure import Measure, count, percent, ratio
from langsample.measures.sample import NO_SET, Sample
from langsample.transcript import Kind, Maze, Settings, Utterance
from langsample.transcript.mazes import maze_kinds, spans

_UM, _UH = ("um", "umm", "uhm", "erm"), ("uh", "uhh", "er")


def _tally(utterance: Utterance, settings: Settings) -> Counter[str]:
    spoken = utterance.spoken
    in_maze = [word.maze is not None for word in spoken]
    if not any(in_maze):
        return Counter()
    kinds = maze_kinds(spoken, in_maze, settings.fillers)
    texts = [word.text.lower() for word in spoken if word.maze and word.kind is Kind.WORD]
    # A filler in the middle of a repetition does not make it two.
    redone = [kind for kind in kinds if kind is not Maze.FILLER]
    tally: Counter[str] = Counter(str(redone[start]) for start, _ in spans(redone))
    tally[Maze.FILLER] = kinds.count(Maze.FILLER)
    tally["mazes"], tally["words"] = len(list(spans(in_maze))), len(texts)
    tally["um"], tally["uh"] = sum(map(texts.count, _UM)), sum(map(texts.count, _UH))
    return tally


def mazes(sample: Sample) -> dict[str, Measure]:
    tallies = sample.each(_tally).items()
    mazed = [(place, tally) for place, tally in tallies if tally]

    def total(key: str) -> Measure:
        return count((place, tally[key]) for place, tally in mazed)

    with_all = ((p, t["words"], t["words"] + len(sample.words[p])) for p, t in tallies)
    return {
        "utterances_with_mazes": count((place, bool(tally)) for place, tally in tallies),
        "mazes": total("mazes"),
        "maze_words": total("words"),
        "words_per_maze": ratio(((p, t["words"], t["mazes"]) for p, t in mazed), "no mazes"),
        "maze_word_percent": percent(with_all, NO_SET),
        "fillers": total(Maze.FILLER),
        "repetitions": total(Maze.REPETITION),
        "revisions": total(Maze.REVISION),
        "false_starts": total(Maze.FALSE_START),
        "um_uh_ratio": ratio(((p, t["um"], t["uh"]) for p, t in mazed), "no 'uh' was said"),
    }
