import pylangacq
import pytest
from helpers import chat, coded, salt

import langsample


@pytest.mark.parametrize(
    ("tier", "as_salt"),
    [
        ("&-um he [/] he ran .", "(um he) he ran."),
        ("&um the &b ball .", "(um) the (b*) ball."),
        ("the dog [/] the dog [/] the dog xx .", "the (dog) the (dog) the dog X."),
        ("<he is> [//] <she> [///] <I want> [/-] <a> [/?] go .", "(he is she I want a) go."),
        ("<he goed [: went] [*]> [//] he ran .", "(he goed|go[EO:went]) he ran."),
        ("he 0is running &=0are .", "he *is running *are."),
        ("he go [* m:03s] and boy [* 0's] hat .", "he go/*3s and boy/*z hat."),
        ("they was [: were] [*] here .", "they was[EW:were] here."),
        ("her [: she] [*] fell .", "her[EP:she] fell."),
        ("I gonna [: going to] go .", "I gonna|going_to go."),
        ("what he is doing [*] ?", "what he is doing [EU]?"),
        ("he ran . [+ gram] [+ bch]", "he ran [EU] [bch]."),
        ("her [^ ew:she] [^ epronoun] go [^ ev] [^ eu] .", "her[EP:she] go[EW]."),
        ("he 0is [^ ev] put [^ earg] [^ eu] .", "he *is put [EU]."),
        ("it odd [^ eu] .", "it odd [EU]."),
        ("a boy [^ frag] [^ eu] .", "a boy [F]."),
        ("(be)cau:se ice+cream is \u21abg-g\u21abgood@d .", "because ice_cream is good."),
        ("a gogi@u [: doggy] .", "a doggy."),
        ("he (.) ran (7.) [# 0.4] &=laughs [!] . \x15100_900\x15", "he : ran :07 {laughs}."),
        ("<he ran> [<] and the &+b +...", "<he ran> and the b*>"),
        ('+" go +/.', "go^"),
        ("0 [=! nods] .", "{nods}."),
        ("yyy and www .", "XX and XXX."),
    ],
)
def test_conventions(tier, as_salt):
    transcript = chat(f"*CHI:\t{tier}")
    assert coded(transcript.utterances[0]) == as_salt
    assert f"*CHI:\t{tier}" in langsample.to_text(transcript, "chat").split("\n")


def test_a_replacement_in_a_retrace_holds_both_forms():
    word = chat("*CHI:\twere [: was] [*] [//] is .").utterances[0].words[0]
    assert (word.text, word.codes[0].target, bool(word.maze)) == ("were", "was", True)


def test_header_spaces_and_continuation_lines():
    transcript = chat(
        "@ID:\teng|x|CHI|3;00.01|male|TD||Target_Child|||", "*CHI:   he ran", "\thome ."
    )
    assert (str(transcript.age), transcript.group) == ("3;0", "TD")
    assert coded(transcript.utterances[0]) == "he ran home."


def test_a_bad_line_or_tier_costs_nothing_else():
    transcript = chat("*CHI:\t<he ran .", "*CHI:\the fell .", "%mor:\tpro|he", "stray words")
    assert [u.malformed for u in transcript.utterances] == [True, False]
    assert [(p.line, p.column) for p in transcript.problems] == [(4, 7), (7, None)]


def test_two_target_children_need_a_choice():
    text = "@Participants:\tANN Target_Child, BEN Target_Child\n*ANN:\thi .\n*BEN:\tgo .\n"
    transcript = langsample.from_text(text)
    with pytest.raises(langsample.InputError, match="--speaker"):
        langsample.annotate(transcript)
    assert len(langsample.describe(transcript, speaker="ben").target_utterances) == 1
    assert langsample.from_text(langsample.to_text(transcript, "salt")).target is None


SALT_LINES = (
    "+ CA: 5;7",
    "- 0:00",
    "E What happen/ed?",
    "C (Um he) he goed|go[EO:went] *to get two balloon/*s.",
    "C (The boy) her[EP:she] was[EW:were] <here> to[EW].",
    "C {nods}.",
    "C ((I forget)) the (b*) dog[PN] said %woof :03 XX [EU] [SI-1]>",
    "= a comment",
    "E Oh^",
)


def test_salt_survives_a_trip_through_chat():
    back = langsample.from_text(langsample.to_text(salt(*SALT_LINES), "chat"))
    assert not back.problems
    assert str(back.age) == "5;7"
    assert [coded(u) for u in back.target_utterances] == [
        "(Um he) he goed|go[EO:went] *to get two balloon/*s.",
        "(The boy) her[EP:she] was[EW:were] here to[EW].",
        "{nods}.",
        "((I forget)) the (b*) dog[PN] said woof :03 XX [EU] [SI-1]>",
    ]


def test_pylangacq_parses_what_we_write(tmp_path, examples):
    typed = langsample.read(examples / "conversation.txt")
    for transcript in (salt(*SALT_LINES), typed, langsample.annotate(typed)):
        path = tmp_path / "out.cha"
        path.write_text(langsample.to_text(transcript, "chat"), encoding="utf-8")
        parsed = [u for u in pylangacq.read_chat(str(path)).utterances() if u.participant]
        assert len(parsed) == len(transcript.utterances)
