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

#[cfg(feature = "worksheet")]
pub(crate) use {
    child::Child,
    compile::scratch_folder,
    instrument::JavaStart,
    process::{errors_of, output_of, wait},
    tools::Tool,
};

pub(crate) use input::Input;
pub(crate) use program::{DEFAULT_SECONDS, RunOptions, judge, trace};
pub(crate) use source::language_of;
