//! Who gets which version, under which file name.

use std::collections::BTreeMap;

use sha2::{Digest, Sha256};

use super::roster::{Roster, Student};
use super::stems::Stems;
use super::teams;
use crate::document::Recipient;
use crate::version::Version;
use crate::words::ROLES;
use hanoi_lab_core::Result;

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

#[derive(Default)]
pub struct Plan {
    pub(super) packets: Vec<Packet>,
    pub(super) keys: Vec<PlannedKey>,
    pub(super) seats: Vec<Seat>,
    /// The teams that have neither three members nor four, with their sizes.
    pub odd_teams: Vec<(String, usize)>,
    pub teams: usize,
    stems: Stems,
    /// The place in `keys` of each shared version, by its number.
    shared: BTreeMap<u32, usize>,
}

impl Plan {
    /// Numbered versions with a line for the name.
    pub fn numbered(count: u32, seed: Option<&str>) -> Self {
        let mut plan = Self::default();
        for index in 0..count {
            let key = plan.share(index, Some(count), seed);
            let PlannedKey {
                version,
                stem,
                label,
                ..
            } = &plan.keys[key];
            plan.packets.push(Packet {
                student: Student {
                    name: label.clone(),
                    label: label.clone(),
                    id: (index + 1).to_string(),
                    ..Student::default()
                },
                recipient: Recipient::default(),
                version: *version,
                stem: stem.clone(),
                key,
            });
        }
        plan
    }

    /// A version for each student, or one out of `variants`. Neither depends on the other students.
    pub fn personal(roster: &Roster, variants: Option<u32>, seed: Option<&str>) -> Self {
        let mut plan = Self::default();
        for student in &roster.students {
            let recipient = Recipient {
                name: student.label.clone(),
                ..Recipient::default()
            };
            let stem = plan.stems.next_for(student);
            let key = if let Some(count) = variants {
                let digest =
                    Sha256::digest(format!("{}\n{}", seed.unwrap_or(""), student.identity));
                let draw = u32::from_be_bytes([digest[0], digest[1], digest[2], digest[3]]);
                plan.share(draw % count, variants, seed)
            } else {
                plan.keys.push(PlannedKey {
                    recipient: recipient.clone(),
                    version: Version::personal(seed.unwrap_or(""), &student.identity),
                    stem: stem.clone(),
                    label: student.label.clone(),
                });
                plan.keys.len() - 1
            };
            plan.add(student, recipient, stem, key);
        }
        plan
    }

    /// Team by team, with the roles of `week`. Teams compare answers, so they share one version
    /// unless `variants` asks for more.
    pub fn in_teams(
        roster: &Roster,
        week: u32,
        variants: Option<u32>,
        seed: Option<&str>,
    ) -> Result<Self> {
        let mut plan = Self::default();
        for (team, index) in teams::form(&roster.students, seed.unwrap_or(""))?
            .iter()
            .zip(0..)
        {
            let key = plan.share(index % variants.unwrap_or(1), variants, seed);
            let holders = team.holders(week);
            for &student in &team.members {
                let recipient = Recipient {
                    name: format!("{}: {}", team.name, student.label),
                    roles: holders.map(|holder| holder.label.clone()),
                };
                let held = ROLES
                    .iter()
                    .zip(holders)
                    .filter(|(_, holder)| *holder == student);
                let held: Vec<&str> = held.map(|((role, _), _)| *role).collect();
                plan.seats.push(Seat {
                    team: team.name.clone(),
                    roles: held.join(" and "),
                    student: student.clone(),
                });
                let stem = plan.stems.next_for(student);
                plan.add(student, recipient, stem, key);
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

    fn add(&mut self, student: &Student, recipient: Recipient, stem: String, key: usize) {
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
                recipient: Recipient::default(),
                version: match (count, seed) {
                    (None, None) => Version::STANDARD,
                    _ => Version::nth(seed.unwrap_or(""), index),
                },
                stem: format!("{:0width$}", index + 1),
                label: format!("Version {}", index + 1),
            });
            self.keys.len() - 1
        })
    }
}
