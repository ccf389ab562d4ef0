//! Labels that can be read, and pages that are used, measured in the files that a teacher prints.

use super::printing::assert_alike;
use super::{Desk, between, built_in};

/// The size in points and the text of everything in the typeface of figures, above the foot.
fn labels(desk: &Desk, pdf: &str) -> Vec<(f64, String)> {
    // Sizes come in whole units, here thirds of a point.
    let xml = desk.tool("pdftohtml", &["-xml", "-i", "-stdout", "-zoom", "3", pdf]);
    let number = |tag: &str, name: &str| -> f64 {
        between(tag, &format!("{name}=\""), "\"")[0]
            .parse()
            .unwrap()
    };
    let fonts = between(&xml, "<fontspec ", "/>");
    let foot = 0.92 * number(&between(&xml, "<page ", ">")[0], "height");
    let texts = between(&xml, "<text ", "</text>").into_iter();
    let label = |text: String| {
        let font = fonts
            .iter()
            .find(|font| number(font, "id") == number(&text, "font"))?;
        let words = text.split_once('>')?.1.to_owned();
        (font.contains("Mono") && number(&text, "top") < foot)
            .then(|| (number(font, "size") / 3.0, words))
    };
    texts.filter_map(label).collect()
}

#[track_caller]
pub(super) fn assert_labels(desk: &Desk, pdf: &str, least: f64) -> Vec<String> {
    let labels = labels(desk, pdf);
    let small: Vec<_> = labels.iter().filter(|(size, _)| *size < least).collect();
    assert!(small.is_empty(), "{pdf}: {small:?}");
    labels.into_iter().map(|(_, text)| text).collect()
}

/// How far down each page its ink goes, as a share of the page, without the foot.
fn used(desk: &Desk, pdf: &str) -> Vec<f64> {
    const SIDE: usize = 100;
    let side = SIDE.to_string();
    let size = ["-gray", "-scale-to-x", &side, "-scale-to-y", &side];
    desk.tool(
        "pdftoppm",
        &[&size[..], &[pdf, &format!("{pdf}-page")]].concat(),
    );
    let pages = desk
        .files()
        .into_iter()
        .filter(|name| name.starts_with(&format!("{pdf}-page")));
    let share = |name: String| {
        let bytes = std::fs::read(desk.path(&name)).unwrap();
        let mut rows = bytes[bytes.len() - SIDE * SIDE..]
            .chunks(SIDE)
            .take(SIDE * 9 / 10);
        let last = rows.rposition(|row| row.iter().any(|&shade| shade < 240));
        last.unwrap_or(0) as f64 / SIDE as f64
    };
    pages.map(share).collect()
}

/// Writes only the key, which has every label that the sheet has.
fn key(desk: &Desk, name: &str, flags: &[&str]) -> String {
    desk.run(&[name, "--format", "html"]).ok();
    let code = desk.code(&format!("{name}.html"));
    let written = desk.run(&[&[name, "--key", &code], flags].concat()).ok();
    written.trim().to_owned()
}

#[test]
fn built_in_large_print_has_16_point_labels_whole_calls_and_no_nearly_empty_page() {
    let desk = Desk::new();
    let mut calls = 0;
    for name in built_in() {
        let pdf = key(&desk, &name, &["--large-print"]);
        for text in assert_labels(&desk, &pdf, 16.0) {
            // A function's heading is wider than the page.
            if text.contains("tower(") && !text.contains("fn ") {
                assert!(text.contains(')'), "{pdf}: {text}");
                calls += 1;
            }
        }
        // The last page of questions ends where they do, and so do pages of cards.
        let text = desk.tool("pdftotext", &[&pdf, "-"]);
        let asks = |page: &&str| {
            page.lines().any(|line| {
                line.split_once('.')
                    .is_some_and(|(number, _)| number.parse::<u8>().is_ok_and(|number| number > 4))
            })
        };
        let pages: Vec<_> = text.split('\u{c}').collect();
        let last = pages.iter().rposition(asks).unwrap_or(0);
        let used = used(&desk, &pdf);
        assert!(
            used[..last].iter().all(|&share| share > 0.33),
            "{pdf}: {used:?}"
        );
    }
    assert!(calls > 30);
}

#[test]
fn a_teachers_wide_or_shrunken_figures_are_redrawn_with_no_answer_on_the_sheet() {
    let desk = Desk::with(
        "[= pegs(puzzle=puzzle(disks=7), width=3) =]\n\n\
         [= ruler(puzzle=puzzle(disks=5)) =]\n\n\
         [= unrolled(puzzle=puzzle(disks=5)) =]\n\n\
         ::: question\nFill in.\n\n\
         [= tree(run=run(call=\"merge_sort([71, 52, 33, 94, 15, 66])\"), blank_results=[0]) =]\n:::\n\n\
         ::: question\nDraw.\n\n\
         [= filmstrip(puzzle=puzzle(disks=3), blank=[7], columns=8) =]\n:::\n",
    );
    for (flags, least) in [(&[][..], 8.0), (&["--large-print"], 16.0)] {
        desk.run(&[&["a.md"], flags].concat()).ok();
        let answer = "[15, 33, 52, 66, 71, 94]";
        assert!(
            assert_labels(&desk, "a-key.pdf", least)
                .concat()
                .contains(answer)
        );
        assert!(
            !assert_labels(&desk, "a.pdf", least)
                .concat()
                .contains(answer)
        );
        assert_alike(&desk, "a", (612.0, 792.0));
    }
}

#[test]
fn a_figure_that_cannot_be_made_legible_gets_a_warning() {
    let desk = Desk::with("[= hypercube(puzzle=puzzle(disks=4)) =]\n");
    assert_eq!(desk.html(&[]).stderr, "");
    let warning = desk.html(&["--large-print"]).stderr;
    assert!(
        warning.contains("a.md:4: in large print") && warning.contains("under the 16 pt"),
        "{warning}"
    );

    let desk = Desk::with("[= filmstrip(puzzle=puzzle(disks=6), columns=4) =]\n");
    assert!(desk.html(&[]).stderr.contains("under the 8 pt"));
    assert!(
        desk.run(&["a.md", "--lint"])
            .stdout
            .contains("under the 8 pt")
    );
}

#[test]
fn large_print_keeps_only_the_page_breaks_that_set_a_page_apart() {
    let question = "::: question\nWhy?\n::: answer\nSo.\n:::\n\n::: pagebreak\n\n";
    let desk = Desk::with(&format!("{question}{question}Cut this out.\n"));
    for (flags, breaks) in [(&[][..], 2), (&["--large-print"], 1)] {
        desk.html(flags).ok();
        assert_eq!(desk.main("a.html").matches("page-break").count(), breaks);
    }
}
