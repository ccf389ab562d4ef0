//! One `:::` line: its name and its options.

use std::ops::RangeInclusive;

use crate::expand::SLOT;
use crate::source::{Origin, Sources, suggest};
use hanoi_lab_core::{Error, Result};

/// Each marker, with the options that it takes. A name that ends in `=` takes a value.
const MARKERS: &[(&str, &[&str])] = &[
    (
        "question",
        &[
            "explore",
            "invent",
            "apply",
            "key",
            "misconception",
            "shuffle",
            "fixed=",
            "id=",
            "points=",
        ],
    ),
    ("answer", &["lines=", "number=", "tolerance=", "text="]),
    ("marking", &[]),
    ("note", &[]),
    ("model", &["minutes=", "extension"]),
    ("stop", &["minutes="]),
    ("extra", &[]),
    ("box", &[]),
    ("columns", &[]),
    ("cards", &["columns="]),
    ("next", &[]),
    ("space", &["lines="]),
    ("pagebreak", &[]),
];
const TITLED: [&str; 2] = ["model", "box"];

pub(super) struct Marker {
    /// Empty for the `:::` that closes a block.
    pub name: &'static str,
    pub title: String,
    options: Vec<(String, String)>,
    pub origin: Origin,
}

impl Marker {
    /// Reads a line that is a marker, or was surely meant for one.
    pub(super) fn read(sources: &Sources, line: &str, origin: Origin) -> Result<Option<Self>> {
        let line = line.trim();
        let blame = |text: &str, error| sources.locate_text(origin, text, 0, error);
        let Some(rest) = line.strip_prefix(":::") else {
            if resembles_marker(line) {
                return Err(sources.error(
                    origin,
                    "this looks like a mistyped marker",
                    "a marker is a line that starts with three colons, as in `::: answer`",
                ));
            }
            return Ok(None);
        };
        let mut words = words(rest.trim_start_matches(':'))
            .map_err(|error| blame("", error))?
            .into_iter();
        let mut marker = Self {
            name: "",
            title: String::new(),
            options: Vec::new(),
            origin,
        };
        let Some((name, value)) = words.next() else {
            return Ok(Some(marker));
        };
        let found = MARKERS
            .iter()
            .find(|(known, _)| *known == name && value.is_none());
        let Some(&(name, known)) = found else {
            let names: Vec<&str> = MARKERS.iter().map(|(name, _)| *name).collect();
            let cause = format!("there is no marker `::: {name}`");
            return Err(blame(
                &name,
                Error::new(cause).with_hint(suggest(&name, &names)),
            ));
        };
        marker.name = name;
        for (word, value) in words {
            let written = if value.is_some() {
                format!("{word}=")
            } else {
                word.clone()
            };
            if word.is_empty() && TITLED.contains(&name) && marker.title.is_empty() {
                marker.title = value.unwrap_or_default();
            } else if !known.contains(&written.as_str()) {
                let hint = match (TITLED.contains(&name), word.is_empty()) {
                    (true, _) if value.is_none() => {
                        format!("put a title in quotes: `::: {name} \"My title\"`")
                    }
                    (false, true) => "put the text on the next line".into(),
                    _ => suggest(&written, known),
                };
                let cause = format!(
                    "`::: {name}` has no option `{}`",
                    value.filter(|_| word.is_empty()).unwrap_or(written)
                );
                return Err(blame(&word, Error::new(cause).with_hint(hint)));
            } else if value.as_ref().is_some_and(|value| value.contains(SLOT)) {
                let error = Error::new(format!("`{word}` cannot be a blank"));
                return Err(blame(
                    &word,
                    error.with_hint("remove `| blank`: students never see an option"),
                ));
            } else if marker.has(&word) && word != "text" {
                return Err(sources.locate_text(
                    origin,
                    &word,
                    1,
                    Error::new(format!("`{word}` is given twice")).with_hint("remove one"),
                ));
            } else {
                marker.options.push((word, value.unwrap_or_default()));
            }
        }
        Ok(Some(marker))
    }

    pub(super) fn has(&self, option: &str) -> bool {
        self.values(option).next().is_some()
    }

    pub(super) fn values(&self, option: &str) -> impl Iterator<Item = &str> {
        let named = self.options.iter().filter(move |(name, _)| name == option);
        named.map(|(_, value)| value.as_str())
    }

    pub(super) fn number(&self, option: &str, range: RangeInclusive<u32>) -> Result<Option<u32>> {
        let parse = |value: &str| {
            value
                .parse()
                .ok()
                .filter(|number| range.contains(number))
                .ok_or_else(|| {
                    let least = range.start();
                    let most = range.end();
                    Error::new(format!("`{option}` cannot be `{value}`"))
                        .with_hint(format!("give a whole number from {least} to {most}"))
                })
        };
        self.values(option).next().map(parse).transpose()
    }
}

/// Catches `:: answer`, `;;; answer`, `- ::: answer` and the like, which as plain text would
/// print the answer beneath them on the student's sheet.
fn resembles_marker(line: &str) -> bool {
    let prose: String = line.split('`').step_by(2).collect();
    let rest = line.trim_start_matches([':', ';', '.', '…', '：', ' ']);
    let word = rest
        .split_whitespace()
        .next()
        .unwrap_or_default()
        .to_lowercase();
    let only_options = rest
        .split_whitespace()
        .skip(1)
        .all(|word| word.contains('='));
    let is_secret = ["answer", "marking", "note"]
        .iter()
        .any(|name| strsim::osa_distance(&word, name) <= 1);
    let lost_colons =
        rest.len() < line.len() && is_secret || rest.starts_with("answer") && word == "answer";
    prose.contains(":::") || line.starts_with("::") || lost_colons && only_options
}

/// Splits into `word`, `word=value` and `"title"`, the last as a value with an empty word.
fn words(mut text: &str) -> Result<Vec<(String, Option<String>)>> {
    // Word processors curl quotes as they are typed.
    const QUOTES: [char; 3] = ['"', '“', '”'];
    let mut words = Vec::new();
    loop {
        text = text.trim_start();
        if text.is_empty() {
            return Ok(words);
        }
        let end = text.find(|c: char| c.is_whitespace() || c == '=' || QUOTES.contains(&c));
        let (word, rest) = text.split_at(end.unwrap_or(text.len()));
        let assigned = rest.trim_start().strip_prefix('=').map(str::trim_start);
        let value;
        (value, text) = match assigned.or(word.is_empty().then_some(rest)) {
            None => (None, rest),
            Some(rest) => {
                let (value, rest) = match rest.strip_prefix(QUOTES) {
                    Some(quoted) => quoted.split_once(QUOTES).ok_or_else(|| {
                        Error::new("a quote on this line is never closed").with_hint("add the `\"`")
                    })?,
                    None => rest.split_once(char::is_whitespace).unwrap_or((rest, "")),
                };
                (Some(value.to_owned()), rest)
            }
        };
        words.push((word.to_owned(), value));
    }
}
