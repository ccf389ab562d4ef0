//! Expressions such as `2^n - 1` or `2T(n-1) + 1`, worked out exactly.

use std::collections::{BTreeMap, BTreeSet};

use super::ratio::Ratio;
use super::tokens::{Function, Operator, Token, without_spaces};
use crate::{Error, Result};

/// The count for each size.
pub type Counts = BTreeMap<i128, i128>;

#[derive(Clone, Debug, PartialEq)]
pub enum Expression {
    Number(Ratio),
    N,
    /// The count for some size: `T(n-1)`.
    Term(Box<Expression>),
    Call(Function, Box<Expression>),
    Apply(Operator, Box<[Expression; 2]>),
}

/// Why an expression has no value at some n.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum NoValue {
    /// It needs a count that is not known.
    Missing,
    /// It divides by 0, or the like.
    Undefined,
    /// It may have one, but that is too large or is not a fraction.
    TooHard,
}

impl Expression {
    /// `T(n + offset)`.
    pub fn term(offset: i128) -> Self {
        Self::Term(Box::new(match offset {
            0 => Self::N,
            _ => Self::apply(Operator::Plus, Self::N, Self::Number(Ratio::whole(offset))),
        }))
    }

    fn apply(operator: Operator, left: Self, right: Self) -> Self {
        Self::Apply(operator, Box::new([left, right]))
    }

    /// `variable` is the letter that stands for n.
    pub(super) fn parse(tokens: &[Token], variable: char) -> Result<Self> {
        let tokens = without_spaces(tokens);
        let mut parser = Parser {
            rest: &tokens,
            variable,
        };
        let expression = parser.shift()?;
        match parser.rest.first() {
            None => Ok(expression),
            Some(extra) => Err(out_of_place(extra)),
        }
    }

    /// Itself, and every expression inside it.
    pub fn parts(&self) -> Vec<&Self> {
        let inside: &[Self] = match self {
            Self::Number(_) | Self::N => &[],
            Self::Term(inner) | Self::Call(_, inner) => std::slice::from_ref(inner),
            Self::Apply(_, both) => &both[..],
        };
        let below = inside.iter().flat_map(Self::parts);
        [self].into_iter().chain(below).collect()
    }

    pub fn has_n(&self) -> bool {
        self.parts().contains(&&Self::N)
    }

    pub fn has_term(&self) -> bool {
        (self.parts().iter()).any(|part| matches!(part, Self::Term(_)))
    }

    /// The sizes whose counts it uses at `n`, apart from fixed ones like the 1 of `T(1)`.
    pub fn sizes(&self, n: i128) -> BTreeSet<i128> {
        let size = |part: &Self| match part {
            Self::Term(size) if size.has_n() => size.value(n, &Counts::new()).ok(),
            _ => None,
        };
        let sizes = self.parts().into_iter().filter_map(size);
        sizes.map(Ratio::floor).collect()
    }

    pub fn value(&self, n: i128, counts: &Counts) -> Result<Ratio, NoValue> {
        match self {
            Self::Number(number) => Ok(*number),
            Self::N => Ok(Ratio::whole(n)),
            Self::Term(size) => {
                // Halves round down, as they do in code.
                let count = counts.get(&size.value(n, counts)?.floor());
                count.copied().map(Ratio::whole).ok_or(NoValue::Missing)
            }
            Self::Call(function, inner) => {
                let value = inner.value(n, counts)?;
                Ok(Ratio::whole(match *function {
                    Function::Floor => value.floor(),
                    Function::Ceil => value.ceil(),
                    Function::Factorial => factorial(value)?,
                    // Nobody means a constant such as log 3 to be rounded.
                    Function::Log(base) if !inner.has_n() => exact_log(value, base)?,
                    Function::Log(base) => rounded_log(value, base)?.into(),
                }))
            }
            Self::Apply(operator, both) => {
                let left = both[0].value(n, counts)?;
                // n^log(3) is 3^log(n), which is exact where n is a power of 2.
                if let (Operator::Power, Self::Call(Function::Log(base), inner)) =
                    (operator, &both[1])
                    && !inner.has_n()
                    && let Ok(log) = exact_log(left, *base)
                {
                    let power = inner.value(n, counts)?.power(Ratio::whole(log));
                    return power.ok_or(NoValue::TooHard);
                }
                let right = both[1].value(n, counts)?;
                let value = match operator {
                    Operator::Over if right == Ratio::ZERO => return Err(NoValue::Undefined),
                    Operator::Plus => left.plus(right),
                    Operator::Minus => left.minus(right),
                    Operator::Times => left.times(right),
                    Operator::Over => left.over(right),
                    Operator::Power => left.power(right),
                    Operator::Shift => (Ratio::whole(2).power(right)).and_then(|by| left.times(by)),
                };
                value.ok_or(NoValue::TooHard)
            }
        }
    }
}

