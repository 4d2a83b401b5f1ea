import csv
import io
import json
import subprocess
import sys

import openpyxl
import pytest

TYPED = "SLP: What happened?\nChild: The dogs jumped.\nChild: Her fell down.\n"


def rows(text):
    return list(csv.DictReader(io.StringIO(text)))


def test_analyze_gives_measures_from_plain_words(run, write):
    result = run("analyze", write("a.txt", TYPED), "--format", "json")
    (sample,) = json.loads(result.out)
    values = {name: measure["value"] for name, measure in sample["measures"].items()}
    assert (result.status, values["mlu_words"], values["mlu_morphemes"]) == (0, 3, 4)
    assert (values["grammatical_percent"], values["vocd"]) == (50, None)
    assert sample["sources"]["errors"] == "automatic"


def test_a_pattern_that_no_shell_expanded(run, write, tmp_path):
    write("a.txt", TYPED), write("b.txt", TYPED)
    assert len(rows(run("analyze", tmp_path / "*.txt", "--format", "csv").out)) == 2


def test_standard_input():
    command = [sys.executable, "-m", "langsample", "annotate", "-"]
    done = subprocess.run(command, input=TYPED.encode("utf-16"), capture_output=True, check=True)
    assert b"C The dog/s jump/ed." in done.stdout


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("missing.txt", None, "cannot be opened"),
        ("empty.txt", b"", "empty"),
        ("blank.txt", b" \n\n", "empty"),
        ("picture.txt", bytes(range(256)) * 4, "not a text file"),
        ("broken.docx", b"PK\x03\x04 and no more", "damaged"),
        ("marks.txt", b"*** ### ...\n", "No utterances"),
        ("numbers.txt", b"12 47 9\n88 3 51\n", "not look like"),
        (
            "spanish.txt",
            "el perro corri\u00f3 por la calle y luego se cay\u00f3 al agua".encode(),
            "not look like",
        ),
        ("header.slt", b"$ Child, Examiner\n+ CA: 5;0\n", "No utterances"),
        ("adult.slt", b"$ Child, Examiner\nE Hello there.\n", "No utterances by C"),
        ("french.cha", b"@Begin\n@Languages:\tfra\n*CHI:\tle chien .\n", "only English"),
        ("other.json", b'{"a": 1}', "not a transcript"),
        ("letter.rtf", b"{\\rtf1 hello}", "RTF"),
    ],
)
def test_a_hopeless_file_gets_one_clear_line(run, write, tmp_path, name, content, cause):
    result = run("analyze", tmp_path / name if content is None else write(name, content))
    assert (result.status, result.out, len(result.err.splitlines())) == (1, "", 1)
    assert cause in result.err
    assert name in result.err


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--age", "5.7"], "years;months"),
        (["--reference", "nope"], "enni"),
        (["--sensitivity", "2"], "between"),
        (["--complete", "maze"], "not a layer"),
        (["--model", "nowhere"], "not a langsample model"),
        (["--speaker", "Zed"], "SLP, Child"),
    ],
)
def test_a_bad_option_names_the_choices(run, write, options, cause):
    result = run("analyze", write("a.txt", TYPED), *options)
    assert (result.status, len(result.err.splitlines())) == (1, 1)
    assert cause in result.err


def test_a_malformed_line_is_reported_and_the_rest_analysed(run, write):
    path = write("a.slt", "$ Child\nC The dog/s ran.\nC He (um fell.\n")
    result = run("analyze", path)
    assert result.status == 0
    assert f"{path}:3:6: '(' has no matching ')'" in result.err
    assert "Could not be read" in result.out


@pytest.mark.parametrize(
    "order", [("--as-coded", None), (None, "--as-coded"), (None, "--as-coded", "morphemes,errors")]
)
def test_as_coded_adds_nothing(run, write, order):
    path = write("a.txt", TYPED)
    assert "C Her fell down." in run("annotate", *(part or path for part in order)).out


def test_error_codes_in_one_hand_coded_file_speak_for_the_run(run, write):
    clean, coded = (
        write("a.slt", "$ Child\nC Her jump/ed.\n"),
        write("b.slt", "$ Child\nC He run/3s to[EW].\n"),
    )
    sources = [
        rows(run("analyze", *files, "--format", "csv").out)[0]["errors_source"]
        for files in ([clean], [clean, coded])
    ]
    assert sources == ["automatic", "as coded"]


def test_a_folder_gives_a_row_for_each_sample_despite_a_bad_file(run, write, tmp_path):
    (
        write("in/a.txt", TYPED),
        write("in/deep/b.txt", "Child: The cat is big.\n"),
        write("in/c.txt", ""),
    )
    write("in/~$lock.docx", b"\x00")
    sheet = write("in/ages.csv", "File,Age,Group\na.txt,5;7,=1+1\ndeep\\b.txt,4;0,TD\n")
    result = run("analyze", tmp_path / "in", "--sheet", sheet)
    table = rows(result.out)
    assert (result.status, "c.txt: This file is empty" in result.err) == (1, True)
    assert [(r["age_months"], r["group"], r["count [EP]"]) for r in table] == [
        ("67", "'=1+1", "1"),
        ("48", "TD", "0"),
    ]
    assert table[0]["model"].startswith("neural-")
    assert table[0]["langsample_version"]


