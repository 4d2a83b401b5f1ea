"""A study's sheet into cases. What is wrong with a row costs that row, and is reported."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from langsample import formats
from langsample.api.checks import require_codable
from langsample.api.samples import describe, read
from langsample.formats.roster import Roster, to_entry
from langsample.research.study.features import AGE, VERBAL_IQ, Case
from langsample.transcript import InputError, Problem, Transcript
from langsample.transcript.transcript import CHILD_COLUMNS, fact_key

_AGES = {"age", "age months", "age in months", "months"}
_VERBAL_IQS = {"viq", "verbal iq", "verbaliq"}
_NOT_SCORES = {
    *CHILD_COLUMNS,
    "file",
    "group",
    "task",
    "speaker",
    "dialect",
    "bilingual",
    "sex",
    "",
}
_CODES = (-99, -999, -9999)  # that statistics programs use for a missing value
_BLANKS = {"", "na", "n/a", "#n/a", "nan", "-", ".", "?", "null", "none"}


def column_name(name: str) -> str:
    key = fact_key(name)
    return AGE if key in _AGES else VERBAL_IQ if key in _VERBAL_IQS else key


def _number(text: str) -> float | None:
    """A lone comma is a decimal mark, unless it could group thousands."""
    whole, comma, rest = text.partition(",")
    try:
        value = float(f"{whole}.{rest}" if comma and len(rest) != 3 else text)
    except ValueError:
        return None
    return value if math.isfinite(value) and abs(value) < 1e12 and value not in _CODES else None


@dataclass(frozen=True)
class Needs:
    """Every case must have the `covariates`, and a group if `grouped`. Scores may be missing."""

    covariates: Sequence[str] = ()
    scores: Sequence[str] = ()
    grouped: bool = False
    pools: Mapping[str, Sequence[str]] | None = None


class StudySheet:
    def __init__(self, path: Path, speaker: str | None) -> None:
        self._roster, self._speaker, self._file = Roster(path), speaker, str(path)
        self._rows = [
            (n, row, {column_name(k): v for k, v in row.items()}) for n, row in self._roster.listed
        ]
        self.columns = list(dict.fromkeys(name for *_, cells in self._rows for name in cells))
        if not self._rows:
            raise InputError(self._file, "This sheet has no rows below its header.")
        self.problems: list[Problem] = []
        self.paths: list[Path] = []
        self.rows_lost = 0

    def numeric_columns(self) -> list[str]:
        """Those that could be scores."""

        def numeric(name: str) -> bool:
            texts = [
                text
                for *_, cells in self._rows
                if (text := cells.get(name, "")).lower() not in _BLANKS
            ]
            return 2 * sum(_number(text) is not None for text in texts) > len(texts)

        return [c for c in self.columns if c not in {*_NOT_SCORES, AGE, VERBAL_IQ} and numeric(c)]

    def _path(self, row: Mapping[str, str]) -> Path:
        if not row.get("file"):
            raise ValueError("This row names no file.")
        path = self._roster.place(row)
        endings = (Path(f"{path}{suffix}") for suffix in sorted(formats.READABLE))
        found = [path] if path.is_file() else [each for each in endings if each.is_file()]
        if len(found) != 1:
            raise ValueError(f"There is no one file '{row['file']}' from the sheet's folder.")
        if found[0].resolve() in self.paths:
            raise ValueError(f"An earlier row has the file '{row['file']}'.")
        self.paths.append(found[0].resolve())
        return found[0]

    def _numbers(
        self, line: int, cells: Mapping[str, str], needs: Needs
    ) -> Iterator[tuple[str, float]]:
        for name in dict.fromkeys((*needs.covariates, *needs.scores, VERBAL_IQ)):
            text = cells.get(name, "")
            if name == AGE or name not in self.columns:
                continue
            if (value := _number(text)) is not None:
                yield name, value
                continue
            blank = text.lower() in _BLANKS
            message = f"This row has no {name}." if blank else f"'{text}' is no number for {name}."
            if name in needs.covariates:
                raise ValueError(message)
            self.problems.append(Problem(self._file, line, message, notice=blank))

    def _case(
        self, line: int, row: Mapping[str, str], cells: Mapping[str, str], needs: Needs
    ) -> tuple[Case, Transcript]:
        entry = to_entry({k: v for k, v in row.items() if v.lower() not in _BLANKS or k == "group"})
        transcript = describe(
            read(self._path(row)),
            speaker=entry.speaker or self._speaker,
            age=entry.age,
            dialect=entry.dialect,
        )
        require_codable(transcript)
        group = entry.group if "group" in self.columns else transcript.group
        if transcript.age is None or (
            needs.grouped and (group or "").lower() in _BLANKS - {"none"}
        ):
            raise ValueError(f"This row has no {'group' if transcript.age else 'age'}.")
        numbers = {AGE: float(transcript.age.months), **dict(self._numbers(line, cells, needs))}
        transcript = replace(transcript, facts=row)
        child = row["file"] if transcript.child == transcript.file else transcript.child
        self.problems += [problem for problem in transcript.problems if not problem.notice]
        return Case(row["file"], child, group, numbers), transcript

    def read(self, needs: Needs) -> tuple[list[Case], list[Transcript]]:
        if missing := {*needs.covariates, *needs.scores} - {AGE, *self.columns}:
            fix = f"It has {', '.join(filter(None, self.columns))}."
            raise InputError(self._file, f"This sheet has no column '{min(missing)}'.", fix)
        found = []
        for line, row, cells in self._rows:
            try:
                found.append(self._case(line, row, cells, needs))
            except ValueError as error:
                self.rows_lost += 1
                self.problems.append(Problem(self._file, line, str(error), "The row is left out."))
        if needs.grouped and not found and "group" not in self.columns:
            fix = f"Head a column 'group'. It has {', '.join(filter(None, self.columns))}."
            raise InputError(self._file, "Neither this sheet nor its files give groups.", fix)
        cases = (
            _grouped([case for case, _ in found], needs) if needs.grouped else [c for c, _ in found]
        )
        return cases, [transcript for _, transcript in found]


def _grouped(cases: Sequence[Case], needs: Needs) -> list[Case]:
    """`td` and `TD` are one group, and a pool's groups take its name."""
    spellings = Counter(case.group or "" for case in cases).most_common()
    names = {name.lower(): name for name, _ in reversed(spellings)}
    for pool, members in (needs.pools or {}).items():
        if missing := [member for member in members if member.lower() not in names]:
            fix = f"The groups are: {', '.join(names.values())}."
            raise InputError("", f"There is no group '{missing[0]}' to pool.", fix)
        names |= dict.fromkeys(map(str.lower, members), pool)
    cases = [replace(case, group=names[(case.group or "").lower()]) for case in cases]
    last = {case.child: case for case in cases}
    if torn := next((case for case in cases if case.group != last[case.child].group), None):
        places = " and ".join(f"{c.group} ({c.file})" for c in (torn, last[torn.child]))
        message = f"The child {torn.child} is in both {places}."
        raise InputError("", message, "Give each child her own id in a column called child.")
    return cases
