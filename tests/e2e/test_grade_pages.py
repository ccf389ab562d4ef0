"""Sheets that are filled in on the screen, and the pages that `hanoi grade` writes."""

import csv
import json
import re

import pytest
from grading import cell, solved
from playwright.sync_api import expect
from sites import CHROMEBOOK, PHONE, PROJECTOR
from test_grade_lessons import SOLVER, WRONG_TOWER, with_work
from test_worksheet_work import download

AWKWARD = '</script></pre><img src=x onerror="throw 1">{{ 1 }}'
UNSWAPPED = """def tower(n, source, inter, dest):  # </script><img src=x onerror="throw 1">
    if n > 0:
        tower(n - 1, source, dest, inter)
        print("Move disk", n, "from", source, "to", dest)
        tower(n - 1, source, inter, dest)

tower(3, "A", "B", "C")
"""


def copy_key(page, key):
    """Fills in the blanks and choices of a sheet from a printed key."""
    blanks = key.locator("ins.blank").evaluate_all("all => all.map((it) => it.textContent)")
    for box, answer in zip(page.locator("input.blank").all(), blanks, strict=True):
        box.fill(answer)
    marks = ".choices > li > input"
    for box, answer in zip(page.locator(marks).all(), key.locator(marks).all(), strict=True):
        if answer.is_checked():
            box.check()


def test_a_personal_sheet_is_marked_against_its_own_key(hanoi, teacher, new_page, tmp_path):
    names = ["Ann Lee", "Bo Chen", "Cy Diaz"]
    (tmp_path / "names.txt").write_text("\n".join(names))
    flags = ["--roster", "names.txt", "--format", "html", "--code", "python", "--out", "set"]
    hanoi("worksheet", "homework", *flags, "--shuffle-questions", cwd=tmp_path)
    page, key = new_page(), new_page()
    for name, copied in zip(names, ["Ann Lee", "Bo Chen", "Ann Lee"], strict=True):
        page.goto((tmp_path / f"set/sheets/homework-{name.replace(' ', '-')}.html").as_uri())
        key.goto((tmp_path / f"set/keys/homework-{copied.replace(' ', '-')}-key.html").as_uri())
        copy_key(page, key)
        path, _ = download(page, tmp_path)
        teacher.names.append(name)
        path.rename(tmp_path / "in" / f"{len(teacher.names)}.html")
    teacher.grade()
    rows = teacher.rows("questions")
    by_name = {name: [it for it in rows if it["name"] == name] for name in names}
    for name in names[:2]:
        assert any(row["result"] == "right" for row in by_name[name])
        page = teacher.page(name).read_text()
        assert "Look again" not in page and "Not right" not in page
    assert "Look again" in teacher.page("Cy Diaz").read_text()
    # The sheets are shuffled, and yet each row is about the same question.
    assert "on your sheet" in teacher.page("Ann Lee").read_text()
    worth = [[(row["item"], row["out_of"]) for row in rows] for rows in by_name.values()]
    assert worth[0] == worth[1] == worth[2]


def sheet(hanoi, teacher, page, activity):
    hanoi("worksheet", activity, "--format", "html", "--out", teacher.folder)
    page.goto(
        (teacher.folder / f"{str(activity).split('/')[-1].removesuffix('.md')}.html").as_uri()
    )


def test_no_blank_that_is_copied_from_a_built_in_key_is_called_wrong(hanoi, teacher, new_page):
    page, key = new_page(), new_page()
    for line in hanoi("worksheet", "--list").stdout.splitlines():
        name = line.split()[0]
        sheet(hanoi, teacher, page, name)
        if page.locator("input.blank").count():
            key.goto((teacher.folder / f"{name}-key.html").as_uri())
            copy_key(page, key)
            teacher.hand_in("a.html", download(page, teacher.folder)[0].read_text(), name)
    teacher.grade()
    assert len(teacher.names) >= 6
    for name in teacher.names:
        assert not re.search("Look again|Not right", teacher.page(name).read_text()), name


