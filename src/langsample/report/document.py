"""What a full report holds, in order, for HTML and Word to lay out."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import PurePath

from langsample.report import summary, tables
from langsample.report.analysis import Analysis
from langsample.report.tables import Table
from langsample.version import VERSION


@dataclass(frozen=True)
class Report:
    """One sample. The latest of a child's several samples carries the `change` among them."""

    analysis: Analysis
    facts: list[tuple[str, str]]
    sentences: list[str]
    change: Table | None
    about: list[tuple[str, str]]


def _facts(analysis: Analysis) -> list[tuple[str, str]]:
    transcript, comparison = analysis.transcript, analysis.comparison
    facts = {
        "Age": transcript.age and "{} years {} months".format(*divmod(transcript.age.months, 12)),
        "Date": transcript.info("DOE") or transcript.info("Date"),
        "Task": comparison.reference.about.title if comparison else analysis.task,
        "File": PurePath(transcript.file).name if analysis.name else None,
    }
    return [(key, str(value)) for key, value in facts.items() if value]


def _about(analysis: Analysis) -> list[tuple[str, str]]:
    model = f", model {analysis.transcript.model}" if analysis.transcript.model else ""
    about = {"Coding": summary.provenance(analysis), "Made with": f"langsample {VERSION}{model}"}
    if analysis.comparison:
        reference = analysis.comparison.reference
        size = f"{reference.children} children, serving ages {reference.ages}."
        about |= {
            "Reference set": f"{reference.about.title}. {reference.about.origin} {size}",
            "How the peers were sampled": reference.about.elicitation,
            "How the peers were coded": reference.about.coding,
            "Credit": reference.about.credit,
        }
    return [(key, value) for key, value in about.items() if value]


def in_order(series: Sequence[Analysis]) -> list[Analysis]:
    """By age where every sample has one, and otherwise as given."""
    ages = [analysis.transcript.age.months for analysis in series if analysis.transcript.age]
    if len(ages) < len(series):
        return list(series)
    return [analysis for _, analysis in sorted(zip(ages, series, strict=True), key=lambda p: p[0])]


def reports(series: Sequence[Analysis]) -> list[Report]:
    """A report for each of one child's samples, the latest first."""
    ordered = in_order(series)
    change = tables.change(ordered) if len(ordered) > 1 else None
    return [
        Report(a, _facts(a), summary.sentences(a), change if a is ordered[-1] else None, _about(a))
        for a in reversed(ordered)
    ]
