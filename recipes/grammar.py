"""Rebuild the small shipped grammar from the treebanks, and score it on the test children.

python -m recipes.grammar DATA [--score-only] [--write]
"""

import argparse
from pathlib import Path

import numpy as np
from spacy.pipeline._parser_internals.nonproj import contains_cycle, is_nonproj_tree

from langsample.methods.syntax.parser import SHIPPED_GRAMMAR, Parser, Shape, shipped_parser
from langsample.methods.syntax.trees import Tree
from langsample.methods.views import maze_view, with_classes
from recipes import treebanks
from recipes.pages import publish

_EPOCHS = 5


def _learnable(tree: Tree) -> bool:
    heads = [*tree.heads, len(tree.heads)]
    return not contains_cycle(heads) and not is_nonproj_tree(heads)


def train(data: Path) -> Parser:
    pairs = [
        (maze_view(sentence), tree)
        for transcript, trees in treebanks.with_trees(data, "train")
        for sentence, tree in zip(transcript.utterances, trees, strict=True)
        if _learnable(tree)
    ]
    rows, trees = zip(*pairs, strict=True)
    return Parser.fit(rows, trees, epochs=_EPOCHS, shape=Shape())


def scores(data: Path) -> str:
    attached = labelled = words = 0
    for transcript, trees in treebanks.with_trees(data, "test"):
        rows = [maze_view(u) for u in with_classes(transcript.bare()).utterances]
        for given, found in zip(trees, shipped_parser().parse(rows), strict=True):
            heads = np.equal(given.heads, found.heads)
            attached += heads.sum()
            labelled += (heads & (np.array(given.labels) == found.labels)).sum()
            words += len(heads)
    return (
        f"On the four test children of UD English CHILDES ({words:,} words, with the network's"
        f" word classes), unlabelled attachment is {attached / words:.3f} and labelled"
        f" attachment {labelled / words:.3f}."
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--score-only", action="store_true")
    parser.add_argument("--write", action="store_true")
    arguments = parser.parse_args()
    if not arguments.score_only:
        np.savez_compressed(SHIPPED_GRAMMAR, **train(arguments.data).to_arrays())
    publish("results.md", {"grammar": scores(arguments.data)}, write=arguments.write)


if __name__ == "__main__":
    main()
