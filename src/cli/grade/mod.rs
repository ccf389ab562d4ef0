//! `hanoi grade`

mod checker;
mod summary;

use std::path::{Path, PathBuf};

use super::check::{check_peg_names, parse_peg_name};
use super::flags::PuzzleArgs;
use super::lessons::LessonArgs;
use super::program::ProgramArgs;
use super::worksheet::{MATERIAL, programs};
use super::{Status, output, roster};
use crate::course::Form;
use crate::files::{Encoding, parse_encoding};
use crate::grade::{self, Activities, Job};
use crate::programs::{Input, RunOptions};
use crate::worksheet::class::ColumnFlags;
use crate::worksheet::{Activity, Templates};
use crate::{Error, Result, digest};

const ROSTER: &str = "Roster";
const MARKS: &str = "Marks";
const OWN: &str = "Your own lessons";

#[derive(clap::Args)]
#[command(mut_arg("disks", |it| it.help("Number of disks, 0 to 64 [default: any tower counts]")))]
#[command(mut_arg("input", |it| it.help("What to type at each program, with \\n between lines")))]
pub(super) struct Args {
    /// A folder, or the zip file from Canvas, Moodle, Blackboard or Google Classroom
    #[arg(value_name = "HAND-INS", id = "program")]
    hand_ins: PathBuf,
    /// The class list, best exported from your gradebook
    #[arg(long, value_name = "FILE")]
    roster: PathBuf,
    /// The folder for marks and feedback; what you enter there is kept by the next run
    #[arg(short, long, value_name = "DIR", default_value = "marked")]
    out: PathBuf,
    /// Run students' code with no sandbox: it can then read and change all of your files
    #[arg(long)]
    no_sandbox: bool,
    /// The roster's columns for names, by heading or number [default: detected]
    #[arg(long, value_name = "COLUMNS", value_delimiter = ',', help_heading = ROSTER)]
    name_column: Vec<String>,
    /// The roster's column for IDs [default: detected]
    #[arg(long, value_name = "COLUMN", help_heading = ROSTER)]
    id_column: Option<String>,
    /// The roster's encoding, such as utf-8 or windows-1251 [default: detected]
    #[arg(long, value_name = "NAME", value_parser = parse_encoding, help_heading = ROSTER)]
    encoding: Option<&'static Encoding>,
    /// The assignment's name, on the pages and in the gradebook
    #[arg(long, value_name = "TEXT", default_value = "Tower of Hanoi", help_heading = MARKS)]
    title: String,
    /// What counts, as in puzzle or 03-your-solver,homework [default: what most handed in]
    #[arg(long, value_name = "NAMES", value_delimiter = ',', help_heading = MARKS)]
    assigned: Vec<String>,
    /// Scale the totals to this many points
    #[arg(long, value_name = "POINTS", value_parser = parse_points, help_heading = MARKS)]
    out_of: Option<f64>,
    /// What each written answer in a lesson is worth [default: nothing]
    #[arg(long, value_name = "POINTS", value_parser = parse_points, help_heading = MARKS)]
    written_points: Option<f64>,
    /// Count a solution as wrong if it is longer than needed
    #[arg(long, help_heading = MARKS)]
    shortest: bool,
    /// When a Blackboard attempt is late, as in 2026-03-02 or '2026-03-02 17:00'
    #[arg(long, value_name = "TIME", value_parser = parse_due, help_heading = MARKS)]
    due: Option<String>,
    #[command(flatten)]
    puzzle: PuzzleArgs,
    /// What the students call the pegs, from left to right, as in 0,1,2 or red,green,blue
    #[arg(long, value_name = "NAMES", value_delimiter = ',', value_parser = parse_peg_name)]
    peg_names: Vec<String>,
    #[command(flatten)]
    program: ProgramArgs,
    #[command(flatten)]
    lessons: LessonArgs,
    /// The activity that sheets were made from, if it is your own; may be given many times
    #[arg(long = "activity", value_name = "FILE", help_heading = OWN)]
    activities: Vec<PathBuf>,
    /// The folder of templates that they were made with
    #[arg(long, value_name = "DIR", help_heading = OWN)]
    templates: Option<PathBuf>,
    /// Let those activities run the programs that they name
    #[arg(long, requires = "activities", help_heading = OWN)]
    run: bool,
}

