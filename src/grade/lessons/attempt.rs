//! Marking one student's answers to one lesson, exercise by exercise.
//!
//! Of several copies of an answer the best counts. A function that fails is tried again with the
//! lesson's own helpers and earlier solutions, so that one mistake costs one mark.

use std::collections::BTreeMap;

use hanoi_lab_core::ErrorKind;
use serde_json::{Map, json};

use super::engine::Engine;
use super::items::{self, RustItem};
use super::notebook::Answers;
use super::released;
use super::rust::{self, Trial};
use crate::Result;
use crate::course::tasks::Task;
use crate::course::{Exercise, Lesson, Work, code};
use crate::grade::work::{Item, Misconception, Standing};
use crate::view::Judged;

pub(super) struct Attempt<'a> {
    pub engine: Engine<'a>,
    pub lesson: &'a Lesson,
    pub tasks: &'a [Task<'a>],
    pub answers: &'a Answers,
    /// The best result so far for each exercise, by its id.
    pub best: BTreeMap<String, Item>,
    /// Something that this machine lacks stood in the way.
    pub is_incomplete: bool,
}

/// Whose code a function is tried with, where it calls other functions.
#[derive(Clone, Copy, PartialEq)]
enum Helpers {
    Students,
    Lessons,
}

impl<'a> Attempt<'a> {
    fn exercises(&self, work: Work) -> Vec<(&'a Task<'a>, &'a Exercise)> {
        let all = self.tasks.iter().filter_map(|it| Some((it, it.exercise?)));
        all.filter(|(_, exercise)| exercise.work == work).collect()
    }

    fn has_passed(&self, id: &str) -> bool {
        (self.best.get(id)).is_some_and(|item| item.standing == Standing::Right)
    }

    /// Keeps a result if it is the best so far. Later copies of an answer are tried first.
    fn record(
        &mut self,
        exercise: &Exercise,
        answer: &str,
        judged: Result<Judged>,
        helpers: Helpers,
    ) -> Result<()> {
        let mut item = match judged {
            Ok(judged) => Item::judged(judged),
            Err(error) if *error.kind() == ErrorKind::Interrupted => return Err(error),
            // The notebook told the student the same, with the same compiler.
            Err(error) if *error.kind() == ErrorKind::DoesNotCompile => Item {
                misconception: Some(Misconception::does_not_compile()),
                ..Item::unchecked(&error).with_standing(Standing::Wrong)
            },
            Err(error) => {
                self.is_incomplete |= *error.kind() == ErrorKind::CannotStart;
                Item::unchecked(&error)
            }
        };
        if item.standing == Standing::ToRead && code::names(answer).contains("todo") {
            item.standing = Standing::Blank;
        }
        // A verdict says more than a failure to reach one.
        let merit = |item: &Item| match item.standing {
            Standing::Right => 3,
            Standing::Wrong if item.errors.is_empty() => 2,
            Standing::Wrong => 0,
            _ => 1,
        };
        if (self.best.get(&exercise.id)).is_none_or(|old| merit(old) < merit(&item)) {
            if helpers == Helpers::Lessons {
                // These would show the solution of an earlier exercise.
                item.replay = None;
                item.panel
                    .iter_mut()
                    .for_each(|panel| panel.findings.clear());
            }
            item.is_code = exercise.work == Work::Function;
            self.best
                .insert(exercise.id.clone(), item.with_answer(answer));
        }
        Ok(())
    }

    /// Asks the engine. `python` has the student's functions as the site would send them.
    fn ask(
        &self,
        id: &str,
        answer: &str,
        python: &Map<String, serde_json::Value>,
    ) -> Result<Judged> {
        let request =
            json!({"lesson": self.lesson.name, "exercise": id, "answer": answer, "work": python});
        let judged = match self.engine.judge(&request, false)? {
            None => self.engine.judge(&request, true)?,
            judged => judged,
        };
        judged.ok_or_else(|| super::engine::unfinished(None))
    }

    fn mark_typed(&mut self, python: &Map<String, serde_json::Value>) -> Result<()> {
        for (task, exercise) in self.exercises(Work::Answer) {
            let older = released::as_released(self.lesson, exercise);
            let older = older.filter(|_| self.answers.is_released);
            for answer in self.answers.to(task).iter().rev() {
                for id in older.iter().chain([exercise]).map(|it| &it.id) {
                    if !self.has_passed(&exercise.id) {
                        let judged = self.ask(id, answer, python);
                        // Any run in it is the lesson's, and would give the answer away.
                        let judged = judged.map(|it| Judged { replay: None, ..it });
                        self.record(exercise, answer, judged, Helpers::Students)?;
                    }
                }
            }
        }
        Ok(())
    }

