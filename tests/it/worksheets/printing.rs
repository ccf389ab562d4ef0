//! PDFs, read back with poppler and checked with veraPDF.

use std::collections::HashSet;
use std::fs;

use super::{Desk, between, built_in};
use crate::support::data;

/// Every word of each page, with its left and right edge and its foot.
fn words(desk: &Desk, pdf: &str) -> Vec<Vec<(String, [f64; 3])>> {
    let word = |word: &String| {
        let edge = |name| between(word, name, "\"")[0].parse().unwrap();
        let text = word.split_once('>').unwrap().1.to_owned();
        (text, [edge("xMin=\""), edge("xMax=\""), edge("yMax=\"")])
    };
    let pages = between(
        &desk.tool("pdftotext", &["-bbox", pdf, "-"]),
        "<page ",
        "</page>",
    );
    let page = |page: &String| {
        between(page, "<word ", "</word>")
            .iter()
            .map(word)
            .collect()
    };
    pages.iter().map(page).collect()
}

/// Asserts that each word of the sheet is at the same spot of the same page in the key, and that
/// no word of the key is outside the margins.
pub(super) fn assert_alike(desk: &Desk, name: &str, (width, height): (f64, f64)) {
    let sheet = words(desk, &format!("{name}.pdf"));
    let key = words(desk, &format!("{name}-key.pdf"));
    assert_eq!(sheet.len(), key.len(), "{name}");
    let spot =
        |[left, _, foot]: &[f64; 3]| ((left * 10.0).round() as i64, (foot * 10.0).round() as i64);
    for (page, (sheet, key)) in sheet.iter().zip(&key).enumerate() {
        let spots: HashSet<_> = key.iter().map(|(_, edges)| spot(edges)).collect();
        // Punctuation after a blank joins the answer's word in the key.
        for (text, edges) in sheet
            .iter()
            .filter(|(text, _)| text.starts_with(char::is_alphanumeric))
        {
            assert!(
                spots.contains(&spot(edges)),
                "{name}, page {}: {text} moved",
                page + 1
            );
        }
        for (text, [left, right, foot]) in key {
            let inside = *left > 50.0 && *right < width - 50.0 && *foot < height - 20.0;
            assert!(
                inside,
                "{name}, page {}: {text} is outside the margins",
                page + 1
            );
        }
    }
}

pub(super) fn assert_accessible(desk: &Desk) {
    let files = desk.files();
    let pdfs: Vec<&str> = files
        .iter()
        .map(String::as_str)
        .filter(|name| name.ends_with(".pdf"))
        .collect();
    let report = desk.tool(
        "verapdf",
        &[&["--flavour", "ua1", "--format", "text", "-v"], &pdfs[..]].concat(),
    );
    assert_eq!(
        report
            .lines()
            .filter(|line| line.starts_with("PASS"))
            .count(),
        pdfs.len(),
        "{report}"
    );
}

pub(super) const LETTER: (f64, f64) = (612.0, 792.0);
const A4: (f64, f64) = (595.3, 841.9);

#[test]
fn the_first_activity_is_a_sheet_a_key_and_notes() {
    let desk = Desk::new();
    let names = [
        "recursive-strategy.pdf",
        "recursive-strategy-key.pdf",
        "recursive-strategy-notes.pdf",
    ];
    assert_eq!(desk.run(&[]).ok().lines().collect::<Vec<_>>(), names);
    let [sheet, key, notes] = names.map(|name| desk.text(name));
    for word in [
        "Manager",
        "Recorder",
        "Presenter",
        "Reflector",
        "Model 3",
        "Stop and report out",
        "Homework",
    ] {
        assert!(sheet.contains(word), "{word}");
    }
    for answer in [
        "31 63 127 255",
        "A → B C → B A → C B → A B → C A → C",
        "Three disks take 26 moves",
        "2 ⋅ 255 + 1",
    ] {
        let squeezed = |text: &str| text.replace(' ', "");
        assert!(squeezed(&key).contains(&squeezed(answer)), "{answer}");
        assert!(!squeezed(&sheet).contains(&squeezed(answer)), "{answer}");
    }
    for words in [
        "Students will be able to",
        "Looking back 13–14 4 45",
        "If you are late",
        "key question",
    ] {
        assert!(
            notes.contains(words) && !sheet.contains(words) && !key.contains(words),
            "{words}"
        );
    }
    let info = desk.tool("pdfinfo", &[names[0]]);
    assert!(
        info.contains("(letter)") && info.contains("Pages:           5"),
        "{info}"
    );
    assert_alike(&desk, "recursive-strategy", LETTER);
    assert_accessible(&desk);
}

