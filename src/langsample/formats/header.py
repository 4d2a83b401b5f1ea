"""What the information fields of a file say about the child."""

import re
from contextlib import suppress
from dataclasses import replace
from datetime import date, datetime

from langsample.transcript import Age, Note, NoteKind, Problem, Transcript

TITLE_AGE = "Age in title"
AGE_FIELDS = ("ca", "age", "chronological age", TITLE_AGE.lower())  # the first found is taken
BIRTH_FIELDS = ("dob", "date of birth", "birth date", "birthdate")
SAMPLE_DATE_FIELDS = ("doe", "date", "date of sample", "sample date", "date of evaluation")
_DENIAL = re.compile(
    r"(?:no|not|none|n/?a?|false|unknown|english only|monolingual)\b|\W*$", re.IGNORECASE
)
_PLAIN_DATES = ("%Y/%m/%d", "%B/%d/%Y", "%b/%d/%Y", "%d/%B/%Y", "%d/%b/%Y")
_MONTH_FIRST = ("%m/%d/%Y", "%m/%d/%y", *_PLAIN_DATES)
_DAY_FIRST = ("%d/%m/%Y", "%d/%m/%y", *_PLAIN_DATES)


def clock_seconds(text: str) -> float | None:
    """`2:05`, `:45`, `72:50`, `1:02:05` or `0:19.5`, in seconds."""
    match = re.fullmatch(r"(?:(\d{1,3}):(?=\d+:))?(\d{0,4}):([0-5]?\d(?:[.,]\d+)?)", text.strip())
    if match is None:
        return None
    return int(match[1] or 0) * 3600 + int(match[2] or 0) * 60 + float(match[3].replace(",", "."))


def _date(text: str, patterns: tuple[str, ...]) -> date | None:
    for pattern in patterns:
        with suppress(ValueError):
            return datetime.strptime(re.sub(r"[-.,/ ]+", "/", text.strip()), pattern).date()
    return None


def _age_from_dates(born: str, seen: str) -> Age:
    ages = set()
    for patterns in (_MONTH_FIRST, _DAY_FIRST):
        first, second = _date(born, patterns), _date(seen, patterns)
        if first and second and first <= second:
            ages.add(Age.from_dates(first, second))
    if len(ages) == 1:
        return ages.pop()
    if ages:
        choices = " or ".join(map(str, sorted(ages)))
        reason = f"give an age of {choices}, as the day or the month comes first"
    else:
        reason = "give no age"
    raise ValueError(f"The dates {born} and {seen} {reason}. State the age, as in --age 5;7.")


def with_fields(transcript: Transcript) -> Transcript:
    """Fill in the age, group, language and variety. A stated age is preferred to dates."""
    fields: dict[str, Note] = {}
    for note in transcript.notes:
        if note.kind is NoteKind.INFO and note.key and note.text:
            fields.setdefault(note.key.lower(), note)

    def first(*keys: str) -> Note | None:
        return next((fields[key] for key in keys if key in fields), None)

    def text(*keys: str) -> str | None:
        note = first(*keys)
        return note.text if note else None

    age, problems = transcript.age, transcript.problems
    stated, born, seen = first(*AGE_FIELDS), first(*BIRTH_FIELDS), text(*SAMPLE_DATE_FIELDS)
    try:
        if stated:
            age = Age.from_text(stated.text)
        elif born and seen:
            age = _age_from_dates(born.text, seen)
    except ValueError as error:
        place = stated or born
        problems += (Problem(transcript.file, place.line if place else None, str(error)),)
    return replace(
        transcript,
        age=age,
        group=text("group") or transcript.group,
        language=text("language") or transcript.language,
        dialect=dialect_name(text("dialect")),
        bilingual=not _DENIAL.match(text("bilingual") or "no"),
        problems=problems,
    )


def dialect_name(text: str | None) -> str | None:
    """`aae`, `other`, or None for mainstream English."""
    name = (text or "").lower()
    if _DENIAL.match(name):
        return None
    if re.search(r"\b(?:aav?e|african.?american|black english)\b", name):
        return "aae"
    mainstream = (
        r"(?:[mgs]ae|mainstream|standard|general)\b|(?:american |us |british |canadian )?english$"
    )
    return None if re.match(mainstream, name) else "other"


def set_field(transcript: Transcript, key: str, text: str) -> Transcript:
    """Write a field into the header, in place of any that said otherwise, so that it is saved."""
    same = AGE_FIELDS if key.lower() in AGE_FIELDS else (key.lower(),)
    lines = [
        line
        for line in transcript.lines
        if not (
            isinstance(line, Note) and line.kind is NoteKind.INFO and str(line.key).lower() in same
        )
    ]
    timed = (
        i for i, line in enumerate(lines) if not isinstance(line, Note) or line.seconds is not None
    )
    lines.insert(next(timed, len(lines)), Note(NoteKind.INFO, text, key))
    return replace(transcript, lines=tuple(lines))
