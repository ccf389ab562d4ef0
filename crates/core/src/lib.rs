//! The core of Hanoi Lab: the puzzle, traces, solvers, checks and pictures.
//!
//! Use it through the `hanoi` library of the `hanoi-lab` package. It has no features, reads no
//! files and starts no threads, so that it runs in a notebook cell and under WebAssembly.
//!
//! Items that are hidden from this documentation serve Hanoi Lab's other crates, and may change.

// `#[trace]` names this crate from outside, and the library's own solvers use it too.
extern crate self as hanoi;

mod error;
#[doc(hidden)]
pub mod words;

pub mod check;
#[doc(hidden)]
pub mod phrases;
#[doc(hidden)]
pub mod program;
pub mod puzzle;
pub mod solvers;
pub mod trace;
pub mod view;

pub mod notebook;
pub mod prelude;

pub use error::{Error, Result};
#[doc(hidden)]
pub use error::{ErrorKind, SourceLine};
pub use hanoi_lab_macros::trace;
pub use trace::{Trace, move_disk, record, watch};
