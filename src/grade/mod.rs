//! From a class's hand-ins to its marks. docs/grading.md describes it. The data flows one way:
//!
//! 1. `inbox` lists the files, and `sorting` gives each to a student (`naming`, `matching`).
//! 2. `workers` has `hand_in` mark each student's (`puzzle`, `lessons`, `sheets`), into `store`.
//! 3. `marks` adds what the teacher has entered, and `output` writes the tables and `pages`.

mod assignment;
mod gradebook;
mod hand_in;
mod inbox;
mod lessons;
mod marks;
mod matching;
mod naming;
mod output;
mod pages;
mod puzzle;
mod remedies;
mod saved;
mod sheets;
mod sorting;
mod store;
mod table;
mod work;
mod workers;

pub(crate) use lessons::install_marker;
pub(crate) use output::CLASS_PAGE;
pub(crate) use puzzle::{Checked, Checker, PART as PUZZLE};
pub(crate) use sheets::Activities;
pub(crate) use work::Misconception;

use std::path::Path;
use std::sync::OnceLock;
use std::time::Duration;

use crate::course::Lesson;
use crate::lab::Progress;
use crate::programs::sandbox;
use crate::worksheet::class::{Roster, Student};
use crate::{Error, Result, digest, files};
use marks::{Book, Marked};
use sorting::Unmatched;

/// All that the teacher has asked for.
pub(crate) struct Job<'j> {
    pub hand_ins: &'j Path,
    pub roster: &'j Roster,
    pub roster_file: &'j Path,
    pub out: &'j Path,
    /// What the gradebook calls the assignment.
    pub title: &'j str,
    pub assigned: &'j [String],
    pub out_of: Option<f64>,
    pub written_points: f64,
    /// As `2026-03-02-23-59-59`.
    pub due: Option<&'j str>,
    pub lessons: &'j [Lesson],
    pub activities: &'j Activities,
    pub checker: &'j dyn Checker,
    pub is_sandboxed: bool,
    pub time: Duration,
    /// It changes whenever the checker or the activities would mark differently.
    pub settings: String,
}

/// Hears how marking is getting on.
pub(crate) trait Watcher: Progress + Sync {
    fn begin(&self, students: usize);
    fn tick(&self);
}

#[derive(Default)]
pub(crate) struct Summary {
    pub assigned: Vec<String>,
    pub handed_in: usize,
    pub newly_marked: usize,
    pub missing: Vec<String>,
    pub late: Vec<String>,
    pub repeated: Vec<String>,
    /// Each student, with what the teacher should know.
    pub waiting: Vec<(String, String)>,
    pub unmatched: Vec<Unmatched>,
    /// Each with how many students show it, the commonest first.
    pub misconceptions: Vec<(String, usize)>,
    pub warnings: Vec<String>,
}

impl Summary {
    fn add(&mut self, student: &Student, marked: &Marked) {
        let name = || student.label.clone();
        self.missing.extend(marked.is_missing.then(name));
        self.late.extend(marked.is_late.then(name));
        self.repeated.extend(marked.is_repeated.then(name));
        (self.waiting).extend(marked.is_waiting.then(|| (name(), marked.notes.join("; "))));
    }
}

impl Job<'_> {
    fn check(&self) -> Result<()> {
        let is_known = |name: &&String| {
            *name == puzzle::PART
                || self.lessons.iter().any(|lesson| lesson.name == **name)
                || self.activities.has(name)
        };
        if let Some(name) = self.assigned.iter().find(|name| !is_known(name)) {
            return Err(Error::new(format!("there is nothing called `{name}`")).at("--assigned").with_hint(
                "give `puzzle`, a lesson such as `03-your-solver`, or an activity such as `homework`",
            ));
        }
        let tables = [
            "marks.csv",
            "questions.csv",
            "unmatched.csv",
            "gradebook.csv",
        ];
        let roster = [self.roster_file.to_owned()];
        let is_mixed = files::is_input(self.out, &[self.hand_ins.to_owned()]);
        if is_mixed
            || tables
                .iter()
                .any(|it| files::is_input(&self.out.join(it), &roster))
        {
            let cause = format!(
                "the results in {} would be mixed with the input",
                self.out.display()
            );
            return Err(Error::new(cause).with_hint("name a new folder with --out"));
        }
        Ok(())
    }

    fn digest(&self) -> String {
        let lessons = self
            .lessons
            .iter()
            .flat_map(|it| [&it.name, &it.source.text]);
        let flags = format!(
            "{} {:?} {}",
            self.written_points, self.time, self.is_sandboxed
        );
        let program = crate::lab::kernel::program_fingerprint();
        digest::fingerprint(
            lessons
                .chain([&self.settings, &flags, &program])
                .map(String::as_bytes),
        )
    }
}

pub(crate) fn grade(job: &Job, watcher: &impl Watcher) -> Result<Summary> {
    job.check()?;
    let inbox = inbox::Inbox::open(job.hand_ins, &[job.out, job.roster_file])?;
    // A mistake in the teacher's own entries is found before the slow work.
    Book::read(job.out)?;
    let choices = table::Table::read(job.out, &sorting::UNMATCHED)?;
    let (piles, unmatched) = sorting::sort(&inbox, job.roster, &choices, job.due)?;
    let store = store::Store::open(job.out)?;
    let permission = match sandbox::check() {
        Err(error) if job.is_sandboxed => Err(error.at("students' code cannot be run safely here").with_hint(
            "use Linux, such as WSL on Windows; or add --no-sandbox, which lets their code read \
             and change all of your files",
        )),
        _ => Ok(()),
    };
    let grader = hand_in::Grader {
        checker: job.checker,
        activities: job.activities,
        permission,
        lessons: lessons::Lessons {
            all: job.lessons,
            written_points: job.written_points,
            is_sandboxed: job.is_sandboxed,
            time: job.time,
            progress: watcher,
            marker: OnceLock::new(),
        },
    };
    let workers = workers::Workers {
        grader: &grader,
        inbox: &inbox,
        store: &store,
        settings: job.digest(),
    };
    watcher.begin(piles.iter().filter(|pile| !pile.files.is_empty()).count());
    let stored = workers.mark_all(&piles, &|| watcher.tick())?;
    let results = output::Results {
        piles,
        stored,
        unmatched,
    };
    let mut summary = output::write(job, &store, results)?;
    if let Some(Err(error)) = grader.lessons.marker.get() {
        summary
            .warnings
            .push(format!("no lesson could be marked: {error}"));
    }
    Ok(summary)
}
