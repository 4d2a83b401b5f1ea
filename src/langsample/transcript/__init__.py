"""The one model that every stage takes and returns."""

from langsample.transcript.age import Age
from langsample.transcript.problem import InputError, NotATranscriptError, Problem
from langsample.transcript.settings import DEFAULT_SETTINGS, Settings
from langsample.transcript.suggestion import OMISSION, Layer, Source, State, Suggestion
from langsample.transcript.transcript import Format, Line, Speaker, Transcript
from langsample.transcript.utterance import ABANDONED, INTERRUPTED, Note, NoteKind, Utterance
from langsample.transcript.word import Code, Kind, Maze, Word

__all__ = [
    "ABANDONED",
    "DEFAULT_SETTINGS",
    "INTERRUPTED",
    "OMISSION",
    "Age",
    "Code",
    "Format",
    "InputError",
    "Kind",
    "Layer",
    "Line",
    "Maze",
    "NotATranscriptError",
    "Note",
    "NoteKind",
    "Problem",
    "Settings",
    "Source",
    "Speaker",
    "State",
    "Suggestion",
    "Transcript",
    "Utterance",
    "Word",
]
