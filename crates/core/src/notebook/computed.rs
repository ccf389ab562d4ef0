//! Answers for an exercise to be checked against. Its cell then shows how the answer is found, and
//! not what it is.

use std::fmt;

use super::Run;
use crate::check::Count;
use crate::puzzle::{Move, Peg};
use crate::solvers::Setup;
use crate::trace::Event;
use crate::{Error, Result};

/// How many moves or steps are looked through for a list or a call.
const MOST_STEPS: usize = 10_000;

/// A value, or the reason that there is none. Either way it can be shown and compared.
#[derive(Clone, PartialEq)]
pub struct Computed<T> {
    value: Result<T>,
    /// For the arguments of a call: each as `name=value`, on a line of its own.
    named: Option<String>,
}

pub(super) fn computed<T>(value: Result<T>) -> Computed<T> {
    Computed { value, named: None }
}

/// How many moves the library's solution takes. Unless a method is named, it knows none shorter.
///
/// ```
/// use hanoi::prelude::*;
///
/// assert_eq!(fewest(10), 1023_u32.into());
/// assert_eq!(fewest(puzzle(10).pegs(4)).to_string(), "49");
/// ```
pub fn fewest(setup: impl Into<Setup>) -> Computed<u128> {
    computed(setup.into().solve().map(|solution| solution.move_count()))
}

/// How many legal positions a puzzle has.
///
/// ```
/// assert_eq!(hanoi::prelude::count_positions(3).to_string(), "27");
/// ```
pub fn count_positions(setup: impl Into<Setup>) -> Computed<u128> {
    computed(setup.into().puzzle().and_then(|puzzle| {
        let count = u128::from(puzzle.pegs()).checked_pow(puzzle.disks().into());
        count.ok_or_else(|| {
            Error::new("there are over 2^128 positions").with_hint("use fewer disks")
        })
    }))
}

fn move_at(setup: impl Into<Setup>, number: u32) -> Result<Move> {
    setup.into().solve()?.move_at(number.into())
}

/// The disk that a move of the library's solution takes. The first move is number 1.
///
/// ```
/// assert_eq!(hanoi::prelude::disk_moved(3, 4).to_string(), "3");
/// ```
pub fn disk_moved(setup: impl Into<Setup>, number: u32) -> Computed<u128> {
    computed(move_at(setup, number).map(|step| step.disk.0.into()))
}

/// The peg on which a move of the library's solution lands.
///
/// ```
/// assert_eq!(hanoi::prelude::landing_peg(3, 4).to_string(), "C");
/// ```
pub fn landing_peg(setup: impl Into<Setup>, number: u32) -> Computed<Peg> {
    computed(move_at(setup, number).map(|step| step.to))
}

/// The first `count` moves of the library's solution, and at most 10,000.
///
/// ```
/// assert_eq!(hanoi::prelude::first_moves(3, 2).to_string(), "AC AB");
/// ```
pub fn first_moves(setup: impl Into<Setup>, count: usize) -> Computed<String> {
    computed(setup.into().solve().map(|solution| {
        let moves = solution.moves().take(count.min(MOST_STEPS));
        moves
            .map(|step| format!("{}{}", step.from, step.to))
            .collect::<Vec<_>>()
            .join(" ")
    }))
}

/// The arguments of a call. Calls are numbered from 1, in the order in which they begin.
///
/// ```
/// assert_eq!(hanoi::prelude::arguments_of_call(3, 2).to_string(), "2 A C B");
/// ```
pub fn arguments_of_call(run: impl Into<Run>, number: usize) -> Computed<String> {
    let arguments = run.into().0.and_then(|trace| {
        let steps = (0..MOST_STEPS as u128).map_while(|step| trace.at_step(step).ok());
        let call = steps
            .filter(|cursor| cursor.event() == Event::Call)
            .nth(number.wrapping_sub(1));
        let frame = call
            .and_then(|cursor| cursor.stack().pop())
            .ok_or_else(|| {
                Error::new(format!("there is no call {number} early in the run"))
                    .with_hint("count the calls from 1")
            })?;
        Ok(frame.args)
    });
    let named = arguments.as_ref().ok().map(|arguments| {
        let lines = arguments
            .iter()
            .map(|(name, value)| format!("{name}={value}\n"));
        lines.collect()
    });
    let value = arguments.map(|arguments| {
        let values: Vec<_> = arguments.into_iter().map(|(_, value)| value).collect();
        values.join(" ")
    });
    Computed { value, named }
}

impl From<u32> for Computed<u128> {
    fn from(number: u32) -> Self {
        computed(Ok(number.into()))
    }
}

impl From<u64> for Computed<u128> {
    fn from(number: u64) -> Self {
        computed(Ok(number.into()))
    }
}

impl Count for Computed<u128> {
    fn count(self) -> Result<i128> {
        self.value.count()
    }
}

impl Count for Computed<i128> {
    fn count(self) -> Result<i128> {
        self.value
    }
}

impl<T: fmt::Display> fmt::Display for Computed<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // `check_answer` takes anything that can be shown, so it asks with the otherwise unused
        // `-` flag for what the text alone would not tell it.
        match (&self.value, &self.named, f.sign_minus()) {
            (Ok(_), Some(named), true) => f.write_str(named),
            (Ok(value), ..) => value.fmt(f),
            (Err(error), _, true) => f.write_str(error.message()).and(Err(fmt::Error)),
            (Err(error), ..) => error.fmt(f),
        }
    }
}

impl<T: fmt::Display> fmt::Debug for Computed<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
