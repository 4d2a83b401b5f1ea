"""Utterance, type and maze statistics, and the codes in use (Morley 2016, Tables 5.13 and 5.14).

His tests take each utterance as independent. These take each child's mean, where every group has
five children, since one talkative child could otherwise make a difference significant.
"""

import warnings
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import combinations, permutations
from statistics import fmean

import numpy as np
from scipy import stats

from langsample.report.page import Grid, Value
from langsample.transcript import Kind, Transcript, Utterance, Word
from langsample.transcript.errors import find_errors
from langsample.transcript.mazes import spans

Groups = Mapping[str, Sequence[Transcript]]
_FEWEST_CHILDREN = 5
_MANY = 10
_NOTABLE_EFFECT = 0.3


def whole_words(transcript: Transcript) -> Iterator[list[Word]]:
    """Each utterance's words, mazes and all."""
    said = ([w for w in u.spoken if w.kind is Kind.WORD] for u in transcript.target_utterances)
    return filter(None, said)


def _maze_lengths(words: Sequence[Word]) -> list[int]:
    return [stop - start for start, stop in spans([bool(word.maze) for word in words])]


def _types(words: Sequence[Word]) -> int:
    return len({word.text.lower() for word in words})


_STATISTICS: dict[str, Callable[[Sequence[Word]], Sequence[float]]] = {
    "Words per utterance": lambda words: [len(words)],
    "Types per utterance": lambda words: [_types(words)],
    "Words per type": lambda words: [len(words) / _types(words)],
    "Percent of words in mazes": lambda words: [100 * sum(_maze_lengths(words)) / len(words)],
    "Mazes per utterance": lambda words: [len(_maze_lengths(words))],
    "Maze length": _maze_lengths,
}


def _by_child(transcripts: Sequence[Transcript], statistic: str) -> list[list[float]]:
    children: dict[str, list[float]] = {}
    for transcript in transcripts:
        values = (
            value for words in whole_words(transcript) for value in _STATISTICS[statistic](words)
        )
        children.setdefault(transcript.child, []).extend(values)
    return list(filter(None, children.values()))


def summary(groups: Groups) -> Grid:
    rows: list[list[Value]] = []
    for statistic in _STATISTICS:
        for name, own in groups.items():
            if len(values := np.concatenate([[], *_by_child(own, statistic)])):
                with warnings.catch_warnings(action="ignore"):  # a constant has no skew
                    numbers = values.mean(), values.std(), stats.skew(values), values.max()
                rows.append([statistic, name, len(values), *map(float, numbers)])
    header = ("Statistic", "Group", "Count", "Mean", "SD", "Skew", "Most")
    return Grid("Statistics", header, rows, "Words in mazes count, and part words do not.")


def tests(groups: Groups) -> Grid:
    means = all(len({t.child for t in own}) >= _FEWEST_CHILDREN for own in groups.values())
    found = []
    for statistic in _STATISTICS if len(groups) > 1 else ():
        children = {name: _by_child(own, statistic) for name, own in groups.items()}
        values = {
            name: list(map(fmean, each)) if means else [value for child in each for value in child]
            for name, each in children.items()
        }
        for a, b in combinations(filter(values.__getitem__, values), 2):
            result = stats.mannwhitneyu(values[a], values[b])
            effect = float(2 * result.statistic / (len(values[a]) * len(values[b])) - 1)
            found.append((statistic, a, b, effect, float(result.pvalue)))
    unit = "each child's mean" if means else "utterances, as some group has few children"
    note = (
        f"On {unit}. The effect is the rank-biserial correlation, positive where the first is"
        " higher. Each p is multiplied by the number of tests (Bonferroni)."
    )
    rows = [(*row[:-1], min(row[-1] * len(found), 1.0)) for row in found]
    return Grid("Mann-Whitney tests", ("Statistic", "Group", "Against", "Effect", "p"), rows, note)


def findings(grid: Grid) -> Iterator[str]:
    differing: dict[str, list[str]] = {}
    for statistic, a, b, effect, p in grid.rows:
        assert isinstance(effect, float) and isinstance(p, float)
        if p < 0.05 and abs(effect) >= _NOTABLE_EFFECT:
            higher = f"{a} is higher than {b}" if effect > 0 else f"{b} is higher than {a}"
            differing.setdefault(higher, []).append(str(statistic).lower())
    for higher, statistics in differing.items():
        yield f"{higher} in {', '.join(statistics)}. Age and task can cause this, as can coding."


def _codes(utterance: Utterance) -> Iterator[str]:
    written = (*utterance.codes, *(code for word in utterance.words for code in word.codes))
    yield from (f"[{code.key}]" for code in written)
    yield from ("*word" if e.code == "*" else e.code for e in find_errors(utterance, {}))
    yield from (f"/{m.lower()}" for word in utterance.words for m in word.produced_morphemes)
    yield from ("((aside))" for _ in spans([word.aside for word in utterance.words]))


def _code_counts(groups: Groups) -> dict[str, tuple[Counter[str], int]]:
    """Each group's codes, and its number of utterances."""
    said = {name: [u for t in own for u in t.target_utterances] for name, own in groups.items()}
    return {n: (Counter(c for u in own for c in _codes(u)), len(own)) for n, own in said.items()}


def codes(groups: Groups) -> Grid:
    found = _code_counts(groups).values()
    rows: list[list[Value]] = [
        [code, *(v for counts, size in found for v in (counts[code], 100 * counts[code] / size))]
        for code, _ in sum((counts for counts, _ in found), Counter[str]()).most_common()
    ]
    header = (title for name in groups for title in (name, f"{name}, per 100 utterances"))
    return Grid("Every code", ("Code", *header), rows)


def unshared_codes(groups: Groups) -> Iterator[str]:
    """The codes that one group never writes, though at another's rate it would have many."""
    for (a, (own, size)), (b, (other, other_size)) in permutations(_code_counts(groups).items(), 2):
        expected = {code: min(n, n * other_size / size) for code, n in own.most_common()}
        if missing := [code for code, n in expected.items() if n >= _MANY and not other[code]]:
            yield f"{b} never writes these codes, which {a} often does: {', '.join(missing)}."
