"""A row of a typed document, and the numbers, bullets and timestamps around its text."""

import html
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from langsample.formats.header import clock_seconds
from langsample.formats.salt.utterance import PLAIN

TIME = r"\d{1,2}:\d\d(?::\d\d)?(?:[.,]\d+)?"
_RANGE = rf"({TIME})(?: *-+>? *{TIME})?"
_LEADING_TIME = re.compile(
    rf"[\[(]{_RANGE}[\])]:?\s*|{_RANGE}(?:$|\s+(?![ap]\.?m\b|(?:was|is|or|in the)\b)(?:-+ +)?)"
)
_TRAILING_TIME = re.compile(rf"[\[(]{_RANGE}[\])]$")
_NUMBER = re.compile(
    r"(?:#?\d{1,5}[.):](?!\d)|\(\d{1,5}\)|\[\d{1,5}\]|\d{1,5}(?=\t| +-+ ))\s*(?:-+ +)?"
)
_PLACE = re.compile(r"(?:picture|page|slide|utterance|line) *#?\d{1,4} *[:.)-]\s+", re.IGNORECASE)
_LETTER = re.compile(r"\(?([a-z])[.)]\s+")
_COUNT = re.compile(r"(?<=\S)(?:\s+[-=]+)?\s+[(\[]?\d{1,2}[)\]]?$")
_BARE_NUMBER = re.compile(r"#?(\d{1,5})(?:\s+|$)")
_BULLET = re.compile(
    r"(?:[\u2022\u25cf\u25e6\u25aa\u00b7\uf0b7]\s*|(?:-{1,2}|\*|>{1,2})\s+)(?![\d:]+$)"
)
_EMPHASIS = re.compile(r"(?<!\*)\*\*(?!\*)|</?(?:b|i|u|em|strong|p|br ?/?)>")  # left by pasting
_TYPOGRAPHY = {
    **PLAIN,
    **dict.fromkeys(map(ord, "\u200b\u200c\u200d\u200e\u200f\u2060\ufeff\u00ad")),
    **dict.fromkeys(map(ord, "\u2013\u2014\u2015"), "--"),
    **dict.fromkeys(map(ord, "\u2010\u2011\u2212"), "-"),
}


@dataclass(frozen=True, slots=True)
class Row:
    """A line, paragraph, table row or subtitle.

    `label` is the speaker, once known. `aside` marks what the document itself sets apart from the
    speech, such as a heading. `seconds` is a timestamp, and `timing` a subtitle's start and end.
    """

    line: int
    text: str
    label: str | None = None
    aside: bool = False
    seconds: float | None = None
    timing: tuple[int, int] | None = None
    offset: int = 0  # characters of the line before `text`
    joined: bool = False  # made of several lines that were only wrapped

    def after(self, characters: int) -> "Row":
        return replace(self, text=self.text[characters:], offset=self.offset + characters)

    def without_time(self) -> "Row":
        row, match = self, _LEADING_TIME.match(self.text)
        if match:
            row = self.after(match.end())
        elif match := _TRAILING_TIME.search(self.text):
            row = replace(self, text=self.text[: match.start()].rstrip())
        else:
            return self
        return replace(row, seconds=clock_seconds(next(filter(None, match.groups()))))


def rows_of_text(text: str) -> list[Row]:
    return [Row(number, line) for number, line in enumerate(text.split("\n"), 1)]


def _plain(text: str) -> str:
    text = html.unescape(_EMPHASIS.sub("", text))
    return unicodedata.normalize("NFKC", text.translate(_TYPOGRAPHY))


def tidy(rows: Sequence[Row]) -> list[Row]:
    """Plain characters, and no line numbers, bullets or timestamps in the text."""
    plain = []
    for row in rows:
        row = replace(row, text=_plain(row.text).rstrip(), label=row.label and _plain(row.label))
        plain.append(row.after(len(row.text) - len(row.text.lstrip())))
    prefixes = [_NUMBER, _PLACE, _BULLET]
    prefixes += [_BARE_NUMBER] if _counts_up(_starts(plain, _BARE_NUMBER, int)) else []
    prefixes += [_LETTER] if _counts_up(_starts(plain, _LETTER, ord)) else []
    tidied = []
    for row in plain:
        if row.label is None and not row.aside:
            row = row.without_time()
            match = next(filter(None, (prefix.match(row.text) for prefix in prefixes)), None)
            row = row.after(match.end()).without_time() if match else row
        tidied.append(row)
    return tidied


def without_counts(rows: Sequence[Row]) -> list[Row]:
    """Drop the number that a clinician wrote after most of a speaker's utterances."""
    speech = [row for row in rows if row.text and not row.aside]
    lines = Counter(row.label for row in speech)
    counted = Counter(row.label for row in speech if _COUNT.search(row.text[-12:]))
    speakers = {label for label, n in counted.items() if n > 1 and n >= 0.6 * lines[label]}
    return [
        replace(row, text=_COUNT.sub("", row.text))
        if row.label in speakers and not row.aside
        else row
        for row in rows
    ]


def _starts(
    rows: Sequence[Row], prefix: re.Pattern[str], number: Callable[[str], int]
) -> list[int]:
    return [number(match[1]) for row in rows if (match := prefix.match(row.text))]


def _counts_up(numbers: Sequence[int]) -> bool:
    """A bare number starts `3 dogs came` too, so it numbers lines only if they count up."""
    steps = sum(after == before + 1 for before, after in pairwise(numbers))
    return steps > 0 and 2 * steps >= len(numbers)
