//! Running a program within limits, so that neither it nor anything that it starts is left behind.

use std::collections::VecDeque;
use std::io::{self, Read, Write};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use hanoi_lab_core::program::Recorder;

use super::child::{Child, describe_signal};
use super::input::{Feeder, Input};
use super::sandbox::Access;
use crate::trace::StopCause;
use crate::{Error, Result, files};

const COMPILER_TIME: Duration = Duration::from_secs(120);
/// How long a program may wait for a pipe that has nothing to give, before its input is ended.
const INPUT_TIME: Duration = Duration::from_secs(2);
/// How long a program that is asked to end has, to send what it has printed.
const LAST_WORDS: Duration = Duration::from_millis(500);
/// How long a program is silent before it is taken to be waiting for a person.
const PROMPT_TIME: Duration = Duration::from_millis(150);
const TICK: Duration = Duration::from_millis(10);
/// How much of its error output is kept.
const ERROR_BYTES: usize = 1 << 14;
/// How much [`output_of`] keeps.
const OUTPUT_BYTES: usize = 8 << 20;

/// What a program writes, as it comes.
fn pieces_of(stream: Option<impl Read + Send + 'static>) -> Receiver<Vec<u8>> {
    let (sender, receiver) = mpsc::sync_channel(8);
    if let Some(mut stream) = stream {
        thread::spawn(move || {
            let mut buffer = vec![0; 1 << 16];
            while let Ok(length @ 1..) = stream.read(&mut buffer) {
                if sender.send(buffer[..length].to_vec()).is_err() {
                    return;
                }
            }
        });
    }
    receiver
}

/// The start of all that a program writes, once it has ended.
fn start_of(stream: Option<impl Read + Send + 'static>) -> impl FnOnce() -> String {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || {
        let mut kept = Vec::new();
        for piece in pieces_of(stream) {
            kept.extend(piece.into_iter().take(ERROR_BYTES - kept.len()));
        }
        sender.send(kept)
    });
    move || files::decode(&receiver.recv_timeout(LAST_WORDS).unwrap_or_default())
}

/// How it ended, unless it is still running after `time`. Its `partner` is held to its limits too.
pub(crate) fn wait(
    child: &mut Child,
    mut partner: Option<&mut Child>,
    time: Duration,
) -> Result<Option<ExitStatus>> {
    let began = Instant::now();
    loop {
        partner.as_deref_mut().map(Child::status).transpose()?;
        match child.status()? {
            None if began.elapsed() < time => thread::sleep(TICK / 5),
            status => return Ok(status),
        }
    }
}

/// Runs a program, and gives the end of what it prints. `None` if it runs out of time.
pub(crate) fn output_of(
    mut command: Command,
    access: Option<&Access>,
    input: &[u8],
    time: Duration,
) -> Result<Option<Vec<u8>>> {
    command.stdin(Stdio::piped());
    command.stdout(Stdio::piped()).stderr(Stdio::null());
    let mut child = Child::start(command, access)?;
    let _feeder = Feeder::new(&Input::Given(input.to_vec()), child.stdin());
    let pieces = pieces_of(child.stdout());
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || {
        let mut kept = VecDeque::new();
        for piece in pieces {
            kept.extend(piece);
            kept.drain(..kept.len().saturating_sub(OUTPUT_BYTES));
        }
        sender.send(Vec::from(kept))
    });
    let status = wait(&mut child, None, time)?;
    drop(child);
    Ok(status.map(|_| receiver.recv_timeout(LAST_WORDS * 4).unwrap_or_default()))
}

/// Runs a compiler, and gives its errors if it fails.
pub(crate) fn errors_of(mut compiler: Command, access: Option<&Access>) -> Result<Option<String>> {
    compiler
        .stdin(Stdio::null())
        .stdout(Stdio::null())
        .stderr(Stdio::piped());
    let mut child = Child::start(compiler, access)?;
    let errors = start_of(child.stderr());
    if let Some(status) = wait(&mut child, None, COMPILER_TIME)? {
        drop(child);
        return Ok((!status.success()).then(errors));
    }
    Err(
        Error::new("the compiler was still at work after two minutes")
            .with_hint("see whether the program compiles by itself"),
    )
}

