"""Many files in one run, one at a time. A bad file costs that file only."""

import os
import sys
from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import cache, cached_property
from glob import glob
from pathlib import Path

from langsample import formats
from langsample.annotation.plan import has_error_codes, is_hand_coded
from langsample.api.samples import Coding, describe, read
from langsample.formats.adult import ami
from langsample.formats.files import read_stream
from langsample.formats.roster import Entry, Roster
from langsample.transcript import InputError, Problem, Transcript

STDIN = Path("-")


def find_files(inputs: Sequence[Path], skip: Collection[Path] = ()) -> list[Path]:
    """The files named, and the transcripts in the folders named, each once."""
    found: dict[Path, Path] = {}
    skipped = {path.resolve() for path in skip}
    for given in inputs:
        # Windows leaves `*.txt` for the program to expand.
        inside = [given] if given.exists() else sorted(map(Path, glob(str(given)))) or [given]
        if given != STDIN and given.is_dir():
            inside = [
                path
                for path in sorted(given.rglob("*"))
                if path.suffix.lower() in formats.READABLE | formats.UNREADABLE
                or path.name.endswith(ami.SUFFIX)
                if not path.is_dir()
                # Hidden files, and the lock files that Word and Excel leave
                if not any(part.startswith((".", "~$")) for part in path.relative_to(given).parts)
                if path.resolve() not in skipped
            ]
            if not inside:
                kinds = " ".join(sorted(formats.READABLE))
                raise InputError(str(given), f"This folder holds no transcript ({kinds}).")
        for path in inside:
            found.setdefault(path.resolve(), path)
    return list(found.values())


class Batch:
    """`stated` is what the user said of every file. It overrules the sheet and the files."""

    def __init__(
        self, paths: Sequence[Path], coding: Coding, stated: Entry, roster: Roster | None = None
    ) -> None:
        self.paths, self._stated, self._roster = paths, stated, roster
        self.coding = replace(coding, lab_codes_errors=cache(self._lab_codes_errors))

    @cached_property
    def _piped(self) -> bytes:
        return read_stream(sys.stdin.buffer, str(STDIN))

    def _read(self, path: Path) -> Transcript:
        return formats.from_bytes(self._piped, str(STDIN)) if path == STDIN else read(path)

    def _lab_codes_errors(self) -> bool:
        for path in self.paths if len(self.paths) > 1 else ():
            try:
                transcript = self._read(path)
            except InputError:
                continue  # it is reported when its turn comes
            if is_hand_coded(transcript) and has_error_codes(transcript, self.coding.settings):
                return True
        return False

    @cached_property
    def top(self) -> Path:
        """The folder that holds all the files."""
        folders = [Path(os.path.abspath(path)).parent for path in self.paths]
        return Path(os.path.commonpath([f for f in folders if f.drive == folders[0].drive]))

    def _folder(self, path: Path) -> str:
        """The outermost folder that sets this file apart from others."""
        folder = Path(os.path.abspath(path)).parent
        return next((f for f in (folder, *folder.parents) if f.parent == self.top), folder).name

    def open(self, path: Path) -> tuple[Transcript, Entry]:
        transcript = self._read(path)
        row = self._roster.entry(path) if self._roster else Entry()
        if row is None:
            missing = Problem(str(path), None, "The sheet has no row for this file.", notice=True)
            transcript = replace(transcript, problems=(*transcript.problems, missing))
        entry = replace(row or Entry(), **{k: v for k, v in vars(self._stated).items() if v})
        stated = {k: v for k, v in vars(entry).items() if v and k not in ("child", "facts")}
        facts = {"folder": self._folder(path)} | {k: v for k, v in entry.facts.items() if v}
        return describe(replace(transcript, facts=facts), **stated), entry
