//! A question, with whichever kind of answer it has.

use super::choices::{keep_places, refers_to_others};
use super::marker::Marker;
use super::outline::Section;
use super::parser::{MOST_LINES, Parser};
use crate::answer::Answer;
use crate::dialect::Dialect;
use crate::model::{Block, Choice, Expected, Inline, Question, Stage};
use crate::number::Number;
use crate::points::Points;
use crate::walk::{gaps, pictures};
use hanoi_lab_core::Result;

/// One for each letter that labels them.
const MOST_CHOICES: usize = 26;

impl Parser<'_> {
    pub(super) fn question(&mut self, sections: &[Section]) -> Result<Question> {
        let marker = &sections[0].marker;
        let origin = marker.origin;
        self.questions += 1;
        self.choices = Some(Vec::new());
        let prompt = self.section_blocks(sections, "question")?;
        let choices = self.choices.take().unwrap_or_default();
        let choices = self.arrange(marker, choices)?;
        if prompt.is_empty() {
            return Err(self.error(
                origin,
                "this question asks nothing",
                "write it on the next line",
            ));
        }
        let mut stages = Stage::ALL
            .into_iter()
            .filter(|stage| marker.has(stage.name()));
        let stage = stages.next();
        if stages.next().is_some() {
            return Err(self.error(
                origin,
                "a question has one stage",
                "keep one of explore, invent and apply",
            ));
        }

        let mut answer = self.section_blocks(sections, "answer")?;
        let mut lines = 0;
        let mut expected = None;
        if let Some(Section { marker, .. }) = sections
            .iter()
            .find(|section| section.marker.name == "answer")
        {
            expected = self.expected(marker)?;
            let default = if answer.is_empty() { 1 } else { 2 };
            lines = self
                .option(marker, "lines", 1, MOST_LINES)?
                .unwrap_or(default);
            if let Some(expected) = &expected {
                prepend_expected(expected, &mut answer);
            }
            if answer.is_empty() {
                return Err(self.error(
                    marker.origin,
                    "this answer is empty",
                    "write a model answer beneath it",
                ));
            }
        } else if choices.is_empty() && gaps(&prompt) == 0 {
            return Err(self.error(
                origin,
                "this question has no answer",
                "add `::: answer` and a model answer before the closing `:::`, or give it blanks or choices",
            ));
        }
        let points = self.points(marker)?;
        Ok(Question {
            number: self.questions,
            written_number: self.questions,
            stage,
            key: marker.has("key"),
            misconception: marker.has("misconception"),
            points,
            points_in_words: points.map(|points| points.in_words(&self.assets.phrases)),
            prompt,
            several: choices.iter().filter(|choice| choice.is_correct()).count() > 1,
            choices,
            lines,
            answer: Answer::new(answer),
            expected: Answer::new(expected),
            scheme: Answer::new(self.scheme(sections)?),
            has_id: marker.has("id"),
            origin,
        })
    }

    /// The part `marking`, with its label.
    pub(super) fn scheme(&mut self, sections: &[Section]) -> Result<Vec<Block>> {
        let Some(section) = sections
            .iter()
            .find(|section| section.marker.name == "marking")
        else {
            return Ok(Vec::new());
        };
        let mut blocks = self.section_blocks(sections, "marking")?;
        if blocks.is_empty() || gaps(&blocks) > 0 || !pictures(&blocks).is_empty() {
            return Err(self.error(
                section.marker.origin,
                "a marking scheme needs text, and can have no blank or figure",
                "say beneath it how to give the points",
            ));
        }
        let label = Inline::strong(self.assets.phrases.get("page-marking"));
        match &mut blocks[0] {
            Block::Paragraph { content } => drop(content.splice(..0, [label, Inline::text(" ")])),
            _ => blocks.insert(0, Block::paragraph([label])),
        }
        Ok(blocks)
    }

    fn points(&self, marker: &Marker) -> Result<Option<Points>> {
        let points = marker
            .values("points")
            .next()
            .map(Points::parse)
            .transpose();
        points.map_err(|error| self.sources.locate_text(marker.origin, "points", 0, error))
    }

    fn arrange(&self, marker: &Marker, choices: Vec<Choice>) -> Result<Vec<Choice>> {
        let fail = |cause, hint| Err(self.error(marker.origin, cause, hint));
        let as_json = |choice: &Choice| serde_json::to_string(&choice.content).unwrap_or_default();
        let texts: Vec<String> = choices.iter().map(as_json).collect();
        if choices.is_empty() && !marker.has("shuffle") {
            Ok(choices)
        } else if !(2..=MOST_CHOICES).contains(&choices.len()) {
            fail(
                "multiple choice needs from 2 to 26 choices",
                "write each as `- [ ] wrong` or `- [x] right`",
            )
        } else if !choices.iter().any(|choice| choice.is_correct()) {
            fail(
                "no choice is marked as right",
                "write the right one as `- [x]`",
            )
        } else if (1..texts.len()).any(|i| texts[..i].contains(&texts[i])) {
            fail(
                "two choices are the same",
                "make them differ in every version",
            )
        } else if marker.has("shuffle") {
            self.shuffled(marker, &choices)
        } else {
            Ok(choices)
        }
    }

    fn shuffled(&self, marker: &Marker, choices: &[Choice]) -> Result<Vec<Choice>> {
        let count = choices.len();
        let fixed = self.option(marker, "fixed", 0, count as u32)?;
        let stays = |place: usize| match fixed {
            Some(fixed) => place + fixed as usize >= count,
            None => self.dialect == Dialect::Current && refers_to_others(&words(&choices[place])),
        };
        let places: Vec<usize> = (0..count).collect();
        let order = self
            .version
            .shuffle(&shuffle_name(marker, choices), &places);
        Ok(keep_places(&order, stays)
            .into_iter()
            .map(|place| choices[place].clone())
            .collect())
    }

    fn expected(&self, marker: &Marker) -> Result<Option<Expected>> {
        let fail = |cause: &str, hint| self.error(marker.origin, cause, hint);
        let decimal = |option| match marker.values(option).next() {
            Some(text) if Number::parse(text).is_none() => Err(fail(
                &format!("`{text}` is not a number"),
                "write digits, as in 1023, -0.5 or 1.8e19",
            )),
            found => Ok(found.map(str::to_owned)),
        };
        let accepted: Vec<String> = marker
            .values("text")
            .map(|text| text.trim().to_owned())
            .collect();
        match (
            decimal("number")?,
            decimal("tolerance")?,
            accepted.is_empty(),
        ) {
            (None, None, true) => Ok(None),
            (None, None, false) if accepted.iter().any(String::is_empty) => {
                Err(fail("`text` is empty", "give the answer to accept"))
            }
            (None, None, false) => Ok(Some(Expected::Text { accepted })),
            (Some(value), tolerance, true) => {
                let tolerance = tolerance.map_or("0".into(), |text| {
                    text.trim_start_matches(['-', '−']).to_owned()
                });
                Ok(Some(Expected::Number { value, tolerance }))
            }
            _ => Err(fail(
                "these options do not go together",
                "give `number`, with `tolerance` if you like, or else `text`",
            )),
        }
    }
}

