//! Class lists, as learning management systems export them and as teachers type them.

mod columns;
mod delimited;
mod file;
mod headings;
mod names;
mod plain;
mod row;
mod sections;
mod student;
mod table;
mod workbook;

use std::collections::HashMap;
use std::path::Path;

use unicode_normalization::UnicodeNormalization;

pub use self::columns::ColumnFlags;
use self::file::ListFile;
use self::row::ListRow;
pub(super) use self::sections::by_section;
use self::student::RowContent;
pub use self::student::Student;
use self::table::ListTable;
use hanoi_lab_core::{Error, Result, words};
use hanoi_lab_files::Encoding;

/// The most students, or versions, in one run.
pub const SIZE_LIMIT: u32 = 5000;
const NAME_LIMIT: usize = 120;
/// The most rows that one team's name is taken to cover.
const TEAM_LIMIT: usize = 8;

#[derive(Debug, Default)]
pub struct Roster {
    pub students: Vec<Student>,
    /// Where the names and IDs were found, as a sentence.
    pub summary: String,
    /// What holds something other than a student, each with the reason.
    pub skipped: Vec<String>,
    /// Guesses that the teacher should check.
    pub notes: Vec<String>,
    /// Empty if the list has none.
    pub headings: Vec<String>,
    pub name_columns: Vec<usize>,
    /// Every column that identifies a student: numbers, user names and addresses.
    pub id_columns: Vec<usize>,
    /// The place in `students` of each ID.
    ids: HashMap<String, usize>,
}

impl Roster {
    /// The encoding and the columns are detected, unless they are given.
    pub fn read(
        path: &Path,
        encoding: Option<&'static Encoding>,
        flags: &ColumnFlags,
    ) -> Result<Self> {
        let file = ListFile::open(path, encoding, flags)?;
        let mut roster = Self::default();
        let table = ListTable::find(&file.rows, flags).map_err(|error| error.at(path.display()))?;
        match &table {
            Some(table) => roster.add_table(path, table)?,
            None => roster.add_plain_list(path, file.rows)?,
        }
        let Some(first) = roster.students.first() else {
            return Err(Error::new(format!("{} lists no students", path.display()))
                .with_hint("write one name on each line, or export the list from your gradebook"));
        };
        // A heading that we do not know would otherwise become a student unnoticed.
        if !table.is_some_and(|table| table.has_headings()) {
            roster.summary = format!(
                "There are no headings; the first student is {}.",
                first.name
            );
        }
        let sheet = |name| format!("the sheet `{name}` (only one sheet is read)");
        roster.skipped.extend(file.other_sheets.iter().map(sheet));
        roster.note_encoding(path, file.encoding.filter(|&taken| Some(taken) != encoding));
        roster.note_rounded_id();
        roster.tell_apart();
        roster.fill_teams_down();
        Ok(roster)
    }

    fn add_table(&mut self, path: &Path, table: &ListTable) -> Result<()> {
        for row in &table.above {
            self.skip(row, "above the headings");
        }
        self.add_rows(path, &table.body, |row| table.read_row(row))?;
        self.summary = table.summary();
        self.headings = table.header.cells.clone();
        self.name_columns = table.columns.name.clone();
        self.id_columns = table.columns.ids.clone();
        self.notes.extend(table.unread_names_note());
        if table.is_one_column() {
            self.notes.extend(plain::comma_note(&table.body));
        }
        Ok(())
    }

    fn add_plain_list(&mut self, path: &Path, rows: Vec<ListRow>) -> Result<()> {
        let rows = plain::one_per_row(rows);
        plain::check_first_row(&rows).map_err(|error| error.at(place(path, &rows[0])))?;
        self.notes.extend(plain::comma_note(&rows));
        self.add_rows(path, &rows, plain::read_row)
    }

    fn add_rows(
        &mut self,
        path: &Path,
        rows: &[ListRow],
        read: impl Fn(&ListRow) -> Result<RowContent>,
    ) -> Result<()> {
        for row in rows {
            let place = place(path, row);
            let reason = match read(row).map_err(|error| error.at(&place))? {
                RowContent::Student(student) => self.add(Student {
                    place,
                    cells: row.cells.clone(),
                    ..student
                })?,
                RowContent::Skipped(reason) => Some(reason),
            };
            if let Some(reason) = reason {
                self.skip(row, reason);
            }
        }
        Ok(())
    }

    fn skip(&mut self, row: &ListRow, reason: &str) {
        let text = words::shortened(&row.filled().join(", "), 40);
        self.skipped
            .push(format!("row {} ({reason}): {text}", row.line));
    }

