//! Marking lessons: notebooks, and the work that the site saves.
//!
//! No kernel is started. Typed answers and Python go to the site's `engine`; a notebook's functions
//! are compiled with their checks (`rust`).

mod attempt;
mod engine;
mod items;
mod notebook;
mod released;
mod rust;

use std::collections::BTreeMap;
use std::sync::OnceLock;
use std::time::Duration;

use super::saved::SavedBox;
use super::work::{Item, Part, Standing, Work};
use crate::course::site::to_html;
use crate::course::{self, Lesson};
use crate::lab::marker::Marker;
use crate::lab::{Cache, Progress};
use crate::{Error, Result, words};
use attempt::Attempt;
use engine::Engine;
use notebook::{Answers, Notebook};

/// The site saves its playground as if it were a lesson.
const PLAYGROUND: &str = "playground";

pub(super) struct Lessons<'g> {
    pub all: &'g [Lesson],
    pub written_points: f64,
    pub is_sandboxed: bool,
    pub time: Duration,
    pub progress: &'g (dyn Progress + Sync),
    /// It is compiled when the first lesson needs it.
    pub marker: OnceLock<Result<Marker>>,
}

impl Lessons<'_> {
    pub fn mark_notebook(&self, bytes: &[u8], file: &str, work: &mut Work) -> Result<()> {
        let notebook = Notebook::parse(bytes)?;
        let lesson = notebook.lesson(self.all.iter())?;
        self.mark(lesson, &notebook.answers(lesson), file, work, |it| {
            it.mark_notebook()
        })
    }

    pub fn mark_page(
        &self,
        name: &str,
        boxes: &BTreeMap<String, SavedBox>,
        file: &str,
        work: &mut Work,
    ) -> Result<()> {
        if name == PLAYGROUND {
            return Ok(());
        }
        let lesson = self
            .all
            .iter()
            .find(|lesson| lesson.name == name)
            .ok_or_else(|| {
                Error::new(format!(
                    "it holds a teacher's lesson, `{}`",
                    words::shortened(name, 60)
                ))
                .with_hint("name that lesson's source with --lesson FILE")
            })?;
        let lesson = lesson.on_page()?;
        let mut answers = Answers::default();
        for task in lesson.tasks() {
            (boxes.get(&task.id).into_iter()).for_each(|it| answers.add(&task, it.text.clone()));
        }
        if answers.tries.is_empty() {
            return Ok(());
        }
        self.mark(&lesson, &answers, file, work, |it| it.mark_page())
    }

    fn mark(
        &self,
        lesson: &Lesson,
        answers: &Answers,
        file: &str,
        work: &mut Work,
        judge: fn(&mut Attempt) -> Result<()>,
    ) -> Result<()> {
        let install = || install_marker(self.all, self.progress);
        let marker = self.marker.get_or_init(install).as_ref();
        let marker = marker.map_err(|error| {
            error
                .clone()
                .with_kind(hanoi_lab_core::ErrorKind::CannotStart)
        })?;
        let tasks = lesson.tasks();
        let mut attempt = Attempt {
            engine: Engine {
                marker,
                is_sandboxed: self.is_sandboxed,
                time: self.time,
            },
            lesson,
            tasks: &tasks,
            answers,
            best: BTreeMap::new(),
            is_incomplete: false,
        };
        judge(&mut attempt)?;
        work.is_incomplete |= attempt.is_incomplete;
        let instructors = lesson.for_instructor()?;
        let keys = instructors.tasks();
        let mut items = Vec::new();
        for task in &tasks {
            let mut item = attempt.best.remove(&task.id).unwrap_or_default();
            let mut key = String::new();
            match task.exercise {
                Some(exercise) => {
                    item.out_of = 1.0;
                    if exercise.work == course::Work::Answer {
                        key = format!("```\n{}\n```", exercise.solution);
                    }
                }
                None => {
                    item = item.with_answer(&answers.to(task).join("\n\n"));
                    item.out_of = self.written_points;
                    if !item.answer.is_empty() {
                        item.standing = Standing::Written;
                    }
                    key.extend(keys.iter().find(|it| it.id == task.id).map(|it| it.cell));
                }
            }
            items.push(Item {
                id: task.id.clone(),
                title: task.title.clone(),
                question: to_html(last_section(task.question))?,
                key: to_html(&key)?,
                ..item
            });
        }
        work.add(Part {
            name: lesson.name.clone(),
            title: format!("Lesson {}", lesson.title()),
            file: file.to_owned(),
            items,
            notes: Vec::new(),
        });
        Ok(())
    }
}

/// What follows the last heading of some prose, without an exercise's own title.
fn last_section(prose: &str) -> &str {
    let mut start = 0;
    let mut end = 0;
    for line in prose.split_inclusive('\n') {
        end += line.len();
        if line.starts_with('#') && line.trim_start_matches('#').starts_with(' ') {
            start = end;
        }
    }
    &prose[start..]
}

pub(crate) fn install_marker(lessons: &[Lesson], progress: &dyn Progress) -> Result<Marker> {
    Marker::install(
        &Cache::new(None)?,
        progress,
        engine::source(lessons.iter())?,
    )
}
