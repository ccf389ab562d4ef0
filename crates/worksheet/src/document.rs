//! One version of an activity, and the editions that are made from it.

use std::sync::{Arc, OnceLock};

use serde::Serialize;
use sha2::{Digest, Sha256};
use unicode_normalization::UnicodeNormalization;

use crate::course::Course;
use crate::front::{Front, Kind};
use crate::large_print::large_print;
use crate::model::{Block, Inline, Question};
use crate::picture::Picture;
use crate::points::Points;
use crate::sheet::Sheet;
use crate::source::Sources;
use crate::version::{Code, Version};
use crate::walk::{Node, gaps, pictures, walk};
use crate::words;
use hanoi_lab_core::phrases::Phrases;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Edition {
    Sheet,
    Key,
    Notes,
    /// The short answers of every version in a class set.
    Grid,
}

impl Edition {
    /// What follows the activity's name in the name of a file.
    pub fn suffix(self) -> &'static str {
        match self {
            Self::Sheet => "",
            Self::Key => "-key",
            Self::Notes => "-notes",
            Self::Grid => "-answer-grid",
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, clap::ValueEnum)]
#[serde(rename_all = "snake_case")]
pub enum Paper {
    #[default]
    Letter,
    A4,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Layout {
    pub paper: Paper,
    pub large_print: bool,
}

/// Whose sheet it is. Whatever is left empty prints as a line to write on.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Recipient {
    /// A student or a team.
    pub name: String,
    /// Who holds each role.
    pub roles: [String; 4],
    /// Which of a class's shared versions it is: A, B and so on.
    pub letter: Option<String>,
}

/// The questions and answers of one version.
pub struct Worksheet {
    /// The activity's name.
    activity: String,
    pub front: Arc<Front>,
    pub(super) course: Arc<Course>,
    pub(super) phrases: Phrases,
    pub code: Code,
    /// Equal for two versions exactly when their questions and answers are.
    pub digest: [u8; 32],
    pub(super) sources: Arc<Sources>,
    /// Whether another language of code might give other text.
    pub(super) uses_language: bool,
    sheet: Sheet,
    key: Vec<Block>,
    notes: Vec<Block>,
    large_print: OnceLock<LargePrint>,
}

struct LargePrint {
    sheet: Sheet,
    key: Vec<Block>,
    notes: Vec<Block>,
}

impl Worksheet {
    pub(super) fn new(
        activity: &str,
        front: &Arc<Front>,
        sources: &Arc<Sources>,
        version: Version,
        mut key: Vec<Block>,
        notes: Vec<Block>,
        uses_language: bool,
    ) -> Self {
        key.retain(|block| !matches!(block, Block::Note { .. }));
        let content = content_to_hash(&key);
        Self {
            activity: activity.to_owned(),
            front: front.clone(),
            course: Arc::default(),
            phrases: Phrases::default(),
            code: Code::new(version, &content),
            digest: Sha256::digest(&content).into(),
            sources: sources.clone(),
            uses_language,
            sheet: Sheet::of(&key),
            key,
            notes,
            large_print: OnceLock::new(),
        }
    }

    /// The editions that have something to say: a page of cards needs no key.
    pub fn editions(&self) -> Vec<Edition> {
        let asks = self.questions().next().is_some() || gaps(&self.key) > 0;
        let wanted = [true, asks, !self.notes.is_empty()];
        let all = [Edition::Sheet, Edition::Key, Edition::Notes];
        all.into_iter()
            .zip(wanted)
            .filter_map(|(edition, wanted)| wanted.then_some(edition))
            .collect()
    }

    pub fn blocks(&self, edition: Edition) -> &[Block] {
        match edition {
            Edition::Sheet => self.sheet.blocks(),
            Edition::Key => &self.key,
            Edition::Notes => &self.notes,
            Edition::Grid => &[],
        }
    }

