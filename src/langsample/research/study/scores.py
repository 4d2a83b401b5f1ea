"""`study scores`: how well the features predict each test score (Morley 2016, 7.1)."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
from scipy import stats

from langsample.report.page import Block, Grid, Heading, Page, Plot, Series, Value
from langsample.research import parallel
from langsample.research.significance import paired_test
from langsample.research.study import regression
from langsample.research.study.features import CLINICAL, Case, Design, Floats, Profile, design
from langsample.research.study.percentiles import children
from langsample.research.study.plan import Model, Study, label
from langsample.transcript import InputError

FEWEST = 8  # children
_KEYS = ("score", "features", "codes", "children", "columns", "method", "tau", "p", "corrected_p")
_HEADER = ("Features", "Codes", "Children", "Columns", "Method", "Tau", "p", "Corrected p")
_HALVINGS, _CLINICAL_HALVINGS = 100, 10  # the clinical measures are slow to take again


def _tau(pairs: Floats) -> float:
    return float(stats.kendalltau(*pairs.T).statistic)


def _predicted(cases: Sequence[Case], score: str, percentiles: bool, table: Design) -> Floats:
    return regression.leave_one_out(table, cases, score, percentiles)


def _from_profiles(study: Study, name: str, score: str, profiles: Sequence[Profile]) -> Floats:
    table = design(name, study.cases, profiles, study.covariates)
    return _predicted(study.cases, score, study.percentiles, table)


@dataclass(frozen=True)
class Prediction:
    """`study` holds only the cases that have this score."""

    score: str
    study: Study
    results: dict[Model, Floats]

    def rows(self) -> Iterator[list[Value]]:
        for model, pairs in self.results.items():
            columns = len(self.study.design(model).names)
            method = "ridge" if regression.needs_ridge(columns, len(pairs)) else "least squares"
            # Leaving one out makes a useless model correlate negatively, so only a rise counts.
            p = float(stats.kendalltau(*pairs.T, alternative="greater").pvalue)
            corrected = min(p * len(self.study.sets), 1.0)
            yield [*model[::-1], len(pairs), columns, method, _tau(pairs), p, corrected]

    def _stability(self, model: Model) -> Iterator[str]:
        study = self.study.only(
            [i for i, p in enumerate(self.study.profiles[model[0]]) if len(p.counts["tokens"]) > 1]
        )
        if len(children(study.cases)) < FEWEST:
            return
        count = _CLINICAL_HALVINGS if model[1] == CLINICAL else _HALVINGS
        predict = partial(_from_profiles, study, model[1], self.score)
        seeds = np.array_split(study.seed + np.arange(count), 5)
        work = partial(regression.split_half, predict, study.profiles[model[0]])
        found = np.concatenate(
            parallel.each(work, [s.tolist() for s in seeds], study.jobs, "split halves")
        )
        yield (
            f"Split-half stability of {label(model)}: predictions from two random halves of each"
            f" sample correlate at r = {found.mean():.3f}, on average over {count} splits."
        )

    def blocks(self) -> Iterator[Block]:
        study, results, rows = self.study, self.results, list(self.rows())
        yield Heading(self.score)
        yield from study.left_out()
        note = (
            "Kendall's tau is between observed and held-out predicted scores. Its p is one-sided,"
            " and corrected for the number of feature sets (Bonferroni)."
        )
        if any("ridge" in row for row in rows):
            note += " With over a third as many columns as children, ridge replaces least squares."
        yield Grid(f"Predicting {self.score}", _HEADER, rows, note)
        for model, pairs in results.items():
            yield Plot(
                label(model),
                "Observed",
                "Predicted",
                [Series("", *pairs.T.tolist())],
                diagonal=True,
            )
        tests = [
            (
                label(a),
                label(b),
                _tau(results[a]) - _tau(results[b]),
                paired_test(results[a], results[b], _tau, study.seed),
            )
            for a, b in study.comparisons()
        ]
        if tests:
            note = "Two-sided, and not corrected for their number."
            yield Grid(
                f"{self.score}: paired tests", ("Model", "Against", "Tau gap", "p"), tests, note
            )
        best = max(results, key=lambda model: np.nan_to_num(_tau(results[model]), nan=-1))
        gains = regression.importance(
            study.design(best), study.cases, self.score, study.percentiles, study.seed
        )
        yield Grid(
            f"{self.score}: relative importance in {label(best)}",
            ("Feature", "Share of the variance"),
            sorted(gains.items(), key=lambda item: -item[1]),
            "For the best model, fitted to all the children: so the sum flatters it.",
        )
        yield from self._stability(best)


@dataclass(frozen=True)
class ScoreStudy:
    study: Study
    notes: Sequence[str]
    predictions: Sequence[Prediction]

    def records(self) -> list[dict[str, Value]]:
        return Grid(
            "", _KEYS, [[p.score, *row] for p in self.predictions for row in p.rows()]
        ).records()

    def page(self, notes: Sequence[str] = ()) -> Page:
        blocks = [block for prediction in self.predictions for block in prediction.blocks()]
        return Page("Predicting scores", [*notes, *self.notes, *blocks, *self.study.by_age()])


def study_scores(study: Study, scores: Sequence[str]) -> ScoreStudy:
    predictions, notes = [], []
    for score in scores:
        own = study.only([i for i, case in enumerate(study.cases) if score in case.numbers])
        if len(children(own.cases)) < FEWEST or len({c.numbers[score] for c in own.cases}) < 2:
            notes.append(f"Predicting {score} needs {FEWEST} children who have it, not all alike.")
            continue
        work = partial(_predicted, own.cases, score, own.percentiles)
        found = parallel.each(work, list(map(own.design, own.models)), own.jobs, score)
        predictions.append(Prediction(score, own, dict(zip(own.models, found, strict=True))))
    if not predictions:
        raise InputError("", " ".join(notes))
    return ScoreStudy(study, notes, predictions)
