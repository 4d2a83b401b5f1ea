"""Recognise what a typist writes about a sample, above and below it."""

import re

from langsample.formats.header import AGE_FIELDS, BIRTH_FIELDS, SAMPLE_DATE_FIELDS
from langsample.formats.typed.roles import is_child, is_role
from langsample.formats.typed.rows import Row
from langsample.transcript import Note, NoteKind

_REMARKS = "notes?|comments?|observations?|impressions?|summary|analysis|results?|recommendations?"
_KEYS = "|".join((*AGE_FIELDS, *BIRTH_FIELDS, *SAMPLE_DATE_FIELDS)) + (
    rf"|(?:(?:child|client|student)(?:'s)? )?(?:name|id|age)|(?:\w+ )?(?:{_REMARKS})|gender|sex"
    r"|grade|school|group|language|dialect|bilingual|setting|location|context|task|activity|topic"
    r"|materials?|transcriber|(?:transcribed|recorded|collected) by|time|duration|length|title"
    r"|key|mlu\w*|ttr|total(?: \w+)*|sample(?: \w+)?|session(?: \w+)?|language sample|transcript"
    r"|(?:story|picture|page|part|section|book)(?: \w{1,3})?|diagnosis|source|exported|created"
)
_FIELD = re.compile(rf"({_KEYS}) *[:\t=]\s*(.*)", re.IGNORECASE)
_NEXT_FIELD = re.compile(rf"[\s,;|]+(?=(?:{_KEYS}|examiner|clinician|slp) *:)", re.IGNORECASE)
_ROLE_FIELD = re.compile(r"([\w ]{3,20}?) *[:\t]\s*((?:[A-Z][\w.'-]*,? ?){1,4})")
_ABOUT_THE_SAMPLE = re.compile(
    r"""\b(?:samples?|transcri\w+|utterances?|mlu|elicit\w+|intelligib\w+|clinician|examiner|slp
    |client|session|retell|narrative|dob|evaluation|exported|confidential)\b
    |\b\d{1,2};\d{1,2}\b | \b\d{1,4}[/.-]\d{1,2}[/.-]\d{1,4}\b | ^page\ \d""",
    re.IGNORECASE | re.VERBOSE,
)
_AGE_IN_TITLE = re.compile(r"\b\d{1,2};\d{1,2}\b")


def is_field(text: str) -> bool:
    return bool(_FIELD.fullmatch(text))


def opens_remarks(text: str) -> bool:
    """Whether the lines under this one are the clinician's, as under `Notes:`."""
    return bool(re.match(rf"(?:\w+ )?(?:{_REMARKS}) *(?::|$)", text, re.IGNORECASE))


def names_someone(text: str) -> bool:
    """`Examiner: Ms. Lee` in a header gives a name, though it looks like a turn."""
    first = _NEXT_FIELD.split(text, maxsplit=1)[0]
    match = _ROLE_FIELD.fullmatch(first)
    return bool(match and is_role(match[1]) and not re.search(r"[a-z]{3}\.$", match[2]))


def is_about_the_sample(text: str) -> bool:
    return is_field(text) or text.startswith("#") or bool(_ABOUT_THE_SAMPLE.search(text))


def is_title(text: str) -> bool:
    """Several words, capitalised as in a title, with no end mark."""
    words = re.findall(r"[^\W\d][\w']*", text)
    capitals = all(word[0].isupper() or len(word) < 4 for word in words)
    several = sum(word[0].isupper() and word != "I" for word in words) > 1
    return capitals and several and text[-1] not in ".?!>^"


def to_notes(row: Row) -> list[Note]:
    """The row as information fields, of which a line may hold several, or as a comment."""
    parts = [row.text] if opens_remarks(row.text) else _NEXT_FIELD.split(row.text, maxsplit=20)
    notes = []
    for part in parts:
        match = _FIELD.fullmatch(part) or (names_someone(part) and _ROLE_FIELD.fullmatch(part))
        if not match:
            notes.append(Note(NoteKind.COMMENT, part.lstrip("# "), line=row.line))
            if not opens_remarks(part) and (age := _AGE_IN_TITLE.search(part)):
                notes.append(Note(NoteKind.INFO, age[0], "Age", line=row.line))
            continue
        key = (
            "Name"
            if is_child(match[1])
            else re.sub(r"(?i)^(child|client|student)('s)? ", "", match[1])
        )
        notes.append(Note(NoteKind.INFO, match[2].strip(" ,"), key, line=row.line))
    return notes
