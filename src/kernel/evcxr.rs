//! The evcxr behind this kernel: starting it, running code on it, and stopping it.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use serde_json::{Value, json};
use tokio::runtime::Runtime;

use super::message::Message;
use super::printed;
use super::sockets::{self, Back, Channel, Event, Front};
use crate::course::code;
use crate::files::io_error;
use crate::{Error, Result};

pub(crate) const PANIC_HOOK: &str = include_str!("assets/panic_hook.rs");

/// How long evcxr gets to shut down. Jupyter waits 2.5 seconds before it ends us.
const GRACE: Duration = Duration::from_secs(2);

/// What a kernel runs, as set-up has installed it.
pub(crate) struct Programs {
    /// evcxr_jupyter, with its settings but no arguments.
    pub evcxr: Command,
    /// Code that has run when evcxr started, and must run again after a cell has crashed.
    pub at_each_start: String,
    /// Gives the code that makes evcxr read the libraries' source, which it needs only to work
    /// out the types of variables and to complete names. `None` once that is done.
    pub load_sources: Option<Box<dyn FnOnce() -> String>>,
    pub rustc: PathBuf,
    /// A private folder.
    pub scratch: PathBuf,
    /// The folder in which evcxr compiles.
    pub cells: PathBuf,
}

/// Why the kernel ends.
pub(super) enum Interruption {
    Asked,
    Failed(Error),
}

/// What came of running some code.
#[derive(Default)]
pub(super) struct Ran {
    /// What it shows, each by MIME type.
    pub results: Vec<Value>,
    /// The message of each error.
    pub errors: Vec<String>,
    pub was_interrupted: bool,
    reply: Option<Value>,
}

impl Ran {
    /// Whether the process that runs the cells has died, and their variables with it.
    pub fn has_crashed(&self) -> bool {
        (self.errors.iter()).any(|error| error.contains("Subprocess terminated"))
    }
}

pub(super) struct Evcxr {
    pub front: Front,
    pub programs: Programs,
    back: Back,
    process: Child,
    events: Receiver<Event>,
    /// Requests that came while another was being answered.
    waiting: VecDeque<Message>,
    /// Last, so that it outlives the sockets.
    _runtime: Runtime,
}

impl Evcxr {
    pub fn start(connection_file: &Path, mut programs: Programs) -> Result<Self> {
        let runtime = sockets::runtime()?;
        let (sender, events) = channel();
        let front = Front::bind(runtime.handle(), connection_file, &sender)?;
        let file = programs.scratch.join("connection.json");
        let ports = Back::choose_ports(runtime.handle(), &file)?;
        let command = programs.evcxr.arg("--control_file").arg(&file);
        let mut process = (command.spawn())
            .map_err(|cause| io_error("start", Path::new(command.get_program()), &cause))?;
        let back = Back::connect(runtime.handle(), &ports, &sender).inspect_err(|_| {
            let _ = process.kill();
        })?;
        Ok(Self {
            front,
            programs,
            back,
            process,
            events,
            waiting: VecDeque::new(),
            _runtime: runtime,
        })
    }

    /// The next event that is not dealt with here, or `None` if there is none for a moment.
    fn poll(&mut self) -> Result<Option<Event>, Interruption> {
        if self.front.printed.is_due() {
            self.front.send_printed();
        }
        match self.events.recv_timeout(printed::DELAY) {
            Ok(Event::Shutdown) => return Err(Interruption::Asked),
            Ok(Event::Request(request)) => self.waiting.push_back(request),
            Ok(Event::Input(input)) => {
                self.back.send(Channel::Stdin, "input_reply", input.content);
            }
            Ok(Event::FromKernel(message)) if message.kind() == "stream" => {
                self.front.printed.add(&message.content);
            }
            Ok(Event::FromKernel(message)) if message.kind() == "input_request" => {
                self.front.ask_for_input(message.content);
            }
            Ok(event) => return Ok(Some(event)),
            Err(_) => {
                if let Ok(Some(status)) = self.process.try_wait() {
                    let error = Error::new(format!("the hanoi kernel stopped: {status}"));
                    return Err(Interruption::Failed(error));
                }
            }
        }
        Ok(None)
    }

