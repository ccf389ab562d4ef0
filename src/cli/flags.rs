//! The flags that name a puzzle or a language. They are the same in every command.

use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use super::output;
use crate::puzzle::{MAX_DISKS, Peg, Position, Puzzle, Rules, check_pegs, too_many_disks};
use crate::trace::Language;
use crate::{Error, Result};

#[derive(Args, Clone, Debug, Default, PartialEq)]
#[command(next_help_heading = "Puzzle")]
pub(super) struct PuzzleArgs {
    /// Number of disks, 0 to 64 [default: 3]
    #[arg(short = 'n', long, value_name = "N", value_parser = parse_disks, allow_negative_numbers = true)]
    pub disks: Option<u8>,
    /// The peg that the tower starts on [default: A]
    #[arg(long, value_name = "PEG", conflicts_with = "start")]
    pub from: Option<Peg>,
    /// The peg that the tower must reach [default: the last peg]
    #[arg(long, value_name = "PEG", conflicts_with = "goal")]
    pub to: Option<Peg>,
    /// Number of pegs, 3 to 8 [default: 3]
    #[arg(long, value_name = "P", value_parser = parse_pegs, allow_negative_numbers = true)]
    pub pegs: Option<u8>,
    /// classic, cyclic (clockwise only) or adjacent (pegs in a line) [default: classic]
    #[arg(long)]
    pub rules: Option<Rules>,
    /// Any start: the peg of each disk, smallest disk first, as in BBA
    #[arg(long, value_name = "POSITION")]
    pub start: Option<Position>,
    /// Any goal, written like --start
    #[arg(long, value_name = "POSITION")]
    pub goal: Option<Position>,
}

/// Reads `--code`, which also takes the ending of a file, such as `py`.
pub(super) fn languages() -> impl TypedValueParser<Value = Language> {
    let values = Language::ALL.map(|it| PossibleValue::new(it.id()).aliases(it.endings()));
    PossibleValuesParser::new(values).try_map(|name| name.parse::<Language>())
}

fn parse_disks(text: &str) -> Result<u8> {
    match text.trim().parse::<u128>() {
        Ok(disks) if disks <= MAX_DISKS.into() => Ok(disks as u8),
        Ok(disks) => Err(too_many_disks(disks)),
        Err(_) => Err(Error::new("that is not a number of disks")
            .with_hint(format!("choose a whole number from 0 to {MAX_DISKS}"))),
    }
}

fn parse_pegs(text: &str) -> Result<u8> {
    let pegs = text.trim().parse().map_err(|_| {
        Error::new("that is not a number of pegs").with_hint("choose a whole number from 3 to 8")
    })?;
    check_pegs(pegs).map(|()| pegs)
}

impl PuzzleArgs {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// Whether the flags say how many disks there are.
    pub fn has_size(&self) -> bool {
        self.disks.is_some() || self.start.is_some() || self.goal.is_some()
    }

    /// Warns of a puzzle that is solved from the start only because one end was left to default.
    pub fn note_default_end(&self, puzzle: &Puzzle) {
        let Some((source, dest)) = puzzle.towers() else {
            return;
        };
        let has_start = self.from.is_some() || self.start.is_some();
        let has_goal = self.to.is_some() || self.goal.is_some();
        if source == dest && puzzle.disks() > 0 && has_start != has_goal {
            let (end, flag) = if has_start {
                ("goal", "--to")
            } else {
                ("start", "--from")
            };
            output::note(format_args!(
                "note: the {end} is also {dest}, so there is nothing to move; choose another peg with {flag}"
            ));
        }
    }

    pub fn puzzle(&self) -> Result<Puzzle> {
        let pegs = self.pegs.unwrap_or(3);
        let given = self.start.as_ref().or(self.goal.as_ref());
        let disks = given.map(Position::disks).or(self.disks).unwrap_or(3);
        if let Some(asked) = self.disks.filter(|&asked| asked != disks) {
            return Err(Error::new(format!(
                "--disks is {asked}, but the position has {disks} disks"
            ))
            .with_hint("leave --disks out, or give one letter for each disk"));
        }
        let position = |given: &Option<Position>, tower: Peg, flags: [&str; 2]| {
            let flag = flags[usize::from(given.is_some())];
            for peg in given.as_ref().map_or(&[tower][..], Position::pegs) {
                peg.check(pegs).map_err(|error| error.at(flag))?;
            }
            given
                .clone()
                .map_or_else(|| Position::tower(disks, tower), Ok)
        };
        let last = Peg::at(usize::from(pegs) - 1);
        Puzzle::new(
            self.rules.unwrap_or_default(),
            pegs,
            position(
                &self.start,
                self.from.unwrap_or(Peg::A),
                ["--from", "--start"],
            )?,
            position(&self.goal, self.to.unwrap_or(last), ["--to", "--goal"])?,
        )
    }
}
