"""The channel of Johnson and Charniak (2004): how a reparandum is made from its repair.

Word by word the speaker copies the repair's next word, substitutes another, inserts one, or
deletes one, and then stops. Each move's chance depends on the move before it.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from langsample.methods.hashing import hashes, slots
from langsample.methods.mazes.language_model import EDGE, LanguageModel, Token
from langsample.methods.saved import State

COPY, SUBSTITUTE, INSERT, DELETE, STOP = range(5)
START = STOP  # as the move before
LONGEST = 10  # words in a reparandum
_BITS = 18
_NEVER = -1e4
# Inserted words are scored by the source's own model, so without this the channel would explain
# away any phrase that a trigram finds surprising. Set on Switchboard's dev calls.
_HANDICAP = 0.7
Floats = NDArray[np.float64]


def align(reparandum: Sequence[Token], following: Sequence[Token]) -> list[tuple[int, int, int]]:
    """The cheapest moves, each with its two places. The repair ends wherever suits."""
    following = following[: len(reparandum) + 3]
    best: dict[tuple[int, int], tuple[int, list[tuple[int, int, int]]]] = {(0, 0): (0, [])}
    for r in range(len(reparandum) + 1):
        for m in range(len(following) + 1):
            ways = [(INSERT, r - 1, m, 4), (DELETE, r, m - 1, 4)]
            if r and m:
                (a, a_class), (b, b_class) = reparandum[r - 1], following[m - 1]
                cost = 0 if a == b else 2 if a_class[:2] == b_class[:2] or a[:3] == b[:3] else 5
                ways.insert(0, (SUBSTITUTE if cost else COPY, r - 1, m - 1, cost))
            reached = [
                (best[i, j][0] + cost, [*best[i, j][1], (move, i, j)])
                for move, i, j, cost in ways
                if (i, j) in best
            ]
            if reached:
                best[r, m] = min(reached, key=lambda way: way[0])
    return min((best[len(reparandum), m] for m in range(len(following) + 1)), key=lambda w: w[0])[1]


def learn(repairs: Iterable[tuple[Sequence[Token], Sequence[Token]]]) -> State:
    """`repairs` are reparanda, each with the words that follow it."""
    moves = np.full((5, 5), 0.5)
    moves[START, STOP] = moves[DELETE, STOP] = 1e-9
    pairs: Counter[tuple[Token, Token]] = Counter()
    for reparandum, following in repairs:
        last = START
        for move, r, m in align(reparandum, following):
            moves[last, move] += 1
            last = move
            if move == SUBSTITUTE:
                pairs[reparandum[r], following[m]] += 1
        moves[last, STOP] += 1
    table = np.zeros(1 << _BITS, np.float32)
    for part, name in enumerate(("word", "class")) if pairs else ():
        said, meant = (hashes(pair[side][part] for pair in pairs) for side in (0, 1))
        np.add.at(table, slots(name, [said, meant], _BITS), list(pairs.values()))
        np.add.at(table, slots(name, [meant], _BITS), list(pairs.values()))
    return {"moves": np.log(moves / moves.sum(axis=1, keepdims=True)), "substitutions": table}


def _insertions(sentences: Sequence[Sequence[Token]], model: LanguageModel) -> Iterator[float]:
    for sentence in sentences:
        tokens = (EDGE, EDGE, *sentence)
        yield from map(model.log_chance, tokens, tokens[1:], tokens[2:])


def scores(state: State, sentences: Sequence[Sequence[Token]], model: LanguageModel) -> Floats:
    """`scores[j, n]` is the log chance of the `n` words before word `j` as a reparandum of it.

    Words are numbered across the sentences. The search runs backwards from the interruption, so
    one table serves reparanda of every length, and it runs for all words at once.
    """
    tokens = [token for sentence in sentences for token in sentence]
    owners = np.repeat(np.arange(len(sentences)), list(map(len, sentences)))
    words, classes = (hashes(token[part] for token in tokens) for part in (0, 1))
    in_class, alone = (np.fromiter(map(f, tokens), float) for f in (model.in_class, model.alone))
    inserted = np.fromiter(_insertions(sentences, model), float)
    moves, table = state["moves"] - _HANDICAP * (np.arange(5) == INSERT), state["substitutions"]

    def smoothed(name: str, said: NDArray[np.uint64], gap: int, lower: Floats) -> Floats:
        meant = np.roll(said, -gap)
        seen, total = (table[slots(name, parts, _BITS)] for parts in ([said, meant], [meant]))
        return np.asarray((np.minimum(seen, total) + 8 * lower) / (total + 8))

    copied, replaced = {}, {}
    for gap in range(1, 2 * LONGEST + 1):  # from a word of the reparandum to one of the repair
        within = np.roll(owners, -gap) == owners
        within[-gap:] = False
        same = np.roll(words, -gap) == words
        by_class = smoothed("class", classes, gap, alone / in_class) * in_class
        chance = smoothed("word", words, gap, (by_class + np.exp(inserted)) / 2)
        copied[gap] = np.where(within & same, 0, _NEVER)
        replaced[gap] = np.where(within & ~same, np.log(chance), _NEVER)

    result = np.full((len(tokens), LONGEST + 1), _NEVER)
    # rest[m][last]: the best way to finish, with m words of the repair used, after move `last`
    rest = [np.broadcast_to(moves[:, STOP, None], (5, len(tokens)))] * (LONGEST + 2)
    for n in range(1, LONGEST + 1):
        shorter, rest = rest, [np.full((5, len(tokens)), _NEVER)] * (LONGEST + 2)
        for m in reversed(range(LONGEST + 1)):
            ways = np.stack(
                [
                    np.roll(copied[n + m], n) + shorter[m + 1][COPY],
                    np.roll(replaced[n + m], n) + shorter[m + 1][SUBSTITUTE],
                    np.roll(inserted, n) + shorter[m][INSERT],
                    rest[m + 1][DELETE],
                ]
            )
            rest[m] = (moves[:, :STOP, None] + ways).max(axis=1)
        result[:, n] = rest[0][START]
    return result
