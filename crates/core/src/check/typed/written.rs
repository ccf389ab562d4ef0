//! Mathematics as an author writes it. Unlike a student's answer, nothing in it is guessed or skipped.

use super::expression::Expression;
use super::tokens::{Token, tokens};
use crate::{Error, Result};

/// The sides of each equation in `text`, whose terms must all be called `name`.
pub fn equations(text: &str, name: &str) -> Result<Vec<Vec<Expression>>> {
    let read = || {
        let tokens = tokens(text)?;
        check_names(&tokens, name)?;
        let ends = |token: &Token| match token {
            Token::Word(word) => word == "and",
            other => matches!(other, Token::Separator | Token::NewLine),
        };
        let equations = tokens.split(ends).filter(|tokens| !tokens.is_empty());
        let sides = |tokens: &[Token]| {
            let sides = tokens.split(|token| *token == Token::Equals);
            sides.map(|side| Expression::parse(side, 'n')).collect()
        };
        equations.map(sides).collect::<Result<_>>()
    };
    read().map_err(|error| {
        Error::new(format!("cannot read `{text}`: {}", error.message())).with_hint(format!(
            "use n, {name}(…), numbers, + - * / ^ !, parentheses, floor, ceil and log"
        ))
    })
}

fn check_names(tokens: &[Token], wanted: &str) -> Result<()> {
    tokens.iter().try_for_each(|token| match token {
        Token::Term { name, .. } if *name != wanted.to_lowercase() => Err(Error::new(format!(
            "it has {name}(…), but the base case is for {wanted}(…)"
        ))),
        Token::Term { is_guess: true, .. } => Err(Error::new("a size needs parentheses")),
        Token::Term { size: inside, .. } | Token::Brackets(inside) => check_names(inside, wanted),
        _ => Ok(()),
    })
}
