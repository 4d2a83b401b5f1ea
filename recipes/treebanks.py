"""Universal Dependencies treebanks as transcripts whose words have their classes."""

import re
from collections.abc import Iterator
from pathlib import Path

from langsample.transcript import Layer, Transcript, Utterance, Word

TEST_CHILDREN = ("Eve", "Violet", "Emma", "Thomas")
_LONGEST_WRITTEN = 14  # words; longer web sentences are unlike speech


def _word_class(columns: list[str]) -> str:
    """The Penn tag, marked where the verb is a copula or an auxiliary."""
    universal, penn, relation = columns[3], columns[4], columns[7]
    if not penn.startswith("VB"):
        return penn
    if relation == "cop" or (columns[2] == "be" and universal == "VERB"):
        return f"{penn}:cop"
    return f"{penn}:aux" if universal == "AUX" else penn


def _sentence(block: str) -> Utterance:
    """A contraction is one word with a joined class: `he's` is `PRP+VBZ:cop`."""
    forms: list[tuple[str, list[str]]] = []
    joined_until, end = 0, "."
    for columns in (line.split("\t") for line in block.splitlines() if line[:1].isdigit()):
        number, form = columns[:2]
        if "-" in number:
            joined_until = int(number.partition("-")[2])
            forms.append((form, []))
        elif "." in number:
            continue
        elif int(number) <= joined_until:
            forms[-1][1].append(_word_class(columns))
        elif columns[3] == "PUNCT":
            end = "?" if "?" in form else end
        elif forms and re.fullmatch(r"n't|'(?:s|re|m|ll|d|ve)", form):
            forms[-1] = (forms[-1][0] + form, [*forms[-1][1], _word_class(columns)])
        else:
            forms.append((form, [_word_class(columns)]))
    words = tuple(Word(f.replace("\u2019", "'"), word_class="+".join(tags)) for f, tags in forms)
    return Utterance("S", words, end, judged=frozenset({Layer.WORD_CLASSES}))


def _transcript(path: Path, longest: int = 40) -> Transcript:
    sentences = map(_sentence, path.read_text(encoding="utf-8").split("\n\n"))
    lines = tuple(
        s
        for s in sentences
        if 2 < len(s.words) <= longest and all(re.fullmatch(r"[\w']+", w.text) for w in s.words)
    )
    return Transcript(lines, target="S", file=path.name)


def load(data: Path, split: str) -> Iterator[Transcript]:
    """`test` is four CHILDES children; `train` is the others, and EWT's training files."""
    for path in sorted((data / "treebanks/childes").glob("*.conllu")):
        if path.name.startswith(TEST_CHILDREN) == (split == "test"):
            yield _transcript(path)
    if split == "train":
        ewt = data / "treebanks/ewt"
        for name in (ewt / "file-lists/files.train").read_text().split():
            yield _transcript(ewt / "sources" / name, _LONGEST_WRITTEN)
