"""The lessons in real JupyterLab on a small laptop, with real clicks and keystrokes."""

import io

import lessons
import pytest
from kernels import VERDICT
from labs import Lab
from PIL import Image
from playwright.sync_api import expect
from students import LAPTOP, WAIT, Student

# In command mode these letters would add, cut, convert, merge and delete cells.
SENTENCE = "Maybe I add a box: dd, xv, 100 or 123 moves"


@pytest.fixture
def student(new_page, tmp_path):
    # If Ctrl+S meets an automatic save, JupyterLab asks which of the two to keep.
    settings = tmp_path / "config/lab/user-settings/@jupyterlab/docmanager-extension"
    settings.mkdir(parents=True)
    (settings / "plugin.jupyterlab-settings").write_text('{"autosave": false}')
    return Student(new_page(viewport=LAPTOP, reduced_motion="reduce"))


def test_all_eight_lessons_are_done_by_typing(jupyterlab, student, hanoi_bin, tmp_path):
    read = lessons.hand_out(hanoi_bin, tmp_path / "key")
    jupyterlab.open(student.page)
    for name in lessons.NAMES:
        given = read(name, "student").cells
        key = {cell.id: cell.source for cell in read(name, "instructor").cells}
        expect(student.cells).to_have_count(len(given), timeout=WAIT)
        for place, handed in enumerate(given):
            cell = student.cells.nth(place)
            if handed.cell_type == "raw":
                student.click_into(cell)
                student.page.keyboard.type("My guess")
            elif handed.source.startswith("Answer "):
                output = student.answer(cell, key[handed.id].removeprefix(handed.source))
                student.sees(output.get_by_text("✓ Passed."))
            elif handed.source.startswith("// Exercise "):
                student.sees(student.rewrite(cell, key[handed.id]).get_by_text("✓ Passed."))
            elif handed.cell_type == "code":
                output = student.just_run(cell)
        expect(output).to_contain_text("Well done!")
        expect(student.notebook.locator(".hanoi-error, .hanoi-note")).to_have_count(0)

        saved = student.save(jupyterlab.folder / f"{name}.ipynb").cells
        assert [cell.id for cell in saved] == [cell.id for cell in given]
        assert {cell.source for cell in saved if cell.cell_type == "raw"} == {
            "Your answer: My guess"
        }
        for cell in saved:
            if cell.id.startswith("exercise-"):
                verdict = cell.outputs[-1].data[VERDICT]
                assert (f"exercise-{verdict['exercise']}", verdict["verdict"]) == (
                    cell.id,
                    "passed",
                )
        if name != lessons.NAMES[-1]:
            student.cells.last.get_by_role("link").click()
            expect(student.page.locator(".lm-TabBar-tab.jp-mod-current")).not_to_contain_text(name)
            expect(student.page.get_by_text("Hanoi Lab (Rust) | Idle")).to_be_visible(timeout=WAIT)


def test_stray_typing_does_no_damage_and_the_game_takes_its_keys(jupyterlab, student):
    page, keys = student.page, student.page.keyboard
    path = jupyterlab.folder / "01-play.ipynb"
    jupyterlab.open(page)
    before = student.save(path).cells

    # Prose, the margin beside a cell, and the cell that Shift+Enter moves on to.
    page.get_by_role("paragraph").filter(has_text="Move the tower from peg A").dblclick()
    keys.type(SENTENCE)
    student.cell("Answer 1.1").locator(".jp-InputPrompt").click()
    keys.type(SENTENCE)
    keys.press("ArrowLeft")
    jupyterlab.choose(page, "Edit", "Delete Cell")
    keys.press("Escape")
    student.just_run(student.cell("puzzle(3)"))
    keys.type(SENTENCE)

    student.cell("Your answer").get_by_text("Your answer").dblclick()
    keys.type(SENTENCE)

    game = student.just_run(student.cell("play(3)")).locator(".app")
    student.sees(game)
    keys.type("acabcbacbabcac")
    expect(game.locator(".what")).to_have_text("✓ Solved in 7 moves!")
    student.sees(game)
    # The same letters are an answer when they are typed into one.
    expect(student.answer(student.cell("Answer 1.2"), "ac ab")).to_contain_text("Not right yet")
    expect(game.locator(".count")).to_have_text("7")

    after = student.save(path).cells
    assert [(cell.id, cell.cell_type) for cell in after] == [(c.id, c.cell_type) for c in before]
    changed = [
        new.source for old, new in zip(before, after, strict=True) if old.source != new.source
    ]
    assert len(changed) == 2 and SENTENCE in changed[0] and changed[1].endswith(": ac ab")

    # Nor does the game take keys from behind another notebook's tab.
    game.get_by_role("button", name="Start again").click()
    hidden_game = game.element_handle()
    page.locator(".jp-DirListing-item", has_text="02-recursion").dblclick()
    student.notebook.get_by_role("heading", name="The recursive idea").click()
    keys.type("ab")
    assert hidden_game.query_selector(".count").text_content() == "0"


