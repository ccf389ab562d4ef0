//! A review in words.

use super::Feedback;
use super::feedback::Scene;
use super::review::{Difference, ListedMove, Review};
use crate::puzzle::Peg;
use crate::trace::Quality;
use crate::words::{count, grouped};

/// "Move 3", with its line if that helps to find it.
fn numbered(number: u64, step: ListedMove) -> String {
    match step.line.filter(|&line| line > 1) {
        Some(line) => format!("Move {} (line {line})", grouped(number)),
        None => format!("Move {}", grouped(number)),
    }
}

impl Review {
    /// The number of the first illegal move, or else of the first that is not the shortest way.
    pub fn wrong_move(&self) -> Option<u64> {
        let illegal = self.illegal.map(|illegal| illegal.number);
        illegal.or(self.difference.map(|difference| difference.number))
    }

    /// `names` are the student's own names for the pegs, or else empty.
    pub fn feedback(&self, names: &[String]) -> Feedback {
        let name = |peg: Peg| peg.named(names);
        if self.solved && self.mistakes.is_empty() {
            return Feedback::passed(self.outcome(&name));
        }
        let mut feedback = Feedback::wrong(self.outcome(&name));
        let difference = self
            .difference
            .and_then(|found| describe_difference(found, &name));
        feedback.findings.extend(difference);
        feedback.scene = (!self.solved).then(|| Scene {
            position: self.position.clone(),
            pegs: self.puzzle.pegs(),
            names: names.to_vec(),
            caption: match self.illegal {
                Some(illegal) => format!("Before move {}", grouped(illegal.number)),
                None => format!("After {}", count(self.moves, "move")),
            },
        });
        if !self.mistakes.is_empty() {
            return feedback.blaming(&self.mistakes);
        }
        let feedback = feedback.blaming_nothing();
        if self.only_disks_differ {
            return feedback
                .finding("Every move is between the right pegs, but some name the wrong disk.")
                .asking("Which disk should each call move itself?")
                .then_hint("Disk 1 is the smallest, so the largest of n disks is disk n.");
        }
        feedback.guiding_play()
    }

    fn outcome(&self, name: &dyn Fn(Peg) -> String) -> String {
        let moves = count(self.moves, "move");
        if let Some(illegal) = self.illegal {
            let place = numbered(illegal.number, illegal.step);
            let step = illegal.step.describe(name);
            return format!(
                "{place}, {step}, is illegal: {}.",
                illegal.rule.describe(name)
            );
        }
        if self.solved {
            let made = u128::from(self.moves);
            return match self.fewest {
                Some((fewest, _)) if made > fewest => {
                    format!(
                        "Solved in {moves}, but it can be done in {}.",
                        grouped(fewest)
                    )
                }
                Some((_, Quality::ProvedShortest)) => {
                    format!("Solved in {moves}, the fewest possible.")
                }
                Some(_) => format!("Solved in {moves}, and Hanoi Lab finds no shorter way."),
                None => format!("Solved in {moves}."),
            };
        }
        match (self.position.as_tower(), self.puzzle.goal().as_tower()) {
            _ if self.moves == 0 => "No disk is moved.".to_owned(),
            (Some(reached), Some(goal)) => format!(
                "Every move is legal, but after {moves} the tower is on {}, not on {}.",
                name(reached),
                name(goal)
            ),
            _ => format!("Every move is legal, but after {moves} the goal is not reached."),
        }
    }
}

fn describe_difference(found: Difference, name: &dyn Fn(Peg) -> String) -> Option<String> {
    Some(match (found.made, found.expected.map(ListedMove::from)) {
        (Some(made), Some(expected)) => format!(
            "{} is the first that differs from the shortest solution: it {} {}, not {}.",
            numbered(found.number, made),
            if made.disk.is_some() { "takes" } else { "goes" },
            made.describe(name),
            ListedMove {
                disk: made.disk.and(expected.disk),
                ..expected
            }
            .describe(name),
        ),
        (None, Some(expected)) => format!(
            "Move {} is the first that is missing: the shortest solution takes {}.",
            grouped(found.number),
            expected.describe(name)
        ),
        (Some(made), None) => {
            format!(
                "{} comes after the puzzle is solved.",
                numbered(found.number, made)
            )
        }
        (None, None) => return None,
    })
}
