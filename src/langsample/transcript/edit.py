"""Put a suggestion's code into an utterance, or take it out. A person's codes are never touched."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from langsample.transcript.suggestion import OMISSION, Layer, Suggestion
from langsample.transcript.utterance import Utterance
from langsample.transcript.word import Code, Kind, Maze, Word


class _Draft:
    """An utterance under edit. Omitted words wait in `inserted`, so that no index moves."""

    def __init__(self, utterance: Utterance) -> None:
        self.utterance = utterance
        self.words: list[Word] = list(utterance.words)
        self.codes = list(utterance.codes)
        self.places = utterance.spoken_places
        self.inserted: dict[int, list[Word]] = {}
        self.removed: set[int] = set()

    def span(self, suggestion: Suggestion) -> list[int]:
        return self.places[suggestion.start : suggestion.stop]

    def gap(self, start: int) -> range:
        """The unspoken tokens before spoken word `start`."""
        stop = self.places[start] if start < len(self.places) else len(self.words)
        return range(self.places[start - 1] + 1 if start else 0, stop)

    def omissions(self, start: int) -> list[int]:
        return [i for i in self.gap(start) if self.words[i].kind is Kind.OMITTED]

    def holds(self, suggestion: Suggestion) -> bool:
        if suggestion.start is None:
            return _code(suggestion) in self.codes
        if suggestion.code == OMISSION:
            found = [self.words[i].text.lower() for i in self.omissions(suggestion.start)]
            return all(word.lower() in found for word in _omitted(suggestion))
        return all(_has(self.words[i], suggestion) for i in self.span(suggestion))

    def add(self, suggestion: Suggestion) -> None:
        if suggestion.start is None:
            self.codes.append(_code(suggestion))
        elif suggestion.code == OMISSION:
            omitted = [Word(text, Kind.OMITTED) for text in _omitted(suggestion)]
            self.inserted.setdefault(self.gap(suggestion.start).stop, []).extend(omitted)
        else:
            for i in self.span(suggestion):
                self.words[i] = _with(self.words[i], suggestion)

    def remove(self, suggestion: Suggestion) -> None:
        if suggestion.start is None:
            self.codes.remove(_code(suggestion))
        elif suggestion.code == OMISSION:
            texts = [text.lower() for text in _omitted(suggestion)]
            found = self.omissions(suggestion.start)
            self.removed.update(i for i in found if self.words[i].text.lower() in texts)
        else:
            for i in self.span(suggestion):
                self.words[i] = _without(self.words[i], suggestion)

    def finish(self, suggestions: Iterable[Suggestion]) -> Utterance:
        words: list[Word] = []
        for i, word in enumerate(self.words):
            words += self.inserted.get(i, ())
            if i not in self.removed:
                words.append(word)
        words += self.inserted.get(len(self.words), ())
        return replace(
            self.utterance,
            words=tuple(words),
            codes=tuple(self.codes),
            suggestions=tuple(suggestions),
        )


def _code(suggestion: Suggestion) -> Code:
    return Code(suggestion.code, suggestion.target)


def _omitted(suggestion: Suggestion) -> list[str]:
    return (suggestion.target or "").split("_")


def _slashes(suggestion: Suggestion) -> tuple[str, ...]:
    return tuple(suggestion.code.split("/")[1:])


def _has(word: Word, suggestion: Suggestion) -> bool:
    if suggestion.layer is Layer.MAZES:
        return word.maze is not None
    if suggestion.layer is Layer.WORD_CLASSES:
        return word.word_class is not None
    if slashes := _slashes(suggestion):
        return set(slashes) <= set(word.morphemes)
    return _code(suggestion) in word.codes


def _with(word: Word, suggestion: Suggestion) -> Word:
    if suggestion.layer is Layer.MAZES:
        typed = word.maze not in (None, Maze.UNTYPED)
        return word if typed else replace(word, maze=Maze(suggestion.code))
    if suggestion.layer is Layer.WORD_CLASSES:
        return replace(word, word_class=suggestion.code)
    root = word.root or suggestion.root
    if slashes := _slashes(suggestion):
        merged = dict.fromkeys(word.morphemes + slashes)
        ordered = sorted(merged, key=lambda morpheme: morpheme.startswith("*"))
        return replace(word, root=root, morphemes=tuple(ordered))
    codes = word.codes if _code(suggestion) in word.codes else (*word.codes, _code(suggestion))
    return replace(word, root=root, codes=codes)


def _without(word: Word, suggestion: Suggestion) -> Word:
    if suggestion.layer is Layer.MAZES:
        return replace(word, maze=None)
    if suggestion.layer is Layer.WORD_CLASSES:
        return replace(word, word_class=None)
    return replace(
        word,
        root=None if word.root == suggestion.root else word.root,
        morphemes=tuple(m for m in word.morphemes if m not in _slashes(suggestion)),
        codes=tuple(code for code in word.codes if code != _code(suggestion)),
    )


def apply(utterance: Utterance, suggestions: Sequence[Suggestion]) -> Utterance:
    """Put the suggestions in force, and record them as automatic."""
    if not suggestions:
        return utterance
    draft = _Draft(utterance)
    for suggestion in suggestions:
        if suggestion.in_force:
            draft.add(suggestion)
    return draft.finish((*utterance.suggestions, *suggestions))


def withdraw(utterance: Utterance, suggestions: Sequence[Suggestion]) -> Utterance:
    """Undo `apply`: take the suggestions' codes out, and forget them."""
    draft = _Draft(utterance)
    for suggestion in suggestions:
        if suggestion.in_force:
            draft.remove(suggestion)
    return draft.finish(s for s in utterance.suggestions if s not in suggestions)


def restore(
    utterance: Utterance, records: Sequence[Suggestion], unwritten: frozenset[Layer]
) -> Utterance:
    """Rejoin a line that was read from a file with the records saved beside it.

    A record whose code is no longer on the line was removed by hand, and is dropped. The file's
    format cannot show the `unwritten` layers on the line, so their records put them back.
    """
    draft = _Draft(utterance)
    kept = []
    for record in records:
        if (record.stop or 0) > len(draft.places):
            continue
        if record.in_force:
            held = draft.holds(record)
            if not held and record.layer not in unwritten:
                continue
            if not held or record.layer is Layer.MAZES or record.root:
                draft.add(record)  # a maze regains its kind, and a word its root
        kept.append(record)
    return draft.finish(kept)
