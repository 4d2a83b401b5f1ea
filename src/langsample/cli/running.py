"""Go through a batch: show progress, report each problem, and carry on past a bad file."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import TypeVar

import typer

from langsample.api.batch import Batch
from langsample.formats.roster import Entry
from langsample.report.text import printable
from langsample.transcript import InputError, NotATranscriptError, Problem, Transcript

Result = TypeVar("Result")
_MOST_PROBLEMS = 20


def say(message: object) -> None:
    print(printable(" ".join(str(message).split("\n"))), file=sys.stderr)


def say_problems(problems: Sequence[Problem]) -> None:
    for problem in problems[:_MOST_PROBLEMS]:
        say(problem)
    if len(problems) > _MOST_PROBLEMS:
        more = len(problems) - _MOST_PROBLEMS
        say(f"{problems[0].file}: and {more} more, which langsample check lists.")


def _with_progress(paths: Sequence[Path]) -> Iterable[Path]:
    if len(paths) < 2 or not sys.stderr.isatty():
        return paths
    from rich.console import Console
    from rich.progress import Progress

    def tracked() -> Iterator[Path]:
        with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
            yield from bar.track(paths, description=f"{len(paths)} files")

    return tracked()


class Run:
    def __init__(self, batch: Batch, named: Sequence[Path]) -> None:
        self.batch, self._named = batch, set(named)
        self.all_named = self._named >= set(batch.paths)  # and none found in a folder
        self.done = self.failed = 0

    def each(
        self,
        work: Callable[[Path, Transcript, Entry], Result],
        report: Callable[[Problem], None] = say,
    ) -> Iterator[Result]:
        for path in _with_progress(self.batch.paths):
            try:
                result = work(path, *self.batch.open(path))
            except InputError as error:
                # A folder often holds its own sheet of ages, or the results of an earlier run.
                if path in self._named or not isinstance(error, NotATranscriptError):
                    self.failed += 1
                    report(error.problem)
            except Exception as error:  # our own fault, and still no reason to lose the other files
                self.failed += 1
                message = f"langsample failed on this file ({type(error).__name__})."
                report(Problem(str(path), None, message, "Please report this as a bug."))
            else:
                self.done += 1
                yield result

    def finish(self) -> None:
        """Exit with status 1 unless every sample was done."""
        if self.failed and self.done + self.failed > 1:
            say(f"{self.failed} of {self.done + self.failed} files could not be used.")
        if not (self.done or self.failed):
            say("None of these files is a transcript.")
        if self.failed or not self.done:
            raise typer.Exit(1)
