import pytest
from helpers import child_lines, coded
from hypothesis import given, settings
from hypothesis import strategies as st

import langsample
from langsample.api.evidence import as_evidence
from langsample.api.reviewing import Review, begin_review
from langsample.review.codes import SLASHES, WORD_CODES, EditError, needs_review
from langsample.transcript import DEFAULT_SETTINGS, Layer, State

TYPED = (
    "SLP: What happened?\nChild: Um he he goed home.\nChild: The dogs running.\nChild: It was big."
)
CHAT = (
    "@Begin\n@Participants:\tCHI Target_Child, INV Investigator\n*INV:\twhat happened ?\n"
    "*CHI:\t&-um <he he> [//] he goed [: went] [*] home . \x150_900\x15\n%com:\tkept\n"
    "*CHI:\tthe dogs (.) running .\n*CHI:\tit was big . \x151000_5000\x15\n@End\n"
)
SALT = "$ Child, Examiner\nE Oh?\nC (Um he) he goed|go.\nC Dog/s run/ing.\nC It is mud/y.\n"


def start(text=TYPED):
    return Review(
        begin_review(langsample.from_text(text), DEFAULT_SETTINGS), [], 0, DEFAULT_SETTINGS, {}
    )


def number_of(review, place, code):
    return [s.code for s in review.transcript.lines[place].suggestions].index(code)


@pytest.mark.parametrize(
    ("kind", "place", "code", "expected"),
    [
        ("accept", 1, "EO", "(Um he) he goed|go[EO:went] home."),
        ("reject", 1, "EO", "(Um he) he goed home."),
        ("reject", 1, "repetition", "(Um) he he goed|go[EO:went] home."),
        ("reject", 2, "/s", "The dogs *are run/ing."),
        ("dialect", 2, "*", "The dog/s run/ing[D:*are]."),
    ],
)
def test_deciding(kind, place, code, expected):
    review = start()
    review.perform({"kind": kind, "place": place, "suggestion": number_of(review, place, code)})
    line = review.transcript.lines[place]
    assert coded(line) == expected
    assert not any(needs_review(s) and s.code == code for s in line.suggestions)


@pytest.mark.parametrize(
    ("action", "expected"),
    [
        (
            {"kind": "word_error", "place": 1, "word": 3, "code": "EW", "target": "has gone"},
            "(Um he) he goed[EW:has_gone] home.",
        ),
        ({"kind": "word_error", "place": 3, "word": 0, "code": "/*z"}, "It/*z was big."),
        ({"kind": "omission", "place": 2, "word": 2, "text": "were"}, "The dog/s *were run/ing."),
        ({"kind": "omission", "place": 3, "word": 3, "text": "too"}, "It was big *too."),
        ({"kind": "slash", "place": 2, "word": 1, "code": "/3s"}, "The dog/3s *are run/ing."),
        ({"kind": "slash", "place": 2, "word": 2, "code": ""}, "The dog/s *are running."),
        ({"kind": "maze", "place": 3, "word": 0, "on": True}, "(It) was big."),
        ({"kind": "maze", "place": 1, "word": 1, "on": False}, "(Um) he he goed|go[EO:went] home."),
        (
            {"kind": "correct", "place": 1, "word": 3, "text": "just walked"},
            "(Um he) he just walk/ed home.",
        ),
        ({"kind": "utterance_error", "place": 3, "code": "EU"}, "It was big [EU]."),
        ({"kind": "clauses", "place": 3, "code": "2"}, "It was big [SI-2]."),
        ({"kind": "leave_out", "place": 3, "on": True}, "It was big [OUT]."),
        ({"kind": "end", "place": 3, "code": ">"}, "It was big>"),
    ],
)
def test_editing_and_undoing(action, expected):
    review = start()
    before = review.transcript
    review.perform(action)
    assert coded(review.transcript.lines[action["place"]]) == expected
    review.perform({"kind": "undo"})
    assert review.transcript == before
    review.perform({"kind": "redo"})
    assert coded(review.transcript.lines[action["place"]]) == expected


def test_decisions_survive_joining_and_splitting():
    review = start()
    review.perform({"kind": "reject", "place": 2, "suggestion": number_of(review, 2, "/s")})
    review.perform({"kind": "join", "place": 2})
    assert len(review.transcript.target_utterances) == 2
    review.perform({"kind": "split", "place": 1, "word": 5})
    assert child_lines(review.transcript)[:2] == [
        "(Um he) he goed|go[EO:went] home.",
        "The dogs *are run/ing.",
    ]


def test_typing_in_the_missing_word_withdraws_its_omission():
    review = start()
    review.perform({"kind": "accept", "place": 2, "suggestion": number_of(review, 2, "*")})
    review.perform({"kind": "correct", "place": 2, "word": 2, "text": "are running"})
    assert child_lines(review.transcript)[1] == "The dog/s are run/ing."


