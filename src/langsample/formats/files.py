"""Files into bytes, and bytes into text, within the limits."""

import io
import re
import zipfile
from pathlib import Path
from typing import BinaryIO

from charset_normalizer import from_bytes

from langsample.formats.limits import MAX_FILE_BYTES, MAX_UNPACKED_BYTES
from langsample.transcript import InputError

_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_CONTROL = re.compile("[\x00-\x08\x0e-\x14\x16-\x19\x1b-\x1f]")  # CHAT's bullet is \x15


def read_stream(stream: BinaryIO, file: str) -> bytes:
    data = stream.read(MAX_FILE_BYTES + 1)
    if len(data) > MAX_FILE_BYTES:
        message = f"This file is over {MAX_FILE_BYTES // 2**20} MB."
        raise InputError(file, message, "Give each sample a file of its own.")
    return data


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as stream:
            return read_stream(stream, str(path))
    except OSError as error:
        raise InputError(str(path), f"This file cannot be opened: {error.strerror}.") from error


def decode(data: bytes, file: str) -> str:
    # Transcripts are full of symbols, which the library would otherwise take for noise.
    matches = from_bytes(data, cp_isolation=_ENCODINGS, threshold=10, preemptive_behaviour=False)
    # Its ranking sometimes puts Windows-1252 first, but valid UTF-8 is never an accident.
    match = min(matches, key=lambda m: "utf_8" not in m.could_be_from_charset, default=None)
    if match is None or _CONTROL.search(text := str(match)):
        fix = "Save the transcript as .txt (UTF-8), .docx, .csv or .xlsx."
        raise InputError(file, "This is not a text file that langsample can read.", fix)
    return text.removeprefix("\ufeff")


def archive_members(data: bytes, file: str) -> list[str]:
    """The names inside a .docx or .xlsx, which is refused if it unpacks too large."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = archive.infolist()
    except (zipfile.BadZipFile, NotImplementedError, ValueError) as error:
        raise InputError(file, "This file is damaged.", "Open it and save it again.") from error
    if sum(member.file_size for member in members) > MAX_UNPACKED_BYTES:
        message = f"This file unpacks to over {MAX_UNPACKED_BYTES // 2**20} MB."
        raise InputError(file, message, "Save the transcript alone, without pictures.")
    return [member.filename for member in members]
