//! A predicted call stack.

use crate::check::Feedback;
use crate::check::typed::{Call, calls, is_blank};
use crate::trace::{Cursor, Event, Frame};
use crate::words::{count, shortened};
use crate::{Error, Result, Trace};

/// How many steps are searched for a call.
const MAX_SEARCH: u128 = 100_000;

/// A moment in a run: the number of a move, or a call such as `"fib(1)"` when it first begins.
pub trait Moment {
    #[doc(hidden)]
    fn find(&self, run: &Trace) -> Result<Cursor>;
}

macro_rules! number_moves_with {
    ($($kind:ty)*) => {$(
        impl Moment for $kind {
            fn find(&self, run: &Trace) -> Result<Cursor> {
                run.at_move(u128::try_from(*self).unwrap_or(0))
            }
        }
    )*};
}

number_moves_with!(i32 u32 u64 usize);

impl Moment for &str {
    fn find(&self, run: &Trace) -> Result<Cursor> {
        let is_wanted = |cursor: &Cursor| {
            cursor.event() == Event::Call
                && cursor.stack().last().is_some_and(|top| {
                    let top = [as_call(top)];
                    let wanted = calls(self, &top).unwrap_or_default();
                    wanted.last().is_some_and(|wanted| wanted.matches(&top[0]))
                })
        };
        let mut steps = (0..MAX_SEARCH).map_while(|step| run.at_step(step).ok());
        steps.find(is_wanted).ok_or_else(|| {
            Error::new(format!("the run makes no call {self}"))
                .with_hint("name a call that it makes early on")
        })
    }
}

/// Compares a predicted call stack with the real one at some moment. The calls may be listed from
/// either end, with or without the function's name.
///
/// ```
/// use hanoi::prelude::*;
///
/// let run = puzzle(3).solve()?.trace()?;
/// assert!(check_stack("tower(3, A, B, C) tower(2, A, C, B)", &run, 2).is_passed());
/// # Ok::<(), hanoi::Error>(())
/// ```
pub fn check_stack(stack: &str, run: &Trace, moment: impl Moment) -> Feedback {
    let example = run.label(run.root());
    if is_blank(stack) {
        return Feedback::not_yet(format!(
            "Type the calls that are on the stack, beginning with {example}, and then run this again."
        ));
    }
    let real = match moment.find(run) {
        Ok(cursor) => cursor.stack(),
        Err(error) => return Feedback::broken(&error),
    };
    let real_calls: Vec<_> = real.iter().map(as_call).collect();
    // A guess may name any function of the run, not only one that is on the stack.
    let last_calls = (0..run.data().functions.len()).filter_map(|function| {
        let call = (run.data().calls.iter()).rfind(|call| call.function == function)?;
        let unnamed = call.args.iter().map(|arg| (String::new(), arg.clone()));
        let name = &run.data().functions[function].name;
        Some(Call::new(Some(name), &unnamed.collect::<Vec<_>>()))
    });
    let examples: Vec<_> = real_calls.iter().cloned().chain(last_calls).collect();
    let mut guess = match calls(stack, &examples) {
        Ok(guess) => guess,
        Err(error) => {
            return Feedback::unreadable(
                &error.with_hint(format!("write each call like {example}")),
            );
        }
    };
    let agreeing = |guess: &[Call]| {
        let both = guess.iter().zip(&real_calls);
        both.take_while(|(guess, real)| guess.matches(real)).count()
    };
    let reversed: Vec<_> = guess.iter().rev().cloned().collect();
    if agreeing(&reversed) > agreeing(&guess) {
        guess = reversed;
    }
    let right = agreeing(&guess);
    let so_far = match right {
        0 => String::new(),
        _ => format!(
            "Right up to {}. ",
            shortened(&real[right - 1].to_string(), 80)
        ),
    };
    let depth = format!("The stack holds {}.", count(real.len() as u64, "call"));
    match (guess.get(right), real.get(right)) {
        (None, None) => Feedback::passed(format!("That is the stack: {}.", count(right as u64, "call"))),
        (Some(_), None) => Feedback::wrong(format!("{so_far}But your list has more calls than the stack."))
            .asking("Which of your calls have already returned, or have not yet begun?")
            .then_hint("A call leaves the stack when it returns. Only those that are waiting, and the one that is running, are on it.")
            .then_hint(depth),
        (guessed, Some(frame)) => Feedback::wrong(match (guessed, right) {
            (_, 0) => format!("The stack begins with the first call, {example}, which is still waiting."),
            (None, _) => format!("{so_far}But the stack has more calls than your list."),
            (Some(_), _) => format!("{so_far}Call {} is the first that differs.", right + 1),
        })
        .asking("At which line is each call waiting, and what arguments does that line pass?")
        .then_hint(depth)
        .then_hint(format!("Call {} is {frame}.", right + 1)),
    }
}

fn as_call(frame: &Frame) -> Call {
    Call::new(Some(&frame.function), &frame.args)
}
