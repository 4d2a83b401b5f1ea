"""Rebuild the shipped weights from the data folder. It takes about 85 minutes on two cores.

python -m recipes.weights DATA [--checkpoint FILE] [--out FOLDER]
"""

import argparse
import logging
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

import langsample
from langsample.annotation.network.detector import SHIPPED
from langsample.methods.neural.training import Recipe
from langsample.transcript import Transcript
from recipes import corpora, treebanks


def labelled(data: Path, split: str) -> Iterator[Transcript]:
    for sample in corpora.load(data, split):
        if any(utterance.judged for utterance in sample.reference.target_utterances):
            yield sample.reference


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--checkpoint", type=Path, help="save here as it goes, and resume from it")
    parser.add_argument("--out", type=Path, default=SHIPPED)
    arguments = parser.parse_args()
    logging.basicConfig(format="%(asctime)s %(message)s")
    logging.getLogger("langsample").setLevel(logging.INFO)

    model = langsample.train(
        "neural",
        chain(labelled(arguments.data, "train"), treebanks.load(arguments.data, "train")),
        dev=labelled(arguments.data, "dev"),
        recipe=Recipe(checkpoint=arguments.checkpoint),
    )
    model.save(arguments.out)
    print(f"Saved {model.name} in {arguments.out}")


if __name__ == "__main__":
    main()