def test_her_own_code_outlives_a_respelling():
    review = start()
    review.perform({"kind": "word_error", "place": 3, "word": 2, "code": "EW", "target": "tall"})
    review.perform({"kind": "correct", "place": 3, "word": 2, "text": "high"})
    assert child_lines(review.transcript)[2] == "It was high[EW:tall]."


def test_the_dialect_can_be_stated_and_taken_back_during_review():
    review, seen = start(), []
    for dialect in ("aae", "none"):
        review.perform({"kind": "details", "facts": {"dialect": dialect}})
        seen.append(coded(review.transcript.target_utterances[1]))
    assert seen == ["The dog/s run/ing[D:*are].", "The dog/s *are run/ing."]


def test_an_edit_alone_signs_nothing_off():
    review = start("He ran.\nShe fell.")
    review.perform({"kind": "leave_out", "place": 0, "on": True})
    assert review.transcript.sources[Layer.ERRORS] == "automatic"


def test_a_line_given_to_the_adult_leaves_the_measures():
    review = start("Her fell down.\nWhat did she do?")
    review.perform({"kind": "speaker", "place": 1, "code": "Examiner"})
    assert review.analysis.measures["total_words"].value == 3


def test_a_line_that_could_not_be_read_can_be_retyped():
    review = start("Child: He ran.\nChild: The (dogs fell.")
    review.perform({"kind": "retype", "place": 1, "text": "The dogs fell."})
    assert child_lines(review.transcript)[1] == "The dog/s fell."


@pytest.mark.parametrize(
    "action",
    [
        {"kind": "slash", "place": 3, "word": 2, "code": "/ed"},
        {"kind": "join", "place": 1},
        {"kind": "undo"},
        {"kind": "word_error", "place": 2, "word": 1, "code": "/*s"},
        {"kind": "split", "place": 1, "word": 1},
        {"kind": "omission", "place": 1, "word": 2, "text": "a]b"},
    ],
)
def test_an_impossible_edit_changes_nothing(action):
    review = start()
    with pytest.raises(EditError):
        review.perform(action)
    assert len(review.states) == 1


def test_near_misses_are_offered_and_do_not_count(examples):
    transcript = langsample.read(examples / "conversation.txt")
    strict = langsample.annotate(transcript, langsample.Coding(sensitivity=0.00001))
    offered = begin_review(strict, DEFAULT_SETTINGS)
    assert any(s.state is State.OFFERED for u in offered.utterances for s in u.suggestions)
    assert child_lines(offered) == child_lines(strict)


def test_a_finished_review_is_signed_off_and_can_be_trained_on():
    review = start()
    unreviewed = as_evidence([langsample.from_text(langsample.to_text(review.transcript))])[0]
    assert not unreviewed.target_utterances[0].judged
    review.perform({"kind": "accept_rest"})
    saved = langsample.from_text(langsample.to_text(review.transcript))
    assert set(saved.sources.values()) == {"reviewed"}
    assert as_evidence([saved])[0].target_utterances[0].judged == {
        Layer.MAZES,
        Layer.MORPHEMES,
        Layer.ERRORS,
    }


def action(kind, **details):
    return st.fixed_dictionaries(
        {"kind": st.just(kind), "place": st.integers(0, 6), "word": st.integers(0, 4), **details}
    )


ACTIONS = st.one_of(
    *(action(kind, suggestion=st.integers(0, 3)) for kind in ("accept", "reject", "dialect")),
    *(action(kind) for kind in ("split", "join", "undo", "redo", "accept_rest")),
    action(
        "word_error", code=st.sampled_from(["", *WORD_CODES]), target=st.sampled_from(["", "is"])
    ),
    action("omission", text=st.sampled_from(["", "is a"])),
    action("slash", code=st.sampled_from(["", *SLASHES[:6]])),
    action("maze", on=st.booleans()),
    action("leave_out", on=st.booleans()),
    action("correct", text=st.sampled_from(["", "cats", "he's b- going", "xxx"])),
    action("speaker", code=st.sampled_from(["SLP", "Child", "CHI", "INV", "C", "E"])),
    action("utterance_error", code=st.sampled_from(["", "EU", "F"])),
    action("end", code=st.sampled_from(".?>")),
)


@settings(max_examples=settings().max_examples // 2)
@given(st.sampled_from([TYPED, CHAT, SALT]), st.lists(ACTIONS, min_size=4, max_size=12))
def test_a_saved_review_gives_the_numbers_that_were_shown(text, actions):
    review = start(text)
    for each in actions:
        try:
            review.perform(each)
        except EditError:
            continue
    shown = {name: measure.value for name, measure in review.analysis.measures.items()}
    if any(utterance.main_body for utterance in review.transcript.target_utterances):
        for format in ("salt", "chat"):
            again = langsample.analyze(
                langsample.from_text(langsample.to_text(review.transcript, format))
            )
            assert {name: measure.value for name, measure in again.measures.items()} == shown
