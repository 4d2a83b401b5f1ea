"""A reference set: one row of numbers for each sample of a typical child, with no text or ids."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Self

from langsample.measures.measure import Measure
from langsample.measures.sample import Sample
from langsample.measures.vocabulary import lexemes
from langsample.transcript import DEFAULT_SETTINGS, Age, InputError, Settings

VERSION = 1
DIFFERENT_WORDS = "different_words"
COMPARED = (
    "mlu_morphemes",
    "mlu_words",
    "subordination_index",
    DIFFERENT_WORDS,
    "grammatical_percent",
    "finite_verb_percent",
    "maze_word_percent",
)
ERROR_BASED = frozenset({"grammatical_percent", "finite_verb_percent"})
CUTS = range(25, 501, 25)  # lengths in words at which different words are kept
FEWEST = 10  # utterances, or contexts, below which a share says too little


@dataclass(frozen=True)
class Peer:
    """`child` is a serial number that only shows which rows are of one child."""

    child: int
    months: int
    values: Mapping[str, float]
    different_words: tuple[int, ...]  # in the first 25, 50, ... words

    @classmethod
    def from_sample(
        cls, child: int, age: Age, sample: Sample, measures: Mapping[str, Measure]
    ) -> Self:
        words = lexemes(sample)
        values = {
            name: round(measure.value, 4)
            for name in COMPARED
            if name != DIFFERENT_WORDS
            and (measure := measures[name]).value is not None
            and not too_few(name, measure)
        }
        curve = tuple(len(set(words[:cut])) for cut in CUTS if cut <= len(words))
        return cls(child, age.months, values, curve)


def too_few(name: str, measure: Measure) -> str | None:
    """Why a measure rests on too little to be compared, if it does."""
    if name == "finite_verb_percent":
        return (
            f"under {FEWEST} obligatory contexts" if (measure.denominator or 0) < FEWEST else None
        )
    return f"under {FEWEST} utterances" if len(measure.parts) < FEWEST else None


@dataclass(frozen=True)
class Description:
    """What a clinician must know to use a set. `tasks` are further names that select it."""

    name: str
    title: str = ""
    elicitation: str = ""
    origin: str = ""  # country and decade
    coding: str = ""
    credit: str = ""
    tasks: tuple[str, ...] = ()
    ages: tuple[tuple[int, int], ...] = ()  # the ranges it serves, in months
    not_compared: Mapping[str, str] = field(default_factory=dict)  # measure, and why


@dataclass(frozen=True)
class ReferenceSet:
    about: Description
    model: str | None
    peers: tuple[Peer, ...]
    rule: Settings = DEFAULT_SETTINGS  # for the peers' analysis set

    @property
    def children(self) -> int:
        return len({peer.child for peer in self.peers})

    @property
    def ages(self) -> str:
        ranges = [f"{Age(low)} to {Age(high)}" for low, high in self.about.ages]
        return ", ".join(ranges) or "no age yet"

    def serves(self, age: Age) -> bool:
        return any(low <= age.months <= high for low, high in self.about.ages)

    def to_text(self) -> str:
        rule = {
            "keep_incomplete": self.rule.keep_incomplete,
            "keep_unintelligible": self.rule.keep_unintelligible,
            "leave_out_codes": sorted(self.rule.leave_out_codes),
        }
        facts = {"version": VERSION, **asdict(self.about), "model": self.model}
        head = json.dumps(facts | {"analysis_set": rule}, indent=1)
        rows = ",\n".join(json.dumps(asdict(peer), separators=(",", ":")) for peer in self.peers)
        return f'{head[:-2]},\n "peers": [\n{rows}\n]}}\n'

    @classmethod
    def load(cls, path: Path) -> Self:
        try:
            data = json.loads(path.read_bytes())
            newer = data.pop("version") > VERSION
            if not newer:
                peers = tuple(map(_peer, data.pop("peers")))
                model, rule = data.pop("model"), data.pop("analysis_set")
                rule["leave_out_codes"] = frozenset(map(str, rule["leave_out_codes"]))
                data["ages"] = tuple((int(low), int(high)) for low, high in data["ages"])
                data["tasks"], data["not_compared"] = (
                    tuple(data["tasks"]),
                    dict(data["not_compared"]),
                )
                return cls(Description(**data), model, peers, Settings(**rule))
        except (OSError, ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
            fix = "Make one with: langsample reference build."
            raise InputError(str(path), "This is not a reference set.", fix) from error
        raise InputError(str(path), "This reference set needs a newer langsample.", "Upgrade it.")


def _peer(row: Mapping[str, object]) -> Peer:
    match row:
        case {
            "child": int(child),
            "months": int(months),
            "values": dict(values),
            "different_words": list(curve),
        }:
            numbers = {name: float(value) for name, value in values.items()}
            return Peer(child, months, numbers, tuple(map(int, curve)))
    raise ValueError(row)
