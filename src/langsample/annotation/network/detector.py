"""The network as a detector, and the folder in which it is saved."""

import json
import shutil
from collections.abc import Collection, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import asdict
from functools import cache
from pathlib import Path
from typing import Self

from langsample.annotation.detector import BALANCED, CARD
from langsample.annotation.maze_rules import maze_suggestions
from langsample.annotation.network import grammar, tense
from langsample.annotation.network.encoding import Passage
from langsample.annotation.network.errors import error_suggestions
from langsample.annotation.network.heads import FILLER, LAYER_HEAD, Head
from langsample.annotation.network.scoring import Scorer, Scores
from langsample.annotation.network.thresholds import Thresholds
from langsample.transcript import InputError, Layer, Suggestion, Transcript, Utterance
from langsample.transcript.edit import apply

VERSION = 1
SHIPPED = Path(__file__).parent / "weights"
WEIGHTS, TOKENIZER = "network.onnx", "tokenizer.json"
_MOST_KEPT = 6_000  # utterances


class Network:
    """One encoder with a head for every layer."""

    method = "neural"

    def __init__(
        self, folder: Path, name: str, labels: Mapping[Head, Sequence[str]], thresholds: Thresholds
    ) -> None:
        self.folder, self.name, self.labels, self.thresholds = folder, name, labels, thresholds
        self.layers = frozenset(layer for layer, head in LAYER_HEAD.items() if head in labels)
        self._last: dict[Passage, Scores] = {}
        self._loading: Future[Scorer] | None = None

    @classmethod
    def load(cls, path: Path = SHIPPED) -> Self:
        try:
            card = json.loads((path / CARD).read_text(encoding="utf-8"))
            if card["version"] > VERSION:
                raise InputError(str(path), "This model needs a newer langsample.", "Upgrade it.")
            labels = {Head(head): tuple(names) for head, names in card["labels"].items()}
            return cls(path, card["name"], labels, Thresholds(**card["thresholds"]))
        except InputError:
            raise
        except (OSError, ValueError, KeyError, TypeError, AttributeError) as error:
            fix = f"Name the folder that holds its {CARD}."
            raise InputError(str(path), "This is not a langsample model.", fix) from error

    def save(self, path: Path) -> None:
        path.mkdir(parents=True, exist_ok=True)
        for name in (WEIGHTS, TOKENIZER) if path.resolve() != self.folder.resolve() else ():
            shutil.copyfile(self.folder / name, path / name)
        card = {"method": self.method, "version": VERSION, "name": self.name}
        card |= {"thresholds": asdict(self.thresholds), "labels": self.labels}
        (path / CARD).write_text(json.dumps(card, indent=1) + "\n", encoding="utf-8")

    def start_loading(self) -> Future[Scorer]:
        """Read the weights on another core, so that the caller can get on meanwhile."""
        if self._loading is None:
            pool = ThreadPoolExecutor(1)
            files = self.folder / WEIGHTS, self.folder / TOKENIZER
            self._loading = pool.submit(Scorer, *files, self.labels)
            pool.shutdown(wait=False)
        return self._loading

    @property
    def _scorer(self) -> Scorer:
        try:
            return self.start_loading().result()
        except Exception as error:  # both libraries raise plain exceptions
            raise InputError(str(self.folder), f"This model is damaged: {error}") from error

    def scored(self, transcript: Transcript) -> list[tuple[Utterance, Scores | None]]:
        """Each target utterance with its scores, or None where nothing was said."""
        turns = list(transcript.turns())
        passages = [Passage.from_words(u.spoken, u.end, before) for before, u in turns]
        # Splitting reads a sample just before coding does, and leaves most of it as it was.
        last = self._last
        known = {passage: last[passage] for passage in passages if passage in last}
        if new := [passage for passage in passages if passage.words and passage not in known]:
            known.update(zip(new, self._scorer.score(new), strict=True))
        # Review recodes one line at a time, which must not cost it the rest of its sample.
        self._last = last | known if len(passages) == 1 and len(last) < _MOST_KEPT else known
        return [(u, known.get(passage)) for (_, u), passage in zip(turns, passages, strict=True)]

    def decode(
        self,
        utterance: Utterance,
        scores: Scores,
        layers: Collection[Layer],
        limits: Thresholds,
        past_odds: float = 1,
    ) -> list[Suggestion]:
        found = []
        if Layer.BOUNDARIES in layers:
            needed = limits.split_running if utterance.running else limits.split_line
            found += grammar.boundaries(scores[Head.BOUNDARY], needed)
        if Layer.MAZES in layers:
            chances = scores[Head.MAZE][:-1]
            likeliest = (self.labels[Head.MAZE][i + 1] for i in chances[:, 1:].argmax(axis=1))
            markers = [i for i, label in enumerate(likeliest) if label == FILLER]
            mazes = maze_suggestions(
                utterance, (1 - chances[:, 0]).tolist(), limits.maze, markers=markers
            )
            utterance, found = apply(utterance, mazes), found + mazes
        if Layer.ERRORS in layers:
            errors = error_suggestions(utterance, scores, self.labels, limits, past_odds)
            utterance, found = apply(utterance, errors), found + errors
        for layer, read in (
            (Layer.MORPHEMES, grammar.slashes),
            (Layer.WORD_CLASSES, grammar.word_classes),
            (Layer.CLAUSES, grammar.clauses),
        ):
            if layer in layers:
                found += read(utterance, scores[LAYER_HEAD[layer]], self.labels[LAYER_HEAD[layer]])
        return list(map(limits.calibrated, found))

    def predict(
        self, transcript: Transcript, layers: Collection[Layer], *, sensitivity: float = BALANCED
    ) -> list[list[Suggestion]]:
        wanted, limits = self.layers.intersection(layers), self.thresholds.at(sensitivity)
        scored = self.scored(transcript)
        classes = self.labels.get(Head.WORD_CLASS, ()) if Layer.ERRORS in wanted else ()
        odds = tense.past_odds([scores for _, scores in scored], classes)
        return [
            self.decode(utterance, scores, wanted, limits, past) if scores else []
            for (utterance, scores), past in zip(scored, odds, strict=True)
        ]


@cache
def shipped_network() -> Network:
    return Network.load()
