//! Typed mathematics as tokens, with each pair of brackets as one token.

use super::ratio::Ratio;
use super::text::plain;
use crate::{Error, Result};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operator {
    Plus,
    Minus,
    Times,
    Over,
    Power,
    /// `<<`, as in `(1 << n) - 1`.
    Shift,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Function {
    /// To this base. It rounds down.
    Log(u8),
    Floor,
    Ceil,
    Factorial,
}

/// In characters. It also bounds the depth of every recursion over an answer.
const MAX_LENGTH: usize = 200;

/// Other ways to write something, from programming languages, TeX and Unicode. Order matters.
const SPELLINGS: [(&str, &str); 35] = [
    ("**", "^"),
    ("//", "/"),
    ("math.", ""),
    ("u64::", ""),
    ("u32::", ""),
    ("_u64", ""),
    ("_u32", ""),
    ("u64", ""),
    ("u32", ""),
    (".pow(", "^("),
    ("\\left", ""),
    ("\\right", ""),
    ("\\cdot", "*"),
    ("\\lfloor", " floor("),
    ("\\rfloor", ")"),
    ("\\lceil", " ceil("),
    ("\\rceil", ")"),
    ("\\dfrac", " frac"),
    ("\\tfrac", " frac"),
    ("\\,", " "),
    ("\\geq", ">="),
    ("\\ge", ">="),
    ("\\", " "),
    ("$", ""),
    ("#", ""),
    ("⌊", " floor("),
    ("⌈", " ceil("),
    ("raised to the power of", "^"),
    ("to the power of", "^"),
    ("to the power", "^"),
    ("divided by", "/"),
    ("squared", "^2"),
    ("cubed", "^3"),
    ("log_(2)", "log2 "),
    ("log_{2}", "log2 "),
];

const FUNCTIONS: [(&str, Token); 6] = [
    ("log", Token::Function(Function::Log(2))),
    ("lg", Token::Function(Function::Log(2))),
    ("floor", Token::Function(Function::Floor)),
    ("ceil", Token::Function(Function::Ceil)),
    ("pow", Token::Pow),
    ("frac", Token::Frac),
];

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Token {
    Number(Ratio),
    Letter(char),
    Word(String),
    /// A count for some size, such as `T(n-1)`.
    Term {
        name: String,
        size: Vec<Token>,
        /// It was written without brackets, as in `Tn-1`, so where the size ends is a guess.
        is_guess: bool,
    },
    Function(Function),
    Pow,
    Frac,
    /// The `!` of `n!`.
    Factorial,
    Operator(Operator),
    Brackets(Vec<Token>),
    Equals,
    /// `<`, `>=`, `!=` and the like.
    Comparison,
    Separator,
    NewLine,
    /// Spaces after a number, which may end a clause.
    Gap,
}

pub(super) fn tokens(answer: &str) -> Result<Vec<Token>> {
    if answer.chars().count() > MAX_LENGTH {
        return Err(Error::new(format!("it has over {MAX_LENGTH} characters")));
    }
    let mut text = plain(answer).to_lowercase();
    text = on_the_line(&text, "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ⁿᵏ", '^');
    text = on_the_line(&text, "₀₁₂₃₄₅₆₇₈₉₊₋₍₎ₙₖ", '_');
    for (other, usual) in SPELLINGS {
        text = text.replace(other, usual);
    }
    Lexer { rest: &text }.until_close(false)
}

/// Spaces only help to find where a clause ends.
pub(super) fn without_spaces(tokens: &[Token]) -> Vec<&Token> {
    let is_space = |token: &&Token| matches!(token, Token::Gap | Token::NewLine);
    tokens.iter().filter(|token| !is_space(token)).collect()
}

/// Writes raised or lowered characters after `sign`, in brackets: `2ⁿ⁻¹` becomes `2^(n-1)`.
fn on_the_line(text: &str, small: &str, sign: char) -> String {
    let usual = |character| {
        let mut pairs = small.chars().zip("0123456789+-()nk".chars());
        pairs.find_map(|(small, usual)| (small == character).then_some(usual))
    };
    let mut written = String::new();
    let mut is_small = false;
    for character in text.chars().chain([' ']) {
        match (is_small, usual(character).is_some()) {
            (false, true) => written.extend([sign, '(']),
            (true, false) => written.push(')'),
            _ => {}
        }
        is_small = usual(character).is_some();
        written.push(usual(character).unwrap_or(character));
    }
    written
}

struct Lexer<'t> {
    rest: &'t str,
}