def test_an_answer_cell_that_is_only_selected_takes_typing(jupyterlab, student):
    jupyterlab.open(student.page)
    student.just_run(student.cell("puzzle(3)"))
    keys = student.page.keyboard
    for label, answer in ("Answer 1.1 (two-disks): ", "AB AC BC"), ("Your answer: ", "7 moves"):
        cell = student.cell(label.strip())
        cell.locator("xpath=preceding-sibling::*[1]").locator(".jp-InputPrompt").click()
        keys.press("Shift+Enter")
        expect(cell).to_be_focused()
        keys.type(answer)
        expect(cell.locator(".cm-content")).to_have_text(label + answer)


def test_mistakes_and_a_server_restart_in_lesson_3(
    hanoi_bin, new_kernel, lab_env, student, tmp_path
):
    page, name = student.page, "03-your-solver.ipynb"
    head = "fn two(source: char, inter: char, dest: char) {\n"
    right = "one(source, dest, inter);\nmove_disk(2, source, dest);\none(inter, source, dest);\n}"

    def start():
        env = lab_env | {"JUPYTER_CONFIG_DIR": str(tmp_path / "config")}
        return Lab(hanoi_bin, tmp_path / "lessons", tmp_path / "lab.log", env=env)

    with start() as lab:
        lab.open(page, name)
        two = student.cell("Exercise 3.1")
        output = student.rewrite(two, "def two(source, inter, dest):\none(source, dest, inter)")
        student.sees(output.get_by_text("a function begins with"))
        output = student.rewrite(two, head + 'one("A", "C", "B");\n}')
        expect(output).to_contain_text("one('A', 'C', 'B');")
        output = student.rewrite(two, head + right.replace("source", "'A'"))
        student.sees(output.get_by_text("Not right yet"))
        expect(output).to_contain_text("has the letter 'A'")
        output.get_by_text("Hint 1 of 2").click()
        expect(output.get_by_text("Where must disk 1 wait")).to_be_visible()
        expect(output.get_by_text("To move the disk to the spare peg")).to_be_hidden()
        output = student.rewrite(two, head + right)
        expect(output).to_contain_text("#[trace] is missing")
        expect(output).to_contain_text("1 of 6 exercises passed")
        student.save(lab.folder / name)
        page.goto("about:blank")

    with start() as lab:
        lab.open(page, name)
        # Copied from the exercise before, with that one's label.
        three = (head + right).replace("two", "three").replace("one", "two").replace("2", "3")
        label = "// Exercise 3.1 (write-two)\n#[trace]\n"
        output = student.rewrite(student.cell("Exercise 3.2"), label + three)
        expect(output).to_contain_text("Exercise 3.2. In this lesson: 2 of 6 exercises passed")
        output = student.just_run(student.cell("record(|| tower(3"))
        expect(output).to_contain_text("in Exercise 3.3")
        output = student.just_run(student.cell(":progress"))
        output.get_by_role("link", name="Exercise 3.3").click()
        student.sees(student.notebook.get_by_role("heading", name="Exercise 3.3"))
        page.goto("about:blank")


def test_the_stepper_fits_the_window_and_starts_with_few_controls(jupyterlab, student):
    jupyterlab.open(student.page, "02-recursion.ipynb")
    student.just_run(student.cell("fn tower"))
    for cell in "record(|| tower(2", "steps(record":
        stepper = student.just_run(student.cell(cell)).locator(".app")
        student.sees(stepper)
        controls = stepper.locator(".controls button:visible, .bar button:visible")
        expect(controls).to_have_text(["Back", "Forward", "Play", "More"])
        student.sees(stepper.locator(".source li").last)
        if cell == "steps(record":
            student.page.keyboard.type("1234")
            expect(stepper).not_to_have_attribute("data-step", "0")
        stepper.get_by_role("button", name="More").click()
        expect(stepper.get_by_role("button", name="Save SVG")).to_be_visible()


def test_pictures_and_errors_suit_both_themes(jupyterlab, student, axe):
    page = student.page
    jupyterlab.open(page)
    picture = student.just_run(student.cell("puzzle(3)")).locator("img")
    student.rewrite(student.cell("moves(3)"), "moves(3) # again")
    student.answer(student.cell("Answer 1.3"), "13")
    for theme, is_light in ("JupyterLab Light", True), ("JupyterLab Dark", False):
        jupyterlab.choose(page, "Settings", "Theme", theme)
        expect(page.locator("body")).to_have_attribute("data-jp-theme-name", theme, timeout=WAIT)
        expect(page.locator("#jupyterlab-splash")).to_have_count(0, timeout=WAIT)
        corner = Image.open(io.BytesIO(picture.screenshot())).convert("L").getpixel((3, 3))
        assert corner > 240 if is_light else corner < 30
        for message in ".hanoi-error", ".hanoi-feedback":
            page.locator(message).scroll_into_view_if_needed()
            assert axe(page, message) == []
