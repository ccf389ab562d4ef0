//! Diagnosing a recorded run: why it stopped, or what its moves show.

use super::review::{ListedMove, Review, Task};
use super::{Feedback, Mistake};
use crate::Trace;
use crate::trace::parts::{CallId, Role};
use crate::trace::{Language, MAX_CALLS, StopCause, StopKind};
use crate::words::grouped;

/// Says what went wrong in a recorded run of a solver for the classic puzzle, or why any recorded
/// recursion did not end. The puzzle is read off the first call.
///
/// ```
/// use hanoi::{check::Mistake, prelude::*};
///
/// #[trace]
/// fn countdown(n: u32) -> u32 {
///     countdown(n - 1) + 1
/// }
///
/// assert_eq!(diagnose(&record(|| countdown(3))).mistakes(), [Mistake::NoBaseCase]);
/// ```
pub fn diagnose(trace: &Trace) -> Feedback {
    match trace.puzzle() {
        Some(puzzle) => judge(trace, &Task::new(puzzle)),
        None => stopped(trace).unwrap_or_else(|| {
            let call = trace.label(trace.root());
            Feedback::not_yet(format!(
                "{call} ends, but moves no disk, so there is nothing to judge."
            ))
        }),
    }
}

/// The feedback on a run that was meant to solve `task`.
pub(super) fn judge(trace: &Trace, task: &Task) -> Feedback {
    if let Some(feedback) = stopped(trace) {
        return feedback;
    }
    if trace.move_count() > MAX_CALLS as u128 {
        let limit = grouped(MAX_CALLS as u128);
        return Feedback::not_yet(format!("A run of over {limit} moves is too long to judge."));
    }
    let mut review = task.review(trace.move_count() as u64, || {
        trace.moves().map(ListedMove::from)
    });
    narrow_mistakes(trace, &mut review);
    let blamed = review.wrong_move();
    let mut feedback = (review.feedback(&trace.data().about.peg_names)).about_run(trace, blamed);
    if let Some((letter, parameter)) = fixed_peg(trace).filter(|_| !feedback.is_passed()) {
        return feedback.blaming_letter(&letter, &parameter);
    }
    if let Some(name) = quoted_parameter(trace).filter(|_| !feedback.is_passed()) {
        return Feedback::wrong(format!(
            "Your code has `{name}` in quotes. That is only a word, and no peg has that name."
        ))
        .finding(format!(
            "Write `{name}` with no quotes, to get the peg that this parameter holds."
        ));
    }
    if review.moves == 0 && !review.solved && review.mistakes.is_empty() {
        return feedback.asking(
            "Which line should make the first move, and is it reached? Nothing after a `return` \
             in the same block runs.",
        );
    }
    if let Some(cursor) = blamed.and_then(|number| trace.at_move(number.into()).ok())
        && let Some(frame) = cursor.stack().pop().filter(|frame| !frame.args.is_empty())
    {
        let place = format!(
            "The call {frame} makes move {}, at its line {}{}",
            cursor.moves_made(),
            frame.line,
            quoted_line(trace, &frame.function, frame.line)
                .map_or(".".to_owned(), |line| format!(": {line}"))
        );
        feedback.findings.push(place);
    }
    feedback
}

/// Unlike a bare list of moves, a trace shows whether a loop or a recursion made them.
pub(crate) fn narrow_mistakes(trace: &Trace, review: &mut Review) {
    let is_recursive = is_recursive(trace);
    let unlikely = |mistake: &Mistake| {
        matches!(mistake, Mistake::WrongWayForEven | Mistake::CutShort) == is_recursive
    };
    if !review.mistakes.iter().all(unlikely) {
        review.mistakes.retain(|mistake| !unlikely(mistake));
    }
    if review.moves == 0 {
        review
            .mistakes
            .retain(|mistake| *mistake != Mistake::CutShort);
    }
    // With its base case at 0, a function that never resumes makes no move at all.
    if review.moves == 0 && trace.depth() > 2 && trace.call_count() == trace.depth() as u128 {
        review.mistakes = vec![Mistake::NeverResumes];
    }
}

