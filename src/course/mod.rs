//! The lessons. Each is one Markdown file in notebooks/source, from which come the student's
//! notebook, the instructor's, and the kernel's checks; notebooks/README.md describes the format.

#[cfg(feature = "worksheet")]
pub(crate) mod export;
pub(crate) mod handout;
mod lesson;
mod notebook;
mod parse;

pub(crate) use lesson::{Exercise, Form, Lesson, PROGRESS_COMMAND, Work};
pub(crate) use notebook::text_of;

use crate::Result;

/// The files of notebooks/, each a name and its bytes, as build.rs lists them.
const FILES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/notebooks.rs"));

/// The name and the text of each lesson, in order.
pub(crate) fn sources() -> impl Iterator<Item = (&'static str, &'static [u8])> {
    FILES.iter().filter_map(|&(path, bytes)| {
        let name = path.strip_prefix("notebooks/source/")?;
        Some((name.strip_suffix(".md")?, bytes))
    })
}

/// The lessons that this program embeds, in order.
pub(crate) fn lessons(form: Form) -> Result<Vec<Lesson>> {
    let parse = |(number, (name, bytes))| {
        let lesson = parse::lesson(name, number, &String::from_utf8_lossy(bytes), form);
        lesson.map_err(|error| error.at(format!("notebooks/source/{name}.md")))
    };
    let mut lessons = (1..)
        .zip(sources())
        .map(parse)
        .collect::<Result<Vec<_>>>()?;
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
