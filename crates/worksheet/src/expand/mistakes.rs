//! Wrong answers and faulty code, for questions that confront a known mistake.
//!
//! The lists here are drawn from, so their order is part of what a version code promises.

use std::collections::BTreeSet;
use std::sync::Arc;

use serde::Serialize;
use tera::{Tera, Value};

use super::args::{Args, function};
use super::code::listing;
use super::expansion::Expansion;
use super::facts::{LIST_LIMIT, ListedMove, solution, trace, value};
use hanoi_lab_core::check::{Mistake, Translation, translate};
use hanoi_lab_core::puzzle::Move;
use hanoi_lab_core::solvers::{Method, Solution};
use hanoi_lab_core::trace::parts::{Action, CallId, Role};
use hanoi_lab_core::{Error, Result, Trace};

/// The faulty solvers that make wrong moves for a classic tower.
const WRONG_MOVES: [Mistake; 11] = [
    Mistake::NeverResumes,
    Mistake::MovesFirst,
    Mistake::MovesLast,
    Mistake::NoSecondCall,
    Mistake::NeverSwapped,
    Mistake::FirstNotSwapped,
    Mistake::SecondNotSwapped,
    Mistake::IdleBaseCase,
    Mistake::ZeroMovesADisk,
    Mistake::SharedVariables,
    Mistake::OuterCallSwapped,
];

/// The faulty solvers that can be fixed at one line, and at no other.
const ONE_LINE: [Mistake; 4] = [
    Mistake::FirstNotSwapped,
    Mistake::SecondNotSwapped,
    Mistake::NotShrinking,
    Mistake::NeverResumes,
];

/// Of a longer solver, only the function with the fault is shown.
const MOST_LINES: usize = 30;

/// A mistake as a change to the calls and moves that each call makes.
type BodyChange = fn(&mut Vec<&Action>);

/// The mistakes that fit any recursion, and so serve the variants that have no faulty solvers.
const BODY_CHANGES: [(Mistake, BodyChange); 5] = [
    (Mistake::NeverResumes, |body| {
        let first = body.iter().position(|action| is_call(action));
        body.truncate(first.map_or(body.len(), |first| first + 1));
    }),
    (Mistake::MovesFirst, |body| {
        body.sort_by_key(|action| is_call(action))
    }),
    (Mistake::MovesLast, |body| {
        body.sort_by_key(|action| !is_call(action))
    }),
    (Mistake::NoSecondCall, |body| {
        body.pop_if(|last| is_call(last));
    }),
    (Mistake::IdleBaseCase, |body| {
        if !body.iter().any(|action| is_call(action)) {
            body.clear();
        }
    }),
];

pub(super) fn register(tera: &mut Tera, expansion: &Arc<Expansion>) {
    function(tera, expansion, "mistakes", &["puzzle", "last"], mistakes);
    function(tera, expansion, "faults", &["puzzle"], faults);
    function(
        tera,
        expansion,
        "mistake",
        &["puzzle", "id"],
        |expansion, args| {
            let mistake: Mistake = args.need::<&str>("id")?.parse()?;
            let moves = mistake
                .trace(solution(args)?.puzzle())?
                .moves()
                .take(LIST_LIMIT);
            value(&MistakeFacts::new(expansion, mistake, moves.collect()))
        },
    );
}

#[derive(Serialize)]
struct MistakeFacts {
    id: &'static str,
    name: String,
    question: String,
    feedback: String,
    line: Option<u32>,
    moves: Vec<ListedMove>,
}

impl MistakeFacts {
    fn new(expansion: &Expansion, mistake: Mistake, moves: Vec<Move>) -> Self {
        let translation = Translation::new(&mistake.source(), expansion.language());
        let text = mistake.text_in(expansion.phrases());
        Self {
            id: mistake.id(),
            name: text.name,
            question: text.question,
            feedback: text.explanation,
            line: mistake.faulty_line().map(|line| translation.line(line)),
            moves: (1..)
                .zip(moves)
                .map(|(number, step)| ListedMove::new(expansion.phrases(), number, step))
                .collect(),
        }
    }
}

fn is_call(action: &Action) -> bool {
    matches!(action, Action::Call(_))
}

fn has_faulty_solvers(solution: &Solution) -> bool {
    solution.method() == Method::Recursive
        && solution.puzzle().disks() > 1
        && solution.move_count() > 0
}

fn changed_moves(trace: &Trace, change: BodyChange, most: usize) -> Vec<Move> {
    let body = |id: CallId| {
        let actions = trace.call(id).body.iter().map(|item| &item.action);
        let mut body = actions
            .filter(|action| !matches!(action, Action::Watch { .. }))
            .collect();
        change(&mut body);
        body.into_iter().rev()
    };
    let mut moves = Vec::new();
    let mut waiting = body(trace.root()).collect::<Vec<_>>();
    while let Some(action) = waiting.pop().filter(|_| moves.len() < most) {
        match *action {
            Action::Move(step) => moves.push(step),
            Action::Call(id) => waiting.extend(body(id)),
            Action::Watch { .. } => {}
        }
    }
    moves
}

