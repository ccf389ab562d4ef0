//! The one way from events to a trace.

use std::collections::HashMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use super::cause::StopCause;
use super::events::{EndedCall, FunctionId, PegRef, RunEvent};
use super::language::Language;
use super::limits::{MAX_CALLS, MAX_DEPTH, MAX_LINES, MAX_PRINTED, MAX_PROGRAM_CALLS, MAX_TEXT};
use super::parts::{About, Action, Call, CallId, Data, Function, Item, Param};
use super::{Trace, infer};
use crate::Result;
use crate::puzzle::{Disk, MAX_DISKS, MAX_PEGS, Move, Peg, Puzzle};

/// Turns a run's events into a [`Trace`]. It enforces the limits, stores equal calls once, finds
/// the parameters' roles and the puzzle, and checks every move against the rules.
///
/// ```
/// use hanoi::trace::{Builder, PegRef, RunEvent};
///
/// let mut builder = Builder::new();
/// let function = builder.define("one", ["a", "b"], "def one(a, b):\n    move(a, b)");
/// let [from, to] = ["left", "right"].map(|name| PegRef::Named(name.into()));
/// builder.push(RunEvent::Enter { function, args: vec!["left".into(), "right".into()] });
/// builder.push(RunEvent::Line(2));
/// builder.push(RunEvent::Move { disk: 1, from, to });
/// builder.push(RunEvent::Leave { result: None });
/// assert_eq!(builder.finish("main")?.to_string(), "one(left, right): 1 call, 1 move");
/// # Ok::<(), hanoi::Error>(())
/// ```
#[derive(Default)]
pub struct Builder {
    /// With no puzzle here, a move's `Peg` is an index into the peg names, in order of first use.
    about: About,
    /// The library's own solvers and saved traces keep their values whole.
    keeps_long_text: bool,
    /// A saved trace may have one call that no program made, above all the others.
    extra_depth: usize,
    /// Calls and moves beyond [`MAX_CALLS`].
    extra_calls: usize,
    functions: Vec<Function>,
    calls: Vec<Call>,
    by_hash: HashMap<u64, CallId>,
    open: Vec<Call>,
    /// What the program did outside any call.
    top: Vec<Item>,
    /// How many bytes have been printed since the last step.
    printed: u32,
    last_ended: Option<EndedCall>,
    counts: Usage,
    stop: Option<StopCause>,
}

#[derive(Default)]
struct Usage {
    calls: usize,
    actions: usize,
    lines: usize,
}

/// Adds to a count, and fails with `cause` if that takes it over `limit`.
fn count(total: &mut usize, more: usize, limit: usize, cause: StopCause) -> Result<(), StopCause> {
    *total += more;
    if *total > limit { Err(cause) } else { Ok(()) }
}

impl Builder {
    /// For a student's program. The puzzle, if there is one, is worked out from its events.
    pub fn new() -> Self {
        Self::default()
    }

    /// For a recursion of our own, whose values are never cut.
    pub fn keeping_long_text() -> Self {
        Self {
            keeps_long_text: true,
            ..Self::new()
        }
    }

    /// For one of the library's own solvers.
    pub(super) fn for_solver(puzzle: &Puzzle) -> Self {
        let mut builder = Self::new();
        builder.about.puzzle = Some(puzzle.clone());
        builder.keeps_long_text = true;
        builder
    }

    /// For a trace that was saved, with what it says about itself.
    pub(super) fn for_saved(about: About, functions: Vec<Function>) -> Self {
        Self {
            about,
            functions,
            keeps_long_text: true,
            extra_depth: 1,
            extra_calls: MAX_PROGRAM_CALLS - MAX_CALLS + 1,
            ..Self::new()
        }
    }

    /// For a whole program, with all that is known of it before its first event.
    pub(crate) fn for_program(about: About, functions: Vec<Function>) -> Self {
        Self {
            keeps_long_text: false,
            ..Self::for_saved(about, functions)
        }
    }

    /// Notes that `length` more bytes were printed, of an output that the builder has already.
    pub(crate) fn count_printed(&mut self, length: u32) {
        self.printed = self.printed.saturating_add(length);
    }

