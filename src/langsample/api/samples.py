"""The whole way through for one sample: read, code, measure, compare."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from langsample import formats, measures
from langsample.annotation.detector import BALANCED, Detector
from langsample.annotation.pipeline import add_codes
from langsample.annotation.plan import is_hand_coded, plan_layers
from langsample.api.checks import require_codable, with_notices, with_speaker
from langsample.api.models import shipped_model
from langsample.formats.adult import ami
from langsample.formats.files import read_bytes
from langsample.formats.header import dialect_name, set_field
from langsample.measures.morphology import all_contexts
from langsample.measures.sample import Sample
from langsample.reference import catalogue
from langsample.reference.comparison import compare
from langsample.reference.table import ReferenceSet
from langsample.report.analysis import Analysis
from langsample.transcript import (
    DEFAULT_SETTINGS,
    Age,
    Format,
    Layer,
    Problem,
    Settings,
    Transcript,
)


@dataclass(frozen=True, kw_only=True)
class Coding:
    """How to code. By default the kind of file decides which layers are added.

    `as_coded` layers are taken as they stand and `complete` ones are added to, whatever the file.
    `sensitivity`, between 0 and 1, trades precision for recall. `model` replaces the shipped
    network for the layers that it has learned.
    """

    as_coded: Collection[Layer | str] = ()
    complete: Collection[Layer | str] = ()
    sensitivity: float = BALANCED
    model: Detector | None = None
    settings: Settings = DEFAULT_SETTINGS
    lab_codes_errors: Callable[[], bool] = bool  # see `annotation.plan.plan_layers`

    def __post_init__(self) -> None:
        if not 0 < self.sensitivity < 1:
            raise ValueError(f"The sensitivity must lie between 0 and 1, not {self.sensitivity}.")
        if both := layer_set(self.as_coded) & layer_set(self.complete):
            raise ValueError(f"The {min(both)} cannot be both taken as coded and completed.")


def layer_set(names: Iterable[Layer | str]) -> set[Layer]:
    return {Layer(name) for name in ([names] if isinstance(names, str) else names)}


DEFAULT_CODING = Coding()


def read(path: str | Path) -> Transcript:
    """Read a file of any format that langsample knows. Raises `InputError` if it cannot."""
    if str(path).endswith(ami.SUFFIX):
        return ami.read_ami(Path(path))
    return formats.from_bytes(read_bytes(Path(path)), str(path))


def describe(
    transcript: Transcript,
    *,
    speaker: str | None = None,
    name: str | None = None,
    age: Age | str | None = None,
    group: str | None = None,
    task: str | None = None,
    dialect: str | None = None,
    bilingual: bool | None = None,
) -> Transcript:
    """State what the file does not say about the child, or overrule what it does."""
    if speaker:
        transcript = with_speaker(transcript, speaker)
    age = Age.from_text(age) if isinstance(age, str) else age
    if age and transcript.age and age != transcript.age:
        notice = Problem(
            transcript.file,
            None,
            f"The age is taken as {age}, though the file says {transcript.age}.",
            notice=True,
        )
        transcript = replace(transcript, problems=(*transcript.problems, notice))
    for key, stated, changes in (
        ("CA", age, age != transcript.age),
        ("Group", group, group != transcript.group),
        ("Task", task, task != transcript.info("Task")),
        ("Dialect", dialect, dialect_name(dialect) != transcript.dialect),
        (
            "Bilingual",
            {True: "yes", False: "no", None: None}[bilingual],
            bilingual != transcript.bilingual,
        ),
        ("Name", name, name != transcript.info("Name")),
    ):
        if stated and changes:
            transcript = set_field(transcript, key, str(stated))
    return replace(
        transcript,
        age=age or transcript.age,
        group=group or transcript.group,
        dialect=dialect_name(dialect) if dialect else transcript.dialect,
        bilingual=transcript.bilingual if bilingual is None else bilingual,
    )


def annotate(transcript: Transcript, coding: Coding = DEFAULT_CODING) -> Transcript:
    """The transcript with automatic codes added where it lacks a person's."""
    require_codable(transcript)
    transcript = with_notices(transcript, coding.settings)
    as_coded = layer_set(coding.as_coded)
    layers, sources = plan_layers(
        transcript,
        coding.settings,
        as_coded=as_coded,
        complete=layer_set(coding.complete),
        lab_codes_errors=coding.lab_codes_errors,
    )
    typed = transcript.format is Format.TEXT and not transcript.sources
    if typed and not is_hand_coded(transcript) and Layer.BOUNDARIES not in as_coded:
        layers.add(Layer.BOUNDARIES)
    detectors = [*filter(None, [coding.model]), shipped_model()] if layers else []
    coded = add_codes(transcript, layers, detectors, coding.settings, coding.sensitivity)
    return replace(coded, sources=sources, outgrown=False)


def measure(
    coded: Transcript,
    settings: Settings = DEFAULT_SETTINGS,
    *,
    reference: ReferenceSet | str | Path | None = None,
    earlier: Analysis | None = None,
) -> Analysis:
    """Measure a transcript just as it stands, and compare it if a matching task is named.

    What `earlier` worked out for utterances that have not changed since is not worked out again.
    """
    sample = Sample(coded, settings, earlier.sample if earlier else None)
    contexts = tuple(all_contexts(sample))
    values = measures.compute(sample, contexts)
    task = catalogue.task_of(coded)
    if isinstance(reference, str | Path):
        reference = catalogue.load_reference(reference)
    peers = reference or (catalogue.by_task(task) if task else None)
    comparison = compare(sample, values, peers) if peers else None
    return Analysis(sample, values, contexts, peers.about.name if peers else task, comparison)


def analyze(
    source: Transcript | str | Path,
    coding: Coding = DEFAULT_CODING,
    *,
    age: Age | str | None = None,
    reference: ReferenceSet | str | Path | None = None,
) -> Analysis:
    """Code what is uncoded, measure, and compare with the peers of `reference` if it is given.

    `source` is a transcript, or the path of a file.
    """
    transcript = source if isinstance(source, Transcript) else read(source)
    coded = annotate(describe(transcript, age=age), coding)
    return measure(coded, coding.settings, reference=reference)
