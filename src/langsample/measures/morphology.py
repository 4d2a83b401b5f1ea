"""Use of grammatical morphemes where they were needed."""

from collections import Counter
from collections.abc import Collection, Sequence

from langsample.measures.contexts import Context, Morpheme, Outcome, find_contexts
from langsample.measures.measure import Measure, percent
from langsample.measures.sample import Sample

_BE = frozenset(m for m in Morpheme if m.endswith(("copula", "auxiliary")))
_FINITE = _BE | {Morpheme.THIRD_PERSON, Morpheme.REGULAR_PAST}
_OVERT = {
    "overt_be_percent": _BE,
    "overt_third_person_percent": {Morpheme.THIRD_PERSON, Morpheme.IRREGULAR_THIRD},
    "overt_past_percent": {Morpheme.REGULAR_PAST, Morpheme.IRREGULAR_PAST},
}
_IN_ERROR_OR_NOT = (Outcome.CORRECT, Outcome.OMITTED, Outcome.WRONG)
_NO_DIALECT = Measure(unavailable="no dialect was stated")
_MARKED = (Outcome.CORRECT, Outcome.WRONG, Outcome.DIALECT_FORM)


def all_contexts(sample: Sample) -> list[Context]:
    found = sample.each(find_contexts).items()
    return [
        Context(morpheme, outcome, place) for place, each in found for morpheme, outcome in each
    ]


def _share(
    contexts: Sequence[Context],
    morphemes: Collection[Morpheme],
    above: Collection[Outcome] = (Outcome.CORRECT,),
    below: Collection[Outcome] = _IN_ERROR_OR_NOT,
) -> Measure:
    chosen = [c for c in contexts if c.morpheme in morphemes and c.outcome in below]
    needed = Counter(context.place for context in chosen)
    used = Counter(context.place for context in chosen if context.outcome in above)
    return percent(((p, used[p], n) for p, n in needed.items()), "no obligatory context")


def morphology(contexts: Sequence[Context], *, dialect: bool) -> dict[str, Measure]:
    """A dialect form is neither right nor wrong, so it counts only in the overt-marking rates."""
    measures = {"finite_verb_percent": _share(contexts, _FINITE)}
    measures |= {f"{morpheme}_percent": _share(contexts, {morpheme}) for morpheme in Morpheme}
    for name, morphemes in _OVERT.items():
        measures[name] = (
            _share(contexts, morphemes, _MARKED, tuple(Outcome)) if dialect else _NO_DIALECT
        )
    return measures
