//! Running a cell with the lesson in mind: supplying what it needs, and explaining what went wrong.

use super::definitions::{Definitions, Outdated};
use super::errors::{self, Diagnostic};
use super::evcxr::{Evcxr, Interruption, Ran};
use super::output::{Notice, quoted};
use super::progress::Progress;
use super::saved;
use crate::Result;
use crate::course::code::{self, Function, traced};
use crate::course::{self, Exercise, Form, Lesson, PROGRESS_COMMAND};

pub(super) struct Tutor {
    pub evcxr: Evcxr,
    /// The student's form of every lesson.
    pub lessons: &'static [Lesson],
    pub definitions: Definitions,
    pub progress: Progress,
    /// The lesson that this kernel's notebook is known to be.
    lesson: Option<&'static Lesson>,
}

/// What a cell shows if it ran, or else why it did not.
pub(super) type CellResult = Result<Ran, Notice>;

/// What came of looking for the functions that a cell lacks.
pub(super) enum Supply {
    /// They are defined now.
    Done,
    /// Only the student can supply one of them.
    Lacking(Notice),
    /// The lesson has none of them.
    Nothing,
}

impl Tutor {
    pub fn new(evcxr: Evcxr) -> Result<Self> {
        // A teacher's come first, since they may stand in place of ours.
        let mut lessons = saved::own_lessons();
        lessons.extend(course::lessons(Form::Student)?);
        // They are needed for as long as the process runs.
        let lessons = &*lessons.leak();
        let progress = Progress::new();
        Ok(Self {
            evcxr,
            lessons,
            definitions: Definitions::default(),
            lesson: progress.lesson(lessons).map(|place| &lessons[place]),
            progress,
        })
    }

    /// Runs a cell and shows all that comes of it. If it did not run, returns why.
    pub fn run(
        &mut self,
        cell: &str,
        cell_id: Option<&str>,
    ) -> Result<Option<Notice>, Interruption> {
        if let Some((lesson, exercise)) = self.exercise_in(cell, cell_id) {
            self.lesson = Some(lesson);
            return self.attempt(lesson, exercise, cell);
        }
        let failure = match cell.trim().strip_prefix(PROGRESS_COMMAND) {
            Some(name) => self.show_progress(name.trim()),
            None => {
                let result = self.run_code(cell, None)?;
                if result.is_ok() {
                    self.point_out_missing_trace(cell);
                }
                self.show_results(result)
            }
        };
        if let Some(failure) = &failure {
            self.evcxr.front.show(failure.as_failure());
        }
        Ok(failure)
    }

    pub fn show_results(&mut self, result: CellResult) -> Option<Notice> {
        for data in result.iter().flat_map(|ran| &ran.results) {
            self.evcxr.front.show_result(data.clone());
        }
        result.err()
    }

    /// The cell's id comes first: a student may paste one exercise, label and all, into the next.
    fn exercise_in(
        &self,
        cell: &str,
        cell_id: Option<&str>,
    ) -> Option<(&'static Lesson, &'static Exercise)> {
        let lessons = self.lessons.iter();
        let all =
            lessons.flat_map(|lesson| lesson.exercises.iter().map(move |each| (lesson, each)));
        let by_id = (all.clone()).find(|(_, exercise)| Some(&*exercise.cell_id()) == cell_id);
        by_id.or_else(|| all.clone().find(|(_, exercise)| exercise.labels(cell)))
    }

    fn show_progress(&mut self, name: &str) -> Option<Notice> {
        let named = self.lessons.iter().find(|lesson| lesson.name == name);
        let Some(lesson) = named.or(self.lesson) else {
            let example = format!("{PROGRESS_COMMAND} {}", self.lessons[0].name);
            let notice = Notice::new("I do not know which lesson you mean.");
            return Some(notice.then(&format!("Give its name, as in `{example}`.")));
        };
        self.evcxr.front.show_result(self.progress.summary(lesson));
        None
    }

