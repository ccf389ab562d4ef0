//! Checking an exercise. The check itself never stands in the notebook.

use serde_json::{Value, json};

use super::definitions::Outdated;
use super::errors;
use super::evcxr::Interruption;
use super::output::Notice;
use super::progress::Attempt;
use super::tutor::Tutor;
use crate::check::Outcome;
use crate::course::code::{self, Function};
use crate::course::{Exercise, Lesson, Work};
use crate::view::{PANEL_TYPE, Panel, VERDICT_TYPE};

/// The feedback, or else why the student's cell did not run.
type Judged = Result<Panel, Notice>;

impl Tutor {
    /// Checks the work in `cell` and shows the verdict. If it did not run, returns why.
    pub(super) fn attempt(
        &mut self,
        lesson: &Lesson,
        exercise: &Exercise,
        cell: &str,
    ) -> Result<Option<Notice>, Interruption> {
        let answer = exercise.without_label(cell);
        let judged = match exercise.work {
            Work::Answer => self.judge_answer(lesson, exercise, &answer)?,
            Work::Function => self.judge_function(lesson, exercise, cell)?,
        };
        let (panel, failure) = match judged {
            Ok(panel) => (panel, None),
            Err(notice) => (Panel::new(Outcome::NotYet, &notice.headline), Some(notice)),
        };
        let mut verdict = panel.verdict();
        verdict["lesson"] = json!(lesson.name);
        verdict["exercise"] = json!(exercise.id);
        verdict["number"] = json!(exercise.number);
        verdict["answer"] = json!(answer);
        self.progress.record(Attempt {
            exercise: exercise.id.clone(),
            verdict: panel.outcome,
            answer,
        });
        let mut data = match &failure {
            Some(notice) => notice.as_failure(),
            None => shown(panel, exercise, &self.progress.tally(lesson)),
        };
        data[VERDICT_TYPE] = verdict;
        self.evcxr.front.show(data);
        Ok(failure)
    }

    fn judge_answer(
        &mut self,
        lesson: &Lesson,
        exercise: &Exercise,
        answer: &str,
    ) -> Result<Judged, Interruption> {
        if answer.is_empty() {
            let advice =
                "Click at the end of the line above, type your answer, and press Shift+Enter.";
            return Ok(Ok(Panel::new(Outcome::NotYet, advice)));
        }
        if let Some(panel) = Panel::for_too_long(answer) {
            return Ok(Ok(panel));
        }
        // The question is about the lesson's functions. The student may have changed theirs, or
        // not have run them, so the check has copies of its own.
        let setup = |written: Vec<Function>| {
            let given = lesson.given_code().flat_map(code::functions);
            let solutions = lesson.exercises.iter().filter_map(Exercise::asked_for);
            let functions: Vec<_> = written.into_iter().chain(given).chain(solutions).collect();
            let used = code::reached(&exercise.check, &Vec::from_iter(&functions));
            let copies: String = used.iter().map(|each| each.text.clone() + "\n").collect();
            format!("{copies}let answer = {answer:?};")
        };
        // A question about a function that the student has written may be answered for theirs,
        // whose base cases may differ, or for the lesson's.
        let (theirs, ours) = (
            setup(self.progress.passed_functions(lesson)),
            setup(Vec::new()),
        );
        let has =
            |judged: &Judged, outcome| judged.as_ref().is_ok_and(|panel| panel.outcome == outcome);
        let first = self.check(exercise, &theirs, broken)?;
        if theirs == ours || has(&first, Outcome::Passed) {
            return Ok(first);
        }
        let second = self.check(exercise, &ours, broken)?;
        Ok(
            if has(&second, Outcome::Passed) || has(&first, Outcome::Broken) {
                second
            } else {
                first
            },
        )
    }

