"""Set the thresholds on dev data, so that the network neither over- nor under-counts."""

import sys
from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from langsample.annotation.network.detector import Network
from langsample.annotation.network.heads import Head
from langsample.annotation.network.scoring import Scores
from langsample.annotation.network.thresholds import SHORT, Thresholds
from langsample.annotation.splitting import run_together
from langsample.methods.neural import confidence
from langsample.transcript import Layer, Suggestion, Transcript, Utterance
from langsample.transcript.errors import FRAGMENT, learned_errors

_LINES_KEPT_WHOLE = 0.994  # aimed a little above the 99% that is promised
_MAZE_WORDS = 0.96  # of the coders' count: the last few percent are found at far worse than evens
_CODES = {Layer.MAZES, Layer.ERRORS}
Scored = list[tuple[Utterance, Utterance, Scores]]  # as coded, bare, and the scores of that


def _scored(network: Network, transcripts: Sequence[Transcript]) -> Scored:
    return [
        (coded, bare, scores)
        for transcript in transcripts
        for coded, (bare, scores) in zip(
            transcript.target_utterances,
            network.scored(transcript.judged_part().bare()),
            strict=True,
        )
        if scores
    ]


def _balance(count_at: Callable[[float], int], wanted: int, default: float) -> float:
    """The threshold at which the count, which falls as the threshold rises, is the one wanted."""
    if not wanted:
        return default
    low, high = 0.02, 0.98
    for _ in range(9):
        middle = (low + high) / 2
        found = count_at(middle)
        if found == wanted:
            break
        low, high = (middle, high) if found > wanted else (low, middle)
    return round((low + high) / 2, 3)


def calibrate(network: Network, dev: Sequence[Transcript]) -> Thresholds:
    scored = _scored(network, dev)
    limits = Thresholds()

    def tune(
        name: str,
        layer: Layer,
        found: Callable[[list[Suggestion]], int],
        given: Callable[[Utterance], int],
        lengths: range = range(sys.maxsize),
        share: float = 1,
    ) -> None:
        nonlocal limits
        rows = [row for row in scored if layer in row[0].judged and row[0].intelligible]
        rows = [row for row in rows if len(row[0].main_body) in lengths]
        layers = network.layers & {Layer.MAZES, layer}

        def count_at(threshold: float) -> int:
            trial = limits.with_values({name: threshold})
            results = (network.decode(bare, scores, layers, trial) for _, bare, scores in rows)
            return sum(found([s for s in result if s.layer is layer]) for result in results)

        wanted = round(share * sum(given(coded) for coded, _, _ in rows))
        limits = limits.with_values({name: _balance(count_at, wanted, getattr(limits, name))})

    def errors(found: list[Suggestion]) -> int:
        several = (s.target.count("_") for s in found if s.code == "*" and s.target)
        return sum(s.code != FRAGMENT for s in found) + sum(several)

    tune(
        "maze",
        Layer.MAZES,
        lambda found: sum((s.stop or 0) - (s.start or 0) for s in found),
        lambda coded: sum(bool(word.maze) for word in coded.spoken),
        share=_MAZE_WORDS,
    )
    for name, lengths in (
        ("errorful_short", range(SHORT + 1)),
        ("errorful_long", range(SHORT + 1, sys.maxsize)),
    ):
        tune(
            name, Layer.ERRORS, lambda f: errors(f) > 0, lambda u: bool(learned_errors(u)), lengths
        )
    tune("further_error", Layer.ERRORS, errors, lambda coded: len(learned_errors(coded)))
    tune(
        "fragment",
        Layer.ERRORS,
        lambda found: sum(s.code == FRAGMENT for s in found),
        lambda coded: sum(code.key == FRAGMENT for code in coded.codes),
    )
    coded = [(u, network.decode(bare, s, network.layers & _CODES, limits)) for u, bare, s in scored]
    mazes, mistakes = (
        confidence.scaling([v for pair in coded for v in confidence.verdicts(*pair, layer)])
        for layer in (Layer.MAZES, Layer.ERRORS)
    )
    limits = replace(limits, maze_confidence=mazes, error_confidence=mistakes)
    return (
        _with_splits(network, dev, scored, limits) if Layer.BOUNDARIES in network.layers else limits
    )


def _with_splits(
    network: Network, dev: Sequence[Transcript], scored: Scored, limits: Thresholds
) -> Thresholds:
    lines = [
        scores[Head.BOUNDARY][1:-1, 1].max(initial=0)
        for coded, _, scores in scored
        if Layer.BOUNDARIES in coded.judged
    ]
    chances, wanted = [], 0
    for transcript in dev:
        joined, breaks = run_together(transcript)
        wanted += sum(map(len, breaks))
        chances += [s[Head.BOUNDARY][1:-1, 1] for _, s in network.scored(joined) if s]
    if not wanted:
        return limits
    inside = np.concatenate(chances)
    running = _balance(lambda threshold: int((inside >= threshold).sum()), wanted, 0.5)
    line = round(float(np.quantile(lines, _LINES_KEPT_WHOLE)), 4)
    return replace(limits, split_running=running, split_line=max(line, running))
