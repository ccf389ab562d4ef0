//! Finding the answers in a notebook, whatever has happened to its cells. Outputs are never read.

use std::collections::BTreeMap;

use serde_json::Value;

use super::{items, released};
use crate::course::tasks::Task;
use crate::course::{Exercise, Lesson, Work, text_of};
use crate::{Error, Result, files, words};

const MAX_CELLS: usize = 2_000;
/// Of more copies of one answer, the last are tried.
const MAX_COPIES: usize = 5;

pub(super) struct Notebook {
    cells: Vec<Cell>,
    /// What its metadata says of its lesson. The first release wrote nothing there.
    about: Value,
}

struct Cell {
    id: String,
    text: String,
    is_code: bool,
    /// It was handed out to be read, so nothing in it is the student's.
    is_prose: bool,
}

/// What a student has written in a lesson.
#[derive(Default)]
pub(super) struct Answers {
    /// By the id of its task, each different answer.
    pub tries: BTreeMap<String, Vec<String>>,
    /// Cells of Rust, which may hold what an exercise's function calls.
    pub code: Vec<String>,
    pub is_released: bool,
}

impl Cell {
    fn new(json: &Value) -> Self {
        let text = text_of(&json["source"]).replace("\r\n", "\n");
        let is_code = json["cell_type"] == "code";
        let tags = json["metadata"]["tags"].as_array().into_iter().flatten();
        let id = json["id"].as_str().or(json["metadata"]["id"].as_str());
        // Someone who turns code into Markdown may put a fence round it.
        let lines = text.lines().filter(|it| is_code || !it.starts_with("```"));
        Self {
            id: id.unwrap_or_default().to_owned(),
            text: Vec::from_iter(lines).join("\n").replace('\u{a0}', " "),
            is_code,
            is_prose: tags.into_iter().any(|tag| tag == "hint"),
        }
    }
}

impl Notebook {
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        let json: Value = serde_json::from_str(&files::decode(bytes))
            .map_err(|cause| Error::new(format!("the notebook is damaged: {cause}")))?;
        let cells = json["cells"].as_array().map_or(&[][..], Vec::as_slice);
        if cells.len() > MAX_CELLS {
            return Err(Error::new(format!("it has over {MAX_CELLS} cells")));
        }
        Ok(Self {
            cells: cells.iter().map(Cell::new).collect(),
            about: json["metadata"]["hanoi"].clone(),
        })
    }

    /// The lesson that it says it is, or else the one that it has most of.
    pub fn lesson<'l>(&self, lessons: impl Iterator<Item = &'l Lesson>) -> Result<&'l Lesson> {
        let hint = "name that lesson's source with --lesson FILE";
        if let Some(name) = self.about["lesson"].as_str() {
            let has_own_checks = !self.about["checks"].is_null();
            let mut lessons = lessons.filter(|it| it.source.is_own || !has_own_checks);
            return lessons.find(|lesson| lesson.name == name).ok_or_else(|| {
                let cause = format!("it is a teacher's lesson, `{}`", words::shortened(name, 60));
                Error::new(cause).with_hint(hint)
            });
        }
        let likeness = |lesson: &Lesson| {
            let cells = self.cells.iter();
            let known = cells.filter(|cell| {
                cell.text.starts_with(&format!("# {}", lesson.title()))
                    || lesson.gives(&cell.text)
                    || released::prose(lesson, &cell.text).is_some()
                    || lesson
                        .exercises
                        .iter()
                        .any(|it| it.labels(&cell.text) || defines(cell, it))
                    || released::cells(lesson).any(|it| it.has_check_in(&cell.text))
            });
            known.count()
        };
        let best = lessons
            .map(|it| (likeness(it), it))
            .max_by_key(|(likeness, _)| *likeness);
        let best = best.filter(|(likeness, _)| *likeness > 0).map(|(_, it)| it);
        best.ok_or_else(|| Error::new("it is not the notebook of a known lesson").with_hint(hint))
    }

    pub fn answers(&self, lesson: &Lesson) -> Answers {
        let is_labelled = |cell: &Cell| {
            (lesson.exercises.iter()).any(|it| it.labels(&cell.text) || it.cell_id() == cell.id)
        };
        let mut answers = Answers {
            is_released: self.about.is_null() && !self.cells.iter().any(is_labelled),
            ..Answers::default()
        };
        let tasks = lesson.tasks();
        // The written answer that a cell of the student's own would be part of.
        let mut open = None;
        for cell in self.cells.iter().filter(|cell| !cell.is_prose) {
            let released = released::cells(lesson).filter(|_| answers.is_released);
            let former = released.filter(|it| it.cell == cell.id || it.has_check_in(&cell.text));
            let former = Vec::from_iter(former.map(|it| &*it.task));
            let is_for = |task: &Task| former.contains(&&*task.id) || cell.id == task.id;
            let prose = released::prose(lesson, &cell.text);
            if lesson.gives(&cell.text) || prose.is_some() {
                let mut written = tasks.iter().filter(|task| task.exercise.is_none());
                let next = written.find(|task| {
                    task.question.trim() == cell.text.trim()
                        || prose.is_some_and(|it| it.asks == task.id)
                });
                open = next.or(open.filter(|_| cell.is_code));
                continue;
            }
            let mut is_exercise = false;
            for (task, exercise) in tasks.iter().filter_map(|it| Some((it, it.exercise?))) {
                for answer in answers_to(exercise, cell, lesson, is_for(task)) {
                    answers.add(task, answer);
                    is_exercise = true;
                }
            }
            let written = tasks.iter().find(|it| it.exercise.is_none() && is_for(it));
            // Cells that were handed out are numbered, and a student's own are not.
            if written.is_some() || is_exercise || cell.id.starts_with("cell-") && !cell.is_code {
                open = written;
            }
            match open.filter(|_| !cell.is_code || written.is_some()) {
                Some(task) => answers.add(task, without_prompt(&cell.text)),
                None if cell.is_code || is_exercise => answers.code.push(cell.text.clone()),
                None => {}
            }
        }
        answers
    }
}

