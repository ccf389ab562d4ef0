//! Taking an adapter's records out of a program's output.
//!
//! They share one stream, so their order is the order in which things happened. A record is the
//! byte 0x1e, a tag, fields with 0x1f between them, and 0x1d. A value is a text, and for a list or
//! an object also 0x1c and an identity.
//!
//! | Tag | Fields | Says |
//! |---|---|---|
//! | `F` | name, first line, last line, parameters | There is a function. They count from 1 |
//! | `>` | function, arguments | A call begins |
//! | `:` | line of the file | A statement begins |
//! | `=` | value | The running call is about to return this |
//! | `<`, `!` | | It returns, or an exception passes through it |
//! | `+` | an item's text with its list's identity | An item is put into a list |
//! | `R` | | The program is about to read its input |
//! | `X` | kind, message | It fails. See [`Recorder::fail`] for the kinds |

use std::collections::HashMap;

use super::recording::{
    CallIndex, Definition, Event, EventKind, RecordedCall, Recording, ValueIndex, WHOLE_FILE,
};
use crate::trace::limits::{MAX_DEPTH, MAX_LINES, MAX_PRINTED, MAX_PROGRAM_CALLS};
use crate::trace::{Language, StopCause};
use crate::{Error, Result};

const START: u8 = 0x1e;
const END: u8 = 0x1d;
const BETWEEN_FIELDS: char = '\x1f';

/// Room for a million calls that each call a helper or two.
const MAX_EVENTS: usize = 8_000_000;
/// The most bytes that all different values may take, with what it costs to keep each.
const MAX_VALUE_BYTES: usize = 160 << 20;
const BYTES_TO_KEEP_A_VALUE: usize = 48;
/// The longest record: the whole list that a recursion returns.
const MAX_RECORD_BYTES: usize = 64 << 20;
/// How much output is kept of a run that was stopped at a limit.
const KEPT_OF_A_FLOOD: usize = 1 << 18;
/// A program that reads this many times more than it was given bytes is looping at their end.
const SPARE_READS: usize = 50;

/// A call that has not ended.
struct OpenCall {
    index: CallIndex,
    line: u32,
}

/// Reads what an adapted program writes, in pieces of any size, and enforces the limits.
pub struct Recorder {
    recording: Recording,
    /// The start of a record whose end has yet to come.
    pending: Vec<u8>,
    output: Vec<u8>,
    open: Vec<OpenCall>,
    values: HashMap<Box<str>, ValueIndex>,
    value_bytes: usize,
    /// For each function, how many calls of it are open.
    running: Vec<u32>,
    recursive_calls: usize,
    lines: usize,
    reads: usize,
    first_read: Option<u32>,
    /// How many bytes of input there were in all, once there can be no more.
    input_length: Option<usize>,
    /// The line that was reached last, in whichever call.
    last_line: u32,
    /// Why the program cannot be run here at all.
    refusal: Option<Error>,
}

impl Recorder {
    /// `file` is the name to show, and `source` is the program as it was written.
    pub fn new(language: Language, file: &str, source: &str) -> Self {
        let mut recorder = Self {
            recording: Recording {
                language,
                file: file.to_owned(),
                source: source.to_owned(),
                functions: Vec::new(),
                calls: Vec::new(),
                args: Vec::new(),
                values: Vec::new(),
                events: Vec::new(),
                output: String::new(),
                stop: None,
                unanswered_read: None,
            },
            pending: Vec::new(),
            output: Vec::new(),
            open: Vec::new(),
            values: HashMap::new(),
            value_bytes: 0,
            running: Vec::new(),
            recursive_calls: 0,
            lines: 0,
            reads: 0,
            first_read: None,
            input_length: None,
            last_line: 0,
            refusal: None,
        };
        recorder.define(Definition {
            name: file.to_owned(),
            params: Vec::new(),
            first_line: 1,
            last_line: source.lines().count().max(1) as u32,
        });
        recorder.enter(WHOLE_FILE, std::iter::empty());
        recorder
    }

    /// Adds the next function, for an adapter that does not report its functions itself.
    pub fn define(&mut self, function: Definition) {
        self.recording.functions.push(function);
        self.running.push(0);
    }

