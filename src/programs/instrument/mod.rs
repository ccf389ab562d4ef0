//! Making a copy of a program that reports its calls, for each language but Python.
//!
//! tree-sitter parses the program, and `walk` writes it out again with calls of the language's
//! tracer added. No line is added or removed, so every line keeps its number.

mod c;
mod java;
mod javascript;
mod rust;
mod syntax;
mod walk;

pub(crate) use java::JavaStart;
pub(super) use walk::{Detail, Instrumented};

use self::syntax::{Syntax, parse};
use crate::trace::Language;

fn syntax(language: Language) -> Option<&'static dyn Syntax> {
    match language {
        Language::C => Some(&c::C { is_cpp: false }),
        Language::Cpp => Some(&c::C { is_cpp: true }),
        Language::Java => Some(&java::Java),
        Language::JavaScript => Some(&javascript::JavaScript),
        Language::Rust => Some(&rust::Rust),
        _ => None,
    }
}

pub(super) fn instrument(language: Language, source: &str, detail: Detail) -> Instrumented {
    match syntax(language).filter(|_| detail != Detail::Nothing) {
        Some(syntax) => walk::instrument(syntax, source, detail),
        None => Instrumented {
            text: source.to_owned(),
            functions: Vec::new(),
        },
    }
}

/// The program with `call` in place of its main part. Python's tracer does this for itself.
pub(super) fn with_call(language: Language, source: &str, call: &str) -> String {
    let call = call.replace(['\r', '\n'], " ");
    syntax(language).map_or_else(
        || source.to_owned(),
        |syntax| {
            let tree = parse(syntax, source);
            syntax.with_call(tree.root_node(), source, call.trim().trim_end_matches(';'))
        },
    )
}

/// Whether the program has a place to start. One that runs from its top always has.
pub(super) fn has_main(language: Language, source: &str) -> bool {
    let Some(syntax) = syntax(language).filter(|_| language != Language::JavaScript) else {
        return true;
    };
    let tree = parse(syntax, source);
    // A parser may not follow very old C, but it still finds the word.
    syntax::descendants(tree.root_node()).any(|node| &source[node.byte_range()] == "main")
}

/// Whether a JavaScript program has `import` or `export`.
pub(super) fn is_module(source: &str) -> bool {
    javascript::is_module(parse(&javascript::JavaScript, source).root_node())
}
