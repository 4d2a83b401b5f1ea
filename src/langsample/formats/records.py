"""The comment lines on which SALT and CHAT files keep what is automatic.

    langsample/1 file: model=neural-1a2b3c4d mazes=automatic errors=as_coded utterances=52
    langsample/1: mazes 0:2 repetition 0.99 unreviewed ; errors 3:4 EO target=went 0.98 unreviewed

The first stands once in the header. The second follows the utterance that it describes.
"""

import re
import sys
from collections.abc import Iterable, Iterator
from dataclasses import replace

from langsample.english.spelling import find_root
from langsample.transcript import (
    OMISSION,
    Format,
    InputError,
    Layer,
    Line,
    Maze,
    Note,
    NoteKind,
    Problem,
    Source,
    State,
    Suggestion,
    Transcript,
    Utterance,
)
from langsample.transcript.edit import restore, withdraw
from langsample.transcript.mazes import maze_kinds, spans

VERSION = 1
_RECORD = re.compile(r"langsample/(\d{1,6})( file)?: *(.*)", re.DOTALL)
_ENTRY = re.compile(
    r"(\w+) (?:(\d+):(\d+)|all) (\S+)(?: target=(\S+))?(?: root=(\S+))? ([01](?:\.\d+)?) (\w+)"
)
# Nobody reviews these by default and they would crowd every line, so they are found afresh.
_UNSAVED = (Layer.WORD_CLASSES, Layer.CLAUSES)
_SAVED = frozenset(Layer) - set(_UNSAVED)


def as_saved(utterance: Utterance) -> Utterance:
    """The utterance without the suggestions that SALT and CHAT files leave out."""
    unsaved = [s for s in utterance.suggestions if s.layer in _UNSAVED or s.state is State.OFFERED]
    return withdraw(utterance, unsaved) if unsaved else utterance


def own_slashes(utterance: Utterance) -> Iterator[Suggestion]:
    """Records for a person's slashes, which a CHAT line cannot show. `target` is the word."""
    automatic = {
        s.start for s in utterance.suggestions if s.layer is Layer.MORPHEMES and s.in_force
    }
    for i, word in enumerate(utterance.spoken):
        if word.produced_morphemes and i not in automatic:
            code = "/" + "/".join(word.produced_morphemes)
            yield Suggestion(
                Layer.MORPHEMES, code, i, i + 1, word.text, word.root, 1, State.ACCEPTED
            )


def own_maze_kinds(utterance: Utterance) -> Iterator[Suggestion]:
    """Records for the kinds that a person gave to mazes, where SALT would lose them."""
    words = utterance.spoken
    if not any(word.maze for word in words):
        return
    mazes = (s for s in utterance.suggestions if s.layer is Layer.MAZES and s.in_force)
    automatic = {i for s in mazes for i in range(s.start or 0, s.stop or 0)}
    in_maze = [word.maze is not None for word in words]
    read_back = maze_kinds([replace(word, maze=None) for word in words], in_maze)
    lost = [
        None if i in automatic or word.maze in (Maze.UNTYPED, kind) else word.maze
        for i, (word, kind) in enumerate(zip(words, read_back, strict=True))
    ]
    for start, stop in spans(lost):
        yield Suggestion(Layer.MAZES, str(lost[start]), start, stop, state=State.ACCEPTED)


def utterance_record(suggestions: Iterable[Suggestion]) -> str | None:
    entries = []
    for s in suggestions:
        span = "all" if s.start is None else f"{s.start}:{s.stop}"
        extras = [f"{k}={value}" for k, value in (("target", s.target), ("root", s.root)) if value]
        entries.append(" ".join((s.layer, span, s.code, *extras, f"{s.confidence:.2f}", s.state)))
    return f"langsample/{VERSION}: {' ; '.join(entries)}" if entries else None


def _coded_count(transcript: Transcript) -> int | str:
    """Saved so that a later reading can tell whether utterances were added."""
    return "0" if transcript.outgrown else sum(not u.malformed for u in transcript.utterances)