def test_results_can_be_written_again_into_the_folder(run, write, tmp_path):
    write("a.txt", TYPED)
    for _ in range(2):
        assert run("analyze", tmp_path, "--out", tmp_path / "results.csv").status == 0
    assert len(rows((tmp_path / "results.csv").read_text("utf-8-sig"))) == 1


def test_xlsx_cells_stay_text(run, write, tmp_path):
    path = write("a.slt", "$ Child\n+ Group: =SUM(A1)\nC The dog/s ran.\nC And>\n")
    run("analyze", path, "--per-utterance", "--out", tmp_path / "out.xlsx")
    header, *body = openpyxl.load_workbook(tmp_path / "out.xlsx").active.iter_rows()
    cells = [dict(zip((cell.value for cell in header), row, strict=True)) for row in body]
    assert (cells[0]["group"].value, cells[0]["group"].data_type) == ("=SUM(A1)", "s")
    assert (cells[0]["morphemes"].value, cells[1]["left_out"].value) == (4, "abandoned")


def test_no_input_or_saved_transcript_is_overwritten_unasked(run, write):
    path, saved = write("a.txt", TYPED), write("a.slt", "$ Child\nC My review/ed work.\n")
    for command in (
        ["analyze", path, "--out", path],
        ["convert", path, "--format", "chat", "--out", path],
        ["annotate", path, "--out", saved],
    ):
        assert run(*command).status == 1
    assert (path.read_text(), "review/ed" in saved.read_text()) == (TYPED, True)
    assert run("annotate", path, "--out", saved, "--force").status == 0
    assert "Her[EP:she]" in saved.read_text()


def test_a_folder_is_converted_into_a_folder(run, write, tmp_path):
    write("in/a.txt", TYPED), write("in/deep/a.txt", TYPED)
    assert (
        run("convert", tmp_path / "in", "--format", "chat", "--out", tmp_path / "out").status == 0
    )
    assert "*CHI:\tHer fell down ." in (tmp_path / "out/deep/a.cha").read_text()
    assert (tmp_path / "out/a.cha").exists()


@pytest.mark.parametrize(
    "text", ["$ Child\n+ CA: 5;0\n", "$ Ni\u00f1o\n+ Language: Spanish\nN El perro corri\u00f3.\n"]
)
def test_convert_needs_no_utterances_and_no_english(run, write, text):
    result = run("convert", write("a.slt", text), "--format", "salt")
    assert (result.status, result.out) == (0, text)


def test_check_lists_problems_and_codes_without_the_network(write, tmp_path):
    write("a.slt", "$ Child\nC He (ran.\nC He jump/ed[EX] [EU].\n"), write("b.txt", "")
    code = "import sys, langsample.cli as c\ntry: c.main()\n"
    code += "finally: assert 'onnxruntime' not in sys.modules"
    done = subprocess.run(
        [sys.executable, "-c", code, "check", tmp_path], capture_output=True, text=True
    )
    assert (done.returncode, done.stderr) == (1, "")
    for expected in ("a.slt:2:6:", "b.txt: This file is empty", "undeclared", "/ed", "Faults: 2"):
        assert expected in done.stdout


def test_settings_file(run, write):
    path = write("a.slt", "$ Child\nC He jump/ed[EX].\nC He ran [WO].\n")
    lab = write("lab.toml", '[codes]\nEX = "word error"\n')
    result = run("analyze", path, "--settings", lab, "--format", "csv")
    assert rows(result.out)[0]["word_errors"] == "1"
    assert ("[WO]" in result.err, "[EX]" in result.err) == (True, False)
    assert "word error" in run("check", path, "--settings", lab).out


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('[codes]\nEX = "bad"', '"word error"'),
        ("filers = []", "use fillers"),
        ("fillers = 3", "a list"),
        ("[codes", "line 1|end of"),
    ],
)
def test_bad_settings_name_the_cause(run, write, text, cause):
    result = run("check", write("a.txt", TYPED), "--settings", write("lab.toml", text))
    assert result.status == 1
    assert any(part in result.err for part in cause.split("|"))


@pytest.mark.parametrize("name", ["keep.txt", "keep.csv", "keep.docx"])
def test_a_report_replaces_a_report_but_no_transcript(run, write, tmp_path, name):
    command = ("analyze", write("a.txt", TYPED), "--out", tmp_path / name)
    assert [run(*command).status for _ in range(2)] == [0, 0]
    write(name, TYPED)
    assert (run(*command).status, (tmp_path / name).read_text()) == (1, TYPED)


def test_a_document_that_cannot_be_read_is_not_skipped_in_silence(run, write, tmp_path):
    write("a.txt", TYPED), write("old.doc", b"\xd0\xcf\x11\xe0\x00\x01")
    result = run("analyze", tmp_path)
    assert (result.status, "old.doc" in result.err, len(rows(result.out))) == (1, True, 1)
