"""Errors and revisions put into correct speech, so that the network meets them among more words.

Each rule looks at one word and its neighbours, and gives the slips that children make there.
"""

import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from langsample.annotation.network.heads import DELETE, ERROR_HEADS, FORM, NONE, YES, Head
from langsample.english import lexicon
from langsample.english.inflection import base_form, inflect, regularised
from langsample.english.spelling import find_root, spell
from langsample.english.words import COMMON, FINITE_BE
from langsample.methods.neural.examples import Example, Labels

_CLAUSE_OPENERS = {"", "and", "then", "so", "but", "because", "when", "now", "if"}
_SUBJECTS = {"i", "you", "he", "she", "it", "we", "they"}
_ARTICLES = {"a", "an", "the"}
_BEFORE_NOUNS = {*_ARTICLES, "his", "her", "my", "your", "their"}
_NUMBERS = {"two", "three", "four", "five", "six", "many", "these", "those"}
_AUXILIARIES = {"didn't", "doesn't", "don't", "can't", "couldn't", "can", "could", "will", "gonna"}
_TAKE_TO = {"want", "try", "need", "go", "like", "have", "decide", "suppose", "forget"}
_WRONG_CASE = {"he": "him", "she": "her", "they": "them", "i": "me"}
_WRONG_NUMBER = {"is": "are", "are": "is", "was": "were", "were": "was", "doesn't": "don't"}
_CONTRACTED = {"s": "is", "re": "are", "m": "am"}
_PREPOSITIONS = {"to": "at", "at": "on", "of": "to", "with": "of", "for": "of", "into": "of"}
_NEED_NO_ARTICLE = set(
    """air baby bed bread breakfast cake candy cheese chocolate church class coffee dinner dirt fire
    fish food fruit fun grass ground hair help home ice juice last lunch meat milk money music next
    night other paper people pizza police rain sand school snow soup space stuff sugar tea time
    town tv water work""".split()
)


@dataclass(frozen=True)
class Slip:
    """`said` takes the word's place. `edit` is on its first word; `omitted` follows its last."""

    said: tuple[str, ...]
    edit: str = NONE
    target: str | None = None
    omitted: str | None = None


Near = Callable[[int], str]  # the word at this distance, or nothing past either end


def _is_noun(word: str) -> bool:
    """Whether a word that follows a determiner is likely to be a singular count noun."""
    plural = word.endswith("s") or word in lexicon.irregular_plurals().values()
    closed = word in COMMON - {"boy", "girl", "car"} or word in _NUMBERS
    return word.isalpha() and not (plural or closed or word in _NEED_NO_ARTICLE)


def _verb_slips(near: Near) -> Iterator[Slip]:
    word, base = near(0), base_form(near(0))
    if base not in lexicon.ranks("verbs") or base == "be" or word in FINITE_BE:
        return
    past, irregular = inflect(base, "past"), base in lexicon.irregular_verbs()
    noun_subject = _is_noun(near(-1)) and near(-2) in _BEFORE_NOUNS and not near(-4)
    singular = near(-1) in ("he", "she") or (noun_subject and near(-3) in _CLAUSE_OPENERS)
    if word == base:
        if near(-1) in _AUXILIARIES and past != base:
            yield Slip((past,), "EW", FORM + "base")
    elif word == past and (singular or near(-1) in _SUBJECTS):
        if regularised(wrong := spell(base, ["ed"])):
            yield Slip((wrong,), "EO", FORM + "past")
        if singular and word != "got":
            yield Slip((base,), "EW", FORM + "past") if irregular else Slip((base,), "/*ed")
    elif word == inflect(base, "third") and singular:
        own_form = base in ("have", "do")
        yield Slip((base,), "EW", FORM + "third") if own_form else Slip((base,), "/*3s")
    elif word == inflect(base, "progressive") and near(-1) in FINITE_BE:
        yield Slip((base,), "/*ing")


def _omissions(near: Near) -> Iterator[Slip]:
    word, (host, _, clitic) = near(0), near(0).partition("'")
    gone = Slip((), omitted=word)
    if not near(1):
        return
    counted = _is_noun(near(1)) and not near(2).endswith("s")
    if word in _ARTICLES and counted and near(-1) not in _CLAUSE_OPENERS:
        yield gone
    if word in FINITE_BE and near(-1) not in _CLAUSE_OPENERS and near(1) not in _SUBJECTS:
        yield gone
    if clitic in _CONTRACTED and host in {*_SUBJECTS, "that"} and near(1) not in ("got", "been"):
        yield Slip((host,), omitted=_CONTRACTED[clitic])
    if word == "to" and base_form(near(-1)) in _TAKE_TO and near(-1) not in ("go", "like"):
        yield gone
    if word in ("at", "of", "with", "to") and near(-1) and near(1) in _BEFORE_NOUNS:
        yield gone
    if word in ("do", "did") and near(-1) in ("what", "where", "why") and near(1) in _SUBJECTS:
        yield gone


