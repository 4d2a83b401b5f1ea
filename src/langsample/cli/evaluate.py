"""`langsample evaluate` and `audit`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from langsample.annotation.detector import BALANCED
from langsample.api.extras import needing
from langsample.api.models import load_model
from langsample.api.training import Record
from langsample.cli import options
from langsample.cli import research_options as research
from langsample.report.page import PageFormat
from langsample.transcript import InputError


def evaluate(
    files: options.Files,
    model: Annotated[
        list[str] | None,
        typer.Option(help="A model's folder, shipped (the default) or link-grammar. Repeat it."),
    ] = None,
    against: Annotated[
        Path | None, typer.Option(help="A second coding of the same files: show their agreement.")
    ] = None,
    also: Annotated[
        list[Path] | None, typer.Option(help="A further reference for the mazes. Repeat it.")
    ] = None,
    method: Annotated[
        str | None, typer.Option(help="Train this method in folds of children.")
    ] = None,
    folds: Annotated[str, typer.Option(help="How many, or lto to leave out each child.")] = "5",
    cross: Annotated[
        str | None,
        typer.Option(
            metavar="FACT", help="Train --method on each folder, task... and test on all."
        ),
    ] = None,
    option: research.Options = None,
    codes: research.Codes = "",
    layers: research.Layers = None,
    sensitivity: options.Sensitivity = BALANCED,
    format: research.Format = None,
    out: options.Out = None,
    force: options.Force = False,
    jobs: research.Jobs = 0,
    seed: research.Seed = 1,
    speaker: options.Speaker = None,
    sheet: options.Sheet = None,
    settings: options.SettingsFile = None,
) -> None:
    """Score models against coded transcripts, or two codings against each other."""
    if against and (model or method or also):
        raise InputError("", "--against compares two codings, with no model or further reference.")
    if (cross or option) and not method:
        raise InputError(
            "", "--cross and --option need a method to train.", "Name one with --method."
        )
    format = research.page_format(format, out, PageFormat.TEXT)
    own = options.coding_from(settings, None, None, sensitivity, None).settings
    course = research.course_from(method, option, codes, layers, own, seed) if method else None
    count = research.fold_count(folds)
    inputs = research.Inputs(own, speaker, sheet)
    transcripts, others = (
        inputs.read(files),
        [inputs.read([p]) for p in ([against] if against else also or ())],
    )
    inputs.guard(out, force=force)
    research.show_progress()
    with needing("research"):
        from langsample.api.evaluating import SHIPPED, Evaluation

        evaluation = Evaluation(
            codes=research.listed(codes),
            layers=options.layers_from(layers),
            settings=own,
            sensitivity=sensitivity,
            references=others,
            seed=seed,
            jobs=jobs,
        )
        if against:
            page = evaluation.of_codings(transcripts, others[0])
        elif course and cross:
            page = evaluation.across(transcripts, course, cross)
        else:
            page = evaluation.of_models(transcripts, model or [SHIPPED], course, count)
        research.write_page(page, format, out)
    inputs.finish()


def audit(
    files: options.Files,
    by: Annotated[
        str,
        typer.Option(
            help="What tells coders or corpora apart: folder, a header field or a column."
        ),
    ] = "folder",
    reviewed: Annotated[
        Path | None, typer.Option(help="Copies of the files after review: show the overturn rate.")
    ] = None,
    most: Annotated[int, typer.Option(min=1, help="How many utterances each list holds.")] = 20,
    format: research.Format = None,
    out: options.Out = None,
    force: options.Force = False,
    model: options.Model = None,
    speaker: options.Speaker = None,
    sheet: options.Sheet = None,
    settings: options.SettingsFile = None,
) -> None:
    """Show whether coders or corpora code alike, and what is most likely miscoded."""
    format = research.page_format(
        format, out, PageFormat.TEXT if sys.stdout.isatty() else PageFormat.HTML
    )
    own, detector = options.settings_from(settings), load_model(model) if model else None
    inputs = research.Inputs(own, speaker, sheet)
    transcripts, copies = inputs.read(files), inputs.read([reviewed]) if reviewed else []
    inputs.guard(out, force=force)
    research.show_progress()
    with needing("research"):
        from langsample.api.auditing import audit_page

        page = audit_page(
            transcripts,
            by=by,
            model=detector,
            learned=Record.load(model).codes if model else (),
            reviewed=copies,
            settings=own,
            most=most,
        )
        research.write_page(page, format, out)
    inputs.finish()
