//! The checks that notebook exercises call.

use hanoi::check::{Feedback, Verdict};
use hanoi::prelude::*;

use crate::support::trace_of;

/// Asserts how the text begins, and that it holds each of `parts`.
#[track_caller]
fn assert_says(feedback: Feedback, verdict: &str, parts: &[&str]) {
    let text = feedback.to_string();
    println!("{text}\n");
    assert!(text.starts_with(&format!("{verdict}: ")), "{text}");
    for part in parts {
        assert!(text.contains(part), "no {part:?} in: {text}");
    }
}

#[trace]
fn tower(n: u32, source: char, inter: char, dest: char) {
    if n == 0 {
        return;
    }
    tower(n - 1, source, dest, inter);
    move_disk(n, source, dest);
    tower(n - 1, inter, source, dest);
}

#[trace]
fn fib(n: u32) -> u64 {
    if n < 2 {
        n.into()
    } else {
        fib(n - 1) + fib(n - 2)
    }
}

#[test]
fn right_solvers_pass_however_they_are_written() {
    #[trace]
    fn base_one(from: &str, to: &str, via: &str, height: usize) {
        if height == 1 {
            return move_disk(1, from, to);
        }
        base_one(from, via, to, height - 1);
        move_disk(height, from, to);
        base_one(via, to, from, height - 1);
    }
    #[trace]
    fn unnamed(a: i32, b: i32, k: i32, c: i32) -> u32 {
        if k == 0 {
            return 0;
        }
        let before = unnamed(c, b, k - 1, a);
        move_disk(k, b, a);
        before + 1 + unnamed(a, c, k - 1, b)
    }
    fn untraced(n: u8, from: String, to: String, other: String) {
        if n > 0 {
            untraced(n - 1, from.clone(), other.clone(), to.clone());
            move_disk(n, &from, &to);
            untraced(n - 1, other, to, from);
        }
    }
    assert_says(check_solver(tower), "passed", &["1 to 6 disks", "63 moves"]);
    assert_says(check_solver(base_one), "passed", &[]);
    assert_says(check_solver(unnamed), "passed", &[]);
    assert_says(check_solver(untraced), "passed", &[]);
    assert_says(
        diagnose(&record(|| base_one("left", "middle", "right", 4))),
        "passed",
        &[],
    );
    assert_says(diagnose(&record(|| unnamed(0, 2, 4, 1))), "passed", &[]);
}

#[test]
fn a_wrong_solver_is_shown_at_its_smallest_failure() {
    #[trace]
    fn second(n: u32, from: char, to: char, spare: char) {
        if n > 0 {
            second(n - 1, from, spare, to);
            move_disk(n, from, to);
            second(n - 1, from, to, spare);
        }
    }
    #[trace]
    fn always_one(n: u32, source: char, inter: char, dest: char) {
        if n > 0 {
            always_one(n - 1, source, dest, inter);
            move_disk(1, source, dest);
            always_one(n - 1, inter, source, dest);
        }
    }
    #[trace]
    fn looping(n: u32) {
        for turn in 1..1_u32 << n {
            let (from, to) = ((turn & (turn - 1)) % 3, ((turn | (turn - 1)) + 1) % 3);
            move_disk(turn.trailing_zeros() + 1, from, to);
        }
    }
    let seen = [
        "With 2 disks: Move 3",
        "second(1, A, C, B) makes move 3, at its line 4",
        "in the second call",
    ];
    assert_says(check_solver(second), "wrong", &seen);
    assert_says(check_solver(always_one), "wrong", &["name the wrong disk"]);
    assert_says(
        check_solver_for(6, looping),
        "wrong",
        &["With 2 disks", "for even n"],
    );
    let exchanged = check_solver_for(5, |n| tower(n, 'A', 'C', 'B'));
    assert_eq!(exchanged.mistakes(), [Mistake::OuterCallSwapped]);
    let cyclic = check_solver_for(puzzle(3).cyclic(), |n| tower(n, 'A', 'B', 'C'));
    assert_says(cyclic, "wrong", &["With 1 disk", "clockwise"]);
}

