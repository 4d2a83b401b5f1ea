"""The short report for a terminal."""

import textwrap

from langsample.formats.records import as_saved
from langsample.formats.salt.write import utterance_text
from langsample.measures.names import DOMAINS, LABELS, OVERT_MARKING
from langsample.report import summary, tables
from langsample.report.analysis import Analysis
from langsample.report.tables import Cell, Table
from langsample.report.text import printable
from langsample.version import VERSION

_WIDTH = 96
_MOST_ROWS = 12
_MAIN = (
    "analysis_utterances intelligible_percent mlu_words mlu_morphemes total_words different_words "
    "subordination_index grammatical_percent finite_verb_percent error_utterances omitted_words "
    "omitted_morphemes word_errors utterance_errors mazes maze_word_percent"
)


def cell_text(cell: Cell) -> str:
    if isinstance(cell, str):
        return cell
    return (
        " ".join((cell.source or "").split()) if cell.malformed else utterance_text(as_saved(cell))
    )


def table_text(table: Table, most: int | None = None) -> str:
    rows = [list(map(cell_text, row)) for row in (table.header, *table.rows[:most]) if row]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = ["  " + "  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
    if most and len(table.rows) > most:
        lines.append(f"  and {len(table.rows) - most} more; --format html lists them all")
    return "\n".join((table.title, *lines))


def _wrapped(text: str) -> str:
    return textwrap.fill(text, _WIDTH)


def to_terminal(analysis: Analysis) -> str:
    transcript, measures = analysis.transcript, analysis.measures
    names = _MAIN.split() + (list(DOMAINS[OVERT_MARKING]) if analysis.sample.has_dialect else [])
    names += ["words_per_minute"] if measures["words_per_minute"].value is not None else []
    main = [
        (LABELS[n], tables.value_text(n, measures[n]), tables.working(n, measures[n]))
        for n in names
    ]
    age = f", age {transcript.age}" if transcript.age else ""
    blocks = [
        f"langsample {VERSION} report\n{transcript.file}: speaker {transcript.target}{age}",
        "\n".join(map(_wrapped, summary.sentences(analysis))),
        table_text(Table("Measures", (), main)),
    ]
    if analysis.standings:
        peers = tables.peers(analysis)
        short = Table(peers.title, peers.header[:5], [row[:5] for row in peers.rows])
        blocks.append(f"{table_text(short)}\n  {peers.note}")
    if reasons := tables.not_compared(analysis):
        blocks.append("\n".join(map(_wrapped, reasons)))
    if analysis.comparison is None:
        sets = tables.reference_sets()
        blocks[-1] += table_text(
            Table(" Name one with --reference, and give --age:", sets.header, sets.rows)
        )
    if analysis.sample.left_out:
        blocks.append(table_text(tables.left_out(analysis), _MOST_ROWS))
    blocks.append(_wrapped(summary.provenance(analysis)))
    return printable("\n\n".join(blocks)) + "\n"
