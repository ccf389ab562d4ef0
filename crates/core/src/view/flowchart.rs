//! The flowchart of the classic recursion.

use super::figure::Figure;
use super::svg::{PALE, Pen, Point, Svg, Type, WHITE, text_width};
use crate::phrases::Phrases;
use crate::solvers::puzzle;
use crate::trace::parts::{Action, Call};
use crate::{Result, Trace};

const TEXT: Type = Type::size(13.0);
const HALF: f64 = 15.0;
const PITCH: f64 = 52.0;

/// The flowchart of the classic recursion. Its boxes hold the solver's own lines.
///
/// ```
/// assert!(hanoi::view::flowchart()?.alt().contains("tower(n - 1, source, dest, inter)"));
/// # Ok::<(), hanoi::Error>(())
/// ```
pub fn flowchart() -> Result<Figure> {
    flowchart_in(Phrases::english())
}

#[doc(hidden)]
pub fn flowchart_in(phrases: &Phrases) -> Result<Figure> {
    // Two disks run both branches: the first call recurses, and its callees do not.
    let trace = puzzle(2).solve()?.trace()?;
    let function = trace.function_of(trace.root());
    let params: Vec<_> = function
        .params
        .iter()
        .map(|param| param.name.as_str())
        .collect();
    let heading = format!("{}({})", function.name, params.join(", "));
    let test = function
        .source
        .lines()
        .find_map(|line| line.trim().strip_prefix("if "));
    let test = format!("{}?", test.unwrap_or_default().trim_end_matches([' ', '{']));
    let [base, recursive] = [0, trace.root()].map(|id| statements(&trace, trace.call(id)));

    let (main, side) = (152.0, 420.0);
    let row = |index: usize| 20.0 + PITCH * index as f64 + if index > 1 { 14.0 } else { 0.0 };
    let fork = row(1) + 4.0;
    let last = row(recursive.len() + 2);
    let mut svg = Svg::default();
    terminal(&mut svg, (main, row(0)), &heading);
    svg.arrow(&[(main, row(0) + HALF), (main, fork - 22.0)], Pen::LINE);
    let diamond = [
        (main, fork - 22.0),
        (main + 62.0, fork),
        (main, fork + 22.0),
        (main - 62.0, fork),
    ];
    svg.polygon(&diamond, Pen::filled(WHITE));
    svg.text((main, fork), &test, TEXT);
    svg.text(
        (main + 70.0, fork - 10.0),
        &phrases.get("label-yes"),
        Type::size(12.0).left(),
    );
    svg.text(
        (main + 8.0, fork + 32.0),
        &phrases.get("label-no"),
        Type::size(12.0).left(),
    );
    for (x, mut from, steps) in [
        (main, vec![(main, fork + 22.0)], &recursive),
        (side, vec![(main + 62.0, fork), (side, fork)], &base),
    ] {
        for (index, Statement { text, is_call }) in (2..).zip(steps) {
            from.push((x, row(index) - HALF));
            svg.arrow(&from, Pen::LINE);
            process(&mut svg, (x, row(index)), text, *is_call);
            from = vec![(x, row(index) + HALF)];
        }
        from.extend(if x == main {
            vec![(x, last - HALF)]
        } else {
            vec![(x, last), (main + 40.0, last)]
        });
        svg.arrow(&from, Pen::LINE);
    }
    terminal(&mut svg, (main, last), &phrases.get("label-return"));

    let then = |first: String, second: String| {
        phrases.text("alt-then", &[("first", &first), ("second", &second)])
    };
    let [base, steps] = [base, recursive].map(|steps| {
        let texts = steps.into_iter().map(|statement| statement.text);
        texts.reduce(then).unwrap_or_default()
    });
    let alt = phrases.text(
        "alt-flowchart",
        &[
            ("call", &heading),
            ("test", &test),
            ("base", &base),
            ("steps", &steps),
        ],
    );
    Ok(svg.finish((side + 118.0, last + HALF + 5.0), alt))
}

struct Statement {
    text: String,
    is_call: bool,
}

/// The line behind each thing that a call did.
fn statements(trace: &Trace, call: &Call) -> Vec<Statement> {
    let source = &trace.data().functions[call.function].source;
    let text = |line: u32| source.lines().nth(line as usize - 1).unwrap_or_default();
    let items = call.body.iter();
    items
        .map(|item| Statement {
            text: text(item.line).trim().trim_end_matches(';').to_owned(),
            is_call: matches!(item.action, Action::Call(_)),
        })
        .collect()
}

fn terminal(svg: &mut Svg, (x, y): Point, text: &str) {
    let width = (text_width(text, TEXT.size) + 30.0).max(80.0);
    svg.rect(
        (x - width / 2.0, y - HALF),
        (width, 2.0 * HALF),
        HALF,
        Pen::filled(PALE),
    );
    svg.text((x, y), text, TEXT.bold());
}

/// By the usual convention, a call has double sides.
fn process(svg: &mut Svg, (x, y): Point, text: &str, is_call: bool) {
    let half = text_width(text, TEXT.size) / 2.0 + 8.0;
    for extra in [8.0, 0.0].into_iter().skip(usize::from(!is_call)) {
        svg.rect(
            (x - half - extra, y - HALF),
            (2.0 * (half + extra), 2.0 * HALF),
            0.0,
            Pen::filled(WHITE),
        );
    }
    svg.text((x, y), text, TEXT);
}
