//! The content of a worksheet, free of any output format.
//!
//! Layout templates read these types as JSON, so a field's name is part of the template format.

use std::sync::Arc;

use serde::Serialize;

use crate::answer::Answer;
use crate::math::Math;
use crate::picture::{Image, Picture, by_name};
use crate::points::Points;
use crate::source::Origin;
use hanoi_lab_core::phrases::Phrases;
use hanoi_lab_core::{Error, Result};

#[derive(Clone, Debug, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Block {
    /// Levels start at 2, under the title, and never skip.
    Heading {
        level: u8,
        content: Vec<Inline>,
        minutes: Option<u32>,
    },
    Paragraph {
        content: Vec<Inline>,
    },
    /// Maths on a line of its own.
    Equation(Math),
    /// Numbered from `start` if there is one. Inside a question the numbers print as letters.
    List {
        start: Option<u64>,
        items: Vec<Vec<Block>>,
    },
    Quote {
        blocks: Vec<Block>,
    },
    /// Each line holds only [`Inline::Code`] and [`Inline::Blank`].
    Listing {
        language: String,
        numbered: bool,
        lines: Vec<Vec<Inline>>,
    },
    Table(Table),
    /// Figures side by side, wrapping as needed.
    Figures {
        figures: Vec<Figure>,
    },
    Rule,
    PageBreak,
    /// Empty room, in lines of handwriting.
    Space {
        lines: u32,
    },
    /// A framed aside, such as the definition of a term.
    Callout {
        title: Vec<Inline>,
        blocks: Vec<Block>,
    },
    /// Cells side by side. With `cut`, they are cards of one size with lines to cut along.
    Grid {
        columns: usize,
        cut: bool,
        cells: Vec<Vec<Block>>,
    },
    Model(Model),
    Question(Question),
    Stop(Stop),
    /// For the facilitator. No edition holds this variant: the notes quote what is in it.
    Note {
        blocks: Vec<Block>,
    },
}

#[derive(Clone, Debug, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Inline {
    Text { text: String },
    Code { text: String },
    Math(Math),
    Emphasis { content: Vec<Inline> },
    Strong { content: Vec<Inline> },
    Link { url: String, content: Vec<Inline> },
    Break,
    Blank(Blank),
}

/// A gap to fill in.
#[derive(Clone, Debug, Serialize)]
pub struct Blank {
    /// In characters.
    pub width: usize,
    pub answer: Answer<Vec<Inline>>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Table {
    pub align: Vec<Align>,
    /// Empty if the table has no header.
    pub header: Vec<Cell>,
    pub rows: Vec<Vec<Cell>>,
}

pub type Cell = Vec<Block>;

#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Align {
    Left,
    Center,
    Right,
}

#[derive(Clone, Debug, Serialize)]
pub struct Figure {
    #[serde(serialize_with = "by_name")]
    pub picture: Arc<Picture>,
    /// Describes `picture`, and so gives nothing away.
    pub alt: String,
    /// What the version code covers of it.
    #[serde(skip)]
    pub signature: String,
    /// In points. A layout shrinks a figure that does not fit.
    pub width: f64,
    pub height: f64,
    /// The width at which its smallest label is just large enough; 0 if that is not known.
    pub least_width: f64,
    pub caption: Vec<Inline>,
    /// Whether students draw or write on it.
    pub to_complete: bool,
    /// The completed figure, of the same size.
    pub answer: Answer<Option<Completed>>,
    /// Any figures that take its place in large print. They hold completed figures too.
    #[serde(skip)]
    pub large_print: Answer<Vec<Figure>>,
    #[serde(skip)]
    pub origin: Origin,
}

#[derive(Clone, Debug, Serialize)]
pub struct Completed {
    #[serde(serialize_with = "by_name")]
    pub picture: Arc<Picture>,
    pub alt: String,
    /// What the version code covers of it.
    #[serde(skip)]
    pub signature: String,
}

/// What a team studies. It also heads the questions that follow it, at level 2.
#[derive(Clone, Debug, Serialize)]
pub struct Model {
    pub number: usize,
    pub title: Vec<Inline>,
    pub minutes: Option<u32>,
    /// It is for teams with time to spare, so the class need not have room for it.
    #[serde(skip)]
    pub is_extension: bool,
    pub blocks: Vec<Block>,
    #[serde(skip)]
    pub origin: Origin,
}

