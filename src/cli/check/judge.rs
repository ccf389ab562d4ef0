//! Choosing the puzzle that a file is checked against, and the run in it that counts.

use hanoi_lab_core::ErrorKind;

use super::file::MoveFile;
use super::report::{PuzzleSource, Report, RunSummary, solves_another};
use super::spool::Spool;
use crate::check::read::{self, Attempt, Reading};
use crate::check::review::{Review, Task};
use crate::cli::flags::PuzzleArgs;
use crate::puzzle::{IllegalMove, Puzzle};
use crate::words::count;
use crate::{Error, Result};

/// A list this short could solve a tower by chance, so a doubtful line or a crash outweighs it.
const FEW_MOVES: u64 = 2;

pub(crate) struct Judge<'j> {
    flags: &'j PuzzleArgs,
    /// The size that most of a class worked on, for a file that solves nothing.
    pub usual_disks: Option<u8>,
    /// Finding the best solution may take a search.
    tasks: Vec<Task>,
}

impl<'j> Judge<'j> {
    pub fn new(flags: &'j PuzzleArgs) -> Self {
        Self {
            flags,
            usual_disks: None,
            tasks: Vec::new(),
        }
    }

    /// The puzzle that the flags give, with a tower of this size.
    pub fn tower(&self, disks: u8) -> Result<Puzzle> {
        let flags = PuzzleArgs {
            disks: Some(disks),
            start: None,
            goal: None,
            ..self.flags.clone()
        };
        flags.puzzle()
    }

    pub fn likely_disks(&self, attempt: &Attempt<'_, Spool>) -> u8 {
        attempt.likely_disks(&|disks| self.tower(disks))
    }

    /// The puzzle that was set, by the flags or by the file, if one was.
    fn set_puzzle(&self, file: &MoveFile) -> Result<Option<(Puzzle, PuzzleSource)>> {
        Ok(match (&file.puzzle, self.usual_disks) {
            _ if self.flags.has_size() => Some((self.flags.puzzle()?, PuzzleSource::Flags)),
            (Some(puzzle), _) if self.flags.is_empty() => {
                Some((puzzle.clone(), PuzzleSource::File))
            }
            (_, Some(disks)) if !self.flags.is_empty() => {
                Some((self.tower(disks)?, PuzzleSource::Guess))
            }
            _ => None,
        })
    }

