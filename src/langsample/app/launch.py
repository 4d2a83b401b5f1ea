"""Start the server on the loopback address, and open the page."""

import logging
import secrets
import socket
import threading
import webbrowser
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

import waitress
from platformdirs import user_data_path

from langsample.api.samples import annotate
from langsample.app.server import create_app
from langsample.app.store import Store
from langsample.app.workspace import Workspace
from langsample.formats import from_text
from langsample.formats.limits import MAX_FILE_BYTES
from langsample.reference.table import ReferenceSet
from langsample.transcript import InputError, Settings

DEFAULT_PORT = 8421
_HOST = "127.0.0.1"


def _listen(port: int | None) -> socket.socket:
    for candidate in (DEFAULT_PORT, 0) if port is None else (port,):
        try:
            return socket.create_server((_HOST, candidate))
        except OSError as error:
            reason = error.strerror
    raise InputError("", f"Port {port} cannot be used: {reason}.", "Name another with --port.")


def _open_page(address: str, folder: Path) -> None:
    """Through a private file: other users can read a browser's command line, key and all."""
    launcher = folder / "open.html"
    launcher.touch(mode=0o600)
    launcher.write_text(f'<meta http-equiv="refresh" content="0;url={address}">', encoding="utf-8")
    webbrowser.open(launcher.resolve().as_uri())


def serve(
    port: int | None,
    folder: Path | None,
    settings: Settings,
    local: Sequence[ReferenceSet],
    *,
    browser: bool,
) -> None:
    """Serve until interrupted. The key in the address is new each time."""
    folder = folder or user_data_path("langsample", appauthor=False)
    with closing(Store(folder)) as store, _listen(port) as listener:
        port, token = int(listener.getsockname()[1]), secrets.token_urlsafe(24)
        app = create_app(Workspace(store, settings, local), port, token)
        address = f"http://{_HOST}:{port}/#key={token}"
        annotate(from_text("Child: ready"))  # load the network now, and not at her first edit
        print(address, flush=True)
        if browser:
            threading.Thread(target=_open_page, args=(address, folder), daemon=True).start()
        logging.getLogger("waitress").setLevel(logging.ERROR)
        room = 2 * MAX_FILE_BYTES  # bodies stay in memory, and out of temporary files
        waitress.serve(
            app,
            sockets=[listener],
            max_request_body_size=room,
            inbuf_overflow=room,
            outbuf_overflow=room,
        )
