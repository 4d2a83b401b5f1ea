"""Every expected value here is worked by hand, in the comment beside it."""

import random

import pytest
from helpers import chat, measures, salt, values

from langsample.api.samples import measure
from langsample.measures.names import LABELS
from langsample.transcript import Settings

SAMPLE = (
    "E What happen/ed?",
    "C (Um the) the dog/s jump/ed [SI-1].",  # 3 words, 5 morphemes
    "C He/'s jump/ing because he want/*3s it [SI-2].",  # 6, 8
    "C (He uh b*) she goed|go[EO:went] ((I think)) *to school [SI-1].",  # 3, 3
    "E Where?",
    "C Outside [SI-X].",  # 1, 1
    "C A ball [F] [SI-X].",  # 2, 2
    "C Dog the ran [EU] [SI-1].",  # 3, 3
    "C And then>",
    "C He X it.",
    "C But^",
    "E Really?",
    "E Why?",
    "C {shrugs}.",
)


def test_utterance_counts():
    found = values(*SAMPLE)
    assert (found["total_utterances"], found["analysis_utterances"]) == (10, 6)
    assert (found["abandoned_utterances"], found["interrupted_utterances"]) == (1, 1)
    assert found["intelligible_percent"] == pytest.approx(100 * 6 / 7)  # complete and verbal


def test_each_utterance_left_out_has_its_reason():
    analysis = measure(salt(*SAMPLE, "C (um).", "C he (ran."))
    reasons = [
        (analysis.utterance(p).line, str(why)) for p, why in analysis.sample.left_out.items()
    ]
    assert reasons == [
        (10, "abandoned"),
        (11, "not fully intelligible"),
        (12, "interrupted"),
        (15, "nonverbal"),
        (16, "no whole word outside mazes"),
        (17, "could not be read"),
    ]


def test_length_shows_its_working():
    found = measures(*SAMPLE)
    mlu = found["mlu_morphemes"]
    assert (mlu.numerator, mlu.denominator, [part[1] for part in mlu.parts]) == (
        22,
        6,
        [5, 8, 3, 1, 2, 3],
    )
    assert found["mlu_words"].value == 3  # 18 / 6
    assert found["brown_stage"].value == 4  # 3.67


def test_words_are_counted_by_root():
    found = values(*SAMPLE)
    # the dog jump he because want it she go school outside a ball ran
    assert (found["total_words"], found["different_words"]) == (18, 14)
    assert found["type_token_ratio"] == pytest.approx(14 / 18)
    assert values("C Go went go/ing.")["different_words"] == 2


def test_clauses():
    found = values(*SAMPLE)
    assert found["subordination_index"] == 5 / 4
    assert found["clausal_density"] == pytest.approx(5 / 6)


def test_mazes():
    found = values(*SAMPLE)
    assert (found["utterances_with_mazes"], found["mazes"], found["maze_words"]) == (2, 2, 4)
    assert found["words_per_maze"] == 2
    assert found["maze_word_percent"] == pytest.approx(100 * 4 / 22)
    assert (found["fillers"], found["repetitions"], found["revisions"], found["false_starts"]) == (
        2,
        1,
        1,
        0,
    )
    assert found["um_uh_ratio"] == 1
    assert values("C (Um) (he) he ran (uh) off.")["mazes"] == 2  # neighbours merge


def test_errors():
    found = values(*SAMPLE)
    kinds = ("omitted_words", "omitted_morphemes", "word_errors", "utterance_errors", "fragments")
    assert [found[kind] for kind in kinds] == [1, 1, 1, 1, 1]
    assert (found["error_utterances"], found["error_utterance_percent"]) == (3, 50)
    assert found["grammatical_percent"] == 20  # of five; the elliptical answer is not scored


def test_an_omitted_contraction_is_an_omitted_word():
    assert values("C He/*'s run/ing.") == values("C He *is run/ing.")


def test_errors_in_mazes_and_dialect_forms_do_not_count():
    assert values("C (He goed[EO]) they was[EW:were][D] *is[D] here[D].")["error_utterances"] == 0


def test_over_regularised_forms_add_no_morpheme():
    assert (
        values("C Goed|go[EO:went] wented|go[EO:went] bestest|good[EO:best].")["mlu_morphemes"] == 3
    )


def test_turns():
    found = values(*SAMPLE)
    assert found["responses_to_questions_percent"] == 75  # all but "Really?"
    assert found["utterances_per_turn"] == 4.5  # 3 and 6
    assert found["words_per_turn"] == 11.5  # 12 and 11
    assert (
        values("E Go on.", "C One.", ": :05", "C Two.", "; :03", "C Three.")["utterances_per_turn"]
        == 1.5
    )


def test_two_clock_lines_together_stop_the_clock():
    lines = (
        "- 0:20",
        "C (Um) he (b*) *is go/ing.",
        "E Oh.",
        "- 3:15",
        "- 6:45",
        "C He fell down>",
        "- 7:50",
    )
    found = values(*lines)
    assert (found["minutes"], found["words_per_minute"]) == (4, 1.5)  # six words


def test_talk_after_the_last_clock_line_is_not_in_the_rate():
    assert values("- 0:00", "C One two.", "- 1:00", "C Three four.")["words_per_minute"] == 2


def test_time_bullets_give_a_rate():
    transcript = chat("*CHI:\the ran . \x150_1000\x15", "*CHI:\the fell down . \x1529000_30000\x15")
    assert measure(transcript).measures["words_per_minute"].value == 10


def test_moving_averages():
    # 101 words, two windows: all of the first are different, and the second has w99 twice.
    words = [f"w{n}" for n in range(100)] + ["w99"]
    found = values("C " + " ".join(words) + ".")
    assert (found["moving_different_words"], found["moving_type_token_ratio"]) == (99.5, 0.995)


def test_vocd_matches_random_draws():
    rng = random.Random(1)
    words = [f"w{int(rng.paretovariate(0.5))}" for _ in range(300)]
    d = values("C " + " ".join(words) + ".")["vocd"]
    drawn = sum(len(set(rng.sample(words, 42))) / 42 for _ in range(3000)) / 3000
    assert d / 42 * ((1 + 2 * 42 / d) ** 0.5 - 1) == pytest.approx(drawn, abs=0.005)


def test_no_data_is_never_zero():
    found = measures("C He ran.")
    for name in (
        "words_per_minute",
        "vocd",
        "moving_different_words",
        "finite_verb_percent",
        "words_per_maze",
        "um_uh_ratio",
        "responses_to_questions_percent",
        "words_per_turn",
    ):
        assert found[name].value is None
        assert found[name].unavailable
    assert values("C He X.")["total_words"] is None


def test_every_measure_has_a_name():
    assert set(measures(*SAMPLE)) == set(LABELS)


def test_a_labs_own_conventions():
    lines = (
        "C He ran[EX] [WO].",
        "C Go[OM] (so) now.",
        "C The end [bch].",
        "C And then>",
        "C He X.",
    )
    lab = Settings(
        codes={"ex": "word error", "WO": "utterance error", "OM": "omission"},
        fillers=frozenset({"so"}),
        keep_incomplete=True,
        leave_out_codes=frozenset({"bch"}),
    )
    names = ("word_errors", "utterance_errors", "omitted_words", "fillers", "analysis_utterances")
    assert [values(*lines)[name] for name in names] == [0, 0, 0, 0, 3]
    assert [values(*lines, settings=lab)[name] for name in names] == [1, 1, 1, 1, 3]
    assert values(*lines, settings=Settings(keep_unintelligible=True))["analysis_utterances"] == 4
