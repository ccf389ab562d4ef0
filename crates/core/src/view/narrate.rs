//! A sentence for each step, for the terminal. `stepper/web/narrate.js` says the same in the page,
//! and `tests/data/narration` holds the two together.

use super::peg_roles::role_changes;
use crate::puzzle::Move;
use crate::trace::parts::{Action, CallId};
use crate::trace::{Cursor, Place, Trace};
use crate::words::{count, grouped, shortened};

/// The most characters to show of an argument, of any other value, and of a sum of moves.
const ARGUMENT_LENGTH: usize = 32;
const VALUE_LENGTH: usize = 60;
const SUM_LENGTH: usize = 70;
/// A longer body is not written out as a sum.
const SUM_ITEMS: usize = 12;

/// What happened, and a remark on it. Code stands between backticks.
#[doc(hidden)]
pub struct Narration {
    pub what: String,
    pub remark: String,
}

impl Narration {
    pub fn new(what: impl Into<String>, remark: impl Into<String>) -> Self {
        Self {
            what: what.into(),
            remark: remark.into(),
        }
    }
}

/// A call on the stack, and how far it has got.
#[derive(Clone, Copy)]
struct OpenCall<'t> {
    trace: &'t Trace,
    id: CallId,
    place: Place,
}

impl OpenCall<'_> {
    fn label(self) -> String {
        let args = self.trace.call(self.id).args.iter();
        let args: Vec<_> = args.map(|arg| shortened(arg, ARGUMENT_LENGTH)).collect();
        let name = &self.trace.function_of(self.id).name;
        quoted(&format!("{name}({})", args.join(", ")))
    }

    /// The label, and that it resumes if a call has just returned to it.
    fn subject(self) -> String {
        let body = &self.trace.call(self.id).body;
        match self.place {
            Place::Item(at @ 1..) if matches!(body[at - 1].action, Action::Call(_)) => {
                format!("{} resumes and", self.label())
            }
            _ => self.label(),
        }
    }

    /// Where a caller waits, if its source is known.
    fn at_line(self) -> String {
        let function = self.trace.function_of(self.id);
        match self.place {
            Place::Item(at) if !function.source.is_empty() => {
                let line = self.trace.call(self.id).body[at].line;
                format!(" at line {}", function.shown_line(line))
            }
            _ => String::new(),
        }
    }
}

/// What to say of the step that the cursor is at.
#[doc(hidden)]
pub fn narrate(cursor: &Cursor) -> Narration {
    let trace = cursor.trace();
    let mut stack = (cursor.path().iter()).map(|&(id, place)| OpenCall { trace, id, place });
    let running = stack.next_back().expect("a cursor is inside a call");
    let caller = stack.next_back();
    let mut narration = match running.place {
        Place::Entry => of_call(running, caller),
        Place::Return => of_return(cursor, running, caller),
        Place::Item(at) => match &trace.call(running.id).body[at].action {
            Action::Move(step) => of_move(cursor, running, *step),
            Action::Watch { name, value } => of_watch(running, name, value),
            Action::Call(_) => unreachable!("a path goes on into a call"),
        },
    };
    if trace.stopped().is_some() && cursor.step() + 1 == trace.step_count() {
        narration.remark = "The run was stopped here.".to_owned();
    }
    narration
}

fn of_call(running: OpenCall<'_>, caller: Option<OpenCall<'_>>) -> Narration {
    let name = running.label();
    let Some(caller) = caller else {
        let what = format!("The run begins with {name}.");
        return Narration::new(what, "Step forward to see what it does.");
    };
    let roles = changed_roles(running.trace, caller.id, running.id);
    let roles = roles.map_or_else(String::new, |text| format!(" Pegs change roles: {text}."));
    Narration::new(
        format!("{} calls {name}.", caller.subject()),
        format!("The caller waits{}.{roles}", caller.at_line()),
    )
}