#[test]
fn every_built_in_activity_prints_on_a4_and_is_accessible() {
    let desk = Desk::new();
    let check = |name: &str| {
        let written = desk.run(&[name, "--paper", "A4", "--seed", "7"]).ok();
        assert!(
            desk.tool("pdfinfo", &[&format!("{name}.pdf")])
                .contains("(A4)")
        );
        if written.contains("-key.pdf") {
            super::legibility::assert_labels(&desk, &format!("{name}-key.pdf"), 8.0);
            assert_alike(&desk, name, A4);
        }
    };
    // One after another, these would outlast all the other tests together.
    std::thread::scope(|scope| {
        for name in built_in() {
            scope.spawn(move || check(&name));
        }
    });
    assert_accessible(&desk);
}

#[test]
fn the_teachers_guide_is_one_page() {
    for paper in ["letter", "a4"] {
        let desk = Desk::new();
        assert_eq!(
            desk.run(&["teaching", "--paper", paper]).ok(),
            "teaching.pdf\n"
        );
        assert_eq!(words(&desk, "teaching.pdf").len(), 1);
    }
}

#[test]
fn every_construction_prints_and_no_answer_reaches_the_sheet() {
    let desk = Desk::new();
    let activity = data("worksheets/everything.md");
    desk.run(&[activity.to_str().unwrap(), "--format", "pdf,html"])
        .ok();
    assert_alike(&desk, "everything", LETTER);
    assert_accessible(&desk);

    let bytes = |name| String::from_utf8_lossy(&fs::read(desk.path(name)).unwrap()).into_owned();
    // Descriptions are in the file's bytes and not in its text.
    let whole = |name| desk.text(name) + &bytes(name);
    let (sheet, key) = (whole("everything.pdf"), whole("everything-key.pdf"));
    let (page, key_page) = (
        desk.read("everything.html"),
        desk.read("everything-key.html"),
    );
    for answer in [
        "SECRETBLANK",
        "SECRETCELL",
        "SECRETCODE",
        "SECRETPROSE",
        "SECRETNAME",
        "SECRETALT",
        "90210",
        "86421",
    ] {
        assert!(
            key.contains(answer) && key_page.contains(answer),
            "{answer}"
        );
        assert!(
            !sheet.contains(answer) && !page.contains(answer),
            "{answer}"
        );
    }
    for spoken in [
        "7 to the power 731",
        "the square root of 977",
        "Right answer",
    ] {
        assert!(key.contains(spoken) && !sheet.contains(spoken), "{spoken}");
    }
    assert!(!sheet.contains("SECRET") && !page.contains("SECRET") && !page.contains(" checked"));
    assert_eq!(page.matches("src=\"data:image/svg").count(), 2);
    assert!(!key.contains("SECRETCOMMENT") && !key.contains("SECRETNOTE"));
    let notes = desk.text("everything-notes.pdf");
    assert!(
        ["SECRETMODELNOTE", "SECRETNOTE", "SECRETFEEDBACK"]
            .iter()
            .all(|note| notes.contains(note))
    );

    for shown in [
        "How <b>plants</b> #grow & spread",
        "So the box grows.",
        "A leaf with one vein",
        "F of n equals",
        "2 to the power n minus 1, end power",
        "the sum from k equals 0 to n minus 1 of 2 to the power k",
        "the fraction 12 over 2",
    ] {
        assert!(key.contains(shown), "{shown}");
    }
}

#[test]
fn each_formula_prints_all_its_symbols() {
    let desk = Desk::new();
    desk.run(&[
        data("worksheets/formulas.md").to_str().unwrap(),
        "--format",
        "pdf,html",
    ])
    .ok();
    // Fonts spell italic letters in their own way, but digits are digits in both formats.
    let digits = |text: String| text.chars().filter(|c| c.is_numeric()).count();
    let printed = desk.text("formulas.pdf");
    let printed = printed.split("Version").next().unwrap().to_owned();
    assert_eq!(
        digits(printed),
        digits(super::without_tags(&desk.main("formulas.html")))
    );
}

