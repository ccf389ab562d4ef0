//! Functions that put the library's figures on the page.

use std::iter::once_with;
use std::sync::Arc;

use tera::{Tera, Value};

use super::args::{Args, function};
use super::call_tree::{call_tree, too_large};
use super::drawing::{Drawing, show};
use super::expansion::Expansion;
use super::facts::{position, solution, trace};
use super::recurrences::sequence;
use super::runs::run;
use crate::runs::Run;
use crate::signature;
use crate::source::suggest;
use hanoi_lab_core::phrases::{Arg, Phrases};
use hanoi_lab_core::puzzle::{Position, Rules};
use hanoi_lab_core::solvers::Solution;
use hanoi_lab_core::view::{self, Pegs, Scale, Tree};
use hanoi_lab_core::{Error, Result, Trace};

/// A tree with no `depth` is folded to this many pixels, which a page shrinks only a little.
const TREE_WIDTH: f64 = 760.0;
/// The widest and tallest tree of a run, in pixels. A page shrinks or redraws it.
const RUN_TREE_LIMIT: (f64, f64) = (930.0, 1050.0);
const MOST_FRAMES: usize = 64;

pub(super) fn register(tera: &mut Tera, expansion: &Arc<Expansion>) {
    let known = &[
        "puzzle", "after", "position", "blank", "arrow", "roles", "width", "caption",
    ];
    function(tera, expansion, "pegs", known, pegs);
    let known = &["puzzle", "after", "blank", "columns", "width", "caption"];
    function(tera, expansion, "filmstrip", known, filmstrip);
    let known = &[
        "puzzle",
        "run",
        "depth",
        "blank",
        "blank_results",
        "results",
        "moves",
        "counts",
        "swaps",
        "mistake",
        "width",
        "caption",
    ];
    function(tera, expansion, "tree", known, tree);

    let known = &["puzzle", "width", "caption"];
    function(tera, expansion, "ruler", known, |expansion, args| {
        let trace = trace(args)?;
        let drawn = Drawing::new(
            view::ruler_in(expansion.phrases(), &trace)?,
            signature::ruler(&trace),
        )
        .or_narrower(view::narrower_rulers(expansion.phrases(), &trace));
        show(expansion, args, drawn, None)
    });
    function(tera, expansion, "hypercube", known, |expansion, args| {
        let trace = trace(args)?;
        let drawn = Drawing::new(
            view::hypercube_in(expansion.phrases(), &trace)?,
            signature::hypercube(&trace),
        );
        show(expansion, args, drawn, None)
    });
    let known = &["puzzle", "recurrence", "n", "width", "caption"];
    function(tera, expansion, "unrolled", known, unrolled);
    function(
        tera,
        expansion,
        "state_graph",
        &["puzzle", "path", "blank", "width", "caption"],
        state_graph,
    );
    function(
        tera,
        expansion,
        "flowchart",
        &["width", "caption"],
        |expansion, args| {
            show(
                expansion,
                args,
                Drawing::new(
                    view::flowchart_in(expansion.phrases())?,
                    signature::FLOWCHART.into(),
                ),
                None,
            )
        },
    );
    function(
        tera,
        expansion,
        "monsters",
        &["position", "width", "caption"],
        |expansion, args| {
            let position = args.need::<&str>("position")?.parse()?;
            let drawn = Drawing::new(
                view::monsters_in(expansion.phrases(), &position)?,
                signature::monsters(&position),
            );
            show(expansion, args, drawn, None)
        },
    );
    function(
        tera,
        expansion,
        "growth",
        &["disks", "scale", "width", "caption"],
        |expansion, args| {
            let scale = match args.get("scale")?.unwrap_or("linear") {
                "linear" => Scale::Linear,
                "log" => Scale::Log,
                other => {
                    return Err(Error::new(format!("there is no scale `{other}`"))
                        .with_hint(suggest(other, &["linear", "log"])));
                }
            };
            let disks = args.need("disks")?;
            let drawn = Drawing::new(
                view::growth_in(expansion.phrases(), disks, scale)?,
                signature::growth(disks, scale)?,
            );
            show(expansion, args, drawn, None)
        },
    );
}

