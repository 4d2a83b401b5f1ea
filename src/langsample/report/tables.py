"""A report's tables as plain cells, which the terminal, HTML and Word each lay out."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import PurePath

from langsample.measures.contexts import Outcome
from langsample.measures.errors import is_fragment
from langsample.measures.measure import Measure
from langsample.measures.names import DOMAINS, LABELS, MORPHEMES, OVERT_MARKING, shown
from langsample.reference.catalogue import shipped_sets
from langsample.reference.comparison import SD_CAP, Standing
from langsample.report import explain
from langsample.report.analysis import Analysis
from langsample.report.summary import counted, goals, listed, ordinal
from langsample.transcript import Utterance
from langsample.transcript.errors import FRAGMENT

Cell = str | Utterance
_EXAMPLES = 4


@dataclass(frozen=True)
class Table:
    title: str
    header: tuple[str, ...]
    rows: Sequence[tuple[Cell, ...]]
    note: str = ""


def value_text(name: str, measure: Measure) -> str:
    return "not available" if measure.value is None else shown(name, measure.value)


def working(name: str, measure: Measure) -> str:
    """The counts behind a value, or why there is none."""
    if measure.unavailable or measure.denominator is None or name.startswith("moving_"):
        return measure.unavailable or ""
    joint = "of" if measure.scale == 100 else "/"
    return f"{measure.numerator:,g} {joint} {round(measure.denominator, 2):,g}"


def standing_label(name: str, standing: Standing) -> str:
    return LABELS[name] + (f" (first {standing.cut})" if standing.cut else "")


def _range(name: str, low: float, high: float) -> str:
    if name == "different_words":
        low, high = round(low), round(high)
    return f"{shown(name, low)} to {shown(name, high)}"


def _sd_score(score: float | None) -> str:
    if score is None:
        return "peers all alike"
    capped = "" if abs(score) < SD_CAP else " or less" if score < 0 else " or more"
    return f"{round(score, 1) + 0:+.1f}{capped}"


def peers(analysis: Analysis) -> Table:
    rows = [
        (
            standing_label(name, s),
            f"{shown(name, s.value)} ({_range(name, *s.interval)})",
            "{} ({} to {})".format(ordinal(s.percentile), *map(ordinal, s.percentile_interval)),
            _sd_score(s.sd_score),
            f"{shown(name, s.mean)} ({shown(name, s.sd).rstrip('%')})",
            _range(name, s.peers[0], s.peers[-1]),
            f"{len(s.peers)}, {s.ages[0]} to {s.ages[1]}",
        )
        for name, s in analysis.standings.items()
    ]
    header = (
        "Measure",
        "Child",
        "Percentile",
        "SD score",
        "Peer mean (SD)",
        "Peer range",
        "Peers, ages",
    )
    note = "Brackets give the 90% interval for the child's true level, from a sample this size."
    return Table("Compared with peers", header, rows, note)


def not_compared(analysis: Analysis) -> list[str]:
    """Why there is no comparison, or none for some measure."""
    comparison = analysis.comparison
    if comparison is None:
        named = (
            f"no reference set is for '{analysis.task}'" if analysis.task else "no task was named"
        )
        return [f"Not compared with peers: {named}."]
    if comparison.unavailable:
        return [f"Not compared with peers: {comparison.unavailable}."]
    reasons: dict[str, list[str]] = {}
    for name, why in comparison.withheld.items():
        reasons.setdefault(why, []).append(LABELS[name])
    return [f"{listed(names)}: not compared ({why})." for why, names in reasons.items()]


def reference_sets() -> Table:
    rows = [(s.about.name, s.about.title, s.ages, str(s.children)) for s in shipped_sets()]
    return Table("Reference sets", ("Name", "Task", "Ages", "Children"), rows)


def _domain(title: str, analysis: Analysis) -> Table:
    rows, missing = [], []
    for name, label in DOMAINS[title].items():
        measure = analysis.measures[name]
        if measure.value is None:
            missing.append(f"{label} ({measure.unavailable})")
        else:
            rows.append((label, shown(name, measure.value), working(name, measure)))
    note = f"Not available: {'; '.join(missing)}." if missing else ""
    if "grammatical_percent" in DOMAINS[title] and analysis.sample.has_dialect:
        note = f"Dialect forms are not counted here, so read Overt marking too. {note}".strip()
    return Table(title, ("Measure", "Value", "Working"), rows, note)


def domains(analysis: Analysis) -> list[Table]:
    skipped = (MORPHEMES,) if analysis.sample.has_dialect else (MORPHEMES, OVERT_MARKING)
    return [_domain(title, analysis) for title in DOMAINS if title not in skipped]


def errors(analysis: Analysis) -> Table:
    kinds: dict[str, list[int]] = {}
    for place, found in analysis.sample.errors.items():
        for error in found:
            codes = error.word.codes if error.word else ()
            target = next((code.target for code in codes if code.key == error.code), None)
            said = error.word.text if error.word else ""
            kinds.setdefault(explain.reason(error.code, target, said), []).append(place)
        if is_fragment(analysis.utterance(place)):
            kinds.setdefault(explain.reason(FRAGMENT), []).append(place)
    rows: list[tuple[Cell, ...]] = []
    for kind, places in sorted(kinds.items(), key=lambda item: -len(item[1])):
        for i, place in enumerate(list(dict.fromkeys(places))[:_EXAMPLES]):
            head = ("", "") if i else (kind[0].upper() + kind[1:], str(len(places)))
            rows.append((*head, analysis.utterance(place)))
    note = f"Up to {_EXAMPLES} examples of each kind." if rows else "No error was coded."
    return Table("Errors by kind", ("Kind", "Times", "In the child's words"), rows, note)


def _distraction(analysis: Analysis, place: int) -> tuple[int, int]:
    """The clearest example has the fewest errors, and about six words."""
    return len(analysis.sample.errors[place]), abs(len(analysis.utterance(place).spoken) - 6)


def morphemes(analysis: Analysis) -> Table:
    rows: list[tuple[Cell, ...]] = []
    unseen, weak = [], goals(analysis)
    for name, label in DOMAINS[MORPHEMES].items():
        measure = analysis.measures[name]
        own = [c for c in analysis.contexts if f"{c.morpheme}_percent" == name]
        if not own:
            unseen.append(label)
            continue
        missed = [c.place for c in own if c.outcome is not Outcome.CORRECT]
        places = missed or [context.place for context in own]
        example = analysis.utterance(min(places, key=partial(_distraction, analysis)))
        scores = (
            []
            if measure.value is None
            else [f"{working(name, measure)} ({shown(name, measure.value)})"]
        )
        if dialect := len(own) - int(measure.denominator or 0):
            scores.append(counted(dialect, "dialect form"))
        score = ", and ".join(scores)
        rows.append((label, score, "possible goal" if name in weak else "", example))
    note = "A goal is suggested below 80% correct, from four or more contexts."
    note += f" No context arose for: {'; '.join(unseen)}." if unseen else ""
    return Table(MORPHEMES, ("Morpheme", "Correct", "", "Example"), rows, note)


def left_out(analysis: Analysis) -> Table:
    rows = [
        (str(analysis.utterance(place).line or ""), reason.capitalize(), analysis.utterance(place))
        for place, reason in analysis.sample.left_out.items()
    ]
    counts = Counter(analysis.sample.left_out.values())
    note = (
        "; ".join(f"{n} {reason}" for reason, n in counts.items()) or "Every utterance was analysed"
    )
    return Table("Left out of the analysis", ("Line", "Why", "Utterance"), rows, f"{note}.")


def change(series: Sequence[Analysis]) -> Table:
    """One child's samples, oldest first. The last is tested against the first."""
    from langsample.reference.change import changes  # NumPy is slow to import

    first, last = series[0], series[-1]
    rows = []
    for name, found in changes(first.measures, last.measures).items():
        verdict = "too little to tell" if found.beyond_noise is None else "within sampling noise"
        if first.task != last.task:
            verdict = "different tasks"
        elif found.beyond_noise:
            verdict = "rose" if found.difference > 0 else "fell"
        values = (value_text(name, analysis.measures[name]) for analysis in series)
        rows.append((LABELS[name], *values, verdict))
    heads = (
        f"Age {a.transcript.age}" if a.transcript.age else PurePath(a.transcript.file).name
        for a in series
    )
    note = "A difference is called a change only when it exceeds the noise of the two samples."
    return Table("Change over time", ("Measure", *heads, "First to last"), rows, note)
