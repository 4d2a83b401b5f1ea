"""A coded transcript to numbers. docs/measures.md defines each."""

from collections.abc import Sequence

from langsample.measures import discourse, errors, fluency, length, morphology, vocabulary
from langsample.measures.contexts import Context
from langsample.measures.measure import Measure
from langsample.measures.sample import NO_SET, Sample


def compute(sample: Sample, contexts: Sequence[Context]) -> dict[str, Measure]:
    """Every measure, by name."""
    of_the_set = (
        length.syntax(sample)
        | vocabulary.vocabulary(sample)
        | errors.errors(sample)
        | morphology.morphology(contexts, dialect=sample.has_dialect)
        | fluency.mazes(sample)
    )
    if not sample.analysis_set:
        of_the_set = dict.fromkeys(of_the_set, Measure(unavailable=NO_SET))
    return (
        length.utterance_counts(sample)
        | of_the_set
        | discourse.rate(sample)
        | discourse.turns(sample)
    )
