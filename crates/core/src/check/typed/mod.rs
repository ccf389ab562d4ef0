//! Reading what a student types as an answer. Every check reads moves, calls, numbers and
//! formulas here, so each is accepted in the same forms everywhere.
//!
//! An error from this module means "I cannot read this". It never means that the answer is wrong.

mod calls;
mod clauses;
mod expression;
mod moves;
mod number;
mod ratio;
mod statement;
mod text;
mod tokens;
mod written;

pub(super) use calls::{Call, calls};
pub(super) use expression::{Counts, Expression, NoValue};
pub(super) use moves::{peg, steps};
pub(super) use number::{Number, number};
pub(super) use ratio::Ratio;
pub(super) use statement::{Equation, Statement};
pub(super) use text::{is_blank, is_digits, plain, words};
pub(super) use written::equations;
