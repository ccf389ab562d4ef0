//! The recursions that are built in. `assets/` has the code that students read, in each language,
//! and a test runs that code and compares its calls with these.

use std::collections::HashMap;
use std::fmt::Debug;

use serde_json::Value;

use crate::source::suggest;
use hanoi_lab_core::trace::{Builder, EndedCall, FunctionId, Language, RunEvent};
use hanoi_lab_core::{Error, Result, Trace};

const NAMES: [&str; 5] = [
    "factorial",
    "fib",
    "fibonacci",
    "binary_search",
    "merge_sort",
];
/// The results of these still fit the 64 bits of the code that is shown.
const LARGEST_FACTORIAL: i64 = 20;
const LARGEST_FIB: i64 = 90;
const LONGEST_LIST: usize = 1000;

/// The code of the function `name`, which [`trace`] has accepted.
pub fn code(name: &str, language: Language) -> String {
    let file = match language {
        Language::Python => include_str!("assets/recursions.py.txt"),
        Language::Java => include_str!("assets/recursions.java.txt"),
        Language::C => include_str!("assets/recursions.c.txt"),
        Language::Cpp => include_str!("assets/recursions.cpp.txt"),
        Language::JavaScript => include_str!("assets/recursions.js.txt"),
        _ => include_str!("assets/recursions.rs.txt"),
    };
    let mut file = file.replace("\r\n", "\n");
    if name == "fibonacci" {
        file = file.replace("fib(", "fibonacci(");
    }
    let heading = format!(" {name}(");
    let function = file.split("\n\n").find(|text| text.contains(&heading));
    function.unwrap_or_default().trim_end().to_owned()
}

/// The run of a call such as `fib(5)`.
pub fn trace(call: &str) -> Result<Trace> {
    let (name, rest) = call.split_once('(').unwrap_or((call, ""));
    let name = name.trim();
    let inside = rest.trim_end().strip_suffix(')');
    let args = inside.and_then(|inside| serde_json::from_str(&format!("[{inside}]")).ok());
    let args: Vec<Value> = args.unwrap_or_default();
    let refusal = |needs: &str, example: &str| {
        Error::new(format!("cannot run `{call}`: `{name}` takes {needs}"))
            .with_hint(format!("write a call such as `{name}({example})`"))
    };
    let size = |largest: i64| {
        let n = args.first().and_then(Value::as_i64);
        n.filter(|n| args.len() == 1 && (0..=largest).contains(n))
            .ok_or_else(|| refusal(&format!("one whole number from 0 to {largest}"), "4"))
    };
    let list = format!("list of up to {LONGEST_LIST} whole numbers of up to 9 digits");
    match name {
        "factorial" => {
            let n = size(LARGEST_FACTORIAL)?;
            record(name, &["n"], |calls| factorial(calls, n))
        }
        "fib" | "fibonacci" => {
            let n = size(LARGEST_FIB)?;
            record(name, &["n"], |calls| fib(calls, n))
        }
        "binary_search" => {
            let (items, target, range) = search_args(&args).ok_or_else(|| {
                let needs =
                    format!("a sorted {list}, a target, and perhaps two places in the list");
                refusal(&needs, "[2, 5, 8], 5")
            })?;
            let params = ["items", "target", "low", "high"];
            record(name, &params, |calls| {
                binary_search(calls, &items, target, range)
            })
        }
        "merge_sort" => {
            let items = args.first().and_then(numbers).filter(|_| args.len() == 1);
            let items = items.ok_or_else(|| refusal(&format!("one {list}"), "[8, 2, 5]"))?;
            record(name, &["items"], |calls| merge_sort(calls, &items))
        }
        _ => Err(
            Error::new(format!("no built-in recursion is called `{name}`")).with_hint(format!(
                "{}; for a function of your own, add `file=\"mine.py\"`",
                suggest(name, &NAMES)
            )),
        ),
    }
}

fn number(value: &Value) -> Option<i64> {
    value.as_i64().filter(|n| n.unsigned_abs() < 1_000_000_000)
}

fn numbers(list: &Value) -> Option<Vec<i64>> {
    let items = list.as_array().filter(|items| items.len() <= LONGEST_LIST);
    items?.iter().map(number).collect()
}

/// The list, the target, and the first and last places to look in.
fn search_args(args: &[Value]) -> Option<(Vec<i64>, i64, [i64; 2])> {
    let items = numbers(args.first()?).filter(|items| items.is_sorted())?;
    let last = items.len() as i64 - 1;
    let [low, high] = match args {
        [_, _] => [0, last],
        [_, _, low, high] => [number(low)?, number(high)?],
        _ => return None,
    };
    (low >= 0 && high <= last).then_some((items, number(&args[1])?, [low, high]))
}

/// Reports the calls of one function. A repeated call is not run again.
struct Calls<T> {
    builder: Builder,
    function: FunctionId,
    ended: HashMap<Vec<String>, (EndedCall, T)>,
}

impl<T: Clone + Debug> Calls<T> {
    fn call(&mut self, args: &[&dyn Debug], body: impl FnOnce(&mut Self) -> T) -> T {
        let args: Vec<String> = args.iter().map(|arg| format!("{arg:?}")).collect();
        if let Some((call, result)) = self.ended.get(&args) {
            self.builder.push(RunEvent::Repeat(*call));
            return result.clone();
        }
        self.builder.push(RunEvent::Enter {
            function: self.function,
            args: args.clone(),
        });
        let value = body(self);
        let result = Some(format!("{value:?}"));
        self.builder.push(RunEvent::Leave { result });
        if let Some(call) = self.builder.last_ended() {
            self.ended.insert(args, (call, value.clone()));
        }
        value
    }
}

fn record<T>(name: &str, params: &[&str], run: impl FnOnce(&mut Calls<T>) -> T) -> Result<Trace> {
    let mut builder = Builder::keeping_long_text();
    let function = builder.define(name, params.iter().copied(), &code(name, Language::Rust));
    let mut calls = Calls {
        builder,
        function,
        ended: HashMap::new(),
    };
    run(&mut calls);
    calls.builder.finish(name)
}

fn factorial(calls: &mut Calls<i64>, n: i64) -> i64 {
    calls.call(&[&n], |calls| match n {
        ..=1 => 1,
        _ => n * factorial(calls, n - 1),
    })
}

fn fib(calls: &mut Calls<i64>, n: i64) -> i64 {
    calls.call(&[&n], |calls| match n {
        ..2 => n,
        _ => fib(calls, n - 1) + fib(calls, n - 2),
    })
}

fn binary_search(calls: &mut Calls<i64>, items: &[i64], target: i64, [low, high]: [i64; 2]) -> i64 {
    calls.call(&[&items, &target, &low, &high], |calls| {
        if low > high {
            return -1;
        }
        let middle = (low + high) / 2;
        match items[middle as usize] {
            found if found == target => middle,
            found if found < target => binary_search(calls, items, target, [middle + 1, high]),
            _ => binary_search(calls, items, target, [low, middle - 1]),
        }
    })
}

fn merge_sort(calls: &mut Calls<Vec<i64>>, items: &[i64]) -> Vec<i64> {
    calls.call(&[&items], |calls| {
        if items.len() <= 1 {
            return items.to_vec();
        }
        let (left, right) = items.split_at(items.len() / 2);
        let mut merged = [merge_sort(calls, left), merge_sort(calls, right)].concat();
        merged.sort();
        merged
    })
}
