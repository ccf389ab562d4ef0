//! The compiler's errors that beginners meet, each as one plain sentence.

use std::ops::Range;

use super::diagnostic::{Diagnostic, Help, Label};
use super::{Edit, Problem};
use crate::check::sentence;
use crate::course::code::{self, Function};

/// Names that other languages have, and what Rust has in their place.
const FOREIGN_NAMES: [(&str, &str); 7] = [
    ("len", "For the length of a list, write `list.len()`."),
    (
        "range",
        "For the numbers from 0 up to but not including `n`, write `0..n`.",
    ),
    ("pow", "For 2 to the power of `n`, write `2_u64.pow(n)`."),
    ("Math", "For 2 to the power of `n`, write `2_u64.pow(n)`."),
    ("int", "A whole number, 0 or more, is a `u32`."),
    ("long", "A large whole number, 0 or more, is a `u64`."),
    (
        "pass",
        "To do nothing, write nothing. To end the call, write `return;`.",
    ),
];

pub(super) fn problem(cell: &str, error: &Diagnostic, known: &[Function]) -> Problem {
    let here = |sentence: String| Problem::new(sentence, error.place());
    let written = error.place().map_or("", |at| &cell[at]);
    let mut problem = match &*error.code {
        _ if error.is_syntax => syntax(cell, error),
        "E0425" | "E0412" | "E0433" if !written.is_empty() => unknown_name(cell, error, known),
        "E0061" => here(wrong_count(written, error)),
        "E0308" => mismatch(cell, error).unwrap_or_else(|| here(as_written(error))),
        "E0317" => here("This `if` gives a value in some cases, but not in all.".to_owned())
            .advising("Add an `else`, or a last line with the value for the other cases."),
        "E0069" => here("This function returns a value, so `return` needs one.".to_owned())
            .advising("Write the value after it, as in `return 0;`."),
        "E0384" | "E0594" => here(
            "This name is given a new value, so it needs `mut` where it first appears.".to_owned(),
        ),
        "unconditional_recursion" => {
            here("This function calls itself every time, so it can never end.".to_owned())
                .advising("It needs a base case: an `if` that returns before the call.")
        }
        _ => here(as_written(error)),
    };
    if error.code == "E0061" || error.message.contains("arguments to this function") {
        let own = code::functions(cell);
        if let Some(called) = own.iter().chain(known).find(|each| each.name == written) {
            (problem.advice).get_or_insert(format!("It is defined as `{}`.", called.signature));
        }
    }
    let quotes_a_peg = |edit: &Edit| matches!(&*edit.text, "'A'" | "'C'");
    let has_source = |function: &Function| function.signature.contains("source");
    if problem.edits.iter().any(quotes_a_peg) && code::functions(cell).iter().any(has_source) {
        problem.advice = Some(
            "But a letter is always the same peg. You probably need a parameter, such as `source`, \
             which has no quotes."
                .to_owned(),
        );
    }
    let adds_mut = |help: &Help| help.edits.iter().any(|edit| edit.text.starts_with("mut "));
    let is_sure = |help: &&Help| help.is_sure && !help.edits.is_empty() || adds_mut(help);
    let is_unhelpful = problem.edits.is_empty() && problem.advice.is_none();
    if let Some(help) = error.helps.iter().find(is_sure).filter(|_| is_unhelpful) {
        // The place to change may not be the place where the error shows.
        let first = &help.edits[0].at;
        if Some(code::line_at(cell, first.start)) != problem.line(cell) {
            problem.at = Some(first.clone());
        }
        problem.edits = help.edits.clone();
    }
    problem
}

/// The compiler's own words. The errors that Hanoi Lab itself raises are plain already.
fn as_written(error: &Diagnostic) -> String {
    let first_line = error.message.lines().next().unwrap_or_default();
    sentence(first_line.trim_end_matches('.'))
}