/// Names a shuffle after what the author wrote, so that no other question can change it.
fn shuffle_name(marker: &Marker, choices: &[Choice]) -> String {
    match marker.values("id").next() {
        Some(id) => id.to_owned(),
        None => choices.iter().map(words).collect(),
    }
}

fn words(choice: &Choice) -> String {
    let words = |block: &Block| match block {
        Block::Paragraph { content } => crate::model::plain(content),
        Block::Equation(math) => math.tex.clone(),
        _ => String::new(),
    };
    choice.content.iter().map(words).collect()
}

/// Puts the expected value at the head of the model answer.
fn prepend_expected(expected: &Expected, answer: &mut Vec<Block>) {
    let typeset = |text: &str| match Number::parse(text) {
        Some(number) if number.is_scientific => number.typeset(),
        _ => text.replace('-', "−"),
    };
    let value = Inline::strong(match expected {
        Expected::Number { value, tolerance } if tolerance == "0" => typeset(value),
        Expected::Number { value, tolerance } => {
            format!("{} ± {}", typeset(value), typeset(tolerance))
        }
        Expected::Text { accepted } => accepted[0].clone(),
    });
    match answer.first_mut() {
        Some(Block::Paragraph { content }) => {
            drop(content.splice(..0, [value, Inline::text(". ")]))
        }
        _ => answer.insert(0, Block::paragraph([value])),
    }
}
