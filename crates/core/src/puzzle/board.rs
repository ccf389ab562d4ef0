//! Playing moves by the rules.

use std::fmt;

use super::{Disk, MAX_PEGS, Move, Peg, Position, Puzzle, Rules};

/// A puzzle in play. It takes legal moves only.
///
/// ```
/// use hanoi::puzzle::{Board, Peg, Puzzle};
///
/// let mut board = Board::new(&Puzzle::classic(2)?);
/// assert!(board.shift(Peg::A, Peg::B).is_ok());
/// assert!(board.shift(Peg::A, Peg::B).is_err()); // disk 2 would cover disk 1
/// # Ok::<(), hanoi::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Board {
    rules: Rules,
    pegs: u8,
    disks: u8,
    /// For each peg, bit `d - 1` is set if disk `d` is on it; the lowest set bit is the top disk.
    stacks: [u64; MAX_PEGS as usize],
}

/// The rule that a move breaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum IllegalMove {
    /// The puzzle has no such peg.
    NoSuchPeg(Peg),
    /// The puzzle has no such disk.
    NoSuchDisk(Disk),
    /// The disk would stay on its peg.
    SamePeg(Peg),
    /// The peg has no disk to take.
    EmptyPeg(Peg),
    /// The disk is not on the peg that the move names.
    NotThere {
        /// The disk that was to move.
        disk: Disk,
        /// The peg that the move takes it from.
        from: Peg,
        /// The peg that it is on.
        actual: Peg,
    },
    /// Another disk lies on the disk.
    Covered {
        /// The disk that was to move.
        disk: Disk,
        /// The top disk of its peg.
        by: Disk,
    },
    /// The disk would land on a smaller one.
    OnSmaller {
        /// The disk that was to move.
        disk: Disk,
        /// The top disk of the peg that it was to land on.
        smaller: Disk,
    },
    /// The rules do not join the two pegs.
    NoRoute {
        /// The rules in force.
        rules: Rules,
        /// The peg that the disk was to leave.
        from: Peg,
        /// The peg that it was to land on.
        to: Peg,
    },
}

impl Board {
    /// The puzzle at its start.
    pub fn new(puzzle: &Puzzle) -> Self {
        Self::at(puzzle, puzzle.start())
    }

    /// The puzzle's rules and pegs, with the disks in `position`.
    #[doc(hidden)]
    pub fn at(puzzle: &Puzzle, position: &Position) -> Self {
        let mut stacks = [0; MAX_PEGS as usize];
        for (bit, peg) in position.pegs().iter().enumerate() {
            stacks[peg.index()] |= 1 << bit;
        }
        Self {
            rules: puzzle.rules(),
            pegs: puzzle.pegs(),
            disks: position.disks(),
            stacks,
        }
    }

    /// The top disk of a peg, unless it is empty.
    pub fn top(&self, peg: Peg) -> Option<Disk> {
        let stack = self.stacks[peg.index()];
        (stack != 0).then(|| Disk(stack.trailing_zeros() as u8 + 1))
    }

    /// Where the disks are now.
    pub fn position(&self) -> Position {
        let pegs = (1..=self.disks).filter_map(|size| self.peg_of(Disk(size)));
        Position::new(pegs.collect()).expect("a board has as many disks as a position had")
    }

    pub(crate) fn peg_of(&self, disk: Disk) -> Option<Peg> {
        let bit = 1u64.checked_shl(u32::from(disk.0).wrapping_sub(1))?;
        Peg::first(self.pegs).find(|peg| self.stacks[peg.index()] & bit != 0)
    }

    /// Moves whichever disk is on top of `from`, and says which it was.
    pub fn shift(&mut self, from: Peg, to: Peg) -> Result<Move, IllegalMove> {
        self.check_pegs(from, to)?;
        let disk = self.top(from).ok_or(IllegalMove::EmptyPeg(from))?;
        let rules = self.rules;
        if !rules.allow(from, to, self.pegs) {
            return Err(IllegalMove::NoRoute { rules, from, to });
        }
        if let Some(smaller) = self.top(to).filter(|&top| top < disk) {
            return Err(IllegalMove::OnSmaller { disk, smaller });
        }
        let bit = 1 << (disk.0 - 1);
        self.stacks[from.index()] ^= bit;
        self.stacks[to.index()] ^= bit;
        Ok(Move { disk, from, to })
    }

    /// Makes a move that names its disk.
    pub fn play(&mut self, Move { disk, from, to }: Move) -> Result<(), IllegalMove> {
        self.check_pegs(from, to)?;
        if self.top(from) == Some(disk) {
            return self.shift(from, to).map(|_| ());
        }
        Err(match (self.peg_of(disk), self.top(from)) {
            (None, _) => IllegalMove::NoSuchDisk(disk),
            (Some(actual), Some(by)) if actual == from => IllegalMove::Covered { disk, by },
            (Some(actual), _) => IllegalMove::NotThere { disk, from, actual },
        })
    }

    fn check_pegs(&self, from: Peg, to: Peg) -> Result<(), IllegalMove> {
        if from.max(to).index() >= usize::from(self.pegs) {
            return Err(IllegalMove::NoSuchPeg(from.max(to)));
        }
        if from == to {
            return Err(IllegalMove::SamePeg(from));
        }
        Ok(())
    }
}

impl IllegalMove {
    /// The broken rule in words, calling each peg what `name` calls it.
    pub(crate) fn describe(self, name: impl Fn(Peg) -> String) -> String {
        match self {
            Self::NoSuchPeg(peg) => format!("there is no peg {}", name(peg)),
            Self::NoSuchDisk(Disk(0)) => "there is no disk 0: the smallest is disk 1".to_owned(),
            Self::NoSuchDisk(disk) => format!("there is no disk {disk}"),
            Self::SamePeg(peg) => format!("a disk must leave peg {} to move", name(peg)),
            Self::EmptyPeg(peg) => format!("peg {} has no disk to move", name(peg)),
            Self::NotThere { disk, from, actual } => {
                let (actual, from) = (name(actual), name(from));
                format!("disk {disk} is on peg {actual}, not on peg {from}")
            }
            Self::Covered { disk, by } => {
                format!("disk {disk} is under disk {by}, and only the top disk may move")
            }
            Self::OnSmaller { disk, smaller } => {
                format!("disk {disk} may not go on the smaller disk {smaller}")
            }
            Self::NoRoute { rules, from, to } => {
                let way = match rules {
                    Rules::Cyclic => "the next peg clockwise",
                    _ => "a neighboring peg",
                };
                let (from, to) = (name(from), name(to));
                format!("a disk may move only to {way}, so not from {from} to {to}")
            }
        }
    }
}

impl fmt::Display for IllegalMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.describe(|peg| peg.to_string()))
    }
}

impl std::error::Error for IllegalMove {}
