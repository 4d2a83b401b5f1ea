import pytest
from helpers import chat, salt
from hypothesis import given
from hypothesis import strategies as st

import langsample
from langsample.transcript import InputError

SWITCHBOARD = """swda_filename,caller,text
x,A,"{F Uh, } [ we, +"
x,B,Uh-huh. /
x,A,"we ] grow {D you know, } pears <laughter>. / [ I li-, + I love ] them. -/"
"""
WORDS = """<nite:root xmlns:nite="http://nite.sourceforge.net/">
<w nite:id="w0">So</w><w nite:id="w1">the</w><w nite:id="w2">um</w><w nite:id="w3">the</w>
<w nite:id="w4">lamp</w><w nite:id="w5">works</w><w nite:id="w6" punc="true">.</w></nite:root>"""
MARKS = """<nite:root xmlns:nite="http://nite.sourceforge.net/"><dsfl>
<nite:pointer href="types.xml#id(ami_dsfl_19)"/>
<nite:child href="M1.A.words.xml#id(w1)..id(w2)"/></dsfl></nite:root>"""


def cleaned(line, **how):
    """Of a hand-coded line, so that the network has no say."""
    return (
        langsample.clean(salt("C dog/s.", f"C {line}"), **how)
        .splitlines()[1]
        .removeprefix("Child: ")
    )


@pytest.mark.parametrize(
    ("line", "wanted"),
    [
        ("(Um), (he), he ran.", "He ran."),
        ("We went to, (um), the lake.", "We went to the lake."),
        ("Yes, (uh), I did.", "Yes, I did."),
        ("When it rained, (you know), we left.", "When it rained, we left."),
        ("We ate, (and), and then we left, (um).", "We ate, and then we left."),
        ('He said, "(um), go away."', 'He said, "go away".'),
        ("Ask Tom, (um), Ann, and Sue.", "Ask Tom, Ann, and Sue."),
        ("(uh) iPad/s goed[EO:went] *to sleep.", "iPads goed sleep."),
        ("(um).", "Um."),
    ],
)
def test_punctuation_and_capitals_are_mended(line, wanted):
    assert cleaned(line) == wanted


@pytest.mark.parametrize(
    ("typed", "wanted"),
    [
        ("Um, he/she paid $5 (in Paris) -- at www.acme.com; see the U.S.", None),
        (
            "Uh... b-b-bananas cost 3:30 & more: really!",
            "Bananas cost 3:30 & more: really!",
        ),
        ("We, uh... we left (an odd line.", "We, uh... we left (an odd line."),
    ],
)
def test_typed_text_keeps_its_spelling(typed, wanted):
    text = langsample.clean(langsample.from_text(f"Ana: {typed}\nRaj: I see that.\nAna: Yes."))
    assert text.splitlines()[0] == f"Ana: {wanted or 'H' + typed[5:]}"


def test_an_interviews_names_times_and_initials():
    typed = [
        "Tom Baker: Where was it?",
        "Sarah Chen: 10:15 was when we met John F. Kennedy vs. Nixon at the ER.",
        "Juan de la Cruz: We had pre- and post-war data from [NAME].",
        "Sarah Chen: It was .5 percent.",
    ]
    wary = langsample.Coding(sensitivity=0.0001)
    assert langsample.clean(langsample.from_text("\n".join(typed)), wary).splitlines() == typed


def test_classes_can_be_shown_or_chosen():
    line = "(he that's uh) that's a relief."
    assert cleaned(line, show=True) == "[NC he] [RC that's] [FL uh] that's a relief."
    assert cleaned(line, only=["fl", "NC"]) == "That's that's a relief."
    with pytest.raises(InputError, match="'XY' is not a class"):
        cleaned(line, only="xy")


@given(
    st.lists(st.sampled_from(["(um)", "(we)", "we", "saw", "iPad", ",", "(b*)", '"']), max_size=9)
)
def test_the_words_kept_are_those_outside_mazes(tokens):
    words = cleaned(" ".join([*tokens, "it."])).lower().translate({44: 32, 34: 32, 46: 32}).split()
    assert words == [token.lower() for token in tokens if token.isalpha()] + ["it"]


def test_every_speaker_is_cleaned_and_what_is_meant_is_left(run, write):
    typed = [
        "Ana: Um, the, the budget is, uh, very very big.",
        "Raj: Um.",
        "Ana: He had had enough.",
        "Lee: I I think we, you know, we need more time.",
    ]
    assert run("clean", write("talk.txt", "\n".join(typed))).out.splitlines() == [
        "Ana: The budget is very very big.",
        *typed[1:3],
        "Lee: I think we need more time.",
    ]


def test_a_files_own_marks_stand(run, write):
    marked = chat("*CHI:\t<I want> [//] I need the the ball .", "*INV:\t&-um you do ?")
    assert langsample.clean(marked) == "Child: I need the the ball.\nInvestigator: You do?\n"
    assert run("clean", write("call.csv", SWITCHBOARD)).out.splitlines() == [
        "A: We grow pears.",
        "B: Uh-huh.",
        "A: I love them...",
    ]
    write("M1.A.words.xml", WORDS)
    assert run("clean", write("M1.A.disfluency.xml", MARKS)).out == "A: So the lamp works.\n"


def test_damaged_adult_files_are_refused(run, write):
    assert "words.xml" in run("clean", write("M2.A.disfluency.xml", MARKS)).err
    assert "caller and text" in run("clean", write("call.csv", "swda_filename,x\n1,2\n")).err


def test_the_verbatim_file_is_not_replaced(run, write):
    path = write("talk.txt", "Child: um we we left.\n")
    assert run("clean", path, "--out", path).status == 1
    assert "um" in path.read_text()
