//! A typed formula or recurrence, tested against counts.

use super::count::{Count, count_all};
use crate::Error;
use crate::check::Feedback;
use crate::check::typed::{Counts, Equation, Expression, NoValue, Ratio, Statement, is_blank};

/// An n at which different sizes, such as n - 1 and n / 2, cannot happen to be equal.
const LARGE_N: i128 = 1 << 10;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    /// It gives a count from n alone.
    Closed,
    /// It gives a count from other counts.
    Recurrence,
}

impl Kind {
    fn example(self) -> &'static str {
        match self {
            Self::Closed => "T(n) = 5n^2 + 4",
            Self::Recurrence => "T(n) = 5T(n-1) + 4",
        }
    }

    /// Whether an equation between this many different counts is of this kind.
    fn has(self, counts: usize) -> bool {
        match self {
            Self::Closed => counts == 1,
            Self::Recurrence => counts > 1,
        }
    }

    fn missed(self, uses_other_counts: bool) -> Feedback {
        match self {
            Self::Closed if uses_other_counts => {
                Feedback::wrong("That is a recurrence: it needs an earlier count.")
                    .asking("How could you get the count from n alone?")
            }
            Self::Closed => Feedback::wrong("That does not say what the count is for every n.")
                .asking("How could you get the count from n alone?"),
            Self::Recurrence => Feedback::wrong(
                "A recurrence uses an earlier count, such as T(n-1), but your answer does not.",
            )
            .asking("How does each count follow from an earlier one?"),
        }
    }
}

/// Tests a formula in `n` against `counts` for each of `sizes`, and names the first n where it
/// fails. A formula has numbers, `+ - * / ^`, brackets and `log2`, which rounds down. It may be
/// an equation, such as `T(n) + 1 = 2^n`.
///
/// ```
/// use hanoi::prelude::*;
///
/// assert!(check_formula("2^n - 1", 1..=10, puzzle).is_passed());
/// assert!(check_formula("n^2 - n + 1", 1..=10, puzzle).to_string().contains("n = 4"));
/// ```
pub fn check_formula<C: Count>(
    formula: &str,
    sizes: impl IntoIterator<Item = u32>,
    counts: impl Fn(u32) -> C,
) -> Feedback {
    check(formula, Kind::Closed, sizes, counts)
}

/// Like [`check_formula`], for a rule that uses earlier counts, such as `T(n-1)`. A base case may
/// be given too, and must then be right.
///
/// ```
/// use hanoi::prelude::*;
///
/// assert!(check_recurrence("T(n) = 2T(n-1) + 1", 1..=10, puzzle).is_passed());
/// assert!(check_recurrence("T(n+1) = 2T(n) + 1, T(1) = 1", 1..=10, puzzle).is_passed());
/// ```
pub fn check_recurrence<C: Count>(
    recurrence: &str,
    sizes: impl IntoIterator<Item = u32>,
    counts: impl Fn(u32) -> C,
) -> Feedback {
    check(recurrence, Kind::Recurrence, sizes, counts)
}

fn check<C: Count>(
    answer: &str,
    kind: Kind,
    sizes: impl IntoIterator<Item = u32>,
    counts: impl Fn(u32) -> C,
) -> Feedback {
    judge_typed(answer, kind, |statement| match count_all(sizes, counts) {
        Ok(counts) => test(&with_subject(statement, 0), &counts, kind),
        Err(feedback) => *feedback,
    })
}

/// Reads an answer and lets `judge` judge it, unless it is blank or cannot be read.
pub(super) fn judge_typed(
    answer: &str,
    kind: Kind,
    judge: impl FnOnce(&Statement) -> Feedback,
) -> Feedback {
    let example = kind.example();
    if answer.rsplit('=').next().is_some_and(is_blank) {
        return Feedback::not_yet(format!(
            "Type your answer, in a form like {example}, and then run this again."
        ));
    }
    let unreadable = |error: Error| {
        let form = format!("use n, numbers, parentheses and + - * / ^, as in {example}");
        Feedback::unreadable(&error.with_hint(form))
    };
    match Statement::parse(answer) {
        Ok(statement) => match judge(&statement) {
            feedback if feedback.is_wrong() && statement.is_guess => {
                unreadable(Error::new("I am not sure what it means"))
            }
            feedback => feedback,
        },
        Err(error) => unreadable(error),
    }
}

