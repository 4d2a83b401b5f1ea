"""What other models say of an utterance, for the cascade (Fitzgerald et al. 2009, 3.1).

Her phrase-structure trees came from the Charniak parser. These are projected from the shipped
dependency grammar's parses, and a rule is unseen if no fluent training utterance has it.
"""

import logging
import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from langsample.methods import splits
from langsample.methods.mazes import noisy_channel
from langsample.methods.mazes.language_model import EDGE
from langsample.methods.mazes.noisy_channel import Decoder, Reading
from langsample.methods.saved import State
from langsample.methods.syntax.parser import shipped_parser
from langsample.methods.syntax.trees import Phrase, phrases
from langsample.methods.views import Row

log = logging.getLogger(__name__)

_FOLDS = 4


@dataclass(frozen=True, slots=True)
class Clues:
    """`plain` is the row without its likely fillers, and parsed. The lists follow its words."""

    row: Row
    reading: Reading
    plain: Row
    surprise: list[float]  # under the fluent language model
    fit: list[float]  # how much likelier than it would be with no context
    unseen_rules: set[int]
    unseen_commands: set[int]


def _only(row: Row, kept: Iterable[bool]) -> Row:
    """The row's `places` become its words' indices in the fuller row."""
    places = tuple(i for i, flag in enumerate(kept) if flag)
    words, classes = (tuple(items[i] for i in places) for items in (row.words, row.classes))
    return Row(words, classes, row.end, places=places)


def _parsed(rows: Sequence[Row]) -> list[Row]:
    trees = iter(shipped_parser().parse([row for row in rows if row.words]))
    return [replace(row, tree=next(trees)) if row.words else row for row in rows]


def _phrases(row: Row) -> list[Phrase]:
    return list(phrases(row.tree, row.classes)) if row.tree else []


def _commanded(phrase: Phrase) -> str:
    return f"{phrase.after} / {phrase.rule}"


def _read(state: State, rows: Sequence[Row], decoder: Decoder) -> Iterator[Clues]:
    readings, known, source = list(decoder.read(rows)), state["rules"], decoder.source
    plain = [
        _only(row, (c <= 0.5 for c in r.fillers)) for row, r in zip(rows, readings, strict=True)
    ]
    for row, reading, parsed in zip(rows, readings, _parsed(plain), strict=True):
        tokens = (EDGE, EDGE, *zip(parsed.words, parsed.classes, strict=True), EDGE)
        chances = list(map(source.log_chance, tokens, tokens[1:], tokens[2:]))
        found = _phrases(parsed)
        yield Clues(
            row,
            reading,
            parsed,
            [-chance for chance in chances],
            [c - math.log(source.alone(t)) for c, t in zip(chances, tokens[2:], strict=True)],
            {p.head for p in found if p.rule not in known},
            {p.head for p in found if p.after and _commanded(p) not in known},
        )


class Reader:
    def __init__(self, state: State) -> None:
        self._state, self._decoder = state, Decoder(state["noisy_channel"])

    def read(self, rows: Sequence[Row]) -> list[Clues]:
        return list(_read(self._state, rows, self._decoder))


def cross_validated(rows: Sequence[Row], seed: int) -> tuple[State, list[Clues]]:
    """Models of all the rows, and each row's clues from models that did not see its speaker."""
    fluent = _parsed([_only(row, (not tags for tags in row.tags)) for row in rows])
    rules = [[key for p in _phrases(row) for key in (p.rule, _commanded(p))] for row in fluent]

    def learn(places: Sequence[int]) -> State:
        known = dict.fromkeys((rule for i in places for rule in rules[i]), 1)
        return {"noisy_channel": noisy_channel.learn([rows[i] for i in places]), "rules": known}

    clues: dict[int, Clues] = {}
    for number, held in enumerate(splits.fold_places(rows, _FOLDS, seed), 1):
        log.info("cascade, features for fold %d", number)
        reader = Reader(learn(sorted(set(range(len(rows))).difference(held))))
        clues.update(zip(held, reader.read([rows[i] for i in held]), strict=True))
    return learn(range(len(rows))), [clues[i] for i in range(len(rows))]
