"""The `dependency` method: eleven parsers vote on error codes in arc labels (Morley 2016, 6.6).

The parser is spaCy's, where he used MaltParser, ZPar and Redshift. Base parses come from the
shipped grammar, where his came from one of Switchboard.
"""

import logging
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from langsample.methods.errors import arcs
from langsample.methods.errors.detector import ErrorDetector, Finding, Guess, Shared
from langsample.methods.errors.proportions import ELEVEN, resampled
from langsample.methods.saved import State
from langsample.methods.views import Row

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Parsing(Shared):
    encoding: arcs.Encoding = "basic"
    neighbours: arcs.Neighbours = "0"
    parser: arcs.Setting = "context"


def vote(parses: Sequence[Sequence[str]], *, repeats: bool = True) -> Guess:
    """Table 6.10, from each parse's arc labels. A code goes to the words that most parses chose.

    Where one code labels several arcs, there is no telling its `repeats` from its neighbours.
    """
    found = [[(i, tag) for i, arc in enumerate(p) for tag in arcs.tags_of(arc)] for p in parses]
    counts = [Counter(tag for _, tag in each) for each in found]
    ranks: Counter[str] = Counter()
    findings = []
    for (i, tag), _ in Counter(item for each in found for item in each).most_common():
        ranks[tag] += 1
        votes = sum(count[tag] >= ranks[tag] for count in counts)
        if votes and (repeats or ranks[tag] == 1):
            findings.append(Finding(votes / len(parses), i, tag))
    return Guess(sum(map(bool, found)) / len(parses), findings)


class Dependency(ErrorDetector):
    method, Options = "dependency", Parsing
    rehearsals = 1

    @staticmethod
    def prepare(rows: Sequence[Row], options: Parsing) -> tuple[State, list[Row]]:
        return {}, arcs.with_base_trees(rows)

    @staticmethod
    def learn(rows: Sequence[Row], options: Parsing) -> State:
        parsers = []
        for number, proportion in enumerate(ELEVEN, 1):
            log.info("parser %d of %d", number, len(ELEVEN))
            taught = resampled(rows, proportion, options.seed)
            trees = [arcs.encoded(row, options.encoding, options.neighbours) for row in taught]
            parsers.append(arcs.train_parser(taught, trees, options.parser, options.seed + number))
        return {"parsers": parsers}

    @staticmethod
    def guess(learned: State, rows: Sequence[Row], options: Parsing) -> list[Guess]:
        repeats = options.neighbours == "0" and options.encoding == "basic"
        parses = zip(*(arcs.parsed(parser, rows) for parser in learned["parsers"]), strict=True)
        return [vote([r.tree.labels for r in each if r.tree], repeats=repeats) for each in parses]
