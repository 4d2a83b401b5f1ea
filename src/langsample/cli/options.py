"""The options that several commands share, and what they turn into."""

from pathlib import Path
from typing import Annotated

import typer

from langsample.api.batch import Batch, find_files
from langsample.api.models import load_model
from langsample.api.samples import Coding
from langsample.formats.roster import Entry, Roster
from langsample.formats.settings_file import read_settings
from langsample.transcript import DEFAULT_SETTINGS, Age, InputError, Layer, Settings

_CHILD, _CODING = "About the child", "Coding"

Files = Annotated[
    list[Path],
    typer.Argument(
        metavar="FILE...",
        help="Transcripts, folders of them, or - for standard input.",
        readable=False,
    ),
]
Out = Annotated[Path | None, typer.Option(help="Write here, not to standard output.")]
Force = Annotated[bool, typer.Option("--force", help="Let --out replace an existing transcript.")]
SettingsFile = Annotated[
    Path | None,
    typer.Option(
        "--settings",
        envvar="LANGSAMPLE_SETTINGS",
        help="A lab's own codes, fillers and analysis set.",
    ),
]
AgeText = Annotated[
    str | None,
    typer.Option("--age", help="Years;months, in quotes: '5;7'.", rich_help_panel=_CHILD),
]
Speaker = Annotated[
    str | None, typer.Option(help="The child's label in the file.", rich_help_panel=_CHILD)
]
Dialect = Annotated[
    str | None,
    typer.Option(help="aae for African American English, or other.", rich_help_panel=_CHILD),
]
Bilingual = Annotated[
    bool,
    typer.Option("--bilingual", help="Do not compare errors with peers.", rich_help_panel=_CHILD),
]
Sheet = Annotated[
    Path | None,
    typer.Option(
        help="A .csv or .xlsx with each file's age, child, group or task.", rich_help_panel=_CHILD
    ),
]
AsCoded = Annotated[
    str | None,
    typer.Option(
        metavar="[LAYERS]",
        help="Add nothing to these layers (mazes,morphemes,errors,boundaries), or to any.",
        rich_help_panel=_CODING,
    ),
]
Complete = Annotated[
    str | None,
    typer.Option(
        metavar="LAYERS",
        help="Add to these layers even if a person coded them.",
        rich_help_panel=_CODING,
    ),
]
Sensitivity = Annotated[
    float,
    typer.Option(
        help="Nearer 1 finds more mazes and errors; nearer 0, only the surer.",
        rich_help_panel=_CODING,
    ),
]
Model = Annotated[
    Path | None, typer.Option(help="The folder of another trained model.", rich_help_panel=_CODING)
]

ALL_LAYERS = "all"
_LAYER_NAMES = {layer.value for layer in Layer} | {ALL_LAYERS}


def _names(text: str) -> list[str]:
    return text.lower().replace("-", "_").replace(",", " ").split()


def with_optional_values(arguments: list[str]) -> list[str]:
    """Typer has no option whose value is optional, so a lone `--as-coded` is given one here."""
    return [
        f"--as-coded={ALL_LAYERS}"
        if this == "--as-coded" and not _is_layer_list(following)
        else this
        for this, following in zip(arguments, [*arguments[1:], "-"], strict=False)
    ]


def _is_layer_list(text: str) -> bool:
    return not (text.startswith("-") or "." in text or Path(text).exists()) or text in _LAYER_NAMES


def layers_from(text: str | None) -> set[Layer]:
    names = _names(text or "")
    if unknown := set(names) - _LAYER_NAMES:
        raise InputError("", f"'{min(unknown)}' is not a layer.", f"Use {', '.join(Layer)}.")
    if ALL_LAYERS in names:  # word classes are no code that a file could have
        return set(Layer) - {Layer.WORD_CLASSES, Layer.CLAUSES}
    return set(map(Layer, names))


def settings_from(path: Path | None) -> Settings:
    return read_settings(path) if path else DEFAULT_SETTINGS


def coding_from(
    settings: Path | None,
    as_coded: str | None,
    complete: str | None,
    sensitivity: float,
    model: Path | None,
) -> Coding:
    kept, completed = layers_from(as_coded), layers_from(complete)
    parts = settings_from(settings), load_model(model) if model else None
    try:
        return Coding(
            as_coded=kept - completed if as_coded == ALL_LAYERS else kept,
            complete=completed,
            sensitivity=sensitivity,
            settings=parts[0],
            model=parts[1],
        )
    except ValueError as error:
        raise InputError("", str(error)) from error


def age_from(text: str | None) -> Age | None:
    try:
        return Age.from_text(text) if text else None
    except ValueError as error:
        raise InputError("", str(error)) from error


def batch_from(
    files: list[Path], coding: Coding, stated: Entry, sheet: Path | None = None
) -> Batch:
    roster = Roster(sheet) if sheet else None
    return Batch(find_files(files, skip=[sheet] if sheet else ()), coding, stated, roster)
