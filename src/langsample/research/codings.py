"""Two codings of the same transcripts: line them up, and see how far they agree (Morley 5.1.3)."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from pathlib import PurePath

from langsample.report.page import Block, Grid, Value
from langsample.report.terminal import cell_text
from langsample.research import comparison
from langsample.research.evaluation import Outcome, is_scored, without_part_words
from langsample.research.scoring import Pair, fluent_words, slashes
from langsample.transcript import InputError, Layer, Transcript, Utterance
from langsample.transcript.errors import error_places


def _shared_ending(first: str, second: str) -> int:
    a, b = (PurePath(f.lower()).with_suffix("").parts[::-1] for f in (first, second))
    return next((i for i, (x, y) in enumerate(zip(a, b, strict=False)) if x != y), len(a))


def partners(
    firsts: Sequence[Transcript], seconds: Sequence[Transcript]
) -> list[Transcript | None]:
    """For each transcript, the other of the same name. Folders tell apart those that share one."""
    if len(firsts) == len(seconds) == 1:
        return [seconds[0]]
    by_name: dict[str, list[Transcript]] = {}
    for second in seconds:
        by_name.setdefault(PurePath(second.file).stem.lower(), []).append(second)
    found: list[Transcript | None] = []
    for first in firsts:
        alike = by_name.get(PurePath(first.file).stem.lower(), [])
        ranks = [(_shared_ending(first.file, t.file), t.target == first.target) for t in alike]
        if ranks and ranks.count(max(ranks)) > 1:
            raise InputError(first.file, "Several of the other files have this name.", "Keep one.")
        found.append(alike[ranks.index(max(ranks))] if ranks else None)
    if not any(found):
        raise InputError(
            "", "No two files have the same name.", "Name both codings of a sample alike."
        )
    return found


def _said(utterance: Utterance) -> tuple[str, ...]:
    return tuple(word.text.lower() for word in utterance.spoken)


def _matches(first: Sequence[Utterance], second: Sequence[Utterance]) -> dict[int, Utterance]:
    """For each of the first that has the same words in the second, that utterance."""
    matcher = SequenceMatcher(None, list(map(_said, first)), list(map(_said, second)), False)
    return {
        a + i: second[b + i] for a, b, size in matcher.get_matching_blocks() for i in range(size)
    }


def _scored(transcript: Transcript) -> list[Utterance]:
    return list(filter(is_scored, without_part_words(transcript).target_utterances))


def _with_mazes_of(given: Utterance, found: Utterance) -> Utterance:
    """`(i went) i went` and `i went (i went)` leave the same words, and so agree."""
    alike = all(
        bool(a.maze) == bool(b.maze) for a, b in zip(given.spoken, found.spoken, strict=True)
    )
    if alike or fluent_words(given) != fluent_words(found):
        return found
    outside, words = iter(word for word in found.words if not word.maze), []
    for word in given.spoken:
        words.append(word if word.maze else next(outside))
        while not words[-1].spoken:
            words.append(next(outside))
    return replace(found, words=(*words, *outside))


@dataclass(frozen=True)
class Lineup:
    outcome: Outcome
    typed: list[Pair]  # the same pairs, each with its own mazes
    notes: list[str]


def line_up(firsts: Sequence[Transcript], seconds: Sequence[Transcript]) -> Lineup:
    outcome, typed, unmatched, alone = Outcome("second coding"), [], 0, []
    others = partners(firsts, seconds)
    for first, second in zip(firsts, others, strict=True):
        if second is None:
            alone.append(first.file)
            continue
        utterances = _scored(first)
        pairs = [(utterances[i], u) for i, u in _matches(utterances, _scored(second)).items()]
        outcome.samples.append((first.file, [(a, _with_mazes_of(a, b)) for a, b in pairs]))
        typed += pairs
        unmatched += len(utterances) - len(pairs)
    used = set(map(id, others))
    alone += [second.file for second in seconds if id(second) not in used]
    if not typed:
        raise InputError("", "The two codings have no utterance with the same words.")
    notes = [f"Utterances compared: {len(typed):,}. Pairs of files: {len(outcome.samples):,}."]
    if unmatched:
        notes.append(f"Left out, as the second coding has other words: {unmatched:,} utterances.")
    if alone:
        notes.append(f"Left out, with no partner of the same name: {', '.join(alone)}.")
    return Lineup(outcome, typed, notes)


def with_nearest_references(
    outcome: Outcome, others: Sequence[Sequence[Transcript | None]]
) -> Outcome:
    """Score each utterance's mazes by the nearest reference (Fitzgerald et al., equation 2)."""
    samples = []
    for (file, pairs), transcripts in zip(outcome.samples, zip(*others, strict=True), strict=True):
        given = [pair[0] for pair in pairs]
        matches = [_matches(given, _scored(other)) for other in transcripts if other]
        nearest = [
            (_nearest(a, b, [match[i] for match in matches if i in match]), b)
            for i, (a, b) in enumerate(pairs)
        ]
        samples.append((file, nearest))
    return Outcome(outcome.name, samples, outcome.sweep)


def _nearest(given: Utterance, found: Utterance, others: Sequence[Utterance]) -> Utterance:
    def distance(reference: Utterance) -> tuple[bool, int]:
        both = zip(reference.spoken, found.spoken, strict=True)
        differing = sum(bool(a.maze) != bool(b.maze) for a, b in both)
        return fluent_words(reference) != fluent_words(found), differing

    mazes = iter(word.maze for word in min([given, *others], key=distance).spoken)
    words = (replace(word, maze=next(mazes)) if word.spoken else word for word in given.words)
    return replace(given, words=tuple(words))


def _differing_layers(given: Utterance, found: Utterance) -> list[str]:
    fluent = [i for i, w in enumerate(given.spoken) if not (w.maze or found.spoken[i].maze)]
    differs = {
        Layer.MAZES: fluent_words(given) != fluent_words(found),
        Layer.MORPHEMES: slashes(given, fluent) != slashes(found, fluent),
        Layer.ERRORS: error_places(given) != error_places(found),
        Layer.CLAUSES: given.clause_code != found.clause_code,
    }
    return [layer for layer, flag in differs.items() if flag and layer in given.judged]


def agreement(lineup: Lineup) -> Iterator[Block]:
    yield from lineup.notes
    tallies, rows = lineup.outcome.tallies, list[list[Value]]()
    for measure, label in (
        ("maze words", "Word in a maze"),
        ("error utterances", "Utterance has an error"),
    ):
        if measure in tallies:
            tally = tallies[measure]
            rows.append(
                [label, tally.kappa, tally.agreement, tally.items, tally.given, tally.found]
            )
    note = "Mazes that leave the same fluent words count as agreeing."
    yield Grid("Agreement", ("Judgment", "Kappa", "Agreement", "Of", "First", "Second"), rows, note)
    yield comparison.scores([lineup.outcome], "Scores, with the first coding as the reference")
    yield from comparison.by_code([lineup.outcome])
    located = ((file, pair) for file, pairs in lineup.outcome.samples for pair in pairs)
    disagreements = [
        [f"{file}:{pair[0].line}", ", ".join(layers), *map(cell_text, typed)]
        for (file, pair), typed in zip(located, lineup.typed, strict=True)
        if (layers := _differing_layers(*pair))
    ]
    if disagreements:
        yield Grid("Disagreements", ("Line", "On", "First", "Second"), disagreements)
    else:
        yield "There are no disagreements."
