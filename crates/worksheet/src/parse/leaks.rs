//! Refuses text that looks like an answer, a note or feedback, but stands where students see it.

use super::feedback::{check_choices, is_choice};
use super::outline::{Piece, Section};
use crate::expand::{Line, SLOT};
use crate::source::{Fences, Sources};
use hanoi_lab_core::Result;

const LOOKS_LIKE_ANSWER: &str =
    "this looks like an answer, but it would print on the students' sheet";
const LABELS: [&str; 9] = [
    "answer",
    "answers",
    "ans",
    "correct answer",
    "model answer",
    "sample answer",
    "solution",
    "explanation",
    "feedback",
];
/// How a request for an answer in words begins.
const OPEN_QUESTIONS: [&str; 3] = ["Why", "Explain", "How do you know"];

pub(super) fn check(sources: &Sources, pieces: &[Piece]) -> Result<()> {
    let mut follows_question = false;
    for piece in pieces {
        match piece {
            Piece::Markdown(lines) => {
                let lines = prose(lines);
                check_lost_note(sources, &lines)?;
                if follows_question && starts_answer(&lines) {
                    let hint =
                        "move it above the `:::` that closes its question, after `::: answer`";
                    return Err(sources.error(lines[0].origin, LOOKS_LIKE_ANSWER, hint));
                }
            }
            Piece::Block(sections) => {
                follows_question = sections[0].marker.name == "question";
                if follows_question {
                    check_question(sources, sections)?;
                }
                let is_shown = |section: &&Section| {
                    !matches!(section.marker.name, "answer" | "marking" | "note")
                };
                for section in sections.iter().filter(is_shown) {
                    check(sources, &section.pieces)?;
                }
            }
        }
    }
    Ok(())
}

/// The lines that are neither empty nor code, unless the code has a blank in it.
fn prose(lines: &[Line]) -> Vec<&Line> {
    let mut fences = Fences::default();
    let is_prose = |line: &&Line| {
        !fences.read(&line.text) && !line.text.trim().is_empty() || line.text.contains(SLOT)
    };
    lines.iter().filter(is_prose).collect()
}

fn check_lost_note(sources: &Sources, lines: &[&Line]) -> Result<()> {
    let is_marker = |text: &str| {
        let marks = text.trim_end().strip_suffix("note");
        let marks = marks.or(text.trim_end().strip_suffix("marking"));
        marks.is_some_and(|marks| {
            !marks.contains(char::is_alphanumeric)
                && (marks.contains(':') || marks.trim().is_empty())
        })
    };
    match lines.iter().find(|line| is_marker(&line.text)) {
        Some(line) => Err(sources.error(
            line.origin,
            "this looks like a mistyped marker",
            "write `::: note` or `::: marking`",
        )),
        None => Ok(()),
    }
}

fn check_question(sources: &Sources, sections: &[Section]) -> Result<()> {
    let has_answer = sections
        .iter()
        .any(|section| section.marker.name == "answer");
    let mut lines = Vec::new();
    for piece in &sections[0].pieces {
        if let Piece::Markdown(all) = piece {
            check_choices(sources, all)?;
            lines.extend(prose(all));
        }
    }
    let has_choices = lines.iter().any(|line| is_choice(&line.text));
    for index in 1..lines.len() {
        let previous = lines[index - 1].text.trim_end_matches([' ', '*']);
        let rest = &lines[index..];
        let text = rest[0].text.trim_start();
        let asks_more = || {
            rest.iter()
                .any(|line| line.text.contains([SLOT, '?']) || is_choice(&line.text))
        };
        let continues_sentence =
            previous.ends_with(char::is_alphabetic) && text.starts_with(char::is_lowercase);
        let is_answer = if starts_answer(rest) && !continues_sentence {
            // A question that has its answer may well quote someone else's.
            if has_answer || has_choices {
                previous.ends_with('?') && !asks_more()
            } else {
                !rest.iter().any(|line| line.text.contains(SLOT))
            }
        } else if has_answer || has_choices {
            false
        } else {
            // Markdown takes text directly under a table for one more row.
            let joins_table = previous.starts_with('|')
                && !text.contains('|')
                && rest[0].origin.line <= lines[index - 1].origin.line + 1;
            (joins_table || asks_for_words(previous)) && !asks_more() && !asks_for_words(text)
        };
        if is_answer {
            let hint = "put a line `::: answer` above it; if students should see it, put it before \
                        the last thing that the question asks";
            return Err(sources.error(rest[0].origin, LOOKS_LIKE_ANSWER, hint));
        }
    }
    Ok(())
}

/// Whether the last sentence of `line` is finished, and asks for more than a blank can hold.
fn asks_for_words(line: &str) -> bool {
    let Some(line) = line.strip_suffix(['.', '?']) else {
        return false;
    };
    let sentence = line
        .rsplit(['.', '?', '!', SLOT])
        .next()
        .unwrap_or_default()
        .trim();
    OPEN_QUESTIONS
        .iter()
        .any(|start| sentence.starts_with(start))
}

/// Whether `lines` start with a label such as `**Answer:**`, and go on with more than room to write.
fn starts_answer(lines: &[&Line]) -> bool {
    let Some(first) = lines
        .first()
        .filter(|line| !line.text.starts_with(['|', '#']) && !is_choice(&line.text))
    else {
        return false;
    };
    let text = first
        .text
        .trim_start_matches(|c: char| !c.is_alphanumeric() && c != SLOT);
    let (label, after) = text.split_once([':', '：']).unwrap_or((text, ""));
    let label = label
        .trim_end_matches([' ', '*', '_', ']', ')', '>'])
        .to_lowercase();
    let after = match after.trim_matches([' ', '*']) {
        "" => lines.get(1).map_or("", |line| &line.text),
        after => after,
    };
    LABELS.contains(&label.as_str())
        && after.contains(char::is_alphanumeric)
        && !after.contains(SLOT)
        && !after.contains("___")
        && !after.contains("\\_")
        && !is_choice(after)
}
