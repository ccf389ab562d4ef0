//! A typed formula or recurrence, as the equations that it claims.

use std::collections::BTreeSet;

use super::clauses::{Clause, clauses};
use super::expression::Expression;
use super::number::spelled;
use super::ratio::Ratio;
use super::tokens::{Token, tokens};
use crate::{Error, Result};

pub struct Statement {
    pub equations: Vec<Equation>,
    /// It could be read in another way. So it may pass, but must not be called wrong.
    pub is_guess: bool,
}

/// Expressions that are said to be equal. There may be only one, as in `2^n - 1`.
#[derive(Clone)]
pub struct Equation {
    pub sides: Vec<Expression>,
}

impl Equation {
    /// Whether it speaks of every n, and not of one case such as `T(1) = 1`.
    pub fn is_general(&self) -> bool {
        self.sides.iter().any(Expression::has_n)
    }

    /// Whether it gives a value without saying what it is the value of.
    pub fn lacks_subject(&self) -> bool {
        self.sides.len() == 1 || !self.sides.iter().any(Expression::has_term)
    }

    /// The sizes whose counts it uses at `n`.
    pub fn sizes(&self, n: i128) -> BTreeSet<i128> {
        self.sides.iter().flat_map(|side| side.sizes(n)).collect()
    }
}

/// Every token, inside brackets or not.
fn flattened(tokens: &[Token]) -> Vec<&Token> {
    let mut all = Vec::new();
    for token in tokens {
        all.push(token);
        if let Token::Brackets(inside) | Token::Term { size: inside, .. } = token {
            all.extend(flattened(inside));
        }
    }
    all
}

/// Turns the number words of "two times T(n-1) plus one" into numbers, and says if there were any.
fn spell_in_digits(tokens: &mut [Token]) -> bool {
    let mut has_changed = false;
    for place in 0..tokens.len() {
        let near = &tokens[place.saturating_sub(1)..tokens.len().min(place + 2)];
        if near.iter().any(|token| matches!(token, Token::Operator(_)))
            && let Token::Word(word) = &tokens[place]
            && let Some(number) = spelled(word)
        {
            tokens[place] = Token::Number(Ratio::whole(number));
            has_changed = true;
        }
    }
    has_changed
}

/// A count as it was typed, such as `T(n-1)`.
struct Term<'t> {
    name: &'t str,
    size: &'t [Token],
    is_guess: bool,
}

fn terms(tokens: &[Token]) -> impl Iterator<Item = Term<'_>> {
    flattened(tokens)
        .into_iter()
        .filter_map(|token| match token {
            Token::Term {
                name,
                size,
                is_guess,
            } => Some(Term {
                name,
                size,
                is_guess: *is_guess,
            }),
            _ => None,
        })
}

/// The letter that stands for the size. In `T(k) = 2T(k-1) + 1` it is not n.
fn variable(tokens: &[Token]) -> char {
    let mut sizes = terms(tokens).flat_map(|term| flattened(term.size));
    let chosen = sizes.find_map(|token| match token {
        Token::Letter(letter) => Some(*letter),
        _ => None,
    });
    let has = |letter| flattened(tokens).contains(&&Token::Letter(letter));
    chosen.unwrap_or(if has('k') && !has('n') { 'k' } else { 'n' })
}

/// Whether a clause only says which n are meant, like `for n > 1`.
fn is_condition(clause: &Clause, variable: char, is_alone: bool) -> bool {
    let tests_n = clause.sides.len() > 1 && clause.sides[0].tokens == [Token::Letter(variable)];
    let has_term = (clause.sides.iter()).any(|side| terms(&side.tokens).next().is_some());
    !has_term && (clause.is_condition || !is_alone && (clause.compares || tests_n))
}

impl Statement {
    pub fn parse(answer: &str) -> Result<Self> {
        let mut tokens = tokens(answer)?;
        let mut is_guess = spell_in_digits(&mut tokens) || terms(&tokens).any(|term| term.is_guess);
        // The mark may be only emphasis.
        is_guess |= flattened(&tokens).contains(&&Token::Factorial);
        let names: BTreeSet<_> = terms(&tokens)
            .map(|term| term.name.to_uppercase())
            .collect();
        if let [one, other, ..] = &Vec::from_iter(names)[..] {
            return Err(Error::new(format!(
                "it has both {one}(…) and {other}(…), and I know only one count"
            )));
        }
        let variable = variable(&tokens);
        let clauses = clauses(&tokens, variable)?;
        let (conditions, mut claims): (Vec<_>, Vec<_>) =
            (clauses.iter()).partition(|clause| is_condition(clause, variable, clauses.len() == 1));
        // Beside a rule, `n items` or `4` answers another part of the question.
        let is_aside =
            |clause: &&Clause| matches!(&clause.sides[..], [side] if side.tokens.len() < 2);
        let is_rule = |clause: &&Clause| {
            let mut all = clause.sides.iter().flat_map(|side| flattened(&side.tokens));
            !is_aside(clause) && all.any(|token| *token == Token::Letter(variable))
        };
        if claims.iter().any(is_rule) {
            claims.retain(|clause| !is_aside(clause));
        }
        let mut equations = Vec::new();
        for clause in &claims {
            is_guess |= clause.sides.iter().any(|side| side.is_guess);
            equations.extend(equation(clause, variable)?);
        }
        if equations.len() > 1 && !conditions.is_empty() {
            // In `T(n) = 1 if n = 1`, and the like, the claim is not about every n.
            let is_base = |side: &Expression| {
                *side == Expression::term(0) || matches!(side, Expression::Number(_))
            };
            equations.retain(|equation| !equation.sides.iter().all(is_base));
        }
        if equations.is_empty() {
            return Err(Error::new("I find no formula in it"));
        }
        is_guess |= equations.iter().filter(|each| each.is_general()).count() > 1
            && equations.iter().any(Equation::lacks_subject);
        Ok(Self {
            equations,
            is_guess,
        })
    }
}

fn equation(clause: &Clause, variable: char) -> Result<Option<Equation>> {
    if clause.compares {
        return Err(Error::new("it has < or > where I expect ="));
    }
    if clause.sides.iter().all(|side| side.tokens.is_empty()) {
        return Ok(None);
    }
    let mut sides: Vec<Expression> = Vec::new();
    for (place, side) in clause.sides.iter().enumerate() {
        sides.push(match &side.tokens[..] {
            // The left of `moves = 2^n - 1`, or of `= 2^n - 1`.
            [] if place == 0 => Expression::term(0),
            [] if clause.sides.len() == 2 && !sides[0].has_term() => Expression::term(0),
            tokens => Expression::parse(tokens, variable)?,
        });
    }
    Ok(Some(Equation { sides }))
}
