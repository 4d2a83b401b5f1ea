"""Tell the child from the adults by the labels that a typist gave them."""

import re
from collections.abc import Sequence

from langsample.transcript import Utterance

_CHILD = re.compile(
    r"(?:target[ _])?child|chi|ch|client|student|kid|patient|pt|pupil", re.IGNORECASE
)
_ADULT = re.compile(
    r"""e|q|ex|exa|exam|examiner|slp|slpa|slt|clin|clinician|therapist|t|teacher|a|adult|i|inv|int
    |investigator|interviewer|researcher|tester|assessor|evaluator|me|p|par|parent|caregiver
    |mom|mum|mommy|mummy|mot|mother|dad|daddy|fat|father|grandma|grandpa
    |(?:mr|mrs|ms|miss|dr)\.?\ .+""",
    re.IGNORECASE | re.VERBOSE,
)
_ASKING = ("what", "where", "who", "why", "how", "tell")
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
        numbered = re.fullmatch(r"([ce])\d+", key)  # `C1`, `C2`, `C3` count the utterances
        key = numbered[1] if numbered and f"{numbered[1]}3" in map(str.lower, labels) else key
        same[label] = first.setdefault(key, label)
    return same


def find_child(labels: Sequence[str], name: str | None) -> str | None:
    """The one label that must be the child's, if there is one. `name` is from the header."""
    if {label.upper() for label in labels} == {"Q", "A"}:
        return next(label for label in labels if label.upper() == "A")
    if name and any(is_adult(label) and label.upper() == name[0].upper() for label in labels):
        return next((label for label in labels if is_child(label)), None)  # A may be Ava
    others = [label for label in labels if not is_adult(label)]
    names = {name.lower(), *name.lower().split()[:1]} if name else set()
    named = [label for label in labels if label.lower() in names]
    children = [label for label in others if is_child(label)]
    if UNLABELLED in others and not children:
        return None
    if len(children) + len(set(named) - set(children)) == 1:
        return (children or named)[0]
    if len(others) == 1:
        return others[0]
    # C beside M or D is the child with a parent. Beside a name or S it may be the clinician.
    if not children and {label.upper() for label in others} - {"M", "D", "F"} == {"C"}:
        return next(label for label in others if label.upper() == "C")
    return None


def asks_the_questions(label: str, utterances: Sequence[Utterance]) -> bool:
    """Whether this speaker behaves like the examiner, whatever a one-letter label suggests."""

    def share(own: bool) -> float:
        chosen = [u for u in utterances if (u.speaker == label) == own and u.spoken]
        asked = [u.end == "?" or u.spoken[0].text.lower() in _ASKING for u in chosen]
        return sum(asked) / len(asked) if asked else 1

    return label.lower() not in ("child", "chi") and share(True) > max(0.5, share(False) + 0.4)
