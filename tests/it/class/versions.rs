use std::collections::HashSet;
use std::fs;

use super::{Desk, Row, students};

/// The two numbers that a page of sums.md asks for the sum of.
fn asked(page: &str) -> (u32, u32) {
    let (_, rest) = page.split_once("<p>Add ").unwrap();
    let (a, b) = rest.split_once('.').unwrap().0.split_once(" and ").unwrap();
    (a.parse().unwrap(), b.parse().unwrap())
}

fn versions(index: &[Row]) -> HashSet<&str> {
    index.iter().map(|row| row.version.as_str()).collect()
}

#[test]
fn each_row_of_the_index_leads_to_a_sheet_and_its_own_key() {
    let desk = Desk::new();
    for args in [&["--variants", "12"][..], &["--roster", "class.csv"]] {
        fs::write(desk.path("class.csv"), students(12)).unwrap();
        let run = desk.sums(args);
        assert!(!run.stderr.contains("distinct"), "{}", run.stderr);
        let index = desk.index();
        let mut sums = HashSet::new();
        for row in &index {
            assert!(row.sheet.starts_with("sheets/") && row.key.starts_with("keys/"));
            let sheet = desk.read(&row.sheet);
            let key = desk.read(&row.key);
            let (a, b) = asked(&sheet);
            let answer = format!("<strong>{}</strong>", a + b);
            assert!(key.contains(&answer) && !sheet.contains(&answer));
            assert!(sheet.contains(&row.version) && key.contains(&row.version));
            sums.insert((a, b));
        }
        assert_eq!((index.len(), sums.len()), (12, 12));
    }
}

#[test]
fn the_code_on_a_students_sheet_brings_back_the_key() {
    let desk = Desk::new();
    desk.class("Sam Lee", &["--seed", "autumn"]).ok();
    let row = &desk.index()[0];
    desk.sums(&["--key", &row.version]).ok();
    let again = desk.read(&format!("sums-{}-key.html", row.version));
    assert_eq!(asked(&again), asked(&desk.read(&row.sheet)));
}

#[test]
fn a_new_student_or_a_new_order_changes_nobody_elses_sheet() {
    for args in [&[][..], &["--variants", "3"]] {
        let desk = Desk::new();
        desk.class("name,id\nAl Roe,007\nSam Lee,\nBo Yu,9\n", args)
            .ok();
        let page = |row: &Row| (row.name.clone(), desk.read(&row.sheet));
        let before: Vec<_> = desk.index().iter().map(page).collect();
        desk.class(
            "name,id\nNew Pupil,1\nBo Yu,9\nAnother One,\nSam Lee,\nAl Roe,7\n",
            args,
        )
        .ok();
        let after: Vec<_> = desk.index().iter().map(page).collect();
        assert!(before.iter().all(|sheet| after.contains(sheet)));
    }
}

#[test]
fn a_students_version_is_the_same_in_every_release() {
    let desk = Desk::new();
    desk.class("name,id\nJosé Muñoz,001\n山田太郎,\n", &[]).ok();
    let starts: Vec<String> = desk
        .index()
        .iter()
        .map(|row| row.version[..7].to_owned())
        .collect();
    assert_eq!(starts, ["VKR0X-9", "D5S57-H"]);
}

#[test]
fn the_seed_changes_every_version() {
    let desk = Desk::new();
    let [first, second] = ["1", "2"].map(|seed| {
        desk.class(students(5), &["--seed", seed]).ok();
        desk.index()
    });
    assert!(versions(&first).is_disjoint(&versions(&second)));
}

#[test]
fn two_students_with_one_name_get_two_sheets_that_say_whose_they_are() {
    for (roster, marks) in [
        ("Sam Lee\nsam lee\n", ["(1)", "(2)"]),
        ("Sam Lee,s3\nSam Lee,s4\n", ["(s3)", "(s4)"]),
    ] {
        let desk = Desk::new();
        desk.class(roster, &[]).ok();
        let pages: Vec<String> = desk
            .index()
            .iter()
            .map(|row| desk.read(&row.sheet))
            .collect();
        assert_ne!(asked(&pages[0]), asked(&pages[1]));
        assert!(
            pages
                .iter()
                .zip(marks)
                .all(|(page, mark)| page.contains(&format!("ee {mark}")))
        );
    }
}

#[test]
fn students_who_share_a_version_share_its_key() {
    let desk = Desk::new();
    desk.class(students(30), &["--variants", "3"]).ok();
    let index = desk.index();
    assert_eq!(versions(&index).len(), 3);
    assert_eq!(
        desk.files()
            .iter()
            .filter(|name| name.ends_with("-key.html"))
            .count(),
        3
    );
    for row in index {
        assert_eq!(asked(&desk.read(&row.sheet)), asked(&desk.read(&row.key)));
    }
}

#[test]
fn too_few_distinct_versions_are_reported() {
    let desk = Desk::new();
    let activity = desk.path("few.md");
    let text = "+++\ntitle = 'Few'\n+++\nTake [= pick(name='n', from=[1, 2, 3]) =].\n";
    fs::write(&activity, text).unwrap();
    fs::write(desk.path("class.csv"), students(40)).unwrap();
    let said = |args: &[&str]| desk.worksheet(&activity, args).stderr;
    assert!(said(&["--roster", "class.csv"]).contains("3 distinct versions for 40 students"));
    assert!(said(&["--variants", "4"]).contains("3 distinct versions for 4 sheets"));
    assert!(!said(&["--variants", "3"]).contains("distinct"));
    assert!(
        desk.index().iter().all(|row| row.key.is_empty()),
        "a handout has no key"
    );
}

#[test]
fn options_that_make_no_sense_are_refused() {
    let desk = Desk::new();
    desk.sums(&["--variants", "0"]).refused(&["--variants"]);
    desk.sums(&["--variants", "5001"]).refused(&["5000"]);
    desk.sums(&["--teams"]).refused(&["--roster"]);
    desk.class("Sam Lee", &["--week", "2"])
        .refused(&["--teams"]);
    desk.class("Sam Lee", &["--key", "00000-00000"])
        .refused(&["--key"]);
}
