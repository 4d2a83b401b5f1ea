"""How sure the network must be before it suggests a code."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from langsample.annotation.detector import moved
from langsample.transcript import Layer, Suggestion

SHORT = 6  # words outside mazes


def log_odds(confidence: float) -> float:
    """Confidences are rounded to hundredths, so 1 stands for a little less."""
    chance = min(max(confidence, 0.003), 0.997)
    return math.log(chance / (1 - chance))


@dataclass(frozen=True)
class Thresholds:
    """Set on dev data so that each count comes out right. See `methods.neural.calibration`."""

    maze: float = 0.5
    # That an utterance has some error. One threshold for every length would over-count in short
    # utterances and under-count in long ones, and so count against the younger child.
    errorful_short: float = 0.5
    errorful_long: float = 0.5
    further_error: float = 0.5  # each error after the likeliest
    fragment: float = 0.5
    split_running: float = 0.5
    split_line: float = 0.9  # for text that is already one utterance a line
    # A slope and a shift of the log odds, so that a confidence is the chance of being right
    maze_confidence: Sequence[float] = (1, 0)
    error_confidence: Sequence[float] = (1, 0)

    def calibrated(self, suggestion: Suggestion) -> Suggestion:
        if suggestion.layer not in (Layer.MAZES, Layer.ERRORS):
            return suggestion
        is_maze = suggestion.layer is Layer.MAZES
        slope, shift = self.maze_confidence if is_maze else self.error_confidence
        chance = 1 / (1 + math.exp(-slope * log_odds(suggestion.confidence) - shift))
        return replace(suggestion, confidence=round(chance, 2))

    def errorful(self, words: int) -> float:
        return self.errorful_short if words <= SHORT else self.errorful_long

    def at(self, sensitivity: float) -> "Thresholds":
        """The thresholds for mazes and errors at another sensitivity."""
        names = ("maze", "errorful_short", "errorful_long", "further_error", "fragment")
        return self.with_values({name: moved(getattr(self, name), sensitivity) for name in names})

    def with_values(self, values: Mapping[str, Any]) -> "Thresholds":
        return replace(self, **values)
