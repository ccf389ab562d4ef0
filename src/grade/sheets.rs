//! Marking a sheet against the key of its own version.

use std::path::Path;

use super::saved::SavedSheet;
use super::work::{Item, Part, Standing};
use crate::check::Outcome;
use crate::view::Panel;
use crate::worksheet::{Activity, BuiltIn, MarkedField, MarkedQuestion, Material, Templates};
use crate::{Error, Result, words};

pub(crate) struct Activities {
    material: Material,
    templates: Templates,
    own: Vec<Activity>,
}

impl Activities {
    pub fn new(material: Material, templates: Templates, own: Vec<Activity>) -> Self {
        Self {
            material,
            templates,
            own,
        }
    }

    pub(super) fn built_in(&self, name: &str) -> Option<BuiltIn> {
        BuiltIn::find(self.material, Some(name)).ok()
    }

    pub(super) fn has(&self, name: &str) -> bool {
        self.own.iter().any(|it| it.name == name) || self.built_in(name).is_some()
    }

    pub(super) fn mark(&self, sheet: &SavedSheet, file: &str) -> Result<Part> {
        let name = &sheet.activity;
        let opened;
        let activity = match self.own.iter().find(|it| it.name == *name) {
            Some(own) => own,
            // The student's file chooses among our names, and never names a path.
            None if self.built_in(name).is_some() => {
                opened = Activity::open(self.material, Some(Path::new(name)), &self.templates)?;
                &opened
            }
            None => {
                let cause = format!("it is a sheet of `{}`", words::shortened(name, 60));
                return Err(Error::new(cause).with_hint("name that activity with --activity FILE"));
            }
        };
        let questions = activity.recall(sheet.code.parse()?)?.mark(&sheet.answers);
        // On a sheet with no points, each question is worth one.
        let usual = if questions.iter().any(|it| it.points.is_some()) {
            0.0
        } else {
            1.0
        };
        let items = Vec::from_iter(questions.into_iter().map(|it| item(it, usual)));
        let mut notes = vec![format!("version {}", sheet.code)];
        notes
            .extend((!sheet.recipient.is_empty()).then(|| format!("made for {}", sheet.recipient)));
        Ok(Part {
            name: name.clone(),
            title: activity.front.title.clone(),
            file: file.to_owned(),
            items,
            notes: vec![words::shortened(&notes.join(", "), 200)],
        })
    }
}

fn standing(field: &MarkedField) -> Standing {
    match field.is_right {
        _ if field.typed.is_empty() => Standing::Blank,
        Some(true) => Standing::Right,
        Some(false) => Standing::Wrong,
        None => Standing::Written,
    }
}

/// The fields of a question share its points equally. No feedback gives a right answer away.
fn item(question: MarkedQuestion, usual_points: f64) -> Item {
    let fields = &question.fields;
    let with = |wanted| fields.iter().filter(move |field| standing(field) == wanted);
    let right = with(Standing::Right).count();
    let overall = if with(Standing::Written).next().is_some() {
        Standing::Written
    } else if right == fields.len() {
        Standing::Right
    } else if with(Standing::Blank).count() == fields.len() {
        Standing::Blank
    } else {
        Standing::Wrong
    };
    let labelled = |field: &MarkedField, text: &str| match fields.len() {
        1 => text.to_owned(),
        _ => format!("{}: {text}", field.label),
    };
    let mut panel = Panel::new(Outcome::Wrong, "");
    let printed = (question.printed_number).filter(|_| question.printed_number != question.number);
    (panel.findings).extend(printed.map(|it| format!("This is question {it} on your sheet.")));
    if fields.len() > 1 && overall != Standing::Blank {
        for (kind, heading) in [
            (Standing::Wrong, "Look again at"),
            (Standing::Blank, "Left empty"),
        ] {
            let labels = Vec::from_iter(with(kind).map(|field| field.label.to_lowercase()));
            (panel.findings)
                .extend((!labels.is_empty()).then(|| format!("{heading}: {}.", labels.join(", "))));
        }
    }
    panel.question = question.mistake.map(|it| it.question().to_owned());
    let filled = fields.iter().filter(|field| !field.typed.is_empty());
    let answer = Vec::from_iter(filled.map(|field| labelled(field, &field.typed)));
    let out_of = question.points.unwrap_or(usual_points);
    Item {
        id: question
            .number
            .map_or("gaps".to_owned(), |it| format!("q{it}")),
        title: (question.number).map_or("Other gaps".to_owned(), |it| format!("Question {it}")),
        key: Vec::from_iter(
            fields
                .iter()
                .map(|it| format!("<div>{}</div>", labelled(it, &it.key))),
        )
        .concat(),
        standing: overall,
        earned: out_of * right as f64 / fields.len() as f64,
        out_of,
        misconception: question.mistake.map(Into::into),
        panel: Some(panel),
        question: question.prompt,
        ..Item::default()
    }
    .with_answer(&answer.join("\n"))
}