#[derive(Clone, Debug, Serialize)]
pub struct Question {
    /// Counts from 1 through the whole sheet.
    pub number: usize,
    /// Its number before any shuffling, which is the same in every version.
    #[serde(skip)]
    pub written_number: usize,
    #[serde(skip)]
    pub stage: Option<Stage>,
    /// The facilitator should check that every team has this one.
    #[serde(skip)]
    pub key: bool,
    #[serde(skip)]
    pub misconception: bool,
    pub points: Option<Points>,
    /// Such as "2 points".
    pub points_in_words: Option<String>,
    /// May hold blanks and figures to complete.
    pub prompt: Vec<Block>,
    /// Empty unless it is multiple choice.
    pub choices: Vec<Choice>,
    /// Whether more than one choice is to be marked.
    pub several: bool,
    /// The least height of the answer box, in lines of handwriting; 0 means that there is no box.
    pub lines: u32,
    /// What the key shows in the box, starting with `expected`.
    pub answer: Answer<Vec<Block>>,
    /// An answer that a machine can mark.
    pub expected: Answer<Option<Expected>>,
    /// How to give the points. It holds no blank or figure, and the version code does not cover
    /// it, so `walk` passes it by.
    pub scheme: Answer<Vec<Block>>,
    /// Text may refer to it by its number, so it keeps its place.
    #[serde(skip)]
    pub has_id: bool,
    #[serde(skip)]
    pub origin: Origin,
}

/// A question's place in the learning cycle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    Explore,
    Invent,
    Apply,
}

#[derive(Clone, Debug, Serialize)]
pub struct Choice {
    pub content: Vec<Block>,
    pub correct: Answer<bool>,
    /// What to tell a student who chose this.
    pub feedback: Answer<Vec<Block>>,
}

#[derive(Clone, Debug, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Expected {
    /// Decimal text, since counts outgrow a float.
    Number { value: String, tolerance: String },
    /// Any one of these, in any case.
    Text { accepted: Vec<String> },
}

/// A pause for reporting out.
#[derive(Clone, Debug, Serialize)]
pub struct Stop {
    pub minutes: Option<u32>,
    pub blocks: Vec<Block>,
    /// An open question for teams that finish early.
    pub extra: Vec<Block>,
    #[serde(skip)]
    pub origin: Origin,
}

impl Block {
    pub fn paragraph(content: impl Into<Vec<Inline>>) -> Self {
        let content = content.into();
        Self::Paragraph { content }
    }
}

impl Inline {
    pub fn text(text: impl Into<String>) -> Self {
        Self::Text { text: text.into() }
    }

    pub fn strong(text: impl Into<String>) -> Self {
        let content = vec![Self::text(text)];
        Self::Strong { content }
    }
}

impl Model {
    /// `Model 2`, and then its title if it has one.
    pub fn heading(&self, phrases: &Phrases) -> Vec<Inline> {
        let colon = if self.title.is_empty() { "" } else { ": " };
        let label = Inline::text(format!(
            "{} {}{colon}",
            phrases.get("page-model"),
            self.number
        ));
        [vec![label], self.title.clone()].concat()
    }
}

impl Choice {
    pub fn is_correct(&self) -> bool {
        *self.correct.get()
    }
}

impl Stage {
    pub const ALL: [Self; 3] = [Self::Explore, Self::Invent, Self::Apply];

    pub fn name(self) -> &'static str {
        match self {
            Self::Explore => "explore",
            Self::Invent => "invent",
            Self::Apply => "apply",
        }
    }
}

impl Figure {
    /// A figure at the picture's own size.
    pub(super) fn described(image: Image, alt: &str) -> Result<Self> {
        if alt.trim().is_empty() {
            return Err(Error::new("this image has no description").with_hint(
                "say what it shows, for readers who cannot see it: `![Two stacked disks](disks.png)`, \
                 or `alt=\"...\"` in a call",
            ));
        }
        Ok(Self {
            signature: image.picture.name.clone(),
            picture: image.picture,
            alt: alt.trim().to_owned(),
            width: image.width,
            height: image.height,
            caption: Vec::new(),
            to_complete: false,
            answer: Answer::default(),
            least_width: 0.0,
            large_print: Answer::default(),
            origin: Origin::default(),
        })
    }

    /// Gives it `width`, or as much more as its labels need.
    pub(super) fn resize(&mut self, width: f64) {
        let width = width.max(self.least_width);
        let zoom = width / self.width;
        self.height *= zoom;
        self.width = width;
        for large in self.large_print.get_mut() {
            large.resize(large.width * zoom);
        }
    }

    /// The picture to show and its description: the completed one wherever it is present.
    pub fn shown(&self) -> (&Arc<Picture>, &str) {
        match self.answer.get() {
            Some(completed) => (&completed.picture, &completed.alt),
            None => (&self.picture, &self.alt),
        }
    }
}

/// The words of `content` with no formatting. Maths stays as TeX, and a blank shows no answer.
pub fn plain(content: &[Inline]) -> String {
    let piece = |inline: &Inline| match inline {
        Inline::Text { text } | Inline::Code { text } => text.clone(),
        Inline::Math(math) => math.tex.clone(),
        Inline::Emphasis { content }
        | Inline::Strong { content }
        | Inline::Link { content, .. } => plain(content),
        Inline::Break => " ".into(),
        Inline::Blank(_) => "____".into(),
    };
    content.iter().map(piece).collect()
}
