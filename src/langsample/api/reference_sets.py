"""Build a reference set from the analyses of typical children."""

from collections.abc import Iterable
from dataclasses import replace

from langsample.reference.peers import ages_served
from langsample.reference.table import Description, Peer, ReferenceSet
from langsample.report.analysis import Analysis
from langsample.transcript import InputError


def build_reference(about: Description, samples: Iterable[tuple[str, Analysis]]) -> ReferenceSet:
    """`samples` pairs each analysis with a key that is the same for one child's samples.

    Where `about` leaves them blank, the ages served and the way of coding are filled in.
    """
    children: dict[str, list[Peer]] = {}
    models: set[str] = set()
    codings: set[str] = set()
    for child, analysis in samples:
        transcript = analysis.transcript
        if transcript.age is None:
            fix = "State it in the file's header, or in a --sheet."
            raise InputError(transcript.file, "A peer needs an age, and this has none.", fix)
        peer = Peer.from_sample(0, transcript.age, analysis.sample, analysis.measures)
        children.setdefault(child, []).append(peer)
        models.update(filter(None, (transcript.model or "").split("+")))
        codings.update(
            f"{k.replace('_', ' ')} {source}" for k, source in transcript.sources.items()
        )
    if not children:
        raise InputError("", "There is no sample to build a reference set from.")
    # In order of age, so that no row can be traced to a file by its place.
    ordered = sorted(
        children.values(), key=lambda rows: [(p.months, *p.values.values()) for p in rows]
    )
    peers = tuple(replace(peer, child=n) for n, rows in enumerate(ordered, 1) for peer in rows)
    about = replace(
        about,
        title=about.title or about.name,
        ages=about.ages or ages_served(peers),
        coding=about.coding or "; ".join(sorted(codings)).capitalize() + ".",
    )
    return ReferenceSet(about, "+".join(sorted(models)) or None, peers, analysis.sample.settings)
