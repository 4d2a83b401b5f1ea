"""Coded transcripts into training examples: a passage, and the right label for each slot."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from langsample.annotation.network.encoding import Passage
from langsample.annotation.network.heads import FILLER, FORM, NO_TARGET, NONE, YES, Head
from langsample.english.inflection import FORMS, inflect
from langsample.transcript import Kind, Layer, Maze, Transcript, Utterance, Word
from langsample.transcript.errors import FRAGMENT, STANDARD_CODES, Meaning, learned_errors
from langsample.transcript.mazes import maze_kinds

Labels = dict[Head, list[str | None]]  # None where the slot teaches the head nothing
_PER_UTTERANCE = (Head.ERRORFUL, Head.UTTERANCE_CODE, Head.CLAUSES)
_LONGEST_RUN = 44  # words


@dataclass(frozen=True, slots=True)
class Example:
    passage: Passage
    labels: Labels

    def teaches(self, head: Head) -> bool:
        """Whether some slot has a code for this head, and not merely the lack of one."""
        return any(self.labels.get(head, ()))

    def without_part_words(self) -> "Example":
        """As typed by someone who leaves them out."""
        words = self.passage.words
        kept = [i for i, word in enumerate(words) if not word.endswith("-")]
        if len(kept) in (0, len(words)):
            return self
        labels = {h: [slots[i] for i in (*kept, -1)] for h, slots in self.labels.items()}
        for lost in reversed(range(len(words))):
            following = sum(i < lost for i in kept)
            boundaries = self.labels.get(Head.BOUNDARY)
            if lost not in kept and boundaries and boundaries[lost] and following < len(kept):
                labels[Head.BOUNDARY][following] = YES
        return Example(replace(self.passage, words=tuple(words[i] for i in kept)), labels)


def _edit(word: Word) -> tuple[str, str | None]:
    """The word's edit label, and its target's if it has one."""
    for code in word.codes:
        if STANDARD_CODES.get(code.key, Meaning.WORD_ERROR) is Meaning.WORD_ERROR:
            if code.target is None:
                return code.key + ("" if code.key in ("EO", "EP") else NO_TARGET), None
            target = code.target.lower()
            forms = (FORM + form for form in FORMS if inflect(word.text, form) == target)
            return code.key, next(forms, target)
    return "".join(f"/{m}" for m in word.omitted_morphemes[:1]), None


def _error_labels(utterance: Utterance) -> Labels:
    labels: Labels = {h: [] for h in (Head.EDIT, Head.TARGET, Head.OMISSION, Head.OMITTED)}
    missing: list[str] = []
    for word in (*utterance.words, None):
        if word and word.kind is Kind.OMITTED and not word.maze:
            missing.append(word.text.lower())
        elif word and word.spoken and (word.maze or word.kind is Kind.PART):
            for slots in labels.values():
                slots.append(None)
        elif word is None or word.spoken:
            edit, target = _edit(word) if word else (None, None)
            labels[Head.EDIT].append(edit)
            labels[Head.TARGET].append(target)
            labels[Head.OMISSION].append(YES if missing else NONE)
            labels[Head.OMITTED].append(" ".join(missing) or None)
            missing = []
    blank: list[str | None] = [None] * len(utterance.spoken)
    errors = learned_errors(utterance)
    taught = {FRAGMENT, *(error.code for error in errors if error.word is None)}
    code = next((code.key for code in utterance.codes if code.key in taught), NONE)
    labels[Head.UTTERANCE_CODE] = [*blank, code]
    labels[Head.ERRORFUL] = [*blank, YES if errors else NONE]
    return labels


def example(before: Utterance | None, utterance: Utterance) -> Example:
    """One utterance, labelled for the layers that were judged in it."""
    words, judged = utterance.spoken, utterance.judged
    labels = _error_labels(utterance) if Layer.ERRORS in judged else {}
    if Layer.MAZES in judged:
        kinds = maze_kinds(words, [bool(word.maze) for word in words])
        labels[Head.MAZE] = [*({None: NONE, Maze.FILLER: FILLER}.get(k, YES) for k in kinds), None]
    if Layer.MORPHEMES in judged:
        slashes = [
            "/".join(w.produced_morphemes).lower() if w.in_main_body else None for w in words
        ]
        labels[Head.MORPHEME] = [*slashes, None]
    if Layer.WORD_CLASSES in judged:
        labels[Head.WORD_CLASS] = [*(word.word_class for word in words), None]
    if Layer.CLAUSES in judged:
        labels[Head.CLAUSES] = [*(None for _ in words), utterance.clause_code]
    if Layer.BOUNDARIES in judged:
        labels[Head.BOUNDARY] = [None, *(NONE for _ in words[1:]), None]
    return Example(Passage.from_words(words, utterance.end, before), labels)


def stretches(transcript: Transcript) -> Iterator[list[Example]]:
    """The target's examples, grouped where one utterance runs straight on into the next."""
    stretch: list[Example] = []
    for before, utterance in transcript.turns():
        joins = Layer.BOUNDARIES in utterance.judged and bool(utterance.spoken)
        if stretch and (before or not joins):
            yield stretch
            stretch = []
        if joins:
            stretch.append(example(before, utterance))
        elif utterance.judged and utterance.spoken:
            yield [example(before, utterance)]
    if stretch:
        yield stretch


def join(examples: Sequence[Example]) -> Example:
    """Neighbouring utterances as one run of words, with their boundaries to be found."""
    labels: Labels = {}
    for head in {head for item in examples for head in item.labels}.difference(_PER_UTTERANCE):
        labels[head] = []
        for item in examples:
            slots = item.labels.get(head, [None] * (len(item.passage.words) + 1))[:-1]
            if head is Head.BOUNDARY and labels[head]:
                slots[0] = YES
            labels[head] += slots
        labels[head].append(None)
    words = tuple(word for item in examples for word in item.passage.words)
    return Example(Passage(words, examples[-1].passage.end, examples[0].passage.context), labels)


def runs(stretch: Sequence[Example], rng: random.Random) -> Iterator[Example]:
    """Cut a stretch at random into runs of two to six utterances."""
    start = 0
    while start < len(stretch) - 1:
        run = list(stretch[start : start + rng.randint(2, 6)])
        while len(run) > 1 and sum(len(item.passage.words) for item in run) > _LONGEST_RUN:
            run.pop()
        if len(run) > 1:
            yield join(run)
        start += len(run)
