//! The error that every part of the library returns.

use std::fmt;
use std::ops::Range;

/// A result whose error is an [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What went wrong and where, with a hint on how to fix it.
#[derive(Clone, PartialEq, Eq)]
pub struct Error(Box<Details>);

#[derive(Clone, PartialEq, Eq)]
struct Details {
    kind: ErrorKind,
    cause: String,
    /// Files, flags and the like, the widest first.
    places: Vec<String>,
    line: Option<SourceLine>,
    hint: Option<String>,
    /// The places and the cause in one sentence. Only people read it.
    message: String,
}

/// What a caller may need to tell apart. Code looks at this, and never at the words of a message.
#[doc(hidden)]
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// Only people need to understand it.
    Other,
    /// The student has yet to write the code that was run.
    Unwritten,
    /// This line of a list was meant as a move, but is not one.
    UnreadableLine(u32),
    /// A list's names for its pegs were not found, or mean nothing to us.
    UnknownPegs,
    /// A list's pegs are numbers, and it is not clear which is the first.
    PegsFromZeroOrOne,
    /// A program has an error that its compiler or interpreter found before it ran.
    DoesNotCompile,
    /// A program reads input that it was not given.
    NeedsInput,
    /// A program ran well, but shows nothing of the puzzle.
    NoMoves,
    /// A compiler or an interpreter is missing or does not start, which is no fault of the program.
    CannotStart,
    /// The user pressed Ctrl+C.
    Interrupted,
}

/// The line of an author's file that caused an error.
#[doc(hidden)]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SourceLine {
    /// The path as the author knows it.
    pub file: String,
    /// Counts from 1.
    pub number: usize,
    pub text: String,
    /// The bytes of `text` that are at fault, if not the whole line.
    pub span: Option<Range<usize>>,
}

impl Error {
    /// The cause and the place.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// How to fix it.
    pub fn hint(&self) -> Option<&str> {
        self.0.hint.as_deref()
    }
}

#[doc(hidden)]
impl Error {
    pub fn new(cause: impl Into<String>) -> Self {
        let cause = cause.into();
        Self(Box::new(Details {
            kind: ErrorKind::Other,
            message: cause.clone(),
            cause,
            places: Vec::new(),
            line: None,
            hint: None,
        }))
    }

    pub fn with_kind(mut self, kind: ErrorKind) -> Self {
        self.0.kind = kind;
        self
    }

    pub fn with_hint(mut self, hint: impl Into<String>) -> Self {
        self.0.hint = Some(hint.into());
        self
    }

    /// Adds a place, such as a file or a flag, around those that it has.
    pub fn at(mut self, place: impl fmt::Display) -> Self {
        self.0.places.insert(0, place.to_string());
        self.reworded()
    }

    /// Blames a line, unless one is blamed already: the first is the most exact.
    pub fn on_line(mut self, line: SourceLine) -> Self {
        self.0.line.get_or_insert(line);
        self.reworded()
    }

    pub fn kind(&self) -> &ErrorKind {
        &self.0.kind
    }

    pub fn line(&self) -> Option<&SourceLine> {
        self.0.line.as_ref()
    }

    /// The message without the file and the number of its [`Error::line`].
    pub fn summary(&self) -> String {
        let places = self.0.places.iter().map(|place| format!("{place}: "));
        places.collect::<String>() + &self.0.cause
    }

    fn reworded(mut self) -> Self {
        self.0.message = match self.line() {
            Some(line) => format!("{}:{}: {}", line.file, line.number, self.summary()),
            None => self.summary(),
        };
        self
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.message())?;
        match self.hint() {
            Some(hint) => write!(f, "\nhint: {hint}"),
            None => Ok(()),
        }
    }
}

// `unwrap` and `?` in a notebook print the `Debug` form, and students read it.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}
