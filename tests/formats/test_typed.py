import pytest
from helpers import child_lines, coded

import langsample
from langsample.transcript import InputError

TURNS = [
    (0, "What happened?"),
    (1, "The dog ran away."),
    (0, "Then what?"),
    (1, "He didn't come back."),
]
SAID = ["The dog ran away.", "He didn't come back."]


def typed(text):
    return langsample.from_text(text, "sample.txt")


def dialogue(pattern, adult="E", child="C"):
    return "\n".join(
        pattern.format(n=n, who=(adult, child)[is_child], text=text)
        for n, (is_child, text) in enumerate(TURNS, 1)
    )


@pytest.mark.parametrize(
    ("adult", "child"),
    [
        ("E", "C"),
        ("Examiner", "Child"),
        ("INV", "CHI"),
        ("SLP", "Maya"),
        ("Mom", "child"),
        ("A", "C"),
        ("Ms. Lee", "Mary Jo"),
        ("Clinician", "Student"),
        ("M", "C"),
        ("Therapist (T)", "Child (C)"),
    ],
)
@pytest.mark.parametrize(
    "pattern",
    [
        "{who}: {text}",
        "{who} - {text}",
        "{who}\t{text}",
        "{who} \u2013 {text}",
        "{who}:{text}",
        "[{who}] {text}",
        "{n}. {who}: {text}",
        "{n} {who}: {text}",
        "({n}) {who}: {text}\n",
        "[00:0{n}] {who}: {text}",
        "{who} (0:1{n}): {text}",
        "{who}:\n{text}\n",
        "{who}  0:0{n}\n{text}\n",
        "\u2022 **{who}:** {text}",
    ],
)
def test_labels_as_people_write_them(pattern, adult, child):
    transcript = typed(dialogue(pattern, adult, child))
    assert (child_lines(transcript), len(transcript.utterances)) == (SAID, 4)


@pytest.mark.parametrize(("adult", "child"), [("E", "C"), ("EXA", "CHI"), ("A", "C"), ("e", "c")])
def test_labels_with_only_a_space(adult, child):
    transcript = typed(dialogue("{who} {text}", adult, child))
    assert (child_lines(transcript), len(transcript.utterances)) == (SAID, 4)


@pytest.mark.parametrize(
    "above",
    [
        "Language Sample\n",
        "Name: Sam   Age: 5;7\nDate: 3/4/2026\n",
        "Child: Sam Lee\nExaminer: Ms. Ray\nAge: 5;7\n\n",
        "Playing with the farm set\n\n",
        "# Story\n-----\n",
    ],
)
@pytest.mark.parametrize(
    "below",
    [
        "",
        "\n\nShe was tired today.",
        "\nNotes: tired\nWould not sit down.",
        "\nEnd of sample",
        "\nMLU: 4.2",
    ],
)
def test_titles_and_notes_are_not_speech(above, below):
    transcript = typed(above + dialogue("{who}: {text}", "Examiner", "Child") + below)
    assert (child_lines(transcript), len(transcript.utterances)) == (SAID, 4)


def test_header_fields_are_read():
    transcript = typed(
        "Name: Sam   Age: 5;7\nDialect: African American English\nSam: Hi.\nJo: Hello."
    )
    assert (str(transcript.age), transcript.dialect, transcript.target) == ("5;7", "aae", "Sam")


def test_text_without_labels_is_the_childs_and_we_say_so():
    transcript = typed(
        "Frog Story Retell\n\n1. A dog ran\n2. I saw it\n3. he said: go away\n4. 3 dogs came\n"
    )
    assert [len(u.spoken) for u in transcript.target_utterances] == [3, 3, 4, 3]
    assert "all of it is taken as the child's" in transcript.problems[0].message


def test_lines_under_a_label_carry_on_its_turn():
    transcript = typed(
        "E: Tell me.\nC: A dog ran.\nA cat came.\nI saw it.\nE: Oh.\nC: It fell.\nThe end."
    )
    assert len(transcript.target_utterances) == 5


def test_turns_in_one_paragraph_are_not_pooled():
    assert child_lines(typed(dialogue("{who}: {text}", "SLP", "Child").replace("\n", " "))) == SAID


