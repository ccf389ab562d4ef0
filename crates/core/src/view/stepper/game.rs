//! The game: a puzzle for the reader to solve by hand.

use std::fmt;

use serde::Serialize;

use super::guide::Guide;
use super::hint::Hint;
use super::page::{self, Home, Player};
use super::payload::PuzzleData;
use crate::Result;
use crate::puzzle::{IllegalMove, Move, Peg, Position, Puzzle, Rules};
use crate::solvers::Setup;
use crate::trace::Quality;
use crate::view::display::show;
use crate::view::pegs::pegs;
use crate::words::{grouped, shortened};

pub(super) const PLAYER: Player = Player {
    name: "game",
    html: include_str!("web/game.html"),
    styles: &[include_str!("web/game.css")],
    scripts: &[
        include_str!("web/guide.js"),
        include_str!("web/attempt.js"),
        include_str!("web/drag.js"),
        include_str!("web/game.js"),
    ],
};

/// The game, to play in a notebook cell.
///
/// ```
/// use hanoi::prelude::*;
///
/// let game = play(puzzle(4).pegs(4));
/// assert!(game.html()?.contains("Fewest possible"));
/// assert!(play(99).html().is_err());
/// # Ok::<(), hanoi::Error>(())
/// ```
pub fn play(setup: impl Into<Setup>) -> Game {
    Game(setup.into().puzzle())
}

/// A puzzle to solve by hand, with hints; see [`play`].
#[derive(Clone)]
pub struct Game(Result<Puzzle>);

impl Game {
    /// The game of this puzzle.
    pub fn new(puzzle: &Puzzle) -> Self {
        Self(Ok(puzzle.clone()))
    }

    /// A whole page that needs no other file and no network, or what is wrong with the puzzle.
    pub fn html(&self) -> Result<String> {
        let data = GameData::new(&self.0.clone()?);
        Ok(page::document(&data.title, &data.player(Home::Page)))
    }

    #[doc(hidden)]
    pub fn evcxr_display(&self) {
        let text = format!("{self:?}");
        match &self.0 {
            Ok(puzzle) => show(&GameData::new(puzzle).player(Home::Cell), &text),
            Err(_) => show(&page::still(&text, None), &text),
        }
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Ok(puzzle) => write!(f, "Move {puzzle}"),
            Err(error) => write!(f, "error: {error}"),
        }
    }
}

/// All that the game says and knows about a puzzle, in a page or in a terminal.
#[derive(Serialize)]
#[doc(hidden)]
pub struct GameData {
    pub title: String,
    pub rules: String,
    /// What to call `fewest`, which is honest about how much is proved.
    pub target: &'static str,
    pub fewest: Option<String>,
    /// The first line of the copied moves, from which `hanoi check` learns the puzzle.
    pub header: String,
    pub proved: bool,
    /// By source and destination: the rule that forbids that way, if one does.
    refusals: Vec<Vec<Option<String>>>,
    puzzle: PuzzleData,
    guide: Guide,
    #[serde(skip)]
    task: Puzzle,
}

impl GameData {
    pub fn new(puzzle: &Puzzle) -> Self {
        let rules = puzzle.rules();
        let pegs = Peg::first(puzzle.pegs());
        let refusal = |from, to| {
            let is_refused = !rules.allow(from, to, puzzle.pegs());
            is_refused.then(|| IllegalMove::NoRoute { rules, from, to }.to_string())
        };
        let row = |from| pegs.clone().map(|to| refusal(from, to)).collect();
        let way = match rules {
            Rules::Classic => "",
            Rules::Cyclic => " Move only to the next peg on the right, or from the last to A.",
            Rules::Adjacent => " Move only to a neighboring peg.",
        };
        let guide = Guide::new(puzzle);
        let quality = guide.fewest.map(|best| best.quality);
        Self {
            title: shortened(&format!("Move {puzzle}"), 80),
            rules: format!("One disk at a time, and never on a smaller one.{way}"),
            target: match quality {
                Some(Quality::PresumedShortest) => "Fewest known (not proved)",
                Some(Quality::UpperBound) => "Enough (fewer may be possible)",
                _ => "Fewest possible",
            },
            fewest: guide.fewest.map(|best| grouped(best.moves)),
            header: header(puzzle),
            proved: guide.is_proved(),
            refusals: pegs.clone().map(row).collect(),
            puzzle: PuzzleData::new(puzzle, |peg| peg.to_string()),
            guide,
            task: puzzle.clone(),
        }
    }

    fn player(&self, home: Home) -> String {
        let advice = match home {
            Home::Page => "The game needs JavaScript.",
            Home::Cell => "Run this cell to play.",
        };
        let start = pegs(self.task.start(), self.task.pegs());
        let still = page::still(&format!("{}. {advice}", self.title), Some(&start));
        PLAYER.embed(&still, &page::json(self), home)
    }

    /// The length of the best solution known.
    pub fn best_known(&self) -> Option<u128> {
        self.guide.fewest.map(|best| best.moves)
    }

    /// A good move after those `played`, unless they solve the puzzle.
    pub fn hint(&self, played: &[Move]) -> Option<Hint> {
        self.guide.hint(&self.task, played)
    }
}

/// `Puzzle: -n 4 --rules cyclic --to B`: the number of disks, and each flag that is not the default.
fn header(puzzle: &Puzzle) -> String {
    let mut line = format!("Puzzle: -n {}", puzzle.disks());
    if puzzle.pegs() != 3 {
        line += &format!(" --pegs {}", puzzle.pegs());
    }
    if puzzle.rules() != Rules::default() {
        line += &format!(" --rules {}", puzzle.rules());
    }
    let flag = |position: &Position, default: Peg, for_tower: &str, for_any: &str| match position
        .as_tower()
    {
        _ if position.pegs().iter().all(|&peg| peg == default) => String::new(),
        Some(peg) => format!(" {for_tower} {peg}"),
        None => format!(" {for_any} {position}"),
    };
    let last = Peg::at(usize::from(puzzle.pegs()) - 1);
    line += &flag(puzzle.start(), Peg::A, "--from", "--start");
    line + &flag(puzzle.goal(), last, "--to", "--goal")
}
