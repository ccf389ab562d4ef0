//! Naming a file after each student.

use std::collections::HashSet;

use unicode_normalization::char::is_combining_mark;

use super::roster::Student;

/// In bytes. File systems allow 255 for a whole name, and Windows 260 letters for a whole path.
const STEM_LIMIT: usize = 80;

/// The names that are taken, in lower case, since many file systems ignore it.
#[derive(Default)]
pub struct Stems(HashSet<String>);

impl Stems {
    /// The letters and digits of a name, in any script, and nothing that a shell or a path reads.
    pub fn next_for(&mut self, student: &Student) -> String {
        let label = student.label.replace(['\'', '’'], "");
        let words = label.split(|c: char| !c.is_alphanumeric() && !is_combining_mark(c));
        let mut stem = words
            .filter(|word| !word.is_empty())
            .collect::<Vec<_>>()
            .join("-");
        stem.truncate(stem.floor_char_boundary(STEM_LIMIT));
        if stem.is_empty() {
            stem.push_str("student");
        }
        let numbered = (2..).map(|nth| format!("{stem}-{nth}"));
        let mut candidates = std::iter::once(stem.clone()).chain(numbered);
        let free = candidates.find(|stem| self.0.insert(stem.to_uppercase().to_lowercase()));
        free.expect("the numbers do not run out")
    }
}
