//! Sorting the class's files into one pile for each student.

use super::inbox::Inbox;
use super::matching::{Matcher, Owner};
use super::naming::FileLabel;
use super::saved::Saved;
use super::table::{Layout, Table};
use crate::worksheet::class::Roster;
use crate::{Error, Result};

/// What Blackboard's own note of an attempt is called. It holds any text that the student typed.
const ATTEMPT_NOTE: &str = "submission.txt";

pub(super) static UNMATCHED: Layout = Layout {
    file: "unmatched.csv",
    columns: &["file", "reason", "student"],
    keys: |row| vec![vec![row.get("file").to_owned()]],
    is_edited: |row| !row.get("student").is_empty(),
};

#[derive(Default)]
pub(super) struct Pile {
    /// Each file's place in the inbox, and the path that the student gave it.
    pub files: Vec<(usize, String)>,
    pub is_late: bool,
    /// An earlier attempt was set aside.
    pub is_repeated: bool,
    pub notes: Vec<String>,
    attempt: String,
}

pub(crate) struct Unmatched {
    pub path: String,
    pub reason: String,
}

impl Pile {
    fn add(&mut self, place: usize, path: &str, label: Option<&FileLabel>) {
        let Some(label) = label else {
            return self.files.push((place, path.to_owned()));
        };
        if label.attempt != self.attempt && !label.attempt.is_empty() {
            self.is_repeated |= !self.attempt.is_empty();
            if label.attempt < self.attempt {
                return;
            }
            self.files.retain(|_| self.attempt.is_empty());
            self.attempt = label.attempt.clone();
        }
        self.is_late |= label.is_late;
        self.files.push((place, label.own_path.clone()));
    }

    /// `due` is in the form of an attempt's time.
    fn close(&mut self, due: Option<&str>) {
        self.is_late |= due.is_some_and(|due| *self.attempt > *due);
        match &mut self.files[..] {
            [(_, path)] if path.is_empty() => *path = ATTEMPT_NOTE.to_owned(),
            _ => self.files.retain(|(_, path)| !path.is_empty()),
        }
    }
}

/// How many bytes of each path name the folders that hold everything.
fn wrapper_length(paths: &[String]) -> usize {
    let ends = paths[0].match_indices('/').map(|(at, _)| at + 1);
    let is_shared = |&end: &usize| paths.iter().all(|it| it.starts_with(&paths[0][..end]));
    ends.take_while(is_shared).last().unwrap_or(0)
}

/// The names that were typed into a sheet, or into the site.
fn typed_names(inbox: &Inbox, place: usize) -> Vec<String> {
    let path = &inbox.paths[place];
    let upload = Saved::may_be(path).then(|| inbox.uploads([(place, &**path)]).pop());
    let saved = upload.flatten().and_then(|it| Saved::read(&it)?.ok());
    saved.map(|saved| saved.names()).unwrap_or_default()
}

/// `choices` is the table in which the teacher says whose a file is.
pub(super) fn sort(
    inbox: &Inbox,
    roster: &Roster,
    choices: &Table,
    due: Option<&str>,
) -> Result<(Vec<Pile>, Vec<Unmatched>)> {
    let matcher = Matcher::new(roster);
    // A folder such as `Homework 101` says nothing, unless there is only one student's work.
    let wrapper = Some(wrapper_length(&inbox.paths)).filter(|&length| {
        let mut paths = inbox.paths.iter();
        paths.any(|path| {
            FileLabel::of(path).is_some() || matcher.by_words(&path[length..]) != Owner::Unknown
        })
    });
    let mut piles = Vec::from_iter(roster.students.iter().map(|_| Pile::default()));
    let mut unmatched = Vec::new();
    for (place, path) in inbox.paths.iter().enumerate() {
        let label = FileLabel::of(path);
        let own_path = &path[wrapper.unwrap_or(0)..];
        let mut owner = match (chosen(choices, path, &matcher)?, &label) {
            (Some(student), _) => Owner::Student(student),
            (None, Some(label)) => matcher.by_label(label),
            (None, None) => matcher.by_words(own_path),
        };
        let typed = typed_names(inbox, place).into_iter();
        let named = typed.filter_map(|name| match matcher.exactly(&name) {
            Owner::Student(student) => Some(student),
            _ => None,
        });
        let mut team = Vec::from_iter(named);
        team.sort();
        team.dedup();
        // A course system knows who handed a file in, so a typed name cannot stand in for that.
        if let (Some(&first), None) = (team.first(), &label)
            && (owner == Owner::Unknown || team.len() > 1 && matches!(owner, Owner::Doubtful(_)))
        {
            owner = Owner::Student(first);
        }
        let reason = match owner {
            Owner::Student(student) if team.len() > 1 && team.contains(&student) => {
                let note = format!("a team's sheet, with {} names", team.len());
                for &member in &team {
                    piles[member].add(place, own_path, label.as_ref());
                    piles[member].notes.push(note.clone());
                }
                continue;
            }
            Owner::Student(student) => {
                let others = team.iter().filter(|&&other| other != student);
                let note = |&it: &usize| format!("it has the name {}", roster.students[it].label);
                piles[student].notes.extend(others.map(note));
                piles[student].add(place, own_path, label.as_ref());
                continue;
            }
            Owner::Unknown => "it has no ID or whole name from the roster".to_owned(),
            Owner::Doubtful(reason) => reason,
        };
        let path = path.clone();
        unmatched.push(Unmatched { path, reason });
    }
    piles.iter_mut().for_each(|pile| pile.close(due));
    Ok((piles, unmatched))
}

fn chosen(choices: &Table, path: &str, matcher: &Matcher) -> Result<Option<usize>> {
    let Some(row) = choices
        .find(&[path])
        .filter(|it| !it.get("student").is_empty())
    else {
        return Ok(None);
    };
    let typed = row.get("student");
    let cause = match matcher.exactly(typed) {
        Owner::Student(student) => return Ok(Some(student)),
        Owner::Unknown => format!("`{typed}` is not on the roster"),
        Owner::Doubtful(_) => format!("`{typed}` fits more than one student"),
    };
    let hint = "write the student's ID, or the name as marks.csv has it";
    Err(Error::new(cause).at(row.place()).with_hint(hint))
}
