"""How sure the network must be before it suggests a code."""

from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Thresholds:
    """Set on dev data so that each count comes out right. See `methods.neural.calibration`."""

    maze: float = 0.5
    errorful: float = 0.5  # that an utterance has some error
    further_error: float = 0.5  # each error after the likeliest
    fragment: float = 0.5
    split_running: float = 0.5
    split_line: float = 0.9  # for text that is already one utterance a line

    def at(self, sensitivity: float) -> "Thresholds":
        """Scale the odds that mazes and errors need. At 0.5 they stay as they are."""

        def moved(threshold: float) -> float:
            needed = threshold * (1 - sensitivity)
            return needed / (needed + (1 - threshold) * sensitivity)

        names = ("maze", "errorful", "further_error", "fragment")
        return replace(self, **{name: moved(getattr(self, name)) for name in names})
