//! A recurrence unrolled: the recursion tree counted level by level.

use std::collections::BTreeMap;

use super::figure::Figure;
use super::svg::{PALE, Pen, Svg, Type, text_width};
use crate::check::{Level, MAX_LEVELS};
use crate::phrases::Phrases;
use crate::trace::parts::{Action, CallId, Role};
use crate::{Error, Result, Trace};

const BOXES: f64 = 272.0;
/// The same, when the sums go below the rows and not beside them.
const NARROW_BOXES: f64 = 216.0;
const LABEL: Type = Type::size(12.0);
const ROW: f64 = 30.0;

/// A row for each level of calls: the calls, the moves that they make themselves, and the
/// recurrence expanded that far. It takes up to ten levels.
///
/// ```
/// use hanoi::{puzzle::Puzzle, solvers::Solver};
///
/// let figure = hanoi::view::unrolled(&Solver::new(&Puzzle::classic(3)?).trace()?)?;
/// assert!(figure.alt().contains("= 1 + 2 + 4T(1)"));
/// # Ok::<(), hanoi::Error>(())
/// ```
pub fn unrolled(trace: &Trace) -> Result<Figure> {
    unrolled_as(Phrases::english(), trace, false)
}

/// If it `is_narrow`, the sums go below the rows.
#[doc(hidden)]
pub fn unrolled_as(phrases: &Phrases, trace: &Trace, is_narrow: bool) -> Result<Figure> {
    if trace.depth() > MAX_LEVELS || trace.depth() < 2 || trace.move_count() == 0 {
        return Err(Error::new(format!(
            "{} cannot be unrolled in a picture",
            trace.label(trace.root())
        ))
        .with_hint(format!(
            "use a recursive solver and 2 to {MAX_LEVELS} disks"
        )));
    }
    let mut levels = Vec::new();
    // How often each distinct call occurs on the level.
    let mut level = BTreeMap::from([(trace.root(), 1u128)]);
    while !level.is_empty() {
        let mut below = BTreeMap::new();
        let mut alike: BTreeMap<String, u128> = BTreeMap::new();
        let mut moves = 0;
        for (&id, times) in &level {
            *alike.entry(cost_name(trace, id)).or_default() += times;
            for item in &trace.call(id).body {
                match item.action {
                    Action::Call(callee) => *below.entry(callee).or_default() += times,
                    Action::Move(_) => moves += times,
                    _ => {}
                }
            }
        }
        levels.push(Level {
            calls: alike.into_iter().collect(),
            work: moves as i128,
        });
        level = below;
    }
    let amount = |moves| phrases.count("moves", moves as u128);
    Ok(draw(phrases, &levels, "label-moves", amount, is_narrow))
}

/// The same picture for any recurrence.
#[doc(hidden)]
pub fn levels(phrases: &Phrases, levels: &[Level], is_narrow: bool) -> Figure {
    let amount = |work| phrases.text("alt-work", &[("number", &phrases.signed(work))]);
    draw(phrases, levels, "label-work", amount, is_narrow)
}

