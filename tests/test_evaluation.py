from dataclasses import replace

import pytest
from helpers import salt

from langsample.research.evaluation import evaluate
from langsample.transcript import Layer, Suggestion


class MazesTheFirstTwoWords:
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
