"""Cross-validation by child, and the cross-corpus matrix (Morley 2016, 5.4 and 5.5)."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from langsample.annotation.detector import Predictor
from langsample.methods import splits
from langsample.report.page import Grid, Value
from langsample.research import parallel
from langsample.research.evaluation import Exam, Outcome
from langsample.transcript import InputError, Transcript

Fit = Callable[[Sequence[Transcript]], Predictor]


def by_child(transcripts: Sequence[Transcript], folds: int, seed: int) -> list[list[int]]:
    """With `folds` at 0, each child is left out in turn."""
    children = len({transcript.child for transcript in transcripts})
    if children < 2:
        raise InputError("", "Folds need samples of two children or more, and these are of one.")
    return splits.fold_places(transcripts, folds or children, seed)


def _fold(fit: Fit, exam: Exam, transcripts: Sequence[Transcript], places: list[int]) -> Outcome:
    taught, held = splits.apart(transcripts, places)
    return exam.sit("", fit(taught), held)


def cross_validate(
    name: str,
    fit: Fit,
    exam: Exam,
    transcripts: Sequence[Transcript],
    places: list[list[int]],
    jobs: int,
) -> Outcome:
    """Each transcript as coded by a model that did not see its child, in the order given."""
    parts = parallel.each(partial(_fold, fit, exam, transcripts), places, jobs, "folds")
    outcome = Outcome.joined(name, parts)
    by_place = dict(zip((i for fold in places for i in fold), outcome.samples, strict=True))
    outcome.samples = [by_place[i] for i in range(len(transcripts))]
    return outcome


def _row(
    fit: Fit, exam: Exam, tests: Sequence[Sequence[Transcript]], taught: Sequence[Transcript]
) -> list[Outcome]:
    model = fit(taught)
    return [exam.sit("", model, held) for held in tests]


def cross_corpus(
    fit: Fit, exam: Exam, groups: Mapping[str, Sequence[Transcript]], seed: int, jobs: int
) -> list[Grid]:
    """Train on each group and on all, and test on a held-out fifth of each group's children."""
    held_out = {own[i].child for own in groups.values() for i in by_child(own, 5, seed)[0]}
    tests = [[t for t in own if t.child in held_out] for own in groups.values()]
    sets = [[t for t in own if t.child not in held_out] for own in groups.values()]
    sets.append([t for own in sets for t in own])
    found = parallel.each(partial(_row, fit, exam, tests), sets, jobs, "models")
    grids = []
    for measure, title in (
        ("maze words", "Maze words"),
        ("error utterances", "Utterances with an error"),
    ):
        rows: list[list[Value]] = [
            [name, *(outcome.tallies[measure].f1 for outcome in row)]
            for name, row in zip([*groups, "all pooled"], found, strict=True)
        ]
        if any(value is not None for row in rows for value in row[1:]):
            note = "Each column is scored on a held-out fifth of that group's children."
            grids.append(Grid(f"{title}: F1", ("Trained on", *groups), rows, note))
    return grids
