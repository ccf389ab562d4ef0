//! Teams of three or four, whose roles move on by one each week.

use sha2::{Digest, Sha256};

use super::roster::{Student, by_section};
use crate::words::TEAM_SIZE;
use hanoi_lab_core::phrases::Phrases;
use hanoi_lab_core::{Error, Result};

pub(super) struct Team<'a> {
    pub name: String,
    pub members: Vec<&'a Student>,
}

/// Section by section, if the students have any.
pub(super) fn form<'a>(
    phrases: &Phrases,
    students: &'a [Student],
    seed: &str,
) -> Result<Vec<Team<'a>>> {
    let mut teams = Vec::new();
    for members in by_section(students) {
        let section = format!(" ({})", members[0].section);
        for mut team in form_within(phrases, members, seed)? {
            // A `teams.csv` that serves as the roster has the section in each name already.
            if !team.members[0].section.is_empty() && !team.name.ends_with(&section) {
                team.name += &section;
            }
            teams.push(team);
        }
    }
    Ok(teams)
}

/// The teams that the list names, or else teams drawn by `seed`, whatever the order of the list.
fn form_within<'a>(
    phrases: &Phrases,
    mut drawn: Vec<&'a Student>,
    seed: &str,
) -> Result<Vec<Team<'a>>> {
    let draw = |student: &&Student, seed| Sha256::digest(format!("{seed}\n{}", student.identity));
    if drawn.iter().any(|student| !student.team.is_empty()) {
        // Without the seed, so that a new version does not upset the turn of the roles.
        drawn.sort_by_cached_key(|student| draw(student, ""));
        return as_listed(phrases, drawn);
    }
    drawn.sort_by_cached_key(|student| draw(student, seed));
    let count = drawn.len().div_ceil(TEAM_SIZE);
    let team = |index: usize| Team {
        name: team_name(phrases, &(index + 1).to_string()),
        members: drawn.iter().copied().skip(index).step_by(count).collect(),
    };
    Ok((0..count).map(team).collect())
}

fn team_name(phrases: &Phrases, name: &str) -> String {
    phrases.text("class-team", &[("name", &name)])
}

fn as_listed<'a>(phrases: &Phrases, students: Vec<&'a Student>) -> Result<Vec<Team<'a>>> {
    let word = team_name(phrases, "").trim().to_lowercase();
    let mut teams: Vec<Team> = Vec::new();
    for student in students {
        if student.team.is_empty() {
            return Err(Error::new(format!("{} is in no team", student.name))
                .at(&student.place)
                .with_hint("fill in the `team` column, or remove it to have the teams drawn"));
        }
        let given = student.team.to_lowercase();
        let name = if given.starts_with("team") || given.split(' ').any(|it| it == word) {
            student.team.clone()
        } else {
            team_name(phrases, &student.team)
        };
        match teams
            .iter_mut()
            .find(|team| team.name.eq_ignore_ascii_case(&name))
        {
            Some(team) => team.members.push(student),
            None => teams.push(Team {
                name,
                members: vec![student],
            }),
        }
    }
    // Shorter first puts Team 9 before Team 10.
    teams.sort_by_key(|team| (team.name.len(), team.name.clone()));
    Ok(teams)
}

impl Team<'_> {
    /// Its name, with any members for whom a sheet's four roles have no line.
    pub(super) fn heading(&self, phrases: &Phrases, week: u32) -> String {
        let holders = self.holders(week);
        let others = self
            .members
            .iter()
            .filter(|member| !holders.contains(member));
        let others: Vec<_> = others.map(|member| member.label.as_str()).collect();
        match others.is_empty() {
            true => self.name.clone(),
            false => phrases.text(
                "class-team-also",
                &[("team", &self.name), ("others", &others.join(", "))],
            ),
        }
    }

    /// Who holds each role in `week`, from 1. In a team of three, the presenter is
    /// also the reflector.
    pub(super) fn holders(&self, week: u32) -> [&Student; 4] {
        let size = self.members.len();
        std::array::from_fn(|role| {
            let seat = if size == 3 { role.min(2) } else { role };
            self.members[(seat + (week as usize - 1) % size) % size]
        })
    }
}