def test_typed_blanks_are_right_wrong_or_left_to_the_teacher(hanoi, teacher, page):
    cases = [
        ("1023", ["1,023", "1.023", "1023 moves"], ["1024"], ["lots"]),
        ("1048575", ["1.048.575"], [], []),
        ("0.5", [".5", "0,5"], ["0.6"], ["half"]),
        ("0.333333…", ["0.33"], ["0.4"], ["0,334"]),
        ("A→C", ["a to c", "AC"], ["C to A"], ["the left one to the right one"]),
        ("odd", ["Odd"], [], ["not even", "even"]),
        ("2^n - 1", ["2^n - 1"], [], ["2**n + -1"]),
    ]
    text = '+++\ntitle = "Mine"\nkind = "quiz"\n+++\n'
    expected, typed = [], []
    for answer, *forms in cases:
        for result, texts in zip(["right", "wrong", "written"], forms, strict=True):
            text += f'::: question points=2\nWhat? [= "{answer}" | blank =]\n:::\n' * len(texts)
            expected += [result] * len(texts)
            typed += texts
    source = teacher.folder / "mine.md"
    source.write_text(text)
    sheet(hanoi, teacher, page, source)
    for box, answer in zip(page.locator("input.blank").all(), typed, strict=True):
        box.fill(answer)
    teacher.hand_in("a.html", download(page, teacher.folder)[0].read_text(), "Ann Lee")
    teacher.hand_in("a.html", (teacher.folder / "mine.html").read_text(), "Bo Chen")
    said = teacher.grade()
    assert "--activity FILE" in said and "Download to hand in" in said
    teacher.grade("--activity", "mine.md")
    rows = [row for row in teacher.rows("questions") if row["name"] == "Ann Lee"]
    assert [(row["answer"], row["result"]) for row in rows] == [*zip(typed, expected, strict=True)]
    assert teacher.marks()["Ann Lee"]["score"] == str(2 * expected.count("right"))
    source.write_text(text.replace("What?", "Which?"))
    assert "has changed since" in teacher.grade("--activity", "mine.md")


def test_a_sheet_in_spanish_is_worked_and_marked_in_spanish(hanoi, teacher, page):
    typed = {"A→C": "right", "de A a C": "written", "A a C": "written", "CA": "wrong"}
    text = '+++\ntitle = "Mío"\nkind = "quiz"\nlanguage = "es"\n+++\n'
    source = teacher.folder / "mine.md"
    source.write_text(text + '::: question\n¿Cuál? [= "A→C" | blank =]\n:::\n' * len(typed))
    sheet(hanoi, teacher, page, source)
    for box, answer in zip(page.locator("input.blank").all(), typed, strict=True):
        box.fill(answer)
    page.get_by_label("Nombre").fill("Ana Ruiz")
    with page.expect_download() as event:
        page.get_by_role("button", name="Descargar para entregar").click()
    name = event.value.suggested_filename
    expect(page.get_by_role("status")).to_have_text(f"Entrega {name}, que está en tus descargas.")
    teacher.hand_in("a.html", event.value.path().read_text(), "Ana Ruiz")
    teacher.grade("--activity", "mine.md")
    assert {row["answer"]: row["result"] for row in teacher.rows("questions")} == typed


def test_a_teams_sheet_counts_for_each_member(hanoi, teacher, page):
    sheet(hanoi, teacher, page, "tracing-calls")
    teacher.names = ["Ann Lee", "Bo Chen", "Cy Diaz"]
    for box, name in zip(
        page.locator("input[data-is-name]").all(), ["ann lee", "Bo Chen"], strict=False
    ):
        box.fill(name)
    page.locator("textarea.answer").first.fill("We agree.")
    download(page, teacher.folder / "in")
    teacher.grade()
    assert [row["status"] for row in teacher.rows("marks")] == ["to read", "to read", "missing"]