    pub(crate) fn blocks_for(&self, edition: Edition, layout: Layout) -> &[Block] {
        if !layout.large_print {
            return self.blocks(edition);
        }
        let large = self.large_print.get_or_init(|| {
            let key = large_print(&self.key);
            LargePrint {
                sheet: Sheet::of(&key),
                key,
                notes: large_print(&self.notes),
            }
        });
        match edition {
            Edition::Sheet => large.sheet.blocks(),
            Edition::Key => &large.key,
            Edition::Notes => &large.notes,
            Edition::Grid => &[],
        }
    }

    /// The questions, with their answers. They never stand inside another block.
    pub fn questions(&self) -> impl Iterator<Item = &Question> {
        self.key.iter().filter_map(|block| match block {
            Block::Question(question) => Some(question),
            _ => None,
        })
    }

    pub fn document<'a>(
        &'a self,
        edition: Edition,
        recipient: &'a Recipient,
        layout: Layout,
    ) -> Document<'a> {
        Document {
            worksheet: self,
            edition,
            recipient,
            layout,
            blocks: self.blocks_for(edition, layout),
        }
    }

    fn quiz_head<'a>(&self, recipient: &'a Recipient) -> QuizHead<'a> {
        let total = Points::total(&Vec::from_iter(self.questions().map(|it| it.points)));
        let unit = self.phrases.get("page-minutes");
        let minutes = self
            .front
            .minutes
            .map(|minutes| format!(" · {minutes}\u{A0}{unit}"));
        QuizHead {
            letter: recipient.letter.as_deref(),
            total,
            summary: total.in_words(&self.phrases) + &minutes.unwrap_or_default(),
        }
    }
}

/// What the questions and answers say, apart from how a release happens to draw or typeset them.
/// Printed version codes depend on it.
fn content_to_hash(key: &[Block]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut add = |tag: u8, text: &str| {
        bytes.extend([0, tag]);
        // Editors differ in how they store an accent.
        bytes.extend(text.nfc().collect::<String>().bytes());
    };
    walk(key, &mut |node| match node {
        Node::Inline(Inline::Text { text } | Inline::Code { text }) => add(b't', text),
        Node::Inline(Inline::Math(math)) | Node::Block(Block::Equation(math)) => {
            add(b'm', &math.tex)
        }
        Node::Inline(Inline::Blank(_)) => add(b'b', ""),
        Node::Block(Block::Question(question)) => {
            add(b'q', &question.points.unwrap_or_default().to_string());
            for choice in &question.choices {
                add(
                    b'c',
                    if choice.is_correct() {
                        "right"
                    } else {
                        "wrong"
                    },
                );
            }
        }
        Node::Block(Block::Figures { figures }) => {
            for figure in figures {
                let completed = figure.answer.get().as_ref();
                add(b'f', &figure.signature);
                add(
                    b'f',
                    completed.map_or(&figure.signature, |done| &done.signature),
                );
            }
        }
        _ => {}
    });
    bytes
}

/// What one output file holds. Its writer sees only the blocks of that edition.
#[derive(Clone, Copy)]
pub struct Document<'a> {
    worksheet: &'a Worksheet,
    pub edition: Edition,
    pub recipient: &'a Recipient,
    pub layout: Layout,
    blocks: &'a [Block],
}

/// A document as a layout template sees it.
#[derive(Serialize)]
pub struct Data<'a> {
    /// The activity's name, as in the names of its files.
    pub activity: &'a str,
    pub title: &'a str,
    /// The title with the edition, for a window's title bar.
    pub full_title: String,
    pub subtitle: &'a str,
    pub language: &'a str,
    pub edition: Edition,
    /// Such as "Answer key"; empty for the sheet.
    pub edition_name: String,
    /// Empty for the answer grid, which is of no one version.
    pub code: String,
    /// The same after the word "Version", for the foot of every page.
    pub version: String,
    pub course: Option<&'a Course>,
    pub quiz: Option<QuizHead<'a>>,
    /// The student or team, for the head of every page.
    pub name: &'a str,
    /// The lines for names under the title.
    pub fields: Vec<Field<'a>>,
    #[serde(flatten)]
    pub layout: Layout,
    pub blocks: &'a [Block],
}

