//! A predicted number or short answer. The right answer shows what kind of thing to read.

use std::fmt::{Display, Write};

use super::moves::HOW_TO_WRITE_MOVES;
use crate::check::Feedback;
use crate::check::typed::{self, Call, Number, Ratio, is_blank, is_digits, plain, words};
use crate::puzzle::{MAX_PEGS, Peg, Puzzle, Rules};
use crate::words::{count, shortened};
use crate::{Error, Result};

const GO_OVER_IT: &str = "How did you get your answer? Check each step again.";

/// Compares a number or a short answer with the right one, and does not give that away. Case,
/// spacing, quotes and the commas in `1,023` make no difference. A number, a peg, a list of moves
/// and the arguments of a call are each read in any usual form.
///
/// ```
/// use hanoi::prelude::*;
///
/// assert!(check_answer("1,023", 2_u32.pow(10) - 1).is_passed());
/// assert!(check_answer("T(4) = 15 moves", 15).is_passed());
/// assert!(check_answer("peg B", 'B').is_passed());
/// assert!(check_answer("A to B, A to C", "AB AC").is_passed());
/// assert!(check_answer("?", 7).to_string().starts_with("not yet:"));
/// ```
pub fn check_answer(answer: impl Display, right: impl Display) -> Feedback {
    let answer = answer.to_string();
    // `Computed` takes the `-` flag, which nothing else uses, as a request for all that it knows.
    let mut full = String::new();
    if write!(full, "{right:-}").is_err() {
        return Feedback::broken(&Error::new(full));
    }
    if is_blank(&answer) {
        return Feedback::not_yet("Type your answer, and then run this again.");
    }
    let shown = shortened(&plain(&answer), 80);
    let key = Key::of(&right.to_string(), &full);
    let difference = if plain(&answer) == plain(&right.to_string()) {
        Ok(None)
    } else {
        key.compare(&answer, &shown)
    };
    match difference {
        Ok(None) => Feedback::passed(format!("{shown} is right.")),
        Ok(Some(feedback)) => feedback,
        Err(error) => Feedback::unreadable(&error.with_hint(key.how_to_write())),
    }
}

/// The right answer.
enum Key {
    Number(i128),
    Peg(Peg),
    Moves(Vec<(Peg, Peg)>),
    Call(Call),
    /// Several numbers, or strings of bits, whose length matters.
    Digits(Vec<String>),
    Words(Vec<String>),
}

/// `None` if the answer is right.
type Difference = Option<Feedback>;

fn not_it(shown: &str) -> Feedback {
    Feedback::wrong(format!("{shown} is not the answer.")).asking(GO_OVER_IT)
}

/// The puzzle on which a list of moves is read: any letters up to the last in `moves` are pegs.
fn board(moves: &[(Peg, Peg)]) -> Result<Puzzle> {
    let last = moves.iter().map(|&(from, to)| from.max(to).index()).max();
    let pegs = last.map_or(3, |last| last as u8 + 1).max(3);
    Puzzle::tower(
        Rules::Classic,
        pegs,
        1,
        Peg::A,
        Peg::at(usize::from(pegs) - 1),
    )
}

impl Key {
    /// `full` is `right` with the names of its values, where a call's arguments have them.
    fn of(right: &str, full: &str) -> Self {
        let peg = |letter| Peg::first(MAX_PEGS).find(|&peg| char::from(peg) == letter);
        let pegs = |word: &str| word.chars().map(peg).collect::<Option<Vec<_>>>();
        let as_move = |word| match pegs(word)?[..] {
            [from, to] if from != to => Some((from, to)),
            _ => None,
        };
        let text = plain(right);
        let words = words(right);
        let is_bits = text.len() > 1 && text.starts_with('0');
        if full != right {
            let named = full.lines().filter_map(|line| line.split_once('='));
            let named = named.map(|(name, value)| (name.to_owned(), value.to_owned()));
            return Self::Call(Call::new(None, &named.collect::<Vec<_>>()));
        }
        if let Ok(Number::Exactly(number)) = typed::number(right)
            && let Some(number) = number.as_whole()
            && text.chars().all(|c| c.is_ascii_digit() || ",-".contains(c))
            && !is_bits
        {
            return Self::Number(number);
        }
        if let Some([peg]) = pegs(&text).as_deref() {
            return Self::Peg(*peg);
        }
        if words.is_empty() {
            return Self::Words(words);
        }
        if let Some(moves) = text.split_whitespace().map(as_move).collect() {
            return Self::Moves(moves);
        }
        match &words[..] {
            _ if words.iter().all(|word| is_digits(word)) => Self::Digits(words),
            [size, rest @ ..]
                if is_digits(size) && rest.len() > 1 && rest.iter().all(|word| word.len() == 1) =>
            {
                let unnamed = words.iter().map(|word| (String::new(), word.clone()));
                Self::Call(Call::new(None, &unnamed.collect::<Vec<_>>()))
            }
            _ => Self::Words(words),
        }
    }

