//! The notebooks of the first release, whose cells have no labels. An answer there is typed into
//! `let answer = "?";`, above a check that the student could edit, and that is therefore only
//! used to tell which exercise a copied cell belongs to.

use std::sync::LazyLock;

use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::course::code;
use crate::course::{Exercise, Lesson};
use crate::digest;

#[derive(Deserialize)]
pub(super) struct ReleasedCell {
    lesson: String,
    /// Its id in the notebook.
    pub cell: String,
    /// The id of the task that it is today.
    pub task: String,
    /// Empty unless the answer is typed.
    pub check: String,
}

/// A cell of prose, which may have been reworded since.
#[derive(Deserialize)]
pub(super) struct ReleasedProse {
    lesson: String,
    /// Of its text as a [`super::notebook::Notebook`] reads it; see [`prose`].
    digest: String,
    /// The id of the written answer that it asks for, or nothing.
    pub asks: String,
}

static CELLS: LazyLock<Vec<ReleasedCell>> =
    LazyLock::new(|| read(include_str!("assets/released.csv")));
static PROSE: LazyLock<Vec<ReleasedProse>> =
    LazyLock::new(|| read(include_str!("assets/released-prose.csv")));

fn read<T: DeserializeOwned>(table: &str) -> Vec<T> {
    let mut table = csv::Reader::from_reader(table.as_bytes());
    let rows = table.deserialize().collect::<Result<_, _>>();
    rows.expect("the table is valid")
}

pub(super) fn prose(lesson: &Lesson, text: &str) -> Option<&'static ReleasedProse> {
    let digest = digest::name(text.trim(), 6);
    let mut all = PROSE.iter().filter(|_| !lesson.source.is_own);
    all.find(|cell| cell.digest == digest && cell.lesson == lesson.name)
}

pub(super) fn cells(lesson: &Lesson) -> impl Iterator<Item = &'static ReleasedCell> {
    (CELLS.iter()).filter(|cell| cell.lesson == lesson.name && !lesson.source.is_own)
}

/// The exercise with its check as it was released, if that has changed since.
pub(super) fn as_released(lesson: &Lesson, exercise: &Exercise) -> Option<Exercise> {
    let cell = cells(lesson).find(|cell| cell.task == exercise.id)?;
    (!cell.check.is_empty() && cell.check != exercise.check.trim()).then(|| Exercise {
        id: format!("{} as released", exercise.id),
        check: cell.check.clone(),
        hints: Vec::new(),
        ..exercise.clone()
    })
}

impl ReleasedCell {
    pub fn has_check_in(&self, text: &str) -> bool {
        let squeezed = |text: &str| text.replace(char::is_whitespace, "");
        !self.check.is_empty() && squeezed(text).contains(&squeezed(&self.check))
    }
}

/// What the last `let answer` of a cell is given. It is read, and never run.
pub(super) fn answer_in(cell: &str) -> Option<String> {
    let tokens = code::tokens(cell);
    let start =
        (tokens.windows(2)).rposition(|two| [two[0].text, two[1].text] == ["let", "answer"])?;
    let rest = &tokens[start..];
    let rest = &rest[rest.iter().position(|token| token.text == "=")? + 1..];
    let length = rest
        .iter()
        .position(|it| it.text == ";" || it.text.starts_with("check_"));
    let value = &rest[..length.unwrap_or(rest.len())];
    let text = &cell[value.first()?.at.start..value.last()?.at.end];
    let raw = text.strip_prefix('r').map(|it| it.trim_matches('#'));
    let text = match raw.filter(|it| it.starts_with('"')) {
        Some(raw) => raw.to_owned(),
        None => (text.replace("\\\n", "").replace("\\n", "\n")).replace("\\\"", "\""),
    };
    // With its closing quotation mark deleted, a string runs on over the check.
    let text = text.split("\ncheck_").next()?.trim_end_matches(';');
    Some(text.trim_matches(['"', '“', '”']).to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::course::{self, Form};

    #[test]
    fn an_answer_is_read_however_it_is_quoted() {
        for (value, answer) in [
            ("\"AB\\nAC\";", "AB\nAC"),
            ("\"AB; AC\"; // mine", "AB; AC"),
            ("r#\"AB\nAC\"#;", "AB\nAC"),
            ("15;", "15"),
            ("2 * 7 + 1", "2 * 7 + 1"),
            ("\"15;", "15"),
            ("\"?\";\nlet answer: &str = \"15\";", "15"),
        ] {
            let cell = format!("let answer = {value}\ncheck_answer(answer, fewest(4))");
            assert_eq!(answer_in(&cell).unwrap(), answer);
        }
    }

    #[test]
    fn every_released_cell_is_still_a_task() {
        let mut count = 0;
        for lesson in course::lessons(Form::Student).unwrap() {
            for cell in cells(&lesson) {
                assert!(lesson.tasks().iter().any(|task| task.id == cell.task));
                count += 1;
            }
        }
        assert_eq!(count, CELLS.len());
    }
}
