"""How many utterances there are, and how long and complex they are."""

from bisect import bisect_right

from langsample.measures.measure import Measure, count, percent, ratio
from langsample.measures.sample import NO_SET, Sample
from langsample.transcript import ABANDONED, INTERRUPTED, Word

BROWN_STAGES = ("I", "II", "III", "IV", "V", "past V")
_STAGE_STARTS = (2.0, 2.5, 3.0, 3.75, 4.5)  # MLU in morphemes, from stage II on


def morpheme_count(words: tuple[Word, ...]) -> int:
    return len(words) + sum(len(word.produced_morphemes) for word in words)


def utterance_counts(sample: Sample) -> dict[str, Measure]:
    said = sample.utterances.items()
    complete = ((p, u) for p, u in said if u.complete and any(not w.maze for w in u.spoken))
    return {
        "total_utterances": count((place, 1) for place, _ in said),
        "analysis_utterances": count((place, 1) for place in sample.analysis_set),
        "abandoned_utterances": count((place, u.end == ABANDONED) for place, u in said),
        "interrupted_utterances": count((place, u.end == INTERRUPTED) for place, u in said),
        "intelligible_percent": percent(
            ((place, int(u.intelligible), 1) for place, u in complete), "no complete utterance"
        ),
    }


def _verbs(words: tuple[Word, ...]) -> int:
    classes = (tag for word in words for tag in (word.word_class or "").split("+"))
    return sum(tag.startswith("VB") and not tag.endswith(":aux") for tag in classes)


def _stage(mlu: Measure) -> Measure:
    if mlu.value is None:
        return mlu
    return Measure(bisect_right(_STAGE_STARTS, mlu.value) + 1, parts=mlu.parts)


def syntax(sample: Sample) -> dict[str, Measure]:
    words = sample.words.items()
    mlu = ratio(((place, morpheme_count(body), 1) for place, body in words), NO_SET)
    coded = {p: code for p, u in sample.analysis_set.items() if (code := u.clause_code)}
    clauses = {place: int(code) for place, code in coded.items() if code.isdecimal()}
    classed = ((p, _verbs(body), 1) for p, body in words if any(w.word_class for w in body))
    return {
        "mlu_words": ratio(((place, len(body), 1) for place, body in words), NO_SET),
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
