"""What the maze detectors share: from each word's chances to suggestions."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from langsample.annotation.detector import BALANCED, moved
from langsample.annotation.maze_rules import maze_suggestions
from langsample.methods.saved import Saved
from langsample.methods.views import Row, maze_view, require_enough, rows_to_learn, with_classes
from langsample.transcript import Layer, Suggestion, Transcript, Utterance


class Chances(NamedTuple):
    """Each word's chance of being in a maze, and which of them would be fillers."""

    words: Sequence[float]
    fillers: Collection[int] = ()


def maze_rows(transcripts: Iterable[Transcript]) -> list[Row]:
    return rows_to_learn(transcripts, Layer.MAZES, maze_view)


def require_mazes(rows: Sequence[Row]) -> None:
    require_enough(len(rows), sum(row.tagged for row in rows), "mazes")


class MazeDetector(Saved, ABC):
    layers = frozenset({Layer.MAZES})
    _last: tuple[Transcript, list[tuple[Utterance, list[float], list[int]]]] | None = None

    @abstractmethod
    def chances(self, rows: Sequence[Row], transcript: Transcript) -> list[Chances]: ...

    def _scored(self, transcript: Transcript) -> list[tuple[Utterance, list[float], list[int]]]:
        if self._last and self._last[0] is transcript:
            return self._last[1]
        utterances = with_classes(transcript).target_utterances
        rows = list(map(maze_view, utterances))
        said = [row for row in rows if row.words]
        found = iter(self.chances(said, transcript) if said else ())
        scored = []
        for utterance, row in zip(utterances, rows, strict=True):
            words, fillers = next(found) if row.words else Chances(())
            at = dict(zip(row.places, words, strict=True))
            spread = [at.get(i, 0.0) for i in range(len(utterance.spoken))]
            scored.append((utterance, spread, [row.places[i] for i in fillers]))
        self._last = transcript, scored
        return scored

    def predict(
        self, transcript: Transcript, layers: Collection[Layer], *, sensitivity: float = BALANCED
    ) -> list[list[Suggestion]]:
        if Layer.MAZES not in layers:
            return [[] for _ in transcript.target_utterances]
        needed = moved(0.5, sensitivity)
        return [
            maze_suggestions(utterance, chances, needed, markers=fillers)
            for utterance, chances, fillers in self._scored(transcript)
        ]