fn changed_roles(trace: &Trace, caller: CallId, callee: CallId) -> Option<String> {
    let changes = role_changes(trace, caller, callee);
    if let [one, other] = &changes[..]
        && one.before == other.after
        && other.before == one.after
    {
        return Some(format!("`{}` and `{}` swap", one.after, other.after));
    }
    let phrases = changes.iter().map(|change| {
        let peg = trace.peg_name(change.peg);
        format!("{peg} goes from `{}` to `{}`", change.before, change.after)
    });
    let mut phrases: Vec<_> = phrases.collect();
    let last = phrases.pop()?;
    Some(match phrases.is_empty() {
        true => last,
        false => format!("{} and {last}", phrases.join(", ")),
    })
}

fn of_move(cursor: &Cursor, running: OpenCall<'_>, step: Move) -> Narration {
    let trace = cursor.trace();
    let number = grouped(cursor.moves_made());
    let step = trace.describe(step);
    let is_base_case = cursor.path().len() > 1
        && trace.totals(running.id).calls == 1
        && trace.call(running.id).returned;
    let note = match &trace.data().about.illegal {
        Some(illegal) if illegal.number == cursor.moves_made() => {
            return Narration::new(
                format!("{} tries to move {step}.", running.label()),
                format!("Move {number} is illegal: {}.", illegal.reason),
            );
        }
        Some(illegal) if illegal.number < cursor.moves_made() => {
            " The pegs stay as they were before the illegal move."
        }
        _ if is_base_case => " This is a base case: it needs no further call.",
        _ => "",
    };
    Narration::new(
        format!("{} moves {step}.", running.subject()),
        format!("That is move {number}.{note}"),
    )
}

fn of_watch(running: OpenCall<'_>, name: &str, value: &str) -> Narration {
    let news = match value.chars().count() > VALUE_LENGTH {
        true => "has a new value".to_owned(),
        false => format!("is now {}", quoted(value)),
    };
    Narration::new(
        format!("{} {news}.", quoted(name)),
        format!("It is kept in the frame of {}.", running.label()),
    )
}

fn of_return(cursor: &Cursor, running: OpenCall<'_>, caller: Option<OpenCall<'_>>) -> Narration {
    let trace = cursor.trace();
    let mut what = format!("{} returns", running.label());
    if let Some(result) = &trace.call(running.id).result {
        what += &format!(" {}", quoted(&shortened(result, VALUE_LENGTH)));
    }
    if trace.puzzle().is_some() {
        what += &format!(" after {}", tally(trace, running.id));
    }
    what.push('.');
    if let Some(caller) = caller {
        let name = caller.label();
        let line = caller.at_line();
        let remark = format!("{name} has been waiting{line}, and continues from there.");
        return Narration::new(what, remark);
    }
    let verdict = match trace.puzzle().zip(cursor.position()) {
        Some((puzzle, end)) if end == *puzzle.goal() && trace.first_illegal().is_none() => {
            " The puzzle is solved."
        }
        Some(_) => " The puzzle is not solved.",
        None => "",
    };
    let calls = count(trace.call_count(), "call");
    Narration::new(what, format!("The run is over, after {calls}.{verdict}"))
}

/// `3 + 1 + 3 = 7 moves`: the recurrence, with this call's numbers.
fn tally(trace: &Trace, id: CallId) -> String {
    let body = &trace.call(id).body;
    let total = count(trace.totals(id).moves, "move");
    if trace.totals(id).calls == 1 || body.len() > SUM_ITEMS {
        return total;
    }
    let terms = body.iter().filter_map(|item| match item.action {
        Action::Call(callee) => Some(grouped(trace.totals(callee).moves)),
        Action::Move(_) => Some("1".to_owned()),
        _ => None,
    });
    let terms: Vec<_> = terms.collect();
    let sum = format!("{} = {total}", terms.join(" + "));
    match terms.len() > 1 && sum.len() <= SUM_LENGTH {
        true => sum,
        false => total,
    }
}

/// Keeps a value's own backticks from ending the code.
fn quoted(text: &str) -> String {
    format!("`{}`", text.replace('`', "ˋ"))
}
