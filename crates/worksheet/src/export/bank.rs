//! The questions that a machine can mark, gathered from one version or many.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use serde::Serialize;

use super::gaps::GapForm;
use super::marking::Marking;
use crate::document::{Edition, Worksheet};
use crate::model::{Block, Choice, Inline, Question};
use crate::points::Points;
use crate::walk::{Node, gaps, walk};
use hanoi_lab_core::phrases::Phrases;
use hanoi_lab_core::{Error, Result};

/// Moodle takes only certain fractions of a mark, of which a tenth is the last in a row.
pub(super) const SHARES_LIMIT: usize = 10;

pub struct Bank {
    pub(super) title: String,
    pub(super) phrases: Phrases,
    /// By number, the versions of each question that differ.
    pub(super) questions: BTreeMap<usize, Vec<Item>>,
    unmarked: BTreeSet<usize>,
    partly_marked: BTreeSet<usize>,
}

#[derive(Serialize)]
pub(super) struct Item {
    #[serde(skip)]
    pub code: String,
    pub points: Option<Points>,
    /// What the sheet shows earlier in the section, such as the model, since a quiz may show each
    /// question alone. Like `prompt`, it comes from the sheet and so holds no answer.
    pub context: Vec<Block>,
    pub prompt: Vec<Block>,
    pub response: Response,
    /// The model answer, shown after the attempt.
    pub feedback: Vec<Block>,
}

#[derive(Serialize)]
pub(super) enum Response {
    Choice {
        choices: Vec<Choice>,
        several: bool,
    },
    Typed(Marking),
    /// One for each blank of the prompt; `None` for one that cannot be marked.
    Blanks(Vec<Option<Marking>>),
}

impl Item {
    /// How Moodle asks it, if it has blanks.
    pub(super) fn gap_form(&self) -> Option<GapForm> {
        let Response::Blanks(blanks) = &self.response else {
            return None;
        };
        let marked: Vec<&Marking> = blanks.iter().flatten().collect();
        Some(GapForm::choose(&marked, self.points))
    }
}

impl Bank {
    pub fn new(versions: &[Worksheet]) -> Result<Self> {
        let mut bank = Self {
            title: versions[0].front.title.clone(),
            phrases: versions[0].phrases.clone(),
            questions: BTreeMap::new(),
            unmarked: BTreeSet::new(),
            partly_marked: BTreeSet::new(),
        };
        let mut seen = HashSet::new();
        for worksheet in versions {
            let mut context = Vec::new();
            for pair in worksheet
                .blocks(Edition::Sheet)
                .iter()
                .zip(worksheet.blocks(Edition::Key))
            {
                match pair {
                    (Block::Question(asked), Block::Question(key)) => {
                        let Some(response) = bank.respond(key) else {
                            continue;
                        };
                        let item = Item {
                            code: worksheet.code.to_string(),
                            points: key.points,
                            context: context.clone(),
                            prompt: asked.prompt.clone(),
                            response,
                            feedback: key.answer.get().clone(),
                        };
                        if seen.insert((key.number, serde_json::to_string(&item).ok())) {
                            bank.questions.entry(key.number).or_default().push(item);
                        }
                    }
                    (Block::Heading { level: 2, .. }, _) => context.clear(),
                    (model @ Block::Model(_), _) => context = vec![model.clone()],
                    (Block::Stop(_) | Block::Heading { .. } | Block::Rule, _) => {}
                    (other, _) => context.push(other.clone()),
                }
            }
        }
        if bank.questions.is_empty() {
            let name = &versions[0].sources.0[0].name;
            return Err(Error::new(format!("{name} has no question that a machine can mark"))
                .with_hint("add multiple choice, short blanks, or `::: answer number=7` or `text=\"word\"`"));
        }
        Ok(bank)
    }

    fn respond(&mut self, question: &Question) -> Option<Response> {
        let mut blanks = Vec::new();
        walk(&question.prompt, &mut |node| {
            if let Node::Inline(Inline::Blank(blank)) = node {
                blanks.push(Marking::of_blank(blank.answer.get()));
            }
        });
        let Question {
            choices,
            several,
            expected,
            ..
        } = question;
        let expected = expected.get();
        let in_prose = usize::from(question.lines > 0 && expected.is_none());
        let parts = gaps(&question.prompt) + in_prose + usize::from(expected.is_some());
        let (response, unmarked) = if !choices.is_empty() {
            let fits = choices.iter().filter(|choice| choice.is_correct()).count() <= SHARES_LIMIT;
            (
                fits.then(|| Response::Choice {
                    choices: choices.clone(),
                    several: *several,
                }),
                parts,
            )
        } else if let Some(expected) = expected {
            (
                Some(Response::Typed(Marking::of_expected(expected))),
                parts - 1,
            )
        } else {
            let marked = blanks.iter().flatten().count();
            (
                (marked > 0).then_some(Response::Blanks(blanks)),
                parts - marked,
            )
        };
        if response.is_none() {
            self.unmarked.insert(question.number);
        } else if unmarked > 0 {
            self.partly_marked.insert(question.number);
        }
        response
    }

    /// The questions whose points the teacher must type into a Moodle quiz.
    pub fn moodle_note(&self) -> Option<String> {
        let to_set = |(number, items): (&usize, &Vec<Item>)| {
            let points = items[0].points?;
            let is_pool = items.len() > 1 && points != Points::ONE;
            let is_unweighted = matches!(items[0].gap_form(), Some(GapForm::Unweighted));
            (is_pool || is_unweighted).then(|| format!("{points} for question {number}"))
        };
        let all: Vec<String> = self.questions.iter().filter_map(to_set).collect();
        (!all.is_empty()).then(|| {
            format!(
                "Moodle cannot import some points; on the quiz's Questions page, set the maximum \
                 mark to {}",
                all.join(", ")
            )
        })
    }

    /// What to tell the teacher about the rest of the activity.
    pub fn left_out(&self) -> Vec<String> {
        let sentence = |numbers: &BTreeSet<usize>, verb, why| {
            let list: Vec<String> = numbers.iter().map(usize::to_string).collect();
            let noun = if list.len() == 1 {
                "question"
            } else {
                "questions"
            };
            (!list.is_empty()).then(|| format!("the quiz {verb} {noun} {}{why}", list.join(", ")))
        };
        let left = sentence(
            &self.unmarked,
            "leaves out",
            ", which a machine cannot mark",
        );
        left.into_iter()
            .chain(sentence(&self.partly_marked, "marks only part of", ""))
            .collect()
    }
}
