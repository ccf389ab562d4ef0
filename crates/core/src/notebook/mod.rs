//! Pictures for notebook cells. These take plain values and never fail: a mistake in the
//! arguments becomes the thing that is shown.
//!
//! Most take a *run*: a number of disks, a [`Setup`] such as `puzzle(3).cyclic()`, or a [`Trace`].
//!
//! ```
//! use hanoi::prelude::*;
//!
//! assert!(tree(3).to_string().starts_with("A recursion tree"));
//! assert!(pegs("AXC").to_string().contains("there is no peg 'X'"));
//! ```

mod computed;
mod pictures;
mod recurrence;
mod shown;
mod steps;
mod table;

pub use computed::*;
pub use pictures::*;
pub use recurrence::{Recurrence, recurrence};
pub use shown::Shown;
pub use steps::{Steps, steps};
pub use table::{Table, table};

use crate::solvers::Setup;
use crate::{Result, Trace};

/// What to draw: a solver's run or a recorded one.
pub struct Run(Result<Trace>);

impl<S: Into<Setup>> From<S> for Run {
    fn from(setup: S) -> Self {
        Run(setup.into().solve().and_then(|solution| solution.trace()))
    }
}

impl From<Trace> for Run {
    fn from(trace: Trace) -> Self {
        Run(Ok(trace))
    }
}

impl From<&Trace> for Run {
    fn from(trace: &Trace) -> Self {
        Run(Ok(trace.clone()))
    }
}
