"""Get the text out of Word documents and Excel workbooks."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, time
from typing import Any

from langsample.formats.limits import MAX_COLUMNS, MAX_ROWS
from langsample.formats.sheets import Cells
from langsample.formats.typed.columns import find_columns
from langsample.formats.typed.rows import Row
from langsample.formats.typed.tables import form_rows, is_form, rows_of_table
from langsample.transcript import InputError, NotATranscriptError

# Text as Word shows it with changes accepted and struck words gone. python-docx skips insertions.
_TEXT = """.//w:r[not(ancestor::w:del or ancestor::w:moveFrom or ancestor::w:txbxContent
    or w:rPr/w:strike[not(@w:val='0' or @w:val='false')])]"""
REPORT_MARK = "langsample report"  # in the properties of the documents that we write


@contextmanager
def _opening(file: str, kind: str) -> Iterator[None]:
    """The libraries raise errors of many types on a damaged file."""
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except InputError:
        raise
    except Exception as error:
        message = f"This is not {kind} that langsample can read."
        raise InputError(file, message, "Save it again as .docx, .xlsx or .txt.") from error


def _paragraph_text(paragraph: Any) -> str:
    return "".join(run.text for run in paragraph.xpath(_TEXT))


def _cell_text(cell: Any) -> str:
    return "\n".join(map(_paragraph_text, cell.xpath(".//w:p")))


class _Tables:
    """A document's tables in turn. One may describe the sample, or carry on the one before."""

    def __init__(self, file: str) -> None:
        self.file = file
        self.header: Cells = []

    def rows(self, cells: Cells) -> list[Row]:
        columns = find_columns([row for _, row in cells])
        width = max((len(row) for _, row in cells), default=0)
        if columns.header < 0 and self.header and width == len(self.header[0][1]):
            return rows_of_table(self.header + cells, self.file)
        if is_form(cells) or (width > 2 and not columns.found):
            return [found for number, row in cells for found in form_rows(number, row)]
        self.header = cells[columns.header : columns.header + 1] if columns.header >= 0 else []
        return rows_of_table(cells, self.file)


def rows_of_document(data: bytes, file: str) -> list[Row]:
    """Paragraphs and table rows, numbered in the order in which they stand."""
    import docx

    rows: list[Row] = []
    line, tables = 0, _Tables(file)
    with _opening(file, "a Word document"):
        document = docx.Document(io.BytesIO(data))
        about = document.core_properties
        if about.category == REPORT_MARK:
            raise NotATranscriptError(file, is_results=about.last_modified_by == about.author)
        for block in document.element.body.xpath(
            "(.//w:p|.//w:tbl)[not(ancestor::w:tbl or ancestor::w:p)]"
        ):
            if block.tag.endswith("}tbl"):
                cells = [[_cell_text(cell) for cell in row.tc_lst] for row in block.tr_lst]
                rows += tables.rows(list(enumerate(cells, line + 1)))
                line += len(cells)
                continue
            heading = (block.style or "").lower().startswith(("heading", "title", "subtitle"))
            for text in _paragraph_text(block).split("\n"):
                line += 1
                rows.append(Row(line, text, aside=heading and bool(text.strip())))
    return rows


def _value(cell: Any) -> str:
    """The cell as Excel shows it: it stores a typed `0:35` as thirty-five minutes."""
    value = cell.value
    if isinstance(value, time) and "s" not in cell.number_format:
        return f"{value.hour}:{value.minute:02}"
    if isinstance(value, datetime):
        return value.date().isoformat()
    return "" if value is None else str(value)


def sheet_cells(data: bytes, file: str) -> Cells:
    """The cells of the workbook's one visible sheet that holds something."""
    import openpyxl

    filled: dict[str, Cells] = {}
    with _opening(file, "an Excel workbook"):
        workbook = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
        for sheet in workbook.worksheets:
            sheet.reset_dimensions()  # some programs record a wrong size
            values = sheet.iter_rows(max_row=MAX_ROWS + 1, max_col=MAX_COLUMNS)
            cells = [
                (number, [_value(cell) for cell in row])
                for number, row in enumerate(values, 1)
                if any(cell.value is not None for cell in row)
            ]
            if cells and cells[-1][0] > MAX_ROWS:
                raise InputError(file, f"This sheet has over {MAX_ROWS:,} rows.")
            if cells and sheet.sheet_state == "visible":
                filled[sheet.title] = cells
    tables = {name: cells for name, cells in filled.items() if len(cells) > 2} or filled
    if len(tables) > 1:
        message = f"This workbook has several filled sheets: {', '.join(tables)}."
        raise InputError(file, message, "Save the one that you want as a file of its own.")
    if not tables:
        raise InputError(file, "This file is empty.")
    return next(iter(tables.values()))