fn syntax(cell: &str, error: &Diagnostic) -> Problem {
    let labelled = |text: &str| error.labels.iter().rfind(|label| label.text.contains(text));
    let message = &error.message;
    if message.starts_with("unexpected closing delimiter") {
        let bracket = error.place().map_or("}", |at| &cell[at]);
        return Problem::new(
            format!("This `{bracket}` has nothing to close."),
            error.place(),
        )
        .advising("Remove it, or add the opening bracket that is missing above it.");
    }
    if let Some(unclosed) = labelled("unclosed delimiter") {
        // rustc tells by the indents which one it is likely to be.
        let likely = labelled("might not be properly closed").unwrap_or(unclosed);
        let start = likely.at.start;
        let (open, close) = match cell[start..].chars().next() {
            Some('(') => ('(', ')'),
            Some('[') => ('[', ']'),
            _ => ('{', '}'),
        };
        let sentence = format!("This `{open}` is never closed: a `{close}` is missing after it.");
        let problem = Problem::new(sentence, Some(start..cell.ceil_char_boundary(start + 1)));
        return match open {
            '{' => problem.advising(
                "Look first at each `if`: it needs its own `}`, right after the lines that \
                 it controls.",
            ),
            _ => problem,
        };
    }
    let mut edits = error.helps.iter().filter_map(|help| help.edits.first());
    if let Some(edit) = edits.find(|edit| edit.text == ";" && edit.at.is_empty()) {
        let at = edit.at.clone();
        return Problem::new("This line needs a `;` at its end.", Some(at.clone()))
            .editing(at, ";");
    }
    // Inside brackets, a value has come where the one before it should have ended.
    let is_value = |at: &Range<usize>| {
        cell[at.start..].starts_with(|c: char| c.is_alphanumeric() || c == '\'')
    };
    if let Some(at) = error.place().filter(is_value)
        && message.starts_with("expected one of")
        && message.contains("`)`")
        && message.contains("`,`")
    {
        let end = cell[..at.start].trim_end().len();
        return Problem::new("A `,` is missing before this.", Some(at)).editing(end..end, ",");
    }
    if message.starts_with("expected `{`") {
        return Problem::new("A `{` is missing here.", error.place()).advising(
            "The code after an `if` or an `else` must be in braces, as in `if n == 99 { return; \
             }`.",
        );
    }
    // A letter that lacks its second quote is taken for the label of a loop.
    if message.starts_with("unterminated") || message.contains("after a label") {
        return Problem::new(
            "A quote or a comment begins here, and never ends.",
            error.place(),
        )
        .advising("One letter is written like `'A'`, and text like `\"AB AC\"`.");
    }
    Problem::new("Rust cannot read this line.", error.place())
        .advising(format!("The compiler says: {message}."))
}

fn unknown_name(cell: &str, error: &Diagnostic, known: &[Function]) -> Problem {
    let at = error.place().unwrap_or_default();
    let name = &cell[at.clone()];
    let problem = Problem::new(
        format!("Rust does not know the name `{name}`."),
        Some(at.clone()),
    );
    if matches!(name, "A" | "B" | "C") {
        return Problem::new("A peg's letter needs single quotes.", Some(at.clone()))
            .editing(at, format!("'{name}'"));
    }
    if name.chars().all(|letter| matches!(letter, 'A'..='C')) {
        return Problem::new("Text needs double quotes.", Some(at.clone()))
            .editing(at, format!("\"{name}\""));
    }
    if let Some((_, advice)) = FOREIGN_NAMES.iter().find(|(foreign, _)| *foreign == name) {
        return problem.advising(*advice);
    }
    let after = cell[at.end..].trim_start();
    if after.starts_with('=') && !after.starts_with("==") {
        return Problem::new("A new name needs `let` in front of it.", Some(at.clone()))
            .editing(at.start..at.start, "let ");
    }
    // rustc also offers names from its library, which only look alike.
    let mut familiar = code::names(cell);
    familiar.extend(known.iter().map(|function| function.name.clone()));
    familiar.insert("move_disk".to_owned());
    let offered = error.helps.iter().flat_map(|help| &help.edits);
    match offered
        .map(|edit| &edit.text)
        .find(|text| name.len() > 2 && familiar.contains(*text))
    {
        Some(similar) => problem.advising(format!("Did you mean `{similar}`?")),
        None => problem.advising(
            "Check its spelling. If a cell above defines it, run that cell first, and then this \
             one.",
        ),
    }
}

