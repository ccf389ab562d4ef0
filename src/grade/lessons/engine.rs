//! Asking the site's engine, compiled for this machine, about a typed answer or a Python function.

use std::fs;
use std::path::Path;
use std::process::Stdio;
use std::time::Duration;

use serde_json::Value;

use super::released;
use crate::course::Lesson;
use crate::course::site::{self, Files};
use crate::lab::marker::Marker;
use crate::programs::sandbox::Access;
use crate::programs::{self, Child, Tool, scratch_folder};
use crate::view::Judged;
use crate::{Error, Result, files};

/// The crate to compile. It also has the checks that the first release's notebooks need.
pub(super) fn source<'l>(lessons: impl Iterator<Item = &'l Lesson>) -> Result<Files> {
    let with_released = |lesson: &Lesson| {
        let mut page = lesson.on_page()?;
        let older = lesson.exercises.iter();
        (older.filter_map(|it| released::as_released(lesson, it))).for_each(|it| page.append(it));
        Ok(page)
    };
    let mut files = site::engine_source(lessons.map(with_released).collect::<Result<_>>()?)?;
    files.remove("src/lib.rs");
    files.insert(
        "src/main.rs".to_owned(),
        include_bytes!("assets/main.rs").into(),
    );
    files.insert(
        "Cargo.toml".to_owned(),
        include_bytes!("assets/engine.toml").into(),
    );
    Ok(files)
}

pub(super) struct Engine<'m> {
    pub marker: &'m Marker,
    pub is_sandboxed: bool,
    pub time: Duration,
}

impl Engine<'_> {
    /// `request` is what a page of the site would send to check an exercise. `None` if that takes
    /// Python, and `with_python` is false.
    pub fn judge(&self, request: &Value, with_python: bool) -> Result<Option<Judged>> {
        let folder = scratch_folder()?;
        files::write(
            &folder.path().join("request.json"),
            request.to_string().as_bytes(),
        )?;
        let mut engine = self.marker.engine();
        engine.current_dir(folder.path()).stderr(Stdio::null());
        engine.stdin(Stdio::null()).stdout(Stdio::null());
        // The engine holds the answers, so Python has a process and a folder of its own.
        let python_folder = with_python.then(scratch_folder).transpose()?;
        let python = python_folder
            .as_ref()
            .map(|it| self.start_python(it.path()));
        let mut python = python.transpose()?;
        if let Some((input, output)) = python.as_mut().and_then(|it| it.stdin().zip(it.stdout())) {
            engine.arg("python").stdin(output).stdout(input);
        }
        let mut engine = Child::start(engine, None)?;
        let status = programs::wait(&mut engine, python.as_mut(), self.time)?;
        let reply = fs::read(folder.path().join("reply.json")).ok();
        let judged = reply.and_then(|reply| serde_json::from_slice(&reply).ok());
        judged.ok_or_else(|| unfinished(status.is_none().then_some(self.time)))
    }

    fn start_python(&self, folder: &Path) -> Result<Child> {
        for (name, text) in site::PYTHON {
            files::write(&folder.join(name).with_extension("py"), text.as_bytes())?;
        }
        files::write(&folder.join("jobs.py"), include_bytes!("assets/jobs.py"))?;
        let mut access = self.is_sandboxed.then(|| Access::to(folder));
        let mut python = Tool::Python.command(access.as_mut())?;
        python.args(["-B", "jobs.py"]).current_dir(folder);
        python.stdin(Stdio::piped()).stdout(Stdio::piped());
        python.stderr(Stdio::null());
        Child::start(python, access.as_ref())
    }
}

/// For a check that gave no verdict. `limit` is the time that it ran out of, if it did.
pub(super) fn unfinished(limit: Option<Duration>) -> Error {
    Error::new(match limit {
        Some(limit) => format!("it was stopped after {} seconds", limit.as_secs()),
        None => "it crashed, or ended before the check did".to_owned(),
    })
}
