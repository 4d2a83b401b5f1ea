"""Load a saved detector, and train a new one by its method."""

from collections.abc import Iterable
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

from langsample.annotation.plan import as_evidence
from langsample.transcript import InputError, Transcript

if TYPE_CHECKING:
    from langsample.annotation.detector import Detector, Method

# Each method's module, its class, and the extra that installs what training it needs.
_METHODS = {"neural": ("langsample.methods.neural", "Neural", "train")}


@cache
def shipped_model() -> "Detector":
    from langsample.annotation.network.detector import Network

    return Network.load()


def load_model(path: str | Path) -> "Detector":
    """Open a model that was saved in the folder `path`."""
    from langsample.annotation.network.detector import Network

    return Network.load(Path(path))


def train(
    method: str,
    transcripts: Iterable[Transcript],
    *,
    dev: Iterable[Transcript] = (),
    **options: Any,
) -> "Detector":
    """Fit a detector to what people coded or reviewed in the transcripts."""
    if method not in _METHODS:
        raise InputError("", f"There is no method '{method}'.", f"Use {', '.join(_METHODS)}.")
    module, name, extra = _METHODS[method]
    try:
        trainer: type[Method] = getattr(import_module(module), name)
    except ModuleNotFoundError as error:
        fix = f'In the langsample folder, run: pip install ".[{extra}]"'
        raise InputError("", f"Training needs {error.name}, which is missing.", fix) from error
    return trainer.fit(map(as_evidence, transcripts), dev=map(as_evidence, dev), **options)
