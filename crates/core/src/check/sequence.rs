//! The numbers that a recurrence defines, worked out exactly.

use std::collections::BTreeMap;

use super::level::{Level, MAX_LEVELS};
use super::typed::{Counts, Expression, NoValue, Ratio, equations};
use crate::words::{grouped, signed};
use crate::{Error, Result};

/// How many other terms one term may need.
const MAX_TERMS: usize = 10_000;
/// A closed form is tried on this many sizes, or until the terms are too large.
const TRIED_SIZES: usize = 30;
/// Fewer would let a wrong formula through.
const FEWEST_SIZES: usize = 4;
/// A size at which subtracting and dividing are far apart, and which 2 to 10 all divide.
const LARGE_N: i128 = 2520 << 10;

/// A rule such as `2T(n/2) + n`, with its base cases.
#[derive(Clone, Debug)]
#[doc(hidden)]
pub struct Sequence {
    /// The `T` of `T(n)`.
    pub name: String,
    rule: Expression,
    bases: Counts,
}

fn whole(expression: &Expression) -> Option<i128> {
    let value = expression.value(0, &Counts::new()).ok()?.as_whole();
    value.filter(|_| !expression.has_n())
}

/// The sizes and values of one equation, such as `T(0) = T(1) = 1`.
fn base_cases(sides: &[Expression]) -> Option<Vec<(i128, i128)>> {
    let (value, terms) = sides.split_last().filter(|(_, terms)| !terms.is_empty())?;
    let case = |term: &Expression| match term {
        Expression::Term(size) => Some((whole(size).filter(|&n| n >= 0)?, whole(value)?)),
        _ => None,
    };
    terms.iter().map(case).collect()
}

impl Sequence {
    pub fn new(rule: &str, base: &str) -> Result<Self> {
        let letters = base.chars().skip_while(|c| !c.is_alphabetic());
        let name: String = letters.take_while(|c| c.is_alphabetic()).collect();
        let not_base = || {
            Error::new(format!("`{base}` is not a base case"))
                .with_hint("write `T(1) = 1`, or several as `T(0) = 0, T(1) = 1`, in whole numbers")
        };
        let mut bases = Counts::new();
        for sides in equations(base, &name).map_err(|_| not_base())? {
            for (size, value) in base_cases(&sides).ok_or_else(not_base)? {
                if bases.insert(size, value).is_some() {
                    return Err(Error::new(format!("`{base}` gives {name}({size}) twice"))
                        .with_hint("give each base case once"));
                }
            }
        }
        if bases.is_empty() {
            return Err(not_base());
        }
        let right = right_side(rule, &name)?;
        let sizes = right.sizes(LARGE_N);
        if sizes.is_empty() || sizes.iter().any(|size| !(0..LARGE_N).contains(size)) {
            return Err(
                Error::new(format!("`{rule}` does not build on smaller sizes")).with_hint(format!(
                    "use terms such as {name}(n-1) or {name}(n/2), and none as large as {name}(n)"
                )),
            );
        }
        Ok(Self {
            name,
            rule: right,
            bases,
        })
    }

    /// The smallest size that has a value.
    pub fn first(&self) -> i128 {
        self.bases.keys().copied().next().unwrap_or_default()
    }

    /// What the rule divides n by, if it divides.
    fn divisor(&self) -> Option<i128> {
        let smallest = self.rule.sizes(LARGE_N).first().copied()?.max(1);
        Some((LARGE_N + smallest / 2) / smallest).filter(|&divisor| divisor > 1)
    }

    /// How far apart the sizes that have a value are: 2 for `T(n-2)` with one base case.
    fn stride(&self) -> i128 {
        let steps = self.rule.sizes(LARGE_N).into_iter().map(|n| LARGE_N - n);
        let gaps = self.bases.keys().map(|n| n - self.first());
        steps.chain(gaps).fold(0, greatest_common_divisor)
    }

