"""Draw a `Plot`."""

import io
import warnings
from itertools import cycle
from typing import Any

from matplotlib import rc_context
from matplotlib.figure import Figure

from langsample.report.page import Plot
from langsample.report.text import printable

# Text stays text, and the same plot is always the same file.
_STYLE: Any = {"text.parse_math": False, "svg.fonttype": "none", "svg.hashsalt": "", "font.size": 9}


def to_svg(plot: Plot) -> str:
    with rc_context(_STYLE), warnings.catch_warnings(action="ignore"):  # the browser has the fonts
        figure = Figure(figsize=(4, 3.6), layout="constrained")
        axes = figure.subplots()
        drawn = []
        for series, marker in zip(plot.series, cycle("os^Dv")):
            style = "-" if plot.curves else ""
            alpha = 1 if plot.curves else 0.6
            size = 0 if plot.curves and len(series.x) > 30 else 3
            drawn += axes.plot(series.x, series.y, ls=style, marker=marker, ms=size, alpha=alpha)
        if plot.diagonal:
            corner = min(axes.get_xlim()[1], axes.get_ylim()[1])
            axes.axline((corner, corner), slope=1, color="grey", linewidth=0.6)
        if plot.curves:
            axes.set(xlim=(0, 1.02), ylim=(0, 1.02))
        axes.set(title=printable(plot.title), xlabel=printable(plot.x), ylabel=printable(plot.y))
        if any(labels := [printable(series.label) for series in plot.series]):
            axes.legend(drawn, labels, fontsize=7, frameon=False)
        text = io.StringIO()
        blank = dict.fromkeys(("Creator", "Date", "Format", "Type"))
        figure.savefig(text, format="svg", metadata=blank)
    return text.getvalue()[text.getvalue().index("<svg") :]
