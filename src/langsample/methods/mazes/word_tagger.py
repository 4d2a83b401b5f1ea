"""The cascade's word-level CRF, for fillers, rough copies and non-copies (Fitzgerald et al., 4)."""

from collections.abc import Collection, Iterator, Sequence
from typing import Any

from langsample.methods import crf
from langsample.methods.mazes.clues import Clues
from langsample.methods.syntax.trees import phrases
from langsample.transcript.mazes import spans

_REACH = 12


def _step(value: float, size: float, most: int) -> int:
    return max(min(int(value // size), most), -most)


def _ahead(items: Sequence[Any], i: int, size: int) -> int:
    """How far on the `size` items from `i` come again, or 0."""
    here = items[i : i + size]
    gaps = range(1, min(_REACH, len(items) - i - size + 1))
    return next((gap for gap in gaps if items[i + gap : i + gap + size] == here), 0)


def _of_plain_words(clues: Clues) -> Iterator[list[str]]:
    """Features that look past fillers: copies, the language model, and syntax."""
    plain, edits = clues.plain, [clues.reading.edits[i] for i in clues.plain.places]
    stems = [word.partition("'")[0] for word in plain.words]
    tags = [name[:2] for name in plain.classes]
    copies = [_ahead(stems, i, 1) for i in range(len(stems))]
    covered = {j for i, gap in enumerate(copies) for j in range(i, i + gap)}
    last = {i + gap - 1: f"{gap} {tags[i]}" for i, gap in reversed([*enumerate(copies)]) if gap}
    named = {p.head: p.name for p in phrases(plain.tree, plain.classes)} if plain.tree else {}
    w, p = (("<", *items, f">{plain.end}", ">") for items in (plain.words, plain.classes))
    sure = ["<", *(_step(chance, 0.2, 4) if chance > 0.01 else "no" for chance in edits), ">"]
    for i, (gap, word) in enumerate(zip(copies, plain.words, strict=True)):
        assert plain.tree
        head, arc = plain.tree.heads[i], plain.tree.labels[i]
        back = _ahead(stems[max(i - _REACH, 0) : i + 1][::-1], 0, 1)
        paused = i + 1 < len(stems) and plain.places[i + 1] > plain.places[i] + 1
        fit, next_fit = (_step(clues.fit[j], 1, 4) for j in (i, i + 1))
        yield [
            f"again {gap}",
            f"again {min(gap, 4)} {word}",
            f"again {gap} {tags[i]}",
            f"before {back}",
            f"before {min(back, 4)} {min(gap, 4)} {i in covered}",
            f"pair again {_ahead(stems, i, 2)}",
            f"class again {_ahead(tags, i, 1)} {tags[i]}",
            f"classes again {_ahead(tags, i, 2)}",
            f"neighbours again {copies[i - 1] if i else '<'} {copies[i + 1 : i + 2]}",
            f"then a copy {last.get(i)}",
            f"then a copy {i in last} {p[i + 1]} {paused}",
            f"plain {w[i + 1]} {w[i + 2]}",
            f"plain {p[i + 1]} {p[i + 2]} {paused}",
            f"plain {w[i + 1]} {p[i + 2]}",
            f"plain after {p[i + 1]} {w[i + 2]}",
            f"plain {p[i]} {p[i + 1]} {p[i + 2]}",
            f"plain on {p[i + 1]} {p[i + 2]} {p[i + 3]}",
            f"from start {min(i, 5)}",
            f"to end {min(len(stems) - i, 5)} {plain.end}",
            f"surprise {_step(clues.surprise[i + 1], 2, 6)}",
            f"fit {fit}",
            f"next fit {next_fit} {paused}",
            f"channel {sure[i + 1]}",
            f"channel {sure[i]} {sure[i + 1]} {sure[i + 2]}",
            f"channel {sure[i + 1]} {word}",
            f"channel {sure[i + 1]} {min(gap, 5)} {paused}",
            f"arc {arc} {tags[i]} {_step(head - i, 2, 3)}",
            f"phrase {named.get(i)} in {named.get(head)}",
            f"unseen {i in clues.unseen_rules} {head in clues.unseen_rules}",
            f"unseen command {i in clues.unseen_commands} {head in clues.unseen_commands}",
        ]


def features(clues: Clues) -> crf.Features:
    row, fillers = clues.row, clues.reading.fillers
    further = dict(zip(clues.plain.places, _of_plain_words(clues), strict=True))
    edited = [edit > 0.5 for edit in clues.reading.edits]
    sizes = {i: min(b - a, 4) for a, b in spans(edited) for i in range(a, b)}
    w, p = (("<", *items, ">") for items in (row.words, row.classes))
    return [
        [
            *("bias", f"w {w[i]}", f"p {p[i]}", f"w- {w[i - 1]}", f"w+ {w[i + 1]}"),
            *(f"p- {p[i - 1]}", f"p+ {p[i + 1]}", f"ww- {w[i - 1]} {w[i]}"),
            *(f"ww+ {w[i]} {w[i + 1]}", f"wp {w[i]} {p[i]} {p[i + 1]}"),
            *(f"filler {_step(fillers[i - 1], 0.2, 4)}", f"edit of {sizes.get(i - 1)}"),
            *further.get(i - 1, ()),
        ]
        for i in range(1, len(w) - 1)
    ]


def labels(clues: Clues, classes: Collection[str]) -> list[str]:
    return [next((tag for tag in tags if tag in classes), crf.OUTSIDE) for tags in clues.row.tags]


def learn(clues: Sequence[Clues], classes: Collection[str]) -> Any:
    sequences = ((features(each), labels(each, classes)) for each in clues)
    return crf.train(sequences, l1=0.2, l2=1.0, iterations=70)


def chances(models: Sequence[Any], clues: Sequence[Clues]) -> list[list[dict[str, float]]]:
    """Each word's chance of each class, from one joint model or from several."""
    sequences = list(map(features, clues))
    found: list[list[dict[str, float]]] = [[{} for _ in words] for words in sequences]
    for model in models:
        for merged, (_, words) in zip(found, crf.marginals(model, sequences), strict=True):
            for old, new in zip(merged, words, strict=True):
                old.update(new)
    return found
