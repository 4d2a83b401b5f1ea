"""Run the exported network: utterances in, each head's probabilities out."""

import os
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from tokenizers import Tokenizer

from langsample.annotation.network.encoding import ROW, Encoded, Encoder, Passage, pack, to_arrays
from langsample.annotation.network.heads import Head

Scores = dict[Head, NDArray[np.float32]]  # a row for each word, and a last for the utterance

WINDOW = 48  # words that the network reads at once
_MARGIN = 10  # words that a window reads on either side of those it codes
_THREADS = min(os.cpu_count() or 1, 8)


def windows(length: int) -> Iterator[tuple[int, int, int, int]]:
    """Cover a long utterance: where each window starts and stops, and the part that it codes."""
    start = coded = 0
    while length - start > WINDOW:
        yield start, start + WINDOW, coded, start + WINDOW - _MARGIN
        coded = start + WINDOW - _MARGIN
        start = coded - _MARGIN
    yield start, length, coded, length


class Scorer:
    def __init__(
        self, weights: Path, tokenizer: Path, labels: Mapping[Head, Sequence[str]]
    ) -> None:
        options = onnxruntime.SessionOptions()
        # A row to each core beats sharing every operation, and the further fusions gain nothing.
        options.intra_op_num_threads = 1
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_BASIC
        options.log_severity_level = 3
        onnxruntime.disable_telemetry_events()  # for builds that the variable does not govern
        self._session = onnxruntime.InferenceSession(
            str(weights), options, providers=["CPUExecutionProvider"]
        )
        self._encoder = Encoder(Tokenizer.from_file(str(tokenizer)))
        self._labels = labels
        edges = np.cumsum([0, *map(len, labels.values())])
        self._columns = {head: slice(edges[i], edges[i + 1]) for i, head in enumerate(labels)}

    def _run(self, passages: Sequence[Passage]) -> dict[Passage, NDArray[np.float32]]:
        """Each distinct passage is read once."""
        distinct = sorted(dict.fromkeys(passages), key=lambda p: -len(p.words) - len(p.context))
        encoded = [self._encoder.encode(passage) for passage in distinct]
        lengths = [len(item.tokens) for item in encoded]
        rows = pack(lengths, max([ROW, *lengths]))
        results: dict[Passage, NDArray[np.float32]] = {}
        pool = ThreadPoolExecutor(_THREADS)
        try:
            found = pool.map(self._run_row, ([encoded[i] for i in row] for row in rows))
            for row, scores in zip(rows, found, strict=True):
                edges = np.cumsum([len(encoded[i].first) for i in row[:-1]], dtype=int)
                results.update(
                    zip((distinct[i] for i in row), np.split(scores, edges), strict=True)
                )
        finally:
            pool.shutdown(cancel_futures=True)  # so that Ctrl+C does not wait for every row
        return results

    def _run_row(self, row: Sequence[Encoded]) -> NDArray[np.float32]:
        scores: NDArray[np.float32] = self._session.run(None, to_arrays([row]))[0]
        for columns in self._columns.values():
            odds = np.exp(scores[:, columns] - scores[:, columns].max(axis=1, keepdims=True))
            scores[:, columns] = odds / odds.sum(axis=1, keepdims=True)
        return scores

    def score(self, passages: Sequence[Passage]) -> list[Scores]:
        parts = [[_part(p, *window[:2]) for window in windows(len(p.words))] for p in passages]
        results = self._run([part for pieces in parts for part in pieces])
        scores = []
        for passage, pieces in zip(passages, parts, strict=True):
            found = [results[piece] for piece in pieces]
            whole = found[0] if len(found) == 1 else self._stitch(len(passage.words), found)
            scores.append({head: whole[:, columns] for head, columns in self._columns.items()})
        return scores

    def _stitch(self, length: int, found: Sequence[NDArray[np.float32]]) -> NDArray[np.float32]:
        """Join the windows of one utterance. An error in any is an error, and clauses add up."""
        spans = list(windows(length))
        words = [s[a - start : b - start] for s, (start, _, a, b) in zip(found, spans, strict=True)]
        lasts = np.stack([scores[-1] for scores in found])
        last = lasts[-1].copy()
        if errorful := self._columns.get(Head.ERRORFUL):
            last[errorful] = lasts[lasts[:, errorful.start].argmin(), errorful]
        if clauses := self._columns.get(Head.CLAUSES):
            counts = np.array([int(c) if c.isdigit() else 0 for c in self._labels[Head.CLAUSES]])
            shares = np.array([(b - a) / (stop - start) for start, stop, a, b in spans])
            total = (lasts[:, clauses] @ counts) @ shares
            last[clauses] = 0
            last[clauses.start + 1 + np.abs(counts[1:] - total).argmin()] = (
                lasts[:, clauses].max(1).min()
            )
        return np.vstack([*words, last])


def _part(passage: Passage, start: int, stop: int) -> Passage:
    end = passage.end if stop == len(passage.words) else "..."
    return Passage(passage.words[start:stop], end, () if start else passage.context)