#[test]
fn large_print_is_at_least_18_point_and_keeps_the_pages_alike() {
    let desk = Desk::new();
    desk.run(&["--large-print"]).ok();
    assert_alike(&desk, "recursive-strategy", LETTER);
    assert_accessible(&desk);
    let xml = desk.tool(
        "pdftohtml",
        &[
            "-xml",
            "-stdout",
            "-i",
            "-zoom",
            "1",
            "-l",
            "1",
            "recursive-strategy.pdf",
        ],
    );
    let line = xml
        .lines()
        .find(|line| line.contains("Agree on each answer"))
        .unwrap();
    let font = format!(
        "<fontspec id=\"{}\" size=\"",
        between(line, "font=\"", "\"")[0]
    );
    assert_eq!(between(&xml, &font, "\""), ["18"]);
}

#[test]
fn a_question_stays_with_its_box_and_a_long_answer_moves_both_editions() {
    let question = |n: usize| {
        let lines: String = (1..=n * 7)
            .map(|line| format!("- Line{n}x{line}\n"))
            .collect();
        format!("::: question\nPrompt{n}\n::: answer lines=1\n{lines}:::\n")
    };
    let desk = Desk::with(&(1..=4).map(question).collect::<String>());
    desk.run(&["a.md"]).ok();
    assert_alike(&desk, "a", LETTER);
    let pages = words(&desk, "a-key.pdf");
    assert!(pages.len() > 1);
    let page_of = |word: String| {
        pages
            .iter()
            .position(|page| page.iter().any(|(text, _)| *text == word))
            .unwrap()
    };
    for n in 1..=4 {
        assert_eq!(
            page_of(format!("Prompt{n}")),
            page_of(format!("Line{n}x{}", n * 7))
        );
    }
}

#[test]
fn an_answer_taller_than_a_page_is_refused() {
    let desk = Desk::with(&format!(
        "\n::: question\nWhy?\n::: answer\n{}:::\n",
        "- A line\n".repeat(70)
    ));
    desk.run(&["a.md"])
        .refused(&["a.md:5", "taller than a page"]);
    assert_eq!(desk.files(), ["a.md"]);
}

#[test]
fn wide_content_stays_on_the_page() {
    let desk = Desk::with(&format!(
        "[= <fill_table puzzle={{puzzle()}} sizes={{range(start=1, end=19)}} /> =]\n\n$${} x$$\n\n\
         ::: question\n[= \"{}\" | blank =]\n::: answer\n{}\n:::\n\n```\n{}\n```\n",
        "x + ".repeat(40),
        "WW ".repeat(20),
        "0123456789".repeat(15),
        "a_long_name.".repeat(14),
    ));
    desk.run(&["a.md", "--paper", "a4"]).ok();
    assert_alike(&desk, "a", A4);
    assert!(desk.text("a-key.pdf").contains("262,143"));
}

#[test]
fn a_character_that_no_font_has_is_an_error_and_never_a_gap() {
    let desk = Desk::with("Fine.\n\nUnassigned: \u{E0FFF}\u{3FFF0}\n");
    desk.run(&["a.md"]).refused(&["font"]);
    assert_eq!(desk.files(), ["a.md"]);
}

#[test]
fn the_same_seed_gives_the_same_bytes() {
    let desk = Desk::with("[= <draw_pegs puzzle={puzzle(disks=5)} /> =]\n");
    for out in ["one", "two"] {
        desk.run(&["a.md", "--seed", "spring", "--out", out]).ok();
    }
    for name in ["a.pdf", "a-key.pdf"] {
        let bytes = |out| fs::read(desk.path(out).join(name)).unwrap();
        assert!(bytes("one") == bytes("two"), "{name}");
    }
}

#[test]
fn every_page_carries_the_version_code() {
    let desk = Desk::with("One\n\n::: pagebreak\n\nTwo [= 2 | blank =]\n");
    desk.run(&["a.md", "--seed", "1", "--format", "pdf,html"])
        .ok();
    for pdf in ["a.pdf", "a-key.pdf"] {
        assert_eq!(
            desk.text(pdf)
                .matches(&format!("Version {}", desk.code("a.html")))
                .count(),
            2
        );
    }
}
