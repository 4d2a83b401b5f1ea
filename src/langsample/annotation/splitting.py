"""Cut running text into C-units at the places that a detector suggests."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate

from langsample.transcript import (
    ABANDONED,
    Kind,
    Layer,
    Line,
    Suggestion,
    Transcript,
    Utterance,
    Word,
)


def _cut_before(words: Sequence[Word], index: int) -> int:
    """Opening marks and omitted words go with the word that they precede."""
    quotes = sum(word.text == '"' for word in words[:index])
    while words[index - 1].kind in (Kind.OMITTED, Kind.OPEN) or (
        words[index - 1].text == '"' and quotes % 2
    ):
        quotes -= words[index - 1].text == '"'
        index -= 1
    return index


def _closed(utterance: Utterance, words: Sequence[Word]) -> Utterance:
    """A piece that ends where the typist did not end one. A mark that she typed there ends it."""
    words, end = list(words), "."
    if words[-1].kind is Kind.PUNCTUATION and words[-1].text != '"':
        mark = words.pop().text
        end = ABANDONED if mark.startswith("..") else mark[0] if mark[0] in "?!" else "."
    elif words[-1].kind is Kind.PART:
        end = ABANDONED
    return replace(utterance, words=tuple(words), end=end, codes=(), written_end=None)


def split(utterance: Utterance, boundaries: Sequence[Suggestion]) -> list[Utterance]:
    """The pieces. Each after the first records the suggestion that cut it off."""
    words = utterance.words
    places = utterance.spoken_places
    pieces, start, piece = [], 0, utterance
    for boundary in boundaries:
        place = places[boundary.start or 0]
        cut = _cut_before(words[start : place + 1], place - start) + start
        head = words[start:cut]
        overlapping = sum((w.kind is Kind.OPEN) - (w.kind is Kind.CLOSE) for w in head)
        if overlapping or not any(word.spoken and not word.maze for word in head):
            continue
        pieces.append(_closed(piece, head))
        start = cut
        piece = replace(utterance, suggestions=(replace(boundary, start=0, stop=0),))
    return [*pieces, replace(piece, words=words[start:])] if pieces else [utterance]


def split_all(transcript: Transcript, found: Sequence[Sequence[Suggestion]]) -> Transcript:
    """`found` holds the boundaries of each target utterance in turn."""
    boundaries = iter(found)
    lines: list[Line] = []
    for line in transcript.lines:
        if isinstance(line, Utterance) and line.speaker == transcript.target:
            lines += split(line, next(boundaries))
        else:
            lines.append(line)
    return replace(transcript, lines=tuple(lines))


def run_together(transcript: Transcript) -> tuple[Transcript, list[set[int]]]:
    """Undo a transcriber's breaks, to test splitting: each run of target lines becomes one line.

    Also returns, for each run, the spoken words at which an utterance began.
    """
    runs: list[tuple[Utterance | None, list[Utterance]]] = []
    is_open = False
    for before, utterance in transcript.turns():
        joins = Layer.BOUNDARIES in utterance.judged and bool(utterance.spoken)
        if joins and is_open and before is None:
            runs[-1][1].append(utterance.bare())
        elif joins:
            runs.append((before, [utterance.bare()]))
        is_open = joins
    lines: list[Line] = []
    breaks = []
    for before, run in (item for item in runs if len(item[1]) > 1):
        words = tuple(word for utterance in run for word in utterance.words)
        lines += filter(None, (before, Utterance(run[0].speaker, words, running=True)))
        breaks.append(set(accumulate(len(utterance.words) for utterance in run[:-1])))
    return replace(transcript, lines=tuple(lines)), breaks
