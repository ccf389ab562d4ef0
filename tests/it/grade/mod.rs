//! `hanoi grade` on programs and lists of moves. Lessons, sheets and pages: tests/e2e/test_grade_*.

mod archives;
mod gradebooks;
mod matching;
mod programs;
mod reruns;
mod sandbox;

use std::collections::HashMap;
use std::fs;
use std::io::{Cursor, Write};
use std::path::PathBuf;
use std::process::Command;

use tempfile::TempDir;
use zip::write::{SimpleFileOptions, ZipWriter};

use crate::support::{Run, command, run};

const RIGHT_LIST: &str = "AC AB CB AC BA BC AC";
const WRONG_LIST: &str = "AC AB AC";
const RIGHT: &str = "def tower(n, source, inter, dest):
    if n > 0:
        tower(n - 1, source, dest, inter)
        print('Move disk', n, 'from', source, 'to', dest)
        tower(n - 1, inter, source, dest)

tower(3, 'A', 'B', 'C')
";
const ROSTER: &str = "name,id\nAnn Lee,1001\nBo Chen,1002\nJosé Muñoz,1003\n";

type Row = HashMap<String, String>;

/// A teacher's folder, with `class.csv`, the hand-ins in `in` and the results in `out`.
struct Class(TempDir);

fn zipped<T: AsRef<[u8]>>(files: &[(&str, T)]) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        archive
            .start_file(*name, SimpleFileOptions::default())
            .unwrap();
        archive.write_all(bytes.as_ref()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

impl Class {
    fn new(roster: impl AsRef<[u8]>) -> Self {
        let class = Self(TempDir::with_prefix("class-").unwrap());
        class.write("class.csv", roster);
        class
    }

    /// A class whose hand-ins are these files.
    fn with<T: AsRef<[u8]>>(roster: impl AsRef<[u8]>, files: &[(&str, T)]) -> Self {
        let class = Self::new(roster);
        (files.iter()).for_each(|(name, bytes)| class.write(&format!("in/{name}"), bytes));
        class
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    fn read(&self, name: &str) -> String {
        let text = fs::read_to_string(self.path(name)).unwrap();
        text.trim_start_matches('\u{feff}').to_owned()
    }

    fn command(&self, flags: &[&str]) -> Command {
        let mut command = command();
        command.args(["grade", "in", "--roster", "class.csv", "--out", "out"]);
        command.args(flags).current_dir(self.0.path());
        command
    }

    fn grade(&self, flags: &[&str]) -> Run {
        run(&mut self.command(flags))
    }

    fn rows(&self, table: &str) -> Vec<Row> {
        let text = self.read(&format!("out/{table}.csv"));
        let mut reader = csv::Reader::from_reader(text.as_bytes());
        reader.deserialize().map(Result::unwrap).collect()
    }

    fn column(&self, heading: &str) -> Vec<String> {
        self.rows("marks")
            .iter()
            .map(|row| row[heading].clone())
            .collect()
    }

    /// Each student's score and status, as `1 marked`.
    fn results(&self) -> Vec<String> {
        let rows = self.rows("marks").into_iter();
        rows.map(|row| format!("{} {}", row["score"], row["status"]))
            .collect()
    }

    /// Types into a cell, as a teacher does. A heading that is not there is added.
    fn enter(&self, table: &str, line: usize, heading: &str, value: &str) {
        let name = format!("out/{table}.csv");
        let text = self.read(&name);
        let mut reader = csv::ReaderBuilder::new()
            .has_headers(false)
            .from_reader(text.as_bytes());
        let mut rows: Vec<Vec<String>> = reader.deserialize().map(Result::unwrap).collect();
        if !rows[0].iter().any(|it| it == heading) {
            rows.iter_mut().for_each(|row| row.push(String::new()));
            *rows[0].last_mut().unwrap() = heading.to_owned();
        }
        let column = rows[0].iter().position(|it| it == heading).unwrap();
        rows[line - 1][column] = value.to_owned();
        let mut writer = csv::Writer::from_path(self.path(&name)).unwrap();
        rows.iter()
            .for_each(|row| writer.write_record(row).unwrap());
    }
}
