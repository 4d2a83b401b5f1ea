"""Score one coding of some utterances against another.

Mazes: tagging and bracketing (Morley 2016, 5.2.2); classes, utterances and SU_match (Fitzgerald et
al. 2009, 4). Errors: UTTERANCE, ERROR and ERROR-SET (Morley, 6.2.1 and 6.8.1), and codes in place.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import replace

from langsample.research.tally import Tallies, Tally
from langsample.transcript import Layer, Maze, Utterance
from langsample.transcript.errors import error_places, learned_errors
from langsample.transcript.mazes import (
    DISFLUENCY_CLASSES,
    FILLER,
    disfluency_classes,
    maze_kinds,
    spans,
)

Pair = tuple[Utterance, Utterance]  # as the reference codes it, and as the other does
CODE = "code "  # starts the name of one code's tally
_COMPARABLE_KINDS = (Maze.REPETITION, Maze.REVISION)


def fluent_words(utterance: Utterance) -> list[str]:
    return [word.text.lower() for word in utterance.spoken if not word.maze]


def _places(flags: Iterable[object]) -> list[int]:
    return [i for i, flag in enumerate(flags) if flag]


def _maze_words(tallies: Tallies, given: Utterance, found: Utterance) -> None:
    theirs, ours = ([bool(word.maze) for word in u.spoken] for u in (given, found))
    tallies["maze words"].add(_places(theirs), _places(ours), items=len(theirs))
    tallies["maze brackets"].add(list(spans(theirs)), list(spans(ours)))


def _maze_details(tallies: Tallies, given: Utterance, found: Utterance) -> None:
    classes = [disfluency_classes(u.spoken) for u in (given, found)]
    for name in DISFLUENCY_CLASSES:
        tallies[name].add(*(_places(c == name for c in each) for each in classes))
    edited = [_places(c not in (None, FILLER) for c in each) for each in classes]
    tallies["edited words"].add(*edited)
    tallies["edited utterances"].add_flags(*edited)
    tallies["fluent text"].add([True], [fluent_words(given) == fluent_words(found)])
    if any(word.maze in _COMPARABLE_KINDS for word in given.spoken):
        untyped = [replace(word, maze=None) for word in given.spoken]
        kinds = maze_kinds(untyped, [bool(word.maze) for word in given.spoken])
        for word, kind in zip(given.spoken, kinds, strict=True):
            if word.maze in _COMPARABLE_KINDS and kind is not Maze.FILLER:
                tallies["maze kinds"].add([word.maze is Maze.REPETITION], [kind is Maze.REPETITION])


def _errors(tallies: Tallies, given: Utterance, found: Utterance) -> None:
    theirs, ours = ([error.code for error in learned_errors(u)] for u in (given, found))
    tallies["error utterances"].add_flags(theirs, ours)
    tallies["error counts"].add(theirs, ours)
    tallies["error sets"].add(set(theirs), set(ours))


def _error_details(tallies: Tallies, given: Utterance, found: Utterance) -> None:
    theirs, ours = error_places(given), error_places(found)
    tallies["error codes"].add(list(theirs), list(ours))
    for code in {code for _, code in (*theirs, *ours)}:
        tallies[CODE + code].add(*([key for key in c if key[1] == code] for c in (theirs, ours)))
    for key in theirs.keys() & ours.keys():
        if theirs[key]:
            tallies["error targets"].add([theirs[key]], [ours[key]])


def slashes(utterance: Utterance, fluent: Collection[int]) -> list[tuple[int, str]]:
    words = utterance.spoken
    return [(i, slash.lower()) for i in fluent for slash in words[i].produced_morphemes]


def score_briefly(pairs: Iterable[Pair], tallies: Tallies) -> Tallies:
    """Add to the tallies that precision-recall curves are drawn for."""
    for given, found in pairs:
        if Layer.MAZES in given.judged:
            _maze_words(tallies, given, found)
        if Layer.ERRORS in given.judged:
            _errors(tallies, given, found)
    return tallies


def score(pairs: Collection[Pair]) -> Tallies:
    """A tally for each thing that the reference was `judged` for."""
    tallies = score_briefly(pairs, defaultdict(Tally))
    for given, found in pairs:
        if Layer.MAZES in given.judged:
            _maze_details(tallies, given, found)
        if Layer.ERRORS in given.judged:
            _error_details(tallies, given, found)
        if Layer.MORPHEMES in given.judged:
            fluent = _places(not word.maze for word in given.spoken)
            tallies["slashes"].add(slashes(given, fluent), slashes(found, fluent))
        if Layer.CLAUSES in given.judged:
            tallies["clauses"].add([given.clause_code], [found.clause_code])
        if Layer.WORD_CLASSES in given.judged:
            for theirs, ours in zip(given.spoken, found.spoken, strict=True):
                tallies["word classes"].add([theirs.word_class], [ours.word_class])
    return tallies
