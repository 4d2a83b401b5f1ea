"""How many words, and how varied."""

from collections import Counter
from collections.abc import Sequence
from itertools import accumulate
from math import sqrt
from operator import mul

from langsample.measures.measure import Measure, count, ratio
from langsample.measures.sample import NO_SET, Sample

WINDOW = 100  # words
_VOCD_SIZES = range(35, 51)


def lexemes(sample: Sample) -> list[str]:
    return [lexeme for body in sample.lexemes.values() for lexeme in body]


def _moving_different_words(words: Sequence[str]) -> tuple[int, int]:
    """The different words of every window added up, and the number of windows."""
    window = Counter(words[:WINDOW])
    total = len(window)
    for leaving, entering in zip(words, words[WINDOW:], strict=False):
        window[entering] += 1
        window[leaving] -= 1
        if not window[leaving]:
            del window[leaving]
        total += len(window)
    return total, len(words) - WINDOW + 1


def _vocd(words: Sequence[str]) -> float | None:
    """The D whose curve, TTR = D/N * (sqrt(1 + 2N/D) - 1), fits samples of 35 to 50 words.

    CLAN estimates each size's mean TTR from random draws. We compute it exactly, so the result
    is what those draws tend to, and is the same on every run.
    """
    total = len(words)
    frequencies = Counter(Counter(words).values())

    # The chance that a word used so many times is missing from a sample of each size
    missed = {
        times: list(accumulate((max(total - times - i, 0) / (total - i) for i in range(50)), mul))
        for times in frequencies
    }
    observed = {
        size: sum(types * (1 - missed[times][size - 1]) for times, types in frequencies.items())
        / size
        for size in _VOCD_SIZES
    }

    def misfit(d: float) -> float:
        return sum((d / n * (sqrt(1 + 2 * n / d) - 1) - ttr) ** 2 for n, ttr in observed.items())

    low, high = 0.001, 1000.0
    while high - low > 1e-4:
        left, right = low + (high - low) / 3, high - (high - low) / 3
        low, high = (low, right) if misfit(left) < misfit(right) else (left, high)
    return low if low < 999 else None


def vocabulary(sample: Sample) -> dict[str, Measure]:
    seen: set[str] = set()
    growth = []
    for place, body in sample.lexemes.items():
        known = len(seen)
        seen.update(body)
        growth.append((place, len(seen) - known, len(body)))
    words = lexemes(sample)
    behind = tuple(growth)
    ndw = ttr = Measure(unavailable=f"under {WINDOW} words")
    if len(words) >= WINDOW:
        types, windows = _moving_different_words(words)
        ndw = Measure(types / windows, types, windows, behind)
        ttr = Measure(types / windows / WINDOW, types, windows * WINDOW, behind)
    vocd = Measure(unavailable=f"under {_VOCD_SIZES[-1]} words")
    if len(words) >= _VOCD_SIZES[-1]:
        d = _vocd(words)
        vocd = Measure(d, parts=behind) if d else Measure(unavailable="hardly a word is repeated")
    return {
        "total_words": count((place, length) for place, _, length in growth),
        "different_words": count((place, new) for place, new, _ in growth),
        "type_token_ratio": ratio(growth, NO_SET),
        "moving_different_words": ndw,
        "moving_type_token_ratio": ttr,
        "vocd": vocd,
    }
