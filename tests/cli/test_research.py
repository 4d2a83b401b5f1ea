import json
import sys

import lab
import pytest

HEAD = "$ Child, Examiner\n"


def tables(result):
    assert result.status == 0, result.err
    return {table["title"]: table["rows"] for table in json.loads(result.out)["tables"]}


def row(rows, measure):
    return next(row for row in rows if next(iter(row.values())).startswith(measure))


@pytest.fixture
def files(write):
    return lab.folder(write, "lab", range(6))


def test_train_annotate_and_evaluate(run, files, write, tmp_path):
    model = tmp_path / "model"
    trained = run("train", "crf", files, "--out", model, "-o", "proportion=50")
    assert trained.status == 0
    assert "Trained on 200 utterances by 5 speakers. Scored on 40" in trained.out
    assert "shipped" in trained.out and "VAGUE" in trained.out
    coded = run("annotate", write("new.txt", "Child: he ate a thingy."), "--model", model)
    assert "C he ate a thingy[VAGUE]." in coded.out
    assert "holds a model" in run("train", "crf", files, "--out", model).err

    scored = run("evaluate", files, "--model", model, "--model", "shipped", "--format", "json")
    assert "Left out, as a model was trained on them: 5 files." in json.loads(scored.out)["notes"]
    assert row(tables(scored)["Scores"], "Error codes (ERROR)")["F1"] > 0.9
    assert row(tables(scored)["Paired tests"], "Error codes")["F1 gap"] > 0
    assert row(tables(scored)["Area under the curve"], "Utterances")["Area"] > 0.9


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("hmm",), "There is no method 'hmm'"),
        (("crf", "--codes", "ZZ"), "No file has the code ZZ. Their error codes are EO, EP, VAGUE."),
        (("m3n", "--codes", "EO"), "m3n learns only mazes"),
        (("crf", "-o", "depth=2"), "crf has no option 'depth'"),
        (("crf", "-o", "mazes=maybe"), "Use removed, kept"),
        (("m3n", "-o", "by=lab"), "No file has a value for by=lab"),
    ],
)
def test_train_says_what_is_wrong(run, files, tmp_path, arguments, message):
    result = run("train", *arguments, files, "--out", tmp_path / "model")
    assert (result.status, (tmp_path / "model").exists()) == (1, False)
    assert message in result.err


def test_train_needs_enough_of_peoples_codes(run, write, tmp_path):
    def error(path):
        return run("train", "crf", path, "--out", tmp_path / "model").err

    assert "too little to learn from" in error(write("few.slt", lab.text(1)))
    assert "No file has errors" in error(write("right.slt", lab.text(1, errors=0)))
    automatic = run("annotate", write("typed.txt", "Child: her goed home.\n" * 200)).out
    assert "No file has errors that a person coded" in error(write("auto.slt", automatic))


def test_one_childs_sample_is_scored_on_its_end(run, write, tmp_path):
    path = write("one.slt", lab.text(1, size=200))
    result = run("train", "noisy-channel", path, "--out", tmp_path / "model")
    assert "one child's, so it is scored on her last 39 utterances" in " ".join(result.out.split())


def test_a_missing_extra_is_named(run, files, monkeypatch, tmp_path):
    monkeypatch.delitem(sys.modules, "langsample.methods.errors.svm", raising=False)
    monkeypatch.setitem(sys.modules, "sklearn.svm", None)
    assert 'pip install ".[research]"' in run("train", "svm", files, "--out", tmp_path / "m").err


def test_two_codings(run, write):
    both = "C the dog/s ran.\nC we sat.\n"
    first = write("a/s.slt", HEAD + both + "C (I went) I went.\nC (um) her[EP:she] left.\nC no.\n")
    second = write("b/s.slt", HEAD + both + "C I went (I went).\nC um her left.\nC go.\n")
    result = run("evaluate", first.parent, "--against", second.parent, "--format", "json")
    found = tables(result)
    # 12 words: both put 2 in a maze, and the first one more. Chance agreement is 2/3.
    assert row(found["Agreement"], "Word")["Kappa"] == pytest.approx((11 / 12 - 2 / 3) / (1 / 3))
    assert [list(each.values())[1:] for each in found["Disagreements"]] == [
        ["mazes, errors", "(um) her[EP:she] left.", "um her left."]
    ]
    assert "other words: 1 utterances" in result.out


def test_any_reference_may_be_matched(run, write):
    first = write("a/s.slt", HEAD + "C the dog/s ran.\nC um he he ran.\n")
    second = write("b/s.slt", HEAD + "C the dog/s ran.\nC (um he) he ran.\n")
    found = [
        row(tables(run("evaluate", first, *more, "--format", "json"))["Scores"], "Exact")["F1"]
        for more in ((), ("--also", second))
    ]
    assert found == [0.5, 1]


def test_folds_plots_and_the_cross_corpus_matrix(run, write, tmp_path):
    for name, seeds in (("east", range(5)), ("<b>$west$", range(5, 10))):
        lab.folder(write, f"all/{name}", seeds)
    how = ("evaluate", tmp_path / "all", "--method", "noisy-channel")
    result = run(*how, "--folds", "lto", "--jobs", 2, "--out", tmp_path / "page.html")
    page = (tmp_path / "page.html").read_text(encoding="utf-8")
    assert "folds: 10 of 10" in result.err
    assert page.count("<svg") == 2 + 2 * 8 and "1,000 simulated transcripts" in page
    matrix = tables(run(*how, "--cross", "folder", "--jobs", 1, "--format", "json"))[
        "Maze words: F1"
    ]
    assert [each["Trained on"] for each in matrix] == ["<b>$west$", "east", "all pooled"]
    assert min(each["east"] for each in matrix) > 0.9


def test_audit_finds_asides_unmarked_errors_and_overturned_codes(run, write, tmp_path):
    for seed in range(5):
        write(f"all/careful/{seed}.slt", lab.text(seed))
        rushed = lab.text(seed + 5, errors=0, mazes=0.8) + "C (I forget that bit) we sat.\n"
        write(f"all/<i>rushed/{seed + 5}.slt", rushed + "C her goed home.\n" * 3)
    write("again/9.slt", rushed + "C her goed[EO:went] home.\n" * 3)
    how = ("audit", tmp_path / "all", "--reviewed", tmp_path / "again")
    result = run(*how, "--format", "json")
    notes, found = json.loads(result.out)["notes"], tables(result)
    assert [note.split(":")[0] for note in notes[:2]] == [
        "<i>rushed seems to code asides as mazes",
        "<i>rushed seems to leave most errors unmarked",
    ]
    assert row(found["Mann-Whitney tests"], "Mazes per")["Effect"] == 1
    assert found["<i>rushed: errors that may be unmarked"][0]["As coded"] == "her goed home."
    assert found["Overturn rate"][0]["Percent overturned"] == pytest.approx(100 * 3 / 44)
    page = run(*how).out
    assert "&lt;i&gt;rushed" in page and "<i>" not in page
