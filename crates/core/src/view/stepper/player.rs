//! The stepper: a player that steps through a trace.

use std::fmt;

use super::page::{self, Home, Player};
use super::pane::Pane;
use super::payload::{StepperData, TraceData};
use crate::trace::Trace;
use crate::view::display::show;
use crate::view::tree::Tree;
use crate::words::count;

/// The most megabytes of trace that a page holds.
const PAGE_MEGABYTES: usize = 32;
/// A cell's output is saved in the notebook, and sent again at every save.
const CELL_MEGABYTES: usize = 2;

pub(super) const PLAYER: Player = Player {
    name: "stepper",
    html: include_str!("web/stepper.html"),
    styles: &[
        include_str!("web/panes.css"),
        include_str!("web/quiz.css"),
        include_str!("web/tree.css"),
        include_str!("web/stepper.css"),
        include_str!("web/small-screens.css"),
    ],
    scripts: &[
        include_str!("web/trace.js"),
        include_str!("web/narrate.js"),
        include_str!("web/tree-layout.js"),
        include_str!("web/tree-folding.js"),
        include_str!("web/tree.js"),
        include_str!("web/stack.js"),
        include_str!("web/code.js"),
        include_str!("web/moves.js"),
        include_str!("web/output.js"),
        include_str!("web/address.js"),
        include_str!("web/goto.js"),
        include_str!("web/bindings.js"),
        include_str!("web/predict.js"),
        include_str!("web/quiz.js"),
        include_str!("web/export.js"),
        include_str!("web/stepper.js"),
        include_str!("web/controls.js"),
    ],
};

/// The player that steps through a trace. In a notebook, a [`Trace`] shows as one by itself.
///
/// ```
/// use hanoi::{puzzle::Puzzle, solvers::Solver, view::{Pane, Stepper}};
///
/// let trace = Solver::new(&Puzzle::classic(64)?).trace()?;
/// let page = Stepper::new(&trace).hide(Pane::Code).predict().html();
/// assert!(page.starts_with("<!doctype html>") && page.len() < 200_000);
/// # Ok::<(), hanoi::Error>(())
/// ```
#[derive(Clone)]
pub struct Stepper {
    trace: Trace,
    hidden: Vec<Pane>,
    predict: bool,
    start: Option<u64>,
}

impl Stepper {
    /// A stepper at the first step, with every pane showing.
    pub fn new(trace: &Trace) -> Self {
        Self {
            trace: trace.clone(),
            hidden: Vec::new(),
            predict: false,
            start: None,
        }
    }

    /// Begins with this pane hidden. The reader can show it again.
    pub fn hide(mut self, pane: Pane) -> Self {
        self.hidden.push(pane);
        self
    }

    /// Begins in predict mode, which asks before each call and move.
    pub fn predict(mut self) -> Self {
        self.predict = true;
        self
    }

    /// A whole page that needs no other file and no network. A trace of over 32 MB gives a page
    /// with only a picture of the top of its tree, and says why.
    pub fn html(&self) -> String {
        self.page().unwrap_or_else(|still| still)
    }

    /// The page, or else the page that stands in for one that would be too large.
    #[doc(hidden)]
    pub fn page(&self) -> Result<String, String> {
        let document = |body: String| page::document(&self.title(), &body);
        self.player(Home::Page).map(document).map_err(document)
    }

    /// The player alone, open at a step, unless it would be too large.
    pub(crate) fn within_page(mut self, step: u64) -> Option<String> {
        self.start = Some(step);
        self.player(Home::Cell).ok()
    }

    fn player(&self, home: Home) -> Result<String, String> {
        let (megabytes, advice) = match home {
            Home::Page => (PAGE_MEGABYTES, "`hanoi step --terminal` has no such limit"),
            Home::Cell => (
                CELL_MEGABYTES,
                "`Stepper::new(&trace).html()` makes a page that holds more",
            ),
        };
        let data = page::json(&StepperData {
            title: self.title(),
            summary: self.summary(),
            hidden: &self.hidden,
            predict: self.predict,
            start: self.start.map(|step| step.to_string()),
            trace: TraceData::new(&self.trace),
        });
        let tree = || Tree::new(&self.trace).figure().ok();
        if data.len() > megabytes << 20 {
            let text = format!(
                "{}\nThis run is too large to step through here: its record is over {megabytes} MB. \
                 Try a smaller input; {advice}.",
                self.trace
            );
            return Err(page::still(&text, tree().as_ref()));
        }
        let still = match home {
            Home::Page => page::still(
                &format!("{}\nThe stepper needs JavaScript.", self.trace),
                None,
            ),
            // The tree would give away the answers.
            Home::Cell if self.predict || self.hidden.contains(&Pane::Tree) => page::still(
                &format!("{}\nRun this cell to step through it.", self.title()),
                None,
            ),
            Home::Cell => page::still(&self.trace.to_string(), tree().as_ref()),
        };
        Ok(PLAYER.embed(&still, &data, home))
    }

    /// The puzzle that a library method solves, or else the first call.
    #[doc(hidden)]
    pub fn title(&self) -> String {
        let trace = &self.trace;
        match (trace.puzzle(), &trace.data().about.method) {
            (Some(puzzle), Some(_)) => crate::words::shortened(&puzzle.to_string(), 80),
            _ => crate::words::shortened(&trace.label(trace.root()), 80),
        }
    }

    /// The totals, and the program's file, or the method and how good its answer is.
    #[doc(hidden)]
    pub fn summary(&self) -> String {
        let trace = &self.trace;
        let moves = count(trace.move_count(), "move");
        let totals = match (&trace.data().about.method, trace.quality()) {
            (Some(method), Some(quality)) => format!("{moves}, {quality} · {method} method"),
            _ if trace.puzzle().is_some() => {
                format!("{}, {moves}", count(trace.call_count(), "call"))
            }
            _ => count(trace.call_count(), "call"),
        };
        match &trace.data().about.file {
            Some(file) => format!("{totals} · {}", crate::words::shortened(file, 60)),
            None => totals,
        }
    }

    /// What a notebook cell shows: a still picture, and a script that brings it to life.
    fn cell(&self) -> String {
        self.player(Home::Cell).unwrap_or_else(|still| still)
    }

    #[doc(hidden)]
    pub fn evcxr_display(&self) {
        show(&self.cell(), &self.trace.to_string());
    }
}

impl fmt::Debug for Stepper {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&self.trace, f)
    }
}

impl Trace {
    #[doc(hidden)]
    pub fn evcxr_display(&self) {
        Stepper::new(self).evcxr_display();
    }
}