fn defines(cell: &Cell, exercise: &Exercise) -> bool {
    let asked = exercise.asked_for();
    asked.is_some_and(|asked| items::defines(&cell.text, &asked.name))
}

/// What a cell may hold for an exercise. `was_its_cell` is for a notebook of the first release.
fn answers_to(
    exercise: &Exercise,
    cell: &Cell,
    lesson: &Lesson,
    was_its_cell: bool,
) -> Vec<String> {
    let is_its_cell = exercise.labels(&cell.text) || cell.id == exercise.cell_id();
    if exercise.work == Work::Function {
        let has_it = is_its_cell || was_its_cell || defines(cell, exercise);
        return Vec::from_iter(has_it.then(|| cell.text.clone()));
    }
    if was_its_cell {
        return Vec::from_iter(released::answer_in(&cell.text));
    }
    if !is_its_cell {
        return Vec::new();
    }
    // Cells that are merged have an empty line between them.
    let paragraph = cell.text.split("\n\n").find(|it| exercise.labels(it));
    let mut others = lesson.exercises.iter().filter(|it| it.id != exercise.id);
    let is_shared = paragraph.is_some() && others.any(|it| it.labels(&cell.text));
    let texts = paragraph
        .into_iter()
        .chain((!is_shared).then_some(&*cell.text));
    Vec::from_iter(texts.map(|text| exercise.without_label(text)))
}

fn without_prompt(text: &str) -> String {
    let prompts = [
        "**Your answer:**",
        "*double-click here and write it.*",
        "Your answer:",
    ];
    let text = (prompts.iter()).fold(text.to_owned(), |text, it| text.replacen(it, "", 1));
    text.trim().to_owned()
}

impl Answers {
    /// Leaves out an answer that is not begun.
    pub fn add(&mut self, task: &Task, answer: String) {
        let is_function = task.exercise.is_some_and(|it| it.work == Work::Function);
        let is_untouched = match is_function {
            true => {
                items::is_same_code(&answer, task.cell)
                    || task.python_starter.map(str::trim) == Some(answer.trim())
            }
            false => ["?", "T(n) = ?"].contains(&answer.trim()),
        };
        if is_untouched || answer.trim().is_empty() {
            return;
        }
        let tries = self.tries.entry(task.id.clone()).or_default();
        tries.retain(|old| *old != answer);
        tries.push(answer);
        if task.exercise.is_some() && tries.len() > MAX_COPIES {
            tries.remove(0);
        }
    }

    pub fn to(&self, task: &Task) -> &[String] {
        self.tries.get(&task.id).map_or(&[], Vec::as_slice)
    }
}
