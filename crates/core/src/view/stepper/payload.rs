//! A trace as the page reads it; `web/types.d.ts` is the other side. It travels with the script
//! that reads it and is never stored, so it is free to be terse: lists in place of objects.

use serde::{Serialize, Serializer};

use super::pane::Pane;
use crate::puzzle::{MAX_PEGS, Peg, Position, Puzzle};
use crate::trace::parts::{Action, Call, Illegal, Item, Param};
use crate::trace::{Language, Trace};
use crate::view::program::{code_name, shown_code};

/// Of a longer output, a page holds this many bytes of its start, and of its end.
const OUTPUT_HEAD: usize = 192 << 10;
const OUTPUT_TAIL: usize = 32 << 10;

#[derive(Serialize)]
pub(super) struct PuzzleData {
    names: Vec<String>,
    start: Vec<usize>,
    goal: Vec<usize>,
}

impl PuzzleData {
    pub fn new(puzzle: &Puzzle, name: impl Fn(Peg) -> String) -> Self {
        let indices = |position: &Position| position.pegs().iter().map(|peg| peg.index()).collect();
        Self {
            names: Peg::first(puzzle.pegs()).map(name).collect(),
            start: indices(puzzle.start()),
            goal: indices(puzzle.goal()),
        }
    }
}

#[derive(Serialize)]
pub(super) struct StepperData<'t> {
    pub title: String,
    pub summary: String,
    pub hidden: &'t [Pane],
    pub predict: bool,
    /// The step to open at, if it is not the first.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub start: Option<String>,
    #[serde(flatten)]
    pub trace: TraceData<'t>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct TraceData<'t> {
    puzzle: Option<PuzzleData>,
    /// Of every peg that there can be, since an illegal move may name one that the puzzle lacks.
    peg_names: Vec<String>,
    illegal: Option<&'t Illegal>,
    stop: Option<&'t str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    code_name: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    program: Option<Language>,
    #[serde(skip_serializing_if = "Option::is_none")]
    output: Option<OutputData<'t>>,
    is_library: bool,
    functions: Vec<FunctionData<'t>>,
    calls: Terse<'t, [Call]>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct FunctionData<'t> {
    name: &'t str,
    params: &'t [Param],
    source: String,
    colours: String,
    lines_above: u32,
}

#[derive(Serialize)]
struct OutputData<'t> {
    length: usize,
    before: u32,
    head: &'t str,
    tail: &'t str,
}

impl<'t> OutputData<'t> {
    fn new(output: &'t str, before: u32) -> Self {
        let length = output.len();
        let (head, tail) = match length > OUTPUT_HEAD + OUTPUT_TAIL {
            true => (
                &output[..output.floor_char_boundary(OUTPUT_HEAD)],
                &output[output.ceil_char_boundary(length - OUTPUT_TAIL)..],
            ),
            false => (output, ""),
        };
        Self {
            length,
            before,
            head,
            tail,
        }
    }
}

impl<'t> TraceData<'t> {
    pub fn new(trace: &'t Trace) -> Self {
        let data = trace.data();
        let name = |peg| trace.peg_name(peg);
        let about = &data.about;
        let functions = data.functions.iter().map(|function| {
            let (source, colours) = shown_code(function, about.language);
            let letters = colours.into_iter().map(|colour| char::from(colour as u8));
            FunctionData {
                name: &function.name,
                params: &function.params,
                source,
                colours: letters.collect(),
                lines_above: function.lines_above,
            }
        });
        let has_output = !about.output.is_empty();
        Self {
            puzzle: trace.puzzle().map(|puzzle| PuzzleData::new(puzzle, name)),
            peg_names: Peg::first(MAX_PEGS).map(name).collect(),
            illegal: about.illegal.as_ref(),
            stop: trace.stopped(),
            code_name: code_name(trace),
            program: about.file.as_ref().map(|_| about.language),
            output: has_output.then(|| OutputData::new(&about.output, about.printed_before)),
            is_library: about.method.is_some(),
            functions: functions.collect(),
            calls: Terse(&data.calls),
        }
    }
}

struct Terse<'t, T: ?Sized>(&'t T);

impl<'t, T> Serialize for Terse<'t, [T]>
where
    Terse<'t, T>: Serialize,
{
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_seq(self.0.iter().map(Terse))
    }
}

impl Serialize for Terse<'_, Call> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let Call {
            function,
            args,
            line,
            ..
        } = self.0;
        let body = Terse(&self.0.body[..]);
        let returned = u8::from(self.0.returned);
        let result = &self.0.result;
        if self.0.printed > 0 || self.0.body.iter().any(|item| item.printed > 0) {
            let before_items = self.0.body.iter().map(|item| item.printed);
            let printed: Vec<_> = before_items.chain([self.0.printed]).collect();
            return (function, args, body, line, returned, result, printed).serialize(out);
        }
        match result {
            Some(result) => (function, args, body, line, returned, result).serialize(out),
            None => (function, args, body, line, returned).serialize(out),
        }
    }
}

/// A letter for the kind comes first. `itemOf` in `web/trace.js` makes a tagged object of it.
impl Serialize for Terse<'_, Item> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let line = self.0.line;
        match &self.0.action {
            Action::Call(callee) => ("c", line, callee).serialize(out),
            Action::Watch { name, value } => ("w", line, name, value).serialize(out),
            Action::Move(step) => {
                ("m", line, step.disk, step.from.index(), step.to.index()).serialize(out)
            }
        }
    }
}