def file_record(transcript: Transcript, *, target_unknown: bool = False) -> str | None:
    fields = {
        "model": transcript.model,
        **{k.value: v.value for k, v in transcript.sources.items() if k not in _UNSAVED},
        "utterances": transcript.sources and _coded_count(transcript),
        "target": "unknown" if target_unknown else transcript.sources and transcript.target,
    }
    if not target_unknown and (transcript.format is not Format.CHAT or transcript.target == "CHI"):
        del fields["target"]  # the header names it
    text = " ".join(f"{k}={str(value).replace(' ', '_')}" for k, value in fields.items() if value)
    return f"langsample/{VERSION} file: {text}" if text else None


def _suggestion(entry: str) -> Suggestion:
    match = _ENTRY.fullmatch(entry.strip())
    if match is None:
        raise ValueError(entry)
    layer, start, stop, code, target, root, confidence, state = match.groups()
    first, last = (int(start), int(stop)) if start else (None, None)
    if layer == Layer.MAZES:
        Maze(code)
    needs_place = layer not in (Layer.ERRORS, Layer.CLAUSES) or code[0] in "/*"
    if (needs_place and first is None) or (first or 0) > (last or 0):
        raise ValueError(entry)
    if code == OMISSION and not target:
        raise ValueError(entry)
    return Suggestion(
        Layer(layer), code, first, last, target, root, float(confidence), State(state)
    )


def _still_fits(record: Suggestion, utterance: Utterance) -> bool:
    """A CHAT line does not show its slashes, so check that its word was not retyped."""
    if record.layer is not Layer.MORPHEMES or record.state is State.REJECTED:
        return True
    slashes = tuple(record.code.split("/")[1:])
    words = utterance.spoken[record.start : record.stop]
    if record.target:
        return all(word.text == record.target for word in words)
    return all(find_root(word.gloss or word.text, slashes) == record.root for word in words)


def _with_file_record(transcript: Transcript, text: str) -> Transcript:
    fields = dict(item.split("=", 1) for item in text.split())
    sources = {key: Source(fields[key].replace("_", " ")) for key in Layer if key in fields}
    target = fields.get("target", transcript.target)
    return replace(
        transcript,
        sources=sources,
        model=fields.get("model"),
        outgrown=int(_coded_count(transcript)) > int(fields.get("utterances", sys.maxsize)),
        target=None if target == "unknown" else target,
    )


def absorb(transcript: Transcript) -> Transcript:
    """Take the record lines out of a transcript just read, and put what they say into it."""
    is_chat = transcript.format is Format.CHAT
    unwritten = frozenset({Layer.MORPHEMES} if is_chat else ())
    lines: list[Line] = []
    problems = list(transcript.problems)

    def taken(note: Note) -> bool:
        """Apply the note to the header or to the line above, if it is a record."""
        nonlocal transcript
        match = _RECORD.fullmatch(note.text) if note.kind is NoteKind.COMMENT else None
        if match is None:
            return False
        if int(match[1]) > VERSION:
            message = "This file was saved by a newer langsample."
            raise InputError(transcript.file, message, "Upgrade to open it.", line=note.line)
        above = lines[-1] if lines else None
        try:
            if match[2]:
                transcript = _with_file_record(transcript, match[3])
            elif isinstance(above, Utterance) and not above.malformed:
                records = [_suggestion(entry) for entry in match[3].split(" ; ")]
                records = [r for r in records if not is_chat or _still_fits(r, above)]
                restored = restore(above, records, unwritten)
                lines[-1] = replace(restored, judged=_SAVED) if transcript.outgrown else restored
            else:
                return False
        except ValueError:
            fix = "The codes that it described now count as a person's."
            problems.append(Problem(transcript.file, note.line, "This record is damaged.", fix))
            return False
        return True

    for line in transcript.lines:
        if isinstance(line, Utterance):
            lines.append(line)
            rest = tuple(tier for tier in line.tiers if not taken(tier))
            if len(rest) < len(line.tiers) and isinstance(restored := lines[-1], Utterance):
                lines[-1] = replace(restored, tiers=rest)
        elif not taken(line):
            lines.append(line)
    return replace(transcript, lines=tuple(lines), problems=tuple(problems))
