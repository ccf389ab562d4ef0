//! Functions that list and count the calls of a run.

use std::sync::Arc;

use serde::Serialize;
use tera::{Tera, Value};

use super::args::{Args, function};
use super::expansion::Expansion;
use super::facts::{LIST_LIMIT, too_long, value};
use super::runs::{Returned, run};
use crate::runs::{Run, printable};
use hanoi_lab_core::trace::Place;
use hanoi_lab_core::trace::parts::{Action, CallId};
use hanoi_lab_core::words::grouped;
use hanoi_lab_core::{Error, Result, Trace};

pub(super) fn register(tera: &mut Tera, expansion: &Arc<Expansion>) {
    let known = &["puzzle", "run", "at", "mistake"];
    function(tera, expansion, "stack", known, stack);
    let known = &["puzzle", "run", "depth", "last", "mistake"];
    function(tera, expansion, "calls", known, calls);
    let known = &["puzzle", "run", "mistake"];
    function(tera, expansion, "totals", known, totals);
}

/// One call in the tree, where equal calls are told apart.
#[derive(Clone, Copy)]
pub(super) struct PlacedCall {
    pub id: CallId,
    /// The first call is at level 0.
    pub level: usize,
    /// From 1, in the order in which all the calls of the run begin.
    number: u128,
}

impl PlacedCall {
    fn first(trace: &Trace) -> Self {
        Self {
            id: trace.root(),
            level: 0,
            number: 1,
        }
    }

    /// The calls that it makes, each with its place in the body.
    fn callees(self, trace: &Trace) -> impl Iterator<Item = (usize, Self)> {
        let mut next = self.number + 1;
        let items = trace.call(self.id).body.iter().enumerate();
        items.filter_map(move |(place, item)| {
            let Action::Call(id) = item.action else {
                return None;
            };
            let number = next;
            next += trace.totals(id).calls;
            let level = self.level + 1;
            Some((place, Self { id, level, number }))
        })
    }
}

/// The calls down to `depth`, in the order in which they begin, as a tree's blanks are numbered.
pub(super) fn in_order(trace: &Trace, depth: usize) -> impl Iterator<Item = PlacedCall> {
    let mut waiting = vec![PlacedCall::first(trace)];
    std::iter::from_fn(move || {
        let call = waiting.pop()?;
        if call.level < depth {
            let start = waiting.len();
            waiting.extend(call.callees(trace).map(|(_, callee)| callee));
            waiting[start..].reverse();
        }
        Some(call)
    })
}

#[derive(Serialize)]
struct ListedCall {
    /// Such as `tower(3, A, B, C)`.
    text: String,
    function: String,
    params: Vec<String>,
    args: Vec<String>,
    result: Option<Returned>,
    level: usize,
    number: u128,
    /// The moves that it makes, with the calls below it.
    count: u128,
    /// Itself and all below it.
    calls: u128,
}

fn listed(run: &Run, calls: &[PlacedCall]) -> Result<Value> {
    let trace = &run.trace;
    let describe = |&PlacedCall { id, level, number }: &PlacedCall| {
        let params = trace.function_of(id).params.iter();
        ListedCall {
            text: run.label(id),
            function: run.function(id),
            params: params.map(|param| printable(&param.name)).collect(),
            args: trace
                .call(id)
                .args
                .iter()
                .map(|arg| printable(arg))
                .collect(),
            result: Returned::by(run, id),
            level,
            number,
            count: trace.totals(id).moves,
            calls: trace.totals(id).calls,
        }
    };
    value(&calls.iter().map(describe).collect::<Vec<_>>())
}

fn totals(expansion: &Expansion, args: &Args) -> Result<Value> {
    #[derive(Serialize)]
    struct Totals {
        calls: u128,
        depth: usize,
    }
    let trace = &run(expansion, args)?.trace;
    value(&Totals {
        calls: trace.call_count(),
        depth: trace.depth(),
    })
}

fn calls(expansion: &Expansion, args: &Args) -> Result<Value> {
    let run = run(expansion, args)?;
    let depth = args.get("depth")?.unwrap_or(usize::MAX);
    let last = args.get("last")?.unwrap_or(usize::MAX);
    let calls = in_order(&run.trace, depth).take(last.min(LIST_LIMIT + 1));
    let calls: Vec<_> = calls.collect();
    if calls.len() > LIST_LIMIT {
        return Err(too_long(
            "calls",
            "give a `depth` or `last`, or use a smaller problem",
        ));
    }
    listed(&run, &calls)
}

fn stack(expansion: &Expansion, args: &Args) -> Result<Value> {
    let run = run(expansion, args)?;
    let open = match args.need::<&Value>("at")?.as_str() {
        Some(text) => open_at_call(&run.trace, first_call_of(&run, text)?)?,
        None if run.is_hanoi => open_at_move(&run.trace, args.need("at")?)?,
        None => open_at_call(&run.trace, args.need("at")?)?,
    };
    listed(&run, &open)
}

fn open_at_move(trace: &Trace, number: u128) -> Result<Vec<PlacedCall>> {
    let mut open = vec![PlacedCall::first(trace)];
    for &(_, place) in trace.at_move(number)?.path() {
        let mut callees = open[open.len() - 1].callees(trace);
        let running = callees.find(|&(index, _)| place == Place::Item(index));
        open.extend(running.map(|(_, callee)| callee));
    }
    Ok(open)
}

/// The calls that are open when call `number` has just begun.
fn open_at_call(trace: &Trace, number: u128) -> Result<Vec<PlacedCall>> {
    if !(1..=trace.call_count()).contains(&number) {
        let hint = format!("the calls run from 1 to {}", grouped(trace.call_count()));
        return Err(Error::new(format!("there is no call {}", grouped(number))).with_hint(hint));
    }
    let open = std::iter::successors(Some(PlacedCall::first(trace)), |call| {
        let callees = call.callees(trace).map(|(_, callee)| callee);
        callees.take_while(|callee| callee.number <= number).last()
    });
    Ok(open.collect())
}

/// The number of the first call that is written as `text`.
fn first_call_of(run: &Run, text: &str) -> Result<u128> {
    let bare = |text: &str| text.replace(' ', "");
    let mut calls = in_order(&run.trace, usize::MAX).take(LIST_LIMIT);
    let found = calls.find(|call| bare(&run.label(call.id)) == bare(text));
    found.map(|call| call.number).ok_or_else(|| {
        let first = run.label(run.trace.root());
        Error::new(format!(
            "`{text}` is not among the first {LIST_LIMIT} calls"
        ))
        .with_hint(format!(
            "write it in the style of `{first}`, or give its number"
        ))
    })
}