    /// Describes a function, by its name, its parameters and its text.
    pub fn define<'p>(
        &mut self,
        name: &str,
        params: impl IntoIterator<Item = &'p str>,
        source: &str,
    ) -> FunctionId {
        let param = |name: &str| Param {
            name: name.to_owned(),
            role: None,
        };
        self.functions.push(Function {
            name: name.to_owned(),
            params: params.into_iter().map(param).collect(),
            source: source.to_owned(),
            lines_above: 0,
        });
        FunctionId(self.functions.len() - 1)
    }

    /// Says what a function is written in, and where it stands in its file.
    pub fn locate(&mut self, function: FunctionId, language: Language, lines_above: u32) {
        self.about.language = language;
        self.functions[function.0].lines_above = lines_above;
    }

    /// Takes the next event. Once the run has been stopped, events change nothing.
    pub fn push(&mut self, event: RunEvent) {
        if self.stop.is_none() {
            self.stop = self.apply(event).err();
        }
    }

    /// Ends the run for a cause that only its producer can see, unless it has ended already.
    pub fn stop(&mut self, cause: StopCause) {
        self.stop.get_or_insert(cause);
    }

    /// Why the run has been stopped, if it has. Its producer should then end the program.
    pub fn stopped(&self) -> Option<&StopCause> {
        self.stop.as_ref()
    }

    /// The call that ended last, for a later [`RunEvent::Repeat`].
    pub fn last_ended(&self) -> Option<EndedCall> {
        self.last_ended
    }

    /// The most bytes that are kept of a value, so that a producer need not format more.
    pub fn text_limit(&self) -> usize {
        if self.keeps_long_text {
            usize::MAX
        } else {
            MAX_TEXT
        }
    }

    fn apply(&mut self, event: RunEvent) -> Result<(), StopCause> {
        match event {
            RunEvent::Enter { function, args } => self.enter(function, args)?,
            RunEvent::Line(line) => {
                if let Some(call) = self.open.last_mut() {
                    call.line = line;
                }
                count(
                    &mut self.counts.lines,
                    1,
                    MAX_LINES,
                    StopCause::TooManyLines,
                )?;
            }
            RunEvent::Move { disk, from, to } => {
                let size = u8::try_from(disk).ok().filter(|&size| size <= MAX_DISKS);
                let disk = Disk(size.ok_or_else(|| StopCause::bad_disk(disk))?);
                let from = self.peg(from)?;
                let to = self.peg(to)?;
                self.act(Action::Move(Move { disk, from, to }))?;
            }
            RunEvent::Watch { name, value } => {
                let value = self.cut(value);
                self.act(Action::Watch { name, value })?;
            }
            RunEvent::Print(text) => {
                if self.about.output.len() + text.len() > MAX_PRINTED {
                    return Err(StopCause::TooMuchOutput);
                }
                self.about.output += &text;
                self.count_printed(text.len() as u32);
            }
            RunEvent::Leave { result } => self.leave(true, result.map(|text| self.cut(text))),
            RunEvent::Abandon => self.leave(false, None),
            RunEvent::Repeat(call) => self.add(Action::Call(call.0)),
        }
        Ok(())
    }

    fn cut(&self, mut text: String) -> String {
        let limit = self.text_limit();
        if text.trim_end_matches('…').len() > limit {
            text.truncate(text.floor_char_boundary(limit));
            text.push('…');
        }
        text
    }

    fn peg(&mut self, peg: PegRef) -> Result<Peg, StopCause> {
        let name = match (peg, &self.about.puzzle) {
            (PegRef::Known(peg), Some(_)) => return Ok(peg),
            (PegRef::Known(peg), None) => peg.to_string(),
            (PegRef::Named(name), _) => name,
        };
        let names = &mut self.about.peg_names;
        let index = names.iter().position(|known| *known == name);
        if index.is_none() && names.len() == usize::from(MAX_PEGS) {
            return Err(StopCause::BadPeg(name));
        }
        Ok(Peg::at(index.unwrap_or_else(|| {
            names.push(name);
            names.len() - 1
        })))
    }

    fn act(&mut self, action: Action) -> Result<(), StopCause> {
        let limit = MAX_CALLS + self.extra_calls;
        count(&mut self.counts.actions, 1, limit, StopCause::TooManyMoves)?;
        self.add(action);
        Ok(())
    }

    fn take_printed(&mut self) -> u32 {
        std::mem::take(&mut self.printed)
    }

    /// Adds an item to the running call, at its line.
    fn add(&mut self, action: Action) {
        let printed = self.take_printed();
        let line = self.open.last().map_or(1, |call| call.line);
        self.body().push(Item {
            line,
            printed,
            action,
        });
    }

    fn body(&mut self) -> &mut Vec<Item> {
        match self.open.last_mut() {
            Some(call) => &mut call.body,
            None => &mut self.top,
        }
    }

    fn enter(&mut self, function: FunctionId, mut args: Vec<String>) -> Result<(), StopCause> {
        if self.open.len() >= MAX_DEPTH + self.extra_depth {
            return Err(StopCause::TooDeep);
        }
        let limit = MAX_CALLS + self.extra_calls;
        count(&mut self.counts.calls, 1, limit, StopCause::TooManyCalls)?;
        // Whatever reads a trace may count on one argument for each parameter.
        args.resize(self.functions[function.0].params.len(), "…".to_owned());
        let args = args.into_iter().map(|arg| self.cut(arg)).collect();
        // Which call this is will be known when it has ended.
        self.add(Action::Call(CallId::MAX));
        self.open.push(Call::new(function.0, args));
        Ok(())
    }

    /// A function may be impure, so two calls are shared only once both have ended and proved equal.
    fn leave(&mut self, returned: bool, result: Option<String>) {
        let Some(mut call) = self.open.pop() else {
            return;
        };
        call.returned = returned;
        call.result = result;
        call.printed = self.take_printed();
        let hash = BuildHasherDefault::<DefaultHasher>::new().hash_one(&call);
        let id = match self.by_hash.get(&hash) {
            Some(&id) if self.calls[id] == call => id,
            _ => {
                self.by_hash.insert(hash, self.calls.len());
                call.body.shrink_to_fit();
                self.calls.push(call);
                self.calls.len() - 1
            }
        };
        if let Some(item) = self.body().last_mut() {
            item.action = Action::Call(id);
        }
        self.last_ended = Some(EndedCall(id));
    }

    /// The trace. If the program did anything but make one call, a root named `outer` holds it all.
    pub fn finish(mut self, outer: &str) -> Result<Trace> {
        while !self.open.is_empty() {
            self.leave(false, None);
        }
        if let [
            Item {
                action: Action::Call(_),
                printed,
                ..
            },
        ] = self.top[..]
        {
            self.about.printed_before = self.about.printed_before.saturating_add(printed);
        } else {
            let root = Call {
                body: std::mem::take(&mut self.top),
                returned: self.stop.is_none(),
                printed: self.take_printed(),
                ..Call::new(self.define(outer, [], "").0, Vec::new())
            };
            self.calls.push(root);
        }
        let mut data = Data {
            about: self.about,
            functions: self.functions,
            calls: self.calls,
        };
        infer::roles_and_puzzle(&mut data);
        let trace = Trace::new(data)?.with_moves_checked();
        Ok(match self.stop {
            Some(cause) => trace.stopped_by(cause),
            None => trace,
        })
    }
}
