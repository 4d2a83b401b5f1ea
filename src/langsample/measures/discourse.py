"""Rate of speech, and taking turns."""

from itertools import pairwise

from langsample.measures.measure import Measure, percent, ratio
from langsample.measures.sample import Sample
from langsample.transcript import Kind, Note, NoteKind, Settings, Transcript, Utterance

_NO_PARTNER = "no other speaker"


def _timed_stretches(transcript: Transcript) -> list[tuple[int, int, float]]:
    """The lines at which each stretch of timed talk starts and stops, and its seconds."""
    lines = transcript.lines
    clocks = [
        (place, line.seconds)
        for place, line in enumerate(lines)
        if isinstance(line, Note) and line.kind is NoteKind.CLOCK and line.seconds is not None
    ]
    if len(clocks) > 1:
        # Two clock lines with no utterance between them stop the clock.
        return [
            (start, stop, ended - began)
            for (start, began), (stop, ended) in pairwise(clocks)
            if any(isinstance(line, Utterance) for line in lines[start:stop])
        ]
    timed = [(p, u.timing) for p, u in enumerate(lines) if isinstance(u, Utterance) and u.timing]
    if not timed:
        return []
    (start, (began, _)), (stop, (_, ended)) = timed[0], timed[-1]
    return [(start, stop + 1, (ended - began) / 1000)]


def _word_counts(utterance: Utterance, _: Settings) -> tuple[int, int]:
    """All the whole words said, and those of the main body."""
    return sum(word.kind is not Kind.PART for word in utterance.spoken), len(utterance.main_body)


def rate(sample: Sample) -> dict[str, Measure]:
    """Talk before the first time, or after the last, is not timed and so is not counted."""
    stretches = _timed_stretches(sample.transcript)
    minutes = sum(seconds for _, _, seconds in stretches) / 60
    if minutes <= 0 or any(seconds < 0 for _, _, seconds in stretches):
        reason = (
            "the times run backwards or stand still" if stretches else "the sample is not timed"
        )
        return dict.fromkeys(("minutes", "words_per_minute"), Measure(unavailable=reason))
    places = (place for start, stop, _ in stretches for place in range(start, stop))
    counts = sample.each(_word_counts, sample.utterances)
    parts = tuple((place, counts[place][0], 1) for place in places if place in counts)
    words = sum(said for _, said, _ in parts)
    return {
        "minutes": Measure(minutes),
        "words_per_minute": Measure(words / minutes, words, minutes, parts),
    }


def turns(sample: Sample) -> dict[str, Measure]:
    lines, own = sample.transcript.lines, sample.each(_word_counts, sample.utterances)
    said = [(place, line) for place, line in enumerate(lines) if isinstance(line, Utterance)]
    answers = (
        (place, int(following in own), 1)
        for (place, utterance), (following, _) in pairwise([*said, (-1, said[-1][1])])
        if place not in own and utterance.end == "?"
    )
    starts = []  # each of the target's utterances, and whether it opens a turn
    holds_floor = False
    for place, line in enumerate(lines):
        if place in own and own[place][0]:
            starts.append((place, int(not holds_floor)))
            holds_floor = True
        elif line.kind is NoteKind.TURN_PAUSE if isinstance(line, Note) else place not in own:
            holds_floor = False
    starts = starts if len(said) > len(own) else []
    return {
        "responses_to_questions_percent": percent(answers, "no question was asked"),
        "words_per_turn": ratio(((p, own[p][1], n) for p, n in starts), _NO_PARTNER),
        "utterances_per_turn": ratio(((p, 1, n) for p, n in starts), _NO_PARTNER),
    }