fn parse_points(text: &str) -> Result<f64> {
    let points = text
        .trim()
        .parse()
        .ok()
        .filter(|it| (0.01..=10_000.0).contains(it));
    points.ok_or_else(|| {
        Error::new("that is not a number of points").with_hint("choose one from 0.01 to 10000")
    })
}

/// In the form of the times in Blackboard's file names, which can be compared as text.
fn parse_due(text: &str) -> Result<String> {
    const RANGES: [(u32, u32); 6] = [(2000, 9999), (1, 12), (1, 31), (0, 23), (0, 59), (0, 59)];
    let typed = text
        .trim()
        .split(['-', ' ', 'T', ':'])
        .map(|it| it.parse().unwrap_or(u32::MAX));
    let typed: Vec<_> = typed.collect();
    let mut pairs = typed.iter().zip(RANGES);
    if ![3, 5, 6].contains(&typed.len())
        || pairs.any(|(it, (least, most))| !(least..=most).contains(it))
    {
        return Err(
            Error::new("that is not a time").with_hint("write 2026-03-02, or '2026-03-02 17:00'")
        );
    }
    let rest = RANGES[typed.len()..].iter().map(|&(_, most)| most);
    Ok(Vec::from_iter(typed.into_iter().chain(rest).map(|it| format!("{it:02}"))).join("-"))
}

impl Args {
    /// The teacher's activities, and a digest of the files that their keys come from.
    fn activities(&self) -> Result<(Activities, String)> {
        let templates = Templates::load(MATERIAL, self.templates.as_deref())?;
        let open = |path: &PathBuf| {
            let activity = Activity::open(MATERIAL, Some(&Path::new(".").join(path)), &templates)?;
            Ok(activity.with_runner(self.run.then(programs::runner)))
        };
        let own = self
            .activities
            .iter()
            .map(open)
            .collect::<Result<Vec<_>>>()?;
        let mut read = self.activities.clone();
        read.extend(own.iter().flat_map(Activity::files_read));
        let folders = self.templates.iter().flat_map(walkdir::WalkDir::new);
        read.extend(folders.flatten().map(walkdir::DirEntry::into_path));
        read.sort();
        let texts = Vec::from_iter(read.iter().flat_map(std::fs::read));
        let digest = digest::fingerprint(texts.iter().map(Vec::as_slice));
        Ok((Activities::new(MATERIAL, templates, own), digest))
    }
}

pub(super) fn run(args: &Args) -> Result<Status> {
    check_peg_names(&args.puzzle, &args.peg_names)?;
    let columns = ColumnFlags {
        name: args.name_column.clone(),
        id: args.id_column.clone(),
        ..ColumnFlags::default()
    };
    let roster = roster::read(&args.roster, args.encoding, &columns)?;
    let lessons = args.lessons.load(Form::Student)?;
    let (activities, keys) = args.activities()?;
    let checker = checker::Flags {
        puzzle: &args.puzzle,
        peg_names: &args.peg_names,
        shortest: args.shortest,
        options: RunOptions {
            is_sandboxed: !args.no_sandbox,
            ..args.program.options(Input::typed(""))
        },
    };
    let job = Job {
        hand_ins: &args.hand_ins,
        roster: &roster,
        roster_file: &args.roster,
        out: &args.out,
        title: &args.title,
        assigned: &args.assigned,
        out_of: args.out_of,
        written_points: args.written_points.unwrap_or(0.0),
        due: args.due.as_deref(),
        lessons: &lessons,
        activities: &activities,
        checker: &checker,
        is_sandboxed: !args.no_sandbox,
        time: checker.options.time,
        settings: format!("{checker:?} {keys}"),
    };
    let summary = grade::grade(&job, &summary::Bar::new())?;
    if !args.puzzle.has_size() && summary.assigned.iter().any(|it| it == grade::PUZZLE) {
        output::note("note: a tower of any size counts; to insist on one, add -n");
    }
    output::line(summary::text(summary, &args.out))?;
    Ok(Status::Done)
}