@pytest.mark.parametrize(
    "text",
    [
        dialogue("{who}: {text}", "Anna", "Ben"),
        dialogue("{who}: {text}", "Speaker 1", "Speaker 2"),
        dialogue("{who}: {text}", "Child 1", "Child 2"),
        dialogue("{who}: {text}", "C", "S"),
        "SLP: What happened?\nThe dog ran away.\nSLP: Then what?\nHe fell down.",
    ],
)
def test_an_unclear_child_is_asked_for(text):
    with pytest.raises(InputError, match="--speaker"):
        langsample.annotate(typed(text))


def test_the_user_can_name_the_child():
    transcript = langsample.describe(typed(dialogue("{who}: {text}", "Anna", "Ben")), speaker="ben")
    assert child_lines(transcript) == SAID


@pytest.mark.parametrize(
    ("text", "as_salt"),
    [
        ("he ran", "he ran."),
        ("and then...", "and then>"),
        ("and then\u2026", "and then>"),
        ("and then --", "and then>"),
        ("and then\u2014", "and then>"),
        ("the b- ball", "the b* ball."),
        ("the b-b-ball", "the b* b* ball."),
        ("I want the b-", "I want the b*>"),
        ("a yo-yo and a merry-go-round", "a yo-yo and a merry-go-round."),
        ("he [unintelligible] ran", "he XX ran."),
        ("he (inaudible) xxx ???", "he XX xxx XX."),
        (
            "(laughs) he fell [points to dog] *giggles*",
            "{laughs} he fell {points to dog} {giggles}.",
        ),
        ("he fell (looks at mom).", "he fell {looks at mom}."),
        ("(um) (he) he fell", "(um he) he fell."),
        ("He said, \u201cI\u2019m here.\u201d", 'He said, "I\'m here."'),
        ("he said 'go away' to me", 'he said "go away" to me.'),
        ("he didn\ufffdt go", "he didn't go."),
        ("'cause he\u00a0was runnin'", "'cause he was runnin'."),
        ("I-I-I want the-the g-go", "I I I want the the g* go."),
        ("I re-read it bye-bye", "I re-read it bye-bye."),
        ("I want {unintelligible} and ___", "I want XX and XX."),
        ("<b>cats</b> &amp; dogs ***", "cats and dogs XX."),
        ("no response", "{no response}."),
        ("(What did he do?) he fell", "{What did he do?} he fell."),
        ("a tat /kat/ ran", "a tat {kat} ran."),
        ("he/she fell", "he_she fell."),
        ("Mr. Lee came at 3:30.", "Mr. Lee came at 3:30."),
        ('"Stop!" he said.', '"Stop!" he said.'),
    ],
)
def test_everyday_notation(text, as_salt):
    assert child_lines(typed(f"Child: {text}")) == [as_salt]


def test_a_stage_direction_on_its_own_line_is_nobodys_turn():
    assert child_lines(typed("C: He ran.\n(examiner turns the page)\n[laughs]\nC: (nods)")) == [
        "He ran.",
        "{nods}.",
    ]


def test_sentences_on_one_line_are_split():
    assert child_lines(typed('He ran. Did he fall? He said, "No!" Then he cried.')) == [
        "He ran.",
        "Did he fall?",
        'He said, "No!"',
        "Then he cried.",
    ]


def test_wrapped_lines_are_joined():
    text = (
        "One day a boy went to the park with his little dog. They saw a very\n"
        "big frog by the pond. The dog barked at it and the frog jumped into\n"
        "the water. They went home."
    )
    assert child_lines(typed(text))[1] == "They saw a very big frog by the pond."


def test_hand_coded_lines_need_no_header_or_ids():
    lines = ["(The) the frog jump/ed.", "He goed|go[EO:went] *to sleep [EU].", "It was mud/y>"]
    assert child_lines(typed("\n".join(lines))) == lines
    assert child_lines(typed("\n".join(f"C {line}\nE Oh." for line in lines))) == lines


def test_a_bad_bracket_is_reported_where_it_stands():
    transcript = typed("C: He ran.\n2. C: He fell. He (um cried.")
    assert [(p.line, p.column) for p in transcript.problems] == [(2, 19)]
    assert [u.malformed for u in transcript.utterances] == [False, False, True]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "line", ["He didn\u2019t go", "It\u2019s a caf\u00e9\u2026", "\u201cHi\u201d"]
)
def test_encodings(write, encoding, newline, line):
    text = f"E: What?\nC: {line}\n"
    path = write("a.txt", text.replace("\n", newline).encode(encoding))
    assert langsample.read(path).utterances == typed(text).utterances


