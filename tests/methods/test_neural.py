import random
from dataclasses import replace

import pytest
from helpers import child_lines, one, salt

import langsample
from langsample.annotation.network.heads import Head
from langsample.research.evaluation import evaluate
from langsample.transcript import Layer

torch = pytest.importorskip("torch", reason="training needs the train extra")
from langsample.methods.neural import examples  # noqa: E402
from langsample.methods.neural.training import Recipe  # noqa: E402


def example(text):
    return examples.example(None, replace(one(text), judged=frozenset(Layer)))


def test_errors_become_edits_and_mazes_are_masked():
    labels = example("(um) her[EP:she] *is fall[EW:fell] to[EW] want/*3s dog/s *now [SI-1].").labels
    assert labels[Head.MAZE] == ["yes", "", "", "", "", "", None]
    assert labels[Head.EDIT] == [None, "EP", "EW", "EW-", "/*3s", "", None]
    assert labels[Head.TARGET] == [None, "she", "@past", None, None, None, None]
    assert labels[Head.OMITTED] == [None, None, "is", None, None, None, "now"]
    assert (labels[Head.MORPHEME][-2], labels[Head.CLAUSES][-1]) == ("s", "1")


def test_a_boundary_outlives_the_part_word_that_it_was_on():
    run = examples.join([example("he ran."), example("(sh*) she fell.")]).without_part_words()
    assert (run.passage.words, run.labels[Head.BOUNDARY]) == (
        ("he", "ran", "she", "fell"),
        [None, "", "yes", "", None],
    )


@pytest.fixture
def tiny_encoder(tmp_path):
    """An untrained RoBERTa, small enough to learn a toy task in seconds."""
    from transformers import RobertaConfig, RobertaModel

    from langsample.annotation.network.detector import SHIPPED, TOKENIZER

    torch.manual_seed(0)
    sizes = {
        "hidden_size": 32,
        "intermediate_size": 64,
        "num_attention_heads": 2,
        "num_hidden_layers": 1,
    }
    RobertaModel(RobertaConfig(vocab_size=18_100, **sizes)).save_pretrained(tmp_path / "base")
    (tmp_path / "base" / TOKENIZER).write_bytes((SHIPPED / TOKENIZER).read_bytes())
    return str(tmp_path / "base")


def toy_sample(seed, size):
    """A lab that puts `okay` in a maze, and codes `blue` as a wrong word."""
    rng = random.Random(seed)
    words = ["he", "saw", "the", "dog/s", "red", "(okay)", "blue[EW:red]"]
    return salt(*(f"C {' '.join(rng.sample(words, 4))}." for _ in range(size)))


def test_fit_save_load_and_score(tiny_encoder, tmp_path):
    recipe = Recipe(base=tiny_encoder, epochs=20, rate=2e-3, checkpoint=tmp_path / "checkpoint.pt")
    trained = langsample.train(
        "neural", [toy_sample(1, 600)], dev=[toy_sample(2, 40)], recipe=recipe
    )
    trained.save(tmp_path / "model")
    model = langsample.load_model(tmp_path / "model")
    assert model.layers == {Layer.MAZES, Layer.MORPHEMES, Layer.ERRORS}
    coded = langsample.annotate(salt("C he okay blue dogs."), langsample.Coding(model=model))
    assert child_lines(coded) == ["he (okay) blue[EW:red] dog/s."]
    assert coded.utterances[0].clause_code  # from the shipped network
    unseen = toy_sample(3, 40)
    judged = [replace(u, judged=model.layers) for u in unseen.utterances]
    assert evaluate(model, [unseen.with_target_utterances(judged)])["maze words"].f1 > 0.95
