//! Functions that give facts about a puzzle. All of them read the library's solution.

use std::sync::Arc;

use serde::Serialize;
use tera::{Tera, Value};

use super::args::{Args, function};
use super::expansion::Expansion;
use hanoi_lab_core::check::Mistake;
use hanoi_lab_core::phrases::{Arg, Phrases};
use hanoi_lab_core::puzzle::{
    MAX_DISKS, Move, Peg, Position, Puzzle, Rules, check_pegs, too_many_disks,
};
use hanoi_lab_core::solvers::{Solution, Solver};
use hanoi_lab_core::{Error, Result, Trace};

/// More moves or calls than any sheet could print.
pub(super) const LIST_LIMIT: usize = 2000;

/// What `puzzle()` gives an author, and what the other functions take back.
#[derive(Serialize)]
struct PuzzleFacts {
    rules: String,
    pegs: u8,
    start: String,
    goal: String,
    method: String,
    count: u128,
    disks: u8,
    source: Option<Peg>,
    inter: Option<Peg>,
    dest: Option<Peg>,
    /// Such as "3 disks from A to C, clockwise only".
    text: String,
}

pub(super) fn value(data: &impl Serialize) -> Result<Value> {
    Value::try_from_serializable(data).map_err(|error| Error::new(error.to_string()))
}

pub(super) fn register(tera: &mut Tera, expansion: &Arc<Expansion>) {
    let known = &[
        "disks", "from", "to", "pegs", "rules", "start", "goal", "method",
    ];
    function(tera, expansion, "puzzle", known, |expansion, args| {
        describe(expansion.phrases(), &puzzle(args)?)
    });
    function(
        tera,
        expansion,
        "resize",
        &["puzzle", "disks"],
        |expansion, args| {
            describe(
                expansion.phrases(),
                &resize(&solution(args)?, args.need("disks")?)?,
            )
        },
    );
    function(
        tera,
        expansion,
        "moves",
        &["puzzle", "first", "last"],
        moves,
    );
    function(
        tera,
        expansion,
        "move",
        &["puzzle", "number"],
        |expansion, args| {
            let number = args.need("number")?;
            value(&ListedMove::new(
                expansion.phrases(),
                number,
                solution(args)?.move_at(number)?,
            ))
        },
    );
    function(
        tera,
        expansion,
        "position",
        &["puzzle", "after"],
        |_, args| {
            Ok(position(&solution(args)?, args.need("after")?)?
                .to_string()
                .into())
        },
    );
}

fn disks(count: u128) -> Result<u8> {
    u8::try_from(count)
        .ok()
        .filter(|&disks| disks <= MAX_DISKS)
        .ok_or_else(|| too_many_disks(count))
}

fn puzzle(args: &Args) -> Result<Solution> {
    let pegs = args.get("pegs")?.unwrap_or(3);
    check_pegs(pegs)?;
    let start = args.parsed::<Position>("start")?;
    let goal = args.parsed::<Position>("goal")?;
    let given = start.as_ref().or(goal.as_ref()).map(Position::disks);
    let asked = args.get("disks")?.map(disks).transpose()?;
    let count = asked.or(given).unwrap_or(3);
    let end =
        |position: Option<Position>, name, default| match (position, args.parsed::<Peg>(name)?) {
            (None, peg) => Position::tower(count, peg.unwrap_or(default)),
            (Some(position), None) if position.disks() == count => Ok(position),
            (Some(position), _) => Err(Error::new(format!(
                "the position {position} disagrees with the other arguments"
            ))
            .with_hint(
                "give `start` and `goal` a letter for each disk, in place of `from` and `to`",
            )),
        };
    let start = end(start, "from", Peg::A)?;
    let goal = end(goal, "to", Peg::at(usize::from(pegs) - 1))?;
    let solver = Solver::new(&Puzzle::new(
        args.parsed("rules")?.unwrap_or_default(),
        pegs,
        start,
        goal,
    )?);
    match args.parsed("method")? {
        Some(method) => solver.method(method).solve(),
        None => solver.solve(),
    }
}

/// The same task with another number of disks. An uneven position keeps its smallest ones.
pub(super) fn resize(solution: &Solution, count: u128) -> Result<Solution> {
    let puzzle = solution.puzzle();
    let count = disks(count)?;
    let end = |position: &Position| match position.as_tower() {
        Some(peg) => Position::tower(count, peg),
        None if count <= position.disks() => Ok(position.smallest(count)),
        None => Err(
            Error::new(format!("{position} does not say where disk {count} goes"))
                .with_hint("use no more disks than the puzzle has"),
        ),
    };
    Solver::new(&Puzzle::new(
        puzzle.rules(),
        puzzle.pegs(),
        end(puzzle.start())?,
        end(puzzle.goal())?,
    )?)
    .solve()
}