    /// The attempt in the puzzle that it seems to be for.
    fn by_itself<'a>(
        &self,
        attempt: &'a Attempt<'_, Spool>,
        usual_disks: Option<u8>,
    ) -> Result<(Reading<'a, Spool>, PuzzleSource)> {
        if let Some(reading) = self
            .flags
            .is_empty()
            .then(|| attempt.solved_tower())
            .flatten()
        {
            return Ok((reading, PuzzleSource::Moves));
        }
        let own = self.likely_disks(attempt);
        let is_explained = |&disks: &u8| {
            let reading = self
                .tower(disks)
                .and_then(|puzzle| attempt.reading(&puzzle));
            reading.is_ok_and(|reading| reading.is_known_fault())
        };
        let explained = usual_disks.and_then(|usual| [usual, own].into_iter().find(is_explained));
        let disks = explained.or(usual_disks).unwrap_or(own);
        Ok((attempt.reading(&self.tower(disks)?)?, PuzzleSource::Guess))
    }

    fn review(&mut self, reading: &Reading<'_, Spool>) -> Review {
        let known = self
            .tasks
            .iter()
            .position(|task| task.puzzle == reading.puzzle);
        let place = known.unwrap_or_else(|| {
            self.tasks.push(Task::new(&reading.puzzle));
            self.tasks.len() - 1
        });
        self.tasks[place].review(reading.count(), || reading.steps())
    }

    /// `keep` is given the reading that the report is about.
    pub fn report(
        &mut self,
        file: &MoveFile,
        keep: &mut dyn FnMut(&Reading<'_, Spool>),
    ) -> Result<Report> {
        self.try_report(file, keep).map_err(with_flag_hint)
    }

    fn try_report(
        &mut self,
        file: &MoveFile,
        keep: &mut dyn FnMut(&Reading<'_, Spool>),
    ) -> Result<Report> {
        let list = &file.list;
        let set = self.set_puzzle(file)?;
        let is_trivial = set
            .as_ref()
            .is_some_and(|(puzzle, _)| puzzle.start() == puzzle.goal());
        if list.count() == 0 && list.crash.is_none() && !is_trivial {
            return Err(read::no_moves());
        }
        let solves_it = |attempt: &Attempt<'_, Spool>| {
            (set.iter().flat_map(|(puzzle, _)| attempt.reading(puzzle)))
                .any(|reading| reading.solves())
        };
        let whole = list.whole();
        let runs = if solves_it(&whole) {
            Vec::new()
        } else {
            list.runs()
        };
        let has_its_size = |run: &Attempt<'_, Spool>| {
            set.iter()
                .any(|(puzzle, _)| puzzle.disks() == self.likely_disks(run))
        };
        let chosen = (runs.iter().rposition(solves_it))
            .or_else(|| runs.iter().rposition(has_its_size))
            .or(runs.len().checked_sub(1));
        let attempt = chosen.map_or(&whole, |place| &runs[place]);
        let (reading, source) = match set {
            Some((puzzle, source)) => (attempt.reading(&puzzle)?, source),
            None => self.by_itself(attempt, self.usual_disks)?,
        };
        let review = self.review(&reading);
        let is_convincing =
            review.solved && (review.moves > FEW_MOVES || source != PuzzleSource::Moves);
        let crash = list.crash.filter(|_| !is_convincing);
        let doubtful = list
            .broken_line
            .or(list.stray_line.filter(|_| runs.is_empty()));
        // Three moves of a longer list solve two disks easily enough.
        let is_part =
            source == PuzzleSource::Moves && list.broken_line.is_some() && list.count() <= 3;
        if let Some(line) = doubtful.filter(|_| (!is_convincing || is_part) && crash.is_none()) {
            return Err(read::unreadable(line));
        }
        let mut report = Report::new(review, source, reading.to_string(), list.skipped.clone());
        for (place, run) in runs.iter().enumerate() {
            let reading = self.by_itself(run, None)?.0;
            let review = if Some(place) == chosen {
                report.review.clone()
            } else {
                self.review(&reading)
            };
            report
                .runs
                .push(RunSummary::new(&review, &run.lines, Some(place) == chosen));
        }
        match crash {
            Some(crash) => {
                report = report.crashed(crash, self.tower(self.usual_disks.unwrap_or(3))?)
            }
            None => report.remarks = self.remarks(file, attempt, &report),
        }
        keep(&reading);
        list.store().check()?;
        Ok(report)
    }

    /// What a reader should know before the verdict: above all, a flag that was perhaps forgotten.
    fn remarks(
        &self,
        file: &MoveFile,
        attempt: &Attempt<'_, Spool>,
        report: &Report,
    ) -> Vec<String> {
        let review = &report.review;
        let mut remarks = Vec::new();
        if review.solved {
            remarks.extend(
                file.list
                    .crash
                    .map(|_| "The program also reported a crash.".to_owned()),
            );
            let stated = file.list.stated_disks().filter(|&disks| {
                report.source == PuzzleSource::Moves
                    && report.runs.is_empty()
                    && disks != review.puzzle.disks()
            });
            remarks.extend(stated.map(|disks| {
                format!(
                    "The file speaks of {}. If that was the task, use -n {disks}.",
                    count(disks, "disk")
                )
            }));
        } else if let Some(other) = attempt.solved_tower().filter(|_| review.moves > FEW_MOVES) {
            remarks.push(solves_another(&other.puzzle, &review.puzzle));
        } else if let Some(IllegalMove::NoSuchPeg(peg)) = review.illegal.map(|illegal| illegal.rule)
        {
            remarks.push(format!(
                "If the puzzle has a peg {peg}, add --pegs {}.",
                peg.index() + 1
            ));
        }
        remarks
    }
}

/// The reader also serves notebooks, so it knows of no flags.
fn with_flag_hint(error: Error) -> Error {
    let hint = match error.kind() {
        ErrorKind::PegsFromZeroOrOne => "add --peg-names 0,1,2 or --peg-names 1,2,3".to_owned(),
        ErrorKind::UnknownPegs | ErrorKind::UnreadableLine(_) => format!(
            "{}; for pegs with other names, add for example --peg-names red,green,blue",
            error.hint().unwrap_or_default()
        ),
        _ => return error,
    };
    error.with_hint(hint)
}
