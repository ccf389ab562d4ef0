//! What `hanoi check` found in one file, for people and for scripts.

use std::ops::Range;

use hanoi_lab_core::program::{Diagnosis, Judgement, RunOutcome};
use serde::Serialize;

use crate::check::read::{Crash, SkippedLines};
use crate::check::review::Review;
use crate::check::{Feedback, Mistake};
use crate::cli::flags::PuzzleArgs;
use crate::puzzle::{Peg, Puzzle};
use crate::words::{count, grouped};
use crate::{Error, Result, files};

/// Raise this with any change to the JSON that could mislead a script.
const FORMAT: u32 = 1;
/// How many skipped lines a sentence names.
const NAMED_LINES: usize = 10;

/// Where the puzzle of a report came from.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum PuzzleSource {
    Flags,
    File,
    /// It is the tower that the moves solve.
    Moves,
    /// Its size is the likeliest.
    Guess,
    /// It is what a program's first call asks for.
    Call,
}

/// One of several runs in a file.
#[derive(Serialize)]
pub(crate) struct RunSummary {
    first_line: u32,
    last_line: u32,
    puzzle: Puzzle,
    solved: bool,
    moves: u64,
    diagnosis: Option<&'static str>,
    message: String,
    /// Whether the rest of the report is about this run.
    chosen: bool,
}

impl RunSummary {
    pub fn new(review: &Review, lines: &Range<u32>, chosen: bool) -> Self {
        Self {
            first_line: lines.start,
            last_line: lines.end - 1,
            puzzle: review.puzzle.clone(),
            solved: review.solved,
            moves: review.moves,
            diagnosis: review.mistakes.first().map(|mistake| mistake.id()),
            message: review.feedback(&[]).headline,
            chosen,
        }
    }

    fn of_program(run: &RunOutcome) -> Self {
        Self {
            message: run.review.feedback(&run.peg_names).headline,
            ..Self::new(&run.review, &(run.line..run.line + 1), run.is_chosen)
        }
    }
}

/// What is known only of a program that was run.
#[derive(Serialize)]
struct ProgramFacts {
    /// The recursive function.
    function: Option<String>,
    calls: u64,
    /// The line of the program that is to blame.
    line: Option<u32>,
    /// Its own names for the pegs A, B, C and so on.
    peg_names: Vec<String>,
}

pub(crate) struct Report {
    pub review: Review,
    pub source: PuzzleSource,
    pub feedback: Feedback,
    pub runs: Vec<RunSummary>,
    /// What to know before the verdict, such as another puzzle that the moves solve.
    pub remarks: Vec<String>,
    pub diagnosis: Option<Diagnosis>,
    program: Option<ProgramFacts>,
    /// How the pegs and disks were taken.
    read_as: String,
    skipped: SkippedLines,
}

impl Report {
    pub fn new(
        review: Review,
        source: PuzzleSource,
        read_as: String,
        skipped: SkippedLines,
    ) -> Self {
        Self {
            feedback: review.feedback(&[]),
            diagnosis: review.mistakes.first().copied().map(Diagnosis::from),
            review,
            source,
            runs: Vec::new(),
            remarks: Vec::new(),
            program: None,
            read_as,
            skipped,
        }
    }

    pub fn of_program(judgement: Judgement, flags: &PuzzleArgs) -> Self {
        let Judgement {
            review,
            mut remarks,
            ..
        } = judgement;
        remarks.extend(
            judgement
                .solves_instead
                .map(|other| solves_another(&other, &review.puzzle)),
        );
        Self {
            source: match (flags.has_size(), review.solved && flags.is_empty()) {
                (true, _) => PuzzleSource::Flags,
                (_, true) => PuzzleSource::Moves,
                _ if judgement.function.is_some() => PuzzleSource::Call,
                _ => PuzzleSource::Guess,
            },
            review,
            feedback: judgement.feedback,
            runs: judgement.runs.iter().map(RunSummary::of_program).collect(),
            remarks,
            diagnosis: judgement.diagnosis,
            program: Some(ProgramFacts {
                function: judgement.function,
                calls: judgement.trace.call_count() as u64,
                line: judgement.line,
                peg_names: judgement.peg_names,
            }),
            read_as: judgement.read_as,
            skipped: SkippedLines::default(),
        }
    }

