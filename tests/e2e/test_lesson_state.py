"""Cells out of order, restarts, and functions that no longer compile."""

import os
import shutil

import lessons
import nbformat
import pytest
from kernels import TOWER

RELEASED = lessons.NOTEBOOKS.parent / "tests/data/released-notebooks"
STEP = "record(|| tower(3, 'A', 'B', 'C'))"


@pytest.fixture(scope="module")
def solved(hanoi_bin, tmp_path_factory):
    """solved("write-two") is that exercise's cell, with its solution."""
    read = lessons.hand_out(hanoi_bin, tmp_path_factory.mktemp("lessons"))
    cells = {cell.id: cell for name in lessons.NAMES for cell in read(name, "instructor").cells}
    return lambda exercise: cells[f"exercise-{exercise}"].source


@pytest.fixture
def kernel(new_kernel):
    with new_kernel() as kernel:
        yield kernel


def for_notebook(path):
    return {"env": os.environ | {"JPY_SESSION_NAME": str(path)}}


def test_a_given_function_is_supplied_and_the_students_own_is_asked_for(kernel, solved):
    three = kernel.attempt(solved("write-three"))
    assert "needs your function `two`" in three.text and "Exercise 3.1" in three.text
    assert three.verdict == "not-yet"
    two = kernel.run(solved("write-two"))
    assert "needs `one`" in two.notes and two.verdict == "passed"
    assert "2 of 6 exercises passed" in kernel.run(solved("write-three")).text


def test_a_front_end_that_sends_only_the_text_gets_definitions_too(kernel):
    assert "3 calls, 3 moves" in kernel.run("record(|| tower(2, 'B', 'C', 'A'))").text


def test_a_right_function_is_not_blamed_for_the_wrong_one_that_it_calls(kernel, solved):
    assert kernel.run(solved("write-two").replace("dest, inter", "inter, dest")).verdict == "wrong"
    three = kernel.run(solved("write-three"))
    assert three.verdict == "not-yet" and "Finish Exercise 3.1 first" in three.text


def test_a_copy_that_was_not_renamed_does_not_replace_a_function_that_has_passed(kernel, solved):
    kernel.run(solved("write-two"))
    copy = solved("write-three").replace("fn three", "fn two")
    assert "no function named `three`" in kernel.run(copy).text
    assert kernel.run(solved("write-three")).verdict == "passed"
    kernel.run(copy.split("\n", 1)[1])
    assert "Run Exercise 3.1 again" in kernel.run(solved("write-three")).text


def test_a_recurrence_may_start_as_the_students_own_function_does(kernel, solved):
    extra_base = "if n == 2 { return 1; }\n    fib(n - 1)"
    assert kernel.run(solved("write-fib").replace("fib(n - 1)", extra_base)).verdict == "passed"
    for start, verdict in ("1", "passed"), ("3", "passed"), ("2", "wrong"):
        cell = f"Answer 8.3 (fib-calls): T(n) = T(n-1) + T(n-2) + 1, T(2) = {start}"
        assert kernel.run(cell).verdict == verdict


def test_a_typed_answer_is_judged_by_the_lessons_code_whatever_the_student_has_changed(kernel):
    kernel.run(TOWER.replace("tower", "first_try") + "\nfn fewest(n: u32) -> u32 { n }")
    assert kernel.run("Answer 3.4 (first-illegal): 3").verdict == "passed"
    assert kernel.run("Answer 1.3 (count-four): 15").verdict == "passed"


@pytest.mark.parametrize("broken", [TOWER.replace(";", "", 2), "def tower(n):\n    pass"])
def test_an_old_version_is_never_judged(kernel, broken):
    kernel.run(TOWER + "\nfn whole(n: u32) { tower(n, 'A', 'B', 'C') }")
    assert kernel.run("check_solver(tower)").verdict == "passed"
    assert kernel.attempt(broken).status == "error"
    for check in "check_solver(tower)", "check_solver_for(3, whole)":
        assert kernel.attempt(check).errors == ["The latest version of `tower` did not compile."]
    assert "uses the previous version" in kernel.run(STEP).notes
    kernel.run(TOWER)
    assert kernel.run("check_solver(tower)").verdict == "passed"


def test_a_garbled_cell_does_not_stand_in_the_way_of_later_ones(kernel, solved):
    for garbled in "oops move_disk(1)", "x fn (n) {", "fn record(", "def tree(n):":
        assert kernel.attempt(garbled).status == "error"
    assert kernel.run(solved("write-tower")).verdict == "passed"
    assert not kernel.run(f"tree({STEP})").notes


def test_a_function_can_be_changed_although_another_calls_it_in_the_old_way(kernel):
    kernel.run("fn inner(a: u32) -> u32 { a }\nfn outer() -> u32 { inner(1) }")
    assert (
        "`outer` will not compile" in kernel.run("fn inner(a: u32, b: u32) -> u32 { a + b }").text
    )
    assert "`outer` no longer fits" in kernel.attempt("outer()").text
    assert kernel.run("fn outer() -> u32 { inner(1, 2) }\nouter()").text == "3"


def test_a_missing_trace_is_pointed_out_and_a_runaway_without_it_explained(kernel):
    untraced = TOWER.removeprefix("#[trace]\n")
    kernel.run(untraced)
    assert "`tower` cannot be shown, because it has no `#[trace]`" in kernel.run(STEP).notes
    kernel.run(untraced.replace("n - 1", "n"))
    for cell in STEP, "check_solver(tower)":
        shown = kernel.attempt(cell)
        assert "`tower` kept calling itself" in shown.errors[0] and "#[trace]" in shown.text
    panic = kernel.attempt('panic!("still plain");', expect_stderr=True)
    assert panic.stderr == "This cell stopped: still plain\n"


def test_what_was_passed_and_saved_outlasts_a_restart(new_kernel, solved, tmp_path):
    path = tmp_path / "renamed.ipynb"
    notebook = nbformat.read(lessons.stored("03-your-solver", "instructor"), 4)
    cells = {cell.id: cell for cell in notebook.cells}
    cells["exercise-write-count-moves"].source += " // changed since it was checked"
    nbformat.write(notebook, path)
    with new_kernel(**for_notebook(path)) as kernel:
        assert kernel.run(":progress 03-your-solver").text.startswith("5 of 6 exercises passed")
        three = kernel.run(solved("write-three"))
        assert three.verdict == "passed" and "`two`" in three.notes
        assert "7 moves" in kernel.run(STEP).text
        assert "Exercise 3.6" in kernel.attempt("count_moves(3)").text


def test_a_released_notebook_gets_its_definitions_after_a_restart(new_kernel, tmp_path):
    path = shutil.copy(RELEASED / "02-recursion.ipynb", tmp_path)
    check = next(cell for cell in nbformat.read(path, 4).cells if "check_stack" in cell.source)
    with new_kernel(**for_notebook(path)) as kernel:
        answer = '"3 A B C, 2 B A C, 1 B C A"'
        assert kernel.run(check.source.replace('"?"', answer)).verdict == "passed"


def test_a_damaged_notebook_file_does_no_harm(new_kernel, tmp_path):
    (path := tmp_path / "01-play.ipynb").write_text('{"cells": [7, {"outputs": [{"data": 1}]}]')
    with new_kernel(**for_notebook(path)) as kernel:
        assert "1 of 5 exercises passed" in kernel.run("Answer 1.3 (count-four): 15").text
