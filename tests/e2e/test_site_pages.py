"""The site's playground, players and front page, and the folder that holds them."""

import gzip
import re
import shutil
import subprocess
from urllib.parse import urlencode
from urllib.request import urlopen

import pytest
from playwright.sync_api import expect
from sites import CHROMEBOOK, LESSONS, PHONE, PROJECTOR, SOURCES, WAIT, solutions

FIBONACCI = "def fib(n):\n    return n if n < 2 else fib(n - 1) + fib(n - 2)"
SOLVER = """def go(n, a, b, c):
    if n > 0:
        go(n - 1, a, c, b)
        print(a, '->', c)
        go(n - 1, SECOND)
go(int(input()), 'A', 'B', 'C')"""


def player(page):
    return page.frame_locator("iframe").locator(".app")


def run(reader, **fields):
    """Opens a link to the playground, and runs its code."""
    page = reader.open("playground", f"#{urlencode(fields)}").page
    expect(page.locator(".feedback")).to_contain_text("press Run")
    assert page.locator("iframe").count() == 0
    reader.press("Run")
    return reader.settled(page.locator(".feedback"))


def test_the_playground_judges_a_solver_and_names_the_line_of_its_mistake(reader):
    feedback = run(reader, python=SOLVER.replace("SECOND", "b, a, c"), input="4")
    expect(feedback).to_contain_text("Solved in 15 moves")
    feedback = run(reader, python=SOLVER.replace("SECOND", "a, b, c"), input="3")
    expect(feedback).to_contain_text("not swapped in the second call")
    expect(feedback).to_contain_text("Line 5")
    expect(player(reader.page)).to_contain_text("go(n - 1, a, b, c)")
    expect(run(reader, python=SOLVER.replace("SECOND", "b, a, c"))).to_contain_text("more input")


def test_a_function_from_a_lesson_runs_in_the_playground_once_it_is_called(reader):
    tower = next(it.text for it in solutions(LESSONS[2]) if it.id == "write-tower")
    expect(run(reader, python=tower)).to_contain_text("Put a call")
    feedback = run(reader, python=tower, run="tower(3, 'A', 'B', 'C')")
    expect(feedback).to_contain_text("Solved in 7 moves")


def test_a_link_carries_typed_code_and_the_step_to_another_machine(new_reader):
    teacher = new_reader().open("playground")
    page = teacher.page
    teacher.type_code(page.locator(".editor"), FIBONACCI)
    page.get_by_label("Call, in place").fill("fib(4)")
    teacher.press("Run")
    expect(player(page)).to_have_attribute("data-step", "0", timeout=WAIT)
    for _ in range(3):
        player(page).get_by_role("button", name="Forward").click()
    page.wait_for_url(re.compile("step=3"))

    student = new_reader()
    student.page.goto(page.url)
    student.press("Run")
    expect(player(student.page)).to_have_attribute("data-step", "3", timeout=WAIT)
    expect(player(student.page)).to_contain_text("fib(n - 2)")


def test_pasted_moves_are_diagnosed_with_no_python(reader):
    page = reader.open("playground", "#moves=AC+AB+AB+AC+AB+AC+AC").page
    expect(page.locator(".feedback")).to_contain_text("second call", timeout=WAIT)
    expect(player(page)).to_contain_text("illegal")
    assert [path for path, _ in reader.host.sent if "/python-" in path] == []


