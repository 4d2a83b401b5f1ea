"""A sample under review: its transcript at every step, and its analysis at the present one."""

from dataclasses import dataclass, replace

from langsample.api import samples
from langsample.api.models import shipped_model
from langsample.reference.table import ReferenceSet
from langsample.report.analysis import Analysis
from langsample.review.actions import Action, Reviewer
from langsample.review.codes import EditError
from langsample.review.recoding import with_offers
from langsample.transcript import Settings, Transcript


@dataclass(frozen=True)
class Step:
    """One edit: the lines of `patch` replace `start:stop`, and its header replaces the header."""

    start: int
    stop: int
    patch: Transcript

    @classmethod
    def between(cls, old: Transcript, new: Transcript) -> "Step":
        shortest = min(len(old.lines), len(new.lines))
        start = next((i for i in range(shortest) if old.lines[i] is not new.lines[i]), shortest)
        rest = range(shortest - start)
        kept = next((i for i in rest if old.lines[-1 - i] is not new.lines[-1 - i]), len(rest))
        return cls(
            start,
            len(old.lines) - kept,
            replace(new, lines=new.lines[start : len(new.lines) - kept]),
        )

    def after(self, old: Transcript) -> Transcript:
        lines = (*old.lines[: self.start], *self.patch.lines, *old.lines[self.stop :])
        return replace(
            self.patch, lines=lines, file=old.file, problems=old.problems, newline=old.newline
        )


def begin_review(transcript: Transcript, settings: Settings) -> Transcript:
    """Code a sample, and add the near misses that a reviewer should see."""
    coded = samples.annotate(transcript, samples.Coding(settings=settings))
    return with_offers(coded, shipped_model())


class Review:
    """`states[position]` is the present transcript. Later ones are there to be redone."""

    def __init__(
        self,
        base: Transcript,
        steps: list[Step],
        position: int,
        settings: Settings,
        local: dict[str, ReferenceSet],
    ) -> None:
        """`local` holds a clinic's own reference sets, by the task names that select them."""
        self.states = [base]
        for step in steps:
            self.states.append(step.after(self.states[-1]))
        self.position, self._settings, self._local = position, settings, local
        self._analysis: Analysis | None = None

    @property
    def transcript(self) -> Transcript:
        return self.states[self.position]

    @property
    def analysis(self) -> Analysis:
        if self._analysis is None or self._analysis.transcript is not self.transcript:
            reference = self._local.get(self.transcript.info("Task") or "")
            self._analysis = samples.measure(
                self.transcript, self._settings, reference=reference, earlier=self._analysis
            )
        return self._analysis

    def perform(self, action: Action) -> Step | None:
        """Do an action. Returns the new step, or None for undo and redo, which add none."""
        if action["kind"] in ("undo", "redo"):
            position = self.position + (1 if action["kind"] == "redo" else -1)
            if not 0 <= position < len(self.states):
                raise EditError(f"There is nothing to {action['kind']}.")
            self.position = position
            return None
        old = self.transcript
        reviewer = Reviewer(shipped_model(), self._settings)
        if action["kind"] == "details":
            try:
                new = samples.describe(old, **action["facts"])
            except ValueError as error:
                raise EditError(str(error)) from error
            new = new if new.dialect == old.dialect else reviewer.follow_dialect(new)
        else:
            new = reviewer.perform(old, action)
        self.position += 1
        self.states[self.position :] = [new]
        return Step.between(old, new)
