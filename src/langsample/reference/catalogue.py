"""The reference sets that ship with langsample, and finding the one that a name means."""

import re
from functools import cache
from pathlib import Path

from langsample.reference.table import ReferenceSet
from langsample.transcript import InputError, Transcript

FOLDER = Path(__file__).parent / "sets"
_SALT_FIELDS = ("Database", "Subgroup", "Context")


@cache
def shipped_sets() -> tuple[ReferenceSet, ...]:
    return tuple(ReferenceSet.load(path) for path in sorted(FOLDER.glob("*.json")))


def by_task(task: str) -> ReferenceSet | None:
    """The shipped set that `task` names exactly. `narrative` names none: which story?"""
    key = "-".join(re.findall(r"[a-z0-9]+", task.lower()))
    return next((s for s in shipped_sets() if key in (s.about.name, *s.about.tasks)), None)


def task_of(transcript: Transcript) -> str | None:
    """The task as the file's own header names it."""
    if stated := transcript.info("Task"):
        return None if stated == "none" else stated
    named = [task for field in _SALT_FIELDS if (task := transcript.info(field))]
    return next((task for task in named if by_task(task)), next(iter(named), None))


def load_reference(name: str | Path) -> ReferenceSet:
    """A shipped set by its name, or a local one by its path."""
    if found := isinstance(name, str) and by_task(name):
        return found
    if Path(name).is_file():
        return ReferenceSet.load(Path(name))
    names = ", ".join(reference.about.name for reference in shipped_sets())
    fix = f"Name one of {names}, or the file of a local set."
    raise InputError("", f"There is no reference set '{name}'.", fix)
