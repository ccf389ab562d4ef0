"""An HTML sheet keeps a student's work, and makes a file to hand in."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect

EVERYTHING = Path(__file__).parents[1] / "data" / "worksheets" / "everything.md"
AWKWARD = '</script><img src=x> "山田" \\ &amp;'
STATE = """[...document.querySelectorAll("header input, main input, main textarea")]
  .map((box) => (box.matches("[type=radio], [type=checkbox]") ? box.checked : box.value))"""


@pytest.fixture
def sheet(hanoi, page, tmp_path):
    hanoi("worksheet", EVERYTHING, "--format", "html", "--out", tmp_path)
    page.goto((tmp_path / "everything.html").as_uri())
    return page


def fill_in(page):
    page.locator("header input:visible, main input[type=text], main textarea").evaluate_all(
        """boxes => boxes.forEach((box, at) => {
          box.value = `answer ${at}`;
          box.dispatchEvent(new Event("input", { bubbles: true }));
        })"""
    )
    for choices in page.locator(".choices").all():
        choices.locator("> li > input").last.check()
    return page.evaluate(STATE)


def download(page, folder):
    with page.expect_download() as event:
        page.locator("button[data-do=download]").click()
    path = folder / event.value.suggested_filename
    event.value.save_as(path)
    block = path.read_text().partition('id="hanoi-lab-answers">')[2].partition("</script>")[0]
    return path, json.loads(block)


def open_file(page, path):
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Open").click()
    chooser.value.set_files(path)


def test_every_answer_of_every_activity_is_kept_and_handed_in(hanoi, page, tmp_path):
    names = [line.split()[0] for line in hanoi("worksheet", "--list").stdout.splitlines()]
    checked = 0
    for name in names:
        hanoi("worksheet", name, "--format", "html", "--out", tmp_path)
        page.goto((tmp_path / f"{name}.html").as_uri())
        if not page.locator("main input, main textarea").count():
            expect(page.locator(".toolbar")).to_be_hidden()
            continue
        assert not any(page.evaluate(STATE)), name
        work = fill_in(page)
        page.reload()
        assert page.evaluate(STATE) == work, name
        page.goto("about:blank")
        page.go_back()
        assert page.evaluate(STATE) == work, name
        _, data = download(page, tmp_path)
        values = [*data["details"].values(), *data["answers"].values()]
        texts = [{text for text in all_ if isinstance(text, str)} for all_ in (values, work)]
        assert texts[0] == texts[1] and data["name"].startswith("answer 0"), name
        numbers = [f"{at + 1}." for at in range(page.locator(".question").count())]
        assert page.locator(".question > .number").all_text_contents() == numbers
        checked += 1
    assert checked >= 6


def test_the_file_to_hand_in_suits_a_teacher_and_a_program(sheet, new_page, axe, tmp_path):
    sheet.get_by_label("Manager").fill("Zoë O'Neil/../")
    sheet.get_by_label("Blank in question 1").nth(1).fill(AWKWARD)
    sheet.get_by_label("Answer to question 2").fill("one\ntwo")
    for choice in ["Day 29", "Moss", "Fern"]:
        sheet.get_by_text(choice).click()
    code = sheet.locator("footer code").inner_text()
    path, data = download(sheet, tmp_path)
    assert path.name == f"Zoë-O-Neil-everything-{code}-answers.html"
    head = [data[key] for key in ["format", "version", "activity", "code", "name"]]
    assert head == ["hanoi-lab-answers", 1, "everything", code, "Zoë O'Neil/../"]
    assert {key: value for key, value in data["answers"].items() if value} == {
        "q1.blank2": AWKWARD,
        "q2.text": "one\ntwo",
        "q3.choice": ["b"],
        "q4.choice": ["a", "c"],
    }
    assert data["answers"]["q7.figure1"] == ""

    teacher = new_page()
    teacher.goto(path.as_uri())
    for text in [AWKWARD, "Zoë O'Neil", "one\ntwo", "Why does it double?", code]:
        assert text in teacher.locator("body").inner_text()
    expect(teacher.get_by_role("radio", name="Day 29")).to_be_checked()
    assert axe(teacher) == []

    at_home = new_page()
    at_home.goto(sheet.url)
    open_file(at_home, path)
    expect(at_home.get_by_role("status")).to_have_text("Saved in this browser.")
    assert at_home.evaluate(STATE) == sheet.evaluate(STATE)


def test_another_file_is_refused_and_the_work_stays(sheet, tmp_path):
    work = fill_in(sheet)
    path, data = download(sheet, tmp_path)
    text = path.read_text()
    for wrong, message in [
        ("not a sheet", "holds no answers"),
        (text[: text.rindex("answers")], "holds no answers"),
        (text.replace('"version": 1', '"version": 2'), "newer Hanoi Lab"),
        (text.replace(data["code"], "11111-11111"), "is for everything, version 11111-11111"),
    ]:
        path.write_text(wrong)
        open_file(sheet, path)
        expect(sheet.get_by_role("status")).to_contain_text(message)
        assert sheet.evaluate(STATE) == work


def test_copies_and_versions_keep_their_own_work(hanoi, page, tmp_path):
    path = tmp_path / "homework.html"
    hanoi("worksheet", "homework", "--format", "html", "--out", tmp_path)
    shutil.copy(path, tmp_path / "copy.html")
    page.goto(path.as_uri())
    work = fill_in(page)
    for other in ["copy.html", "homework-key.html"]:
        page.goto((tmp_path / other).as_uri())
        assert "answer 0" not in page.evaluate(STATE)
    hanoi("worksheet", "homework", "--format", "html", "--out", tmp_path, "--seed", 7)
    page.goto(path.as_uri())
    assert not any(page.evaluate(STATE))
    hanoi("worksheet", "homework", "--format", "html", "--out", tmp_path)
    page.reload()
    assert page.evaluate(STATE) == work


def test_two_tabs_do_not_overwrite_each_other(sheet):
    other = sheet.context.new_page()
    other.goto(sheet.url)
    sheet.get_by_label("Manager").fill("Ada")
    expect(other.get_by_label("Manager")).to_have_value("Ada")
    other.get_by_label("Recorder").fill("Ben")
    expect(sheet.get_by_label("Recorder")).to_have_value("Ben")
    sheet.reload()
    assert sheet.evaluate(STATE)[:2] == ["Ada", "Ben"]


def test_clear_asks_first_and_leaves_nothing_behind(sheet):
    work = fill_in(sheet)
    sheet.once("dialog", lambda dialog: dialog.dismiss())
    sheet.get_by_role("button", name="Clear").click()
    assert sheet.evaluate(STATE) == work
    sheet.once("dialog", lambda dialog: dialog.accept())
    sheet.get_by_role("button", name="Clear").click()
    assert not any(sheet.evaluate(STATE))
    assert "answer 0" not in sheet.content()
    assert sheet.evaluate("localStorage.length") == 0


@pytest.mark.parametrize(
    "trouble",
    [
        "Object.defineProperty(window, 'localStorage', { get() { throw new Error(); } })",
        """for (let size = 1 << 22, n = 0; size; ) {
          try { localStorage.setItem(n++, "x".repeat(size)); } catch { size >>= 1; }
        }""",
    ],
    ids=["blocked", "full"],
)
def test_without_storage_it_warns_and_still_hands_in(sheet, axe, tmp_path, trouble):
    sheet.add_init_script(trouble)
    sheet.reload()
    sheet.get_by_label("Answer to question 6").fill("duckweed")
    expect(sheet.get_by_role("status")).to_contain_text("cannot save your work")
    expect(sheet.get_by_role("status")).to_be_in_viewport()
    assert axe(sheet) == []
    assert download(sheet, tmp_path)[1]["answers"]["q6.text"] == "duckweed"
    expect(sheet.get_by_role("status")).to_contain_text("no name")


def test_long_answers_print_in_full_after_a_reload(sheet, tmp_path):
    boxes = sheet.locator("input[type=text], textarea").all()
    answers = [[f"box{at}word{n}." for n in range(40)] for at in range(len(boxes))]
    for box, words in zip(boxes, answers, strict=True):
        box.fill(" ".join(words))
    sheet.reload()
    sheet.evaluate("() => { window.print = () => { window.wasPrinted = true; }; }")
    sheet.get_by_role("button", name="Print").click()
    assert sheet.evaluate("window.wasPrinted")
    sheet.pdf(path=tmp_path / "typed.pdf", prefer_css_page_size=True)
    printed = subprocess.check_output(["pdftotext", tmp_path / "typed.pdf", "-"], text=True)
    assert [word for words in answers for word in words if word not in printed] == []
    assert "Download" not in printed
