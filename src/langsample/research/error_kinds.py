"""Which kinds of error are found, and which missed (Morley 2016, Table 6.20).

He sorted the utterances by hand. Here their codes and targets sort them.
"""

from collections import Counter
from collections.abc import Iterable

from langsample.english.inflection import base_form
from langsample.english.words import FINITE_BE
from langsample.report.page import Grid
from langsample.research.scoring import Pair
from langsample.transcript import OMISSION, Layer, Utterance
from langsample.transcript.errors import Error, learned_errors

_OTHER = "Other or several"
_VERB = "Verb agreement or tense"
_BY_CODE = {OMISSION: "Omitted word", "EO": "Overgeneralisation", "EP": "Pronoun"}
_BY_CODE |= dict.fromkeys(("/*3s", "/*ed", "/*ing", "/*en"), _VERB)
_NEGATIVES = {"no", "not", "nothing", "nobody", "never", "none", "nowhere", "neither"}
_AGREEING = FINITE_BE | {
    "be",
    "don't",
    "doesn't",
    "didn't",
    "isn't",
    "wasn't",
    "weren't",
    "there's",
}
KINDS = ("A for an", "Negation", *dict.fromkeys(_BY_CODE.values()), _OTHER)


def _kind(error: Error) -> str:
    if error.code in _BY_CODE or error.word is None:
        return _BY_CODE.get(error.code, _OTHER)
    text = error.word.text.lower()
    target = next((c.target.lower() for c in error.word.codes if c.target), "")
    if {text, target} == {"a", "an"}:
        return KINDS[0]
    if text in _NEGATIVES:
        return KINDS[1]
    plural = target in (f"{text}s", text[:-1]) and error.word.word_class in ("NN", "NNS")
    same_verb = (
        target and not plural and (text in _AGREEING or base_form(text) == base_form(target))
    )
    return _VERB if same_verb else _OTHER


def kind_of(utterance: Utterance) -> str | None:
    kinds = set(map(_kind, learned_errors(utterance)))
    return _OTHER if len(kinds) > 1 else next(iter(kinds), None)


def by_kind(name: str, pairs: Iterable[Pair]) -> Grid:
    found: Counter[str | None] = Counter()
    missed, false = found.copy(), found.copy()
    for given, other in pairs:
        if Layer.ERRORS in given.judged:
            theirs, ours = kind_of(given), kind_of(other)
            (false if not theirs else found if ours else missed)[theirs or ours] += 1
    return Grid(
        f"{name}: utterances by kind of error",
        ("Kind", "In the reference", "Flagged", "Missed", "False alarms"),
        [
            (kind, found[kind] + missed[kind], found[kind], missed[kind], false[kind])
            for kind in KINDS
        ],
    )
