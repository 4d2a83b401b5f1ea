"""Reproduce the shape of Fitzgerald et al.'s Tables 1 to 3 on Switchboard, in docs/cleanup.md.

python -m recipes.fitzgerald DATA CACHE [--jobs N] [--write]
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

import langsample
from langsample.annotation.detector import Predictor
from langsample.api.models import shipped_model
from langsample.english.words import FILLERS
from langsample.methods.mazes import cascade, clues, poorly_formed, word_tagger
from langsample.methods.mazes.clues import Clues
from langsample.methods.mazes.detector import maze_rows
from langsample.methods.mazes.noisy_channel import NoisyChannel, NoOptions
from langsample.methods.mazes.poorly_formed import FEATURES, is_poorly_formed
from langsample.methods.saved import State
from langsample.research.evaluation import Exam
from langsample.research.tally import Tally
from langsample.transcript import Layer, Transcript
from langsample.transcript.mazes import DISFLUENCY_CLASSES
from recipes import adults
from recipes.pages import number, publish, table
from recipes.runs import Run

EVERY = 3  # Tables 2 and 3 take ten CRFs, so they learn from every third training utterance
TESTS = ("all", "picked", "gold")
# The paper's figures, on the SSR corpus
ALONE = dict(zip(FEATURES, (79.9, 77.1, 23.2, 42.2, 59.7, 0.0), strict=True))
LEFT_OUT = dict(zip(FEATURES, (78.4, 81.3, 82.1, 81.2, 83.2, 82.9), strict=True))
LABEL_SETS = {
    "FL+RC+NC": ("71.0, 80.3, 47.4", "87.9, 79.9, 49.0", "91.6, 84.1, 52.2"),
    "NC": ("42.5", "54.6", "73.8"),
    "FL+NC": ("70.8, 47.5", "88.8, 53.3", "90.7, 69.8"),
    "RC": ("84.2", "81.3", "88.7"),
    "FL+RC": ("67.8, 84.7", "88.1, 80.5", "92.3, 87.4"),
}
MATCHES = {
    "filled pauses": (78.7, 19.5, 1.8),
    "noisy channel": (81.2, 43.5, 44.8),
    "CRF": (84.0, 51.9, 55.5),
}
MEASURES = ("edited words", "FL", "RC", "NC", "edited utterances", "fluent text")
Labels = list[list[str | None]]


def _calls(run: Run, split: str) -> list[Transcript]:
    return run.classed(f"switchboard {split}", partial(adults.switchboard, run.data, split))


def _training(run: Run) -> tuple[State, list[Clues]]:
    sources, found = run.kept(
        "clues", lambda: clues.cross_validated(maze_rows(_calls(run, "train")), 1)
    )
    return sources, found


def _testing(run: Run) -> list[Clues]:
    found: list[Clues] = run.kept(
        "test clues", lambda: clues.Reader(_training(run)[0]).read(maze_rows(_calls(run, "test")))
    )
    return found


def _picking(run: Run) -> dict[tuple[str, ...], list[float]]:
    """Each test utterance's chance of being poorly formed, by each choice of features."""
    some = cascade.to_classify(_training(run)[1])
    taught, tested = (poorly_formed.columns(each, FEATURES) for each in (some, _testing(run)))
    poor = [is_poorly_formed(each.row) for each in some]
    choices = [FEATURES, *zip(FEATURES), *(tuple(f for f in FEATURES if f != g) for g in FEATURES)]
    return {
        names: poorly_formed.chances(
            poorly_formed.learn({n: taught[n] for n in names}, poor), tested
        )
        for names in choices
    }


def _tagged(run: Run, classes: str, errorful: bool) -> Labels:
    taught = [c for c in _training(run)[1][::EVERY] if not errorful or is_poorly_formed(c.row)]
    found = word_tagger.chances([word_tagger.learn(taught, classes.split("+"))], _testing(run))
    return [
        [max(w, key=w.__getitem__) if sum(w.values()) >= 0.5 else None for w in u] for u in found
    ]


def _scores(model: Predictor, transcripts: Sequence[Transcript]) -> list[str]:
    tallies = Exam({Layer.MAZES}).sit("", model, transcripts).tallies
    edited = tallies[MEASURES[0]]
    return list(map(number, (edited.precision, edited.recall, *(tallies[m].f1 for m in MEASURES))))


def _system(run: Run, name: str) -> list[str]:
    model: Predictor = shipped_model()
    if name == "noisy-channel":
        model = NoisyChannel(_training(run)[0]["noisy_channel"], NoOptions())
    elif name == "cascade":
        model = cascade.Cascade(
            cascade.learn(*_training(run), cascade.Cascading()), cascade.Cascading()
        )
    elif name == "neural":
        taught, dev = (adults.switchboard(run.data, split) for split in ("train", "dev"))
        model = langsample.train("neural", taught, dev=dev, epochs=2, rows=14, rate=8e-5)
    return _scores(model, _calls(run, "test"))


