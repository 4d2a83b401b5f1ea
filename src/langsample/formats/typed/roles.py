"""Tell the child from the adults by the labels that a typist gave them."""

import re
from collections.abc import Sequence

_CHILD = re.compile(
    r"(?:target[ _])?child|chi|ch|client|student|kid|patient|pt|pupil", re.IGNORECASE
)
_ADULT = re.compile(
    r"""e|ex|exa|exam|examiner|slp|slpa|slt|clin|clinician|therapist|t|teacher|a|adult|i|inv|int
    |investigator|interviewer|researcher|tester|assessor|evaluator|me|p|par|parent|caregiver
    |mom|mum|mommy|mummy|mot|mother|dad|daddy|fat|father|grandma|grandpa
    |(?:mr|mrs|ms|miss|dr)\.?\ .+""",
    re.IGNORECASE | re.VERBOSE,
)
UNLABELLED = "Unlabelled"


def _is(role: re.Pattern[str], label: str) -> bool:
    """`Child`, `Child 2`, `Child (Maya)` and `Maya (child)` all name the role."""
    return any(role.fullmatch(part.strip(" 0123456789_#")) for part in re.split(r"[()]", label))


def is_child(label: str) -> bool:
    return _is(_CHILD, label) and not _is(_ADULT, re.sub(r"\b\w\b", "", label))


def is_adult(label: str) -> bool:
    return _is(_ADULT, label) and not is_child(label)


def is_role(label: str) -> bool:
    return label.upper() == "C" or is_child(label) or is_adult(label)


def identities(labels: Sequence[str]) -> dict[str, str]:
    """Each label with the first spelling of the same speaker: `child`, `CHI` and `Child`."""
    has_adult = any(map(is_adult, labels))
    first: dict[str, str] = {}
    same = {}
    for label in labels:
        key = label.lower()
        # With no other adult, C may be the clinician.
        key = "child" if key == "chi" or (key == "c" and has_adult) else key
        same[label] = first.setdefault(key, label)
    return same


def find_child(labels: Sequence[str], name: str | None) -> str | None:
    """The one label that must be the child's, if there is one. `name` is from the header."""
    others = [label for label in labels if not is_adult(label)]
    names = {name.lower(), *name.lower().split()[:1]} if name else set()
    named = [label for label in labels if label.lower() in names]
    children = [label for label in others if is_child(label)]
    if len(children) + len(set(named) - set(children)) == 1:
        return (children or named)[0]
    if len(others) == 1 and others != [UNLABELLED]:
        return others[0]
    # C beside M or D is the child with a parent. Beside a name or S it may be the clinician.
    if not children and {label.upper() for label in others} - {"M", "D", "F"} == {"C"}:
        return next(label for label in others if label.upper() == "C")
    return None
