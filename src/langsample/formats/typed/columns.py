"""Work out which column of a table holds the speech, and which the speakers."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from langsample.formats.typed.roles import is_role

Grid = Sequence[Sequence[str]]

_CHILDS = r"(?:child|client|student)(?:'?s)? "
_SPEAKER = re.compile(
    r"speakers?(?: (?:id|name|label|code))?|spkr?|who|talker|role|person|initials"
)
TEXT = re.compile(
    rf"(?:{_CHILDS})?(?:utterances?|text|transcript(?:ion)?|speech|said|sentences?|responses?"
    r"|productions?|dialog(?:ue)?|what was said)(?: text)?"
)
_MAYBE_TEXT = re.compile(r"gloss|words|content")
_NOT_SPEECH = re.compile(
    r"(?:\w+ )?(?:notes?|comments?|context|observations?|gloss|target|meaning|translation|codes?"
    r"|morphemes?|errors?|line|no|number|#|time|start|end|date|age)"
)
_TIME = re.compile(r"time(?: ?stamp)?|start(?: time)?|onset")
_OWN_COLUMN = re.compile(
    r"(?:what (?:the )?)?(\w+?)(?:'?s)?(?: (?:said|says|\w+ances?|responses?|prompts?|questions?))?"
)
_HEADER_WITHIN = 30  # rows


@dataclass(frozen=True)
class Columns:
    header: int = -1  # the index of the header row
    text: int | None = None
    speaker: int | None = None
    time: int | None = None
    codes: int | None = None
    by_speaker: tuple[tuple[int, str], ...] = ()  # where each speaker has a column of her own

    @property
    def found(self) -> bool:
        return self.text is not None or bool(self.by_speaker)


def heading(cell: str) -> str:
    return " ".join(re.findall(r"[a-z']+|#", cell.lower().replace("\u2019", "'")))


def cell_at(row: Sequence[str], column: int | None) -> str:
    return row[column].strip() if column is not None and column < len(row) else ""


def words_in(rows: Grid, column: int) -> int:
    return sum(len(re.findall(r"[^\W\d]+", cell_at(row, column))) for row in rows)


def _wordiest(rows: Grid, columns: Sequence[int]) -> int | None:
    return max(reversed(columns), key=lambda column: words_in(rows, column), default=None)


def _speaker_column(rows: Grid, candidates: Sequence[int], text: int) -> int | None:
    """A column of a few short labels: roles anywhere, or repeated names left of the speech."""
    for column in candidates:
        values = [value.rstrip(":") for row in rows if (value := cell_at(row, column))]
        named = sum(bool(re.fullmatch(r"[^\W\d]\S*(?: \S+){0,2}", value)) for value in values)
        repeated = len(set(values)) < len(values) and len(set(values)) <= 8 and column < text
        filled = 2 * named > len(values) and 3 * len(values) > len(rows)
        if filled and (repeated or any(map(is_role, values))):
            return column
    return None


def _own_columns(row: Sequence[str], below: Grid) -> tuple[tuple[int, str], ...]:
    """`Examiner | Child`, `Examiner | Maya` or `What the adult said | What the child said`."""
    owners = {}
    for column, cell in enumerate(row):
        match = _OWN_COLUMN.fullmatch(heading(cell))
        if match and not _NOT_SPEECH.fullmatch(match[0]) and cell.strip()[-1] not in ".?!":
            owners[column] = match[1].capitalize() if " " in match[0] else cell.strip(" :")
    roles = [column for column, owner in owners.items() if is_role(owner)]
    labels_below = any(
        is_role(cell_at(r, column).rstrip(":")) for r in below[:9] for column in roles
    )
    if len(owners) < 2 or not roles or labels_below or not below:
        return ()
    return tuple((column, owner) for column, owner in owners.items() if words_in(below, column))


def _under_header(index: int, rows: Grid) -> Columns | None:
    names, below = [heading(cell) for cell in rows[index]], rows[index + 1 :]
    speaker, text, maybe, time = (
        [i for i, name in enumerate(names) if pattern.fullmatch(name)]
        for pattern in (_SPEAKER, TEXT, _MAYBE_TEXT, _TIME)
    )
    clock = next(iter(time), None)
    plain_text = any(not re.match(_CHILDS, names[column]) for column in text)
    if not speaker and not plain_text and len(own := _own_columns(rows[index], below)) > 1:
        return Columns(index, time=clock, by_speaker=own)
    is_title = sum(map(bool, names)) == 1 and any(sum(map(bool, row)) > 1 for row in below[:1])
    is_turn = not speaker and len(names) == 2 and len(names[0]) < 4 and is_role(names[0])
    if not (speaker or text) or is_title or is_turn:
        return None
    others = [
        i for i, name in enumerate(names) if i not in speaker and not _NOT_SPEECH.fullmatch(name)
    ]
    said = _wordiest(below, text or maybe or others)
    if said is None:  # with speakers and no speech, every row is a note
        return Columns(index, len(names), speaker[0]) if len(names) > 1 else None
    who = speaker[0] if speaker else _speaker_column(below, [i for i in others if i != said], said)
    codes = next((i for i, name in enumerate(names) if name in ("code", "codes")), None)
    return Columns(index, said, who, clock, codes)


def find_columns(rows: Grid) -> Columns:
    for index in range(min(len(rows), _HEADER_WITHIN)):
        if columns := _under_header(index, rows):
            return columns
    said = _wordiest(rows, range(max(map(len, rows), default=0)))
    who = None if said is None else _speaker_column(rows, range(said), said)
    return Columns() if who is None else Columns(text=said, speaker=who)
