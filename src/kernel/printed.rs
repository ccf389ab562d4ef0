//! What a cell prints, gathered into few messages. evcxr sends each line by itself, and a runaway
//! recursion can print half a million of them, which would freeze the browser.

use std::time::{Duration, Instant};

use serde_json::{Value, json};

/// The most that one cell may show.
const MAX_BYTES: usize = 1 << 20;
const CUT_SHORT: &str = "This cell has printed over 1 MB, so the rest is not shown.\n";

/// The longest that text is held back.
pub(super) const DELAY: Duration = Duration::from_millis(50);

#[derive(Default)]
pub(super) struct Printed {
    /// The name of a stream and its text, for each run of lines.
    held: Vec<(String, String)>,
    since: Option<Instant>,
    bytes: usize,
}

impl Printed {
    /// Takes the content of a `stream` message.
    pub fn add(&mut self, content: &Value) {
        if self.bytes > MAX_BYTES {
            return;
        }
        let [name, text] = ["name", "text"].map(|key| content[key].as_str().unwrap_or_default());
        self.hold(name, text);
        self.bytes += text.len();
        if self.bytes > MAX_BYTES {
            self.hold("stderr", CUT_SHORT);
        }
    }

    fn hold(&mut self, name: &str, text: &str) {
        self.since.get_or_insert_with(Instant::now);
        match self.held.last_mut().filter(|(last, _)| last == name) {
            Some((_, held)) => *held += text,
            None => self.held.push((name.to_owned(), text.to_owned())),
        }
    }

    pub fn is_due(&self) -> bool {
        self.since.is_some_and(|since| since.elapsed() >= DELAY)
    }

    /// The content of a `stream` message for each run of lines that has been held.
    pub fn take(&mut self) -> Vec<Value> {
        self.since = None;
        let held = self.held.drain(..);
        held.map(|(name, text)| json!({"name": name, "text": text}))
            .collect()
    }
}
