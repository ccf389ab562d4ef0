//! Typed calls: `tower(2, 'A', 'C', 'B')`, `2 A C B`, `2ACB` or `n=2 source=A inter=C dest=B`.

use super::text::{is_digits, plain, words};
use crate::trace::role_named;
use crate::{Error, Result};

/// A call as words, in lower case. A value such as a list has several.
#[derive(Clone, Default)]
pub struct Call {
    function: Option<String>,
    values: Vec<Value>,
}

#[derive(Clone)]
struct Value {
    parameter: Option<String>,
    word: String,
}

impl Call {
    /// A real call: its function, if that is known, and each parameter's name and value.
    pub fn new(function: Option<&str>, arguments: &[(String, String)]) -> Self {
        let mut values = Vec::new();
        for (parameter, value) in arguments {
            let parameter = Some(parameter.to_lowercase()).filter(|name| !name.is_empty());
            values.extend(words(value).into_iter().map(|word| Value {
                parameter: parameter.clone(),
                word,
            }));
        }
        let function = function.map(str::to_lowercase);
        Self { function, values }
    }

    pub fn value_count(&self) -> usize {
        self.values.len()
    }

    /// Whether a typed call is the `real` one. Values with names may come in any order.
    pub fn matches(&self, real: &Self) -> bool {
        let mut values = self.values.clone();
        let place = |value: &Value| {
            let name = value.parameter.as_deref()?;
            let parameters = || real.values.iter().map(|real| real.parameter.as_deref());
            // A student may call `inter` the "spare".
            let role = role_named(name);
            (parameters().position(|real| real == Some(name))).or_else(|| {
                parameters().position(|real| role.is_some() && real.and_then(role_named) == role)
            })
        };
        if values.iter().all(|value| place(value).is_some()) {
            values.sort_by_key(place);
        }
        let names = self.function.as_ref().zip(real.function.as_ref());
        let wanted = real.values.iter().map(|value| &value.word);
        names.is_none_or(|(typed, real)| typed == real)
            && values.iter().map(|value| &value.word).eq(wanted)
    }
}

/// The calls in an answer, each written like one of the `examples`, which are real calls.
pub fn calls(answer: &str, examples: &[Call]) -> Result<Vec<Call>> {
    let text = plain(answer);
    let mut calls = Vec::new();
    if text.contains('(') {
        let mut depth = 0_u32;
        let ends_call = |character| {
            // A `)` with no `(` only numbers a list.
            depth =
                (depth + u32::from(character == '(')).saturating_sub(u32::from(character == ')'));
            character == ')' && depth == 0
        };
        let written: Vec<_> = text.split(ends_call).collect();
        if depth > 0 {
            return Err(Error::new("a closing parenthesis is missing"));
        }
        for (before, inside) in written.iter().filter_map(|call| call.split_once('(')) {
            // What stands before the function's name only joins the calls or numbers them.
            let name = before
                .rsplit(|c: char| !c.is_alphanumeric() && c != '_')
                .next();
            let name = name.filter(|name| name.starts_with(char::is_alphabetic));
            calls.push(Call {
                function: name.map(str::to_lowercase),
                values: values(inside, examples),
            });
        }
    } else {
        let lines = text.lines().map(without_bullet);
        let values: Vec<_> = lines.flat_map(|line| values(line, examples)).collect();
        let length = examples.first().map_or(1, Call::value_count).max(1);
        calls.extend(values.chunks(length).map(|values| Call {
            function: None,
            values: values.to_vec(),
        }));
    }
    // It is in the student's code, but traces show it as a move and not as a call.
    calls.retain(|call| call.function.as_deref() != Some("move_disk"));
    if calls.is_empty() {
        return Err(Error::new("I find no call in it"));
    }
    let is_named = |name: &String| {
        (examples.iter()).any(|real| real.function.as_ref().is_none_or(|real| real == name))
    };
    if let Some(name) = (calls.iter().flat_map(|call| &call.function)).find(|name| !is_named(name))
    {
        return Err(Error::new(format!("no function here is named \"{name}\"")));
    }
    if let Some(length) = simple_length(examples) {
        for value in calls.iter().flat_map(|call| &call.values) {
            if !is_simple(&value.word) {
                return Err(Error::new(format!("\"{}\" is not a value", value.word)));
            }
        }
        if calls.iter().any(|call| call.values.len() != length) {
            if text.contains("-1") || text.contains("- 1") {
                return Err(Error::new(
                    "it has a subtraction that you still need to calculate",
                ));
            }
            let values = crate::words::count(length as u64, "value");
            return Err(Error::new(format!("each call needs {values}")));
        }
    }
    Ok(calls)
}

/// A number, or a single letter.
fn is_simple(word: &str) -> bool {
    is_digits(word) || word.parse::<char>().is_ok_and(char::is_alphabetic)
}

/// How many values each call has, if all have as many and all are simple.
fn simple_length(examples: &[Call]) -> Option<usize> {
    let length = examples.first()?.values.len();
    let is_regular = |call: &Call| {
        call.values.len() == length && call.values.iter().all(|value| is_simple(&value.word))
    };
    examples.iter().all(is_regular).then_some(length)
}

fn without_bullet(line: &str) -> &str {
    let after_number = line
        .trim_start()
        .trim_start_matches(|c: char| c.is_ascii_digit());
    after_number.strip_prefix(['.', ')']).unwrap_or(line)
}

fn values(text: &str, examples: &[Call]) -> Vec<Value> {
    let is_function =
        |word: &String| (examples.iter()).any(|call| call.function.as_ref() == Some(word));
    let are_simple = simple_length(examples).is_some();
    let mut values: Vec<Value> = Vec::new();
    let mut parameter = None;
    let mut words = words(text).into_iter().peekable();
    while let Some(word) = words.next() {
        let is_naming = |next: &String| matches!(&**next, "=" | ":" | "is");
        if word.starts_with(char::is_alphabetic) && words.next_if(is_naming).is_some() {
            parameter = Some(word);
            continue;
        }
        let joins = matches!(&*word, "and" | "then" | "|" | ">" | "<" | "←")
            || are_simple && matches!(&*word, "-" | "/" | "." | "*" | ":");
        if joins || is_function(&word) {
            continue;
        }
        // `2ACB` is four values.
        let letters = word.trim_start_matches(|c: char| c.is_ascii_digit());
        let parts = if are_simple && letters.chars().all(|c| matches!(c, 'a'..='h')) {
            let digits = Some(&word[..word.len() - letters.len()]).filter(|text| !text.is_empty());
            let letters = letters.chars().map(String::from);
            digits
                .map(str::to_owned)
                .into_iter()
                .chain(letters)
                .collect()
        } else {
            vec![word]
        };
        for word in parts {
            let parameter = parameter.clone();
            values.push(Value { parameter, word });
        }
        if are_simple {
            parameter = None;
        }
    }
    values
}
