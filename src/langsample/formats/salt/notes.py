"""The SALT lines that are not utterances: fields, clock times, pauses and comments."""

import re

from langsample.formats.header import AGE_FIELDS, clock_seconds
from langsample.transcript import Note, NoteKind

NOTE_MARKS = {
    "$": NoteKind.SPEAKERS,
    "+": NoteKind.INFO,
    "-": NoteKind.CLOCK,
    ":": NoteKind.TURN_PAUSE,
    ";": NoteKind.PAUSE,
    "=": NoteKind.COMMENT,
}
_FIELDS = (
    "Language ParticipantId Name Gender DOB DOE CA Grade Ethnicity Location Examiner Transcriber "
    "Context Subgroup Database"
)
_FIELD = re.compile(
    rf"(?:({_FIELDS.replace(' ', '|')})\b *:?|([^:\d][^:]{{0,40}}?) *:)\s*(.*)", re.IGNORECASE
)
_MARK = {kind: mark for mark, kind in NOTE_MARKS.items()}


def parse_note(number: int, source: str) -> Note:
    """A line that starts with one of `NOTE_MARKS`."""
    stripped = source.strip()
    kind, text = NOTE_MARKS[stripped[0]], stripped[1:].strip()
    key, seconds = None, None
    if kind is NoteKind.INFO and (field := _FIELD.fullmatch(text)):
        key, text = field[1] or field[2], field[3]
    elif kind in (NoteKind.CLOCK, NoteKind.TURN_PAUSE, NoteKind.PAUSE):
        seconds = clock_seconds(text if ":" in text or kind is NoteKind.CLOCK else f":{text}")
    return Note(kind, text, key, seconds, line=number, source=source)


def _clock(seconds: float) -> str:
    minutes, rest = divmod(round(seconds, 3), 60)
    return f"- {minutes:.0f}:{rest:06.3f}".rstrip("0").rstrip(".")


def write_note(note: Note) -> list[str]:
    """The note's line, or none if it means nothing outside its own format."""
    if note.kind is NoteKind.SPEAKERS or (note.kind is NoteKind.LAYOUT and note.key):
        return []
    if note.kind is NoteKind.CLOCK and note.seconds is not None:
        return [_clock(note.seconds)]
    key = "CA" if (note.key or "").lower() in AGE_FIELDS[:-1] else note.key
    text = note.text if key in (None, "Comment") else f"{key}: {note.text}"
    mark = _MARK.get(note.kind, "=")
    return [f"{mark} {' '.join(text.split())}".rstrip()] if text or mark in ":;" else []
