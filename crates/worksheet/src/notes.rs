//! The facilitator's notes, gathered from the settings and from the notes beside each question.

use crate::front::{Front, Kind};
use crate::model::{Align, Block, Inline, Question, Table};
use hanoi_lab_core::Result;

/// A timed part of the class.
pub(super) struct Period {
    pub name: Vec<Inline>,
    pub minutes: u32,
    pub is_extension: bool,
    questions: Vec<usize>,
}

/// The parts of the class that have minutes, in order.
pub(super) fn schedule(blocks: &[Block]) -> Vec<Period> {
    let mut periods: Vec<Period> = Vec::new();
    let mut timed = false;
    for block in blocks {
        let (name, minutes) = match block {
            Block::Question(question) => {
                if let Some(period) = periods.last_mut().filter(|_| timed) {
                    period.questions.push(question.number);
                }
                continue;
            }
            Block::Heading {
                level: 3..,
                minutes: None,
                ..
            } => continue,
            Block::Stop(stop) => (vec![Inline::text("Report out")], stop.minutes),
            Block::Heading { minutes, .. } => (title(block), *minutes),
            Block::Model(model) => (title(block), model.minutes),
            _ => continue,
        };
        timed = minutes.is_some();
        periods.extend(minutes.map(|minutes| Period {
            name,
            minutes,
            is_extension: matches!(block, Block::Model(model) if model.is_extension),
            questions: Vec::new(),
        }));
    }
    periods
}

fn title(block: &Block) -> Vec<Inline> {
    match block {
        Block::Heading { content, .. } => content.clone(),
        Block::Model(model) => model.heading(),
        _ => Vec::new(),
    }
}

fn heading(level: u8, content: impl Into<Vec<Inline>>) -> Block {
    Block::Heading {
        level,
        content: content.into(),
        minutes: None,
    }
}

/// Empty if the author wrote nothing for the teacher.
pub(super) fn compose(
    front: &Front,
    blocks: &[Block],
    mut read_setting: impl FnMut(&str) -> Result<Vec<Inline>>,
) -> Result<Vec<Block>> {
    let mut notes = Vec::new();
    for (name, entries) in [
        ("Students will be able to", &front.objectives),
        ("Process skills", &front.process_skills),
        ("Students need to know", &front.prerequisites),
        ("Materials", &front.materials),
    ] {
        let item = |entry: &String| Ok(vec![Block::paragraph(read_setting(entry)?)]);
        let items = entries.iter().map(item).collect::<Result<Vec<_>>>()?;
        if !items.is_empty() {
            notes.extend([
                heading(2, [Inline::text(name)]),
                Block::List { start: None, items },
            ]);
        }
    }
    if let Some(notebook) = &front.notebook {
        let name = Inline::Code {
            text: notebook.clone(),
        };
        notes.push(Block::paragraph([
            Inline::strong("Companion notebook: "),
            name,
        ]));
    }
    notes.extend(timetable(&schedule(blocks)));

    let opening = if front.kind == Kind::Activity {
        "Running the class"
    } else {
        "Notes"
    };
    // A heading is written only once something stands under it.
    let mut section = Some(heading(2, [Inline::text(opening)]));
    let mut topic = None;
    for block in blocks {
        let content = match block {
            Block::Model(_) | Block::Heading { level: 2, .. } => {
                section = Some(heading(2, title(block)));
                topic = None;
                continue;
            }
            Block::Stop(_) => {
                topic = Some(heading(3, [Inline::text("Report out")]));
                continue;
            }
            Block::Question(question) => {
                topic = Some(heading(3, [Inline::text(label(question))]));
                let content = reminder(question);
                if !question.key && !question.misconception && content.is_empty() {
                    continue;
                }
                content
            }
            Block::Note { blocks } => blocks.clone(),
            _ => {
                topic = None;
                continue;
            }
        };
        notes.extend(
            section
                .take()
                .into_iter()
                .chain(topic.take())
                .chain(content),
        );
    }
    Ok(notes)
}

fn label(question: &Question) -> String {
    let tags = [
        question.stage.map(|stage| stage.name()),
        question.key.then_some("key question"),
        question
            .misconception
            .then_some("confronts a misconception"),
    ];
    let tags: Vec<&str> = tags.into_iter().flatten().collect();
    if tags.is_empty() {
        format!("Question {}", question.number)
    } else {
        format!("Question {} ({})", question.number, tags.join(", "))
    }
}

/// The words of a key question, the feedback on choices, for which the key has no room, and the
/// marking scheme.
fn reminder(question: &Question) -> Vec<Block> {
    let mut blocks = Vec::new();
    if question.key || question.misconception {
        let words = question
            .prompt
            .iter()
            .filter(|block| matches!(block, Block::Paragraph { .. }));
        blocks.push(Block::Quote {
            blocks: words.cloned().collect(),
        });
    }
    let cell = |text: &str| vec![Block::paragraph([Inline::text(text)])];
    let explained = question
        .choices
        .iter()
        .filter(|choice| !choice.feedback.get().is_empty());
    // Named by their words, since versions letter them differently.
    let rows: Vec<_> = explained
        .map(|choice| vec![choice.content.clone(), choice.feedback.get().clone()])
        .collect();
    if !rows.is_empty() {
        let header = vec![cell("Choice"), cell("Feedback")];
        blocks.push(Block::Table(Table {
            align: vec![Align::Left; 2],
            header,
            rows,
        }));
    }
    blocks.extend(question.scheme.get().clone());
    blocks
}

fn timetable(periods: &[Period]) -> Vec<Block> {
    if periods.is_empty() {
        return Vec::new();
    }
    let cell = |text: String| vec![Block::paragraph([Inline::text(text)])];
    let mut clock = 0;
    let row = |period: &Period| {
        clock += if period.is_extension {
            0
        } else {
            period.minutes
        };
        let questions = match period.questions[..] {
            [] => Vec::new(),
            [only] => cell(only.to_string()),
            [first, .., last] => cell(format!("{first}–{last}")),
        };
        let name = vec![Block::paragraph(period.name.clone())];
        vec![
            name,
            questions,
            cell(period.minutes.to_string()),
            cell(match period.is_extension {
                true => "extension".to_owned(),
                false => clock.to_string(),
            }),
        ]
    };
    let table = Table {
        align: vec![Align::Left, Align::Center, Align::Right, Align::Right],
        header: ["Part", "Questions", "Minutes", "Ends at minute"]
            .map(|name| cell(name.into()))
            .into(),
        rows: periods.iter().map(row).collect(),
    };
    vec![heading(2, [Inline::text("Timing")]), Block::Table(table)]
}
