//! `hanoi worksheet --variants` and `--roster`: sheets for a whole class.

use std::path::{Path, PathBuf};

use clap::value_parser;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::Result;
use crate::cli::{output, roster};
use crate::files::{Encoding, parse_encoding};
use crate::words::count;
use crate::worksheet::class::{
    ClassSet, ColumnFlags, Plan, Roster, SIZE_LIMIT, SetSummary, TeamOptions,
};
use hanoi_lab_core::phrases::Phrases;

const CLASS: &str = "For a whole class";

#[derive(clap::Args)]
#[group(skip)]
pub(super) struct ClassArgs {
    /// Write N versions; with --roster, share N versions among the students or teams
    #[arg(long, value_name = "N", help_heading = CLASS, conflicts_with_all = ["key", "new", "lint"])]
    #[arg(value_parser = value_parser!(u32).range(1..=i64::from(SIZE_LIMIT)))]
    variants: Option<u32>,

    /// Write a version for each student in a class list: CSV, .xlsx, or a name on each line
    #[arg(long, value_name = "FILE", help_heading = CLASS, conflicts_with_all = ["key", "new", "lint"])]
    pub(super) roster: Option<PathBuf>,

    /// Deal the N versions to groups of equal size; a change of roster may then change anyone's
    #[arg(long, help_heading = CLASS, requires_all = ["roster", "variants"], conflicts_with = "teams")]
    equal_groups: bool,

    /// Keep the roster's sections apart: in teams, in equal groups and in the file for the copier
    #[arg(long, help_heading = CLASS, requires = "roster")]
    by_section: bool,

    /// The roster's columns for names, by heading or number, in the order to print [default: detected]
    #[arg(long, value_name = "COLUMNS", value_delimiter = ',', help_heading = CLASS, requires = "roster")]
    name_column: Vec<String>,

    /// The roster's column for IDs [default: detected]
    #[arg(long, value_name = "COLUMN", help_heading = CLASS, requires = "roster")]
    id_column: Option<String>,

    /// The roster's column for teams [default: detected]
    #[arg(long, value_name = "COLUMN", help_heading = CLASS, requires = "teams")]
    team_column: Option<String>,

    /// The roster's column for sections; this implies --by-section [default: detected]
    #[arg(long, value_name = "COLUMN", help_heading = CLASS, requires = "roster")]
    section_column: Option<String>,

    /// The roster's encoding, such as utf-8 or windows-1251 [default: detected]
    #[arg(long, value_name = "NAME", help_heading = CLASS, requires = "roster", value_parser = parse_encoding)]
    encoding: Option<&'static Encoding>,

    /// Put the students in teams of three or four, and print who has which role
    #[arg(long, help_heading = CLASS, requires = "roster")]
    teams: bool,

    /// Write one sheet for each team, and not one for each member
    #[arg(long, help_heading = CLASS, requires = "teams")]
    one_per_team: bool,

    /// The week of the course; roles move on by one each week [default: 1]
    #[arg(long, value_name = "N", help_heading = CLASS, requires = "teams")]
    #[arg(value_parser = value_parser!(u32).range(1..))]
    week: Option<u32>,
}

impl ClassArgs {
    pub(super) fn is_wanted(&self) -> bool {
        self.roster.is_some() || self.variants.is_some()
    }

    fn read_roster(&self, path: &Path) -> Result<Roster> {
        let columns = ColumnFlags {
            name: self.name_column.clone(),
            id: self.id_column.clone(),
            team: self.team_column.clone(),
        };
        let mut roster = roster::read(path, self.encoding, &columns)?;
        if self.by_section || self.section_column.is_some() {
            roster.read_sections(self.section_column.as_deref())?;
        } else if self.teams && roster.has_several_sections() && roster.students[0].team.is_empty()
        {
            output::note(
                "note: the roster has several sections; --by-section keeps each team within one",
            );
        }
        Ok(roster)
    }

    /// Who gets what, or `None` if no class set was asked for.
    pub(super) fn plan(&self, phrases: &Phrases, seed: Option<&str>) -> Result<Option<Plan>> {
        let Some(path) = &self.roster else {
            return Ok(self
                .variants
                .map(|count| Plan::numbered(phrases, count, seed)));
        };
        let roster = self.read_roster(path)?;
        if let Some(count) = self.variants.filter(|_| self.equal_groups) {
            return Ok(Some(Plan::in_equal_groups(phrases, &roster, count, seed)));
        }
        if !self.teams {
            return Ok(Some(Plan::personal(phrases, &roster, self.variants, seed)));
        }
        let week = self.week.unwrap_or(1);
        let one_sheet = self.one_per_team;
        let plan = Plan::in_teams(
            phrases,
            &roster,
            TeamOptions { week, one_sheet },
            self.variants,
            seed,
        )?;
        let teams = count(plan.teams as u64, "team");
        output::note(format_args!(
            "Formed {teams}, with the roles for week {week}."
        ));
        for (team, size) in &plan.odd_teams {
            let members = count(*size as u64, "member");
            output::note(format_args!(
                "note: {team} has {members}, not three or four"
            ));
        }
        Ok(Some(plan))
    }
}

pub(super) fn build(args: &ClassArgs, set: &ClassSet, out: &Path) -> Result<()> {
    let plan = set.plan;
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} sheets, {eta} left");
    let bar = ProgressBar::new(plan.sheets() as u64)
        .with_style(style.expect("the template is valid"))
        .with_finish(ProgressFinish::AndClear);
    bar.tick();
    let SetSummary {
        written,
        distinct,
        removed,
        notes,
    } = set.write(out, &|| bar.inc(1))?;
    drop(bar);

    if distinct < plan.versions() {
        let sheets = match args.roster {
            Some(_) if !args.one_per_team => count(plan.sheets() as u64, "student"),
            _ => count(plan.sheets() as u64, "sheet"),
        };
        output::note(format_args!(
            "note: only {} for {sheets}, so some sheets ask the same questions; \
             for more, give the activity more to `pick` from",
            count(distinct as u64, "distinct version"),
        ));
    }
    for note in notes {
        output::note(format_args!("note: {note}"));
    }
    if removed > 0 {
        let files = count(removed as u64, "file");
        output::note(format_args!(
            "Removed {files} that an earlier run wrote for this activity."
        ));
    }
    written
        .iter()
        .try_for_each(|path| output::line(output::shown(path)))
}
