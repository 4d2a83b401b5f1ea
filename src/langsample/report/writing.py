"""Write many analyses in one format, holding no more of them in memory than it needs."""

import json
from collections.abc import Iterable, Iterator
from enum import StrEnum
from typing import IO

from langsample.report import data, document, sheets, tables, terminal
from langsample.report.analysis import Analysis
from langsample.report.text import printable

Children = Iterable[list[Analysis]]  # each child's samples


class ReportFormat(StrEnum):
    TEXT = "text"
    HTML = "html"
    DOCX = "docx"
    CSV = "csv"
    XLSX = "xlsx"
    JSON = "json"


def _terminal(children: Children) -> Iterator[str]:
    gap = ""
    for series in children:
        for analysis in series:
            yield gap + terminal.to_terminal(analysis)
            gap = "\n\n"
        if len(series) > 1:
            change = tables.change(document.in_order(series))
            yield printable(f"\n{terminal.table_text(change)}\n  {change.note}\n")


def json_list(items: Iterable[str]) -> Iterator[str]:
    opening = "["
    for item in items:
        yield f"{opening}\n{item.strip()}"
        opening = ","
    yield "[]\n" if opening == "[" else "\n]\n"


def write_report(
    children: Children,
    format: ReportFormat,
    stream: IO[bytes],
    *,
    per_utterance: bool = False,
    to_file: bool = True,
) -> None:
    analyses = (analysis for series in children for analysis in series)
    reports = (report for series in children for report in document.reports(series))
    rows_of = data.utterance_rows if per_utterance else data.sample_rows
    records = (record for analysis in analyses for record in rows_of(analysis))
    text: Iterable[str] = ()
    match format:
        case ReportFormat.TEXT:
            text = _terminal(children)
        case ReportFormat.JSON:
            text = json_list(json.dumps(data.to_json(analysis)) for analysis in analyses)
        case ReportFormat.HTML:
            from langsample.report.html import to_html

            text = to_html(reports)
        case ReportFormat.DOCX:
            from langsample.report.word import write_docx

            write_docx(reports, stream)
        case ReportFormat.CSV:
            sheets.write_csv(records, stream, for_excel=to_file)
        case ReportFormat.XLSX:
            sheets.write_xlsx(records, stream)
    stream.writelines(chunk.encode("utf-8", "replace") for chunk in text)
