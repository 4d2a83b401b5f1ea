"""The `svm` method: an utterance classifier on bigrams and skip-1 bigrams (Morley 2016, 6.4).

The kernel is linear. With scikit-learn's radial default, which he used, features this sparse
leave every utterance about equally far from every other.
"""

from collections.abc import Sequence

from scipy.special import expit
from sklearn.feature_extraction import DictVectorizer
from sklearn.svm import LinearSVC

from langsample.methods.errors.detector import ErrorDetector, Guess, Swept
from langsample.methods.saved import State
from langsample.methods.views import Row


def _features(row: Row) -> dict[str, float]:
    words = ("<", *row.words, ">")
    pairs = ((a, b, gap) for gap in (1, 2) for a, b in zip(words, words[gap:], strict=False))
    return {f"{a} {b} {gap}": 1.0 for a, b, gap in pairs}


class Svm(ErrorDetector):
    method, Options = "svm", Swept

    @staticmethod
    def learn(rows: Sequence[Row], options: Swept) -> State:
        wrong = [row.tagged for row in rows]
        if len(set(wrong)) < 2:
            return {"weights": {}, "bias": 1.0 if wrong[0] else -1.0}
        vectoriser = DictVectorizer()
        table = vectoriser.fit_transform(map(_features, rows))
        table.indices, table.indptr = table.indices.astype("int32"), table.indptr.astype("int32")
        machine = LinearSVC(C=0.1, random_state=options.seed).fit(table, wrong)
        pairs = zip(vectoriser.feature_names_, machine.coef_[0].round(4).tolist(), strict=True)
        return {"weights": {k: v for k, v in pairs if v}, "bias": float(machine.intercept_[0])}

    @staticmethod
    def guess(learned: State, rows: Sequence[Row], options: Swept) -> list[Guess]:
        weights = learned["weights"]
        margins = [learned["bias"] + sum(weights.get(f, 0) for f in _features(r)) for r in rows]
        return [Guess(float(expit(4 * margin))) for margin in margins]
