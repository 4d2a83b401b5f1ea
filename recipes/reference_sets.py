"""Rebuild the shipped reference sets, and test them. Run this whenever the weights change.

python -m recipes.reference_sets DATA [--write]

--write saves the sets in the package, and the figures in docs/peers.md.
"""

import argparse
from dataclasses import replace
from pathlib import Path

import langsample
from langsample.api.reference_sets import build_reference
from langsample.reference.catalogue import FOLDER
from langsample.report.analysis import Analysis
from langsample.transcript import Format, Layer, Transcript, Utterance
from recipes import corpora, reference_evidence
from recipes.pages import publish, table
from recipes.reference_descriptions import SETS


def _labelled_part(sample: corpora.Sample) -> Transcript:
    """Of a conversation, only the opening has error labels."""
    transcript = sample.reference
    if sample.collection != "conversation":
        return transcript
    lines = enumerate(transcript.lines)
    last = max(i for i, u in lines if isinstance(u, Utterance) and Layer.ERRORS in u.judged)
    return replace(transcript, lines=transcript.lines[: last + 1])


def by_reference(sample: corpora.Sample) -> Analysis:
    """Only what the corpus and the label files leave unjudged is coded automatically."""
    everything = langsample.Coding(complete=(Layer.MAZES, Layer.MORPHEMES, Layer.ERRORS))
    return langsample.analyze(_labelled_part(sample), everything)


def automatically(sample: corpora.Sample) -> Analysis:
    """As if the bare words had been typed, one utterance a line."""
    return langsample.analyze(replace(_labelled_part(sample).bare(), format=Format.TEXT))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--write", action="store_true")
    arguments = parser.parse_args()
    names = {about.tasks[0]: about.name for about in SETS}
    cases = [
        reference_evidence.Case(
            names[sample.task],
            sample.child,
            sample.group == "TD",
            by_reference(sample),
            automatically(sample) if sample.split == "dev" else None,
        )
        for sample in corpora.load(arguments.data, None)
        if sample.task in names
    ]
    sets = {}
    for about in SETS:
        typical = ((c.child, c.reference) for c in cases if c.task == about.name and c.typical)
        sets[about.name] = build_reference(about, typical)
        if arguments.write:
            (FOLDER / f"{about.name}.json").write_text(sets[about.name].to_text(), encoding="utf-8")
    rows = [
        (f"`{name}`", s.about.title, s.ages, s.children, s.about.origin) for name, s in sets.items()
    ]
    sections = {
        "sets": table(("Name", "Task", "Ages", "Children", "From"), rows),
        "agreement": reference_evidence.agreement(cases),
        "separation": reference_evidence.separation(cases, sets),
    }
    publish("peers.md", sections, write=arguments.write)


if __name__ == "__main__":
    main()
