//! Functions that give the solver's code, in the language that the teacher has asked for.

use std::sync::Arc;

use tera::{Tera, Value};

use super::args::{Args, function};
use super::expansion::Expansion;
use super::runs::run;
use crate::runs::recursions;
use crate::source::suggest;
use hanoi_lab_core::check::{Translation, translate};
use hanoi_lab_core::solvers::puzzle;
use hanoi_lab_core::trace::Language;
use hanoi_lab_core::{Error, Result, Trace};

/// The name of each line of the classic solver, as it is in Rust.
const LINES: [&str; 9] = [
    "heading",
    "test",
    "base move",
    "return",
    "base end",
    "first call",
    "move",
    "second call",
    "end",
];

pub(super) fn register(tera: &mut Tera, expansion: &Arc<Expansion>) {
    let known = &["puzzle", "run", "mistake", "language"];
    function(tera, expansion, "code", known, code);
    function(tera, expansion, "language", &["run"], |expansion, args| {
        Ok(language(expansion, args)?.to_string().into())
    });
    function(tera, expansion, "fence", &["run"], |expansion, args| {
        Ok(language(expansion, args)?.id().into())
    });
    function(tera, expansion, "line", &["of"], line);
}

fn code(expansion: &Expansion, args: &Args) -> Result<Value> {
    let run = run(expansion, args)?;
    let language = language(expansion, args)?;
    let lines = if run.is_built_in {
        vec![recursions::code(&run.function(run.trace.root()), language)]
    } else if args.has("run")? {
        listing(&run.trace).0
    } else {
        listing(&translate(&run.trace, language)?).0
    };
    Ok(lines.join("\n").into())
}

/// The language of the teacher's program, or the one that a call names, or that of the whole sheet.
fn language(expansion: &Expansion, args: &Args) -> Result<Language> {
    let named = args.parsed("language")?;
    let given = args.has("run")?.then(|| run(expansion, args)).transpose()?;
    let Some(program) = given.filter(|run| !run.is_built_in) else {
        return Ok(named.unwrap_or_else(|| expansion.language()));
    };
    let own = program.trace.data().about.language;
    if named.is_some_and(|named| named != own) {
        return Err(Error::new(format!("this run is of a program in {own}"))
            .with_hint("remove `language`; only the built-in code comes in other languages"));
    }
    Ok(own)
}

fn line(expansion: &Expansion, args: &Args) -> Result<Value> {
    let name: &str = args.need("of")?;
    let (rust, _) = (1..)
        .zip(LINES)
        .find(|&(_, known)| known == name)
        .ok_or_else(|| {
            Error::new(format!("the solver has no line called `{name}`"))
                .with_hint(suggest(name, &LINES))
        })?;
    let classic = puzzle(1).solve()?.trace()?;
    let source = &classic.function_of(classic.root()).source;
    let translation = Translation::new(source, expansion.language());
    Ok(translation.line(rust).into())
}

/// The lines of every function that ran, and how many lines stand before each function.
pub(super) fn listing(trace: &Trace) -> (Vec<String>, Vec<usize>) {
    let mut lines = Vec::new();
    let mut offsets = Vec::new();
    for function in &trace.data().functions {
        if !lines.is_empty() {
            lines.push(String::new());
        }
        offsets.push(lines.len());
        lines.extend(function.source.lines().map(str::to_owned));
    }
    (lines, offsets)
}
