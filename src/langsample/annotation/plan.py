"""The kind of file decides what is coded automatically, never a model's opinion of it."""

from collections.abc import Callable, Collection

from langsample.english.spelling import STANDARD_SLASHES
from langsample.formats.chat.read import marks_retracing
from langsample.transcript import Format, Layer, Settings, Source, Transcript
from langsample.transcript.errors import find_errors

CODE_LAYERS = (Layer.MAZES, Layer.MORPHEMES, Layer.ERRORS)


def is_hand_coded(transcript: Transcript) -> bool:
    """Whether this is SALT that a person coded. Slashes show it: nobody codes without them."""
    if transcript.sources or transcript.format is Format.CHAT:
        return False
    words = (word for utterance in transcript.utterances for word in utterance.words)
    return any(m.lower() in STANDARD_SLASHES for word in words for m in word.morphemes)


def has_error_codes(transcript: Transcript, settings: Settings) -> bool:
    return any(find_errors(utterance, settings.meanings) for utterance in transcript.utterances)


def has_codes(transcript: Transcript, layer: Layer, settings: Settings) -> bool:
    utterances = transcript.target_utterances
    words = (word for utterance in utterances for word in utterance.words)
    match layer:
        case Layer.MAZES:
            return any(word.maze for word in words)
        case Layer.MORPHEMES:
            return any(word.produced_morphemes for word in words)
        case Layer.ERRORS:
            return any(find_errors(utterance, settings.meanings) for utterance in utterances)
        case Layer.CLAUSES:
            return any(utterance.clause_code for utterance in utterances)
        case _:
            return any(word.word_class for word in words)


def plan_layers(
    transcript: Transcript,
    settings: Settings,
    *,
    as_coded: Collection[Layer] = (),
    complete: Collection[Layer] = (),
    lab_codes_errors: Callable[[], bool] = bool,
) -> tuple[set[Layer], dict[Layer, Source]]:
    """The layers to code now, and who will then have coded each layer.

    `lab_codes_errors` says whether another hand-coded file of the same run has error codes. If
    so, a hand-coded file with none is taken to have no errors.
    """
    standing = {
        layer
        for layer, source in transcript.sources.items()
        if source is Source.AS_CODED or not transcript.outgrown
    }
    if is_hand_coded(transcript):
        standing |= {Layer.MAZES, Layer.MORPHEMES}
        if has_error_codes(transcript, settings) or lab_codes_errors():
            standing.add(Layer.ERRORS)
    elif transcript.format is Format.CHAT and marks_retracing(transcript.lines):
        standing.add(Layer.MAZES)
    said = [utterance for utterance in transcript.target_utterances if utterance.main_body]
    if all(
        utterance.clause_code for utterance in said if utterance.complete and utterance.intelligible
    ):
        standing.add(Layer.CLAUSES)
    standing = (standing | set(as_coded)) - set(complete)

    todo, sources = set(), dict(transcript.sources)
    for layer in (*CODE_LAYERS, Layer.CLAUSES, Layer.WORD_CLASSES):
        if layer in standing:
            sources.setdefault(layer, Source.AS_CODED)
            continue
        todo.add(layer)
        if sources.get(layer) is not Source.AUTOMATIC:
            coded = has_codes(transcript, layer, settings)
            sources[layer] = Source.COMPLETED if coded else Source.AUTOMATIC
    return todo, sources