    /// Takes more of the output. Once the run has been stopped, this changes nothing.
    pub fn feed(&mut self, mut bytes: &[u8]) {
        while !bytes.is_empty() && self.stopped().is_none() {
            let is_in_record = !self.pending.is_empty();
            let ends_piece = |&byte: &u8| byte == START || is_in_record && byte == END;
            let length = bytes.iter().position(ends_piece).unwrap_or(bytes.len());
            let (piece, rest) = bytes.split_at(length);
            bytes = rest.get(1..).unwrap_or_default();
            let mut pending = std::mem::take(&mut self.pending);
            if is_in_record {
                pending.extend_from_slice(piece);
            } else {
                self.print(piece);
            }
            let is_over = !rest.is_empty() || pending.len() > MAX_RECORD_BYTES;
            if is_in_record && is_over {
                let record = String::from_utf8_lossy(&pending[1..]);
                // The program may print these bytes itself.
                if rest.first() != Some(&END) || self.take(&record).is_none() {
                    self.print(&pending);
                }
                pending.clear();
            }
            pending.extend(rest.first().filter(|&&byte| byte == START));
            self.pending = pending;
        }
    }

    /// Says that the program's input has ended, after this many bytes in all.
    pub fn end_input(&mut self, length: usize) {
        self.input_length = Some(length);
    }

    /// Ends the run for a cause that only its runner can see, unless it has ended already.
    pub fn stop(&mut self, cause: StopCause) {
        self.recording.stop.get_or_insert(cause);
    }

    /// Why the run has been stopped, if it has. Its runner should then end the program.
    pub fn stopped(&self) -> Option<&StopCause> {
        self.recording.stop.as_ref()
    }

    /// What the program itself has printed.
    pub fn output(&self) -> &[u8] {
        &self.output
    }

    /// Whether the program has asked for input.
    pub fn has_read(&self) -> bool {
        self.reads > 0
    }

    /// Ends the run with a failure that no record told of, at the line that was reached last.
    pub fn crash(&mut self, message: &str) {
        self.fail("other", message);
    }

    /// `None` if this is no record.
    fn take(&mut self, record: &str) -> Option<()> {
        let (tag, rest) = record.split_at_checked(1)?;
        let mut fields = rest.split(BETWEEN_FIELDS);
        match tag {
            ":" => self.reach(rest.parse().ok()?),
            ">" => {
                let function: u32 = fields.next()?.parse().ok()?;
                self.recording.functions.get(function as usize)?;
                self.enter(function, fields);
            }
            "=" => {
                let result = self.value(rest);
                self.recording.calls[self.open.last()?.index as usize].result = Some(result);
            }
            "<" | "!" if self.open.len() > 1 => self.leave(tag == "<"),
            "+" => {
                let item = self.value(rest);
                self.push(EventKind::Add(item));
            }
            "R" => self.read(),
            "F" => self.define(Definition {
                name: fields.next()?.to_owned(),
                first_line: fields.next()?.parse().ok()?,
                last_line: fields.next()?.parse().ok()?,
                params: fields.map(str::to_owned).collect(),
            }),
            "X" => self.fail(fields.next()?, fields.next()?),
            _ => return None,
        }
        Some(())
    }

    fn fail(&mut self, kind: &str, message: &str) {
        let message = message.trim_end().to_owned();
        let line = self.last_line;
        let cause = match kind {
            "deep" => StopCause::TooDeep,
            "memory" => StopCause::OutOfMemory,
            "input" => StopCause::NoInput,
            "below-zero" => StopCause::BelowZero(message),
            "syntax" => {
                self.refusal = Some(
                    Error::new(format!("it has a syntax error\n\n{message}\n"))
                        .with_kind(crate::ErrorKind::DoesNotCompile)
                        .with_hint("fix the line that the message names, and try again"),
                );
                StopCause::Exited
            }
            // This says nothing about the student's work.
            "missing" => {
                self.refusal = Some(
                    Error::new(format!("it needs something that is not here: {message}"))
                        .at(format_args!("line {line}"))
                        .with_hint("install that, or run one function alone with --call"),
                );
                StopCause::Exited
            }
            // Code that the user has asked for stands below the program's own.
            _ if line > self.recording.functions[0].last_line => {
                self.refusal = Some(
                    Error::new(format!("the call failed: {message}"))
                        .with_hint("write it as the program would, with every argument"),
                );
                StopCause::Exited
            }
            _ => StopCause::Exception { message, line },
        };
        self.stop(cause);
    }

    fn push(&mut self, kind: EventKind) {
        let (call, line) = (self.open.last()).map_or((WHOLE_FILE, 1), |it| (it.index, it.line));
        let printed = self.output.len() as u32;
        let events = &mut self.recording.events;
        events.pop_if(|last| kind == EventKind::Print && (last.kind, last.line) == (kind, line));
        events.push(Event {
            call,
            line,
            printed,
            kind,
        });
        if events.len() > MAX_EVENTS {
            self.stop(StopCause::TooManySteps);
        }
    }

