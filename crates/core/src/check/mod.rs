//! Checking a student's work: reading move lists, replaying them, and saying what went wrong.
//!
//! Each [`Mistake`] has a solver that makes it. Work is diagnosed by running those solvers on the
//! same puzzle and comparing the moves, so a diagnosis holds for any size and any pegs.

mod catalogue;
pub(crate) mod diagnose;
mod exercises;
mod explain;
mod faulty;
mod feedback;
mod level;
mod mistake;
mod playback;
#[doc(hidden)]
pub mod read;
#[doc(hidden)]
pub mod review;
mod sequence;
mod translate;
mod typed;

pub use catalogue::Mistake;
pub use diagnose::diagnose;
pub use exercises::{
    Argument, Count, Moment, check_answer, check_fixed_solver, check_formula, check_function,
    check_induction_step, check_moves, check_predicted_moves, check_recurrence,
    check_recursive_function, check_solver, check_solver_for, check_stack,
};
#[doc(hidden)]
pub use feedback::Outcome;
pub(crate) use feedback::WrongRun;
#[doc(hidden)]
pub use feedback::sentence;
pub use feedback::{Feedback, Verdict};
#[doc(hidden)]
pub use level::Level;
pub(crate) use level::MAX_LEVELS;
#[doc(hidden)]
pub use playback::playback;
#[doc(hidden)]
pub use sequence::Sequence;
#[doc(hidden)]
pub use translate::{Translation, translate};
