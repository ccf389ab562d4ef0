//! Reading a class list, and saying how it was read.

use std::path::Path;

use super::output;
use crate::Result;
use crate::files::Encoding;
use crate::words::count;
use crate::worksheet::class::{ColumnFlags, Roster};

const ROWS_SHOWN: usize = 20;

pub(super) fn read(
    path: &Path,
    encoding: Option<&'static Encoding>,
    columns: &ColumnFlags,
) -> Result<Roster> {
    let roster = Roster::read(path, encoding, columns)?;
    let students = count(roster.students.len() as u64, "student");
    output::note(format_args!(
        "Read {students} from {}.\n{}",
        path.display(),
        roster.summary
    ));
    for row in roster.skipped.iter().take(ROWS_SHOWN) {
        output::note(format_args!("Skipped {row}"));
    }
    if let Some(more @ 1..) = roster.skipped.len().checked_sub(ROWS_SHOWN) {
        output::note(format_args!("Skipped {}.", count(more as u64, "more row")));
    }
    for note in &roster.notes {
        output::note(format_args!("note: {note}"));
    }
    Ok(roster)
}
