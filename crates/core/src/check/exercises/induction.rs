//! The step of a proof by induction.

use super::formula::{Kind, judge_typed, test, with_subject};
use crate::check::Feedback;
use crate::check::typed::{Counts, Equation, Expression, Statement};
use crate::{Error, Result};

const SIZES: std::ops::RangeInclusive<i128> = 1..=24;

/// Checks the step of an induction that proves the closed `formula`: a recurrence, with the
/// formula put in place of the earlier count. An answer with the right values does not pass unless
/// that substitution can be seen in it. It may go from n - 1 to n, or from n to n + 1.
///
/// ```
/// use hanoi::prelude::*;
///
/// assert!(check_induction_step("2(2^(n-1) - 1) + 1", "2^n - 1").is_passed());
/// assert!(!check_induction_step("2^n - 1", "2^n - 1").is_passed());
/// ```
pub fn check_induction_step(step: &str, formula: &str) -> Feedback {
    let (formula, counts) = match read_formula(formula) {
        Ok(read) => read,
        Err(error) => return Feedback::broken(&error),
    };
    judge_typed(step, Kind::Closed, |statement| {
        let judge = |offset| judge(&with_subject(statement, offset), &formula, &counts);
        let usual = judge(0);
        // Only its last side shows that `2(2^n - 1) + 1 = 2^(n+1) - 1` is about T(n+1).
        let may_go_on = (statement.equations.iter()).all(|equation| equation.sides.len() > 1);
        let onward = (may_go_on && !usual.is_passed()).then(|| judge(1));
        onward.filter(Feedback::is_passed).unwrap_or(usual)
    })
}

fn read_formula(text: &str) -> Result<(Expression, Counts)> {
    let sides = Statement::parse(text)?.equations.remove(0).sides;
    let formula = sides.into_iter().find(|side| !side.has_term());
    let unfit = || Error::new(format!("{text} does not give a whole number for each n"));
    let formula = formula.ok_or_else(unfit)?;
    let row = |n| Some((n, formula.value(n, &Counts::new()).ok()?.as_whole()?));
    let counts = SIZES.map(row).collect::<Option<_>>().ok_or_else(unfit)?;
    Ok((formula, counts))
}

fn judge(equations: &[Equation], formula: &Expression, counts: &Counts) -> Feedback {
    let sides = || equations.iter().flat_map(|equation| &equation.sides);
    let question = "What does your formula give for one disk fewer, and where does that go?";
    if sides().all(Expression::has_term) {
        return Feedback::wrong("There is still a T in it, where your formula should be.")
            .asking(question);
    }
    let feedback = test(equations, counts, Kind::Closed);
    if !feedback.is_passed() {
        let begins_rightly = equations.iter().any(|equation| {
            let sides = equation.sides.iter().take(2).cloned().collect();
            let beginning = [Equation { sides }];
            test(&beginning, counts, Kind::Closed).is_passed() && substitutes(&beginning[0], counts)
        });
        return match begins_rightly && feedback.is_wrong() {
            true => feedback
                .finding("Your substitution is right. The mistake is in what comes after it."),
            false => feedback,
        };
    }
    if equations.iter().any(|each| substitutes(each, counts)) {
        return Feedback::passed("That is the recurrence, with your formula put into it.");
    }
    let is_formula = |side: &Expression| side.parts().len() <= formula.parts().len();
    if sides().filter(|side| !side.has_term()).all(is_formula) {
        return Feedback::wrong(
            "That is the formula to be proved, and not the step that proves it.",
        )
        .asking(question);
    }
    Feedback::not_yet("Its values are right, but it has been simplified, so I cannot see the step.")
        .finding("Write it without simplifying, with parentheses around your formula.")
}

/// Whether some part of a side, with no T in it, is the count before the one that is given.
fn substitutes(equation: &Equation, counts: &Counts) -> bool {
    let is_earlier = |part: &&Expression| {
        let mut tried = counts.keys().filter_map(|&n| {
            let earlier = counts.get(&(equation.sizes(n).last()? - 1))?;
            Some(
                part.value(n, counts)
                    .ok()
                    .and_then(|value| value.as_whole())
                    == Some(*earlier),
            )
        });
        tried.next() == Some(true) && tried.all(|is_equal| is_equal)
    };
    let closed = equation.sides.iter().filter(|side| !side.has_term());
    closed
        .flat_map(Expression::parts)
        .any(|part| is_earlier(&part))
}
