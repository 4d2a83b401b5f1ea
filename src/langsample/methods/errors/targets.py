"""From a tag to a SALT code. The thesis names no targets, so they are looked up from training."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from langsample.english.inflection import FORMS, inflect, regularised
from langsample.methods.views import AT_START, ON_UTTERANCE, Row
from langsample.transcript import OMISSION, Kind, Layer, Suggestion, Utterance, Word

Targets = dict[str, str]
_FORM = "@"


def _gap_keys(words: tuple[Word, ...], gap: int) -> list[str]:
    """What surrounds the place before word `gap`, from the most telling to the least."""
    before = next((w for w in reversed(words[:gap]) if not w.maze), Word("", word_class=""))
    after = next((w for w in words[gap:] if not w.maze), Word("", word_class=""))
    return [
        f"* {before.text.lower()} {after.text.lower()}",
        f"* {before.text.lower()} {after.word_class}",
        f"* {before.word_class} {after.word_class}",
        f"* {after.word_class}",
        "*",
    ]


def _lessons(utterance: Utterance) -> Iterator[tuple[str, str]]:
    spoken, index = utterance.spoken, 0
    for word in utterance.words:
        if word.kind is Kind.OMITTED:
            yield from ((key, word.text.lower()) for key in _gap_keys(spoken, index))
        for code in word.codes:
            target = code.target or ""
            yield f"{code.key} {word.text.lower()}", target
            if form := next((f for f in FORMS if inflect(word.text, f) == target), None):
                yield f"{code.key} {word.word_class}", _FORM + form
        index += word.spoken


def learn_targets(utterances: Iterable[Utterance]) -> Targets:
    seen: dict[str, Counter[str]] = defaultdict(Counter)
    for utterance in utterances:
        for key, target in _lessons(utterance):
            seen[key][target] += 1
    return {key: counts.most_common(1)[0][0] for key, counts in seen.items()}


def suggestion(utterance: Utterance, row: Row, i: int, tag: str, targets: Targets) -> Suggestion:
    place, words = row.places[i], utterance.spoken
    if tag.startswith(ON_UTTERANCE):
        return Suggestion(Layer.ERRORS, tag.removeprefix(ON_UTTERANCE))
    if tag.removeprefix(AT_START) == OMISSION:
        following = row.places[i + 1] if i + 1 < len(row.places) else len(words)
        gap = place if tag.startswith(AT_START) else following
        omitted = next(filter(None, map(targets.get, _gap_keys(words, gap))), None)
        if omitted is None:
            return Suggestion(Layer.ERRORS, "EU")
        return Suggestion(Layer.ERRORS, OMISSION, gap, gap, "I" if omitted == "i" else omitted)
    text = words[place].text.lower()
    if tag == "EO" and (found := regularised(text)):
        return Suggestion(Layer.ERRORS, tag, place, place + 1, found.target, found.root)
    target = targets.get(f"{tag} {text}", targets.get(f"{tag} {words[place].word_class}", ""))
    target = inflect(text, target[1:]) if target.startswith(_FORM) else target
    return Suggestion(
        Layer.ERRORS, tag, place, place + 1, target if target not in ("", text) else None
    )
