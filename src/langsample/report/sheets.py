"""Rows of results as CSV or .xlsx. Users' text stays text, and never becomes a formula."""

import csv
import io
import json
import re
import tempfile
from collections.abc import Iterable, Iterator
from typing import IO, Any

from langsample.report.data import Record
from langsample.report.text import printable

_FORMULA = re.compile(r"\s*[=+\-@]|[\t\r]")


def _table(records: Iterable[Record]) -> Iterator[list[Any]]:
    """The header, then the rows. Rows wait in a nameless file until every code has been seen."""
    columns: dict[str, None] = {}
    with tempfile.TemporaryFile("w+", encoding="utf-8") as waiting:
        for record in records:
            columns |= dict.fromkeys(record)
            waiting.write(json.dumps(record) + "\n")
        counts = sorted(name for name in columns if name.startswith("count "))
        names = [name for name in columns if not name.startswith("count ")]
        if columns:
            yield [*names, *counts]
        waiting.seek(0)
        for record in map(json.loads, waiting):
            values = (record.get(name) for name in names)
            rounded = [round(v, 4) if isinstance(v, float) else v for v in values]
            yield rounded + [record.get(name, 0) for name in counts]


def write_csv(records: Iterable[Record], stream: IO[bytes], *, for_excel: bool) -> None:
    """Excel needs a byte order mark to see UTF-8, and a pipe is better without."""
    text = io.TextIOWrapper(stream, "utf-8-sig" if for_excel else "utf-8", "replace", newline="")
    writer = csv.writer(text)
    for row in _table(records):
        writer.writerow(f"'{v}" if isinstance(v, str) and _FORMULA.match(v) else v for v in row)
    text.detach()


def write_xlsx(records: Iterable[Record], stream: IO[bytes]) -> None:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell

    workbook = Workbook(write_only=True)
    sheet = workbook.create_sheet("langsample")
    sheet.freeze_panes = "B2"

    def cell(value: Any) -> Any:
        if not isinstance(value, str):
            return value
        text = WriteOnlyCell(sheet, printable(value))
        text.data_type = "s"
        return text

    for row in _table(records):
        sheet.append([cell(value) for value in row])
    workbook.save(stream)
