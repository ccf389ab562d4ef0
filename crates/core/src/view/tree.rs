//! The recursion tree, folded to a readable size.

use super::outline::{Extent, Node, outline};
use super::tree_text;
use crate::phrases::Phrases;
use crate::trace::Trace;
use crate::words::grouped;
use crate::{Error, Result};

/// The most rows or boxes that a chosen depth may give.
const MAX_NODES: usize = 100_000;
/// Unless a depth is chosen, text is folded to this many rows: six disks in full.
const TEXT_ROWS: usize = 130;
/// Likewise a figure is folded to this width in pixels, and this many levels.
const FIGURE_WIDTH: f64 = 1_500.0;
const LEVELS: usize = 12;

/// The recursion tree of a trace. Where it is too large to read, calls are folded, and each
/// fold says what it hides.
///
/// ```
/// use hanoi::{puzzle::Puzzle, solvers::Solver, view::Tree};
///
/// let trace = Solver::new(&Puzzle::classic(4)?).trace()?;
/// let text = Tree::new(&trace).depth(1).text()?;
/// assert!(text.contains("tower(n=3, source=A, inter=C, dest=B)  [hides 6 calls, 7 moves]"));
/// # Ok::<(), hanoi::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Tree {
    pub(super) trace: Trace,
    depth: Option<usize>,
    /// Fold a figure to this width, unless a depth is chosen.
    #[doc(hidden)]
    pub width: f64,
    /// Show each call's number of moves, or its result.
    #[doc(hidden)]
    pub counts: bool,
    /// Show the moves.
    #[doc(hidden)]
    pub moves: bool,
    /// Give each move its number in the run.
    pub(crate) numbers: bool,
    /// Say on each edge which two pegs swap.
    #[doc(hidden)]
    pub swaps: bool,
    /// Calls to leave empty in a figure, with their moves and counts. The calls that are shown
    /// are numbered from 0 in the order in which they begin.
    #[doc(hidden)]
    pub blanks: Vec<usize>,
    /// Fill the blanks in, for a key. The size stays the same.
    #[doc(hidden)]
    pub answers: bool,
    /// The words of a figure.
    #[doc(hidden)]
    pub phrases: Phrases,
}

/// The rows that are left after folding, and the extent that gave them.
pub(super) struct FoldedTree {
    pub extent: Extent,
    pub nodes: Vec<Node>,
}

impl Tree {
    /// The tree of this trace.
    pub fn new(trace: &Trace) -> Self {
        Self {
            trace: trace.clone(),
            depth: None,
            width: FIGURE_WIDTH,
            counts: true,
            moves: true,
            numbers: true,
            swaps: true,
            blanks: Vec::new(),
            answers: false,
            phrases: Phrases::default(),
        }
    }

    /// Shows this many levels of calls below the first, and folds the rest.
    pub fn depth(mut self, depth: usize) -> Self {
        self.depth = Some(depth);
        self
    }

    /// Indented text, a call or a move on each line.
    pub fn text(&self) -> Result<String> {
        Ok(tree_text::text(
            &self.trace,
            &self.fold(TEXT_ROWS - 2, |_| true)?.nodes,
        ))
    }

    /// A graph for Graphviz.
    pub fn dot(&self) -> Result<String> {
        Ok(tree_text::dot(
            &self.trace,
            &self.fold(TEXT_ROWS - 2, |_| true)?.nodes,
        ))
    }

    /// The chosen depth, or else the deepest that `fits` with bodies cut at `breadth`.
    pub(super) fn fold(
        &self,
        breadth: usize,
        fits: impl Fn(&[Node]) -> bool,
    ) -> Result<FoldedTree> {
        let rows = |depth, breadth, nodes| {
            let extent = Extent {
                depth,
                breadth,
                nodes,
            };
            outline(&self.trace, extent).map(|nodes| FoldedTree { extent, nodes })
        };
        let found = match self.depth {
            Some(depth) => rows(depth, MAX_NODES / 2, MAX_NODES),
            None => (1..=LEVELS.min(self.trace.depth()))
                .rev()
                .find_map(|depth| rows(depth, breadth, TEXT_ROWS).filter(|tree| fits(&tree.nodes)))
                .or_else(|| rows(1, 5, MAX_NODES)),
        };
        found.ok_or_else(|| {
            let limit = grouped(MAX_NODES as u128);
            Error::new(format!(
                "at that depth the tree has over {limit} calls and moves"
            ))
            .with_hint("choose a smaller depth, or none; the stepper reaches every call")
        })
    }
}
