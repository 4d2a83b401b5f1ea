"""The `joint` method: the CRF, with a parser's error-coded arc labels as a feature (Morley 6.7).

By default the labels are cross-validated in five folds, where he used ten.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from langsample.methods.errors import arcs
from langsample.methods.errors.detector import Swept
from langsample.methods.errors.tagger import Crf
from langsample.methods.saved import State
from langsample.methods.views import Row


@dataclass(frozen=True)
class Joining(Swept):
    folds: int = 5


class Joint(Crf):
    method, Options = "joint", Joining

    @staticmethod
    def prepare(rows: Sequence[Row], options: Joining) -> tuple[State, list[Row]]:
        return arcs.cross_parsed(rows, "basic", max(options.folds, 2), options.seed)

    @staticmethod
    def enrich(prepared: State, rows: Sequence[Row], options: Joining) -> list[Row]:
        return arcs.parsed(prepared, rows)
