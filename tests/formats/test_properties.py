"""Properties of the parsers, on generated files."""

from contextlib import suppress

import pytest
from helpers import coded
from hypothesis import given
from hypothesis import strategies as st

import langsample
from langsample.api.samples import measure

plain_words = st.sampled_from("he the dog ran um Mr_Jones %woof X b* *is I'm".split())
coded_words = st.builds(
    "{}{}".format,
    st.sampled_from(
        ["baby/s", "run/ing", "he/h's", "goed|go", "go/*3s", "mud/y", "girl/s/z", "dog"]
    ),
    st.sampled_from(["", "[EW]", "[EO:went]", "[PN.]", "[EW:there_are][D]"]),
)
stretches = st.lists(plain_words | coded_words, min_size=1, max_size=3).map(" ".join)
chunks = st.one_of(
    stretches,
    st.builds(str.format, st.sampled_from(["({})", "(({}))", "<{}>", "{},", '"{}"']), stretches),
    st.sampled_from(["{points}", ":02", ":", "<>", "[EU]", "[WO]"]),
)
utterances = st.builds(
    "{} {}{}{}".format,
    st.sampled_from("CE"),
    st.lists(chunks, min_size=1, max_size=5).map(" ".join),
    st.sampled_from(".?!>^~"),
    st.sampled_from(["", " [SI-1]"]),
)
notes = st.sampled_from(["+ CA: 5;7", "+free text", "- 1:05", ": :03", ";", "= a comment", ""])
salt_files = st.lists(utterances | notes, max_size=8).map(
    lambda rows: "\n".join(["$ Child, Examiner", *rows])
)

PIECES = [
    *"()<>[]{}*/|_.?!^~:;,\"'&+-=%@$#0\t\x15\u2026\u201c\u00b2",
    *[
        "\n",
        "\n",
        " ",
        " ",
        " ",
        "he",
        "dog",
        "X",
        "xxx",
        "/ed",
        "[/]",
        "[*]",
        "[: a]",
        "0:05",
        "Name",
        "Notes",
    ],
    *[
        "\nC ",
        "\nChild: ",
        "\nSLP - ",
        "\n*CHI:\t",
        "\n= langsample/1: errors 0:1 EW 0.50 unreviewed",
    ],
]
noise = st.lists(st.sampled_from(PIECES), max_size=25).map("".join)
STARTS = ["$ Child, Examiner\nC ", "@Begin\n*CHI:\t", "Child: ", "", "00:01.000 --> 00:02.000\n"]


def speech(transcript):
    return [
        [(w.text.lstrip("%"), bool(w.maze)) for w in u.main_body] for u in transcript.utterances
    ]


@given(salt_files)
def test_salt_is_read_without_problems_and_written_back_unchanged(text):
    transcript = langsample.from_text(text)
    assert not transcript.problems
    assert langsample.to_text(transcript) == text


@given(salt_files)
def test_a_line_that_we_write_means_what_it_did(text):
    for utterance in langsample.from_text(text).utterances:
        again = langsample.from_text(f"$ Child\nC {coded(utterance)}").utterances[0]
        assert (again.spoken, again.codes, again.end) == (
            utterance.spoken,
            utterance.codes,
            utterance.end,
        )


@given(salt_files)
def test_json_loses_nothing(text):
    transcript = langsample.from_text(text)
    again = langsample.from_text(langsample.to_text(transcript, "json"))
    assert (again, langsample.to_text(again)) == (transcript, text)


@given(salt_files)
def test_chat_keeps_the_speech(text):
    transcript = langsample.from_text(text)
    again = langsample.from_text(langsample.to_text(transcript, "chat"))
    assert not again.problems
    without_um = [
        [[w for w in words if w[0] != "um"] for words in speech(t)] for t in (transcript, again)
    ]
    assert without_um[0] == without_um[1]


@given(st.sampled_from(STARTS), noise, st.sampled_from(["a.txt", "a.csv"]))
def test_noise_is_read_or_refused_but_never_crashes(start, text, name):
    with suppress(langsample.InputError):
        transcript = langsample.from_text(start + text, name)
        for format in ("salt", "chat", "json", "text"):
            assert isinstance(langsample.to_text(transcript, format), str)
        if transcript.target_utterances:
            assert measure(transcript).measures["total_utterances"].value
        if transcript.format != "text" and "langsample/" not in text:
            assert langsample.to_text(transcript, transcript.format) == start + text


@pytest.mark.parametrize(
    "text",
    ["Child: hi.\n" + "Ab" * 4000 + " x", 'swda_filename,caller,text\nx,A,"hi ' + "<" * 9000 + '"'],
)
def test_a_long_run_of_one_thing_does_not_hang(text):
    assert langsample.from_text(text).utterances[0].spoken[0].text == "hi"