    /// What evcxr publishes before our subscription reaches it is lost, so ask until it is heard.
    pub fn wait_until_ready(&mut self) -> Result<(), Interruption> {
        self.back
            .send(Channel::Shell, "kernel_info_request", json!({}));
        loop {
            match self.poll()? {
                Some(Event::FromKernel(message)) if message.kind() == "status" => return Ok(()),
                Some(Event::FromKernel(_)) => {
                    self.back
                        .send(Channel::Shell, "kernel_info_request", json!({}));
                }
                _ => {}
            }
        }
    }

    /// An interrupt that comes while nothing runs is dropped: evcxr would lose its variables.
    pub fn next_request(&mut self) -> Result<Message, Interruption> {
        loop {
            if let Some(request) = self.waiting.pop_front() {
                return Ok(request);
            }
            self.poll()?;
        }
    }

    fn ask(&mut self, kind: &str, content: Value) -> Result<Ran, Interruption> {
        let id = self.back.send(Channel::Shell, kind, content);
        let mut ran = Ran::default();
        let mut is_idle = false;
        while !is_idle || ran.reply.is_none() {
            match self.poll()? {
                Some(Event::Interrupt) if kind == "execute_request" => {
                    ran.was_interrupted = true;
                    self.back
                        .send(Channel::Control, "interrupt_request", json!({}));
                }
                Some(Event::FromKernel(message)) if message.parent_id() == Some(&id) => {
                    let content = &message.content;
                    match message.kind() {
                        "status" => is_idle = content["execution_state"] == "idle",
                        "execute_result" => ran.results.push(content["data"].clone()),
                        "error" => ran
                            .errors
                            .extend(content["evalue"].as_str().map(Into::into)),
                        kind if kind.ends_with("_reply") => ran.reply = Some(message.content),
                        _ => {}
                    }
                }
                _ => {}
            }
        }
        Ok(ran)
    }

    /// evcxr's own reply to a request.
    pub fn forward(&mut self, request: &Message) -> Result<Value, Interruption> {
        if request.kind() != "is_complete_request" {
            self.load_sources()?;
        }
        let ran = self.ask(request.kind(), request.content.clone())?;
        Ok(ran.reply.unwrap_or_default())
    }

    fn execute(&mut self, code: &str) -> Result<Ran, Interruption> {
        let content = json!({"code": code, "allow_stdin": self.front.takes_input()});
        self.ask("execute_request", content)
    }

    fn load_sources(&mut self) -> Result<(), Interruption> {
        if let Some(code) = self.programs.load_sources.take() {
            let code = code();
            // An interrupt must not leave it half done.
            while self.run(&code)?.was_interrupted {}
        }
        Ok(())
    }

    /// Runs code. What it prints goes straight to the front end.
    pub fn run(&mut self, code: &str) -> Result<Ran, Interruption> {
        // A command such as `:dep` or `:type` may need them too.
        if code::makes_variable(code) || code::commands_length(code) > 0 {
            self.load_sources()?;
        }
        let ran = self.execute(code)?;
        // After an interrupt, evcxr may notice only at the next cell that its process is gone.
        if ran.was_interrupted || ran.has_crashed() {
            let start = self.programs.at_each_start.clone();
            if self.execute(&start)?.has_crashed() {
                self.execute(&start)?;
            }
        }
        Ok(ran)
    }

    /// The compiler's diagnostics for the last code that did not compile, as lines of JSON.
    pub fn last_diagnostics(&mut self) -> Result<String, Interruption> {
        Ok(self.execute(":last_error_json")?.errors.concat())
    }

    pub fn shut_down(&mut self) {
        self.back.shut_down(&mut self.process, GRACE);
    }
}