#[test]
fn untouched_exercises_are_still_to_do() {
    #[trace]
    fn empty(n: u32, source: char, inter: char, dest: char) {}
    #[trace]
    fn half_done(n: u32, source: char, inter: char, dest: char) {
        if n == 1 {
            return move_disk(1, source, dest);
        }
        todo!("the recursive case")
    }
    #[trace]
    fn unwritten(n: u32) -> u64 {
        todo!()
    }
    let run = trace_of(3);
    for feedback in [
        check_solver(empty),
        check_solver(half_done),
        check_function(0..5, unwritten, fib),
        check_formula("n", 1..5, unwritten),
        check_formula("n", 1..5, |n| record(|| half_done(n, 'A', 'B', 'C'))),
        check_formula("T(n) = ?", 1..5, puzzle),
        check_recurrence("", 1..5, puzzle),
        check_answer("?", 7),
        check_moves(3, " "),
        check_predicted_moves("...", &run),
        check_stack("", &run, 1),
    ] {
        assert_eq!(feedback.verdict(), Verdict::NotYet, "{feedback}");
    }
}

#[test]
fn a_prediction_keeps_the_real_move_for_the_last_hint() {
    let run = record(|| tower(3, 'A', 'B', 'C'));
    assert_says(
        check_predicted_moves("AC AB CB AC BA BC AC", &run),
        "passed",
        &[],
    );
    assert_says(
        check_predicted_moves("AC AC BC BC AC", &run),
        "wrong",
        &["Move 2", "share one set"],
    );
    let mistaken = check_predicted_moves("AC AB BC", &run);
    assert!(!mistaken.to_string().contains("from C to B"));
    assert_says(
        mistaken.hint(2),
        "wrong",
        &["tower(1, C, A, B)", "disk 1 from C to B"],
    );
    assert_says(
        check_predicted_moves("AC AB", &run),
        "wrong",
        &["continues after move 2"],
    );

    let faulty = Mistake::NoSecondCall
        .trace(&Puzzle::classic(3).unwrap())
        .unwrap();
    assert_says(check_predicted_moves("AC AB AC", &faulty), "passed", &[]);
    assert_says(
        check_predicted_moves("AC AB AC BC", &faulty),
        "wrong",
        &["ends after move 3"],
    );
}

#[test]
fn a_stack_is_read_however_it_is_written() {
    let run = record(|| tower(3, 'A', 'B', 'C'));
    for stack in [
        "tower(3, A, B, C), tower(2, A, C, B)",
        "1. tower(3,'A','B','C')\n2. tower(2,'A','C','B')",
        "tower(2, a, c, b) <- tower(3, a, b, c)",
        "tower(n=3, source=A, inter=B, dest=C) -> tower(n=2, source=A, inter=C, dest=B)",
        "(3, A, B, C) (2, A, C, B)",
        "3 A B C; 2 A C B",
    ] {
        assert_says(check_stack(stack, &run, 2), "passed", &[]);
    }
    let stale = "tower(3, A, B, C) tower(2, A, C, B) tower(1, A, B, C)";
    assert_says(check_stack(stale, &run, 2), "wrong", &["already returned"]);
    assert_says(
        check_stack("3 A B C; 2 A B C", &run, 2),
        "wrong",
        &["Call 2 is the first"],
    );
    assert_says(
        check_stack("3 A B C", &run, 99),
        "not yet",
        &["broken", "no move 99"],
    );
    let run = record(|| fib(4));
    assert_says(
        check_stack("fib(4) fib(3) fib(2) fib(0)", &run, "fib(0)"),
        "passed",
        &[],
    );
    assert_says(
        check_stack("fib(4)", &run, "fib(9)"),
        "not yet",
        &["broken", "no call fib(9)"],
    );
}

