"""Fluent text from a verbatim transcript."""

from collections.abc import Collection
from dataclasses import replace

from langsample.annotation import cleanup
from langsample.annotation.pipeline import add_codes
from langsample.annotation.plan import plan_layers
from langsample.api.checks import require_english
from langsample.api.models import shipped_model
from langsample.api.samples import DEFAULT_CODING, Coding, layer_set
from langsample.formats.typed.write import speaker_labels
from langsample.transcript import Format, InputError, Layer, Transcript
from langsample.transcript.mazes import DISFLUENCY_CLASSES


def _with_mazes(transcript: Transcript, coding: Coding) -> Transcript:
    """Every speaker's. What langsample coded before, it coded for the target alone."""
    kept, completed = layer_set(coding.as_coded), layer_set(coding.complete)
    layers, _ = plan_layers(transcript, coding.settings, as_coded=kept, complete=completed)
    detectors, coded = [*filter(None, [coding.model]), shipped_model()], transcript
    if Layer.MAZES in completed:
        unjudged = (replace(utterance, judged=frozenset()) for utterance in coded.utterances)
        coded = replace(coded, lines=tuple(unjudged))
    for speaker in dict.fromkeys(utterance.speaker for utterance in transcript.utterances):
        view = replace(coded, target=speaker, dialect=None)
        own = view.target_utterances
        passed_over = transcript.sources and speaker != transcript.target
        passed_over = passed_over and not any(word.maze for u in own for word in u.words)
        wanted = Layer.MAZES in layers or (passed_over and Layer.MAZES not in kept)
        if wanted and not all(Layer.MAZES in utterance.judged for utterance in own):
            view = view.with_target_utterances(list(map(cleanup.with_set_off_fillers, own)))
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
    labels, typed = speaker_labels(transcript), transcript.format is Format.TEXT
    utterances = _with_mazes(transcript, coding).utterances
    lines = ((labels[u.speaker], change(u, classes, typed=typed)) for u in utterances)
    return "".join(f"{label}: {text}\n" for label, text in lines if text)