impl Data<'_> {
    /// Every picture that it shows.
    pub fn pictures(&self) -> Vec<Arc<Picture>> {
        let logo = self.course.and_then(|course| course.logo.as_ref());
        let mut all = pictures(self.blocks);
        all.extend(logo.map(|logo| logo.picture.clone()));
        all
    }
}

/// What a quiz has beside its title.
#[derive(Serialize)]
pub struct QuizHead<'a> {
    pub letter: Option<&'a str>,
    pub total: Points,
    /// Such as "12 points · 20 min".
    pub summary: String,
}

#[derive(Serialize)]
pub struct Field<'a> {
    pub label: String,
    pub duty: String,
    pub value: &'a str,
}

impl<'a> Document<'a> {
    pub(crate) fn code(&self) -> Code {
        self.worksheet.code
    }

    pub(crate) fn phrases(&self) -> &'a Phrases {
        &self.worksheet.phrases
    }

    pub(crate) fn sources(&self) -> &'a Arc<Sources> {
        &self.worksheet.sources
    }

    /// The key that a sheet must match page for page, if it has one.
    pub(crate) fn key(&self) -> Option<Self> {
        let edition = Edition::Key;
        let has_key = self.worksheet.editions().contains(&edition);
        has_key.then(|| {
            self.worksheet
                .document(edition, self.recipient, self.layout)
        })
    }

    /// The same title and layout, over other content.
    pub(crate) fn with_blocks(self, blocks: &'a [Block]) -> Self {
        Self { blocks, ..self }
    }

    fn is_sheet_or_key(&self) -> bool {
        matches!(self.edition, Edition::Sheet | Edition::Key)
    }

    pub fn data(&self) -> Data<'a> {
        let front = &self.worksheet.front;
        let phrases = self.phrases();
        let edition_name = match self.edition {
            Edition::Sheet => String::new(),
            Edition::Key => phrases.get("page-key"),
            Edition::Notes => phrases.get("page-notes"),
            Edition::Grid => phrases.get("page-grid"),
        };
        let code = (self.edition != Edition::Grid).then(|| self.worksheet.code.to_string());
        let is_quiz = front.kind == Kind::Quiz && self.is_sheet_or_key();
        Data {
            activity: &self.worksheet.activity,
            title: &front.title,
            full_title: match self.edition {
                Edition::Sheet => front.title.clone(),
                _ => format!("{}: {edition_name}", front.title),
            },
            subtitle: &front.subtitle,
            language: &front.language,
            edition: self.edition,
            edition_name,
            version: code
                .iter()
                .map(|code| format!("{} {code}", phrases.get("page-version")))
                .collect(),
            code: code.unwrap_or_default(),
            course: Some(&*self.worksheet.course).filter(|course| !course.is_empty()),
            quiz: is_quiz.then(|| self.worksheet.quiz_head(self.recipient)),
            name: &self.recipient.name,
            fields: self.fields(),
            layout: self.layout,
            blocks: self.blocks,
        }
    }

    fn fields(&self) -> Vec<Field<'a>> {
        let field = |label, duty, value| Field { label, duty, value };
        let Recipient { name, roles, .. } = self.recipient;
        let is_team = roles.iter().any(|holder| !holder.is_empty());
        let kind = self.worksheet.front.kind;
        if !self.is_sheet_or_key() || kind == Kind::Handout {
            Vec::new()
        } else if kind == Kind::Activity || is_team {
            let held = words::roles(self.phrases()).into_iter().zip(roles);
            held.map(|([role, duty], holder)| field(role, duty, holder))
                .collect()
        } else {
            let line = |id, value| field(self.phrases().get(id), String::new(), value);
            let date = self
                .worksheet
                .course
                .date
                .is_empty()
                .then(|| line("page-date", ""));
            [line("page-name", name)].into_iter().chain(date).collect()
        }
    }
}
