"""Code a transcript: split it, ask each detector for its layers, and apply what they suggest."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace

from langsample.annotation.detector import Predictor
from langsample.annotation.dialect import recode_aae
from langsample.annotation.maze_rules import maze_suggestions
from langsample.annotation.splitting import split_all
from langsample.transcript import Layer, Settings, State, Suggestion, Transcript, Utterance
from langsample.transcript.edit import apply

_WORDS_AT_ONCE = 30_000  # bounds the scores that a detector holds in memory


def apply_new(utterance: Utterance, found: Sequence[Suggestion]) -> Utterance:
    """Leave alone a layer that was judged here in full, and what a person has rejected."""
    rejected = {p for s in utterance.suggestions if s.state is State.REJECTED for p in s.places}
    wanted = (s for s in found if s.layer not in utterance.judged)
    return apply(utterance, [s for s in wanted if not (rejected and rejected & s.places)])


def _with_own_fillers(utterance: Utterance, fillers: Collection[str]) -> Utterance:
    unsure = [0.0] * len(utterance.spoken)
    return apply_new(utterance, maze_suggestions(utterance, unsure, 1.0, fillers))


def _slices(transcript: Transcript) -> Iterator[Transcript]:
    """A very long sample in parts, cut after the target speaks so that no context is lost."""
    start = words = 0
    for stop, line in enumerate(transcript.lines, 1):
        if isinstance(line, Utterance) and line.speaker == transcript.target:
            words += len(line.words) + 1
            if words > _WORDS_AT_ONCE:
                yield replace(transcript, lines=transcript.lines[start:stop])
                start, words = stop, 0
    if start < len(transcript.lines):
        yield replace(transcript, lines=transcript.lines[start:])


def _code(
    transcript: Transcript,
    owners: Mapping[Layer, Predictor],
    settings: Settings,
    sensitivity: float,
) -> Transcript:
    if splitter := owners.get(Layer.BOUNDARIES):
        transcript = split_all(transcript, splitter.predict(transcript, {Layer.BOUNDARIES}))
    if Layer.MAZES in owners and settings.fillers:
        marked = [_with_own_fillers(u, settings.fillers) for u in transcript.target_utterances]
        transcript = transcript.with_target_utterances(marked)
    for detector in dict.fromkeys(owners.values()):
        if own := {layer for layer, owner in owners.items() if owner is detector} - {
            Layer.BOUNDARIES
        }:
            found = detector.predict(transcript, own, sensitivity=sensitivity)
            coded = list(map(apply_new, transcript.target_utterances, found))
            transcript = transcript.with_target_utterances(coded)
    if transcript.dialect == "aae":
        recoded = [recode_aae(utterance) for utterance in transcript.target_utterances]
        transcript = transcript.with_target_utterances(recoded)
    return transcript


def add_codes(
    transcript: Transcript,
    layers: Collection[Layer],
    detectors: Sequence[Predictor],
    settings: Settings,
    sensitivity: float,
) -> Transcript:
    """Each layer goes to the first of `detectors` that has learned it."""
    owners = {
        layer: next(detector for detector in detectors if layer in detector.layers)
        for layer in Layer  # mazes come first, since the other layers look past them
        if layer in layers
    }
    parts = [_code(part, owners, settings, sensitivity) for part in _slices(transcript)]
    transcript = replace(transcript, lines=tuple(line for part in parts for line in part.lines))
    earlier = transcript.model.split("+") if transcript.model else []
    names = dict.fromkeys([*earlier, *(detector.name for detector in owners.values())])
    return replace(transcript, model="+".join(names) or None)
