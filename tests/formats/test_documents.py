import io
import zipfile
from datetime import time

import docx
import openpyxl
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from helpers import child_lines

import langsample
from langsample.formats import limits
from langsample.transcript import InputError

ROWS = [
    ("SLP", "What happened?"),
    ("Maya", "Well, the dog ran."),
    ("SLP", "Oh?"),
    ("Maya", "He fell."),
]
SAID = ["Well, the dog ran.", "He fell."]
TABLES = {
    "header": [("Speaker", "Utterance"), *ROWS],
    "no header": ROWS,
    "numbered": [(str(n), *row) for n, row in enumerate(ROWS, 1)],
    "title": [("Language sample",), ("Age", "5;7"), (), ("#", "Text", "Who", "Notes")]
    + [
        (str(n), text, who, "said it very quietly to herself") for n, (who, text) in enumerate(ROWS)
    ],
    "a column each": [("Examiner", "Child"), ("What happened?", SAID[0]), ("Oh?", SAID[1])],
    "one column": [(f"{who}: {text}",) for who, text in ROWS],
    "child only": [("Utterance", "Morphemes"), (SAID[0], "4"), (SAID[1], "2")],
    "named column": [("Line", "Examiner", "Maya"), ("1", "What?", SAID[0]), ("2", "Oh?", SAID[1])],
    "long headings": [
        ("What the adult said", "What the child said"),
        ("What?", SAID[0]),
        ("Oh?", SAID[1]),
    ],
    "gloss": [
        ("#", "Utterance", "Gloss"),
        ("1", SAID[0], "the big dog has been running off"),
        ("2", SAID[1], "he has fallen down"),
    ],
    "comments": [
        ("Speaker", "Child's Production", "Comments"),
        ("C", SAID[0], "needed a cue from the adult here"),
        ("C", SAID[1], "none"),
        ("Total", "6", ""),
    ],
    "empty speaker": [("Speaker", "Text"), ROWS[0], ROWS[1], ("", SAID[1])],
}


def as_csv(rows, path, delimiter=","):
    lines = (delimiter.join(f'"{c}"' if delimiter in c else c for c in row) for row in rows)
    path.write_text("\r\n".join(lines), encoding="utf-8-sig")


def as_xlsx(rows, path):
    workbook = openpyxl.Workbook()
    for row in rows:
        workbook.active.append([int(cell) if cell.isdigit() else cell for cell in row])
    workbook.save(path)


def as_docx(rows, path):
    document = docx.Document()
    document.add_heading("Maya at play")
    table = document.add_table(0, max(map(len, rows)))
    for row in rows:
        for cell, text in zip(table.add_row().cells, row, strict=False):
            cell.text = text
    document.save(path)


@pytest.mark.parametrize("layout", TABLES)
@pytest.mark.parametrize(
    ("name", "save"),
    [
        ("a.csv", as_csv),
        ("b.csv", lambda r, p: as_csv(r, p, ";")),
        ("a.xlsx", as_xlsx),
        ("a.docx", as_docx),
    ],
)
def test_tables(tmp_path, layout, name, save):
    save(TABLES[layout], tmp_path / name)
    assert child_lines(langsample.read(tmp_path / name)) == SAID


def test_a_table_of_several_children_is_not_pooled(write):
    text = "child id,speaker,text\n1,CHI,he ran\n1,CHI,he fell\n2,CHI,a dog\n2,CHI,it barked\n"
    with pytest.raises(InputError, match="several samples"):
        langsample.read(write("all.csv", text))


def test_an_unclosed_quote_does_not_swallow_rows(write):
    with pytest.raises(InputError, match="quotation mark") as raised:
        langsample.read(write("a.csv", 'speaker,text\nC,"he said\nE,oh\nC,he ran\n'))
    assert raised.value.problem.line == 2


def test_word_paragraphs_with_tracked_changes(tmp_path):
    document = docx.Document()
    document.add_paragraph("SLP: What happened?\nMaya: Well, the dog ran.")
    paragraph = document.add_paragraph("Maya: He ")._p
    for change, tag, text in (("del", "delText", "jumped."), ("ins", "t", "fell.")):
        paragraph.append(
            parse_xml(
                f"<w:{change} {nsdecls('w')}><w:r><w:{tag}>{text}</w:{tag}></w:r></w:{change}>"
            )
        )
    document.save(tmp_path / "a.docx")
    assert child_lines(langsample.read(tmp_path / "a.docx")) == SAID