    /// The crash explains all, so nothing is said about the moves before it.
    pub fn crashed(mut self, crash: Crash, usual: Puzzle) -> Self {
        if self.source == PuzzleSource::Moves {
            self.source = PuzzleSource::Guess;
            self.review.fewest = None;
            self.review.puzzle = usual;
        }
        self.review.solved = false;
        self.review.mistakes.clear();
        self.review.illegal = None;
        self.review.difference = None;
        self.feedback = crash.feedback();
        self.diagnosis = Some(crash.into());
        self
    }

    /// `shortest` says whether a solution must be as short as the best.
    pub fn is_right(&self, shortest: bool) -> bool {
        self.review.solved && (!shortest || self.feedback.is_passed())
    }

    /// The name of what went wrong and a question to ask about it, if it is known.
    pub fn diagnosis(&self) -> Option<(&'static str, &str)> {
        (self.diagnosis.map(|found| found.name)).zip(self.feedback.question.as_deref())
    }

    pub fn text(&self, hints: usize) -> String {
        let feedback = self.feedback.clone().hint(hints);
        let mut lines = self.runs_in_words();
        let source = match self.source {
            PuzzleSource::Flags => "",
            PuzzleSource::File => ", as the file says",
            PuzzleSource::Moves => " (the tower that these moves solve; to set the task, add -n)",
            PuzzleSource::Call => ", as the program's first call asks",
            PuzzleSource::Guess => " (for another size, add -n)",
        };
        let program = self.program.as_ref();
        if let Some((name, calls)) = program.and_then(|it| Some((it.function.as_ref()?, it.calls)))
        {
            lines.push(format!(
                "Recursive function: {name}, with {}.",
                count(calls, "call")
            ));
        }
        // A program that fails at once shows nothing of its puzzle.
        if program.is_none_or(|program| !program.peg_names.is_empty()) {
            lines.push(format!("Puzzle: {}{source}.", self.review.puzzle));
        }
        lines.push(match self.review.moves {
            0 => "Read no moves.".to_owned(),
            moves => format!("Read {}: {}.", count(moves, "move"), self.read_as),
        });
        lines.extend(self.skipped_in_words());
        lines.push(String::new());
        lines.extend(self.remarks.iter().cloned());
        lines.push(feedback.headline.clone());
        lines.extend(feedback.details());
        lines.extend(
            feedback
                .next_hint()
                .map(|next| format!("For a hint, add --hint {next}.")),
        );
        lines.join("\n")
    }

    fn runs_in_words(&self) -> Vec<String> {
        let Some(chosen) = self.runs.iter().position(|run| run.chosen) else {
            return Vec::new();
        };
        let holder = if self.program.is_some() {
            "program makes"
        } else {
            "file holds"
        };
        let mut lines = vec![format!("The {holder} {} runs.", self.runs.len())];
        for (number, run) in (1..).zip(&self.runs) {
            let RunSummary {
                first_line,
                puzzle,
                message,
                ..
            } = run;
            lines.push(format!(
                "  Run {number}, from line {first_line}: {puzzle}. {message}"
            ));
        }
        lines.push(format!("The rest is about run {}.\n", chosen + 1));
        lines
    }

    fn skipped_in_words(&self) -> Option<String> {
        let SkippedLines { listed, count, .. } = &self.skipped;
        let named: Vec<_> = listed
            .iter()
            .take(NAMED_LINES)
            .map(u32::to_string)
            .collect();
        let more = count - named.len() as u64;
        Some(match (count, more) {
            (0, _) => return None,
            (1, _) => format!("Skipped line {}, which holds no move.", named[0]),
            (_, 0) => format!("Skipped lines {}, which hold no move.", named.join(", ")),
            _ => format!(
                "Skipped lines {} and {} more, which hold no move.",
                named.join(", "),
                grouped(more)
            ),
        })
    }
}

/// Offers the flags that name the classic tower `wanted`, in place of those for `set`.
pub(super) fn solves_another(wanted: &Puzzle, set: &Puzzle) -> String {
    let mut flags = format!("-n {}", wanted.disks());
    if let Some((source, dest)) = wanted.towers() {
        let last = Peg::at(usize::from(wanted.pegs()) - 1);
        flags.extend((source != Peg::A).then(|| format!(" --from {source}")));
        flags.extend((dest != last).then(|| format!(" --to {dest}")));
    }
    flags.extend((wanted.pegs() != 3).then(|| format!(" --pegs {}", wanted.pegs())));
    flags.extend((wanted.rules() != set.rules()).then(|| format!(" --rules {}", wanted.rules())));
    format!("These moves solve {wanted}. If that was the task, use {flags}.")
}

