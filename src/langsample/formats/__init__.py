"""Typed text, Word, sheets, subtitles, SALT, CHAT and JSON, to and from the model."""

import re
from dataclasses import replace
from pathlib import PurePath

from langsample.formats import files, records
from langsample.formats.adult import switchboard
from langsample.formats.chat.read import read_chat
from langsample.formats.chat.write import write_chat
from langsample.formats.json_format import read_json, write_json
from langsample.formats.salt.read import read_salt
from langsample.formats.salt.write import write_salt
from langsample.formats.sheets import parse_csv
from langsample.formats.typed import office, subtitles, tables
from langsample.formats.typed.read import read_rows
from langsample.formats.typed.rows import rows_of_text
from langsample.formats.typed.write import write_text
from langsample.transcript import (
    DEFAULT_SETTINGS,
    Format,
    InputError,
    NotATranscriptError,
    Settings,
    Transcript,
)

SUFFIXES = {Format.SALT: ".slt", Format.CHAT: ".cha", Format.JSON: ".json", Format.TEXT: ".txt"}
READABLE = frozenset({*SUFFIXES.values(), ".docx", ".csv", ".tsv", ".xlsx", ".srt", ".vtt", ".cex"})
# Documents that may well be transcripts, and so must not be passed over in silence.
UNREADABLE = frozenset({".doc", ".rtf", ".odt", ".pages", ".xls", ".ods", ".numbers"})

_CHAT = re.compile(
    r"^[ \t]*(?:@(?:Begin|UTF8|Participants)\b|\*[A-Z][A-Z0-9]{2,6}:\s)", re.MULTILINE
)
_SALT = re.compile(r"^[ \t]*\$ *[^\W\d]", re.MULTILINE)
_JSON = re.compile(r'\s*(?:\[\s*)?\{\s*"')
_OTHER_DOCUMENT = re.compile(r"\s*(?:\{\\rtf|%PDF|<\?xml|<!doctype|<html)", re.IGNORECASE)


def from_text(text: str, file: str = "text") -> Transcript:
    """Read a transcript in any text format. What it holds decides which, more than its name."""
    if not text.strip():
        raise InputError(file, "This file is empty.")
    if _OTHER_DOCUMENT.match(text):
        fix = "Save the transcript as .txt or .docx."
        raise InputError(file, "langsample cannot read RTF, PDF, HTML or XML.", fix)
    if re.match(r"langsample \d\S* report\r?\n", text):
        raise NotATranscriptError(file, is_results=True)
    newline = match[0] if (match := re.search(r"\r\n?|\n", text)) else "\n"
    text = re.sub(r"\r+\n|\r", "\n", text).rstrip("\x1a")
    suffix = PurePath(file).suffix.lower()
    if suffix == ".json" or _JSON.match(text):
        return read_json(text, file)
    if switchboard.HEADER.match(text):
        return switchboard.read_switchboard(text, file)
    if suffix in (".csv", ".tsv"):
        return read_rows(tables.rows_of_table(parse_csv(text, file), file), file)
    if _CHAT.search(text):
        return replace(records.absorb(read_chat(text, file)), newline=newline)
    if _SALT.search(text):
        return replace(records.absorb(read_salt(text, file)), newline=newline)
    if subtitles.TIMES.search(text):
        return read_rows(subtitles.rows_of_cues(text, file), file)
    if tables.is_tab_separated(text):
        return read_rows(tables.rows_of_table(parse_csv(text, file), file), file)
    return records.absorb(read_rows(rows_of_text(text), file))


def from_bytes(data: bytes, file: str) -> Transcript:
    """Read the contents of a file in any format that we know."""
    if not data.startswith(b"PK\x03\x04"):
        return from_text(files.decode(data, file), file)
    members = files.archive_members(data, file)
    if any(name.startswith("xl/") for name in members):
        return read_rows(tables.rows_of_table(office.sheet_cells(data, file), file), file)
    rows = office.rows_of_document(data, file)
    text = "\n".join(row.text for row in rows)
    if not text.strip() or _CHAT.search(text) or _SALT.search(text):
        return from_text(text, file)
    return read_rows(rows, file)


def to_text(
    transcript: Transcript,
    format: Format | str = Format.SALT,
    settings: Settings = DEFAULT_SETTINGS,
) -> str:
    """Write a transcript as `salt`, `chat`, `json` or plain `text`."""
    match Format(format):
        case Format.SALT:
            return write_salt(transcript)
        case Format.CHAT:
            return write_chat(transcript, settings)
        case Format.JSON:
            return write_json(transcript)
        case Format.TEXT:
            return write_text(transcript)
