//! The answer grid: the short answers of every version, for marking a pile of sheets.

use super::plan::PlannedKey;
use super::tables;
use crate::document::Worksheet;
use crate::front::Kind;
use crate::model::{Align, Block, Cell, Expected, Inline, Question, Table, plain};
use crate::version::Code;
use crate::walk::{Node, gaps, walk};
use hanoi_lab_core::Result;
use hanoi_lab_core::phrases::Phrases;

/// Each table is short and narrow enough for a page.
const TABLE_ROWS: usize = 16;
const TABLE_CHARACTERS: usize = 102;
const LARGE_PRINT_CHARACTERS: usize = 54;
/// A cell's margins and the least room for its text, in characters.
const CELL_MARGINS: usize = 3;
const NARROWEST_CELL: usize = 4;

pub(super) struct GridRow {
    /// A quiz's letter, the version's number, or the student whose own it is.
    label: String,
    code: Code,
    answers: Vec<Vec<Inline>>,
}

impl GridRow {
    /// Unless it `is_printed`, it keeps only plain text, since there may be thousands of rows.
    pub(super) fn new(key: &PlannedKey, worksheet: &Worksheet, is_printed: bool) -> Self {
        let kept = |cell: Vec<Inline>| {
            if is_printed {
                cell
            } else {
                vec![Inline::text(plain(&cell))]
            }
        };
        let is_lettered = |_: &&String| worksheet.front.kind == Kind::Quiz;
        let letter = key.recipient.letter.as_ref().filter(is_lettered);
        Self {
            label: letter.unwrap_or(&key.label).clone(),
            code: worksheet.code,
            answers: worksheet
                .questions()
                .map(|it| cell_of(&worksheet.phrases, it))
                .map(kept)
                .collect(),
        }
    }

    fn heading(&self) -> [Inline; 2] {
        [
            Inline::strong(&self.label),
            Inline::text(format!(" {}", self.code)),
        ]
    }

    fn answer(&self, index: usize) -> &[Inline] {
        self.answers.get(index).map_or(&[], Vec::as_slice)
    }
}

pub(super) fn has_short_answers(worksheet: &Worksheet) -> bool {
    (worksheet.questions()).any(|question| !short_answers(question).0.is_empty())
}

/// The blanks, right choices and expected value of a question, and whether it asks for more.
fn short_answers(question: &Question) -> (Vec<Vec<Inline>>, bool) {
    let mut answers = Vec::new();
    walk(&question.prompt, &mut |node| {
        if let Node::Inline(Inline::Blank(blank)) = node {
            answers.push(blank.answer.get().clone());
        }
    });
    let has_drawing = gaps(&question.prompt) > answers.len();
    let lettered = question.choices.iter().zip('a'..='z');
    let right = lettered.filter(|(choice, _)| choice.is_correct());
    let letters: Vec<_> = right.map(|(_, letter)| letter.to_string()).collect();
    if !letters.is_empty() {
        answers.push(vec![Inline::text(letters.join(", "))]);
    }
    let expected = question.expected.get();
    answers.extend(expected.iter().map(|expected| {
        vec![Inline::text(match expected {
            Expected::Number { value, tolerance } if tolerance == "0" => value.clone(),
            Expected::Number { value, tolerance } => format!("{value} ± {tolerance}"),
            Expected::Text { accepted } => accepted[0].clone(),
        })]
    }));
    (
        answers,
        has_drawing || question.lines > 0 && expected.is_none(),
    )
}

fn cell_of(phrases: &Phrases, question: &Question) -> Vec<Inline> {
    let (mut answers, asks_more) = short_answers(question);
    let content = vec![Inline::text(phrases.get("class-see-key"))];
    answers.extend(asks_more.then(|| vec![Inline::Emphasis { content }]));
    answers.join(&Inline::text("; "))
}

fn question_count(rows: &[GridRow]) -> usize {
    rows.iter().map(|row| row.answers.len()).max().unwrap_or(0)
}

