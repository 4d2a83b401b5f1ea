"""The `crf` method: tag each word with the error codes to its right (Morley 2016, 6.5).

The features are Table 6.7's. The toolkit is CRFsuite, where he used CRF++, and most of the
penalty is L1, which suits features that are mostly seen once.
"""

from collections import Counter
from collections.abc import Sequence

from langsample.methods import crf
from langsample.methods.errors.detector import ErrorDetector, Finding, Guess, Swept
from langsample.methods.saved import State
from langsample.methods.views import Row

_FEWEST_COMBINED = 10  # a rarer mix of codes on one word is learned as its first


def features(row: Row) -> crf.Features:
    w, p = (("<", "<", *items, f">{row.end}", ">") for items in (row.words, row.classes))
    result = []
    for i in range(2, len(w) - 2):
        found = ["bias"]
        for j in (i - 1, i, i + 1):
            at = j - i
            found += (f"w{at} {w[j]}", f"p{at} {p[j]}", f"wp{at} {w[j]} {p[j]}")
            found.append(f"ppp{at} {p[j - 1]} {p[j]} {p[j + 1]}")
        for j, k in ((i - 1, i), (i, i + 1)):
            at = j - i
            found += (f"w,w{at} {w[j]} {w[k]}", f"p,p{at} {p[j]} {p[k]}")
            found += (f"wp,w{at} {w[j]} {p[j]} {w[k]}", f"w,wp{at} {w[j]} {w[k]} {p[k]}")
            found += (f"wp,p{at} {w[j]} {p[j]} {p[k]}", f"p,wp{at} {p[j]} {w[k]} {p[k]}")
        if row.tree:
            found.append(f"arc {row.tree.labels[i - 2]}")
        result.append(found)
    return result


class Crf(ErrorDetector):
    method, Options = "crf", Swept

    @staticmethod
    def learn(rows: Sequence[Row], options: Swept) -> State:
        seen = Counter(tags for row in rows for tags in row.tags)
        labels = {
            tags: "\t".join(tags if n >= _FEWEST_COMBINED else tags[:1]) or crf.OUTSIDE
            for tags, n in seen.items()
        }
        sequences = ((features(row), [labels[tags] for tags in row.tags]) for row in rows)
        return {"crf": crf.train(sequences, l1=0.2, l2=0.02, iterations=80)}

    @staticmethod
    def guess(learned: State, rows: Sequence[Row], options: Swept) -> list[Guess]:
        guesses = []
        for confidence, words in crf.marginals(learned["crf"], map(features, rows)):
            chances: dict[tuple[int, str], float] = {}
            for i, labels in enumerate(words):
                for label, chance in labels.items():
                    for tag in label.split("\t") if chance > confidence / 100 else ():
                        chances[i, tag] = chances.get((i, tag), 0) + chance
            guesses.append(Guess(confidence, [Finding(c, *key) for key, c in chances.items()]))
        return guesses
