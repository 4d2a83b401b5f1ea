"""Put measured figures into the manual, between a pair of markers."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from langsample.report.page import Plot

DOCS = Path(__file__).parents[1] / "docs"


def number(value: float | None, digits: int = 3) -> str:
    return "" if value is None else f"{value:.{digits}f}"


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = (header, ["---"] * len(header), *rows)
    return "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines)


def publish(page: str, sections: dict[str, str], *, write: bool) -> None:
    """Print each section, and with `write` put it after `<!-- name -->` in the page."""
    for name, body in sections.items():
        print(f"{name}\n{body}\n")
    if write:
        text = (DOCS / page).read_text(encoding="utf-8")
        for name, body in sections.items():
            old = re.search(rf"<!-- {name} -->\n(.*?)<!-- end -->", text, re.DOTALL)
            if old is None:
                raise ValueError(f"{page} has no place for '{name}'")
            text = f"{text[: old.start(1)]}{body}\n{text[old.end(1) :]}"
        (DOCS / page).write_text(text, encoding="utf-8")


def picture(name: str, plot: Plot, *, write: bool) -> str:
    """The Markdown for a plot, which with `write` is saved among the manual's images."""
    from langsample.report.plots import to_svg

    if write:
        (DOCS / "images" / f"{name}.svg").write_text(to_svg(plot), encoding="utf-8")
    return f"![{plot.title}: {plot.y} against {plot.x}](images/{name}.svg)"
