//! What stands above the first block: the course, the title, the names and a quiz's boxes.

use super::body::{At, Body};
use super::run::run;
use super::tables::WordTable;
use super::text::{Paragraph, TAB};
use crate::course::Course;
use crate::document::{Data, Field, QuizHead};

const TWIPS_PER_POINT: f64 = 20.0;

impl Body {
    pub(super) fn masthead(&mut self, data: &Data, at: At) -> String {
        let course = data.course.map(|course| self.course_line(course, at));
        let boxes = data.quiz.as_ref().map(|quiz| self.quiz_boxes(quiz, at));
        course.unwrap_or_default() + &title_and_names(data, at) + &boxes.unwrap_or_default()
    }

    fn course_line(&mut self, course: &Course, at: At) -> String {
        let logo = course.logo.as_ref().map(|logo| {
            let [width, height] = [logo.width, logo.height].map(|it| (it * TWIPS_PER_POINT) as u32);
            self.drawing(logo, width, height) + &run("  ", at.look)
        });
        let line = [
            logo.unwrap_or_default(),
            run(&course.name, at.look.bold()),
            TAB.into(),
            run(&course.date, at.look),
        ];
        Paragraph::new(at)
            .tab("right", at.width, "none")
            .with(&line.concat())
    }

    fn quiz_boxes(&self, quiz: &QuizHead, at: At) -> String {
        let letter = quiz
            .letter
            .map(|letter| format!("{} {letter}", self.phrases.get("page-version")));
        let score = format!("{} ____ / {}", self.phrases.get("page-score"), quiz.total);
        let texts: Vec<_> = letter.into_iter().chain([score]).collect();
        let frame = WordTable::new("Grid", vec![300 * self.size; texts.len()], at);
        let large = At {
            style: "Title",
            align: "center",
            ..frame.inside(0)
        };
        let cell = |text: &String| Paragraph::new(large).with(&run(text, at.look));
        frame.with(texts.iter().map(cell).collect())
    }
}

fn title_and_names(data: &Data, at: At) -> String {
    let title = Paragraph::new(At {
        style: "Title",
        ..at
    })
    .with(&run(data.title, at.look));
    let summary = data.quiz.iter().map(|quiz| quiz.summary.as_str());
    let subtitle = [data.subtitle].into_iter().chain(summary);
    let subtitle: Vec<_> = subtitle.filter(|part| !part.is_empty()).collect();
    let strip = [
        run(&subtitle.join(" · "), at.look.italic()),
        TAB.into(),
        run(&data.edition_name, at.look.bold().answer()),
    ];
    let strip = Paragraph::new(At {
        style: "Subtitle",
        ..at
    })
    .tab("right", at.width, "none")
    .with(&strip.concat());
    let width = at.width / 2;
    let field = |Field { label, duty, value }: &Field| {
        let line = [
            run(&format!("{label}  "), at.look.bold()),
            run(value, at.look),
            TAB.into(),
        ]
        .concat();
        let leader = if value.is_empty() {
            "underscore"
        } else {
            "none"
        };
        let line = Paragraph::new(At {
            style: "Cell",
            ..at
        })
        .tab("right", width - 300, leader)
        .with(&line);
        line + &Paragraph::new(At {
            style: "Caption",
            ..at
        })
        .with(&run(duty, at.look.italic()))
    };
    let names = WordTable::new("Plain", vec![width; 2], at);
    title + &strip + &names.with(data.fields.iter().map(field).collect())
}
