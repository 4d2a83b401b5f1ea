"""The logic around a detector, tested with a scripted one in place of the network."""

from dataclasses import replace

import pytest
from helpers import chat, child_lines, coded, one, salt

import langsample
from langsample.annotation.dialect import recode_aae
from langsample.annotation.maze_rules import maze_suggestions
from langsample.annotation.network.encoding import pack
from langsample.annotation.network.scoring import WINDOW, windows
from langsample.annotation.pipeline import add_codes
from langsample.annotation.plan import plan_layers
from langsample.annotation.splitting import split
from langsample.transcript import DEFAULT_SETTINGS, Layer, State, Suggestion
from langsample.transcript.edit import apply


def planned(transcript, **options):
    layers, _ = plan_layers(transcript, DEFAULT_SETTINGS, **options)
    return " ".join(layer for layer in ("mazes", "morphemes", "errors") if layer in layers)


def test_the_kind_of_file_decides_what_is_coded():
    hand_coded = salt("C He jump/ed.")
    assert planned(salt("C He jumped.")) == "mazes morphemes errors"
    assert planned(salt("C (Um) he goed[EO:went] and want/*3s it.")) == "mazes morphemes errors"
    assert planned(hand_coded) == "errors"
    assert planned(langsample.from_text("He jump/ed.")) == "errors"
    assert planned(hand_coded, lab_codes_errors=lambda: True) == ""
    assert planned(salt("C He jump/ed.", "C Her[EP:she] ran.")) == ""
    assert planned(chat("*CHI:\the [/] he goed [*] home .")) == "morphemes errors"
    assert planned(chat("*CHI:\t&-um he ran .")) == "mazes morphemes errors"


def test_options_override_the_kind_of_file():
    assert planned(salt("C He jumped."), as_coded={Layer.ERRORS}) == "mazes morphemes"
    assert planned(salt("C He jump/ed[EW]."), complete={Layer.MAZES}) == "mazes"


@pytest.mark.parametrize(
    ("text", "chance", "expected"),
    [
        ("um the b* ball.", 0, "(um) the (b*) ball."),
        ("the b*>", 1, "(the) b*>"),
        ("um.", 1, "um."),
        ("uh oh it fell.", 0, "uh oh it fell."),
        ("I don't remember.", 1, "I don't remember."),
    ],
)
def test_maze_rules_overrule_the_detector(text, chance, expected):
    utterance = one(text)
    found = maze_suggestions(utterance, [chance] * len(utterance.spoken), 0.5)
    assert coded(apply(utterance, found)) == expected


@pytest.mark.parametrize(
    "text", ["it is very very big.", "it went up up up.", "he had had enough.", "he the[EW] the."]
)
def test_meant_repetitions_and_coded_words_are_no_mazes(text):
    words = [word.text for word in one(text).spoken]
    chances = [
        float(word == following) for word, following in zip(words, [*words[1:], ""], strict=True)
    ]
    assert maze_suggestions(one(text), chances, 0.5) == []


def test_splitting_keeps_every_word_and_mark():
    utterance = one('he ran, and he fell ... "go" he said [EU]?')
    boundaries = [Suggestion(Layer.BOUNDARIES, "split", i, i) for i in (2, 5)]
    assert [coded(piece) for piece in split(utterance, boundaries)] == [
        "he ran.",
        "and he fell>",
        '"go" he said [EU]?',
    ]


@pytest.mark.parametrize("length", [1, WINDOW, WINDOW + 1, 500])
def test_windows_code_each_word_once(length):
    spans = list(windows(length))
    assert [i for _, _, a, b in spans for i in range(a, b)] == list(range(length))
    assert all(start <= a and b <= stop <= start + WINDOW for start, stop, a, b in spans)


def test_packing_fills_rows():
    assert pack([6, 5, 4, 5, 10], 10) == [[0, 2], [1, 3], [4]]


@pytest.mark.parametrize(
    ("text", "error", "expected"),
    [
        ("he running.", ("*", 1, 1, "is"), "he running[D:*is]."),
        ("he want it.", ("/*3s", 1, 2), "he want[D:*3s] it."),
        ("they was here.", ("EW", 1, 2, "were"), "they was[D:were] here."),
        ("he come back.", ("EW", 1, 2, "came"), "he come[D:came] back."),
        ("I don't got none.", ("EW", 3, 4, "any"), "I don't got none[D:any]."),
        ("I running.", ("*", 1, 1, "am"), "I *am running."),
        ("her fell.", ("EP", 0, 1, "she"), "her[EP:she] fell."),
        ("he want/*3s dog.", ("*", 2, 2, "the"), "he want/*3s *the dog."),
    ],
)
def test_african_american_english(text, error, expected):
    assert coded(recode_aae(apply(one(text), [Suggestion(Layer.ERRORS, *error)]))) == expected


