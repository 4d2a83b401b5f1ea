import functools
import shutil
from dataclasses import replace

import lab
import pytest
from helpers import child_lines, one, salt

import langsample
from langsample.api.evidence import as_evidence
from langsample.methods import splits
from langsample.methods.errors import arcs
from langsample.methods.errors.dependency import vote
from langsample.methods.errors.proportions import resampled
from langsample.methods.errors.random_walk import edge_weights
from langsample.methods.mazes import channel, m3n
from langsample.methods.syntax import link_grammar
from langsample.methods.syntax.parser import shipped_parser
from langsample.methods.syntax.trees import Tree, phrases
from langsample.methods.views import Row, error_view, maze_view, with_classes
from langsample.research.evaluation import evaluate
from langsample.transcript import InputError, Layer

needs_link_grammar = pytest.mark.skipif(
    not link_grammar.is_installed(), reason="Link Grammar's link-parser is not installed"
)
QUICK = {"proportion": 50}
OPTIONS = {"svm": {}, "crf": {}, "joint": QUICK | {"folds": 2}, "random-walk": QUICK | {"folds": 2}}


@functools.cache
def trained(method, **options):
    taught = [with_classes(lab.sample(seed)) for seed in range(6)]
    return langsample.train(method, taught, **OPTIONS.get(method, {}) | options)


def unseen():
    return as_evidence([lab.sample(99, size=80)])


@pytest.mark.parametrize(
    ("method", "measure", "least"),
    [
        ("m3n", "maze words", 0.95),
        ("noisy-channel", "maze words", 0.95),
        ("cascade", "maze words", 0.95),
        ("svm", "error utterances", 0.7),  # which is not taught the lab's undeclared code
        ("crf", "error codes", 0.9),
        ("dependency", "error codes", 0.8),
        ("joint", "error codes", 0.9),
        ("random-walk", "error utterances", 0.7),
    ],
)
def test_each_method_learns_and_survives_saving(method, measure, least, tmp_path):
    model = trained(method)
    model.save(tmp_path)
    loaded = langsample.load_model(tmp_path)
    before, after = (evaluate(each, unseen())[measure] for each in (model, loaded))
    assert (loaded.name, after) == (model.name, before)
    assert after.f1 > least
    odd = salt("C X X.", "C {laughs}.", "C b*>", "C hi.", "E what?", "C " + "go on " * 60 + ".")
    assert len(loaded.predict(odd, loaded.layers)) == 5


def test_a_model_writes_the_labs_codes_with_targets_and_keeps_a_persons():
    typed = salt("C um her throwed a thingy.", "C she throwed[EW:tossed] a pear.")
    coded = langsample.annotate(typed, langsample.Coding(model=trained("crf"), sensitivity=0.9))
    assert child_lines(coded) == [
        "(um) her[EP:she] throwed|throw[EO:threw] a thingy[VAGUE].",
        "she throwed[EW:tossed] a pear.",
    ]


@pytest.mark.parametrize(
    ("method", "measure"), [("m3n", "maze words"), ("svm", "error utterances")]
)
def test_sensitivity_trades_precision_for_recall(method, measure):
    few, many = (evaluate(trained(method), unseen(), s)[measure] for s in (1e-9, 0.99))
    assert few.found < few.given <= many.found


@pytest.mark.parametrize(
    "options", [{"weights": "directed", "codes": "specific"}, {"features": "basic", "history": 4}]
)
def test_variants_of_the_random_walk(options):
    assert evaluate(trained("random-walk", **options), unseen())["error utterances"].f1 > 0.6


@pytest.mark.parametrize("feda", [False, True])
def test_groups_keep_their_own_conventions(feda):
    def of_lab(name, seed):
        opening = "(well)" if name == "north" else "well"
        lines = [f"C {opening} {line[2:]}" if "(" not in line else line for line in lab.lines(seed)]
        return salt(*lines, header=f"$ Child, Examiner\n+ Name: {seed}\n+ Lab: {name}")

    taught = [of_lab(name, seed) for seed, name in enumerate(["north", "south"] * 4)]
    model = langsample.train("m3n", taught, by="lab", feda=feda, miss_cost=2)
    found = [evaluate(model, as_evidence([of_lab(name, 50)])) for name in ("north", "south")]
    assert min(tallies["maze words"].f1 for tallies in found) > 0.95


def test_the_cascade_records_that_it_had_no_grammar(monkeypatch, caplog):
    monkeypatch.setattr(shutil, "which", lambda _: None)
    model = trained("cascade", classes="apart")
    assert not model.options.grammar
    assert "Link Grammar is not installed" in caplog.text
    assert evaluate(model, unseen())["maze words"].f1 > 0.9


