//! What a student is told: a verdict, what was seen, a question, and hints on request.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::Mistake;
use crate::puzzle::Position;
use crate::{Error, ErrorKind, Trace};

/// How an exercise stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// The work is right.
    Passed,
    /// The work has not been judged: it is unfinished or cannot be read, or the check is broken.
    NotYet,
    /// The work is wrong.
    Wrong,
}

/// `passed`, `not yet` or `wrong`.
impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Verdict::Passed => "passed",
            Verdict::NotYet => "not yet",
            Verdict::Wrong => "wrong",
        })
    }
}

/// A [`Verdict`], with the reasons for "not yet" told apart. Notebooks store these names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[doc(hidden)]
pub enum Outcome {
    Passed,
    Wrong,
    NotYet,
    Unreadable,
    Broken,
}

impl Outcome {
    pub fn verdict(self) -> Verdict {
        match self {
            Self::Passed => Verdict::Passed,
            Self::Wrong => Verdict::Wrong,
            Self::NotYet | Self::Unreadable | Self::Broken => Verdict::NotYet,
        }
    }
}

/// The outcome of a check. As text it begins with its [`Verdict`] and a colon. In a notebook it
/// shows as a panel whose hints open one at a time.
///
/// ```
/// use hanoi::check::{Mistake, Verdict, check_moves};
///
/// let feedback = check_moves(3, "AC AB AC");
/// assert_eq!(feedback.verdict(), Verdict::Wrong);
/// assert_eq!(feedback.mistakes(), [Mistake::NoSecondCall]);
/// assert!(feedback.hint(1).to_string().contains("Hint 1: "));
/// ```
#[derive(Clone)]
pub struct Feedback {
    pub(crate) outcome: Outcome,
    #[doc(hidden)]
    pub headline: String,
    pub(crate) findings: Vec<String>,
    pub(crate) scene: Option<Scene>,
    mistakes: Vec<Mistake>,
    /// Which known mistakes fit, in words, or that none does.
    pub(crate) diagnosis: Option<String>,
    #[doc(hidden)]
    pub question: Option<String>,
    /// Each gives away more than the one before.
    pub(crate) hints: Vec<String>,
    pub(crate) hints_shown: usize,
    pub(crate) run: Option<WrongRun>,
}

/// The run of a student's function that did not pass.
#[derive(Clone)]
#[doc(hidden)]
pub struct WrongRun {
    pub trace: Trace,
    /// The number of the move to blame, if there is one.
    pub wrong_move: Option<u64>,
}

/// The pegs at the moment that matters.
#[derive(Clone)]
pub(crate) struct Scene {
    pub position: Position,
    pub pegs: u8,
    /// The student's own names for the pegs, if any.
    pub names: Vec<String>,
    pub caption: String,
}

impl Feedback {
    pub(crate) fn new(outcome: Outcome, headline: String) -> Self {
        Self {
            outcome,
            headline,
            findings: Vec::new(),
            scene: None,
            mistakes: Vec::new(),
            diagnosis: None,
            question: None,
            hints: Vec::new(),
            hints_shown: 0,
            run: None,
        }
    }

    pub(super) fn passed(headline: impl Into<String>) -> Self {
        Self::new(Outcome::Passed, headline.into())
    }

    pub(super) fn not_yet(headline: impl Into<String>) -> Self {
        Self::new(Outcome::NotYet, headline.into())
    }

    pub(super) fn wrong(headline: impl Into<String>) -> Self {
        Self::new(Outcome::Wrong, headline.into())
    }

    /// For an answer that may well be right, but cannot be read.
    pub(super) fn unreadable(error: &Error) -> Self {
        let headline = match error.kind() {
            ErrorKind::UnreadableLine(line) => format!("I cannot read line {line} as a move."),
            _ => format!("I cannot read this: {}.", error.message()),
        };
        let mut feedback = Self::new(Outcome::Unreadable, headline);
        feedback.findings.extend(error.hint().map(sentence));
        feedback
    }

    /// For a check that was set up wrongly.
    #[doc(hidden)]
    pub fn broken(error: &Error) -> Self {
        let headline = format!("This check is broken: {}.", error.message());
        let mut feedback = Self::new(Outcome::Broken, headline);
        feedback.findings.extend(error.hint().map(sentence));
        feedback.finding("That is not your mistake. Tell your teacher.")
    }

    pub(super) fn about_run(mut self, trace: &Trace, wrong_move: Option<u64>) -> Self {
        let trace = trace.clone();
        self.run = (!self.is_passed()).then_some(WrongRun { trace, wrong_move });
        self
    }

    pub(super) fn finding(mut self, finding: impl Into<String>) -> Self {
        self.findings.push(finding.into());
        self
    }

    pub(super) fn asking(mut self, question: impl Into<String>) -> Self {
        self.question = Some(question.into());
        self
    }

    pub(super) fn then_hint(mut self, hint: impl Into<String>) -> Self {
        self.hints.push(hint.into());
        self
    }

