"""The rows of a typed document into a transcript."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from langsample.formats.header import with_fields
from langsample.formats.salt.notes import parse_note
from langsample.formats.syntax import parse_or_report
from langsample.formats.typed import fields, notes, roles, speech, turns
from langsample.formats.typed.labels import find_labels
from langsample.formats.typed.rows import Row, tidy, without_counts
from langsample.transcript import Line, Note, NoteKind, Problem, Speaker, Transcript, Utterance

_CHILD = "Child"
_RUNNING_LINE = 25  # words; few single utterances are as long
_RUNNING_AVERAGE = 15


def _is_direction(row: Row, *, coded: bool) -> bool:
    """A line such as `(child laughs)`, which is nobody's turn."""
    if row.label is not None or not re.fullmatch(r"[(\[{*].{0,500}[)\]}*]\.?", row.text):
        return False
    blank = Utterance("", source=row.text)
    parsed = parse_or_report(partial(speech.parse_typed, coded=coded), blank, 0, "", [])
    return not parsed.malformed and all(word.maze for word in parsed.spoken)


def _utterances(
    row: Row, speaker: str, file: str, problems: list[Problem], *, coded: bool
) -> list[Utterance]:
    parse = partial(speech.parse_typed, coded=coded)
    pieces = list(speech.sentences(row.text))
    running = len(pieces) > 1 or row.joined or len(row.text.split()) >= _RUNNING_LINE
    utterances = []
    for start, text in pieces:
        found: list[Problem] = []
        blank = Utterance(speaker, timing=row.timing, line=row.line, source=text, running=running)
        utterances.append(parse_or_report(parse, blank, 0, file, found))
        problems += [replace(p, column=(p.column or 1) + row.offset + start) for p in found]
    return utterances


def _notices(found: Sequence[Row], placed: Sequence[Row], file: str) -> list[Problem]:
    """Say what was assumed about speakers and notes."""
    notices = []
    if not any(row.label and not row.aside for row in found):
        message = "There are no speaker labels, so all of it is taken as the child's."
        notices.append(Problem(file, None, message, notice=True))
    speech_rows = [row for row in found if row.text and not row.aside]
    loose = {row.line for row in speech_rows if row.label is None}
    if 4 * len(loose) <= len(speech_rows):  # in this document a missing label is unusual
        for row in (row for row in placed if row.line in loose and row.text and not row.aside):
            message = f"This line has no label, and is taken as {row.label}'s."
            notices.append(Problem(file, row.line, message, notice=True))
    for row in placed:
        plain = not (
            fields.is_field(row.text)
            or notes.is_salt_note(row.text)
            or fields.names_someone(row.text)
        )
        if row.aside and plain and re.match(r"\w", row.text):
            message = "This line is taken as a title or note, not as speech."
            fix = "If it is speech, start it with its speaker, as in 'Child:'."
            notices.append(Problem(file, row.line, message, fix, notice=True))
    return notices


def read_rows(rows: Sequence[Row], file: str) -> Transcript:
    found = find_labels(notes.mark_header(tidy(rows)))
    coded = any(speech.has_slashes(row.text) for row in found if not row.aside)
    found = [replace(r, aside=True) if _is_direction(r, coded=coded) else r for r in found]
    found = notes.set_notes_aside(found)
    placed = without_counts(turns.give_speakers(found, _CHILD))
    same = roles.identities(list(dict.fromkeys(r.label for r in placed if r.label and not r.aside)))
    problems = _notices(found, placed, file)
    lines: list[Line] = []
    for row in placed:
        if row.seconds is not None:
            lines.append(Note(NoteKind.CLOCK, seconds=row.seconds, line=row.line))
        if row.aside and notes.is_salt_note(row.text):
            lines.append(parse_note(row.line, row.text))
        elif row.aside and re.search(r"\w", row.text):
            lines += fields.to_notes(row)
        elif row.text and row.label and not row.aside:
            lines += _utterances(row, same[row.label], file, problems, coded=coded)
    labels = list(dict.fromkeys(line.speaker for line in lines if isinstance(line, Utterance)))
    speakers = tuple(Speaker(label, label) for label in labels)
    transcript = Transcript(tuple(lines), speakers, file=file, problems=tuple(problems))
    child = roles.find_child(labels, transcript.info("Name"))
    if child and not roles.asks_the_questions(child, transcript.utterances):
        transcript = replace(transcript, target=child)
    own = transcript.target_utterances
    if sum(len(utterance.spoken) for utterance in own) > _RUNNING_AVERAGE * len(own):
        transcript = transcript.with_target_utterances([replace(u, running=True) for u in own])
    return with_fields(transcript)
