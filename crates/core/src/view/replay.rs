//! Feedback with the run that it is about, as data that one program can hand to another.

use serde::{Deserialize, Serialize};

use super::{Pane, Panel, Stepper};
use crate::Trace;
use crate::check::WrongRun;

/// A larger trace is not kept, since no page would show it.
const MAX_TRACE_BYTES: usize = 2 << 20;

/// A run, and the step at which to open it.
#[derive(Clone, Serialize, Deserialize)]
#[doc(hidden)]
pub struct Replay {
    trace: String,
    step: u64,
}

#[doc(hidden)]
impl Replay {
    pub fn from_start(trace: &Trace) -> Option<Self> {
        let trace = trace.to_json();
        (trace.len() <= MAX_TRACE_BYTES).then_some(Self { trace, step: 0 })
    }

    /// At the move of this number. If no move is to blame, or it is missing, at the last step.
    pub fn at_fault(trace: &Trace, wrong_move: Option<u64>) -> Option<Self> {
        let cursor = wrong_move.and_then(|number| trace.at_move(number.into()).ok());
        let step = cursor.map_or(trace.step_count().saturating_sub(1), |it| it.step());
        Some(Self {
            step: step.try_into().ok()?,
            ..Self::from_start(trace)?
        })
    }

    /// The stepper, to stand among other things in a page.
    pub fn html(&self, hidden: &[Pane]) -> Option<String> {
        let stepper = Stepper::new(&Trace::from_json(&self.trace).ok()?);
        let stepper = hidden.iter().copied().fold(stepper, Stepper::hide);
        stepper.within_page(self.step)
    }
}

/// What a check said, and the run that it is about.
#[derive(Serialize, Deserialize)]
#[doc(hidden)]
pub struct Judged {
    pub panel: Panel,
    pub replay: Option<Replay>,
}

impl From<Panel> for Judged {
    fn from(mut panel: Panel) -> Self {
        let replay = |run: WrongRun| Replay::at_fault(&run.trace, run.wrong_move);
        Self {
            replay: panel.run.take().and_then(replay),
            panel,
        }
    }
}

#[doc(hidden)]
impl Judged {
    pub fn to_json(&self) -> String {
        serde_json::json!(self).to_string()
    }
}
