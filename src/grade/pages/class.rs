//! The teacher's page, which is gathered one student at a time.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use serde::Serialize;
use serde_json::{Value, json};

use super::Pages;
use crate::grade::marks::{Marked, MarkedItem, UNREAD};
use crate::grade::remedies::remedy;
use crate::grade::sheets::Activities;
use crate::grade::sorting::Unmatched;
use crate::grade::table::number;
use crate::grade::work::{Misconception, Standing};
use crate::view::with_code;
use crate::words::shortened;
use crate::worksheet::class::Student;

/// How many of an exercise's commonest wrong answers are shown.
const WRONG_ANSWERS: usize = 3;
const IN_LINK: &AsciiSet = &CONTROLS.add(b' ').add(b'#').add(b'?').add(b'%');

#[derive(Default)]
pub(in crate::grade) struct ClassPage {
    rows: Vec<StudentRow>,
    /// By name.
    parts: BTreeMap<String, PartTally>,
    /// By id, each with places in `rows`.
    misconceptions: BTreeMap<String, (Misconception, Vec<usize>)>,
}

#[derive(Serialize)]
struct StudentRow {
    name: String,
    link: String,
    score: String,
    status: String,
    notes: String,
    is_missing: bool,
    is_late: bool,
    is_repeated: bool,
    is_waiting: bool,
}

#[derive(Default, Serialize)]
struct PartTally {
    title: String,
    items: Vec<ItemTally>,
}

#[derive(Default, Serialize)]
struct ItemTally {
    id: String,
    title: String,
    question: String,
    right: usize,
    wrong: usize,
    unread: usize,
    blank: usize,
    /// Whether it has a bar in the chart.
    is_charted: bool,
    #[serde(skip)]
    wrong_answers: BTreeMap<String, usize>,
    common: Vec<(String, usize)>,
    /// The key of all the answers to read, if they have the same one.
    key: String,
    answers: Vec<Answer>,
}

#[derive(Serialize)]
struct Answer {
    student: usize,
    text: String,
    is_code: bool,
    /// Why it was not checked, as HTML.
    cause: String,
    mark: String,
    key: String,
}

impl ItemTally {
    fn add(
        &mut self,
        student: usize,
        MarkedItem {
            item,
            is_by_teacher,
            ..
        }: &MarkedItem,
    ) {
        self.is_charted |= item.out_of > 0.0;
        let is_full = item.earned >= item.out_of;
        *match item.standing {
            _ if *is_by_teacher && is_full => &mut self.right,
            _ if *is_by_teacher => &mut self.wrong,
            Standing::Right => &mut self.right,
            Standing::Wrong => &mut self.wrong,
            Standing::ToRead | Standing::Written => &mut self.unread,
            Standing::Blank => &mut self.blank,
        } += 1;
        if item.standing == Standing::Wrong && !is_full && !item.is_code && !item.key.is_empty() {
            let words = Vec::from_iter(item.answer.split_whitespace());
            *self
                .wrong_answers
                .entry(shortened(&words.join(" "), 60))
                .or_default() += 1;
        }
        if matches!(item.standing, Standing::ToRead | Standing::Written) {
            let cause = item
                .panel
                .as_ref()
                .filter(|_| item.standing == Standing::ToRead);
            if self.answers.is_empty() {
                self.key = item.key.clone();
            }
            self.answers.push(Answer {
                student,
                text: shortened(&item.answer, 5_000),
                is_code: item.is_code,
                cause: cause.map(|it| with_code(&it.headline)).unwrap_or_default(),
                mark: is_by_teacher
                    .then(|| number(item.earned))
                    .unwrap_or_default(),
                key: Some(item.key.clone())
                    .filter(|it| *it != self.key)
                    .unwrap_or_default(),
            });
        }
    }

    fn finish(&mut self) {
        self.common = Vec::from_iter(std::mem::take(&mut self.wrong_answers));
        self.common.retain(|&(_, times)| times > 1);
        self.common.sort_by_key(|&(_, times)| Reverse(times));
        self.common.truncate(WRONG_ANSWERS);
        // In the roster's order, the answers would show whose they are with the names hidden.
        self.answers.sort_by(|one, other| one.text.cmp(&other.text));
        if self.answers.iter().any(|answer| !answer.key.is_empty()) {
            let key = std::mem::take(&mut self.key);
            let keyless = self.answers.iter_mut().filter(|it| it.key.is_empty());
            keyless.for_each(|answer| answer.key = key.clone());
        }
    }
}

impl ClassPage {
    /// `page` is the path of the student's own, if there is one.
    pub fn add(&mut self, student: &Student, marked: &Marked, page: &str) {
        let place = self.rows.len();
        self.rows.push(StudentRow {
            name: student.label.clone(),
            link: utf8_percent_encode(page, IN_LINK).to_string(),
            score: format!("{} of {}", number(marked.score), number(marked.out_of)),
            status: marked.status(),
            notes: marked.notes.join("; "),
            is_missing: marked.is_missing,
            is_late: marked.is_late,
            is_repeated: marked.is_repeated,
            is_waiting: marked.is_waiting,
        });
        for (part, marked) in marked.counted().filter(|(part, _)| part.name != UNREAD) {
            let item = &marked.item;
            let tally = self.parts.entry(part.name.clone()).or_default();
            tally.title = part.title.clone();
            let known = tally.items.iter().position(|it| it.id == item.id);
            let tally = match known {
                Some(known) => &mut tally.items[known],
                None => tally.items.push_mut(ItemTally {
                    id: item.id.clone(),
                    title: item.title.clone(),
                    question: item.question.clone(),
                    ..ItemTally::default()
                }),
            };
            tally.add(place, marked);
            if let Some(found) = &item.misconception {
                let entry = self.misconceptions.entry(found.id.clone());
                let (_, students) = entry.or_insert_with(|| (found.clone(), Vec::new()));
                students.extend((students.last() != Some(&place)).then_some(place));
            }
        }
    }

    /// Each misconception's name and how many students show it, the commonest first.
    pub fn misconceptions(&self) -> Vec<&(Misconception, Vec<usize>)> {
        let mut all = Vec::from_iter(self.misconceptions.values());
        all.sort_by_key(|(_, students)| Reverse(students.len()));
        all
    }
}

impl Pages {
    pub fn class(
        &self,
        class: &mut ClassPage,
        unmatched: &[Unmatched],
        activities: &Activities,
    ) -> String {
        let tallies = class.parts.values_mut().flat_map(|part| &mut part.items);
        tallies.for_each(ItemTally::finish);
        let misconception = |(found, students): &(Misconception, Vec<usize>)| -> Value {
            let remedy = remedy(&found.id).and_then(|(name, model)| {
                let title = activities.built_in(name)?.front.title;
                Some(json!({"name": name, "title": title, "model": model}))
            });
            json!({
                "name": found.name,
                "question": with_code(&found.question),
                "students": students,
                "remedy": remedy,
            })
        };
        let page = json!({
            "students": class.rows,
            "parts": Vec::from_iter(class.parts.values()),
            "misconceptions": Vec::from_iter(class.misconceptions().into_iter().map(misconception)),
            "unmatched": Vec::from_iter(unmatched.iter().map(|it| [&it.path, &it.reason])),
        });
        self.render("class.html", &page)
    }
}
