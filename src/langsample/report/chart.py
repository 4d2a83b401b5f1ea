"""Where to draw the child and each peer, on one strip for each measure."""

from collections import Counter
from dataclasses import dataclass

from langsample.measures.names import shown
from langsample.reference.comparison import Standing
from langsample.report.analysis import Analysis
from langsample.report.summary import USUAL, ordinal
from langsample.report.tables import standing_label

WIDTH, MARGIN = 400, 14
_MIDDLE, _SPREAD, _DOT = 17, 12, 4


@dataclass(frozen=True)
class Strip:
    label: str
    value: str
    percentile: str
    child: float
    interval: tuple[float, float]
    usual: tuple[float, float]
    peers: list[tuple[float, float]]
    ends: tuple[str, str]


def _strip(name: str, standing: Standing) -> Strip:
    peers = standing.peers
    low, high = min(peers[0], standing.interval[0]), max(peers[-1], standing.interval[1])
    if name == "different_words":
        low, high = int(low), int(high + 0.999)

    def x(value: float) -> float:
        share = (value - low) / (high - low) if high > low else 0.5
        return round(MARGIN + share * (WIDTH - 2 * MARGIN), 1)

    # Peers who would overlap are fanned out above and below the line.
    columns = [round(x(peer) / _DOT) for peer in peers]
    sizes, placed = Counter(columns), Counter[int]()
    dots = []
    for peer, column in zip(peers, columns, strict=True):
        step = min(_DOT + 0.5, 2 * _SPREAD / sizes[column])
        dots.append(
            (x(peer), round(_MIDDLE + (placed[column] - (sizes[column] - 1) / 2) * step, 1))
        )
        placed[column] += 1
    # The band ends where the report's words change: at the last peer inside the usual range.
    usual = [peer for peer in peers if USUAL[0] <= standing.rank(peer) <= USUAL[1]]
    first, last = usual[0], usual[-1]
    return Strip(
        standing_label(name, standing),
        shown(name, standing.value),
        ordinal(standing.percentile),
        x(standing.value),
        (x(standing.interval[0]), x(standing.interval[1])),
        (x(first), x(last)),
        dots,
        (shown(name, low), shown(name, high)),
    )


def strips(analysis: Analysis) -> list[Strip]:
    """MLU in words is left to the table, since it repeats MLU in morphemes."""
    return [_strip(name, s) for name, s in analysis.standings.items() if name != "mlu_words"]
