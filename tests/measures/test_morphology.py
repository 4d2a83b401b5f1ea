from dataclasses import replace

import pytest
from helpers import measures, salt

import langsample
from langsample.api.samples import measure
from langsample.transcript import Word


def score(name, *lines):
    found = measures(*(f"C {line}" for line in lines))[f"{name}_percent"]
    return found.numerator, found.denominator


@pytest.mark.parametrize(
    ("name", "lines", "expected"),
    [
        ("progressive", ["He is run/ing.", "He is play/*ing."], (1, 2)),
        ("in", ["It is in there.", "Put it *in the box.", "He swam on[EW:in] it."], (1, 3)),
        ("on", ["It is on top.", "He swam on[EW:in] it."], (1, 1)),
        ("plural", ["Two dog/s and two cat/*s."], (1, 2)),
        ("plural", ["Two ball[EW:balls] and two cat/s[EW:dogs]."], (1, 2)),
        ("third_person", ["Two ball[EW:balls]."], (0, 0)),
        ("contractible_copula", ["Him/'s[EP:he's] the boy[EW:boy's] dog."], (1, 1)),
        ("regular_past", ["He jump/ed[EW:dived] in."], (1, 1)),
        ("possessive", ["The boy/z hat and the girl/*z."], (1, 2)),
        ("article", ["The dog saw *a cat and a[EW:an] egg and the[EW] him."], (1, 3)),
        ("regular_past", ["He jump/ed.", "It pop/*ed.", "He walks[EW:walked]."], (1, 3)),
        ("irregular_past", ["He goed|go[EO:went].", "He fall[EW:fell]."], (0, 2)),
        ("third_person", ["He run/3s.", "He want/*3s it.", "They go/3s[EW:go]."], (1, 2)),
        ("irregular_third", ["He has it.", "He have[EW:has] it.", "He don't[EW:doesn't]."], (1, 3)),
        (
            "contractible_copula",
            ["He/'s big.", "He *is big.", "There/'s[EW:there_are] two."],
            (1, 3),
        ),
        (
            "uncontractible_copula",
            ["He was big.", "Is it big?", "Here it is.", "This *is big."],
            (3, 4),
        ),
        (
            "contractible_auxiliary",
            ["He/'s run/ing.", "They *are not go/ing.", "He/h's got it."],
            (1, 2),
        ),
        ("uncontractible_auxiliary", ["Is he run/ing?", "They was[EW:were] go/ing."], (1, 2)),
    ],
)
def test_browns_morphemes(name, lines, expected):
    assert score(name, *lines) == expected


def test_finite_verb_composite():
    lines = [
        "He run/3s.",
        "He want/*3s it.",
        "It pop/ed.",
        "He *is big.",
        "They were go/ing.",
        "He goed[EO:went].",
    ]
    assert score("finite_verb", *lines) == (3, 5)  # irregular verbs are no part of it


def test_measures_that_need_word_classes():
    transcript = salt("C x.")
    tagged = [
        ("he's", "PRP+VBZ:aux"),
        ("saying", "VBG"),
        ("it", "PRP"),
        ("fell", "VBD"),
        ("is", "VBZ:cop"),
    ]
    utterance = replace(
        transcript.utterances[0], words=tuple(Word(t, word_class=c) for t, c in tagged)
    )
    found = measure(transcript.with_target_utterances([utterance])).measures
    assert found["verbs_per_utterance"].value == 3  # not the auxiliary
    assert found["irregular_past_percent"].denominator == 1


def test_overt_marking():
    transcript = salt(
        "C He run/ing[D:*is].",
        "C They was[D:were] here.",
        "C It/'s big.",
        "C He want[D:*3s] it.",
        "C He have[D:has] it.",
        "C He run/3s.",
        "C He come[D:came].",
    )
    found = measure(langsample.describe(transcript, dialect="aae")).measures
    rates = [found[f"overt_{name}_percent"] for name in ("be", "third_person", "past")]
    assert [(rate.numerator, rate.denominator) for rate in rates] == [(2, 3), (1, 3), (0, 1)]
    bare = measure(langsample.describe(salt("C He go[EW:went]."), dialect="other")).measures
    assert bare["overt_past_percent"].value == 0
    assert measures("C It/'s big.")["overt_be_percent"].value is None
