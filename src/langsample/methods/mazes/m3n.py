"""The `m3n` method: a max-margin Markov network on Table 5.1's features (Morley 2016, 5.3, 5.4).

He used the pocketcrf toolkit, which is no longer kept. His loss matrix is tuned here by one
number: what a missed maze word costs, where a false one costs 1.
"""

import logging
import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from langsample.methods import splits
from langsample.methods.hashing import hashes, slots
from langsample.methods.mazes import max_margin
from langsample.methods.mazes.detector import Chances, MazeDetector, maze_rows, require_mazes
from langsample.methods.mazes.max_margin import Chain, Floats, Ints
from langsample.methods.saved import State
from langsample.methods.views import Row
from langsample.transcript import InputError, Transcript
from langsample.transcript.mazes import spans

log = logging.getLogger(__name__)

OUTSIDE, SINGLE, BEGIN, INSIDE, END = TAGS = range(5)
_BITS = 21
_PAD = 6
_EPOCHS = 9
_TUNING_STEPS = 5
_MOST_TO_TUNE = 15_000  # utterances
_SHARPNESS = 1.5  # from margins to log odds
_POOLED = ""


@dataclass(frozen=True)
class Grouping:
    by: str = ""  # a fact of each transcript: a model is trained for each of its values
    feda: bool = False  # in their place one model, with shared features and a copy for each value
    miss_cost: float = 0.0  # 0 tunes it
    seed: int = 1


@dataclass(frozen=True, slots=True)
class _Item:
    row: Row
    domain: str

    @property
    def child(self) -> str:
        return self.row.child


def five_tags(row: Row) -> list[int]:
    tags = [OUTSIDE] * len(row.words)
    for start, stop in spans([bool(tag) for tag in row.tags]):
        size = stop - start
        tags[start:stop] = [SINGLE] if size == 1 else [BEGIN, *[INSIDE] * (size - 2), END]
    return tags


def _features(items: Sequence[_Item], *, feda: bool) -> Ints:
    padded = np.concatenate([[*[False] * _PAD, *[True] * len(i.row.words)] for i in items])
    places = np.flatnonzero(padded)
    templates = {"bias": [np.zeros(len(places), np.uint64)]}
    for kind in ("words", "classes"):
        tokens = np.zeros(len(padded) + _PAD, np.uint64)
        tokens[places] = hashes(token for item in items for token in getattr(item.row, kind))
        t = {offset: tokens[places + offset] for offset in range(-5, 6)}
        for size, firsts in ((1, range(-2, 3)), (2, range(-1, 1)), (3, range(-2, 1))):
            templates |= {f"{kind} {size} {i}": [t[i + n] for n in range(size)] for i in firsts}
        for j in (j for j in range(-4, 5) if j):
            same = t[0] == t[j]
            templates[f"{kind} same {j}"] = [same]
            templates[f"{kind} same before {j}"] = [same & (t[-1] == t[j - 1])]
            templates[f"{kind} same after {j}"] = [same & (t[1] == t[j + 1])]
    columns = [slots(name, parts, _BITS) for name, parts in templates.items()]
    if feda:
        sizes = [len(item.row.words) for item in items]
        domains = np.repeat(hashes(item.domain for item in items), sizes)
        columns += [slots("domain", [column, domains], _BITS) for column in columns]
    return np.stack(columns, axis=1)


def _learn(items: Sequence[_Item], features: Ints, cost: float, seed: int) -> Chain:
    loss = 1 - np.eye(len(TAGS), dtype=np.float32)
    loss[1:, OUTSIDE] = cost
    loss[1:, 1:] *= 0.5  # one maze tag for another leaves the same words in the maze
    tags = np.array([tag for item in items for tag in five_tags(item.row)], np.int32)
    lengths = [len(item.row.words) for item in items]
    return max_margin.train(features, tags, lengths, loss, 1 << _BITS, _EPOCHS, seed)


def _margins(chain: Chain, items: Sequence[_Item], features: Ints) -> Floats:
    """How much better each word does in a maze than outside one."""
    margins = np.empty(len(features), np.float32)
    lengths = [len(item.row.words) for item in items]
    for words in max_margin.by_length(lengths, 256, range(len(items))):
        scores = max_margin.max_marginals(chain, features[words])
        margins[words] = scores[..., 1:].max(axis=2) - scores[..., OUTSIDE]
    return margins


def _balancing_cost(items: Sequence[_Item], dev: Sequence[_Item], options: Grouping) -> float:
    """Halve the range until about as many words are found as the coders marked."""
    trials = []
    for taught, held in splits.rehearsals(items, dev, 4):
        taught = taught[:: math.ceil(len(taught) / _MOST_TO_TUNE)]
        seen, unseen = (_features(each, feda=options.feda) for each in (taught, held))
        trials.append((taught, held, seen, unseen))
    wanted = sum(bool(tag) for trial in trials for item in trial[1] for tag in item.row.tags)
    low, high = math.log(0.7), math.log(32)
    for _ in range(_TUNING_STEPS):
        cost = math.exp(middle := (low + high) / 2)
        found = sum(
            (_margins(_learn(taught, seen, cost, options.seed), held, unseen) > 0).sum()
            for taught, held, seen, unseen in trials
        )
        log.info("m3n with miss_cost=%.1f: finds %d maze words, of %d", cost, found, wanted)
        low, high = (low, middle) if found > wanted else (middle, high)
    return round(math.exp((low + high) / 2), 2)


def _fit(items: Sequence[_Item], dev: Sequence[_Item], options: Grouping) -> State:
    require_mazes([item.row for item in items])
    cost = options.miss_cost or _balancing_cost(items, dev, options)
    chain = _learn(items, _features(items, feda=options.feda), cost, options.seed)
    return {"states": chain.states.astype(np.float16), "moves": chain.moves, "miss_cost": cost}


def _domain(transcript: Transcript, options: Grouping) -> str:
    return ((options.by and transcript.fact(options.by)) or _POOLED).lower()


class M3n(MazeDetector):
    """A sample of a group that training never saw gets the pooled model, or the shared features."""

    method, Options = "m3n", Grouping

    @classmethod
    def fit(
        cls, transcripts: Sequence[Transcript], dev: Sequence[Transcript], options: Grouping
    ) -> Self:
        items, tuning = (
            [_Item(row, _domain(t, options)) for t in each for row in maze_rows([t])]
            for each in (transcripts, dev)
        )
        domains = sorted({item.domain for item in items} - {_POOLED})
        if (options.by or options.feda) and not domains:
            message = f"No file has a value for by={options.by or '...'}, so there are no groups."
            raise InputError("", message, "Use folder, age, a header field or a column of --sheet.")
        models = {_POOLED: _fit(items, tuning, options)}
        for domain in () if options.feda else domains:
            own, own_dev = ([i for i in each if i.domain == domain] for each in (items, tuning))
            try:
                models[domain] = _fit(own, own_dev, options)
            except InputError as error:
                log.warning("%s gets the pooled model. %s", domain, error)
        return cls({"models": models}, options)

    def chances(self, rows: Sequence[Row], transcript: Transcript) -> list[Chances]:
        domain, models = _domain(transcript, self.options), self.state["models"]
        model, items = models.get(domain, models[_POOLED]), [_Item(row, domain) for row in rows]
        chain = Chain(model["states"], model["moves"])
        margins = _margins(chain, items, _features(items, feda=self.options.feda))
        chances = (1 + np.tanh(_SHARPNESS * margins / 2)) / 2
        edges = np.cumsum([len(row.words) for row in rows[:-1]], dtype=int)
        return [Chances(part.tolist()) for part in np.split(chances, edges)]
