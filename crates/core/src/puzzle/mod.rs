//! Pegs, disks, positions, rules and legal moves.

mod board;
mod pieces;
mod position;

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

pub use board::{Board, IllegalMove};
pub use pieces::{Disk, Move, Peg};
pub use position::Position;
#[doc(hidden)]
pub use position::too_many_disks;

use crate::{Error, Result};

/// The most disks that a puzzle may have.
pub const MAX_DISKS: u8 = 64;
/// The most pegs that a puzzle may have.
pub const MAX_PEGS: u8 = 8;

/// Which pegs a disk may move between.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Rules {
    /// From any peg to any other.
    #[default]
    Classic,
    /// Only to the next peg clockwise: A to B, B to C, and from the last peg to A.
    Cyclic,
    /// Only to a neighbour, with the pegs in a line.
    Adjacent,
}

impl Rules {
    pub(crate) fn allow(self, from: Peg, to: Peg, pegs: u8) -> bool {
        match self {
            Rules::Classic => from != to,
            Rules::Cyclic => (from.index() + 1) % usize::from(pegs) == to.index(),
            Rules::Adjacent => from.index().abs_diff(to.index()) == 1,
        }
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Rules::Classic => "classic",
            Rules::Cyclic => "cyclic",
            Rules::Adjacent => "adjacent",
        })
    }
}

impl FromStr for Rules {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        [Rules::Classic, Rules::Cyclic, Rules::Adjacent]
            .into_iter()
            .find(|rules| rules.to_string().eq_ignore_ascii_case(text.trim()))
            .ok_or_else(|| {
                Error::new(format!("there are no rules named {text:?}"))
                    .with_hint("choose classic, cyclic or adjacent")
            })
    }
}

/// A task: get from one position to another under some rules.
///
/// ```
/// use hanoi::puzzle::{Puzzle, Rules};
///
/// assert_eq!(Puzzle::classic(3)?.goal().to_string(), "CCC");
/// let puzzle = Puzzle::new(Rules::Cyclic, 3, "BBA".parse()?, "AAB".parse()?)?;
/// assert_eq!(puzzle.disks(), 3);
/// # Ok::<(), hanoi::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Unchecked")]
pub struct Puzzle {
    rules: Rules,
    pegs: u8,
    start: Position,
    goal: Position,
}

#[derive(Deserialize)]
struct Unchecked {
    rules: Rules,
    pegs: u8,
    start: Position,
    goal: Position,
}

impl TryFrom<Unchecked> for Puzzle {
    type Error = Error;

    fn try_from(read: Unchecked) -> Result<Self> {
        Puzzle::new(read.rules, read.pegs, read.start, read.goal)
    }
}

impl Puzzle {
    /// Any puzzle on three to eight pegs.
    pub fn new(rules: Rules, pegs: u8, start: Position, goal: Position) -> Result<Self> {
        check_pegs(pegs)?;
        if start.disks() != goal.disks() {
            return Err(Error::new(format!(
                "the start {start} has {} disks but the goal {goal} has {}",
                start.disks(),
                goal.disks()
            ))
            .with_hint("give one letter for each disk in both, smallest disk first"));
        }
        for peg in start.pegs().iter().chain(goal.pegs()) {
            peg.check(pegs)?;
        }
        Ok(Self {
            rules,
            pegs,
            start,
            goal,
        })
    }

    /// The usual puzzle: a tower from A to C on three pegs.
    pub fn classic(disks: u8) -> Result<Self> {
        Self::tower(Rules::Classic, 3, disks, Peg::A, Peg::C)
    }

    /// A whole tower from `source` to `dest`.
    pub fn tower(rules: Rules, pegs: u8, disks: u8, source: Peg, dest: Peg) -> Result<Self> {
        check_pegs(pegs)?;
        let start = Position::tower(disks, source.check(pegs)?)?;
        let goal = Position::tower(disks, dest.check(pegs)?)?;
        Self::new(rules, pegs, start, goal)
    }

    /// Which pegs a disk may move between.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The number of pegs.
    pub fn pegs(&self) -> u8 {
        self.pegs
    }

    /// The number of disks.
    pub fn disks(&self) -> u8 {
        self.start.disks()
    }

    /// Where the disks begin.
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// Where the disks must end.
    pub fn goal(&self) -> &Position {
        &self.goal
    }

    /// The source and the destination, if the task is to move one whole tower.
    #[doc(hidden)]
    pub fn towers(&self) -> Option<(Peg, Peg)> {
        self.start.as_tower().zip(self.goal.as_tower())
    }

    /// Plays moves written as pairs of letters, such as `AC AB CB`, from the start.
    pub(crate) fn legal_moves(&self, pairs: &str) -> Result<Vec<Move>> {
        let hint = "write each move as two letters, from and to, as in \"AC AB CB\"";
        let mut board = Board::new(self);
        let words = pairs
            .split([' ', ',', '\n'])
            .filter(|word| !word.is_empty());
        let play = |(number, word): (usize, &str)| {
            let place = format!("move {number}, {word}");
            let pegs: Result<Vec<_>> = word.chars().map(Peg::try_from).collect();
            match pegs.as_deref() {
                Ok(&[from, to]) => {
                    (board.shift(from, to)).map_err(|rule| Error::new(rule.to_string()).at(place))
                }
                _ => Err(Error::new("this is not a move").at(place).with_hint(hint)),
            }
        };
        (1..).zip(words).map(play).collect()
    }

    /// Every pair of pegs, from and to, that the rules let a disk move between.
    pub(crate) fn routes(&self) -> Vec<(Peg, Peg)> {
        Peg::first(self.pegs)
            .flat_map(|from| Peg::first(self.pegs).map(move |to| (from, to)))
            .filter(|&(from, to)| self.rules.allow(from, to, self.pegs))
            .collect()
    }

    /// The same routes the other way round, for a search from the goal.
    pub(crate) fn routes_back(&self) -> Vec<(Peg, Peg)> {
        let routes = self.routes().into_iter();
        routes.map(|(from, to)| (to, from)).collect()
    }
}

#[doc(hidden)]
pub fn check_pegs(pegs: u8) -> Result<()> {
    if (3..=MAX_PEGS).contains(&pegs) {
        return Ok(());
    }
    let cause = if pegs < 3 {
        format!("a tower cannot move on {pegs} pegs, since the smaller disks have nowhere to wait")
    } else {
        format!("{pegs} pegs are too many")
    };
    Err(Error::new(cause).with_hint(format!("choose 3 to {MAX_PEGS} pegs")))
}

/// Commands print this, so it stays as it was released. A sheet takes its words from a catalog.
impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&crate::words::count(self.disks(), "disk"))?;
        match self.towers() {
            Some((source, dest)) => write!(f, " from {source} to {dest}")?,
            None if self.disks() == 0 => {}
            None => write!(f, " from {} to {}", self.start, self.goal)?,
        }
        if self.pegs != 3 {
            write!(f, " on {} pegs", self.pegs)?;
        }
        match self.rules {
            Rules::Classic => Ok(()),
            Rules::Cyclic => f.write_str(", clockwise only"),
            Rules::Adjacent => f.write_str(", neighbours only"),
        }
    }
}
