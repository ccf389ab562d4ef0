//! Making each distinct run once, for all the versions of an activity.

use std::collections::HashMap;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use serde::Serialize;

use super::recursions;
use super::run::Run;
use crate::folder::{Folder, TEXT_LIMIT};
use hanoi_lab_core::{Error, Result, Trace};
use hanoi_lab_files as files;

const SAVED_TRACE_LIMIT: u64 = 20 << 20;
/// About how many bytes all the kept runs may take.
const MEMORY_LIMIT: usize = 400 << 20;
const BYTES_PER_STEP: usize = 100;

/// Runs and traces the program at a path.
pub type Runner = dyn Fn(&Path, &RunRequest) -> Result<Trace> + Send + Sync;

/// The arguments of `run()`.
#[derive(Clone, PartialEq, Eq, Hash, Serialize)]
pub struct RunRequest {
    /// A program or a saved trace. With none, `call` is of a built-in recursion.
    pub file: Option<String>,
    /// Code to run in place of the program's main part.
    pub call: Option<String>,
    /// What is typed at the program.
    pub input: Option<String>,
}

type Entry = Arc<OnceLock<Result<Arc<Run>>>>;

#[derive(Default)]
pub struct Runs {
    /// Set only if the user has allowed programs to run.
    runner: OnceLock<Box<Runner>>,
    made: Mutex<HashMap<RunRequest, Entry>>,
    bytes: AtomicUsize,
}

impl Runs {
    pub fn allow(&self, runner: Box<Runner>) {
        self.runner.get_or_init(|| runner);
    }

    /// If another thread is making the same run, this waits for it.
    pub fn get(&self, folder: &Folder, request: &RunRequest) -> Result<Arc<Run>> {
        let mut made = self.made.lock().unwrap_or_else(PoisonError::into_inner);
        let entry = made.entry(request.clone()).or_default().clone();
        drop(made);
        entry.get_or_init(|| self.make(folder, request)).clone()
    }

    fn make(&self, folder: &Folder, request: &RunRequest) -> Result<Arc<Run>> {
        let RunRequest { file, call, input } = request;
        let trace = match (file.as_deref(), call) {
            (None, Some(call)) if input.is_none() => recursions::trace(call)?,
            (None, _) => {
                return Err(Error::new("`run` does not know what to run").with_hint(
                    "write `run(call=\"fib(5)\")`, or `run(file=\"fib.py\", call=\"fib(5)\")`",
                ));
            }
            (Some(file), _) => {
                let trace = match file.to_lowercase().ends_with(".json") {
                    true => saved(folder, file, request),
                    false => self.program(folder, file, request),
                };
                let call = call.iter().map(|call| format!(", `{call}`"));
                let place = format!("{file}{}", String::from_iter(call));
                trace.and_then(whole).map_err(|error| {
                    let cause = Error::new(format!("{place}: {}", error.message()));
                    error.hint().into_iter().fold(cause, Error::with_hint)
                })?
            }
        };
        self.count(&trace)?;
        Ok(Arc::new(Run::new(trace, file.is_none())))
    }

    fn program(&self, folder: &Folder, file: &str, request: &RunRequest) -> Result<Trace> {
        // This keeps it within the folder, and lets `--watch` see it.
        folder.read(file, TEXT_LIMIT)?;
        let runner = self.runner.get().ok_or_else(|| {
            Error::new("a program is run only if you ask for it")
                .with_hint("if you trust that file, add --run to the command")
        })?;
        runner(Path::new(&folder.display(file)), request)
    }

    fn count(&self, trace: &Trace) -> Result<()> {
        let data = trace.data();
        let sizes = data.calls.iter().map(|call| {
            let values = call.args.iter().chain(&call.result).map(String::len);
            BYTES_PER_STEP * (1 + call.body.len()) + values.sum::<usize>()
        });
        let size = sizes.sum::<usize>() + data.about.output.len();
        if self.bytes.fetch_add(size, Ordering::Relaxed) + size > MEMORY_LIMIT {
            let cause = format!("the runs take over {} MB in all", MEMORY_LIMIT >> 20);
            return Err(Error::new(cause).with_hint("use smaller arguments, or draw from fewer"));
        }
        Ok(())
    }
}

fn saved(folder: &Folder, file: &str, request: &RunRequest) -> Result<Trace> {
    if request.call.is_some() || request.input.is_some() {
        return Err(Error::new("a saved trace takes no `call` or `input`")
            .with_hint("remove them, or name the program itself"));
    }
    Trace::from_json(&files::decode(&folder.read(file, SAVED_TRACE_LIMIT)?))
}

/// Refuses a run from which a key would be wrong.
fn whole(trace: Trace) -> Result<Trace> {
    if let Some(cause) = trace.stopped() {
        let cause = format!("the run did not finish. {}", cause.trim_end_matches('.'));
        return Err(Error::new(cause).with_hint("`hanoi step` shows how far it gets"));
    }
    // The trace of several runs has one call above them that no program made.
    let root = trace.function_of(trace.root());
    if root.source.is_empty() || trace.data().about.file.as_ref() == Some(&root.name) {
        return Err(Error::new("this is not the run of one call")
            .with_hint("name one call, as in `call=\"fib(5)\"`"));
    }
    Ok(trace)
}
