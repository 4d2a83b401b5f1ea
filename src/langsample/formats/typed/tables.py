"""A table's cells into the rows of a typed document."""

import re
from collections.abc import Iterator, Sequence

from langsample.formats.header import AGE_FIELDS, clock_seconds
from langsample.formats.sheets import Cells
from langsample.formats.typed import fields
from langsample.formats.typed.columns import TEXT, Columns, cell_at, find_columns, heading, words_in
from langsample.formats.typed.roles import is_role
from langsample.formats.typed.rows import Row
from langsample.transcript import InputError, NotATranscriptError

_SAMPLE = re.compile(
    r"(?:target )?(?:child|participant|subject|client|student|sample|file|session)"
    r"(?: ?(?:id|name))?|transcript id|name|id|date|age"
)


def is_tab_separated(text: str) -> bool:
    """Whether plain text is a table: three columns, or two under a header."""
    rows = [line.strip().split("\t") for line in text[:20_000].split("\n") if line.strip()]
    widths = [sum(map(bool, row)) for row in rows]
    if 2 * sum(width > 1 for width in widths) <= len(rows):
        return False
    columns = find_columns(rows)
    wide = 2 * sum(width > 2 for width in widths) > len(rows)
    return columns.found and (wide or columns.header >= 0)


def is_form(cells: Cells) -> bool:
    """A table such as `Name | Maya | Age | 5;7`, which describes the sample."""
    keys = [f"{key.strip(' :')}:" for _, row in cells for key in row[::2] if key.strip()]
    people = [key for key in keys if is_role(key[:-1])]
    known = sum(map(fields.is_field, keys))
    names = all(fields.is_name(value) for _, row in cells for value in row[1::2])
    whole = 0 < known + len(people) >= 0.7 * len(keys) and len(set(people)) == len(people)
    return whole and (known > 0 or names)


def form_rows(number: int, row: Sequence[str]) -> Iterator[Row]:
    filled = [" ".join(cell.split()) for cell in row if cell.strip()]
    for key, value in zip(filled[::2], [*filled[1::2], ""], strict=False):
        yield Row(number, f"{key.rstrip(':')}: {value}".removesuffix(": "), aside=True)


def _facts(cells: Cells, columns: Columns, file: str) -> Iterator[Row]:
    """What columns such as `Age` say of the sample. Several values mean several samples."""
    number, header = cells[columns.header]
    for column, title in enumerate(header):
        name = heading(title)
        if _SAMPLE.fullmatch(name) and column not in (columns.text, columns.speaker):
            body = [row for _, row in cells[columns.header + 1 :] if cell_at(row, column)]
            pairs = {
                (cell_at(row, columns.speaker), cell_at(row, column))
                for row in body
                if row != header
            }
            if len({speaker for speaker, _ in pairs}) < len(pairs) < len(body):
                message = f"The column '{title}' shows that this table holds several samples."
                raise InputError(file, message, "Give each sample a file of its own.")
            if name in AGE_FIELDS and len({value for _, value in pairs}) == 1:
                yield Row(number, f"Age: {pairs.pop()[1]}", aside=True)


def _loose_rows(number: int, row: Sequence[str], *, aside: bool) -> Iterator[Row]:
    """A row outside any columns: a title, fields such as `Age | 5;7`, or a line of text."""
    filled = [cell.strip() for cell in row if cell.strip()]
    if len(filled) > 1 and (aside or fields.is_field(f"{filled[0].rstrip(':')}:")):
        yield from form_rows(number, row)
        return
    wordy = [cell for cell in filled if re.search(r"[^\W\d]", cell)] or filled
    for text in ", ".join(wordy).split("\n"):
        yield Row(number, text, aside=aside and bool(text))


def _turns(row: Sequence[str], header: Sequence[str], columns: Columns) -> list[tuple[str, str]]:
    if columns.by_speaker:
        return [(who, said) for column, who in columns.by_speaker if (said := cell_at(row, column))]
    # Commas that were typed without quotes push the end of the speech past the header.
    overflow = row[len(header) :] if header and columns.text == len(header) - 1 else []
    said = ", ".join(filter(None, (cell_at(row, columns.text), *overflow)))
    codes = re.findall(r"\[[^\[\]]+\]", cell_at(row, columns.codes))
    who = cell_at(row, columns.speaker).rstrip(": ")
    is_field = fields.is_field(f"{who}:") or fields.is_field(f"{cell_at(row, 0)}:")
    return [(who, " ".join((said, *codes)))] if said and not is_field else []


def _refuse_unclear(cells: Cells, file: str) -> None:
    grid = [row for _, row in cells]
    width = max(map(len, grid), default=0)
    filled = [
        c for c in range(width) if 2 * sum(bool(words_in([r], c)) for r in grid) > len(grid) > 1
    ]
    if len(filled) > 1:
        fix = "Head them Speaker and Utterance."
        raise InputError(
            file, "It is not clear which columns hold the speaker and the speech.", fix
        )


def rows_of_table(cells: Cells, file: str) -> list[Row]:
    top = {heading(cell) for _, row in cells[:1] for cell in row}
    if "langsample version" in top or ("file" in top and not any(map(TEXT.fullmatch, top))):
        raise NotATranscriptError(file, is_results="langsample version" in top)
    columns = find_columns([row for _, row in cells])
    if not columns.found:
        _refuse_unclear(cells, file)
    header = cells[columns.header][1] if columns.header >= 0 else []
    rows = list(_facts(cells, columns, file)) if header and not columns.by_speaker else []
    for index, (number, row) in enumerate(cells):
        if row == header or not any(map(str.strip, row)):
            continue
        turns = _turns(row, header, columns) if index > columns.header else []
        if not turns:
            rows += _loose_rows(number, row, aside=columns.found)
        seconds = clock_seconds(cell_at(row, columns.time))
        for who, said in turns:
            for text in said.split("\n"):
                rows.append(Row(number, text, who or None, seconds=seconds))
                seconds = None
    return rows
