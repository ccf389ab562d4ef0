//! `hanoi check`, as `hanoi grade` asks it about one file.

use std::path::Path;

use crate::check::{Outcome, Verdict, playback};
use crate::cli::check::{file::MoveFile, judge::Judge, report::Report};
use crate::cli::flags::PuzzleArgs;
use crate::cli::program;
use crate::grade::{Checked, Checker, Misconception};
use crate::programs::RunOptions;
use crate::view::{Judged, Replay};
use crate::{Result, Trace};

/// A longer list is not put into the stepper.
const MAX_SHOWN_MOVES: u64 = 20_000;
/// With no puzzle set, a list for fewer disks than this shows nothing.
const FEWEST_DISKS: u8 = 3;

#[derive(Debug)]
pub(super) struct Flags<'f> {
    pub puzzle: &'f PuzzleArgs,
    pub peg_names: &'f [String],
    pub options: RunOptions,
    pub shortest: bool,
}

impl Flags<'_> {
    fn is_too_small(&self, report: &Report) -> bool {
        !self.puzzle.has_size() && report.review.puzzle.disks() < FEWEST_DISKS
    }

    fn checked(&self, report: &Report, trace: Option<&Trace>, is_doubtful: bool) -> Checked {
        let mut panel = report.feedback.panel();
        let is_right = report.is_right(self.shortest);
        if panel.outcome == Outcome::Passed {
            panel
                .findings
                .push(format!("The tower is {}.", report.review.puzzle));
        }
        panel.findings.extend(report.remarks.iter().cloned());
        let misconception = report.diagnosis.map(|found| Misconception {
            id: found.id.to_owned(),
            name: found.name.to_owned(),
            question: panel.question.clone().unwrap_or_default(),
        });
        let replay = trace.and_then(|trace| match is_right {
            true => Replay::from_start(trace),
            false => Replay::at_fault(trace, report.review.wrong_move()),
        });
        Checked {
            judged: Judged { panel, replay },
            is_right,
            is_doubtful,
            misconception,
        }
    }
}

impl Checker for Flags<'_> {
    fn program(&self, path: &Path) -> Result<Checked> {
        let judgement = program::judge(path, &self.options, self.puzzle, self.peg_names)?;
        let trace = judgement.trace.clone();
        // It may need a library, a file or a window that it has on the student's machine.
        let failed_early = judgement.function.is_none() && judgement.review.moves == 0;
        let is_for_another = judgement.solves_instead.is_some();
        let has_no_recursion = judgement.function.is_none();
        let report = Report::of_program(judgement, self.puzzle);
        let is_doubtful = match report.review.solved {
            true => has_no_recursion && self.is_too_small(&report),
            // A right program may meet a limit too, as one does that pauses between moves.
            false if report.feedback.verdict() == Verdict::NotYet => true,
            false => failed_early || is_for_another && report.diagnosis.is_none(),
        };
        Ok(self.checked(&report, Some(&trace), is_doubtful))
    }

    fn list(&self, path: &Path) -> Result<Checked> {
        let file = MoveFile::read(path, self.peg_names, None)?;
        let mut trace = None;
        let report = Judge::new(self.puzzle).report(&file, &mut |reading| {
            let is_short = reading.count() <= MAX_SHOWN_MOVES;
            trace = is_short.then(|| playback(&reading.puzzle, reading.steps()).ok());
        })?;
        let is_doubtful = report.review.solved && self.is_too_small(&report);
        Ok(self.checked(&report, trace.flatten().as_ref(), is_doubtful))
    }
}