SRT = """1
00:00:01,000 --> 00:00:02,000
SLP: What happened?

2
00:00:02,500 --> 00:00:04,000
Maya: <i>Well, the dog</i>

3
00:00:04,100 --> 00:00:07,000
ran. He fell.
"""
VTT = """WEBVTT

NOTE made by a recogniser

a1
00:01.000 --> 00:02.000 align:start
<v SLP>What happened?</v>

00:02.500 --> 00:07.000
<v Maya>Well, the dog
ran. He fell.
"""


@pytest.mark.parametrize(("name", "text"), [("a.srt", SRT), ("a.vtt", VTT)])
def test_subtitles(write, name, text):
    transcript = langsample.read(write(name, text))
    assert child_lines(transcript) == SAID
    assert transcript.utterances[-1].timing == (2500, 7000)


def test_limits_are_refused_by_name(write):
    with pytest.raises(InputError, match="over 32 MB"):
        langsample.read(write("big.txt", b"a" * (limits.MAX_FILE_BYTES + 1)))
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("word/document.xml", bytes(limits.MAX_UNPACKED_BYTES + 1))
    with pytest.raises(InputError, match="unpacks to over 128 MB"):
        langsample.read(write("bomb.docx", packed.getvalue()))
    for line, message in (("go " * 20_000, "characters long"), ("<" * 30 + "go", "nested")):
        for start in ("$ Child\nC ", "@Begin\n*CHI:\t", "Child: "):
            assert message in langsample.from_text(f"{start}{line}.").problems[0].message


def test_fifty_thousand_utterances_are_admitted():
    assert len(langsample.from_text("Child: The dog ran.\n" * 50_000).utterances) == 50_000


def test_a_documents_other_tables_are_not_speech(tmp_path):
    document = docx.Document()
    for rows in (
        [("Student", "Maya", "Teacher", "Mrs. Lee"), ("Age", "5;7", "Date", "1/2/24")],
        [("Speaker", "Utterance"), *ROWS[:2]],
        ROWS[2:],
        [("Morpheme", "Correct", "Percent"), ("plural", "3", "75")],
    ):
        table = document.add_table(len(rows), len(rows[0]))
        for cell, text in zip(table._cells, (text for row in rows for text in row), strict=True):
            cell.text = text
    document.save(tmp_path / "a.docx")
    transcript = langsample.read(tmp_path / "a.docx")
    assert (child_lines(transcript), str(transcript.age)) == (SAID, "5;7")


def test_unclear_columns_are_not_joined(write):
    with pytest.raises(InputError, match="which columns"):
        langsample.read(
            write("a.csv", "what happened,the dog ran off\nand then,he fell down there\n")
        )


def test_subtitles_with_unnamed_turns_are_not_pooled(write):
    with pytest.raises(InputError, match="who speaks"):
        langsample.read(write("a.srt", SRT.replace("SLP:", ">>").replace("Maya:", ">>")))


def test_rolling_captions_count_each_line_once(write):
    cues = [
        " \nthe<00:00:00.500><c> dog</c>",
        "the dog\n ",
        "the dog\nran<00:00:02.500><c> off</c>",
    ]
    text = "".join(f"\n\n00:0{n}.000 --> 00:0{n + 1}.000\n{cue}" for n, cue in enumerate(cues))
    assert child_lines(langsample.read(write("a.vtt", f"WEBVTT{text}"))) == ["the dog ran off."]


def test_excel_times_are_read_as_shown(tmp_path):
    workbook = openpyxl.Workbook()
    for row in (
        ("Time", "Speaker", "Text"),
        (time(0, 5), "C", "he ran"),
        (time(1, 5), "C", "he fell"),
    ):
        workbook.active.append(row)
        workbook.active.cell(workbook.active.max_row, 1).number_format = "h:mm"
    workbook.save(tmp_path / "a.xlsx")
    assert [note.seconds for note in langsample.read(tmp_path / "a.xlsx").notes] == [5, 65]
