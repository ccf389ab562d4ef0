//! The part of a recursion tree that is small enough to show, with the rest folded.

use super::peg_roles::peg_roles;
use crate::phrases::Phrases;
use crate::puzzle::Move;
use crate::trace::Trace;
use crate::trace::parts::{Action, CallId};

/// One row of the tree. Rows are in the order in which things happen.
#[derive(Clone)]
pub(super) struct Node {
    pub parent: Option<usize>,
    /// The first call is at level 0.
    pub level: usize,
    pub kind: Kind,
}

#[derive(Clone)]
pub(super) enum Kind {
    Call {
        id: CallId,
        is_folded: bool,
    },
    Move {
        number: u128,
        step: Move,
    },
    /// The rest of a long body.
    Rest {
        calls: u128,
        moves: u128,
    },
}

/// How much to show.
#[derive(Clone, Copy)]
#[doc(hidden)]
pub struct Extent {
    /// Levels of calls below the first.
    pub depth: usize,
    /// Calls and moves in one body.
    pub breadth: usize,
    pub nodes: usize,
}

/// A row that is still to be added.
struct Pending {
    node: Node,
    moves_before: u128,
}

/// The rows, unless there would be more than `extent.nodes`.
pub(super) fn outline(trace: &Trace, extent: Extent) -> Option<Vec<Node>> {
    let mut nodes = Vec::new();
    let mut waiting = vec![Pending {
        node: call_node(trace, trace.root(), None, 0, extent),
        moves_before: 0,
    }];
    while let Some(row) = waiting.pop() {
        waiting.extend(children(trace, &row, nodes.len(), extent).into_iter().rev());
        nodes.push(row.node);
        if nodes.len() > extent.nodes {
            return None;
        }
    }
    Some(nodes)
}

/// The rows directly under `row`, whose own index is `index`.
fn children(trace: &Trace, row: &Pending, index: usize, extent: Extent) -> Vec<Pending> {
    let Kind::Call {
        id,
        is_folded: false,
    } = row.node.kind
    else {
        return Vec::new();
    };
    let parent = Some(index);
    let level = row.node.level + 1;
    let leaf = |kind| Node {
        parent,
        level,
        kind,
    };
    let mut rows = Vec::new();
    let mut moves_before = row.moves_before;
    let mut calls_left = 0;
    let mut moves_left = 0;
    for item in &trace.call(id).body {
        let has_room = rows.len() < extent.breadth;
        match item.action {
            Action::Call(callee) if has_room => {
                let node = call_node(trace, callee, parent, level, extent);
                rows.push(Pending { node, moves_before });
                moves_before += trace.totals(callee).moves;
            }
            Action::Call(callee) => {
                calls_left += trace.totals(callee).calls;
                moves_left += trace.totals(callee).moves;
            }
            Action::Move(step) if has_room => {
                let number = moves_before + 1;
                let node = leaf(Kind::Move { number, step });
                rows.push(Pending { node, moves_before });
                moves_before = number;
            }
            Action::Move(_) => moves_left += 1,
            _ => {}
        }
    }
    if calls_left + moves_left > 0 {
        let node = leaf(Kind::Rest {
            calls: calls_left,
            moves: moves_left,
        });
        rows.push(Pending { node, moves_before });
    }
    rows
}

fn call_node(
    trace: &Trace,
    id: CallId,
    parent: Option<usize>,
    level: usize,
    extent: Extent,
) -> Node {
    // A call that makes no calls has nothing worth hiding.
    let is_folded = level >= extent.depth && trace.totals(id).calls > 1;
    Node {
        parent,
        level,
        kind: Kind::Call { id, is_folded },
    }
}

/// What is said of a folded call: `hides 14 calls, 15 moves`.
pub(super) fn hidden(phrases: &Phrases, trace: &Trace, id: CallId) -> String {
    let totals = trace.totals(id);
    let amount = amounts(phrases, totals.calls - 1, totals.moves);
    phrases.text("label-hides", &[("amount", &amount)])
}

/// What is said of the rest of a body: `then 14 calls, 15 moves`.
pub(super) fn rest(phrases: &Phrases, calls: u128, moves: u128) -> String {
    phrases.text("label-then", &[("amount", &amounts(phrases, calls, moves))])
}

fn amounts(phrases: &Phrases, calls: u128, moves: u128) -> String {
    let parts = [(calls, "calls"), (moves, "moves")].into_iter();
    let parts = parts.filter(|&(number, _)| number > 0);
    Vec::from_iter(parts.map(|(number, id)| phrases.count(id, number))).join(", ")
}

/// Which two parameters have changed places from a call to its callee: `inter ↔ dest`.
#[doc(hidden)]
pub fn swap(trace: &Trace, caller: CallId, callee: CallId) -> Option<String> {
    use crate::trace::parts::Role::{Dest, Inter, Source};
    let pegs = |id: CallId| {
        let function = trace.function_of(id);
        let given = |role| {
            let at = function.param_with(role)?;
            Some((
                function.params[at].name.as_str(),
                trace.call(id).args[at].clone(),
            ))
        };
        let computed = || {
            let spare = peg_roles(trace, id).into_iter().nth(2)?;
            Some((spare.param, trace.peg_name(spare.peg)))
        };
        Some([
            given(Source)?,
            given(Inter).or_else(computed)?,
            given(Dest)?,
        ])
    };
    let (above, below) = (pegs(caller)?, pegs(callee)?);
    let changed: Vec<_> = (0..3)
        .filter(|&role| above[role].1 != below[role].1)
        .collect();
    match changed[..] {
        [a, b] if above[a].1 == below[b].1 && above[b].1 == below[a].1 => {
            Some(format!("{} ↔ {}", above[a].0, above[b].0))
        }
        _ => None,
    }
}

/// What came of a call: its result, its number of moves, or that it never returned.
#[doc(hidden)]
pub fn outcome(trace: &Trace, id: CallId) -> Option<String> {
    outcome_in(Phrases::english(), trace, id)
}

pub(super) fn outcome_in(phrases: &Phrases, trace: &Trace, id: CallId) -> Option<String> {
    let call = trace.call(id);
    match &call.result {
        _ if !call.returned => Some(phrases.get("label-no-return")),
        Some(result) => Some(phrases.text("label-returns", &[("value", result)])),
        None => trace
            .puzzle()
            .map(|_| phrases.count("moves", trace.totals(id).moves)),
    }
}
