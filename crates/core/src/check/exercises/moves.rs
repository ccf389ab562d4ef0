//! A list of moves: a solution, or a prediction of what some code will do.

use crate::check::Feedback;
use crate::check::review::{Task, faulty_solvers, first_difference};
use crate::check::typed::{self, is_blank};
use crate::solvers::Setup;
use crate::words::count;
use crate::{Error, Trace};

pub(super) const HOW_TO_WRITE_MOVES: &str =
    "type each move as two letters, with spaces between moves: CA CB means C to A, then C to B";

fn still_blank() -> Feedback {
    Feedback::not_yet("Type your moves, in a form like CA CB, and then run this again.")
}

fn unreadable(error: Error) -> Feedback {
    Feedback::unreadable(&error.with_hint(HOW_TO_WRITE_MOVES))
}

/// Replays `moves`, written in any way that `hanoi check` reads. They pass if they solve the
/// puzzle in the fewest moves; see also [`Feedback::allow_longer`].
///
/// ```
/// use hanoi::prelude::*;
///
/// assert!(check_moves(2, "A to B, A to C, B to C").is_passed());
/// assert!(check_moves(puzzle(1).cyclic(), "AB BC").is_passed());
/// ```
pub fn check_moves(puzzle: impl Into<Setup>, moves: &str) -> Feedback {
    if is_blank(moves) {
        return still_blank();
    }
    let puzzle = match puzzle.into().puzzle() {
        Ok(puzzle) => puzzle,
        Err(error) => return Feedback::broken(&error),
    };
    typed::steps(moves, &puzzle).map_or_else(unreadable, |steps| {
        let review = Task::new(&puzzle).review(steps.len() as u64, || steps.iter().copied());
        review.feedback(&[])
    })
}

/// Compares predicted moves with those that a run made, right or wrong. It says where they part,
/// and keeps the run's own move for the last hint.
///
/// ```
/// use hanoi::prelude::*;
///
/// let run = puzzle(2).solve()?.trace()?;
/// assert!(check_predicted_moves("AB AC BC", &run).is_passed());
/// # Ok::<(), hanoi::Error>(())
/// ```
pub fn check_predicted_moves(moves: &str, run: &Trace) -> Feedback {
    if is_blank(moves) {
        return still_blank();
    }
    let Some(puzzle) = run.puzzle() else {
        return Feedback::broken(&Error::new("the run moves no disk"));
    };
    let steps = match typed::steps(moves, puzzle) {
        Ok(steps) => steps,
        Err(error) => return unreadable(error),
    };
    let Some(difference) = first_difference(steps.iter().copied(), run.moves()) else {
        let moves = count(run.move_count(), "move");
        return Feedback::passed(format!("That is exactly what it does, in {moves}."));
    };
    let number = difference.number;
    let mut feedback = Feedback::wrong(match (difference.made, difference.expected) {
        (Some(made), Some(_)) => format!(
            "Move {number} is the first that differs: your move is {}.",
            made.describe(&|peg| run.peg_name(peg))
        ),
        (None, _) => format!(
            "Right so far, but the run continues after move {}.",
            number - 1
        ),
        (_, None) => format!(
            "The run ends after move {}, but your list has more moves.",
            number - 1
        ),
    })
    .asking("Which call is running at that point, and what are its arguments?");
    // A wrong prediction of a right solver shows how the student thinks that recursion works.
    if run.replay(puzzle).is_ok_and(|end| end == *puzzle.goal()) {
        feedback = feedback.blaming(&faulty_solvers(puzzle, || steps.iter().copied()));
    }
    if let (Ok(cursor), Some(expected)) = (run.at_move(number.into()), difference.expected) {
        let frames: Vec<_> = cursor.stack().iter().map(ToString::to_string).collect();
        feedback = feedback
            .then_hint(format!(
                "At move {number} the calls are {}.",
                frames.join(" → ")
            ))
            .then_hint(format!("Move {number} takes {}.", run.describe(expected)));
    }
    feedback
}
