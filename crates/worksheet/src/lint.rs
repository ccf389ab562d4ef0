//! Advice on where an activity departs from POGIL practice, or its versions from one another.

use std::collections::BTreeMap;
use std::fmt;

use crate::activity::Activity;
use crate::document::{Edition, Layout, Worksheet};
use crate::front::Kind;
use crate::legible::{self, SmallFigure};
use crate::model::{Block, Model, Question, Stage};
use crate::notes::schedule;
use crate::source::Origin;
use crate::version::Version;
use crate::walk::gaps;
use hanoi_lab_core::Result;
use hanoi_lab_core::phrases::Phrases;

/// Verbs that name nothing a teacher can watch a student do.
const UNSEEN: [&str; 7] = [
    "understand",
    "know",
    "learn",
    "appreciate",
    "grasp",
    "be aware",
    "be familiar",
];
/// How many versions are built to see whether they are alike.
const SAMPLE: u32 = 12;

pub struct Finding {
    origin: Origin,
    place: String,
    problem: String,
    advice: &'static str,
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}: {}\n  advice: {}",
            self.place, self.problem, self.advice
        )
    }
}

struct Lint<'a> {
    activity: &'a Activity,
    found: Vec<Finding>,
}

/// The findings in the order of the file. `minutes` overrides the activity's own class length.
pub fn lint(activity: &Activity, minutes: Option<u32>) -> Result<Vec<Finding>> {
    let worksheet = activity.worksheet(Version::STANDARD)?;
    let mut lint = Lint {
        activity,
        found: Vec::new(),
    };
    if activity.front.kind != Kind::Handout {
        lint.objectives();
    }
    if activity.front.kind == Kind::Activity {
        lint.teamwork(&worksheet);
        lint.models(worksheet.blocks(Edition::Key));
        lint.timing(
            worksheet.blocks(Edition::Key),
            minutes.or(activity.front.minutes),
        );
    }
    for SmallFigure { origin, problem } in worksheet.small_figures(Layout::default()) {
        lint.report(origin, problem, legible::ADVICE);
    }
    lint.versions(&worksheet)?;
    lint.found.sort_by_key(|finding| finding.origin);
    Ok(lint.found)
}