def test_the_sites_own_download_is_marked(teacher, reader):
    reader.open("01-play").answer("two-disks", "AB AC BC")
    reader.answer("count-four", "14")
    page = reader.open("index").page
    page.get_by_label("Your name").fill("Ann Lee")
    with page.expect_download() as event:
        reader.press("Download my work")
    event.value.save_as(teacher.folder / "in/work.json")
    assert json.loads((teacher.folder / "in/work.json").read_text())["name"] == "Ann Lee"
    teacher.names.append("Ann Lee")
    teacher.grade()
    found = {item: row["result"] for (_, item), row in teacher.items().items() if row["answer"]}
    assert found == {"two-disks": "right", "count-four": "wrong"}


@pytest.fixture
def marked(teacher):
    teacher.hand_in("a.ipynb", with_work("write-tower", WRONG_TOWER), "Ann Lee")
    book = with_work("write-tower", WRONG_TOWER)
    cell(book, "written-1")["source"] = AWKWARD
    cell(book, "exercise-first-illegal")["source"] = AWKWARD.replace("1", "one two")
    teacher.hand_in("a.ipynb", book, "Bo <b>Chen")
    teacher.hand_in("a.ipynb", solved(SOLVER), "Cy Diaz")
    teacher.hand_in("a.py", UNSWAPPED, "Di Ng")
    teacher.names.append("Ed Fox")
    (teacher.folder / "in/<img src=x> Flo Gil.py").write_text("")
    teacher.grade()
    return teacher


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_a_students_page_opens_their_code_at_the_first_wrong_step(marked, new_page, axe, scheme):
    page = new_page(viewport=CHROMEBOOK, offline=True, color_scheme=scheme, reduced_motion="reduce")
    page.goto(marked.page("Di Ng").as_uri())
    stepper = page.locator(".hanoi")
    expect(page.get_by_text("Move 3, disk 1 from A to B, is illegal")).to_be_visible()
    expect(stepper.locator(".narration")).to_contain_text("Move 3")
    expect(stepper).to_contain_text("tower(n - 1, source, inter, dest)")
    assert axe(page) == []
    page.goto(marked.page("Ann Lee").as_uri())
    expect(page.locator(".hanoi")).to_have_count(1)
    expect(page.locator(".hanoi")).to_contain_text("move_disk(n, source, dest);")
    assert axe(page) == []
    page.goto(marked.page("Bo <b>Chen").as_uri())
    expect(page.get_by_role("heading", level=1)).to_have_text("Feedback for Bo <b>Chen")
    expect(page.locator(".answer").filter(has_text=AWKWARD)).to_have_count(1)
    assert not re.search("Ann Lee|Cy Diaz", page.content())
    page.set_viewport_size(PHONE)
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


def test_the_teachers_page_charts_the_class_and_one_switch_hides_every_name(marked, new_page, axe):
    page = new_page(viewport=PROJECTOR, offline=True)
    page.goto((marked.folder / "out/class.html").as_uri())
    page.evaluate("document.querySelectorAll('details').forEach((it) => it.open = true)")
    expect(page.get_by_role("row", name="Exercise 3.3")).to_contain_text("1 of 3")
    first = page.locator(".item.wrong").first
    for text in ["second call missing", "2 students", "Ask:", "worksheet unplugged", "Ann Lee"]:
        expect(first).to_contain_text(text)
    expect(page.locator(".answer").filter(has_text=AWKWARD)).to_have_count(1)
    assert page.locator("img").count() == 0 and axe(page) == []
    names = re.compile("Ann|Chen|Diaz|Di Ng|Fox|Gil")
    assert len(set(names.findall(page.inner_text("body")))) == 6
    page.get_by_role("switch", name="Hide names").check()
    assert names.findall(page.inner_text("body")) == []
    page.get_by_role("switch", name="Hide names").uncheck()
    first.get_by_role("link", name="Bo <b>Chen").click()
    expect(page.get_by_role("heading", level=1)).to_contain_text("Bo <b>Chen")
    with (marked.folder / "out/gradebook.csv").open() as file:
        assert [row[2] for row in csv.reader(file)][1:] == ["5", "4", "6", "0", ""]
