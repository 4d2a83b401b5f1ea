"""Rebuild the lists of dictionary roots from WordNet 3.0 (Debian: wordnet-base).

python -m recipes.word_lists /usr/share/wordnet
"""

import re
import sys
from collections import Counter
from pathlib import Path

DATA = Path(__file__).parents[1] / "src/langsample/english/data"
CREDIT = "# From WordNet 3.0, (c) 2006 Princeton University: see NOTICE. {}\n"

# Any other noun is found by taking off its -s, so it need not be listed.
AMBIGUOUS_NOUN = re.compile(r"(ie|[^aeiou]y|[sxzo]e?|[cs]he?)$")
# Children's words that WordNet lacks, or knows only in the other spelling.
CHILD_NOUNS = ["doggy", "cookie", "birdie", "horsie", "ducky", "fishy", "froggy", "piggy", "owie"]


def lemmas(wordnet: Path, part: str, sense_type: str) -> list[str]:
    """One-word lemmas, the most often tagged first."""
    counts: Counter[str] = Counter()
    for row in (wordnet / "cntlist.rev").read_text().splitlines():
        key, _, count = row.split()
        lemma, _, sense = key.partition("%")
        if sense.startswith(sense_type):
            counts[lemma] += int(count)
    words = re.findall(r"^([a-z]{2,}) ", (wordnet / f"index.{part}").read_text(), re.MULTILINE)
    return sorted(words, key=lambda word: (-counts[word], word))


def doubling(wordnet: Path) -> list[str]:
    """Longer verbs that double their last letter. A final l only does in British spelling."""
    pairs = (row.split()[:2] for row in (wordnet / "verb.exc").read_text().splitlines())
    verbs = {base for form, base in pairs if form == base + base[-1] + "ing" and base.isalpha()}
    stressed = re.compile(r"(?:[^ls]|pel|trol|rebel|excel)$")
    longer = re.compile(r"[aeiou].*[^aeiou].*[aeiou]")
    unstressed = {"benefit", "rivet", "gallop", "worship", "combat", "ricochet"}
    return sorted(v for v in verbs - unstressed if stressed.search(v) and longer.search(v))


def main(wordnet: Path) -> None:
    nouns = [noun for noun in lemmas(wordnet, "noun", "1") if AMBIGUOUS_NOUN.search(noun)]
    # WordNet lists some plurals, such as "glasses", as lemmas of their own.
    nouns = [noun for noun in nouns if not re.search(r"[^sui]s$", noun) or noun in ("gas", "lens")]
    lists = {
        "verbs": ("Commonest first.", lemmas(wordnet, "verb", "2")),
        "nouns": ("Those whose plural hides the root.", list(dict.fromkeys(CHILD_NOUNS + nouns))),
        "doubling": ("Verbs that double the last letter.", doubling(wordnet)),
    }
    for name, (about, words) in lists.items():
        (DATA / f"{name}.txt").write_text(CREDIT.format(about) + "\n".join(words) + "\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