#[test]
fn a_formula_is_tested_exactly_against_recorded_counts() {
    let check = |formula| check_formula(formula, 1..=8, |n| record(|| tower(n, 'A', 'B', 'C')));
    for right in [
        "2^n-1",
        "T(n) = 2ⁿ − 1",
        "2**N - 1",
        "2(2^(n-1)) - 1",
        "(2^(n+1) - 2)/2",
        "-1 + 2 x 2^{n-1}",
    ] {
        assert_says(check(right), "passed", &["n = 1 to n = 8"]);
    }
    assert_says(
        check("n^2 - n + 1"),
        "wrong",
        &["n = 4", "gives 13", "is 15"],
    );
    assert_says(check("n/2"), "wrong", &["gives 1/2"]);
    for (bad, cause) in [
        ("2^", "ends too soon"),
        ("(n", "parenthesis is missing"),
        ("2^m", "\"m\""),
        ("n + 9^9^9", "too large"),
    ] {
        assert_says(check(bad), "not yet", &["I cannot read this", cause]);
    }
    for (bad, cause) in [
        ("1/(n-1)", "no value at n = 1"),
        ("0/0", "no value"),
        ("2T(n-1)+1", "recurrence"),
    ] {
        assert_says(check(bad), "wrong", &[cause]);
    }
    assert_says(
        check_formula(&"(".repeat(100_000), 1..3, puzzle),
        "not yet",
        &["200 characters"],
    );
    assert_says(
        check_formula("2^n", 64..=64, puzzle),
        "wrong",
        &["18446744073709551615"],
    );
    assert_says(
        check_formula("n log2 n", [1, 2, 4, 8], |n| n * n.ilog2()),
        "passed",
        &[],
    );
}

#[test]
fn a_recurrence_must_build_on_earlier_counts() {
    assert_says(
        check_recurrence("3T(n-1) + 2", 1..=6, |n| puzzle(n).adjacent()),
        "passed",
        &[],
    );
    assert_says(
        check_recurrence("F(n-1) + F(n-2)", 0..=9, fib),
        "passed",
        &["n = 2 to"],
    );
    assert_says(
        check_recurrence("2T(n-1)", 1..=6, puzzle),
        "wrong",
        &["n = 2"],
    );
    for cheat in ["T(n)", "2^n - 1", "T(n-50)"] {
        assert_says(check_recurrence(cheat, 1..=6, puzzle), "wrong", &[]);
    }
}

#[test]
fn an_answer_is_compared_by_meaning_and_not_given_away() {
    for (answer, right) in [
        ("1 023", "1023"),
        (" c. ", "C"),
        ("'B'", "B"),
        ("1,3,7", "[1, 3, 7]"),
        ("A C", "AC"),
        ("010", "010"),
        ("seven", "7"),
        ("to B from A", "AB"),
        ("tower(2, 'A', 'C', 'B')", "2 A C B"),
        ("n=2 source=A inter=C dest=B", "2 A C B"),
        ("Größer", "größer"),
    ] {
        assert_says(check_answer(answer, right), "passed", &[]);
    }
    for (answer, right) in [
        ("1,3,7", "137"),
        ("-7", "7"),
        ("1 23", "12 3"),
        ("1.5", "15"),
        ("10", "010"),
        ("!= 15", "15"),
        (">= 15", "15"),
        ("to B from A", "BA"),
    ] {
        assert_says(check_answer(answer, right), "wrong", &[]);
    }
    let close = check_answer(32, 31).hint(9);
    assert!(!close.to_string().contains("31"));
    assert_says(close, "wrong", &["smaller", "wrong by only 1"]);
    let own = check_answer(1, 2)
        .with_hints(["Count again.", "Slowly."])
        .hint(1);
    assert_says(own, "wrong", &["Hint 1: Count again.", ".hint(2)"]);
}

