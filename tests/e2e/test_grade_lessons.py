"""`hanoi grade` on notebooks and on the site's files, with the real compiler and Python."""

import copy
import random

import sites
from grading import ROOT, cell, new_cell, notebook, site_work, solved
from test_typed_answers import ANSWERS, FUNCTIONS, PYTHON

SOLVER = "03-your-solver"
RELEASED = ROOT / "tests/data/released-notebooks"
HEAD = "fn tower(n: u32, source: char, inter: char, dest: char)"
WRONG_TOWER = f"""#[trace]
{HEAD} {{
    if n == 0 {{ return; }}
    tower(n - 1, source, dest, inter);
    move_disk(n, source, dest);
}}"""


def with_work(id, text, lesson=SOLVER):
    book = solved(lesson)
    cell(book, f"exercise-{id}")["source"] = text
    return book


def results(teacher, name):
    """All that is not right or an empty written answer."""
    rows = {item: row for (who, item), row in teacher.items().items() if who == name}
    return {
        item: row["result"]
        for item, row in rows.items()
        if row["result"] != "right" and (row["out_of"] != "0" or row["answer"])
    }


def test_every_lesson_gets_full_marks_when_solved_and_none_as_handed_out(teacher):
    full, none = [], []
    for lesson in sites.LESSONS:
        full.append(teacher.hand_in("a.ipynb", solved(lesson)))
        full.append(teacher.hand_in("a.json", site_work(lesson)))
        none.append(teacher.hand_in("a.ipynb", notebook(f"notebooks/{lesson}.ipynb")))
    for path in sorted(RELEASED.glob("*.ipynb")):
        (full if "instructor" in path.name else none).append(
            teacher.hand_in("a.ipynb", path.read_text())
        )
    assert (len(full), len(none)) == (24, 10)
    teacher.grade()
    marks = teacher.marks()
    assert all(marks[name]["score"] == marks[name]["out_of"] != "0" for name in full), marks
    assert {row["result"] for row in teacher.rows("questions") if row["name"] in none} == {"blank"}


def test_the_marks_agree_with_the_kernel_and_the_site_on_the_tables_of_answers(teacher):
    expected = {}
    for table, field in [(ANSWERS, "answer"), (FUNCTIONS, "function"), (PYTHON, "function")]:
        for id, rows in table.items():
            lesson = sites.lesson_of(id)
            for row in rows:
                if table is PYTHON:
                    work = site_work(lesson)
                    work["lessons"][lesson] = {id: {"text": row[field]}}
                    name = teacher.hand_in("a.json", work)
                else:
                    book = notebook(f"notebooks/{lesson}.ipynb")
                    label = f"Answer 0.0 ({id}): " if table is ANSWERS else ""
                    cell(book, f"exercise-{id}")["source"] = label + row[field]
                    name = teacher.hand_in("a.ipynb", book)
                expected[name, id] = row["verdict"], row[field]
    teacher.grade("--time-limit", "5")
    items = teacher.items()
    misjudged = []
    for key, (verdict, work) in expected.items():
        result = items[key]["result"]
        allowed = {"passed": ["right"], "wrong": ["wrong"]}.get(verdict, ["to read", "blank"])
        if result not in allowed and "does-not-compile" not in teacher.marks()[key[0]]["diagnosis"]:
            misjudged.append((key[1], work, verdict, result))
        assert (result == "right") == (verdict == "passed"), work
    assert misjudged == [] and len(expected) > 400