fn unrolled(expansion: &Expansion, args: &Args) -> Result<Value> {
    let phrases = expansion.phrases();
    let drawn = if args.has("recurrence")? || args.has("n")? {
        let levels = sequence(args)?.levels(args.need("n")?)?;
        Drawing::new(
            view::levels(phrases, &levels, false),
            signature::levels(&levels),
        )
        .or_narrower(once_with(move || view::levels(phrases, &levels, true)))
    } else {
        let trace = trace(args)?;
        Drawing::new(
            view::unrolled_as(phrases, &trace, false)?,
            signature::unrolled(&trace),
        )
        .or_narrower(once_with(move || view::unrolled_as(phrases, &trace, true)).flatten())
    };
    show(expansion, args, drawn, None)
}

fn frame(phrases: &Phrases, solution: &Solution, after: u128, arrow: bool) -> Result<Pegs> {
    let mut pegs = Pegs::new(&position(solution, after)?, solution.puzzle().pegs());
    pegs.phrases = phrases.clone();
    pegs.is_cyclic = solution.puzzle().rules() == Rules::Cyclic;
    pegs.last_move = (arrow && after > 0)
        .then(|| solution.move_at(after))
        .transpose()?;
    Ok(pegs)
}

fn drawing_of_pegs(pegs: &Pegs) -> Drawing<'static> {
    Drawing::new(pegs.figure(), signature::pegs(pegs)).or_narrower(pegs.clone().narrower_figures())
}

fn pegs(expansion: &Expansion, args: &Args) -> Result<Value> {
    let given = args.parsed::<Position>("position")?;
    let mut pegs = match (&given, args.get::<&Value>("puzzle")?) {
        (Some(position), None) => Pegs::new(position, 3),
        _ => {
            let solution = solution(args)?;
            let mut pegs = frame(
                expansion.phrases(),
                &solution,
                args.get("after")?.unwrap_or(0),
                args.flag("arrow", false)?,
            )?;
            if let Some((source, dest)) = solution.puzzle().towers().filter(|_| pegs.count == 3)
                && args.flag("roles", false)?
            {
                let roles = [
                    (source, "label-source"),
                    (source.third(dest), "label-inter"),
                    (dest, "label-dest"),
                ];
                pegs.roles = roles
                    .map(|(peg, id)| (peg, expansion.phrases().get(id)))
                    .into();
            }
            match &given {
                Some(position) => Pegs {
                    roles: pegs.roles,
                    is_cyclic: pegs.is_cyclic,
                    ..Pegs::new(position, pegs.count)
                },
                None => pegs,
            }
        }
    };
    pegs.phrases = expansion.phrases().clone();
    let completed = args.flag("blank", false)?.then(|| drawing_of_pegs(&pegs));
    pegs.blank = completed.is_some();
    show(expansion, args, drawing_of_pegs(&pegs), completed)
}

fn filmstrip(expansion: &Expansion, args: &Args) -> Result<Value> {
    let solution = solution(args)?;
    let mut steps = args.numbers("after")?;
    let blanks = args.numbers("blank")?;
    if steps.is_empty() {
        steps = (0..=solution.move_count()).take(MOST_FRAMES + 1).collect();
    }
    if steps.len() > MOST_FRAMES {
        return Err(
            Error::new(format!("a filmstrip has at most {MOST_FRAMES} pictures"))
                .with_hint("choose some, as in `after=[0, 7, 8, 15]`"),
        );
    }
    if let Some(missing) = blanks.iter().find(|after| !steps.contains(after)) {
        return Err(Error::new(format!(
            "there is no picture after move {missing} to leave blank"
        ))
        .with_hint("list it in `after` too"));
    }
    let columns = args.get("columns")?.unwrap_or(4);
    let draw = |blanks: &[u128]| {
        let picture = |(index, &after): (usize, &u128)| {
            // An arrow would mislead where moves are left out.
            let follows = index > 0 && steps[index - 1] + 1 == after;
            let caption = if after == 0 {
                expansion.phrases().get("label-start")
            } else {
                expansion
                    .phrases()
                    .with("label-after", &[("number", Arg::Count(after))])
            };
            Ok(Pegs {
                caption,
                blank: blanks.contains(&after),
                ..frame(expansion.phrases(), &solution, after, follows)?
            })
        };
        let frames = steps
            .iter()
            .enumerate()
            .map(picture)
            .collect::<Result<Vec<_>>>();
        frames.map(|frames| {
            Drawing::new(
                view::filmstrip(&frames, columns),
                signature::filmstrip(&frames, &steps),
            )
            .or_narrower(view::narrower_filmstrips(frames, columns))
        })
    };
    let completed = (!blanks.is_empty()).then(|| draw(&[])).transpose()?;
    show(expansion, args, draw(&blanks)?, completed)
}

