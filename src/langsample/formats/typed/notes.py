"""Tell a typed document's speech from its titles and notes."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import takewhile

from langsample.formats.header import clock_seconds
from langsample.formats.typed import fields
from langsample.formats.typed.roles import is_adult, is_role
from langsample.formats.typed.rows import Row
from langsample.formats.typed.turns import Wrapping

_MOST_NOTES = 40  # lines above, or below, a sample with no labels


def is_salt_note(text: str) -> bool:
    """An information, comment, clock or pause line, as in a SALT file."""
    is_clock = text[:1] == "-" and clock_seconds(text[1:]) is not None
    return is_clock or bool(re.match(r"[+=]|[:;][\s:\d]*$", text))


def mark_header(rows: Sequence[Row]) -> list[Row]:
    """Set aside what is not speech wherever it stands, and the `Examiner: Ms. Lee` of a header."""
    marked = list(rows)
    for i, row in enumerate(rows):
        wordless = row.text and not re.search(r"[^\W_]|[(\[]\?|\?\?", row.text)
        special = (is_salt_note, fields.is_field, fields.is_bookkeeping)
        if row.label is None and (
            wordless or row.text[:1] == "#" or any(f(row.text) for f in special)
        ):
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
        set_apart = i < last_other or (i and header[i - 1].aside)
        if ((has_fields or len(named) > 1) and set_apart) or re.search(
            r"\d;\d| age \d", header[named[0]].text
        ):
            marked[i] = replace(marked[i], aside=True)
    return marked


def _is_heading(rows: Sequence[Row], speech: Sequence[int], i: int) -> bool:
    """Capitals show a title, and so does a gap under a few words when there is no other gap."""
    text, gap = rows[i].text, not rows[i + 1].text or rows[i + 1].aside
    if fields.is_title(text) and not rows[speech[-1]].text.isupper():
        return gap or text.istitle()
    below = speech[speech.index(i) + 1 :]
    alone = gap and len(below) > 1 and below[-1] - below[0] == len(below) - 1
    return alone and text[:1].isupper() and text[-1].isalnum() and len(text.split()) < 5


def _without_labels(rows: Sequence[Row], speech: list[int]) -> set[int]:
    """The titles above, and the notes below, a sample that has no labels."""
    notes: set[int] = set()
    for order in (speech, speech[::-1]):
        for i in order[:-1][:_MOST_NOTES]:
            # Running speech may well mention a clinician.
            about = len(rows[i].text) < 200 and fields.is_about_the_sample(rows[i].text)
            if not (about or (order is speech and _is_heading(rows, speech, i))):
                break
            notes.add(i)
    return notes


def _is_remark(rows: Sequence[Row], i: int, names: Collection[str], *, spaced: bool) -> bool:
    """In a document that labels its lines: `Maya looks away`, or a heading between two gaps."""
    first, _, rest = rows[i].text.partition(" ")
    if (
        rest
        and first[0].isupper()
        and (first.lower() in names or (len(first) > 2 and is_role(first)))
    ):
        return True
    between_gaps = not any(row.text for row in (rows[i - 1], *rows[i + 1 : i + 2]))
    return between_gaps and not spaced and rows[i].text[-1].isalnum() and len(rows[i].text) < 60


def _around_labels(rows: Sequence[Row], speech: list[int], labelled: list[int]) -> set[int]:
    """The rows with no label that do not carry on a turn."""
    wrapping = Wrapping.of(rows)
    loose = [i for i in speech if i > labelled[0] and rows[i].label is None]
    loose = [i for i in loose if not (rows[i - 1].label and not rows[i - 1].text)]
    loose = [i for i in loose if not wrapping.runs_on(rows[i - 1], rows[i])]
    above = [i for i in speech if i < labelled[0]]
    # Lines typed straight above the first label, and like speech, are somebody's speech.
    adjoins = above and above[-1] == labelled[0] - 1 and rows[above[-1]].text[:1].islower()
    notes = (
        set() if adjoins and not fields.is_about_the_sample(rows[above[-1]].text) else set(above)
    )
    if 2 * len(loose) <= len(labelled):
        names = {str(rows[i].label).lower() for i in labelled}
        names |= {r.text.split()[1].lower() for r in rows if re.match(r"(?i)name: +\w", r.text)}
        spaced = 2 * sum(not rows[i - 1].text for i in labelled) > len(labelled)
        notes |= {i for i in loose if _is_remark(rows, i, names, spaced=spaced)}
    gaps_in_turns = any(not rows[i - 1].text for i in loose if i < labelled[-1] and i not in notes)
    one_turn = sum(rows[i].label == rows[labelled[-1]].label for i in labelled) == 1
    ended = False
    for i in (i for i in loose if i > labelled[-1]):
        after_gap = not rows[i - 1].text and not gaps_in_turns and not one_turn
        ended = ended or after_gap or fields.is_about_the_sample(rows[i].text)
        notes |= {i} if ended else set()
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
