"""The feature sets of Morley's Table 7.1, and our clinical measures as one more."""

import math
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from langsample import measures
from langsample.measures.morphology import all_contexts
from langsample.measures.sample import Sample
from langsample.transcript import Kind, Layer, Settings, Transcript, Utterance
from langsample.transcript.errors import Meaning, find_errors
from langsample.transcript.mazes import spans

Floats = NDArray[np.float64]
AGE, VERBAL_IQ, UM_UH, EACH_CODE, CLINICAL = "age", "verbal IQ", "um to uh", "each code", "clinical"
_OVERLAPS = ("overlapped by the examiner", "overlaps the examiner")
_TRANSCRIPT = (AGE, "tokens", "types", *_OVERLAPS, "part words", UM_UH, "unintelligible words")
_MAZES = ("mazes", "maze tokens", "maze types", "fluent tokens", "fluent types")
_SALT = (*_TRANSCRIPT, "morphemes", *_MAZES)
_MEASURES: dict[str, Layer | None] = {  # each with the layer that it needs
    **dict.fromkeys(("intelligible_percent", "total_words", "different_words")),
    **dict.fromkeys(("mlu_words", "moving_type_token_ratio", "maze_word_percent"), Layer.MAZES),
    **dict.fromkeys(("verbs_per_utterance", "subordination_index")),
    "mlu_morphemes": Layer.MORPHEMES,
    **dict.fromkeys(("grammatical_percent", "finite_verb_percent"), Layer.ERRORS),
}
SETS = {
    "baseline": (AGE, "tokens", "types", VERBAL_IQ),
    "transcript": _TRANSCRIPT,
    "salt-1": _SALT,
    "salt-2": (*_SALT, "has an error"),
    "salt-3": (*_SALT, "errors"),
    "salt-4": (*_SALT, "utterance errors", "word errors"),
    "salt-5": (*_SALT, EACH_CODE),
    CLINICAL: (AGE, *_MEASURES),
}
_SUMMARIES: dict[str, Callable[..., Any]] = {
    "min": np.min,
    "max": np.max,
    "median": np.median,
    "mean": np.mean,
    "sd": np.std,
}
_CODE = "code "


def _overlaps(utterance: Utterance) -> int:
    return sum(word.kind is Kind.OPEN for word in utterance.words)


def _counts(
    before: Utterance | None, utterance: Utterance, coded: Collection[Layer], settings: Settings
) -> dict[str, float]:
    """Of two overlapping turns, the later is taken to have cut in."""
    words = [word for word in utterance.spoken if word.kind is Kind.WORD]
    texts = [word.text.lower() for word in words]
    cuts_in = min(_overlaps(utterance), _overlaps(before)) if before else 0
    counts: dict[str, float] = {
        "tokens": len(texts),
        "types": len(set(texts)),
        _OVERLAPS[0]: _overlaps(utterance) - cuts_in,
        _OVERLAPS[1]: cuts_in,
        "part words": sum(word.kind is Kind.PART for word in utterance.spoken),
        "unintelligible words": sum(word.kind is Kind.UNINTELLIGIBLE for word in utterance.spoken),
        "um": texts.count("um"),
        "uh": texts.count("uh"),
    }
    if Layer.MORPHEMES in coded:
        counts["morphemes"] = sum(1 + len(word.produced_morphemes) for word in utterance.main_body)
    if Layer.MAZES in coded:
        inside, outside = (
            [w.text.lower() for w in words if bool(w.maze) is f] for f in (True, False)
        )
        mazes = len(list(spans([bool(word.maze) for word in utterance.spoken])))
        found = mazes, len(inside), len(set(inside)), len(outside), len(set(outside))
        counts |= zip(_MAZES, found, strict=True)
    if Layer.ERRORS in coded:
        errors = find_errors(utterance, settings.meanings)
        whole = sum(error.meaning is Meaning.UTTERANCE_ERROR for error in errors)
        counts |= {"has an error": bool(errors), "errors": len(errors)}
        counts |= {"utterance errors": whole, "word errors": len(errors) - whole}
        counts |= {_CODE + e.code: sum(o.code == e.code for o in errors) for e in errors}
    return counts


