//! What the kernel itself shows in a cell.

use serde_json::{Value, json};

use super::sockets::Front;
use crate::view::{boxed, escape, with_code};

const NOTE_COLOUR: &str = "#2f6fd0";
const FAILURE_COLOUR: &str = "#c75000";

/// A message, as HTML and as text. In what is added to it, code stands between backticks.
pub(super) struct Notice {
    pub headline: String,
    pub text: String,
    html: String,
}

impl Notice {
    pub fn new(headline: impl Into<String>) -> Self {
        let headline = headline.into();
        Self {
            html: format!("<p><strong>{}</strong></p>", with_code(&headline)),
            text: headline.clone(),
            headline,
        }
    }

    pub fn add(&mut self, html: &str, text: &str) {
        self.html += html;
        self.text += &format!("\n{text}");
    }

    pub fn then(mut self, sentence: &str) -> Self {
        self.add(&format!("<p>{}</p>", with_code(sentence)), sentence);
        self
    }

    /// Adds text that stays out of sight until it is asked for.
    pub fn folding(mut self, title: &str, text: &str) -> Self {
        let html = format!(
            "<details><summary style=\"cursor: pointer\">{title}</summary><pre>{}</pre></details>",
            escape(text)
        );
        self.add(&html, &format!("\n{title}:\n{text}"));
        self
    }

    /// As the reason that a cell did not run, by MIME type.
    pub fn as_failure(&self) -> Value {
        let html = boxed("hanoi-error", FAILURE_COLOUR, &self.html);
        json!({"text/html": html, "text/plain": self.text})
    }
}

/// An output with the scripts that make JupyterLab easier for a beginner.
fn with_scripts(mut data: Value) -> Value {
    if let Some(Value::String(html)) = data.get_mut("text/html") {
        let scripts = [
            include_str!("assets/reveal.js"),
            include_str!("assets/typing.js"),
        ];
        let lines = scripts.into_iter().flat_map(str::lines).map(str::trim);
        let code: String = lines.filter(|line| !line.starts_with("//")).collect();
        *html += &format!("<script>{code}</script>");
    }
    data
}

impl Front {
    /// Shows something beside the cell's value, by MIME type.
    pub(super) fn show(&mut self, data: Value) {
        self.publish(
            "display_data",
            json!({"data": with_scripts(data), "metadata": {}}),
        );
    }

    /// Shows the cell's value, by MIME type.
    pub(super) fn show_result(&mut self, data: Value) {
        let count = self.cells_run();
        let result = json!({"data": with_scripts(data), "metadata": {}, "execution_count": count});
        self.publish("execute_result", result);
    }

    /// Tells the student something, while the cell goes on.
    pub(super) fn note(&mut self, text: &str) {
        let html = boxed(
            "hanoi-note",
            NOTE_COLOUR,
            &format!("<p>{}</p>", with_code(text)),
        );
        self.show(json!({"text/html": html, "text/plain": text}));
    }
}

/// "`a`", or "`a`, `b` and `c`".
pub(super) fn quoted(names: &[String]) -> String {
    let names: Vec<_> = names.iter().map(|name| format!("`{name}`")).collect();
    match names.split_last() {
        Some((last, others @ [_, ..])) => format!("{} and {last}", others.join(", ")),
        _ => names.concat(),
    }
}
