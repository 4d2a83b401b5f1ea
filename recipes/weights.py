"""Rebuild the shipped weights from the data folder.

python -m recipes.weights DATA [--checkpoint FILE] [--out FOLDER]
"""

import argparse
import logging
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

import langsample
from langsample.annotation.network.detector import SHIPPED
from langsample.transcript import Transcript
from recipes import adults, corpora, treebanks


def labelled(data: Path, split: str) -> Iterator[Transcript]:
    for sample in corpora.load(data, split):
        judged = any(utterance.judged for utterance in sample.reference.target_utterances)
        if judged and sample.corpus != corpora.UNSEEN:
            yield sample.reference


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--checkpoint", default="", help="save here as it goes, and resume from it")
    parser.add_argument("--out", type=Path, default=SHIPPED)
    arguments = parser.parse_args()
    logging.basicConfig(format="%(asctime)s %(message)s")
    logging.getLogger("langsample").setLevel(logging.INFO)

    data = arguments.data
    model = langsample.train(
        "neural",
        chain(labelled(data, "train"), treebanks.load(data, "train"), adults.ami(data, "train")),
        dev=labelled(data, "dev"),
        base="FacebookAI/roberta-base",
        epochs=3,
        rate=7e-5,
        rows=14,
        injected=0.25,
        compact=True,
        checkpoint=arguments.checkpoint,
    )
    model.save(arguments.out)
    print(f"Saved {model.name} in {arguments.out}")


if __name__ == "__main__":
    main()