/// Runs a traced program to its end or to a limit, and gives the input that it had.
pub(super) fn run(
    mut command: Command,
    access: Option<&Access>,
    input: &Input,
    time: Duration,
    recorder: &mut Recorder,
) -> Result<Vec<u8>> {
    command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let mut child = Child::start(command, access)?;
    let output = pieces_of(child.stdout());
    let errors = start_of(child.stderr());
    let mut watch = Watch {
        feeder: Feeder::new(input, child.stdin()),
        recorder,
        shown: 0,
        last_output: Instant::now(),
        deadline: Instant::now() + time,
    };
    let mut status = None;
    while status.is_none() && watch.recorder.stopped().is_none() {
        let piece = output.recv_timeout(TICK);
        if piece == Err(RecvTimeoutError::Disconnected) {
            thread::sleep(TICK / 10);
        }
        watch.take(piece.ok());
        status = child.status()?;
        if status.is_none() && Instant::now() > watch.deadline {
            child.ask_to_end();
            watch.take_rest(&output);
            watch.recorder.stop(StopCause::OutOfTime(time.as_secs()));
        }
    }
    drop(child);
    watch.take_rest(&output);
    if let Some(message) = status.and_then(|status| crash(status, errors)) {
        watch.recorder.crash(&message);
    }
    Ok(watch.feeder.given)
}

/// What ended the program, unless it ended itself. `void main` leaves any number as its status.
fn crash(status: ExitStatus, errors: impl FnOnce() -> String) -> Option<String> {
    let cause = describe_signal(status)?;
    let errors = errors();
    let lines = errors
        .lines()
        .map(str::trim)
        .filter(|line| !line.is_empty());
    let said = crate::words::shortened(&lines.take(3).collect::<Vec<_>>().join("; "), 300);
    Some(if said.is_empty() {
        cause
    } else {
        format!("{cause} ({said})")
    })
}

struct Watch<'w> {
    recorder: &'w mut Recorder,
    feeder: Feeder,
    /// How much of the output a person who types the input has seen.
    shown: usize,
    last_output: Instant,
    deadline: Instant,
}

impl Watch<'_> {
    fn take(&mut self, piece: Option<Vec<u8>>) {
        if !self.feeder.is_open() {
            self.recorder.end_input(self.feeder.given.len());
        }
        if let Some(piece) = &piece {
            self.recorder.feed(piece);
            self.last_output = Instant::now();
        }
        if !self.recorder.has_read() || !self.feeder.is_open() {
            return;
        }
        self.feeder.pass_on();
        // A traced program that runs is never silent, so this one is waiting.
        if piece.is_none() && self.feeder.is_terminal {
            self.deadline += TICK * 11 / 10;
            self.show_prompt();
        } else if self.last_output.elapsed() > INPUT_TIME {
            self.feeder.close();
        }
    }

    /// Shows the end of what the program has printed, which is its question.
    fn show_prompt(&mut self) {
        let output = self.recorder.output();
        if self.last_output.elapsed() > PROMPT_TIME {
            let start = self.shown.max(output.len().saturating_sub(2_000));
            io::stderr().write_all(&output[start..]).ok();
            self.shown = output.len();
        }
    }

    fn take_rest(&mut self, output: &Receiver<Vec<u8>>) {
        if !self.feeder.is_open() {
            self.recorder.end_input(self.feeder.given.len());
        }
        let end = Instant::now() + LAST_WORDS * 4;
        while self.recorder.stopped().is_none() && Instant::now() < end {
            match output.recv_timeout(LAST_WORDS) {
                Ok(piece) => self.recorder.feed(&piece),
                Err(_) => return,
            }
        }
    }
}
