"""The whole path, in real Chromium."""

import docx
from playwright.sync_api import expect

import langsample
from langsample.report.summary import ordinal
from langsample.report.tables import value_text

TYPED = (
    "SLP: What happened?\nChild: Um, the dogs jumped.\nChild: Her fell down.\nChild: It was big."
)


def code(page, text=TYPED):
    page.get_by_label("What was said").fill(text)
    page.get_by_role("button", name="Code the sample").click()
    expect(page.locator("#card")).to_be_focused()


def value(page, name):
    return page.locator(f"#main-measures [data-name={name}] b")


def download(page, label, folder):
    with page.expect_download() as started:
        page.get_by_role("button", name=label, exact=True).click()
    path = folder / started.value.suggested_filename
    started.value.save_as(path)
    return path


def test_from_the_example_to_a_report_and_back(page, tmp_path):
    page.get_by_label("Age (years;months)").fill("5;7")
    expect(page.locator("#tasks label", has_text="ENNI")).to_contain_text("Has peers at this age")
    page.get_by_role("button", name="Try an example").click()
    expect(page.locator("#usable")).to_have_text("44 usable of 45 utterances.")
    expect(page.locator("#how")).to_contain_text("six wordless picture stories")
    page.get_by_role("button", name="Code the sample").click()
    expect(page.locator("#lines")).to_contain_text("fell regular ending on an irregular word")
    for key in "rarnpa":
        page.keyboard.press(key)
    page.get_by_role("button", name="Accept all the rest").click()
    expect(page.locator("#question")).to_contain_text("Nothing is waiting")

    assert "not been reviewed" not in download(page, "Report", tmp_path).read_text("utf-8")
    assert "What stands out" in [
        p.text for p in docx.Document(download(page, "Word", tmp_path)).paragraphs
    ]
    for label in (".cha", ".slt"):
        saved = download(page, label, tmp_path)
        analysis = langsample.analyze(saved)
        for name, standing in analysis.standings.items():
            shown = page.locator(f"#all-measures [data-name={name}]")
            expect(shown.locator("b")).to_have_text(value_text(name, analysis.measures[name]))
            expect(shown).to_contain_text(f"{ordinal(standing.percentile)} percentile")
    grammar = value(page, "grammatical_percent").inner_text()

    page.get_by_role("link", name="langsample").click()
    page.locator("#file").set_input_files(saved)
    expect(page.locator("#uploaded")).to_contain_text(saved.name)
    page.get_by_role("button", name="Code the sample").click()
    expect(page.locator("#card")).to_be_focused()
    expect(value(page, "grammatical_percent")).to_have_text(grammar)
    expect(page.locator("#question")).to_contain_text("Nothing is waiting")


def test_editing_by_mouse_moves_the_measures(page):
    code(page)
    expect(value(page, "grammatical_percent")).to_have_text("66.7%")
    page.locator("#lines").get_by_text("big").click()
    page.get_by_label("Left out before it").fill("so")
    page.get_by_label("Left out before it").press("Enter")
    expect(value(page, "grammatical_percent")).to_have_text("33.3%")
    page.get_by_label("Leave out of the measures").check()
    expect(value(page, "analysis_utterances")).to_have_text("2")
    page.get_by_role("button", name="Done").click()
    expect(page.locator("#lines")).to_contain_text("left out by its code")
    page.get_by_label("SALT text").check()
    expect(page.locator("#lines")).to_contain_text("It was *so big [OUT].")
    page.get_by_role("button", name="Undo").click()
    expect(value(page, "analysis_utterances")).to_have_text("3")
    page.locator("#main-measures [data-name=finite_verb_percent]").click()
    expect(page.locator("#lines li:visible")).to_have_count(2)


