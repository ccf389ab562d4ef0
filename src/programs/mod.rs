//! Running somebody's own program, to trace it or to judge it.
//!
//! A copy is made to report its calls (`instrument`, `adapters/`), compiled (`compile`) and run
//! within limits (`process`, `sandbox`). The core's `program` module makes sense of what it reports.

mod child;
mod compile;
mod input;
mod instrument;
mod process;
mod program;
pub(crate) mod sandbox;
mod source;
mod tools;

pub(crate) use child::Child;
pub(crate) use compile::scratch_folder;
pub(crate) use input::Input;
pub(crate) use instrument::JavaStart;
pub(crate) use process::{errors_of, output_of, wait};
pub(crate) use program::{DEFAULT_SECONDS, RunOptions, judge, trace};
pub(crate) use source::language_of;
pub(crate) use tools::Tool;
