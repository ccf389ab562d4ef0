//! Formulas that mean the same get the same verdict, however they are written.

use hanoi::check::{Feedback, Verdict};
use hanoi::prelude::*;
use proptest::prelude::*;
use proptest::sample::select;

use crate::support::seeded;

/// How a student writes: the signs for times and for a power, the gaps, and what comes last.
#[derive(Clone, Debug)]
struct Style {
    times: &'static str,
    power: &'static str,
    gap: &'static str,
    ending: &'static str,
    is_reversed: bool,
}

fn styles() -> impl Strategy<Value = Style> {
    let times = select(&["*", " * ", "×", " x ", "·", " times "][..]);
    let power = select(&["^", "**", " ^ "][..]);
    let ending = select(&["", ".", " moves", " for all n", ", n >= 1"][..]);
    (
        times,
        power,
        select(&["", " ", "  "][..]),
        ending,
        any::<bool>(),
    )
        .prop_map(|(times, power, gap, ending, is_reversed)| Style {
            times,
            power,
            gap,
            ending,
            is_reversed,
        })
}

impl Style {
    /// Both sides are written with `*`, `^` and single spaces.
    fn equation(&self, left: &str, right: &str) -> String {
        let text = match self.is_reversed {
            true => format!("{right} = {left}"),
            false => format!("{left} = {right}"),
        };
        let text = text.replace(' ', self.gap).replace('*', self.times);
        text.replace('^', self.power) + self.ending
    }
}

/// `n + shift`, in brackets.
fn size(shift: i64) -> String {
    match shift {
        0 => "(n)".to_owned(),
        1.. => format!("(n + {shift})"),
        _ => format!("(n - {})", -shift),
    }
}

#[track_caller]
fn assert_verdict(feedback: Feedback, is_right: bool, answer: &str) {
    let wanted = if is_right {
        Verdict::Passed
    } else {
        Verdict::Wrong
    };
    assert_eq!(feedback.verdict(), wanted, "{answer}\n{feedback}");
}

/// Mostly no error, and otherwise a small one.
fn errors() -> impl Strategy<Value = i64> {
    select(&[0, 0, 0, 1, -1][..])
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn a_closed_form_passes_just_if_it_is_equivalent(
        (scale, base, constant) in (2..6_i64, 2..5_i64, 1..9_i64),
        (scale_error, shift_error, constant_error) in (errors(), errors(), errors()),
        (shift, moved, factor) in (-1..3_i64, 0..4_i64, 1..4_i64),
        style in styles(),
    ) {
        let counts = |n| scale * base.pow(n) + constant;
        // The same is added to both sides, and both are multiplied by the same.
        let left = format!("{factor}*(T{} + {moved})", size(shift));
        let right = format!(
            "{}*{base}^{} + {factor}*{}",
            factor * (scale + scale_error),
            size(shift + shift_error),
            constant + constant_error + moved,
        );
        // Errors may cancel: 4 * 2^(n-1) is 2 * 2^n.
        let is_right = (2..8).all(|n: i64| {
            let typed = (scale + scale_error) * base.pow((n + shift_error) as u32);
            typed + constant + constant_error == counts(n as u32)
        });
        let answer = style.equation(&left, &right);
        assert_verdict(check_formula(&answer, 1..=12, counts), is_right, &answer);
    }

    #[test]
    fn a_recurrence_passes_just_if_it_is_equivalent(
        (calls, work, first) in (2..5_i64, 1..6_i64, 1..4_i64),
        (calls_error, work_error, gap_error) in (errors(), errors(), select(&[0, 0, 0, 1][..])),
        (shift, is_spread) in (-1..3_i64, any::<bool>()),
        style in styles(),
    ) {
        let counts = |n| (1..n).fold(first, |earlier, _| calls * earlier + work);
        let earlier = format!("T{}", size(shift - 1 - gap_error));
        let typed_calls = calls + calls_error;
        let terms = match is_spread {
            true => vec![earlier; typed_calls as usize].join(" + "),
            false => format!("{earlier}*{typed_calls}"),
        };
        let left = format!("T{}", size(shift));
        let answer = style.equation(&left, &format!("{} + {terms}", work + work_error));
        let is_right = (3..9).all(|n| {
            typed_calls * counts(n - 1 - gap_error as u32) + work + work_error == counts(n)
        });
        assert_verdict(check_recurrence(&answer, 1..=12, counts), is_right, &answer);
    }

    #[test]
    fn a_calculation_is_the_number_that_it_gives(
        (a, b, c) in (1..2_000_i64, 1..9_i64, 0..99_i64),
        error in errors(),
        style in styles().prop_filter("ends with a number", |style| style.ending.len() < 7),
    ) {
        let value = a * b * b + c;
        let answer = style.equation("T(4)", &format!("{a}*{b}^2 + {c}"));
        assert_verdict(check_answer(&answer, value + error), error == 0, &answer);
    }

    #[test]
    fn no_text_makes_a_check_panic(
        pieces in prop::collection::vec(select(&[
            "T", "n", "(", ")", "=", "-", "+", "^", "/", "2", "1", "0", ",", " ", "\n", "_", "x", "A",
            "B", "C", "to", "log", "pow", "for", "ⁿ", "₁", "é", "步", ".", "<", "!", "tower", "999999999999",
        ][..]), 0..14),
    ) {
        let answer = pieces.concat();
        let run = puzzle(3).solve().and_then(|solution| solution.trace()).unwrap();
        for feedback in [
            check_formula(&answer, 0..=8, puzzle),
            check_recurrence(&answer, 0..=8, puzzle),
            check_induction_step(&answer, "2^n - 1"),
            check_moves(3, &answer),
            check_stack(&answer, &run, 2),
            check_answer(&answer, 15),
            check_answer(&answer, 'B'),
            check_answer(&answer, "AB AC"),
            check_answer(&answer, arguments_of_call(3, 2)),
        ] {
            prop_assert!(!feedback.to_string().contains("broken"), "{}", feedback);
        }
        prop_assert_ne!(check_answer(&answer, &answer).verdict(), Verdict::Wrong);
    }
}
