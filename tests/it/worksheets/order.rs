//! `--shuffle-questions`.

use std::collections::BTreeSet;

use super::marking::quiz;
use super::{Desk, between, blanks};

fn question(options: &str, words: &str, answer: u32) -> String {
    format!("::: question {options}\n{words} Item {answer} is [= {answer} | blank =].\n:::\n")
}

/// The orders in which the versions have their answers.
fn orders(desk: &Desk) -> BTreeSet<String> {
    desk.html(&["--shuffle-questions", "--variants", "30", "--out", "set"])
        .ok();
    let order = |number| {
        let key = desk.main(&format!("set/keys/a-{number:02}-key.html"));
        let sheet = desk.main(&format!("set/sheets/a-{number:02}.html"));
        assert_eq!(between(&sheet, "Item ", " "), blanks(&key));
        let numbers = between(&sheet, "class=\"number\">", ".").concat();
        assert!("123456".starts_with(&numbers), "{numbers}");
        blanks(&key).concat()
    };
    (1..=30).map(order).collect()
}

#[test]
fn questions_change_places_unless_the_text_depends_on_their_order() {
    let plain = |answer| question("", "", answer);
    let saying = |words| [plain(1), plain(2), question("", words, 3), plain(4)].concat();
    for (body, expected) in [
        ((1..=3).map(plain).collect(), "123 132 213 231 312 321"),
        (
            [plain(1), plain(2), "Now this.\n".into(), plain(3), plain(4)].concat(),
            "1234 1243 2134 2143",
        ),
        (
            format!("Questions 1–2 are easy.\n{}", saying("")),
            "1234 1243 2134 2143",
        ),
        (saying("Use Q1 and question 2."), "1234 1243"),
        (saying("Use the previous question."), "1234"),
        (
            [
                plain(1),
                question("id=x", "", 2),
                question("", "See [](#x).", 3),
                plain(4),
            ]
            .concat(),
            "1234 1243",
        ),
    ] {
        assert_eq!(
            Vec::from_iter(orders(&quiz(&body))).join(" "),
            expected,
            "{body}"
        );
    }
}

#[test]
fn a_code_gives_the_key_in_the_order_of_its_sheet() {
    let desk = quiz(&String::from_iter(
        (1..=6).map(|answer| question("", "", answer)),
    ));
    assert!(orders(&desk).len() > 20);
    for key in ["set/keys/a-01-key.html", "set/keys/a-17-key.html"] {
        let written = desk.html(&["--key", &desk.code(key)]).ok();
        assert_eq!(desk.main(written.trim()), desk.main(key));
    }
    desk.html(&[]).ok();
    let written = desk
        .html(&["--shuffle-questions", "--key", &desk.code("a.html")])
        .ok();
    assert_eq!(blanks(&desk.main(written.trim())).concat(), "123456");
}

#[test]
fn each_pool_of_an_online_quiz_keeps_to_one_question() {
    let desk = quiz(&String::from_iter(
        (1..=3).map(|answer| question("", "", answer)),
    ));
    desk.run(&[
        "a.md",
        "--shuffle-questions",
        "--variants",
        "9",
        "--format",
        "moodle",
    ])
    .ok();
    assert_eq!(
        between(&desk.read("keys/a-moodle.xml"), "Item ", " "),
        ["1", "2", "3"]
    );
}

#[test]
fn a_team_activity_is_not_shuffled() {
    let desk = Desk::with(&question("", "", 1));
    desk.html(&["--shuffle-questions"])
        .refused(&["a.md", "build on one another"]);
}
