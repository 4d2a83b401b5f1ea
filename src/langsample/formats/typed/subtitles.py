"""The .srt and .vtt files that speech recognisers export."""

import html
import re
from dataclasses import replace

from langsample.formats.header import clock_seconds
from langsample.formats.typed.rows import Row
from langsample.transcript import InputError

TIMES = re.compile(r"^[ \t]*([\d:]+[.,]\d+) *--> *([\d:]+[.,]\d+)", re.MULTILINE)
_VOICE = re.compile(r"<v(?:\.[^\s>]*)? +([^>]+)>")
_UNNAMED_TURN = re.compile(r"(?:>>|-)(?![ >]*(?:\[[^]]*\]|[\w .]{1,30}:))")
_MARKUP = re.compile(r"</?(?:[cibuv]|font|lang|ruby|rt|\d\d:)\b[^<>]*>|\{\\[^{}]*\}")


def rows_of_cues(text: str, file: str) -> list[Row]:
    """A row for each line of each cue. Cue numbers, styles and comments are no rows."""
    rows: list[Row] = []
    timing, voice = None, None
    rolling = "<c>" in text  # live captions show each line again in the next cues
    lines = text.split("\n")
    for number, (line, following) in enumerate(zip(lines, [*lines[1:], ""], strict=True), 1):
        if times := TIMES.match(line):
            start, end = (round(1000 * (clock_seconds(time) or 0)) for time in times.groups())
            timing, voice = (start, end), None
        elif not (line if rolling else line.strip()):
            timing = None
        elif timing and not (line.strip().isdigit() and TIMES.match(following)):
            for i, part in enumerate(_VOICE.split(line)):
                if i % 2:
                    voice = part.strip()
                elif said := html.unescape(_MARKUP.sub("", part)).strip():
                    if rolling and rows and rows[-1].text == said and "<c>" not in part:
                        began = (rows[-1].timing or timing)[0]
                        rows[-1] = replace(rows[-1], timing=(began, timing[1]))
                    else:
                        rows.append(Row(number, said, voice, timing=timing))
    turns = [row for row in rows if not row.label and _UNNAMED_TURN.match(row.text)]
    if len(turns) > 1:
        message = "These subtitles mark changes of speaker, but do not say who speaks."
        fix = "Start each turn with its speaker, as in 'Child:'."
        raise InputError(file, message, fix, line=turns[0].line)
    return rows
