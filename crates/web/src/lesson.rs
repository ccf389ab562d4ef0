//! Showing a lesson's cell, and checking an exercise.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::cell::{self, Wanted};
use crate::course::{ExerciseFacts, Lesson, LessonFacts};
use crate::python::{self, Sources};
use crate::reply::{Reply, notice, printed};
use crate::trouble::{changed_head, explain};
use hanoi_lab_core::check::{Feedback, Outcome};
use hanoi_lab_core::view::{Panel, capture, escape};
use hanoi_lab_core::{Error, Result};

/// The student's Python in a lesson, by the id of its exercise.
type Work = BTreeMap<String, Written>;

#[derive(Deserialize)]
struct Written {
    text: String,
    passed: bool,
}

#[derive(Deserialize)]
pub(crate) struct Show {
    lesson: String,
    cell: usize,
    controls: Vec<String>,
    work: Work,
}

#[derive(Deserialize)]
pub(crate) struct Check {
    lesson: String,
    exercise: String,
    answer: String,
    work: Work,
}

fn outdated() -> Error {
    Error::new("the site has changed since this page was opened").with_hint("reload the page")
}

/// A lesson, and what the student has written in it.
struct Session<'s> {
    lesson: &'s Lesson,
    facts: LessonFacts,
    work: &'s Work,
}

impl<'s> Session<'s> {
    fn new(lessons: &'s [Lesson], name: &str, work: &'s Work) -> Result<Self> {
        let lesson = lessons.iter().find(|lesson| lesson.name == name);
        let lesson = lesson.ok_or_else(outdated)?;
        let facts = serde_json::from_str(lesson.facts).map_err(|_| outdated())?;
        Ok(Self {
            lesson,
            facts,
            work,
        })
    }

    /// The exercise in which a function is written, unless it has passed.
    fn unfinished(&self, function: &str) -> Option<&ExerciseFacts> {
        let mut exercises = self.facts.exercises.iter();
        let exercise = exercises.find(|it| it.function.as_deref() == Some(function))?;
        let has_passed = self.work.get(&exercise.id).is_some_and(|it| it.passed);
        (!has_passed).then_some(exercise)
    }

    /// The lesson's Python functions and the student's, as they stand at a cell.
    fn sources(&self, cell: usize) -> Sources {
        let mut sources = Sources::default();
        for place in 0..=cell {
            if let Some(text) = self.facts.python.get(&place) {
                python::functions(text).for_each(|name| sources.define(name, text));
            } else if let Some(exercise) = self.facts.exercises.iter().find(|it| it.cell == place)
                && let (Some(name), Some(starter)) = (&exercise.function, &exercise.starter)
            {
                let written = self.work.get(&exercise.id);
                sources.define(name, written.map_or(starter, |it| &it.text));
            }
        }
        sources
    }

    fn check(&self, exercise: usize, answer: &str) -> Panel {
        let wanted = Wanted {
            exercise: Some(exercise),
            answer,
            ..Wanted::default()
        };
        let broken = |cause: String| Feedback::broken(&Error::new(cause));
        let feedback = match (self.lesson.run)(&wanted) {
            Ok(feedback) => feedback.unwrap_or_else(|| broken("it is missing".to_owned())),
            Err(cause) => broken(cause.to_string()),
        };
        feedback.panel()
    }

    /// `None` if that takes Python, which is not loaded.
    fn check_answer(&self, place: usize, answer: &str) -> Option<Panel> {
        if answer.is_empty() {
            let advice = "Type your answer in the box, and press Enter.";
            return Some(Panel::new(Outcome::NotYet, advice));
        }
        let ours = Panel::for_too_long(answer).unwrap_or_else(|| self.check(place, answer));
        let about = &self.facts.exercises[place].asks_about;
        let is_theirs = |function: &String| self.unfinished(function).is_none();
        if ours.outcome != Outcome::Wrong || about.is_empty() || !about.iter().all(is_theirs) {
            return Some(ours);
        }
        // The answer may be right for the student's own function, whose base cases may differ.
        let sources = self.sources(self.facts.exercises[place].cell);
        let (theirs, _) = python::using(sources, || self.check(place, answer))?;
        let theirs = theirs.ok().filter(|it| it.outcome != Outcome::Broken);
        Some(theirs.unwrap_or(ours))
    }

