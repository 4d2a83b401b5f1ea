"""`study groups`: how well the features tell each pair of groups apart (Morley 2016, 7.2)."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np
from sklearn.metrics import roc_curve

from langsample.report.page import Block, Grid, Heading, Page, Plot, Series, Value
from langsample.research import parallel
from langsample.research.study import matching
from langsample.research.study.leave_pair_out import Result, Rows, auc_test, leave_pair_out
from langsample.research.study.percentiles import Tables, children
from langsample.research.study.plan import Model, Study, label
from langsample.transcript import InputError

_TYPICAL = ("td", "typical", "typ", "control", "controls", "tl", "nt")
_KEYS = (
    "group against features codes auc low high sensitivity specificity children against_children"
)
_HEADER = ("Features", "Codes", "AUC", "95% from", "95% to", "Sensitivity", "Specificity")


@dataclass(frozen=True)
class Contrast:
    """`study` holds only the children of these two groups."""

    group: str
    against: str
    study: Study

    def sides(self) -> tuple[list[Rows], list[Rows]]:
        cases, each = self.study.cases, children(self.study.cases)
        inside = [cases[rows[0]].group == self.group for rows in each]
        first, second = (
            [r for r, f in zip(each, inside, strict=True) if f is s] for s in (True, False)
        )
        return first, second


def _matched(contrast: Contrast, covariates: Sequence[str]) -> Contrast | None:
    sides = contrast.sides()
    table = np.array([[case.numbers[c] for c in covariates] for case in contrast.study.cases])
    kept = matching.matched(
        *(np.array([table[rows].mean(axis=0) for rows in side]) for side in sides)
    )
    if kept is None:
        return None
    rows = sorted(
        i for side, own in zip(sides, kept, strict=True) for child in own for i in side[child]
    )
    return Contrast(contrast.group, contrast.against, contrast.study.only(rows))


def contrasts(study: Study, match: Sequence[str]) -> tuple[list[Contrast], list[str]]:
    """Every pair of groups, with a typical group second, and notes on those that cannot be."""
    sizes = {
        c.group or "": {d.child for d in study.cases if d.group == c.group} for c in study.cases
    }
    names = sorted(sizes, key=lambda name: (name.lower() in _TYPICAL, name))
    small = [name for name in names if len(sizes[name]) < matching.FEWEST]
    notes = [
        f"{name} is left out, as it has fewer than {matching.FEWEST} children." for name in small
    ]
    found = []
    for a, b in combinations([name for name in names if name not in small], 2):
        rows = [i for i, case in enumerate(study.cases) if case.group in (a, b)]
        whole = Contrast(a, b, study.only(rows))
        if contrast := _matched(whole, match) if match else whole:
            found.append(contrast)
        if match:
            gone = sorted(
                {c.child for c in whole.study.cases}
                - {c.child for c in (contrast or whole).study.cases}
            )
            matched = (
                f"are matched on {', '.join(match)}, leaving out {', '.join(gone) or 'nobody'}"
            )
            notes.append(f"{a} and {b} {matched if contrast else 'are too unlike to be matched'}.")
    if not found:
        message = f"This needs two groups of {matching.FEWEST} children or more."
        raise InputError("", " ".join((message, *notes)), f"The groups are: {', '.join(names)}.")
    return found, notes


def _run(task: tuple[Tables, list[Rows], list[Rows]]) -> Result:
    return leave_pair_out(*task)


def _numbers(result: Result, seed: int) -> list[float]:
    return [result.auc, *result.interval(seed), result.sensitivity, result.specificity]


def _roc(model: Model, result: Result) -> Series:
    first, second = result.by_child
    false, true, _ = roc_curve([1] * len(first) + [0] * len(second), [*first, *second])
    return Series(f"{model[1]} ({result.auc:.2f})", false.tolist(), true.tolist())


def _blocks(contrast: Contrast, results: dict[Model, Result]) -> Iterator[Block]:
    study, (first, second) = contrast.study, contrast.sides()
    title = f"{contrast.group} against {contrast.against}"
    yield Heading(title)
    yield from study.left_out()
    note = (
        "AUC is the share of held-out pairs that are put in the right order, with its 95% interval."
        f" Sensitivity is for {contrast.group}, at even odds, with the groups weighed equally."
    )
    rows: list[list[Value]] = [
        [*model[::-1], *_numbers(result, study.seed)] for model, result in results.items()
    ]
    yield Grid(f"{title}: {len(first)} and {len(second)} children", _HEADER, rows, note)
    for source in study.profiles:
        curves = [_roc(model, result) for model, result in results.items() if model[0] == source]
        yield Plot(f"ROC, {source} codes", "1 - specificity", "Sensitivity", curves, True, True)
    tests = [
        (
            label(a),
            label(b),
            results[a].auc - results[b].auc,
            auc_test(results[a], results[b], study.seed),
        )
        for a, b in study.comparisons()
    ]
    if tests:
        header = ("Model", "Against", "AUC gap", "p")
        yield Grid(
            f"{title}: paired tests",
            header,
            tests,
            "Two-sided, and not corrected for their number.",
        )


@dataclass(frozen=True)
class GroupStudy:
    study: Study
    notes: Sequence[str]
    results: Sequence[tuple[Contrast, dict[Model, Result]]]

    def records(self) -> list[dict[str, Value]]:
        rows: Iterator[Sequence[Value]] = (
            (
                c.group,
                c.against,
                *model[::-1],
                *_numbers(result, c.study.seed),
                *map(len, c.sides()),
            )
            for c, results in self.results
            for model, result in results.items()
        )
        return [dict(zip(_KEYS.split(), row, strict=True)) for row in rows]

    def page(self, notes: Sequence[str] = ()) -> Page:
        blocks = [block for pair in self.results for block in _blocks(*pair)]
        return Page("Telling groups apart", [*notes, *self.notes, *blocks, *self.study.by_age()])


def study_groups(study: Study, match: Sequence[str] = ()) -> GroupStudy:
    found, notes = contrasts(study, match)
    tasks = [
        (Tables(c.study.design(model), c.study.cases, percentiles=study.percentiles), *c.sides())
        for c in found
        for model in study.models
    ]
    results = iter(parallel.each(_run, tasks, study.jobs, "leave-pair-out runs"))
    return GroupStudy(study, notes, [(c, {m: next(results) for m in study.models}) for c in found])
