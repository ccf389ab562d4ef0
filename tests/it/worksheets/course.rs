//! The settings file, and images beside a teacher's templates.

use super::Desk;

pub(super) const LOGO: &str = "<svg xmlns='http://www.w3.org/2000/svg' width='80' height='40'><text y='30'>CREST</text></svg>";
const QUESTION: &str = "::: question\nIs it [= 1 | blank =]?\n:::\n";

#[test]
fn one_file_gives_every_format_its_course_date_and_logo() {
    let desk = Desk::with(QUESTION);
    desk.html(&[]).ok();
    let code = desk.code("a.html");
    desk.write("art/logo.svg", LOGO);
    desk.write(
        "hanoi.toml",
        "\u{FEFF}format = 1\r\ncourse = 'R&D <b>'\r\ndate = 2027-03-09\r\nlogo = 'art/logo.svg'\r\nlogo_alt = 'Our crest'\r\n",
    );
    desk.run(&["a.md", "--format", "html,md,docx", "--out", "o"])
        .ok();
    let word = desk.tool("unzip", &["-p", "o/a.docx", "word/document.xml"]);
    for text in [
        desk.read("o/a.html"),
        desk.read("o/a-key.html"),
        desk.read("o/a.md"),
        word,
    ] {
        assert!(
            text.contains("2027-03-09") && text.contains("Our crest"),
            "{text}"
        );
        assert!(
            text.contains("R&amp;D &lt;b&gt;") || text.contains(r"R\&D \<b"),
            "{text}"
        );
    }
    assert_eq!(desk.code("o/a.html"), code);
}

#[test]
fn the_nearest_settings_are_used() {
    let desk = Desk::with(QUESTION);
    desk.write("week/a.md", desk.read("a.md"));
    let course = |flags: &[&str]| {
        desk.run(&[&["week/a.md", "--format", "html"], flags].concat())
            .ok();
        super::between(&desk.read("a.html"), "<p class=\"course\"><strong>", "<").concat()
    };
    assert_eq!(course(&[]), "");
    desk.write("hanoi.toml", "course = 'Here'");
    assert_eq!(course(&[]), "Here");
    desk.write("week/hanoi.toml", "course = 'Beside'");
    assert_eq!(course(&[]), "Beside");
    assert_eq!(course(&["--settings", "hanoi.toml"]), "Here");
    desk.html(&["--settings", "none.toml"])
        .refused(&["none.toml"]);
}

#[test]
fn bad_settings_are_refused() {
    for (settings, words) in [
        ("\ncorse = 'x'", "hanoi.toml:2"),
        ("course = CS 101", "hanoi.toml:1"),
        ("format = 2\nnew = 1", "update Hanoi Lab"),
        ("date = 3", "in quotes"),
        ("logo = 'none.png'", "none.png"),
        ("logo = 'a.md'", "not an image"),
        (&format!("course = '{}'", "x".repeat(121)), "over 120"),
    ] {
        let desk = Desk::with(QUESTION);
        desk.write("hanoi.toml", settings);
        desk.html(&[]).refused(&["hanoi.toml", words]);
    }
}

#[test]
fn a_template_loads_an_image_beside_it_and_no_other_file() {
    let desk = Desk::with("Words.");
    desk.write("t/art/crest.svg", LOGO);
    desk.write("outside.svg", LOGO);
    let build = |path: &str, format| {
        let page = format!("#let pages(data) = [= Title\n#image(\"{path}\", alt: \"Crest\")]");
        desk.write("t/page.typ", page);
        desk.write(
            "t/page.html",
            format!("<img src=\"{{{{ image(path='{path}') | safe }}}}\">"),
        );
        desk.run(&["a.md", "--templates", "t", "--format", format])
    };
    build("art/crest.svg", "pdf,html").ok();
    assert!(desk.text("a.pdf").contains("CREST"));
    assert!(
        desk.read("a.html")
            .starts_with("<img src=\"data:image/svg+xml;base64,")
    );
    build("none.png", "pdf").refused(&["t/page.typ:2", "none.png"]);
    build("../outside.svg", "pdf").refused(&["t/page.typ:2"]);
    build("../outside.svg", "html").refused(&["t/page.html:1", "outside the folder"]);
}
