"""Errors, and the share of utterances that are grammatical."""

from collections import Counter
from collections.abc import Callable

from langsample.measures.measure import Measure, count, percent
from langsample.measures.sample import NO_SET, Sample
from langsample.transcript import OMISSION, Utterance
from langsample.transcript.errors import FRAGMENT, Error, Meaning


def is_fragment(utterance: Utterance) -> bool:
    return any(code.key == FRAGMENT for code in utterance.codes)


def errors(sample: Sample) -> dict[str, Measure]:
    found = sample.errors

    def total(counts: Callable[[Error], bool]) -> Measure:
        return count((place, sum(map(counts, each))) for place, each in found.items())

    faulty = {p: bool(found[p]) or is_fragment(u) for p, u in sample.analysis_set.items()}
    # An elliptical answer or an interjection is neither right nor wrong.
    scored = (p for p, u in sample.analysis_set.items() if faulty[p] or u.clause_code != "X")
    return {
        "grammatical_percent": percent(
            ((place, int(not faulty[place]), 1) for place in scored), "no utterance with a clause"
        ),
        "error_utterances": count((place, bool(each)) for place, each in found.items()),
        "error_utterance_percent": percent(
            ((place, int(bool(each)), 1) for place, each in found.items()), NO_SET
        ),
        "omitted_words": total(lambda e: e.meaning is Meaning.OMISSION and e.code[0] != "/"),
        "omitted_morphemes": total(lambda e: e.code[0] == "/"),
        "word_errors": total(lambda e: e.meaning is Meaning.WORD_ERROR),
        "utterance_errors": total(lambda e: e.meaning is Meaning.UTTERANCE_ERROR),
        "fragments": count((place, is_fragment(u)) for place, u in sample.analysis_set.items()),
    }


def code_counts(utterances: list[Utterance]) -> Counter[str]:
    """How often each code is used: `[EW]`, `/ed`, `/*3s`, and `*word` for omitted words."""
    counts: Counter[str] = Counter()
    for utterance in utterances:
        counts.update(f"[{code.name.upper()}]" for code in utterance.codes)
        for word in utterance.words:
            counts.update(f"[{code.name.upper()}]" for code in word.codes)
            if not word.maze:
                counts.update(f"/{morpheme.lower()}" for morpheme in word.morphemes)
                counts[f"{OMISSION}word"] += word.kind == "omitted"
    return +counts
