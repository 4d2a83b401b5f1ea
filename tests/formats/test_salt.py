import pytest
from helpers import coded, one, salt

import langsample
from langsample.transcript import Code, InputError, Kind


def body(utterance):
    return " ".join(word.text for word in utterance.main_body)


@pytest.mark.parametrize(
    ("text", "main_body", "end"),
    [
        ("The frog jump/ed.", "The frog jumped", "."),
        ("(He he) he ran ((I forget his name)) home!", "he ran home", "!"),
        ("(((Um) where was I)) he ran.", "he ran", "."),
        ("(((oops)) he) he ran.", "he ran", "."),
        ("((where was I (um))) he ran.", "he ran", "."),
        ("<and then>>", "and then", ">"),
        ("he <> ran^", "he ran", "^"),
        ("<he ran.>", "he ran", "."),
        ("it/'s a :02 (um :) dog~", "it's a dog", "~"),
        ("he *is run/ing to the b*>", "he running to the", ">"),
        ("an ap_ (p* p*) _ple.", "an apple", "."),
        ("Mr_Jones is very very_very|very big.", "Mr_Jones is very very_very big", "."),
        ("it went %woof_woof.", "it went %woof_woof", "."),
        ('he said, "stop!"', "he said stop", "!"),
        ("Mr. Lee came at 3:30 with $2.50.", "Mr. Lee came at 3:30 with $2.50", "."),
        ("I have an Xbox.", "I have an Xbox", "."),
        ("he\u2019s go/ing.", "he's going", "."),
        ("The end. [SI-X]", "The end", "."),
        ("and then...", "and then", ">"),
    ],
)
def test_main_body_and_end_mark(text, main_body, end):
    utterance = one(text)
    assert (body(utterance), utterance.end) == (main_body, end)
    assert one(coded(utterance)).spoken == utterance.spoken


def test_a_word_keeps_its_form_root_morphemes_codes_and_place():
    word = one("he falled|fall/*3s[EO:fell][X:a:b].").words[1]
    assert (word.text, word.root, word.morphemes, word.column) == ("falled", "fall", ("*3s",), 6)
    assert word.codes == (Code("EO", "fell"), Code("X", "a:b"))


def test_codes_find_their_owner():
    utterance = one("he goed [EO] home[PN.] [WO] now[EU]. [SI-1]")
    assert [[c.name for c in word.codes] for word in utterance.words] == [[], ["EO"], ["PN."], []]
    assert [code.name for code in utterance.codes] == ["WO", "EU", "SI-1"]


def test_stars_before_and_after():
    assert [word.kind for word in one("*is b* go/*3s.").words] == [
        Kind.OMITTED,
        Kind.PART,
        Kind.WORD,
    ]


@pytest.mark.parametrize(
    ("text", "intelligible"),
    [
        ("he X.", False),
        ("x.", False),
        ("X[REDACTED] ran.", False),
        ("XXX.", False),
        ("(XX) he ran.", True),
    ],
)
def test_unintelligible(text, intelligible):
    assert one(text).intelligible is intelligible


def test_the_first_label_is_the_target():
    transcript = salt("D Hi.", "M Hello.", header="$ Maya, Dad")
    assert (transcript.target, body(transcript.target_utterances[0])) == ("M", "Hello")


def test_speakers_with_one_initial_are_not_pooled():
    transcript = salt("C Hi.", "C Hello there.", header="$ Child, Clinician")
    with pytest.raises(InputError, match="same letter"):
        langsample.annotate(transcript)


def test_two_samples_in_one_file_are_not_pooled():
    with pytest.raises(InputError, match="second sample"):
        langsample.annotate(salt("C Hi.", "$ Child, Examiner", "C Hello."))


@pytest.mark.parametrize(
    ("fields", "age"),
    [
        (["+ CA: 5;7"], "5;7"),
        (["+ca 14-9-20"], "14;9"),
        (["+ DOB: 8/16/1999", "+ DOE: 9-20-05"], "6;1"),
        (["+ DOB: 16/8/1999", "+ DOE: 20/9/2005"], "6;1"),
        (["+ DOB: 1/2/2000", "+ DOE: 3/4/2005", "+ CA: 5;1"], "5;1"),
    ],
)
def test_age(fields, age):
    assert str(salt(*fields, "C Hi.").age) == age


def test_dates_that_read_two_ways_are_not_guessed():
    transcript = salt("+ DOB: 1/6/2000", "+ DOE: 3/2/2005", "C Hi.")
    assert transcript.age is None
    assert "4;8 or 5;1" in transcript.problems[0].message


def test_unknown_fields_are_kept_in_order():
    notes = salt("+ Zoo: yes", "+Gender: F", "+ free text", "C Hi.").notes[1:4]
    assert [(n.key, n.text) for n in notes] == [
        ("Zoo", "yes"),
        ("Gender", "F"),
        (None, "free text"),
    ]


@pytest.mark.parametrize(
    ("line", "seconds"),
    [
        ("- 2:05", 125),
        ("-0:00", 0),
        ("- :45", 45),
        ("- 72:50", 4370),
        ("- 1:02:05", 3725),
        ("- 0:19.5", 19.5),
        (": :05", 5),
        (": 0:03", 3),
        (":05", 5),
        (":", None),
        (";03", 3),
    ],
)
def test_clock_and_pause_lines(line, seconds):
    assert salt(line).notes[1].seconds == seconds


def test_a_long_utterance_runs_on():
    transcript = salt(
        "C The boy saw", "a dog and", "I saw it too.", "C He ran.", header="$ Child, Adult"
    )
    assert [body(u) for u in transcript.utterances] == [
        "The boy saw a dog and I saw it too",
        "He ran",
    ]


@pytest.mark.parametrize(("label", "line"), [("Adult", "A dog came."), ("Investigator", "I see.")])
def test_a_declared_id_starts_a_new_utterance(label, line):
    transcript = salt("C The boy saw", line, header=f"$ Child, {label}")
    assert [u.speaker for u in transcript.utterances] == ["C", label[0]]
    assert "no end mark" in transcript.problems[0].message


@pytest.mark.parametrize(
    ("text", "column"),
    [
        ("C he (um ran.", 6),
        ("C he <ran.", 6),
        ("C he ran[EW.", 9),
        ("C he) ran.", 5),
        ("C he {ran.", 6),
    ],
)
def test_an_unbalanced_bracket_costs_its_line_only(text, column):
    transcript = salt("C One.", text, "C Two.")
    assert [u.malformed for u in transcript.utterances] == [False, True, False]
    assert [(p.line, p.column) for p in transcript.problems] == [(3, column)]
    assert text in langsample.to_text(transcript).splitlines()


def test_a_line_with_no_speaker_is_reported_and_kept():
    transcript = salt("C One.", "Q What?", "C Two.")
    assert [problem.line for problem in transcript.problems] == [3]
    assert "Q What?" in langsample.to_text(transcript)


def test_unchanged_lines_are_written_as_they_were():
    text = (
        "$Child,Examiner\r\n+CA 5;7\r\n\r\nc  The  frog [EU]\r\n jump/ed . [SI-1]\r\n;03\r\nE  Oh"
    )
    assert langsample.to_text(langsample.from_text(text)) == text
