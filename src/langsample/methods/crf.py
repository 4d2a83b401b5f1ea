"""A linear-chain conditional random field, by CRFsuite."""

import tempfile
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import numpy as np
import pycrfsuite
from numpy.typing import NDArray

OUTSIDE = "-"
Features = list[list[str]]  # for each word
_SURE = 0.9999


def train(
    sequences: Iterable[tuple[Features, Sequence[str]]],
    *,
    l2: float,
    iterations: int,
    l1: float = 0,
) -> NDArray[np.uint8]:
    parameters = {"c1": l1, "c2": l2, "max_iterations": iterations}
    trainer = pycrfsuite.Trainer("lbfgs", parameters, verbose=False)
    for features, labels in sequences:
        trainer.append(features, labels)
    trainer.append([["unused"]], [OUTSIDE])  # so that the label always exists
    with tempfile.TemporaryDirectory() as folder:
        trainer.train(str(path := Path(folder, "crf")))
        return np.frombuffer(path.read_bytes(), np.uint8)


def marginals(
    model: NDArray[np.uint8], sequences: Iterable[Features]
) -> Iterator[tuple[float, list[dict[str, float]]]]:
    """For each sequence, the chance that it has any label, and each word's chance of each."""
    data, tagger = model.tobytes(), pycrfsuite.Tagger()  # the tagger reads `data` in place
    tagger.open_inmemory(data)
    labels = [label for label in tagger.labels() if label != OUTSIDE]
    for features in sequences:
        tagger.set(features)
        words = [
            {label: tagger.marginal(label, i) for label in labels}
            if tagger.marginal(OUTSIDE, i) < _SURE
            else {}
            for i in range(len(features))
        ]
        yield 1 - tagger.probability([OUTSIDE] * len(features)), words
