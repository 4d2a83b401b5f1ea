"""The `neural` method: fine-tune an encoder with a head for each layer, and export it.

Training needs the `train` extra. What it saves is an `annotation.network` model, which does not.
"""

import hashlib
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import Self

import torch
from tokenizers import Tokenizer

from langsample.annotation.network.detector import TOKENIZER, WEIGHTS, Network
from langsample.annotation.network.encoding import Encoder, to_arrays
from langsample.annotation.network.thresholds import Thresholds
from langsample.methods.neural import calibration, curriculum, examples, training, vocabulary
from langsample.methods.neural.export import export
from langsample.methods.neural.model import Tagger
from langsample.methods.neural.training import Recipe
from langsample.transcript import Transcript

_CHANNEL_BATCHES = 12
_DEFAULT = Recipe()


def _tokenizer(base: str) -> Tokenizer:
    """`base` is a folder, or the name of a model on Hugging Face."""
    local = Path(base, TOKENIZER)
    return Tokenizer.from_file(str(local)) if local.exists() else Tokenizer.from_pretrained(base)


class Neural(Network):
    _scratch: tempfile.TemporaryDirectory[str]  # holds the files until `save`

    @classmethod
    def fit(
        cls,
        transcripts: Iterable[Transcript],
        *,
        dev: Iterable[Transcript] = (),
        recipe: Recipe = _DEFAULT,
    ) -> Self:
        stretches = [s for transcript in transcripts for s in examples.stretches(transcript)]
        everything = [item for stretch in stretches for item in stretch]
        labels = curriculum.label_sets(everything)
        if not labels:
            raise ValueError("These transcripts hold no judged utterance with a code to learn.")
        words = {word for item in everything for word in item.passage.words + item.passage.context}
        tokenizer, token_ids = vocabulary.prune(_tokenizer(recipe.base), words)
        epochs = curriculum.plan(stretches, recipe.epochs, recipe.seed)
        batches = training.make_batches(epochs, Encoder(tokenizer), recipe.seed)
        torch.manual_seed(recipe.seed)
        model = Tagger(recipe.base, token_ids, sum(map(len, labels.values())))
        training.train(model, batches, labels, recipe)

        scratch = tempfile.TemporaryDirectory()
        folder = Path(scratch.name)
        typical = [[[pair[0] for pair in row] for row in b] for b in batches[:_CHANNEL_BATCHES]]
        export(model, list(map(to_arrays, typical)), folder / WEIGHTS)
        tokenizer.save(str(folder / TOKENIZER), pretty=False)
        digest = hashlib.sha256((folder / WEIGHTS).read_bytes()).hexdigest()[:8]
        network = cls(folder, f"{cls.method}-{digest}", labels, Thresholds())
        network._scratch = scratch
        network.thresholds = calibration.calibrate(network, list(dev))
        return network
