"""`langsample app`."""

from pathlib import Path
from typing import Annotated

import typer

from langsample.cli import options
from langsample.cli.running import say
from langsample.reference.table import ReferenceSet


def app(
    port: Annotated[
        int | None, typer.Option(min=0, max=65535, help="By default 8421, or any that is free.")
    ] = None,
    no_browser: Annotated[
        bool, typer.Option("--no-browser", help="Only print the address.")
    ] = False,
    folder: Annotated[
        Path | None, typer.Option(envvar="LANGSAMPLE_FOLDER", help="Where to keep work.")
    ] = None,
    reference: Annotated[
        list[Path] | None, typer.Option(help="Offer a local reference set too.")
    ] = None,
    settings: options.SettingsFile = None,
) -> None:
    """Paste, review and report in the browser. Nothing leaves this computer."""
    from langsample.app.launch import serve

    local = [ReferenceSet.load(path) for path in reference or ()]
    lab = options.settings_from(settings)
    say("Leave this window open while you work. Ctrl+C stops langsample; your work is kept.")
    serve(port, folder, lab, local, browser=not no_browser)