def test_keyboard_alone(page):
    code(page)
    while not page.evaluate("document.activeElement.matches('#lines li')"):
        page.keyboard.press("Tab")
    for key in ("ArrowDown", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    expect(page.get_by_role("radio", name="Her")).to_be_focused()
    page.keyboard.press("Tab")
    page.keyboard.type("She")
    page.keyboard.press("Enter")
    expect(value(page, "grammatical_percent")).to_have_text("100%")
    page.keyboard.press("Escape")
    expect(page.locator("#lines li", has_text="She fell down")).to_be_focused()
    page.keyboard.press("Control+z")
    expect(value(page, "grammatical_percent")).to_have_text("66.7%")
    controls = page.locator("input:not([hidden]), select")
    assert controls.evaluate_all("all => all.every(control => control.labels.length)")


def test_she_is_asked_who_the_child_is(page):
    page.get_by_label("What was said").fill(
        "Anna: Nice dog.\nBen: He is big.\nAnna: Yes.\nBen: He ran."
    )
    expect(page.locator("#usable")).to_have_text("Choose who the child is.")
    page.get_by_label("Who is the child?").select_option("Ben")
    expect(page.locator("#usable")).to_have_text("2 usable of 2 utterances.")


def test_work_survives_a_reload_and_a_killed_server_and_can_be_deleted(page, server):
    page.get_by_label("What was said").fill(TYPED)
    expect(page.locator("#usable")).to_contain_text("3 usable")
    page.reload()
    expect(page.get_by_label("What was said")).to_have_value(TYPED)
    code(page)
    page.get_by_role("button", name="Accept all the rest").click()
    expect(page.locator("#question")).to_contain_text("Nothing is waiting")

    server.kill()
    page.keyboard.press("u")
    expect(page.get_by_role("alert").first).to_contain_text("not running")
    server.start()
    page.goto(server.address)
    expect(page.locator("#kept-in")).to_contain_text(str(server.folder))
    page.get_by_role("link", name="Typed sample").click()
    expect(page.locator("#card")).to_be_focused()
    expect(page.locator("#question")).to_contain_text("Nothing is waiting")
    page.keyboard.press("u")
    expect(page.locator("#progress")).to_contain_text("Waiting")

    page.get_by_role("link", name="langsample").click()
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Delete Typed sample").click()
    expect(page.locator("#saved")).to_contain_text("Nothing yet")
    assert not any(
        b"jumped" in path.read_bytes() for path in (server.log, *server.folder.iterdir())
    )


def test_two_tabs_do_not_overwrite_each_other(page):
    code(page)
    other = page.context.new_page()
    other.goto(page.url)
    expect(other.locator("#card")).to_be_focused()
    page.get_by_role("button", name="Accept all the rest").click()
    expect(page.locator("#question")).to_contain_text("Nothing is waiting")
    other.get_by_role("button", name="Reject").click()
    expect(other.locator("#alert")).to_contain_text("another tab")
    expect(other.locator("#question")).to_contain_text("Nothing is waiting")


def test_a_stale_tab_does_not_download_numbers_that_it_does_not_show(page):
    code(page)
    other = page.context.new_page()
    other.goto(page.url)
    expect(other.locator("#card")).to_be_focused()
    page.get_by_label("Dialect", exact=False).locator("visible=true").select_option("aae")
    expect(page.locator("#all-measures")).to_contain_text("Overt marking")
    other.get_by_role("button", name="Report").click()
    expect(other.locator("#alert")).to_contain_text("another tab")


def test_a_dropped_file_leaves_typed_text_as_its_own_draft(page):
    page.get_by_label("Name (optional)").fill("First child")
    page.get_by_label("What was said").fill("He ran.")
    page.evaluate(
        """() => { const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File(["C: A cat sat."], "second.txt"));
        dispatchEvent(new DragEvent("drop", { dataTransfer })); }"""
    )
    expect(page.locator("#uploaded")).to_contain_text("second.txt")
    expect(page.get_by_label("Name (optional)")).to_have_value("")
    page.get_by_role("link", name="First child").click()
    expect(page.get_by_label("What was said")).to_have_value("He ran.")


def test_two_tabs_on_one_draft_keep_both_texts(page):
    page.get_by_label("What was said").fill("He ran.")
    expect(page.locator("#usable")).to_contain_text("1 usable")
    other = page.context.new_page()
    other.goto(page.url)
    expect(other.get_by_label("What was said")).to_have_value("He ran.")
    page.get_by_label("What was said").fill("He ran.\nHe fell.")
    expect(page.locator("#usable")).to_contain_text("2 usable")
    other.get_by_label("What was said").fill("A cat sat.")
    expect(other.locator("#alert")).to_contain_text("saved as a new one")
    page.reload()
    expect(page.get_by_label("What was said")).to_have_value("He ran.\nHe fell.")


def test_transcript_text_is_never_markup(page):
    page.get_by_label("Name (optional)").fill("<b id=bold>Sam")
    code(page, "Child: He ran {<img src=x id=picture>} home.")
    expect(page.locator("#lines")).to_contain_text("<img src=x id=picture>")
    expect(page.locator("#picture, #bold")).to_have_count(0)


def test_an_oversized_or_unreadable_file_is_refused_clearly(page, write):
    for content, cause in (
        (b"a" * (33 * 2**20), "over 32 MB"),
        (bytes(range(256)), "not a text file"),
    ):
        page.locator("#file").set_input_files(write("a.txt", content))
        expect(page.locator("#alert")).to_contain_text(cause)
