"""`langsample reference list` and `build`."""

import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from langsample.annotation.detector import BALANCED
from langsample.api.reference_sets import build_reference
from langsample.cli import options
from langsample.cli.analyze import analyses
from langsample.cli.output import destination, refuse_to_replace
from langsample.cli.running import Run, say
from langsample.formats.roster import Entry
from langsample.measures.names import LABELS
from langsample.reference.catalogue import load_reference, shipped_sets
from langsample.reference.peers import FEWEST_PEERS
from langsample.reference.table import Description
from langsample.report.analysis import Analysis
from langsample.report.text import printable
from langsample.transcript import InputError

commands = typer.Typer(help="The sets of typical peers.", no_args_is_help=True)


@commands.command("list")
def list_sets(
    name: Annotated[str | None, typer.Argument(help="One set, by name or file.")] = None,
) -> None:
    """Show whom each set serves, and how to elicit a matching sample."""
    for reference in [load_reference(name)] if name else shipped_sets():
        about = reference.about
        facts = {
            "Ages": reference.ages,
            "Size": f"{reference.children} children, {len(reference.peers)} samples",
            "From": about.origin,
            "Elicit": about.elicitation,
            "Coding": about.coding,
            "Model": reference.model,
            "Not compared": "; ".join(
                f"{LABELS.get(k, k)}, as {why}" for k, why in about.not_compared.items()
            ),
            "Credit": about.credit,
        }
        lines = (
            textwrap.fill(f"{key}: {text}", 96, initial_indent="  ", subsequent_indent="    ")
            for key, text in facts.items()
            if text
        )
        print(printable("\n".join((f"{about.name}: {about.title}", *lines, ""))))


@commands.command()
def build(
    files: options.Files,
    out: Annotated[Path, typer.Option(help="The .json file to write. Pass it to --reference.")],
    title: Annotated[str, typer.Option(help="The task, as reports should name it.")] = "",
    elicitation: Annotated[str, typer.Option(help="How to collect a matching sample.")] = "",
    origin: Annotated[str, typer.Option(help="Where and when the samples were collected.")] = "",
    group: Annotated[
        str | None, typer.Option(help="Take only the files of this group, such as TD.")
    ] = None,
    force: options.Force = False,
    speaker: options.Speaker = None,
    sheet: options.Sheet = None,
    as_coded: options.AsCoded = None,
    complete: options.Complete = None,
    model: options.Model = None,
    settings: options.SettingsFile = None,
) -> None:
    """Build a local set from samples of typical children who all did one task."""
    coding = options.coding_from(settings, as_coded, complete, BALANCED, model)
    run = Run(options.batch_from(files, coding, Entry(speaker=speaker), sheet), files)
    refuse_to_replace(out, [*run.batch.paths, sheet, settings], force=force)
    groups: set[str] = set()

    def chosen() -> Iterator[tuple[str, Analysis]]:
        for child, analysis in analyses(run):
            own = (analysis.transcript.group or "").lower()
            if group is None or own == group.lower():
                groups.add(own)
                yield child or analysis.transcript.file, analysis

    reference = build_reference(Description(out.stem, title, elicitation, origin), chosen())
    if len(groups - {""}) > 1:
        message = f"The files are of several groups: {', '.join(sorted(groups - {''}))}."
        raise InputError("", message, "Name the typical one with --group.")
    with destination(out) as stream:
        stream.write(reference.to_text().encode())
    say(f"{out}: {reference.children} children, serving {reference.ages}.")
    if not reference.about.ages:
        say(f"A percentile needs {FEWEST_PEERS} children within a year of the client's age.")
    run.finish()
