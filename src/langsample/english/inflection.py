"""From one form of a word to another, for naming the target of an error."""

from functools import cache, lru_cache
from typing import NamedTuple

from langsample.english import lexicon
from langsample.english.spelling import find_root, spell

FORMS = ("past", "base", "third", "participle", "progressive", "plural", "singular")
_THIRD = {"have": "has", "be": "is"}


class Regularised(NamedTuple):
    """What lies behind a form such as `goed`: the root `go` and the target `went`."""

    root: str
    target: str


# Real words, or standard forms, that the rules below would take for over-regularisations.
_REAL_WORDS = frozenset(
    """seed bounded founded grounded wounded winded sawed persons sited wined sated doned
    fishes layed payed""".split()
)
_ODD_FORMS = {
    "gots": Regularised("have", "has"),
    "haves": Regularised("have", "has"),
    "beed": Regularised("be", "was"),
    "gooder": Regularised("good", "better"),
    "betterer": Regularised("good", "better"),
    "goodest": Regularised("good", "best"),
    "bestest": Regularised("good", "best"),
    "badder": Regularised("bad", "worse"),
    "worser": Regularised("bad", "worse"),
    "baddest": Regularised("bad", "worst"),
    "worstest": Regularised("bad", "worst"),
    "willn't": Regularised("will", "won't"),
}


@cache
def _regularised_forms() -> dict[str, Regularised]:
    forms = {}
    for verb in lexicon.irregular_verbs().values():
        if not verb.also_regular:
            for stem in (verb.participle, verb.past, verb.base):
                for form in (spell(stem, ["ed"]), stem.removesuffix("e") + "ed"):
                    forms[form] = Regularised(verb.base, verb.past)
    for one, many in lexicon.irregular_plurals().items():
        for stem in (one, many):
            if not stem.endswith("s"):
                forms[spell(stem, ["s"])] = Regularised(one, many)
    return {f: r for f, r in (forms | _ODD_FORMS).items() if f not in _REAL_WORDS}


def regularised(word: str) -> Regularised | None:
    """The analysis of `word` if it is an irregular word with a regular ending."""
    return _regularised_forms().get(word.lower())


@cache
def _irregular_bases() -> dict[str, str]:
    bases = {form: v.base for v in lexicon.irregular_verbs().values() for form in v[1:3]}
    return {str(form): base for form, base in bases.items() if form != "lay"} | {"has": "have"}


@lru_cache(maxsize=10_000)
def base_form(word: str) -> str:
    """The plain form of a verb, however it is inflected or over-inflected."""
    word = word.lower()
    if found := regularised(word):
        return found.root
    if word in _irregular_bases():
        return _irregular_bases()[word]
    if word not in lexicon.ranks("verbs"):
        for morpheme in ("ed", "3s", "ing", "en"):
            if root := find_root(word, (morpheme,)):
                return base_form(root)
    return word


def inflect(word: str, form: str) -> str:
    """`word` in another of the `FORMS`: `inflect("falled", "past")` is `fell`."""
    word = word.lower()
    if form in ("plural", "singular"):
        plurals = lexicon.irregular_plurals()
        found = regularised(word)
        one = found.root if found else next((o for o, m in plurals.items() if m == word), None)
        one = one or find_root(word, ("s",)) or word
        return one if form == "singular" else plurals.get(one) or spell(one, ["s"])
    base = base_form(word)
    verb = lexicon.irregular_verbs().get(base)
    match form:
        case "past":
            return verb.past if verb and not verb.also_regular else spell(base, ["ed"])
        case "participle":
            return verb.participle if verb else spell(base, ["ed"])
        case "third":
            return _THIRD.get(base) or spell(base, ["3s"])
        case "progressive":
            return spell(base, ["ing"])
    return base