    fn print(&mut self, text: &[u8]) {
        if self.output.len() + text.len() > MAX_PRINTED {
            self.stop(StopCause::TooMuchOutput);
        } else if !text.is_empty() {
            self.output.extend_from_slice(text);
            self.push(EventKind::Print);
        }
    }

    fn reach(&mut self, line: u32) {
        self.last_line = line;
        if let Some(call) = self.open.last_mut() {
            // A constructor or the user of a generator runs lines that are not the call's own.
            let function = self.recording.function_of(call.index);
            if (function.first_line..=function.last_line).contains(&line) {
                call.line = line;
            }
        }
        self.lines += 1;
        if self.lines > MAX_LINES {
            self.stop(StopCause::TooManyLines);
        }
    }

    fn read(&mut self) {
        self.reads += 1;
        (self.first_read).get_or_insert(self.recording.events.len() as u32);
        // A pause between moves is no loop at the end of the input.
        let is_in_recursion = self.running.iter().any(|&calls| calls > 1);
        self.reads -= usize::from(is_in_recursion && self.reads > 1);
        if (self.input_length).is_some_and(|length| self.reads > length + SPARE_READS) {
            self.stop(StopCause::NoInput);
        }
    }

    fn value(&mut self, text: &str) -> ValueIndex {
        if let Some(&known) = self.values.get(text) {
            return known;
        }
        self.value_bytes += text.len() + BYTES_TO_KEEP_A_VALUE;
        if self.value_bytes > MAX_VALUE_BYTES {
            self.stop(StopCause::TooManySteps);
        }
        let index = self.values.len() as ValueIndex;
        self.values.insert(text.into(), index);
        index
    }

    fn enter<'a>(&mut self, function: u32, args: impl Iterator<Item = &'a str>) {
        let running = self.running[function as usize];
        self.recursive_calls += usize::from(running > 0);
        if self.open.len() > MAX_DEPTH {
            return self.stop(StopCause::TooDeep);
        }
        if self.recursive_calls >= MAX_PROGRAM_CALLS {
            return self.stop(StopCause::TooManyCalls);
        }
        self.running[function as usize] += 1;
        let definition = &self.recording.functions[function as usize];
        let line = definition.first_line;
        let first_arg = self.recording.args.len() as u32;
        for arg in (args.chain(std::iter::repeat("…"))).take(definition.params.len()) {
            let value = self.value(arg);
            self.recording.args.push(value);
        }
        let index = self.recording.calls.len() as CallIndex;
        self.recording.calls.push(RecordedCall {
            function,
            parent: self.open.last().map_or(WHOLE_FILE, |call| call.index),
            args: first_arg,
            enter: self.recording.events.len() as u32,
            leave: u32::MAX,
            result: None,
            returned: false,
        });
        self.push(EventKind::Enter(index));
        self.open.push(OpenCall { index, line });
    }

    fn leave(&mut self, returned: bool) {
        self.push(EventKind::Leave);
        let Some(open) = self.open.pop() else {
            return;
        };
        let call = &mut self.recording.calls[open.index as usize];
        call.leave = self.recording.events.len() as u32 - 1;
        call.returned = returned;
        self.running[call.function as usize] -= 1;
        if let Some(caller) = self.open.last().filter(|_| returned) {
            self.last_line = caller.line;
        }
    }

    /// The recording, or why the program could not be run.
    pub fn finish(mut self) -> Result<Recording> {
        if let Some(refusal) = self.refusal {
            return Err(refusal);
        }
        while self.open.len() > 1 {
            self.leave(false);
        }
        self.leave(self.stopped().is_none());
        let mut recording = self.recording;
        if recording.stop.as_ref().is_some_and(StopCause::is_limit) {
            self.output.truncate(KEPT_OF_A_FLOOD);
            for event in &mut recording.events {
                event.printed = event.printed.min(KEPT_OF_A_FLOOD as u32);
            }
        }
        recording.output = plain_text(self.output);
        recording.unanswered_read = self.first_read.filter(|_| self.input_length == Some(0));
        recording.values = vec![Box::default(); self.values.len()];
        for (text, index) in self.values {
            recording.values[index as usize] = text;
        }
        Ok(recording)
    }
}

/// The same number of bytes, with a question mark for each that is not text.
fn plain_text(mut bytes: Vec<u8>) -> String {
    let mut start = 0;
    while let Err(error) = str::from_utf8(&bytes[start..]) {
        start += error.valid_up_to();
        bytes[start] = b'?';
    }
    for byte in bytes.iter_mut().filter(|byte| **byte <= 6) {
        *byte = b'?';
    }
    String::from_utf8(bytes).unwrap_or_default()
}
