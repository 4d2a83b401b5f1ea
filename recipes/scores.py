"""Score the exported network on the dev split. --write puts the figures in docs/accuracy.md.

python -m recipes.scores DATA [--model FOLDER] [--write]
"""

import argparse
import csv
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from statistics import fmean

import langsample
from langsample.annotation.detector import Detector
from langsample.api.models import shipped_model
from langsample.measures.errors import is_fragment
from langsample.measures.length import syntax
from langsample.measures.sample import Sample
from langsample.research.audit.phrases import remarks
from langsample.research.evaluation import evaluate, evaluate_splitting, paired
from langsample.research.scoring import score
from langsample.research.tally import Tally
from langsample.transcript import DEFAULT_SETTINGS, Transcript
from langsample.transcript.errors import find_errors
from recipes import corpora, treebanks
from recipes.pages import number, publish, table

COLUMNS = ("ENNI", "Gillam", "Conti4", "Eigsti", "EisenbergGuo", "conversation")
ROWS = {
    "Maze words, F1": "maze words",
    "Whole mazes, F1": "maze brackets",
    "Exactly the fluent words": "fluent text",
    "Repetition or not, agreement": "maze kinds",
    "Utterances with an error, F1": "error utterances",
    "Error codes in their place, F1": "error codes",
    "Targets of the errors found, agreement": "error targets",
    "Slashes, F1": "slashes",
    "Clause count, agreement": "clauses",
    "C-unit boundaries, F1": "boundaries",
    "Single lines kept whole": "lines kept whole",
}
_FEWEST = 50  # a cell that rests on fewer items is left blank


def main_tables(model: Detector, dev: Sequence[corpora.Sample]) -> dict[str, str]:
    results = {}
    for column in COLUMNS:
        chosen = [s.reference.judged_part() for s in dev if column in (s.corpus, s.collection)]
        each = [evaluate(model, [t]) | evaluate_splitting(model, [t]) for t in chosen]
        results[column] = {
            key: Tally.pooled([found[key] for found in each]) for key in ROWS.values()
        }
    by_row = {key: [results[column][key] for column in COLUMNS] for key in ROWS.values()}
    scores = [
        [
            label,
            *(
                number(t.f1 if t.given >= _FEWEST else None)
                for t in (*by_row[key], Tally.pooled(by_row[key]))
            ),
        ]
        for label, key in ROWS.items()
    ]
    counts = [
        [label, *(f"{t.found} / {t.given}" for t in (*by_row[key], Tally.pooled(by_row[key])))]
        for label, key in (
            ("Utterances with an error", "error utterances"),
            ("Errors", "error codes"),
        )
    ]
    return {
        "scores": f"Model `{model.name}`.\n\n" + table(("", *COLUMNS, "all"), scores),
        "counts": table(("Found / in the labels", *COLUMNS, "all"), counts),
    }


def _precision_row(label: object, tally: Tally) -> list[object]:
    return [label, number(tally.precision), number(tally.recall), number(tally.f1), tally.given]


def against_people(model: Detector, dev: Sequence[corpora.Sample]) -> str:
    """EisenbergGuo's coders counted fragments as ungrammatical, and left `[^ ns]` unscored."""
    everything, scored = Tally(), Tally()
    for sample in (s for s in dev if s.corpus == "EisenbergGuo"):
        for given, found in paired(model, sample.original):
            flags = [find_errors(u) or is_fragment(u) for u in (given, found)]
            everything.add_flags(*flags)
            if "[^ ns]" not in (given.source or ""):
                scored.add_flags(*flags)
    rows = [
        _precision_row("All utterances", everything),
        _precision_row("Those they scored", scored),
    ]
    return table(("", "Precision", "Recall", "F1", "Ungrammatical"), rows)


def sensitivity_table(model: Detector, dev: Sequence[corpora.Sample]) -> str:
    enni = [sample.reference for sample in dev if sample.corpus == "ENNI"]
    tallies: dict[float, list[Tally]] = {0.2: [], 0.5: [], 0.8: []}
    for transcript in enni:  # one at a time, so that the network reads each once
        for sensitivity, found in tallies.items():
            found.append(evaluate(model, [transcript], sensitivity)["error utterances"])
    rows = [_precision_row(s, Tally.pooled(found))[:4] for s, found in tallies.items()]
    return table(("`--sensitivity`", "Precision", "Recall", "F1"), rows)


def without_asides(model: Detector, dev: Sequence[corpora.Sample]) -> str:
    pairs = [p for s in dev if s.corpus == "Gillam" for p in paired(model, s.reference)]
    plain = [pair for pair in pairs if not remarks(pair[0])[0]]
    return (
        "Gillam codes asides such as *I think* and *I forgot* as mazes. Without the"
        f" {len(pairs) - len(plain)} utterances that have one, its maze F1 is"
        f" {number(score(plain)['maze words'].f1)}."
    )


def unseen_corpus(model: Detector, data: Path) -> str:
    samples = corpora.load(data, None, {corpora.UNSEEN})
    tally = evaluate(model, (s.reference.judged_part() for s in samples))["error utterances"]
    return (
        f"No child of {corpora.UNSEEN} was trained or tuned on. For its {tally.given} utterances"
        f" with an error, precision is {number(tally.precision)} and recall {number(tally.recall)}."
    )


def mlu_gaps(data: Path) -> list[float]:
    """Our MLU in words less CLAN's, on the ENNI files with their own mazes."""
    with (data / "clinical/clan-kideval.csv").open(encoding="utf-8", newline="") as file:
        clan = {row["file"]: float(row["MLU_Words"]) for row in csv.DictReader(file)}
    samples = {
        name: Sample(langsample.read(data / "clinical" / name), DEFAULT_SETTINGS) for name in clan
    }
    return [
        (syntax(sample)["mlu_words"].value or 0) - clan[name] for name, sample in samples.items()
    ]


def word_class_line(model: Detector, data: Path) -> str:
    tested: list[Transcript] = [
        replace(t, lines=t.lines[::5]) for t in treebanks.load(data, "test")
    ]
    tally = evaluate(model, tested)["word classes"]
    return f"Word classes are right for {number(tally.f1)} of {tally.given:,} words."


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--model", type=Path)
    parser.add_argument("--write", action="store_true")
    arguments = parser.parse_args()
    model = langsample.load_model(arguments.model) if arguments.model else shipped_model()
    dev = [s for s in corpora.load(arguments.data, "dev") if s.corpus != corpora.UNSEEN]
    gaps = mlu_gaps(arguments.data)
    sections = main_tables(model, dev) | {
        "people": against_people(model, dev),
        "asides": without_asides(model, dev),
        "unseen": unseen_corpus(model, arguments.data),
        "sensitivity": sensitivity_table(model, dev),
        "classes": word_class_line(model, arguments.data),
        "clan": f"On {len(gaps)} ENNI files, MLU in words differs from CLAN's by"
        f" {fmean(map(abs, gaps)):.3f} on average (mean difference {fmean(gaps):+.3f}).",
    }
    publish("accuracy.md", sections, write=arguments.write)


if __name__ == "__main__":
    main()
