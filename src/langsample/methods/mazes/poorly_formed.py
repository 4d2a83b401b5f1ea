"""The maximum-entropy classifier of poorly formed utterances (Fitzgerald et al. 2009, 3).

She judged by hand which utterances were poorly formed. Here they are those with a reparandum.
Link Grammar stands in for her HPSG parser, and the noisy channel gives its odds, not a yes or no.
"""

import math
from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit, logit
from sklearn.linear_model import LogisticRegression

from langsample.english.words import BACKCHANNELS, FILLERS
from langsample.methods.mazes.clues import Clues
from langsample.methods.saved import State
from langsample.methods.syntax import link_grammar
from langsample.methods.views import Row
from langsample.transcript.mazes import FILLER

GRAMMAR = "grammar"
_OF_CLUES: dict[str, Callable[[Clues], float]] = {
    "noisy-channel": lambda c: float(logit(np.clip(max(c.reading.edits), 1e-4, 1 - 1e-4))),
    "rules": lambda c: bool(c.unseen_rules),
    "c-command": lambda c: bool(c.unseen_commands),
    "length": lambda c: math.log(len(c.row.words)),
    "backchannel": lambda c: set(c.row.words) <= BACKCHANNELS | FILLERS,
}
FEATURES = ("noisy-channel", GRAMMAR, "rules", "c-command", "length", "backchannel")
Columns = dict[str, NDArray[np.float64]]


def is_poorly_formed(row: Row) -> bool:
    return any(tags not in ((), (FILLER,)) for tags in row.tags)


def columns(clues: Sequence[Clues], names: Sequence[str]) -> Columns:
    found = {n: np.fromiter(map(_OF_CLUES[n], clues), float) for n in names if n != GRAMMAR}
    if GRAMMAR in names:
        parses = link_grammar.parses([c.plain for c in clues])
        fails = (bool(c.plain.words) and not ok for c, ok in zip(clues, parses, strict=True))
        found[GRAMMAR] = np.fromiter(fails, float)
    return found


def learn(table: Columns, poor: Sequence[bool]) -> State:
    if len(set(poor)) < 2:
        return {"weights": dict.fromkeys(table, 0.0), "bias": 9.0 if poor[0] else -9.0}
    model = LogisticRegression(C=10, max_iter=500).fit(np.stack([*table.values()], axis=1), poor)
    weights = dict(zip(table, model.coef_[0].tolist(), strict=True))
    return {"weights": weights, "bias": float(model.intercept_[0])}


def chances(state: State, table: Columns) -> list[float]:
    return list(expit(sum(w * table[name] for name, w in state["weights"].items()) + state["bias"]))
