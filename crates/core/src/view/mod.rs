//! Ways to show a trace or a position: text, SVG figures, the stepper, and notebook display.

mod bits;
mod call_tree;
mod chart;
mod colours;
mod display;
mod feedback;
mod figure;
mod flowchart;
#[doc(hidden)]
pub mod listing;
mod markup;
mod monsters;
mod narrate;
mod outline;
mod peg_roles;
mod pegs;
mod program;
mod replay;
mod ring;
mod state_graph;
mod stepper;
mod svg;
mod tree;
mod tree_card;
mod tree_figure;
mod tree_layout;
mod tree_text;
mod unrolled;

pub use bits::{hypercube, ruler};
#[doc(hidden)]
pub use bits::{hypercube_in, narrower_rulers, ruler_in};
#[doc(hidden)]
pub use call_tree::{CallBox, CallTree, Entry};
pub use chart::{Scale, fitness, growth};
pub(crate) use display::show;
#[doc(hidden)]
pub use display::{boxed, capture, with_code};
#[doc(hidden)]
pub use feedback::{PANEL_TYPE, Panel, VERDICT_TYPE};
pub use figure::Figure;
pub use flowchart::flowchart;
#[doc(hidden)]
pub use markup::escape;
pub use monsters::monsters;
#[doc(hidden)]
pub use narrate::{Narration, narrate};
#[doc(hidden)]
pub use peg_roles::peg_roles;
pub use pegs::pegs;
#[doc(hidden)]
pub use pegs::{Pegs, filmstrip, narrower_filmstrips};
#[doc(hidden)]
pub use replay::{Judged, Replay};
pub use state_graph::state_graph;
pub use stepper::{Game, Pane, Stepper, play};
pub use tree::Tree;
pub use unrolled::unrolled;
#[doc(hidden)]
pub use unrolled::{levels, unrolled_as};
#[doc(hidden)]
pub use {
    chart::growth_in, flowchart::flowchart_in, monsters::monsters_in, state_graph::state_graph_in,
};
#[doc(hidden)]
pub use {
    colours::{Colour, colours},
    program::{Printed, code_name, shown_code, without_tabs},
};
#[doc(hidden)]
pub use {
    outline::Extent, outline::outcome, outline::swap, stepper::GameData, stepper::with_players,
};
