"""Place a child among her peers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from statistics import fmean, stdev

from langsample.measures.measure import Measure
from langsample.measures.sample import Sample, reason_left_out
from langsample.measures.vocabulary import lexemes
from langsample.reference.peers import FEWEST_PEERS, choose
from langsample.reference.table import (
    COMPARED,
    CUTS,
    DIFFERENT_WORDS,
    ERROR_BASED,
    Peer,
    ReferenceSet,
    too_few,
)
from langsample.transcript import Age, Settings

SD_CAP = 3.0
_REACH_THE_CUT = 0.9  # share of peers; dropping more of the quiet ones would raise the bar


@dataclass(frozen=True)
class Standing:
    """One measure among peers. Intervals are 90%, and reflect the child's sample size alone."""

    value: float
    interval: tuple[float, float]
    peers: tuple[float, ...]
    ages: tuple[Age, Age]
    cut: int | None = None  # words to which every sample was cut

    def rank(self, value: float) -> float:
        """The percentile of a value. Peers who tie with it count half."""
        value = round(value, 4)  # as the table stores its own
        below = sum((peer < value) + (peer <= value) for peer in self.peers) / 2
        return 100 * below / len(self.peers)

    @property
    def percentile(self) -> float:
        return self.rank(self.value)

    @property
    def percentile_interval(self) -> tuple[float, float]:
        return self.rank(self.interval[0]), self.rank(self.interval[1])

    @property
    def mean(self) -> float:
        return fmean(self.peers)

    @property
    def sd(self) -> float:
        return stdev(self.peers)

    @property
    def sd_score(self) -> float | None:
        """Capped, since peers who hardly vary make it absurd. None if they do not vary at all."""
        return max(-SD_CAP, min(SD_CAP, (self.value - self.mean) / self.sd)) if self.sd else None


@dataclass(frozen=True)
class Comparison:
    """`withheld` says why a measure has no standing, and `unavailable` why none has."""

    reference: ReferenceSet
    standings: Mapping[str, Standing] = field(default_factory=dict)
    withheld: Mapping[str, str] = field(default_factory=dict)
    unavailable: str | None = None


def _ages(peers: Sequence[Peer]) -> tuple[Age, Age]:
    return Age(min(peer.months for peer in peers)), Age(max(peer.months for peer in peers))


def _different_words(sample: Sample, peers: Sequence[Peer]) -> Standing | str:
    from langsample.reference import resampling  # NumPy is slow to import

    words = lexemes(sample)
    for step, cut in reversed(list(enumerate(CUTS))):
        long_enough = [peer for peer in peers if len(peer.different_words) > step]
        enough = len(long_enough) >= max(FEWEST_PEERS, _REACH_THE_CUT * len(peers))
        if cut <= len(words) and enough:
            value = len(set(words[:cut]))
            spread = resampling.interval(resampling.different_word_draws(sample, cut, value), value)
            values = tuple(sorted(peer.different_words[step] for peer in long_enough))
            return Standing(value, spread, values, _ages(long_enough), cut)
    return f"under {CUTS[0]} words" if len(words) < CUTS[0] else "the peers' samples are too short"


def _variety(sample: Sample) -> str | None:
    if sample.transcript.bilingual:
        return "the child is bilingual, and the peers are not"
    return "the child speaks another dialect than the peers" if sample.has_dialect else None


def _standing(
    name: str, sample: Sample, measure: Measure, reference: ReferenceSet, age: Age
) -> Standing | str:
    """The standing, or why there is none."""
    from langsample.reference import resampling

    why = reference.about.not_compared.get(name) or measure.unavailable
    why = why or (_variety(sample) if name in ERROR_BASED else None)
    if why or measure.value is None:
        return why or ""
    if name == DIFFERENT_WORDS:
        return _different_words(sample, choose(reference.peers, age)[0])
    peers, why = choose([peer for peer in reference.peers if name in peer.values], age)
    if why := too_few(name, measure) or why:
        return why
    spread = resampling.interval(resampling.ratio_draws(measure), measure.value)
    return Standing(
        measure.value, spread, tuple(sorted(p.values[name] for p in peers)), _ages(peers)
    )


def _other_analysis_set(sample: Sample, rule: Settings) -> bool:
    return rule != sample.settings and any(
        (reason_left_out(utterance, rule) is None) != (place in sample.analysis_set)
        for place, utterance in sample.utterances.items()
    )


def compare(sample: Sample, measures: Mapping[str, Measure], reference: ReferenceSet) -> Comparison:
    age = sample.transcript.age
    if age is None:
        return Comparison(reference, unavailable="the child's age is not known")
    why = choose(reference.peers, age)[1]
    if not why and not reference.serves(age):
        why = f"the set serves ages {reference.ages}, and the child is {age}"
    if not why and _other_analysis_set(sample, reference.rule):
        why = "the settings choose another analysis set than the peers had"
    if why:
        return Comparison(reference, unavailable=why)
    found = {name: _standing(name, sample, measures[name], reference, age) for name in COMPARED}
    return Comparison(
        reference,
        {name: result for name, result in found.items() if isinstance(result, Standing)},
        {name: result for name, result in found.items() if isinstance(result, str)},
    )