def test_plain_text_is_written_without_codes():
    transcript = langsample.from_text(
        "$ Child, Mom\nC (Um b*) he *is run/ing[EW] XX {points}>\nM Oh!\n"
    )
    text = langsample.to_text(transcript, "text")
    assert text == "Child: Um b- he running xxx {points}...\nMom: Oh!\n"
    assert coded(typed(text).utterances[0]) == "Um b* he running xxx {points}>"


@pytest.mark.parametrize(
    "text",
    [
        "Q: What happened?\nA: The dog ran away.\nQ: Then what?\nA: He didn't come back.",
        "E-What happened?\nC-The dog ran away.\nE-then what\nC-He didn't come back.",
        "E; What happened?\nC; The dog ran away.\nE; Oh.\nC; He didn't come back.",
        "(E) What happened?\n(C) The dog ran away.\n(E) Oh.\n(C) He didn't come back.",
        "Examiner\nWhat?\n\nMaya\nThe dog ran away.\n\nExaminer\nOh.\n\nMaya\nHe didn't come back.",
        "Child: The dog ran away.\nSLP; Tell me more.\nChild (whispering): He didn't come back.",
        "Child: The dog ran away. SLP - oh no.\nChild: He didn't come back.",
        "C = Child\nE = Examiner\nE: What?\nC: The dog ran away.\nC: He didn't come back.",
        "Child: Maya (5;7)\nSLP: Jo\nE: Hi.\nC: The dog ran away.\nC: He didn't come back.",
        "E: What?\nChild: The dog ran away.\nChild points.\nE: Oh.\nChild: He didn't come back.",
        "SLP: What?\nMaya: The dog ran away.\nSLP: Oh.\nMaya: He didn't come back.\nMaya was shy.",
        "E: What?\nC: The dog ran away.\n\nFree play with cars\n\nE: Oh.\nC: He didn't come back.",
        "SLP: Tell me a story.\nChild: The dog ran away.\n\nHe didn't come back.",
        "Picture 1: The dog ran away.\nPage 2\nPicture 2: He didn't come back.",
        "a. The dog ran away. 4\nb. He didn't come back. - 5\nTotal morphemes 9\n9/2 = 4.5",
        "Maya Lopez\nFrog story\n\nThe dog ran away.\nHe didn't come back.",
        "Speaker\tUtterance\tNotes\nC\tThe dog ran away.\tpoints\nC\tHe didn't come back.\t",
    ],
)
def test_only_the_childs_speech_is_the_childs(text):
    assert child_lines(typed(text)) == SAID


@pytest.mark.parametrize(
    "text",
    [
        "C: What happened?\nP: The dog ran.",
        "Sarah: what happened\nE: the dog ran",
        "Child's name: Ava\nC: Nice dog.\nA: The dog ran.",
        "00:00:01 Speaker 1\nWhat happened?\n00:00:05 Speaker 2\nThe dog ran.",
        "the dog ran\nMom: what else?\nhe fell\nLeo: my turn",
    ],
)
def test_the_adult_is_not_taken_for_the_child(text):
    assert typed(text).target is None


def test_two_children_under_two_headers_are_not_pooled():
    with pytest.raises(InputError, match="second sample"):
        langsample.annotate(
            typed("Name: Sam\nE: what?\nC: dog ran\n\nName: Leo\nE: what?\nC: he fell")
        )


def test_a_stated_age_is_preferred_to_one_in_a_title():
    assert str(typed("Sample with her brother (7;2)\nAge: 4;3\nC: Hi there.").age) == "4;3"
    assert str(typed("Language sample, Sam, 4;3\nC: Hi there.").age) == "4;3"


@pytest.mark.parametrize(
    ("field", "variety"),
    [
        ("Bilingual: No (English only)", (None, False)),
        ("Bilingual: Spanish", (None, True)),
        ("Dialect: not applicable", (None, False)),
        ("Dialect: American English", (None, False)),
        ("Dialect: AAE (per parent)", ("aae", False)),
        ("Dialect: Appalachian", ("other", False)),
    ],
)
def test_variety_fields(field, variety):
    transcript = typed(f"{field}\nC: Hi there.")
    assert (transcript.dialect, transcript.bilingual) == variety
