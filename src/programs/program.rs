//! From a source file to its trace, or to its verdict.

use std::path::Path;
use std::process::Command;
use std::time::Duration;

use hanoi_lab_core::ErrorKind;
use hanoi_lab_core::program::{Assignment, Judgement, Recorder, Recording, Traced, Trials};

use super::compile::{Compiled, compile};
use super::input::Input;
use super::source::Source;
use super::{instrument, process};
use crate::{Error, Result};

pub(crate) const DEFAULT_SECONDS: u64 = 20;

const NOT_TRACED: &str =
    "The calls of this program could not be traced, so only its output is read.";

#[derive(Clone, Debug)]
pub(crate) struct RunOptions {
    pub input: Input,
    /// Code to run in place of the program's main part.
    pub call: Option<String>,
    pub args: Vec<String>,
    pub time: Duration,
    /// Then it can read only its own folder, and write only in a scratch folder.
    pub is_sandboxed: bool,
}

struct Program<'p> {
    source: Source,
    compiled: Compiled,
    options: &'p RunOptions,
}

impl<'p> Program<'p> {
    fn new(source: Source, options: &'p RunOptions) -> Result<Self> {
        let mut to_run = source.clone();
        if let Some(call) = &options.call {
            to_run.text = instrument::with_call(source.language, &source.text, call);
        } else if !instrument::has_main(source.language, &source.text) {
            return Err(Error::new("it has no main function")
                .with_kind(ErrorKind::NoMoves)
                .with_hint("say which function to call, as in --call 'fib(5)'"));
        }
        Ok(Self {
            compiled: compile(&to_run, options.is_sandboxed)?,
            source,
            options,
        })
    }

    /// The recording, and the input that the program had.
    fn run(&self, input: &Input, trials: Option<&Trials>) -> Result<(Recording, Input)> {
        let Source {
            language,
            name,
            text,
            folder,
        } = &self.source;
        let mut recorder = Recorder::new(*language, name, text);
        (self.compiled.functions.iter()).for_each(|function| recorder.define(function.clone()));
        let mut command = Command::new(&self.compiled.start[0]);
        (command
            .args(&self.compiled.start[1..])
            .args(&self.options.args))
        .current_dir(self.compiled.folder.path())
        .env("HANOILAB_FOLDER", folder)
        .env(
            "HANOILAB_TRIALS",
            trials.map(Trials::to_text).unwrap_or_default(),
        )
        .envs(self.options.call.iter().map(|call| ("HANOILAB_CALL", call)))
        // So that the program neither clears the screen nor opens a window.
        .env("TERM", "dumb")
        .env_remove("DISPLAY");
        let access = self.compiled.access.as_ref();
        let given = process::run(command, access, input, self.options.time, &mut recorder)?;
        Ok((recorder.finish()?, Input::Given(given)))
    }

    fn note(&self) -> Option<String> {
        (!self.compiled.is_traced).then(|| NOT_TRACED.to_owned())
    }
}

/// Runs the program at `path` and traces it. Errors do not name the file.
pub(crate) fn trace(
    path: &Path,
    options: &RunOptions,
    assignment: Assignment<'_>,
) -> Result<Traced> {
    let program = Program::new(Source::read(path)?, options)?;
    let mut traced = program.run(&options.input, None)?.0.trace(assignment)?;
    traced.notes.extend(program.note());
    Ok(traced)
}

/// Runs the program at `path` and judges it. If it is right, its function is tried on other towers.
pub(crate) fn judge(
    path: &Path,
    options: &RunOptions,
    assignment: Assignment<'_>,
) -> Result<Judgement> {
    let program = Program::new(Source::read(path)?, options)?;
    let (recording, input) = program.run(&options.input, None)?;
    let mut judgement = recording.judge(assignment)?;
    drop(recording);
    if let Some(trials) = judgement.trials.clone() {
        judgement = judgement.after_trials(&program.run(&input, Some(&trials))?.0);
    }
    judgement.remarks.extend(program.note());
    Ok(judgement)
}