impl<'t> Lexer<'t> {
    fn take(&mut self, start: &str) -> bool {
        let after = self.rest.strip_prefix(start);
        self.rest = after.unwrap_or(self.rest);
        after.is_some()
    }

    fn take_any(&mut self, starts: &[&str]) -> bool {
        starts.iter().any(|start| self.take(start))
    }

    fn take_while(&mut self, test: impl Fn(char) -> bool) -> &'t str {
        let end = self.rest.find(|next| !test(next));
        let (taken, rest) = self.rest.split_at(end.unwrap_or(self.rest.len()));
        self.rest = rest;
        taken
    }

    /// The tokens up to the bracket that closes, or to the end if none is open.
    fn until_close(&mut self, is_open: bool) -> Result<Vec<Token>> {
        let mut tokens = Vec::new();
        loop {
            let gap = self.take_while(|next| next == ' ');
            let is_closed = self.take_any(&[")", "]", "}", "⌋", "⌉"]);
            match (is_closed, self.rest.is_empty(), is_open) {
                (true, _, true) | (false, true, false) => return Ok(tokens),
                (true, _, false) => return Err(Error::new("there is a ) with no ( before it")),
                (false, true, true) => return Err(Error::new("a closing parenthesis is missing")),
                (false, false, _) => {}
            }
            if !gap.is_empty() && matches!(tokens.last(), Some(Token::Number(_))) {
                tokens.push(Token::Gap);
            }
            let token = self.token(tokens.iter().rfind(|token| **token != Token::Gap))?;
            tokens.push(token);
        }
    }

    fn brackets(&mut self) -> Result<Option<Vec<Token>>> {
        let is_open = self.take_any(&["(", "[", "{"]);
        is_open.then(|| self.until_close(true)).transpose()
    }

    fn token(&mut self, previous: Option<&Token>) -> Result<Token> {
        const SIGNS: [(&[&str], Token); 10] = [
            (&["<<"], Token::Operator(Operator::Shift)),
            (&["->", "=>", "==", ":=", "="], Token::Equals),
            (
                &["<=", ">=", "!=", "<", ">", "≤", "≥", "≠"],
                Token::Comparison,
            ),
            (&["+"], Token::Operator(Operator::Plus)),
            (&["-"], Token::Operator(Operator::Minus)),
            (&["*"], Token::Operator(Operator::Times)),
            (&["/"], Token::Operator(Operator::Over)),
            (&["^"], Token::Operator(Operator::Power)),
            (&[",", ";", ":", ". ", ".\n", "&"], Token::Separator),
            (&["\n"], Token::NewLine),
        ];
        if let Some((_, sign)) = SIGNS.iter().find(|(starts, _)| self.take_any(starts)) {
            return Ok(sign.clone());
        }
        if let Some(inside) = self.brackets()? {
            return Ok(Token::Brackets(inside));
        }
        let ends_value = matches!(
            previous,
            Some(Token::Number(_) | Token::Letter(_) | Token::Brackets(_) | Token::Term { .. })
        );
        match self.rest.chars().next().unwrap_or_default() {
            '0'..='9' => self.number().map(Token::Number),
            'x' if ends_value && self.is_cross() && self.take("x") => {
                Ok(Token::Operator(Operator::Times))
            }
            // In much of the world, `2.n` is 2 times n.
            '.' if matches!(previous, Some(Token::Number(_))) && self.take(".") => {
                Ok(Token::Operator(Operator::Times))
            }
            letter if letter.is_alphabetic() => self.word(),
            // After a number or a word this is only emphasis.
            '!' if matches!(previous, Some(Token::Number(_) | Token::Word(_)))
                && self.take("!") =>
            {
                Ok(Token::Separator)
            }
            '!' if ends_value && self.take("!") => Ok(Token::Factorial),
            other => Err(Error::new(format!("\"{other}\" is out of place"))),
        }
    }

    /// Whether the `x` that comes next has a value after it, and so means "times".
    fn is_cross(&self) -> bool {
        let after = self.rest[1..].trim_start();
        after.starts_with(|next: char| next.is_alphanumeric() || next == '(')
    }

    fn number(&mut self) -> Result<Ratio> {
        let leading_digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
        let mut digits = self.take_while(|next| next.is_ascii_digit()).to_owned();
        while self.rest.starts_with([',', '_']) && leading_digits(&self.rest[1..]) == 3 {
            digits += &self.rest[1..4];
            self.rest = &self.rest[4..];
        }
        let mut places = 0;
        if self.rest.starts_with('.') && leading_digits(&self.rest[1..]) > 0 && self.take(".") {
            let decimals = self.take_while(|next| next.is_ascii_digit());
            digits += decimals;
            places = decimals.len() as u32;
        }
        let value = digits.parse().ok().zip(10_i128.checked_pow(places));
        (value.and_then(|(above, below)| Ratio::new(above, below)))
            .ok_or_else(|| Error::new("a number is too large"))
    }

    fn word(&mut self) -> Result<Token> {
        let start = self.rest;
        let word = self.take_while(char::is_alphabetic);
        match word {
            "plus" => return Ok(Token::Operator(Operator::Plus)),
            "minus" => return Ok(Token::Operator(Operator::Minus)),
            "is" | "equals" => return Ok(Token::Equals),
            // In "15 times" it is a unit.
            "times" if !self.rest.trim().is_empty() => return Ok(Token::Operator(Operator::Times)),
            _ => {}
        }
        // Several things may be written with no space between, as in `nlogn` and `2nT(n-1)`.
        for (name, token) in &FUNCTIONS {
            if matches!(word.strip_prefix(name), Some("" | "n")) {
                self.rest = &start[name.len()..];
                let is_log = *token == Token::Function(Function::Log(2));
                let has_base =
                    |base: &u8| self.take_any(&[&format!("_{base}"), &format!("_{{{base}}}")]);
                if is_log && let Some(base) = (3..=10).find(has_base) {
                    return Ok(Token::Function(Function::Log(base)));
                }
                if is_log && !self.rest.starts_with("2^") {
                    self.take_any(&["_2", "2"]);
                }
                return Ok(token.clone());
            }
        }
        if let Some("" | "t" | "x" | "xt" | "log" | "logn" | "lg" | "lgn") = word.strip_prefix('n')
        {
            self.rest = &start[1..];
            return Ok(Token::Letter('n'));
        }
        if word == "tn" {
            self.rest = &start[1..];
            return self.bare_term("t");
        }
        let mut letters = word.chars();
        let letter = (letters.next()).filter(|first| first.is_ascii() && letters.next().is_none());
        if letter.is_some() {
            self.rest = self.rest.trim_start_matches(' ');
        }
        let is_lowered = self.take("_");
        if let Some(size) = self.brackets()? {
            return Ok(Token::Term {
                name: word.to_owned(),
                size,
                is_guess: false,
            });
        }
        let is_numbered = word == "t" && self.rest.starts_with(|next: char| next.is_ascii_digit());
        if letter.is_some() && (is_lowered || is_numbered) {
            return self.bare_term(word);
        }
        Ok(letter.map_or_else(|| Token::Word(word.to_owned()), Token::Letter))
    }

    /// A term with no brackets round its size: `T_1`, `T_n` or `Tn-1`.
    fn bare_term(&mut self, name: &str) -> Result<Token> {
        let start = self.rest;
        let is_general = self.take("n");
        let is_shifted = is_general
            && self.rest.starts_with(['-', '+', '/'])
            && self.rest[1..].starts_with(|next: char| next.is_ascii_digit());
        if is_shifted {
            self.rest = &self.rest[1..];
        }
        self.take_while(|next| next.is_ascii_digit());
        let size = &start[..start.len() - self.rest.len()];
        Ok(Token::Term {
            name: name.to_owned(),
            size: Lexer { rest: size }.until_close(false)?,
            is_guess: is_shifted,
        })
    }
}
