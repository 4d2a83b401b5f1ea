"""What the page shows, as JSON."""

from collections.abc import Iterable
from typing import Any

from langsample.english.spelling import find_root
from langsample.formats.records import as_saved
from langsample.formats.salt.write import utterance_text
from langsample.measures.names import DOMAINS, OVERT_MARKING
from langsample.measures.sample import Sample
from langsample.reference.peers import choose
from langsample.reference.table import ReferenceSet
from langsample.report import display, explain, summary, tables
from langsample.report.analysis import Analysis
from langsample.review import actions, codes
from langsample.transcript import (
    OMISSION,
    Age,
    Layer,
    State,
    Suggestion,
    Transcript,
    Utterance,
    Word,
)
from langsample.transcript.errors import DIALECT
from langsample.transcript.settings import LEFT_OUT

View = dict[str, Any]
MAIN = (
    "analysis_utterances",
    "mlu_morphemes",
    "different_words",
    "grammatical_percent",
    "finite_verb_percent",
    "subordination_index",
    "maze_word_percent",
)
CHOICES = {
    "word_codes": [(code, explain.reason(code, "any").capitalize()) for code in codes.WORD_CODES],
    "utterance_codes": [
        (c, explain.reason(c).capitalize()) for c in (*codes.UTTERANCE_CODES, DIALECT)
    ],
}


def tasks(sets: Iterable[ReferenceSet], age: Age | None) -> list[View]:
    return [
        {
            "name": reference.about.name,
            "title": reference.about.title,
            "ages": reference.ages,
            "how": f"{reference.about.elicitation} {reference.about.origin}",
            "has_peers": age and reference.serves(age) and choose(reference.peers, age)[1] is None,
        }
        for reference in sets
    ]


def problems(transcript: Transcript) -> list[str]:
    return [
        f"{f'Line {problem.line}: ' if problem.line else ''}{problem.message} {problem.fix}".strip()
        for problem in transcript.problems[:30]
    ]


def preview(sample: Sample) -> View:
    transcript = sample.transcript
    first = {u.speaker: u for u in reversed(transcript.utterances) if u.spoken}
    return {
        "speakers": [
            {"id": s.id, "says": " ".join(w.text for w in first[s.id].spoken[:7])}
            for s in transcript.speakers
            if s.id in first
        ],
        "target": transcript.target,
        "usable": len(sample.analysis_set),
        "utterances": len(sample.utterances),
        "running": any(utterance.running for utterance in sample.utterances.values()),
        "problems": problems(transcript),
    }


def _question(suggestion: Suggestion, utterance: Utterance) -> str:
    said = " ".join(word.text for word in utterance.spoken[suggestion.start : suggestion.stop])
    code, target = suggestion.code, suggestion.target
    if suggestion.layer is Layer.BOUNDARIES:
        return "A new utterance starts here, split from the line above."
    if suggestion.layer is Layer.MAZES:
        return f"\u201c{said}\u201d is a {code.replace('-', ' ')}, and is not counted."
    if suggestion.layer is Layer.MORPHEMES:
        return f"\u201c{said}\u201d is {suggestion.root} + {explain.reason(code)}."
    reason = explain.reason(code, target, said)
    if suggestion.start is None:
        return f"The whole utterance: {reason}."
    if code == OMISSION:
        return f"\u201c{explain.correction(code, target, '')}\u201d was left out."
    needed = explain.correction(code, target, said)
    return f"\u201c{said}\u201d" + (f" for \u201c{needed}\u201d" if needed else "") + f": {reason}."


def _suggestion(number: int, suggestion: Suggestion, utterance: Utterance) -> View:
    offered = suggestion.state is State.OFFERED
    return {
        "number": number,
        "start": suggestion.start,
        "stop": suggestion.stop,
        "text": _question(suggestion, utterance),
        "offered": offered,
        "is_error": suggestion.layer is Layer.ERRORS and suggestion.code != DIALECT,
        "confidence": suggestion.confidence,
        # How sure we are of things as they now stand, which for an offer is that it is wrong.
        "certainty": 1 - suggestion.confidence if offered else suggestion.confidence,
    }


