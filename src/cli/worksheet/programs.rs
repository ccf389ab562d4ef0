//! `hanoi worksheet --run`: running the programs that an activity names.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use hanoi_lab_core::ErrorKind;
use hanoi_lab_core::program::Assignment;

use crate::cli::output;
use crate::programs::{self, DEFAULT_SECONDS, Input, RunOptions, sandbox};
use crate::worksheet::{RunRequest, Runner};
use crate::{Error, Trace};

pub(in crate::cli) fn runner() -> Box<Runner> {
    // A class set may run a file hundreds of times, and one note about it is enough.
    let noted = Mutex::new(HashSet::<PathBuf>::new());
    Box::new(move |path: &Path, request: &RunRequest| {
        let options = RunOptions {
            input: Input::typed(request.input.as_deref().unwrap_or_default()),
            call: request.call.clone(),
            args: Vec::new(),
            time: Duration::from_secs(DEFAULT_SECONDS),
            is_sandboxed: sandbox::check().is_ok(),
        };
        let traced = programs::trace(path, &options, Assignment::default()).map_err(reworded)?;
        let mut notes = traced.notes;
        notes.extend(wrapper_note(request, &traced.trace));
        let mut noted = noted.lock().unwrap_or_else(PoisonError::into_inner);
        if !notes.is_empty() && noted.insert(path.to_owned()) {
            output::note(format_args!(
                "note: {}: {}",
                path.display(),
                notes.join(" ")
            ));
        }
        Ok(traced.trace)
    })
}

/// The hints about a program name flags that this command does not have.
fn reworded(error: Error) -> Error {
    if *error.kind() == ErrorKind::NeedsInput {
        return error.with_hint("give `run` what you would type, as in `input=\"3\"`");
    }
    match error
        .hint()
        .map(|hint| hint.replace("--call 'fib(5)'", "`call=\"fib(5)\"`"))
    {
        Some(hint) => error.with_hint(hint),
        None => error,
    }
}

/// A function that only starts the recursion is not in the trace, and may return something else.
fn wrapper_note(request: &RunRequest, trace: &Trace) -> Option<String> {
    let call = request.call.as_ref()?;
    let function = &trace.function_of(trace.root()).name;
    let (named, _) = call.split_once('(')?;
    (!named.trim().ends_with(function) && !call.contains(&format!(".{function}("))).then(|| {
        let first = trace.label(trace.root());
        format!("`{call}` starts the recursion with `{first}`, so the run and its result are those of that call.")
    })
}