    /// The sizes that a course speaks of: all that have a value, or if the rule divides, those
    /// that it divides evenly all the way down.
    pub fn usual_sizes(&self) -> impl Iterator<Item = i128> + use<> {
        let divisor = self.divisor();
        let stride = self.stride();
        let first = match divisor {
            Some(_) => self.bases.keys().copied().find(|&n| n > 0).unwrap_or(1),
            None => self.first(),
        };
        std::iter::successors(Some(first), move |&n| match divisor {
            Some(divisor) => n.checked_mul(divisor),
            None => n.checked_add(stride),
        })
    }

    pub fn term(&self, n: i128) -> Result<i128> {
        self.term_with(n, &mut self.bases.clone())
    }

    /// The term for each of `sizes`.
    pub fn terms(&self, sizes: &[i128]) -> Result<Vec<i128>> {
        let mut known = self.bases.clone();
        sizes
            .iter()
            .map(|&n| self.term_with(n, &mut known))
            .collect()
    }

    /// Keeps in `known` each term that it works out.
    fn term_with(&self, n: i128, known: &mut Counts) -> Result<i128> {
        let name = &self.name;
        let mut waiting = vec![n];
        while let Some(&size) = waiting.last() {
            if known.contains_key(&size) {
                waiting.pop();
                continue;
            }
            let needed = self.rule.sizes(size);
            if size < self.first() || needed.last().is_some_and(|&other| other >= size) {
                let cause = match size == n {
                    true => format!("no base case gives {name}({n})"),
                    false => format!("{name}({n}) needs {name}({size}), which no base case gives"),
                };
                let hint = format!("add a base case; the first is now {name}({})", self.first());
                return Err(Error::new(cause).with_hint(hint));
            }
            if known.len() + waiting.len() > MAX_TERMS + self.bases.len() {
                let limit = grouped(MAX_TERMS as u128);
                return Err(Error::new(format!("{name}({n}) needs over {limit} terms"))
                    .with_hint("use a smaller n"));
            }
            match needed.into_iter().find(|other| !known.contains_key(other)) {
                Some(other) => waiting.push(other),
                None => drop(known.insert(size, self.apply(size, known)?)),
            }
        }
        Ok(known[&n])
    }

    /// The rule's value at `n`, given the smaller terms.
    fn apply(&self, n: i128, known: &Counts) -> Result<i128> {
        let (cause, hint) = match self.rule.value(n, known) {
            Ok(value) => match value.as_whole() {
                Some(whole) => return Ok(whole),
                None => (
                    format!("is {value}, which is not a whole number"),
                    "round with `floor` or `ceil`, or use an n that divides evenly",
                ),
            },
            Err(NoValue::Missing) => (
                "needs a term that is not known".to_owned(),
                "write each size with n, as in `T(n-1)`",
            ),
            Err(NoValue::Undefined) => (
                "divides by 0, or takes the logarithm of 0".to_owned(),
                "make it a base case",
            ),
            Err(NoValue::TooHard) => (
                "has over 38 digits, or is not exact".to_owned(),
                "use a smaller n, and whole exponents",
            ),
        };
        Err(Error::new(format!("{}({n}) {cause}", self.name)).with_hint(hint))
    }

    /// Those of the usual sizes on which a closed form is tried, with their terms.
    pub fn sample(&self) -> Result<Counts> {
        let mut known = self.bases.clone();
        let mut sample = Counts::new();
        for n in self.usual_sizes().take(TRIED_SIZES) {
            match self.term_with(n, &mut known) {
                Ok(term) => drop(sample.insert(n, term)),
                Err(error) if sample.len() < FEWEST_SIZES => return Err(error),
                Err(_) => break,
            }
        }
        Ok(sample)
    }

    /// Fails unless `formula` gives the term for each of `sizes`, or with none, of the usual ones.
    pub fn verify(&self, formula: &str, sizes: &[i128]) -> Result<()> {
        let name = &self.name;
        let closed = right_side(formula, name)?;
        if closed.has_term() {
            return Err(Error::new(format!("`{formula}` is not a closed form"))
                .with_hint(format!("write it with n alone, and no {name}(…)")));
        }
        let terms = match sizes {
            [] => self.sample()?,
            _ => sizes.iter().copied().zip(self.terms(sizes)?).collect(),
        };
        for (tried, (n, term)) in terms.into_iter().enumerate() {
            let gives = match closed.value(n, &Counts::new()) {
                Ok(value) if value == Ratio::whole(term) => continue,
                Ok(value) => value.to_string(),
                // On the way to a term that fits, it may pass through a number that does not.
                Err(NoValue::TooHard) if tried >= FEWEST_SIZES && sizes.is_empty() => break,
                Err(_) => "no exact value".to_owned(),
            };
            return Err(Error::new(format!(
                "the closed form `{formula}` gives {gives} for n = {n}, but {name}({n}) is {}",
                signed(term)
            ))
            .with_hint(
                "correct one of them; if it is meant for only some n, list them in `sizes`",
            ));
        }
        Ok(())
    }

