//! What a notebook has without a set-up cell: `use hanoi::prelude::*`.

pub use crate::check::{
    Mistake, check_answer, check_fixed_solver, check_formula, check_function, check_induction_step,
    check_moves, check_predicted_moves, check_recurrence, check_recursive_function, check_solver,
    check_solver_for, check_stack, diagnose,
};
pub use crate::notebook::{
    arguments_of_call, count_positions, disk_moved, fewest, first_moves, flowchart, growth,
    growth_log, hypercube, landing_peg, monsters, moves, pegs, recurrence, ruler, solve,
    state_graph, state_path, steps, table, tree, tree_top, unrolled,
};
pub use crate::puzzle::{Peg, Position, Puzzle, Rules};
pub use crate::solvers::{Method, Solver, between, puzzle};
pub use crate::view::{Pane, Stepper, play};
pub use crate::{Trace, move_disk, record, watch};
pub use hanoi_lab_macros::trace;
