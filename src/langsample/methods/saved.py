"""A trained method as plain data: JSON, with its arrays in a NumPy archive beside it."""

import hashlib
import json
import zlib
from dataclasses import asdict
from pathlib import Path
from typing import Any, ClassVar, Self
from zipfile import BadZipFile

import numpy as np

from langsample.annotation.detector import CARD
from langsample.transcript import InputError, Layer

VERSION = 1
State = dict[str, Any]  # what JSON can hold, and arrays
_ARRAYS, _MARK = "weights.npz", "@array"


def _split(state: State) -> tuple[str, dict[str, Any]]:
    arrays: dict[str, Any] = {}

    def aside(array: Any) -> State:
        arrays[key := f"a{len(arrays)}"] = array
        return {_MARK: key}

    return json.dumps(state, default=aside), arrays


class Saved:
    """A model is its `state` and its `options`, and can be made again from them alone."""

    method: ClassVar[str]
    Options: ClassVar[type[Any]]
    layers: frozenset[Layer]

    def __init__(self, state: State, options: Any) -> None:
        self.state, self.options = state, options
        text, arrays = _split(state)
        digest = hashlib.sha256(text.encode())
        for array in arrays.values():
            digest.update(array.tobytes())
        self.name = f"{self.method}-{digest.hexdigest()[:8]}"

    def save(self, path: Path) -> None:
        text, arrays = _split(self.state)
        path.mkdir(parents=True, exist_ok=True)
        np.savez_compressed(path / _ARRAYS, state=np.frombuffer(text.encode(), np.uint8), **arrays)
        card = {"method": self.method, "version": VERSION, "name": self.name}
        text = json.dumps(card | {"options": asdict(self.options)}, indent=1)
        (path / CARD).write_text(text + "\n", encoding="utf-8")

    @classmethod
    def load(cls, path: Path) -> Self:
        try:
            card = json.loads((path / CARD).read_text(encoding="utf-8"))
            if card["version"] > VERSION:
                raise InputError(str(path), "This model needs a newer langsample.", "Upgrade it.")
            with (path / _ARRAYS).open("rb") as file, np.load(file, allow_pickle=False) as arrays:
                state = json.loads(
                    arrays["state"].tobytes(),
                    object_hook=lambda item: arrays[item[_MARK]] if _MARK in item else item,
                )
            return cls(state, cls.Options(**card["options"]))
        except InputError:
            raise
        except (
            OSError,
            EOFError,
            ValueError,
            KeyError,
            TypeError,
            BadZipFile,
            zlib.error,
        ) as error:
            message = f"This model is damaged ({type(error).__name__})."
            raise InputError(str(path), message, "Copy it again, or train it again.") from error
