//! What marking finds in one student's hand-in. It is kept between runs; see `store`.

use serde::{Deserialize, Serialize};

use crate::check::{Mistake, Outcome};
use crate::view::{Judged, Panel, Replay};
use crate::{Error, check, words};

/// The most characters of one answer that are kept.
const MAX_ANSWER: usize = 20_000;

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Work {
    pub parts: Vec<Part>,
    /// The files that could not be marked.
    pub unread: Vec<Unread>,
    /// The names of the parts that were handed in more than once.
    pub repeated: Vec<String>,
    /// Something that this machine lacks stood in the way, so the next run tries again.
    pub is_incomplete: bool,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Unread {
    pub file: String,
    pub reason: String,
}

/// A lesson, a sheet, or the solving of the puzzle.
#[derive(Serialize, Deserialize)]
pub(super) struct Part {
    /// What `--assigned` calls it.
    pub name: String,
    pub title: String,
    pub file: String,
    pub items: Vec<Item>,
    /// For the teacher.
    pub notes: Vec<String>,
}

/// One thing that gets a mark.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Item {
    pub id: String,
    pub title: String,
    /// HTML that is made from the teacher's own text, as is `key`.
    pub question: String,
    /// Only the teacher's page shows it.
    pub key: String,
    pub answer: String,
    pub is_code: bool,
    pub standing: Standing,
    pub earned: f64,
    pub out_of: f64,
    pub misconception: Option<Misconception>,
    pub panel: Option<Panel>,
    /// What a compiler said.
    pub errors: String,
    pub replay: Option<Replay>,
}

/// From worst to best.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Standing {
    #[default]
    Blank,
    Wrong,
    /// It should have been checked, and could not be. It may well be right.
    ToRead,
    /// It is in words, so only a person can mark it.
    Written,
    Right,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Misconception {
    /// As in the `diagnosis` of `hanoi check`.
    pub id: String,
    pub name: String,
    pub question: String,
}

impl From<Mistake> for Misconception {
    fn from(mistake: Mistake) -> Self {
        Self {
            id: mistake.id().to_owned(),
            name: mistake.name().to_owned(),
            question: mistake.question().to_owned(),
        }
    }
}

impl Misconception {
    pub(super) fn does_not_compile() -> Self {
        Self {
            id: "does-not-compile".to_owned(),
            name: "the code does not compile".to_owned(),
            question: "Which line does the first error name, and what does it say?".to_owned(),
        }
    }
}

impl Standing {
    pub fn word(self) -> &'static str {
        match self {
            Self::Blank => "blank",
            Self::Wrong => "wrong",
            Self::ToRead => "to read",
            Self::Written => "written",
            Self::Right => "right",
        }
    }
}

impl Item {
    /// An item that is worth a point, with what a check said of it.
    pub fn judged(Judged { panel, replay }: Judged) -> Self {
        let standing = match panel.outcome {
            Outcome::Passed => Standing::Right,
            Outcome::Wrong => Standing::Wrong,
            // Such as a right plan that prints its moves, or a run that met a limit.
            Outcome::NotYet | Outcome::Unreadable | Outcome::Broken => Standing::ToRead,
        };
        let mistake = panel.mistakes.first().map(|id| id.parse::<Mistake>());
        Self {
            misconception: mistake.and_then(Result::ok).map(Misconception::from),
            panel: Some(panel),
            replay,
            out_of: 1.0,
            ..Self::default()
        }
        .with_standing(standing)
    }

    /// An item that is worth a point, and that `error` kept from being checked.
    pub fn unchecked(error: &Error) -> Self {
        // What follows a blank line is another program's own message.
        let message = error.message();
        let (cause, errors) = message.split_once("\n\n").unwrap_or((message, ""));
        let panel = Panel::new(Outcome::Unreadable, &check::sentence(cause));
        Self {
            errors: errors.trim_end().to_owned(),
            ..Self::judged(panel.into())
        }
    }

    pub fn with_standing(self, standing: Standing) -> Self {
        let is_right = standing == Standing::Right;
        Self {
            earned: if is_right { self.out_of } else { 0.0 },
            standing,
            ..self
        }
    }

    pub fn with_answer(self, answer: &str) -> Self {
        Self {
            answer: words::shortened(answer.trim_matches(['\r', '\n']).trim_end(), MAX_ANSWER),
            ..self
        }
    }

    /// Whether the student's total is not known until the teacher has marked it.
    pub fn needs_teacher(&self) -> bool {
        self.standing == Standing::ToRead || self.standing == Standing::Written && self.out_of > 0.0
    }
}

impl Part {
    pub fn out_of(&self) -> f64 {
        self.items.iter().map(|item| item.out_of).sum()
    }

    /// Of two copies, the one that earns more is better, and then the one with more in it.
    fn merit(&self) -> (f64, usize) {
        let answered = self
            .items
            .iter()
            .filter(|it| it.standing != Standing::Blank);
        (
            self.items.iter().map(|it| it.earned).sum(),
            answered.count(),
        )
    }
}

impl Work {
    /// Adds a part. Of one that was handed in twice, the better counts.
    pub fn add(&mut self, part: Part) {
        let Some(old) = self.parts.iter_mut().find(|old| old.name == part.name) else {
            return self.parts.push(part);
        };
        self.repeated.push(part.name.clone());
        if part.merit() >= old.merit() {
            *old = part;
        }
    }

    pub fn cannot_read(&mut self, file: &str, error: &Error) {
        self.unread.push(Unread {
            file: file.to_owned(),
            reason: one_line(error),
        });
    }
}

/// An error's cause and its hint, without any other program's message.
pub(super) fn one_line(error: &Error) -> String {
    let cause = error.message().lines().next().unwrap_or_default();
    let pieces: Vec<_> = [cause].into_iter().chain(error.hint()).collect();
    pieces.join("; ")
}
