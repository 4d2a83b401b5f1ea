"""Read a CHAT file: headers, main tiers and the dependent tiers under them."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from langsample.english.words import HESITATIONS
from langsample.formats.chat.utterance import RETRACING, parse_utterance
from langsample.formats.header import with_fields
from langsample.formats.salt.notes import parse_note
from langsample.formats.syntax import parse_or_report
from langsample.transcript import (
    Age,
    Format,
    Kind,
    Line,
    Maze,
    Note,
    NoteKind,
    Problem,
    Speaker,
    Transcript,
    Utterance,
)

SALT_NOTE = "SALT "  # starts a comment that carries a SALT line
MAIN_TIER = re.compile(r"[ \t]*\*([^\s:]+) *:")
_TIER = re.compile(r"[ \t]*([@%][^:\n]*)(?::(.*))?", re.DOTALL)
_LAYOUT = frozenset({"UTF8", "Begin", "End", "PID", "Window", "Font", "Options", "Languages", "ID"})


def _tiers(text: str) -> Iterator[tuple[int, str]]:
    """Each tier with its line number. A line that starts with white space continues a tier."""
    start, tier = 1, list[str]()
    for number, line in enumerate(text.split("\n"), 1):
        continues = re.match(r"\s+(?![*%@][\w ]+:)\S", line) and tier and tier[0].strip()
        if tier and not continues:
            yield start, "\n".join(tier)
            start, tier = number, []
        tier.append(line)
    yield start, "\n".join(tier)


def _note(number: int, source: str) -> Note:
    match = _TIER.fullmatch(source)
    if match is None:
        return Note(NoteKind.LAYOUT, source.strip(), line=number, source=source)
    key, text = match[1].strip().removeprefix("@"), " ".join((match[2] or "").split())
    if key == "Comment" and re.match(rf"{SALT_NOTE}[-+:;]", text):
        return replace(parse_note(number, text.removeprefix(SALT_NOTE)), source=source)
    if key.startswith("%") or key == "Comment":
        kind = NoteKind.COMMENT
    elif key == "Participants":
        kind = NoteKind.SPEAKERS
    else:
        kind = NoteKind.LAYOUT if key in _LAYOUT else NoteKind.INFO
    return Note(kind, text, key, line=number, source=source)


def read_chat(text: str, file: str) -> Transcript:
    lines: list[Line] = []
    problems: list[Problem] = []
    for number, source in _tiers(text):
        if main := MAIN_TIER.match(source):
            blank = Utterance(main[1], line=number, source=source)
            lines.append(parse_or_report(parse_utterance, blank, main.end(), file, problems))
            continue
        note = _note(number, source)
        if (note.key or "").startswith("%") and lines and isinstance(lines[-1], Utterance):
            lines[-1] = replace(lines[-1], tiers=(*lines[-1].tiers, note))
            continue
        lines.append(note)
        if note.kind is NoteKind.LAYOUT and note.key is None and note.text:
            fix = "Start it with @, % or a speaker such as *CHI:, or indent it to continue a tier."
            problems.append(Problem(file, number, "This line is not a CHAT tier.", fix))
    if marks_retracing(lines):
        lines = [with_bare_fillers(u) if isinstance(u, Utterance) else u for u in lines]
    transcript = Transcript(tuple(lines), format=Format.CHAT, file=file)
    return with_fields(_with_header(transcript, problems))


def marks_retracing(lines: Iterable[Line]) -> bool:
    """Whether a person marked repetitions and revisions, and not only fillers."""
    words = (word for line in lines if isinstance(line, Utterance) for word in line.words)
    return any(word.kind is Kind.MARK and word.text in RETRACING for word in words)


def with_bare_fillers(utterance: Utterance) -> Utterance:
    """CHAT counts neither `um` nor `uh` as a word, even without the `&-`."""
    bare = [(w.written or "").lower() in HESITATIONS and w.in_main_body for w in utterance.words]
    if not any(bare) or sum(bare) == len(utterance.main_body):
        return utterance
    marked = zip(utterance.words, bare, strict=True)
    words = tuple(replace(word, maze=Maze.FILLER) if flag else word for word, flag in marked)
    return replace(utterance, words=words)


def _with_header(transcript: Transcript, problems: list[Problem]) -> Transcript:
    notes = transcript.notes
    entries = [e.split() for n in notes if n.key == "Participants" for e in n.text.split(",")]
    labels = {entry[0]: entry[1] if len(entry) > 1 else entry[0] for entry in entries if entry}
    children = [entry[0] for entry in entries if entry and entry[-1] == "Target_Child"]
    for utterance in transcript.utterances:
        labels.setdefault(utterance.speaker, utterance.speaker)
    target = children[0] if len(children) == 1 else "CHI" if "CHI" in labels else None
    language = next((n.text.split(",")[0] for n in notes if n.key == "Languages"), None)
    age, group = None, None
    for note in notes:
        fields = note.text.split("|") + [""] * 6
        if note.key == "ID" and fields[2] == target:
            group = fields[5] or None
            try:
                age = Age.from_text(fields[3]) if fields[3] else None
            except ValueError as error:
                problems.append(Problem(transcript.file, note.line, str(error)))
    return replace(
        transcript,
        speakers=tuple(Speaker(*item) for item in labels.items()),
        target=target,
        age=age,
        group=group,
        language=language,
        problems=tuple(problems),
    )
