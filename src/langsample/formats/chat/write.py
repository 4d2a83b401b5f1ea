"""Write a CHAT file."""

import re
from dataclasses import replace

from langsample.formats import records
from langsample.formats.chat.main_tier import main_tier
from langsample.formats.chat.read import MAIN_TIER, SALT_NOTE, with_bare_fillers
from langsample.formats.chat.utterance import parse_utterance
from langsample.formats.salt.notes import write_note
from langsample.transcript import Format, Note, Settings, Transcript, Utterance

_ROLES = {
    **dict.fromkeys(("examiner", "investigator", "e", "slp", "clinician"), ("INV", "Investigator")),
    **dict.fromkeys(("mother", "mom", "mum"), ("MOT", "Mother")),
    **dict.fromkeys(("father", "dad"), ("FAT", "Father")),
}


def _participants(transcript: Transcript) -> dict[str, tuple[str, str, str]]:
    """Each speaker's CHAT code, name and role."""
    participants = {}
    taken = {"CHI"}
    for number, speaker in enumerate(transcript.speakers, 1):
        code, role = _ROLES.get(speaker.label.lower(), (f"SP{number}", "Unidentified"))
        if speaker.id == transcript.target:
            code, role = "CHI", "Target_Child"
        elif code in taken:
            code = f"SP{number}"
        taken.add(code)
        participants[speaker.id] = (code, re.sub(r"\W+", "_", speaker.label), role)
    return participants


def _header(transcript: Transcript, participants: dict[str, tuple[str, str, str]]) -> list[str]:
    language = (transcript.language or "eng").lower()[:3]
    rows = ["@UTF8", "@Begin", f"@Languages:\t{language}"]
    rows.append("@Participants:\t" + ", ".join(map(" ".join, participants.values())))
    for code, _, role in participants.values():
        age = sex = group = ""
        if code == "CHI":
            age = "{};{:02}.".format(*divmod(transcript.age.months, 12)) if transcript.age else ""
            sex = {"f": "female", "m": "male"}.get(
                (transcript.info("Gender") or "")[:1].lower(), ""
            )
            group = re.sub(r"\W+", "_", transcript.group or "")
        rows.append(f"@ID:\t{language}|sample|{code}|{age}|{sex}|{group}||{role}|||")
    return rows


def _note(note: Note) -> list[str]:
    """CHAT has no header for most of SALT's lines, so they travel in comments."""
    if (note.key or "").startswith("%"):
        return [f"{note.key}:\t{note.text}"]
    rows = write_note(note)
    return [f"@Comment:\t{row[2:] if row[0] == '=' else SALT_NOTE + row}" for row in rows]


def _as_written(utterance: Utterance) -> tuple[object, ...]:
    """All of an utterance that its main tier shows."""
    words = [(w.text, w.kind, bool(w.maze), w.omitted_morphemes, w.codes) for w in utterance.words]
    return words, utterance.codes, utterance.end, utterance.speaker


def _utterance(utterance: Utterance, code: str, settings: Settings, *, native: bool) -> list[str]:
    utterance, source = records.as_saved(utterance), utterance.source or ""
    tiers = [row for t in utterance.tiers for row in ([t.source] if t.source else _note(t))]
    if utterance.malformed:
        return [source if native else f"@Comment:\tunreadable: {' '.join(source.split())}", *tiers]
    before, unchanged = None, False
    if native and (main := MAIN_TIER.match(source)):
        before = parse_utterance(Utterance(main[1], source=source), source, main.end())
        unchanged = _as_written(utterance) == _as_written(before) or (
            not utterance.suggestions
            and _as_written(utterance) == _as_written(with_bare_fillers(before))
        )
    line = source if unchanged else f"*{code}:\t{main_tier(utterance, before, settings.fillers)}"
    record = records.utterance_record([*utterance.suggestions, *records.own_slashes(utterance)])
    return [line, *tiers, *([f"%xauto:\t{record}"] if record else [])]


def write_chat(transcript: Transcript, settings: Settings) -> str:
    native = transcript.format is Format.CHAT
    participants = _participants(transcript)
    record = records.file_record(transcript if native else replace(transcript, format=Format.SALT))
    pending = [f"@Comment:\t{record}"] if record else []
    rows = [] if native else _header(transcript, participants)
    for line in transcript.lines:
        if isinstance(line, Utterance):
            code = line.speaker if native else participants[line.speaker][0]
            rows += pending + _utterance(line, code, settings, native=native)
            pending = []
        else:
            rows += [line.source] if native and line.source is not None else _note(line)
    if not native:
        return "\n".join([*rows, "@End", ""])
    return "\n".join(rows).replace("\n", transcript.newline)
