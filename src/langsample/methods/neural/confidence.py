"""Make a confidence the chance that its suggestion is right (Platt scaling)."""

from collections.abc import Iterator, Sequence

import numpy as np

from langsample.annotation.network.thresholds import log_odds
from langsample.transcript import Layer, Suggestion, Utterance
from langsample.transcript.edit import apply
from langsample.transcript.errors import FRAGMENT, error_places

_FEWEST = 200  # suggestions


def verdicts(
    coded: Utterance, found: Sequence[Suggestion], layer: Layer
) -> Iterator[tuple[float, bool]]:
    """Each confidence, and whether all those words are in a maze, or that code is in that place."""
    if layer not in coded.judged or not coded.intelligible:
        return
    for each in (s for s in found if s.layer is layer and s.code != FRAGMENT):
        if layer is Layer.MAZES:
            yield each.confidence, all(word.maze for word in coded.spoken[each.start : each.stop])
        else:
            alone = error_places(apply(coded.bare(), [each]))
            yield each.confidence, alone.keys() <= error_places(coded).keys()


def scaling(found: Sequence[tuple[float, bool]]) -> tuple[float, float]:
    """The slope and shift, by logistic regression that is drawn a little towards no change."""
    if len(found) < _FEWEST:
        return 1, 0
    table = np.array([(log_odds(confidence), 1) for confidence, _ in found])
    right, weights = np.array([flag for _, flag in found]), np.zeros(2)
    for _ in range(25):
        chances = 1 / (1 + np.exp(-table @ weights))
        curvature = (table.T * chances * (1 - chances)) @ table + np.eye(2)
        weights -= np.linalg.solve(curvature, (chances - right) @ table + weights - (1, 0))
    return round(float(weights[0]), 3), round(float(weights[1]), 3)
