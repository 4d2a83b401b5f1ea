"""The `noisy-channel` method (Johnson and Charniak 2004), Fitzgerald et al.'s baseline JC04.

An utterance is a fluent source with reparanda added. The best sources under the channel and a
language model give each word its chance. They rescore theirs with a parser; this is their trigram
system. Their tree-adjoining grammar is needed only to search, which a beam does here.
"""

import heapq
import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple, Self

from langsample.methods.mazes import channel, fillers, language_model
from langsample.methods.mazes.detector import Chances, MazeDetector, maze_rows, require_mazes
from langsample.methods.mazes.language_model import EDGE, LanguageModel, Token
from langsample.methods.saved import State
from langsample.methods.views import Row
from langsample.transcript import Transcript
from langsample.transcript.mazes import FILLER, spans

_BEAM, _WIDTH = 8, 9.0  # hypotheses, and log chance below the best
_ROWS_AT_ONCE = 1_000


@dataclass(frozen=True)
class NoOptions:
    pass


class Reading(NamedTuple):
    """Each word's chance of being a filler, and of being in a reparandum."""

    fillers: list[float]
    edits: list[float]


class _Path(NamedTuple):
    score: float
    earlier: Token
    before: Token
    edits: int  # a bit for each word


def _without_fillers(
    row: Row, is_filler: Sequence[bool]
) -> tuple[list[int], list[Token], list[bool]]:
    """The other words' places, the words, and whether a filler comes before each and the end."""
    places = [i for i, flag in enumerate(is_filler) if not flag]
    after_filler = [b - a > 1 for a, b in pairwise([-1, *places, len(row.words)])]
    return places, [(row.words[i], row.classes[i]) for i in places], after_filler


def _reparanda(tokens: Sequence[Token], start: int, stop: int) -> Iterator[tuple[int, int]]:
    """Cut a maze where it repeats itself: `i i i went` holds two reparanda."""
    cuts = [i for i in range(start + 1, stop) if tokens[i][0] == tokens[start][0]]
    return pairwise([start, *cuts, stop])


def learn(rows: Sequence[Row]) -> State:
    sources, repairs = [], []
    counts: Counter[str] = Counter()
    for row in rows:
        places, tokens, after_filler = _without_fillers(row, [t == (FILLER,) for t in row.tags])
        edited = [bool(row.tags[i]) for i in places]
        found = [cut for span in spans(edited) for cut in _reparanda(tokens, *span)]
        sources.append([token for token, flag in zip(tokens, edited, strict=True) if not flag])
        repairs += [(tokens[a:b], tokens[b:]) for a, b in found if b - a <= channel.LONGEST]
        starts, stops = {a for a, _ in found}, {b for _, b in found}
        for i, before in enumerate([EDGE, *tokens][:-1]):
            counts.update((f"after {before[0]}", "words", f"{i in stops} {after_filler[i]}"))
            counts.update((f"repairs after {before[0]}", "repairs") if i in starts else ())
    return {
        "fillers": fillers.learn(rows),
        "source": language_model.learn(sources),
        "channel": channel.learn(repairs),
        "counts": dict(counts),
    }


class Decoder:
    def __init__(self, state: State) -> None:
        self._state, self._counts = state, Counter[str](state["counts"])
        self.source = LanguageModel(state["source"])
        n = self._counts

        def share(interrupted: bool, filler: bool) -> float:
            total = n[f"{interrupted} True"] + n[f"{interrupted} False"]
            return (n[f"{interrupted} {filler}"] + 1) / (total + 2)

        # An interregnum is likelier at an interruption than between fluent words.
        self._interregnum = [math.log(share(True, f) / share(False, f)) for f in (False, True)]

    def _start(self, before: Token) -> float:
        """The log odds that a reparandum starts after this word."""
        n = self._counts
        usual = (n["repairs"] + 1) / (n["words"] + 2)
        chance = (n[f"repairs after {before[0]}"] + 30 * usual) / (n[f"after {before[0]}"] + 30)
        return math.log(chance / (1 - chance))

    def _edits(
        self, tokens: Sequence[Token], after_filler: Sequence[bool], scores: list[list[float]]
    ) -> list[float]:
        log_chance = self.source.log_chance
        starts = list(map(self._start, (EDGE, *tokens)))
        beams = [[_Path(0.0, EDGE, EDGE, 0)]]
        for j, token in enumerate(tokens, 1):
            paths = [
                _Path(score + log_chance(earlier, before, token), before, token, edits)
                for score, earlier, before, edits in beams[-1]
            ]
            floor = max(paths).score - _WIDTH
            for n in range(1, min(j, channel.LONGEST) + 1) if j < len(tokens) else ():
                gain = scores[j][n] + starts[j - n] + self._interregnum[after_filler[j]]
                bits = ((1 << n) - 1) << (j - n)
                for score, earlier, before, edits in beams[j - n]:
                    if score + gain < floor:
                        break
                    paths.append(_Path(score + gain, earlier, before, edits | bits))
            beams.append(heapq.nlargest(_BEAM, paths))
        ends = [(p.score + log_chance(p.earlier, p.before, EDGE), p.edits) for p in beams[-1]]
        weights = [(math.exp(score - max(ends)[0]), edits) for score, edits in ends]
        total = sum(weight for weight, _ in weights)
        return [
            sum(w for w, edits in weights if edits >> i & 1) / total for i in range(len(tokens))
        ]

    def read(self, rows: Sequence[Row]) -> Iterator[Reading]:
        for at in range(0, len(rows), _ROWS_AT_ONCE):
            part = rows[at : at + _ROWS_AT_ONCE]
            filled = [fillers.chances(self._state["fillers"], row) for row in part]
            plain = list(map(_without_fillers, part, ([c > 0.5 for c in f] for f in filled)))
            sentences = [tokens for _, tokens, _ in plain]
            scores = channel.scores(self._state["channel"], sentences, self.source).tolist()
            start = 0
            for chances, (places, tokens, after_filler) in zip(filled, plain, strict=True):
                own = scores[start : (start := start + len(tokens))]
                edits = dict(zip(places, self._edits(tokens, after_filler, own), strict=True))
                yield Reading(chances, [edits.get(i, 0.0) for i in range(len(chances))])


class NoisyChannel(MazeDetector):
    method, Options = "noisy-channel", NoOptions

    @classmethod
    def fit(
        cls, transcripts: Sequence[Transcript], dev: Sequence[Transcript], options: NoOptions
    ) -> Self:
        rows = maze_rows(transcripts)
        require_mazes(rows)
        return cls(learn(rows), options)

    @cached_property
    def _decoder(self) -> Decoder:
        return Decoder(self.state)

    def chances(self, rows: Sequence[Row], transcript: Transcript) -> list[Chances]:
        return [
            Chances(list(map(max, *reading)), [i for i, c in enumerate(reading.fillers) if c > 0.5])
            for reading in self._decoder.read(rows)
        ]
