//! The game, played by naming two pegs. It says what `web/game.js` says in the page, and
//! `tests/data/games.txt` holds the two together.

use std::cmp::Ordering;
use std::mem;

use ratatui::Frame;
use ratatui::crossterm::event::KeyCode::{self, Char};
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Layout;
use ratatui::style::Stylize;

use super::panes::move_line;
use super::pegs::PegsPicture;
use super::screen::Screen;
use super::widgets::{boxed, narration_lines, rows_needed, window, wrapped};
use crate::puzzle::{Board, IllegalMove, Move, Peg, Puzzle};
use crate::view::{GameData, Narration};
use crate::words::{count, grouped};

const KEYS: &str = "q quit  a b c or 1 2 3 lift, then put  u undo  n hint  r start again";

/// What has been done since the game was last started.
#[derive(Default)]
struct Attempt {
    moves: Vec<Move>,
    hints: u32,
}

pub(super) struct GameScreen {
    puzzle: Puzzle,
    data: GameData,
    attempt: Attempt,
    /// What "start again" has cleared, for undo to bring back. The latest is last.
    earlier: Vec<Attempt>,
    /// Whether a hint has been given for this position. Asking again does not count again.
    is_hinted: bool,
    /// The peg whose top disk is lifted.
    held: Option<Peg>,
    message: Narration,
}

fn move_words(Move { disk, from, to }: Move) -> String {
    format!("disk {disk} from {from} to {to}")
}

fn introduction(data: &GameData) -> Narration {
    Narration::new("Make the pegs look like the goal.", &data.rules)
}

impl GameScreen {
    pub fn new(puzzle: &Puzzle) -> Self {
        let data = GameData::new(puzzle);
        Self {
            puzzle: puzzle.clone(),
            message: introduction(&data),
            data,
            attempt: Attempt::default(),
            earlier: Vec::new(),
            is_hinted: false,
            held: None,
        }
    }

    /// The puzzle and the moves, as `hanoi check` reads them. It is empty if no move was made.
    pub fn move_list(&self) -> String {
        if self.attempt.moves.is_empty() {
            return String::new();
        }
        let lines = self.attempt.moves.iter().map(|step| format!("{step}\n"));
        format!("{}\n{}", self.data.header, lines.collect::<String>())
    }

    fn board(&self) -> Board {
        let mut position = self.puzzle.start().clone();
        (self.attempt.moves.iter()).for_each(|step| position.place(step.disk, step.to));
        Board::at(&self.puzzle, &position)
    }

    fn moves_made(&self) -> u128 {
        self.attempt.moves.len() as u128
    }

    fn lift(&mut self, peg: Peg) -> Narration {
        let Some(disk) = self.board().top(peg) else {
            let what = format!("✕ Peg {peg} has no disk to move.");
            return Narration::new(what, "Choose a peg that has one.");
        };
        self.held = Some(peg);
        let what = format!("You are holding disk {disk}, from {peg}.");
        Narration::new(what, "Choose the peg to put it on.")
    }

    fn put(&mut self, from: Peg, to: Peg) -> Narration {
        let mut board = self.board();
        if let Some(disk) = board.top(from)
            && from == to
        {
            return Narration::new(format!("Disk {disk} stays on {from}."), "");
        }
        let step = match board.shift(from, to) {
            Ok(step) => step,
            Err(rule) => {
                let remark = "The disk goes back, and the move does not count.";
                return Narration::new(format!("✕ Not allowed: {rule}."), remark);
            }
        };
        self.attempt.moves.push(step);
        self.is_hinted = false;
        let made = self.moves_made();
        if board.position() == *self.puzzle.goal() {
            let what = format!("✓ Solved in {}!", count(made, "move"));
            return Narration::new(what, self.verdict());
        }
        Narration::new(format!("Move {}: {}.", grouped(made), move_words(step)), "")
    }

    fn verdict(&self) -> String {
        let length = (self.data.best_known()).map(|best| match self.moves_made().cmp(&best) {
            Ordering::Greater => format!("It can be done in {}. Can you find how?", grouped(best)),
            _ if self.data.proved => "No solution is shorter.".to_owned(),
            Ordering::Equal => "That equals the best that Hanoi Lab knows.".to_owned(),
            Ordering::Less => "That beats the best that Hanoi Lab knows.".to_owned(),
        });
        let hints = self.attempt.hints;
        let help = (hints > 0).then(|| format!("You used {}.", count(hints, "hint")));
        let sentences: Vec<_> = length.into_iter().chain(help).collect();
        sentences.join(" ")
    }

    fn undo(&mut self) -> Narration {
        self.is_hinted = false;
        if let Some(step) = self.attempt.moves.pop() {
            return Narration::new(format!("You undid {}.", move_words(step)), "");
        }
        let Some(attempt) = self.earlier.pop() else {
            return Narration::new("There is no move to undo.", "");
        };
        self.attempt = attempt;
        let moves = count(self.moves_made(), "move");
        Narration::new(format!("You are back where you were, after {moves}."), "")
    }