    /// For a file from the site, whose functions are in Python.
    pub fn mark_page(&mut self) -> Result<()> {
        let (mut theirs, mut mended) = (Map::new(), Map::new());
        for (task, exercise) in self.exercises(Work::Function) {
            let mut text = task.python_starter.unwrap_or_default();
            if let Some(answer) = self.answers.to(task).last() {
                text = answer;
                let judged = self.ask(&exercise.id, answer, &theirs);
                self.record(exercise, answer, judged, Helpers::Students)?;
                if !self.has_passed(&exercise.id) && theirs != mended {
                    let judged = self.ask(&exercise.id, answer, &mended);
                    self.record(exercise, answer, judged, Helpers::Lessons)?;
                }
            }
            let passed = self.has_passed(&exercise.id);
            theirs.insert(exercise.id.clone(), json!({"text": text, "passed": passed}));
            let text = task.python_solution.filter(|_| !passed).unwrap_or(text);
            mended.insert(exercise.id.clone(), json!({"text": text, "passed": true}));
        }
        self.mark_typed(&theirs)
    }

    /// The code that an exercise's check needs, beginning with what is in `cell`.
    fn code_for(&self, exercise: &Exercise, cell: &str, helpers: Helpers) -> String {
        let mut known = items::of(&code::traced(cell));
        known.reverse();
        let given = rust::given(self.lesson);
        let earlier = self
            .lesson
            .exercises
            .iter()
            .take_while(|it| it.id != exercise.id);
        for other in earlier.filter(|it| it.work == Work::Function) {
            known.extend(items::of(&code::traced(match self.best.get(&other.id) {
                Some(item) if self.has_passed(&other.id) => &item.answer,
                _ if helpers == Helpers::Lessons => &other.solution,
                _ => "",
            })));
        }
        let theirs = self
            .answers
            .code
            .iter()
            .flat_map(|cell| items::of(cell))
            .rev();
        let functions = given.iter().filter(|it| it.is_function).cloned();
        match helpers {
            Helpers::Students => known.extend(theirs.chain(functions)),
            Helpers::Lessons => known.extend(functions.chain(theirs)),
        }
        // The check and the student's code must mean the same by a type's name.
        let is_given_type = |item: &RustItem| {
            let is_same =
                |it: &RustItem| it.text == item.text || it.name.is_some() && it.name == item.name;
            given.iter().any(|it| !it.is_function && is_same(it))
        };
        known.retain(|item| !is_given_type(item));
        let asked = rust::asked_names(self.lesson, exercise).join(" ");
        items::joined(&items::needed(&asked, &Vec::from_iter(&known)))
    }

    /// For a notebook, whose functions are in Rust.
    pub fn mark_notebook(&mut self) -> Result<()> {
        let mut tried = Vec::new();
        for helpers in [Helpers::Students, Helpers::Lessons] {
            let (mut trials, mut cells) = (Vec::new(), Vec::new());
            for (task, exercise) in self.exercises(Work::Function) {
                let name = exercise.asked_for().map(|it| it.name).unwrap_or_default();
                for cell in self.answers.to(task).iter().rev() {
                    if !items::defines(cell, &name) {
                        let error =
                            crate::Error::new(format!("there is no Rust function named `{name}`"));
                        self.record(exercise, cell, Err(error), Helpers::Students)?;
                        continue;
                    }
                    let code = self.code_for(exercise, cell, helpers);
                    if !self.has_passed(&exercise.id)
                        && !tried.contains(&(&exercise.id, code.clone()))
                    {
                        tried.push((&exercise.id, code.clone()));
                        trials.push(Trial {
                            exercise,
                            code,
                            answer: String::new(),
                        });
                        cells.push(cell);
                    }
                }
            }
            let verdicts = self.engine.try_rust(self.lesson, &trials);
            for ((trial, cell), judged) in trials.iter().zip(cells).zip(verdicts) {
                let judged = judged.map(|it| with_advice(it, trial.exercise));
                self.record(
                    trial.exercise,
                    &trial.exercise.without_label(cell),
                    judged,
                    helpers,
                )?;
            }
        }
        self.mark_typed(&Map::new())?;
        self.mark_questions_about_their_code()
    }

    /// An answer may be right for the student's own function, whose base cases may differ.
    fn mark_questions_about_their_code(&mut self) -> Result<()> {
        for (task, exercise) in self.exercises(Work::Answer) {
            let asked = rust::asked_names(self.lesson, exercise);
            let is_right = |name: &String| {
                (self.lesson.exercise_for(name)).is_some_and(|it| self.has_passed(&it.id))
            };
            if asked.is_empty() || !asked.iter().all(is_right) || self.has_passed(&exercise.id) {
                continue;
            }
            let code = self.code_for(exercise, "", Helpers::Students);
            let trial = |answer: &String| Trial {
                exercise,
                code: code.clone(),
                answer: answer.clone(),
            };
            let trials = Vec::from_iter(self.answers.to(task).iter().map(trial));
            for (trial, judged) in trials
                .iter()
                .zip(self.engine.try_rust(self.lesson, &trials))
            {
                self.record(exercise, &trial.answer, judged, Helpers::Students)?;
            }
        }
        Ok(())
    }
}

fn with_advice(mut judged: Judged, exercise: &Exercise) -> Judged {
    (judged.panel).add_advice(exercise.question.as_deref(), &exercise.hints);
    judged
}