def _word(word: Word) -> View:
    """What the editor needs to know of a word."""
    code = next((code for code in word.codes if code.key in codes.WORD_CODES), None)
    ending = "".join(f"/{ending.lower()}" for ending in word.omitted_morphemes[:1])
    own = "".join(f"/{slash.lower()}" for slash in word.produced_morphemes)
    possible = (
        s for s in codes.SLASHES if find_root(word.gloss or word.text, tuple(s.split("/")[1:]))
    )
    return {
        "text": word.text + "-" * (word.kind == "part"),
        "maze": word.maze is not None,
        "slash": own,
        "slashes": [(s, explain.reason(s)) for s in dict.fromkeys((*possible, own)) if s],
        "code": code.key if code else ending,
        "target": (code.target or "").replace("_", " ") if code else "",
    }


def line(transcript: Transcript, place: int) -> View | None:
    """None for a line that is not speech, which the page does not show."""
    utterance = transcript.lines[place]
    if not isinstance(utterance, Utterance):
        return None
    shown = display.show(utterance)
    return {
        "speaker": utterance.speaker,
        "pieces": [vars(p) | {"marks": list(map(vars, p.marks))} for p in shown.pieces],
        "end": shown.end,
        "marks": list(map(vars, shown.marks)),
        "salt": utterance.source if utterance.malformed else utterance_text(as_saved(utterance)),
        "suggestions": [
            _suggestion(number, suggestion, utterance)
            for number, suggestion in enumerate(utterance.suggestions)
            if codes.needs_review(suggestion)
        ],
    }


def editor(utterance: Utterance) -> View:
    omitted = [""] * (len(utterance.spoken) + 1)
    for piece in display.show(utterance).pieces:
        if piece.kind == "omitted":
            omitted[piece.index] = f"{omitted[piece.index]} {piece.stem}".strip()
    keys = [code.key for code in utterance.codes]
    return {
        "malformed": utterance.malformed,
        "words": [_word(word) for word in utterance.spoken],
        "omitted": omitted,
        "end": utterance.end,
        "code": next((key for key in keys if key in (*codes.UTTERANCE_CODES, DIALECT)), ""),
        "clauses": utterance.clause_code or "X",
        "out": LEFT_OUT in keys,
    }


def _measure(analysis: Analysis, name: str, label: str) -> View:
    measure, standing = analysis.measures[name], analysis.standings.get(name)
    rank = standing and f"{summary.ordinal(standing.percentile)} percentile"
    if standing and standing.cut:
        rank = f"{standing.value} in the first {standing.cut} words: {rank}"
    return {
        "name": name,
        "label": label,
        "value": tables.value_text(name, measure),
        "working": tables.working(name, measure),
        "rank": rank,
        "concern": standing and summary.concern(name, standing),
    }


def results(analysis: Analysis) -> View:
    transcript = analysis.transcript
    domains = {
        domain: [_measure(analysis, name, label) for name, label in names.items()]
        for domain, names in DOMAINS.items()
        if domain != OVERT_MARKING or analysis.sample.has_dialect
    }
    return {
        "title": analysis.title,
        "age": str(transcript.age or ""),
        "task": analysis.comparison.reference.about.name if analysis.comparison else "none",
        "name": analysis.name or "",
        "dialect": transcript.dialect or "none",
        "bilingual": transcript.bilingual,
        "signed_off": actions.is_signed_off(transcript),
        "target": transcript.target,
        "speakers": [speaker.id for speaker in actions.speakers(transcript)],
        "main": MAIN,
        "domains": list(domains.items()),
        "notes": tables.not_compared(analysis),
        "left_out": analysis.sample.left_out,
    }


def behind(analysis: Analysis, name: str) -> list[tuple[int, str]]:
    """The lines behind a measure, each with its share of it."""
    measure = analysis.measures[name]
    return [
        (place, f"{above} of {below}" if measure.scale == 100 else str(above))
        for place, above, below in measure.parts
    ]
