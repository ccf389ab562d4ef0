//! What helps to mark on paper: a quiz's boxes, the marking scheme and the answer grid.

use super::printing::{LETTER, assert_accessible, assert_alike};
use super::{Desk, between, blanks, without_tags};

const QUESTIONS: &str = "\
[% set n = pick(name=\"n\", from=range(start=2, end=40)) %]
::: question points=1.5
Twice [= n =] is [= (2 * n) | blank =], and three times is [= (3 * n) | blank =].
::: marking
SCHEME-ONE for $2n$, in enough words to take up more than a single line of the page, so that the sheet must leave room.
:::

::: question shuffle points=2
Which is [= n =]?

- [x] right
- [ ] wrong
- [ ] also wrong
:::

::: marking
SCHEME-TWO
:::

::: question points=4
Square it.
::: answer number=[= n * n =] lines=1
::: marking
- SCHEME-THREE
- and more
:::

::: question
Any comments?
::: answer
Any.
:::
";

pub(super) fn quiz(body: &str) -> Desk {
    let desk = Desk::new();
    desk.write(
        "a.md",
        format!("+++\ntitle = \"Test\"\nkind = \"quiz\"\nminutes = 9\n+++\n{body}"),
    );
    desk
}

fn head(desk: &Desk, page: &str) -> String {
    let text = without_tags(&between(&desk.read(page), "<header>", "</header>")[0]);
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn a_quiz_shows_its_total_and_its_letter() {
    let desk = quiz(QUESTIONS);
    desk.html(&[]).ok();
    assert!(head(&desk, "a.html").starts_with("Score / 7.5 Test 7.5 points · 9 min"));
    desk.html(&["--variants", "28", "--out", "set"]).ok();
    for (number, letter) in [("01", "A"), ("26", "Z"), ("28", "AB")] {
        for page in [format!("sheets/a-{number}"), format!("keys/a-{number}-key")] {
            let head = head(&desk, &format!("set/{page}.html"));
            assert!(head.contains(&format!("Version {letter} Test")), "{head}");
        }
    }
    let unpointed = quiz(&"::: question\nIs it [= 1 | blank =]?\n:::\n".repeat(3));
    unpointed.html(&[]).ok();
    assert!(head(&unpointed, "a.html").starts_with("Score / 3 "));
    let activity = Desk::with(QUESTIONS);
    activity.html(&[]).ok();
    assert!(!head(&activity, "a.html").contains("Score"));
}

#[test]
fn the_scheme_is_in_each_key_and_on_no_sheet() {
    let desk = quiz(QUESTIONS);
    desk.run(&["a.md", "--format", "pdf,html,md,docx", "--out", "o"])
        .ok();
    for edition in ["a", "a-key"] {
        let word = desk.tool(
            "unzip",
            &["-p", &format!("o/{edition}.docx"), "word/document.xml"],
        );
        for text in [
            desk.text(&format!("o/{edition}.pdf")),
            desk.read(&format!("o/{edition}.html")),
            desk.read(&format!("o/{edition}.md")),
            word,
        ] {
            assert_eq!(
                text.matches("SCHEME").count(),
                if edition == "a" { 0 } else { 3 }
            );
            assert!(text.contains("/ 7.5"), "{text}");
        }
    }
    assert_alike(&desk, "o/a", LETTER);

    let code = desk.code("o/a.html");
    desk.write("a.md", desk.read("a.md").replace("SCHEME-TWO", "REVISED"));
    let written = desk.html(&["--key", &code]).ok();
    assert!(desk.main(written.trim()).contains("REVISED"));
}

#[test]
fn a_scheme_that_is_out_of_place_is_refused() {
    let question = "::: question\nIs it [= 1 | blank =]?\n";
    for (body, words) in [
        (
            "::: marking\nOne point.\n:::\n".to_owned(),
            "no question of its own",
        ),
        (
            format!("{question}::: marking\nOne.\n:::\n::: marking\nTwo.\n:::\n"),
            "no question of its own",
        ),
        (format!("{question}::: marking\n:::\n"), "needs text"),
        (
            format!("{question}::: marking\n[= 2 | blank =]\n:::\n"),
            "no blank",
        ),
        (
            format!("{question}: marking\nOne point.\n:::\n"),
            "mistyped marker",
        ),
        (
            format!("{question}marking\nOne point.\n:::\n"),
            "mistyped marker",
        ),
    ] {
        quiz(&body).html(&[]).refused(&["a.md:", words]);
    }
}

#[test]
fn the_grid_agrees_with_each_key() {
    let desk = quiz(QUESTIONS);
    desk.html(&["--variants", "22", "--out", "set"]).ok();
    let table = desk.read("set/keys/a-answer-grid.csv");
    assert!(table.starts_with("\u{FEFF}version,code,1,2,3,4\n"));
    let page = desk.main("set/keys/a-answer-grid.html");
    let printed: Vec<_> = (between(&page, "<tr>", "</tr>").iter())
        .map(|row| Vec::from_iter(without_tags(row).split_whitespace()).join(" "))
        .filter(|row| !row.starts_with("Version"))
        .collect();
    assert_eq!((table.lines().count(), printed.len()), (23, 22));
    for ((row, printed), (number, letter)) in
        table.lines().skip(1).zip(printed).zip((1..).zip('A'..))
    {
        let file = format!("set/keys/a-{number:02}-key.html");
        let key = desk.main(&file);
        let n = blanks(&key)[0].parse::<u32>().unwrap() / 2;
        let choices = between(&key, "<li><input", ">");
        let right = choices
            .iter()
            .zip('a'..)
            .find(|(input, _)| input.contains("checked"));
        let (code, right) = (desk.code(&file), right.unwrap().1);
        let expected = format!(
            "{letter},{code},{}; {},{right},{},see key",
            2 * n,
            3 * n,
            n * n
        );
        assert_eq!(row, expected);
        assert_eq!(printed, expected.replace(',', " "));
    }
}

#[test]
fn a_printed_class_set_is_accessible() {
    let desk = quiz(QUESTIONS);
    desk.write("hanoi.toml", "course = 'CS #1 $x$'\nlogo = 'logo.svg'\n");
    desk.write("logo.svg", super::course::LOGO);
    let mut command = desk.command(&["a.md", "--variants", "2", "--out", "set"]);
    crate::support::run(command.env("RAYON_NUM_THREADS", "1")).ok();
    for name in ["keys/a-answer-grid.pdf", "sheets/a-2.pdf"] {
        std::fs::copy(
            desk.path("set").join(name),
            desk.path(&name.replace('/', "-")),
        )
        .unwrap();
    }
    assert_accessible(&desk);
    let sheet = desk.text("sheets-a-2.pdf");
    assert!(
        sheet.starts_with("CS #1 $x$") && sheet.contains(" B "),
        "{sheet}"
    );
    assert!(desk.text("keys-a-answer-grid.pdf").contains("see key"));
}

#[test]
fn a_wide_grid_lists_fixed_answers_once_and_a_long_one_is_only_a_table() {
    let fixed = "::: question\nSay [= \"the same long answer in every one of the versions\" | blank =].\n:::\n";
    let desk = quiz(&format!("{}{QUESTIONS}", fixed.repeat(2)));
    desk.html(&["--variants", "3", "--out", "set"]).ok();
    let page = desk.main("set/keys/a-answer-grid.html");
    assert_eq!(page.matches("the same long answer").count(), 2);
    desk.html(&["--variants", "61", "--out", "set"]).ok();
    let table = desk.read("set/keys/a-answer-grid.csv");
    assert_eq!(table.matches("the same long answer").count(), 2 * 61);
    assert!(!desk.path("set/keys/a-answer-grid.html").exists());
}
