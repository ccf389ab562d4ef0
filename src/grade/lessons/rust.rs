//! Compiling a student's Rust functions with the teacher's checks, and running those.
//!
//! A check stands in a module of its own, and takes from the student only the functions that the
//! lesson asks for. So nothing else that a notebook defines can change what it does.

use std::process::Command;

use hanoi_lab_core::ErrorKind;
use tempfile::TempDir;

use super::engine::{Engine, unfinished};
use super::items::{self, RustItem};
use crate::course::{Exercise, Lesson, code};
use crate::programs::sandbox::Access;
use crate::programs::{self, Tool, scratch_folder};
use crate::view::Judged;
use crate::{Error, Result, files};

/// How many lines of the compiler's errors are shown.
const ERROR_LINES: usize = 20;

/// One version of a student's code, and the exercise to try it on.
pub(super) struct Trial<'l> {
    pub exercise: &'l Exercise,
    pub code: String,
    /// For an exercise that asks about a function of the student's.
    pub answer: String,
}

/// The lesson's own code, the latest first.
pub(super) fn given(lesson: &Lesson) -> Vec<RustItem> {
    let mut given = Vec::from_iter(lesson.given_code().flat_map(items::of));
    given.reverse();
    given
}

/// The names of the student's functions that an exercise's check calls.
pub(super) fn asked_names(lesson: &Lesson, exercise: &Exercise) -> Vec<String> {
    let given = given(lesson);
    let helpers = items::needed(&exercise.check, &Vec::from_iter(&given));
    let used = code::names(&(items::joined(&helpers) + &exercise.check));
    let asked = lesson.exercises.iter().filter_map(Exercise::asked_for);
    Vec::from_iter(asked.map(|it| it.name).filter(|name| used.contains(name)))
}

impl Engine<'_> {
    /// The verdict of each trial. They are compiled together, and apart only if that fails.
    pub fn try_rust(&self, lesson: &Lesson, trials: &[Trial]) -> Vec<Result<Judged>> {
        if trials.is_empty() {
            return Vec::new();
        }
        match self.compile(lesson, trials) {
            Ok(folder) => {
                let run = |(place, trial): (usize, &Trial)| self.run(&folder, place, &trial.answer);
                trials.iter().enumerate().map(run).collect()
            }
            Err(error) if trials.len() == 1 || *error.kind() == ErrorKind::Interrupted => {
                vec![error; trials.len()].into_iter().map(Err).collect()
            }
            Err(_) => Vec::from_iter(trials.chunks(1).flat_map(|one| self.try_rust(lesson, one))),
        }
    }

    fn compile(&self, lesson: &Lesson, trials: &[Trial]) -> Result<TempDir> {
        let folder = scratch_folder()?;
        let write =
            |name: &str, text: &str| files::write(&folder.path().join(name), text.as_bytes());
        let given = given(lesson);
        let (functions, types): (Vec<_>, Vec<_>) = given.iter().partition(|it| it.is_function);
        let shared = items::needed(&items::joined(&types), &Vec::from_iter(&given));
        let mut root = items::joined(&shared);
        let mut arms = String::new();
        for (place, Trial { exercise, code, .. }) in trials.iter().enumerate() {
            let asked = asked_names(lesson, exercise);
            let mut helpers = items::needed(&exercise.check, &functions);
            helpers.retain(|it| it.name.as_ref().is_none_or(|name| !asked.contains(name)));
            let check = format!(
                "use crate::*; use super::{{{}}};\n{}pub fn run(answer: &str) -> \
                 ::hanoi::check::Feedback {{\n{}\n}}",
                asked.join(", "),
                items::joined(&helpers),
                exercise.check
            );
            write(&format!("check{place}.rs"), &check)?;
            // The check comes first, where none of the student's macros can reach it.
            let head = format!("#[path = \"check{place}.rs\"] pub mod hanoi_check; use crate::*;");
            write(&format!("answer{place}.rs"), &format!("{head}\n{code}"))?;
            root += &format!("#[path = \"answer{place}.rs\"] mod answer{place};\n");
            arms += &format!("{place} => answer{place}::hanoi_check::run(answer), ");
        }
        root += &format!(
            "fn try_trial(trial: usize, answer: &str) -> hanoi::check::Feedback {{ \
             match trial {{ {arms}_ => unreachable!() }} }}"
        );
        write("trials.rs", &root)?;
        write("main.rs", include_str!("assets/trials.rs"))?;

        let mut access = self
            .is_sandboxed
            .then(|| Access::to(folder.path()).for_compiler());
        // It links with the C compiler, where there is one.
        Tool::C.command(access.as_mut()).ok();
        let mut rustc = self.marker.rustc(access.as_mut());
        rustc
            .args(["main.rs", "-Cstrip=symbols"])
            .current_dir(folder.path());
        match programs::errors_of(rustc, access.as_ref())? {
            None => Ok(folder),
            Some(errors) => Err(refusal(&errors)),
        }
    }

    fn run(&self, folder: &TempDir, trial: usize, answer: &str) -> Result<Judged> {
        let name = format!("main{}", std::env::consts::EXE_SUFFIX);
        let own_folder = scratch_folder()?;
        let mut access = self.is_sandboxed.then(|| Access::to(own_folder.path()));
        (access.iter_mut()).for_each(|access| access.readable.push(folder.path().join(&name)));
        let mut program = Command::new(folder.path().join(name));
        program.current_dir(own_folder.path());
        let secret = uuid::Uuid::new_v4().to_string();
        let input = format!("{secret}\n{trial}\n{answer}");
        let output = programs::output_of(program, access.as_ref(), input.as_bytes(), self.time)?;
        let output = output.ok_or_else(|| unfinished(Some(self.time)))?;
        let output = String::from_utf8_lossy(&output);
        let json = output.lines().find_map(|line| line.strip_prefix(&secret));
        let judged = json.and_then(|json| serde_json::from_str(json).ok());
        let mut judged: Judged = judged.ok_or_else(|| unfinished(None))?;
        // It is HTML, and comes from a process in which the student's code has run.
        judged.panel.picture.clear();
        Ok(judged)
    }
}

fn refusal(errors: &str) -> Error {
    let first_place = errors
        .lines()
        .find_map(|line| line.trim().strip_prefix("--> "));
    if !first_place.is_some_and(|place| place.starts_with("answer")) {
        // The compiler would quote the check, which may hold an answer.
        return Error::new("the check cannot call this function; its first line may have changed");
    }
    let first = errors.split("\n\n").next().unwrap_or_default().lines();
    let shown = first.filter(|line| !line.trim().starts_with("--> "));
    let shown = Vec::from_iter(shown.take(ERROR_LINES)).join("\n");
    Error::new(format!("it does not compile\n\n{shown}")).with_kind(ErrorKind::DoesNotCompile)
}