/// A line of a function, as code. Its number alone would mislead in a cell, since it counts from `fn`.
fn quoted_line(trace: &Trace, function: &str, line: u32) -> Option<String> {
    let function = (trace.data().functions.iter()).find(|known| known.name == function)?;
    let text = function.source.lines().nth(line.checked_sub(1)? as usize)?;
    Some(format!("`{}`", text.trim()))
}

/// A peg that a function is given, but also passes on as a letter; and the parameter that holds it.
fn fixed_peg(trace: &Trace) -> Option<(String, String)> {
    let mut functions = trace.data().functions.iter().enumerate();
    functions.find_map(|(index, function)| {
        // Only its outermost call counts, which is stored last: it may itself pass a letter on.
        let call = (trace.data().calls.iter()).rfind(|call| call.function == index)?;
        let pegs = function.params.iter().zip(&call.args);
        pegs.filter(|(param, _)| param.role.is_some_and(|role| role != Role::Disks))
            .find_map(|(param, peg)| {
                let mut letters = [format!("'{peg}'"), format!("\"{peg}\"")].into_iter();
                // Code may also compare a peg with a letter, to work out which is the spare.
                let is_written = |letter: &String| {
                    let lines = code_lines(&function.source, trace.data().about.language);
                    let mut arguments = lines.flat_map(|line| line.split(['(', ',', ')']));
                    arguments.any(|argument| argument.trim() == letter)
                };
                Some((letters.find(is_written)?, param.name.clone()))
            })
    })
}

/// A function's lines, without their comments.
pub(super) fn code_lines(source: &str, language: Language) -> impl Iterator<Item = &str> {
    let lines = source.lines();
    lines.filter_map(move |line| line.split(language.comment()).next())
}

/// Whether `text` stands in the code of any traced function.
pub(super) fn has_code(trace: &Trace, text: &str) -> bool {
    let language = trace.data().about.language;
    let functions = trace.data().functions.iter();
    let mut lines = functions.flat_map(|function| code_lines(&function.source, language));
    lines.any(|line| line.contains(text))
}

/// A parameter whose name is in quotes, and so has been taken for the name of a peg.
fn quoted_parameter(trace: &Trace) -> Option<&str> {
    let about = &trace.data().about;
    let params = trace.data().functions.iter().flat_map(|it| &it.params);
    // A peg may well be called `a` or "source" by the caller, which then passes that name.
    let is_passed = |name: &str| {
        let mut calls = trace.data().calls.iter();
        calls.any(|call| call.args.iter().any(|arg| arg == name))
    };
    params.map(|param| param.name.as_str()).find(|name| {
        let is_quoted = |quote| has_code(trace, &format!("{quote}{name}{quote}"));
        about.peg_names.iter().any(|peg| peg == name)
            && ['\'', '"'].into_iter().any(is_quoted)
            && !is_passed(name)
    })
}

/// Whether some function runs inside a call of itself.
pub(crate) fn is_recursive(trace: &Trace) -> bool {
    use crate::trace::parts::Action;
    // For each distinct call, the functions that run below it, as bits.
    let mut below: Vec<u128> = Vec::new();
    let bit = |id: CallId| 1u128 << (trace.call(id).function % 128);
    for (id, call) in trace.data().calls.iter().enumerate() {
        let functions = call.body.iter().fold(0, |all, item| match item.action {
            Action::Call(callee) => all | below[callee] | bit(callee),
            _ => all,
        });
        if functions & bit(id) != 0 {
            return true;
        }
        below.push(functions);
    }
    false
}

