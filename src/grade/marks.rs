//! A student's total: what was computed, with all that the teacher has entered or overridden.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::assignment::Assignment;
use super::matching::id_key;
use super::sorting::Pile;
use super::table::{Layout, Row, Table, number};
use super::work::{Item, Part, Standing, Work};
use crate::check::Outcome;
use crate::view::Panel;
use crate::worksheet::class::Student;
use crate::{Result, digest, words};

/// The most of an answer that a cell holds.
const CELL_LENGTH: usize = 2_000;

static MARKS: Layout = Layout {
    file: "marks.csv",
    columns: &[
        "name",
        "id",
        "score",
        "out_of",
        "diagnosis",
        "status",
        "comment",
        "computed",
        "notes",
        "feedback",
    ],
    keys: |row| keys(row, &[]),
    is_edited: |row| !row.get("comment").is_empty() || own_score(row).is_ok_and(|it| it.is_some()),
};

static QUESTIONS: Layout = Layout {
    file: "questions.csv",
    columns: &[
        "part", "item", "name", "id", "answer", "result", "computed", "out_of", "mark", "comment",
        "version",
    ],
    keys: |row| keys(row, &[row.get("part"), row.get("item")]),
    is_edited: |row| !row.get("mark").is_empty() || !row.get("comment").is_empty(),
};

/// A spreadsheet may spoil either a long ID or a foreign name, so a row is found by each.
fn keys(row: &Row, rest: &[&str]) -> Vec<Vec<String>> {
    let key = |who: [&str; 2]| Vec::from_iter(who.iter().chain(rest).map(|it| (*it).to_owned()));
    vec![
        key(["id", &id_key(row.get("id"))]),
        key(["name", row.get("name")]),
    ]
}

fn find<'t>(table: &'t Table, student: &Student, rest: &[&str]) -> Option<Row<'t>> {
    let find = |who: [&str; 2]| table.find(&[&who[..], rest].concat());
    let by_id = (!student.id.is_empty()).then(|| find(["id", &id_key(&student.id)]));
    by_id.flatten().or_else(|| find(["name", &student.label]))
}

/// The name that the tables use. Only an ID or a number tells two of one name apart.
fn name_of(student: &Student) -> String {
    if student.id.is_empty() {
        &student.label
    } else {
        &student.name
    }
    .clone()
}

/// The score that the teacher has put in place of ours.
fn own_score(row: &Row) -> Result<Option<f64>> {
    let computed = row.number("computed").unwrap_or_default();
    Ok(row
        .number("score")?
        .filter(|&score| Some(score) != computed))
}

pub(super) struct MarkedItem {
    pub item: Item,
    /// The teacher gave its mark.
    pub is_by_teacher: bool,
    pub comment: String,
}

pub(super) struct MarkedPart {
    pub name: String,
    pub title: String,
    pub items: Vec<MarkedItem>,
    pub counts: bool,
}

#[derive(Default)]
pub(super) struct Marked {
    pub parts: Vec<MarkedPart>,
    /// The titles of the parts that were set and not handed in.
    pub lacking: Vec<String>,
    pub score: f64,
    pub out_of: f64,
    pub is_missing: bool,
    pub is_late: bool,
    pub is_repeated: bool,
    /// The teacher has yet to mark something that counts.
    pub is_waiting: bool,
    pub is_overridden: bool,
    pub comment: String,
    /// For the teacher.
    pub notes: Vec<String>,
}

impl Marked {
    pub fn counted(&self) -> impl Iterator<Item = (&MarkedPart, &MarkedItem)> {
        let parts = self.parts.iter().filter(|part| part.counts);
        parts.flat_map(|part| part.items.iter().map(move |item| (part, item)))
    }

    /// The part of the whole that was earned, if that is ready for a gradebook.
    pub fn share(&self) -> Option<f64> {
        let is_known = self.is_overridden || !(self.is_missing || self.is_waiting);
        (is_known && self.out_of > 0.0).then(|| self.score / self.out_of)
    }

