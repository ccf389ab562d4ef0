//! A CSV file that we write and the teacher may edit. Whatever the teacher typed is carried into
//! the next one: in the columns that are theirs, in columns that they added, and in rows that we
//! would no longer write.

use std::cell::Cell;
use std::collections::HashMap;
use std::path::{Path, PathBuf};

use crate::{Error, Result, files};

const MAX_BYTES: u64 = 256 << 20;

/// What a table holds.
pub(super) struct Layout {
    pub file: &'static str,
    pub columns: &'static [&'static str],
    /// Each way to find a row, as the keys that [`Table::find`] is given.
    pub keys: fn(&Row) -> Vec<Vec<String>>,
    /// Whether the teacher has typed in one of our columns.
    pub is_edited: fn(&Row) -> bool,
}

pub(super) struct Table {
    layout: &'static Layout,
    path: PathBuf,
    headings: Vec<String>,
    /// Each with its line, and whether it has been carried over.
    old: Vec<(u64, csv::StringRecord, Cell<bool>)>,
    index: HashMap<Vec<String>, usize>,
}

#[derive(Clone, Copy)]
pub(super) struct Row<'t> {
    table: &'t Table,
    place: usize,
}

impl<'t> Row<'t> {
    fn at(&self, column: usize) -> &'t str {
        let cell = self.table.old[self.place].1.get(column).unwrap_or_default();
        // This undoes `files::csv_text`.
        let guarded = cell.strip_prefix('\'');
        guarded
            .filter(|rest| files::csv_text((*rest).to_owned()) == cell)
            .unwrap_or(cell)
    }

    pub fn get(&self, heading: &str) -> &'t str {
        let column = self.table.headings.iter().position(|it| it == heading);
        column.map_or("", |column| self.at(column))
    }

    /// A spreadsheet writes a decimal comma in many countries.
    pub fn number(&self, heading: &str) -> Result<Option<f64>> {
        let text = self.get(heading);
        match text.replace(',', ".").parse() {
            _ if text.is_empty() => Ok(None),
            Ok(number) if (0.0..=100_000.0).contains(&number) => Ok(Some(number)),
            _ => Err(
                Error::new(format!("`{text}`, under `{heading}`, is not a mark"))
                    .at(self.place())
                    .with_hint("write a number such as 2 or 0.5, and put words under `comment`"),
            ),
        }
    }

    pub fn place(&self) -> String {
        let line = self.table.old[self.place].0;
        format!("{}:{line}", self.table.path.display())
    }

    /// The cells under the headings that the teacher added.
    fn added(&self) -> impl Iterator<Item = String> {
        self.table.added().map(|column| self.at(column).to_owned())
    }
}

impl Table {
    /// The table in `folder`, or an empty one.
    pub fn read(folder: &Path, layout: &'static Layout) -> Result<Self> {
        let path = folder.join(layout.file);
        let text = match path.exists() {
            true => files::read_text(&path, MAX_BYTES)?,
            false => String::new(),
        };
        let mut table = Self {
            layout,
            path,
            headings: Vec::new(),
            old: Vec::new(),
            index: HashMap::new(),
        };
        let text = text.trim_start_matches(['\r', '\n']);
        let first = text.lines().next().unwrap_or_default();
        let separator = (b",;\t".iter()).max_by_key(|&&it| first.matches(char::from(it)).count());
        let mut reader = csv::ReaderBuilder::new();
        reader
            .has_headers(false)
            .flexible(true)
            .trim(csv::Trim::All);
        reader.delimiter(*separator.unwrap_or(&b','));
        for record in reader.from_reader(text.as_bytes()).records().flatten() {
            let line = record.position().map_or(0, csv::Position::line);
            if table.headings.is_empty() {
                let ours = |typed: &str| {
                    layout
                        .columns
                        .iter()
                        .find(|it| it.eq_ignore_ascii_case(typed))
                };
                let headings = record
                    .iter()
                    .map(|typed| ours(typed).map_or(typed, |it| it));
                table.headings = headings.map(str::to_owned).collect();
            } else {
                table
                    .headings
                    .resize(record.len().max(table.headings.len()), String::new());
                table.old.push((line, record, Cell::new(false)));
            }
        }
        let is_lost = |name: &&&str| !table.headings.iter().any(|it| it == **name);
        if let Some(lost) = layout
            .columns
            .iter()
            .find(is_lost)
            .filter(|_| !first.is_empty())
        {
            let cause = format!("{} has no column `{lost}`", table.path.display());
            return Err(Error::new(cause).with_hint(
                "nothing was written; put that heading back, or choose another place with --out",
            ));
        }
        let keys = |row: Row| {
            (layout.keys)(&row)
                .into_iter()
                .map(move |key| (key, row.place))
        };
        table.index = table.rows().flat_map(keys).collect();
        Ok(table)
    }