    fn judge_function(
        &mut self,
        lesson: &Lesson,
        exercise: &Exercise,
        cell: &str,
    ) -> Result<Judged, Interruption> {
        let Some(asked) = exercise.asked_for() else {
            return Ok(Ok(broken("its solution has no function")));
        };
        let not_yet = |headline: &str| {
            let mut panel = Panel::new(Outcome::NotYet, headline);
            panel.findings.push(format!(
                "It must begin with the line `{} {{` and end with `}}`. If you have deleted that, \
                 Ctrl+Z brings it back.",
                asked.signature
            ));
            panel
        };
        let missing = || {
            not_yet(&format!(
                "This cell has no function named `{}`.",
                asked.name
            ))
        };
        // Under another name, it might replace the function of an exercise that has passed.
        let unindented: Vec<_> = cell.lines().map(str::trim_start).collect();
        if !code::intended_functions(&unindented.join("\n")).contains(&asked.name) {
            (self.definitions).outdate(&asked.name, Outdated::DidNotCompile);
            return Ok(Ok(missing()));
        }
        let result = self.run_code(cell, Some(exercise))?;
        if let Some(notice) = self.show_results(result) {
            if !code::intended_functions(cell).contains(&asked.name) {
                (self.definitions).outdate(&asked.name, Outdated::DidNotCompile);
            }
            return Ok(Err(notice));
        }
        let mut written = code::functions(cell).into_iter();
        let Some(written) = written.rfind(|function| function.name == asked.name) else {
            return Ok(Ok(missing()));
        };
        if !written.is_traced {
            self.evcxr.front.note(
                "The line `#[trace]` is missing, so I added it for this run. Put it back above \
                 `fn`: it lets you step through your function, and stops one that never ends.",
            );
        }
        if let Some(panel) = self.unfinished_helper(lesson, cell) {
            return Ok(Ok(panel));
        }
        let is_as_asked = |signature: &str| {
            let texts = |code| code::tokens(code).into_iter().map(|token| token.text);
            texts(signature).eq(texts(&asked.signature))
        };
        self.check(exercise, "", |cause| {
            match is_as_asked(&written.signature) {
                true => broken(cause),
                false => not_yet("I cannot try your function, because its first line has changed."),
            }
        })
    }

    /// A right function would be called wrong if one that it calls, from another exercise, were.
    fn unfinished_helper(&self, lesson: &Lesson, cell: &str) -> Option<Panel> {
        let passed = self.progress.passed_functions(lesson);
        let own = code::intended_functions(cell);
        let mut helpers = self.definitions.reached_by(cell);
        helpers.retain(|helper| !own.contains(&helper.name));
        helpers.retain(|helper| passed.iter().all(|right| right.text != helper.text));
        helpers.iter().find_map(|helper| {
            let name = &helper.name;
            let title = lesson.exercise_for(name)?.title();
            let headline = match passed.iter().any(|right| right.name == *name) {
                true => format!("Your function calls `{name}`, which another cell has changed. Run {title} again first."),
                false => format!("Your function calls `{name}`, which has not passed yet. Finish {title} first."),
            };
            Some(Panel::new(Outcome::NotYet, &headline))
        })
    }

    /// Runs the check after `setup`, in a block of its own. `unfit` says what to show if that
    /// does not compile.
    fn check(
        &mut self,
        exercise: &Exercise,
        setup: &str,
        unfit: impl FnOnce(&str) -> Panel,
    ) -> Result<Judged, Interruption> {
        // The import hides any of the student's own names that the library has too.
        let code = format!(
            "{{\nuse hanoi::prelude::*;\n{setup}\n({}).send_to_kernel();\n}};",
            exercise.check
        );
        let ran = self.evcxr.run(&code)?;
        if ran.has_crashed() {
            let called = self.definitions.reached_by(&code);
            return Ok(Err(errors::crash(&ran, &called)));
        }
        let sent = ran.results.iter().map(|data| data[PANEL_TYPE].clone());
        let panel = sent.map(serde_json::from_value).find_map(Result::ok);
        Ok(Ok(panel.unwrap_or_else(|| match ran.errors.first() {
            Some(cause) => unfit(cause),
            None => broken("it stopped before it finished"),
        })))
    }
}

fn broken(cause: &str) -> Panel {
    crate::check::Feedback::broken(&crate::Error::new(cause)).panel()
}

/// The feedback with the exercise's own question and hints, by MIME type.
fn shown(mut panel: Panel, exercise: &Exercise, tally: &str) -> Value {
    panel.add_advice(exercise.question.as_deref(), &exercise.hints);
    let footer = format!("{}. In this lesson: {tally}", exercise.title());
    json!({
        "text/html": panel.html(&format!("<p><small>{footer}</small></p>")),
        "text/plain": format!("{}\n{footer}", panel.text()),
    })
}
