"""Choose a child's peers by age."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from statistics import fmean

from langsample.reference.table import Peer
from langsample.transcript import Age

FEWEST_PEERS = 20
_NEAR, _WIDE = 6, 12  # months either way


def _within(peers: Iterable[Peer], age: Age, months: int) -> list[Peer]:
    """A child who was sampled several times counts once, by the sample nearest in age."""
    nearest: dict[int, Peer] = {}
    for peer in sorted(peers, key=lambda peer: (abs(peer.months - age.months), peer.months)):
        if abs(peer.months - age.months) <= months:
            nearest.setdefault(peer.child, peer)
    return list(nearest.values())


def choose(peers: Sequence[Peer], age: Age) -> tuple[list[Peer], str | None]:
    """The peers within six months, or twelve if those are too few, and why they will not do."""
    chosen = _within(peers, age, _NEAR)
    if len(chosen) < FEWEST_PEERS:
        chosen = _within(peers, age, _WIDE)
    if len(chosen) < FEWEST_PEERS:
        return chosen, f"only {len(chosen)} peers within a year of {age}; {FEWEST_PEERS} are needed"
    mean = fmean(peer.months for peer in chosen)
    if abs(mean - age.months) > _NEAR:
        return chosen, f"the peers average {Age(round(mean))}, over six months from {age}"
    return chosen, None


def ages_served(peers: Sequence[Peer]) -> tuple[tuple[int, int], ...]:
    """The ranges of ages, in months, that have enough peers."""
    ages = [peer.months for peer in peers]
    span = range(max(min(ages) - _NEAR, 0), max(ages) + _NEAR + 1)
    runs = groupby(span, lambda months: choose(peers, Age(months))[1] is None)
    served = (list(run) for enough, run in runs if enough)
    return tuple((run[0], run[-1]) for run in served)
