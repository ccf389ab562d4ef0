//! A trace, with its calls written as a sheet shows them.

use hanoi_lab_core::Trace;
use hanoi_lab_core::trace::parts::CallId;

/// A value of more characters than this would fill a box of the tree.
const SHORT_VALUE: usize = 12;

pub struct Run {
    pub trace: Trace,
    /// A list or a long text that every call gets unchanged. A call shows only its name.
    shared: Vec<(String, String)>,
    /// Whether it is one of the built-in recursions, whose code comes in every language.
    pub is_built_in: bool,
    /// Whether it is about the puzzle, as a faulty solver is even if it makes no move.
    pub is_hanoi: bool,
}

impl Run {
    /// The run of a puzzle's solver, whose calls show every value.
    pub fn of_solver(trace: Trace) -> Self {
        Self {
            trace,
            shared: Vec::new(),
            is_built_in: false,
            is_hanoi: true,
        }
    }

    pub(super) fn new(trace: Trace, is_built_in: bool) -> Self {
        let is_shared = |&(name, value): &(&str, &str)| {
            let all = (0..=trace.root()).flat_map(|id| named_args(&trace, id));
            let mut others = all.filter(|(other, _)| *other == name);
            let is_large = value.starts_with(['[', '{', '(']) || value.len() > SHORT_VALUE;
            is_large && others.clone().count() > 1 && others.all(|(_, other)| other == value)
        };
        let shared = named_args(&trace, trace.root()).filter(is_shared);
        let shared = shared.map(|(name, value)| (name.to_owned(), printable(value)));
        Self {
            shared: shared.collect(),
            is_hanoi: trace.puzzle().is_some(),
            trace,
            is_built_in,
        }
    }

    /// Each shared value, as `items = [2, 5, 8]`.
    pub fn shared(&self) -> Vec<String> {
        let shared = self.shared.iter();
        shared
            .map(|(name, value)| printable(&format!("{name} = {value}")))
            .collect()
    }

    pub fn function(&self, id: CallId) -> String {
        printable(&self.trace.function_of(id).name)
    }

    /// What stands between the brackets of a call.
    pub fn args(&self, id: CallId) -> String {
        let is_shared = |name| self.shared.iter().any(|(shared, _)| shared == name);
        let args = named_args(&self.trace, id);
        let shown = args.map(|(name, value)| if is_shared(name) { name } else { value });
        printable(&shown.collect::<Vec<_>>().join(", "))
    }

    /// Such as `fib(4)`.
    pub fn label(&self, id: CallId) -> String {
        format!("{}({})", self.function(id), self.args(id))
    }

    pub fn result(&self, id: CallId) -> Option<String> {
        self.trace.call(id).result.as_deref().map(printable)
    }
}

fn named_args(trace: &Trace, id: CallId) -> impl Iterator<Item = (&str, &str)> + Clone {
    let names = trace.function_of(id).params.iter();
    let values = trace.call(id).args.iter();
    (names.zip(values)).map(|(param, value)| (param.name.as_str(), value.as_str()))
}

/// A program's text on one line, so that it cannot start a block of the activity.
pub fn printable(text: &str) -> String {
    let is_unprintable = |c: char| c.is_control() || ('\u{FDD0}'..='\u{FDEF}').contains(&c);
    let shown = |c: char| match is_unprintable(c) {
        true => c.escape_default().to_string(),
        false => c.to_string(),
    };
    text.chars().map(shown).collect()
}
