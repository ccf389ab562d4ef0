//! A document for other programs: Word, Markdown, and quizzes for Moodle and Canvas.

mod accepted;
mod bank;
mod bitmaps;
mod gaps;
mod markdown;
mod marking;
mod quiz;
mod word;

pub use bank::Bank;
pub(super) use bitmaps::Bitmaps;
pub(super) use markdown::markdown;
pub(crate) use marking::Marking;
pub(super) use quiz::{moodle, qti};
pub(super) use word::word;
