"""One review action, as the page sends it, applied to a transcript."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from langsample.annotation.detector import Detector
from langsample.annotation.plan import CODE_LAYERS
from langsample.review import codes, words
from langsample.review.codes import EditError
from langsample.review.recoding import DERIVED, recode, with_sources
from langsample.transcript import (
    Format,
    Layer,
    Settings,
    Source,
    Speaker,
    State,
    Transcript,
    Utterance,
)
from langsample.transcript.edit import withdraw
from langsample.transcript.errors import DIALECT

Action = Mapping[str, Any]
_EVERYTHING = DERIVED | set(CODE_LAYERS)
_PAST_MAZES = _EVERYTHING - {Layer.MAZES}
_SECOND_SPEAKER = Speaker("Examiner", "Examiner")

# Each edit of a single utterance, and the layers whose suggestions it outdates.
_EDITS: dict[str, tuple[Callable[[Utterance, Action], Utterance], Collection[Layer]]] = {
    "word_error": (
        lambda u, a: codes.set_word_error(u, a["word"], a["code"] or None, a.get("target")),
        (),
    ),
    "omission": (lambda u, a: codes.set_omission(u, a["word"], a["text"]), ()),
    "slash": (lambda u, a: codes.set_slash(u, a["word"], a["code"] or None), ()),
    "maze": (lambda u, a: codes.set_maze(u, a["word"], inside=a["on"]), _PAST_MAZES),
    "utterance_error": (lambda u, a: codes.set_utterance_error(u, a["code"] or None), ()),
    "clauses": (lambda u, a: codes.set_clauses(u, a["code"]), ()),
    "leave_out": (lambda u, a: codes.leave_out(u, out=a["on"]), ()),
    "end": (lambda u, a: words.set_end(u, a["code"]), DERIVED | {Layer.ERRORS}),
    "correct": (lambda u, a: words.correct(u, a["word"], a["text"]), _EVERYTHING),
    "retype": (lambda u, a: words.retype(u, a["text"]), _EVERYTHING),
}


def speakers(transcript: Transcript) -> tuple[Speaker, ...]:
    """Whom a line can be given to. Text with no labels gains an examiner."""
    alone = len(transcript.speakers) == 1 and transcript.format is Format.TEXT
    return (*transcript.speakers, _SECOND_SPEAKER) if alone else transcript.speakers


def is_signed_off(transcript: Transcript) -> bool:
    return all(transcript.sources[k] in (Source.REVIEWED, Source.AS_CODED) for k in CODE_LAYERS)


@dataclass(frozen=True)
class Reviewer:
    detector: Detector
    settings: Settings

    def perform(self, transcript: Transcript, action: Action) -> Transcript:
        """Raises `EditError` if the action cannot be done."""
        if action["kind"] == "accept_rest":
            settled = [codes.accept_rest(u) for u in transcript.target_utterances]
            return with_sources(transcript.with_target_utterances(settled), sign_off=True)
        return with_sources(self._on_line(transcript, action["place"], action))

    def follow_dialect(self, transcript: Transcript) -> Transcript:
        """Code the unreviewed errors afresh, now that the stated dialect has changed."""
        for place, line in enumerate(transcript.lines):
            waiting = (
                filter(codes.needs_review, line.suggestions) if isinstance(line, Utterance) else ()
            )
            if any(suggestion.layer is Layer.ERRORS for suggestion in waiting):
                transcript = recode(transcript, place, {Layer.ERRORS}, self.detector, self.settings)
        return transcript

    def _on_line(self, transcript: Transcript, place: int, action: Action) -> Transcript:
        kind = action["kind"]
        utterance = transcript.lines[place] if 0 <= place < len(transcript.lines) else None
        if not isinstance(utterance, Utterance) or (utterance.malformed and kind != "retype"):
            raise EditError("This line cannot be edited that way. Retype it first.")
        if kind in _EDITS:
            edit, outdated = _EDITS[kind]
            return self._put(transcript, place, place + 1, [edit(utterance, action)], outdated)
        if kind == "split":
            return self._put(
                transcript, place, place + 1, words.split(utterance, action["word"]), _EVERYTHING
            )
        if kind == "join":
            return self._join(transcript, place, utterance)
        if kind == "speaker":
            return self._give(transcript, place, utterance, action["code"])
        return self._decide(transcript, place, utterance, action)

    def _decide(
        self, transcript: Transcript, place: int, utterance: Utterance, action: Action
    ) -> Transcript:
        waiting = {n: s for n, s in enumerate(utterance.suggestions) if codes.needs_review(s)}
        if (suggestion := waiting.get(action["suggestion"])) is None:
            raise EditError("That suggestion is not waiting for review.")
        if action["kind"] == "dialect":
            if suggestion.layer is not Layer.ERRORS or suggestion.code == DIALECT:
                raise EditError("Only an error can be marked as dialect.")
            return self._put(
                transcript, place, place + 1, [codes.as_dialect(utterance, suggestion)], ()
            )
        state = {"accept": State.ACCEPTED, "reject": State.REJECTED}[action["kind"]]
        if state is State.REJECTED and suggestion.layer is Layer.BOUNDARIES:
            return self._join(transcript, place, utterance)
        unmazed = state is State.REJECTED and suggestion.layer is Layer.MAZES
        decided = codes.decide(utterance, suggestion, state)
        return self._put(transcript, place, place + 1, [decided], _PAST_MAZES if unmazed else ())

    def _join(self, transcript: Transcript, place: int, utterance: Utterance) -> Transcript:
        """Join the utterance to the one above it. Any notes between them move below."""
        lines = transcript.lines
        for above in reversed(range(place)):
            if isinstance(first := lines[above], Utterance):
                moved = replace(transcript, lines=(*lines[:place], *lines[place + 1 :]))
                return self._put(
                    moved, above, above + 1, [words.join(first, utterance)], _EVERYTHING
                )
        raise EditError("There is no utterance above this one.")

    def _give(
        self, transcript: Transcript, place: int, utterance: Utterance, speaker: str
    ) -> Transcript:
        known = speakers(transcript)
        if speaker not in {each.id for each in known}:
            raise EditError(f"There is no speaker '{speaker}'.")
        given = replace(withdraw(utterance, utterance.suggestions), speaker=speaker)
        changed = self._put(
            replace(transcript, speakers=known), place, place + 1, [given], _EVERYTHING
        )
        if not changed.target_utterances:
            raise EditError("That would leave the child with no utterance.")
        return changed

    def _put(
        self,
        transcript: Transcript,
        start: int,
        stop: int,
        new: Sequence[Utterance],
        outdated: Collection[Layer],
    ) -> Transcript:
        lines = (*transcript.lines[:start], *new, *transcript.lines[stop:])
        transcript = replace(transcript, lines=lines)
        if not outdated:
            return transcript
        for place in range(start, start + len(new)):
            transcript = recode(transcript, place, outdated, self.detector, self.settings)
        # The next utterance may now answer other words, or none.
        following = (
            p for p in range(start + len(new), len(lines)) if isinstance(lines[p], Utterance)
        )
        if outdated != _PAST_MAZES and (after := next(following, None)) is not None:
            transcript = recode(transcript, after, DERIVED, self.detector, self.settings)
        return transcript
