"""How sure the network must be before it suggests a code."""

from dataclasses import dataclass, replace

from langsample.annotation.detector import moved

SHORT = 6  # words outside mazes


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

    def errorful(self, words: int) -> float:
        return self.errorful_short if words <= SHORT else self.errorful_long

    def at(self, sensitivity: float) -> "Thresholds":
        """The thresholds for mazes and errors at another sensitivity."""
        names = ("maze", "errorful_short", "errorful_long", "further_error", "fragment")
        return replace(self, **{name: moved(getattr(self, name), sensitivity) for name in names})
