//! Writes the files of a [`Plan`], on every core. Nothing that grows with a page stays in memory.

use std::collections::{BTreeSet, HashSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use super::folder::SetFolder;
use super::grid::{self, GridRow};
use super::paths::SetPaths;
use super::plan::{Packet, Plan};
use super::{tables, workers};
use crate::activity::Activity;
use crate::document::{Edition, Layout, Worksheet};
use crate::export::Bank;
use crate::format::{Format, Writer};
use crate::pdf::{Binder, PdfRenderer};
use crate::templates::Templates;
use crate::version::{Code, Version};
use hanoi_lab_core::Result;
use hanoi_lab_files as files;

/// How many sheets pass between two sweeps of Typst's cache. Fewer save memory, and more time.
const SWEEP: usize = 8;
/// The most versions of a question that go into a quiz, far more than a random draw needs.
const BANK_LIMIT: usize = 100;

pub struct ClassSet<'a> {
    pub activity: &'a Activity,
    pub templates: &'a Templates,
    pub plan: &'a Plan,
    pub formats: &'a [Format],
    pub layout: Layout,
    /// The files that the run reads, which it must neither replace nor remove.
    pub inputs: &'a [PathBuf],
}

pub struct SetSummary {
    /// The folders of single files, and each other file.
    pub written: Vec<PathBuf>,
    /// How many versions really differ.
    pub distinct: usize,
    /// How many files of an earlier run were removed and not replaced.
    pub removed: usize,
    /// What the teacher should know about a quiz.
    pub notes: Vec<String>,
}

/// What a key turned out to hold.
struct WrittenKey {
    code: Code,
    digest: [u8; 32],
    row: GridRow,
}

struct SetWriter<'a> {
    set: &'a ClassSet<'a>,
    writers: Vec<(Format, Writer)>,
    paths: &'a SetPaths<'a>,
}

impl ClassSet<'_> {
    /// Writes the whole set under `root`, or nothing. `tick` is called after each sheet.
    pub fn write(&self, root: &Path, tick: &(dyn Fn() + Sync)) -> Result<SetSummary> {
        let mut writers = Vec::new();
        for &format in self.formats {
            writers.extend(Writer::new(format, self.templates)?.map(|writer| (format, writer)));
        }
        let first = self.activity.worksheet(self.plan.keys[0].version)?;
        // Either table can serve as the next run's roster, which must stay as it is.
        let table_file = |stem: &str| {
            let is_taken = SetFolder::holds_set(root)
                && files::is_input(&root.join(format!("{stem}.csv")), self.inputs);
            format!("{stem}{}.csv", if is_taken { "-new" } else { "" })
        };
        let paths = SetPaths {
            activity: &self.activity.name,
            plan: self.plan,
            formats: self.formats,
            editions: first.editions(),
            has_short_answers: grid::has_short_answers(&first),
            index_file: table_file("index"),
            teams_file: table_file("teams"),
        };
        let writer = SetWriter {
            set: self,
            writers,
            paths: &paths,
        };
        writer.check_names()?;
        let whole = paths.whole_files();
        let names: BTreeSet<_> = paths.single_files().chain(whole.iter().cloned()).collect();
        let folders = ["sheets/", "keys/"].into_iter();
        let folders = folders.filter(|folder| names.iter().any(|name| name.starts_with(folder)));
        let written = folders
            .chain(whole.iter().map(String::as_str))
            .map(|name| root.join(name))
            .collect();
        let folder = SetFolder::open(root, &self.activity.name, names, self.inputs)?;

        let keys = writer.write_singles(&folder, tick)?;
        let mut seen = HashSet::new();
        let distinct = keys.iter().filter(|key| seen.insert(key.digest));
        let distinct: Vec<Version> = distinct.map(|key| key.code.version).collect();
        let notes = writer.write_quizzes(&folder, &distinct)?;
        writer.write_notes(&folder, &first)?;
        writer.bind(&folder)?;
        let codes: Vec<Code> = keys.iter().map(|key| key.code).collect();
        folder.write(&paths.index_file, &tables::index(&paths, &codes)?)?;
        writer.write_grid(&folder, &first, keys)?;
        if self.plan.teams > 0 {
            folder.write(&paths.teams_file, &tables::teams(self.plan)?)?;
        }
        Ok(SetSummary {
            written,
            distinct: distinct.len(),
            removed: folder.commit()?,
            notes,
        })
    }
}

