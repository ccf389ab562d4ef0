//! Whose each file is. The names follow each system's source or documentation: docs/grading.md.

use proptest::prelude::*;

use super::*;
use crate::support::{data, seeded};

const CANVAS: &str = "Student,ID,SIS User ID,SIS Login ID,Section
    Points Possible,,,,
\"Lee, Sam\",101,s1,sl1,A
\"Lee, Sam\",102,s2,sl2,B
\"Muñoz, José\",103,s3,jm,A
\"O'Neill, Aoife\",104,s4,ao,A
";

fn graded(roster: impl AsRef<[u8]>, files: &[(&str, &str)], flags: &[&str]) -> (Class, String) {
    let class = Class::new(roster);
    class.write("in", zipped(files));
    let said = class.grade(flags).ok();
    (class, said)
}

#[test]
fn canvas_is_matched_by_its_own_id_and_never_by_a_namesake() {
    let files = [
        ("leesam_101_7001_moves.txt", RIGHT_LIST),
        ("leesam_LATE_102_7002_moves-1.txt", WRONG_LIST),
        (
            "muñozjosé_103_text.html",
            "<p>AC AB CB</p><p>AC BA BC AC</p>",
        ),
        ("oneillaoife_999_7003_moves.txt", RIGHT_LIST),
    ];
    let (class, said) = graded(CANVAS, &files, &[]);
    assert_eq!(
        class.results(),
        ["1 marked", "0 marked; late", "1 marked", "0 missing"]
    );
    assert!(said.contains("oneillaoife_999_7003_moves.txt: 999 is not on the roster"));
    assert!(
        said.contains("Late (1): Sam Lee (102)") && said.contains("Missing (1): Aoife O'Neill")
    );
}

#[test]
fn canvas_is_matched_by_name_if_the_roster_is_not_its_own() {
    let files = [
        ("leeann_7_70_a.txt", RIGHT_LIST),
        ("munozjose_8_71_a.txt", WRONG_LIST),
        ("chenbo_1001_72_a.txt", RIGHT_LIST),
    ];
    let (class, said) = graded(ROSTER, &files, &[]);
    assert_eq!(class.results(), ["1 marked", "0 missing", "0 marked"]);
    assert!(said.contains("its ID is that of Ann Lee, but its name is that of Bo Chen"));
}

#[test]
fn moodles_number_is_not_taken_for_an_id() {
    let files = [
        ("Ann Lee_1002_assignsubmission_file/a.txt", RIGHT_LIST),
        (
            "Jose\u{301} Mun\u{303}oz_9_assignsubmission_file_a.txt",
            WRONG_LIST,
        ),
        ("Participant_1002_assignsubmission_file_/a.txt", RIGHT_LIST),
    ];
    let (class, _) = graded(ROSTER, &files, &[]);
    assert_eq!(class.results(), ["1 marked", "0 missing", "0 marked"]);
    assert_eq!(class.rows("unmatched").len(), 1);
}

#[test]
fn blackboards_last_attempt_counts() {
    let receipt = "Name: José Muñoz (jm1)\nSubmission Field:\nThere is no student submission text.";
    let files = [
        ("HW_1_jm1_attempt_2026-03-01-09-00-00_a.txt", WRONG_LIST),
        ("HW_1_jm1_attempt_2026-03-01-09-00-00.txt", receipt),
        ("HW_1_jm1_attempt_2026-03-03-09-00-00_a.txt", RIGHT_LIST),
        ("HW_1_jm1_attempt_2026-03-03-09-00-00.txt", receipt),
        (
            "HW_1_ao2_attempt_2026-03-02-23-59-30.txt",
            "Submission Field:\nAC AB CB AC BA BC AC",
        ),
    ];
    let roster = fs::read(data("rosters/blackboard.xls")).unwrap();
    let (class, _) = graded(roster, &files, &["--due", "2026-03-02"]);
    assert_eq!(
        class.results()[..2],
        ["1 marked; late; handed in twice", "1 marked"]
    );
}

#[test]
fn other_names_need_an_id_or_a_whole_name() {
    let roster = "name,id,email\nAnn Lee,1,al@x.edu\nAnn Lee Cho,2,\nMax,3,\n王伟,0456,\nSam Ray,101,\nSam Ray,102,\n";
    for (path, owner) in [
        ("moves - Ann Lee.txt", Some(0)),
        ("Ann Lee - Homework 2.txt", Some(0)),
        ("LEE, ANN/hw 3/moves.txt", Some(0)),
        ("AnnLee_hanoi(1).txt", Some(0)),
        ("al@x.edu.txt", Some(0)),
        ("1.txt", Some(0)),
        ("Ann Lee Cho.txt", Some(1)),
        ("max.txt", Some(2)),
        ("汉诺塔_王伟.txt", Some(3)),
        ("hw_456.txt", Some(3)),
        ("Sam Ray 102.txt", Some(5)),
        ("Sam Ray.txt", None),
        ("Ann.txt", None),
        ("An Lee.txt", None),
        ("Joann Lee.txt", None),
        ("lab_3.txt", None),
        ("lab 1.01.txt", None),
        ("moves_max.txt", None),
        ("Ann Lee/copy of Max - Max.txt", None),
    ] {
        let path = format!("Homework 101/{path}");
        let (class, _) = graded(
            roster,
            &[(&path, RIGHT_LIST), ("Homework 101/101.txt", "")],
            &[],
        );
        let found = class.column("score").iter().position(|it| it == "1");
        assert_eq!(found, owner, "{path}");
    }
}

#[test]
fn the_teacher_says_whose_an_unmatched_file_is() {
    let class = Class::with(ROSTER, &[("=moves.txt", RIGHT_LIST)]);
    class.grade(&[]).ok();
    assert_eq!(class.rows("unmatched")[0]["file"], "'=moves.txt");
    class.enter("unmatched", 2, "student", "Bob");
    class
        .grade(&[])
        .refused(&["unmatched.csv:2", "`Bob` is not on the roster"]);
    class.enter("unmatched", 2, "student", "chen, bo");
    for _ in 0..2 {
        assert!(!class.grade(&[]).ok().contains("Unmatched"));
        assert_eq!(class.results(), ["0 missing", "1 marked", "0 missing"]);
    }
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn no_file_goes_to_another_student(
        names in proptest::collection::vec(("[A-C][ab]", "[A-C][éb]"), 2..12),
        style in 0..4_usize,
    ) {
        let mut roster = "name,id\n".to_owned();
        let mut files = Vec::new();
        for (place, (first, last)) in names.iter().enumerate() {
            roster += &format!("{first} {last},{}\n", 500 + place);
            let path = [
                format!("{}_{}_9_a.txt", format!("{last}{first}").to_lowercase(), 500 + place),
                format!("{first} {last}_{}_assignsubmission_file/a.txt", 501 + place),
                format!("HW_{}_attempt_2026-03-02-09-41-07_a.txt", 500 + place),
                format!("a({place}) - {first} {last}.txt"),
            ];
            files.push((path[style].clone(), format!("{RIGHT_LIST}\n# of student {}.", 500 + place)));
        }
        let files = Vec::from_iter(files.iter().map(|(path, text)| (&**path, &**text)));
        let (class, _) = graded(&roster, &files, &[]);
        let rows = class.rows("questions");
        prop_assert!(rows.iter().all(|row| row["answer"].contains(&row["id"])));
        prop_assert!(style % 2 == 1 || rows.len() == names.len());
    }
}