    /// The work that a call of size `n` does itself, and how many calls it makes of each size.
    fn split(&self, n: i128) -> Option<(i128, Vec<(i128, u128)>)> {
        if let Some(&value) = self.bases.get(&n) {
            return Some((value, Vec::new()));
        }
        let sizes = self.rule.sizes(n);
        let with_only = |chosen: Option<i128>| {
            let mut terms = self.bases.clone();
            terms.extend(sizes.iter().map(|&it| (it, (Some(it) == chosen).into())));
            self.apply(n, &terms).ok()
        };
        let work = with_only(None)?;
        let times = |size| u128::try_from(with_only(Some(size))?.checked_sub(work)?).ok();
        let calls = sizes.iter().map(|&size| Some((size, times(size)?)));
        Some((work, calls.collect::<Option<_>>()?))
    }

    /// The tree of `T(n)`, a level at a time.
    pub fn levels(&self, n: i128) -> Result<Vec<Level>> {
        let name = &self.name;
        let term = self.term(n)?;
        let not_a_tree = || {
            Error::new("this recurrence cannot be drawn as a tree of calls")
                .with_hint("write it as calls plus work, as in `2T(n/2) + n`")
        };
        let mut levels = Vec::new();
        let mut sizes = BTreeMap::from([(n, 1_u128)]);
        while !sizes.is_empty() {
            if levels.len() == MAX_LEVELS {
                return Err(
                    Error::new(format!("{name}({n}) has over {MAX_LEVELS} levels"))
                        .with_hint("use a smaller n"),
                );
            }
            let (level, below) = self.level(&sizes).ok_or_else(not_a_tree)?;
            levels.push(level);
            sizes = below;
        }
        // A rule such as T(n-1) T(n-2) has terms, but they are not the sum of any work.
        let total = (levels.iter()).try_fold(0_i128, |sum, level| sum.checked_add(level.work));
        (total == Some(term))
            .then_some(levels)
            .ok_or_else(not_a_tree)
    }

    /// One level, and the number of calls of each size on the next.
    fn level(&self, sizes: &BTreeMap<i128, u128>) -> Option<(Level, BTreeMap<i128, u128>)> {
        let mut level = Level::default();
        let mut below = BTreeMap::<i128, u128>::new();
        for (&size, &times) in sizes.iter().rev() {
            let (work, calls) = self.split(size)?;
            let work = work.checked_mul(times.try_into().ok()?)?;
            level.work = level.work.checked_add(work)?;
            level.calls.push((format!("{}({size})", self.name), times));
            for (size, each) in calls.into_iter().filter(|&(_, each)| each > 0) {
                let count = below.entry(size).or_default();
                *count = count.checked_add(each.checked_mul(times)?)?;
            }
        }
        let is_countable = below.values().all(|&count| count <= u64::MAX.into());
        is_countable.then_some((level, below))
    }
}

fn greatest_common_divisor(a: i128, b: i128) -> i128 {
    match b {
        0 => a,
        _ => greatest_common_divisor(b, a % b),
    }
}

/// An expression, written alone or after `T(n) =`.
fn right_side(text: &str, name: &str) -> Result<Expression> {
    match &equations(text, name)?[..] {
        [sides] if sides.len() == 1 => Ok(sides[0].clone()),
        [sides] if sides.len() == 2 && sides[0] == Expression::term(0) => Ok(sides[1].clone()),
        _ => Err(
            Error::new(format!("`{text}` is not one formula for {name}(n)"))
                .with_hint(format!("write only what follows `{name}(n) =`")),
        ),
    }
}