    pub fn status(&self) -> String {
        if self.is_missing {
            return "missing".to_owned();
        }
        let words = [
            (self.is_waiting, "to read"),
            (!self.is_waiting, "marked"),
            (self.is_late, "late"),
            (self.is_repeated, "handed in twice"),
            (self.is_overridden, "overridden"),
        ];
        Vec::from_iter(words.iter().filter(|it| it.0).map(|it| it.1)).join("; ")
    }
}

/// The two tables of marks: as the teacher left them, and as they are to be written.
pub(super) struct Book {
    marks: Table,
    questions: Table,
    mark_rows: Vec<Vec<String>>,
    /// By part and place, so that the answers to a question stand together.
    question_rows: BTreeMap<(String, usize), Vec<Vec<String>>>,
}

impl Book {
    pub fn read(folder: &Path) -> Result<Self> {
        let marks = Table::read(folder, &MARKS)?;
        let questions = Table::read(folder, &QUESTIONS)?;
        marks.rows().try_for_each(|row| own_score(&row).map(drop))?;
        questions
            .rows()
            .try_for_each(|row| row.number("mark").map(drop))?;
        Ok(Self {
            marks,
            questions,
            mark_rows: Vec::new(),
            question_rows: BTreeMap::new(),
        })
    }

    fn settle_part(
        &mut self,
        student: &Student,
        part: Part,
        counts: bool,
        notes: &mut Vec<String>,
    ) -> Result<MarkedPart> {
        let mut items = Vec::new();
        for (place, mut item) in part.items.into_iter().enumerate() {
            let old = find(&self.questions, student, &[&part.name, &item.id]);
            let typed = |heading| old.map_or("", |row| row.get(heading)).to_owned();
            let mark = old.map_or(Ok(None), |row| row.number("mark"))?;
            // The letter keeps a spreadsheet from taking it for a number.
            let current = format!("v{}", digest::name(&item.answer, 4));
            let version = Some(typed("version")).filter(|it| mark.is_some() && !it.is_empty());
            let version = version.unwrap_or(current.clone());
            if version != current {
                notes.push(format!("{} has changed since you marked it", item.title));
            }
            let answer = if item.is_code {
                &part.file
            } else {
                &item.answer
            };
            let cells = vec![
                part.name.clone(),
                item.id.clone(),
                name_of(student),
                student.id.clone(),
                words::shortened(answer, CELL_LENGTH),
                item.standing.word().to_owned(),
                number(item.earned),
                number(item.out_of),
                mark.map(|it| it.to_string()).unwrap_or_default(),
                typed("comment"),
                version,
            ];
            if counts {
                let rows = self.question_rows.entry((part.name.clone(), place));
                rows.or_default().push(self.questions.carry(old, cells));
            }
            item.earned = mark.unwrap_or(item.earned);
            if mark.is_some_and(|mark| mark >= item.out_of && mark > 0.0) {
                item.misconception = None;
                item.panel = None;
            }
            items.push(MarkedItem {
                item,
                is_by_teacher: mark.is_some(),
                comment: typed("comment"),
            });
        }
        Ok(MarkedPart {
            name: part.name,
            title: part.title,
            items,
            counts,
        })
    }

