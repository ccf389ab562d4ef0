//! The facilitator's notes, gathered from the settings and from the notes beside each question.

use crate::front::{Front, Kind};
use crate::model::{Align, Block, Inline, Question, Table};
use hanoi_lab_core::Result;
use hanoi_lab_core::phrases::Phrases;

/// A timed part of the class.
pub(super) struct Period {
    pub name: Vec<Inline>,
    pub minutes: u32,
    pub is_extension: bool,
    questions: Vec<usize>,
}

/// The parts of the class that have minutes, in order.
pub(super) fn schedule(phrases: &Phrases, blocks: &[Block]) -> Vec<Period> {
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
            Block::Stop(stop) => (
                vec![Inline::text(phrases.get("notes-report"))],
                stop.minutes,
            ),
            Block::Heading { minutes, .. } => (title(phrases, block), *minutes),
            Block::Model(model) => (title(phrases, block), model.minutes),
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

fn title(phrases: &Phrases, block: &Block) -> Vec<Inline> {
    match block {
        Block::Heading { content, .. } => content.clone(),
        Block::Model(model) => model.heading(phrases),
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
    phrases: &Phrases,
    blocks: &[Block],
    mut read_setting: impl FnMut(&str) -> Result<Vec<Inline>>,
) -> Result<Vec<Block>> {
    let said = |id| [Inline::text(phrases.get(id))];
    let mut notes = Vec::new();
    for (id, entries) in [
        ("notes-objectives", &front.objectives),
        ("notes-skills", &front.process_skills),
        ("notes-prerequisites", &front.prerequisites),
        ("notes-materials", &front.materials),
    ] {
        let item = |entry: &String| Ok(vec![Block::paragraph(read_setting(entry)?)]);
        let items = entries.iter().map(item).collect::<Result<Vec<_>>>()?;
        if !items.is_empty() {
            notes.extend([heading(2, said(id)), Block::List { start: None, items }]);
        }
    }
    if let Some(notebook) = &front.notebook {
        let name = Inline::Code {
            text: notebook.clone(),
        };
        notes.push(Block::paragraph([
            Inline::strong(phrases.get("notes-notebook") + " "),
            name,
        ]));
    }
    notes.extend(timetable(phrases, &schedule(phrases, blocks)));

    let opening = if front.kind == Kind::Activity {
        "notes-running"
    } else {
        "notes-other"
    };
    // A heading is written only once something stands under it.
    let mut section = Some(heading(2, said(opening)));
    let mut topic = None;
    for block in blocks {
        let content = match block {
            Block::Model(_) | Block::Heading { level: 2, .. } => {
                section = Some(heading(2, title(phrases, block)));
                topic = None;
                continue;
            }
            Block::Stop(_) => {
                topic = Some(heading(3, said("notes-report")));
                continue;
            }
            Block::Question(question) => {
                topic = Some(heading(3, [Inline::text(label(phrases, question))]));
                let content = reminder(phrases, question);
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

fn label(phrases: &Phrases, question: &Question) -> String {
    let tags = [
        question.stage.map(|stage| stage.name()),
        question.key.then_some("key"),
        question.misconception.then_some("misconception"),
    ];
    let tags = tags.into_iter().flatten();
    let tags = Vec::from_iter(tags.map(|tag| phrases.get(&format!("notes-{tag}"))));
    let name = format!("{} {}", phrases.get("page-question"), question.number);
    match tags.is_empty() {
        true => name,
        false => format!("{name} ({})", tags.join(", ")),
    }
}

/// The words of a key question, the feedback on choices, for which the key has no room, and the
/// marking scheme.
fn reminder(phrases: &Phrases, question: &Question) -> Vec<Block> {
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
    let cell = |id| vec![Block::paragraph([Inline::text(phrases.get(id))])];
    let explained = question
        .choices
        .iter()
        .filter(|choice| !choice.feedback.get().is_empty());
    // Named by their words, since versions letter them differently.
    let rows: Vec<_> = explained
        .map(|choice| vec![choice.content.clone(), choice.feedback.get().clone()])
        .collect();
    if !rows.is_empty() {
        let header = vec![cell("notes-choice"), cell("notes-feedback")];
        blocks.push(Block::Table(Table {
            align: vec![Align::Left; 2],
            header,
            rows,
        }));
    }
    blocks.extend(question.scheme.get().clone());
    blocks
}

fn timetable(phrases: &Phrases, periods: &[Period]) -> Vec<Block> {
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
                true => phrases.get("notes-extension"),
                false => clock.to_string(),
            }),
        ]
    };
    let table = Table {
        align: vec![Align::Left, Align::Center, Align::Right, Align::Right],
        header: [
            "notes-part",
            "notes-questions",
            "notes-minutes",
            "notes-ends",
        ]
        .map(|id| cell(phrases.get(id)))
        .into(),
        rows: periods.iter().map(row).collect(),
    };
    vec![
        heading(2, [Inline::text(phrases.get("notes-timing"))]),
        Block::Table(table),
    ]
}
