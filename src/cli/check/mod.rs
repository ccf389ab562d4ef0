//! `hanoi check`: replaying a list of moves, and saying what went wrong.

mod class;
pub(super) mod file;
mod html;
pub(super) mod judge;
pub(super) mod report;
mod spool;

use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};

use self::file::{MoveFile, name_of};
use self::judge::Judge;
use self::report::{Report, Row};
use super::flags::PuzzleArgs;
use super::program::{self, ProgramArgs};
use super::{Status, browser, output, terminal};
use crate::check::playback;
use crate::files::{self, Encoding, FileKind};
use crate::programs::Input;
use crate::view::{Pane, Stepper};
use crate::{Error, Result, Trace};

#[derive(Args)]
#[command(mut_arg("disks", |disks| disks.help("Number of disks, 0 to 64 [default: what the moves show, or else 3]")))]
pub(super) struct Check {
    /// A file of moves, or - for standard input. A folder or several files are checked as a class
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Run each FILE, a Python, Java, C, C++, JavaScript or Rust program, and judge what it does
    #[arg(long = "run", id = "program", conflicts_with = "encoding")]
    run: bool,
    /// How to write the result [default: text for a file, csv for a class]
    #[arg(long, value_enum)]
    format: Option<Format>,
    /// Show the first N hints
    #[arg(long, value_name = "N", default_value_t = 0, hide_default_value = true, num_args = 0..=1, default_missing_value = "1")]
    hint: usize,
    /// Count a solution as wrong if it is longer than needed
    #[arg(long)]
    shortest: bool,
    /// What the list calls the pegs, from left to right, as in 0,1,2 or red,green,blue
    #[arg(long, value_name = "NAMES", value_delimiter = ',', value_parser = parse_peg_name)]
    peg_names: Vec<String>,
    /// The encoding of the files, such as windows-1251 [default: the one that fits best]
    #[arg(long, value_name = "NAME", value_parser = files::parse_encoding)]
    encoding: Option<&'static Encoding>,
    /// Open the moves in the stepper
    #[arg(long)]
    step: bool,
    /// Step through the moves in the terminal
    #[arg(long, conflicts_with = "out")]
    terminal: bool,
    /// Write the result to this file; for one list without --format, the stepper's page
    #[arg(short, long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    puzzle: PuzzleArgs,
    #[command(flatten)]
    program: ProgramArgs,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Text,
    Json,
    Csv,
}

pub(super) fn parse_peg_name(text: &str) -> Result<String> {
    let name = text.trim();
    if name.chars().count() <= 30 && name.contains(char::is_alphanumeric) {
        return Ok(name.to_owned());
    }
    Err(Error::new("a peg's name must be a short word or a number")
        .with_hint("write them like red,green,blue or 0,1,2"))
}

pub(super) fn check_peg_names(flags: &PuzzleArgs, given: &[String]) -> Result<()> {
    let pegs = flags.puzzle()?.pegs();
    let mut names: Vec<_> = given.iter().map(|name| name.to_lowercase()).collect();
    names.sort();
    names.dedup();
    if !names.is_empty() && [names.len(), given.len()] != [usize::from(pegs); 2] {
        return Err(
            Error::new(format!("--peg-names must give {pegs} different names"))
                .with_hint("name every peg, from left to right, with commas between"),
        );
    }
    Ok(())
}

impl Check {
    fn read(&self, path: &Path) -> Result<MoveFile> {
        MoveFile::read(path, &self.peg_names, self.encoding)
    }

    /// `default_input` is for when there is no `--input`.
    fn run_program(&self, path: &Path, default_input: Input) -> Result<(Report, Trace)> {
        let options = self.program.options(default_input);
        let judgement = program::judge(path, &options, &self.puzzle, &self.peg_names)?;
        let trace = judgement.trace.clone();
        Ok((Report::of_program(judgement, &self.puzzle), trace))
    }