    /// Works out a student's total, and adds their rows. `scale` is what the whole is to be worth.
    pub fn settle(
        &mut self,
        student: &Student,
        pile: &Pile,
        mut work: Work,
        assignment: &Assignment,
        scale: Option<f64>,
    ) -> Result<Marked> {
        let is_replaced = assignment.is_replaced_by(&work);
        let lacking = assignment.parts.iter().filter(|_| !is_replaced);
        let lacking =
            Vec::from_iter(lacking.filter(|it| work.parts.iter().all(|part| part.name != it.name)));
        let counts = |name: &str| is_replaced || assignment.has(name) || name == UNREAD;
        let mut marked = Marked {
            is_missing: pile.files.is_empty(),
            is_late: pile.is_late,
            is_repeated: pile.is_repeated || work.repeated.iter().any(|name| counts(name)),
            lacking: lacking.iter().map(|it| it.title.clone()).collect(),
            notes: pile.notes.clone(),
            ..Marked::default()
        };
        // What is lacking may be in a file that could not be read, or that was taken for another.
        if !marked.is_missing
            && (work.parts.is_empty() || !lacking.is_empty() && !work.unread.is_empty())
        {
            marked.notes.extend(
                work.unread
                    .iter()
                    .map(|it| format!("{}: {}", it.file, it.reason)),
            );
            work.parts.push(unread_part(pile));
        }
        for part in work.parts {
            let counts = counts(&part.name);
            marked
                .notes
                .extend(part.notes.iter().filter(|_| counts).cloned());
            marked
                .notes
                .extend((!counts).then(|| format!("{} is not counted", part.name)));
            let part = self.settle_part(student, part, counts, &mut marked.notes)?;
            marked.parts.push(part);
        }
        if !marked.is_missing {
            (marked.notes).extend(
                lacking
                    .iter()
                    .map(|it| format!("{} was not found", it.name)),
            );
        }
        let sum =
            |value: fn(&Item) -> f64| marked.counted().map(|(_, it)| value(&it.item)).sum::<f64>();
        let out_of = sum(|it| it.out_of) + lacking.iter().map(|it| it.out_of).sum::<f64>();
        let factor = scale
            .filter(|_| out_of > 0.0)
            .map_or(1.0, |scale| scale / out_of);
        let computed = sum(|it| it.earned) * factor;
        let old = find(&self.marks, student, &[]);
        let own = old.map_or(Ok(None), |row| own_score(&row))?;
        let is_waiting =
            (marked.counted()).any(|(_, it)| it.item.needs_teacher() && !it.is_by_teacher);
        marked.is_waiting = is_waiting && own.is_none();
        marked.is_overridden = own.is_some();
        marked.score = own.unwrap_or(computed);
        marked.out_of = scale.unwrap_or(out_of);
        marked.comment = old.map_or("", |row| row.get("comment")).to_owned();
        let mut diagnoses = Vec::new();
        for found in marked
            .counted()
            .filter_map(|(_, it)| it.item.misconception.as_ref())
        {
            diagnoses.extend((!diagnoses.contains(&&*found.id)).then_some(&*found.id));
        }
        let cells = vec![
            name_of(student),
            student.id.clone(),
            own.map_or(number(computed), |own| own.to_string()),
            number(marked.out_of),
            diagnoses.join("; "),
            marked.status(),
            marked.comment.clone(),
            number(computed),
            marked.notes.join("; "),
            String::new(),
        ];
        self.mark_rows.push(self.marks.carry(old, cells));
        Ok(marked)
    }

    /// Names the page of the student who was settled last.
    pub fn link(&mut self, page: &str) {
        let last = self
            .mark_rows
            .last_mut()
            .expect("a student has been settled");
        last[MARKS.columns.len() - 1] = page.to_owned();
    }

    /// A sentence on each row of the teacher's that belongs to nothing now.
    pub fn left_over(&self) -> Vec<String> {
        let rows = self.marks.left_over().chain(self.questions.left_over());
        let note = |row: Row| {
            format!(
                "{}: what you entered for {} is kept, but does not count now",
                row.place(),
                row.get("name")
            )
        };
        rows.map(note).collect()
    }

    pub fn files(self) -> [(PathBuf, Vec<u8>); 2] {
        let questions = self.question_rows.into_values().flatten().collect();
        [
            self.marks.next(self.mark_rows),
            self.questions.next(questions),
        ]
    }
}

pub(super) const UNREAD: &str = "unread";

/// Stands for the files that only the teacher can read, so that there is a row to mark them in.
fn unread_part(pile: &Pile) -> Part {
    let names = Vec::from_iter(pile.files.iter().map(|(_, path)| &**path));
    let panel = Panel::new(
        Outcome::Unreadable,
        "Some of your work could not be checked by the computer.",
    );
    let item = Item {
        id: "files".to_owned(),
        title: "Files".to_owned(),
        standing: Standing::ToRead,
        panel: Some(panel),
        ..Item::default()
    };
    Part {
        name: UNREAD.to_owned(),
        title: "What you handed in".to_owned(),
        file: String::new(),
        items: vec![item.with_answer(&names.join("\n"))],
        notes: Vec::new(),
    }
}
