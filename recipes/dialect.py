"""How many automatic error flags on the Hall files does `--dialect aae` turn into `[D]`?

python -m recipes.dialect DATA [--show N] [--write]
"""

import argparse
import random
from collections import Counter
from pathlib import Path

import langsample
from langsample.annotation.dialect import recode_aae
from langsample.formats.records import as_saved
from langsample.formats.salt.write import utterance_text
from langsample.report.explain import reason
from langsample.transcript.errors import find_errors
from recipes import corpora
from recipes.pages import publish


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--show", type=int, default=0, help="print some utterances still flagged")
    parser.add_argument("--write", action="store_true")
    arguments = parser.parse_args()
    samples = corpora.load(arguments.data, None, {"Hall"})
    everything = langsample.Coding(complete=("mazes", "errors"))
    transcripts = (langsample.annotate(sample.reference.bare(), everything) for sample in samples)
    coded = [utterance for transcript in transcripts for utterance in transcript.target_utterances]
    flags = sum(len(find_errors(utterance)) for utterance in coded)
    still = [utterance for utterance in map(recode_aae, coded) if find_errors(utterance)]
    left = Counter(reason(e.code, "any") for utterance in still for e in find_errors(utterance))
    for utterance in random.Random(0).sample(still, arguments.show):
        print(utterance_text(as_saved(utterance)))
    recoded = flags - left.total()
    kinds = "; ".join(f"{kind}, {number}" for kind, number in left.most_common(4))
    text = (
        f"In {len(coded):,} utterances the network flags {flags:,} errors. The setting turns"
        f" {recoded:,} of them ({recoded / flags:.0%}) into `[D]`."
        f" The commonest that remain: {kinds}."
    )
    publish("accuracy.md", {"dialect": text}, write=arguments.write)


if __name__ == "__main__":
    main()
