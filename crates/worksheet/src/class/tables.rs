//! The CSV files of a class set.

use super::paths::SetPaths;
use super::plan::{Packet, Plan, Seat};
use crate::version::Code;
use hanoi_lab_core::{Error, Result};
use hanoi_lab_files as files;

/// `codes` holds the code of each of the plan's keys.
pub(super) fn index(paths: &SetPaths, codes: &[Code]) -> Result<Vec<u8>> {
    let format = paths.sheet_formats().next();
    let row = |packet: &Packet| {
        let key = match format {
            Some(format) => paths.key(&paths.plan.keys[packet.key], format),
            None => Some(paths.quiz(paths.formats[0])),
        };
        let sheet = format.map(|format| paths.sheet(packet, format));
        [
            packet.student.name.clone(),
            packet.student.id.clone(),
            codes[packet.key].to_string(),
            sheet.unwrap_or_default(),
            key.unwrap_or_default(),
        ]
    };
    let rows = paths.plan.packets.iter().map(row);
    let headings = ["name", "id", "version", "sheet", "key"].map(String::from);
    table("", headings.into(), rows.map(Vec::from))
}

pub(super) fn teams(plan: &Plan) -> Result<Vec<u8>> {
    let has_sections = plan
        .seats
        .iter()
        .any(|seat| !seat.student.section.is_empty());
    let record = |cells: [&str; 5]| {
        let cells = cells.into_iter().take(if has_sections { 5 } else { 4 });
        cells.map(str::to_owned).collect()
    };
    let row = |seat: &Seat| {
        let student = &seat.student;
        record([
            &seat.team,
            &seat.roles,
            &student.name,
            &student.id,
            &student.section,
        ])
    };
    let headings = record(["team", "role", "name", "id", "section"]);
    for_people(headings, plan.seats.iter().map(row))
}

/// Without a byte-order mark, Excel garbles accents and arrows.
pub(super) fn for_people(
    headings: Vec<String>,
    rows: impl Iterator<Item = Vec<String>>,
) -> Result<Vec<u8>> {
    table("\u{FEFF}", headings, rows)
}

fn table(
    mark: &str,
    headings: Vec<String>,
    rows: impl Iterator<Item = Vec<String>>,
) -> Result<Vec<u8>> {
    let mut writer = csv::Writer::from_writer(mark.as_bytes().to_vec());
    for row in std::iter::once(headings).chain(rows) {
        writer
            .write_record(row.into_iter().map(files::csv_text))
            .map_err(|cause| Error::new(cause.to_string()))?;
    }
    writer
        .into_inner()
        .map_err(|cause| Error::new(cause.to_string()))
}