/// The mistakes whose first `last` moves differ from the right ones and from one another's.
fn mistakes(expansion: &Expansion, args: &Args) -> Result<Value> {
    let solution = solution(args)?;
    let trace = trace(args)?;
    let most = args.get("last")?.unwrap_or(LIST_LIMIT).min(LIST_LIMIT);
    let mut all: Vec<(Mistake, Vec<Move>)> = if has_faulty_solvers(&solution) {
        let wrong_moves = |mistake: Mistake| {
            Ok((
                mistake,
                mistake.moves(solution.puzzle())?.take(most).collect(),
            ))
        };
        WRONG_MOVES
            .into_iter()
            .map(wrong_moves)
            .collect::<Result<_>>()?
    } else {
        BODY_CHANGES
            .map(|(mistake, change)| (mistake, changed_moves(&trace, change, most)))
            .into()
    };
    // A sheet may print only the pegs, so lists that differ only in their disks count as equal.
    let pegs = |moves: &[Move]| {
        moves
            .iter()
            .map(|step| (step.from, step.to))
            .collect::<Vec<_>>()
    };
    let mut seen = BTreeSet::from([
        Vec::new(),
        pegs(&trace.moves().take(most).collect::<Vec<_>>()),
    ]);
    all.retain(|(_, moves)| seen.insert(pegs(moves)));
    if all.is_empty() {
        return Err(
            Error::new("every known mistake gives the right moves for this puzzle")
                .with_hint("use a recursive method and at least 2 disks"),
        );
    }
    let wrong = all
        .into_iter()
        .map(|(mistake, moves)| MistakeFacts::new(expansion, mistake, moves));
    value(&wrong.collect::<Vec<_>>())
}

#[derive(Serialize)]
struct Fault {
    /// The solver, with the one wrong line.
    code: String,
    line: usize,
    wrong: String,
    right: String,
    feedback: String,
}

impl Fault {
    /// `lines` with the one at `index` replaced.
    fn new(lines: &[String], index: usize, wrong: &str, feedback: String) -> Self {
        let mut code: Vec<&str> = lines.iter().map(String::as_str).collect();
        code[index] = wrong;
        let wrong = wrong.trim().to_owned();
        let right = lines[index].trim().to_owned();
        Self {
            code: code.join("\n"),
            line: index + 1,
            wrong,
            right,
            feedback,
        }
    }
}

fn faults(expansion: &Expansion, args: &Args) -> Result<Value> {
    let language = expansion.language();
    let trace = translate(&trace(args)?, language)?;
    let found: Vec<Fault> = if has_faulty_solvers(&solution(args)?) {
        let (lines, _) = listing(&trace);
        let known = |mistake: Mistake| {
            let faulty = Translation::new(&mistake.source(), language);
            let index = faulty.line(mistake.faulty_line()?) as usize - 1;
            Some(Fault::new(
                &lines,
                index,
                faulty.text.lines().nth(index)?,
                mistake.text_in(expansion.phrases()).explanation,
            ))
        };
        ONE_LINE.into_iter().filter_map(known).collect()
    } else {
        exchanges(&trace, &expansion.phrases().get("find-fault-swap"))
    };
    if found.is_empty() {
        return Err(
            Error::new("this puzzle's solver has no line that could be made wrong")
                .with_hint("use a recursive method and at least 1 disk"),
        );
    }
    value(&found)
}

/// The solver with two pegs exchanged, once for each line where this run would expose that.
fn exchanges(trace: &Trace, feedback: &str) -> Vec<Fault> {
    let exposes = |action: &Action| match *action {
        Action::Call(id) => {
            let roles: Vec<_> = trace
                .function_of(id)
                .params
                .iter()
                .map(|param| param.role)
                .collect();
            trace.totals(id).moves > 0 && roles.ends_with(&[Some(Role::Inter), Some(Role::Dest)])
        }
        Action::Move(_) => true,
        Action::Watch { .. } => false,
    };
    let mut exposed = BTreeSet::new();
    for call in &trace.data().calls {
        let items = call.body.iter().filter(|item| exposes(&item.action));
        exposed.extend(items.map(|item| (call.function, item.line as usize)));
    }
    let (all, offsets) = listing(trace);
    let fault = |(function, line): (usize, usize)| {
        let own = trace.data().functions[function].source.lines().count();
        let (lines, index) = if all.len() > MOST_LINES {
            (&all[offsets[function]..][..own], line.checked_sub(1)?)
        } else {
            (&all[..], (offsets[function] + line).checked_sub(1)?)
        };
        let (call, end) = lines.get(index)?.rsplit_once(')')?;
        let (rest, last) = call.rsplit_once(", ")?;
        let (start, before) = rest.rsplit_once(", ")?;
        let are_names = [before, last]
            .iter()
            .all(|name| name.chars().all(char::is_alphabetic));
        let wrong = format!("{start}, {last}, {before}){end}");
        are_names.then(|| Fault::new(lines, index, &wrong, feedback.to_owned()))
    };
    exposed.into_iter().filter_map(fault).collect()
}
