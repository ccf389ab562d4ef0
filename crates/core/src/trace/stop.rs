//! Why a run was cut short, in words that point at the calls to blame.

use std::collections::HashSet;

use super::Trace;
use super::cause::{Stop, StopCause};
use super::limits::{MAX_CALLS, MAX_LINES, MAX_PRINTED, MAX_PROGRAM_CALLS};
use super::parts::{Action, CallId};
use crate::puzzle::{MAX_DISKS, MAX_PEGS};
use crate::words::{count, grouped};

fn explain(cause: &StopCause, trace: &Trace) -> String {
    let open = trace.open_calls();
    let place = open.last().map_or_else(String::new, |&id| {
        let line = trace.function_of(id).shown_line(trace.call(id).line);
        format!(" in {}, line {line}", trace.label(id))
    });
    let limit = match trace.data().about.file {
        Some(_) => grouped(MAX_PROGRAM_CALLS as u128),
        None => grouped(MAX_CALLS as u128),
    };
    const IS_IT_ENDLESS: &str = "Does a loop never end? If it does end, try a smaller input.";
    let panic = |text: &str| {
        let calls = lead_up(trace, &open);
        format!(
            "Stopped by a panic{place}: {}.{calls}",
            text.trim_end_matches('.')
        )
    };
    match cause {
        StopCause::TooDeep => {
            let depth = grouped(trace.depth() as u128);
            format!("Stopped {depth} calls deep. {}", runaway(trace, &open))
        }
        StopCause::TooManyCalls => format!(
            "Stopped after {limit} calls, the most that can be recorded. Try a smaller input. If \
             it is small already, does a loop never end?"
        ),
        StopCause::TooManyMoves => format!(
            "Stopped{place}, after {limit} moves and watched values, the most that can be \
             recorded. Try fewer disks. If they are few already, does a loop never end?"
        ),
        StopCause::TooManyLines => format!(
            "Stopped{place}, after running {} lines. {IS_IT_ENDLESS}",
            grouped(MAX_LINES as u128)
        ),
        StopCause::TooMuchOutput => format!(
            "Stopped{place}, after printing {} MB. {IS_IT_ENDLESS}",
            MAX_PRINTED >> 20
        ),
        StopCause::TooManySteps => {
            format!("Stopped{place}, after more steps than can be recorded. {IS_IT_ENDLESS}")
        }
        StopCause::OutOfTime(seconds) => {
            format!(
                "Stopped{place}, after {}. {IS_IT_ENDLESS}",
                count(*seconds, "second")
            )
        }
        StopCause::OutOfMemory => format!(
            "Stopped{place}: the program ran out of memory. Does a list grow without end? If \
             not, try a smaller input."
        ),
        StopCause::NoInput => format!("Stopped{place}: the program asked for more input."),
        StopCause::Exited => format!("The program ended{place}, before its calls had returned."),
        StopCause::Exception { message, line } => {
            let message = message.trim_end_matches('.');
            format!(
                "Stopped by an error at line {line}: {message}.{}",
                lead_up(trace, &open)
            )
        }
        StopCause::NegativeDisk(number) | StopCause::HugeDisk(number) => format!(
            "Stopped{place}: there is no disk {number}. Disks are numbered from 1, the smallest, \
             to at most {MAX_DISKS}.{}",
            lead_up(trace, &open)
        ),
        StopCause::BadPeg(name) => format!(
            "Stopped{place}: {name} would be one more than {MAX_PEGS} pegs. Are the arguments in \
             the order move_disk(disk, from, to)?"
        ),
        // An untouched exercise is no cause for alarm.
        StopCause::Unwritten => {
            format!("Stopped{place}: not yet implemented. Replace todo!() with your own code.")
        }
        StopCause::BelowZero(text) => format!(
            "{} A number that cannot be negative went below 0. Which call should have been a \
             base case?",
            panic(text)
        ),
        StopCause::Panic(text) => panic(text),
    }
}

impl Trace {
    /// The same trace, marked as ended early.
    pub(super) fn stopped_by(self, cause: StopCause) -> Self {
        let message = explain(&cause, &self);
        self.amended(|about| about.stop = Some(Stop { cause, message }))
    }

    pub(crate) fn stop_cause(&self) -> Option<&StopCause> {
        self.data().about.stop.as_ref().map(|stop| &stop.cause)
    }

    /// The line, as people count it, that the run had reached. In endless recursion that is the
    /// line which makes the calls.
    pub(crate) fn stop_line(&self) -> Option<u32> {
        let open = self.open_calls();
        let call = match self.stop_cause()? {
            StopCause::Exception { line, .. } => return Some(*line),
            StopCause::TooDeep => open.iter().nth_back(1)?,
            _ => open.last()?,
        };
        Some(self.function_of(*call).shown_line(self.call(*call).line))
    }

    /// The calls that were still running when the run stopped, the first call first.
    pub(crate) fn open_calls(&self) -> Vec<CallId> {
        let last_callee = |&id: &CallId| match self.call(id).body.last()?.action {
            Action::Call(callee) => Some(callee),
            _ => None,
        };
        std::iter::successors(Some(self.root()), last_callee)
            .take_while(|&id| !self.call(id).returned)
            .collect()
    }
}

fn chain(trace: &Trace, calls: &[CallId]) -> String {
    let labels: Vec<_> = calls.iter().map(|&id| trace.label(id)).collect();
    labels.join(" → ")
}

/// The last few calls before a stop.
fn lead_up(trace: &Trace, open: &[CallId]) -> String {
    match open.len() {
        0 | 1 => String::new(),
        2..=5 => format!(" The calls were {}.", chain(trace, open)),
        all => format!(" The last calls were {}.", chain(trace, &open[all - 4..])),
    }
}

/// Names the calls that repeat, or that go on without ending.
fn runaway(trace: &Trace, open: &[CallId]) -> String {
    let mut seen = HashSet::new();
    // Values that were cut short may differ where they cannot be seen.
    let again = open.iter().position(|&id| {
        let label = trace.label(id);
        !label.contains('…') && !seen.insert(label)
    });
    let Some(again) = again else {
        return format!(
            "The calls go {} → … and none is a base case. Does each call come closer to a base \
             case? Could the calls skip past it? If the base case is correct, try a smaller input.",
            chain(trace, &open[..open.len().min(5)])
        );
    };
    let label = trace.label(open[again]);
    let first = open.iter().position(|&id| trace.label(id) == label);
    let cycle = &open[first.unwrap_or(0)..=again];
    let shown = match cycle.len() {
        ..=5 => chain(trace, cycle),
        _ => format!("{} → … → {label}", chain(trace, &cycle[..3])),
    };
    format!("These calls repeat forever: {shown}. What should get smaller from call to call?")
}