    /// Names the mistakes that fit, and takes the question and the hints of the first.
    pub(super) fn blaming(mut self, mistakes: &[Mistake]) -> Self {
        let Some((first, others)) = mistakes.split_first() else {
            return self;
        };
        self.mistakes = mistakes.to_vec();
        let mut finding = format!("This is consistent with a known mistake: {first}.");
        if !others.is_empty() {
            let names: Vec<_> = others.iter().map(|other| other.name()).collect();
            finding += &format!(" It also fits: {}.", names.join("; "));
        }
        self.hints = vec![first.pointer().to_owned(), first.explanation().to_owned()];
        self.diagnosis = Some(finding);
        self.asking(first.question())
    }

    /// For a function that has a peg's letter where it should have a parameter.
    pub(super) fn blaming_letter(mut self, letter: &str, parameter: &str) -> Self {
        self.mistakes.clear();
        self.findings.clear();
        self.diagnosis = Some(format!(
            "Your code has the letter {letter} in it. A letter is always the same peg, but the \
             function must work for any pegs that it is given. Use the names of its parameters, \
             such as `{parameter}`, with no quotes."
        ));
        self.hints.clear();
        self.asking("Which parameter holds the peg that you mean?")
    }

    /// For a function whose calls are right, but whose move does not use its own pegs.
    pub(crate) fn blaming_printed_pegs(mut self) -> Self {
        self.mistakes.clear();
        self.hints.clear();
        self.diagnosis = Some(
            "The calls pass the pegs correctly. The mistake is in the move itself, which names \
             the wrong pegs."
                .to_owned(),
        );
        self.asking("Which two parameters say where this call's disk starts and where it goes?")
            .then_hint("A peg's name in quotes is always the same peg. A parameter changes from call to call.")
            .then_hint("Each call moves its disk from its own source to its own destination.")
    }

    pub(super) fn blaming_nothing(mut self) -> Self {
        self.diagnosis = Some("None of the known mistakes fits this.".to_owned());
        self
    }

    /// A question and hints that suit any list of moves that falls short.
    pub(super) fn guiding_play(mut self) -> Self {
        self.hints.clear();
        self.asking("Which is the largest disk that is out of place, and what is in its way?")
        .then_hint("Play the moves one at a time, and stop at the first that surprises you.")
        .then_hint(
            "Start with the largest disk. Move the smaller disks to a peg that it does not need. \
             Then move the largest disk. Then solve the smaller disks as a separate puzzle.",
        )
    }

    /// What was seen here, with the diagnosis, the question and the hints of `other`.
    pub(super) fn with_diagnosis_of(self, other: Self) -> Self {
        Self {
            headline: self.headline,
            findings: self.findings,
            scene: self.scene,
            run: self.run,
            ..other
        }
    }

    /// How the exercise stands.
    pub fn verdict(&self) -> Verdict {
        self.outcome.verdict()
    }

    /// Whether the work is right.
    pub fn is_passed(&self) -> bool {
        self.outcome == Outcome::Passed
    }

    pub(super) fn is_wrong(&self) -> bool {
        self.outcome == Outcome::Wrong
    }

    /// The known mistakes that the work is consistent with, the likeliest first.
    pub fn mistakes(&self) -> &[Mistake] {
        &self.mistakes
    }

    /// Shows the first `count` hints.
    pub fn hint(mut self, count: usize) -> Self {
        self.hints_shown = count;
        self
    }

    /// Gives the exercise hints of its own, the gentlest first. They take the place of the
    /// general ones, and follow those for a known mistake.
    pub fn with_hints<T: Into<String>>(mut self, hints: impl IntoIterator<Item = T>) -> Self {
        if self.mistakes.is_empty() {
            self.hints.clear();
        }
        if !self.is_passed() {
            self.hints.extend(hints.into_iter().map(Into::into));
        }
        self
    }

    /// Passes a legal solution even if it is longer than needed.
    pub fn allow_longer(mut self) -> Self {
        if self.mistakes == [Mistake::LongerThanNeeded] {
            self = Self::passed(self.headline);
        }
        self
    }

    /// For moves that were found by playing: says nothing of mistakes in code.
    pub fn by_hand(mut self) -> Self {
        if self.diagnosis.take().is_none() || self.mistakes == [Mistake::LongerThanNeeded] {
            return self;
        }
        self.mistakes.clear();
        self.guiding_play()
    }

    /// The findings, the question and the hints that were asked for, a line each.
    #[doc(hidden)]
    pub fn details(&self) -> Vec<String> {
        let hints = (1..).zip(self.hints.iter().take(self.hints_shown));
        (self.findings.iter().chain(&self.diagnosis).cloned())
            .chain(self.question.iter().map(|text| format!("Think: {text}")))
            .chain(hints.map(|(number, text)| format!("Hint {number}: {text}")))
            .collect()
    }

    /// The number of the next hint, if there is one more.
    #[doc(hidden)]
    pub fn next_hint(&self) -> Option<usize> {
        (self.hints_shown < self.hints.len()).then(|| self.hints_shown + 1)
    }
}

/// With a capital and a full stop.
#[doc(hidden)]
pub fn sentence(text: &str) -> String {
    let mut letters = text.chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters).chain(['.']).collect()
}

impl fmt::Display for Feedback {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.verdict(), self.headline)?;
        (self.details().iter()).try_for_each(|line| write!(f, "\n{line}"))?;
        match self.next_hint() {
            Some(number) => write!(f, "\nFor a hint, add .hint({number}) to the check."),
            None => Ok(()),
        }
    }
}

impl fmt::Debug for Feedback {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
