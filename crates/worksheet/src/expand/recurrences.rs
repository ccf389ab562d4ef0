//! Functions for any recurrence: its terms, its levels, and checks of what a key says about it.

use std::sync::Arc;

use serde::Serialize;
use tera::{Tera, Value};

use super::args::{Args, function};
use super::expansion::Expansion;
use super::facts::{LIST_LIMIT, resize, solution, value};
use crate::math::as_tex;
use hanoi_lab_core::check::Sequence;
use hanoi_lab_core::{Error, Result};

/// A recurrence that claims to count a puzzle's moves is compared with them up to this many disks.
const COMPARED_DISKS: i128 = 8;

pub(super) fn register(tera: &mut Tera, expansion: &Arc<Expansion>) {
    let known = &["rule", "base", "puzzle"];
    function(tera, expansion, "recurrence", known, recurrence);
    function(tera, expansion, "term", &["recurrence", "n"], |_, args| {
        Ok(sequence(args)?.term(args.need("n")?)?.into())
    });
    let known = &["recurrence", "count", "sizes"];
    function(tera, expansion, "terms", known, terms);
    function(tera, expansion, "levels", &["recurrence", "n"], levels);
    let known = &["recurrence", "formula", "sizes"];
    function(tera, expansion, "closed_form", known, |_, args| {
        let formula: &str = args.need("formula")?;
        sequence(args)?.verify(formula, &sizes(args)?)?;
        Ok(as_tex(right_side(formula)).into())
    });
}

fn recurrence(_: &Expansion, args: &Args) -> Result<Value> {
    #[derive(Serialize)]
    struct Facts<'a> {
        /// What follows `T(n) =`, as TeX.
        rule: String,
        base: String,
        name: &'a str,
        /// `T(n)` or `a_n`, in the style of the base case.
        symbol: String,
        /// The arguments, from which the other functions make the sequence again.
        typed_rule: &'a str,
        typed_base: &'a str,
    }
    let rule: &str = args.need("rule")?;
    let base: &str = args.need("base")?;
    let sequence = Sequence::new(rule, base)?;
    if args.has("puzzle")? {
        compare_with_puzzle(&sequence, args)?;
    }
    let name = &sequence.name;
    let is_indexed = base.contains(&format!("{name}_"));
    value(&Facts {
        rule: as_tex(right_side(rule)),
        base: as_tex(base),
        name,
        symbol: format!("{name}{}", if is_indexed { "_n" } else { "(n)" }),
        typed_rule: rule,
        typed_base: base,
    })
}

fn right_side(formula: &str) -> &str {
    formula.rsplit('=').next().unwrap_or(formula)
}

fn compare_with_puzzle(sequence: &Sequence, args: &Args) -> Result<()> {
    let solution = solution(args)?;
    for disks in sequence.first().min(COMPARED_DISKS)..=COMPARED_DISKS {
        let moves = resize(&solution, disks as u128)?.move_count();
        let term = sequence.term(disks)?;
        if u128::try_from(term) != Ok(moves) {
            let name = &sequence.name;
            let cause = format!("{name}({disks}) is {term}, but the puzzle takes {moves}");
            return Err(Error::new(cause).with_hint("correct the rule or the base case"));
        }
    }
    Ok(())
}

/// The sequence of the argument `recurrence`.
pub(super) fn sequence(args: &Args) -> Result<Sequence> {
    let given = args.need::<&Value>("recurrence")?;
    let field = |name| given.get_from_path(name).and_then(Value::as_str);
    let (rule, base) = field("typed_rule")
        .zip(field("typed_base"))
        .ok_or_else(|| {
            Error::new(format!("`{given}` is not a recurrence")).with_hint(
                "make one first, as in `[% set r = recurrence(rule=\"2T(n/2) + n\", \
             base=\"T(1) = 0\") %]`, and pass `recurrence=r`",
            )
        })?;
    Sequence::new(rule, base)
}

fn too_many() -> Error {
    Error::new(format!("a list has at most {LIST_LIMIT} terms")).with_hint("ask for fewer")
}

fn sizes(args: &Args) -> Result<Vec<i128>> {
    let sizes = args.numbers("sizes")?;
    if sizes.len() > LIST_LIMIT {
        return Err(too_many());
    }
    let signed = |size: u128| size.try_into().unwrap_or(i128::MAX);
    Ok(sizes.into_iter().map(signed).collect())
}

fn terms(_: &Expansion, args: &Args) -> Result<Value> {
    #[derive(Serialize)]
    struct Term {
        n: i128,
        value: i128,
    }
    let sequence = sequence(args)?;
    let mut sizes = sizes(args)?;
    let count = args.get("count")?.unwrap_or(6);
    if count > LIST_LIMIT {
        return Err(too_many());
    }
    if sizes.is_empty() {
        sizes = sequence.usual_sizes().take(count).collect();
    }
    let terms = sizes.iter().zip(sequence.terms(&sizes)?);
    value(&Vec::from_iter(terms.map(|(&n, value)| Term { n, value })))
}

fn levels(expansion: &Expansion, args: &Args) -> Result<Value> {
    #[derive(Serialize)]
    struct Row {
        level: usize,
        calls: u128,
        /// Such as `4T(2)`.
        text: String,
        work: i128,
    }
    let levels = sequence(args)?.levels(args.need("n")?)?;
    let rows = levels.iter().enumerate().map(|(level, it)| Row {
        level,
        calls: it.call_count(),
        text: it.terms(expansion.phrases()).join(" + "),
        work: it.work,
    });
    value(&Vec::from_iter(rows))
}