fn rounded_log(value: Ratio, base: u8) -> Result<u32, NoValue> {
    (value.floor().checked_ilog(base.into())).ok_or(NoValue::Undefined)
}

fn exact_log(value: Ratio, base: u8) -> Result<i128, NoValue> {
    let log = rounded_log(value, base)?;
    let is_exact = Ratio::whole(i128::from(base).pow(log)) == value;
    is_exact.then_some(log.into()).ok_or(NoValue::TooHard)
}

fn factorial(value: Ratio) -> Result<i128, NoValue> {
    let last = value.as_whole().filter(|&last| last >= 0);
    let product = (1..=last.ok_or(NoValue::Undefined)?).try_fold(1, i128::checked_mul);
    product.ok_or(NoValue::TooHard)
}

fn out_of_place(token: &Token) -> Error {
    Error::new(match token {
        Token::Letter(letter) => format!("I do not know what \"{letter}\" stands for"),
        Token::Word(word) => format!("I do not know what \"{word}\" stands for"),
        Token::Number(number) => format!("a sign such as + or * is missing before {number}"),
        Token::Operator(_) => "a sign has nothing before it".to_owned(),
        _ => "something is missing, or out of place".to_owned(),
    })
}

struct Parser<'t> {
    rest: &'t [&'t Token],
    variable: char,
}

impl<'t> Parser<'t> {
    fn next(&mut self) -> Result<&'t Token> {
        let next = self.rest.split_off_first().copied();
        next.ok_or_else(|| Error::new("it ends too soon"))
    }

    fn operator(&mut self, wanted: &[Operator]) -> Option<Operator> {
        match self.rest {
            [Token::Operator(operator), rest @ ..] if wanted.contains(operator) => {
                self.rest = rest;
                Some(*operator)
            }
            _ => None,
        }
    }

    fn shift(&mut self) -> Result<Expression> {
        let left = self.sum()?;
        Ok(match self.operator(&[Operator::Shift]) {
            Some(shift) => Expression::apply(shift, left, self.sum()?),
            None => left,
        })
    }

    fn sum(&mut self) -> Result<Expression> {
        let mut sum = self.product()?;
        while let Some(operator) = self.operator(&[Operator::Plus, Operator::Minus]) {
            sum = Expression::apply(operator, sum, self.product()?);
        }
        Ok(sum)
    }

    fn product(&mut self) -> Result<Expression> {
        let mut product = self.power()?;
        loop {
            let written = self.operator(&[Operator::Times, Operator::Over]);
            // In "2n" the sign is left out. In "n2" it may be a lost ^.
            let is_factor = (self.rest.first())
                .is_some_and(|next| !matches!(next, Token::Operator(_) | Token::Number(_)));
            let Some(operator) = written.or(is_factor.then_some(Operator::Times)) else {
                return Ok(product);
            };
            product = Expression::apply(operator, product, self.power()?);
        }
    }

    fn power(&mut self) -> Result<Expression> {
        if let Some(minus) = self.operator(&[Operator::Minus]) {
            let zero = Expression::Number(Ratio::ZERO);
            return Ok(Expression::apply(minus, zero, self.power()?));
        }
        let mut base = self.atom()?;
        if let [Token::Factorial, rest @ ..] = self.rest {
            self.rest = rest;
            base = Expression::Call(Function::Factorial, Box::new(base));
        }
        Ok(match self.operator(&[Operator::Power]) {
            Some(power) => Expression::apply(power, base, self.power()?),
            None => base,
        })
    }

    fn atom(&mut self) -> Result<Expression> {
        let variable = self.variable;
        let inner = |tokens| Expression::parse(tokens, variable);
        Ok(match self.next()? {
            Token::Number(number) => Expression::Number(*number),
            Token::Letter(letter) if *letter == variable => Expression::N,
            Token::Brackets(inside) => inner(inside)?,
            Token::Term { size, .. } => Expression::Term(Box::new(inner(size)?)),
            Token::Function(function) => Expression::Call(*function, Box::new(self.atom()?)),
            Token::Frac => Expression::apply(Operator::Over, self.atom()?, self.atom()?),
            Token::Pow => {
                let arguments: Vec<_> = match self.next()? {
                    Token::Brackets(inside) => inside.split(|t| *t == Token::Separator).collect(),
                    _ => Vec::new(),
                };
                let [base, exponent] = arguments[..] else {
                    return Err(Error::new("pow needs two values, as in pow(5, n)"));
                };
                Expression::apply(Operator::Power, inner(base)?, inner(exponent)?)
            }
            other => return Err(out_of_place(other)),
        })
    }
}
