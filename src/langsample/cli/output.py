"""Where results go. A file appears whole or not at all, and never replaces an input unasked."""

import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from langsample.api.samples import read
from langsample.transcript import InputError, NotATranscriptError


def _is_results(path: Path) -> bool:
    try:
        read(path)
    except InputError as error:
        return isinstance(error, NotATranscriptError) and error.is_results
    return False


def refuse_inputs(out: Path | None, inputs: Sequence[Path | None]) -> None:
    """Results of an earlier run may lie among the inputs, and those may be replaced."""
    if out is None or not out.is_file():
        return
    is_input = any(path and path.exists() and path.samefile(out) for path in inputs)
    if is_input and not _is_results(out):
        raise InputError(str(out), "This is an input file.", "Name another with --out.")


@contextmanager
def destination(out: Path | None) -> Iterator[IO[bytes]]:
    if out is None or str(out) == "-":
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
        return
    try:
        if out.exists() and not out.is_file():  # a device or a pipe; a folder fails here
            with out.open("wb") as stream:
                yield stream
            return
        out.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=out.parent, prefix=".langsample-") as folder:
            draft = Path(folder, "draft")
            with draft.open("wb") as stream:
                yield stream
            if out.exists():
                draft.chmod(out.stat().st_mode)
            draft.replace(out.resolve())
    except OSError as error:
        message = f"This cannot be written: {error.strerror}."
        raise InputError(str(out), message, "Close it if it is open, or name another.") from error
