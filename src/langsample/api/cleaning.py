"""Fluent text from a verbatim transcript."""

from collections.abc import Collection
from dataclasses import replace

from langsample.annotation import cleanup
from langsample.annotation.pipeline import add_codes
from langsample.annotation.plan import plan_layers
from langsample.api.checks import require_english
from langsample.api.models import shipped_model
from langsample.api.samples import DEFAULT_CODING, Coding, layer_set
from langsample.formats.typed.write import write_text
from langsample.transcript import InputError, Layer, Transcript
from langsample.transcript.mazes import DISFLUENCY_CLASSES


def _with_mazes(transcript: Transcript, coding: Coding) -> Transcript:
    """Every speaker's. What langsample coded before, it coded for the target alone."""
    asked = {"as_coded": layer_set(coding.as_coded), "complete": layer_set(coding.complete)}
    detectors, coded = [*filter(None, [coding.model]), shipped_model()], transcript
    if Layer.MAZES in asked["complete"]:
        coded = replace(
            coded, lines=tuple(replace(u, judged=frozenset()) for u in coded.utterances)
        )
    for speaker in dict.fromkeys(utterance.speaker for utterance in transcript.utterances):
        view = replace(coded, target=speaker, dialect=None)
        layers, _ = plan_layers(
            transcript, coding.settings, as_coded=asked["as_coded"], complete=asked["complete"]
        )
        untouched = transcript.sources and speaker != transcript.target
        uncoded = not any(word.maze for u in view.target_utterances for word in u.words)
        wanted = Layer.MAZES in layers or (
            untouched and uncoded and Layer.MAZES not in asked["as_coded"]
        )
        if wanted and not all(Layer.MAZES in u.judged for u in view.target_utterances):
            coded = add_codes(view, {Layer.MAZES}, detectors, coding.settings, coding.sensitivity)
    return coded


def class_names(names: Collection[str]) -> set[str]:
    classes = {name.upper() for name in ([names] if isinstance(names, str) else names)}
    if unknown := classes.difference(DISFLUENCY_CLASSES):
        raise InputError(
            "", f"'{min(unknown)}' is not a class.", f"Use {', '.join(DISFLUENCY_CLASSES)}."
        )
    return classes


def clean(
    transcript: Transcript,
    coding: Coding = DEFAULT_CODING,
    *,
    only: Collection[str] = DISFLUENCY_CLASSES,
    show: bool = False,
) -> str:
    """A `Speaker: text` line for each utterance, without its fillers and reparanda.

    `only` names the classes to delete. With `show` they stay, in brackets.
    """
    classes = class_names(only)
    require_english(transcript)
    change = cleanup.shown if show else cleanup.cleaned
    changed = (change(u, classes) for u in _with_mazes(transcript, coding).utterances)
    lines = tuple(utterance for utterance in changed if utterance.words or utterance.malformed)
    return write_text(replace(transcript, lines=lines, age=None))
