"""The summary and tables as a Word document, to edit and paste from."""

from collections.abc import Iterable
from typing import IO, Any

import docx
from docx.shared import Inches, Pt

from langsample.formats.typed.office import REPORT_MARK
from langsample.report import summary, tables
from langsample.report.document import Report
from langsample.report.tables import Table
from langsample.report.terminal import cell_text
from langsample.report.text import printable

_PAGE_WIDTH = 6.9  # inches between the margins, on Letter or A4


def _add_table(document: Any, table: Table) -> None:
    document.add_heading(table.title, 2)
    if table.rows:
        rows = [[printable(cell_text(cell)) for cell in row] for row in (table.header, *table.rows)]
        needs = [min(max(map(len, column)), 60) + 4 for column in zip(*rows, strict=True)]
        grid = document.add_table(0, len(needs), style="Light List Accent 1")
        grid.autofit = False
        for column, need in zip(grid.columns, needs, strict=True):
            column.width = Inches(_PAGE_WIDTH * need / sum(needs))
        for number, row in enumerate(rows):
            for cell, text in zip(grid.add_row().cells, row, strict=True):
                run = cell.paragraphs[0].add_run(text)
                run.font.size, run.bold = Pt(9), number == 0
    if table.note:
        document.add_paragraph().add_run(table.note).italic = True


def write_docx(reports: Iterable[Report], stream: IO[bytes]) -> None:
    document = docx.Document()
    about = document.core_properties
    about.author = about.last_modified_by = "langsample"
    about.category, about.comments = REPORT_MARK, ""
    document.styles["Normal"].font.name = "Calibri"
    document.sections[0].left_margin = document.sections[0].right_margin = Inches(0.7)
    for number, report in enumerate(reports):
        analysis = report.analysis
        title = document.add_heading(printable(f"Language sample report: {analysis.title}"), 1)
        title.paragraph_format.page_break_before = number > 0
        document.add_paragraph(printable("    ".join(f"{key}: {v}" for key, v in report.facts)))
        document.add_heading("What stands out", 2)
        for sentence in (
            *report.sentences,
            *tables.not_compared(analysis),
            summary.caution(analysis),
        ):
            document.add_paragraph(printable(sentence))
        for table in filter(
            None,
            (
                report.change,
                tables.peers(analysis) if analysis.standings else None,
                *tables.domains(analysis),
                tables.errors(analysis),
                tables.morphemes(analysis),
                tables.left_out(analysis),
            ),
        ):
            _add_table(document, table)
        document.add_heading("How this report was made", 2)
        for key, value in report.about:
            document.add_paragraph(printable(f"{key}: {value}"))
    document.save(stream)
