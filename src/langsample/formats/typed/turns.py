"""Give every row of speech a speaker, and rejoin lines that were only wrapped."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from langsample.formats.typed.roles import UNLABELLED, is_adult
from langsample.formats.typed.rows import Row

_ENDED = re.compile(r"""[.!?>^~-]["')\]]*$|[)\]}]$""")
_WRAP_WIDTH = 55  # no editor wraps narrower than this
_SUBTITLE_GAP = 1000  # milliseconds of silence that end a run of unpunctuated subtitles


@dataclass(frozen=True)
class Wrapping:
    """The signs that a document's line breaks fall where the page ran out."""

    punctuated: bool
    even: bool  # nearly every line reaches the margin

    @classmethod
    def of(cls, rows: Sequence[Row]) -> "Wrapping":
        speech = [row for row in rows if row.text and not row.aside]
        widths = [len(row.text) + row.offset for row in speech]
        widest = max(widths, default=0)
        marks = sum(bool(re.search(r"[a-z][.?!](?: +\w|\W*$)", row.text)) for row in speech)
        full = sum(width > widest - 15 for width in widths)
        even = widest >= _WRAP_WIDTH and len(speech) > 2 and full >= 0.7 * len(speech)
        return cls(2 * marks >= len(speech), even)

    def runs_on(self, above: Row, row: Row) -> bool:
        if _ENDED.search(above.text[-8:]) or not above.text or above.aside:
            return False
        mid_sentence = bool(re.match(r"[a-z]|I\b", row.text))
        if above.timing and row.timing:
            close = self.punctuated or row.timing[0] - above.timing[1] < _SUBTITLE_GAP
            return row.label in (None, above.label) and close and mid_sentence
        long = len(above.text) + above.offset >= _WRAP_WIDTH - 15
        adjacent = row.label is None and row.seconds is None and row.line == above.line + 1
        return long and adjacent and (self.even or (self.punctuated and mid_sentence))


def give_speakers(rows: Sequence[Row], default: str) -> list[Row]:
    """A row with no label carries on the turn above it, or the very line if that was wrapped."""
    labels = {row.label for row in rows if row.label and not row.aside}
    first = next((row for row in rows if (row.text or row.label) and not row.aside), None)
    # If only the adult is labelled, a row with no label is not hers.
    in_doubt = bool(labels) and (all(map(is_adult, labels)) or bool(first and not first.label))
    wrapping = Wrapping.of(rows)
    runs: list[list[Row]] = []
    speaker = default
    for row in rows:
        above = runs[-1][-1] if runs else None
        if row.aside or not (row.text or row.label):
            runs.append([row])
        elif above and wrapping.runs_on(above, row):
            runs[-1].append(replace(row, label=speaker))
        else:
            follows_label = above is not None and above.label is not None and not above.text
            speaker = row.label or (UNLABELLED if in_doubt and not follows_label else speaker)
            runs.append([replace(row, label=speaker)])
    return [_joined(run) for run in runs]


def _joined(run: Sequence[Row]) -> Row:
    first, last = run[0], run[-1]
    if first is last:
        return first
    timing = first.timing and last.timing and (first.timing[0], last.timing[1])
    return replace(first, text=" ".join(row.text for row in run), timing=timing, joined=True)
