//! A lesson as a list of the things that a student answers, for marking them.

use super::lesson::{CellKind, Exercise, Form, Lesson};
use super::parse;
use crate::Result;

pub(crate) struct Task<'l> {
    /// An exercise's own, or `written-1` and so on.
    pub id: String,
    pub title: String,
    /// The prose just above it, in Markdown.
    pub question: &'l str,
    /// Its cell as it is handed out. In the instructor's form, it holds the answer.
    pub cell: &'l str,
    /// `None` for an answer in words.
    pub exercise: Option<&'l Exercise>,
    pub python_starter: Option<&'l str>,
    pub python_solution: Option<&'l str>,
}

impl Lesson {
    pub fn tasks(&self) -> Vec<Task<'_>> {
        let mut tasks = Vec::new();
        let mut question = "";
        let mut written = 0;
        for cell in &self.cells {
            let exercise = match cell.kind {
                CellKind::Exercise(place) => Some(&self.exercises[place]),
                CellKind::Written => None,
                CellKind::Prose if cell.tags.is_empty() => {
                    question = &cell.text;
                    continue;
                }
                _ => continue,
            };
            written += usize::from(exercise.is_none());
            tasks.push(Task {
                id: exercise.map_or(format!("written-{written}"), |it| it.id.clone()),
                title: exercise.map_or(format!("Written answer {written}"), Exercise::title),
                question,
                cell: &cell.text,
                exercise,
                python_starter: cell.on_page.python.as_deref(),
                python_solution: cell.on_page.python_solution.as_deref(),
            });
        }
        tasks
    }

    /// Whether this is the text of a cell that the lesson gives, and that nobody answers in.
    pub fn gives(&self, text: &str) -> bool {
        let mut cells = self.cells.iter();
        cells.any(|cell| {
            !matches!(cell.kind, CellKind::Exercise(_) | CellKind::Written)
                && cell.text.trim() == text.trim()
        })
    }

    pub fn for_instructor(&self) -> Result<Self> {
        parse::lesson(&self.source, Form::Instructor)
    }

    /// Adds an exercise at the end, where its check can use all of the lesson's code.
    pub fn append(&mut self, exercise: Exercise) {
        self.push(CellKind::Exercise(self.exercises.len()), "", &[]);
        self.exercises.push(exercise);
    }
}
