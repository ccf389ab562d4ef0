//! Hanoi Lab teaches recursion with the Tower of Hanoi.
//!
//! A solver is a plain recursive function, and running it records a [`Trace`]: every call, move
//! and return. Text, figures, the stepper, diagnoses and answer keys only read traces.
//!
//! ```
//! use hanoi::{puzzle::Puzzle, solvers::Solver, view::Tree};
//!
//! let trace = Solver::new(&Puzzle::classic(3)?).trace()?;
//! assert_eq!(trace.move_count(), 7);
//! println!("{}", Tree::new(&trace).text()?);
//! # Ok::<(), hanoi::Error>(())
//! ```
//!
//! To trace a function of your own, see [`record`].

// `#[trace]` names this crate from outside, and the library's own solvers use it too.
extern crate self as hanoi;

mod error;
mod words;

pub mod check;
pub mod puzzle;
pub mod solvers;
pub mod trace;
pub mod view;

pub mod notebook;
pub mod prelude;

#[cfg(feature = "cli")]
mod course;
#[cfg(feature = "cli")]
mod digest;
#[cfg(feature = "cli")]
mod files;
#[cfg(feature = "cli")]
mod kernel;
#[cfg(feature = "cli")]
mod lab;
#[cfg(feature = "worksheet")]
mod worksheet;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;

pub use error::{Error, Result};
pub use hanoi_lab_macros::trace;
pub use trace::{Trace, move_disk, record, watch};

/// The manual's Rust examples run as doc tests.
#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
#[doc = include_str!("../docs/check.md")]
struct Manual;
