//! Whose a file is: by an ID, or else by a whole name. Anything doubtful is left to the teacher.

use std::collections::{BTreeSet, HashMap};

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::gradebook::Origin;
use super::naming::{FileLabel, System};
use crate::worksheet::class::Roster;

/// A shorter ID is as likely to be the number of an exercise, unless it is all of a name.
const SHORTEST_ID: usize = 3;
/// The most words in a name or an address.
const MAX_WORDS: usize = 12;

/// Places in the roster.
type Students = BTreeSet<usize>;

#[derive(Debug, PartialEq)]
pub(super) enum Owner {
    Student(usize),
    /// Nothing points to anyone.
    Unknown,
    /// With the reason.
    Doubtful(String),
}

pub(super) struct Matcher<'r> {
    roster: &'r Roster,
    origin: Origin,
    ids: HashMap<String, Students>,
    names: HashMap<String, Students>,
    /// By the number that the roster's own system writes into the names of files.
    numbers: HashMap<String, usize>,
}

/// In lower case and without accents, which systems and students drop freely.
fn words(text: &str) -> Vec<String> {
    let plain: String = text.nfkd().filter(|&c| !is_combining_mark(c)).collect();
    let words = plain.split(|c: char| !c.is_alphanumeric());
    Vec::from_iter(words.filter(|it| !it.is_empty()).map(str::to_lowercase))
}

/// A spreadsheet drops the zeros at the start of a number.
pub(super) fn id_key(id: &str) -> String {
    let key = words(id).concat();
    match key.trim_start_matches('0') {
        "" => key,
        rest => rest.to_owned(),
    }
}

impl<'r> Matcher<'r> {
    pub fn new(roster: &'r Roster) -> Self {
        let origin = Origin::of(roster);
        let mut matcher = Self {
            roster,
            origin,
            ids: HashMap::new(),
            names: HashMap::new(),
            numbers: HashMap::new(),
        };
        for (place, student) in roster.students.iter().enumerate() {
            let cells = roster.id_columns.iter();
            let cells = cells.filter_map(|&column| student.cells.get(column));
            for id in cells.chain([&student.id]) {
                let user = id.split('@').next().unwrap_or_default();
                for key in [id, user]
                    .map(id_key)
                    .into_iter()
                    .filter(|it| !it.is_empty())
                {
                    matcher.ids.entry(key).or_default().insert(place);
                }
            }
            // Any word may come first, as in `Lee, Ann`.
            let mut name = words(&student.name);
            for _ in 0..name.len() {
                matcher
                    .names
                    .entry(name.concat())
                    .or_default()
                    .insert(place);
                name.rotate_left(1);
            }
            (matcher.numbers).extend(origin.number_of(student).map(|number| (number, place)));
        }
        matcher
    }

    fn with_id(&self, id: &str) -> Students {
        self.ids.get(&id_key(id)).cloned().unwrap_or_default()
    }

    fn with_name(&self, name: &str) -> Students {
        let found = self.names.get(&words(name).concat());
        found.cloned().unwrap_or_default()
    }

    fn decide(&self, by_id: Students, by_name: Students) -> Owner {
        let fitting = match (by_id.is_empty(), by_name.is_empty()) {
            (false, false) => &by_id & &by_name,
            _ => &by_id | &by_name,
        };
        let listed = |students: &Students| {
            let labels = students.iter().map(|&it| &*self.roster.students[it].label);
            Vec::from_iter(labels.take(4)).join(" or ")
        };
        match Vec::from_iter(&fitting)[..] {
            [&student] => Owner::Student(student),
            [] if by_id.is_empty() => Owner::Unknown,
            [] => Owner::Doubtful(format!(
                "its ID is that of {}, but its name is that of {}",
                listed(&by_id),
                listed(&by_name)
            )),
            _ => Owner::Doubtful(format!("it could be from {}", listed(&fitting))),
        }
    }

    /// For text that is all of an ID or a name, as a person types it.
    pub fn exactly(&self, text: &str) -> Owner {
        let mut students = self.roster.students.iter();
        match students.position(|student| student.label == text.trim()) {
            Some(student) => Owner::Student(student),
            None => self.decide(self.with_id(text), self.with_name(text)),
        }
    }

    pub fn by_label(&self, label: &FileLabel) -> Owner {
        if self.origin.system() == Some(label.system) {
            // Another number is another person, even one of the same name.
            let unlisted = || Owner::Doubtful(format!("{} is not on the roster", label.number));
            let found = self.numbers.get(&label.number);
            return found.map_or_else(unlisted, |&student| Owner::Student(student));
        }
        match label.system {
            System::Canvas => self.decide(self.with_id(&label.number), self.with_name(&label.who)),
            // Its number is for one assignment, and may be some other student's ID by chance.
            System::Moodle => match self.decide(Students::new(), self.with_name(&label.who)) {
                Owner::Unknown => self.by_user_and_name(&label.who),
                owner => owner,
            },
            System::Blackboard => {
                let ends = label.who.match_indices('_').map(|(at, _)| &label.who[at..]);
                let by_id = ends
                    .map(|user| self.with_id(user))
                    .find(|it| !it.is_empty());
                self.decide(by_id.unwrap_or_default(), Students::new())
            }
        }
    }

    /// Some sites put the user name before the name.
    fn by_user_and_name(&self, text: &str) -> Owner {
        let (user, _) = text.split_once(' ').unwrap_or_default();
        self.decide(self.with_id(user), Students::new())
    }

    /// For a path that a person, or a system with no pattern, has made.
    pub fn by_words(&self, path: &str) -> Owner {
        let stem = path
            .rsplit_once('.')
            .filter(|(_, ending)| !ending.contains('/'));
        let (mut by_id, mut by_name) = (Students::new(), Students::new());
        for part in stem.map_or(path, |(stem, _)| stem).split('/') {
            let part = part.split(" - ").map(words);
            part.for_each(|words| self.search(&words, &mut by_id, &mut by_name));
        }
        self.decide(by_id, by_name)
    }

    /// Takes the longest run of words that means someone, so `Ann Lee Cho` is not `Ann Lee`.
    fn search(&self, words: &[String], by_id: &mut Students, by_name: &mut Students) {
        let mut covered = 0;
        for start in 0..words.len() {
            for end in (start.max(covered) + 1..=words.len().min(start + MAX_WORDS)).rev() {
                let run = words[start..end].concat();
                let is_whole = end - start == words.len();
                let is_joined_number = end > start + 1 && run.chars().all(|c| c.is_numeric());
                let mut ids = self.with_id(&run);
                ids.retain(|_| is_whole || run.len() >= SHORTEST_ID && !is_joined_number);
                // A name of one word, such as Max, may be an ordinary word too.
                let mut names = self.names.get(&run).cloned().unwrap_or_default();
                names.retain(|&it| {
                    start == 0 || !run.is_ascii() || self.roster.students[it].name.contains(' ')
                });
                if !(ids.is_empty() && names.is_empty()) {
                    covered = end;
                    by_id.extend(ids);
                    by_name.extend(names);
                    break;
                }
            }
        }
    }
}
