"""Rebuild the shipped weights from the data folder. It takes about 80 minutes on two cores.

python -m recipes.weights DATA [--checkpoint FILE] [--out FOLDER]
"""

import argparse
import logging
from itertools import chain
from pathlib import Path

import langsample
from langsample.annotation.network.detector import SHIPPED
from langsample.methods.neural.training import Recipe
from recipes import corpora, treebanks


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--checkpoint", type=Path, help="save here as it goes, and resume from it")
    parser.add_argument("--out", type=Path, default=SHIPPED)
    arguments = parser.parse_args()
    logging.basicConfig(format="%(asctime)s %(message)s")
    logging.getLogger("langsample").setLevel(logging.INFO)

    speech = (sample.reference for sample in corpora.load(arguments.data, "train"))
    model = langsample.train(
        "neural",
        chain(speech, treebanks.load(arguments.data, "train")),
        dev=(sample.reference for sample in corpora.load(arguments.data, "dev")),
        recipe=Recipe(checkpoint=arguments.checkpoint),
    )
    model.save(arguments.out)
    print(f"Saved {model.name} in {arguments.out}")


if __name__ == "__main__":
    main()
