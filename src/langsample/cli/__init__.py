"""The command line: a thin front door over `api`."""

import atexit
import gc
import os
import sys

_CODING = {"analyze", "annotate", "app", "clean"}


def _start_quickly(arguments: list[str]) -> None:
    """Most of one sample's time goes on starting and stopping, so this precedes the imports."""
    gc.set_threshold(100_000)  # a transcript is many small objects with no cycles among them
    atexit.register(gc.freeze)  # or Python searches them all on its way out
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # its idle threads would take a core
    if _CODING.intersection(arguments[:1]) and "--help" not in arguments:
        from langsample.annotation.network.detector import shipped_network

        shipped_network().start_loading()


def main(arguments: list[str] | None = None) -> None:
    arguments = sys.argv[1:] if arguments is None else arguments
    if reconfigure := getattr(sys.stdout, "reconfigure", None):
        reconfigure(errors="replace")  # a Windows pipe may lack a letter of some file's name
    _start_quickly(arguments)
    from langsample.cli.commands import run

    run(arguments)
