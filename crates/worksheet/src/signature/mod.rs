//! What each of the library's figures shows, as text that goes into a version code.
//!
//! Nobody reads a signature, and printed codes depend on every byte of it, so none may ever
//! change. That leaves the library free to redraw its figures and to reword their descriptions.
//! Signatures are sentences because the first release hashed its descriptions.

mod tree;

use std::collections::BTreeMap;

pub use self::tree::tree;
use hanoi_lab_core::check::Level;
use hanoi_lab_core::puzzle::{Board, Move, Peg, Position, Puzzle, Rules};
use hanoi_lab_core::solvers::{Method, Solver};
use hanoi_lab_core::trace::parts::{Action, CallId, Role};
use hanoi_lab_core::view::{CallBox, CallTree, Entry, Pegs, Scale};
use hanoi_lab_core::words::{count, grouped};
use hanoi_lab_core::{Result, Trace};

pub const FLOWCHART: &str = "A flowchart of tower(n, source, inter, dest). It asks n == 1? \
    If yes: move_disk(1, source, dest). If no: tower(n - 1, source, dest, inter), \
    then move_disk(n, source, dest), then tower(n - 1, inter, source, dest). Then it returns.";

fn joined<T: ToString>(items: impl IntoIterator<Item = T>, between: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    items.join(between)
}

pub fn pegs(pegs: &Pegs) -> String {
    let sentence = |peg: Peg| {
        let disks = pegs.position.disks_on(peg);
        let name = match pegs.roles.iter().find(|(known, _)| *known == peg) {
            Some((_, role)) => format!("{peg} ({role})"),
            None => peg.to_string(),
        };
        match disks[..] {
            _ if pegs.blank => format!("Peg {name} is left blank."),
            [] => format!("Peg {name} is empty."),
            [only] => format!("Peg {name} holds disk {only}."),
            _ => format!("Peg {name} holds disks {}.", joined(disks, ", ")),
        }
    };
    joined(Peg::first(pegs.count).map(sentence), " ")
}

/// `after` holds the number of moves before each frame.
pub fn filmstrip(frames: &[Pegs], after: &[u128]) -> String {
    let frame = |(frame, &after): (&Pegs, &u128)| match after {
        0 => format!("start: {}", pegs(frame)),
        _ => format!("after move {after}: {}", pegs(frame)),
    };
    joined(frames.iter().zip(after).map(frame), " ")
}

pub fn monsters(position: &Position) -> String {
    let highest = position.pegs().iter().map(|peg| peg.index() as u8 + 1);
    let sentence = |peg: Peg| {
        let disks = position.disks_on(peg);
        let held = ["nothing", "globe ", "globes "][disks.len().min(2)];
        let sizes = disks.iter().map(|disk| position.disks() + 1 - disk.0);
        format!("Monster {peg} holds {held}{}.", joined(sizes, ", "))
    };
    joined(Peg::first(highest.fold(3, u8::max)).map(sentence), " ")
}

pub fn ruler(trace: &Trace) -> String {
    let disks = joined(trace.moves().map(|step| step.disk.0), ", ");
    format!("A ruler with a mark for each move, as tall as the disk moved: {disks}.")
}

pub fn hypercube(trace: &Trace) -> String {
    let disks = trace.puzzle().map_or(0, Puzzle::disks);
    let width = usize::from(disks);
    let mut corner = 0;
    let mut walk = "0".repeat(width);
    for step in trace.moves() {
        corner ^= 1 << (step.disk.0 - 1);
        walk += &format!(", {corner:0width$b}");
    }
    let dimensions = count(disks, "dimension");
    format!("A cube in {dimensions}, with a bold walk along its edges: {walk}.")
}

pub fn state_graph(puzzle: &Puzzle, path: impl IntoIterator<Item = Move>) -> String {
    const NAMED: usize = 32;
    let mut text = format!(
        "The {} positions of {} as a triangle of triangles, with a line for each legal move and \
         a tower at each corner.",
        3u32.pow(puzzle.disks().into()),
        count(puzzle.disks(), "disk")
    );
    let mut board = Board::new(puzzle);
    let mut visited = vec![board.position()];
    let play = |step| board.play(step).ok().map(|()| board.position());
    visited.extend(path.into_iter().map_while(play));
    if visited.len() > 1 {
        let moves = count(visited.len() as u128 - 1, "move");
        let names = joined(visited.iter().take(NAMED), ", ");
        let more = if visited.len() > NAMED { " and on" } else { "" };
        text += &format!(" A bold path of {moves} visits {names}{more}.");
    }
    text
}

