//! A list with columns: where its headings are, and what each row under them holds.

use std::collections::HashSet;

use super::columns::{ColumnFlags, Columns, position};
use super::headings::key;
use super::plain;
use super::row::{ListRow, is_code};
use super::student::{RowContent, is_formula_error};
use hanoi_lab_core::{Error, Result, words};

pub(super) struct ListTable {
    /// Titles and the like.
    pub above: Vec<ListRow>,
    /// With no cells, if the list has no headings and flags gave its columns by number.
    pub header: ListRow,
    pub body: Vec<ListRow>,
    pub columns: Columns,
    /// How many lists were side by side.
    blocks: usize,
    /// The column of `SIS Login ID`, which marks an export from Canvas in any language.
    canvas_login: Option<usize>,
}

impl ListTable {
    /// `None` for a plain list.
    pub(super) fn find(rows: &[ListRow], flags: &ColumnFlags) -> Result<Option<Self>> {
        let no_header = ListRow {
            line: 0,
            cells: Vec::new(),
            typed: None,
        };
        // Unknown headings still show, by having no ID where the next row has one.
        let unknown = rows
            .windows(2)
            .next()
            .filter(|pair| !flags.name.is_empty() && !pair[0].has_code() && pair[1].has_code());
        let found = Columns::find(rows, flags).map(|(index, _)| index);
        let (above, mut header, mut body) = match found.or(unknown.map(|_| 0)) {
            Some(index) => (&rows[..index], rows[index].clone(), &rows[index + 1..]),
            None if flags.all().next().is_none() || rows.is_empty() => return Ok(None),
            None => (&rows[..0], no_header, rows),
        };
        if let Some(both) = body.first().and_then(|next| two_tier(&header, next)) {
            header = both;
            body = &body[1..];
        }
        let widest = rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
        let is_outside =
            |wanted: &&String| position(wanted, &header).is_some_and(|at| at >= widest);
        if let Some(number) = flags.all().find(is_outside) {
            return Err(Error::new(format!("there is no column {number}"))
                .with_hint(format!("give a heading, or a number from 1 to {widest}")));
        }
        let columns = Columns::of(&header, flags).filter(|columns| !columns.name.is_empty());
        let columns = columns.ok_or_else(|| missing_column(rows, flags))?;
        let mut table = Self {
            canvas_login: position("SIS Login ID", &header),
            above: above.to_vec(),
            header,
            body: body.to_vec(),
            columns,
            blocks: 1,
        };
        if flags.name.is_empty() {
            table.stack_blocks();
        }
        table.columns.find_repeated_parts(&table.body);
        Ok(Some(table))
    }

    /// The next column to the right that has the same heading as the names.
    fn twin_column(&self) -> Option<usize> {
        let first = self.columns.name[0];
        let mut later = first + 1..self.header.cells.len();
        later.find(|&column| self.header.cell(column) == self.header.cell(first))
    }

    /// Puts lists that are side by side, under the same headings, one below the other.
    fn stack_blocks(&mut self) {
        let Some(width) = self.twin_column().map(|twin| twin - self.columns.name[0]) else {
            return;
        };
        let headings = &self.header.cells;
        let margin = headings.iter().take_while(|cell| cell.is_empty()).count();
        let own = &headings[margin..];
        let repeats_first = |block: &&[String]| {
            let is_kept = |(index, heading): (usize, &String)| {
                heading.is_empty() || block.get(index) == Some(heading)
            };
            own[..width].iter().enumerate().all(is_kept)
        };
        self.blocks = own.chunks(width).take_while(repeats_first).count();
        if self.blocks == 1 {
            return;
        }
        let block = |row: &ListRow, nth: usize| {
            let cells = row
                .cells
                .iter()
                .skip(margin + nth * width)
                .take(width)
                .cloned();
            let cells = vec![String::new(); margin].into_iter().chain(cells);
            ListRow::new(row.line, cells.collect(), None)
        };
        let rows = |nth| self.body.iter().filter_map(move |row| block(row, nth));
        self.body = (0..self.blocks).flat_map(rows).collect();
        self.header = block(&self.header, 0).expect("the first block has headings");
    }

    /// Whether this is a plain list with a heading, in which a comma is part of a name.
    pub(super) fn is_one_column(&self) -> bool {
        self.header.cells.len() == 1 && self.columns.name == [0] && self.columns.ids.is_empty()
    }

    pub(super) fn read_row(&self, row: &ListRow) -> Result<RowContent> {
        if row.cells == self.header.cells {
            return Ok(RowContent::Skipped("the headings again"));
        }
        let has_no_columns = self.header.cells.is_empty() && self.columns.name == [0];
        if self.is_one_column() || has_no_columns && row.was_typed_with(", ") && !row.has_code() {
            return plain::read_row(row);
        }
        let id = self.id_in(row);
        if let Some(reason) = self.canvas_extra(row) {
            return Ok(RowContent::Skipped(reason));
        }
        let team = self.columns.team.map_or("", |column| row.cell(column));
        let content = RowContent::new(self.columns.name_in(row), id.unwrap_or_default(), team);
        // A cell too many is harmless as a remark at the end, but not if it pushed the ID aside.
        let is_shifted = (1..row.cells.len()).contains(&self.header.cells.len())
            && row.typed.is_some()
            && !self.columns.ids.is_empty()
            && !id.is_some_and(is_code);
        if is_shifted && matches!(content, RowContent::Student(_)) {
            return Err(
                Error::new("this row has more cells than there are headings").with_hint(
                    "put quotation marks around a name with a comma in it: \"Lee, Sam\"",
                ),
            );
        }
        Ok(content)
    }