@pytest.mark.parametrize(
    "body", ["while True: pass", "while True: print('x')", "sum(range(10 ** 15))"]
)
def test_an_endless_loop_is_stopped_and_the_page_goes_on(reader, body):
    reader.open("03-your-solver")
    head = "def count_moves(n):\n    "
    feedback = reader.write("write-count-moves", head + body)
    assert feedback.get_attribute("data-verdict") != "passed"
    assert re.search("[Ss]topped", feedback.inner_text())
    right = head + "return 0 if n == 0 else 2 * count_moves(n - 1) + 1"
    expect(reader.write("write-count-moves", right)).to_contain_text("Passed")


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("return 2 * count_moves(n - 1) + 1", "base case"),
        ("return 0 if n == 0 else 2 * count_moves(n - 1)", "Not right yet"),
        ("return 2 * (n", "never closed"),
        ("return m", "'m' is not defined"),
    ],
)
def test_wrong_python_is_explained(reader, body, words):
    reader.open("03-your-solver")
    feedback = reader.write("write-count-moves", f"def count_moves(n):\n    {body}")
    expect(feedback).to_contain_text(words)


def test_the_players_change_their_puzzle_in_the_page(reader):
    page = reader.open("stepper", "#disks=4&step=9").page
    expect(player(page)).to_have_attribute("data-step", "9", timeout=WAIT)
    expect(player(page)).to_contain_text("def tower(")
    page.get_by_label("Rules").select_option("adjacent")
    expect(player(page)).to_contain_text("80")
    page.wait_for_url(re.compile("rules=adjacent"))
    page.get_by_label("Start").fill("AX")
    page.keyboard.press("Enter")
    expect(page.locator(".feedback")).to_contain_text("no peg")

    reader.open("game", "#disks=5&pegs=4")
    expect(player(page)).to_contain_text("13", timeout=WAIT)


@pytest.mark.parametrize(
    ("viewport", "scheme"), [(PHONE, "dark"), (CHROMEBOOK, "dark"), (PROJECTOR, "light")]
)
def test_pages_fit_the_screen_and_pass_axe(new_reader, axe, viewport, scheme):
    reader = new_reader(viewport=viewport, color_scheme=scheme)
    for name in "index", "stepper", "game", "playground", LESSONS[2]:
        page = reader.open(name).page
        if name in ("stepper", "game"):
            expect(player(page)).to_be_visible(timeout=WAIT)
        assert page.evaluate("document.documentElement.scrollWidth") <= viewport["width"], name
        assert axe(page, iframes=False) == [], name


def test_no_key_note_or_solution_is_published(site):
    files = [path for path in site.rglob("*") if path.is_file()]
    assert [path.name for path in files if re.search("key|notes|instructor|quiz", path.name)] == []
    contents = [path.read_bytes() for path in files if not path.name.startswith("python")]
    published = b"".join(gzip.decompress(it) if it[:2] == b"\x1f\x8b" else it for it in contents)
    sources = "".join(path.read_text() for path in SOURCES.glob("*.md"))
    blocks = re.findall(r"(?s)::: (?:instructor|answer)\n(.*?)\n:::", sources)
    secrets = re.findall("[A-Za-z ,]{45,}", "\n".join(blocks))
    assert len(secrets) > 30
    assert [secret for secret in secrets if secret.encode() in published] == []


def test_students_do_not_download_the_names_of_the_engines_functions(site):
    (engine,) = site.glob("assets-*/engine.bin")
    assert gzip.decompress(engine.read_bytes()).count(b"drop_in_place") == 0


def test_writing_again_for_a_preview_keeps_a_teachers_files(
    hanoi, hanoi_bin, site, lab_env, tmp_path
):
    again = shutil.copytree(site, tmp_path / "again")
    (again / "syllabus.html").write_text("mine")
    command = [hanoi_bin, "site", again, "--serve", "--port=0", "--no-browser"]
    with subprocess.Popen(command, env=lab_env, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = next(line for line in server.stdout if line.startswith("http")).strip()
            assert address.startswith("http://127.0.0.1:")
            with urlopen(address) as page:
                assert page.read() == (site / "index.html").read_bytes()
        finally:
            server.terminate()
    assert (again / "syllabus.html").read_text() == "mine"
    (again / "index.html").write_text("mine too")
    assert "index.html" in hanoi("site", again, env=lab_env, status=2).stderr
    assert (again / "index.html").read_text() == "mine too"
