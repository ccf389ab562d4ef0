"""A student does the lessons on the site."""

import json
import re

import pytest
from playwright.sync_api import expect
from sites import LESSONS, WAIT, solutions

NOTEBOOK_WORDS = re.compile(r"Rust|\bcells?\b|todo!|#\[trace|\bfn\b|record\(|u32|panic")


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_lesson_is_done_with_a_reload_and_the_host_stopped_midway(reader, axe, lesson):
    page = reader.open(lesson).page
    work = solutions(lesson)
    half = len(work) // 2
    page.locator(".written textarea").first.press_sequentially("I predict <b>seven</b>.")
    for solution in work[:half]:
        reader.solve(solution)
    reader.wait_until_kept()
    if page.locator(".coded, [data-source=python]").count() > 0:
        page.wait_for_selector("html[data-has-python]", state="attached")

    reader.host.stop()
    page.reload()
    expect(page.locator(".written textarea").first).to_have_value("I predict <b>seven</b>.")
    expect(page.locator(".tally")).to_have_text(f"{half} of {len(work)} exercises passed.")
    for solution in work[half:]:
        reader.solve(solution)
    expect(page.locator(".tally")).to_contain_text("Well done!")

    for cell in page.locator(".cell[data-cell]").all():
        output = reader.show(cell)
        assert output.locator("img, table, .app, p").count() > 0
        assert output.locator(".notice, .hanoi-feedback").count() == 0, output.inner_text()
    shown = [page.locator("main").inner_text(), *page.locator(".app").all_inner_texts()]
    assert NOTEBOOK_WORDS.findall("\n".join(shown)) == []
    assert axe(page) == []

    page.get_by_role("link", name="Lessons", exact=True).click()
    score = page.locator(f"[data-lesson='{lesson}'] .score")
    expect(score).to_have_text(f"{len(work)} of {len(work)} passed")


def test_lesson_one_loads_no_python(reader):
    reader.open("01-play").solve(solutions("01-play")[0])
    reader.wait_until_kept()
    assert [path for path, _ in reader.host.sent if re.search("python|codemirror", path)] == []


def test_a_wrong_answer_gets_one_hint_at_a_time_and_an_edit_loses_its_pass(reader):
    page = reader.open("01-play").page
    feedback = reader.answer("count-four", "14")
    expect(feedback).to_contain_text("Not right yet")
    expect(feedback.get_by_text("Hint 2 of 2")).to_be_hidden()
    feedback.get_by_text("Hint 1 of 2").click()
    expect(feedback.get_by_text("The task has three parts")).to_be_visible()
    expect(reader.answer("count-four", "15")).to_contain_text("Passed")
    page.keyboard.type("0")
    expect(page.locator(".tally")).to_have_text("0 of 5 exercises passed.")
    page.reload()
    expect(reader.exercise("count-four").get_by_role("textbox")).to_have_value("150")


def test_a_control_changes_its_picture(reader):
    page = reader.open("04-recurrence").page
    cell = page.locator(".cell", has=page.get_by_label("Rows"))
    expect(reader.show(cell).locator("tbody tr")).to_have_count(8)
    cell.get_by_label("Rows").fill("16")
    assert reader.settled(cell.locator(".output")).locator("tbody tr").count() == 16
    assert cell.locator("tbody tr").nth(10).inner_text().split() == ["11", "2,047", "23"]

    reader.open("07-graph")
    cell = page.locator(".cell", has=page.get_by_label("Position"))
    cell.get_by_label("Position").fill("A<b>")
    expect(cell.locator(".output")).to_contain_text("there is no peg", timeout=WAIT)


def test_work_is_downloaded_cleared_and_loaded_on_another_machine(new_reader, tmp_path):
    first = new_reader().open("01-play")
    first.answer("two-disks", "AB AC BC")
    first.answer("count-four", "十四")
    page = first.open("sheets/homework").page
    page.locator("textarea").first.fill("on a sheet")
    first.open("index")
    page.get_by_label("Your name").fill("Zoë / 李")
    with page.expect_download() as download:
        first.press("Download my work")
    assert download.value.suggested_filename == "hanoi-work-Zoë-李.json"
    text = download.value.path().read_text()
    work = json.loads(text)
    assert (work["kind"], work["format"], work["name"]) == ("hanoi-lab-work", 1, "Zoë / 李")
    assert work["lessons"]["01-play"]["two-disks"] == {"text": "AB AC BC", "verdict": "passed"}
    assert work["lessons"]["01-play"]["count-four"]["text"] == "十四"

    page.once("dialog", lambda dialog: dialog.accept())
    first.press("Clear my work")
    assert page.evaluate("localStorage.length") == 0

    second = new_reader().open("index")

    def load(content):
        (tmp_path / "work.json").write_bytes(content)
        second.page.locator("#outcome").evaluate("it => it.textContent = ''")
        with second.page.expect_file_chooser() as chooser:
            second.press("Load work from a file")
        chooser.value.set_files(tmp_path / "work.json")
        expect(second.page.locator("#outcome")).not_to_be_empty()
        return second.page.locator("#outcome").inner_text()

    for damaged in "", text[:-30], "[]", "null", json.dumps(work | {"lessons": {"a": {"b": 1}}}):
        assert "not a work file" in load(damaged.encode())
    assert "newer Hanoi Lab" in load(json.dumps(work | {"format": 2}).encode())
    for encoding in "utf-8", "utf-8-sig", "utf-16":
        assert "Loaded 3 answers" in load(text.replace("\n", "\r\n").encode(encoding))
    expect(second.page.locator("[data-lesson='01-play'] .score")).to_have_text("1 of 5 passed")

    expect(second.open("sheets/homework").page.locator("textarea").first).to_have_value(
        "on a sheet"
    )

    # Playwright answers no to a question.
    second.open("01-play").answer("count-four", "15")
    second.open("index")
    assert load(text.encode()) == "Nothing was loaded."


def test_two_tabs_keep_each_other_s_work(reader):
    reader.open("01-play")
    other = reader.page.context.new_page()
    other.goto(reader.page.url)
    reader.answer("count-four", "15")
    other.locator("#exercise-count-five textarea").fill("31")
    expect(other.locator("#exercise-count-four textarea")).to_have_value("15")
    expect(reader.exercise("count-five").get_by_role("textbox")).to_have_value("31")


def test_a_browser_that_saves_nothing_says_so_and_still_checks(reader):
    reader.page.add_init_script("Storage.prototype.setItem = () => { throw new Error('full'); }")
    expect(reader.open("01-play").answer("count-four", "15")).to_contain_text("Passed")
    with reader.page.expect_download() as download:
        reader.press("download your work")
    assert '"15"' in download.value.path().read_text()


def test_lesson_one_needs_no_mouse(reader):
    page = reader.open("01-play").page
    work = {f"exercise-{it.id}": it.text for it in solutions("01-play")}
    for _ in range(200):
        page.keyboard.press("Tab")
        section = page.evaluate("document.activeElement.closest('.exercise')?.id")
        if section in work:
            page.keyboard.type(work.pop(section) + "\n")
        elif page.evaluate("document.activeElement.textContent") == "Show":
            page.keyboard.press("Enter")
            expect(page.locator(".shown > .output:focus")).to_have_count(1)
        elif page.evaluate("document.activeElement.rel") == "next":
            break
    expect(page.locator(".tally")).to_contain_text("Well done!")
    expect(page.locator(".cell[data-cell]:not(.shown)")).to_have_count(0)
