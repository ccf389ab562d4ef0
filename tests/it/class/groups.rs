//! Equal groups, sections, and one sheet for a team.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;

use super::{Desk, students};
use crate::support::seeded;

/// A roster in which student `n` is in section `sections[n]`, and has the ID `n + 1`.
fn roster(sections: &[u8]) -> String {
    let rows = sections.iter().zip(1..);
    let rows = rows.map(|(section, id)| format!("Student {id},{id},Lab {section}\n"));
    format!("Name,ID,Section\n{}", String::from_iter(rows))
}

fn spread<'v>(versions: impl Iterator<Item = &'v String>, count: usize) -> usize {
    let mut sizes = BTreeMap::<_, usize>::new();
    versions.for_each(|version| *sizes.entry(version).or_default() += 1);
    let least = sizes.values().min().filter(|_| sizes.len() == count);
    sizes.values().max().unwrap_or(&0) - least.unwrap_or(&0)
}

proptest! {
    #![proptest_config(seeded(6))]

    #[test]
    fn groups_are_equal_in_the_class_and_in_each_section(
        sections in prop::collection::vec(0..3_u8, 1..25),
        count in 2..6_usize,
    ) {
        let desk = Desk::new();
        let flags = ["--variants", &count.to_string(), "--equal-groups", "--by-section"];
        desk.class(roster(&sections), &flags).ok();
        let rows = desk.index();
        let section = |id: &str| sections[id.parse::<usize>().unwrap() - 1];
        prop_assert_eq!(rows.len(), sections.len());
        prop_assert!(rows.is_sorted_by_key(|row| section(&row.id)));
        prop_assert!(spread(rows.iter().map(|row| &row.version), count) <= 1);
        for members in rows.chunk_by(|one, next| section(&one.id) == section(&next.id)) {
            prop_assert!(spread(members.iter().map(|row| &row.version), count) <= 1);
        }
    }

    #[test]
    fn no_team_spans_two_sections(sections in prop::collection::vec(0..3_u8, 1..25)) {
        let desk = Desk::new();
        desk.class(roster(&sections), &["--teams", "--by-section"]).ok();
        let teams = desk.read("teams.csv");
        prop_assert_eq!(teams.lines().count(), sections.len() + 1);
        for row in teams.lines().skip(1) {
            let cells: Vec<_> = row.split(',').collect();
            let section = format!("(Lab {})", sections[cells[3].parse::<usize>().unwrap() - 1]);
            prop_assert!(cells[0].ends_with(&section), "{}", row);
        }
        // The table serves as next week's roster.
        desk.class(&teams, &["--teams", "--by-section", "--seed", "other"]).ok();
        let members = |table: &str| {
            let pair = |row: &str| Vec::from_iter(row.split(',').step_by(2)).join(",");
            BTreeSet::from_iter(table.lines().map(pair))
        };
        prop_assert_eq!(members(&desk.read("teams.csv")), members(&teams));
    }
}

#[test]
fn sections_are_used_only_when_asked_for_and_known() {
    let desk = Desk::new();
    let class = roster(&[1, 2, 1, 2]);
    assert!(
        desk.class(&class, &["--teams"])
            .stderr
            .contains("--by-section")
    );
    assert!(
        desk.read("teams.csv")
            .starts_with("\u{FEFF}team,role,name,id\nTeam 1,")
    );
    let renamed = class.replace("Section", "Room");
    desk.class(&renamed, &["--by-section"])
        .refused(&["--section-column", "Name, ID, Room"]);
    desk.class(&renamed, &["--teams", "--section-column", "Room"])
        .ok();
    assert!(desk.read("teams.csv").contains("Team 1 (Lab 2)"));
    (desk.class(class + "Late Comer,9,\n", &["--by-section"]))
        .refused(&["class.csv:6", "no section"]);
    desk.class(students(3), &["--by-section"])
        .refused(&["no column of sections"]);
}

#[test]
fn a_teams_one_sheet_names_all_its_members() {
    let desk = Desk::new();
    let rows = (1..=8).map(|id| format!("Pupil{id} Lee,{}\n", if id < 6 { "Red" } else { "Blue" }));
    let class = format!("Name,Team\n{}", String::from_iter(rows));
    desk.class(class, &["--teams", "--one-per-team"]).ok();
    let rows = desk.index();
    assert_eq!(
        Vec::from_iter(rows.iter().map(|row| &row.name)),
        ["Team Red", "Team Blue"]
    );
    for (row, members) in rows.iter().zip([1..=5, 6..=8]) {
        let sheet = desk.read(&row.sheet);
        for id in 1..=8 {
            assert_eq!(sheet.contains(&format!("Pupil{id}")), members.contains(&id));
        }
    }
    assert_eq!(desk.read("teams.csv").lines().count(), 9);
}