/// rustc's message has the two numbers, and nothing else does.
fn wrong_count(function: &str, error: &Diagnostic) -> String {
    let words = error.message.split(' ');
    match words
        .filter_map(|word| word.parse::<u32>().ok())
        .collect::<Vec<_>>()[..]
    {
        [needed, given] => {
            let values = crate::words::count(needed, "value");
            format!("`{function}` needs {values}, but this call gives it {given}.")
        }
        _ => as_written(error),
    }
}

/// The two types in a label such as "expected `u64`, found `u32`".
fn types(label: &Label) -> Option<(&str, &str)> {
    let (expected, found) = label
        .text
        .strip_prefix("expected ")?
        .split_once(", found ")?;
    Some((expected.trim_matches('`'), found.trim_matches('`')))
}

fn is_number(kind: &str) -> bool {
    let bits = kind.strip_prefix(['u', 'i']);
    bits.is_some_and(|bits| bits == "size" || bits.parse::<u8>().is_ok())
}

fn described(kind: &str) -> String {
    match kind {
        "char" => "one letter, like `'A'`".to_owned(),
        "&str" | "String" => "text".to_owned(),
        "bool" => "a test that is true or false, like `n == 1`".to_owned(),
        "integer" => "a whole number".to_owned(),
        "floating-point number" => "a number with a decimal point".to_owned(),
        _ if is_number(kind) => format!("a whole number (`{kind}`)"),
        _ => format!("`{kind}`"),
    }
}

fn mismatch(cell: &str, error: &Diagnostic) -> Option<Problem> {
    let (label, pair) = (error.labels.iter()).find_map(|label| Some((label, types(label)?)))?;
    let here = |sentence: &str| Problem::new(sentence, Some(label.at.clone()));
    let written = &cell[label.at.clone()];
    let requoted = |sentence: &str, quote: char| {
        let alike = error
            .labels
            .iter()
            .filter(|other| types(other) == Some(pair));
        alike.fold(here(sentence), |problem, other| {
            let inside = cell[other.at.clone()].trim_matches(['"', '\'']);
            problem.editing(other.at.clone(), format!("{quote}{inside}{quote}"))
        })
    };
    Some(match pair {
        ("char", "&str") if written.starts_with('"') && written.chars().count() == 3 => requoted(
            "One letter, such as a peg, needs single quotes, not double.",
            '\'',
        ),
        ("&str", "char") if written.starts_with('\'') => {
            requoted("Text needs double quotes, not single.", '"')
        }
        (_, "()")
            if error
                .helps
                .iter()
                .any(|help| help.message.contains("semicolon")) =>
        {
            here("The last line returns the function's value, so it must have no `;`.")
        }
        (expected, "()") => here(&format!(
            "Rust needs {} here, but gets nothing.",
            described(expected)
        ))
        .advising(
            "Every path through the function must end by returning a value, as in `return 0;`.",
        ),
        ("()", _) if !written.contains('\n') => {
            let needs = match cell.contains("->") {
                true => "",
                false => {
                    " The function's first line must then end with its type, such as `-> u64`."
                }
            };
            here("This value is calculated, but not used.")
                .advising(format!("To return it, write `return {written};`.{needs}"))
        }
        (expected, found) if is_number(expected) && is_number(found) => {
            let problem = here(&format!(
                "Rust needs a `{expected}` here, but this is a `{found}`, another kind of whole \
                 number."
            ));
            match code::tokens(written).len() {
                1 => problem.editing(label.at.clone(), format!("{written} as {expected}")),
                _ => problem
                    .advising("To change a `u32` such as `n` into a `u64`, write `n as u64`."),
            }
        }
        (expected, found) => here(&format!(
            "Rust needs {} here, but this is {}.",
            described(expected),
            described(found)
        )),
    })
}
