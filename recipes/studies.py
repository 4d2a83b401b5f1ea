"""Ask the questions of Morley's chapter 7 of the public corpora, and fill docs/study.md.

python -m recipes.studies DATA CACHE [--jobs N] [--write]
"""

from collections.abc import Sequence
from functools import partial

from langsample.api import study_codes
from langsample.api.models import shipped_model
from langsample.report.page import Value
from langsample.research.study.features import AGE, CLINICAL, SETS, Case, Profile
from langsample.research.study.groups import study_groups
from langsample.research.study.plan import Study
from langsample.research.study.scores import study_scores
from langsample.transcript import DEFAULT_SETTINGS, Layer, Transcript
from recipes import corpora
from recipes.pages import number, publish, table
from recipes.runs import Run

# Nadig has no mazes to learn from, and the other two are small, so their folds are shared.
FOLDED_TOGETHER = (("ENNI",), ("Gillam",), ("Eigsti", "Nadig", "EisenbergGuo"))
ASKED = {
    "ENNI": [("SLI", "TD")],
    "Gillam": [("SLI", "TD")],
    "Eigsti": [("ASD", "TD"), ("ASD", "DD")],
    "Nadig": [("ASD", "TD")],
}
SCORE, SHOWN = "spelt_p2", "salt-3"
MORLEYS_SETS = [name for name in SETS if name != CLINICAL]
Records = list[dict[str, Value]]


def _everyone(run: Run, *names: str) -> list[Transcript]:
    found = (t for name in names for split in ("train", "dev") for t in run.corpus(name, split))
    return [transcript for transcript in found if transcript.age]


def _case(transcript: Transcript) -> Case:
    assert transcript.age
    score = {SCORE: float(text)} if (text := transcript.facts[SCORE]) else {}
    return Case(
        transcript.file, transcript.child, transcript.group, {AGE: transcript.age.months, **score}
    )


def _study(run: Run, corpus: str) -> Study:
    """Without morphemes: few are labelled, and the shipped network has seen these children."""
    together = next(names for names in FOLDED_TOGETHER if corpus in names)
    folded = run.kept(
        f"folds {together[0]}",
        lambda: study_codes.in_folds(_everyone(run, *together), 5, DEFAULT_SETTINGS, 1, run.jobs),
    )
    own, both = _everyone(run, corpus), {Layer.MAZES, Layer.ERRORS}
    labelled = both if corpus in corpora.MAZE_CORPORA else {Layer.ERRORS}
    profiles = {
        "reference": [Profile.of(t, labelled, DEFAULT_SETTINGS) for t in own],
        "five-fold": [
            Profile.of(t, both, DEFAULT_SETTINGS) for t in folded if t.facts["corpus"] == corpus
        ],
    }
    return Study(list(map(_case, own)), profiles, MORLEYS_SETS, jobs=run.jobs)


def _groups(run: Run, corpus: str) -> Records:
    return study_groups(_study(run, corpus)).records()


def _on_dev(run: Run, corpus: str) -> Records:
    dev = [transcript for transcript in run.corpus(corpus, "dev") if transcript.age]
    profiles = {
        "shipped, dev only": study_codes.profiles("shipped", dev, DEFAULT_SETTINGS, 1, run.jobs)
    }
    return study_groups(Study(list(map(_case, dev)), profiles, jobs=run.jobs)).records()


def _cell(value: Value) -> str:
    return number(None if value is None else float(value), 2)


def _auc_rows(corpus: str, records: Records) -> list[Sequence[object]]:
    rows: list[Sequence[object]] = []
    for pair in ASKED[corpus]:
        own = [r for r in records if (r["group"], r["against"]) == pair]
        for codes in dict.fromkeys(record["codes"] for record in own):
            by_set = {r["features"]: r for r in own if r["codes"] == codes}
            shown = by_set[SHOWN]
            sizes = shown["children"], shown["against_children"]
            rows.append(
                (
                    f"{corpus}: {pair[0]} ({sizes[0]}), {pair[1]} ({sizes[1]})",
                    codes,
                    *(_cell(by_set[name]["auc"]) if name in by_set else "" for name in SETS),
                    f"{_cell(shown['low'])} to {_cell(shown['high'])}",
                    f"{_cell(shown['sensitivity'])}, {_cell(shown['specificity'])}",
                )
            )
    return rows


def _scores(run: Run) -> str:
    study = _study(run, "EisenbergGuo")
    records = study_scores(study, [SCORE]).records()
    rows = [
        [
            codes,
            *(
                _cell(r["tau"]) + "*" * (float(r["corrected_p"] or 0) < 0.05)
                for r in records
                if r["codes"] == codes
            ),
        ]
        for codes in study.profiles
    ]
    return table((f"{records[0]['children']} children", *MORLEYS_SETS), rows)


def main() -> None:
    run, rows = Run.from_arguments(__doc__), []
    for corpus in ASKED:
        records = run.kept(f"groups {corpus}", partial(_groups, run, corpus))
        if corpus in ("ENNI", "Gillam"):  # the others have too few dev children
            records = records + run.kept(
                f"groups {corpus} {shipped_model().name}", partial(_on_dev, run, corpus)
            )
        rows += _auc_rows(corpus, records)
    header = ("Children", "Codes", *SETS, f"{SHOWN}: interval", "sensitivity, specificity")
    publish("study.md", {"groups": table(header, rows), "scores": _scores(run)}, write=run.write)


if __name__ == "__main__":
    main()
