//! Who gets which version, under which file name.

use std::collections::BTreeMap;

use sha2::{Digest, Sha256};

use super::roster::{Roster, Student, by_section};
use super::stems::Stems;
use super::teams;
use crate::document::Recipient;
use crate::version::Version;
use crate::words;
use hanoi_lab_core::Result;
use hanoi_lab_core::phrases::Phrases;

/// One student's sheet.
pub(super) struct Packet {
    pub student: Student,
    pub recipient: Recipient,
    pub version: Version,
    /// What its file's name has after the activity's.
    pub stem: String,
    /// Its place in [`Plan::keys`].
    pub key: usize,
}

/// Students who share a version share its key.
pub(super) struct PlannedKey {
    pub recipient: Recipient,
    pub version: Version,
    pub stem: String,
    /// Its bookmark in the file of all keys.
    pub label: String,
}

/// A student's place in a team.
pub(super) struct Seat {
    pub team: String,
    pub roles: String,
    pub student: Student,
}

#[derive(Clone, Copy)]
pub struct TeamOptions {
    /// From 1. It decides who has which role.
    pub week: u32,
    /// One sheet for a team, and not one for each member.
    pub one_sheet: bool,
}

#[derive(Default)]
pub struct Plan {
    pub(super) packets: Vec<Packet>,
    pub(super) keys: Vec<PlannedKey>,
    pub(super) seats: Vec<Seat>,
    /// The teams that have neither three members nor four, with their sizes.
    pub odd_teams: Vec<(String, usize)>,
    pub teams: usize,
    stems: Stems,
    /// The word "Version".
    version: String,
    /// The place in `keys` of each shared version, by its number.
    shared: BTreeMap<u32, usize>,
}

impl Plan {
    fn new(phrases: &Phrases) -> Self {
        Self {
            version: phrases.get("page-version"),
            ..Self::default()
        }
    }

    /// Numbered versions with a line for the name.
    pub fn numbered(phrases: &Phrases, count: u32, seed: Option<&str>) -> Self {
        let mut plan = Self::new(phrases);
        for index in 0..count {
            let key = plan.share(index, Some(count), seed);
            let PlannedKey {
                version,
                stem,
                label,
                recipient,
            } = &plan.keys[key];
            plan.packets.push(Packet {
                student: Student {
                    name: label.clone(),
                    label: label.clone(),
                    id: (index + 1).to_string(),
                    ..Student::default()
                },
                recipient: recipient.clone(),
                version: *version,
                stem: stem.clone(),
                key,
            });
        }
        plan
    }

    /// A version for each student, or one out of `variants`. Neither depends on the other students.
    pub fn personal(
        phrases: &Phrases,
        roster: &Roster,
        variants: Option<u32>,
        seed: Option<&str>,
    ) -> Self {
        let mut plan = Self::new(phrases);
        for student in by_section(&roster.students).concat() {
            if let Some(count) = variants {
                let [a, b, c, d, ..] = draw(student, seed);
                plan.add_sharing(
                    student,
                    u32::from_be_bytes([a, b, c, d]) % count,
                    count,
                    seed,
                );
                continue;
            }
            let recipient = named(student);
            let stem = plan.stems.next_for(student);
            plan.keys.push(PlannedKey {
                recipient: recipient.clone(),
                version: Version::personal(seed.unwrap_or(""), &student.identity),
                stem: stem.clone(),
                label: student.label.clone(),
            });
            plan.add(student, recipient, stem, plan.keys.len() - 1);
        }
        plan
    }

    /// `count` versions, dealt so that their groups differ by at most one student, in the class
    /// and in each section.
    pub fn in_equal_groups(
        phrases: &Phrases,
        roster: &Roster,
        count: u32,
        seed: Option<&str>,
    ) -> Self {
        let mut plan = Self::new(phrases);
        let mut turns = (0..count).cycle();
        for section in by_section(&roster.students) {
            let mut drawn = section.clone();
            drawn.sort_by_cached_key(|student| draw(student, seed));
            let identities = drawn.into_iter().map(|student| &student.identity);
            let dealt: BTreeMap<_, _> = identities.zip(&mut turns).collect();
            for student in section {
                plan.add_sharing(student, dealt[&student.identity], count, seed);
            }
        }
        plan
    }

