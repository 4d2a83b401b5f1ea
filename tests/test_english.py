import pytest

from langsample.english.inflection import inflect, regularised
from langsample.english.spelling import find_root, spell

SLASHED = """baby/s=babies box/s=boxes horse/s=horses cookie/s=cookies bus/s=buses toy/s=toys
potato/s=potatoes shoe/s=shoes piano/s=pianos giraffe/z=giraffe's girl/s/z=girls' go/3s=goes
try/3s=tries use/3s=uses cry/ed=cried stop/ed=stopped hope/ed=hoped open/ed=opened tie/ed=tied
play/ed=played admit/ed=admitted panic/ed=panicked run/ing=running put/ing=putting
skate/ing=skating lie/ing=lying see/ing=seeing sing/ing=singing begin/ing=beginning
fix/ing=fixing fall/ing=falling eat/en=eaten take/en=taken did/n't=didn't can/'t=can't
he/h's=he's let/'us=let's they/'re=they're ice_skate/ing=ice_skating Baby/s=Babies""".split()


@pytest.mark.parametrize("pair", SLASHED)
def test_spelling_goes_both_ways(pair):
    slashed, spoken = pair.split("=")
    root, *morphemes = slashed.split("/")
    assert spell(root, morphemes) == spoken
    assert find_root(spoken, tuple(morphemes)) == root


@pytest.mark.parametrize(
    ("word", "slash", "root"),
    [
        ("travelled", "ed", "travel"),
        ("runnin", "ing", "run"),
        ("didnt", "n't", "did"),
        ("rollerskating", "ing", "rollerskate"),
        ("ring", "ing", None),
        ("red", "ed", None),
        ("kiss", "s", None),
        ("didn't", "'t", None),
    ],
)
def test_roots_of_other_spellings(word, slash, root):
    assert find_root(word, (slash,)) == root


@pytest.mark.parametrize(
    ("word", "root", "target"),
    [
        ("goed", "go", "went"),
        ("wented", "go", "went"),
        ("bestest", "good", "best"),
        ("foots", "foot", "feet"),
    ],
)
def test_over_regularised_forms(word, root, target):
    assert regularised(word) == (root, target)


@pytest.mark.parametrize("word", ["seed", "dived", "jumped", "payed", "fishes"])
def test_real_words_are_not_over_regularised(word):
    assert regularised(word) is None


def test_inflection():
    assert inflect("falls", "past") == "fell"
    assert inflect("jumping", "past") == "jumped"
    assert inflect("got", "base") == "get"
    assert inflect("have", "third") == "has"
    assert inflect("mouse", "plural") == "mice"
    assert inflect("babies", "singular") == "baby"