fn tree(expansion: &Expansion, args: &Args) -> Result<Value> {
    let run = run(expansion, args)?;
    if !run.is_hanoi {
        return tree_of_calls(expansion, args, &run);
    }
    if args.has("blank_results")? {
        return Err(Error::new("a tree of moves has no results to leave blank")
            .with_hint("use `blank`, with `counts=true`"));
    }
    tree_of_moves(expansion, args, &run.trace)
}

fn tree_of_calls(expansion: &Expansion, args: &Args, run: &Run) -> Result<Value> {
    let tree = call_tree(expansion.phrases(), run, args)?;
    let draw = |answers| {
        Drawing::new(tree.figure(answers), signature::call_tree(&tree, answers))
            .or_narrower(tree.narrower_figures(answers))
    };
    let drawn = draw(false);
    let (width, height) = drawn.usual().size();
    if width > RUN_TREE_LIMIT.0 || height > RUN_TREE_LIMIT.1 {
        return Err(too_large());
    }
    show(expansion, args, drawn, tree.has_blank().then(|| draw(true)))
}

fn tree_of_moves(expansion: &Expansion, args: &Args, trace: &Trace) -> Result<Value> {
    let mut tree = Tree::new(trace);
    let signed = |figure, tree: &Tree| {
        let drawn = Drawing::new(figure, signature::tree(trace, tree)?);
        Ok::<_, Error>(drawn.or_narrower(tree.clone().narrower_figures()?))
    };
    // Blanks are numbered as `calls` lists them, so the tree of a run is never folded unasked.
    let whole_run = args.has("run")?.then(|| trace.depth());
    if let Some(depth) = args.get("depth")?.or(whole_run) {
        tree = tree.depth(depth);
    }
    tree.width = TREE_WIDTH;
    tree.phrases = expansion.phrases().clone();
    tree.moves = args.flag("moves", true)?;
    tree.counts = args.flag("counts", false)?;
    tree.swaps = args.flag("swaps", false)?;
    let whole = tree.figure()?;
    if whole.size().0 > 2.0 * TREE_WIDTH {
        return Err(Error::new("this tree is too wide to read on a page")
            .with_hint("give a smaller `depth`, `moves=false`, or fewer disks"));
    }
    tree.blanks = args
        .numbers("blank")?
        .into_iter()
        .map(|call| call as usize)
        .collect();
    if tree.blanks.is_empty() {
        return show(expansion, args, signed(whole, &tree)?, None);
    }
    let drawn = tree.figure()?;
    if drawn == whole {
        return Err(Error::new("the tree shows none of the calls in `blank`")
            .with_hint("number the calls that it shows from 0, in the order in which they begin"));
    }
    let drawn = signed(drawn, &tree)?;
    tree.answers = true;
    show(expansion, args, drawn, Some(signed(tree.figure()?, &tree)?))
}

fn state_graph(expansion: &Expansion, args: &Args) -> Result<Value> {
    let solution = solution(args)?;
    let puzzle = solution.puzzle();
    let bare = Drawing::new(
        view::state_graph_in(expansion.phrases(), puzzle, [])?,
        signature::state_graph(puzzle, []),
    );
    let marked = || -> Result<Drawing> {
        let figure = view::state_graph_in(expansion.phrases(), puzzle, solution.moves())?;
        Ok(Drawing::new(
            figure,
            signature::state_graph(puzzle, solution.moves()),
        ))
    };
    match (args.flag("blank", false)?, args.flag("path", true)?) {
        (true, _) => show(expansion, args, bare, Some(marked()?)),
        (false, true) => show(expansion, args, marked()?, None),
        (false, false) => show(expansion, args, bare, None),
    }
}
