"""spaCy's arc-eager transition parser, as a small model that reads words and their classes.

Every tree hangs from the utterance's end mark, so that the main word too has an arc with a label.
"""

import json
import random
import weakref
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, Self

import numpy as np
from spacy.attrs import SENT_START
from spacy.ml.models import MaxoutWindowEncoder, MultiHashEmbed
from spacy.ml.models import build_tb_parser_model as parser_model
from spacy.ml.models import build_Tok2Vec_model as reader_model
from spacy.pipeline import DependencyParser
from spacy.tokens import Doc
from spacy.training import Example
from spacy.vocab import Vocab
from thinc.api import Adam, fix_random_seed

from langsample.methods.syntax.trees import MAIN, Tree
from langsample.methods.views import Row

_built: dict[int, "Parser"] = {}
_BATCH = 48
_SMALL_SET_BATCHES = 40  # an epoch has at least this many, if there are utterances enough


@dataclass(frozen=True)
class Shape:
    """`depth` layers each let a word see one more neighbour on either side."""

    width: int = 48
    depth: int = 2


class Parser:
    def __init__(self, moves: dict[int, dict[str, int]], shape: Shape) -> None:
        self._moves, self.shape, self._vocab = moves, shape, Vocab()
        embed = MultiHashEmbed(shape.width, ["ORTH", "SUFFIX", "TAG"], [4000, 1000, 400], False)
        encoder = MaxoutWindowEncoder(shape.width, min(shape.depth, 1), 2, max(shape.depth, 1))
        reader = reader_model(embed, encoder)
        model = parser_model(reader, "parser", False, 64, 2, True)
        self._parser = DependencyParser(self._vocab, model, min_action_freq=1)
        sample = self._example(Row(("a",), ("DT",)), Tree((1,), (MAIN,)))
        self._parser.initialize(lambda: [sample], labels=moves)

    def _doc(self, row: Row, **tree: Any) -> Doc:
        doc = Doc(self._vocab, words=[*row.words, row.end], tags=[*row.classes, row.end], **tree)
        for token in doc:
            if not token.lex.suffix:
                token.lex.suffix_ = token.text[-2:]
        if not tree:  # one sentence, which the parser may not split
            doc.from_array([SENT_START], np.array([1] + [-1] * len(row.words)).astype(np.uint64))
        return doc

    def _example(self, row: Row, tree: Tree) -> Example:
        heads, labels = [*tree.heads, len(row.words)], [*tree.labels, "ROOT"]
        return Example(self._doc(row), self._doc(row, heads=heads, deps=labels))

    def _weights(self) -> Iterator[tuple[str, Any, str]]:
        for part in ("tok2vec", "lower", "upper"):
            layers = (n for n in self._parser.model.get_ref(part).walk() if n.param_names)
            for i, layer in enumerate(layers):
                yield from ((f"{part}.{i}.{name}", layer, name) for name in layer.param_names)

    @classmethod
    def fit(
        cls,
        rows: Sequence[Row],
        trees: Sequence[Tree],
        *,
        epochs: int,
        shape: Shape,
        start: "Parser | None" = None,
        seed: int = 1,
    ) -> Self:
        """With `start`, begin from what another parser of this shape knows."""
        fix_random_seed(seed)
        parser = cls(_moves(trees), shape)
        if start:
            parser._copy(start)
        examples = list(map(parser._example, rows, trees))
        size = min(_BATCH, max(len(examples) // _SMALL_SET_BATCHES, 4))
        rng = random.Random(seed)
        optimiser = Adam(0.004, use_averages=False)
        steps = [(epoch, at) for epoch in range(epochs) for at in range(0, len(examples), size)]
        for step, (_, at) in enumerate(steps):
            if not at:
                rng.shuffle(examples)
            optimiser.learn_rate = 0.006 * (1 - step / len(steps))
            parser._parser.update(examples[at : at + size], drop=0.1, sgd=optimiser)
        return parser

    def _move_names(self) -> list[str]:
        moves = self._parser.moves
        return [moves.get_class_name(i) for i in range(moves.n_moves)]

    def _copy(self, start: "Parser") -> None:
        """A move whose label carries a code starts as the plain move, and less likely."""
        known = {name: i for i, name in enumerate(start._move_names())}
        names = self._move_names()
        rows = [known.get(name.partition("+")[0], 0) for name in names]
        for (key, layer, name), (_, source, _) in zip(
            self._weights(), start._weights(), strict=True
        ):
            values = source.get_param(name).copy()
            if key.startswith("upper"):
                values = values[rows]
                if name == "b":
                    values -= np.array([2.0 * (move not in known) for move in names], np.float32)
            layer.set_param(name, values)

    def parse(self, rows: Sequence[Row]) -> list[Tree]:
        return [
            Tree(
                tuple(len(doc) - 1 if word.head.i == word.i else word.head.i for word in doc[:-1]),
                tuple(MAIN if word.head.i == word.i else word.dep_ for word in doc[:-1]),
            )
            for doc in self._parser.pipe(map(self._doc, rows), batch_size=512)
        ]

    def best_heads(self, rows: Sequence[Row], k: int) -> Iterator[list[list[int]]]:
        """Each word's head in each of a row's `k` best parses, by beam search."""
        for at in range(0, len(rows), 64):
            docs = [self._doc(row) for row in rows[at : at + 64]]
            for doc, beam in zip(docs, self._parser.beam_parse(docs, k), strict=True):
                parses = self._parser.moves.get_beam_parses(beam)
                found = [{word: head for head, word, _ in arcs} for _, arcs in parses]
                yield [[heads.get(i, len(doc)) for i in range(len(doc) - 1)] for heads in found]

    def to_arrays(self) -> dict[str, Any]:
        about = json.dumps({"moves": self._moves, "shape": vars(self.shape)})
        weights = {key: layer.get_param(name) for key, layer, name in self._weights()}
        return {"about": np.array(about)} | {k: v.astype(np.float16) for k, v in weights.items()}

    @classmethod
    def cached(cls, arrays: dict[str, Any]) -> "Parser":
        """`from_arrays`, built once for as long as those arrays live."""
        key = id(about := arrays["about"])
        if key not in _built:
            _built[key] = cls.from_arrays(arrays)
            weakref.finalize(about, _built.pop, key)
        return _built[key]

    @classmethod
    def from_arrays(cls, arrays: Any) -> Self:
        about = json.loads(str(arrays["about"]))
        parser = cls({int(k): v for k, v in about["moves"].items()}, Shape(**about["shape"]))
        for key, layer, name in parser._weights():
            layer.set_param(name, arrays[key].astype(np.float32))
        return parser


def _moves(trees: Sequence[Tree]) -> dict[int, dict[str, int]]:
    """spaCy's table of moves: shift, reduce, left arc, right arc and break."""
    left, right = Counter({"dep": 1, MAIN: 1}), Counter({"dep": 1})
    for tree in trees:
        for i, (head, label) in enumerate(zip(tree.heads, tree.labels, strict=True)):
            (left if head > i else right)[label] += 1
    return {0: {"": 1}, 1: {"": 1}, 2: dict(left), 3: dict(right), 4: {"ROOT": 1}}


SHIPPED_GRAMMAR = Path(__file__).with_name("grammar.npz")


@cache
def shipped_parser() -> Parser:
    with np.load(SHIPPED_GRAMMAR) as arrays:
        return Parser.from_arrays(arrays)
