"""Score the shipped network on dev by age and by group, and its confidences, for docs/model.md.

python -m recipes.model_card DATA [--write]
"""

import argparse
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean

from langsample.api.models import shipped_model
from langsample.methods.neural.confidence import verdicts
from langsample.report.page import Plot, Series
from langsample.research.evaluation import paired
from langsample.research.scoring import Pair, score
from langsample.transcript import Layer
from recipes import corpora
from recipes.pages import number, picture, publish, table

_AGES = {"under 4": 48, "4 and 5": 72, "6 to 8": 108, "9 to 11": 144, "12 and over": 999}
_GROUPS = {"TD": "typical", "SLI": "language impairment", "ASD": "autism", "DD": "delay"}
_FEWEST = 50


def _row(label: str, children: set[str], pairs: Sequence[Pair]) -> list[object]:
    tallies = score(pairs)
    chosen = [tallies[name] for name in ("maze words", "slashes", "error utterances")]
    cells = [number(tally.f1 if tally.given >= _FEWEST else None) for tally in chosen]
    return [label, len(children), *cells, f"{chosen[-1].found} / {chosen[-1].given}"]


def _reliability(layer: Layer, pairs: Sequence[Pair]) -> Series:
    tenths = defaultdict(list)
    for given, found in pairs:
        for confidence, right in verdicts(given, found.suggestions, layer):
            tenths[min(int(10 * confidence), 9)].append((confidence, right))
    bins = (zip(*tenths[i], strict=True) for i in sorted(tenths) if len(tenths[i]) >= _FEWEST // 2)
    return Series(layer, *zip(*(map(fmean, both) for both in bins), strict=True))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--write", action="store_true")
    arguments = parser.parse_args()
    parts: dict[str, tuple[set[str], list[Pair]]] = {
        name: (set(), []) for name in (*_AGES, *_GROUPS.values(), "all")
    }
    for sample in corpora.load(arguments.data, "dev"):
        pairs, age = paired(shipped_model(), sample.reference.judged_part()), sample.reference.age
        band = next((name for name, limit in _AGES.items() if age and age.months < limit), None)
        for name in filter(None, (band, _GROUPS.get(sample.group), "all")):
            parts[name][0].add(sample.child)
            parts[name][1].extend(pairs)
    curves = [_reliability(layer, parts["all"][1]) for layer in (Layer.MAZES, Layer.ERRORS)]
    plot = Plot("Calibration", "Confidence", "Share that are right", curves, True, True)
    header = (
        "",
        "Children",
        "Maze words",
        "Slashes",
        "Utterances with an error",
        "Found / labelled",
    )
    sections = {
        "by age and group": table(header, [_row(name, *part) for name, part in parts.items()]),
        "calibration": picture("calibration", plot, write=arguments.write),
    }
    publish("model.md", sections, write=arguments.write)


if __name__ == "__main__":
    main()