#[test]
fn a_function_is_compared_with_its_reference() {
    #[trace]
    fn zero_base(n: u64) -> u64 {
        if n == 0 { 0 } else { n * zero_base(n - 1) }
    }
    #[trace]
    fn one_base(n: u64) -> u64 {
        if n == 1 { 1 } else { n * one_base(n - 1) }
    }
    let factorial = |n| (1..=n).product::<u64>();
    assert_says(
        check_recursive_function(1..=9, one_base, factorial),
        "passed",
        &["9 inputs"],
    );
    assert_says(
        check_function(0..=9, zero_base, factorial),
        "wrong",
        &["For 0", "gives 0", "give 1"],
    );
    assert_says(
        check_function(0..=9, one_base, factorial),
        "wrong",
        &["For 0", "below 0"],
    );
    assert_says(check_function(0..=9, factorial, factorial), "passed", &[]);
    assert_says(
        check_recursive_function(0..=9, factorial, factorial),
        "not yet",
        &["#[trace]"],
    );
    #[trace]
    fn with_a_loop(n: u64) -> u64 {
        (1..=n).product()
    }
    assert_says(
        check_recursive_function(0..=9, with_a_loop, factorial),
        "wrong",
        &["must be recursive"],
    );
}

#[test]
fn a_broken_check_or_an_unreadable_answer_is_never_called_wrong() {
    for (feedback, cause) in [
        (check_moves(99, "AC"), "0 to 64"),
        (check_answer("7", fewest(99)), "too many"),
        (check_solver_for(puzzle(3).to('Q'), |_| ()), "no peg"),
        (check_formula("n", 1..1, puzzle), "no sizes"),
        (check_formula("n", 60..70, puzzle), "too many"),
        (check_function(0..3, |n: u32| n, |n| 6 / n), "reference"),
        (check_induction_step("n", "2^"), "ends too soon"),
        (check_predicted_moves("AC", &record(|| fib(2))), "no disk"),
    ] {
        assert_says(feedback, "not yet", &["This check is broken", cause]);
    }
    assert_says(
        check_moves(3, "no idea"),
        "not yet",
        &["I cannot read this"],
    );
}

#[test]
fn a_function_may_have_as_many_base_cases_as_it_likes() {
    #[trace]
    fn three_bases(n: u32) -> u64 {
        match n {
            0 => 0,
            1 | 2 => 1,
            _ => three_bases(n - 1) + three_bases(n - 2),
        }
    }
    let check = |rule| check_recurrence(rule, 0..=12, |n| record(|| three_bases(n)).call_count());
    assert_says(check("T(n) = T(n-1) + T(n-2) + 1"), "passed", &["n = 3 to"]);
    assert_says(check("T(n) = T(n-1) + T(n-2)"), "wrong", &["n = 3"]);
}

#[test]
fn a_function_for_one_size_is_tried_between_all_pegs() {
    #[trace]
    fn lettered(source: char, inter: char, dest: char) {
        move_disk(1, 'A', inter);
        move_disk(2, source, dest);
        move_disk(1, inter, dest);
    }
    #[trace]
    fn astray(source: char, inter: char, dest: char) {
        move_disk(1, source, dest);
        move_disk(2, source, inter);
        move_disk(1, dest, inter);
    }
    assert_says(
        check_fixed_solver(2, lettered),
        "wrong",
        &["From B", "the letter 'A'"],
    );
    assert_eq!(check_fixed_solver(2, astray).mistakes(), []);
    assert_says(
        check_fixed_solver(4, |a, b, c| tower(4, a, b, c)),
        "passed",
        &[],
    );
}

#[test]
fn a_solver_that_gives_up_does_not_say_that_there_is_no_solution() {
    let said = solve(puzzle(20).method("search")).to_string();
    assert!(said.starts_with("The solver gave up: "), "{said}");
}
