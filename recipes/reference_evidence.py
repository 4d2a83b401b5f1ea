"""Does automatic coding move a child's scores, and do the percentiles tell the groups apart?"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from langsample.measures.names import LABELS
from langsample.measures.vocabulary import lexemes
from langsample.reference.comparison import compare
from langsample.reference.table import COMPARED, DIFFERENT_WORDS, Peer, ReferenceSet, too_few
from langsample.report.analysis import Analysis
from recipes.pages import table

Rows = NDArray[np.float64]
_STORIES = ("enni", "tnl", "frog")
_CUT = 100  # words


@dataclass(frozen=True)
class Case:
    """One sample, coded by reference and, if the network never saw the child, automatically."""

    task: str
    child: str
    typical: bool
    reference: Analysis
    automatic: Analysis | None


def _with_interval(statistic: Callable[[Rows], float], children: Sequence[Rows], form: str) -> str:
    """The statistic, and its 95% interval from resampling children."""
    draws = np.random.default_rng(0).integers(len(children), size=(2000, len(children)))
    with np.errstate(all="ignore"):
        values = [statistic(np.concatenate([children[i] for i in draw])) for draw in draws]
    low, high = np.nanquantile(values, (0.025, 0.975))
    return f"{statistic(np.concatenate(children)):{form}} ({low:{form}}, {high:{form}})"


def _value(analysis: Analysis, name: str) -> float | None:
    if name == DIFFERENT_WORDS:
        words = lexemes(analysis.sample)
        return len(set(words[:_CUT])) if len(words) >= _CUT else None
    measure = analysis.measures[name]
    return None if too_few(name, measure) else measure.value


def _agreement_row(name: str, cases: Sequence[Case]) -> list[object]:
    pairs: dict[str, list[tuple[float, float]]] = {}
    for case in cases:
        ours = _value(case.automatic, name) if case.automatic else None
        theirs = _value(case.reference, name)
        if ours is not None and theirs is not None:
            pairs.setdefault(case.child, []).append((ours, theirs))
    children = [np.array(rows, float) for rows in pairs.values()]
    gaps = np.diff(np.concatenate(children))
    return [
        LABELS[name] + (f" in {_CUT}" if name == DIFFERENT_WORDS else ""),
        len(gaps),
        _with_interval(lambda rows: float((rows[:, 0] - rows[:, 1]).mean()), children, "+.2f"),
        f"{np.abs(gaps).mean():.2f}",
        _with_interval(lambda rows: float(np.ravel(np.corrcoef(rows.T))[1]), children, ".3f"),
    ]


def agreement(cases: Sequence[Case]) -> str:
    stories = [case for case in cases if case.task in _STORIES]
    groups = {
        "Stories, all dev children": stories,
        "Stories, impaired dev children": [case for case in stories if not case.typical],
        "Conversation and play": [case for case in cases if case.task not in _STORIES],
    }
    tables = []
    for title, group in groups.items():
        rows = []
        for name in COMPARED:
            usable = [c for c in group if name != "maze_word_percent" or c.task in ("enni", "frog")]
            rows += [_agreement_row(name, usable)] if usable else []
        tables.append(table((title, "Samples", "Bias", "Mean gap", "r"), rows))
    return "\n\n".join(tables)


def _auc(rows: Rows) -> float:
    """The chance that an impaired child ranks below a typical one."""
    typical, impaired = rows[rows[:, 1] == 1, 0], rows[rows[:, 1] == 0, 0]
    order = np.sign(typical[:, None] - impaired[None, :])
    return float(order.mean() + 1) / 2 if order.size else np.nan


def _below_tenth(typical: bool) -> Callable[[Rows], float]:
    def share(rows: Rows) -> float:
        ranks = rows[rows[:, 1] == typical, 0]
        return float((ranks < 10).mean()) if ranks.size else np.nan

    return share


def _percentiles(cases: Sequence[Case], reference: ReferenceSet, *, automatic: bool) -> list[Rows]:
    """Each child's grammaticality percentile among the other typical children."""
    ranks: dict[str, Rows] = {}
    for case in cases:
        analysis, age = (
            case.automatic if automatic else case.reference,
            case.reference.transcript.age,
        )
        if analysis and age:
            # The table has no ids, so the child's own row is known by its numbers.
            own = Peer.from_sample(0, age, case.reference.sample, case.reference.measures)
            others = tuple(peer for peer in reference.peers if replace(peer, child=0) != own)
            assert len(others) == len(reference.peers) - case.typical
            found = compare(analysis.sample, analysis.measures, replace(reference, peers=others))
            if standing := found.standings.get("grammatical_percent"):
                ranks.setdefault(case.child, np.array([[standing.percentile, case.typical]]))
    return list(ranks.values())


def separation(cases: Sequence[Case], sets: Mapping[str, ReferenceSet]) -> str:
    rows = []
    for task in ("enni", "tnl"):
        own = [case for case in cases if case.task == task]
        dev = [case for case in own if case.automatic]
        for label, chosen in (
            ("automatic, dev", dev),
            ("reference, dev", dev),
            ("reference, all", own),
        ):
            ranks = _percentiles(chosen, sets[task], automatic=label.startswith("automatic"))
            typical = int(np.concatenate(ranks)[:, 1].sum())
            figures = (
                _with_interval(f, ranks, ".2f")
                for f in (_auc, _below_tenth(True), _below_tenth(False))
            )
            rows.append([f"`{task}`", label, f"{len(ranks) - typical}, {typical}", *figures])
    header = (
        "Set",
        "Coding, children",
        "Impaired, typical",
        "AUC",
        "Typical below the 10th",
        "Impaired below the 10th",
    )
    return table(header, rows)
