//! The section of each student, for a class that meets in several.

use std::collections::BTreeMap;

use super::columns::position;
use super::headings::{Meaning, rank};
use super::row::ListRow;
use super::{Roster, Student};
use hanoi_lab_core::{Error, Result, words};

impl Roster {
    fn usual_section_column(&self) -> Option<usize> {
        let headings = self.headings.iter().enumerate();
        let found =
            headings.filter_map(|(column, text)| Some((rank(text, Meaning::Section)?, column)));
        found.min().map(|(_, column)| column)
    }

    /// Whether a column that is headed as sections has more than one.
    pub fn has_several_sections(&self) -> bool {
        self.usual_section_column().is_some_and(|column| {
            let mut pairs = self.students.windows(2);
            pairs.any(|pair| pair[0].cells.get(column) != pair[1].cells.get(column))
        })
    }

    /// Gives each student a section, from the column that is `wanted` or else is headed as one.
    pub fn read_sections(&mut self, wanted: Option<&str>) -> Result<()> {
        let header = ListRow {
            line: 0,
            cells: self.headings.clone(),
            typed: None,
        };
        let column = match wanted {
            Some(wanted) => position(wanted, &header),
            None => self.usual_section_column(),
        };
        let column = column.ok_or_else(|| {
            let cause = match wanted {
                Some(wanted) => format!("the roster has no column `{wanted}`"),
                None => "the roster has no column of sections".to_owned(),
            };
            let headings = words::shortened(&header.filled().join(", "), 200);
            Error::new(cause).with_hint(match headings.is_empty() {
                true => "give it the headings `Name,Section`, and each student a section".into(),
                false => format!("name one with --section-column; the headings are: {headings}"),
            })
        })?;
        for student in &mut self.students {
            let cell = student.cells.get(column).filter(|cell| !cell.is_empty());
            student.section = cell.cloned().ok_or_else(|| {
                Error::new(format!("{} is in no section", student.name))
                    .at(&student.place)
                    .with_hint(format!("fill in column {}", column + 1))
            })?;
        }
        Ok(())
    }
}

/// The students of each section, with `Lab 9` before `Lab 10`. If none were read, all are in one.
pub fn by_section(students: &[Student]) -> Vec<Vec<&Student>> {
    let mut sections = BTreeMap::<_, Vec<_>>::new();
    for student in students {
        let name = student.section.to_lowercase();
        sections
            .entry((name.len(), name))
            .or_default()
            .push(student);
    }
    sections.into_values().collect()
}