impl SetWriter<'_> {
    /// Finds a name that cannot be printed now, rather than hundreds of sheets into the run.
    fn check_names(&self) -> Result<()> {
        for (_, writer) in &self.writers {
            if let Writer::Pdf(renderer) = writer {
                let plan = self.set.plan;
                let members = plan
                    .seats
                    .iter()
                    .map(|seat| (&seat.student.label, &seat.student));
                let packets = plan
                    .packets
                    .iter()
                    .map(|it| (&it.recipient.name, &it.student));
                for (name, student) in members.chain(packets) {
                    renderer
                        .check(name)
                        .map_err(|error| error.at(&student.place))?;
                }
            }
        }
        Ok(())
    }

    /// Writes each sheet and key. The results are in the order of the plan's keys.
    fn write_singles(
        &self,
        folder: &SetFolder,
        tick: &(dyn Fn() + Sync),
    ) -> Result<Vec<WrittenKey>> {
        let ClassSet {
            activity,
            plan,
            layout,
            ..
        } = *self.set;
        let mut keyed = HashSet::new();
        let jobs: Vec<_> = plan
            .packets
            .iter()
            .map(|packet| (packet, keyed.insert(packet.key)))
            .collect();
        let done = AtomicUsize::new(1);
        let work = |&(packet, with_key): &(&Packet, bool)| {
            let worksheet = activity.worksheet(packet.version)?;
            let key = &plan.keys[packet.key];
            for (format, writer) in &self.writers {
                // The key goes first, because a PDF sheet takes the sizes of its answers from it.
                if let Some(name) = self.paths.key(key, *format).filter(|_| with_key) {
                    let key = worksheet.document(Edition::Key, &key.recipient, layout);
                    folder.write(&name, &writer.write(&key)?)?;
                }
                let sheet = worksheet.document(Edition::Sheet, &packet.recipient, layout);
                folder.write(&self.paths.sheet(packet, *format), &writer.write(&sheet)?)?;
            }
            if done.fetch_add(1, Ordering::Relaxed).is_multiple_of(SWEEP) {
                PdfRenderer::trim_cache();
            }
            tick();
            Ok(with_key.then(|| WrittenKey {
                code: worksheet.code,
                digest: worksheet.digest,
                row: GridRow::new(key, &worksheet, self.paths.prints_grid()),
            }))
        };
        // Keys are listed in the order of their first packets.
        let versions = workers::map(&jobs, work)?;
        Ok(versions.into_iter().flatten().collect())
    }

    /// Gives the notes for the teacher.
    fn write_quizzes(&self, folder: &SetFolder, versions: &[Version]) -> Result<Vec<String>> {
        let formats = self.set.formats;
        let mut quizzes = formats
            .iter()
            .filter_map(|&format| Some((format, format.quiz()?)))
            .peekable();
        if quizzes.peek().is_none() {
            return Ok(Vec::new());
        }
        let sample = versions.iter().take(BANK_LIMIT);
        let sample = sample.map(|&version| self.set.activity.worksheet_as_written(version));
        let bank = Bank::new(&sample.collect::<Result<Vec<_>>>()?)?;
        for (format, write) in quizzes {
            folder.write(&self.paths.quiz(format), &write(&bank)?)?;
        }
        Ok(Format::quiz_notes(formats, &bank))
    }

    fn write_notes(&self, folder: &SetFolder, worksheet: &Worksheet) -> Result<()> {
        for (format, writer) in &self.writers {
            if let Some(name) = self.paths.notes(*format) {
                let nobody = Default::default();
                let notes = worksheet.document(Edition::Notes, &nobody, self.set.layout);
                folder.write(&name, &writer.write(&notes)?)?;
            }
        }
        Ok(())
    }

    /// `worksheet` gives the grid its title.
    fn write_grid(
        &self,
        folder: &SetFolder,
        worksheet: &Worksheet,
        keys: Vec<WrittenKey>,
    ) -> Result<()> {
        let Some(table) = self.paths.grid_table() else {
            return Ok(());
        };
        let ClassSet { plan, layout, .. } = *self.set;
        let mut rows: Vec<_> = keys.into_iter().map(|key| Some(key.row)).collect();
        let rows: Vec<_> = plan
            .keys_in_order()
            .filter_map(|key| rows[key].take())
            .collect();
        folder.write(&table, &grid::csv(&rows)?)?;
        for (format, writer) in &self.writers {
            if let Some(name) = self.paths.grid(*format) {
                let nobody = Default::default();
                let blocks = grid::blocks(&worksheet.phrases, &rows, layout.large_print);
                let grid = worksheet.document(Edition::Grid, &nobody, layout);
                folder.write(&name, &writer.write(&grid.with_blocks(&blocks))?)?;
            }
        }
        Ok(())
    }

    /// Joins the single PDFs, which takes far less time than laying their pages out again.
    fn bind(&self, folder: &SetFolder) -> Result<()> {
        let ClassSet { activity, plan, .. } = *self.set;
        let bind = |edition, id: &str, parts: Vec<(&str, String)>| {
            let Some(name) = self.paths.joined(edition) else {
                return Ok(());
            };
            let join = || {
                let mut binder = Binder::create(&folder.staged(&name))?;
                for (label, part) in parts {
                    binder.add(label, fs::read(folder.staged(&part))?)?;
                }
                let what = activity.phrases().get(id);
                binder.finish(&format!("{}: {what}", activity.front.title))
            };
            join().map_err(|cause| folder.failed(&name, &cause))
        };
        let sheets = plan.packets.iter();
        let sheets = sheets.map(|packet| {
            (
                packet.student.label.as_str(),
                self.paths.sheet(packet, Format::Pdf),
            )
        });
        let keys = plan.keys_in_order().map(|key| &plan.keys[key]);
        let keys =
            keys.filter_map(|key| Some((key.label.as_str(), self.paths.key(key, Format::Pdf)?)));
        let (sheets, keys) = rayon::join(
            || bind(Edition::Sheet, "class-sheets", sheets.collect()),
            || bind(Edition::Key, "class-keys", keys.collect()),
        );
        sheets.and(keys)
    }
}
