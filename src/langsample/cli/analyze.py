"""`langsample analyze`."""

import sys
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import Annotated

import typer

from langsample.annotation.detector import BALANCED
from langsample.api import samples
from langsample.cli import options
from langsample.cli.output import destination, refuse_to_replace
from langsample.cli.running import Run, say_problems
from langsample.formats.roster import Entry
from langsample.reference.catalogue import load_reference
from langsample.reference.table import ReferenceSet
from langsample.report.analysis import Analysis
from langsample.report.writing import ReportFormat, write_report
from langsample.transcript import InputError, Transcript

_BY_SUFFIX = {f".{format}": format for format in ReportFormat} | {
    ".htm": ReportFormat.HTML,
    ".txt": ReportFormat.TEXT,
}
_ROWS = (ReportFormat.CSV, ReportFormat.XLSX)


def analyses(
    run: Run, reference: ReferenceSet | None = None
) -> Iterator[tuple[str | None, Analysis]]:
    """Each sample's analysis, after who the child is if the user or the file says so."""
    coding = run.batch.coding

    def work(_: Path, transcript: Transcript, entry: Entry) -> tuple[str | None, Analysis]:
        coded = samples.annotate(transcript, coding)
        say_problems(coded.problems)
        analysis = samples.measure(coded, coding.settings, reference=reference)
        return entry.child or coded.info("ParticipantId") or None, analysis

    return run.each(work)


def _by_child(found: Iterable[tuple[str | None, Analysis]]) -> Iterator[list[Analysis]]:
    children: dict[str, list[Analysis]] = {}
    for child, analysis in found:
        if child is None:
            yield [analysis]
        else:
            children.setdefault(child, []).append(analysis)
    for series in children.values():
        names = {analysis.name for analysis in series if analysis.name}
        if len({name.split()[0].lower() for name in names}) > 1:
            message = f"Samples given as one child's name {' and '.join(sorted(names))}."
            raise InputError(series[-1].transcript.file, message, "Analyse each child apart.")
        yield series


def _choose_format(given: ReportFormat | None, out: Path | None, *, rows: bool) -> ReportFormat:
    suffix = out.suffix.lower() if out else ""
    if out and suffix in (".slt", ".cha", ".pdf"):
        fix = "Use annotate for a coded transcript, and print the .html report for a PDF."
        raise InputError(str(out), f"analyze does not write {suffix} files.", fix)
    format = given or _BY_SUFFIX.get(suffix, ReportFormat.CSV if rows else ReportFormat.TEXT)
    if format in (ReportFormat.DOCX, ReportFormat.XLSX) and not out and sys.stdout.isatty():
        raise InputError("", f"A .{format} cannot be shown here.", "Name a file with --out.")
    return format


def analyze(
    files: options.Files,
    age: options.AgeText = None,
    reference: Annotated[
        str | None, typer.Option(help="The peers to compare with: see langsample reference list.")
    ] = None,
    format: Annotated[
        ReportFormat | None,
        typer.Option(help="By default as --out ends; else text, or csv for a folder."),
    ] = None,
    out: options.Out = None,
    force: options.Force = False,
    per_utterance: Annotated[
        bool, typer.Option("--per-utterance", help="A csv or xlsx row for each utterance.")
    ] = False,
    same_child: Annotated[
        bool, typer.Option("--same-child", help="The files are one child's: show change over time.")
    ] = False,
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
    """Code what is uncoded, compute the measures, and compare them with peers."""
    format = _choose_format(format, out, rows=per_utterance or any(map(Path.is_dir, files)))
    if per_utterance and format not in _ROWS:
        raise InputError("", "--per-utterance gives rows.", "Use it with --format csv or xlsx.")
    peers = load_reference(reference) if reference else None
    coding = options.coding_from(settings, as_coded, complete, sensitivity, model)
    child = "same" if same_child else None
    stated = Entry(
        options.age_from(age), child, speaker=speaker, dialect=dialect, bilingual=bilingual
    )
    run = Run(options.batch_from(files, coding, stated, sheet), files)
    inputs = [*run.batch.paths, sheet, settings, Path(reference) if reference else None]
    refuse_to_replace(out, inputs, force=force)
    found = analyses(run, peers)
    over_time = format not in (*_ROWS, ReportFormat.JSON)
    children = _by_child(found) if over_time else ([analysis] for _, analysis in found)
    if first := next(children, None):
        with destination(out) as stream:
            everything = chain([first], children)
            write_report(everything, format, stream, per_utterance=per_utterance, to_file=bool(out))
    run.finish()
