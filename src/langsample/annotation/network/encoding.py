"""Words into the network's inputs. Training and annotation both go through here."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from langsample.english.inflection import regularised
from langsample.english.words import FILLERS, WITH_APOSTROPHE
from langsample.transcript import Kind, Utterance, Word

REACH = 10  # how far either way a word looks for a copy of itself
FEATURES = 4 * REACH + 3
CONTEXT_WORDS = 8
ROW = 72  # tokens in a packed row, unless one input is longer
_PIECES_PER_WORD = 4
_END = {".": ".", "!": ".", "~": "?", "?": "?", ">": "...", "^": "..."}

Arrays = dict[str, NDArray[Any]]


@dataclass(frozen=True, slots=True)
class Passage:
    """What the network reads: some words, their end mark and the other speaker's last words."""

    words: tuple[str, ...]
    end: str = "."
    context: tuple[str, ...] = ()

    @classmethod
    def from_words(cls, words: Sequence[Word], end: str, before: Utterance | None) -> "Passage":
        context: tuple[str, ...] = ()
        if before is not None:
            said = [w for w in before.spoken if w.kind is Kind.WORD][-CONTEXT_WORDS:]
            context = (*map(normalise, said), _END[before.end])
        return cls(tuple(map(normalise, words)), _END[end], context)


@dataclass(frozen=True, slots=True)
class Encoded:
    """A passage as tokens. It has a slot for each word, and a last one for the whole."""

    tokens: list[int]
    first: list[int]  # each slot's first and last token
    last: list[int]
    features: NDArray[np.float32]


def normalise(word: Word) -> str:
    """The word without what only some typists add: case, accents and other marks."""
    if word.kind is Kind.UNINTELLIGIBLE:
        return "xxx"
    text = WITH_APOSTROPHE.get(word.text.lower(), word.text.lower())
    if not (text.isascii() and text.isalpha()):
        text = re.sub(r"[^a-z0-9'_]", "", unicodedata.normalize("NFKD", text).replace("-", "_"))
    return (text.strip("_") or "xxx") + ("-" if word.kind is Kind.PART else "")


def surface(word: str) -> str:
    """A normalised word as the pretrained encoder is used to seeing it."""
    return " " + re.sub(r"\bi\b(?!-)", "I", word.replace("_", " "))


def _features(words: Sequence[str]) -> NDArray[np.float32]:
    """Which neighbours repeat each word, or the pair that it starts; then three word facts."""
    features = np.zeros((len(words) + 1, FEATURES), np.float32)
    places: dict[str, list[int]] = {}
    for j, word in enumerate(words):
        for i in places.setdefault(word, [])[-REACH:]:
            if (gap := j - i - 1) < REACH:
                features[i, gap] = features[j, REACH + gap] = 1
                if j + 1 < len(words) and words[i + 1] == words[j + 1]:
                    features[i, 2 * REACH + gap] = features[j, 3 * REACH + gap] = 1
        places[word].append(j)
        if word in FILLERS or word.endswith("-") or regularised(word):
            features[j, -3:] = word in FILLERS, word.endswith("-"), bool(regularised(word))
    return features


class Encoder:
    def __init__(self, tokenizer: Tokenizer) -> None:
        self._tokenizer = tokenizer
        self._start, self._separator = tokenizer.encode("<s></s>", add_special_tokens=False).ids
        self._pieces = lru_cache(maxsize=50_000)(self._split)

    def _split(self, text: str) -> list[int]:
        pieces: list[int] = self._tokenizer.encode(text, add_special_tokens=False).ids
        return pieces[:-1][: _PIECES_PER_WORD - 1] + pieces[-1:]

    def _word(self, word: str) -> list[int]:
        return self._pieces(word if word in _END.values() else surface(word))

    def encode(self, passage: Passage) -> Encoded:
        tokens = [self._start]
        if passage.context:
            tokens += [piece for word in passage.context for piece in self._word(word)]
            tokens.append(self._separator)
        first, last = [], []
        for word in (*passage.words, passage.end):
            first.append(len(tokens))
            tokens += self._word(word)
            last.append(len(tokens) - 1)
        first[-1] = 0
        return Encoded(tokens, first, last, _features(passage.words))


def pack(lengths: Sequence[int], width: int) -> list[list[int]]:
    """Share inputs out among rows of `width` tokens, each into the fullest row with room."""
    rows: list[list[int]] = []
    with_room: list[list[list[int]]] = [[] for _ in range(width + 1)]
    for index, length in enumerate(lengths):
        room = next((room for room in range(length, width) if with_room[room]), width)
        if room == width:
            rows.append([])
        row = rows[-1] if room == width else with_room[room].pop()
        row.append(index)
        with_room[room - length].append(row)
    return rows


def to_arrays(rows: Sequence[Sequence[Encoded]]) -> Arrays:
    """A batch of packed rows. Inputs that share a row cannot see each other."""
    width = max(sum(len(item.tokens) for item in row) for row in rows)
    tokens, positions, segments = (np.zeros((len(rows), width), np.int64) for _ in range(3))
    features = np.zeros((len(rows), width, FEATURES), np.float32)
    first: list[int] = []
    last: list[int] = []
    for r, row in enumerate(rows):
        start = 0
        for segment, item in enumerate(row, 1):
            stop = start + len(item.tokens)
            tokens[r, start:stop] = item.tokens
            positions[r, start:stop] = range(len(item.tokens))
            segments[r, start:stop] = segment
            features[r, start:stop][item.first] = item.features
            first += [r * width + start + token for token in item.first]
            last += [r * width + start + token for token in item.last]
            start = stop
    return {
        "tokens": tokens,
        "positions": positions,
        "segments": segments,
        "features": features,
        "first": np.array(first, np.int64),
        "last": np.array(last, np.int64),
    }
