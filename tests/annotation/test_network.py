"""The shipped network, on plain cases that any useful one must get right."""

import os
import subprocess
import sys

import pytest
from helpers import chat, child_lines, salt

import langsample
from langsample.annotation.network.detector import SHIPPED
from langsample.transcript import Layer
from langsample.transcript.errors import find_errors

STORY = "the dog saw a ball and he ran to get it then the ball fell in the water so the dog was sad"


def annotated(*lines, **coding):
    return langsample.annotate(salt(*lines), langsample.Coding(**coding))


@pytest.mark.parametrize(
    ("said", "expected"),
    [
        ("he um he goed to get two balloon", "(he um) he goed|go[EO:went] to get two balloon/*s"),
        ("the babies are running", "the baby/s are run/ing"),
        ("he's got the girl's hat", "he/h's got the girl/z hat"),
        ("her fell down", "her[EP:she] fell down"),
        ("they was playing", "they was[EW:were] play/ing"),
        ("she happy now", "she *is happy now"),
        ("he want a cookie", "he want/*3s a cookie"),
        ("I am ice skating", "I am ice skate/ing"),
        ("we went ice skating", "we went ice skating"),
        ("we are going ice skating", "we are go/ing ice skating"),
        ("he wented home", "he wented|go[EO:went] home"),
        ("it is the bestest", "it is the bestest|good[EO:best]"),
        ("Looks like he fell down", "Look/3s like he fell down"),
        ("it was very very big", "it was very very big"),
        ("it went up up up", "it went up up up"),
        ("he had had enough", "he had had enough"),
        ("he didnt see it", "he didnt|did/n't see it"),
        ("she doesn't know", "she does/n't know"),
    ],
)
def test_codes(said, expected):
    assert child_lines(annotated(f"C {said}.")) == [f"{expected}."]


def test_an_elliptical_answer_is_no_error():
    answer = annotated("E What is he doing?", "C Eating.").target_utterances[0]
    assert (find_errors(answer), [code.name for code in answer.codes]) == ([], ["SI-X"])


def test_case_and_commas_do_not_matter():
    results = [
        annotated(line).utterances[0] for line in ("C Um, He, he Want it.", "C um he he want it.")
    ]
    assert results[0].suggestions == results[1].suggestions


def test_an_utterance_is_coded_alike_whatever_surrounds_it(examples):
    whole = langsample.annotate(langsample.read(examples / "conversation.txt"))
    assert child_lines(annotated("C They swimming really fast."))[0] in child_lines(whole)


def test_a_persons_codes_are_never_changed():
    line = "(so) he goed[EW:ran] *to the[XY] store and her[D] fell [WO]."
    result = annotated(f"C {line}", complete=("mazes", "morphemes", "errors"))
    assert child_lines(result) == [line]
    tier = "*CHI:\t<he ran> [//] he goed [: went] [*] home ."
    assert tier in langsample.to_text(langsample.annotate(chat(tier)), "chat")


def test_an_utterance_longer_than_the_window_is_coded_whole():
    line = child_lines(
        annotated("C " + " and ".join([STORY] * 12) + " and the the boys goed home.")
    )[0]
    assert line.endswith("and (the) the boy/s goed|go[EO:went] home.")


def test_sensitivity_trades_precision_for_recall(examples):
    transcript = langsample.read(examples / "story.txt")
    found = [
        langsample.analyze(transcript, langsample.Coding(sensitivity=s))
        .measures["error_utterances"]
        .value
        for s in (0.002, 0.5, 0.998)
    ]
    assert found[0] < found[1] < found[2]


def test_running_text_is_split_into_c_units():
    assert child_lines(langsample.annotate(langsample.from_text(STORY))) == [
        "the dog saw a ball.",
        "and he ran to get it.",
        "then the ball fell in the water.",
        "so the dog was sad.",
    ]


def test_salt_lines_are_never_split():
    assert len(annotated(f"C {STORY}.").utterances) == 1


def test_clauses_are_counted():
    lines = ("C He cried because it broke.", "C He ran and got it.", "C And he>")
    assert [u.clause_code for u in annotated(*lines).utterances] == ["2", "1", "X"]


def test_a_labs_fillers_are_mazed():
    settings = langsample.Settings(fillers=frozenset({"actually"}))
    assert child_lines(annotated("C He actually ran.", settings=settings)) == ["He (actually) ran."]


def test_a_stated_dialect_is_kept_with_the_file():
    transcript = langsample.describe(salt("C They was playing.", "C She happy now."), dialect="aae")
    again = langsample.from_text(langsample.to_text(langsample.annotate(transcript)))
    assert (again.dialect, child_lines(again)) == (
        "aae",
        ["They was[D:were] play/ing.", "She happy[D:*is] now."],
    )


@pytest.mark.parametrize("format", ["salt", "chat", "json"])
def test_a_saved_file_gives_the_same_numbers(examples, format):
    first = langsample.analyze(examples / "conversation.txt")
    again = langsample.analyze(langsample.from_text(langsample.to_text(first.transcript, format)))
    assert {n: m.value for n, m in again.measures.items()} == {
        n: m.value for n, m in first.measures.items()
    }
    assert again.transcript.sources[Layer.ERRORS] == "automatic"


def test_the_weights_are_small_and_need_no_pytorch():
    assert sum(path.stat().st_size for path in SHIPPED.iterdir()) < 60_000_000
    code = "from langsample import *; analyze(from_text('he ran'))\n"
    code += "import sys; print('torch' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"


def test_a_persons_slashes_and_the_header_survive_chat():
    lines = (
        "+ Task: ENNI",
        "- 0:00",
        "C he jump/ed in mud/y water.",
        "C (um) dog/s went|go.",
        "- 0:30",
    )
    first = langsample.analyze(salt("+ CA: 5;7", *lines), age="6;1")
    for format in ("chat", "salt"):
        again = langsample.analyze(
            langsample.from_text(langsample.to_text(first.transcript, format))
        )
        assert [m.value for m in again.measures.values()] == [
            m.value for m in first.measures.values()
        ]
        assert (str(again.transcript.age), again.task) == ("6;1", "enni")


def test_lines_added_to_an_annotated_file_are_coded():
    text = langsample.to_text(annotated("C Her fell down.")).replace("[EP:she]", "")
    grown = langsample.annotate(langsample.from_text(f"{text}C Um the dogs jumped.\n"))
    assert child_lines(grown) == ["Her fell down.", "(Um) the dog/s jump/ed."]


def test_a_run_leaves_no_cache_or_telemetry_behind(examples, tmp_path):
    home = dict.fromkeys(("HOME", "USERPROFILE", "LOCALAPPDATA", "TMPDIR"), str(tmp_path))
    system = {name: os.environ[name] for name in ("PATH", "SYSTEMROOT") if name in os.environ}
    command = [sys.executable, "-m", "langsample", "analyze", examples / "story.txt"]
    subprocess.run(command, env=system | home, check=True, capture_output=True)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("around", "wanted"),
    [
        ("C she opened it and it was empty.", ["he pull/*ed the rope.", "so he *was very sad."]),
        ("C she opens it and it is empty.", ["he pull/*3s the rope.", "so he *is very sad."]),
    ],
)
def test_the_tense_nearby_settles_what_was_left_out(around, wanted):
    typed = salt(*[around] * 4, "C he pull the rope.", "C so he very sad.")
    assert child_lines(langsample.annotate(typed))[4:] == wanted
