//! A student's function that has nothing to do with disks.

use std::fmt::Debug;

use crate::check::Feedback;
use crate::check::diagnose::{has_code, is_recursive, stopped};
use crate::trace::{Language, StopCause};
use crate::words::{count, shortened};
use crate::{Error, record};

/// Compares a function with a reference on each input, in order. Give it `#[trace]`, so that a
/// runaway recursion is stopped and explained. Pass several arguments as a tuple.
///
/// ```
/// use hanoi::prelude::*;
///
/// #[trace]
/// fn power(base: u64, n: u32) -> u64 {
///     if n == 0 { 1 } else { base * power(base, n - 1) }
/// }
///
/// let inputs = [(2, 0), (2, 5), (3, 4)];
/// assert!(check_function(inputs, |(b, n)| power(b, n), |(b, n)| b.pow(n)).is_passed());
/// ```
pub fn check_function<I: Clone + Debug, R: PartialEq + Debug>(
    inputs: impl IntoIterator<Item = I>,
    function: impl Fn(I) -> R,
    reference: impl Fn(I) -> R,
) -> Feedback {
    compare(inputs, function, reference, false)
}

/// Like [`check_function`], but the function must also call itself, for some input.
///
/// ```
/// use hanoi::prelude::*;
///
/// #[trace]
/// fn sum(n: u32) -> u32 {
///     (1..=n).sum()
/// }
///
/// assert!(!check_recursive_function(0..=5, sum, |n| n * (n + 1) / 2).is_passed());
/// ```
pub fn check_recursive_function<I: Clone + Debug, R: PartialEq + Debug>(
    inputs: impl IntoIterator<Item = I>,
    function: impl Fn(I) -> R,
    reference: impl Fn(I) -> R,
) -> Feedback {
    compare(inputs, function, reference, true)
}

fn compare<I: Clone + Debug, R: PartialEq + Debug>(
    inputs: impl IntoIterator<Item = I>,
    function: impl Fn(I) -> R,
    reference: impl Fn(I) -> R,
    must_recurse: bool,
) -> Feedback {
    let shown = |value: &dyn Debug| shortened(&format!("{value:?}"), 120);
    let mut tried = 0u64;
    let mut recurses = false;
    let mut is_traced = false;
    for input in inputs {
        let (mut given, mut wanted) = (None, None);
        let run = record(|| given = Some(function(input.clone())));
        let check = record(|| wanted = Some(reference(input.clone())));
        let input = shown(&input);
        let Some(wanted) = wanted else {
            let why = check.stopped().unwrap_or_default();
            let why = why.trim_end_matches('.');
            return Feedback::broken(&Error::new(format!(
                "its own reference fails for {input}. {why}"
            )));
        };
        if let Some(mut feedback) = stopped(&run) {
            if run.stop_cause() != Some(&StopCause::Unwritten) {
                feedback.headline = format!("For {input}: {}", feedback.headline);
            }
            return feedback;
        }
        let recursed = is_recursive(&run);
        if let Some(given) = given.filter(|given| *given != wanted) {
            let (given, wanted) = (shown(&given), shown(&wanted));
            let feedback = Feedback::wrong(format!(
                "For {input} your function gives {given}, but it should give {wanted}."
            ))
            .about_run(&run, None);
            let feedback = match has_code(&run, "^") {
                true if run.data().about.language == Language::Python => feedback.finding("In Python `^` does not mean a power. For 2 to the power of `n`, write `2 ** n`."),
                true => feedback.finding("In Rust `^` does not mean a power. For 2 to the power of `n`, write `2_u32.pow(n)`."),
                false => feedback,
            };
            return if recursed {
                feedback
                    .asking("If the smaller calls give the right answers, how must this call combine them?")
                    .then_hint(format!("Record the call for {input}, and find the deepest call whose result is wrong."))
                    .then_hint("If that call makes no other calls, fix the base case. \
                         Otherwise, fix how it uses their results.")
            } else if !run.has_traced_call() {
                feedback.finding("Put #[trace] on the line above the function, so that its calls can be followed.")
            } else if !must_recurse && !recurses {
                feedback.asking(
                    "Follow your function line by line for this input. Where does it go wrong?",
                )
            } else {
                feedback
                    .asking("No recursive call is made for this input. Is it a base case, and what is its answer?")
                    .then_hint("Calculate the answer for this input by hand. Then follow your \
                         function line by line.")
            };
        }
        tried += 1;
        recurses |= recursed;
        is_traced |= run.has_traced_call();
    }
    if tried == 0 {
        return Feedback::broken(&Error::new("it has no inputs to try"));
    }
    if must_recurse && !is_traced {
        return Feedback::not_yet("The answers are right, but I cannot see the function's calls.")
            .finding("Put #[trace] on the line above it, and run it again.");
    }
    if must_recurse && !recurses {
        return Feedback::wrong("The answers are right, but the function never calls itself.")
            .finding("In this exercise it must be recursive.")
            .asking("How could the answer to a smaller problem give you the answer to this one?");
    }
    Feedback::passed(format!(
        "Your function is right for {} tried.",
        match tried {
            1 => "the one input".to_owned(),
            _ => format!("all {}", count(tried, "input")),
        }
    ))
}
