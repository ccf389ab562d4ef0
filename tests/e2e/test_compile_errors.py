"""What a student who knows Python or Java is told when a cell does not compile."""

import pytest
from kernels import TOWER


def body(*lines):
    return "#[trace]\nfn f(n: u32, peg: char) -> u64 {\n    " + "\n    ".join(lines) + "\n}"


def error(kernel, cell):
    kernel.run(TOWER)
    shown = kernel.attempt(cell)
    assert shown.status == "error"
    plain, full = shown.text.split("\n\nThe compiler's full message:\n")
    return plain.splitlines(), full


@pytest.mark.parametrize(
    ("cell", "words", "wrong", "right"),
    [
        ("def g(n, source):\n    return n", "`def`", 1, "fn g(n: u32, source: char) -> u64 {"),
        ("public static void g(int n, char to) {\n}", "`fn`", 1, "fn g(n: u32, to: char) {"),
        ("fn g(int n) {}", "colon", 1, "fn g(n: u32) {}"),
        ("fn g(n u32) {}", "colon", 1, "fn g(n: u32) {}"),
        (body("If n == 0 { Return 1; }", "2"), "lowercase", 3, "if n == 0 { return 1; }"),
        (body("f(n peg)"), "`,`", 3, "f(n, peg)"),
        (body("let mut d = 1;", "d++;", "d"), "`++`", 4, "d += 1;"),
        (body("return (long) n;"), "`as`", 3, "return n as u64;"),
        ("pegs(ABC)", "double quotes", 1, 'pegs("ABC")'),
        ("fn g(n, dest) {}", "colon", 1, "fn g(n: u32, dest: char) {}"),
        ("@trace\nfn g() {}", "square brackets", 1, "#[trace]"),
        ("let answer = 'AB AC';", "double quotes", 1, 'let answer = "AB AC";'),
        ("tree(3) # größer", "comment", 1, "tree(3) // größer"),
        (body("# don't stop", "1"), "comment", 3, "// don't stop"),
        (body("2 ** (n - 1) - 1"), "`**`", 3, "2_u64.pow(n - 1) - 1"),
        (body("if n = 1 { return 1; }", "2"), "`==`", 3, "if n == 1 { return 1; }"),
        (
            body("if n == 0 or n == 1: return 1", "2"),
            "`||`",
            3,
            "if n == 0 || n == 1 { return 1; }",
        ),
        (body('tower(1, "A", "B", peg);', "1"), "single quotes", 3, "tower(1, 'A', 'B', peg);"),
        (body("tower(1, A, B, C);", "1"), "single quotes", 3, "tower(1, 'A', 'B', 'C');"),
        (body("tower(1, ‘A’, peg, peg);", "1"), "keyboard", 3, "tower(1, 'A', peg, peg);"),
        (body("f(n // 2, peg)"), "One `/`", 3, "f(n / 2, peg)"),
        (body("int m = 3;", "m"), "`let`", 3, "let m = 3;"),
        (body("m = 3;", "m"), "`let`", 3, "let m = 3;"),
        (body("f(n, peg);", "f(n, peg)", "f(n, peg)"), "`;`", 4, "f(n, peg);"),
        (body("if n == 0 { return n; }", "1"), "`u64`", 3, "if n == 0 { return n as u64; }"),
        (body("if n == 0 { return 1; }", "f(n - 1, peg);"), "no `;`", 4, "f(n - 1, peg)"),
    ],
)
def test_a_habit_gets_the_rust_to_write(kernel, cell, words, wrong, right):
    [sentence, line, fixed, *_], full = error(kernel, cell)
    assert words in sentence
    assert line.split(maxsplit=2) == ["Line", f"{wrong}:", cell.splitlines()[wrong - 1].strip()]
    assert fixed.split(maxsplit=1) == ["Write:", right]
    assert full.startswith("error") and "evcxr" not in full


@pytest.mark.parametrize(
    ("cell", "words", "wrong"),
    [
        (body("if n == 0 {", "    return 1;", "2"), "This `{` is never closed", 3),
        (body("n == 1 ? 1 : 2"), "if test { a } else { b }", 3),
        ("tree(3", "This `(` is never closed", 1),
        (body("1 }"), "This `}` has nothing to close", 4),
        (body("tower(n, peg);", "1"), "`tower` needs 4 values, but this call gives it 2", 3),
        (body("movedisk(1, peg, peg);", "1"), "does not know the name `movedisk`", 3),
        (body("if (n == 0) return 1;", "2"), "A `{` is missing", 3),
        (body("todo!()", "f(n, peg)"), "Delete `todo!()`", 3),
        (body("System.out.println(n);", "1"), "println!", 3),
        # The same line twice, of which only the second is wrong.
        ("fn a(x: u32) -> u32 {\n    x\n}\nfn b(x: char) -> u32 {\n    x\n}", "one letter", 5),
    ],
)
def test_other_errors_begin_with_a_plain_sentence_and_the_line(kernel, cell, words, wrong):
    [sentence, line, *_], _ = error(kernel, cell)
    assert words in sentence
    assert line.startswith(f"Line {wrong}:")


def test_what_evcxr_itself_refuses_is_not_blamed_on_an_earlier_error(kernel):
    kernel.attempt("nothing(3)")
    assert "closure" in kernel.attempt("let double = |x: u32| 2 * x;").errors[0]


def test_the_full_text_is_folded_and_the_students_text_stays_text(kernel, page, axe):
    html = kernel.attempt('tower("<b>x</b>") # <img src=x>').html
    page.set_content(f'<html lang="en"><title>Error</title><main><h1>Error</h1>{html}</main>')
    assert page.locator("main b, main img").count() == 0
    assert page.locator("mark").inner_text() == "#"
    assert "error" not in page.locator(".hanoi-error").inner_text()
    page.get_by_text("The compiler's full message").click()
    assert "error: expected" in page.locator(".hanoi-error").inner_text()
    assert axe(page) == []
