//! What each file of a class set is called, as a path within its folder.

use super::plan::{Packet, Plan, PlannedKey};
use crate::document::Edition;
use crate::format::Format;

/// With more versions than this, the answer grid is written only as CSV. On paper it would be
/// too long to use, and take as long to lay out as all the sheets.
const PRINTED_GRID_LIMIT: usize = 60;

pub(super) struct SetPaths<'a> {
    pub activity: &'a str,
    pub plan: &'a Plan,
    pub formats: &'a [Format],
    pub editions: Vec<Edition>,
    /// Whether any answer is short enough for the answer grid.
    pub has_short_answers: bool,
    pub index_file: String,
    pub teams_file: String,
}

impl SetPaths<'_> {
    pub(super) fn sheet(&self, packet: &Packet, format: Format) -> String {
        format!(
            "sheets/{}-{}{}",
            self.activity,
            packet.stem,
            format.ending(Edition::Sheet)
        )
    }

    pub(super) fn key(&self, key: &PlannedKey, format: Format) -> Option<String> {
        let name = format!(
            "keys/{}-{}{}",
            self.activity,
            key.stem,
            format.ending(Edition::Key)
        );
        self.editions.contains(&Edition::Key).then_some(name)
    }

    /// The notes quote answers, so they go only with a set that has a single version.
    pub(super) fn notes(&self, format: Format) -> Option<String> {
        let wanted = self.plan.keys.len() == 1 && self.editions.contains(&Edition::Notes);
        wanted.then(|| format!("keys/{}{}", self.activity, format.ending(Edition::Notes)))
    }

    /// The answer grid as CSV, if there are versions to tell apart.
    pub(super) fn grid_table(&self) -> Option<String> {
        let wanted = self.has_short_answers
            && self.plan.keys.len() > 1
            && self.sheet_formats().next().is_some();
        wanted.then(|| format!("keys/{}{}.csv", self.activity, Edition::Grid.suffix()))
    }

    pub(super) fn prints_grid(&self) -> bool {
        self.grid_table().is_some() && self.plan.keys.len() <= PRINTED_GRID_LIMIT
    }

    pub(super) fn grid(&self, format: Format) -> Option<String> {
        let wanted = self.prints_grid();
        wanted.then(|| format!("keys/{}{}", self.activity, format.ending(Edition::Grid)))
    }

    pub(super) fn quiz(&self, format: Format) -> String {
        format!("keys/{}{}", self.activity, format.ending(Edition::Key))
    }

    /// The PDF of all sheets or of all keys, if there is to be one.
    pub(super) fn joined(&self, edition: Edition) -> Option<String> {
        let name = self.activity;
        let wanted = self.formats.contains(&Format::Pdf) && self.editions.contains(&edition);
        wanted.then(|| match edition {
            Edition::Sheet => format!("{name}-copier.pdf"),
            _ => format!("keys/{name}-all-keys.pdf"),
        })
    }

    /// The formats that have a file for each sheet.
    pub(super) fn sheet_formats(&self) -> impl Iterator<Item = Format> {
        self.formats
            .iter()
            .copied()
            .filter(|format| format.quiz().is_none())
    }

    pub(super) fn single_files(&self) -> impl Iterator<Item = String> {
        let plan = self.plan;
        self.sheet_formats().flat_map(move |format| {
            let sheets = plan
                .packets
                .iter()
                .map(move |packet| self.sheet(packet, format));
            sheets.chain(
                plan.keys
                    .iter()
                    .filter_map(move |key| self.key(key, format)),
            )
        })
    }

    pub(super) fn whole_files(&self) -> Vec<String> {
        let joined = [Edition::Sheet, Edition::Key]
            .into_iter()
            .filter_map(|edition| self.joined(edition));
        let notes = self.sheet_formats().filter_map(|format| self.notes(format));
        let quizzes = self.formats.iter().filter(|format| format.quiz().is_some());
        let teams = (self.plan.teams > 0).then(|| self.teams_file.clone());
        joined
            .chain(notes)
            .chain(self.sheet_formats().filter_map(|format| self.grid(format)))
            .chain(self.grid_table())
            .chain([self.index_file.clone()])
            .chain(teams)
            .chain(quizzes.map(|&format| self.quiz(format)))
            .collect()
    }
}
