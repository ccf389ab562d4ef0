//! Reading a lesson's source.

use super::lesson::{Cell, CellKind, Exercise, Form, Lesson, Work};
use super::medium::{self, Control, Medium};
use super::source::Source;
use super::starter::chosen_lines;
use crate::{Error, Result};

/// Words that may follow `rust` on a code cell's fence, and the notebook tag of each.
const TAGS: [(&str, &str); 2] = [("error", "raises-exception"), ("panic", "panics")];

const EXERCISE_ORDER: &str = "write `::: exercise ID`, then an `answer` block or a `rust` block \
    with a solution, then a `check` block, and then any `::: ask` and `::: hint`";

/// Lines with their numbers, from 1.
type Lines<'a> = dyn Iterator<Item = (usize, &'a str)> + 'a;

pub(super) fn lesson(source: &Source, form: Form) -> Result<Lesson> {
    lesson_for(source, form, Medium::Notebook)
}

pub(super) fn lesson_for(source: &Source, form: Form, medium: Medium) -> Result<Lesson> {
    let mut parser = Parser {
        lesson: Lesson {
            name: source.name.clone(),
            source: source.clone(),
            exercises: Vec::new(),
            form,
            cells: Vec::new(),
        },
        line: 1,
        prose: String::new(),
        state: State::Outside,
    };
    let lines = medium::lines(source, medium)?;
    let lines: &mut Lines = &mut lines.iter().map(|(number, line)| (*number, line.as_str()));
    while let Some((number, line)) = lines.next() {
        parser.line = number;
        (parser.line(line, lines)).map_err(|error| source.blame(number, error))?;
    }
    (parser.leave_exercise()).map_err(|error| source.blame(parser.line, error))?;
    parser.end_prose();
    Ok(parser.lesson)
}

/// The lines up to the one that is just `end`.
fn until(lines: &mut Lines, end: &str) -> Result<String> {
    let mut body = Vec::new();
    for (_, line) in lines {
        if line.trim_end() == end {
            return Ok(body.join("\n"));
        }
        // Were it taken as text, a missing end would put an answer into the student's hint.
        if line.starts_with(end) {
            break;
        }
        body.push(line);
    }
    Err(Error::new("this block does not end").with_hint(format!("end it with a line of `{end}`")))
}

/// How far an exercise has been read.
#[derive(PartialEq)]
enum State {
    Outside,
    /// Its question has been read, and this is its id.
    Asked(String),
    Answered,
    Checked,
}

struct Parser {
    lesson: Lesson,
    /// Where the block that is being read begins.
    line: usize,
    prose: String,
    state: State,
}

fn misplaced(what: &str) -> Error {
    Error::new(format!("{what} is out of place")).with_hint(EXERCISE_ORDER)
}

fn not_below_rust(what: &str) -> Error {
    Error::new(format!("this {what} belongs to no cell"))
        .with_hint("put it directly below the `rust` block that it is for")
}

impl Parser {
    fn line(&mut self, line: &str, rest: &mut Lines) -> Result<()> {
        if let Some(info) = line.strip_prefix("```") {
            return self.fence(info.trim(), &until(rest, "```")?);
        }
        if let Some(heading) = line.strip_prefix(":::") {
            let body = until(rest, ":::")?.replace("```rust,ignore", "```rust");
            return self.block(heading.trim(), body.trim());
        }
        if !line.trim().is_empty() {
            self.leave_exercise()?;
        }
        if line.starts_with('#') {
            self.end_prose();
        }
        self.prose += &format!("{line}\n");
        Ok(())
    }

    fn leave_exercise(&mut self) -> Result<()> {
        match std::mem::replace(&mut self.state, State::Outside) {
            State::Outside | State::Checked => Ok(()),
            _ => Err(Error::new("the exercise is not finished").with_hint(EXERCISE_ORDER)),
        }
    }

    fn end_prose(&mut self) {
        let text = std::mem::take(&mut self.prose);
        if !text.trim().is_empty() {
            self.lesson.push(CellKind::Prose, text.trim(), &[]);
        }
    }

