"""One detector's scores and speed on dev, in a form that can be kept and sent between processes."""

import os
from collections.abc import Sequence
from dataclasses import dataclass

from langsample.annotation.detector import Predictor
from langsample.research.evaluation import Exam
from langsample.transcript import Layer, Transcript

_MAZE_MEASURES = ("maze words", "maze brackets")
_ERROR_MEASURES = ("error utterances", "error counts", "error sets")


@dataclass(frozen=True)
class Score:
    f1: dict[str, float | None]
    precision: float | None
    recall: float | None
    area: float | None
    curve: list[tuple[float, float]]
    words_a_second: float
    seconds: float | None = None
    proportion: str = ""


def clock() -> float:
    """Processor seconds, with those of child processes: other runs share the machine."""
    return sum(os.times()[:4])


def scored(model: Predictor, layer: Layer, dev: Sequence[Transcript]) -> Score:
    measures = _MAZE_MEASURES if layer is Layer.MAZES else _ERROR_MEASURES
    started = clock()
    words = sum(len(given.spoken) for given, _ in Exam({layer}).sit("", model, dev).pairs)
    speed = words / (clock() - started)
    outcome = Exam({layer}, curves=layer is Layer.ERRORS).sit("", model, dev)
    main, f1 = outcome.tallies[measures[0]], {m: outcome.tallies[m].f1 for m in measures}
    return Score(
        f1,
        main.precision,
        main.recall,
        outcome.area(measures[0]),
        outcome.curve(measures[0]),
        speed,
    )
