"""One SALT word, `said|root/morpheme[code]`, to and from the model."""

import re

from langsample.english.spelling import spell
from langsample.formats.syntax import MalformedError
from langsample.transcript import Kind, Word

_UNINTELLIGIBLE = re.compile(r"x{1,3}|x{4,}", re.IGNORECASE)
_FRACTION_OR_DATE = re.compile(r"\d+(?:/\d+)+")


def parse_word(text: str, offset: int) -> Word:
    """Read a word without its bracket codes."""
    column = offset + 1
    if text.isalpha() or _FRACTION_OR_DATE.fullmatch(text):
        kind = Kind.UNINTELLIGIBLE if _UNINTELLIGIBLE.fullmatch(text) else Kind.WORD
        return Word(text, kind, column=column)
    kind, body = Kind.WORD, text
    if text.startswith("*"):
        kind, body = Kind.OMITTED, text.strip("*")
    elif text.endswith("*") and not text.endswith("/*"):
        kind, body = Kind.PART, text.rstrip("*")
    said, bar, after = body.partition("|")
    stem, *morphemes = said.split("/")
    root, *root_morphemes = after.split("/")
    if not stem or (bar and not root) or not all(m.strip("*") for m in morphemes + root_morphemes):
        fix = "Write it as word, root/morpheme, said|root, *omitted or part*."
        raise MalformedError(f"'{text}' is not a SALT word.", fix, offset)
    if kind is Kind.WORD and _UNINTELLIGIBLE.fullmatch(stem):
        kind = Kind.UNINTELLIGIBLE
    spoken = spell(stem, morphemes)
    return Word(
        spoken,
        kind,
        root=root or (stem if spoken != stem else None),
        morphemes=(*morphemes, *root_morphemes),
        column=column,
    )


def write_word(word: Word) -> str:
    """The word with its root, slashes and codes."""
    root = word.root or word.gloss or word.text
    text = "/".join((root, *word.morphemes))
    if spell(root, word.morphemes).lower() != word.text.lower():
        text = f"{word.text}|{text}"
    if word.kind is Kind.OMITTED:
        text = f"*{text}"
    elif word.kind is Kind.PART:
        text = f"{text}*"
    return text + "".join(map(str, word.codes))