/// The equations, with `T(n + offset) =` in front of each that does not say what it gives.
pub(super) fn with_subject(statement: &Statement, offset: i128) -> Vec<Equation> {
    let mut equations = statement.equations.clone();
    for equation in equations.iter_mut().filter(|each| each.lacks_subject()) {
        equation.sides.insert(0, Expression::term(offset));
    }
    equations
}

/// Every two sides of every equation, each as an equation of its own.
fn pairs(equations: &[Equation]) -> Vec<Equation> {
    let mut pairs = Vec::new();
    for Equation { sides } in equations {
        for (place, left) in sides.iter().enumerate() {
            pairs.extend(sides[place + 1..].iter().map(|right| Equation {
                sides: vec![left.clone(), right.clone()],
            }));
        }
    }
    pairs
}

fn values(pair: &Equation, n: i128, counts: &Counts) -> Result<[Ratio; 2], NoValue> {
    let [left, right] = [0, 1].map(|side| pair.sides[side].value(n, counts));
    Ok([left?, right?])
}

/// Passes if every equation is true, and one of them is of the kind that is asked for.
pub(super) fn test(equations: &[Equation], known: &Counts, kind: Kind) -> Feedback {
    let (general, cases): (Vec<_>, Vec<_>) =
        pairs(equations).into_iter().partition(Equation::is_general);
    let different_counts = |pair: &Equation| pair.sizes(LARGE_N).len();
    if !general.iter().any(|pair| kind.has(different_counts(pair))) {
        return kind.missed(general.iter().any(|pair| different_counts(pair) > 1));
    }
    let mut best = None;
    for pair in &general {
        let fitted = match fit(pair, known) {
            Ok(fitted) => fitted,
            Err(feedback) => return *feedback,
        };
        let last = fitted[fitted.len() - 1];
        if kind.has(counts_that_matter(pair, last, known)) {
            best.get_or_insert(fitted);
        }
    }
    let Some(fitted) = best else {
        return kind.missed(false);
    };
    if let Some(feedback) = wrong_case(&cases, &general, known) {
        return feedback;
    }
    Feedback::passed(match fitted[..] {
        [first, .., last] => format!("It fits every count tried, from n = {first} to n = {last}."),
        _ => format!("It fits the count for n = {}.", fitted[0]),
    })
}

/// How many counts a true equation depends on. `T(n) = T(n)` is true whatever `T(n)` is.
fn counts_that_matter(pair: &Equation, n: i128, known: &Counts) -> usize {
    let matters = |size: &i128| {
        let mut changed = known.clone();
        (changed.entry(*size)).and_modify(|count| *count = count.wrapping_add(1));
        !values(pair, n, &changed).is_ok_and(|[left, right]| left == right)
    };
    pair.sizes(n).into_iter().filter(matters).count()
}