/// `heading` is the id of the phrase above the column of work.
fn draw(
    phrases: &Phrases,
    levels: &[Level],
    heading: &str,
    amount: impl Fn(i128) -> String,
    is_narrow: bool,
) -> Figure {
    let grouped = |number| phrases.number(number);
    let signed = |number| phrases.signed(number);
    let [calls_heading, heading] = ["label-calls", heading].map(|id| phrases.get(id));
    let room = |heading: &str| text_width(heading, LABEL.size) + 14.0;
    let boxes = if is_narrow { NARROW_BOXES } else { BOXES };
    let calls: u128 = levels.iter().map(Level::call_count).sum();
    let work: i128 = levels.iter().map(|level| level.work).sum();
    let column = |widest: &str, least: f64| least.max(text_width(widest, 13.0) + 14.0);
    let works = levels.iter().map(|level| level.work).chain([work]);
    let longest = works
        .map(signed)
        .max_by_key(String::len)
        .unwrap_or_default();
    let calls_x = boxes + column(&grouped(calls), room(&calls_heading).max(58.0));
    let work_x = calls_x + column(&longest, room(&heading).max(54.0));
    let sum_x = if is_narrow { 4.0 } else { work_x + 18.0 };
    let mut svg = Svg::default();
    svg.text(
        (calls_x, 10.0),
        &calls_heading,
        Type::size(12.0).bold().right(),
    );
    svg.text((work_x, 10.0), &heading, Type::size(12.0).bold().right());

    let sum = |terms: &[String]| terms.join(" + ").replace("+ -", "- ");
    let number = Type::size(13.0).right();
    let mut done = Vec::new();
    let mut lines = Vec::new();
    let mut sentences = Vec::new();
    let mut y = 36.0;
    for level in levels {
        draw_calls(&mut svg, level, boxes, y);
        svg.text((calls_x, y), &grouped(level.call_count()), number);
        svg.text((work_x, y), &signed(level.work), number);
        let sign = if done.is_empty() { " " } else { "=" };
        let line = format!(
            "{sign} {}",
            sum(&[done.clone(), level.terms(phrases)].concat())
        );
        let calls = phrases.count("calls", level.call_count());
        sentences.push(format!("{calls}, {}: {}", amount(level.work), line.trim()));
        lines.push(line);
        done.push(signed(level.work));
        y += ROW;
    }
    svg.line(&[(boxes + 14.0, y - 14.0), (work_x, y - 14.0)], Pen::LINE);
    svg.text((calls_x, y), &grouped(calls), number.bold());
    svg.text((work_x, y), &signed(work), number.bold());
    lines.push(format!("= {}", sum(&done)));
    let mut widest: f64 = 0.0;
    let (top, pitch) = if is_narrow {
        (y + 24.0, 20.0)
    } else {
        (36.0, ROW)
    };
    for (row, line) in (0..).zip(&lines) {
        y = top + pitch * f64::from(row);
        svg.text((sum_x, y), line, Type::size(13.0).left());
        widest = widest.max(text_width(line, 13.0));
    }
    let rows = sentences.join(". ");
    let alt = phrases.text("alt-levels", &[("rows", &rows), ("amount", &amount(work))]);
    svg.finish((work_x.max(sum_x + widest) + 6.0, y + 14.0), alt)
}

/// `T(3)`; or, if several functions call each other, `two_steps(3)`.
fn cost_name(trace: &Trace, id: CallId) -> String {
    let function = trace.function_of(id);
    let name = if trace.data().functions.len() == 1 {
        "T"
    } else {
        &function.name
    };
    let size = function
        .param_with(Role::Disks)
        .map_or("…", |at| &trace.call(id).args[at]);
    format!("{name}({size})")
}

/// A box is a call, so it shows the call's size. `T(3)` is a count, and appears only in the sums.
fn draw_calls(svg: &mut Svg, level: &Level, width: f64, y: f64) {
    let pitch = width / level.call_count() as f64;
    if pitch < 3.0 {
        return svg.rect(
            (4.0, y - 10.0),
            (width, 20.0),
            0.0,
            Pen::filled(PALE).dashed(),
        );
    }
    let calls = level.calls.iter();
    let names = calls.flat_map(|(name, times)| std::iter::repeat_n(name, *times as usize));
    for (index, name) in (0..).zip(names) {
        let left = 4.0 + pitch * f64::from(index);
        let gap = (pitch / 4.0).min(3.0);
        svg.rect(
            (left, y - 10.0),
            (pitch - gap, 20.0),
            1.0,
            Pen {
                width: 0.8,
                ..Pen::filled(PALE)
            },
        );
        let size = name
            .rsplit('(')
            .next()
            .unwrap_or(name)
            .trim_end_matches(')');
        let labels = [format!("n={size}"), size.to_owned()];
        let fits = |label: &&String| text_width(label, LABEL.size) + 6.0 <= pitch - gap;
        if let Some(label) = labels.iter().find(fits) {
            svg.text((left + (pitch - gap) / 2.0, y), label, LABEL);
        }
    }
}
