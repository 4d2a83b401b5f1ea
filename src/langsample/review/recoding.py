"""Keep the automatic codes in step with a person's edits, and offer the near misses."""

from collections.abc import Collection
from dataclasses import replace

from langsample.annotation.detector import BALANCED, Detector
from langsample.annotation.pipeline import add_codes, apply_new
from langsample.annotation.plan import CODE_LAYERS
from langsample.review.codes import needs_review
from langsample.transcript import Layer, Settings, Source, State, Transcript, Utterance
from langsample.transcript.edit import withdraw

DERIVED = frozenset({Layer.WORD_CLASSES, Layer.CLAUSES})  # follow the words, and are never reviewed
_KEEN = 0.75  # the sensitivity at which errors are offered


def with_offers(transcript: Transcript, detector: Detector) -> Transcript:
    """Add, not in force, the errors that a keener setting would have coded."""
    if transcript.sources.get(Layer.ERRORS) not in (Source.AUTOMATIC, Source.COMPLETED):
        return transcript
    found = detector.predict(transcript, {Layer.ERRORS}, sensitivity=_KEEN)
    offered = []
    for utterance, suggestions in zip(transcript.target_utterances, found, strict=True):
        taken = {p for s in utterance.suggestions if s.layer is Layer.ERRORS for p in s.places}
        new = [replace(s, state=State.OFFERED) for s in suggestions if not s.places & taken]
        offered.append(apply_new(utterance, new))
    return transcript.with_target_utterances(offered)


def recode(
    transcript: Transcript,
    place: int,
    layers: Collection[Layer],
    detector: Detector,
    settings: Settings,
) -> Transcript:
    """Make the unreviewed suggestions of one line afresh. A layer that a person coded is left."""
    lines = transcript.lines
    utterance = lines[place]
    if not isinstance(utterance, Utterance) or utterance.speaker != transcript.target:
        return transcript
    layers = {k for k in layers if transcript.sources.get(k) is not Source.AS_CODED or k in DERIVED}
    is_open = (State.UNREVIEWED, State.OFFERED)
    stale = [s for s in utterance.suggestions if s.layer in layers and s.state in is_open]
    earlier = (line for line in reversed(lines[:place]) if isinstance(line, Utterance))
    before = next((u for u in earlier if u.spoken or u.speaker == transcript.target), None)
    context = (before,) if before and before.speaker != transcript.target else ()
    alone = replace(transcript, lines=(*context, withdraw(utterance, stale)))
    alone = add_codes(alone, layers, [detector], settings, BALANCED)
    if Layer.ERRORS in layers:
        alone = with_offers(alone, detector)
    return replace(transcript, lines=(*lines[:place], alone.lines[-1], *lines[place + 1 :]))


def with_sources(transcript: Transcript, *, sign_off: bool = False) -> Transcript:
    """A sample counts as reviewed once she signs it off, until a new suggestion is waiting."""
    sources = dict(transcript.sources)
    suggestions = (s for utterance in transcript.target_utterances for s in utterance.suggestions)
    reopened = Source.REVIEWED in sources.values() and any(map(needs_review, suggestions))
    for layer in CODE_LAYERS:
        if sign_off and sources[layer] is not Source.AS_CODED:
            sources[layer] = Source.REVIEWED
        elif reopened and sources[layer] is Source.REVIEWED:
            sources[layer] = Source.COMPLETED
    return replace(transcript, sources=sources)
