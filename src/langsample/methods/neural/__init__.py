"""The `neural` method: fine-tune an encoder with a head for each layer, and export it.

Training needs the `train` extra. What it saves is an `annotation.network` model, which does not.
"""

import hashlib
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Self

import torch
from tokenizers import Tokenizer
from transformers import RobertaModel

from langsample.annotation.detector import CARD
from langsample.annotation.network.detector import TOKENIZER, WEIGHTS, Network, shipped_network
from langsample.annotation.network.encoding import Encoder, to_arrays
from langsample.annotation.network.heads import Head
from langsample.annotation.network.thresholds import Thresholds
from langsample.methods import splits
from langsample.methods.neural import calibration, curriculum, examples, training, vocabulary
from langsample.methods.neural.export import export
from langsample.methods.neural.model import Tagger
from langsample.methods.neural.restore import relabel, restore
from langsample.methods.neural.training import Recipe
from langsample.methods.views import require_enough
from langsample.transcript import Transcript

_CHANNEL_BATCHES, _COMPACT_BATCHES = 12, 32
Start = tuple[Tagger, Tokenizer, dict[Head, list[str]]]


def _from_encoder(base: str, everything: list[examples.Example], seed: int) -> Start:
    """`base` is a folder, or the name of a model on Hugging Face."""
    local = Path(base, TOKENIZER)
    whole = Tokenizer.from_file(str(local)) if local.exists() else Tokenizer.from_pretrained(base)
    words = {word for item in everything for word in item.passage.words + item.passage.context}
    tokenizer, token_ids = vocabulary.prune(whole, words)
    labels = curriculum.label_sets(everything)
    torch.manual_seed(seed)
    roberta = RobertaModel.from_pretrained(
        base, add_pooling_layer=False, attention_probs_dropout_prob=0.0, attn_implementation="eager"
    )
    return Tagger(roberta, token_ids, sum(map(len, labels.values()))), tokenizer, labels


def _from_network(start: Network, everything: list[examples.Example], seed: int) -> Start:
    torch.manual_seed(seed)
    model = restore(start.folder / WEIGHTS)
    labels = curriculum.extended(start.labels, curriculum.label_sets(everything))
    relabel(model, start.labels, labels)
    return model, Tokenizer.from_file(str(start.folder / TOKENIZER)), labels


class Neural(Network):
    _scratch: tempfile.TemporaryDirectory[str]  # holds the files until `save`

    Options = Recipe

    @classmethod
    def fit(
        cls, transcripts: Sequence[Transcript], dev: Sequence[Transcript], options: Recipe
    ) -> Self:
        """With no `dev`, a large set gives up a tenth of its children to set the thresholds."""
        recipe = options
        judged = [u for t in transcripts for u in t.target_utterances if u.judged and u.spoken]
        require_enough(len(judged), sum(u.bare().words != u.spoken for u in judged), "codes")
        if not dev and len(judged) > curriculum.FEW and len(transcripts) > 1:
            transcripts, dev = splits.apart(transcripts, splits.fold_places(transcripts, 10)[0])
        stretches = [s for transcript in transcripts for s in examples.stretches(transcript)]
        everything = [item for stretch in stretches for item in stretch]
        if recipe.base and not Path(recipe.base, CARD).exists():
            model, tokenizer, labels = _from_encoder(recipe.base, everything, recipe.seed)
        else:
            start = Network.load(Path(recipe.base)) if recipe.base else shipped_network()
            model, tokenizer, labels = _from_network(start, everything, recipe.seed)
        epochs = recipe.epochs or curriculum.enough_epochs(everything)
        planned = curriculum.plan(stretches, epochs, recipe.seed, recipe.injected)
        batches = training.make_batches(planned, Encoder(tokenizer), recipe)
        training.train(model, batches, labels, recipe)

        scratch = tempfile.TemporaryDirectory()
        folder = Path(scratch.name)
        measured = batches[: _COMPACT_BATCHES if recipe.compact else _CHANNEL_BATCHES]
        typical = [[[pair[0] for pair in row] for row in batch] for batch in measured]
        export(model, list(map(to_arrays, typical)), folder / WEIGHTS, compact=recipe.compact)
        tokenizer.save(str(folder / TOKENIZER), pretty=False)
        digest = hashlib.sha256((folder / WEIGHTS).read_bytes()).hexdigest()[:8]
        network = cls(folder, f"{cls.method}-{digest}", labels, Thresholds())
        network._scratch = scratch
        network.thresholds = calibration.calibrate(network, dev)
        return network
