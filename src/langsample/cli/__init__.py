"""The command line: a thin front door over `api`."""

import gc
import sys
from typing import Annotated

import typer

from langsample.cli import (
    analyze,
    app,
    check,
    evaluate,
    options,
    reference,
    study,
    train,
    transcripts,
)
from langsample.cli.running import say
from langsample.transcript import InputError
from langsample.version import VERSION

commands = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)
commands.command()(analyze.analyze)
commands.command()(app.app)
commands.command()(transcripts.annotate)
commands.command()(transcripts.convert)
commands.command()(transcripts.clean)
commands.command()(check.check)
for command in (train.train, evaluate.evaluate, evaluate.audit):
    commands.command(rich_help_panel="Research")(command)
commands.add_typer(study.commands, name="study", rich_help_panel="Research")
commands.add_typer(reference.commands, name="reference")


def _show_version(asked: bool) -> None:
    if asked:
        print(f"langsample {VERSION}")
        raise typer.Exit


@commands.callback()
def _about(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    """Language sample analysis: SALT codes, measures and peers, all on this computer."""


def main(arguments: list[str] | None = None) -> None:
    gc.set_threshold(100_000)  # a transcript is many small objects with no cycles among them
    if reconfigure := getattr(sys.stdout, "reconfigure", None):
        reconfigure(errors="replace")  # a Windows pipe may lack a letter of some file's name
    try:
        commands(
            options.with_optional_values(sys.argv[1:] if arguments is None else arguments),
            "langsample",
        )
    except InputError as error:
        say(error)
        sys.exit(1)
