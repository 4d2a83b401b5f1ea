"""Everything that is known about one sample. Every kind of report is drawn from this."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import PurePath

from langsample.measures.contexts import Context
from langsample.measures.errors import code_counts
from langsample.measures.measure import Measure
from langsample.measures.sample import Sample
from langsample.reference.comparison import Comparison, Standing
from langsample.transcript import Layer, State, Transcript, Utterance

_REVIEWED = (Layer.MAZES, Layer.MORPHEMES, Layer.ERRORS, Layer.BOUNDARIES)


@dataclass(frozen=True)
class Analysis:
    """The coded sample, its `measures` by name, and any `comparison` with peers."""

    sample: Sample
    measures: Mapping[str, Measure]
    contexts: tuple[Context, ...]
    task: str | None = None
    comparison: Comparison | None = None

    @property
    def transcript(self) -> Transcript:
        return self.sample.transcript

    @property
    def standings(self) -> Mapping[str, Standing]:
        return self.comparison.standings if self.comparison else {}

    @property
    def name(self) -> str | None:
        """The child's name, if the file gives one."""
        return self.transcript.info("Name") or None

    @property
    def title(self) -> str:
        return self.name or PurePath(self.transcript.file).name

    @property
    def codes(self) -> Counter[str]:
        """How often each code is used in the analysis set."""
        return code_counts(list(self.sample.analysis_set.values()))

    @property
    def unreviewed(self) -> Counter[Layer]:
        """The automatic codes that nobody has checked, by layer."""
        return Counter(
            suggestion.layer
            for utterance in self.sample.utterances.values()
            for suggestion in utterance.suggestions
            if suggestion.state is State.UNREVIEWED and suggestion.layer in _REVIEWED
        )

    def utterance(self, place: int) -> Utterance:
        line = self.transcript.lines[place]
        assert isinstance(line, Utterance)
        return line
