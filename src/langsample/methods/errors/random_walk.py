"""The `random-walk` method: a perceptron judges each step of a walk among words (Morley 6.8).

Besides the features of Figure 6.18, each step has those of its two ends in pairs, since a linear
classifier cannot otherwise see that two words disagree. Parses are cross-validated in five folds.
A step's vote is the logistic of its margin: with whole votes, most errors get none at all.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.special import expit
from sklearn.linear_model import SGDClassifier

from langsample.methods.errors import arcs
from langsample.methods.errors.detector import UNSPECIFIC, ErrorDetector, Finding, Guess, Swept
from langsample.methods.hashing import Hashes, hashes, slots
from langsample.methods.saved import State
from langsample.methods.views import Row

STEPS = 100
_BITS = 19
_ROWS_AT_ONCE = 1_000
Places = NDArray[np.intp]


@dataclass(frozen=True)
class Walking(Swept):
    history: int = 2
    features: Literal["dependency", "basic"] = "dependency"
    weights: Literal["none", "undirected", "directed"] = "none"
    k: int = 10  # parses that set the weights
    codes: Literal["generic", "specific"] = "generic"
    folds: int = 5

    @property
    def parses(self) -> bool:
        return self.features == "dependency" or self.weights != "none"

    @property
    def beam(self) -> int:
        return 0 if self.weights == "none" else self.k


def edge_weights(row: Row, weights: str) -> NDArray[np.float64]:
    """From each word to each other: one, plus the count of that arc in the best parses."""
    counts = np.zeros((len(row.words),) * 2)
    for head, word, count in row.arcs if weights != "none" else ():
        counts[head, word] = count
    graph = 1 + counts + (counts.T if weights == "undirected" else 0)
    np.fill_diagonal(graph, len(row.words) == 1)
    return graph


def _walks(rows: Sequence[Row], weights: str, draws: NDArray[np.float64]) -> Places:
    """The words visited, as a column for each row. Words are numbered across all the rows."""
    starts = np.cumsum([0, *(len(row.words) for row in rows)])
    limits, ends = [], []
    for start, row in zip(starts, rows, strict=False):
        graph, words = edge_weights(row, weights), start + np.arange(len(row.words))
        limits.append((words[:, None] + graph.cumsum(1) / graph.sum(1, keepdims=True)).ravel())
        ends.append(np.tile(words, len(words)))
    every_limit, every_end = np.concatenate(limits), np.concatenate(ends)
    visited = [starts[:-1]]
    for draw in draws.clip(1e-6, 1 - 1e-6):
        visited.append(every_end[np.searchsorted(every_limit, visited[-1] + draw)])
    return np.stack(visited)


def _columns(rows: Sequence[Row], options: Walking) -> dict[str, Hashes]:
    texts: dict[str, list[str]] = {}
    for row in rows:
        found = {"word": row.words, "class": row.classes}
        if options.features == "dependency" and row.tree:
            for name in ("word", "class"):
                found[f"head {name}"] = tuple((*found[name], "")[i] for i in row.tree.heads)
            found["arc"] = tuple(label.partition("+")[0] for label in row.tree.labels)
            found["error"] = tuple(label.partition("+")[2] for label in row.tree.labels)
        for name, values in found.items():
            texts.setdefault(name, []).extend(values)
    return {name: hashes(values) for name, values in texts.items()}


def _steps(rows: Sequence[Row], visited: Places, options: Walking) -> csr_array:
    columns = _columns(rows, options)
    found = []
    for back in range(max(options.history, 2)):
        words = visited[np.maximum(np.arange(1, STEPS + 1) - back, 0)].ravel()
        # The edge has no direction, so its two ends share their weights.
        found += [slots(f"{n} {max(back, 1)}", [c[words]], _BITS) for n, c in columns.items()]
    left, right = np.sort([visited[:-1].ravel(), visited[1:].ravel()], axis=0)
    gap = np.minimum(right - left, 3)
    for a in ("word", "class"):
        for b in ("word", "class"):
            found.append(slots(f"{a} {b}", [columns[a][left], columns[b][right], gap], _BITS))
    table = np.stack(found, axis=1)
    edges = np.arange(0, table.size + 1, len(found), dtype=np.int32)
    return csr_array((np.ones(table.size), table.ravel(), edges), (len(table), 1 << _BITS))


def _parts(rows: Sequence[Row]) -> Iterator[Sequence[Row]]:
    return (rows[at : at + _ROWS_AT_ONCE] for at in range(0, len(rows), _ROWS_AT_ONCE))


class RandomWalk(ErrorDetector):
    method, Options = "random-walk", Walking

    @staticmethod
    def prepare(rows: Sequence[Row], options: Walking) -> tuple[State, list[Row]]:
        if not options.parses:
            return {}, list(rows)
        return arcs.cross_parsed(rows, "generic", max(options.folds, 2), options.seed, options.beam)

    @staticmethod
    def enrich(prepared: State, rows: Sequence[Row], options: Walking) -> list[Row]:
        return arcs.parsed(prepared, rows, options.beam) if options.parses else list(rows)

    @staticmethod
    def learn(rows: Sequence[Row], options: Walking) -> State:
        def tag(tags: Sequence[str]) -> str:
            return "" if not tags else tags[0] if options.codes == "specific" else UNSPECIFIC

        names = ["", *(sorted({tag(t) for row in rows for t in row.tags if t}) or [UNSPECIFIC])]
        perceptron = SGDClassifier(
            "perceptron", penalty=None, learning_rate="constant", eta0=1, average=True
        ).set_params(random_state=options.seed)
        rng = np.random.default_rng(options.seed)
        for part in _parts([rows[i] for i in rng.permutation(len(rows))]):
            labels = np.array([names.index(tag(tags)) for row in part for tags in row.tags])
            visited = _walks(part, options.weights, rng.random((STEPS, len(part))))
            crossed = np.maximum(labels[visited[:-1]], labels[visited[1:]]).ravel()
            perceptron.partial_fit(_steps(part, visited, options), crossed, range(len(names)))
        weights = np.ascontiguousarray(perceptron.coef_.T, np.float32)
        return {"tags": names, "weights": weights, "bias": perceptron.intercept_.tolist()}

    @staticmethod
    def guess(learned: State, rows: Sequence[Row], options: Walking) -> list[Guess]:
        # Every utterance gets the same draws, so that its result is its own.
        draws = np.random.default_rng(options.seed).random((STEPS, 1))
        guesses = []
        for part in _parts(rows):
            visited = _walks(part, options.weights, draws)
            scores = _steps(part, visited, options) @ learned["weights"] + learned["bias"]
            margins = scores[:, 1:] - scores[:, :1] if scores.shape[1] > 1 else scores
            best, votes = (
                x.reshape(STEPS, -1).T for x in (margins.argmax(1), expit(margins.max(1)))
            )
            for walk, labels, shares in zip(visited.T, best, votes / STEPS, strict=True):
                findings, words = [], walk - walk[0]
                for label in np.unique(labels):
                    own = np.where(labels == label, shares, 0)
                    word = int(np.bincount([*words[:-1], *words[1:]], [*own, *own]).argmax())
                    findings.append(Finding(float(own.sum()), word, learned["tags"][label + 1]))
                guesses.append(Guess(float(shares.sum()), findings))
        return guesses
