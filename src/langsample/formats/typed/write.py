"""Write plain text: what was said, with its speakers and without codes."""

from langsample.formats.syntax import spaced
from langsample.transcript import ABANDONED, INTERRUPTED, Kind, Transcript, Utterance, Word

_ENDS = {ABANDONED: "...", INTERRUPTED: "--", "~": "..."}


def _token(word: Word) -> str | None:
    if word.kind is Kind.COMMENT or (word.aside and word.kind is Kind.WORD):
        return f"{{{word.text}}}"
    if word.kind is Kind.PUNCTUATION:
        return word.text if word.text in ',"' else None
    if not word.spoken:
        return None
    if word.kind is Kind.UNINTELLIGIBLE:
        return "xxx"
    return word.text.lstrip("%") + ("-" if word.kind is Kind.PART else "")


def plain_text(utterance: Utterance) -> str:
    if utterance.malformed:
        return (
            "{unreadable: "
            + " ".join((utterance.source or "").split()).translate({123: 40, 125: 41})
            + "}"
        )
    text = spaced(filter(None, map(_token, utterance.words))).replace("} {", " ")
    return text + " " * text.endswith("-") + _ENDS.get(utterance.end, utterance.end)


def speaker_labels(transcript: Transcript) -> dict[str, str]:
    labels = {s.id: s.label.replace("Target_", "") for s in transcript.speakers}
    distinct = len(set(labels.values())) == len(labels)
    return labels if distinct else {speaker.id: speaker.id for speaker in transcript.speakers}


def write_text(transcript: Transcript) -> str:
    labels = speaker_labels(transcript)
    header = f"Age: {transcript.age}\n" if transcript.age else ""
    return header + "".join(
        f"{labels[u.speaker]}: {plain_text(u)}\n" for u in transcript.utterances
    )
