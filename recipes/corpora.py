"""The TalkBank corpora with their reference coding: their own mazes, and the label files."""

import csv
import logging
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from langsample.formats.chat.read import read_chat
from langsample.formats.salt.utterance import parse_utterance
from langsample.transcript import Age, Kind, Layer, Maze, Transcript, Utterance, Word

log = logging.getLogger(__name__)

# The rest mark too few of their mazes to learn from.
MAZE_CORPORA = {"ENNI", "Gillam", "Conti4", "EisenbergGuo", "Eigsti"}
BOUNDARY_CORPORA = MAZE_CORPORA | {"Fletcher"}
UNSEEN = "VanKleeck"  # kept from the shipped network, to show how it does on a new corpus
_LABEL_FILES = {"errors.tsv": {Layer.ERRORS}, "morphemes.tsv": {Layer.MORPHEMES, Layer.CLAUSES}}

Rows = dict[tuple[str, int], list[tuple[str, set[Layer]]]]


@dataclass(frozen=True)
class Sample:
    """`original` is the corpus's own file; `reference` has the label files' codes instead."""

    file: str
    corpus: str
    collection: str
    child: str
    group: str
    task: str
    split: str
    original: Transcript
    reference: Transcript


def _label_rows(folder: Path) -> Rows:
    rows: Rows = {}
    for name, layers in _LABEL_FILES.items():
        if (folder / name).exists():
            for row in (folder / name).read_text(encoding="utf-8").splitlines()[1:]:
                file, line, coded = row.split("\t")
                rows.setdefault((file, int(line)), []).append((coded, layers))
    return rows


def _with_labels(utterance: Utterance, coded: str, layers: set[Layer]) -> Utterance:
    """Copy a label row's codes onto the utterance, whose mazes the row lacks."""
    row = parse_utterance(Utterance(""), coded, 0)
    fluent = [word for word in utterance.spoken if not word.maze]
    same_words = [w.text.lower() for w in fluent] == [w.text.lower() for w in row.spoken]
    if len(fluent) != len(row.spoken) or (Layer.ERRORS in layers and not same_words):
        log.debug("line %s does not match its label row", utterance.line)
        return utterance
    labelled = iter(word for word in row.words if word.spoken or word.kind is Kind.OMITTED)
    words: list[Word] = []
    for word in utterance.words:
        if word.spoken and not word.maze:
            while (label := next(labelled)).kind is Kind.OMITTED:
                words.append(label)
            word = replace(
                word,
                root=label.root or word.root,
                morphemes=label.morphemes + word.morphemes,
                codes=word.codes + label.codes,
            )
        words.append(word)
    return replace(
        utterance,
        words=(*words, *labelled),
        codes=utterance.codes + row.codes,
        judged=utterance.judged | layers,
    )


def _never_fluent(word: Word) -> bool:
    """The label files drop these wherever they stand."""
    return word.kind is Kind.PART or word.text in ("um", "uh")


def _mazes_only(utterance: Utterance, corpus: str) -> Utterance:
    words = tuple(
        Word(w.text, w.kind, maze=w.maze or (Maze.UNTYPED if _never_fluent(w) else None))
        for w in utterance.spoken
    )
    judged = {Layer.MAZES} if corpus in MAZE_CORPORA else set()
    # A quotation on a line of its own is part of the C-unit before it, so that is no boundary.
    quotation = any(word.written == '+"' for word in utterance.words)
    if corpus in BOUNDARY_CORPORA and not quotation:
        judged.add(Layer.BOUNDARIES)
    return replace(utterance, words=words, codes=(), judged=frozenset(judged), source=None)


def load(data: Path, split: str | None, corpora: set[str] | None = None) -> Iterator[Sample]:
    """The samples of one split (`train`, `dev`, or None for both) under the data folder."""
    for collection in ("clinical", "conversation"):
        folder = data / collection
        labels = _label_rows(folder)
        with (folder / "manifest.csv").open(encoding="utf-8", newline="") as manifest:
            entries = list(csv.DictReader(manifest))
        for entry in entries:
            file, corpus = entry["file"], entry["corpus"]
            if split not in (None, entry["split"]) or (corpora and corpus not in corpora):
                continue
            original = read_chat((folder / file).read_text(encoding="utf-8"), file)
            utterances = []
            for utterance in original.target_utterances:
                utterance = _mazes_only(utterance, corpus)
                for coded, layers in labels.get((file, utterance.line or 0), ()):
                    utterance = _with_labels(utterance, coded, layers)
                utterances.append(utterance)
            age = Age(int(entry["age_months"])) if entry["age_months"] else None
            facts = {key: entry.get(key, "") for key in ("child", "corpus", "task", "spelt_p2")}
            reference = replace(original.with_target_utterances(utterances), age=age, facts=facts)
            yield Sample(
                file,
                corpus,
                collection,
                entry["child"],
                entry["group"],
                entry["task"],
                entry["split"],
                original,
                reference,
            )
