"""Universal Dependencies treebanks as transcripts with word classes, and their trees."""

import re
from collections.abc import Iterator
from pathlib import Path

from langsample.methods.syntax.trees import MAIN, Tree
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


def _sentence(block: str) -> tuple[Utterance, Tree]:
    """A contraction is one word with a joined class: `he's` is `PRP+VBZ:cop`."""
    forms: list[tuple[str, list[list[str]]]] = []
    joined_until, end = 0, "."
    for columns in (line.split("\t") for line in block.splitlines() if line[:1].isdigit()):
        number, form = columns[:2]
        if "-" in number:
            joined_until = int(number.partition("-")[2])
            forms.append((form, []))
        elif "." in number:
            continue
        elif int(number) <= joined_until:
            forms[-1][1].append(columns)
        elif columns[3] == "PUNCT":
            end = "?" if "?" in form else end
        elif forms and re.fullmatch(r"n't|'(?:s|re|m|ll|d|ve)", form):
            forms[-1] = (forms[-1][0] + form, [*forms[-1][1], columns])
        else:
            forms.append((form, [columns]))
    words = tuple(
        Word(form.replace("\u2019", "'"), word_class="+".join(map(_word_class, parts)))
        for form, parts in forms
    )
    utterance = Utterance("S", words, end, judged=frozenset({Layer.WORD_CLASSES}))
    return utterance, _tree([parts for _, parts in forms])


def _tree(words: list[list[list[str]]]) -> Tree:
    """A contraction takes the arc of its first part whose head lies outside it."""
    places = {part[0]: i for i, parts in enumerate(words) for part in parts}
    heads, labels = [], []
    for i, parts in enumerate(words):
        outward = [part for part in parts if places.get(part[6]) != i]
        head = places.get(outward[0][6], len(words)) if outward else len(words)
        heads.append(head)
        labels.append(MAIN if head == len(words) else outward[0][7].partition(":")[0])
    return Tree(tuple(heads), tuple(labels))


def _file(path: Path, longest: int = 40) -> tuple[Transcript, list[Tree]]:
    kept = [
        (s, tree)
        for s, tree in map(_sentence, path.read_text(encoding="utf-8").split("\n\n"))
        if 2 < len(s.words) <= longest and all(re.fullmatch(r"[\w']+", w.text) for w in s.words)
    ]
    lines = tuple(sentence for sentence, _ in kept)
    return Transcript(lines, target="S", file=path.name), [tree for _, tree in kept]


def with_trees(data: Path, split: str) -> Iterator[tuple[Transcript, list[Tree]]]:
    """`test` is four CHILDES children; `train` is the others, and EWT's training files."""
    for path in sorted((data / "treebanks/childes").glob("*.conllu")):
        if path.name.startswith(TEST_CHILDREN) == (split == "test"):
            yield _file(path)
    if split == "train":
        ewt = data / "treebanks/ewt"
        for name in (ewt / "file-lists/files.train").read_text().split():
            yield _file(ewt / "sources" / name, _LONGEST_WRITTEN)


def load(data: Path, split: str) -> Iterator[Transcript]:
    return (transcript for transcript, _ in with_trees(data, split))
