"""The utterances on which a model most firmly disagrees with the coders (Morley 2016, 6.9)."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from langsample.report.page import Grid, Value
from langsample.report.terminal import cell_text
from langsample.research.codings import Lineup
from langsample.research.scoring import Pair, fluent_words
from langsample.research.tally import Tally
from langsample.transcript import Layer, Transcript, Utterance
from langsample.transcript.errors import learned_errors

# A transcript's utterances beside a model's coding of one layer, at each of some sensitivities
Finder = Callable[[Transcript, Layer, Sequence[float]], Sequence[Sequence[Pair]]]
_SENSITIVITIES = (0.5, 0.003, 0.02, 0.1, 0.9, 0.98, 0.997)
_UNMARKED, _MARKED, _MAZES = "errors that may be unmarked", "codes that may be no error", "mazes"


class Suspect(NamedTuple):
    firmness: float  # at how many sensitivities the model disagrees, plus its confidence
    file: str
    given: Utterance
    found: Utterance


@dataclass
class Check:
    errors: Tally = field(default_factory=Tally)
    suspects: dict[str, list[Suspect]] = field(default_factory=lambda: defaultdict(list))

    def finding(self, name: str) -> str | None:
        tally = self.errors
        if tally.found < 10 or 2 * tally.right >= tally.found:
            return None
        return (
            f"{name} seems to leave most errors unmarked: of {tally.found:,} utterances in which"
            f" the model finds an error, {tally.right:,} have an error code. Models and measures"
            " built on its codes would under-count."
        )

    def listed(self, kind: str, most: int) -> list[Suspect]:
        return sorted(self.suspects[kind], key=lambda suspect: -suspect.firmness)[:most]

    def tables(self, name: str, most: int) -> Iterator[Grid]:
        for kind in (_UNMARKED, _MARKED, _MAZES):
            rows = [
                (f"{s.file}:{s.given.line}", cell_text(s.given), cell_text(s.found))
                for s in self.listed(kind, most)
            ]
            if rows:
                yield Grid(f"{name}: {kind}", ("Line", "As coded", "The model's coding"), rows)


def _disagreement(layer: Layer, given: Utterance, found: Utterance) -> str | None:
    if layer is Layer.MAZES:
        return _MAZES if fluent_words(given) != fluent_words(found) else None
    theirs, ours = bool(learned_errors(given)), bool(learned_errors(found))
    return None if theirs == ours else _MARKED if theirs else _UNMARKED


def check(transcripts: Sequence[Transcript], find: Finder) -> Check:
    result = Check()
    for transcript in transcripts:
        for layer in (Layer.MAZES, Layer.ERRORS):
            for pairs in zip(*find(transcript, layer, _SENSITIVITIES), strict=True):
                given, found = pairs[0]
                if layer is Layer.ERRORS:
                    result.errors.add_flags(learned_errors(given), learned_errors(found))
                if kind := _disagreement(layer, given, found):
                    firmness = sum(bool(_disagreement(layer, *pair)) for pair in pairs)
                    sure = max((s.confidence for s in found.suggestions), default=0)
                    result.suspects[kind].append(
                        Suspect(firmness + sure, transcript.file, given, found)
                    )
    return result


def counts(checks: Mapping[str, Check]) -> Grid:
    rows = [
        (n, c.errors.given, c.errors.found, c.errors.right, c.errors.items)
        for n, c in checks.items()
    ]
    header = ("Group", "With an error code", "Flagged by the model", "Both", "Of")
    return Grid("Utterances with an error", header, rows)


def overturned(reviewed: Mapping[str, Lineup], checks: Mapping[str, Check], most: int) -> Grid:
    """Table 6.21, over all the utterances and over those that were listed."""
    rows: list[list[Value]] = []
    for name, lineup in reviewed.items():
        listed = {
            (s.file, s.given.line)
            for k in (_UNMARKED, _MARKED)
            for s in checks[name].listed(k, most)
        }
        everything, chosen = Tally(), Tally()
        for file, pairs in lineup.outcome.samples:
            for before, after in pairs:
                for tally in (
                    (everything, chosen) if (file, before.line) in listed else (everything,)
                ):
                    tally.add_flags(learned_errors(before), learned_errors(after))
        for which, t in (("all", everything), ("listed above", chosen)):
            rate = None if t.agreement is None else 100 * (1 - t.agreement)
            rows.append(
                [name, which, t.items, t.given - t.right, t.found - t.right, t.given, t.found, rate]
            )
    header = ("Group", "Utterances", "Count", "Error to none", "None to error", "Errorful before")
    return Grid("Overturn rate", (*header, "Errorful after", "Percent overturned"), rows)
