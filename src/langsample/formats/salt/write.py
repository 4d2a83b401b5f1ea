"""Write SALT: one unwrapped line for each utterance, holding only the codes in force."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from string import ascii_uppercase

from langsample.formats import records
from langsample.formats.header import AGE_FIELDS
from langsample.formats.salt.notes import write_note
from langsample.formats.salt.read import SPEAKER_ID
from langsample.formats.salt.utterance import parse_utterance
from langsample.formats.salt.words import write_word
from langsample.formats.syntax import spaced
from langsample.transcript import Format, Kind, Line, Note, NoteKind, Transcript, Utterance, Word


def _token(word: Word) -> str:
    match word.kind:
        case Kind.COMMENT:
            return "{" + re.sub(r"[{}]", "", word.text) + "}"
        case Kind.WORD if re.fullmatch("[xX]+", word.text):
            return write_word(replace(word, text=f"{word.text}_"))  # the letter, not SALT's X
        case Kind.WORD | Kind.PART | Kind.UNINTELLIGIBLE | Kind.OMITTED:
            return write_word(word)
    return word.text


def _in_maze(words: Sequence[Word]) -> list[bool]:
    """Neighbouring mazes merge, and take in the pauses and commas between them."""
    flags = [word.maze is not None for word in words]
    last = None
    for i, word in enumerate(words):
        if flags[i] and last is not None:
            flags[last:i] = [True] * (i - last)
        if flags[i] or word.kind not in (Kind.PAUSE, Kind.PUNCTUATION):
            last = i if flags[i] else None
    return flags


def _tokens(utterance: Utterance) -> Iterator[str]:
    words = [w for w in utterance.words if w.kind is not Kind.MARK or w.written is None]
    aside = maze = False
    first_half = ""
    for word, in_maze in zip(words, _in_maze(words), strict=True):
        if maze and (not in_maze or aside != word.aside):
            maze = False
            yield ")"
        if aside != word.aside:
            aside = word.aside
            yield "((" if aside else "))"
        if in_maze and not maze:
            maze = True
            yield "("
        token = _token(word)
        if word.kind is Kind.MARK:
            first_half += token.strip("_")
        elif first_half and not in_maze and token.startswith(first_half):
            token, first_half = f"_{token.removeprefix(first_half)}", ""
        yield token
    yield from ([")"] if maze else []) + (["))"] if aside else [])


def utterance_text(utterance: Utterance) -> str:
    """The coded utterance, without its speaker."""
    text = spaced([*_tokens(utterance), *map(str, utterance.codes)])
    if text.endswith('"') and utterance.complete:
        return f'{text[:-1]}{utterance.end}"'
    # A mark that touched an initial or another mark would be read as part of it.
    return text + (" " if text.endswith((".", "!", "?", ":")) else "") + utterance.end


def _labels(transcript: Transcript) -> dict[str, str]:
    """A label for each speaker, the target first, each with a first letter of its own."""
    labels: dict[str, str] = {}
    for speaker in sorted(transcript.speakers, key=lambda s: s.id != transcript.target):
        label = re.sub(r"\W+", "_", speaker.label.replace("Target_", "")).strip("_")
        taken = {other[0].upper() for other in labels.values()}
        if not label[:1].isalpha() or label[0].upper() in taken:
            free = (c for c in "E" + ascii_uppercase + "0123456789" if c not in taken)
            label = f"{next(free, 'Z')}_{label}"
        labels[speaker.id] = label
    return labels


def _utterance(utterance: Utterance, speaker: str, *, native: bool, coded: bool) -> list[str]:
    utterance, source = records.as_saved(utterance), utterance.source or ""
    if utterance.malformed:
        return [source if native else f"= unreadable: {' '.join(source.split())}"]
    text = utterance_text(utterance)
    start = SPEAKER_ID.match(source) if native else None
    same_speaker = start and start[1].upper() == speaker
    unchanged = same_speaker and start and text == _reread(source, start.end())
    record = records.utterance_record(
        [*utterance.suggestions, *(records.own_maze_kinds(utterance) if coded else ())]
    )
    tiers = [tier for tier in utterance.tiers if tier.key not in ("%mor", "%gra", "%wor")]
    return [
        source if unchanged else f"{speaker} {text}",
        *([f"= {record}"] if record else []),
        *(row for tier in tiers for row in write_note(tier)),
    ]


def _reread(source: str, start: int) -> str:
    return utterance_text(parse_utterance(Utterance(""), source, start))


def _with_clock(transcript: Transcript) -> list[Line]:
    """Times on utterances become a clock line before the first and after the last."""
    lines = list(transcript.lines)
    timed = [(i, u.timing) for i, u in enumerate(lines) if isinstance(u, Utterance) and u.timing]
    if timed:
        lines.insert(timed[-1][0] + 1, Note(NoteKind.CLOCK, seconds=timed[-1][1][1] / 1000))
        lines.insert(timed[0][0], Note(NoteKind.CLOCK, seconds=timed[0][1][0] / 1000))
    return lines


def _header(transcript: Transcript, labels: dict[str, str]) -> list[str]:
    rows = [f"$ {', '.join(labels.values()) or 'Child'}"]
    for key, value in (("Language", transcript.language), ("Group", transcript.group)):
        if value and transcript.info(key) is None:
            rows.append(f"+ {key}: {'English' if value == 'eng' else value}")
    if transcript.age and all(transcript.info(key) is None for key in AGE_FIELDS):
        rows.append(f"+ CA: {transcript.age}")
    return rows


def write_salt(transcript: Transcript) -> str:
    native = transcript.format is Format.SALT
    labels, coded = _labels(transcript), bool(transcript.sources)
    target_unknown = not native and transcript.target is None and bool(labels)
    record = records.file_record(
        replace(transcript, format=Format.SALT), target_unknown=target_unknown
    )
    header = [f"= {record}"] if record else []
    rows = [] if native else _header(transcript, labels) + header
    for line in _with_clock(transcript):
        if isinstance(line, Utterance):
            speaker = line.speaker if native else labels.get(line.speaker, line.speaker)[0].upper()
            rows += _utterance(
                line, speaker, native=native, coded=coded and line.speaker == transcript.target
            )
        elif native and line.kind is NoteKind.SPEAKERS:
            same_target = transcript.target in (None, *(s.id for s in transcript.speakers[:1]))
            rows += (
                [line.source] if same_target and line.source else _header(transcript, labels)[:1]
            )
            rows += header
            header = []
        else:
            rows += [line.source] if native and line.source is not None else write_note(line)
    return (
        transcript.newline.join("\n".join(rows).split("\n")) if native else "\n".join(rows) + "\n"
    )
