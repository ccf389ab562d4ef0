//! Runs of any recursion: a built-in one, a saved trace or the teacher's own program.

mod cache;
pub mod recursions;
mod run;

pub use cache::{RunRequest, Runner, Runs};
pub use run::{Run, printable};
