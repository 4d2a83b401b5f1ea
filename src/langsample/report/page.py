"""A page of research results as plain data, and its text, JSON and HTML."""

import json
import math
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from enum import StrEnum

from langsample.report.tables import Table
from langsample.report.terminal import table_text
from langsample.report.text import printable
from langsample.version import VERSION

Value = str | int | float | None
_MOST_ROWS = 30  # in a terminal


class PageFormat(StrEnum):
    TEXT = "text"
    HTML = "html"
    JSON = "json"


@dataclass(frozen=True)
class Heading:
    text: str


@dataclass(frozen=True)
class Grid:
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[Value]]
    note: str = ""

    def as_table(self) -> Table:
        rows = [tuple(map(shown, row)) for row in self.rows]
        return Table(self.title, tuple(self.header), rows, self.note)

    def records(self) -> list[dict[str, Value]]:
        return [dict(zip(self.header, map(_finite, row), strict=True)) for row in self.rows]


@dataclass(frozen=True)
class Series:
    label: str
    x: Sequence[float]
    y: Sequence[float]


@dataclass(frozen=True)
class Plot:
    """`curves` are joined by lines, on axes from 0 to 1. Other series are scattered points."""

    title: str
    x: str
    y: str
    series: Sequence[Series]
    curves: bool = False
    diagonal: bool = False


Block = Heading | Grid | Plot | str


@dataclass(frozen=True)
class Page:
    title: str
    blocks: Sequence[Block]


def _finite(value: Value) -> Value:
    return None if isinstance(value, float) and not math.isfinite(value) else value


def shown(value: Value) -> str:
    value = _finite(value)
    if isinstance(value, float):
        return "<0.001" if 0 < value < 0.0005 else f"{value:.3f}"
    return "" if value is None else f"{value:,}" if isinstance(value, int) else value


def _text(page: Page) -> Iterator[str]:
    yield page.title
    blocks = [block for block in page.blocks if not isinstance(block, Plot)]
    for block in blocks[:-1] if blocks and isinstance(blocks[-1], Heading) else blocks:
        if isinstance(block, Grid):
            table = table_text(block.as_table(), _MOST_ROWS)
            yield "\n".join((table, *textwrap.wrap(block.note, 96)))
        elif isinstance(block, Heading):
            yield block.text.upper()
        elif isinstance(block, str):
            yield textwrap.fill(block, 96)
    if any(isinstance(block, Plot) for block in page.blocks):
        yield "--format html adds the plots."


def _json(page: Page) -> str:
    grids = [b for b in page.blocks if isinstance(b, Grid)]
    data = {
        "title": page.title,
        "version": VERSION,
        "notes": [block for block in page.blocks if isinstance(block, str)],
        "tables": [{"title": g.title, "note": g.note, "rows": g.records()} for g in grids],
        "plots": [asdict(block) for block in page.blocks if isinstance(block, Plot)],
    }
    return json.dumps(data, ensure_ascii=False, indent=1) + "\n"


def _html(page: Page) -> str:
    from langsample.report.html import templates  # Jinja and Matplotlib are slow to load
    from langsample.report.plots import to_svg

    blocks = [(type(block).__name__, block) for block in page.blocks]
    template = templates().get_template("page.html")
    return template.render(title=page.title, blocks=blocks, to_svg=to_svg, version=VERSION)


def render(page: Page, format: PageFormat) -> str:
    if format is PageFormat.TEXT:
        return printable("\n\n".join(_text(page))) + "\n"
    return _html(page) if format is PageFormat.HTML else _json(page)
