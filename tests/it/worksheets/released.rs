//! Sheets that are already printed, and templates that teachers have already copied.

use std::fs;

use super::printing::{LETTER, assert_alike};
use super::{Desk, between, built_in, without_tags};
use crate::support::data;

/// A row of `released-keys.csv`, filled in from the pages of the release that printed the code.
struct Printed {
    /// A built-in activity, or a file among the test data.
    activity: String,
    /// The seed, or another flag that the sheet was printed with.
    seed: String,
    code: String,
    /// The [`digest`] of the key.
    key: String,
}

fn printed() -> Vec<Printed> {
    let table = fs::read_to_string(data("released-keys.csv")).unwrap();
    let row = |line: &str| {
        let cells: Vec<String> = line.split(',').map(str::to_owned).collect();
        let [activity, seed, code, key] = cells.try_into().unwrap();
        Printed {
            activity,
            seed,
            code,
            key,
        }
    };
    table.lines().skip(1).map(row).collect()
}

/// FNV-1a of the words and ticks of an HTML key. Descriptions of figures are not among them, nor are
/// marking schemes, which like notes may change.
fn digest(page: &str) -> String {
    let mut main = between(page, "<main>", "</main>")[0].replace(" checked>", ">✓");
    for scheme in between(page, "<aside class=\"scheme\"", "</aside>") {
        main = main.replace(&scheme, ">");
    }
    let text = without_tags(&main);
    let bytes = text.split_whitespace().flat_map(str::bytes);
    let hash = bytes.fold(0xcbf2_9ce4_8422_2325_u64, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    });
    format!("{hash:016x}")
}

fn assert_key(desk: &Desk, row: &Printed, flags: &[&str]) {
    let file = data("worksheets").join(&row.activity);
    let activity = if file.is_file() {
        file.to_str().unwrap()
    } else {
        &row.activity
    };
    let written = desk.run(&[&[activity, "--key", &row.code, "--format", "html"], flags].concat());
    let page = desk.read(written.ok().trim());
    assert_eq!(digest(&page), row.key, "{} {}", row.activity, row.code);
}

/// The templates and components of the first release, in the folder `t`.
fn copy_released_templates(desk: &Desk) {
    let components = data("../../exercises/archive/1/components");
    for (from, to) in [
        (data("released-templates"), "t"),
        (components, "t/components"),
    ] {
        for file in fs::read_dir(from).unwrap().map(Result::unwrap) {
            let name = file.file_name().into_string().unwrap();
            desk.write(&format!("{to}/{name}"), fs::read(file.path()).unwrap());
        }
    }
}

/// If this fails after a change to an activity or a component, its earlier text is not in
/// `exercises/archive/`. Never change a row to make it pass.
#[test]
fn every_printed_code_gives_the_key_that_it_gave_then() {
    let desk = Desk::new();
    for row in printed() {
        assert_key(&desk, &row, &[]);
    }
}

/// Together with the test above, this makes the next change fail unless today's text is kept.
#[test]
fn the_codes_that_built_in_activities_print_today_are_pinned() {
    let desk = Desk::new();
    let printed = printed();
    let mut missing = String::new();
    for name in built_in() {
        for seed in ["", "1", "2", "3"] {
            let flags = if seed.is_empty() {
                &[][..]
            } else {
                &["--seed", seed]
            };
            desk.run(&[&[&name, "--format", "html"], flags].concat())
                .ok();
            let code = desk.code(&format!("{name}.html"));
            let is_it =
                |row: &Printed| row.activity == name && row.seed == seed && row.code == code;
            if !printed.iter().any(is_it) {
                let key = digest(&desk.read(&format!("{name}-key.html")));
                missing += &format!("\n{name},{seed},{code},{key}");
            }
        }
    }
    assert!(
        missing.is_empty(),
        "keep the earlier text in exercises/archive/, and add to released-keys.csv:{missing}"
    );
}

#[test]
fn released_templates_give_the_same_keys() {
    let desk = Desk::new();
    copy_released_templates(&desk);
    // Later activities need later components.
    let is_later = |name: &str| {
        let has = |folder| data(&format!("../../exercises/{folder}/{name}.md")).exists();
        has(".") && !has("archive/1")
    };
    for row in printed()
        .iter()
        .filter(|row| row.seed == "1" && !is_later(&row.activity))
    {
        assert_key(&desk, row, &["--templates", "t"]);
    }
}

#[test]
fn released_templates_keep_sheet_and_key_alike_even_when_edited() {
    let desk = Desk::with(&format!(
        "::: question\nFill *in [= \"WWWWWWWWWWWW\" | blank(width=2) =] this* and \
         [= \"$\\\\dfrac{{1}}{{\\\\sum_k^n k}}$\" | blank =] too.\n\n\
         | [= \"MMMMMMMM\" | blank(width=1) =] | Head |\n|---|---|\n| Cell | [= 7 | blank =] |\n\n\
         ::: answer lines=1\n{}:::\n\nAfter the box\n",
        "- SECRET line\n".repeat(9)
    ));
    desk.run(&["a.md"]).ok();
    assert_alike(&desk, "a", LETTER);

    copy_released_templates(&desk);
    // These edits make answers larger, and would have printed them on the sheet.
    for file in ["t/question.typ", "t/inlines.typ"] {
        let text = desk.read(file).replace("text(fill:", "text(1.4em, fill:");
        desk.write(file, text.replace("if at.answers {", "if true {"));
    }
    desk.run(&["a.md", "--templates", "t"]).ok();
    assert_alike(&desk, "a", LETTER);
    for answer in ["SECRET", "WWW", "MMM"] {
        assert!(desk.text("a-key.pdf").contains(answer) && !desk.text("a.pdf").contains(answer));
    }
}

#[test]
fn each_released_template_works_among_those_of_today() {
    for name in ["page.typ", "blocks.typ", "question.typ", "inlines.typ"] {
        let desk = Desk::with(
            "::: question points=1\nIs [= \"WWWWWWWW\" | blank(width=1) =] wide?\n\
             ::: answer lines=1\n- A\n- B\n- C\n:::\n\n::: stop\nShare\n:::\n",
        );
        desk.write(
            &format!("t/{name}"),
            fs::read(data("released-templates").join(name)).unwrap(),
        );
        desk.run(&["a.md", "--templates", "t"]).ok();
        assert_alike(&desk, "a", LETTER);
    }
}
