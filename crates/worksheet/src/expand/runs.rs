//! `run()`, and how the other functions take what it gives.

use std::sync::Arc;

use serde::Serialize;
use tera::{Kwargs, State, Tera, Value};

use super::args::{Args, function};
use super::expansion::Expansion;
use super::facts::{trace, value};
use super::output::without_stamps;
use crate::runs::{Run, RunRequest};
use hanoi_lab_core::trace::parts::CallId;
use hanoi_lab_core::{Error, Result};

/// Different runs in one version. A program may take seconds to compile.
const RUN_LIMIT: usize = 100;

pub(super) fn register(tera: &mut Tera, expansion: &Arc<Expansion>) {
    let known = &["call", "file", "trace", "input"];
    function(tera, expansion, "run", known, describe);
    tera.register_filter("as_code", |text: &Value, _: Kwargs, _: &State| {
        as_code(&without_stamps(&text.to_string()))
    });
}

/// Markdown that prints `text` as it is, whatever backticks it holds.
fn as_code(text: &str) -> String {
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest + 1);
    let gap = if longest > 0 || text.is_empty() {
        " "
    } else {
        ""
    };
    format!("{fence}{gap}{text}{gap}{fence}")
}

fn describe(expansion: &Expansion, args: &Args) -> Result<Value> {
    #[derive(Serialize)]
    struct Facts {
        text: String,
        function: String,
        result: Option<Returned>,
        calls: u128,
        depth: usize,
        count: u128,
        shared: Vec<String>,
        /// From which the other functions find the run again.
        request: RunRequest,
    }
    let text = |name| Ok::<_, Error>(args.get::<&str>(name)?.map(str::to_owned));
    let request = RunRequest {
        file: text("file")?.or(text("trace")?),
        call: text("call")?,
        input: args.get::<&Value>("input")?.map(Value::to_string),
    };
    let run = find(expansion, &request)?;
    let root = run.trace.root();
    value(&Facts {
        text: run.label(root),
        function: run.function(root),
        result: Returned::by(&run, root),
        calls: run.trace.call_count(),
        depth: run.trace.depth(),
        count: run.trace.move_count(),
        shared: run.shared(),
        request,
    })
}

fn find(expansion: &Expansion, request: &RunRequest) -> Result<Arc<Run>> {
    let mut gathered = expansion.gathered();
    gathered.runs.insert(request.clone());
    if gathered.runs.len() > RUN_LIMIT {
        return Err(
            Error::new(format!("there are over {RUN_LIMIT} different runs"))
                .with_hint("check the range of each loop"),
        );
    }
    drop(gathered);
    let assets = &expansion.assets;
    assets.runs.get(&assets.folder, request)
}

/// The argument `run`, or else the run of the argument `puzzle`.
pub(super) fn run(expansion: &Expansion, args: &Args) -> Result<Arc<Run>> {
    let Some(given) = args.get::<&Value>("run")? else {
        if !args.has("puzzle")? {
            return Err(Error::new("the argument `puzzle` is missing")
                .with_hint("add `puzzle=...` or `run=...` between the brackets"));
        }
        return Ok(Arc::new(Run::of_solver(trace(args)?)));
    };
    if args.has("puzzle")? || args.has("mistake")? {
        return Err(Error::new("`run` does not go with `puzzle` or `mistake`")
            .with_hint("keep one of them"));
    }
    let request = given.get_from_path("request").ok_or_else(|| {
        Error::new(format!("`{given}` is not a run")).with_hint(
            "make one first, as in `[% set r = run(call=\"fib(5)\") %]`, and pass `run=r`",
        )
    })?;
    let field = |name| Some(request.get_from_path(name)?.as_str()?.to_owned());
    let request = RunRequest {
        file: field("file"),
        call: field("call"),
        input: field("input"),
    };
    find(expansion, &request)
}

/// What a call returns. An activity can calculate with a whole number.
#[derive(Serialize)]
#[serde(untagged)]
pub(super) enum Returned {
    Number(i128),
    Text(String),
}

impl Returned {
    pub(super) fn by(run: &Run, id: CallId) -> Option<Self> {
        let text = run.result(id)?;
        let number = text.parse().ok().filter(|n: &i128| n.to_string() == text);
        Some(number.map_or(Self::Text(text), Self::Number))
    }
}
