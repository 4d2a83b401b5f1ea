from dataclasses import replace

import pytest
from helpers import one, salt

from langsample.research.error_kinds import kind_of
from langsample.research.evaluation import Outcome, evaluate
from langsample.research.extrinsic import extrinsic
from langsample.research.scoring import score
from langsample.research.significance import ROUNDS, f1_test
from langsample.research.tally import Tally
from langsample.transcript import Layer, Suggestion


class MazesTheFirstTwoWords:
    layers = frozenset({Layer.MAZES, Layer.ERRORS})

    def predict(self, transcript, layers, *, sensitivity):
        self.saw = [[word.text for word in u.words] for u in transcript.target_utterances]
        found = [Suggestion(Layer.MAZES, "revision", 0, 2), Suggestion(Layer.ERRORS, "EU")]
        return [found for _ in transcript.target_utterances]


def test_scores_leave_out_part_words_and_unintelligible_utterances():
    transcript = salt("C (He b* um), he ran[EW].", "C (The) the dog/s ran.", "C (Um) he X.")
    judged = [
        replace(u, judged=frozenset({Layer.MAZES, Layer.ERRORS})) for u in transcript.utterances
    ]
    detector = MazesTheFirstTwoWords()
    tallies = evaluate(detector, [transcript.with_target_utterances(judged)])
    assert detector.saw[:2] == [["He", "um", "he", "ran"], ["The", "the", "dogs", "ran"]]
    assert (tallies["maze words"].precision, tallies["maze words"].recall) == (0.75, 1)
    assert tallies["maze brackets"].f1 == 0.5
    assert tallies["error utterances"].f1 == pytest.approx(2 / 3)
    assert tallies["error codes"].f1 == 0


def pair(given, found):
    return replace(one(given), judged=frozenset({Layer.MAZES, Layer.ERRORS})), one(found)


def counts(tally):
    return tally.given, tally.found, tally.right


def test_the_levels_of_figures_6_1_and_6_17():
    tallies = score([pair("a[EW] b[EW] c.", "a b[EW] *the c.")])
    levels = ("error utterances", "error counts", "error sets")
    assert [counts(tallies[level]) for level in levels] == [(1, 1, 1), (2, 2, 1), (1, 2, 1)]


def test_classes_and_exact_text():
    tallies = score(
        [pair("(he that's uh) that's it.", "he (that's uh) that's it."), pair("no.", "no.")]
    )
    assert [counts(tallies[name]) for name in ("FL", "RC", "NC")] == [
        (1, 1, 1),
        (1, 1, 1),
        (1, 0, 0),
    ]
    assert tallies["fluent text"].f1 == 0.5


def test_the_paired_test_is_never_zero_and_sees_no_gap_between_equals():
    right, wrong = (Tally(rows=[(1, 1, flag)] * 40) for flag in (1, 0))
    assert (f1_test(right, wrong, 1), f1_test(right, right, 1)) == (1 / (ROUNDS + 1), 1)
    nearly = Tally(rows=[(1, 1, 0)] * 2 + [(1, 1, 1)] * 38)
    assert f1_test(right, nearly, 1) == pytest.approx(0.5, abs=0.05)


def test_area_under_a_curve():
    outcome = Outcome(
        "", sweep=[{"m": Tally(4, 2, 2)}, {"m": Tally(4, 8, 4)}, {"m": Tally(4, 0, 0)}]
    )
    assert outcome.area("m") == 0.5 + 0.5 * 0.75


def test_extrinsic_statistics_show_the_bias():
    samples = [
        ("", [pair("(um) " + "go " * n + ".", "um " + "go " * n + ".")]) for n in range(1, 9)
    ]
    words = next(extrinsic(Outcome("", samples), 1)).records()[0]
    assert (words["Mean"], words["Bias"], words["Kendall"]) == (4.5, 1, pytest.approx(1))
    assert words["Wilcoxon p"] == pytest.approx(2 / 2**8)


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("a[EW:an] owl.", "A for an"),
        ("he fall[EW:fell] and cry/*3s.", "Verb agreement or tense"),
        ("I did/n't see nothing[EW:anything].", "Negation"),
        ("her[EP:she] *is here.", "Other or several"),
        ("it rained.", None),
    ],
)
def test_kinds_of_error(text, kind):
    assert kind_of(one(text)) == kind
