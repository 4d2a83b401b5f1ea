"""The tables and plots that compare systems on the same reference."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from langsample.report.page import Block, Grid, Heading, Plot, Series, Value
from langsample.research.error_kinds import by_kind
from langsample.research.evaluation import Outcome
from langsample.research.scoring import CODE
from langsample.research.significance import ROUNDS, f1_test

MEASURES = {
    "maze words": "Maze words (tagging)",
    "maze brackets": "Whole mazes (bracketing)",
    "edited words": "Edited words (RC and NC)",
    "FL": "Fillers (FL)",
    "RC": "Rough copies (RC)",
    "NC": "Non-copies (NC)",
    "edited utterances": "Utterances with an edit",
    "fluent text": "Exact fluent text (SU_match)",
    "error utterances": "Utterances with an error (UTTERANCE)",
    "error counts": "Error codes (ERROR)",
    "error sets": "Distinct error codes (ERROR-SET)",
    "error codes": "Error codes in their place",
    "error targets": "Targets of the errors found",
    "slashes": "Bound morphemes",
    "clauses": "Clause counts",
}
_MAIN = ("maze words", "maze brackets", "error utterances", "error counts", "error sets")
_COLUMNS = ("Precision", "Recall", "F1", "In the reference", "Found")


def _scored(outcome: Outcome, measure: str) -> bool:
    return measure in outcome.tallies and bool(outcome.tallies[measure].rows)


def _numbers(outcome: Outcome, measure: str) -> list[Value]:
    tally = outcome.tallies[measure]
    return [tally.precision, tally.recall, tally.f1, tally.given, tally.found]


def scores(outcomes: Sequence[Outcome], title: str = "Scores") -> Grid:
    rows = [
        [label, outcome.name, *_numbers(outcome, measure)]
        for measure, label in MEASURES.items()
        for outcome in outcomes
        if _scored(outcome, measure)
    ]
    return Grid(title, ("Measure", "System", *_COLUMNS), rows)


def by_code(outcomes: Sequence[Outcome]) -> Iterator[Grid]:
    codes = sorted({key for outcome in outcomes for key in outcome.tallies if key.startswith(CODE)})
    rows = [
        [key.removeprefix(CODE), outcome.name, *_numbers(outcome, key)]
        for key in codes
        for outcome in outcomes
        if _scored(outcome, key)
    ]
    if rows:
        yield Grid(
            "Each code, in its place", ("Code", "System", *_COLUMNS), rows, "* is an omitted word."
        )


def curves(outcomes: Sequence[Outcome], measure: str) -> Plot:
    series = []
    for outcome in outcomes:
        if points := outcome.curve(measure):
            area = outcome.area(measure)
            label = outcome.name + (f" ({area:.2f})" if area else "")
            series.append(Series(label, *zip(*points, strict=True)))
    return Plot(MEASURES[measure], "Recall", "Precision", series, curves=True)


def _tests(outcomes: Sequence[Outcome], seed: int) -> Iterator[list[Value]]:
    for measure in _MAIN:
        for a, b in combinations((o for o in outcomes if _scored(o, measure)), 2):
            first, second = a.tallies[measure], b.tallies[measure]
            gap = (first.f1 or 0.0) - (second.f1 or 0.0)
            yield [MEASURES[measure], a.name, b.name, gap, f1_test(first, second, seed)]


def compare(outcomes: Sequence[Outcome], seed: int) -> Iterator[Block]:
    from langsample.research.extrinsic import extrinsic  # `train` shows scores without SciPy

    yield scores(outcomes)
    if tests := list(_tests(outcomes, seed)):
        note = f"Two-sided, by swapping utterances at random {ROUNDS:,} times."
        yield Grid("Paired tests", ("Measure", "System", "Against", "F1 gap", "p"), tests, note)
    drawn = [measure for measure in _MAIN if any(o.curve(measure) for o in outcomes)]
    if drawn:
        yield Heading("Precision against recall")
        areas = [[MEASURES[m], o.name, o.area(m)] for m in drawn for o in outcomes if o.curve(m)]
        yield Grid("Area under the curve", ("Measure", "System", "Area"), areas)
        yield from (curves(outcomes, measure) for measure in drawn)
    if coding := [outcome for outcome in outcomes if _scored(outcome, "error utterances")]:
        yield Heading("Errors")
        yield from by_code(coding)
        yield from (by_kind(outcome.name, outcome.pairs) for outcome in coding)
    if blocks := [block for outcome in outcomes for block in extrinsic(outcome, seed)]:
        yield Heading("Statistics that depend on mazes")
        yield from blocks
