"""Read a SALT file: the first character of a line decides its kind."""

import re

from langsample.formats.header import with_fields
from langsample.formats.salt.notes import NOTE_MARKS, parse_note
from langsample.formats.salt.utterance import parse_utterance
from langsample.formats.syntax import parse_or_report
from langsample.transcript import (
    Format,
    Kind,
    Line,
    Note,
    NoteKind,
    Problem,
    Speaker,
    Transcript,
    Utterance,
)

SPEAKER_ID = re.compile(r"\s*(\w)(?: ?:(?![\d\s]*\d)\s*|\s+|$)")
# Codes, comments and closing brackets may follow the end mark.
_TRAILING = re.compile(r"""(?:\[[^\[\]]*\]|\{[^{}]*\}|[\s"\u201d)])""")


def _is_open(line: str) -> bool:
    """Whether an utterance has no end mark yet, so that the next line may continue it."""
    rest = _TRAILING.sub("", line[-500:])
    return not rest.endswith((*".!?~^\u2026",)) and rest.count(">") <= rest.count("<")


def _speakers(rows: list[str], file: str, problems: list[Problem]) -> tuple[Speaker, ...]:
    number, row = next((n, r) for n, r in enumerate(rows, 1) if r.lstrip().startswith("$"))
    labels = [label.strip() for label in row.strip()[1:].split(",") if label.strip()]
    speakers = tuple(Speaker(label[0].upper(), label) for label in labels)
    if len({speaker.id for speaker in speakers}) < len(speakers):
        message = "Two speakers' labels start with the same letter, so their lines look alike."
        problems.append(Problem(file, number, message, "Give each its own first letter."))
    return speakers


def _group(rows: list[str], ids: set[str]) -> list[tuple[int, str | None, list[str]]]:
    """Each line with its number and speaker id, and with the lines that continue it."""
    groups: list[tuple[int, str | None, list[str]]] = []
    for number, row in enumerate(rows, 1):
        start = SPEAKER_ID.match(row)
        is_text = row.strip() and row.strip()[0] not in NOTE_MARKS
        may_continue = is_text and groups and groups[-1][1] and _is_open(groups[-1][2][-1])
        if start and (
            start[1] in ids or (start[1].upper() in ids and not _reads_on(start, may_continue))
        ):
            groups.append((number, start[1].upper(), [row]))
        elif may_continue and not (start and start[1].isupper() and start[1] not in "AI"):
            groups[-1][2].append(row)
        else:
            groups.append((number, None, [row]))
    return groups


def _reads_on(start: re.Match[str], may_continue: object) -> bool:
    """A lower-case `a` or `i` after an unfinished line is a word, not a speaker."""
    return bool(may_continue) and start[1] in "ai"


def read_salt(text: str, file: str) -> Transcript:
    rows = text.split("\n")
    problems: list[Problem] = []
    speakers = _speakers(rows, file, problems)
    ids = [speaker.id for speaker in speakers]
    lines: list[Line] = []
    for number, speaker, group in _group(rows, set(ids)):
        source = "\n".join(group)
        if speaker and (start := SPEAKER_ID.match(group[0])):
            blank = Utterance(speaker, line=number, source=source)
            utterance = parse_or_report(parse_utterance, blank, start.end(), file, problems)
            lines.append(utterance)
            problems += _doubts(utterance, file)
        elif source.strip()[:1] in NOTE_MARKS:
            lines.append(note := parse_note(number, source))
            if note.kind is NoteKind.CLOCK and note.seconds is None:
                fix = "Write minutes and seconds, as in - 2:05."
                problems.append(Problem(file, number, f"'{note.text}' is not a clock time.", fix))
        else:
            lines.append(Note(NoteKind.LAYOUT, source.strip(), line=number, source=source))
            if source.strip():
                message = "This line starts with no speaker's id, so it is left out."
                fix = f"Start it with {' or '.join(ids) or 'an id'}, or with = for a comment."
                problems.append(Problem(file, number, message, fix))
    target = ids[0] if ids and ids.count(ids[0]) == 1 else None
    transcript = Transcript(
        tuple(lines), speakers, target, format=Format.SALT, file=file, problems=tuple(problems)
    )
    return with_fields(transcript)


def _doubts(utterance: Utterance, file: str) -> list[Problem]:
    if utterance.written_end is None and utterance.spoken:
        message = "This utterance has no end mark, and is taken as complete."
        return [Problem(file, utterance.line, message, "End it with . ? ! > or ^.")]
    marks = [word for word in utterance.words if word.kind is Kind.PUNCTUATION]
    stop = next((word for word in marks if word.text == "."), None)
    if stop and not any(word.text == '"' for word in marks):
        message = "A full stop stands inside this utterance, which is counted as one."
        return [Problem(file, utterance.line, message, "Give each its own line.", stop.column)]
    return []
