import random
from dataclasses import replace

import lab
import pytest
from helpers import child_lines, one, salt

import langsample
from langsample.annotation.network.heads import Head
from langsample.research.evaluation import evaluate
from langsample.transcript import Layer

torch = pytest.importorskip("torch", reason="training needs the train extra")
from langsample.methods.neural import examples, four_bits, injection  # noqa: E402


def example(text):
    return examples.example(None, replace(one(text), judged=frozenset(Layer)))


def test_errors_become_edits_and_mazes_are_masked():
    labels = example("(um) her[EP:she] *is fall[EW:fell] to[EW] want/*3s dog/s *now [SI-1].").labels
    assert labels[Head.MAZE] == ["filler", "", "", "", "", "", None]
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
        "hidden_size": 64,
        "intermediate_size": 64,
        "num_attention_heads": 1,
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


@pytest.mark.parametrize("compact", [False, True])
def test_fit_save_load_and_score(tiny_encoder, tmp_path, compact):
    recipe = {"base": tiny_encoder, "epochs": 20, "rate": 2e-3, "checkpoint": tmp_path / "run.pt"}
    recipe["compact"] = compact
    trained = langsample.train("neural", [toy_sample(1, 600)], dev=[toy_sample(2, 40)], **recipe)
    trained.save(tmp_path / "model")
    model = langsample.load_model(tmp_path / "model")
    assert model.layers == {Layer.MAZES, Layer.MORPHEMES, Layer.ERRORS}
    coded = langsample.annotate(salt("C he okay blue dogs."), langsample.Coding(model=model))
    assert child_lines(coded) == ["he (okay) blue[EW:red] dog/s."]
    assert coded.utterances[0].clause_code  # from the shipped network
    unseen = toy_sample(3, 40)
    judged = [replace(u, judged=model.layers) for u in unseen.utterances]
    assert evaluate(model, [unseen.with_target_utterances(judged)])["maze words"].f1 > 0.95


def test_four_bits_make_up_at_one_input_for_rounding_at_another():
    torch.manual_seed(0)
    weight, inputs = torch.randn(32, 100), torch.randn(500, 20) @ torch.randn(20, 100)
    levels, scale = four_bits.quantise(weight, inputs.T @ inputs)
    assert (levels.min(), levels.max()) == (-8, 7)
    nearest = (weight / scale[:, None]).round().clamp(-8, 7)
    ours, plain = ((inputs @ (q * scale[:, None] - weight).T).std() for q in (levels, nearest))
    assert ours < 0.7 * plain


def test_the_shipped_network_learns_a_labs_own_code_and_keeps_what_it_knew():
    model = langsample.train("neural", [lab.sample(seed) for seed in range(4)], epochs=4)
    typed = salt("C my aunt found a thingy.", "C the the boy falled down.")
    assert child_lines(langsample.annotate(typed, langsample.Coding(model=model))) == [
        "my aunt found a thingy[VAGUE].",
        "(the) the boy falled|fall[EO:fell] down.",
    ]


def test_injected_slips_are_labelled_as_a_coder_would():
    rng, correct = random.Random(1), example("he ate an olive.")
    slips = filter(None, (injection.with_error(correct, rng) for _ in range(200)))
    found = {
        " ".join(slip.passage.words): [
            *filter(None, slip.labels[Head.EDIT] + slip.labels[Head.OMITTED])
        ]
        for slip in slips
    }
    assert found == {
        "he eat an olive": ["EW"],
        "he eated an olive": ["EO"],
        "him ate an olive": ["EP"],
        "he ate a olive": ["EW"],
        "he was ate an olive": ["EW-"],
        "he ate olive": ["an"],
    }
    revised = next(filter(None, (injection.with_revision(correct, rng) for _ in range(20))))
    kept = zip(revised.passage.words, revised.labels[Head.MAZE], strict=False)
    assert tuple(word for word, maze in kept if not maze) == correct.passage.words