    fn restart(&mut self) -> Narration {
        self.is_hinted = false;
        let attempt = mem::take(&mut self.attempt);
        if !attempt.moves.is_empty() {
            self.earlier.push(attempt);
        }
        let remark = self.earlier.last().map(|attempt| {
            let moves = count(attempt.moves.len() as u128, "move");
            format!("Undo brings back your {moves}.")
        });
        Narration::new(
            "The disks are back at the start.",
            remark.unwrap_or_default(),
        )
    }

    fn hint(&mut self) -> Narration {
        let Some(hint) = self.data.hint(&self.attempt.moves) else {
            return Narration::new("The puzzle is solved.", "");
        };
        self.attempt.hints += u32::from(!self.is_hinted);
        self.is_hinted = true;
        let length = (hint.moves_left).map_or_else(String::new, |moves| {
            format!(": {} from here", count(moves as u128, "move"))
        });
        let remark = match hint.is_shortest {
            true => format!("This move starts a shortest path to the goal{length}."),
            false => {
                format!(
                    "This move starts a path to the goal{length}. That path is not proved shortest."
                )
            }
        };
        Narration::new(format!("Hint: move {}.", move_words(hint.step)), remark)
    }
}

impl Screen for GameScreen {
    fn press(&mut self, key: KeyCode) -> bool {
        let held = self.held.take();
        self.message = match key {
            Char('q') => return false,
            Char(name @ ('a'..='h' | '1'..='8')) => {
                let first = if name.is_ascii_digit() { '1' } else { 'a' };
                let peg = Peg::at(name as usize - first as usize);
                match held {
                    _ if peg.check(self.puzzle.pegs()).is_err() => Narration::new(
                        format!("✕ Not allowed: {}.", IllegalMove::NoSuchPeg(peg)),
                        "",
                    ),
                    Some(from) => self.put(from, peg),
                    None => self.lift(peg),
                }
            }
            Char('u') | KeyCode::Backspace => self.undo(),
            Char('n') => self.hint(),
            Char('r') => self.restart(),
            _ => introduction(&self.data),
        };
        true
    }

    fn draw(&self, frame: &mut Frame<'_>) {
        let message = narration_lines(&self.message);
        let needed = rows_needed(&message, frame.area().width).clamp(3, 4);
        let rows = [Length(1), Length(needed), Fill(1), Length(2)];
        let [heading, sentences, middle, foot] = Layout::vertical(rows).areas(frame.area());
        let [table, side] = Layout::horizontal([Fill(3), Fill(1)]).areas(middle);
        let [goal, moves] = Layout::vertical([Fill(1), Fill(1)]).areas(side);
        frame.render_widget(self.data.title.as_str().reversed(), heading);
        frame.render_widget(wrapped(message), sentences);
        let fewest = self.data.fewest.as_deref().unwrap_or("not known");
        let score = format!(
            "Your moves: {}   {}: {fewest}",
            self.moves_made(),
            self.data.target
        );
        frame.render_widget(wrapped(vec![score.into(), KEYS.dim().into()]), foot);

        let board = self.board();
        let picture = |position, held: Option<Peg>| {
            let word = |peg| if held == Some(peg) { "lifted" } else { "" }.to_owned();
            let pegs = Peg::first(self.puzzle.pegs());
            PegsPicture {
                position,
                labels: pegs.map(|peg| [peg.to_string(), word(peg)]).collect(),
                marked: held.and_then(|peg| board.top(peg)),
            }
        };
        let position = board.position();
        let now = picture(&position, self.held);
        let wanted = picture(self.puzzle.goal(), None);
        boxed(frame, table, "Pegs", |columns, rows| {
            now.lines(columns, rows)
        });
        boxed(frame, goal, "Goal", |columns, rows| {
            wanted.lines(columns, rows)
        });
        boxed(frame, moves, "Moves", |_, rows| {
            let line = |(number, &step)| move_line(number, step, |peg| peg.to_string());
            let lines = (1..).zip(&self.attempt.moves).map(line).collect();
            window(lines, self.attempt.moves.len(), rows)
        });
    }
}

#[cfg(test)]
mod tests {
    use clap::Parser;

    use super::*;
    use crate::cli::flags::PuzzleArgs;

    #[derive(Parser)]
    struct Header {
        #[command(flatten)]
        flags: PuzzleArgs,
    }

    #[test]
    fn the_game_says_what_the_page_says() {
        let games = include_str!("../../../tests/data/games.txt").split("\n\n");
        assert!(games.clone().count() > 8);
        for game in games {
            let header = game.lines().next().unwrap();
            let flags = Header::parse_from(header.split(' ')).flags;
            let mut screen = GameScreen::new(&flags.puzzle().unwrap());
            assert_eq!(screen.data.header, header);
            for line in game.lines().skip(1) {
                let (keys, _) = line.split_once(" | ").unwrap();
                for key in keys.chars() {
                    screen.press(Char(key));
                }
                let Narration { what, remark } = &screen.message;
                assert_eq!(
                    format!("{keys} | {what} | {remark}").trim_end(),
                    line,
                    "{header}"
                );
            }
        }
    }
}
