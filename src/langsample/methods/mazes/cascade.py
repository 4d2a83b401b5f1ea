"""The `cascade` method (Fitzgerald, Jelinek and Hall 2009): pick utterances, then tag their words.

In an utterance that is not picked she deletes nothing. Here its fillers are still found, by the
noisy channel's list.
"""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, Self

from langsample.methods.mazes import clues, poorly_formed, word_tagger
from langsample.methods.mazes.detector import Chances, MazeDetector, maze_rows, require_mazes
from langsample.methods.mazes.poorly_formed import FEATURES, GRAMMAR, is_poorly_formed
from langsample.methods.saved import State
from langsample.methods.syntax import link_grammar
from langsample.methods.views import Row, require_enough
from langsample.transcript import Transcript
from langsample.transcript.mazes import DISFLUENCY_CLASSES, FILLER

log = logging.getLogger(__name__)

PICKED = 0.2  # the chance from which an utterance goes on to the tagger
_MOST_TO_CLASSIFY = 5_000  # utterances: six weights need no more, and the grammar is slow


@dataclass(frozen=True)
class Cascading:
    classes: Literal["joint", "apart"] = "joint"
    utterances: Literal["picked", "all"] = "picked"
    grammar: bool = True  # false for a model that must run without Link Grammar
    seed: int = 1


def to_classify(found: Sequence[clues.Clues]) -> Sequence[clues.Clues]:
    return found[:: -(-len(found) // _MOST_TO_CLASSIFY)]


def learn(sources: State, found: Sequence[clues.Clues], options: Cascading) -> State:
    picker = None
    if options.utterances == "picked":
        grammar = options.grammar and link_grammar.is_installed()
        if options.grammar and not grammar:
            log.warning("Link Grammar is not installed, so the cascade does without that feature.")
        some = to_classify(found)
        table = poorly_formed.columns(some, [n for n in FEATURES if grammar or n != GRAMMAR])
        picker = poorly_formed.learn(table, [is_poorly_formed(each.row) for each in some])
        found = [each for each in found if is_poorly_formed(each.row)]
    sets = [DISFLUENCY_CLASSES] if options.classes == "joint" else zip(DISFLUENCY_CLASSES)
    taggers = [word_tagger.learn(found, classes) for classes in sets]
    return {"sources": sources, "picker": picker, "taggers": taggers}


class Cascade(MazeDetector):
    method, Options = "cascade", Cascading

    @classmethod
    def fit(
        cls, transcripts: Sequence[Transcript], dev: Sequence[Transcript], options: Cascading
    ) -> Self:
        rows = maze_rows(transcripts)
        require_mazes(rows)
        require_enough(len(rows), sum(map(is_poorly_formed, rows)), "mazes other than fillers")
        state = learn(*clues.cross_validated(rows, options.seed), options)
        used = bool(state["picker"]) and GRAMMAR in state["picker"]["weights"]
        return cls(state, Cascading(options.classes, options.utterances, used, options.seed))

    @cached_property
    def _reader(self) -> clues.Reader:
        return clues.Reader(self.state["sources"])

    def chances(self, rows: Sequence[Row], transcript: Transcript) -> list[Chances]:
        found, picker = self._reader.read(rows), self.state["picker"]
        poor = [1.0] * len(found)
        if picker:
            poor = poorly_formed.chances(picker, poorly_formed.columns(found, [*picker["weights"]]))
        picked = [each for each, chance in zip(found, poor, strict=True) if chance >= PICKED]
        tagged = iter(word_tagger.chances(self.state["taggers"], picked))
        results = []
        for each, chance in zip(found, poor, strict=True):
            words = (
                next(tagged) if chance >= PICKED else [{FILLER: c} for c in each.reading.fillers]
            )
            totals = [min(sum(word.values()), 1) for word in words]
            fillers = [i for i, word in enumerate(words) if word.get(FILLER, 0) > totals[i] / 2]
            results.append(Chances(totals, fillers))
        return results