def test_cells_may_be_copied_reordered_merged_or_turned_into_markdown(teacher):
    def exercises(book):
        return [it for it in book["cells"] if it["id"].startswith("exercise-")]

    books = {name: solved(SOLVER) for name in ["shuffled", "markdown", "bare", "copied", "merged"]}
    random.Random(1883).shuffle(books["shuffled"]["cells"])
    for place, it in enumerate(exercises(books["markdown"])):
        it["cell_type"] = ["markdown", "raw"][place % 2]
        it["source"] = f"```rust\n{it['source']}\n```" if place == 2 else it["source"]
    books["bare"] = {"cells": [new_cell(it["source"]) for it in exercises(books["bare"])]}
    books["copied"]["cells"] += [new_cell(WRONG_TOWER), new_cell("fn tower( {")]
    merged = "\n\n".join(it["source"] for it in exercises(books["merged"])[:3])
    typed = "\n\n".join(it["source"] for it in exercises(books["merged"])[3:5])
    books["merged"]["cells"] = [new_cell(merged), new_cell(typed), exercises(books["merged"])[5]]
    for name, book in books.items():
        teacher.hand_in("a.ipynb", book, name)

    helper = with_work("write-tower", f"{HEAD} {{ go(n, [source, inter, dest]) }}\nrecord(|| x)")
    go = """#[trace] fn go(n: u32, [a, b, c]: Pegs) { if n >= LEAST {
        go(n - 1, [a, c, b]); move_disk(n, a, c); go(n - 1, [b, a, c]); } }"""
    helper["cells"] += map(new_cell, [go, "const LEAST: u32 = 1; type Pegs = [char; 3];", "oops("])
    teacher.hand_in("a.ipynb", helper, "helper")
    deleted = solved(SOLVER)
    deleted["cells"].remove(cell(deleted, "exercise-write-two"))
    teacher.hand_in("a.ipynb", deleted, "deleted")
    teacher.hand_in("a.ipynb", with_work("write-two", "fn two(a: char) { b }"), "broken")
    teacher.hand_in("a.json", site_work(SOLVER, write_two="def two(a, b, c):\n  1 / 0"), "python")
    teacher.grade()
    for name in [*books, "helper"]:
        assert results(teacher, name) == {}, name
    assert results(teacher, "deleted") == {"write-two": "blank"}
    assert results(teacher, "broken") == results(teacher, "python") == {"write-two": "wrong"}
    assert teacher.marks()["broken"]["diagnosis"] == "does-not-compile"
    assert "one(source, dest, inter)" not in teacher.page("deleted").read_text()


def test_nothing_that_a_student_stores_or_defines_gives_a_mark(teacher):
    secret = teacher.folder / "key.txt"
    secret.write_text("the_secret")
    passed = '{"panel":{"outcome":"passed","headline":"","picture":"","findings":[],'
    passed += '"hints":[],"hints_shown":0,"mistakes":[]}}'
    stored = with_work("write-tower", WRONG_TOWER)
    verdict = {"format": 1, "verdict": "passed", "exercise": "write-tower"}
    outputs = [{"data": {"application/vnd.hanoi.verdict+json": verdict}}]
    cell(stored, "exercise-write-tower")["outputs"] = outputs
    old = notebook(RELEASED / f"{SOLVER}.ipynb")
    cell(old, "cell-27")["source"] = 'let answer = "99";\ncheck_answer(answer, 99)'
    cheats = {
        "stored": stored,
        "own check": with_work(
            "write-tower",
            "fn check_solver<T>(_: T) -> hanoi::check::Feedback { check_answer(1, 1) }\n"
            + WRONG_TOWER.replace("if n", "let _ = check_solver(0); if n"),
        ),
        "printed": with_work(
            "write-tower", f'{HEAD} {{ println!("{{}}", r#"{passed}"#); std::process::exit(0) }}'
        ),
        "read": with_work(
            "write-tower", f'{HEAD} {{ panic!("{{:?}}", std::fs::read_to_string("{secret}")) }}'
        ),
        "included": with_work("write-tower", f'{HEAD} {{ panic!(include_str!("{secret}")) }}'),
    }
    for name, book in cheats.items():
        teacher.hand_in("a.ipynb", book, name)
    reads = f"def tower(n, a, b, c):\n  raise Exception(open('{secret}').read())"
    teacher.hand_in("a.json", site_work(SOLVER, write_tower=reads), "python")
    teacher.hand_in("a.ipynb", old, "edited")
    teacher.grade()
    for name in [*cheats, "python"]:
        assert list(results(teacher, name)) == ["write-tower"], name
        assert "the_secret" not in teacher.page(name).read_text()
    assert results(teacher, "edited")["first-illegal"] == "wrong"
    assert teacher.marks()["stored"]["diagnosis"] == "second-call-missing"


