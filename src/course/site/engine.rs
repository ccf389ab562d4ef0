//! The lessons' Rust, as a crate to compile to WebAssembly.
//!
//! A lesson becomes one function, in which each cell opens a block inside the last. So a cell sees
//! the items and variables of those above it, as in a notebook. Each stands at the line that it has
//! in the lesson's source, so that the compiler's errors point there.

use std::fmt::Write;

use hanoi_lab_web::{ExerciseFacts, LessonFacts};
use serde_json::json;

use super::Files;
use super::plan::{Output, Plan, has_python};
use crate::course::code::{self, Function};
use crate::course::lesson::{Cell, CellKind, Exercise};

const OPENING: &str = "use hanoi::prelude::*; use hanoi_lab_web::cell::Plain as _; \
    pub fn run(__wanted: &hanoi_lab_web::cell::Wanted) -> hanoi_lab_web::cell::Ran {";

pub(super) fn source(lessons: &[Plan]) -> Files {
    let mut files = Files::new();
    let mut add = |name: &str, text: &str| files.insert(name.to_owned(), text.into());
    add("Cargo.toml", include_str!("assets/engine.toml"));
    add("src/lib.rs", include_str!("assets/engine.rs"));
    let mut modules = include_str!("assets/printing.rs").to_owned();
    let mut list = String::new();
    for (place, plan) in lessons.iter().enumerate() {
        let name = &plan.lesson.name;
        let file = format!("{name}.md");
        let facts = json!(facts(plan)).to_string();
        add(&format!("src/{file}"), &module(plan));
        let _ = writeln!(modules, "#[path = {file:?}] mod lesson{place};");
        let _ = writeln!(
            list,
            "hanoi_lab_web::Lesson {{ name: {name:?}, facts: {facts:?}, run: lesson{place}::run }},"
        );
    }
    let all = format!("{modules}static LESSONS: &[hanoi_lab_web::Lesson] = &[\n{list}];\n");
    add("src/lessons.rs", &all);
    files
}

fn facts(plan: &Plan) -> LessonFacts {
    let mut facts = LessonFacts {
        run_python: plan.run_python.clone(),
        ..LessonFacts::default()
    };
    for (place, cell) in plan.lesson.cells.iter().enumerate() {
        let python = cell.on_page.python.clone();
        let CellKind::Exercise(number) = cell.kind else {
            facts.python.extend(python.map(|text| (place, text)));
            continue;
        };
        let exercise = &plan.lesson.exercises[number];
        facts.exercises.push(ExerciseFacts {
            id: exercise.id.clone(),
            title: exercise.title(),
            cell: place,
            question: exercise.question.clone(),
            hints: exercise.hints.clone(),
            starter: python,
            function: exercise.asked_for().map(|function| function.name),
            asks_about: plan.asks_about[number].clone(),
        });
    }
    facts
}

fn module(plan: &Plan) -> String {
    let mut text = OPENING.to_owned();
    let mut depth = 1;
    for (place, cell) in plan.lesson.cells.iter().enumerate() {
        let code = match cell.kind {
            CellKind::Code => given(place, cell, plan.outputs[&place]),
            CellKind::Exercise(number) => {
                exercise(plan, number, cell, &plan.lesson.exercises[number])
            }
            _ => continue,
        };
        let lines = text.matches('\n').count();
        text += &"\n".repeat(cell.line.saturating_sub(lines));
        let _ = write!(text, "{{ {code}");
        depth += 1;
    }
    text + "\nOk(None)" + &"}".repeat(depth)
}

/// `rust` with each function changed by `change`.
fn with_functions(rust: &str, change: impl Fn(&Function) -> String) -> String {
    let mut text = rust.to_owned();
    for function in code::functions(rust).iter().rev() {
        text.replace_range(function.at.clone(), &change(function));
    }
    text
}

fn given(place: usize, cell: &Cell, output: Output) -> String {
    let either = |function: &Function| match function.is_traced && has_python(cell, function) {
        true => in_either_language(function, Some(&function.text)),
        false => function.text.clone(),
    };
    if cell.tags.contains(&"raises-exception") {
        return String::new();
    }
    if output == Output::OnlyInJupyter {
        return code::functions(&cell.text).iter().map(either).collect();
    }
    let value = code::last_expression(&cell.text);
    let before = with_functions(&cell.text[..cell.text.len() - value.len()], either);
    format!(
        "__wanted.begin({place}); {before} if __wanted.cell == Some({place}) {{ ({{ {}\n}})\
         .evcxr_display(); return Ok(None); }}",
        with_controls(value, cell)
    )
}

