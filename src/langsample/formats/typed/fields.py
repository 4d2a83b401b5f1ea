"""Recognise what a typist writes about a sample, above and below it."""

import re

from langsample.formats.header import AGE_FIELDS, BIRTH_FIELDS, SAMPLE_DATE_FIELDS, TITLE_AGE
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
_NEXT_FIELD = re.compile(
    rf"(?<![\s,;|])[\s,;|]++(?=(?:{_KEYS}|examiner|clinician|slp) *:)", re.IGNORECASE
)
_NAME = r"(?:[A-Z][\w.'-]*+,? ?){1,4}"
_ROLE_FIELD = re.compile(
    rf"([\w ]{{3,20}}?) *[:\t]\s*({_NAME})(\(?(?:aged? )?\d[\w; ]{{0,20}}\)?)?"
)
_KEY = re.compile(r"(\w{1,3}) *[=:] *(\w{4,12})(?:[,; ]+\w{1,3} *= *\w+)*")  # `C = Child`
_SUM = re.compile(r"(?i:total|mlu|ttr|ndw|(?:page|picture|story|part) \d+$).*?\d*|[\d\s./+]+=.*")
_ABOUT_THE_SAMPLE = re.compile(
    r"""\b(?:samples?|transcri\w+|utterances?|mlu|elicit\w+|intelligib\w+|clinician|examiner|slp
    |client|session|retell|narrative|dob|evaluation|exported|confidential)\b
    |\b\d{1,2};\d{1,2}\b | \b\d{1,4}[/.-]\d{1,2}[/.-]\d{1,4}\b | ^page\ \d""",
    re.IGNORECASE | re.VERBOSE,
)
_AGE_IN_TITLE = re.compile(r"\b\d{1,2};\d{1,2}\b")


def is_field(text: str) -> bool:
    return bool(_FIELD.fullmatch(text))


def is_name(text: str) -> bool:
    return bool(re.fullmatch(_NAME, text.strip())) and not re.search(r"[a-z]{3}\.$", text)


def is_bookkeeping(text: str) -> bool:
    """A key to the labels, a page number, or the clinician's sums."""
    if key := _KEY.fullmatch(text):
        return is_role(key[2]) and (key[1][0].lower() == key[2][0].lower() or "=" in text)
    return bool(_SUM.fullmatch(text) and re.search(r"\d", text))


def opens_remarks(text: str) -> bool:
    """Whether the lines under this one are the clinician's, as under `Notes:`."""
    return bool(re.match(rf"(?:\w+ )?(?:{_REMARKS}) *(?::|$)", text, re.IGNORECASE))


def names_someone(text: str) -> bool:
    """`Examiner: Ms. Lee` in a header gives a name, though it looks like a turn."""
    first = _NEXT_FIELD.split(text, maxsplit=1)[0]
    match = _ROLE_FIELD.fullmatch(first)
    return bool(match and is_role(match[1]) and is_name(match[2]))


def is_about_the_sample(text: str) -> bool:
    if re.match(r"(?i:i|we|my|and|then)\b", text):
        return False
    return is_field(text) or text.startswith("#") or bool(_ABOUT_THE_SAMPLE.search(text))


def is_title(text: str) -> bool:
    """Several words, capitalised as in a title."""
    words = re.findall(r"[^\W\d][\w']*", text)
    capitals = all(word[0].isupper() or len(word) < 4 for word in words)
    several = sum(word[0].isupper() and word != "I" for word in words) > 1
    return capitals and several and text[-1] not in ".!>^"


def to_notes(row: Row) -> list[Note]:
    """The row as information fields, of which a line may hold several, or as a comment."""
    parts = [row.text] if opens_remarks(row.text) else _NEXT_FIELD.split(row.text, maxsplit=20)
    notes = []
    for part in parts:
        match = _FIELD.fullmatch(part) or (names_someone(part) and _ROLE_FIELD.fullmatch(part))
        if not match:
            notes.append(Note(NoteKind.COMMENT, part.lstrip("# "), line=row.line))
            if not opens_remarks(part) and (age := _AGE_IN_TITLE.search(part)):
                notes.append(Note(NoteKind.INFO, age[0], TITLE_AGE, line=row.line))
            continue
        key = (
            "Name"
            if is_child(match[1])
            else re.sub(r"(?i)^(child|client|student)('s)? ", "", match[1])
        )
        notes.append(Note(NoteKind.INFO, match[2].strip(" ,"), key, line=row.line))
        if key == "Name" and (age := _AGE_IN_TITLE.search(part)):
            notes.append(Note(NoteKind.INFO, age[0], TITLE_AGE, line=row.line))
    return notes