    /// Why a function cannot be tried, as far as that is known without running it.
    fn obstacle(&self, name: &str, starter: &str, sources: &Sources) -> Option<Panel> {
        let code = sources.code_of(name);
        if code.trim() == starter.trim() {
            let advice = "Write your own code where the comment says, and then try it.";
            return Some(Panel::new(Outcome::NotYet, advice));
        }
        if !code.contains(name) {
            let headline = format!("Your code has no function named `{name}`.");
            return Some(changed_head(&headline, name, starter));
        }
        // A right function would be called wrong if one that it calls were.
        let mut helpers = sources.reached_by(name).into_iter().skip(1);
        let (helper, exercise) = helpers.find_map(|it| Some((it, self.unfinished(it)?)))?;
        let headline = format!(
            "Your function calls `{helper}`, which has not passed yet. Finish {} first.",
            exercise.title
        );
        Some(Panel::new(Outcome::NotYet, &headline))
    }

    /// The feedback, and what the code printed. `None` if Python is not loaded.
    fn check_function(&self, place: usize, name: &str, code: &str) -> Option<(Panel, String)> {
        let exercise = &self.facts.exercises[place];
        let starter = exercise.starter.as_deref().unwrap_or_default();
        let mut sources = self.sources(exercise.cell);
        sources.define(name, code);
        if let Some(panel) = self.obstacle(name, starter, &sources) {
            return Some((panel, String::new()));
        }
        let (judged, output) = python::using(sources, || self.check(place, ""))?;
        let panel = judged.unwrap_or_else(|trouble| explain(trouble, starter));
        // The check passes values by their places, so in another order right code may fail.
        let [ours, theirs] = [starter, code].map(|code| python::parameters(code, name));
        let is_reordered = ours.len() == theirs.len()
            && ours.iter().all(|it| theirs.contains(it))
            && ours != theirs;
        if is_reordered && panel.outcome == Outcome::Wrong {
            let headline = "Your function has not passed, and its parameters are in a new order.";
            return Some((changed_head(headline, name, starter), output));
        }
        Some((panel, output))
    }

    /// An exercise whose function a cell runs, and which the student has not begun.
    fn not_begun(&self, functions: &[String]) -> Option<&ExerciseFacts> {
        self.facts.exercises.iter().find(|exercise| {
            let written = self.work.get(&exercise.id).map(|it| &it.text);
            let is_run = functions
                .iter()
                .any(|it| Some(it) == exercise.function.as_ref());
            is_run && (written.is_none() || written == exercise.starter.as_ref())
        })
    }
}

impl Check {
    /// The feedback, and what the code printed. `None` if that takes Python, which is not loaded.
    pub fn judge(&self, lessons: &[Lesson]) -> Result<Option<(Panel, String)>> {
        let session = Session::new(lessons, &self.lesson, &self.work)?;
        let mut exercises = session.facts.exercises.iter().enumerate();
        let found = exercises.find(|(_, exercise)| exercise.id == self.exercise);
        let (place, exercise) = found.ok_or_else(outdated)?;
        let judged = match &exercise.function {
            Some(name) => session.check_function(place, name, &self.answer),
            None => (session.check_answer(place, self.answer.trim())).zip(Some(String::new())),
        };
        Ok(judged.map(|(mut panel, output)| {
            panel.add_advice(exercise.question.as_deref(), &exercise.hints);
            (panel, output)
        }))
    }

    pub fn reply(&self, lessons: &[Lesson]) -> Result<Reply> {
        let Some((panel, output)) = self.judge(lessons)? else {
            return Ok(Reply::needing_python());
        };
        let mut reply = Reply::feedback(&panel);
        reply.html += &printed(&output);
        Ok(reply)
    }
}

impl Show {
    pub fn reply(&self, lessons: &[Lesson]) -> Result<Reply> {
        let session = Session::new(lessons, &self.lesson, &self.work)?;
        let wanted = Wanted {
            cell: Some(self.cell),
            controls: &self.controls,
            ..Wanted::default()
        };
        let show = || {
            let html = capture(|| {
                if let Err(cause) = (session.lesson.run)(&wanted) {
                    cell::print(format_args!("{cause}\n"));
                }
            });
            Reply::html(match cell::take_printed().as_str() {
                "" => html,
                printed => format!("<pre>{}</pre>{html}", escape(printed)),
            })
        };
        let Some(functions) = session.facts.run_python.get(&self.cell) else {
            return Ok(show());
        };
        if let Some(exercise) = session.not_begun(functions) {
            let advice = format!("Write your function in {} first.", exercise.title);
            return Ok(Reply::html(notice(&advice)));
        }
        Ok(match python::using(session.sources(self.cell), show) {
            Some((Ok(reply), _)) => reply,
            Some((Err(trouble), _)) => Reply::feedback(&explain(trouble, "")),
            None => Reply::needing_python(),
        })
    }
}