/// The values of n at which an equation was found true, which are enough to trust it.
fn fit(pair: &Equation, known: &Counts) -> Result<Vec<i128>, Box<Feedback>> {
    // Until the count first changes, the sizes may all be base cases, of which a function can
    // have as many as it likes. A recurrence need not hold for them.
    let first_count = known.values().next();
    let bases = known.iter().take_while(|row| Some(row.1) == first_count);
    let last_base = bases.last().map(|row| *row.0);
    let is_base = |n| pair.sizes(LARGE_N).len() > 1 && pair.sizes(n).last().copied() <= last_base;

    let mut fitted = Vec::new();
    let mut is_too_hard = false;
    for &n in known.keys() {
        match values(pair, n, known) {
            Ok([left, right]) if left == right => fitted.push(n),
            Ok(_) | Err(NoValue::Undefined) if is_base(n) => {}
            Ok(values) => return Err(Box::new(misfit(pair, n, values, &fitted, known))),
            Err(NoValue::Undefined) => {
                let feedback = Feedback::wrong(format!("It has no value at n = {n}."));
                return Err(Box::new(feedback.finding("Look for a division by 0.")));
            }
            Err(NoValue::TooHard) => is_too_hard = true,
            Err(NoValue::Missing) => {}
        }
    }
    // A rule that looks far back can be tried on so few sizes that it may fit by chance.
    if !fitted.is_empty() && fitted.len() >= known.len() / 2 {
        return Ok(fitted);
    }
    Err(Box::new(if is_too_hard {
        let error = Error::new("its value is too large to calculate, or is not a fraction");
        Feedback::unreadable(&error.with_hint("write it in a simpler way"))
    } else {
        Feedback::wrong(format!(
            "It needs counts for sizes that are not here. The sizes are {}, and so on.",
            list(known.keys().copied())
        ))
        .asking("How much smaller is the problem in each recursive call?")
    }))
}

/// What to say if a claim about one size, such as `T(1) = 1`, is false.
fn wrong_case(cases: &[Equation], general: &[Equation], known: &Counts) -> Option<Feedback> {
    // A base case may lie before the known counts. The rule must then lead from it to them.
    let mut counts = known.clone();
    for case in cases {
        for (term, value) in [(0, 1), (1, 0)] {
            if let Expression::Term(size) = &case.sides[term]
                && let Ok(size) = size.value(0, known)
                && let Ok(value) = case.sides[value].value(0, known)
            {
                counts.entry(size.floor()).or_insert(value.floor());
            }
        }
    }
    let is_false = |pair: &Equation, n, counts: &Counts| {
        values(pair, n, counts).is_ok_and(|[left, right]| left != right)
    };
    let leads_astray = general.iter().any(|pair| {
        (counts.keys()).any(|&n| is_false(pair, n, &counts) && !is_false(pair, n, known))
    });
    (leads_astray || cases.iter().any(|case| is_false(case, 0, &counts))).then(|| {
        Feedback::wrong("Your rule is right, but your starting value is wrong.")
            .asking("What is the count for the smallest size?")
    })
}

fn list(numbers: impl Iterator<Item = i128>) -> String {
    let numbers: Vec<_> = numbers.take(6).map(|number| number.to_string()).collect();
    numbers.join(", ")
}

fn misfit(
    pair: &Equation,
    n: i128,
    [left, right]: [Ratio; 2],
    fitted: &[i128],
    known: &Counts,
) -> Feedback {
    let subject = pair
        .sides
        .iter()
        .position(|side| *side == Expression::term(0));
    let mut feedback = Feedback::wrong(match subject {
        Some(0) => format!("It first fails at n = {n}: it gives {right}, but the count is {left}."),
        Some(_) => format!("It first fails at n = {n}: it gives {left}, but the count is {right}."),
        None => {
            format!("It first fails at n = {n}: one side is {left}, but the other side is {right}.")
        }
    });
    if let Some(last) = fitted.last() {
        feedback = feedback.finding(format!(
            "It fits up to n = {last}, but a few cases do not prove a formula."
        ));
    }
    let counts = || known.values().copied();
    let gaps = counts().skip(1).zip(counts());
    feedback
        .asking("What happens to the count each time that n grows?")
        .then_hint(format!(
            "For n = {}, the counts are {}.",
            list(known.keys().copied()),
            list(counts())
        ))
        .then_hint(format!(
            "The differences between them are {}. What is their pattern?",
            list(gaps.map(|(later, earlier)| later.saturating_sub(earlier)))
        ))
}
