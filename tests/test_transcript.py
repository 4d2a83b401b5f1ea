from dataclasses import FrozenInstanceError
from datetime import date

import pytest
from helpers import coded, one

from langsample.transcript import Age, Layer, Suggestion
from langsample.transcript.edit import apply, withdraw
from langsample.transcript.mazes import maze_kinds


@pytest.mark.parametrize(
    ("text", "months"),
    [
        ("3;00.01", 36),
        ("4;11", 59),
        ("4;", 48),
        ("14;9;20", 177),
        ("14-10", 178),
        ("14-9-20", 177),
        ("5 years 7 months", 67),
        ("5y7m", 67),
        ("5:7", 67),
        ("7;10.", 94),
    ],
)
def test_ages_are_whole_months(text, months):
    assert Age.from_text(text).months == months


@pytest.mark.parametrize("text", ["5.7", "5;12", "five", "", "48"])
def test_doubtful_ages_are_refused(text):
    with pytest.raises(ValueError, match="years;months"):
        Age.from_text(text)


def test_a_month_is_complete_on_the_day_of_birth():
    assert str(Age.from_dates(date(2019, 3, 15), date(2024, 3, 14))) == "4;11"
    assert str(Age.from_dates(date(2019, 3, 15), date(2024, 3, 15))) == "5;0"


def test_suggestions_go_in_and_come_out_again():
    plain = one("um he goed get two balloon[PN] {points}.")
    suggestions = [
        Suggestion(Layer.MAZES, "filler", 0, 1),
        Suggestion(Layer.ERRORS, "EO", 2, 3, "went", "go"),
        Suggestion(Layer.ERRORS, "*", 3, 3, "to"),
        Suggestion(Layer.ERRORS, "/*s", 5, 6),
        Suggestion(Layer.ERRORS, "EU"),
    ]
    edited = apply(plain, suggestions)
    assert coded(edited) == "(um) he goed|go[EO:went] *to get two balloon/*s[PN] {points} [EU]."
    assert withdraw(edited, suggestions) == plain
    with pytest.raises(FrozenInstanceError):
        plain.end = "?"


@pytest.mark.parametrize(
    ("text", "kinds"),
    [
        ("(um) he ran.", "filler"),
        ("(he um he) he ran.", "repetition filler repetition"),
        ("(the boy) the girl ran.", "revision revision"),
        ("(I want) can we go?", "false-start false-start"),
        ("it was (like) big.", "filler"),
        ("(so[FP]) he ran.", "filler"),
        ("the (b*) ball.", "repetition"),
        ("(he was she) she ran.", "revision revision repetition"),
    ],
)
def test_maze_kinds(text, kinds):
    words = one(text).spoken
    found = maze_kinds(words, [bool(word.maze) for word in words])
    assert " ".join(filter(None, found)) == kinds
