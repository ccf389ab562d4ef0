//! Seeds, draws and version codes.

use std::collections::HashSet;

use super::{Desk, SETTINGS, blanks};
use crate::support::data;

const DRAWS: &str = "[= pick(name=\"size\", from=range(end=1000)) | blank =]\n\
                     [= shuffle(name=\"order\", from=range(end=8)) | join | blank =]\n";

fn draws(desk: &Desk, flags: &[&str]) -> Vec<String> {
    desk.html(flags).ok();
    blanks(&desk.main("a-key.html"))
}

/// Sheets that are already printed depend on these values, so they must never be updated. The
/// draws agree with a separate implementation of ChaCha8 and of the shuffle.
#[test]
fn draws_are_the_same_in_every_release() {
    let desk = Desk::with(DRAWS);
    assert_eq!(draws(&desk, &[]), ["0", "52167043"]);
    assert_eq!(draws(&desk, &["--seed", "1"]), ["304", "31452760"]);
    assert_eq!(draws(&desk, &["--seed", "spring"]), ["598", "43507126"]);
    assert_eq!(desk.code("a.html"), "VB7Z0-06HRX");
}

/// If this fails, a change to an activity or a component has cut printed sheets off from their
/// keys: keep its earlier text in `exercises/archive/`.
#[test]
fn codes_on_built_in_sheets_give_their_keys_in_every_release() {
    let desk = Desk::new();
    let table = std::fs::read_to_string(data("printed-codes.csv")).unwrap();
    let rows: Vec<_> = table
        .lines()
        .skip(1)
        .map(|row| row.split_once(',').unwrap())
        .collect();
    for (name, code) in &rows {
        desk.run(&[name, "--key", code, "--format", "html"]).ok();
        assert!(desk.read(&format!("{name}-{code}-key.html")).contains(code));
    }
}

#[test]
fn adding_a_question_changes_no_other_numbers() {
    let choice =
        "::: question shuffle\nWhich?\n\n- [x] a\n- [ ] b\n- [ ] c\n- [ ] d\n- [ ] e\n:::\n";
    let added =
        "::: question shuffle\n[= pick(name=\"new\", from=[1, 2]) =]\n\n- [x] y\n- [ ] z\n:::\n";
    let before = Desk::with(&format!("{DRAWS}{choice}"));
    let after = Desk::with(&format!("{added}{DRAWS}{choice}"));
    let order =
        |desk: &Desk| super::without_tags(desk.main("a.html").split("Which?").nth(1).unwrap());
    for seed in ["1", "2", "3"] {
        assert_eq!(
            draws(&before, &["--seed", seed]),
            draws(&after, &["--seed", seed])
        );
        assert_eq!(order(&before), order(&after));
    }
}

#[test]
fn versions_of_the_first_activity_differ_and_ask_as_much() {
    let desk = Desk::new();
    let mut keys = HashSet::new();
    let mut blank_counts = HashSet::new();
    for seed in 1..=8 {
        desk.run(&["--format", "html", "--seed", &seed.to_string()])
            .ok();
        let key = desk.main("recursive-strategy-key.html");
        blank_counts.insert(blanks(&key).len());
        keys.insert(key.replace(&desk.code("recursive-strategy.html"), ""));
    }
    assert_eq!(keys.len(), 8);
    assert_eq!(blank_counts.len(), 1);
}

#[test]
fn a_code_gives_its_key_again_until_the_activity_changes() {
    let desk = Desk::with(DRAWS);
    desk.html(&["--seed", "lost"]).ok();
    let (code, key) = (desk.code("a.html"), desk.read("a-key.html"));
    let again = format!("a-{code}-key.html");
    let typed = code.to_lowercase().replace('-', " ").replace('0', "O");
    assert_eq!(desk.html(&["--key", &typed]).ok().trim(), again);
    assert_eq!(desk.read(&again), key);

    desk.write(
        "a.md",
        format!("{SETTINGS}<!-- new -->\n{DRAWS}\n::: note\nNew.\n:::\n"),
    );
    desk.html(&["--key", &code]).ok();

    desk.write(
        "a.md",
        format!("{SETTINGS}{}", DRAWS.replace("1000", "999")),
    );
    let changed = desk.html(&["--key", &code]);
    let offered = changed.stderr.trim().rsplit(' ').next().unwrap().to_owned();
    changed.refused(&["a.md has changed", &code]);
    assert_eq!(desk.read(&again), key);
    desk.html(&["--key", &offered]).ok();
}

#[test]
fn a_mistyped_code_is_not_taken_for_another_version() {
    let desk = Desk::with(DRAWS);
    desk.html(&["--seed", "1"]).ok();
    let code = desk.code("a.html");
    for (at, c) in code.char_indices().filter(|&(_, c)| c != '-') {
        let mistyped = format!(
            "{}{}{}",
            &code[..at],
            if c == '7' { '8' } else { '7' },
            &code[at + 1..]
        );
        desk.html(&["--key", &mistyped])
            .refused(&["not a version code"]);
    }
    desk.html(&["--key", "ABC"]).refused(&["ten characters"]);
}

#[test]
fn a_code_does_not_depend_on_how_an_accent_is_stored() {
    let codes = ["Caf\u{E9}", "Cafe\u{301}", "Cafe"].map(|text| {
        let desk = Desk::with(text);
        desk.html(&[]).ok();
        desk.code("a.html")
    });
    assert!(codes[0] == codes[1] && codes[0] != codes[2]);
}