    /// The report, and the moves as a trace if that is wanted.
    fn replay_list(&self, path: &Path, wants_trace: bool) -> Result<(Report, Option<Trace>)> {
        let mut trace = None;
        let report = Judge::new(&self.puzzle).report(&self.read(path)?, &mut |reading| {
            trace = wants_trace.then(|| playback(&reading.puzzle, reading.steps()));
        })?;
        Ok((report, trace.transpose()?))
    }

    fn out_ends_in(&self, ending: &str) -> bool {
        let found = self.out.as_deref().and_then(Path::extension);
        found.is_some_and(|found| found.eq_ignore_ascii_case(ending))
    }

    /// The format that was asked for, by the flag or by the name of the output.
    fn format(&self) -> Option<Format> {
        let csv = self.out_ends_in("csv").then_some(Format::Csv);
        (self.format.or(csv)).or(self.out_ends_in("json").then_some(Format::Json))
    }

    /// Writes a result to `out`, or else prints it.
    fn deliver(&self, result: String, format: Format, out: Option<&Path>) -> Result<()> {
        let Some(out) = out.filter(|out| !output::is_stdout(out)) else {
            return output::line(result);
        };
        let (kind, mark) = match format {
            Format::Text => (FileKind::Text, ""),
            // Without a byte-order mark, Excel garbles names that are not ASCII.
            Format::Csv if !result.is_ascii() => (FileKind::Exact, "\u{feff}"),
            Format::Csv | Format::Json => (FileKind::Exact, ""),
        };
        output::save(out, kind, format!("{mark}{result}\n"), &self.files)
    }

    fn check_flags(&self) -> Result<()> {
        check_peg_names(&self.puzzle, &self.peg_names)?;
        let out = self.out.as_deref().filter(|out| !output::is_stdout(out));
        out.map_or(Ok(()), |out| files::check_replaceable(out, &self.files))
    }
}

pub(super) fn run(args: &Check) -> Result<Status> {
    args.check_flags()?;
    match &args.files[..] {
        [file] if !file.is_dir() => check_one(args, file),
        _ => class::run(args),
    }
}

fn check_one(args: &Check, path: &Path) -> Result<Status> {
    let name = name_of(path);
    let in_file = |error: Error| error.at(&name);
    let out = args.out.as_deref();
    let is_page =
        args.step || args.format().is_none() || args.out_ends_in("html") || args.out_ends_in("htm");
    let page = out.filter(|_| is_page);
    let wants_trace = args.step || args.terminal || page.is_some();
    let (report, trace) = if args.run {
        let (report, trace) = args.run_program(path, Input::Ours).map_err(in_file)?;
        (report, wants_trace.then_some(trace))
    } else {
        args.replay_list(path, wants_trace).map_err(in_file)?
    };
    let format = args.format().unwrap_or(Format::Text);
    let result = match format {
        Format::Text => report.text(args.hint),
        Format::Json => report::json(&name, &report.review.puzzle, Ok(&report)),
        Format::Csv => report::csv([Row::new(&name, Ok(&report))], args.run),
    };
    if !matches!(format, Format::Text) {
        (report.remarks.iter()).for_each(|remark| output::note(format_args!("note: {remark}")));
    }
    match page {
        Some(page) if output::is_stdout(page) => output::note(result),
        _ => args.deliver(result, format, out.filter(|_| !is_page))?,
    }
    // A list has no recursion to show.
    let hidden = if args.run {
        Vec::new()
    } else {
        vec![Pane::Code, Pane::Stack, Pane::Tree]
    };
    match trace {
        Some(trace) if args.terminal => terminal::step(&trace, &hidden)?,
        Some(trace) => {
            let stepper = hidden.into_iter().fold(Stepper::new(&trace), Stepper::hide);
            browser::show_stepper(&stepper, page, &args.files)?;
        }
        None => {}
    }
    Ok(if report.is_right(args.shortest) {
        Status::Done
    } else {
        Status::Wrong
    })
}