    fn id_in<'a>(&self, row: &'a ListRow) -> Option<&'a str> {
        let is_id = |cell: &&str| {
            !["", "na", "none", "nan", "null", "tbd"].contains(&key(cell).as_str())
                && !is_formula_error(cell)
        };
        let id = self
            .columns
            .ids
            .iter()
            .map(|&column| row.cell(column))
            .find(is_id)?;
        // Brightspace writes # before an ID, so that a spreadsheet keeps it as text.
        Some(id.trim_start_matches('#'))
    }

    /// Canvas puts rows with no ID above the students, and gives its test student a digest as login.
    fn canvas_extra(&self, row: &ListRow) -> Option<&'static str> {
        let login = row.cell(self.canvas_login?);
        if login.len() == 40 && login.bytes().all(|byte| byte.is_ascii_hexdigit()) {
            return Some("the test student");
        }
        let first_student = self
            .body
            .iter()
            .take(5)
            .find(|row| self.id_in(row).is_some())?;
        (row.line < first_student.line).then_some("not a student")
    }

    fn title(&self, column: usize) -> String {
        match self.header.cell(column) {
            "" => format!("column {}", column + 1),
            heading => format!("`{}`", words::shortened(heading, 40)),
        }
    }

    pub(super) fn has_headings(&self) -> bool {
        !self.header.cells.is_empty()
    }

    /// Says which columns were read.
    pub(super) fn summary(&self) -> String {
        let titles = |columns: &[usize], joint| {
            let titles = columns.iter().map(|&column| self.title(column));
            titles.collect::<Vec<_>>().join(joint)
        };
        let mut summary = format!("Names are from {}", titles(&self.columns.name, " and "));
        let is_used = |&column: &usize| self.body.iter().any(|row| !row.cell(column).is_empty());
        match self.columns.ids.iter().copied().find(is_used) {
            Some(column) => summary += &format!("; IDs from {}", self.title(column)),
            None => summary += "; there are no IDs",
        }
        if self.blocks > 1 {
            summary += &format!(" ({} lists side by side)", self.blocks);
        }
        summary + "."
    }

    /// A warning, if a column that was not read seems to hold names or parts of them.
    pub(super) fn unread_names_note(&self) -> Option<String> {
        let read = self.columns.name[0];
        if let Some(twin) = self.twin_column() {
            return Some(format!(
                "column {} is also headed {}, and was not read; to choose, use --name-column",
                twin + 1,
                self.title(read)
            ));
        }
        let is_most = |count: usize| count * 2 > self.body.len();
        let one_word = self
            .body
            .iter()
            .filter(|row| !self.columns.name_in(row).contains(' '));
        if self.columns.name.len() > 1 || self.is_one_column() || !is_most(one_word.count()) {
            return None;
        }
        let holds_names = |&column: &usize| {
            let is_name = |cell: &&str| {
                cell.chars().count() > 1 && !cell.contains(char::is_numeric) && !is_code(cell)
            };
            let names = self.body.iter().map(|row| row.cell(column)).filter(is_name);
            let is_used = self.columns.ids.contains(&column) || self.columns.team == Some(column);
            !is_used && is_most(names.collect::<HashSet<_>>().len())
        };
        let other = [Some(read + 1), read.checked_sub(1)]
            .into_iter()
            .flatten()
            .find(holds_names)?;
        Some(format!(
            "if {} holds the rest of each name, add --name-column {},{}",
            self.title(other),
            read + 1,
            other + 1
        ))
    }
}

/// The headings, where `Name` spans two columns with `First` and `Last` below it.
fn two_tier(upper: &ListRow, lower: &ListRow) -> Option<ListRow> {
    let columns = Columns::by_headings(lower);
    if columns.name.len() < 2 || upper.cells.is_empty() {
        return None;
    }
    let heading = |column| match lower.cell(column) {
        "" => upper.cell(column).to_owned(),
        heading => heading.to_owned(),
    };
    let width = upper.cells.len().max(lower.cells.len());
    ListRow::new(lower.line, (0..width).map(heading).collect(), None)
}

fn missing_column(rows: &[ListRow], flags: &ColumnFlags) -> Error {
    let known = Columns::find(rows, &ColumnFlags::default()).map(|(index, _)| &rows[index]);
    let widest = rows
        .iter()
        .take(5)
        .rev()
        .max_by_key(|row| row.filled().len());
    let header = known.or(widest).expect("the list has a row");
    let cause = match flags
        .all()
        .find(|wanted| position(wanted, header).is_none())
    {
        Some(wanted) => format!("there is no column `{wanted}`"),
        None => "cannot tell which column holds the names; add --name-column".to_owned(),
    };
    let listed = words::shortened(&header.filled().join(", "), 200);
    Error::new(cause).with_hint(format!(
        "give a heading, or a number from 1; row {} has: {listed}",
        header.line
    ))
}
