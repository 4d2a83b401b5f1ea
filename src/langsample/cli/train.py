"""`langsample train`."""

import os
from pathlib import Path
from typing import Annotated

import typer

from langsample.annotation.detector import CARD
from langsample.api.models import METHODS
from langsample.api.training import Record
from langsample.cli import options
from langsample.cli import research_options as research
from langsample.report.page import Block, Page, PageFormat
from langsample.transcript import InputError


def _check_folder(out: Path, *, force: bool) -> None:
    """Before training, which may take an hour."""
    if out.is_file():
        raise InputError(str(out), "This is a file, and a model is a folder.", "Name another.")
    if (out / CARD).exists() and not force:
        raise InputError(
            str(out), "This holds a model.", "Name another, or replace it with --force."
        )
    existing = next(
        folder for folder in (out.absolute(), *out.absolute().parents) if folder.exists()
    )
    if not (existing.is_dir() and os.access(existing, os.W_OK)):
        raise InputError(str(out), "This folder cannot be written.", "Name another.")


def train(
    method: Annotated[str, typer.Argument(help=f"One of {', '.join(METHODS)}.")],
    files: options.Files,
    out: Annotated[Path, typer.Option(help="The folder to save the model in.")],
    option: research.Options = None,
    codes: research.Codes = "",
    layers: research.Layers = None,
    hold_out: Annotated[
        float, typer.Option(min=0, max=0.5, help="The share of children kept back to score on.")
    ] = 0.2,
    seed: research.Seed = 1,
    force: Annotated[bool, typer.Option("--force", help="Replace a model in --out.")] = False,
    speaker: options.Speaker = None,
    sheet: options.Sheet = None,
    settings: options.SettingsFile = None,
) -> None:
    """Train a detector on coded transcripts, for annotate --model, and score it."""
    from langsample.api import evaluating

    own = options.settings_from(settings)
    course = research.course_from(method, option, codes, layers, own, seed)
    _check_folder(out, force=force)
    inputs = research.Inputs(own, speaker, sheet)
    transcripts = inputs.read(files)
    if any(out.resolve() == Path(transcript.file).resolve().parent for transcript in transcripts):
        raise InputError(str(out), "This folder holds the transcripts.", "Give the model its own.")
    material = course.material(transcripts)
    taught, held, note = evaluating.hold_out(material, hold_out, seed)
    research.show_progress()
    # One child's sample is cut in two, and it is the whole that `evaluate` would meet again.
    model, record = (
        course.fit(taught),
        Record.of(material if len(taught) == len(material) else taught),
    )
    try:
        model.save(out)
        record.save(out)
    except OSError as error:
        raise InputError(str(out), f"The model cannot be saved: {error.strerror}.") from error
    blocks: list[Block] = [f"Trained on {evaluating.size(taught)}. {note}"]
    if unused := len(transcripts) - len(material):
        blocks.append(f"Left out, as no person coded them for this: {unused} files.")
    if held:
        blocks += evaluating.trial(course, model, held, record.codes)
    research.write_page(Page(f"Saved {model.name} in {out}", blocks), PageFormat.TEXT, None)
    inputs.finish()
