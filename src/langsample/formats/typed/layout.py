"""Tell a typed document's speech from its titles and notes, and give every row a speaker."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from langsample.formats.header import clock_seconds
from langsample.formats.typed import fields
from langsample.formats.typed.roles import UNLABELLED, is_adult
from langsample.formats.typed.rows import Row

_ENDED = re.compile(r"""[.!?>^~-]["')\]]*$|[)\]}]$""")
_WRAP_WIDTH = 55  # no editor wraps narrower than this
_SUBTITLE_GAP = 1000  # milliseconds of silence that end a run of subtitles


def is_salt_note(text: str) -> bool:
    """An information, comment, clock or pause line, as in a SALT file."""
    is_clock = text[:1] == "-" and clock_seconds(text[1:]) is not None
    return is_clock or bool(re.match(r"[+=]|[:;][\s:\d]*$", text))


def mark_header(rows: Sequence[Row]) -> list[Row]:
    """Set aside what is not speech wherever it stands, and the `Examiner: Ms. Lee` of a header."""
    marked = list(rows)
    for i, row in enumerate(rows):
        wordless = row.text and not re.search(r"\w|[(\[]\?|\?\?", row.text)
        special = wordless or fields.is_field(row.text) or is_salt_note(row.text)
        if row.label is None and (special or row.text.startswith("#")):
            marked[i] = replace(row, aside=True)

    def in_header(row: Row) -> bool:
        about = fields.is_about_the_sample(row.text) and ":" not in row.text
        is_title = bool(row.text) and ":" not in row.text and fields.is_title(row.text)
        return row.label is None and (
            row.aside or not row.text or about or is_title or fields.names_someone(row.text)
        )

    header = list(takewhile(in_header, marked))
    named = [i for i, row in enumerate(header) if fields.names_someone(row.text)]
    last_other = max((i for i, row in enumerate(header) if not row.text or row.aside), default=-1)
    has_fields = any(row.aside for row in header)
    for i in named:
        # `Child: Hi` may be the first turn, so a name needs fields near it or a gap below it.
        if (has_fields or len(named) > 1) and (i < last_other or (i and header[i - 1].aside)):
            marked[i] = replace(marked[i], aside=True)
    return marked


def _without_labels(rows: list[Row], speech: list[int]) -> set[int]:
    """The titles above, and the notes below, a sample that has no labels."""
    notes: set[int] = set()
    for order in (speech, speech[::-1]):
        for i in order[:-1]:
            text = rows[i].text
            apart = order is speech and (not rows[i + 1].text or rows[i + 1].aside)
            title = apart and fields.is_title(text) and not rows[speech[-1]].text.isupper()
            short = len(text) < 200  # running speech may well mention a clinician
            if not (title or (short and fields.is_about_the_sample(text))):
                break
            notes.add(i)
    return notes


def _around_labels(rows: list[Row], speech: list[int], labelled: list[int]) -> set[int]:
    """The rows above the first label, and those below the last that do not carry on its turn."""
    notes = {i for i in speech if i < labelled[0]}
    inner = [i for i in speech if labelled[0] < i < labelled[-1] and rows[i].label is None]
    gaps_in_turns = any(not rows[i - 1].text for i in inner)
    ended = False
    for i in (i for i in speech if i > labelled[-1]):
        after_gap = not rows[i - 1].text and rows[i - 1].label is None and not gaps_in_turns
        only_label = len(labelled) == 1  # `Child:` once, above the whole sample
        ended = ended or (after_gap and not only_label) or fields.is_about_the_sample(rows[i].text)
        if ended:
            notes.add(i)
    return notes


def _with_remarks_aside(rows: Sequence[Row]) -> list[Row]:
    """What stands under `Notes:` is the clinician's, up to a gap or the next label.

    `Note: looks away` between two lines of speech is only that line.
    """
    last_label = max((i for i, row in enumerate(rows) if row.label is not None), default=None)
    marked = list(rows)
    remarks = spoken = False
    for i, row in enumerate(rows):
        above = rows[i - 1].text if i else ""
        if row.label is not None or not (row.text or above.endswith(":")):
            remarks = False
        elif fields.opens_remarks(row.text) and row.text[0].isupper():
            below_speech = spoken and not above if last_label is None else i > last_label
            remarks = below_speech or not row.text.partition(":")[2]
            marked[i] = replace(row, aside=True)
        elif remarks:
            marked[i] = replace(row, aside=True)
        spoken |= bool(row.text) and not marked[i].aside
    return marked


def set_notes_aside(rows: Sequence[Row]) -> list[Row]:
    marked = _with_remarks_aside(rows)
    speech = [i for i, row in enumerate(marked) if (row.text or row.label) and not row.aside]
    labelled = [i for i in speech if marked[i].label is not None]
    if all(is_adult(marked[i].label or "") for i in labelled):
        notes = {i for i in _without_labels(marked, speech) if marked[i].label is None}
    else:
        notes = _around_labels(marked, speech, labelled)
    return [replace(row, aside=True) if i in notes else row for i, row in enumerate(marked)]


def _wrapped(speech: Sequence[Row]) -> bool:
    """Whether line breaks fall where the page ran out, and not where utterances end."""
    widths = [len(row.text) + row.offset for row in speech]
    ended = sum(bool(_ENDED.search(row.text)) for row in speech)
    inner = sum(bool(re.search(r"[a-z][.?!] +\w", row.text)) for row in speech)
    widest = max(widths, default=0)
    even = len(speech) > 2 and sum(width > widest - 15 for width in widths) >= 0.7 * len(speech)
    return widest >= _WRAP_WIDTH and (even or 3 * (ended + inner) >= 2 * len(speech))


def _runs_on(above: Row, row: Row, *, wrapped: bool) -> bool:
    if _ENDED.search(above.text[-8:]) or not above.text:
        return False
    if above.timing and row.timing:
        same = row.label in (None, above.label) and row.timing[0] - above.timing[1] < _SUBTITLE_GAP
        return same and bool(re.match(r"[a-z]|I\b", row.text))
    long = len(above.text) + above.offset >= _WRAP_WIDTH - 15
    adjacent = row.label is None and row.seconds is None and row.line == above.line + 1
    return wrapped and long and adjacent


def give_speakers(rows: Sequence[Row], default: str) -> list[Row]:
    """A row with no label carries on the turn above it, or the very line if that was wrapped."""
    speech = [row for row in rows if row.text and not row.aside]
    labels = {row.label for row in rows if row.label and not row.aside}
    only_adults = bool(labels) and all(map(is_adult, labels))
    wrapped = _wrapped(speech)
    runs: list[list[Row]] = []
    speaker = default
    for row in rows:
        if row.aside or not (row.text or row.label):
            runs.append([row])
            continue
        above = runs[-1][-1] if runs else None
        if above and not above.aside and _runs_on(above, row, wrapped=wrapped):
            runs[-1].append(replace(row, label=speaker))
            continue
        follows_label = above is not None and above.label is not None and not above.text
        speaker = row.label or (UNLABELLED if only_adults and not follows_label else speaker)
        runs.append([replace(row, label=speaker)])
    return [_joined(run) for run in runs]


def _joined(run: Sequence[Row]) -> Row:
    first, last = run[0], run[-1]
    if first is last:
        return first
    timing = first.timing and last.timing and (first.timing[0], last.timing[1])
    return replace(first, text=" ".join(row.text for row in run), timing=timing, joined=True)
