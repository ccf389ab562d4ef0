//! Class sets through the command. They are written as HTML, which is quick; tests/e2e has the PDFs.

mod folder;
mod groups;
mod markdown;
mod roster_languages;
mod rosters;
mod teams;
mod versions;

use std::fs;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use crate::support::{Run, command, data, run};

/// A teacher's working folder, whose class sets go to `out`.
struct Desk(TempDir);

#[derive(Clone, Debug, PartialEq, serde::Deserialize)]
struct Row {
    name: String,
    id: String,
    version: String,
    sheet: String,
    key: String,
}

impl Desk {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn worksheet(&self, activity: &Path, args: &[&str]) -> Run {
        let format = ["--format", "html"];
        let format = &format[..if args.contains(&"--format") { 0 } else { 2 }];
        let mut command = command();
        command.current_dir(&self.0).arg("worksheet").arg(activity);
        run(command.args(["--out", "out"]).args(format).args(args))
    }

    /// An activity with 10,000 versions.
    fn sums(&self, args: &[&str]) -> Run {
        self.worksheet(&data("worksheets/sums.md"), args)
    }

    fn class(&self, roster: impl AsRef<[u8]>, args: &[&str]) -> Run {
        fs::write(self.path("class.csv"), roster).unwrap();
        self.sums(&[&["--roster", "class.csv"], args].concat())
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path("out").join(name)).unwrap()
    }

    fn index(&self) -> Vec<Row> {
        let text = self.read("index.csv");
        assert!(text.starts_with("name,id,version,sheet,key\n"), "{text}");
        let rows = csv::Reader::from_reader(text.as_bytes()).into_deserialize();
        rows.map(Result::unwrap).collect()
    }

    /// Every file under `out`, hidden ones too, by its path from there.
    fn files(&self) -> Vec<String> {
        let mut found = Vec::new();
        let mut folders = vec![self.path("out")];
        while let Some(folder) = folders.pop() {
            for entry in fs::read_dir(folder).unwrap() {
                let path = entry.unwrap().path();
                if path.is_dir() {
                    folders.push(path);
                } else {
                    let name = path.strip_prefix(self.path("out")).unwrap();
                    found.push(name.to_str().unwrap().replace('\\', "/"));
                }
            }
        }
        found.sort();
        found
    }
}

fn students(count: usize) -> String {
    (1..=count).map(|nth| format!("Student {nth}\n")).collect()
}
