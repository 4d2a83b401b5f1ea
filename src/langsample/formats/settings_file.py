"""Read a lab's settings from a small TOML file."""

import tomllib
from pathlib import Path
from typing import Any

from langsample.formats.files import decode, read_bytes
from langsample.transcript import InputError, Settings
from langsample.transcript.errors import Meaning

_SHAPE: dict[str, Any] = {"fillers": list, "codes": dict, "analysis_set": dict}
_ANALYSIS_SET = {"keep_incomplete": bool, "keep_unintelligible": bool, "leave_out_codes": list}
_TYPE_NAMES = {list: 'a list such as ["a", "b"]', dict: "a [table]", bool: "true or false"}


def _check(table: dict[str, Any], shape: dict[str, Any]) -> None:
    for key, value in table.items():
        if key not in shape:
            raise ValueError(f"'{key}' is not a setting here; use {', '.join(shape)}")
        if not isinstance(value, shape[key]):
            raise ValueError(f"'{key}' must be {_TYPE_NAMES[shape[key]]}")


def _meaning(code: str, value: object) -> Meaning:
    if value not in list(Meaning):
        choices = ", ".join(f'"{meaning}"' for meaning in Meaning)
        raise ValueError(f"the code {code} cannot mean {value!r}; use one of {choices}")
    return Meaning(str(value))


def read_settings(path: str | Path) -> Settings:
    """Read a settings file. docs/measures.md describes it."""
    text = decode(read_bytes(Path(path)), str(path))
    try:
        table = tomllib.loads(text)
        _check(table, _SHAPE)
        _check(analysis_set := table.get("analysis_set", {}), _ANALYSIS_SET)
        codes = {code.strip("[]"): _meaning(code, v) for code, v in table.get("codes", {}).items()}
    except (ValueError, RecursionError) as error:
        raise InputError(str(path), f"These settings cannot be used: {error}.") from error
    left_out = analysis_set.pop("leave_out_codes", ())
    return Settings(
        codes=codes,
        fillers=frozenset(str(filler).lower() for filler in table.get("fillers", ())),
        leave_out_codes=frozenset(str(code).strip("[]").upper() for code in left_out),
        **analysis_set,
    )
