"""Run a detector on reference transcripts, as Morley (2016, 5.2.2) does.

The detector sees bare words with the mazes still in them. Where only errors are scored, it is
told the reference's mazes, as in his chapter 6. Part words and punctuation are removed, and
utterances that are not fully intelligible are not scored.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise
from typing import Self

from langsample.annotation.detector import BALANCED, Predictor
from langsample.annotation.splitting import run_together
from langsample.research.scoring import Pair, score, score_briefly
from langsample.research.tally import Tallies, Tally
from langsample.transcript import Kind, Layer, Transcript, Utterance, Word
from langsample.transcript.edit import apply
from langsample.transcript.errors import with_only

SCORED = frozenset(Layer) - {Layer.BOUNDARIES}
SWEEP = [1 / (1 + math.exp(-x)) for x in (-7, -5, -3.5, -2, -1, 0, 1, 2, 3.5, 5, 7)]


def without_part_words(transcript: Transcript) -> Transcript:
    return transcript.with_target_utterances(
        [
            replace(u, words=tuple(word for word in u.words if word.kind is not Kind.PART))
            for u in transcript.target_utterances
        ]
    )


def is_scored(utterance: Utterance) -> bool:
    return bool(utterance.spoken) and all(word.kind is Kind.WORD for word in utterance.spoken)


def _question(utterance: Utterance, layers: Collection[Layer]) -> Utterance:
    """The words alone, with whichever of their mazes and classes are not being asked for."""
    mazes, classes = Layer.MAZES not in layers, Layer.WORD_CLASSES not in layers
    words = tuple(
        Word(
            w.text,
            w.kind,
            maze=w.maze if mazes else None,
            word_class=w.word_class if classes else None,
        )
        for w in utterance.spoken
    )
    return replace(utterance.bare(), words=words)


def answers(
    detector: Predictor,
    transcript: Transcript,
    layers: Collection[Layer],
    sensitivities: Sequence[float],
) -> Iterator[list[Pair]]:
    """The pairs at each sensitivity."""
    layers = detector.layers.intersection(layers)
    transcript = without_part_words(transcript)
    given = [replace(u, judged=u.judged & layers) for u in transcript.target_utterances]
    plain = [_question(utterance, layers) for utterance in given]
    asked, scored = transcript.with_target_utterances(plain), list(map(is_scored, given))
    for sensitivity in sensitivities:
        found = detector.predict(asked, layers, sensitivity=sensitivity)
        yield [(given[i], apply(plain[i], found[i])) for i in range(len(given)) if scored[i]]


def paired(
    detector: Predictor, transcript: Transcript, sensitivity: float = BALANCED
) -> list[Pair]:
    """Each intelligible utterance as the reference codes it, and as the detector does."""
    return next(answers(detector, transcript, SCORED, [sensitivity]))


def evaluate(
    detector: Predictor, transcripts: Iterable[Transcript], sensitivity: float = BALANCED
) -> Tallies:
    return score([pair for t in transcripts for pair in paired(detector, t, sensitivity)])


@dataclass
class Outcome:
    """One system's codings by file, and its tallies at each sensitivity of the `SWEEP`."""

    name: str
    samples: list[tuple[str, list[Pair]]] = field(default_factory=list)
    sweep: list[Tallies] = field(default_factory=list)

    @classmethod
    def joined(cls, name: str, parts: Sequence["Outcome"]) -> Self:
        sweep = [
            defaultdict(Tally, {k: Tally.pooled(t[k] for t in point) for k in set().union(*point)})
            for point in zip(*(part.sweep for part in parts), strict=True)
        ]
        return cls(name, [sample for part in parts for sample in part.samples], sweep)

    @property
    def pairs(self) -> list[Pair]:
        return [pair for _, pairs in self.samples for pair in pairs]

    @cached_property
    def tallies(self) -> Tallies:
        return score(self.pairs)

    def curve(self, measure: str) -> list[tuple[float, float]]:
        """Recall and precision, by rising recall."""
        tallies = (point[measure] for point in self.sweep)
        points = {(t.recall, t.precision) for t in tallies if t.recall and t.precision}
        return sorted(points, key=lambda point: (point[0], -point[1]))

    def area(self, measure: str) -> float | None:
        """Under the curve, level from no recall to its first point. One point makes no curve."""
        if len(points := self.curve(measure)) < 2:
            return None
        steps = pairwise([(0, points[0][1]), *points])
        return sum((r2 - r1) * (p1 + p2) / 2 for (r1, p1), (r2, p2) in steps)


@dataclass(frozen=True)
class Exam:
    """What is asked of each detector. Only the error codes that are `wanted` count."""

    layers: Collection[Layer] = SCORED
    sensitivity: float = BALANCED
    curves: bool = False
    wanted: Callable[[str], bool] = bool

    def sit(self, name: str, detector: Predictor, transcripts: Iterable[Transcript]) -> Outcome:
        outcome = Outcome(name, sweep=[defaultdict(Tally) for _ in SWEEP if self.curves])
        for transcript in transcripts:
            sensitivities = [self.sensitivity, *SWEEP[: len(outcome.sweep)]]
            first, *others = (
                [(a, with_only(b, self.wanted) if b.suggestions else b) for a, b in pairs]
                for pairs in answers(detector, transcript.judged_part(), self.layers, sensitivities)
            )
            outcome.samples.append((transcript.file, first))
            for pairs, tallies in zip(others, outcome.sweep, strict=True):
                score_briefly(pairs, tallies)
        return outcome


def evaluate_splitting(detector: Predictor, transcripts: Iterable[Transcript]) -> Tallies:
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
