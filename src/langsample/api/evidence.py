"""Transcripts as they stand, marked with what people judged in them: to learn from, or score on."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import replace

from langsample.annotation.plan import CODE_LAYERS, has_codes, is_hand_coded
from langsample.formats.chat.read import marks_retracing
from langsample.transcript import (
    DEFAULT_SETTINGS,
    Format,
    InputError,
    Layer,
    Settings,
    Source,
    Transcript,
    Utterance,
)
from langsample.transcript.errors import Meaning, learned_errors, with_only


def each_target(transcript: Transcript) -> Iterator[Transcript]:
    """The transcript, or in a call between adults each side of it."""
    if transcript.target is not None:
        yield transcript
        return
    for speaker in transcript.speakers:
        lines = tuple(u for u in transcript.utterances if u.speaker == speaker.id)
        yield replace(transcript, lines=lines, target=speaker.id)


def error_codes(transcripts: Iterable[Transcript]) -> set[str]:
    utterances = (u for transcript in transcripts for u in transcript.target_utterances)
    return {error.code for utterance in utterances for error in learned_errors(utterance)}


def code_filter(
    settings: Settings, named: Collection[str] = (), *, undeclared: Collection[str] | bool = True
) -> Callable[[str], bool]:
    """Which codes count as errors: those named, or else all that may be errors."""

    def wanted(code: str) -> bool:
        if named:
            return code in named
        if code in settings.meanings:
            return settings.meanings[code] is not Meaning.NONE
        return code[0] in "*/" or (
            undeclared if isinstance(undeclared, bool) else code in undeclared
        )

    return wanted


def code_names(texts: Iterable[str]) -> set[str]:
    """`[ew]` is `EW`, and `/*3S` is `/*3s`."""
    names = filter(None, (text.strip("[] ") for text in texts))
    return {name.lower() if name[0] == "/" else name.upper() for name in names}


def require_codes(transcripts: Sequence[Transcript], named: set[str]) -> None:
    found = error_codes(side for t in transcripts for side in each_target(t)) if named else set()
    if missing := named - found:
        fix = f"Their error codes are {', '.join(sorted(found))}." if found else ""
        raise InputError("", f"No file has the code {min(missing)}.", fix)


def coded_layers(transcripts: Sequence[Transcript], settings: Settings) -> set[Layer]:
    """The layers that any of these has a code in, whoever put it there."""
    layers = (Layer.MAZES, Layer.MORPHEMES, Layer.CLAUSES)
    found = {k for k in layers if any(has_codes(t, k, settings) for t in transcripts)}
    return found | ({Layer.ERRORS} if error_codes(transcripts) else set())


def judged_for(transcript: Transcript, layers: Collection[Layer]) -> Transcript:
    utterances = transcript.target_utterances
    return transcript.with_target_utterances(
        [replace(u, judged=frozenset(layers)) for u in utterances]
    )


def keeping(transcript: Transcript, wanted: Callable[[str], bool]) -> Transcript:
    kept = [with_only(utterance, wanted) for utterance in transcript.target_utterances]
    return transcript.with_target_utterances(kept)


def _coded_by_people(transcript: Transcript, *, lab_codes_errors: bool) -> set[Layer]:
    if transcript.sources:  # langsample has been over it
        human = (Source.AS_CODED, *([] if transcript.outgrown else [Source.REVIEWED]))
        return {layer for layer in CODE_LAYERS if transcript.sources.get(layer) in human}
    layers = {Layer.MAZES, Layer.MORPHEMES} if is_hand_coded(transcript) else set()
    if transcript.format is Format.CHAT:
        mazes = marks_retracing(transcript.lines)
    else:
        mazes = has_codes(transcript, Layer.MAZES, DEFAULT_SETTINGS)
    layers |= {Layer.MAZES} if mazes else set()
    # A coded file with no error code has no errors, if its lab codes them.
    if error_codes([transcript]) or (layers and lab_codes_errors):
        layers.add(Layer.ERRORS)
    return layers


def _judged(utterance: Utterance, layers: set[Layer]) -> Utterance:
    counted = utterance.clause_code and all(s.layer != Layer.CLAUSES for s in utterance.suggestions)
    return replace(utterance, judged=frozenset(layers | ({Layer.CLAUSES} if counted else set())))


def as_evidence(
    transcripts: Iterable[Transcript], wanted: Callable[[str], bool] = bool
) -> list[Transcript]:
    """A layer is `judged` where a person coded or reviewed it. Unreviewed codes never are.

    Error codes that are not `wanted` are dropped, and are no sign that errors were coded.
    """
    sides = [
        keeping(side, wanted) for transcript in transcripts for side in each_target(transcript)
    ]
    lab_codes_errors = any(error_codes([side]) for side in sides if not side.sources)
    marked = []
    for side in sides:
        utterances = side.target_utterances
        if not any(utterance.judged for utterance in utterances):
            layers = _coded_by_people(side, lab_codes_errors=lab_codes_errors)
            side = side.with_target_utterances([_judged(u, layers) for u in utterances])
        marked.append(side)
    return marked


def limited(
    transcripts: Sequence[Transcript], layers: Collection[Layer], purpose: str
) -> list[Transcript]:
    """Those that are judged for any of these layers, and for those layers only."""
    kept = [
        t.with_target_utterances(
            [replace(u, judged=u.judged.intersection(layers)) for u in t.target_utterances]
        )
        for t in transcripts
        if any(u.judged.intersection(layers) for u in t.target_utterances)
    ]
    if not kept:
        names = " or ".join(layer for layer in CODE_LAYERS if layer in layers) or "such codes"
        message = f"No file has {names} that a person coded, so there is nothing to {purpose}."
        raise InputError("", message, "Automatic codes count once they are signed off in review.")
    return kept
