"""What a transcript must be before it is coded, and what is doubtful in it."""

import re
from collections.abc import Iterator
from dataclasses import replace

from langsample.annotation.plan import is_hand_coded
from langsample.english import lexicon
from langsample.english.inflection import base_form
from langsample.english.words import COMMON
from langsample.formats.typed.roles import is_adult, is_child
from langsample.transcript import (
    Format,
    InputError,
    Kind,
    Note,
    NoteKind,
    Problem,
    Settings,
    Transcript,
)

_INFLECTED = re.compile(r"\w{3}ed$|(?<!th)\w{2}ing$|\w'(?:s|re|m)$")
_ENGLISH_SHARE = 0.3  # of words that our short lists know
_ENOUGH_TO_JUDGE = 8  # words


def with_speaker(transcript: Transcript, name: str) -> Transcript:
    """The transcript with the speaker of this id or label as its target."""
    speakers = transcript.speakers
    found = [s for s in speakers if name.lower() == s.id.lower()]
    found = found or [s for s in speakers if name.lower() == s.label.lower()]
    if len(found) != 1:
        message = f"There is no one speaker '{name}'."
        raise InputError(transcript.file, message, f"The speakers are {_speakers(transcript)}.")
    if found[0].id == transcript.target:
        return transcript
    if transcript.target is None:
        return replace(transcript, target=found[0].id)
    # The header's age, and any coding of ours, were the other speaker's.
    age = transcript.age if transcript.format is Format.TEXT else None
    return replace(transcript, target=found[0].id, age=age, sources={}, model=None)


def _speakers(transcript: Transcript) -> str:
    return ", ".join(speaker.id for speaker in transcript.speakers[:12]) or "not named"


def _looks_english(transcript: Transcript) -> bool:
    words = [
        w.text.lower() for u in transcript.utterances[:200] for w in u.spoken if w.kind is Kind.WORD
    ]
    known = sum(
        word in COMMON
        or (
            len(word) > 2
            and (base_form(word) in lexicon.ranks("verbs") or word in lexicon.ranks("nouns"))
        )
        for word in words
    )
    lettered = not words or any(c.isascii() and c.isalpha() for word in words for c in word)
    return lettered and (len(words) < _ENOUGH_TO_JUDGE or known >= _ENGLISH_SHARE * len(words))


def _second_header(transcript: Transcript) -> Note | None:
    """A second list of speakers, or a name or an age that contradicts the first."""
    first: dict[str, Note] = {}
    for note in transcript.notes:
        key = "speakers" if note.kind is NoteKind.SPEAKERS else (note.key or "").lower()
        if key in ("speakers", "name", "age", "ca"):
            earlier = first.setdefault(key, note)
            differs = key == "speakers" or earlier.text != note.text
            spoke = (
                u
                for u in transcript.utterances
                if (earlier.line or 0) < (u.line or 0) < (note.line or 0)
            )
            if earlier is not note and differs and any(spoke):
                return note
    return None


def _first_fault(transcript: Transcript) -> str:
    faults = [problem for problem in transcript.problems if not problem.notice]
    return f" Line {faults[0].line}: {faults[0].message}" if faults else ""


def require_english(transcript: Transcript) -> None:
    file = transcript.file
    if not any(utterance.spoken for utterance in transcript.utterances):
        raise InputError(file, f"No utterances were found.{_first_fault(transcript)}")
    if not (transcript.language or "en").lower().startswith("en"):
        message = f"This sample is in '{transcript.language}', and langsample codes only English."
        raise InputError(file, message)
    if not (transcript.language or is_hand_coded(transcript) or _looks_english(transcript)):
        raise InputError(file, "This does not look like a transcript of English speech.")


def require_codable(transcript: Transcript) -> None:
    """Raise `InputError` unless there is English speech by one known child."""
    file, first = transcript.file, _first_fault(transcript)
    require_english(transcript)
    if second := _second_header(transcript):
        message = "A second sample starts here, and samples are never pooled."
        raise InputError(file, message, "Give each a file of its own.", line=second.line)
    if transcript.target is None:
        message = f"The child cannot be told from the other speakers ({_speakers(transcript)})."
        raise InputError(file, message + first, "Name the child's label with --speaker.")
    if not any(utterance.spoken for utterance in transcript.target_utterances):
        fix = f"Name another speaker with --speaker: there are {_speakers(transcript)}."
        raise InputError(file, f"No utterances by {transcript.target} were found.{first}", fix)


def undeclared_codes(transcript: Transcript, settings: Settings) -> dict[str, int | None]:
    """The bracket codes that have no known meaning, each with the first line that has it."""
    found: dict[str, int | None] = {}
    for utterance in transcript.utterances:
        for code in (*utterance.codes, *(c for word in utterance.words for c in word.codes)):
            if code.key not in settings.meanings:
                found.setdefault(code.key, utterance.line)
    return found


def _doubts(transcript: Transcript) -> Iterator[tuple[str, str]]:
    """What the file's kind settles, but its typist may not have meant."""
    labels = {speaker.id: speaker.label for speaker in transcript.speakers}
    own = labels.get(transcript.target or "", "")
    if transcript.format is Format.SALT and is_adult(own) and any(map(is_child, labels.values())):
        yield f"The first speaker, {own}, is the one analysed.", "Name another with --speaker."
    if is_hand_coded(transcript):
        words = [word for u in transcript.target_utterances for word in u.main_body]
        slashed = sum(bool(word.morphemes) for word in words)
        plain = sum(not w.morphemes and bool(_INFLECTED.search(w.text)) for w in words)
        if plain > 2 * slashed + 2:
            message = "This file has slashes, so it is taken as coded, but most endings have none."
            yield message, "To have them added, use --complete mazes,morphemes."


def with_notices(transcript: Transcript, settings: Settings) -> Transcript:
    doubts = (Problem(transcript.file, None, *doubt, notice=True) for doubt in _doubts(transcript))
    fix = "Declare it in a --settings file if it is one."
    notices = (
        Problem(transcript.file, line, f"[{key}] is not counted as an error.", fix, notice=True)
        for key, line in undeclared_codes(transcript, settings).items()
    )
    return replace(
        transcript, problems=tuple(dict.fromkeys((*transcript.problems, *doubts, *notices)))
    )
