"""Train every method of Morley (2016), score it on dev, and fill docs/results.md.

python -m recipes.morley DATA CACHE [--jobs N] [--write]
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import accumulate
from typing import Any, get_args

from langsample.api.evaluating import named_model
from langsample.api.models import METHODS, method_class, method_options, shipped_model
from langsample.methods.errors import arcs
from langsample.methods.views import error_view, rows_to_learn
from langsample.report.page import Plot, Series
from langsample.transcript import Layer, Transcript
from recipes.method_scores import Score, clock, scored
from recipes.pages import number, picture, publish, table
from recipes.runs import Run

CORPORA = ("ENNI", "Gillam", "Conti4")
MAZE_METHODS = ("m3n", "noisy-channel", "cascade")
ERROR_METHODS = ("svm", "crf", "dependency", "joint", "random-walk")
SMALL, SUBSET = 700, 4_000  # utterances
POOLINGS = {"pooled": "m3n", "FEDA": "m3n by=corpus feda=yes"}
VARIANTS = (
    *(f"{method}{option}" for method in ("svm", "crf") for option in ("", " mazes=kept")),
    "crf proportion=natural",
    *(f"dependency{option}" for option in ("", " mazes=kept", " parser=local")),
    *(f"dependency encoding={encoding}" for encoding in ("generic", "concatenated")),
    *(f"dependency neighbours={reach}" for reach in ("1", "all")),
    "joint",
    *(f"random-walk{option}" for option in ("", " features=basic", " codes=specific")),
    "random-walk features=basic history=4",
    *(f"random-walk weights={weights}" for weights in ("undirected", "directed")),
)
# Morley's figures on ENNI: Table 5.2 for mazes, and Table 6.23 for errors
THEIRS = {"m3n": "0.864", "link-grammar": "0.363 (Word), 0.187 (e-rater)", "svm": "0.021"}
THEIRS |= {"crf": "0.657", "dependency": "0.585", "joint": "0.663", "random-walk": "0.516"}


def _some(transcripts: Sequence[Transcript], utterances: int) -> list[Transcript]:
    """Whole children from across the corpus, up to about this many utterances."""
    sizes = [len(transcript.target_utterances) for transcript in transcripts]
    spread = list(range(len(sizes)))[:: max(sum(sizes) // utterances, 1)]
    totals = accumulate(sizes[i] for i in spread)
    return [
        transcripts[i]
        for i, total in zip(spread, totals, strict=True)
        if total - sizes[i] < utterances
    ]


def _trained(run: Run, spec: str, taught: Sequence[str], size: int | None) -> dict[str, Score]:
    method, *given = spec.split()
    options = method_options(method, dict(option.split("=") for option in given))
    material = [transcript for corpus in taught for transcript in run.corpus(corpus, "train")]
    trainer, started = method_class(method), clock()
    model = trainer.fit(_some(material, size) if size else material, (), options)
    seconds, layer = clock() - started, METHODS[method].layer
    assert layer
    tested = CORPORA if method == "m3n" and not size else ("ENNI",)
    chosen = getattr(model, "state", {}).get("proportion", "") * hasattr(options, "proportion")
    scores = {corpus: scored(model, layer, run.corpus(corpus, "dev")) for corpus in tested}
    return {c: replace(score, seconds=seconds, proportion=chosen) for c, score in scores.items()}


def _ready(run: Run, name: str, layer: Layer) -> dict[str, Score]:
    tested = CORPORA if layer is Layer.MAZES else ("ENNI",)
    return {c: scored(named_model(name)[0], layer, run.corpus(c, "dev")) for c in tested}


def _label_counts(run: Run) -> str:
    view = partial(error_view, keep_mazes=False)
    rows = arcs.with_base_trees(rows_to_learn(run.corpus("ENNI", "train"), Layer.ERRORS, view))
    plain = {label for row in rows if row.tree for label in row.tree.labels}
    codes = {tag for row in rows for tags in row.tags for tag in tags}
    counts = [
        len({a for r in rows for a in arcs.encoded(r, e).labels}) for e in get_args(arcs.Encoding)
    ]
    lines = [("Here", len(codes), len(plain), *counts), ("Morley, Table 6.19", 4, 45, 139, 85, 196)]
    return table(("ENNI", "Error tags", "Plain labels", "Basic", "Generic", "Concatenated"), lines)


def _works(run: Run) -> Iterator[tuple[str, Callable[[], Any]]]:
    for method in (*ERROR_METHODS[::-1], *MAZE_METHODS):
        yield method, partial(_trained, run, method, ["ENNI"], None)
        yield f"{method} small", partial(_trained, run, method, ["ENNI"], SMALL)
    for spec in VARIANTS:
        yield f"{spec} subset", partial(_trained, run, spec, ["ENNI"], SUBSET)
    for corpus in CORPORA[1:]:
        yield f"m3n {corpus}", partial(_trained, run, "m3n", [corpus], None)
    for name, spec in POOLINGS.items():
        yield f"m3n {name}", partial(_trained, run, spec, CORPORA, None)
    yield "link-grammar", partial(_ready, run, "link-grammar", Layer.ERRORS)
    yield "labels", partial(_label_counts, run)
    for layer in (Layer.MAZES, Layer.ERRORS):
        yield f"{shipped_model().name} {layer}", partial(_ready, run, "shipped", layer)


def _numbers(score: Score) -> list[str]:
    return [number(value) for value in (score.precision, score.recall, *score.f1.values())]


def _main_table(found: dict[str, Any], names: Sequence[str], titles: Sequence[str]) -> str:
    rows = []
    for name in names:
        score, small = found[name]["ENNI"], found.get(f"{name} small", {}).get("ENNI")
        on_few = (
            f"{number(next(iter(small.f1.values())))} in {small.seconds:.0f} s" if small else ""
        )
        area = [number(score.area)] * ("Area" in titles)
        seconds = f"{score.seconds:.0f} s" if score.seconds else ""
        speed = f"{round(score.words_a_second, -2):,.0f}"
        label = "shipped network" if name.startswith("shipped") else f"`{name}`"
        rows.append([label, *_numbers(score), *area, THEIRS.get(name, ""), seconds, speed, on_few])
    header = ("", "Precision", "Recall", *titles, "Morley's F1", "Training", "Words/s")
    return table((*header, f"F1 from {SMALL} utterances"), rows)


def _corpus_table(found: dict[str, Any]) -> str:
    names = {"ENNI": "m3n", **{name: f"m3n {name}" for name in (*CORPORA[1:], *POOLINGS)}}
    rows = [
        [label, *(" / ".join(map(number, found[name][corpus].f1.values())) for corpus in CORPORA)]
        for label, name in (names | {"shipped network": "shipped mazes"}).items()
    ]
    rows.append(["Morley, own corpus (Table 5.2)", "0.864 / 0.791", "0.886 / 0.799", ""])
    rows.append(["Morley, pooled (Table 5.4)", "0.833 / 0.760", "0.774 / 0.686", ""])
    rows.append(["Morley, FEDA (Table 5.8)", "0.931 / 0.887", "0.928 / 0.867", ""])
    return table(("Trained on", *CORPORA), rows)


def _curves(title: str, scores: dict[str, Score]) -> Plot:
    series = [Series(name, *zip(*score.curve, strict=True)) for name, score in scores.items()]
    return Plot(title, "Recall", "Precision", series, curves=True)


def main() -> None:
    run = Run.from_arguments(__doc__)
    for corpus in CORPORA:
        for split in ("train", "dev"):
            run.corpus(corpus, split)
    found = run.all_kept(dict(_works(run)))
    found |= {f"shipped {k}": found[f"{shipped_model().name} {k}"] for k in ("mazes", "errors")}
    errors = ("link-grammar", *ERROR_METHODS, "shipped errors")
    variants = {spec: found[f"{spec} subset"]["ENNI"] for spec in VARIANTS}
    plots = {"methods": {name.removesuffix(" errors"): found[name]["ENNI"] for name in errors}}
    for method in ("dependency", "random-walk"):
        own = {spec: score for spec, score in variants.items() if spec.startswith(method)}
        plots[method] = {spec.partition(" ")[2] or "default": score for spec, score in own.items()}
    titles = ("UTTERANCE", "ERROR", "ERROR-SET", "Area")
    sections = {
        "mazes": _main_table(
            found, (*MAZE_METHODS, "shipped mazes"), ("Tagging F1", "Bracketing F1")
        ),
        "corpora": _corpus_table(found),
        "errors": _main_table(found, errors, titles),
        "curves": "\n".join(
            picture(f"curves-{name}", _curves(f"UTTERANCE: {name}", scores), write=run.write)
            for name, scores in plots.items()
        ),
        "variants": table(
            ("", "Precision", "Recall", *titles, "Percent errorful"),
            [
                [f"`{spec}`", *_numbers(s), number(s.area), s.proportion]
                for spec, s in variants.items()
            ],
        ),
        "labels": found["labels"],
    }
    publish("results.md", sections, write=run.write)


if __name__ == "__main__":
    main()