/// As in "3 disks from A to D on 4 pegs".
fn in_words(phrases: &Phrases, puzzle: &Puzzle) -> String {
    let disks = ("count", Arg::Count(puzzle.disks().into()));
    let route = |from, to| phrases.with("puzzle", &[disks, ("from", from), ("to", to)]);
    let mut text = match &puzzle.towers() {
        Some((source, dest)) => route(Arg::Text(source), Arg::Text(dest)),
        None if puzzle.disks() == 0 => phrases.with("disks", &[disks]),
        None => route(Arg::Text(puzzle.start()), Arg::Text(puzzle.goal())),
    };
    if puzzle.pegs() != 3 {
        let pegs = ("count", Arg::Count(puzzle.pegs().into()));
        text = phrases.with("puzzle-pegs", &[("puzzle", Arg::Text(&text)), pegs]);
    }
    match puzzle.rules() {
        Rules::Classic => text,
        rules => phrases.text(&format!("puzzle-{rules}"), &[("puzzle", &text)]),
    }
}

fn describe(phrases: &Phrases, solution: &Solution) -> Result<Value> {
    let puzzle = solution.puzzle();
    let towers = puzzle.towers();
    value(&PuzzleFacts {
        rules: puzzle.rules().to_string(),
        pegs: puzzle.pegs(),
        start: puzzle.start().to_string(),
        goal: puzzle.goal().to_string(),
        method: solution.method().to_string(),
        count: solution.move_count(),
        disks: puzzle.disks(),
        source: towers.map(|(source, _)| source),
        inter: towers.map(|(source, dest)| source.third(dest)),
        dest: towers.map(|(_, dest)| dest),
        text: in_words(phrases, puzzle),
    })
}

/// The solution of the argument `puzzle`.
pub(super) fn solution(args: &Args) -> Result<Solution> {
    let given = args.need::<&Value>("puzzle")?;
    let field = |name: &'static str| given.get_from_path(name).map(Value::to_string);
    let fields = ["rules", "pegs", "start", "goal", "method"].map(field);
    let [
        Some(rules),
        Some(pegs),
        Some(start),
        Some(goal),
        Some(method),
    ] = fields
    else {
        return Err(Error::new(format!("`{given}` is not a puzzle")).with_hint(
            "make one first, as in `[% set p = puzzle(disks=3) %]`, and pass `puzzle=p`",
        ));
    };
    let puzzle = Puzzle::new(
        rules.parse()?,
        pegs.parse().unwrap_or(0),
        start.parse()?,
        goal.parse()?,
    )?;
    Solver::new(&puzzle).method(method.parse()?).solve()
}

/// The run of the puzzle's solver, or of the faulty one that `mistake` names.
pub(super) fn trace(args: &Args) -> Result<Trace> {
    let solution = solution(args)?;
    match args.parsed::<Mistake>("mistake")? {
        Some(mistake) => mistake.trace(solution.puzzle()),
        None => solution.trace(),
    }
}

/// Where the disks are after some moves.
pub(super) fn position(solution: &Solution, after: u128) -> Result<Position> {
    let start = solution.puzzle().start();
    if after == 0 {
        return Ok(start.clone());
    }
    Ok(solution
        .trace()?
        .at_move(after)?
        .position()
        .unwrap_or_else(|| start.clone()))
}

#[derive(Serialize)]
pub(super) struct ListedMove {
    number: u128,
    disk: u8,
    from: Peg,
    to: Peg,
    /// Such as `A→C`.
    short: String,
    /// Such as "disk 1 from A to C".
    text: String,
}

impl ListedMove {
    pub(super) fn new(phrases: &Phrases, number: u128, Move { disk, from, to }: Move) -> Self {
        let short = format!("{from}→{to}");
        let text = phrases.text("move", &[("disk", &disk), ("from", &from), ("to", &to)]);
        Self {
            number,
            disk: disk.0,
            from,
            to,
            short,
            text,
        }
    }
}

pub(super) fn too_long(what: &str, hint: &str) -> Error {
    Error::new(format!("there are over {LIST_LIMIT} {what} to list")).with_hint(hint)
}

fn moves(expansion: &Expansion, args: &Args) -> Result<Value> {
    let solution = solution(args)?;
    let first: u128 = args.get("first")?.unwrap_or(1);
    let last = args
        .get("last")?
        .unwrap_or(u128::MAX)
        .min(solution.move_count());
    if last.saturating_sub(first) >= LIST_LIMIT as u128 {
        return Err(too_long(
            "moves",
            "give `first` and `last`, or use fewer disks",
        ));
    }
    let steps = (first..=last).map(|number| {
        Ok(ListedMove::new(
            expansion.phrases(),
            number,
            solution.move_at(number)?,
        ))
    });
    let steps = steps.collect::<Result<Vec<_>>>()?;
    value(&steps)
}
