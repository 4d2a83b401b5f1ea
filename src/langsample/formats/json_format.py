"""The whole model as JSON, for other programs. A field at its default is left out."""

import json
from collections.abc import Mapping
from dataclasses import MISSING, fields, is_dataclass, replace
from enum import Enum
from types import UnionType
from typing import Any, get_args, get_origin

from langsample.transcript import (
    Format,
    InputError,
    NotATranscriptError,
    Note,
    Transcript,
    Utterance,
)

VERSION = 1
_KEY = "langsample_transcript"
_UNSAVED = ("facts", "newline", "problems", "judged")


def _dump(value: Any) -> Any:
    if is_dataclass(value):
        items = ((f, getattr(value, f.name)) for f in fields(value) if f.name not in _UNSAVED)
        return {f.name: _dump(v) for f, v in items if f.default is MISSING or v != f.default}
    if isinstance(value, Mapping):
        return dict(value)
    return [_dump(item) for item in value] if isinstance(value, tuple) else value


def _load(kind: Any, data: Any) -> Any:
    """Build a `kind`, going by the model's own type annotations."""
    origin, arguments = get_origin(kind), get_args(kind)
    if origin is UnionType:
        if data is None and type(None) in arguments:
            return None
        if Utterance in arguments:
            return _load(Utterance if "speaker" in data else Note, data)
        return _load(arguments[0], data)
    if origin in (tuple, frozenset):
        return origin(_load(arguments[0], item) for item in data)
    if origin is Mapping:
        return {_load(arguments[0], k): _load(arguments[1], v) for k, v in data.items()}
    if isinstance(kind, type) and is_dataclass(kind):
        types = {f.name: f.type for f in fields(kind)}
        return kind(**{name: _load(types[name], value) for name, value in data.items()})
    if not issubclass(kind, Enum) and not isinstance(data, (int, float) if kind is float else kind):
        raise TypeError(f"expected {kind.__name__}, found {data!r:.40}")
    return kind(data)


def write_json(transcript: Transcript) -> str:
    return json.dumps({_KEY: VERSION, **_dump(transcript)}, ensure_ascii=False) + "\n"


def read_json(text: str, file: str) -> Transcript:
    fix = "langsample reads only the JSON that its own annotate and convert write."
    try:
        data = json.loads(text)
        first = data[0] if isinstance(data, list) and data else data
        if "measures" in first or "peers" in first:
            raise NotATranscriptError(file, is_results=True)
        if _KEY not in data:
            raise ValueError(f"it has no '{_KEY}'")
        if data.pop(_KEY) > VERSION:
            raise InputError(file, "This file was saved by a newer langsample.", "Upgrade it.")
        transcript: Transcript = _load(Transcript, {"format": Format.TEXT, **data})
        declared = {speaker.id for speaker in transcript.speakers}
        if strays := {utterance.speaker for utterance in transcript.utterances} - declared:
            raise ValueError(f"speaker {min(strays)} is not declared")
    except InputError:
        raise
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
        raise InputError(file, f"This JSON is not a transcript ({error}).", fix) from error
    return replace(transcript, file=file)
