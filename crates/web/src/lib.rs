//! What the pages of `hanoi site` ask of the library, answered in WebAssembly.
//!
//! `hanoi site` turns each lesson's Rust cells and checks into a function, and compiles those with
//! this crate into one module, the *engine*. A page sends it a request as JSON, and gets a reply
//! as JSON that holds HTML to show. `hanoi grade` compiles the same for its own machine. Nothing
//! here is promised to other programs.

pub mod cell;
mod course;
mod lesson;
mod players;
mod playground;
pub mod python;
mod reply;
mod trouble;

pub use course::{ExerciseFacts, Lesson, LessonFacts};

use serde::Deserialize;

use hanoi_lab_core::check::Feedback;
use hanoi_lab_core::view::Judged;
use hanoi_lab_core::{Error, Result};
use reply::Reply;

#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "kebab-case")]
enum Request {
    Show(lesson::Show),
    Check(lesson::Check),
    Step(players::Choice),
    Play(players::Choice),
    Run(playground::Work),
    Replay(playground::Work),
}

/// Answers one request. `python` is absent until the page has loaded it.
pub fn respond(lessons: &[Lesson], python: Option<python::Interpreter>, request: &str) -> String {
    python::set_interpreter(python);
    let reply = answer(lessons, request).unwrap_or_else(|error| Reply::refusal(&error));
    serde_json::json!(reply).to_string()
}

/// Judges one exercise for `hanoi grade`. The JSON is `null` if that takes Python and there is none.
pub fn mark(lessons: &[Lesson], python: Option<python::Interpreter>, request: &str) -> String {
    python::set_interpreter(python);
    let check = serde_json::from_str::<lesson::Check>(request);
    let panel = match check.map(|check| check.judge(lessons)) {
        Ok(Ok(judged)) => judged.map(|(panel, _)| panel),
        _ => Some(Feedback::broken(&Error::new("it is only in the notebook")).panel()),
    };
    serde_json::json!(panel.map(Judged::from)).to_string()
}

fn answer(lessons: &[Lesson], request: &str) -> Result<Reply> {
    let request = serde_json::from_str(request).map_err(|cause| {
        Error::new(format!("this page's request is damaged: {cause}")).with_hint("reload the page")
    })?;
    match request {
        Request::Show(show) => show.reply(lessons),
        Request::Check(check) => check.reply(lessons),
        Request::Step(choice) => choice.stepper(),
        Request::Play(choice) => choice.game(),
        Request::Run(work) => work.run(),
        Request::Replay(work) => work.replay(),
    }
}
