"""A person's changes to what was said: correct a word, split an utterance, join two."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from langsample.annotation import splitting
from langsample.formats.syntax import MalformedError
from langsample.formats.typed.speech import parse_typed
from langsample.review.codes import EditError, word_at
from langsample.transcript import Code, Layer, Maze, State, Suggestion, Utterance, Word
from langsample.transcript.edit import withdraw

ENDS = (".", "?", "!", ">", "^")


def _moved(suggestions: Iterable[Suggestion], by: int, start: int = 0) -> tuple[Suggestion, ...]:
    """The suggestions, with those from word `start` on moved along."""
    return tuple(
        s
        if s.start is None or s.start < start
        else replace(s, start=s.start + by, stop=(s.stop or 0) + by)
        for s in suggestions
    )


def _without(
    utterance: Utterance, outdated: Callable[[Suggestion], bool], *, keep_accepted: bool = True
) -> Utterance:
    """Drop outdated records. A code that a person has accepted may stay on, as her own."""
    chosen = [s for s in utterance.suggestions if outdated(s)]
    utterance = withdraw(
        utterance, [s for s in chosen if not (keep_accepted and s.state is State.ACCEPTED)]
    )
    kept = tuple(s for s in utterance.suggestions if s not in chosen)
    return replace(utterance, suggestions=kept, source=None)


def _parsed(blank: Utterance, text: str) -> Utterance:
    try:
        return parse_typed(blank, " ".join(text.split())[:2000], 0, coded="/" in text)
    except MalformedError as error:
        raise EditError(f"{error.message} {error.fix}") from error


def _still_apt(old: Word, new: Word) -> tuple[Code, ...]:
    """Her own codes outlive a respelling, unless she has typed the very word that they ask for."""
    return tuple(code for code in old.codes if (code.target or "").lower() != new.text.lower())


def correct(utterance: Utterance, index: int, text: str) -> Utterance:
    """Replace one word by what is typed, which may be several words or none."""
    old = word_at(utterance, index)
    typed = [
        replace(w, maze=w.maze or (old.maze and Maze.UNTYPED), column=None)
        for w in _parsed(Utterance(""), text).words
    ]
    if len(typed) == 1 and not typed[0].codes:
        own = _without(utterance, lambda s: (s.layer, index) in s.places, keep_accepted=False)
        typed[0] = replace(typed[0], codes=_still_apt(own.spoken[index], typed[0]))
    # The new words may be the very ones that were marked as left out beside the old.
    beside = {(Layer.ERRORS, index - 0.5), (Layer.ERRORS, index + 0.5)}
    utterance = _without(utterance, lambda s: bool(s.places & beside), keep_accepted=False)
    utterance = _without(utterance, lambda s: (s.layer, index) in s.places)
    place = utterance.spoken_places[index]
    return replace(
        utterance,
        words=(*utterance.words[:place], *typed, *utterance.words[place + 1 :]),
        suggestions=_moved(
            utterance.suggestions, sum(word.spoken for word in typed) - 1, index + 1
        ),
    )


def retype(utterance: Utterance, text: str) -> Utterance:
    """Start an utterance afresh, as one that could not be read must."""
    blank = Utterance(
        utterance.speaker, tiers=utterance.tiers, timing=utterance.timing, line=utterance.line
    )
    return _parsed(blank, text)


def set_end(utterance: Utterance, end: str) -> Utterance:
    if end not in ENDS:
        raise EditError(f"An utterance ends with one of {' '.join(ENDS)}.")
    return replace(utterance, end=end)


def _own_clauses_gone(utterance: Utterance) -> Utterance:
    return replace(utterance, codes=tuple(code for code in utterance.codes if code.key != "SI"))


def split(utterance: Utterance, index: int) -> list[Utterance]:
    """Start a new utterance at word `index`."""
    word_at(utterance, index)
    whole = _without(utterance, lambda s: s.start is None or s.start < index < (s.stop or 0))
    boundary = Suggestion(Layer.BOUNDARIES, "split", index, index)
    pieces = splitting.split(_own_clauses_gone(whole), [boundary]) if index else []
    if len(pieces) != 2:
        raise EditError("An utterance cannot start here: no whole word would be left before it.")
    before = tuple(s for s in whole.suggestions if (s.start or 0) < index)
    after = _moved((s for s in whole.suggestions if (s.start or 0) >= index), -index)
    return [replace(pieces[0], suggestions=before), replace(pieces[1], suggestions=after, tiers=())]


def join(first: Utterance, second: Utterance) -> Utterance:
    if first.speaker != second.speaker or first.malformed or second.malformed:
        raise EditError("Only neighbouring utterances of one speaker can be joined.")
    length = len(first.spoken)
    first = _without(first, lambda s: s.start in (None, length), keep_accepted=False)
    second = _without(second, lambda s: s.start is None or s.stop == 0, keep_accepted=False)
    times = [time for part in (first, second) for time in part.timing or ()]
    joined = replace(
        first,
        words=first.words + second.words,
        end=second.end,
        codes=tuple(dict.fromkeys(first.codes + second.codes)),
        suggestions=first.suggestions + _moved(second.suggestions, length),
        tiers=first.tiers + second.tiers,
        timing=(times[0], times[-1]) if times else None,
    )
    return _own_clauses_gone(joined)
