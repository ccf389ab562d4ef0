//! A check's feedback in a notebook: a panel whose hints open one at a time, and the verdict as data.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::display::{boxed, send, with_code};
use super::{Pegs, show};
use crate::check::{Feedback, Outcome, WrongRun};

/// The MIME type of a verdict. docs/kernel.md describes its fields.
#[doc(hidden)]
pub const VERDICT_TYPE: &str = "application/vnd.hanoi.verdict+json";
const VERDICT_FORMAT: u32 = 1;

const MAX_ANSWER_BYTES: usize = 20_000;

/// The MIME type under which a cell hands a [`Panel`] to the kernel. It is never stored.
#[doc(hidden)]
pub const PANEL_TYPE: &str = "application/vnd.hanoi.panel+json";

/// Feedback as it is shown. In its text, code stands between backticks.
#[derive(Clone, Serialize, Deserialize)]
#[doc(hidden)]
pub struct Panel {
    pub outcome: Outcome,
    pub headline: String,
    /// An `<img>` element, or nothing.
    pub picture: String,
    pub findings: Vec<String>,
    pub question: Option<String>,
    pub hints: Vec<String>,
    pub hints_shown: usize,
    /// The ids of the known mistakes that fit.
    pub mistakes: Vec<String>,
    #[serde(skip)]
    pub run: Option<WrongRun>,
}

impl Feedback {
    #[doc(hidden)]
    pub fn evcxr_display(&self) {
        let panel = self.panel();
        show(&panel.html(""), &self.to_string());
        send(VERDICT_TYPE, &panel.verdict().to_string());
    }

    /// Hands the feedback to the kernel, which adds what it knows of the lesson.
    #[doc(hidden)]
    pub fn send_to_kernel(&self) {
        send(PANEL_TYPE, &json!(self.panel()).to_string());
    }

    #[doc(hidden)]
    pub fn panel(&self) -> Panel {
        let picture = self.scene.as_ref().map(|scene| {
            let mut pegs = Pegs::new(&scene.position, scene.pegs);
            pegs.names = scene.names.clone();
            pegs.caption = scene.caption.clone();
            pegs.figure().img()
        });
        let ids = self
            .mistakes()
            .iter()
            .map(|mistake| mistake.id().to_owned());
        Panel {
            outcome: self.outcome,
            headline: self.headline.clone(),
            picture: picture.unwrap_or_default(),
            findings: self
                .findings
                .iter()
                .chain(&self.diagnosis)
                .cloned()
                .collect(),
            question: self.question.clone(),
            hints: self.hints.clone(),
            hints_shown: self.hints_shown,
            mistakes: ids.collect(),
            run: self.run.clone(),
        }
    }
}

impl Outcome {
    /// The mark and the words carry the verdict, so that the colour need not.
    #[doc(hidden)]
    pub fn label(self) -> &'static str {
        match self {
            Self::Passed => "✓ Passed",
            Self::Wrong => "✗ Not right yet",
            Self::NotYet => "○ Still to do",
            Self::Unreadable | Self::Broken => "○ Not checked",
        }
    }

    #[doc(hidden)]
    pub fn colour(self) -> &'static str {
        match self {
            Self::Passed => "#2e8540",
            Self::Wrong => "#c75000",
            Self::NotYet | Self::Unreadable | Self::Broken => "#808080",
        }
    }
}

impl Panel {
    pub fn new(outcome: Outcome, headline: &str) -> Self {
        Feedback::new(outcome, headline.to_owned()).panel()
    }

    /// Adds what a lesson has written for one exercise.
    pub fn add_advice(&mut self, question: Option<&str>, hints: &[String]) {
        // What is said of a known mistake fits better than anything that was written beforehand.
        if self.mistakes.is_empty() {
            self.hints.clear();
            if self.outcome == Outcome::Wrong && question.is_some() {
                self.question = question.map(str::to_owned);
            }
        }
        if matches!(self.outcome, Outcome::Wrong | Outcome::NotYet) {
            self.hints.extend_from_slice(hints);
        }
    }

    /// The refusal of a typed answer that is too long to be checked, if it is.
    pub fn for_too_long(answer: &str) -> Option<Self> {
        let cause = "I cannot read this: it is far too long for an answer.";
        (answer.len() > MAX_ANSWER_BYTES).then(|| Self::new(Outcome::Unreadable, cause))
    }

    /// For a front end that shows no HTML, and so cannot open one hint at a time.
    pub fn text(&self) -> String {
        let question = self.question.iter().map(|text| format!("Think: {text}"));
        let hints = (1..).zip(&self.hints);
        let lines = [format!("{}: {}", self.outcome.verdict(), self.headline)]
            .into_iter()
            .chain(self.findings.iter().cloned())
            .chain(question)
            .chain(hints.map(|(number, text)| format!("Hint {number}: {text}")));
        lines.collect::<Vec<_>>().join("\n")
    }
}

impl Panel {
    /// `footer` is HTML.
    pub fn html(&self, footer: &str) -> String {
        let label = self.outcome.label();
        let mut html = format!(
            "<p><strong>{label}.</strong> {}</p>",
            with_code(&self.headline)
        );
        html += &self.picture;
        for finding in &self.findings {
            html += &format!("<p>{}</p>", with_code(finding));
        }
        if let Some(question) = &self.question {
            html += &format!("<p><strong>Think:</strong> {}</p>", with_code(question));
        }
        for (number, hint) in (1..).zip(&self.hints) {
            html += &format!(
                "<details{}><summary style=\"cursor: pointer\">Hint {number} of {}</summary>\
                 <p>{}</p>",
                if number <= self.hints_shown {
                    " open"
                } else {
                    ""
                },
                self.hints.len(),
                with_code(hint)
            );
        }
        html += &"</details>".repeat(self.hints.len());
        boxed("hanoi-feedback", self.outcome.colour(), &(html + footer))
    }

    pub fn verdict(&self) -> Value {
        json!({
            "format": VERDICT_FORMAT,
            "verdict": self.outcome,
            "message": self.headline,
            "mistakes": self.mistakes,
        })
    }
}
