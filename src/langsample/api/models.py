"""Load a saved detector, and find the class and the options of a method."""

import json
from collections.abc import Mapping
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, get_args, get_type_hints

from langsample.annotation.detector import CARD
from langsample.api.extras import needing
from langsample.transcript import InputError, Layer

if TYPE_CHECKING:
    from langsample.annotation.detector import Detector, Method


class About(NamedTuple):
    module: str  # in `langsample.methods`
    name: str
    layer: Layer | None  # None for any
    extra: str = "research"


METHODS = {
    "m3n": About("mazes.m3n", "M3n", Layer.MAZES),
    "noisy-channel": About("mazes.noisy_channel", "NoisyChannel", Layer.MAZES),
    "cascade": About("mazes.cascade", "Cascade", Layer.MAZES),
    "svm": About("errors.svm", "Svm", Layer.ERRORS),
    "crf": About("errors.tagger", "Crf", Layer.ERRORS),
    "dependency": About("errors.dependency", "Dependency", Layer.ERRORS),
    "joint": About("errors.joint", "Joint", Layer.ERRORS),
    "random-walk": About("errors.random_walk", "RandomWalk", Layer.ERRORS),
    "neural": About("neural", "Neural", None, "train"),
}
_FLAGS = dict.fromkeys(("true", "yes"), True) | dict.fromkeys(("false", "no"), False)


def shipped_model() -> "Detector":
    from langsample.annotation.network.detector import shipped_network

    return shipped_network()


def method_class(method: str) -> "type[Method]":
    if method not in METHODS:
        raise InputError("", f"There is no method '{method}'.", f"Use {', '.join(METHODS)}.")
    about = METHODS[method]
    with needing(about.extra):
        found: type[Method] = getattr(
            import_module(f"langsample.methods.{about.module}"), about.name
        )
    return found


def _option(name: str, kind: Any, value: object) -> object:
    """An option's value, from itself or from the text that names it."""
    text, choices = str(value), _FLAGS if kind is bool else {c: c for c in get_args(kind)}
    try:
        result = choices[text.lower()] if choices else kind(text)
        if kind in (int, float) and not 0 <= result < 2**31:
            raise ValueError(text)
    except (KeyError, ValueError) as error:
        fix = f"Use {', '.join(choices) or 'a number that is not negative'}."
        raise InputError("", f"'{text}' is no value for {name}.", fix) from error
    return result


def method_options(method: str, given: Mapping[str, object]) -> Any:
    options = method_class(method).Options
    kinds = get_type_hints(options)
    values = {name.replace("-", "_"): value for name, value in given.items()}
    if unknown := values.keys() - kinds.keys():
        fix = f"It has {', '.join(kinds) or 'none'}."
        raise InputError("", f"{method} has no option '{min(unknown)}'.", fix)
    return options(**{name: _option(name, kinds[name], value) for name, value in values.items()})


def load_model(path: str | Path) -> "Detector":
    """Open a model that was saved in the folder `path`."""
    try:
        method = str(json.loads(Path(path, CARD).read_text(encoding="utf-8"))["method"])
    except (OSError, ValueError, KeyError, TypeError) as error:
        fix = f"Name the folder that holds its {CARD}."
        raise InputError(str(path), "This is not a langsample model.", fix) from error
    if method != "neural":
        return method_class(method).load(Path(path))
    from langsample.annotation.network.detector import Network  # which needs no PyTorch

    return Network.load(Path(path))
