"""Say which extra to install when a library is missing."""

from collections.abc import Iterator
from contextlib import contextmanager

from langsample.transcript import InputError


@contextmanager
def needing(extra: str) -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        fix = f'In the langsample folder, run: pip install ".[{extra}]"'
        raise InputError("", f"This needs {error.name}, which is missing.", fix) from error