    pub fn rows(&self) -> impl Iterator<Item = Row<'_>> {
        (0..self.old.len()).map(|place| Row { table: self, place })
    }

    pub fn find(&self, key: &[&str]) -> Option<Row<'_>> {
        let key = Vec::from_iter(key.iter().map(|it| it.trim().to_owned()));
        (self.index.get(&key)).map(|&place| Row { table: self, place })
    }

    fn added(&self) -> impl Iterator<Item = usize> {
        let is_added = |&column: &usize| !self.layout.columns.contains(&&*self.headings[column]);
        (0..self.headings.len()).filter(is_added)
    }

    /// A row for the next table: `cells`, and then what the teacher added to the `old` one.
    pub fn carry(&self, old: Option<Row>, mut cells: Vec<String>) -> Vec<String> {
        if let Some(old) = old {
            self.old[old.place].2.set(true);
            cells.extend(old.added());
        }
        cells
    }

    /// The rows that hold something of the teacher's, and have not been carried over.
    pub fn left_over(&self) -> impl Iterator<Item = Row<'_>> {
        self.rows().filter(|row| {
            let is_theirs = (self.layout.is_edited)(row) || row.added().any(|it| !it.is_empty());
            is_theirs && !self.old[row.place].2.get()
        })
    }

    /// The next table, with `rows` and then those that are left over.
    pub fn next(&self, mut rows: Vec<Vec<String>>) -> (PathBuf, Vec<u8>) {
        let columns = self.layout.columns.iter();
        let own = |row: Row| Vec::from_iter(columns.clone().map(|it| row.get(it).to_owned()));
        rows.extend(
            self.left_over()
                .map(|row| [own(row), row.added().collect()].concat()),
        );
        let added = self.added().map(|column| self.headings[column].clone());
        let headings = Vec::from_iter(columns.clone().map(|&it| it.to_owned()).chain(added));
        (self.path.clone(), to_csv(headings, rows, true))
    }
}

/// `is_for_excel` adds a byte-order mark if it is needed there.
pub(super) fn to_csv(headings: Vec<String>, rows: Vec<Vec<String>>, is_for_excel: bool) -> Vec<u8> {
    let width = headings.len();
    let mut writer = csv::Writer::from_writer(Vec::new());
    for mut row in [headings].into_iter().chain(rows) {
        row.resize(width, String::new());
        // A negative number is no formula.
        let guard = |cell: String| match cell.replace(',', ".").parse::<f64>() {
            Ok(_) => cell,
            Err(_) => files::csv_text(cell),
        };
        (writer.write_record(row.into_iter().map(guard))).expect("memory takes any write");
    }
    let mut bytes = writer.into_inner().expect("memory takes any write");
    if is_for_excel && !bytes.is_ascii() {
        bytes.splice(..0, "\u{feff}".bytes());
    }
    bytes
}

/// A mark as people write it: `2`, `0.5` or `0.33`.
pub(super) fn number(value: f64) -> String {
    // Adding 0 turns the -0 of an empty sum into 0.
    ((value * 100.0).round() / 100.0 + 0.0).to_string()
}
