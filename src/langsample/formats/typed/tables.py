"""A table's cells into rows: find the column of speakers, and the column of speech."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from langsample.formats.header import clock_seconds
from langsample.formats.typed import fields
from langsample.formats.typed.roles import is_child, is_role
from langsample.formats.typed.rows import Row
from langsample.transcript import InputError, NotATranscriptError

Cells = list[tuple[int, list[str]]]  # each row with its number

_SPEAKER = re.compile(r"speakers?(?: (?:id|name|label|code))?|spkr?|who|talker|role|person")
_TEXT = re.compile(
    r"(?:(?:child|client|student)(?:'?s)? )?(?:utterances?|text|transcript(?:ion)?|speech|said"
    r"|sentences?|responses?|words|content|dialog(?:ue)?|gloss|what was said)(?: text)?"
)
_TIME = re.compile(r"time(?: ?stamp)?|start(?: time)?|onset")
_SAMPLE = re.compile(
    r"(?:child|participant|subject|client|student|sample|file|session)(?: ?(?:id|name))?|name|id"
)
_HEADER_WITHIN = 30  # rows


@dataclass(frozen=True)
class _Columns:
    header: int = -1  # the index of the header row
    text: int | None = None
    speaker: int | None = None
    time: int | None = None
    by_speaker: tuple[tuple[int, str], ...] = ()  # where each speaker has a column of her own


def parse_csv(text: str, file: str) -> Cells:
    """Spreadsheets separate cells by comma, semicolon or tab, as their country has it."""

    def regularity(delimiter: str) -> int:
        rows = csv.reader(text[:20_000].split("\n"), delimiter=delimiter)
        return max(Counter(len(row) for row in rows if len(row) > 1).values(), default=0)

    text = re.sub(r"\Asep=.\n", "\n", text)
    delimiter = max("\t;,", key=regularity)
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    cells: Cells = []
    try:
        number = 1
        for row in reader:
            if any(
                f"\n{delimiter}" in cell or re.search(rf"\n\w{{1,12}}{delimiter}\S", cell)
                for cell in row
            ):
                raise csv.Error("a quotation mark is not closed")
            cells.append((number, row))
            number = reader.line_num + 1
    except csv.Error as error:
        message = f"This table cannot be read: {error}."
        raise InputError(file, message, "Check the quotation marks.", line=number) from error
    return cells


def heading(cell: str) -> str:
    return " ".join(re.findall(r"[a-z']+|#", cell.lower().replace("\u2019", "'")))


def _cell(row: Sequence[str], column: int | None) -> str:
    return row[column].strip() if column is not None and column < len(row) else ""


def _wordiest(rows: Sequence[Sequence[str]], columns: Sequence[int]) -> int | None:
    def words(column: int) -> int:
        return sum(len(re.findall(r"[^\W\d]+", _cell(row, column))) for row in rows)

    return max(reversed(columns), key=words, default=None)


def _speaker_column(rows: Sequence[Sequence[str]], others: Sequence[int]) -> int | None:
    """A column that holds a few short labels, again and again."""
    for column in others:
        values = [value.rstrip(":") for row in rows if (value := _cell(row, column))]
        named = sum(bool(re.fullmatch(r"[^\W\d]\S*(?: \S+){0,2}", value)) for value in values)
        repeated = len(set(values)) < len(values) and len(set(values)) <= 8
        if (
            2 * named > len(values)
            and 3 * len(values) > len(rows)
            and (repeated or any(map(is_role, values)))
        ):
            return column
    return None


def _find_columns(rows: Sequence[Sequence[str]]) -> _Columns:
    everything = range(max(map(len, rows), default=0))
    for index, row in enumerate(rows[:_HEADER_WITHIN]):
        names, below = [heading(cell) for cell in row], rows[index + 1 :]
        speaker, text, time = (
            [i for i, name in enumerate(names) if pattern.fullmatch(name)]
            for pattern in (_SPEAKER, _TEXT, _TIME)
        )
        roles = [(i, row[i].strip(" :")) for i, name in enumerate(names) if is_role(name)]
        if len(roles) > 1 and not speaker and not text:
            return _Columns(index, time=next(iter(time), None), by_speaker=tuple(roles))
        alone = sum(map(bool, names)) == 1 and any(sum(map(bool, r)) > 1 for r in below[:1])
        if (
            (speaker or text)
            and not alone
            and not (roles and not speaker and len(row) == 2 and not is_child(names[0]))
        ):
            said = _wordiest(below, text or [i for i in everything if i not in speaker])
            if (
                roles
                and not speaker
                and said is not None
                and is_child(names[said].split()[0].removesuffix("'s"))
            ):
                both = sorted([*roles, (said, "Child")])
                return _Columns(index, by_speaker=tuple(both))
            others = [i for i in everything if i != said]
            who = speaker[0] if speaker else _speaker_column(below, others)
            who = (
                who
                if speaker
                or any(is_role(_cell(r, who)) for r in below)
                or _SAMPLE.fullmatch(_cell(names, who))
                else None
            )
            return _Columns(index, said, who, next(iter(time), None))
    said = _wordiest(rows, everything)
    who = _speaker_column(rows, [i for i in everything if said is not None and i < said])
    return _Columns(text=said, speaker=who) if who is not None else _Columns()


def _refuse_several_samples(cells: Cells, columns: _Columns, file: str) -> None:
    for column, cell in enumerate(cells[columns.header][1] if columns.header >= 0 else ()):
        if _SAMPLE.fullmatch(heading(cell)) and column not in (columns.text, columns.speaker):
            body = [row for _, row in cells[columns.header + 1 :] if _cell(row, column)]
            pairs = {(_cell(row, columns.speaker), _cell(row, column)) for row in body}
            if len({speaker for speaker, _ in pairs}) < len(pairs) < len(body):
                message = f"The column '{cell}' shows that this table holds several samples."
                raise InputError(file, message, "Give each sample a file of its own.")


def _loose_rows(number: int, row: Sequence[str], *, aside: bool) -> Iterator[Row]:
    """A row outside any columns: a title, fields such as `Age | 5;7`, or a line of text."""
    filled = [cell.strip() for cell in row if cell.strip()]
    if len(filled) > 1 and fields.is_field(f"{filled[0].rstrip(':')}:"):
        pairs = zip(filled[::2], filled[1::2], strict=False)
        yield from (Row(number, f"{k.rstrip(':')}: {value}", aside=True) for k, value in pairs)
        return
    numbered = len(filled) > 1 and filled[0].rstrip(".").isdigit()
    for text in ", ".join(filled[numbered:]).split("\n"):
        yield Row(number, text, aside=aside and bool(text))


def rows_of_table(cells: Cells, file: str) -> list[Row]:
    top = {heading(cell) for _, row in cells[:1] for cell in row}
    if "langsample version" in top or ("file" in top and not any(map(_TEXT.fullmatch, top))):
        raise NotATranscriptError(file, is_results="langsample version" in top)
    columns = _find_columns([row for _, row in cells])
    if not columns.by_speaker:
        _refuse_several_samples(cells, columns, file)
    header = cells[columns.header][1] if columns.header >= 0 else None
    rows: list[Row] = []
    for index, (number, row) in enumerate(cells):
        if row == header or not any(map(str.strip, row)):
            continue
        label = _cell(row, columns.speaker).rstrip(": ") or None
        if columns.by_speaker:
            turns = [(who, _cell(row, column)) for column, who in columns.by_speaker]
        else:
            # Commas that were typed without quotes push the end of the speech past the header.
            overflow = row[len(header) :] if header and columns.text == len(header) - 1 else []
            turns = [(label or "", ", ".join(filter(None, (_cell(row, columns.text), *overflow))))]
        turns = [turn for turn in turns if turn[1]]
        if index < columns.header or not turns or fields.is_field(f"{label}:"):
            is_table = columns.text is not None or bool(columns.by_speaker)
            rows += _loose_rows(number, row, aside=is_table)
            continue
        seconds = clock_seconds(_cell(row, columns.time))
        for who, said in turns:
            if not who and rows and not rows[-1].aside and columns.speaker is not None:
                who = rows[-1].label or ""  # a merged or empty cell carries the speaker on
            for text in said.split("\n"):
                rows.append(Row(number, text, who or None, seconds=seconds))
                seconds = None
    return rows
