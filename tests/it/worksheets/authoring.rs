//! Starting an activity, rebuilding it on save, and replacing templates.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};
use std::sync::mpsc;
use std::time::Duration;

use super::{Desk, SETTINGS, built_in};
use crate::support::data;

#[test]
fn a_copy_of_a_built_in_activity_builds_the_same_pages() {
    assert_eq!(built_in()[0], "recursive-strategy");
    for name in built_in() {
        let desk = Desk::new();
        // A page names its activity, so the copy keeps the name.
        let copy = format!("mine/{name}.md");
        let page = format!("{name}.html");
        desk.run(&[&name, "--new", &format!("mine/{name}")]).ok();
        desk.run(&[&copy, "--format", "html", "--out", "copy"]).ok();
        desk.run(&[&name, "--format", "html"]).ok();
        assert!(
            desk.read(&format!("copy/{page}")) == desk.read(&page),
            "{name}"
        );
    }
}

#[test]
fn a_teachers_files_are_never_overwritten() {
    let desk = Desk::with("Mine");
    desk.run(&["--new", "a.md"])
        .refused(&["a.md already exists"]);
    assert!(desk.read("a.md").ends_with("Mine"));
    desk.write("t/theme.typ", "mine");
    desk.run(&["--copy-templates", "t"])
        .refused(&["theme.typ already exists"]);
    assert_eq!(fs::read_dir(desk.path("t")).unwrap().count(), 1);
}

#[test]
fn a_folder_replaces_templates_file_by_file() {
    let desk =
        Desk::with("[= <fill_table puzzle={puzzle()} /> =]\n\n[= <greet who=\"class\" /> =]\n");
    desk.run(&["--copy-templates", "all"]).ok();
    desk.write(
        "t/page.typ",
        desk.read("all/page.typ").replace("[#words.page ", "[Leaf "),
    );
    desk.write("t/page.css", "#mine {#a: b}");
    desk.write(
        "t/components/fill_table.md",
        desk.read("all/components/fill_table.md")
            .replace("[% endif %]", "[% endif %]\nFinish the table."),
    );
    desk.write(
        "t/components/greet.md",
        "[% component greet(who) %]Hello, [= who =].[% endcomponent %]",
    );
    desk.run(&["a.md", "--templates", "t", "--format", "pdf,html"])
        .ok();
    let text = desk.text("a.pdf");
    assert!(
        ["Leaf 1", "Finish the table", "Hello, class."]
            .iter()
            .all(|words| text.contains(words)),
        "{text}"
    );
    assert!(desk.read("a.html").contains("#mine {#a: b}"));
}

#[test]
fn a_broken_template_is_named_with_its_line() {
    for (name, text, format, words) in [
        ("theme.typ", "\n#let x = nothing", "pdf", "theme.typ:2"),
        ("theme.typ", "#read(\"../a.md\")", "pdf", "theme.typ:1"),
        ("theme.typ", "#while true {}", "pdf", "theme.typ:1"),
        ("page.html", "\n{{ nothing }}", "html", "page.html:2"),
        ("components/mine.md", "\n\n[% if %]", "html", "mine.md:3"),
        ("them.typ", "", "pdf", "did you mean `theme.typ`"),
    ] {
        let desk = Desk::with("Text");
        desk.write(&format!("t/{name}"), text);
        desk.run(&["a.md", "--templates", "t", "--format", format])
            .refused(&[words]);
        assert_eq!(desk.files(), ["a.md", "t"]);
    }
}

struct Watcher(Child);

impl Drop for Watcher {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

#[test]
fn watching_rebuilds_on_save_and_outlives_an_error() {
    let desk = Desk::with("First\n\n[% include \"b.md\" %]\n");
    desk.write("b.md", "Part");
    let mut command = desk.command(&["a.md", "--watch", "--format", "html"]);
    let mut watcher = Watcher(
        command
            .stdout(Stdio::null())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap(),
    );
    let (sender, notes) = mpsc::channel();
    let stderr = BufReader::new(watcher.0.stderr.take().unwrap());
    std::thread::spawn(move || {
        stderr
            .lines()
            .map_while(Result::ok)
            .try_for_each(|line| sender.send(line))
    });
    let until = |words: &str| {
        while !notes
            .recv_timeout(Duration::from_secs(120))
            .unwrap()
            .contains(words)
        {}
    };
    let save = |name: &str, text: String| {
        desk.write("saving", text);
        fs::rename(desk.path("saving"), desk.path(name)).unwrap();
    };

    until("Watching");
    save("b.md", "Second part".into());
    until("Watching");
    assert!(desk.main("a.html").contains("Second part"));
    save("a.md", format!("{SETTINGS}::: qestion\n"));
    until("a.md:4");
    until("Watching");
    assert!(desk.main("a.html").contains("First"));
    save("a.md", format!("{SETTINGS}[% include \"c.md\" %]\n"));
    until("c.md");
    until("Watching");
    save("c.md", "Fixed".into());
    until("Watching");
    assert!(desk.main("a.html").contains("Fixed"));
}

#[test]
fn a_template_that_prints_all_that_it_is_given_shows_no_answer() {
    let desk = Desk::new();
    desk.write(
        "t/page.typ",
        "#let pages(data) = {\n  set page(width: auto, height: auto)\n  \
         let all = read(\"/data.json\") + read(\"/margins.json\")\n  \
         for piece in all.replace(regex(\"[^ -~]\"), \"\").split(\",\") { par(piece) }\n}",
    );
    desk.write("t/page.html", "{{ __tera_context | safe }}");
    let activity = data("worksheets/everything.md");
    desk.run(&[
        activity.to_str().unwrap(),
        "--templates",
        "t",
        "--format",
        "pdf,html",
    ])
    .ok();
    for (sheet, key) in [
        (desk.text("everything.pdf"), desk.text("everything-key.pdf")),
        (
            desk.read("everything.html"),
            desk.read("everything-key.html"),
        ),
    ] {
        let [sheet, key] = [sheet, key].map(|text| text.replace([' ', '"'], ""));
        assert!(sheet.contains("correct:false"));
        for answer in ["SECRET", "90210", "86421", "correct:true", "tolerance"] {
            assert!(key.contains(answer) && !sheet.contains(answer), "{answer}");
        }
    }
}
