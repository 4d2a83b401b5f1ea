"""Where a study's codes come from (Morley 2016, 7.1.2)."""

import logging
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from langsample.annotation.detector import BALANCED, Predictor
from langsample.annotation.pipeline import add_codes
from langsample.annotation.plan import CODE_LAYERS, has_error_codes, is_hand_coded
from langsample.api import evidence
from langsample.api.evaluating import named_model
from langsample.api.models import method_options, shipped_model
from langsample.api.samples import Coding, annotate
from langsample.api.training import Course
from langsample.methods import splits
from langsample.methods.views import with_classes
from langsample.research import folds, parallel
from langsample.research.study.features import Profile
from langsample.transcript import InputError, Kind, Layer, Settings, Transcript, Word

log = logging.getLogger(__name__)

DEFAULT, HAND = "default", "hand"
_EVERY = (*CODE_LAYERS, Layer.CLAUSES, Layer.WORD_CLASSES)


def _afresh(transcript: Transcript, models: Sequence[Predictor], settings: Settings) -> Transcript:
    """Coded from the bare words. Overlaps stay, as does a code that leaves an utterance out."""
    plain = [
        replace(
            u.bare(),
            words=tuple(
                Word(w.text, w.kind, word_class=w.word_class)
                for w in u.words
                if w.spoken or w.kind in (Kind.OPEN, Kind.CLOSE)
            ),
            codes=tuple(code for code in u.codes if code.key in settings.leave_out_keys),
        )
        for u in transcript.target_utterances
    ]
    bare = transcript.with_target_utterances(plain)
    return add_codes(bare, _EVERY, [*models, shipped_model()], settings, BALANCED)


def _fold(
    courses: Sequence[Course],
    transcripts: Sequence[Transcript],
    settings: Settings,
    places: list[int],
) -> list[Transcript]:
    taught, held = splits.apart(transcripts, places)
    models = [course.learn(taught) for course in courses]
    return [_afresh(transcript, models, settings) for transcript in held]


def in_folds(
    transcripts: Sequence[Transcript], count: int, settings: Settings, seed: int, jobs: int
) -> list[Transcript]:
    """Mazes by `m3n` and errors by `crf`, each trained on the other children's hand codes."""
    courses = [
        Course(method, method_options(method, {"seed": seed, **options}), settings=settings)
        for method, options in (("m3n", {}), ("crf", {"proportion": "natural"}))
    ]
    marked = list(map(with_classes, evidence.as_evidence(transcripts)))
    for course in courses:
        course.material(marked)  # so that a lack of codes is said at once
    places = folds.by_child(marked, count, seed)
    parts = parallel.each(partial(_fold, courses, marked, settings), places, jobs, "folds")
    coded = {
        i: t
        for fold, part in zip(places, parts, strict=True)
        for i, t in zip(fold, part, strict=True)
    }
    return [coded[i] for i in range(len(marked))]


def _by_hand(transcripts: Sequence[Transcript], settings: Settings) -> list[Profile]:
    profiles = []
    for marked in evidence.as_evidence(transcripts):
        judged = {layer for utterance in marked.target_utterances for layer in utterance.judged}
        coded = annotate(
            marked, Coding(as_coded=(*CODE_LAYERS, Layer.BOUNDARIES), settings=settings)
        )
        profiles.append(Profile.of(coded, judged, settings))
    return profiles


def profiles(
    source: str | int, transcripts: Sequence[Transcript], settings: Settings, seed: int, jobs: int
) -> list[Profile]:
    """`source` is `default`, `hand`, a model's name, or a number of folds: 0 for each child."""
    if source == HAND:
        return _by_hand(transcripts, settings)
    if isinstance(source, int):
        return [
            Profile.of(t, _EVERY, settings)
            for t in in_folds(transcripts, source, settings, seed, jobs)
        ]
    if source == DEFAULT:
        lab = any(is_hand_coded(t) and has_error_codes(t, settings) for t in transcripts)
        code = partial(annotate, coding=Coding(settings=settings, lab_codes_errors=lambda: lab))
    else:
        model, record = named_model(source)
        if seen := next(filter(record.holds, transcripts), None):
            fix = "Use --codes 5-fold, which codes each child with models that did not see her."
            raise InputError(seen.file, f"The model {source} was trained on this child.", fix)
        code = partial(_afresh, models=[model], settings=settings)
    found = []
    for number, transcript in enumerate(transcripts, 1):
        found.append(Profile.of(code(transcript), _EVERY, settings))
        if number % 25 == 0:
            log.info("coding: %d of %d", number, len(transcripts))
    return found
