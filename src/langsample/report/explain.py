"""Codes in plain words, for someone who has forgotten SALT."""

from langsample.english.inflection import base_form
from langsample.english.spelling import spell
from langsample.english.words import FINITE_BE
from langsample.transcript import OMISSION, Maze

MAZES = {
    Maze.FILLER: "filler",
    Maze.REPETITION: "repetition",
    Maze.REVISION: "revision",
    Maze.FALSE_START: "false start",
    Maze.UNTYPED: "maze",
}
SLASHES = {
    "s": "plural -s",
    "z": "possessive 's",
    "3s": "third person -s",
    "ed": "past -ed",
    "en": "participle -en",
    "ing": "progressive -ing",
    **dict.fromkeys(("n't", "'t"), "contracted not"),
    **{
        slash: f"contracted {word}"
        for slash, word in zip(
            ("'s", "'re", "'m", "'ll", "'d", "'ve", "h's", "h'd", "d's", "d'd", "'us"),
            ("is", "are", "am", "will", "would", "have", "has", "had", "does", "did", "us"),
            strict=True,
        )
    },
}
_CODES = {
    OMISSION: "word left out",
    "EO": "regular ending on an irregular word",
    "EP": "wrong pronoun",
    "EW": "wrong word",
    "EU": "word order or sentence structure",
    "F": "fragment",
    "D": "dialect form, not an error",
    "BCH": "talk outside the task, still counted",
    "FP": "filler",
    "OUT": "left out of the analysis",
}


def _verb(word: str) -> str:
    word = word.lower().removesuffix("n't")
    return "be" if word in FINITE_BE else base_form(word)


def reason(code: str, target: str | None = None, said: str = "") -> str:
    """What kind of thing a code such as `EP`, `/*3s` or `/ing` marks."""
    if code.startswith("/*"):
        return f"{SLASHES.get(code[2:].lower(), code[2:])} left out"
    if code.startswith("/"):
        return " and ".join(
            SLASHES.get(slash.lower(), f"/{slash}") for slash in code[1:].split("/")
        )
    if code.upper() == "EW" and not target:
        return "extra or wrong word"
    if code.upper() == "EW" and target and _verb(target) == _verb(said):
        return "wrong verb form"
    return _CODES.get(code.upper(), f"code [{code}]")


def correction(code: str, target: str | None, said: str) -> str | None:
    """The form that was needed in place of `said`, where the code gives it."""
    if code.startswith("/*"):
        return spell(said, [code[2:]])
    if target and target.startswith("*"):  # a dialect's zero form
        return spell(said, [target[1:]]) if target[1:] in SLASHES else f"{target[1:]} {said}"
    return target and target.replace("_", " ")
