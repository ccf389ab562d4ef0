//! Runs an activity through Tera, which works out its values, loops and components.

mod args;
mod blanks;
mod budget;
mod call_tree;
mod calls;
mod code;
mod drawing;
mod edits;
mod engine;
mod expansion;
mod facts;
mod figures;
mod functions;
mod guards;
mod lookalikes;
mod metering;
mod mistakes;
mod numbers;
mod output;
mod prepare;
mod program;
mod recurrences;
mod runs;
mod scanner;
mod tag;

pub use output::{Line, SLOT, Slot};
pub use program::Program;
