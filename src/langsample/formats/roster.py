"""A sheet that says more about each file: the child, her age and group, and the task."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path, PureWindowsPath

from langsample.formats import files
from langsample.formats.sheets import parse_csv
from langsample.formats.typed import office
from langsample.transcript import Age, InputError
from langsample.transcript.transcript import fact_key

_FILE_COLUMNS = ("file", "filename", "file name", "path", "transcript")


@dataclass(frozen=True)
class Entry:
    age: Age | None = None
    child: str | None = None
    group: str | None = None
    task: str | None = None
    speaker: str | None = None
    dialect: str | None = None
    bilingual: bool = False
    facts: Mapping[str, str] = field(default_factory=dict)  # every cell of the row


def to_entry(row: Mapping[str, str]) -> Entry:
    months = row.get("age months") or row.get("age in months") or row.get("months")
    age = Age.from_text(row["age"]) if row.get("age") else None
    if months and not age:
        whole = months.replace(",", ".").partition(".")[0]
        if not whole.isdecimal():
            raise ValueError(f"'{months}' is not a number of months.")
        age = Age(int(whole))
    texts = (row.get(key) or None for key in ("child", "group", "task", "speaker", "dialect"))
    child, group, task, speaker, dialect = texts
    bilingual = row.get("bilingual", "").lower() in ("yes", "y", "true", "1", "x")
    return Entry(age, child, group, task, speaker, dialect, bilingual, row)


class Roster:
    """Rows name their files by a path from the sheet's own folder, or by name alone."""

    def __init__(self, path: Path) -> None:
        self.path = path
        file, data = str(path), files.read_bytes(path)
        if data.startswith(b"PK"):
            files.archive_members(data, file)
            cells = office.sheet_cells(data, file)
        else:
            cells = parse_csv(files.decode(data, file), file)
        self._rows: dict[object, list[tuple[int, dict[str, str]]]] = {}
        self.listed: list[tuple[int, dict[str, str]]] = []
        header: list[str] | None = None
        for number, row in cells:
            names = [fact_key(cell) for cell in row]
            if header is None and set(names) & set(_FILE_COLUMNS):
                header = ["file" if name in _FILE_COLUMNS else name for name in names]
            elif header:
                if any(map(str.strip, row[len(header) :])):
                    fix = 'Put quotation marks around a cell such as "5;7".'
                    raise InputError(
                        file, "This row has more cells than the header.", fix, line=number
                    )
                self._add(number, dict(zip(header, map(str.strip, row), strict=False)))
        if header is None:
            fix = "Head its columns file, and any of age, age_months, child, group and task."
            raise InputError(file, "This sheet has no column called 'file'.", fix)

    def place(self, row: Mapping[str, str]) -> Path:
        return self.path.parent / row.get("file", "").replace("\\", "/")

    def _add(self, number: int, row: dict[str, str]) -> None:
        if any(row.values()):
            self.listed.append((number, row))
        if parts := PureWindowsPath(row.get("file", "")).parts:
            keys: list[object] = [self.place(row).resolve()]
            for key in keys + ([parts[0].lower()] if len(parts) == 1 else []):
                self._rows.setdefault(key, []).append((number, row))

    def entry(self, path: Path) -> Entry | None:
        keys = (path.resolve(), path.name.lower(), path.stem.lower())
        rows = next((self._rows[key] for key in keys if key in self._rows), [])
        for number, row in rows:
            if row != rows[0][1]:
                message = f"Rows {rows[0][0]} and {number} say different things of {path.name}."
                raise InputError(str(self.path), message, "Keep one.", line=number)
        try:
            return to_entry(rows[0][1]) if rows else None
        except ValueError as error:
            raise InputError(str(self.path), str(error), line=rows[0][0]) from error
