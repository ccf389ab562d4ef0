"""The stepper on every kind of trace, against the library running in the real kernel."""

import json

import pytest
from kernels import TOWER
from players import ORACLE, assert_shows, step_of
from playwright.sync_api import expect

STUDENTS = """
#[trace]
fn shift(to: &str, via: &str, from: &str, height: usize) {
    if height > 0 {
        shift(via, to, from, height - 1);
        move_disk(height, from, to);
        shift(to, from, via, height - 1);
    }
}
#[trace]
fn fib(n: u32) -> u64 { if n < 2 { 1 } else { fib(n - 1) + fib(n - 2) } }
#[trace]
fn is_even(n: u32) -> bool { n == 0 || is_odd(n - 1) }
#[trace]
fn is_odd(n: u32) -> bool { n != 0 && is_even(n - 1) }
#[trace]
fn sort(list: Vec<i32>) -> Vec<i32> {
    if list.len() < 2 { return list; }
    let (left, right) = list.split_at(list.len() / 2);
    let mut all = [sort(left.to_vec()), sort(right.to_vec())].concat();
    all.sort();
    all
}
#[trace]
fn unswapped(n: u32, source: char, inter: char, dest: char) {
    if n == 0 { return; }
    unswapped(n - 1, source, inter, dest);
    move_disk(n, source, dest);
    unswapped(n - 1, source, inter, dest);
}
#[trace]
fn endless(n: i64) -> i64 { if n == 0 { 0 } else { 1 + endless(n + 1) } }
#[trace]
fn below_zero(n: u32) -> u32 { if n == 9 { 0 } else { 1 + below_zero(n - 1) } }
#[trace]
fn echo(text: &str) -> String { text.to_owned() } // </script><!--
#[trace]
fn each(low: u32, high: u32) {
    if high - low > 1 { let mid = (low + high) / 2; each(low, mid); each(mid, high); }
}
"""

METHODS = [
    *(f'puzzle(5).method("{name}")' for name in ["smallest-disk", "stack", "binary", "search"]),
    *(f'puzzle(3).method("{name}")' for name in ["evolution", "neurosolver"]),
    'puzzle(13).method("gray")',
    "puzzle(64)",
    "puzzle(64).cyclic()",
    "puzzle(64).adjacent()",
    "puzzle(64).pegs(8)",
    "puzzle(64).pegs(5).adjacent()",
    'between(&"BCA".repeat(21), &"AAB".repeat(21))',
]
RECORDED = [
    "tower(4, 'A', 'B', 'C')",
    "unswapped(3, 'A', 'B', 'C')",
    "fib(12)",
    "is_even(30)",
    "sort(vec![5, 2, 8, 1, 9, 3])",
    "endless(1)",
]


@pytest.fixture(scope="module")
def library(kernel):
    kernel.run(ORACLE + TOWER + STUDENTS)
    return kernel


@pytest.fixture
def show(library, new_page, tmp_path):
    """show(expression) opens the page of a trace, and gives it with the oracle's report."""

    def open_trace(expression, samples=0):
        path = tmp_path / "trace.html"
        report = library.run(f"""{{
            let trace = {expression};
            std::fs::write({json.dumps(str(path))}, Stepper::new(&trace).html()).unwrap();
            report(&trace, {samples});
        }}""").stdout
        page = new_page(reduced_motion="reduce")
        page.goto(path.as_uri())
        return page, report

    return open_trace


@pytest.mark.parametrize("setup", METHODS)
def test_the_page_shows_what_the_library_says_of_a_solver(show, setup):
    page, report = show(f"{setup}.solve().unwrap().trace().unwrap()", samples=12)
    assert_shows(page, report)
    expect(page.locator(".summary")).to_contain_text(" method")


@pytest.mark.parametrize("call", RECORDED)
def test_the_page_shows_what_the_library_says_of_a_students_function(show, call):
    assert_shows(*show(f"record(|| {call})", samples=12))


def test_a_student_keeps_their_own_names(show):
    page, report = show('record(|| shift("right", "middle", "left", 3))', samples=8)
    assert_shows(page, report, same_peg_names=False)
    page.keyboard.press("Home")
    page.keyboard.press("i")
    expect(page.locator(".remark")).to_contain_text("to and via swap")
    page.keyboard.press("m")
    expect(page.locator(".what")).to_contain_text("moves disk 1 from left to right")


def test_without_moves_there_are_results_and_no_pegs(show, axe):
    page, _ = show("record(|| fib(4))")
    page.keyboard.press("End")
    expect(page.locator(".what")).to_have_text("fib(4) returns 5.")
    expect(page.locator(".status").first).to_have_text("returns 5")
    for part in ["[data-pane=pegs]", "[data-pane=moves]", "[data-do=move]", "[data-toggle=pegs]"]:
        expect(page.locator(part)).to_be_hidden()
    assert axe(page) == []


def test_an_illegal_move_shows_on_the_pegs_at_its_call(show, axe):
    page, _ = show("record(|| unswapped(3, 'A', 'B', 'C'))")
    expect(page.locator(".alarm:visible")).to_contain_text(
        "Move 2 is illegal: disk 2 may not go on the smaller disk 1."
    )
    page.get_by_role("button", name="Go to that move").click()
    expect(page.locator(".what")).to_have_text(
        "unswapped(2, A, B, C) tries to move disk 2 from A to C."
    )
    expect(page.locator(".disk.wrong")).to_have_text("2")
    expect(page.locator(".ghost")).to_be_visible()
    assert axe(page) == []


@pytest.mark.parametrize(
    ("call", "message", "step"),
    [("endless(1)", "Stopped 2,000 calls deep", 1999), ("below_zero(3)", "by a panic", 3)],
)
def test_a_stopped_run_says_so_first_and_leads_to_the_place(show, call, message, step):
    page, _ = show(f"record(|| {call})")
    expect(page.locator(".alarm:visible")).to_contain_text(message)
    page.get_by_role("button", name="Go to where it stopped").click()
    assert step_of(page.locator(".app")) == step
    expect(page.locator(".call.running")).to_be_in_viewport()


def test_a_students_text_stays_text(show):
    text = "</script><img src=x onerror=a()>{data}"
    page, _ = show(f'record(|| echo("{text}"))')
    page.keyboard.press("End")
    expect(page.locator(".frame .value").first).to_have_text(f'"{text}"')
    expect(page.locator("img")).to_have_count(0)


def test_a_trace_too_large_for_a_cell_leaves_a_picture_and_still_makes_a_page(library, show):
    cell = library.run("record(|| each(0, 50_000))").html
    assert "too large to step through here" in cell and "<img" in cell
    assert "attachShadow" not in cell and len(cell) < 200_000
    assert_shows(*show("record(|| each(0, 50_000))", samples=4))


def test_a_bad_puzzle_shows_its_error_in_place_of_the_game(library):
    assert "cannot have 999 disks" in library.run("play(999)").html