pub fn unrolled(trace: &Trace) -> String {
    let mut level = BTreeMap::from([(trace.root(), 1_u128)]);
    let mut sum = Vec::new();
    let mut rows = Vec::new();
    while !level.is_empty() {
        let mut next = BTreeMap::new();
        let mut costs: BTreeMap<String, u128> = BTreeMap::new();
        let mut moves = 0;
        for (&id, &times) in &level {
            *costs.entry(cost(trace, id)).or_default() += times;
            for item in &trace.call(id).body {
                if let Action::Call(callee) = item.action {
                    *next.entry(callee).or_default() += times;
                } else if let Action::Move(_) = item.action {
                    moves += times;
                }
            }
        }
        let terms = costs.into_iter().map(|(name, times)| match times {
            1 => name,
            _ => grouped(times) + &name,
        });
        rows.push(format!(
            "{}, {}: {}{}",
            count(level.values().sum::<u128>(), "call"),
            count(moves, "move"),
            if sum.is_empty() { "" } else { "= " },
            joined(sum.iter().cloned().chain(terms), " + ")
        ));
        sum.push(grouped(moves));
        level = next;
    }
    let total = count(trace.move_count(), "move");
    format!(
        "The recursion tree, level by level. {}. In all, {total}.",
        rows.join(". ")
    )
}

pub fn call_tree(tree: &CallTree, answers: bool) -> String {
    let entry = |entry: &Entry| match entry.is_blank && !answers {
        true => "_".to_owned(),
        false => entry.text.clone(),
    };
    let call = |call: &CallBox| {
        let result = call.result.as_ref().map(entry).unwrap_or_default();
        let fold = if call.folded.is_some() { "+" } else { "" };
        format!(
            "{} {}({}) {result}{fold}",
            call.level,
            call.function,
            entry(&call.args)
        )
    };
    joined(
        tree.heading
            .iter()
            .cloned()
            .chain(tree.boxes.iter().map(call)),
        ". ",
    )
}

pub fn levels(levels: &[Level]) -> String {
    let row = |level: &Level| {
        let calls = (level.calls.iter()).map(|(name, times)| format!("{times} {name}"));
        format!("{}: {}", joined(calls, ", "), level.work)
    };
    joined(levels.iter().map(row), ". ")
}

fn cost(trace: &Trace, id: CallId) -> String {
    let function = trace.function_of(id);
    let size = function.param_with(Role::Disks);
    let size = size.map_or("…", |at| &trace.call(id).args[at]);
    match trace.data().functions.len() {
        1 => format!("T({size})"),
        _ => format!("{}({size})", function.name),
    }
}

pub fn growth(disks: u8, scale: Scale) -> Result<String> {
    let mut lines = Vec::new();
    for (name, rules, pegs) in [
        ("in a line", Rules::Adjacent, 3),
        ("clockwise", Rules::Cyclic, 3),
        ("classic", Rules::Classic, 3),
        ("4 pegs", Rules::Classic, 4),
        ("5 pegs", Rules::Classic, 5),
    ] {
        let moves = |disks| -> Result<String> {
            let goal = Peg::at(usize::from(pegs) - 1);
            let mut solver = Solver::new(&Puzzle::tower(rules, pegs, disks, Peg::A, goal)?);
            if pegs == 5 {
                solver = solver.method(Method::FrameStewart);
            }
            Ok(match solver.solve()?.move_count() {
                small @ ..1_000_000_000 => grouped(small),
                large => format!("{:.1e}", large as f64).replace(".0e", "e"),
            })
        };
        lines.push(format!(
            "{name} goes from {} to {}",
            moves(1)?,
            moves(disks)?
        ));
    }
    let scale = if scale == Scale::Log {
        " (log scale)"
    } else {
        ""
    };
    Ok(format!(
        "A chart of moves{scale} against disks, up to {disks}: {}.",
        lines.join("; ")
    ))
}
