//! One student, and the rows of a list that only look like one.

use super::headings::{Meaning, key, means};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Student {
    pub name: String,
    /// A student number, user name or email address; empty if the list has none.
    pub id: String,
    /// Empty unless the list has a column for it.
    pub team: String,
    /// Empty unless sections were asked for.
    pub section: String,
    /// All that the student's version depends on, so its form must not change.
    pub identity: String,
    /// The name, with whatever tells two of that name apart.
    pub label: String,
    /// The file and line, for messages.
    pub place: String,
    /// The student's row, if the list has columns.
    pub cells: Vec<String>,
}

/// What a row turned out to hold.
pub(super) enum RowContent {
    Student(Student),
    /// With the reason.
    Skipped(&'static str),
}

impl RowContent {
    /// A student, unless the name shows that the row is something else.
    pub(super) fn new(name: String, id: &str, team: &str) -> Self {
        match reason_to_skip(&name, id) {
            Some(reason) => Self::Skipped(reason),
            None => Self::Student(Student {
                name,
                id: id.to_owned(),
                team: team.to_owned(),
                ..Student::default()
            }),
        }
    }
}

fn reason_to_skip(name: &str, id: &str) -> Option<&'static str> {
    const FOOTERS: [&str; 7] = [
        "total",
        "count",
        "generated",
        "exported",
        "printed",
        "note",
        "source",
    ];
    let whole = key(name);
    let first_word = name.split([' ', ':', '：']).next().unwrap_or_default();
    let first = key(first_word);
    let is_footer = (FOOTERS.contains(&first.as_str()) || means(first_word, Meaning::Labels))
        && name.contains(|c: char| c == ':' || c.is_ascii_digit())
        || first.parse::<u32>().is_ok() && whole == format!("{first}students");
    if name.chars().all(|c| "-=_.*–—`,;:| ".contains(c)) {
        Some("no name")
    } else if name.split(' ').any(is_formula_error) || ["true", "false", "0"].contains(&&*whole) {
        Some("a formula gave no name")
    } else if means(name, Meaning::TestStudent) || whole.ends_with("previewuser") {
        Some("the test student")
    } else if means(name, Meaning::Labels) || is_footer || id.is_empty() && name.starts_with("# ") {
        Some("not a student")
    } else {
        None
    }
}

/// Such as `#REF!`, `#NAME?` or `#N/A`, in any language.
pub(super) fn is_formula_error(cell: &str) -> bool {
    cell.starts_with('#')
        && !cell.contains(char::is_lowercase)
        && (cell.ends_with(['!', '?']) || cell.starts_with("#N/") || cell == "#NV")
}
