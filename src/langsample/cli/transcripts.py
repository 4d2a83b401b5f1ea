"""`langsample annotate`, `convert` and `clean`: the commands that write transcripts."""

import os
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from langsample.annotation.detector import BALANCED
from langsample.api import cleaning, samples
from langsample.api.batch import STDIN
from langsample.cli import options
from langsample.cli.output import destination, exists
from langsample.cli.running import Run, say_problems
from langsample.formats import SUFFIXES, to_text
from langsample.formats.roster import Entry
from langsample.report.writing import json_list
from langsample.transcript import Format, InputError, Problem, Transcript

_BY_SUFFIX = {suffix: format for format, suffix in SUFFIXES.items()}
OutFormat = Annotated[
    Format | None, typer.Option("--format", help="By default as --out ends, or else salt.")
]
Out = Annotated[
    Path | None, typer.Option(help="Write to this file, or for several files into this folder.")
]


def _save(path: Path, text: str, *, force: bool) -> None:
    """An existing transcript may hold someone's review, so it is replaced only when asked."""
    data = text.encode("utf-8", "replace")
    if not force and path.is_file() and path.read_bytes() not in (data, b""):
        raise exists(path)
    with destination(path) as stream:
        stream.write(data)


def _write_all(
    run: Run,
    write: Callable[[Transcript, Format], str],
    given: Format | None,
    out: Path | None,
    *,
    force: bool,
) -> None:
    paths = run.batch.paths
    out = None if out == STDIN else out
    format = given or _BY_SUFFIX.get(out.suffix.lower() if out else "", Format.SALT)
    if out and out.suffix.lower() in (".docx", ".xlsx", ".csv", ".html", ".pdf"):
        fix = f"Name a file that ends in {', '.join(SUFFIXES.values())}."
        raise InputError(str(out), f"Transcripts are not written as {out.suffix}.", fix)
    into_folder = out and (out.is_dir() or len(paths) > 1 or not run.all_named)
    if out and into_folder and out.suffix.lower() in _BY_SUFFIX and not out.is_dir():
        raise InputError(str(out), "Several transcripts need a folder.", "Name one with --out.")
    written: set[Path] = set()

    def place(folder: Path, path: Path) -> Path:
        """The same name and subfolder as the input has."""
        name = Path("sample") if path == STDIN else Path(os.path.relpath(path, run.batch.top))
        target = folder / name.with_suffix(SUFFIXES[format])
        if target in written:
            raise InputError(
                str(path), f"Another input was already written to {target}.", "Rename one."
            )
        written.add(target)
        return target

    def work(path: Path, transcript: Transcript, _: Entry) -> str:
        text = write(transcript, format)
        if out:
            _save(place(out, path) if into_folder else out, text, force=force)
        return "" if out else text

    texts = run.each(work)
    as_list = format is Format.JSON and len(paths) > 1 and not out
    with destination(None) as stream:
        stream.writelines(
            t.encode("utf-8", "replace") for t in (json_list(texts) if as_list else texts)
        )
    run.finish()


def _writer(
    run: Run, change: Callable[[Transcript], Transcript]
) -> Callable[[Transcript, Format], str]:
    def write(transcript: Transcript, format: Format) -> str:
        changed = change(transcript)
        say_problems(changed.problems)
        return to_text(changed, format, run.batch.coding.settings)

    return write


def annotate(
    files: options.Files,
    format: OutFormat = None,
    out: Out = None,
    force: options.Force = False,
    age: options.AgeText = None,
    speaker: options.Speaker = None,
    dialect: options.Dialect = None,
    bilingual: options.Bilingual = False,
    sheet: options.Sheet = None,
    as_coded: options.AsCoded = None,
    complete: options.Complete = None,
    sensitivity: options.Sensitivity = BALANCED,
    model: options.Model = None,
    settings: options.SettingsFile = None,
) -> None:
    """Add SALT codes for mazes, bound morphemes and errors. A person's codes are kept."""
    if format is Format.TEXT:
        raise InputError("", "Plain text cannot hold codes.", "Use --format salt, chat or json.")
    if format is None and out and out.suffix.lower() == SUFFIXES[Format.TEXT]:
        format = Format.SALT
    coding = options.coding_from(settings, as_coded, complete, sensitivity, model)
    stated = Entry(options.age_from(age), speaker=speaker, dialect=dialect, bilingual=bilingual)
    run = Run(options.batch_from(files, coding, stated, sheet), files)
    write = _writer(run, lambda t: samples.annotate(t, run.batch.coding))
    _write_all(run, write, format, out, force=force)


def _unsplit_notice(transcript: Transcript) -> Transcript:
    long = next((u for u in transcript.target_utterances if u.running and len(u.spoken) > 15), None)
    if long is None:
        return transcript
    message = "This may be running text, which convert leaves as one utterance."
    notice = Problem(transcript.file, long.line, message, "annotate splits it.", notice=True)
    return replace(transcript, problems=(*transcript.problems, notice))


def convert(
    files: options.Files,
    format: OutFormat = None,
    out: Out = None,
    force: options.Force = False,
    speaker: options.Speaker = None,
    settings: options.SettingsFile = None,
) -> None:
    """Write a transcript in another format, adding no codes."""
    coding = samples.Coding(settings=options.settings_from(settings))
    run = Run(options.batch_from(files, coding, Entry(speaker=speaker)), files)
    _write_all(run, _writer(run, _unsplit_notice), format, out, force=force)


def clean(
    files: options.Files,
    only: Annotated[
        str, typer.Option(help="What to delete: FL fillers, RC rough copies, NC non-copies.")
    ] = "FL,RC,NC",
    show: Annotated[
        bool, typer.Option("--show", help="Bracket what would go, and keep it.")
    ] = False,
    out: Out = None,
    force: options.Force = False,
    as_coded: options.AsCoded = None,
    complete: options.Complete = None,
    sensitivity: options.Sensitivity = BALANCED,
    model: options.Model = None,
    settings: options.SettingsFile = None,
) -> None:
    """Write the fluent text: every speaker's words, without fillers, repeats and false starts."""
    classes = cleaning.class_names(only.replace(",", " ").split())
    coding = options.coding_from(settings, as_coded, complete, sensitivity, model)
    run = Run(options.batch_from(files, coding, Entry()), files)
    if out and out.suffix.lower() in _BY_SUFFIX and out.suffix.lower() != SUFFIXES[Format.TEXT]:
        raise InputError(str(out), "Fluent text is plain text.", "Name a file that ends in .txt.")

    def write(transcript: Transcript, _: Format) -> str:
        text = cleaning.clean(transcript, coding, only=classes, show=show)
        say_problems(transcript.problems)
        return text

    _write_all(run, write, Format.TEXT, out, force=force)
