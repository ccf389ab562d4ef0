"""A student's own functions, and the self-checks, on the real kernel."""

import pytest

TOWER = """\
#[trace]
fn tower(n: u32, source: char, inter: char, dest: char) {
    // Nothing to do — «größer» & <b>.
    if n == 0 { return; }

    tower(n - 1, source, dest, inter);
    move_disk(n, source, dest);
    tower(n - 1, inter, source, dest);
}"""


def top_line(run, move):
    return f"{run}.at_move({move}).unwrap().stack().pop().unwrap().line"


def test_source_and_lines_hold_in_later_cells(kernel):
    shown = kernel.run("let before = 1;\n\n" + TOWER)
    assert not shown.outputs, "defining a function shows nothing, not even a warning"
    kernel.run("fn another() {}\nstruct Between;")
    kernel.run("let run = record(|| tower(3, 'A', 'B', 'C'));")
    assert kernel.run(top_line("run", 4)).text == "6"
    saved = kernel.run('println!("{}", run.to_json());').stdout
    assert TOWER.removeprefix("#[trace]\n").replace("\n", "\\n") in saved
    assert "15 calls, 7 moves" in kernel.run("run").text


def test_a_function_can_be_written_again(kernel):
    kernel.run(TOWER.replace("inter, source, dest);", "source, inter, dest);"))
    wrong = kernel.run("check_solver(tower)").text
    assert wrong.startswith("wrong: With 2 disks")
    assert "pegs not swapped in the second call" in wrong
    kernel.run(TOWER)
    assert kernel.run("check_solver(tower)").text.startswith("passed:")


def test_functions_without_pegs(kernel):
    kernel.run(
        """
        #[trace]
        fn even(n: u32) -> bool { if n == 0 { return true; } odd(n - 1) }
        #[trace]
        fn odd(n: u32) -> bool { match n { 0 => false, _ => even(n - 1) } }
        #[trace]
        fn sort(list: &[i32]) -> Vec<i32> {
            if list.len() < 2 { return list.to_vec(); }
            let (left, right) = list.split_at(list.len() / 2);
            let mut all = [sort(left), sort(right)].concat();
            all.sort();
            all
        }
        """
    )
    assert kernel.run("record(|| even(3))").text.startswith("even(3) = false: 4 calls")
    assert "= [1, 2, 3]: 5 calls" in kernel.run("record(|| sort(&[3, 1, 2]))").text


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("run_away(n)", "repeat forever: run_away(3) → run_away(3)"),
        ("1 + run_away(n + 1)", "none is a base case"),
        ("1 + run_away(n - 1)", "run_away(0), line 1: attempt to subtract with overflow"),
        ("if n > 60 { 0 } else { run_away(n + 1) + run_away(n + 1) }", "1,000,000 calls"),
        ("loop {}", "Does a loop never end?"),
    ],
)
def test_a_runaway_leaves_the_variables(kernel, body, words):
    kernel.run('let kept = vec!["still here"];')
    kernel.run(f"#[trace]\nfn run_away(n: u32) -> u32 {{ {body} }}")
    shown = kernel.run("record(|| run_away(3))")
    assert words in shown.text
    assert "<img" in shown.html
    assert "still here" in kernel.run("kept").text


def test_a_runaway_outside_record_leaves_them_too(kernel):
    kernel.run('let kept = vec!["still here"];')
    kernel.run("#[trace]\nfn run_away(n: u32) -> u32 { run_away(n) }")
    assert "record(|| run_away(...))" in kernel.attempt("run_away(3)", expect_stderr=True).stderr
    assert "still here" in kernel.run("kept").text
    assert "Stopped 2,000 calls deep" in kernel.run("record(|| run_away(3))").text


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("#[trace]\nstruct Tower;", "works only on a function"),
        ("#[trace(n)]\nfn misused(n: u32) {}", "takes no arguments"),
        ("#[trace]\nconst fn misused() {}", "remove `const`"),
        ("#[trace]\nfn misused(n: u32) { move_disk('A', 'C', n); }", "must be a whole number"),
        ("#[trace]\nfn misused(n: u32) { move_disk(n, 1.0, 'C'); }", "a peg must be a letter"),
        ("#[trace]\nfn misused(n: u32) -> u32 { m }", "cannot find value `m`"),
        ("#[trace]\nfn misused(n: u32) -> u32 { n; }", "remove this semicolon"),
        ("#[trace]\nfn misused(n: u32) { if n == 0 { 1 } else { n } }", "write its type"),
        ("#[trace]\nfn misused(n: u32) { if n == 0 { return 1; } }", "write its type"),
        ("#[trace]\nfn misused(n: u32) { n }", "expected `()`, found `u32`"),
        ("record(move_disk(1, 'A', 'C'))", "record(|| "),
        ("fn two(n: u32, a: char) {}\ncheck_solver(two)", "4 arguments"),
    ],
)
def test_misuse_gets_a_readable_error(kernel, code, words):
    shown = kernel.attempt(code)
    text = shown.text
    assert shown.status == "error"
    assert words in text, text
    assert "hooks" not in text


@pytest.mark.parametrize(
    ("check", "blank", "wrong", "right"),
    [
        ("check_answer(guess, 2_u32.pow(5) - 1)", '"?"', "32", "31"),
        ("check_moves(2, guess)", '""', '"AC AC"', '"AB AC BC"'),
        ("check_predicted_moves(guess, &run)", '""', '"AC"', '"AB AC BC"'),
        ("check_stack(guess, &run, 1)", '""', '"2 A B C"', '"2 A B C; 1 A C B"'),
        (
            "check_formula(guess, 1..=8, |n| record(|| tower(n, 'A', 'B', 'C')))",
            '"?"',
            '"2n - 1"',
            '"2^n - 1"',
        ),
    ],
)
def test_each_check_has_three_verdicts(kernel, check, blank, wrong, right):
    kernel.run(TOWER + "\nlet run = record(|| tower(2, 'A', 'B', 'C'));")
    for guess, verdict in [(blank, "not yet:"), (wrong, "wrong:"), (right, "passed:")]:
        assert kernel.run(f"let guess = {guess};\n{check}").text.startswith(verdict)


def test_an_unwritten_function_is_still_to_do(kernel):
    check = "check_recursive_function(0..=5, fact, |n| (1..=n).product())"
    shown = kernel.run(f"#[trace]\nfn fact(n: u64) -> u64 {{\n    todo!()\n}}\n{check}")
    assert shown.text.startswith("not yet:")


def test_hints_open_one_at_a_time_and_text_stays_text(kernel, page, axe):
    html = kernel.run('check_moves(3, "AC AB AB AC AB AC AC")').html
    html += kernel.run('check_answer("<b>7</b>", 7)').html
    page.set_content(f'<html lang="en"><title>Check</title><main><h1>Check</h1>{html}</main>')
    pointer, fix = page.get_by_text("Look at the pegs"), page.get_by_text("It must take them")
    assert (pointer.is_visible(), fix.is_visible()) == (False, False)
    page.get_by_text("Hint 1 of 2").click()
    assert (pointer.is_visible(), fix.is_visible()) == (True, False)
    page.get_by_text("Hint 2 of 2").click()
    assert fix.is_visible()
    assert page.get_by_text("<b>7</b> is not the answer").is_visible()
    assert axe(page) == []