fn with_controls(value: &str, cell: &Cell) -> String {
    let mut text = value.to_owned();
    for token in code::tokens(value).into_iter().rev() {
        let mut controls = cell.on_page.controls.iter().enumerate();
        let Some((number, control)) = controls.find(|(_, it)| it.literal == token.text) else {
            continue;
        };
        let typed = format!("__wanted.text({number})");
        let chosen = match control.range.clone() {
            None => typed,
            // A literal takes whatever type its place needs, as the lesson's own did.
            Some(range) => {
                let arms: String = range.map(|n| format!("Ok({n}) => {n}, ")).collect();
                format!(
                    "(match {typed}.parse::<u32>() {{ {arms}_ => {} }})",
                    token.text
                )
            }
        };
        text.replace_range(token.at, &chosen);
    }
    text
}

fn exercise(plan: &Plan, number: usize, cell: &Cell, exercise: &Exercise) -> String {
    // A solution is left out unless a typed answer is checked against it, and then its text is.
    let solution = |function: &Function| {
        let is_needed = plan
            .asks_about
            .iter()
            .flatten()
            .any(|it| *it == function.name);
        let start = function.text.find(&function.signature).unwrap_or(0);
        let secret = format!("#[hanoi_lab_macros::secret] {}", &function.text[start..]);
        let body = is_needed.then_some(secret);
        match (has_python(cell, function), body) {
            (true, body) => in_either_language(function, body.as_deref()),
            (false, Some(body)) => body,
            (false, None) => format!("{} {{ unimplemented!() }}", function.signature),
        }
    };
    let functions = match exercise.asked_for() {
        Some(_) => with_functions(&exercise.solution, solution),
        None => String::new(),
    };
    format!(
        "{functions}\nif __wanted.exercise == Some({number}) {{ use hanoi::prelude::*; \
         let answer = __wanted.answer; return Ok(Some({{ {}\n}})); }}",
        exercise.check
    )
}

/// A function that calls its Python form while Python is in use, and otherwise `rust`.
fn in_either_language(function: &Function, rust: Option<&str>) -> String {
    let Function {
        name, signature, ..
    } = function;
    let names = parameters(signature);
    let values: String = (names.iter().map(|it| format!("serde_json::json!({it}), "))).collect();
    let python = format!("hanoi_lab_web::python::call({name:?}, &[{values}])");
    match rust {
        None => format!("{signature} {{ {python} }}"),
        Some(rust) => format!(
            "{signature} {{ if hanoi_lab_web::python::is_in_use() {{ return {python}; }} \
             {rust} {name}({}) }}",
            names.join(", ")
        ),
    }
}

fn parameters(signature: &str) -> Vec<&str> {
    let tokens = code::tokens(signature);
    let mut depth = 0;
    let names = tokens.windows(3).filter(|three| {
        depth += three[0].depth_change();
        let is_first = matches!(three[0].text, "(" | "," | "mut");
        depth == 1 && is_first && three[1].is_name() && three[2].text == ":"
    });
    names.map(|three| three[1].text).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn parameters_are_told_from_their_types() {
        let signature = "fn f(mut a: Vec<(u8, u8)>, b: &[std::primitive::u8]) -> (u8, u8)";
        assert_eq!(parameters(signature), ["a", "b"]);
    }

    #[test]
    fn a_solution_is_compiled_only_if_a_typed_answer_needs_it() {
        let lessons = crate::course::lessons(crate::course::Form::Student).unwrap();
        let site = super::super::Site::new(&lessons, Vec::new(), Default::default()).unwrap();
        let source = site.engine_source();
        let text = |name: &str| String::from_utf8_lossy(&source[&format!("src/{name}.md")]);
        assert!(!text("03-your-solver").contains("one(source, dest, inter)"));
        assert!(text("08-beyond").contains("secret] fn fib("));
        assert_eq!(site.warnings().count(), 0);
    }
}
