//! One level of a tree of calls.

use crate::phrases::Phrases;

/// As many as a figure has room for.
pub(crate) const MAX_LEVELS: usize = 10;

/// The calls that are equally deep in a tree.
#[derive(Default)]
#[doc(hidden)]
pub struct Level {
    /// The name of each kind of call, such as `T(4)`, and how many there are.
    pub calls: Vec<(String, u128)>,
    /// What they do themselves.
    pub work: i128,
}

impl Level {
    pub fn call_count(&self) -> u128 {
        self.calls.iter().map(|(_, times)| times).sum()
    }

    /// Its calls as terms of a sum: `4T(1)`.
    pub fn terms(&self, phrases: &Phrases) -> Vec<String> {
        let term = |(name, times): &(String, u128)| match times {
            1 => name.clone(),
            _ => format!("{}{name}", phrases.number(*times)),
        };
        self.calls.iter().map(term).collect()
    }
}
