"""Score a detector against reference coding, as Morley (2016, 5.2.2) does.

The detector sees bare words with the mazes still in them. Part words and punctuation are
removed, and utterances that are not fully intelligible are not scored.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace

from langsample.annotation.detector import BALANCED, Detector
from langsample.annotation.splitting import run_together
from langsample.transcript import OMISSION, Kind, Layer, Maze, Transcript, Utterance
from langsample.transcript.edit import apply
from langsample.transcript.errors import find_errors
from langsample.transcript.mazes import maze_kinds, spans

_SCORED = frozenset(Layer) - {Layer.BOUNDARIES}
_COMPARABLE_KINDS = (Maze.REPETITION, Maze.REVISION)


@dataclass
class Tally:
    """How many things the reference has, how many were found, and how many of those are right."""

    given: int = 0
    found: int = 0
    right: int = 0

    def add(self, given: Collection[object], found: Collection[object]) -> None:
        self.given += len(given)
        self.found += len(found)
        self.right += (Counter(given) & Counter(found)).total()

    @property
    def precision(self) -> float | None:
        return self.right / self.found if self.found else None

    @property
    def recall(self) -> float | None:
        return self.right / self.given if self.given else None

    @property
    def f1(self) -> float | None:
        return 2 * self.right / (self.given + self.found) if self.given + self.found else None


Tallies = defaultdict[str, Tally]


def without_part_words(transcript: Transcript) -> Transcript:
    return transcript.with_target_utterances(
        [
            replace(u, words=tuple(word for word in u.words if word.kind is not Kind.PART))
            for u in transcript.target_utterances
        ]
    )


def paired(
    detector: Detector, transcript: Transcript, sensitivity: float = BALANCED
) -> Iterator[tuple[Utterance, Utterance]]:
    """Each intelligible utterance as the reference codes it, and as the detector does."""
    transcript = without_part_words(transcript)
    bare = transcript.bare()
    found = detector.predict(bare, _SCORED, sensitivity=sensitivity)
    for given, plain, suggestions in zip(
        transcript.target_utterances, bare.target_utterances, found, strict=True
    ):
        if given.spoken and all(word.kind is Kind.WORD for word in given.spoken):
            yield given, apply(plain, suggestions)


def _error_codes(utterance: Utterance) -> dict[tuple[int | None, str], str | None]:
    """Each error's place and code, with its target."""
    codes: dict[tuple[int | None, str], str | None] = {}
    places, index = {}, 0
    for token in utterance.words:
        places[id(token)] = index
        index += token.spoken
    for error in find_errors(utterance):
        word = error.word
        targets = (code.target for code in word.codes if code.key == error.code) if word else ()
        target = word.text if word and error.code == OMISSION else next(iter(targets), None)
        codes.setdefault((places.get(id(word)), error.code), target and target.lower())
    return codes


def _score_mazes(tallies: Tallies, given: Utterance, found: Utterance) -> None:
    ours, theirs = ([bool(word.maze) for word in u.spoken] for u in (found, given))
    tallies["maze words"].add(*([i for i, flag in enumerate(f) if flag] for f in (theirs, ours)))
    tallies["maze brackets"].add(list(spans(theirs)), list(spans(ours)))
    untyped = [replace(word, maze=None) for word in given.spoken]
    for word, kind in zip(given.spoken, maze_kinds(untyped, theirs), strict=True):
        if word.maze in _COMPARABLE_KINDS and kind is not Maze.FILLER:
            tallies["maze kinds"].add([word.maze is Maze.REPETITION], [kind is Maze.REPETITION])


def _score_errors(tallies: Tallies, given: Utterance, found: Utterance) -> None:
    theirs, ours = _error_codes(given), _error_codes(found)
    tallies["error utterances"].add([1] * bool(theirs), [1] * bool(ours))
    tallies["error codes"].add(list(theirs), list(ours))
    for key in theirs.keys() & ours.keys():
        if theirs[key]:
            tallies["error targets"].add([theirs[key]], [ours[key]])


def _slashes(utterance: Utterance, fluent: Collection[int]) -> list[tuple[int, str]]:
    words = utterance.spoken
    return [(i, slash.lower()) for i in fluent for slash in words[i].produced_morphemes]


def evaluate(
    detector: Detector, transcripts: Iterable[Transcript], sensitivity: float = BALANCED
) -> Tallies:
    """A tally for each thing that the transcripts were `judged` for."""
    tallies: Tallies = defaultdict(Tally)
    for transcript in transcripts:
        for given, found in paired(detector, transcript, sensitivity):
            fluent = [i for i, word in enumerate(given.spoken) if not word.maze]
            if Layer.MAZES in given.judged:
                _score_mazes(tallies, given, found)
            if Layer.ERRORS in given.judged:
                _score_errors(tallies, given, found)
            if Layer.MORPHEMES in given.judged:
                tallies["slashes"].add(_slashes(given, fluent), _slashes(found, fluent))
            if Layer.CLAUSES in given.judged:
                tallies["clauses"].add([given.clause_code], [found.clause_code])
            if Layer.WORD_CLASSES in given.judged:
                pairs = zip(given.spoken, found.spoken, strict=True)
                for theirs, ours in ((a.word_class, b.word_class) for a, b in pairs):
                    tallies["word classes"].add([theirs], [ours])
    return tallies


def evaluate_splitting(detector: Detector, transcripts: Iterable[Transcript]) -> Tallies:
    """Boundaries inside unpunctuated runs of the child's lines, and single lines kept whole."""
    tallies: Tallies = defaultdict(Tally)
    for transcript in map(without_part_words, transcripts):
        splits = detector.predict(transcript.bare(), {Layer.BOUNDARIES})
        for line, found in zip(transcript.target_utterances, splits, strict=True):
            if line.spoken:
                tallies["lines kept whole"].add([True], [not found])
        joined, breaks = run_together(transcript)
        for given, found in zip(breaks, detector.predict(joined, {Layer.BOUNDARIES}), strict=True):
            tallies["boundaries"].add(given, [suggestion.start for suggestion in found])
    return tallies
