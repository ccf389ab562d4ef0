//! Running the solver that makes a mistake.

use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

use super::catalogue::{KNOWN, Known, Mistake};
use crate::phrases::Phrases;
use crate::puzzle::{Move, Peg, Puzzle, Rules};
use crate::solvers::Solver;
use crate::trace::{record_runaway, record_solver};
use crate::{Error, Result, Trace};

/// What to say about a mistake.
#[doc(hidden)]
pub struct MistakeText {
    pub name: String,
    pub question: String,
    pub explanation: String,
}

impl Mistake {
    /// Every known mistake.
    pub fn all() -> impl Iterator<Item = Mistake> {
        KNOWN.iter().map(|known| known.mistake)
    }

    /// The mistakes that are known by their moves. A list that is cut short or too long has too many
    /// forms for one solver to stand for it.
    pub(crate) fn with_one_form() -> impl Iterator<Item = Mistake> {
        Mistake::all().filter(|mistake| {
            !mistake.is_runaway()
                && !matches!(mistake, Mistake::CutShort | Mistake::LongerThanNeeded)
        })
    }

    fn known(self) -> &'static Known {
        &KNOWN[self as usize]
    }

    #[doc(hidden)]
    pub fn text_in(self, phrases: &Phrases) -> MistakeText {
        let phrase = |part| phrases.get(&format!("mistake-{}{part}", self.id()));
        MistakeText {
            name: phrase(""),
            question: phrase("-question"),
            explanation: phrase("-explanation"),
        }
    }

    fn english(self) -> &'static MistakeText {
        static TEXTS: LazyLock<Vec<MistakeText>> = LazyLock::new(|| {
            Vec::from_iter(Mistake::all().map(|it| it.text_in(Phrases::english())))
        });
        &TEXTS[self as usize]
    }

    /// A name for scripts, such as `second-call-missing`. It is the same in every release.
    pub fn id(self) -> &'static str {
        self.known().id
    }

    /// A few words for people, such as "second call missing".
    pub fn name(self) -> &'static str {
        &self.english().name
    }

    /// A question that leads towards the mistake without giving the fix away.
    pub fn question(self) -> &'static str {
        &self.english().question
    }

    /// Where to look.
    pub(crate) fn pointer(self) -> &'static str {
        self.known().pointer
    }

    /// What goes wrong, and how to fix it.
    pub fn explanation(self) -> &'static str {
        &self.english().explanation
    }

    /// The text of a solver that makes this mistake.
    pub fn source(self) -> String {
        let trace = Puzzle::classic(2).and_then(|puzzle| self.trace(&puzzle));
        let trace = trace.expect("every faulty solver can be recorded for two disks");
        let functions = trace.data().functions.iter();
        let sources: Vec<_> = functions.map(|function| &*function.source).collect();
        sources.join("\n\n")
    }

    /// The line of [`Mistake::source`], from 1, that is to blame, if it is one line.
    pub fn faulty_line(self) -> Option<u32> {
        self.known().line
    }

    /// Whether the solver recurses for ever, so that its trace is stopped before any move.
    pub(crate) fn is_runaway(self) -> bool {
        use Mistake::{NoBaseCase, NotShrinking, UnreachableBaseCase};
        matches!(self, NoBaseCase | UnreachableBaseCase | NotShrinking)
    }

    /// What the faulty solver does with a classic tower of at least one disk.
    pub fn trace(self, puzzle: &Puzzle) -> Result<Trace> {
        let run = self.runner(puzzle)?;
        if self.is_runaway() {
            return Ok(record_runaway(run));
        }
        record_solver(puzzle, run)
    }

    /// The faulty solver's moves, each made only as it is wanted.
    #[doc(hidden)]
    pub fn moves(self, puzzle: &Puzzle) -> Result<Box<dyn Iterator<Item = Move>>> {
        // A loop's trace is as long as its list of moves, so these two are read off recursions.
        let is_loop = matches!(self, Mistake::WrongWayForEven | Mistake::CutShort);
        if !is_loop || classic_tower(puzzle).is_none() {
            return Ok(Box::new(self.trace(puzzle)?.moves()));
        }
        if self == Mistake::WrongWayForEven && puzzle.disks().is_multiple_of(2) {
            return Mistake::OuterCallSwapped.moves(puzzle);
        }
        let right = Solver::new(puzzle).solve()?;
        let length = right.move_count() - u128::from(self == Mistake::CutShort);
        Ok(Box::new(
            (0..length).zip(right.moves()).map(|(_, step)| step),
        ))
    }

    fn runner(self, puzzle: &Puzzle) -> Result<impl Fn() + use<>> {
        let (source, dest) = classic_tower(puzzle).ok_or_else(|| {
            Error::new(format!("the faulty solvers cannot move {puzzle}"))
                .with_hint("use a tower of at least one disk, three pegs and the classic rules")
        })?;
        let solver = self.known().solver;
        let disks = puzzle.disks();
        Ok(move || solver(disks, source, source.third(dest), dest))
    }
}

/// The source and the destination, if this is the puzzle that the faulty solvers try to solve.
pub(super) fn classic_tower(puzzle: &Puzzle) -> Option<(Peg, Peg)> {
    let is_classic = puzzle.rules() == Rules::Classic && puzzle.pegs() == 3;
    (puzzle.towers()).filter(|(source, dest)| is_classic && source != dest)
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Takes an id or a name.
impl FromStr for Mistake {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let is_named = |mistake: &Mistake| {
            let names = [mistake.id(), mistake.name()];
            names
                .iter()
                .any(|name| name.eq_ignore_ascii_case(text.trim()))
        };
        Mistake::all().find(is_named).ok_or_else(|| {
            let ids: Vec<_> = Mistake::all().map(Mistake::id).collect();
            Error::new(format!("there is no mistake named {text:?}"))
                .with_hint(format!("choose one of {}", ids.join(", ")))
        })
    }
}
