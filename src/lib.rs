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

// Some code in the other modules is there only for the site and for marking.
#![cfg_attr(not(feature = "worksheet"), allow(dead_code, unused_imports))]

#[doc(inline)]
pub use hanoi_lab_core::{
    Error, Result, Trace, check, move_disk, notebook, prelude, puzzle, record, solvers, trace,
    view, watch,
};

#[cfg(feature = "cli")]
use {hanoi_lab_core::words, hanoi_lab_files as files, hanoi_lab_files::digest};

#[cfg(feature = "worksheet")]
use hanoi_lab_worksheet as worksheet;

#[cfg(feature = "cli")]
mod course;
#[cfg(feature = "worksheet")]
mod grade;
#[cfg(feature = "cli")]
mod kernel;
#[cfg(feature = "cli")]
mod lab;
#[cfg(feature = "cli")]
mod programs;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;

/// The manual's Rust examples run as doc tests.
#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
#[doc = include_str!("../docs/check.md")]
struct Manual;
