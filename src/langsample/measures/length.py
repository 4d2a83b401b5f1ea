"""How many utterances there are, and how long and complex they are."""

from bisect import bisect_right
from typing import NamedTuple

from langsample.measures.measure import Measure, count, percent, ratio
from langsample.measures.sample import NO_SET, Sample
from langsample.transcript import ABANDONED, INTERRUPTED, Settings, Utterance, Word

BROWN_STAGES = ("I", "II", "III", "IV", "V", "past V")
_STAGE_STARTS = (2.0, 2.5, 3.0, 3.75, 4.5)  # MLU in morphemes, from stage II on


def morpheme_count(words: tuple[Word, ...]) -> int:
    return len(words) + sum(len(word.produced_morphemes) for word in words)


def _understood(utterance: Utterance, _: Settings) -> bool | None:
    """Whether a complete, verbal utterance is intelligible. None for any other."""
    verbal = any(not word.maze for word in utterance.spoken)
    return utterance.intelligible if verbal and utterance.complete else None


def utterance_counts(sample: Sample) -> dict[str, Measure]:
    said = sample.utterances.items()
    understood = sample.each(_understood, sample.utterances).items()
    return {
        "total_utterances": count((place, 1) for place, _ in said),
        "analysis_utterances": count((place, 1) for place in sample.analysis_set),
        "abandoned_utterances": count((place, u.end == ABANDONED) for place, u in said),
        "interrupted_utterances": count((place, u.end == INTERRUPTED) for place, u in said),
        "intelligible_percent": percent(
            ((p, int(clear), 1) for p, clear in understood if clear is not None),
            "no complete utterance",
        ),
    }


class _Size(NamedTuple):
    words: int
    morphemes: int
    verbs: int | None
    clauses: str | None


def _size(utterance: Utterance, _: Settings) -> _Size:
    words = utterance.main_body
    tags = [tag for word in words if word.word_class for tag in word.word_class.split("+")]
    verbs = sum(tag.startswith("VB") and not tag.endswith(":aux") for tag in tags)
    return _Size(len(words), morpheme_count(words), verbs if tags else None, utterance.clause_code)


def _stage(mlu: Measure) -> Measure:
    if mlu.value is None:
        return mlu
    return Measure(bisect_right(_STAGE_STARTS, mlu.value) + 1, parts=mlu.parts)


def syntax(sample: Sample) -> dict[str, Measure]:
    sizes = sample.each(_size).items()
    mlu = ratio(((place, size.morphemes, 1) for place, size in sizes), NO_SET)
    coded = {place: size.clauses for place, size in sizes if size.clauses}
    clauses = {place: int(code) for place, code in coded.items() if code.isdecimal()}
    classed = ((place, size.verbs, 1) for place, size in sizes if size.verbs is not None)
    return {
        "mlu_words": ratio(((place, size.words, 1) for place, size in sizes), NO_SET),
        "mlu_morphemes": mlu,
        "brown_stage": _stage(mlu),
        "verbs_per_utterance": ratio(classed, "no words with their classes"),
        "subordination_index": ratio(
            ((place, number, 1) for place, number in clauses.items()), "no scored C-unit"
        ),
        "clausal_density": ratio(
            ((place, clauses.get(place, 0), 1) for place in coded), "no clause counts"
        ),
    }