impl Lint<'_> {
    fn report(&mut self, origin: Origin, problem: impl Into<String>, advice: &'static str) {
        self.found.push(Finding {
            origin,
            place: self.activity.sources.place(origin),
            problem: problem.into(),
            advice,
        });
    }

    fn objectives(&mut self) {
        let front = &self.activity.front;
        let count = front.objectives.len();
        if count == 0 || count > 3 && front.kind == Kind::Activity {
            let advice = "list one to three under `objectives`; split an activity that needs more";
            self.report(
                self.activity.sources.line_with("objectives"),
                format!("there are {count} content objectives"),
                advice,
            );
        }
        for objective in &front.objectives {
            let lower = objective.to_lowercase();
            let words: Vec<&str> = lower.split(|c: char| !c.is_alphabetic()).take(5).collect();
            let opening = format!(" {} ", words.join(" "));
            if let Some(verb) = UNSEEN
                .iter()
                .find(|verb| opening.contains(&format!(" {verb} ")))
            {
                let advice = "say what a student can be seen to do: trace, predict, write, explain";
                self.report(
                    self.activity.sources.line_with(objective),
                    format!("nobody can watch a student \"{verb}\""),
                    advice,
                );
            }
        }
    }

    fn teamwork(&mut self, worksheet: &Worksheet) {
        let count = self.activity.front.process_skills.len();
        if !(1..=2).contains(&count) {
            let advice =
                "list one or two under `process_skills`, such as teamwork or critical thinking";
            self.report(
                self.activity.sources.line_with("process_skills"),
                format!("there are {count} process skills"),
                advice,
            );
        }
        if !worksheet.questions().any(|question| question.misconception) {
            let advice =
                "ask teams to judge a common wrong idea, and mark that question `misconception`";
            self.report(
                Origin::START,
                "no question confronts a misconception",
                advice,
            );
        }
        if !worksheet.questions().any(|question| question.key) {
            let advice =
                "mark with `key` the questions that the facilitator should check in every team";
            self.report(Origin::START, "there is no key question", advice);
        }
        let mut stops = 0;
        for block in worksheet.blocks(Edition::Key) {
            if let Block::Stop(stop) = block {
                stops += 1;
                if stop.extra.is_empty() {
                    self.report(
                        stop.origin,
                        "fast teams have nothing to do at this stop",
                        "add an open question after `::: extra`",
                    );
                }
            }
        }
        if stops == 0 {
            self.report(
                Origin::START,
                "teams never report out",
                "add a `::: stop` after a key question",
            );
        }
    }

    fn models(&mut self, blocks: &[Block]) {
        let starts_section =
            |block: &Block| matches!(block, Block::Model(_) | Block::Heading { level: 2, .. });
        let mut any = false;
        for section in blocks.chunk_by(|_, next| !starts_section(next)) {
            if let Block::Model(model) = &section[0] {
                let questions = section.iter().filter_map(|block| match block {
                    Block::Question(question) => Some(question),
                    _ => None,
                });
                self.cycle(model, &questions.collect::<Vec<_>>());
                any = true;
            }
        }
        if !any {
            let advice = "put examples for teams to study in a `::: model`, or set `kind` to homework, quiz or handout";
            self.report(Origin::START, "there is no model", advice);
        }
    }

    fn cycle(&mut self, model: &Model, questions: &[&Question]) {
        let number = model.number;
        let count = questions.len();
        if !(3..=10).contains(&count) {
            let advice = "ask three to ten: enough to explore, invent and apply, and no more than one idea needs";
            self.report(
                model.origin,
                format!("model {number} has {count} question(s)"),
                advice,
            );
        }
        if model.minutes.is_none() {
            self.report(
                model.origin,
                format!("model {number} has no minutes"),
                "add `minutes=10`, so that managers can keep time",
            );
        }
        let mut previous = None;
        for question in questions {
            let number = question.number;
            let Some(stage) = question.stage else {
                self.report(
                    question.origin,
                    format!("question {number} has no stage"),
                    "mark it `explore`, `invent` or `apply`",
                );
                continue;
            };
            // After applying one idea, a model may begin a second cycle.
            let in_order = match (previous, stage) {
                (None | Some(Stage::Apply), Stage::Explore) => true,
                (None, _) | (Some(Stage::Explore), Stage::Apply) => false,
                (Some(previous), _) => previous <= stage,
            };
            if !in_order {
                let place = previous.map_or("comes first".into(), |stage| {
                    format!("follows `{}`", stage.name())
                });
                let advice = "go in the order explore, invent, apply: read the model, find the pattern, then use it";
                self.report(
                    question.origin,
                    format!("question {number} is `{}` but {place}", stage.name()),
                    advice,
                );
            }
            previous = Some(stage);
        }
        if previous.is_some_and(|last| last != Stage::Apply) {
            let advice = "end with an `apply` question that uses the new idea on a fresh case";
            self.report(
                model.origin,
                format!("model {number} ends before its idea is applied"),
                advice,
            );
        }
    }

    fn timing(&mut self, blocks: &[Block], class: Option<u32>) {
        let core = schedule(Phrases::english(), blocks)
            .into_iter()
            .filter(|it| !it.is_extension);
        let planned: u32 = core.map(|period| period.minutes).sum();
        let origin = self.activity.sources.line_with("minutes");
        let Some(class) = class else {
            return self.report(
                Origin::START,
                "the length of the class is not given",
                "add a setting such as `minutes = 50`",
            );
        };
        let problem = format!("the parts take {planned} minutes, and the class has {class}");
        if planned > class {
            self.report(
                origin,
                problem,
                "shorten a model, mark it `extension`, or move its last questions to the homework",
            );
        } else if planned < class - class / 4 {
            self.report(
                origin,
                problem,
                "give every model, stop and heading its minutes, or add a model",
            );
        }
    }

    /// Versions are equally hard only if each question asks for as much in all of them.
    fn versions(&mut self, standard: &Worksheet) -> Result<()> {
        let shape = |question: &Question| {
            (
                gaps(&question.prompt),
                question.choices.len(),
                question.points,
            )
        };
        let mut uneven = BTreeMap::new();
        for index in 0..SAMPLE {
            let other = self.activity.worksheet(Version::nth("", index))?;
            if other.questions().count() != standard.questions().count() {
                self.report(
                    Origin::START,
                    "versions have different numbers of questions",
                    "let `pick` change what is asked, not how much",
                );
                return Ok(());
            }
            let pairs = standard.questions().zip(other.questions());
            uneven.extend(
                pairs
                    .filter(|(a, b)| shape(a) != shape(b))
                    .map(|(a, _)| (a.number, a.origin)),
            );
        }
        for (number, origin) in uneven {
            let problem =
                format!("question {number} has more blanks, choices or points in some versions");
            self.report(
                origin,
                problem,
                "pick pegs, steps or values, and keep the size of the task fixed",
            );
        }
        Ok(())
    }
}