    /// `guessed` is the encoding, if the user did not choose it.
    fn note_encoding(&mut self, path: &Path, guessed: Option<&'static Encoding>) {
        let names = || self.students.iter().map(|student| &student.name);
        if let Some(encoding) = guessed.filter(|&guessed| guessed != encoding_rs::UTF_8) {
            let example = names().find(|name| !name.is_ascii());
            let example = example.map(|name| format!(", which gives `{name}`"));
            self.notes.push(format!(
                "{} was read as {}{}; if that is wrong, name its encoding with --encoding",
                path.display(),
                encoding.name(),
                example.unwrap_or_default()
            ));
        }
        let mut garbled = self
            .students
            .iter()
            .filter(|student| names::looks_garbled(&student.name));
        if let Some(Student { name, place, .. }) = garbled.next() {
            let others = match garbled.count() {
                0 => String::new(),
                count => format!(", like {}", words::count(count as u64, "other name")),
            };
            self.notes.push(format!(
                "{place}: `{name}` looks garbled{others}; correct it, try --encoding utf-8, \
                 or export the list again as .xlsx or CSV UTF-8"
            ));
        }
    }

    /// A spreadsheet saves a long number as it shows it, such as `2.024E+14`.
    fn note_rounded_id(&mut self) {
        let is_rounded =
            |id: &str| id.contains("E+") && id.replace(',', ".").parse::<f64>().is_ok();
        if let Some(Student { id, place, .. }) =
            self.students.iter().find(|one| is_rounded(&one.id))
        {
            self.notes.push(format!(
                "{place}: a spreadsheet seems to have rounded the ID `{id}`; use the original export"
            ));
        }
    }

    /// Adds a student, or gives the reason not to.
    fn add(&mut self, mut student: Student) -> Result<Option<&'static str>> {
        let fail = |cause: String, hint| Err(Error::new(cause).at(&student.place).with_hint(hint));
        if student.name.chars().count().max(student.id.chars().count()) > NAME_LIMIT {
            let cause = format!("this name or ID is longer than {NAME_LIMIT} characters");
            return fail(
                cause,
                "give each student a row, and check the quotation marks",
            );
        }
        if self.students.len() == SIZE_LIMIT as usize {
            let cause = format!(
                "a class may have at most {}",
                words::count(SIZE_LIMIT, "student")
            );
            return fail(
                cause,
                "split the list, and write each part to its own folder",
            );
        }
        if !student.id.is_empty() {
            // A spreadsheet drops leading zeros when it saves the list again.
            let id: String = student.id.nfkc().collect();
            let identity = format!("id:{}", id.trim_start_matches('0').to_lowercase());
            match self
                .ids
                .get(&identity)
                .map(|&earlier| &self.students[earlier])
            {
                Some(earlier) if earlier.name == student.name => return Ok(Some("listed twice")),
                Some(Student { name, place, .. }) => {
                    let cause =
                        format!("the ID `{}` is also that of {name} at {place}", student.id);
                    return fail(cause, "give each student an ID of their own, or none");
                }
                None => self.ids.insert(identity.clone(), self.students.len()),
            };
            student.identity = identity;
        }
        self.students.push(student);
        Ok(None)
    }

    /// Merged cells, and a CSV file saved from them, name each team only beside its first member.
    fn fill_teams_down(&mut self) {
        let teams = || self.students.chunk_by(|_, next| next.team.is_empty());
        let is_team =
            |members: &[Student]| !members[0].team.is_empty() && members.len() <= TEAM_LIMIT;
        // A few gaps in a column that is mostly filled are mistakes.
        if !teams().all(is_team)
            || teams().count() * 2 > self.students.len()
            || self.students.len() < 3
        {
            return;
        }
        for index in 1..self.students.len() {
            if self.students[index].team.is_empty() {
                self.students[index].team = self.students[index - 1].team.clone();
            }
        }
        self.summary += " A student with no team is in the team above.";
    }

    fn tell_apart(&mut self) {
        let spelling = |student: &Student| student.name.to_lowercase().replace('’', "'");
        let mut totals = HashMap::<String, usize>::new();
        for student in &self.students {
            *totals.entry(spelling(student)).or_default() += 1;
        }
        let mut seen = HashMap::<String, usize>::new();
        for student in &mut self.students {
            let name = spelling(student);
            let mut mark = student.id.clone();
            if mark.is_empty() {
                let nth = seen.entry(name.clone()).or_default();
                *nth += 1;
                mark = nth.to_string();
                student.identity = format!("name:{nth}:{name}");
            }
            student.label = match totals[&name] {
                1 => student.name.clone(),
                _ => format!("{} ({mark})", student.name),
            };
        }
    }
}

fn place(path: &Path, row: &ListRow) -> String {
    format!("{}:{}", path.display(), row.line)
}
