//! From text, in pieces of any size, to the list that explains it best.

use super::entry::{Entry, Store};
use super::layout::{Evidence, Layout};
use super::list::MoveList;
use super::naming::{self, Naming};
use super::positions::{self, Positions, ShownMove};
use super::program::{self, Crash};
use super::scan::Scanner;
use super::tokens::cleaned;
use super::trial::{choose_naming, scanned};
use crate::puzzle::Peg;
use crate::{Error, ErrorKind, Result};

/// A text up to this size is held whole, which is what reading pictures of the pegs needs.
const WHOLE_BYTES: usize = 2 << 20;
/// The start of a text, which shows how it names its pegs; and its end, which may show a crash.
const SAMPLE_BYTES: usize = 1 << 15;

const HOW_TO_WRITE: &str = "write each move like \"A to C\" or \"Move disk 1 from A to C\"";

#[doc(hidden)]
pub struct Reader<S> {
    given: Vec<String>,
    /// What has not been scanned yet.
    pending: String,
    /// Only for a text that is too long to hold.
    scanner: Option<Scanner<S>>,
    crash: Option<Crash>,
}

impl<S: Store> Reader<S> {
    /// `peg_names` are the list's own names for the pegs from left to right, or else empty.
    pub fn new(peg_names: &[String]) -> Self {
        Self {
            given: naming::telling_parts(peg_names),
            pending: String::new(),
            scanner: None,
            crash: None,
        }
    }

    pub fn feed(&mut self, text: &str) -> Result<()> {
        if text.bytes().fold(false, |any, byte| any | (byte <= 6)) {
            return Err(Error::new("it is not plain text")
                .with_hint("save the moves as a plain text file, in UTF-8"));
        }
        self.pending += text;
        if self.pending.len()
            <= if self.scanner.is_some() {
                4 * SAMPLE_BYTES
            } else {
                WHOLE_BYTES
            }
        {
            return Ok(());
        }
        let ready = start_of(&self.pending, self.pending.len() - 2 * SAMPLE_BYTES);
        let clean = cleaned(ready);
        match &mut self.scanner {
            Some(scanner) => scanner.feed(&clean),
            None => {
                self.crash = program::crash(&clean);
                let mut scanner =
                    Scanner::new(choose_naming(start_of(&clean, SAMPLE_BYTES), &self.given));
                scanner.feed(&clean);
                self.scanner = Some(scanner);
            }
        }
        let length = ready.len();
        drop(clean);
        self.pending.drain(..length);
        Ok(())
    }

    pub fn finish(self) -> Result<MoveList<S>> {
        let mut text = cleaned(&self.pending);
        let crash = program::crash(&text);
        if crash.is_some() {
            text = program::without_crash(&text).into();
        }
        let crash = crash.or(self.crash);
        let mut list = match self.scanner {
            Some(scanner) => scanned(scanner, &text),
            None => read_whole(&text, &self.given, crash.is_some())?,
        };
        if list.evidence == Evidence::Slight {
            list = MoveList::new(list.table, Layout::default(), Evidence::Slight);
        }
        if !list.is_from_pictures {
            list.given = self.given;
        }
        list.crash = crash;
        Ok(list)
    }
}

impl MoveList<Vec<Entry>> {
    pub fn from_text(mut text: &str) -> Result<Self> {
        let mut reader = Reader::new(&[]);
        while !text.is_empty() {
            let (block, rest) = text.split_at(text.floor_char_boundary(2 * SAMPLE_BYTES));
            reader.feed(block)?;
            text = rest;
        }
        reader.finish()
    }
}

/// About `length` bytes from the start of `text`, ending at a line if it can, or between tokens.
fn start_of(text: &str, length: usize) -> &str {
    if text.len() <= length {
        return text;
    }
    let start = &text[..text.floor_char_boundary(length)];
    let is_late = |&end: &usize| end > length / 2;
    let end = start
        .rfind('\n')
        .filter(is_late)
        .or_else(|| start.rfind([' ', ',']).filter(is_late));
    end.map_or(start, |end| &start[..=end])
}

fn read_whole<S: Store>(text: &str, given: &[String], has_crashed: bool) -> Result<MoveList<S>> {
    let naming = choose_naming(start_of(text, SAMPLE_BYTES), given);
    let has_names = !naming.is_numeric();
    let list = scanned(Scanner::new(naming), text);
    let solves = list.evidence == Evidence::Solves;
    // The three calls of a solver can pass for the three moves of two disks.
    if !(has_crashed || solves && list.count() >= 7) && program::is_source_code(text) {
        return Err(
            Error::new("this is a program, and not the moves that it prints")
                .with_hint("to run it and judge what it does, add --run"),
        );
    }
    if solves {
        return Ok(list);
    }
    let has_words =
        (list.layout.parts(&list.table.shapes)).any(|(shape, _)| shape.wording.words != 0);
    let is_sure = match list.evidence {
        Evidence::LooksLikeMoves => has_words || has_names && list.count() > 1,
        other => other == Evidence::KnownFault,
    };
    let failure = match positions::read(text) {
        Some(Positions::Moves(moves)) => {
            let shown = from_pictures(&moves);
            let is_better = !is_sure || shown.evidence == Evidence::Solves;
            return Ok(if is_better { shown } else { list });
        }
        _ if is_sure || has_crashed => return Ok(list),
        None => return Ok(list),
        Some(Positions::OnlyOne) => Error::new("it holds one position of the pegs, and no moves"),
        Some(Positions::Gap(line)) => {
            Error::new("this position is more than one move from the one before")
                .at(format_args!("line {line}"))
        }
        Some(Positions::LastMissing(line)) => {
            Error::new("the positions stop one move from the end, so that move is not shown")
                .at(format_args!("line {line}"))
        }
    };
    Err(failure.with_hint("print each move, or all the pegs after each move"))
}

fn from_pictures<S: Store>(moves: &[ShownMove]) -> MoveList<S> {
    let mut scanner = Scanner::new(Naming::Capitals);
    for step in moves {
        let [from, to] = [step.from, step.to].map(Peg::at);
        scanner.line = step.line;
        scanner.feed(&format!("disk {} from {from} to {to}\n", step.disk));
    }
    let mut list = scanned(scanner, "");
    list.is_from_pictures = true;
    list
}

#[doc(hidden)]
pub fn unreadable(line: u32) -> Error {
    Error::new(format!("cannot read line {line} as a move"))
        .with_kind(ErrorKind::UnreadableLine(line))
        .with_hint(format!(
            "{HOW_TO_WRITE}, or begin the line with # if it is not a move"
        ))
}

#[doc(hidden)]
pub fn no_moves() -> Error {
    Error::new("found no moves")
        .with_kind(ErrorKind::UnknownPegs)
        .with_hint(HOW_TO_WRITE)
}
