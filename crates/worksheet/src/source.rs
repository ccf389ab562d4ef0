//! The author's files, kept so that an error can quote the line that caused it.

use std::fmt::Display;
use std::ops::Range;

use hanoi_lab_core::{Error, SourceLine};

/// A line of one of the [`Sources`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Origin {
    pub(super) file: usize,
    /// Counts from 1.
    pub(super) line: usize,
}

impl Origin {
    /// The first line of the activity's own file.
    pub(super) const START: Self = Self { file: 0, line: 1 };
}

/// Some bytes of one of the [`Sources`].
#[derive(Clone, Debug)]
pub(super) struct Span {
    pub file: usize,
    pub bytes: Range<usize>,
}

#[derive(Clone, Debug)]
pub(super) struct Source {
    /// The path as the author knows it.
    pub name: String,
    pub text: String,
}

/// The activity's own file first, then whatever it includes.
#[derive(Debug, Default)]
pub(super) struct Sources(pub Vec<Source>);

impl Sources {
    pub(super) fn add(&mut self, name: String, text: String) {
        self.0.push(Source { name, text });
    }

    /// The first line of the activity's own file that holds `text`, or else its very first.
    pub(super) fn line_with(&self, text: &str) -> Origin {
        let found = self.0[0].text.lines().position(|line| line.contains(text));
        let line = found.unwrap_or(0) + 1;
        Origin { file: 0, line }
    }

    /// `file:line`, which editors can jump to.
    pub(super) fn place(&self, origin: Origin) -> String {
        format!("{}:{}", self.0[origin.file].name, origin.line)
    }

    pub(super) fn line(&self, origin: Origin) -> &str {
        let text = &self.0[origin.file].text;
        text.lines().nth(origin.line - 1).unwrap_or_default()
    }

    /// Blames a whole line.
    pub(super) fn locate(&self, origin: Origin, error: Error) -> Error {
        self.locate_text(origin, "", 0, error)
    }

    /// Blames the `nth` place, from 0, where a line has `text`. If Tera computed that text, the
    /// line has no such place, and all of it is blamed.
    pub(super) fn locate_text(
        &self,
        origin: Origin,
        text: &str,
        nth: usize,
        error: Error,
    ) -> Error {
        let line = self.line(origin);
        let found = line
            .match_indices(text)
            .nth(nth)
            .filter(|_| !text.is_empty());
        error.on_line(SourceLine {
            file: self.0[origin.file].name.clone(),
            number: origin.line,
            text: line.to_owned(),
            span: found.map(|(at, _)| at..at + text.len()),
        })
    }

    pub(super) fn locate_span(&self, span: &Span, error: Error) -> Error {
        match self.0.get(span.file) {
            Some(Source { name, text }) => {
                error.on_line(source_line(name, text, span.bytes.clone()))
            }
            None => error,
        }
    }

    pub(super) fn error(&self, origin: Origin, cause: impl Display, hint: impl Display) -> Error {
        let error = Error::new(cause.to_string()).with_hint(hint.to_string());
        self.locate(origin, error)
    }
}

/// The line of `text` on which `bytes` start, with as much of them as is on that line.
pub(super) fn source_line(file: &str, text: &str, bytes: Range<usize>) -> SourceLine {
    // An error at the very end belongs to the last line that has something on it.
    let text = text.trim_end();
    let at = text.floor_char_boundary(bytes.start);
    let start = text[..at].rfind('\n').map_or(0, |end| end + 1);
    let line = text[start..].lines().next().unwrap_or_default();
    let end = line.floor_char_boundary(bytes.end.max(at) - start);
    SourceLine {
        file: file.to_owned(),
        number: 1 + text[..start].matches('\n').count(),
        text: line.to_owned(),
        span: Some(at - start..end).filter(|span| !span.is_empty()),
    }
}

/// Advice for an unknown `word`: the nearest of the `known` ones, or else all of them.
pub(super) fn suggest<S: AsRef<str>>(word: &str, known: &[S]) -> String {
    let known: Vec<&str> = known.iter().map(AsRef::as_ref).collect();
    let distance = |other: &str| strsim::damerau_levenshtein(&word.to_lowercase(), other);
    match known.iter().min_by_key(|other| distance(other)) {
        Some(nearest) if distance(nearest) <= 2 => format!("did you mean `{nearest}`?"),
        Some(_) => format!("use one of: {}", known.join(", ")),
        None => "remove it".into(),
    }
}

/// Follows fenced code from line to line, since markers and comments mean nothing inside it.
#[derive(Default)]
pub(super) struct Fences {
    open: Option<(char, usize)>,
}

impl Fences {
    /// Reads the next line, and says whether it is code or a fence.
    pub(super) fn read(&mut self, line: &str) -> bool {
        let was_open = self.is_open();
        let mut line = line.trim_matches([' ', '\t', '\n', '>']);
        if !was_open {
            // A fence may follow a list's marker, or a choice's.
            line = line.trim_start_matches(|c| "-+*.) []xX0123456789".contains(c));
        }
        let Some(mark @ ('`' | '~')) = line.chars().next() else {
            return was_open;
        };
        let rest = line.trim_start_matches(mark);
        let length = line.len() - rest.len();
        match self.open {
            Some((open, least)) if open == mark && length >= least && rest.is_empty() => {
                self.open = None;
            }
            None if length >= 3 && !rest.contains('`') => self.open = Some((mark, length)),
            _ => {}
        }
        was_open || self.is_open()
    }

    pub(super) fn is_open(&self) -> bool {
        self.open.is_some()
    }
}