def _wrong_words(near: Near) -> Iterator[Slip]:
    word = near(0)
    if word in _WRONG_CASE and near(-1) in _CLAUSE_OPENERS and near(1) != "and" and not near(-3):
        yield Slip((_WRONG_CASE[word],), "EP", word)
    if word in _WRONG_NUMBER and near(-1) in {*_SUBJECTS, "that", "this"}:
        yield Slip((_WRONG_NUMBER[word],), "EW", word)
    if word == "an":
        yield Slip(("a",), "EW", word)
    if word in _PREPOSITIONS and near(1) in _BEFORE_NOUNS:
        yield Slip((_PREPOSITIONS[word],), "EW", word)
    one = find_root(word, ("s",))
    if one and _is_noun(one) and near(-1) in _NUMBERS:
        yield Slip((one,), "/*s")
    if _is_noun(word) and near(-1) == "a" and not near(1):
        yield Slip((inflect(word, "plural"),), "EW", FORM + "singular")


def _extra_words(near: Near) -> Iterator[Slip]:
    word, verb = near(0), lexicon.irregular_verbs().get(base_form(near(0)))
    if verb and word == verb.past != verb.participle and near(-1) in ("he", "she", "it"):
        yield Slip(("was", word), DELETE)
    if word in _ARTICLES and base_form(near(-1)) in ("get", "take", "drop", "want", "find"):
        yield Slip(("it", word), DELETE)
    if word in ("some", "two", "another", "his", "her") and _is_noun(near(1)) and near(-1):
        yield Slip(("a", word), DELETE)


_RULES = (_verb_slips, _omissions, _wrong_words, _extra_words)
_RULE_WEIGHTS = (4, 4, 2, 1)


def _some_slip(item: Example, rng: random.Random) -> tuple[int, Slip] | None:
    words, edits = item.passage.words, item.labels[Head.EDIT]
    fluent = [i for i in range(len(words)) if edits[i] is not None]
    (rule,) = rng.choices(_RULES, _RULE_WEIGHTS)
    found = []
    for at, i in enumerate(fluent):

        def near(offset: int, at: int = at) -> str:
            return words[fluent[at + offset]] if 0 <= at + offset < len(fluent) else ""

        if fluent[at + 1 : at + 2] in ([], [i + 1]):
            found += [(i, slip) for slip in rule(near)]
    return rng.choice(found) if found else None


def _spliced(item: Example, start: int, stop: int, said: Sequence[str], fluent: bool) -> Example:
    """The example with other words in a span, labelled as correct or else as a maze."""
    words = item.passage.words
    new = {Head.EDIT: NONE, Head.OMISSION: NONE, Head.MAZE: NONE} if fluent else {Head.MAZE: YES}
    labels: Labels = {
        head: [*slots[:start], *[new.get(head)] * len(said), *slots[stop:]]
        for head, slots in item.labels.items()
        if head in (*ERROR_HEADS, Head.MAZE, Head.UTTERANCE_CODE)
    }
    return Example(replace(item.passage, words=(*words[:start], *said, *words[stop:])), labels)


def is_correct(item: Example) -> bool:
    wrong = item.teaches(Head.ERRORFUL) or item.teaches(Head.UTTERANCE_CODE)
    whole = len(item.passage.words) > 2 and item.passage.end != "..."
    return Head.EDIT in item.labels and whole and not wrong


def with_error(item: Example, rng: random.Random) -> Example | None:
    """A correct example with one error in it, unless the rule that was drawn has no place here."""
    if not (found := _some_slip(item, rng)):
        return None
    i, slip = found
    result = _spliced(item, i, i + 1, slip.said, fluent=True)
    if slip.omitted:
        result.labels[Head.OMISSION][i + len(slip.said)] = YES
        result.labels[Head.OMITTED][i + len(slip.said)] = slip.omitted
    else:
        result.labels[Head.EDIT][i], result.labels[Head.TARGET][i] = slip.edit, slip.target
    result.labels[Head.ERRORFUL][-1] = YES
    return result


def with_revision(item: Example, rng: random.Random) -> Example | None:
    """A correct example in which a slip is made and then mended: `(he goed) he went`."""
    if Head.MAZE not in item.labels or not (found := _some_slip(item, rng)):
        return None
    (i, slip), words = found, item.passage.words
    start = max(i - rng.randint(1, 3), 0)
    if any(item.labels[Head.MAZE][start : i + 2]):
        return None
    attempt = (*words[start:i], *slip.said, *(words[i + 1 : i + 2] if slip.omitted else ()))
    return _spliced(item, start, start, attempt, fluent=False)
