//! Advice on POGIL practice.

use super::{Desk, built_in};

#[test]
fn every_built_in_activity_passes() {
    for name in built_in() {
        assert_eq!(Desk::new().run(&[&name, "--lint"]).ok(), "", "{name}");
    }
}

#[test]
fn each_departure_is_reported_with_its_line_and_advice() {
    let desk = Desk::new();
    desk.run(&["--new", "good.md"]).ok();
    assert_eq!(desk.run(&["good.md", "--lint"]).ok(), "");
    let good = desk.read("good.md");
    let questions = "::: question apply\n[= 1 | blank =]\n:::\n".repeat(7) + "::: stop";
    let uneven = "[% for n in range(end=steps) %][= n | blank =] [% endfor %]";
    for (from, to, line, words) in [
        (
            "\"Predict how",
            "\"Understand how",
            "objectives",
            "understand",
        ),
        (
            "objectives = [",
            "objectives = [\"A\", \"B\", \"C\", ",
            "objectives",
            "4 content objectives",
        ),
        ("process_skills", "materials", "+++", "0 process skills"),
        (
            "question explore",
            "question invent",
            "::: question",
            "`invent` but comes first",
        ),
        (
            "question invent",
            "question explore",
            "misconception",
            "`apply` but follows `explore`",
        ),
        ("question explore", "question", "::: question", "no stage"),
        (
            "question apply",
            "question invent",
            "::: model",
            "before its idea is applied",
        ),
        ("::: stop", &questions, "::: model", "11 question"),
        (
            "minutes=14",
            "minutes=17",
            "minutes = 20",
            "take 21 minutes, and the class has 20",
        ),
        ("minutes=14", "minutes=2", "minutes = 20", "take 6 minutes"),
        (" minutes=14", "", "::: model", "no minutes"),
        (" misconception", "", "+++", "misconception"),
        ("::: extra", "", "::: stop", "fast teams"),
        ("[= 3 | blank =]", uneven, "::: question", "some versions"),
    ] {
        let text = good.replace(from, to);
        desk.write("a.md", &text);
        let place = format!(
            "a.md:{}: ",
            1 + text.lines().position(|text| text.contains(line)).unwrap()
        );
        let run = desk.run(&["a.md", "--lint"]);
        let found = run
            .stdout
            .lines()
            .any(|line| line.starts_with(&place) && line.contains(words));
        assert!(
            run.status == 1 && found && run.stdout.contains("advice: "),
            "{place}{words}: {run:?}"
        );
    }
    assert_eq!(desk.files(), ["a.md", "good.md"]);
}

#[test]
fn minutes_are_held_against_the_teachers_own_class() {
    let run = Desk::new().run(&["--lint", "--minutes", "40"]);
    assert!(
        run.status == 1 && run.stdout.contains("take 45 minutes, and the class has 40"),
        "{run:?}"
    );
}
