"""Spelling rules between a spoken form and SALT's root plus slashes: `running` and `run/ing`."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from langsample.english import lexicon
from langsample.english.words import WITH_APOSTROPHE

CONTRACTIONS = {
    **{ending: ending for ending in ("n't", "'t", "'s", "'re", "'m", "'ll", "'d", "'ve")},
    "h's": "'s",
    "h'd": "'d",
    "d's": "'s",
    "d'd": "'d",
    "'us": "'s",
}
STANDARD_SLASHES = ("s", "z", "3s", "ed", "en", "ing", *CONTRACTIONS)
_ONE_SHORT_SYLLABLE = re.compile(r"(?:[^aeiou]*|s?qu)[aeiou][bdfgklmnprstvz]")
_O_TAKES_ES = frozenset({"go", "do", "echo", "hero", "potato", "tomato", "mosquito", "volcano"})
_KEEPS_E = re.compile(r"(?:ee|oe|ye|^be|^singe)$")
_CONSONANT_Y = re.compile(r"[^aeiou]y$")


def spell(root: str, morphemes: Iterable[str]) -> str:
    """The spoken form of a root with its slashes. Omitted morphemes add nothing."""
    for morpheme in morphemes:
        if not morpheme.startswith("*"):
            root = _attach(root, morpheme.lower())
    return root


def _attach(root: str, morpheme: str) -> str:
    low = root.lower()
    if morpheme in CONTRACTIONS:
        shares_n = morpheme == "n't" and low == "can"
        return root + ("'t" if shares_n else CONTRACTIONS[morpheme])
    if morpheme == "z":
        return root + ("'" if low.endswith("s") and low not in lexicon.ranks("nouns") else "'s")
    if morpheme in ("s", "3s"):
        if _CONSONANT_Y.search(low):
            return root[:-1] + "ies"
        hisses = low.endswith(("s", "x", "z", "ch", "sh")) and low != "stomach"
        return root + ("es" if hisses or low in _O_TAKES_ES else "s")
    if morpheme == "en" and low in lexicon.irregular_verbs():
        participle = lexicon.irregular_verbs()[low].participle
        if participle.endswith("n"):
            return root[0] + participle[1:]
    if morpheme == "ing" and low.endswith("ie"):
        return root[:-2] + "ying"
    if morpheme == "ing" and _KEEPS_E.search(low):
        return root + morpheme
    if morpheme in ("ed", "ing", "en", "er", "est", "y"):
        return _before_vowel(root, morpheme) + morpheme
    return root + morpheme


def _before_vowel(root: str, ending: str) -> str:
    low = root.lower()
    last = low.rpartition("_")[2]
    if low.endswith("e"):
        return root[:-1]
    if ending != "ing" and _CONSONANT_Y.search(low):
        return root[:-1] + "i"
    if low.endswith("ic"):
        return root + "k"
    if _ONE_SHORT_SYLLABLE.fullmatch(last) or last in lexicon.ranks("doubling"):
        return root + root[-1]
    return root


def stems(word: str, morpheme: str) -> Iterator[str]:
    """Every root that could lie under `word`, misspellings allowed, the likelier shapes first."""
    if morpheme in ("s", "3s") and word.endswith("s") and not word.endswith(("ss", "'s")):
        if word.endswith("ies"):
            yield word[:-3] + "y"
        if word.endswith(("sses", "xes", "zzes", "ches", "shes")):
            yield word[:-2]
        yield word[:-1]
        if word.endswith("es"):
            yield word[:-2]
    elif morpheme in ("ed", "ing", "en"):
        ending = "in" if morpheme == "ing" and word.endswith("in") else morpheme
        stem = word.removesuffix(ending)
        if stem == word or not re.search("[aeiouy]", stem):
            return
        if stem.endswith("i"):
            yield stem[:-1] + "y"
        doubled = stem[-1:] == stem[-2:-1]
        if doubled and stem[-1] not in "lsfz":
            yield stem[:-1]
        yield from (stem + "e", stem) if stem[-1] in "cuv" else (stem, stem + "e")
        if doubled or stem.endswith("ick"):
            yield stem[:-1]
        if stem.endswith("y"):
            yield stem[:-1] + "ie"


@lru_cache(maxsize=50_000)
def find_root(word: str, morphemes: tuple[str, ...]) -> str | None:
    """The dictionary root of `word` under these slashes, or None if its spelling denies them."""
    root: str | None = WITH_APOSTROPHE.get(word.lower(), word.lower())
    for morpheme in reversed(morphemes):
        root = root and _detach(root, morpheme)
    if not root:
        return None
    shared = next((i for i, c in enumerate(root) if word[i : i + 1].lower() != c), len(root))
    return word[:shared] + (root[shared:].upper() if word.isupper() else root[shared:])


def _detach(word: str, morpheme: str) -> str | None:
    if morpheme == "z" and word.endswith("s'"):
        return word[:-1]
    if morpheme == "z" or morpheme in CONTRACTIONS:
        ending = CONTRACTIONS.get(morpheme, "'s")
        if ending.endswith("'t") and (word == "can't") != (ending == "'t"):
            return None
        return word.removesuffix(ending) if word.endswith(ending) else None
    head, joint, last = re.split(r"([_-]|^)(?=[^_-]*$)", word, maxsplit=1)
    known = lexicon.ranks("nouns" if morpheme == "s" else "verbs")
    candidates = list(stems(last, morpheme))
    listed = sorted((stem for stem in candidates if stem in known), key=known.__getitem__)
    exact = [stem for stem in candidates if _attach(stem, morpheme) == last]
    # An unlisted compound, such as "rollerskating", is spelled like its last part.
    compounds = [s for s in candidates if any(s[i:] in known for i in range(2, len(s) - 3))]
    best = [stem for stem in listed if stem in exact] or listed or compounds or exact
    return head + joint + best[0] if best and len(best[0]) > 1 else None
