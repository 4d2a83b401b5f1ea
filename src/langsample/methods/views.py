"""The maze and error views of a transcript (Morley 2016, 3.3 and Table 3.15).

Both hold lower-case words and their classes, and no punctuation, part words, sounds or asides.
Neither learns from an utterance with an unintelligible word. The feature view, which keeps all of
these, is the `Transcript` itself.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from langsample.annotation.network.detector import shipped_network
from langsample.annotation.network.encoding import normalise
from langsample.annotation.network.heads import Head
from langsample.methods.syntax.trees import Tree
from langsample.transcript import OMISSION, InputError, Kind, Layer, Transcript, Utterance, Word
from langsample.transcript.errors import learned_errors
from langsample.transcript.mazes import disfluency_classes

AT_START = "^"  # marks an omission before the first word; any other follows the word it is on
ON_UTTERANCE = "@"
_UTTERANCES_AT_ONCE = 2_000
FEWEST_UTTERANCES, FEWEST_CODED = 100, 10


@dataclass(frozen=True, slots=True)
class Row:
    """One utterance as a method sees it. `places` are the words' indices among those spoken.

    `tags` holds what each word is to be tagged with. For mazes that is `FL`, `RC` or `NC`. For
    errors it is codes such as `EW`, `/*3s`, `*`, `^*` and `@EU`, each on the word to its left.
    A method that parses adds a `tree`, and `arcs`: how often each word heads each other one.
    """

    words: tuple[str, ...]
    classes: tuple[str, ...]
    end: str = "."
    tags: tuple[tuple[str, ...], ...] = ()
    places: tuple[int, ...] = ()
    child: str = ""
    tree: Tree | None = None
    arcs: tuple[tuple[int, int, int], ...] = ()

    @property
    def tagged(self) -> bool:
        return any(self.tags)


def _is_seen(word: Word) -> bool:
    return word.spoken and word.kind is Kind.WORD and not word.text.startswith("%")


def _has_classes(utterance: Utterance) -> bool:
    return all(word.word_class for word in utterance.words if _is_seen(word))


def with_classes(transcript: Transcript) -> Transcript:
    """The shipped network's class on each of the target's words, in a maze or not."""
    utterances = list(transcript.target_utterances)
    todo = [i for i, utterance in enumerate(utterances) if not _has_classes(utterance)]
    if not todo:
        return transcript
    network = shipped_network()
    labels = network.labels[Head.WORD_CLASS]
    for at in range(0, len(todo), _UTTERANCES_AT_ONCE):
        part = todo[at : at + _UTTERANCES_AT_ONCE]
        seen = [
            replace(utterances[i], words=tuple(filter(_is_seen, utterances[i].words))) for i in part
        ]
        scored = network.scored(Transcript(tuple(seen), target=transcript.target))
        for i, (_, scores) in zip(part, scored, strict=True):
            assert scores is not None
            best = iter(scores[Head.WORD_CLASS][:, 1:].argmax(axis=1).tolist())
            words = tuple(
                replace(word, word_class=labels[next(best) + 1]) if _is_seen(word) else word
                for word in utterances[i].words
            )
            utterances[i] = replace(utterances[i], words=words)
    return transcript.with_target_utterances(utterances)


def _row(utterance: Utterance, places: Sequence[int], tags: Sequence[Iterable[str]]) -> Row:
    spoken = utterance.spoken
    return Row(
        tuple(normalise(spoken[i]) for i in places),
        tuple(spoken[i].word_class or "" for i in places),
        utterance.end,
        tuple(tuple(sorted(set(codes))) for codes in tags),
        tuple(places),
    )


def maze_view(utterance: Utterance) -> Row:
    places = [i for i, word in enumerate(utterance.spoken) if _is_seen(word)]
    kinds = disfluency_classes(utterance.spoken)
    return _row(utterance, places, [filter(None, [kinds[i]]) for i in places])


def error_view(utterance: Utterance, *, keep_mazes: bool) -> Row:
    """Maze words that are kept carry no mark of being in a maze."""
    errors = learned_errors(utterance)
    places: list[int] = []
    tags: list[list[str]] = []
    first: list[str] = []
    index = 0
    for word in utterance.words:
        if _is_seen(word) and (keep_mazes or not word.maze):
            places.append(index)
            tags.append([])
        index += word.spoken
        codes = [error.code for error in errors if error.word is word]
        if tags:
            tags[-1] += codes
        elif OMISSION in codes:
            first = [AT_START + OMISSION]
    if tags:
        tags[0] += first
        tags[-1] += [ON_UTTERANCE + error.code for error in errors if error.word is None]
    return _row(utterance, places, tags)


def judged_utterances(transcript: Transcript, layer: Layer) -> Iterator[Utterance]:
    """The utterances that a method may learn this layer from."""
    for utterance in transcript.target_utterances:
        clear = not any(word.kind is Kind.UNINTELLIGIBLE for word in utterance.spoken)
        if layer in utterance.judged and clear and any(map(_is_seen, utterance.words)):
            yield utterance


def rows_to_learn(
    transcripts: Iterable[Transcript], layer: Layer, view: Callable[[Utterance], Row]
) -> list[Row]:
    rows = []
    for transcript in transcripts:
        judged = replace(transcript, lines=tuple(judged_utterances(transcript, layer)))
        child = transcript.child
        rows += [replace(view(u), child=child) for u in with_classes(judged).utterances]
    return [row for row in rows if row.words]


def require_enough(utterances: int, coded: int, what: str) -> None:
    if utterances < FEWEST_UTTERANCES or coded < FEWEST_CODED:
        message = (
            f"There is too little to learn from: {utterances} utterances, {coded} with {what}."
        )
        fix = f"It takes {FEWEST_UTTERANCES}, of which {FEWEST_CODED} have them. 700 do better."
        raise InputError("", message, fix)
