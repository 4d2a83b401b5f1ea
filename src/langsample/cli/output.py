"""Where results go. A file appears whole or not at all, and never replaces an input unasked."""

import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from langsample.api.samples import read
from langsample.transcript import InputError, NotATranscriptError


def _holds_work(path: Path, *, is_input: bool) -> bool:
    """Results of ours can be made again. A transcript, or any other input, cannot."""
    try:
        read(path)
    except NotATranscriptError as error:
        return not error.is_results
    except InputError:
        return is_input
    return True


def refuse_to_replace(out: Path | None, inputs: Sequence[Path | None], *, force: bool) -> None:
    if out is None or not out.is_file():
        return
    is_input = any(path and path.exists() and path.samefile(out) for path in inputs)
    if (is_input or not force) and _holds_work(out, is_input=is_input):
        if is_input:
            raise InputError(str(out), "This is an input file.", "Name another with --out.")
        raise exists(out)


def exists(path: Path) -> InputError:
    return InputError(str(path), "This file exists.", "Name another, or replace it with --force.")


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
