"""The .srt and .vtt files that speech recognisers export."""

import html
import re

from langsample.formats.header import clock_seconds
from langsample.formats.typed.rows import Row

TIMES = re.compile(r"^[ \t]*([\d:]+[.,]\d+) *--> *([\d:]+[.,]\d+)", re.MULTILINE)
_VOICE = re.compile(r"<v(?:\.[^\s>]*)? +([^>]+)>")
_MARKUP = re.compile(r"</?(?:[cibuv]|font|lang|ruby|rt|\d\d:)\b[^<>]*>|\{\\[^{}]*\}")


def rows_of_cues(text: str) -> list[Row]:
    """A row for each line of each cue. Cue numbers, styles and comments are no rows."""
    rows = []
    timing, voice = None, None
    lines = text.split("\n")
    for number, (line, following) in enumerate(zip(lines, [*lines[1:], ""], strict=True), 1):
        if times := TIMES.match(line):
            start, end = (round(1000 * (clock_seconds(time) or 0)) for time in times.groups())
            timing, voice = (start, end), None
        elif not line.strip():
            timing = None
        elif timing and not (line.strip().isdigit() and TIMES.match(following)):
            for i, part in enumerate(_VOICE.split(line)):
                if i % 2:
                    voice = part.strip()
                elif said := html.unescape(_MARKUP.sub("", part)).strip():
                    rows.append(Row(number, said, voice, timing=timing))
    return rows