    fn how_to_write(&self) -> &'static str {
        match self {
            Self::Number(_) => "type only the number, in digits",
            Self::Peg(_) => "type only the letter",
            Self::Moves(_) => HOW_TO_WRITE_MOVES,
            Self::Call(_) => {
                "calculate each value, and type the values in order with spaces between them, \
                 like 9 X Y Z"
            }
            Self::Digits(_) | Self::Words(_) => {
                "type only the answer, with spaces between its parts"
            }
        }
    }

    fn compare(&self, answer: &str, shown: &str) -> Result<Difference> {
        let is_right = match self {
            Self::Number(right) => return compare_numbers(answer, *right, shown),
            Self::Peg(right) => typed::peg(answer)? == *right,
            Self::Moves(right) => {
                let steps = typed::steps(answer, &board(right)?)?;
                let given: Vec<_> = steps.iter().map(|step| (step.from, step.to)).collect();
                return Ok(compare_lists(&given, right, "move"));
            }
            Self::Call(right) => match &typed::calls(answer, std::slice::from_ref(right))?[..] {
                [call] => call.matches(right),
                _ => return Err(Error::new("it has more than one call")),
            },
            Self::Digits(right) => return compare_digits(answer, right),
            Self::Words(right) => is_same_text(answer, right),
        };
        Ok((!is_right).then(|| not_it(shown)))
    }
}

fn compare_numbers(answer: &str, right: i128, shown: &str) -> Result<Difference> {
    let given = match typed::number(answer)? {
        Number::Exactly(given) if given == Ratio::whole(right) => return Ok(None),
        // `T(11) = 2047` may well be meant to say 11.
        Number::Exactly(_) if plain(answer).contains(&format!("({right})")) => {
            return Err(Error::new("it has more than one number"));
        }
        Number::Exactly(given) => given,
        Number::Either(first, last) if [first, last].contains(&Ratio::whole(right)) => {
            return Ok(None);
        }
        Number::Either(..) => return Err(Error::new("it has more than one number")),
        Number::NotOne => return Ok(Some(not_it(shown).finding("The answer is one number."))),
    };
    let side = if given.floor() < right {
        "larger"
    } else {
        "smaller"
    };
    let feedback = not_it(shown).then_hint(format!("The answer is {side} than {given}."));
    Ok(Some(
        match given.as_whole().map(|given| given.abs_diff(right)) {
            Some(1) => feedback.then_hint(
                "Your answer is wrong by only 1. Look at the first and the last thing that you \
                 counted.",
            ),
            _ => feedback,
        },
    ))
}

fn compare_digits(answer: &str, right: &[String]) -> Result<Difference> {
    let mut given = words(answer);
    given.retain(|word| !matches!(&**word, "and" | "then" | "-" | ">" | "/" | "|" | "."));
    if let Some(word) = given.iter().find(|word| !is_digits(word)) {
        return Err(Error::new(format!("\"{word}\" is out of place")));
    }
    // Where all after the first are equally long, they can be told apart with no spaces.
    let is_regular =
        (right.iter().skip(1)).all(|item| Some(item.len()) == right.last().map(String::len));
    if is_regular && given.len() == 1 && given[0] == right.concat() {
        return Ok(None);
    }
    Ok(compare_lists(&given, right, "item"))
}

fn compare_lists<T: PartialEq>(given: &[T], right: &[T], noun: &str) -> Difference {
    if given == right {
        return None;
    }
    let wanted = count(right.len() as u64, noun);
    if given.windows(right.len()).any(|run| run == right) {
        let advice = format!("Your list is longer than the question asks for. Give just {wanted}.");
        return Some(Feedback::not_yet(advice));
    }
    let mut both = given.iter().zip(right);
    let headline = match both.position(|(given, right)| given != right) {
        Some(place) => format!(
            "In your list, {noun} {} is the first that is wrong.",
            place + 1
        ),
        None => format!("Right so far, but the question asks for {wanted}."),
    };
    Some(Feedback::wrong(headline).asking(GO_OVER_IT))
}

/// Whether the words are the same, but for a name in front or a unit: `size = 2 disks`.
fn is_same_text(answer: &str, right: &[String]) -> bool {
    const UNITS: [&str; 8] = [
        "call", "disk", "from", "move", "peg", "position", "time", "to",
    ];
    let mut value = words(answer.rsplit('=').next().unwrap_or(answer));
    value.retain(|word| !UNITS.contains(&word.trim_end_matches('s')));
    // "A C" is "AC", but "1 23" is not "12 3".
    let has_digit = right.concat().contains(|c: char| c.is_ascii_digit());
    [words(answer), value]
        .iter()
        .any(|given| given == right || !has_digit && given.concat() == right.concat())
}
