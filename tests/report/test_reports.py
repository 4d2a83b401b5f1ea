import re

import docx
from helpers import salt

import langsample
from langsample.api.samples import measure
from langsample.report import document, summary
from langsample.report.html import to_html


def html(*analyses):
    return "".join(to_html(document.reports(analyses)))


def test_the_report_has_every_part_and_loads_nothing(examples):
    page = html(langsample.analyze(examples / "story.txt", reference="enni"))
    headings = re.findall(r"<h2>(.*?)</h2>", page)
    assert headings == [
        "What stands out",
        "Among peers",
        "Compared with peers",
        "Measures",
        "Errors by kind",
        "Brown&#39;s morphemes in obligatory contexts",
        "Coded transcript",
        "Left out of the analysis",
        "How this report was made",
    ]
    assert "have not been reviewed" in page
    assert not re.search(r"<script|<link|src=|href=|url\(|@import", page)
    assert not re.search(r"impair|disorder|delay", page, re.IGNORECASE)


def test_users_text_is_not_markup():
    page = html(
        measure(salt("+ Name: <script>x</script>", "C He ran {<img src=x>}.", "C <b> (bad."))
    )
    assert not re.search(r"<script>|<img|C <b>", page)


def test_without_a_task_the_sets_are_listed(run, examples):
    out = run("analyze", examples / "conversation.txt").out
    assert ("no task was named" in out, "enni" in out, "percentile" in out) == (True, True, False)


def test_a_goal_needs_four_contexts():
    lines = ["C He want/*3s it."] * 3 + ["C It pop/*ed."] * 3 + ["C It pop/ed."]
    assert summary.goals(measure(salt(*lines))) == ["regular_past_percent"]
    assert summary.goals(measure(langsample.describe(salt(*lines), bilingual=True))) == []


def test_a_dialect_speakers_summary_gives_overt_marking():
    transcript = langsample.describe(salt("C He big[D:*is].", "C It/'s red."), dialect="aae")
    assert "overtly marked \u201cbe\u201d in 1 of 2" in " ".join(
        summary.sentences(measure(transcript))
    )


def test_ordinals():
    assert [summary.ordinal(p) for p in (0, 2.4, 11, 23, 100)] == [
        "1st",
        "2nd",
        "11th",
        "23rd",
        "99th",
    ]


def test_change_over_time_runs_from_the_younger_sample(run, write):
    later = write(
        "a.slt", "$ Child\n+ CA: 5;0\n" + "C The dog/s ran off home.\nC It was very big.\n" * 10
    )
    earlier = write("b.slt", "$ Child\n+ CA: 4;0\n" + "C Dog/s ran.\nC It was big.\n" * 10)
    assert re.search(
        r"MLU in words +2.50 +4.50 +rose", run("analyze", later, earlier, "--same-child").out
    )
    assert "Change over time" not in run("analyze", later, earlier).out


def test_word_document(run, examples, tmp_path):
    run("analyze", examples / "story.txt", "--reference", "enni", "--out", tmp_path / "a.docx")
    report = docx.Document(tmp_path / "a.docx")
    assert any("morphemes in length" in paragraph.text for paragraph in report.paragraphs)
    assert report.tables[0].cell(0, 2).text == "Percentile"


def test_two_names_are_not_one_child(run, write):
    files = [write(f"{name}.txt", f"Name: {name}\nC: He ran.") for name in ("Sam", "Leo")]
    result = run("analyze", *files, "--same-child")
    assert (result.status, result.out, "Leo and Sam" in result.err) == (1, "", True)
