//! The lessons. Each is one Markdown file in notebooks/source, from which come the student's
//! notebook, the instructor's, and the kernel's checks; docs/lessons.md describes the format.

mod checks;
pub(crate) mod code;
#[cfg(feature = "worksheet")]
pub(crate) mod export;
pub(crate) mod handout;
mod lesson;
mod medium;
mod notebook;
mod outcome;
mod own;
mod parse;
#[cfg(feature = "worksheet")]
pub(crate) mod site;
mod source;
mod starter;
pub(crate) mod tasks;

pub(crate) use lesson::{Exercise, Form, Lesson, PROGRESS_COMMAND, Work};
pub(crate) use notebook::text_of;
pub(crate) use outcome::CellRun;
pub(crate) use source::Source;

use include_dir::{Dir, include_dir};

use crate::Result;

/// What `hanoi lesson --new` writes.
pub(crate) const EXAMPLE: &str = include_str!("assets/example.md");

static NOTEBOOKS: Dir = include_dir!("$CARGO_MANIFEST_DIR/notebooks");

/// The name and the text of each lesson, in order.
pub(crate) fn sources() -> impl Iterator<Item = (&'static str, &'static [u8])> {
    let files = NOTEBOOKS.get_dir("source").into_iter().flat_map(Dir::files);
    files.filter_map(|file| {
        let name = file.path().file_name()?.to_str()?.strip_suffix(".md")?;
        // Editors keep their own files beside a lesson, under names like `.#01-play.md`.
        (!name.starts_with('.')).then_some((name, file.contents()))
    })
}

/// The sources that this program embeds, in order.
pub(crate) fn built_in() -> Vec<Source> {
    let source = |(name, bytes)| {
        let file = format!("notebooks/source/{name}.md");
        Source::new(&file, &String::from_utf8_lossy(bytes))
    };
    sources().map(source).collect()
}

/// The lessons that this program embeds, in order.
pub(crate) fn lessons(form: Form) -> Result<Vec<Lesson>> {
    course(&built_in(), form)
}

/// The lessons of `sources`, each with a link to the next.
pub(crate) fn course(sources: &[Source], form: Form) -> Result<Vec<Lesson>> {
    own::check(sources)?;
    let lessons = sources.iter().map(|source| parse::lesson(source, form));
    let mut lessons = lessons.collect::<Result<Vec<_>>>()?;
    for place in 0..lessons.len() {
        let (lesson, later) = lessons[place..].split_at_mut(1);
        lesson[0].add_ending(later.first());
    }
    Ok(lessons)
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn every_lesson_has_a_title_and_every_exercise_its_own_id_and_hints() {
        for form in [Form::Student, Form::Instructor] {
            let lessons = lessons(form).unwrap();
            assert_eq!(lessons.len(), 8);
            let mut ids = HashSet::new();
            for lesson in &lessons {
                assert!(lesson.cells[0].text.starts_with("# "));
                for exercise in &lesson.exercises {
                    assert!(ids.insert(&exercise.id), "{}", exercise.id);
                    assert!(exercise.hints.len() >= 2, "{}", exercise.id);
                }
            }
        }
    }
}