def _works(run: Run) -> Iterator[tuple[str, Callable[[], Any]]]:
    shipped = shipped_model().name
    yield f"switchboard neural from {shipped}", partial(_system, run, "neural")
    for name in ("cascade", "noisy-channel", shipped):
        yield f"switchboard {name}", partial(_system, run, name)
    yield f"ami {shipped}", partial(_on_ami, run)
    yield "picking", partial(_picking, run)
    for classes in LABEL_SETS:
        for errorful in (False, True):
            yield f"tagged {classes} {errorful}", partial(_tagged, run, classes, errorful)


def _on_ami(run: Run) -> list[str]:
    return _scores(shipped_model(), list(adults.ami(run.data, "dev")))


def _percent(value: float | None) -> str:
    return number(value and 100 * value, 1)


def _table_1(tested: Sequence[Clues], picking: dict[tuple[str, ...], list[float]]) -> str:
    def f1(*names: str) -> str:
        tally = Tally()
        for each, chance in zip(tested, picking[names], strict=True):
            tally.add_flags(is_poorly_formed(each.row), chance >= 0.5)
        return _percent(tally.f1)

    rows = [
        (n, f1(n), ALONE[n], f1(*(f for f in FEATURES if f != n)), LEFT_OUT[n]) for n in FEATURES
    ]
    header = ("Feature", "Alone", "Hers", "Left out", "Hers")
    return table(header, [*rows, ("all six", f1(*FEATURES), 83.3, "", "")])


def _table_2(tested: Sequence[Clues], subsets: dict[str, list[int]], found: dict[str, Any]) -> str:
    def f1(labels: Labels, subset: list[int], name: str) -> str:
        tally = Tally()
        for i in subset:
            for tags, label in zip(tested[i].row.tags, labels[i], strict=True):
                tally.add_flags(name in tags, label == name)
        return _percent(tally.f1)

    rows = []
    for classes, theirs in LABEL_SETS.items():
        for test, hers in zip(TESTS, theirs, strict=True):
            labels = found[f"tagged {classes} {test != 'all'}"]
            cells = (
                f1(labels, subsets[test], c) if c in classes else "" for c in DISFLUENCY_CLASSES
            )
            rows.append((classes, "all" if test == "all" else "errorful", test, *cells, hers))
    return table(("Labels", "Trained on", "Tested on", *DISFLUENCY_CLASSES, "Hers"), rows)


def _table_3(tested: Sequence[Clues], subsets: dict[str, list[int]], found: dict[str, Any]) -> str:
    def deleted(system: str, test: str, i: int) -> Sequence[object]:
        if system == "filled pauses":
            return [word in FILLERS for word in tested[i].row.words]
        if system == "noisy channel":
            return [chance >= 0.5 for chance in map(max, *tested[i].reading)]
        return list(found[f"tagged FL+RC+NC {test != 'all'}"][i])

    def left(i: int, flags: Sequence[object]) -> list[str]:
        return [word for word, flag in zip(tested[i].row.words, flags, strict=True) if not flag]

    rows = []
    for column, (test, subset) in enumerate(subsets.items()):
        for system, theirs in MATCHES.items():
            same = sum(
                left(i, deleted(system, test, i)) == left(i, tested[i].row.tags) for i in subset
            )
            rows.append(
                (test, f"{len(subset):,}", system, _percent(same / len(subset)), theirs[column])
            )
    return table(("Tested on", "Utterances", "Deleted by", "SU_match", "Hers"), rows)


def main() -> None:
    run = Run.from_arguments(__doc__)
    tested, shipped = _testing(run), shipped_model().name
    found = run.all_kept(dict(_works(run)))
    subsets = {
        "all": list(range(len(tested))),
        "picked": [i for i, c in enumerate(found["picking"][FEATURES]) if c >= cascade.PICKED],
        "gold": [i for i, each in enumerate(tested) if is_poorly_formed(each.row)],
    }
    systems = {
        "`noisy-channel`": "switchboard noisy-channel",
        "`cascade`": "switchboard cascade",
        "`neural`": f"switchboard neural from {shipped}",
        "shipped network, never trained on it": f"switchboard {shipped}",
        "shipped network, on AMI's dev speakers": f"ami {shipped}",
    }
    header = (
        "",
        "Edited words: precision",
        "Recall",
        "F1",
        *DISFLUENCY_CLASSES,
        "Utterances",
        "SU_match",
    )
    sections = {
        "systems": table(header, [(label, *found[name]) for label, name in systems.items()]),
        "table 1": _table_1(tested, found["picking"]),
        "table 2": _table_2(tested, subsets, found),
        "table 3": _table_3(tested, subsets, found),
    }
    publish("cleanup.md", sections, write=run.write)


if __name__ == "__main__":
    main()
