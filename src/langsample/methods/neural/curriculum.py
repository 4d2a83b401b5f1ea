"""What each epoch trains on. Most speech is correct and fluent, and teaches little twice."""

import random
from collections import Counter
from collections.abc import Callable, Mapping, Sequence

from langsample.annotation.network.heads import ERROR_HEADS, NONE, OTHER, YES, Head
from langsample.methods.neural import injection
from langsample.methods.neural.examples import Example, runs

_MIN_COUNT = {Head.TARGET: 3, Head.OMITTED: 3, Head.WORD_CLASS: 8}
_RUN_SHARE = 0.2
_WORDS_SEEN = 40_000  # by default, in all epochs together
_MOST_EPOCHS = 8
FEW = 3_000  # a group this small is seen whole every epoch

# The share of each group that an epoch sees, taken in turn so that none is seen twice early.
_GROUPS: tuple[tuple[Callable[[Example], bool], float], ...] = (
    (lambda e: e.teaches(Head.ERRORFUL) or e.teaches(Head.UTTERANCE_CODE), 1.0),
    (lambda e: e.teaches(Head.MAZE) and Head.BOUNDARY in e.labels, 1.0),
    (lambda e: e.teaches(Head.MAZE), 0.5),
    (lambda e: Head.MORPHEME in e.labels, 0.6),
    (lambda e: Head.WORD_CLASS in e.labels, 0.12),
    (lambda e: Head.ERRORFUL in e.labels, 0.38),
    (lambda e: True, 0.1),
)


def label_sets(examples: Sequence[Example]) -> dict[Head, list[str]]:
    """Each head's labels, the commonest first. A head with nothing to learn is left out."""
    counts: dict[Head, Counter[str]] = {head: Counter() for head in Head}
    for item in examples:
        for head, slots in item.labels.items():
            counts[head].update(filter(None, slots))
        if Head.BOUNDARY in item.labels:  # only runs, which are made later, hold a boundary
            counts[Head.BOUNDARY][YES] += 1
    sets = {}
    for head, counted in counts.items():
        common = [label for label, n in counted.most_common() if n >= _MIN_COUNT.get(head, 1)]
        if counted:
            sets[head] = [OTHER if head in _MIN_COUNT else NONE, *common]
    return sets


def extended(
    known: Mapping[Head, Sequence[str]], taught: Mapping[Head, Sequence[str]]
) -> dict[Head, list[str]]:
    """The labels for tuning a network: those it knows, then the new ones.

    A bracket code that the lab never writes is dropped, and so is a layer that it does not code.
    """
    heads = {*taught, *(ERROR_HEADS if Head.ERRORFUL in taught else ())}
    labels = {}
    for head in (head for head in Head if head in heads):
        old, new = known.get(head, ()), taught.get(head, ())
        if head in (Head.EDIT, Head.UTTERANCE_CODE):
            old = [label for label in old if label in new or not label[:1].isalpha()]
        if len(merged := list(dict.fromkeys((*old, *new)))) > 1:
            labels[head] = merged
    return labels


def enough_epochs(examples: Sequence[Example]) -> int:
    """A small set of samples needs several passes before a new code is learned."""
    words = sum(len(item.passage.words) for item in examples)
    return min(max(round(_WORDS_SEEN / words), 2), _MOST_EPOCHS)


def plan(
    stretches: Sequence[Sequence[Example]], epochs: int, seed: int, injected: float
) -> list[list[Example]]:
    """The examples of each epoch, shuffled. An `injected` share of correct ones is given a slip."""
    rng = random.Random(seed)
    groups: list[list[Example]] = [[] for _ in _GROUPS]
    for stretch in stretches:
        for item in stretch:
            groups[next(i for i, (holds, _) in enumerate(_GROUPS) if holds(item))].append(item)
    for group in groups:
        rng.shuffle(group)
    correct = [item for group in groups for item in group if injection.is_correct(item)]
    planned = []
    for epoch in range(epochs):
        joined = [run for stretch in stretches for run in runs(stretch, rng)]
        chosen = rng.sample(joined, _quota(len(joined), _RUN_SHARE))
        for group, (_, share) in zip(groups, _GROUPS, strict=True):
            quota = _quota(len(group), share)
            chosen += [group[(epoch * quota + i) % len(group)] for i in range(quota)]
        for inject, share in ((injection.with_error, 1), (injection.with_revision, 0.25)):
            drawn = rng.sample(correct, round(len(correct) * injected * share))
            chosen += filter(None, (inject(item, rng) for item in drawn))
        chosen = [item.without_part_words() if rng.random() < 0.6 else item for item in chosen]
        rng.shuffle(chosen)
        planned.append(chosen)
    return planned


def _quota(size: int, share: float) -> int:
    return max(min(size, FEW), round(size * share))