@dataclass(frozen=True)
class Profile:
    """One coding of one sample. `coded` names its layers, and `counts` is by utterance."""

    transcript: Transcript
    coded: Collection[Layer]
    settings: Settings
    counts: Mapping[str, Floats]

    @classmethod
    def of(cls, transcript: Transcript, coded: Collection[Layer], settings: Settings) -> Self:
        rows = [_counts(before, u, coded, settings) for before, u in transcript.turns() if u.spoken]
        counts = {
            name: np.array([row.get(name, 0) for row in rows], float) for name in set().union(*rows)
        }
        return cls(transcript, coded, settings, counts)

    def part(self, chosen: NDArray[np.bool_]) -> "Profile":
        said = (utterance for utterance in self.transcript.target_utterances if utterance.spoken)
        lines = tuple(utterance for utterance, flag in zip(said, chosen, strict=True) if flag)
        counts = {name: values[chosen] for name, values in self.counts.items()}
        return replace(self, transcript=replace(self.transcript, lines=lines), counts=counts)

    @cached_property
    def _measures(self) -> dict[str, float | None]:
        sample = Sample(self.transcript, self.settings)
        return {
            k: m.value for k, m in measures.compute(sample, tuple(all_contexts(sample))).items()
        }

    @cached_property
    def _summaries(self) -> dict[str, Floats]:
        table = np.stack([*self.counts.values()])
        found = np.stack([summarise(table, axis=1) for summarise in _SUMMARIES.values()], axis=1)
        return dict(zip(self.counts, found, strict=True))

    def values(self, feature: str) -> Sequence[float] | Floats:
        """NaN where this coding cannot give the feature."""
        if feature in _MEASURES:
            known = _MEASURES[feature] in (None, *self.coded)
            value = self._measures[feature] if known else None
            return [math.nan if value is None else value]
        if feature == UM_UH:  # smoothed, as many children say neither
            return [math.log((self.counts["um"].sum() + 1) / (self.counts["uh"].sum() + 1))]
        none = 0 if feature.startswith(_CODE) and Layer.ERRORS in self.coded else math.nan
        return self._summaries.get(feature, [none] * len(_SUMMARIES))


@dataclass(frozen=True)
class Case:
    """A row of the sheet. `numbers` has its age in months, its scores and its covariates."""

    file: str
    child: str
    group: str | None
    numbers: Mapping[str, float]


@dataclass(frozen=True)
class Design:
    """A row for each case. Each column is of one of the `features`, and may be `of_speech`."""

    names: list[str]
    features: list[str]
    of_speech: NDArray[np.bool_]
    table: Floats
    left_out: list[str]


def _features(name: str, profiles: Sequence[Profile]) -> Iterator[str]:
    for feature in SETS[name]:
        codes = {key for p in profiles for key in p.counts if key.startswith(_CODE)}
        yield from sorted(codes) if feature == EACH_CODE and codes else [feature]


def design(
    name: str, cases: Sequence[Case], profiles: Sequence[Profile], covariates: Sequence[str] = ()
) -> Design:
    """A feature is left out if some sample lacks it, or if it is the same in all."""
    names, features, of_speech, columns, left_out = [], [], [], [], []
    for feature in dict.fromkeys((*_features(name, profiles), *covariates)):
        if from_sheet := feature in (AGE, VERBAL_IQ, *covariates):
            values = np.array([[case.numbers.get(feature, math.nan)] for case in cases])
        else:
            values = np.array([profile.values(feature) for profile in profiles], float)
        varied = np.flatnonzero((np.ptp(values, axis=0) > 1e-9) & np.isfinite(values).all())
        if not len(varied):
            left_out.append(feature)
        for i in varied:
            names.append(f"{feature}, {[*_SUMMARIES][i]}" if values.shape[1] > 1 else feature)
            features.append(feature)
            of_speech.append(not from_sheet)
            columns.append(values[:, i])
    table = np.stack(columns, axis=1) if columns else np.empty((len(cases), 0))
    return Design(names, features, np.array(of_speech, bool), table, left_out)
