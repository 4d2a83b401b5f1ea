"""What the research commands share: their options, their inputs, and their page of results."""

import logging
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from langsample.api.checks import require_codable
from langsample.api.evidence import each_target
from langsample.api.models import method_class, method_options
from langsample.api.samples import Coding
from langsample.api.training import Course
from langsample.cli import options
from langsample.cli.output import destination, refuse_to_replace
from langsample.cli.running import Run, say, say_problems
from langsample.formats.roster import Entry
from langsample.report.page import Page, PageFormat, render
from langsample.transcript import InputError, Settings, Transcript

Format = Annotated[PageFormat | None, typer.Option("--format", help="By default as --out ends.")]
Options = Annotated[
    list[str] | None,
    typer.Option(
        "--option", "-o", metavar="NAME=VALUE", help="A setting of the method. Repeat it."
    ),
]
Codes = Annotated[
    str, typer.Option(help="Only these error codes: EW,EO,MYCODE. * is an omitted word.")
]
Layers = Annotated[str | None, typer.Option(help="Only these layers: mazes,morphemes,errors.")]
Jobs = Annotated[int, typer.Option(min=0, help="Cores to use. By default all, up to 8.")]
Seed = Annotated[int, typer.Option(min=0, max=2**31 - 1, help="Fixes every random choice.")]
_BY_SUFFIX = {".html": PageFormat.HTML, ".htm": PageFormat.HTML, ".json": PageFormat.JSON}


class _Progress(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        say(record.getMessage())


_PROGRESS = _Progress()


def show_progress() -> None:
    logging.getLogger("langsample").addHandler(_PROGRESS)
    logging.getLogger("langsample").setLevel(logging.INFO)


def listed(text: str) -> list[str]:
    return list(filter(None, map(str.strip, text.split(","))))


def named_values(texts: Sequence[str] | None) -> dict[str, str]:
    if bad := next((text for text in texts or () if "=" not in text), None):
        raise InputError("", f"'{bad}' has no value.", "Write NAME=VALUE.")
    return {
        name.strip(): value.strip() for name, _, value in (t.partition("=") for t in texts or ())
    }


def fold_count(text: str) -> int:
    """0 leaves out one child at a time."""
    if text.lower() != "lto" and not (text.isdecimal() and len(text) < 6 and int(text) > 1):
        raise InputError("", f"'{text}' is no number of folds.", "Use 2 or more, or lto.")
    return 0 if text.lower() == "lto" else int(text)


def course_from(
    method: str,
    given: Sequence[str] | None,
    codes: str,
    layers: str | None,
    settings: Settings,
    seed: int,
) -> Course:
    seeded = {"seed": seed} if hasattr(method_class(method).Options, "seed") else {}
    chosen = method_options(method, seeded | named_values(given))
    return Course(method, chosen, listed(codes), options.layers_from(layers), settings)


class Inputs:
    """Reads whole sets of files. A bad one is reported, and `finish` then exits with 1."""

    def __init__(self, settings: Settings, speaker: str | None, sheet: Path | None) -> None:
        self._given = Coding(settings=settings), Entry(speaker=speaker), sheet
        self._runs: list[Run] = []

    def read(self, files: list[Path]) -> list[Transcript]:
        def work(_: Path, transcript: Transcript, __: Entry) -> list[Transcript]:
            marked_up = any(utterance.judged for utterance in transcript.utterances)
            sides = list(each_target(transcript)) if marked_up else [transcript]
            for side in sides:
                require_codable(side)
            say_problems([problem for problem in transcript.problems if not problem.notice])
            return sides

        self._runs.append(run := Run(options.batch_from(files, *self._given), files))
        transcripts = [side for sides in run.each(work) for side in sides]
        if not transcripts:
            run.finish()
        return transcripts

    def guard(self, out: Path | None, *, force: bool) -> None:
        paths = [path for run in self._runs for path in run.batch.paths]
        refuse_to_replace(out, [*paths, self._given[2]], force=force)

    def finish(self) -> None:
        for run in self._runs:
            run.finish()


def page_format(given: PageFormat | None, out: Path | None, usual: PageFormat) -> PageFormat:
    suffix = out.suffix.lower() if out else ""
    if not given and suffix not in ("", ".txt", *_BY_SUFFIX):
        raise InputError(str(out), f"This is not written as {suffix}.", "Use .html, .json or .txt.")
    return given or _BY_SUFFIX.get(suffix, PageFormat.TEXT if suffix else usual)


def write_text(text: str, out: Path | None) -> None:
    with destination(out) as stream:
        stream.write(text.encode("utf-8", "replace"))


def write_page(page: Page, format: PageFormat, out: Path | None) -> None:
    write_text(render(page, format), out)