    fn push(&mut self, kind: CellKind, text: String, tags: &[&'static str]) -> &mut Cell {
        self.end_prose();
        let cell = self.lesson.push(kind, text, tags);
        cell.line = self.line;
        cell
    }

    /// The last cell, if it is Rust and no prose has come since.
    fn rust_above(&mut self) -> Option<&mut Cell> {
        let cell = self.lesson.cells.last_mut()?;
        let is_rust = match cell.kind {
            CellKind::Exercise(place) => self.lesson.exercises[place].work == Work::Function,
            other => other == CellKind::Code,
        };
        (is_rust && self.prose.trim().is_empty()).then_some(cell)
    }

    /// The latest exercise, if it has been read as far as `state`.
    fn exercise(&mut self, state: State, what: &str) -> Result<&mut Exercise> {
        let exercise = self.lesson.exercises.last_mut();
        (exercise.filter(|_| self.state == state)).ok_or_else(|| misplaced(what))
    }

    fn next_number(&self) -> String {
        let own = self.lesson.exercises.len() + 1;
        match self.lesson.source.number() {
            Some(lesson) => format!("{lesson}.{own}"),
            None => own.to_string(),
        }
    }

    fn fence(&mut self, info: &str, body: &str) -> Result<()> {
        let mut words = info.split_whitespace();
        match words.next() {
            Some("answer") => self.add_exercise(Work::Answer, body, ""),
            Some("rust") if body.contains("//:") => {
                let solution = chosen_lines(body, "//:", Form::Instructor)?;
                let starter = chosen_lines(body, "//:", Form::Student)?;
                self.add_exercise(Work::Function, &solution, &starter)
            }
            Some("rust") => {
                self.leave_exercise()?;
                let (open, tags): (Vec<_>, Vec<_>) = words.partition(|word| *word == "open");
                let tags = tags.into_iter().map(tag).collect::<Result<Vec<_>>>()?;
                let cell = self.push(CellKind::Code, body.to_owned(), &tags);
                cell.on_page.is_open = !open.is_empty();
                Ok(())
            }
            Some("python") if body.contains("#: solution") || self.rust_above().is_some() => {
                let starter = chosen_lines(body, "#:", Form::Student)?;
                let cell = self.rust_above().ok_or_else(|| not_below_rust("Python"))?;
                if cell.kind != CellKind::Code && starter == body {
                    return Err(Error::new("students would get this Python whole")
                        .with_hint("mark it with `#: solution`, `#: starter` and `#: end`"));
                }
                cell.on_page.python = Some(starter);
                cell.on_page.python_solution = Some(chosen_lines(body, "#:", Form::Instructor)?);
                Ok(())
            }
            Some("controls") => {
                let cell = self.rust_above().filter(|cell| cell.kind == CellKind::Code);
                let cell = cell.ok_or_else(|| not_below_rust("control"))?;
                let controls = body.lines().map(|line| Control::parse(line, &cell.text));
                cell.on_page.controls = controls.collect::<Result<_>>()?;
                Ok(())
            }
            Some("check") => {
                self.exercise(State::Answered, "this check")?.check = body.to_owned();
                self.state = State::Checked;
                Ok(())
            }
            _ => {
                self.leave_exercise()?;
                // `rust,ignore` is Rust to read and not to run.
                self.prose += &format!("```{}\n{body}\n```\n", info.replace(",ignore", ""));
                Ok(())
            }
        }
    }

    fn add_exercise(&mut self, work: Work, solution: &str, starter: &str) -> Result<()> {
        let State::Asked(id) = std::mem::replace(&mut self.state, State::Answered) else {
            return Err(misplaced("this solution"));
        };
        let exercise = Exercise {
            id,
            number: self.next_number(),
            work,
            solution: solution.to_owned(),
            check: String::new(),
            question: None,
            hints: Vec::new(),
        };
        let body = match self.lesson.form {
            Form::Student => starter,
            Form::Instructor => solution,
        };
        let gap = if work == Work::Answer { ' ' } else { '\n' };
        let kind = CellKind::Exercise(self.lesson.exercises.len());
        self.push(
            kind,
            format!("{}{gap}{body}", exercise.label()),
            &["exercise"],
        );
        self.lesson.exercises.push(exercise);
        Ok(())
    }

    fn block(&mut self, heading: &str, body: &str) -> Result<()> {
        let quoted = |label| format!("> **{label}** {}", body.replace('\n', "\n> "));
        let one_line = body.replace('\n', " ");
        if !matches!(heading, "hint" | "ask") {
            self.leave_exercise()?;
        }
        let words: Vec<_> = heading.split_whitespace().collect();
        match (&words[..], self.lesson.form) {
            (["exercise", id], _) if is_id(id) => {
                let heading = format!("### Exercise {}", self.next_number());
                self.push(CellKind::Prose, format!("{heading}\n\n{body}"), &[]);
                self.state = State::Asked((*id).to_owned());
            }
            (["hint"], _) => self
                .exercise(State::Checked, "this hint")?
                .hints
                .push(one_line),
            (["ask"], _) => self.exercise(State::Checked, "this `ask`")?.question = Some(one_line),
            (["instructor"], Form::Student) => {}
            (["instructor"], Form::Instructor) => {
                self.push(
                    CellKind::Prose,
                    quoted("For the instructor."),
                    &["instructor"],
                );
            }
            (["answer"], Form::Student) => {
                self.push(CellKind::Written, "Your answer: ".to_owned(), &["answer"]);
            }
            (["answer"], Form::Instructor) => {
                self.push(CellKind::Written, quoted("Answer."), &["answer"]);
            }
            _ => {
                return Err(
                    Error::new(format!("unknown block `::: {heading}`")).with_hint(
                        "the blocks are `answer`, `ask`, `hint`, `instructor` and `exercise ID`, \
                     with an ID of up to 50 small letters, digits and hyphens",
                    ),
                );
            }
        }
        Ok(())
    }
}

/// It becomes part of a cell's id, which Jupyter limits.
fn is_id(id: &str) -> bool {
    id.len() <= 50 && id.chars().all(|c| matches!(c, 'a'..='z' | '0'..='9' | '-'))
}

fn tag(word: &str) -> Result<&'static str> {
    let found = TAGS.iter().find(|(known, _)| *known == word);
    found.map(|(_, tag)| *tag).ok_or_else(|| {
        Error::new(format!("unknown word `{word}` after `rust`"))
            .with_hint("a cell may be marked `error`, `panic` or `open`")
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn texts(source: &str, form: Form) -> Vec<String> {
        let cells = lesson(&Source::new("a.md", source), form).unwrap().cells;
        cells.into_iter().map(|cell| cell.text).collect()
    }

    #[test]
    fn the_student_gets_the_starter_and_no_secret() {
        let source = "# 7. Title\nAsk.\n::: answer\nsecret\n:::\n::: instructor\nsecret\n\ntoo\n:::\n\
            ::: exercise f\nWrite.\n:::\n\
            ```rust\nf(\n  //: solution\n  secret\n  //: starter\n  0\n  //: end\n)\n```\n\
            ```check\nsecret()\n```\n::: hint\nsecret\n:::\n\
            ::: exercise g\nType.\n:::\n\n```answer\nsecret\n```\n\n```check\nsecret()\n```\n";
        assert_eq!(
            texts(source, Form::Student),
            [
                "# 7. Title\nAsk.",
                "Your answer: ",
                "### Exercise 7.1\n\nWrite.",
                "// Exercise 7.1 (f)\nf(\n  0\n)",
                "### Exercise 7.2\n\nType.",
                "Answer 7.2 (g): "
            ]
        );
        assert_eq!(
            texts(source, Form::Instructor)[1..],
            [
                "> **Answer.** secret",
                "> **For the instructor.** secret\n> \n> too",
                "### Exercise 7.1\n\nWrite.",
                "// Exercise 7.1 (f)\nf(\n  secret\n)",
                "### Exercise 7.2\n\nType.",
                "Answer 7.2 (g): secret"
            ]
        );
    }

    #[test]
    fn headings_start_cells_but_not_inside_code_to_read() {
        let source = "# A\n```rust,ignore\n#[trace]\n```\n## B\n";
        assert_eq!(
            texts(source, Form::Student),
            ["# A\n```rust\n#[trace]\n```", "## B"]
        );
    }

    #[test]
    fn a_mistake_that_could_leak_an_answer_is_refused_at_its_line() {
        let asked = "::: exercise a\nAsk.\n:::\n";
        let answered = format!("{asked}```answer\n7\n```\n");
        for (before, mistake) in [
            ("\n", "::: hint\n::: answer\n7\n:::"),
            ("\n", "::: anser\n7\n:::"),
            ("\n", "::: hint\n7\n:::"),
            ("\n", "```answer\n7\n```"),
            ("\n", "```rust chek\n```"),
            ("\n", "```rust\n7"),
            (asked, "```rust\n//: solutoin\n7\n//: end\n```"),
            (asked, "```rust\n//: solution\n7\n```"),
            (asked, "```anser\n7\n```"),
            (asked, "```rust\n// solution\n7\n```"),
            (&answered, "```chek\ncheck_answer(answer, 7)\n```"),
        ] {
            let source = format!("{before}{mistake}");
            let error = lesson(&Source::new("a.md", &source), Form::Student)
                .err()
                .unwrap();
            let line = before.lines().count() + 1;
            assert!(
                error.message().starts_with(&format!("a.md:{line}: ")),
                "{error}"
            );
        }
    }
}
