//! The file to import has the columns that each system's importer asks for: docs/grading.md.

use super::*;
use crate::support::data;

fn gradebook(roster: impl AsRef<[u8]>, file: &str, flags: &[&str]) -> Vec<String> {
    let class = Class::with(roster, &[(file, RIGHT_LIST)]);
    class.grade(flags).ok();
    let text = fs::read_to_string(class.path("out/gradebook.csv")).unwrap();
    text.lines().take(3).map(str::to_owned).collect()
}

fn roster(name: &str) -> Vec<u8> {
    fs::read(data("rosters").join(name)).unwrap()
}

#[test]
fn canvas_gets_its_columns_up_to_the_section_and_the_points_possible() {
    let flags = ["--title", "Quiz 1", "--out-of", "10"];
    assert_eq!(
        gradebook(roster("canvas.csv"), "m_101_5_a.txt", &flags),
        [
            "Student,ID,SIS User ID,SIS Login ID,Section,Quiz 1 (501)",
            "Points Possible,,,,,10",
            "\"Muñoz, José\",101,s001,jm1,CS1-A,10",
        ]
    );
}

#[test]
fn a_moodle_worksheet_is_filled_in_to_its_own_maximum() {
    let worksheet =
        "Identifier,Full name,Status,Grade,Maximum grade,Last modified (grade),Feedback comments
Participant 77,Sam Lee,Submitted for grading - 2 hours late,,20.00,-,Mine
Participant 78,Sam Lee,No submission,,20.00,-,
";
    let file = "Sam Lee_77_assignsubmission_file/a.txt";
    assert_eq!(
        gradebook(worksheet, file, &[]),
        [
            "Identifier,Full name,Grade,Last modified (grade)",
            "Participant 77,Sam Lee,20,-",
            "Participant 78,Sam Lee,,-",
        ]
    );
    let class = Class::with(worksheet, &[(file, RIGHT_LIST)]);
    class.grade(&[]).ok();
    assert_eq!(class.results(), ["1 marked; late", "0 missing"]);
}

#[test]
fn the_others_get_who_is_who_and_one_new_column() {
    for (name, file, expected) in [
        (
            "moodle.csv",
            "jm1.txt",
            "First name,Last name,ID number,Email address,Tower of Hanoi|José,Muñoz,,jm1@example.edu,1",
        ),
        (
            "blackboard.xls",
            "jm1.txt",
            "Last Name,First Name,Username,Student ID,Tower of Hanoi|Muñoz,José,jm1,001,1",
        ),
        (
            "brightspace.csv",
            "12-34 - Ada Okafor - Mar 2, 2026 941 AM - a.txt",
            "OrgDefinedId,Username,Tower of Hanoi Points Grade,End-of-Line Indicator|#01400001,#aokafor,1,#",
        ),
    ] {
        assert_eq!(gradebook(roster(name), file, &[])[..2].join("|"), expected);
    }
    let plain = gradebook("Ann Lee\n=Bo Chen\n", "Ann Lee.txt", &[]);
    assert_eq!(
        plain,
        ["Name,ID,Tower of Hanoi", "Ann Lee,,1", "'=Bo Chen,,"]
    );
}
