//! The flags that say how to run somebody's program. They are the same in every command.

use std::path::Path;
use std::time::Duration;

use clap::Args;
use hanoi_lab_core::program::{Assignment, Judgement};

use super::flags::PuzzleArgs;
use super::output;
use crate::programs::{self, DEFAULT_SECONDS, Input, RunOptions};
use crate::puzzle::Puzzle;
use crate::{Result, Trace};

/// Each command that has these also has an argument called `program`.
#[derive(Args)]
#[command(next_help_heading = "Program")]
pub(super) struct ProgramArgs {
    /// What to type at the program, with \n between lines [default: your own input]
    #[arg(
        long,
        value_name = "TEXT",
        requires = "program",
        allow_hyphen_values = true
    )]
    input: Option<String>,
    /// Call a function in place of the program's main part, as in 'fib(5)'
    #[arg(long, value_name = "CODE", requires = "program")]
    call: Option<String>,
    /// Stop the program after this many seconds
    #[arg(long, value_name = "SECONDS", requires = "program", default_value_t = DEFAULT_SECONDS)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=3600))]
    time_limit: u64,
    /// The program's own arguments
    #[arg(last = true, value_name = "ARGS", requires = "program")]
    args: Vec<String>,
}

impl ProgramArgs {
    /// `default_input` is for when there is no `--input`.
    pub fn options(&self, default_input: Input) -> RunOptions {
        RunOptions {
            input: self.input.as_deref().map_or(default_input, Input::typed),
            call: self.call.clone(),
            args: self.args.clone(),
            time: Duration::from_secs(self.time_limit),
            is_sandboxed: false,
        }
    }

    pub fn trace(&self, path: &Path, puzzle: &PuzzleArgs) -> Result<Trace> {
        let options = self.options(Input::Ours);
        let traced = with_assignment(puzzle, &[], |it| {
            programs::trace(path, &options, it).map_err(|error| error.at(path.display()))
        })?;
        (traced.notes.iter()).for_each(|note| output::note(format_args!("note: {note}")));
        Ok(traced.trace)
    }
}

pub(super) fn judge(
    path: &Path,
    options: &RunOptions,
    puzzle: &PuzzleArgs,
    peg_names: &[String],
) -> Result<Judgement> {
    with_assignment(puzzle, peg_names, |it| programs::judge(path, options, it))
}

fn with_assignment<T>(
    flags: &PuzzleArgs,
    peg_names: &[String],
    then: impl FnOnce(Assignment<'_>) -> Result<T>,
) -> Result<T> {
    // Wrong flags are refused before anything is run.
    flags.puzzle()?;
    let of_size = |disks: u8| -> Result<Puzzle> {
        let disks = if flags.has_size() {
            flags.disks
        } else {
            Some(disks)
        };
        PuzzleArgs {
            disks,
            ..flags.clone()
        }
        .puzzle()
    };
    let is_set = !flags.is_empty() || !peg_names.is_empty();
    then(Assignment {
        puzzle: is_set.then_some(&of_size),
        peg_names,
    })
}
