"""Dependency trees, and the phrase structure that can be projected from them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

MAIN = "main"  # the label of the arc into the main word
_PHRASES = {
    **dict.fromkeys(("NN", "PR", "CD", "DT", "EX", "WP"), "NP"),
    **dict.fromkeys(("VB", "MD"), "VP"),
    **dict.fromkeys(("IN", "TO"), "PP"),
    **dict.fromkeys(("RB", "WR"), "ADVP"),
    "JJ": "ADJP",
    "UH": "INTJ",
}
_BY_DEPENDENT = {"mark": "SBAR", "nsubj": "S", "expl": "S", "cop": "S", "case": "PP"}


@dataclass(frozen=True, slots=True)
class Tree:
    """Each word's head and arc label. The main word's head is one past the last word."""

    heads: tuple[int, ...]
    labels: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Phrase:
    """The phrase that one word heads. `after` is the node that locally c-commands it."""

    head: int
    name: str
    rule: str
    after: str | None


def phrases(tree: Tree, classes: Sequence[str]) -> Iterator[Phrase]:
    """A flat phrase for each word with dependents, named by its class and by what they are."""
    children: list[list[int]] = [[] for _ in range(len(classes) + 1)]
    for i, head in enumerate(tree.heads):
        children[head].append(i)
    tags = [name.partition("+")[0].partition(":")[0] for name in classes]

    def name(i: int) -> str:
        labels = {tree.labels[child] for child in children[i]}
        named = (phrase for label, phrase in _BY_DEPENDENT.items() if label in labels)
        return next(named, _PHRASES.get(tags[i][:2], "X")) if labels else tags[i]

    names = [name(i) for i in range(len(classes))]
    before: dict[int, str] = {}
    rules: dict[int, str] = {}
    for head in filter(children.__getitem__, range(len(classes))):
        parts = sorted([*children[head], head])
        nodes = [tags[i] if i == head else names[i] for i in parts]
        rules[head] = f"{names[head]} > {' '.join(nodes)}"
        before |= {i: node for i, node in zip(parts[1:], nodes, strict=False) if i != head}
    return (Phrase(i, names[i], rule, before.get(i)) for i, rule in rules.items())
