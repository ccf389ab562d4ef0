//! `hanoi worksheet`, as a teacher uses it. Most tests ask for HTML, which is made from the same
//! document as the PDF and far faster in a debug build.

mod authoring;
mod catalogs;
mod components;
mod cost;
mod course;
mod errors;
mod languages;
mod leaks;
mod legibility;
mod lint;
mod markdown;
mod marking;
mod numbers;
mod order;
mod printing;
mod recurrences;
mod released;
mod runs;
mod typos;
mod versions;

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use tempfile::TempDir;

use crate::support::{Run, command, run};

/// Three lines, so the first line of a test's own text is line 4.
const SETTINGS: &str = "+++\ntitle = \"Test\"\n+++\n";

/// A teacher's folder.
struct Desk(TempDir);

impl Desk {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// A folder with `a.md` in it.
    fn with(body: &str) -> Self {
        let desk = Self::new();
        desk.write("a.md", format!("{SETTINGS}{body}"));
        desk
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn files(&self) -> Vec<String> {
        let entries = fs::read_dir(self.0.path()).unwrap();
        let mut names: Vec<_> = entries
            .map(|entry| entry.unwrap().file_name().into_string().unwrap())
            .collect();
        names.sort();
        names
    }

    fn command(&self, args: &[&str]) -> Command {
        let mut command = command();
        command
            .current_dir(self.0.path())
            .arg("worksheet")
            .args(args);
        command
    }

    fn run(&self, args: &[&str]) -> Run {
        run(&mut self.command(args))
    }

    /// Builds `a.md` as HTML.
    fn html(&self, flags: &[&str]) -> Run {
        self.run(&[&["a.md", "--format", "html"], flags].concat())
    }

    /// What a page holds between its title and its foot.
    fn main(&self, name: &str) -> String {
        between(&self.read(name), "<main>", "</main>").remove(0)
    }

    fn code(&self, name: &str) -> String {
        let footer = between(&self.read(name), "<footer>", "</footer>").remove(0);
        between(&footer, "<code>", "<").remove(0)
    }

    /// Runs one of the tools that read PDFs.
    fn tool(&self, name: &str, args: &[&str]) -> String {
        let output = Command::new(name)
            .current_dir(self.0.path())
            .args(args)
            .output();
        let output = output.unwrap_or_else(|_| panic!("{name} is missing: use scripts/test"));
        let text = String::from_utf8_lossy(&output.stdout).into_owned();
        assert!(
            output.status.success(),
            "{name}: {text}{}",
            String::from_utf8_lossy(&output.stderr)
        );
        text
    }

    /// The words of a PDF, with one space between each.
    fn text(&self, pdf: &str) -> String {
        let text = self.tool("pdftotext", &["-layout", pdf, "-"]);
        text.split_whitespace().collect::<Vec<_>>().join(" ")
    }
}

fn between(text: &str, start: &str, end: &str) -> Vec<String> {
    let pieces = text.split(start).skip(1);
    pieces
        .map(|piece| piece.split(end).next().unwrap().to_owned())
        .collect()
}

fn without_tags(html: &str) -> String {
    between(&format!(">{html}"), ">", "<").concat()
}

/// The sheet of an activity with this text.
fn sheet(body: &str) -> String {
    let desk = Desk::with(body);
    desk.html(&[]).ok();
    desk.main("a.html")
}

/// The answers on the blanks of a key.
fn blanks(key: &str) -> Vec<String> {
    let found = between(key, "<ins class=\"blank\">", "</ins>");
    found.iter().map(|answer| without_tags(answer)).collect()
}

fn built_in() -> Vec<String> {
    let list = Desk::new().run(&["--list"]).ok();
    list.lines()
        .map(|line| line.split(' ').next().unwrap().to_owned())
        .collect()
}
