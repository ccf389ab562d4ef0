//! Reading a file of moves in constant memory.

use std::fs::File;
use std::io::{self, BufRead, BufReader, IsTerminal, Read};
use std::path::Path;

use clap::Parser;
use serde::Deserialize;

use super::html;
use super::spool::Spool;
use crate::check::read::{self, MoveList, Reader};
use crate::cli::flags::PuzzleArgs;
use crate::cli::output;
use crate::files::Encoding;
use crate::puzzle::{Board, Move, Puzzle};
use crate::{Error, Result, files};

const BLOCK_BYTES: u64 = 1 << 16;
const MAX_PAGE_BYTES: u64 = 16 << 20;
/// The most moves that [`legal_moves`] holds in memory.
const MAX_LISTED: u64 = 10_000_000;

/// A file of moves that has been read to its end.
pub(crate) struct MoveFile {
    pub list: MoveList<Spool>,
    /// The puzzle that the game, or `hanoi solve --format json`, wrote at its head.
    pub puzzle: Option<Puzzle>,
}

/// What to call a file in a message.
pub(super) fn name_of(path: &Path) -> String {
    match path.to_str() {
        Some("-") => "standard input".to_owned(),
        _ => path.display().to_string(),
    }
}

impl MoveFile {
    /// `-` is standard input. Errors do not name the file: see [`name_of`].
    pub fn read(
        path: &Path,
        peg_names: &[String],
        encoding: Option<&'static Encoding>,
    ) -> Result<Self> {
        let source: Box<dyn Read> = if path == "-" {
            if io::stdin().is_terminal() {
                output::note("Type the moves, then Ctrl+D (on Windows, Ctrl+Z and Enter).");
            }
            Box::new(io::stdin().lock())
        } else {
            Box::new(File::open(path).map_err(failed)?)
        };
        let mut text = BufReader::new(files::decode_stream(source, encoding).map_err(failed)?.0);
        let mut block = next_block(&mut text, BLOCK_BYTES)?;
        if html::is_page(&block) {
            block += &next_block(&mut text, MAX_PAGE_BYTES)?;
            if !next_block(&mut text, 1)?.is_empty() {
                return Err(Error::new("it is a web page of over 16 MB")
                    .with_hint("save the moves as a plain text file"));
            }
            block = html::text_of(&block);
        }
        let puzzle = take_puzzle(&mut block)?;
        let mut reader = Reader::<Spool>::new(peg_names);
        while !block.is_empty() {
            reader.feed(&block)?;
            block = next_block(&mut text, BLOCK_BYTES)?;
        }
        let list = reader.finish()?;
        list.store().check()?;
        Ok(Self { list, puzzle })
    }
}

fn failed(cause: io::Error) -> Error {
    files::io_error("read", Path::new("it"), &cause)
}

/// The next `length` bytes of UTF-8, and the rest of their last character.
fn next_block(text: &mut impl BufRead, length: u64) -> Result<String> {
    let mut bytes = Vec::new();
    text.take(length).read_to_end(&mut bytes).map_err(failed)?;
    while let [next @ 0x80..0xc0, ..] = *text.fill_buf().map_err(failed)? {
        bytes.push(next);
        text.consume(1);
    }
    String::from_utf8(bytes).map_err(|cause| failed(io::Error::other(cause)))
}

/// The puzzle that the start of a file names. Its words are taken out, since they name pegs too.
fn take_puzzle(head: &mut String) -> Result<Option<Puzzle>> {
    const FLAGS: &str = "Puzzle: -";
    const JSON: &str = "\"puzzle\":";
    #[derive(Parser)]
    #[command(no_binary_name = true, disable_help_flag = true)]
    struct Line {
        #[command(flatten)]
        flags: PuzzleArgs,
        #[arg(long)]
        peg_names: Option<String>,
    }
    let (puzzle, words) = if let Some(start) = head.find(FLAGS) {
        let line = head[start..].lines().next().unwrap_or_default();
        let flags = Line::try_parse_from(line.split_whitespace().skip(1)).map_err(|_| {
            Error::new("the line that begins with \"Puzzle:\" does not name a puzzle")
                .with_hint("write it like \"Puzzle: -n 4 --to B\", or delete it")
        })?;
        (flags.flags.puzzle()?, start..start + line.len())
    } else if let Some(start) = head.find(JSON) {
        let mut values = serde_json::Deserializer::from_str(&head[start + JSON.len()..])
            .into_iter::<serde_json::Value>();
        let Some(Ok(puzzle)) = values
            .next()
            .and_then(|value| value.ok())
            .map(Puzzle::deserialize)
        else {
            return Ok(None);
        };
        (puzzle, start..start + JSON.len() + values.byte_offset())
    } else {
        return Ok(None);
    };
    let line_ends = head[words.clone()].replace(|c| c != '\n', "");
    head.replace_range(words, &line_ends);
    Ok(Some(puzzle))
}

/// The moves in a file, which must all be legal from the puzzle's start. They need not solve it.
pub(crate) fn legal_moves(path: &Path, puzzle: &Puzzle) -> Result<Vec<Move>> {
    let play = || {
        let list = MoveFile::read(path, &[], None)?.list;
        match list.count() {
            0 => return Err(read::no_moves()),
            1..=MAX_LISTED => {}
            _ => {
                return Err(
                    Error::new("it has over ten million moves").with_hint("use a shorter list")
                );
            }
        }
        let mut board = Board::new(puzzle);
        let moves = (1u64..)
            .zip(list.whole().reading(puzzle)?.steps())
            .map(|(number, step)| {
                step.play(&mut board).map_err(|rule| {
                    let line = step.line.unwrap_or(1);
                    Error::new(format!("move {number}, on line {line}, is illegal: {rule}"))
                        .with_hint(format!(
                            "the moves must begin at the start of the puzzle, {puzzle}"
                        ))
                })
            })
            .collect();
        list.store().check().and(moves)
    };
    play().map_err(|error| error.at(name_of(path)))
}
