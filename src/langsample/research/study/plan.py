"""A study's data and choices, and the parts of its report that both kinds of study have."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Self

from langsample.report.page import Block, Heading, Plot, Series, Value
from langsample.research.study.features import AGE, SETS, UM_UH, Case, Design, Profile, design

Model = tuple[str, str]  # a source of codes, and a feature set
_PLOTTED = (
    UM_UH,
    "tokens, mean",
    "mazes, mean",
    "errors, mean",
    "mlu_morphemes",
    "grammatical_percent",
)


@dataclass(frozen=True)
class Study:
    """`profiles` has, for each source of codes, one for each case."""

    cases: Sequence[Case]
    profiles: Mapping[str, Sequence[Profile]]
    sets: Sequence[str] = tuple(SETS)
    covariates: Sequence[str] = ()
    percentiles: bool = False
    seed: int = 1
    jobs: int = 0

    @property
    def models(self) -> list[Model]:
        return [(source, name) for source in self.profiles for name in self.sets]

    def comparisons(self) -> list[tuple[Model, Model]]:
        """The pairs of models that differ in their feature set alone, or in their codes alone."""
        return [(a, b) for a, b in combinations(self.models, 2) if a[0] == b[0] or a[1] == b[1]]

    def only(self, rows: Sequence[int]) -> Self:
        profiles = {source: [each[i] for i in rows] for source, each in self.profiles.items()}
        return replace(self, cases=[self.cases[i] for i in rows], profiles=profiles)

    def design(self, model: Model) -> Design:
        return design(model[1], self.cases, self.profiles[model[0]], self.covariates)

    def columns(self, source: str) -> dict[str, list[float]]:
        designs = (self.design((source, name)) for name in self.sets)
        return {n: c for d in designs for n, c in zip(d.names, d.table.T.tolist(), strict=True)}

    def table(self) -> Iterator[dict[str, Value]]:
        """Every raw feature of every case, to export."""
        for source in self.profiles:
            columns = self.columns(source)
            for i, case in enumerate(self.cases):
                about: dict[str, Value] = {
                    "file": case.file,
                    "child": case.child,
                    "group": case.group,
                }
                yield {
                    **about,
                    "codes": source,
                    **case.numbers,
                    **{n: c[i] for n, c in columns.items()},
                }

    def left_out(self) -> Iterator[str]:
        for source in self.profiles:
            lacking = (
                feature for name in self.sets for feature in self.design((source, name)).left_out
            )
            if names := ", ".join(dict.fromkeys(lacking)):
                yield f"Left out, as missing or never varying ({source} codes): {names}."

    def by_age(self) -> Iterator[Block]:
        """Figure 7.1."""
        columns = self.columns(next(iter(self.profiles)))
        if plotted := [name for name in _PLOTTED if name in columns]:
            yield Heading("Features by age and group")
        for name in plotted:
            groups: dict[str, list[tuple[float, float]]] = {}
            for case, value in zip(self.cases, columns[name], strict=True):
                groups.setdefault(case.group or "", []).append(
                    (round(case.numbers[AGE] / 12, 2), round(value, 3))
                )
            series = [
                Series(group, *zip(*points, strict=True))
                for group, points in sorted(groups.items())
            ]
            yield Plot(name, "Age in years", name, series)


def label(model: Model) -> str:
    return f"{model[1]}, {model[0]} codes"
