"""Error codes in the labels of dependency arcs (Morley 2016, 6.6.1), and their parsers."""

import logging
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from langsample.methods import splits
from langsample.methods.errors.detector import UNSPECIFIC
from langsample.methods.errors.proportions import resampled
from langsample.methods.saved import State
from langsample.methods.syntax.parser import Parser, Shape, shipped_parser
from langsample.methods.syntax.trees import Tree
from langsample.methods.views import Row

log = logging.getLogger(__name__)

Encoding = Literal["basic", "generic", "concatenated"]
Neighbours = Literal["0", "1", "2", "3", "4", "5", "all"]
Setting = Literal["context", "local"]
_JOIN = "+"
_WORDS_SEEN = 40_000  # by one parser, in all its epochs
_FEATURE_PROPORTION = "30"


def with_base_trees(rows: Sequence[Row]) -> list[Row]:
    trees = shipped_parser().parse(rows)
    return [replace(row, tree=tree) for row, tree in zip(rows, trees, strict=True)]


def encoded(row: Row, encoding: Encoding, neighbours: Neighbours = "0") -> Tree:
    """The row's tree, with its codes added to the arcs into their words and their neighbours."""
    assert row.tree
    reach = len(row.words) if neighbours == "all" else int(neighbours)
    whole = {tag for tags in row.tags for tag in tags}
    labels = []
    for i, label in enumerate(row.tree.labels):
        near = {tag for tags in row.tags[max(i - reach, 0) : i + reach + 1] for tag in tags}
        tags = near and {"basic": near, "generic": {UNSPECIFIC}, "concatenated": whole}[encoding]
        # spaCy's move names give `-` and `||` meanings of their own.
        safe = (tag.translate({45: 0x2011, 124: 0xA6, 43: 0xFF0B}) for tag in sorted(tags))
        labels.append(_JOIN.join((label, *safe)))
    return Tree(row.tree.heads, tuple(labels))


def tags_of(label: str) -> list[str]:
    return [tag.translate({0x2011: 45, 0xA6: 124, 0xFF0B: 43}) for tag in label.split(_JOIN)[1:]]


def train_parser(rows: Sequence[Row], trees: Sequence[Tree], setting: Setting, seed: int) -> State:
    """`context` goes on from the shipped grammar. `local` starts afresh, and sees less."""
    epochs = min(max(round(_WORDS_SEEN / sum(len(row.words) for row in rows)), 3), 8)
    start = shipped_parser() if setting == "context" else None
    shape = start.shape if start else Shape(depth=0)
    return Parser.fit(rows, trees, epochs=epochs, shape=shape, start=start, seed=seed).to_arrays()


def parsed(state: State, rows: Sequence[Row], k: int = 0) -> list[Row]:
    """The rows with this parser's trees, and the counts of the arcs in their `k` best parses."""
    parser = Parser.cached(state)
    rows = [replace(row, tree=tree) for row, tree in zip(rows, parser.parse(rows), strict=True)]
    for i, parses in enumerate(parser.best_heads(rows, k) if k else ()):
        size = len(rows[i].words)
        arcs = Counter((head, word) for heads in parses for word, head in enumerate(heads))
        rows[i] = replace(rows[i], arcs=tuple((*a, n) for a, n in arcs.items() if a[0] < size))
    return rows


def cross_parsed(
    rows: Sequence[Row], encoding: Encoding, folds: int, seed: int, k: int = 0
) -> tuple[State, list[Row]]:
    """A parser of all the rows, and each row as parsed by one that never saw its child."""

    def learn(taught: Sequence[Row]) -> State:
        taught = resampled(taught, _FEATURE_PROPORTION, seed)
        return train_parser(taught, [encoded(row, encoding) for row in taught], "context", seed)

    rows = with_base_trees(rows)
    result = list(rows)
    for number, places in enumerate(splits.fold_places(rows, folds, seed), 1):
        log.info("parser for fold %d", number)
        taught, held = splits.apart(rows, places)
        for i, row in zip(places, parsed(learn(taught), held, k), strict=True):
            result[i] = row
    return learn(rows), result
