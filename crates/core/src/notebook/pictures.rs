//! One function for each picture.

use super::{Run, Shown};
use crate::puzzle::{Position, Rules};
use crate::solvers::{Setup, Solution};
use crate::view::{self, Figure, Pegs, Scale, Tree, filmstrip};
use crate::words::count;
use crate::{Error, Result, Trace};

/// A tree this wide fills a notebook cell on a laptop, shrunk no further than can be read.
const TREE_WIDTH: f64 = 1_400.0;
const MOST_FRAMES: u128 = 31;

/// The pegs in a position, given as the peg of each disk, smallest disk first: `pegs("BBA")`.
pub fn pegs(position: &str) -> Shown {
    Shown::attempt(|| Ok(view::pegs(&position.parse()?, 3)))
}

/// The same position as monsters who hold globes: `monsters("BBA")`.
pub fn monsters(position: &str) -> Shown {
    Shown::attempt(|| view::monsters(&position.parse()?))
}

/// The recursion tree of a run: `tree(3)`.
pub fn tree(run: impl Into<Run>) -> Shown {
    draw(run, |trace| {
        let mut tree = Tree::new(trace);
        tree.width = TREE_WIDTH;
        tree.figure()
    })
}

/// The first call of a run and the calls that it makes itself, with all below them folded:
/// `tree_top(5)`. It shows no counts, so that a student can work them out.
pub fn tree_top(run: impl Into<Run>) -> Shown {
    draw(run, |trace| {
        let mut tree = Tree::new(trace).depth(1);
        // The middle move's number would give away the count of the call before it.
        (tree.counts, tree.numbers) = (false, false);
        tree.figure()
    })
}

/// The pegs after each move of a run, up to the first 31: `moves(3)`.
pub fn moves(run: impl Into<Run>) -> Shown {
    Shown::attempt(|| {
        let trace = run.into().0?;
        let puzzle = trace.puzzle().ok_or_else(|| no_moves(&trace))?;
        let frame = |position: &Position, caption: String| Pegs {
            caption,
            names: trace.data().about.peg_names.clone(),
            is_cyclic: puzzle.rules() == Rules::Cyclic,
            ..Pegs::new(position, puzzle.pegs())
        };
        let legal = trace
            .first_illegal()
            .map_or(trace.move_count(), |number| number - 1);
        let mut position = puzzle.start().clone();
        let mut frames = vec![frame(&position, "start".to_owned())];
        for (number, step) in (1..=legal.min(MOST_FRAMES)).zip(trace.moves()) {
            position.place(step.disk, step.to);
            let (from, to) = (trace.peg_name(step.from), trace.peg_name(step.to));
            let caption = format!("move {number}: {from} to {to}");
            frames.push(Pegs {
                last_move: Some(step),
                ..frame(&position, caption)
            });
        }
        let mut shown = Shown::from(filmstrip(&frames, 4));
        if legal > MOST_FRAMES {
            shown = shown.and(Shown::words(&format!(
                "Then {}.",
                count(legal - MOST_FRAMES, "more move")
            )));
        }
        Ok(with_trouble(shown, &trace))
    })
}

/// Which disk moves when, as the marks of a ruler: `ruler(4)`.
pub fn ruler(run: impl Into<Run>) -> Shown {
    draw(run, view::ruler)
}

/// A run as a walk on the hypercube, for up to 4 disks: `hypercube(3)`.
pub fn hypercube(run: impl Into<Run>) -> Shown {
    draw(run, view::hypercube)
}

/// The recurrence of a run, unrolled level by level: `unrolled(4)`.
pub fn unrolled(run: impl Into<Run>) -> Shown {
    draw(run, view::unrolled)
}

/// Every position and legal move of a three-peg puzzle: `state_graph(2)`.
pub fn state_graph(setup: impl Into<Setup>) -> Shown {
    Shown::attempt(|| view::state_graph(&setup.into().puzzle()?, []))
}

/// The state graph with a run's path on it: `state_path(between("BBA", "AAB"))`.
pub fn state_path(run: impl Into<Run>) -> Shown {
    draw(run, |trace| {
        view::state_graph(
            trace.puzzle().ok_or_else(|| no_moves(trace))?,
            trace.moves(),
        )
    })
}

/// The fewest moves under five sets of rules, for up to `disks` disks: `growth(8)`.
pub fn growth(disks: u8) -> Shown {
    Shown::attempt(|| view::growth(disks, Scale::Linear))
}

/// The same chart with a logarithmic scale: `growth_log(30)`.
pub fn growth_log(disks: u8) -> Shown {
    Shown::attempt(|| view::growth(disks, Scale::Log))
}

/// The flowchart of the classic recursion.
pub fn flowchart() -> Shown {
    Shown::attempt(view::flowchart)
}

/// Solves a puzzle and says how well it went, with a chart of fitness if the method is evolution:
/// `solve(puzzle(4).method("evolution"))`.
pub fn solve(setup: impl Into<Setup>) -> Shown {
    let report = |solution: Solution| {
        let summary = Shown::words(&solution.to_string());
        match view::fitness(solution.generations()) {
            Ok(chart) => summary.and(chart),
            Err(_) => summary,
        }
    };
    // That a method fails is a result here, not a mistake in the cell.
    let failure = |error: Error| Shown::words(&format!("The solver gave up: {error}"));
    let setup = setup.into();
    Shown::attempt(|| {
        setup.puzzle()?;
        Ok(setup.solve().map_or_else(failure, report))
    })
}

fn draw(run: impl Into<Run>, figure: impl FnOnce(&Trace) -> Result<Figure>) -> Shown {
    Shown::attempt(|| {
        let trace = run.into().0?;
        Ok(with_trouble(figure(&trace)?.into(), &trace))
    })
}

/// Adds a word on an illegal move or an early stop, which a picture alone might hide.
fn with_trouble(shown: Shown, trace: &Trace) -> Shown {
    (trace.troubles()).fold(shown, |shown, trouble| shown.and(Shown::words(&trouble)))
}

fn no_moves(trace: &Trace) -> Error {
    Error::new(format!("{} moves no disk", trace.label(trace.root())))
        .with_hint("call move_disk(disk, from, to) in the function")
}

impl Setup {
    /// Shows the start and the goal.
    #[doc(hidden)]
    pub fn evcxr_display(&self) {
        let shown = Shown::attempt(|| {
            let puzzle = self.puzzle()?;
            let ends =
                [("start", puzzle.start()), ("goal", puzzle.goal())].map(|(caption, end)| Pegs {
                    caption: caption.to_owned(),
                    is_cyclic: puzzle.rules() == Rules::Cyclic,
                    ..Pegs::new(end, puzzle.pegs())
                });
            Ok(Shown::from(filmstrip(&ends, 2)).and(Shown::words(&puzzle.to_string())))
        });
        shown.evcxr_display();
    }
}