    /// The lesson that a cell belongs to. Some front ends tell us nothing but the cell's text.
    pub fn lesson_of(&self, cell: &str) -> Option<&'static Lesson> {
        let has_cell = |lesson: &&Lesson| lesson.given_code().any(|given| given == cell.trim());
        self.lesson.or_else(|| self.lessons.iter().find(has_cell))
    }

    /// Runs a cell of Rust, which may be the student's function for an `exercise`.
    pub fn run_code(
        &mut self,
        cell: &str,
        exercise: Option<&Exercise>,
    ) -> Result<CellResult, Interruption> {
        let code = &exercise.map_or_else(|| cell.to_owned(), |_| traced(cell));
        let mut own = code::intended_functions(code);
        own.extend(
            exercise
                .and_then(Exercise::asked_for)
                .map(|function| function.name),
        );
        if let Some((name, why)) = self.definitions.outdated_in(code, &own) {
            let is_check = (code::names(code).iter())
                .any(|name| name.starts_with("check_") || name == "diagnose");
            let notice = self.outdated(&name, why);
            if is_check || exercise.is_some() || self.definitions.get(&name).is_none() {
                self.definitions.fail(code, Outdated::DidNotFinish);
                return Ok(Err(notice));
            }
            let note = format!("{} This cell uses the previous version.", notice.headline);
            self.evcxr.front.note(&note);
        }
        let mut supplied = Vec::new();
        let result = loop {
            let ran = self.evcxr.run(code)?;
            if ran.errors.is_empty() {
                self.definitions.add(code);
                break Ok(ran);
            }
            if ran.has_crashed() {
                let notice = errors::crash(&ran, &self.definitions.reached_by(code));
                self.definitions.fail(code, Outdated::DidNotFinish);
                break Err(notice);
            }
            let diagnostics = self.diagnose(cell, &ran)?;
            let (notice, why) = match self.supply(cell, &own, &diagnostics, &mut supplied)? {
                Supply::Done => continue,
                Supply::Lacking(notice) => (notice, Outdated::DidNotFinish),
                Supply::Nothing if self.set_aside_misfits(&diagnostics)? => continue,
                Supply::Nothing => {
                    let notice = errors::explain(cell, &diagnostics, &self.signatures(cell));
                    (notice, Outdated::DidNotCompile)
                }
            };
            self.definitions.fail(code, why);
            break Err(notice);
        };
        if !supplied.is_empty() {
            let names = quoted(&supplied);
            (self.evcxr.front).note(&format!(
                "This cell needs {names} from above, so I ran that code first."
            ));
        }
        Ok(result)
    }

    fn diagnose(&mut self, cell: &str, ran: &Ran) -> Result<Vec<Diagnostic>, Interruption> {
        let json = self.evcxr.last_diagnostics()?;
        let programs = &self.evcxr.programs;
        Ok(errors::diagnostics(cell, &ran.errors, &json, programs))
    }

    /// The functions whose first lines an error may quote: the lesson's, and the student's own.
    fn signatures(&self, cell: &str) -> Vec<Function> {
        let exercises = self
            .lesson_of(cell)
            .into_iter()
            .flat_map(|each| &each.exercises);
        let defined = self.definitions.all().into_iter().cloned();
        exercises
            .filter_map(Exercise::asked_for)
            .chain(defined)
            .collect()
    }

    pub fn outdated(&self, name: &str, why: Outdated) -> Notice {
        let place = self
            .lesson
            .and_then(|lesson| lesson.exercise_for(name))
            .map_or_else(
                || "its cell".to_owned(),
                |exercise| format!("its cell, in {},", exercise.title()),
            );
        let (cause, task) = match why {
            Outdated::DidNotCompile => ("did not compile", "Fix"),
            Outdated::DidNotFinish => ("did not run", "Go back to"),
            Outdated::SetAside => ("no longer fits a function that it calls", "Fix"),
        };
        Notice::new(format!("The latest version of `{name}` {cause}.")).then(&format!(
            "{task} {place} and run it. Then run this cell again."
        ))
    }

    fn point_out_missing_trace(&mut self, cell: &str) {
        let mut called = self.definitions.reached_by(cell);
        // Beside a traced function, a helper that is not recursive may do without.
        let has_traced = called.iter().any(|function| function.is_traced);
        called.retain(|function| !function.is_traced && (function.calls_itself() || !has_traced));
        if code::names(cell).contains("record") && !called.is_empty() {
            self.evcxr.front.note(&format!(
                "The calls of `{}` cannot be shown, because it has no `#[trace]`. Put `#[trace]` \
                 on the line above `fn`, and run that cell and this one again.",
                called[0].name
            ));
        }
    }
}
