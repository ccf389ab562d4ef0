//! The marks in the form that the roster's own gradebook imports.

use super::naming::System;
use super::table::{number, to_csv};
use crate::worksheet::class::{Roster, Student};

/// Where a roster came from, with the places of the columns that matter there.
#[derive(Clone, Copy)]
pub(super) enum Origin {
    Canvas {
        id: usize,
        /// `Section`, which must be the last column before the marks.
        last: Option<usize>,
    },
    /// The grading worksheet of one Moodle assignment.
    MoodleWorksheet {
        identifier: usize,
        grade: usize,
        maximum: Option<usize>,
        status: Option<usize>,
    },
    Brightspace,
    /// Moodle's gradebook and Blackboard take any new column beside those that say who is who.
    Other,
}

const END_OF_LINE: &str = "End-of-Line Indicator";

fn column(roster: &Roster, heading: &str) -> Option<usize> {
    (roster.headings.iter()).position(|it| it.eq_ignore_ascii_case(heading))
}

fn cell(student: &Student, column: usize) -> &str {
    student.cells.get(column).map_or("", String::as_str)
}

impl Origin {
    pub fn of(roster: &Roster) -> Self {
        let column = |heading| column(roster, heading);
        if let (Some(id), Some(_)) = (
            column("ID"),
            column("SIS Login ID").or(column("Student").and(column("Section"))),
        ) {
            let last = column("Section");
            Self::Canvas { id, last }
        } else if let (Some(identifier), Some(grade)) = (column("Identifier"), column("Grade")) {
            Self::MoodleWorksheet {
                identifier,
                grade,
                maximum: column("Maximum grade"),
                status: column("Status"),
            }
        } else if column(END_OF_LINE).or(column("OrgDefinedId")).is_some() {
            Self::Brightspace
        } else {
            Self::Other
        }
    }

    /// The system whose file names hold [`Origin::number_of`].
    pub fn system(self) -> Option<System> {
        match self {
            Self::Canvas { .. } => Some(System::Canvas),
            Self::MoodleWorksheet { .. } => Some(System::Moodle),
            _ => None,
        }
    }

    pub fn number_of(self, student: &Student) -> Option<String> {
        let (Self::Canvas { id: column, .. }
        | Self::MoodleWorksheet {
            identifier: column, ..
        }) = self
        else {
            return None;
        };
        Some(cell(student, column).replace(|c: char| !c.is_ascii_digit(), ""))
    }

    /// Moodle's zip does not say who was late, but its worksheet does.
    pub fn says_late(self, student: &Student) -> bool {
        let Self::MoodleWorksheet {
            status: Some(status),
            ..
        } = self
        else {
            return false;
        };
        cell(student, status)
            .split([' ', '-'])
            .any(|word| word == "late")
    }
}

/// `shares` has the part of `out_of` that each student earned, unless that is not known.
pub(super) fn write(roster: &Roster, title: &str, out_of: f64, shares: &[Option<f64>]) -> Vec<u8> {
    let origin = Origin::of(roster);
    let mut kept = [&roster.name_columns[..], &roster.id_columns].concat();
    kept.sort();
    kept.dedup();
    // The column of an assignment that exists has its number or its points after the title.
    let is_titled = |heading: &&String| {
        let rest = heading.strip_prefix(title);
        rest.is_some_and(|rest| {
            [" (", " [", " Points Grade"]
                .iter()
                .any(|it| rest.starts_with(it))
        })
    };
    let existing = roster.headings.iter().find(is_titled).cloned();
    let mut added = vec![existing.clone().unwrap_or(title.to_owned())];
    match origin {
        Origin::Canvas {
            last: Some(last), ..
        } => kept = (0..=last).collect(),
        // Its other columns hold feedback, which an import would write over.
        Origin::MoodleWorksheet {
            identifier, grade, ..
        } => {
            let modified = column(roster, "Last modified (grade)");
            kept.extend([identifier, grade].into_iter().chain(modified));
            kept.sort();
            kept.dedup();
            added.clear();
        }
        Origin::Brightspace => {
            kept = Vec::from_iter(
                ["OrgDefinedId", "Username"]
                    .iter()
                    .filter_map(|it| column(roster, it)),
            );
            added = vec![format!("{title} Points Grade"), END_OF_LINE.to_owned()];
        }
        _ => {}
    }
    let is_plain = roster.headings.is_empty();
    let mut headings = match is_plain {
        true => vec!["Name".to_owned(), "ID".to_owned()],
        false => Vec::from_iter(kept.iter().map(|&it| roster.headings[it].clone())),
    };
    let mut rows = Vec::new();
    if let Origin::Canvas { .. } = origin {
        let mut row = vec![String::new(); headings.len()];
        row[0] = "Points Possible".to_owned();
        rows.push([row, vec![number(out_of)]].concat());
    }
    headings.extend(added);
    for (student, share) in roster.students.iter().zip(shares) {
        let mark = |out_of: f64| share.map(|share| number(share * out_of));
        let mut row = match is_plain {
            true => vec![student.name.clone(), student.id.clone()],
            false => Vec::from_iter(kept.iter().map(|&it| cell(student, it).to_owned())),
        };
        if let Origin::MoodleWorksheet { grade, maximum, .. } = origin {
            let maximum = maximum.and_then(|it| cell(student, it).replace(',', ".").parse().ok());
            let place = kept.partition_point(|&column| column < grade);
            row[place] = mark(maximum.unwrap_or(out_of)).unwrap_or_default();
        } else {
            row.push(mark(out_of).unwrap_or_default());
            row.extend(matches!(origin, Origin::Brightspace).then(|| "#".to_owned()));
        }
        rows.push(row);
    }
    to_csv(headings, rows, false)
}