/// One file's result, as a JSON object or a row of CSV.
#[derive(Serialize, Default)]
pub(super) struct Row {
    file: String,
    solved: bool,
    moves: Option<u64>,
    /// As text, since it may be too large for a JSON number.
    fewest: Option<String>,
    first_illegal: Option<u64>,
    first_illegal_line: Option<u32>,
    first_difference: Option<u64>,
    diagnosis: Option<&'static str>,
    lines_passed_over: Option<u64>,
    message: Option<String>,
    error: Option<String>,
    /// Only a table of programs has this column.
    #[serde(skip)]
    line: Option<u32>,
}

impl Row {
    pub fn new(file: &str, outcome: Result<&Report, &Error>) -> Self {
        let file = file.to_owned();
        let (report, review) = match outcome {
            Ok(report) => (report, &report.review),
            Err(error) => {
                let error = Some(error.to_string().replace("\nhint: ", "; "));
                return Self {
                    file,
                    error,
                    ..Self::default()
                };
            }
        };
        Self {
            file,
            solved: review.solved,
            moves: Some(review.moves),
            fewest: review.fewest.map(|(fewest, _)| fewest.to_string()),
            first_illegal: review.illegal.map(|illegal| illegal.number),
            first_illegal_line: review.illegal.and_then(|illegal| illegal.step.line),
            first_difference: review.difference.map(|difference| difference.number),
            diagnosis: report.diagnosis.map(|found| found.id),
            line: report.program.as_ref().and_then(|program| program.line),
            lines_passed_over: Some(report.skipped.count),
            message: Some(match report.source {
                PuzzleSource::Moves => format!(
                    "{} The tower is {}.",
                    report.feedback.headline, review.puzzle
                ),
                _ => report.feedback.headline.clone(),
            }),
            error: None,
        }
    }
}

/// The columns of a [`Row`], and what fits no column. `puzzle` is for a file that cannot be read.
pub(super) fn json(file: &str, puzzle: &Puzzle, outcome: Result<&Report, &Error>) -> String {
    #[derive(Serialize)]
    struct Object<'o> {
        format: u32,
        #[serde(flatten)]
        row: Row,
        also_fits: Vec<&'static str>,
        question: Option<&'o str>,
        puzzle: &'o Puzzle,
        read_as: Option<&'o str>,
        passed_over: &'o [u32],
        #[serde(skip_serializing_if = "<[_]>::is_empty")]
        remarks: &'o [String],
        #[serde(skip_serializing_if = "<[_]>::is_empty")]
        runs: &'o [RunSummary],
        #[serde(flatten)]
        program: Option<&'o ProgramFacts>,
    }
    let report = outcome.ok();
    let mistakes = report.iter().flat_map(|report| &report.review.mistakes);
    let object = Object {
        format: FORMAT,
        row: Row::new(file, outcome),
        also_fits: mistakes.skip(1).copied().map(Mistake::id).collect(),
        question: report.and_then(|report| report.feedback.question.as_deref()),
        puzzle: report.map_or(puzzle, |report| &report.review.puzzle),
        remarks: report.map_or(&[], |report| &report.remarks),
        runs: report.map_or(&[], |report| &report.runs),
        program: report.and_then(|report| report.program.as_ref()),
        read_as: report.map(|report| &*report.read_as),
        passed_over: report.map_or(&[], |report| &report.skipped.listed),
    };
    serde_json::to_string(&object).expect("a report holds only text, numbers and lists")
}

pub(super) fn csv(rows: impl IntoIterator<Item = Row>, are_programs: bool) -> String {
    #[derive(Serialize)]
    struct Blamed {
        line: Option<u32>,
    }
    let mut table = csv::Writer::from_writer(Vec::new());
    for mut row in rows {
        row.file = files::csv_text(row.file);
        let blamed = Blamed { line: row.line };
        let written = if are_programs {
            table.serialize((row, blamed))
        } else {
            table.serialize(row)
        };
        written.expect("a row is flat, and memory takes any write");
    }
    let bytes = table.into_inner().expect("memory takes any write");
    String::from_utf8_lossy(&bytes).trim_end().to_owned()
}
