"""The full report as one HTML file that loads nothing from outside."""

from collections.abc import Iterable, Iterator
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined

from langsample.report import chart, display, explain, summary, tables
from langsample.report.document import Report


@cache
def templates() -> Environment:
    environment = Environment(
        loader=PackageLoader("langsample.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(chart=chart, explain=explain, summary=summary, tables=tables)
    environment.globals.update(show=display.show)
    return environment


def to_html(reports: Iterable[Report]) -> Iterator[str]:
    return templates().get_template("report.html").generate(reports=reports)