/// The feedback on a run that did not end, if this is one.
pub(crate) fn stopped(trace: &Trace) -> Option<Feedback> {
    let stop = trace.data().about.stop.as_ref()?;
    if stop.cause == StopCause::Unwritten {
        return Some(Feedback::not_yet(
            "Replace todo!() with your own code, then run this again.",
        ));
    }
    let went_negative = matches!(
        stop.cause,
        StopCause::BelowZero(_) | StopCause::NegativeDisk(_)
    );
    let mistake = (stop.cause.kind() == StopKind::TooDeep || went_negative)
        .then(|| runaway(trace, went_negative))
        .flatten();
    let mut feedback = match (mistake, stop.cause.kind()) {
        (Some(mistake), _) => Feedback::wrong(&stop.message).blaming(&[mistake]),
        // A correct function reaches these limits too, on a large enough input.
        (None, StopKind::TooDeep | StopKind::TooLong) => Feedback::not_yet(&stop.message),
        (None, _) => Feedback::wrong(&stop.message)
            .blaming_nothing()
            .asking("What were the arguments of the last call, and which line failed with them?"),
    };
    if trace.data().about.file.is_some() {
        feedback.findings.extend(quoted_stop_line(trace));
    } else if let Some(&last) = trace
        .open_calls()
        .last()
        .filter(|_| stop.cause.kind() != StopKind::TooDeep)
    {
        let number = trace.call(last).line;
        let line = quoted_line(trace, &trace.function_of(last).name, number);
        (feedback.findings)
            .extend(line.map(|line| format!("Line {number} of the function is {line}")));
    }
    Some(feedback.about_run(trace, None))
}

/// The line of its file at which a program stopped, if that is in one of the trace's functions.
fn quoted_stop_line(trace: &Trace) -> Option<String> {
    let number = trace.stop_line()?;
    let text = trace.data().functions.iter().find_map(|function| {
        let place = number.checked_sub(function.shown_line(1))?;
        function.source.lines().nth(place as usize)
    })?;
    Some(format!("Line {number} is `{}`", text.trim()))
}

/// Tells the ways of not ending apart, by the calls that were still open.
fn runaway(trace: &Trace, went_negative: bool) -> Option<Mistake> {
    let open = trace.open_calls();
    let function = trace.function_of(*open.last()?);
    let calls: Vec<_> = (open.iter().map(|&id| trace.call(id)))
        .filter(|call| std::ptr::eq(&trace.data().functions[call.function], function))
        .collect();
    // The very first call may already be past the base case.
    let names_itself = function
        .source
        .matches(&format!("{}(", function.name))
        .count()
        > 1;
    if !names_itself && !is_recursive(trace) {
        return None;
    }
    let column = |place: usize| -> Option<Vec<i128>> {
        calls
            .iter()
            .map(|call| call.args[place].parse().ok())
            .collect()
    };
    let sizes: Vec<_> = match function.param_with(Role::Disks) {
        Some(place) => column(place).into_iter().collect(),
        None => (0..function.params.len()).filter_map(column).collect(),
    };
    let has_test = open
        .iter()
        .any(|&id| has_test(&trace.function_of(id).source, trace.data().about.language));
    let unstopped = if has_test {
        Mistake::UnreachableBaseCase
    } else {
        Mistake::NoBaseCase
    };
    let falls = |size: &Vec<i128>| size[size.len() - 1] < size[0];
    let ends_low = |size: &Vec<i128>| falls(size) && size[size.len() - 1] <= 0;
    let (last, earlier) = calls.split_last()?;
    let is_whole = !last.args.iter().any(|arg| arg.contains('…'));
    let repeats = is_whole && earlier.iter().any(|call| call.args == last.args);
    let grows = |size: &Vec<i128>| size[size.len() - 1] > size[0];
    if went_negative || sizes.iter().any(ends_low) {
        Some(unstopped)
    } else if repeats {
        Some(if sizes.iter().any(falls) && !has_test {
            unstopped
        } else {
            Mistake::NotShrinking
        })
    } else if !has_test {
        Some(Mistake::NoBaseCase)
    } else {
        // With a second number, one that grows may be counting up to it.
        (sizes.len() == 1 && function.params.len() != 2 && grows(&sizes[0]))
            .then_some(Mistake::NotShrinking)
    }
}

/// Whether any code, outside comments, could choose not to recurse.
fn has_test(source: &str, language: Language) -> bool {
    code_lines(source, language).any(|line| {
        // Words in quotes are printed, not run.
        let line: String = line.split('"').step_by(2).collect();
        let mut words = line.split(|c: char| !c.is_alphanumeric() && c != '_');
        words.any(|word| matches!(word, "if" | "match" | "switch" | "while" | "for" | "else"))
            || ["&&", "||", "?"].iter().any(|sign| line.contains(sign))
    })
}