@needs_link_grammar
def test_link_grammar_rejects_only_the_ungrammatical():
    found = link_grammar.LinkGrammar().predict(
        salt("C (he) he eats a pear.", "C they eats pear a.", "C X."), {Layer.ERRORS}
    )
    assert list(map(len, found)) == [0, 1, 0]


def test_a_damaged_model_is_refused(tmp_path):
    trained("svm").save(tmp_path)
    data = (tmp_path / "weights.npz").read_bytes()
    (tmp_path / "weights.npz").write_bytes(data[: len(data) // 2])
    with pytest.raises(InputError, match="damaged"):
        langsample.load_model(tmp_path)


def test_views():
    utterance = one("*he (um go* goed) go/*3s, *to him[EP:his] shed [EU].")
    assert maze_view(utterance).words == ("um", "goed", "go", "him", "shed")
    assert m3n.five_tags(maze_view(utterance)) == [m3n.BEGIN, m3n.END, 0, 0, 0]
    assert error_view(utterance, keep_mazes=False).tags == (("*", "/*3s", "^*"), ("EP",), ("@EU",))
    assert len(error_view(utterance, keep_mazes=True).words) == 5


def test_proportions_remove_utterances_of_one_kind():
    rows = [Row(("a",), ("DT",), tags=(("EW",) * (i < 20),)) for i in range(100)]
    shares = {p: resampled(rows, p, 1) for p in ("natural", "10", "50", "100")}
    counts = {p: (sum(row.tagged for row in kept), len(kept)) for p, kept in shares.items()}
    assert counts == {"natural": (20, 100), "10": (9, 89), "50": (20, 40), "100": (20, 20)}


def test_no_child_is_in_two_folds_and_one_child_is_cut_into_stretches():
    rows = [Row((), (), child=str(i % 7)) for i in range(70)]
    children = [{rows[i].child for i in fold} for fold in splits.fold_places(rows, 3)]
    assert sorted(child for fold in children for child in fold) == list("0123456")
    assert splits.fold_places([Row((), ())] * 4, 2) == [[0, 1], [2, 3]]


def test_encodings_of_figures_6_5_to_6_8():
    tree = Tree((2, 2, 4, 2), ("nsubj", "advmod", "main", "obj"))
    row = Row(
        ("him", "just", "goed", "home"), ("",) * 4, tags=(("EW",), (), ("EO",), ()), tree=tree
    )
    assert arcs.encoded(row, "basic").labels == ("nsubj+EW", "advmod", "main+EO", "obj")
    assert arcs.encoded(row, "generic").labels[::2] == ("nsubj+@EU", "main+@EU")
    assert arcs.encoded(row, "concatenated").labels[::2] == ("nsubj+EO+EW", "main+EO+EW")
    assert arcs.encoded(row, "basic", "1").labels[1::2] == ("advmod+EO+EW", "obj+EO")
    odd = arcs.encoded(replace(row, tags=(("A-B+C",), (), (), ())), "basic")
    assert arcs.tags_of(odd.labels[0]) == ["A-B+C"]


def test_the_vote_of_table_6_10():
    guess = vote([("a", "b"), ("a+EW", "b"), ("a+EW", "b+EW")])
    assert (guess.confidence, guess.findings) == (2 / 3, [(2 / 3, 0, "EW"), (1 / 3, 1, "EW")])


def test_edges_are_weighted_by_arcs_and_smoothed():
    row = Row(("a", "b"), ("", ""), arcs=((1, 0, 7),))
    assert edge_weights(row, "directed").tolist() == [[0, 1], [8, 0]]
    assert edge_weights(row, "undirected").tolist() == [[0, 8], [8, 0]]


def test_the_channel_aligns_a_rough_copy():
    said = [("to", "TO"), ("the", "DT"), ("lake", "NN")]
    moves = channel.align(said, [("to", "TO"), ("the", "DT"), ("shed", "NN"), ("now", "RB")])
    assert [move for move, *_ in moves] == [channel.COPY, channel.COPY, channel.SUBSTITUTE]


def test_the_shipped_grammar_and_its_phrases():
    row = maze_view(with_classes(salt("C the fox ate a pear.")).utterances[0])
    (tree,) = shipped_parser().parse([row])
    assert tree == Tree((1, 2, 5, 4, 2), ("det", "nsubj", "main", "det", "obj"))
    assert {(p.rule, p.after) for p in phrases(tree, row.classes)} == {
        ("NP > DT NN", None),
        ("S > NP VBD NP", None),
        ("NP > DT NN", "VBD"),
    }