class Scripted:
    """Suggests the same things for every utterance."""

    def __init__(self, name, *suggestions):
        self.name, self.suggestions = name, suggestions
        self.layers = frozenset(suggestion.layer for suggestion in suggestions)

    def predict(self, transcript, layers, *, sensitivity=0.5):
        return [
            [s for s in self.suggestions if s.layer in layers] for _ in transcript.target_utterances
        ]


MAZE = Suggestion(Layer.MAZES, "repetition", 0, 1, confidence=0.9)
SLASH = Suggestion(Layer.MORPHEMES, "/ing", 2, 3, root="run", confidence=0.8)
OMITTED = Suggestion(Layer.ERRORS, "*", 2, 2, "is", confidence=0.7)
LAYERS = (Layer.MAZES, Layer.MORPHEMES, Layer.ERRORS)


def scripted(transcript, *detectors):
    detectors = detectors or [Scripted("all", MAZE, OMITTED, SLASH)]
    _, sources = plan_layers(transcript, DEFAULT_SETTINGS)
    return replace(add_codes(transcript, LAYERS, detectors, DEFAULT_SETTINGS, 0.5), sources=sources)


def test_a_model_replaces_only_the_layers_it_learned():
    own = Scripted("own", Suggestion(Layer.ERRORS, "EU"))
    result = scripted(salt("C he he running."), own, Scripted("shipped", MAZE, OMITTED, SLASH))
    assert (child_lines(result), result.model) == (["(he) he run/ing [EU]."], "shipped+own")


def test_a_very_long_sample_is_coded_in_parts_and_stays_whole():
    result = scripted(salt(*["E Oh.", "C he he running."] * 8_000, "= the end"))
    assert (set(child_lines(result)), len(result.lines)) == ({"(he) he *is run/ing."}, 16_003)


def test_a_rejected_suggestion_is_kept_and_not_made_again():
    rejected = apply(one("he he running."), [replace(OMITTED, state=State.REJECTED)])
    result = scripted(salt("C x.").with_target_utterances([rejected]))
    again = langsample.from_text(langsample.to_text(result))
    assert child_lines(again) == ["(he) he run/ing."]
    assert again.utterances[0].suggestions[0].state is State.REJECTED


@pytest.mark.parametrize("format", ["salt", "chat", "json"])
@pytest.mark.parametrize("source", [salt("C he he running."), chat("*CHI:\the he running .")])
def test_every_format_tells_automatic_codes_from_a_persons(format, source):
    text = langsample.to_text(scripted(source), format)
    again = langsample.from_text(text, source.file)
    assert child_lines(again) == ["(he) he *is run/ing."]
    assert set(again.utterances[0].suggestions) == {MAZE, OMITTED, SLASH}
    assert (again.sources[Layer.ERRORS], again.model, planned(again)) == ("automatic", "all", "")
    assert langsample.to_text(again, format) == text


def test_a_code_deleted_by_hand_stays_deleted():
    text = langsample.to_text(scripted(salt("C he he running."))).replace("*is ", "")
    utterance = langsample.from_text(text).utterances[0]
    assert (coded(utterance), set(utterance.suggestions)) == ("(he) he run/ing.", {MAZE, SLASH})


def test_a_changed_chat_line_keeps_all_that_it_had():
    source = chat(
        '*CHI:\t+" he he runnin(g)@d [!] <a b> [/] a [% soft] +... [+ bch] \x151_2\x15',
        "%com:\tkept",
    )
    lines = langsample.to_text(scripted(source), "chat").splitlines()
    assert lines[4:6] == [
        '*CHI:\t+" he [/] he 0is runnin(g)@d [!] <a b> [/] a [% soft] +... [+ bch] \x151_2\x15',
        "%com:\tkept",
    ]


def test_records_of_a_later_version_are_refused():
    with pytest.raises(langsample.InputError, match="newer"):
        salt("C Hi.", "= langsample/2: something new")


def test_a_judged_layer_is_left_alone_until_the_words_are_bare():
    judged = replace(one("he he running."), judged=frozenset({Layer.ERRORS}))
    transcript = salt("C x.").with_target_utterances([judged])
    assert child_lines(scripted(transcript)) == ["(he) he run/ing."]
    assert child_lines(scripted(transcript.bare())) == ["(he) he *is run/ing."]