pub(super) fn csv(rows: &[GridRow]) -> Result<Vec<u8>> {
    let count = question_count(rows);
    let numbers = (1..=count).map(|number| number.to_string());
    let headings = ["version".to_owned(), "code".to_owned()]
        .into_iter()
        .chain(numbers);
    let record = |row: &GridRow| {
        let answers = (0..count).map(|index| plain(row.answer(index)));
        [row.label.clone(), row.code.to_string()]
            .into_iter()
            .chain(answers)
            .collect()
    };
    tables::for_people(headings.collect(), rows.iter().map(record))
}

/// Tables that each fit a page. All those of one version stand together.
pub(super) fn blocks(phrases: &Phrases, rows: &[GridRow], large_print: bool) -> Vec<Block> {
    let line = if large_print {
        LARGE_PRINT_CHARACTERS
    } else {
        TABLE_CHARACTERS
    };
    let mut blocks = vec![Block::paragraph([Inline::text(
        phrases.get("class-grid-help"),
    )])];
    let questions: Vec<usize> = (0..question_count(rows)).collect();
    // Repeating an answer in every row is worth it only if that gives one whole table.
    let is_split = column_groups(rows, &questions, line).len() > 1;
    let is_constant = |&index: &usize| {
        let first = plain(rows[0].answer(index));
        is_split && rows.iter().all(|row| plain(row.answer(index)) == first)
    };
    let (constant, varying): (Vec<_>, Vec<_>) = questions.into_iter().partition(is_constant);
    for rows in rows.chunks(TABLE_ROWS) {
        let groups = column_groups(rows, &varying, line);
        blocks.extend(
            groups
                .iter()
                .map(|questions| table(phrases, rows, questions)),
        );
    }
    if !constant.is_empty() {
        let answer = |index: usize| vec![number_cell(index), cell(rows[0].answer(index))];
        let headings = ["page-question", "class-every-version"];
        blocks.push(Block::Table(Table {
            align: vec![Align::Center, Align::Left],
            header: headings
                .map(|id| cell(&[Inline::text(phrases.get(id))]))
                .into(),
            rows: constant.into_iter().map(answer).collect(),
        }));
    }
    blocks
}

/// `questions` in groups whose columns fit in `line` characters.
fn column_groups(rows: &[GridRow], questions: &[usize], line: usize) -> Vec<Vec<usize>> {
    let width = |text: &dyn Fn(&GridRow) -> usize| {
        rows.iter().map(text).fold(NARROWEST_CELL, usize::max) + CELL_MARGINS
    };
    let labels = width(&|row| length(&row.heading()));
    let mut groups: Vec<Vec<usize>> = Vec::new();
    let mut used = 0;
    for &index in questions {
        let needed = width(&|row| length(row.answer(index)));
        match groups.last_mut() {
            Some(group) if used + needed <= line => group.push(index),
            _ => {
                groups.push(vec![index]);
                used = labels;
            }
        }
        used += needed;
    }
    groups
}

/// About how many characters of ordinary text would be as wide.
fn length(content: &[Inline]) -> usize {
    let one = |inline: &Inline| {
        let text = plain(std::slice::from_ref(inline));
        let count = text.chars().count() + 2 * text.matches('→').count();
        if matches!(inline, Inline::Code { .. }) {
            count * 4 / 3
        } else {
            count
        }
    };
    content.iter().map(one).sum()
}

fn cell(content: &[Inline]) -> Cell {
    vec![Block::paragraph(content)]
}

fn number_cell(index: usize) -> Cell {
    cell(&[Inline::text((index + 1).to_string())])
}

fn table(phrases: &Phrases, rows: &[GridRow], questions: &[usize]) -> Block {
    let numbers = questions.iter().copied().map(number_cell);
    let cells = |row: &GridRow| {
        let answers = questions.iter().map(|&index| cell(row.answer(index)));
        [cell(&row.heading())].into_iter().chain(answers).collect()
    };
    Block::Table(Table {
        align: [vec![Align::Left], vec![Align::Center; questions.len()]].concat(),
        header: [cell(&[Inline::text(phrases.get("page-version"))])]
            .into_iter()
            .chain(numbers)
            .collect(),
        rows: rows.iter().map(cells).collect(),
    })
}
