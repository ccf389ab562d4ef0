//! Tables with a row for each n.

use std::any::TypeId;
use std::fmt::{self, Write};

use super::Shown;
use crate::view::escape;
use crate::words::grouped;
use crate::{Error, Result, record};

const MOST_ROWS: u32 = 100;

/// A table with a row for each n; see [`table`].
#[derive(Clone, Debug)]
pub struct Table {
    /// The headings, then the rows.
    pub(super) cells: Result<Vec<Vec<String>>>,
}

/// A table for n from 1 to `last`, at most 100. Add columns with [`Table::column`].
///
/// ```
/// use hanoi::prelude::*;
///
/// let table = table(10).column("T(n)", fewest).column("square", |n| n * n);
/// assert!(table.to_string().ends_with("10 | 1,023 | 100"));
/// ```
pub fn table(last: u32) -> Table {
    let rows = (1..=last).map(|n| vec![n.to_string()]);
    let cells = [vec!["n".to_owned()]].into_iter().chain(rows);
    Table {
        cells: Table::check_rows(last).map(|()| cells.collect()),
    }
}

impl Table {
    pub(super) fn check_rows(rows: u32) -> Result<()> {
        if !(1..=MOST_ROWS).contains(&rows) {
            let error = Error::new(format!("a table cannot have {rows} rows"));
            return Err(error.with_hint(format!("choose 1 to {MOST_ROWS}")));
        }
        Ok(())
    }

    /// Adds a column that holds `value(n)` in each row. Where that panics, the row says so.
    pub fn column<T: fmt::Display + 'static>(
        mut self,
        heading: &str,
        mut value: impl FnMut(u32) -> T,
    ) -> Self {
        // Text such as "1000" may be binary, so only numbers get commas.
        let is_text = [TypeId::of::<String>(), TypeId::of::<&str>()].contains(&TypeId::of::<T>());
        for (n, row) in (0..).zip(self.cells.iter_mut().flatten()) {
            let mut text = heading.to_owned();
            if n > 0 {
                let run = record(|| text = value(n).to_string());
                text = run.stopped().map_or(text, str::to_owned);
            }
            let number = text.parse::<u128>().ok().filter(|_| n > 0 && !is_text);
            row.push(number.map_or(text, grouped));
        }
        self
    }

    #[doc(hidden)]
    pub fn evcxr_display(&self) {
        Shown::from(self.clone()).evcxr_display();
    }
}

impl From<Table> for Shown {
    fn from(table: Table) -> Self {
        Shown::attempt(|| {
            let rows = table.cells?;
            let mut html = String::from("<table>");
            for (index, row) in rows.iter().enumerate() {
                let (tag, before, after) = match index {
                    0 => ("th", "<thead><tr>", "</tr></thead><tbody>"),
                    _ => ("td", "<tr>", "</tr>"),
                };
                html += before;
                for cell in row {
                    let _ = write!(
                        html,
                        r#"<{tag} style="text-align: right">{}</{tag}>"#,
                        escape(cell)
                    );
                }
                html += after;
            }
            let lines: Vec<_> = rows.iter().map(|row| row.join(" | ")).collect();
            Ok(Shown {
                html: html + "</tbody></table>",
                text: lines.join("\n"),
            })
        })
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Shown::from(self.clone()).fmt(f)
    }
}