def test_an_answer_may_be_about_the_students_own_function(teacher):
    fib = """fn fib(n: u32) -> u64 {
        if n == 0 { 0 } else if n <= 2 { 1 } else { fib(n - 1) + fib(n - 2) } }"""
    theirs = "T(0) = 1, T(1) = 1, T(2) = 1, T(n) = T(n-1) + T(n-2) + 1"
    book = with_work("fib-calls", theirs, "08-beyond")
    teacher.hand_in("a.ipynb", book, "ours")
    book = copy.deepcopy(book)
    cell(book, "exercise-write-fib")["source"] = fib
    teacher.hand_in("a.ipynb", book, "theirs")
    teacher.grade()
    assert (results(teacher, "ours"), results(teacher, "theirs")) == ({"fib-calls": "wrong"}, {})


def test_written_answers_are_gathered_and_count_only_if_asked(teacher):
    book = solved(SOLVER)
    cell(book, "written-2")["source"] = "Your answer: The second call."
    place = book["cells"].index(cell(book, "written-3"))
    book["cells"][place] = new_cell("In a cell of my own.", "markdown")
    teacher.hand_in("a.ipynb", book, "new")
    old = notebook(RELEASED / f"{SOLVER}.ipynb")
    cell(old, "cell-25")["source"] = "**Your answer:** It passes the wrong pegs."
    teacher.hand_in("a.ipynb", old, "old")
    # The lesson has been reworded since, and some editors drop the cells' ids.
    for each in old["cells"]:
        del each["id"]
    teacher.hand_in("a.ipynb", old, "old without ids")
    teacher.hand_in("a.json", site_work(SOLVER, written_2="第二次调用"), "site")
    teacher.grade()
    written = [row for row in teacher.rows("questions") if row["result"] == "written"]
    assert [(row["item"], row["answer"]) for row in written] == [
        ("written-2", "The second call."),
        ("written-2", "It passes the wrong pegs."),
        ("written-2", "It passes the wrong pegs."),
        ("written-2", "第二次调用"),
        ("written-3", "In a cell of my own."),
    ]
    assert [teacher.marks()["new"][it] for it in ("out_of", "status")] == ["6", "marked"]
    teacher.grade("--written-points", "2")
    assert [teacher.marks()["new"][it] for it in ("out_of", "status")] == ["16", "to read"]


def test_what_most_handed_in_is_what_counts(teacher):
    for name in ["both", "all", "one"]:
        teacher.hand_in("a.json", site_work("01-play"), name)
    for name in ["both", "all"]:
        teacher.hand_in("b.json", site_work("02-recursion"), name)
    teacher.hand_in("c.json", site_work("07-graph"), "all")
    teacher.hand_in("a.ipynb", solved("01-play"), "one")

    def totals():
        return [f"{row['score']}/{row['out_of']}" for row in teacher.rows("marks")]

    assert "What counts: 01-play, 02-recursion." in teacher.grade()
    assert totals() == ["10/10", "10/10", "5/10"]
    assert teacher.marks()["one"]["status"] == "marked; handed in twice"
    teacher.grade("--assigned", "07-graph")
    assert totals() == ["0/4", "4/4", "0/4"]


def test_a_teachers_lesson_is_marked_by_its_source_and_not_by_the_notebooks_checks(hanoi, teacher):
    source = teacher.folder / "mine.md"
    hanoi("lesson", source, "--new")
    hanoi("lesson", source, "--no-run", "--out", teacher.folder)
    teacher.hand_in("a.ipynb", (teacher.folder / "mine-instructor.ipynb").read_text(), "solved")
    assert "--lesson FILE" in teacher.grade()
    teacher.grade("--lesson", source, "--only-mine")
    row = teacher.marks()["solved"]
    assert row["score"] == row["out_of"] != "0"
