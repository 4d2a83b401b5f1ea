"""Where the app keeps work: one SQLite file that only its owner can read."""

import json
import secrets
import sqlite3
import time
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from langsample.api.reviewing import Step
from langsample.formats.json_format import read_json, write_json
from langsample.transcript import InputError, Problem, Transcript

VERSION = 1
_SCHEMA = f"""
CREATE TABLE IF NOT EXISTS samples (
    id TEXT PRIMARY KEY, title TEXT NOT NULL DEFAULT '', updated REAL NOT NULL,
    revision INTEGER NOT NULL DEFAULT 0, position INTEGER NOT NULL DEFAULT 0,
    coded INTEGER NOT NULL DEFAULT 0, form TEXT NOT NULL DEFAULT '{{}}');
CREATE TABLE IF NOT EXISTS transcripts (
    sample TEXT PRIMARY KEY REFERENCES samples ON DELETE CASCADE,
    file TEXT NOT NULL, problems TEXT NOT NULL, transcript TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS steps (
    sample TEXT REFERENCES samples ON DELETE CASCADE, number INTEGER,
    start INTEGER NOT NULL, stop INTEGER NOT NULL, patch TEXT NOT NULL,
    PRIMARY KEY (sample, number));
PRAGMA user_version = {VERSION};
"""


class MissingError(LookupError):
    """No sample has this id: it was deleted, perhaps in another tab."""


class ConflictError(RuntimeError):
    """The sample has changed since the page last saw it."""


@dataclass(frozen=True)
class Entry:
    """Until a sample is `coded` it is a draft: its `form`, and perhaps an uploaded transcript."""

    id: str
    title: str
    updated: float
    revision: int
    position: int
    coded: bool
    form: dict[str, Any]


class Store:
    """Not for several threads at once. Each write names the revision that it builds on."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / "work.sqlite3"
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            self.path.touch(mode=0o600)
            self._db = sqlite3.connect(self.path, check_same_thread=False)
            if self._db.execute("PRAGMA user_version").fetchone()[0] > VERSION:
                raise InputError(str(self.path), "This is from a newer langsample.", "Upgrade it.")
            self._db.executescript(
                f"PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON; {_SCHEMA}"
            )
        except (OSError, sqlite3.Error) as error:
            message = f"Work cannot be kept here: {error}."
            raise InputError(str(self.path), message, "Name another --folder.") from error

    def close(self) -> None:
        self._db.close()

    def create(self) -> str:
        key = secrets.token_hex(8)
        with self._db:
            self._db.execute("INSERT INTO samples (id, updated) VALUES (?, ?)", (key, time.time()))
        return key

    def delete(self, key: str) -> None:
        with self._db:
            self._db.execute("DELETE FROM samples WHERE id = ?", (key,))

    def listing(self) -> list[dict[str, Any]]:
        rows = self._db.execute(
            "SELECT id, title, updated, coded FROM samples ORDER BY updated DESC"
        )
        return [dict(zip(("id", "title", "updated", "coded"), row, strict=True)) for row in rows]

    def entry(self, key: str) -> Entry:
        columns = "title, updated, revision, position, coded, form"
        row = self._db.execute(f"SELECT {columns} FROM samples WHERE id = ?", (key,)).fetchone()
        if row is None:
            raise MissingError(key)
        return Entry(key, row[0], row[1], row[2], row[3], bool(row[4]), json.loads(row[5]))

    def transcript(self, key: str) -> Transcript | None:
        """A draft's upload, or a coded sample as it was before any review."""
        query = "SELECT file, problems, transcript FROM transcripts WHERE sample = ?"
        row = self._db.execute(query, (key,)).fetchone()
        if row is None:
            return None
        problems = tuple(Problem(row[0], *fields) for fields in json.loads(row[1]))
        return replace(read_json(row[2], row[0]), problems=problems)

    def steps(self, key: str) -> list[Step]:
        query = "SELECT start, stop, patch FROM steps WHERE sample = ? ORDER BY number"
        return [Step(a, b, read_json(patch, "")) for a, b, patch in self._db.execute(query, (key,))]

    def _advance(self, key: str, revision: int, **columns: object) -> None:
        """Called first in each transaction, so that a stale write changes nothing."""
        changes = "".join(f", {name} = :{name}" for name in columns)
        changed = self._db.execute(
            f"UPDATE samples SET revision = revision + 1, updated = :now{changes}"
            " WHERE id = :id AND revision = :revision",
            {"id": key, "revision": revision, "now": time.time(), **columns},
        )
        if not changed.rowcount:
            self.entry(key)
            raise ConflictError(key)

    def save_draft(self, key: str, revision: int, title: str, form: dict[str, Any]) -> None:
        with self._db:
            self._advance(key, revision, title=title, form=json.dumps(form))

    def save_transcript(
        self, key: str, revision: int, transcript: Transcript | None, *, coded: bool
    ) -> None:
        with self._db:
            self._advance(key, revision, coded=coded, **({"form": "{}"} if coded else {}))
            self._db.execute("DELETE FROM transcripts WHERE sample = ?", (key,))
            if transcript is not None:
                problems = [
                    (p.line, p.message, p.fix, p.column, p.notice) for p in transcript.problems
                ]
                row = (key, transcript.file, json.dumps(problems), write_json(transcript))
                self._db.execute("INSERT INTO transcripts VALUES (?, ?, ?, ?)", row)

    def save_position(self, key: str, revision: int, position: int, step: Step | None) -> None:
        """A new `step` ends at `position`, and does away with what could have been redone."""
        with self._db:
            self._advance(key, revision, position=position)
            if step is not None:
                self._db.execute(
                    "DELETE FROM steps WHERE sample = ? AND number >= ?", (key, position)
                )
                row = (key, position, step.start, step.stop, write_json(step.patch))
                self._db.execute("INSERT INTO steps VALUES (?, ?, ?, ?, ?)", row)
