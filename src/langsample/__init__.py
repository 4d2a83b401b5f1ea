"""Language sample analysis: from a typed transcript to SALT codes, measures and percentiles."""

from langsample.api.cleaning import clean
from langsample.api.models import load_model
from langsample.api.samples import Coding, analyze, annotate, describe, read
from langsample.api.training import train
from langsample.formats import from_text, to_text
from langsample.formats.settings_file import read_settings
from langsample.transcript import Age, InputError, Settings, Transcript
from langsample.version import VERSION as __version__  # noqa: N811

__all__ = [
    "Age",
    "Coding",
    "InputError",
    "Settings",
    "Transcript",
    "__version__",
    "analyze",
    "annotate",
    "clean",
    "describe",
    "from_text",
    "load_model",
    "read",
    "read_settings",
    "to_text",
    "train",
]
