//! A student's page. It names nobody else, and shows no right answer.

use serde_json::{Value, json};

use super::Pages;
use crate::grade::marks::{Marked, MarkedItem};
use crate::grade::table::number;
use crate::grade::work::Standing;
use crate::view::{Pane, with_code};
use crate::worksheet::class::Student;

fn item(
    MarkedItem {
        item,
        is_by_teacher,
        comment,
    }: &MarkedItem,
) -> Value {
    let (kind, verdict) = match item.standing {
        _ if *is_by_teacher => ("read", "Graded by your teacher"),
        Standing::Right => ("right", "✓ Right"),
        Standing::Wrong if item.earned > 0.0 => ("wrong", "Partly right"),
        Standing::Wrong => ("wrong", "✗ Not right yet"),
        Standing::Blank => ("blank", "○ No answer"),
        Standing::ToRead | Standing::Written => ("read", "○ For your teacher to read"),
    };
    // A list has no recursion to show.
    let hidden = if item.is_code {
        &[][..]
    } else {
        &[Pane::Code, Pane::Stack, Pane::Tree]
    };
    let stepper = item.replay.as_ref().and_then(|replay| replay.html(hidden));
    let panel = item.panel.as_ref();
    let said = panel
        .into_iter()
        .flat_map(|it| [&it.headline].into_iter().chain(&it.findings));
    let is_settled = *is_by_teacher || !item.needs_teacher();
    let points = match (item.out_of > 0.0, is_settled) {
        (true, true) => format!("{} of {}", number(item.earned), number(item.out_of)),
        (false, _) if item.earned > 0.0 => format!("+{}", number(item.earned)),
        _ => String::new(),
    };
    json!({
        "title": item.title,
        "kind": kind,
        "verdict": verdict,
        "points": points,
        "question": item.question,
        "answer": item.answer,
        "is_code": item.is_code,
        "is_folded": stepper.is_some(),
        "said": Vec::from_iter(said.filter(|it| !it.is_empty()).map(|it| with_code(it))),
        "picture": panel.filter(|_| stepper.is_none()).map(|it| &it.picture),
        "think": panel.and_then(|it| it.question.as_deref()).map(with_code),
        "hints": Vec::from_iter(panel.iter().flat_map(|it| &it.hints).map(|it| with_code(it))),
        "errors": item.errors,
        "comment": comment,
        "is_at_fault": item.standing != Standing::Right && panel.is_some(),
        "stepper": stepper,
    })
}

impl Pages {
    pub fn student(&self, student: &Student, marked: &Marked) -> String {
        let parts = marked.parts.iter().map(|part| {
            let items = Vec::from_iter(part.items.iter().map(item));
            json!({"title": part.title, "counts": part.counts, "items": items})
        });
        let page = json!({
            "name": student.name,
            "score": number(marked.score),
            "out_of": number(marked.out_of),
            "is_waiting": marked.is_waiting,
            "is_overridden": marked.is_overridden,
            "is_repeated": marked.is_repeated,
            "comment": marked.comment,
            "lacking": marked.lacking,
            "parts": Vec::from_iter(parts),
        });
        self.render("student.html", &page)
    }
}
