"""A trigram model of fluent speech, which backs off to word classes."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache

from langsample.methods.saved import State

Token = tuple[str, str]  # a word and its class
EDGE: Token = ("<", "<")
_DISCOUNT = 0.8
_UNSEEN = 1e-4


class _Counts:
    """Interpolated absolute discounting of `context item` counts."""

    def __init__(self, counts: dict[str, int]) -> None:
        self._counts = counts
        self._totals: Counter[str] = Counter()
        self._kinds: Counter[str] = Counter()
        for key, count in counts.items():
            context = key.rpartition(" ")[0]
            self._totals[context] += count
            self._kinds[context] += 1

    def chance(self, context: str, item: str, lower: float) -> float:
        total = self._totals.get(context)
        if not total:
            return lower
        seen = max(self._counts.get(f"{context} {item}", 0) - _DISCOUNT, 0)
        return (seen + _DISCOUNT * self._kinds[context] * lower) / total


def learn(sentences: Iterable[Sequence[Token]]) -> State:
    counts: Counter[str] = Counter()
    for sentence in sentences:
        tokens = (EDGE, EDGE, *sentence, EDGE)
        for (u, a), (v, b), (w, c) in zip(tokens, tokens[1:], tokens[2:], strict=False):
            counts.update((f"w {u} {v} {w}", f"w {v} {w}", f"e {c} {w}"))
            counts.update((f"c {a} {b} {c}", f"c {b} {c}", f"c {c}"))
    return dict(counts)


class LanguageModel:
    def __init__(self, state: State) -> None:
        self._chance = _Counts(state).chance
        self.log_chance = lru_cache(maxsize=200_000)(self._log_chance)

    def in_class(self, token: Token) -> float:
        return self._chance(f"e {token[1]}", token[0], _UNSEEN)

    def alone(self, token: Token) -> float:
        return self._chance("c", token[1], 0.01) * self.in_class(token)

    def _log_chance(self, earlier: Token, before: Token, token: Token) -> float:
        (u, a), (v, b), (w, c), chance = earlier, before, token, self._chance
        by_class = chance(f"c {a} {b}", c, chance(f"c {b}", c, chance("c", c, 0.01)))
        by_class *= self.in_class(token)
        by_word = chance(f"w {u} {v}", w, chance(f"w {v}", w, by_class))
        return math.log(0.75 * by_word + 0.25 * by_class)
