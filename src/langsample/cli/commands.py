"""Every command, under its name."""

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


def run(arguments: list[str]) -> None:
    try:
        commands(options.with_optional_values(arguments), "langsample")
    except InputError as error:
        say(error)
        sys.exit(1)