    /// Team by team. Teams compare answers, so they share one version unless `variants` asks for
    /// more.
    pub fn in_teams(
        phrases: &Phrases,
        roster: &Roster,
        options: TeamOptions,
        variants: Option<u32>,
        seed: Option<&str>,
    ) -> Result<Self> {
        let mut plan = Self::new(phrases);
        for (team, index) in teams::form(phrases, &roster.students, seed.unwrap_or(""))?
            .iter()
            .zip(0..)
        {
            let key = plan.share(index % variants.unwrap_or(1), variants, seed);
            let holders = team.holders(options.week);
            let recipient = |name| Recipient {
                name,
                roles: holders.map(|holder| holder.label.clone()),
                letter: None,
            };
            for &student in &team.members {
                let held = words::roles(phrases)
                    .into_iter()
                    .zip(holders)
                    .filter(|(_, holder)| *holder == student);
                let held = held.map(|([role, _], _)| role).reduce(|first, second| {
                    phrases.text("and", &[("first", &first), ("second", &second)])
                });
                plan.seats.push(Seat {
                    team: team.name.clone(),
                    roles: held.unwrap_or_default(),
                    student: student.clone(),
                });
                if !options.one_sheet {
                    let stem = plan.stems.next_for(student);
                    let name = format!("{}: {}", team.name, student.label);
                    plan.add(student, recipient(name), stem, key);
                }
            }
            if options.one_sheet {
                let whole = Student {
                    name: team.name.clone(),
                    label: team.name.clone(),
                    place: team.members[0].place.clone(),
                    ..Student::default()
                };
                let stem = plan.stems.next_for(&whole);
                plan.add(
                    &whole,
                    recipient(team.heading(phrases, options.week)),
                    stem,
                    key,
                );
            }
            plan.teams += 1;
            if !(3..=4).contains(&team.members.len()) {
                plan.odd_teams.push((team.name.clone(), team.members.len()));
            }
        }
        Ok(plan)
    }

    pub fn sheets(&self) -> usize {
        self.packets.len()
    }

    /// How many versions were asked for, some of which may turn out alike.
    pub fn versions(&self) -> usize {
        self.keys.len()
    }

    /// The places in `keys`, with shared versions in the order of their numbers.
    pub(super) fn keys_in_order(&self) -> impl Iterator<Item = usize> {
        let personal = (0..self.keys.len()).filter(|_| self.shared.is_empty());
        self.shared.values().copied().chain(personal)
    }

    fn add_sharing(&mut self, student: &Student, index: u32, count: u32, seed: Option<&str>) {
        let key = self.share(index, Some(count), seed);
        let stem = self.stems.next_for(student);
        self.add(student, named(student), stem, key);
    }

    fn add(&mut self, student: &Student, mut recipient: Recipient, stem: String, key: usize) {
        recipient
            .letter
            .clone_from(&self.keys[key].recipient.letter);
        let student = student.clone();
        let version = self.keys[key].version;
        self.packets.push(Packet {
            student,
            recipient,
            version,
            stem,
            key,
        });
    }

    /// The key of version `index` out of `count`; with no count, of the one for the whole class.
    fn share(&mut self, index: u32, count: Option<u32>, seed: Option<&str>) -> usize {
        *self.shared.entry(index).or_insert_with(|| {
            let width = count.unwrap_or(1).to_string().len();
            self.keys.push(PlannedKey {
                recipient: Recipient {
                    letter: count.filter(|&count| count > 1).map(|_| letter(index)),
                    ..Recipient::default()
                },
                version: match (count, seed) {
                    (None, None) => Version::STANDARD,
                    _ => Version::nth(seed.unwrap_or(""), index),
                },
                stem: format!("{:0width$}", index + 1),
                label: format!("{} {}", self.version, index + 1),
            });
            self.keys.len() - 1
        })
    }
}

fn named(student: &Student) -> Recipient {
    Recipient {
        name: student.label.clone(),
        ..Recipient::default()
    }
}

fn draw(student: &Student, seed: Option<&str>) -> [u8; 32] {
    Sha256::digest(format!("{}\n{}", seed.unwrap_or(""), student.identity)).into()
}

/// A to Z, and then AA, as in the columns of a spreadsheet.
fn letter(index: u32) -> String {
    let before = (index / 26).checked_sub(1).map(letter).unwrap_or_default();
    format!("{before}{}", char::from(b'A' + (index % 26) as u8))
}
