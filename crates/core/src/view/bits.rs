//! Two pictures of which disk moves when: the marks of a ruler, and a walk on a hypercube.

use super::figure::Figure;
use super::svg::{BLACK, Pen, Point, Svg, Type, WHITE, text_width, towards};
use crate::phrases::{Arg, Phrases};
use crate::words::count;
use crate::{Error, Result, Trace};

const MAX_MARKS: u128 = 255;

/// A mark for each move, as tall as the disk that moves. It takes up to 255 moves.
///
/// ```
/// use hanoi::{puzzle::Puzzle, solvers::Solver};
///
/// let figure = hanoi::view::ruler(&Solver::new(&Puzzle::classic(3)?).trace()?)?;
/// assert!(figure.alt().ends_with("1, 2, 1, 3, 1, 2, 1."));
/// # Ok::<(), hanoi::Error>(())
/// ```
pub fn ruler(trace: &Trace) -> Result<Figure> {
    ruler_in(Phrases::english(), trace)
}

#[doc(hidden)]
pub fn ruler_in(phrases: &Phrases, trace: &Trace) -> Result<Figure> {
    ruler_of_length(phrases, trace, 680.0)
}

/// The same ruler, ever shorter.
#[doc(hidden)]
pub fn narrower_rulers(phrases: &Phrases, trace: &Trace) -> impl Iterator<Item = Figure> {
    let lengths = [580.0, 250.0].into_iter();
    lengths.filter_map(|length| ruler_of_length(phrases, trace, length).ok())
}

fn ruler_of_length(phrases: &Phrases, trace: &Trace, length: f64) -> Result<Figure> {
    if !(1..=MAX_MARKS).contains(&trace.move_count()) {
        let moves = count(trace.move_count(), "move");
        return Err(Error::new(format!("a ruler of {moves} cannot be drawn"))
            .with_hint(format!("it takes 1 to {MAX_MARKS} moves; try 5 disks")));
    }
    let disks: Vec<_> = trace.moves().map(|step| step.disk.0).collect();
    let pitch = (length / disks.len() as f64).min(30.0);
    let tallest = disks.iter().copied().max().unwrap_or(1).max(1);
    let rise = (160.0 / f64::from(tallest)).min(20.0);
    let [upper, lower] = ["label-disk", "label-move"].map(|id| phrases.get(id));
    let left = (text_width(&upper, 12.0).max(text_width(&lower, 12.0)) + 11.0).max(40.0);
    let floor = 22.0 + rise * f64::from(tallest);
    let right = left + pitch * (disks.len() as f64 + 1.0);
    // Number every move if there is room, and otherwise every second, fourth or eighth.
    let every =
        ((if disks.len() < 100 { 18.0 } else { 26.0 } / pitch).ceil() as usize).next_power_of_two();
    let mut svg = Svg::default();
    for (number, &disk) in (1..).zip(&disks) {
        let x = left + pitch * number as f64;
        let top = floor - rise * f64::from(disk);
        svg.line(
            &[(x, floor), (x, top)],
            Pen {
                width: (pitch / 2.5).min(3.0),
                ..Pen::LINE
            },
        );
        if pitch >= 10.0 || number % every == 0 {
            svg.text((x, top - 9.0), &disk.to_string(), Type::size(12.0).bold());
        }
        if number % every == 0 {
            svg.text((x, floor + 12.0), &number.to_string(), Type::size(12.0));
        }
    }
    svg.line(&[(left, floor), (right, floor)], Pen::LINE);
    svg.text(
        (4.0, floor - rise - 9.0),
        &upper,
        Type::size(12.0).bold().left(),
    );
    svg.text((4.0, floor + 12.0), &lower, Type::size(12.0).left());
    let list: Vec<_> = disks.iter().map(u8::to_string).collect();
    let alt = phrases.text("alt-ruler", &[("list", &list.join(", "))]);
    Ok(svg.finish((right + 4.0, floor + 24.0), alt))
}

/// The hypercube with a bit for each of 1 to 4 disks, and the walk that flips a disk's bit
/// whenever it moves. Disk 1 is the rightmost bit.
///
/// ```
/// use hanoi::{puzzle::Puzzle, solvers::Solver};
///
/// let figure = hanoi::view::hypercube(&Solver::new(&Puzzle::classic(2)?).trace()?)?;
/// assert!(figure.alt().ends_with("00, 01, 11, 10."));
/// # Ok::<(), hanoi::Error>(())
/// ```
pub fn hypercube(trace: &Trace) -> Result<Figure> {
    hypercube_in(Phrases::english(), trace)
}

#[doc(hidden)]
pub fn hypercube_in(phrases: &Phrases, trace: &Trace) -> Result<Figure> {
    /// Where setting each bit takes a corner. The fourth keeps every line clear of other corners.
    const AXES: [Point; 4] = [(170.0, 0.0), (0.0, -170.0), (72.0, -62.0), (330.0, -125.0)];
    let disks = usize::from(trace.puzzle().map_or(0, |puzzle| puzzle.disks()));
    if !(1..=AXES.len()).contains(&disks)
        || trace.move_count() > MAX_MARKS
        || trace.first_illegal().is_some()
    {
        return Err(Error::new(format!(
            "the hypercube of {} cannot be drawn",
            trace.label(trace.root())
        ))
        .with_hint("use a legal solution for 1 to 4 disks"));
    }
    let reach = |code: usize| {
        let axes = AXES
            .iter()
            .enumerate()
            .filter(|(bit, _)| code >> bit & 1 == 1);
        axes.fold((0.0, 0.0), |(x, y), (_, (dx, dy))| (x + dx, y + dy))
    };
    let far: Point = reach((1 << disks) - 1);
    let corner = |code: usize| (28.0 + reach(code).0, 16.0 - far.1 + reach(code).1);
    let name = |code: usize| format!("{code:0disks$b}");

    let mut svg = Svg::default();
    let mut edges = Vec::new();
    for code in 0..1 << disks {
        for bit in (0..disks).filter(|bit| code >> bit & 1 == 0) {
            edges.push([code, code | 1 << bit]);
            svg.line(&[corner(code), corner(code | 1 << bit)], Pen::FAINT);
        }
    }
    let mut walk = vec![0];
    for step in trace.moves() {
        let before = walk[walk.len() - 1];
        let after = before ^ 1 << (step.disk.0 - 1);
        svg.line(&[corner(before), corner(after)], Pen::BOLD);
        let own = [before.min(after), before.max(after)];
        let others = edges.iter().filter(|&&edge| edge != own);
        let others: Vec<_> = others.map(|edge| edge.map(corner)).collect();
        let tip = arrow_tip(corner(before), corner(after), &others);
        svg.arrow(&[corner(before), tip], Pen::BOLD);
        walk.push(after);
    }
    for code in 0..1 << disks {
        let (x, y) = corner(code);
        let width = text_width(&name(code), 13.0) + 12.0;
        let (fill, style) = match code {
            0 => (BLACK, Type::size(13.0).white()),
            _ => (WHITE, Type::size(13.0)),
        };
        svg.rect(
            (x - width / 2.0, y - 11.0),
            (width, 22.0),
            11.0,
            Pen::filled(fill),
        );
        svg.text((x, y), &name(code), style);
    }
    let list = Vec::from_iter(walk.into_iter().map(name)).join(", ");
    let args = [
        ("count", Arg::Count(disks as u128)),
        ("list", Arg::Text(&list)),
    ];
    let alt = phrases.with("alt-cube", &args);
    Ok(svg.finish((far.0 + 56.0, 32.0 - far.1), alt))
}

/// Where to end an arrow along an edge: near the middle, but with its head clear of `others`.
fn arrow_tip(from: Point, to: Point, others: &[[Point; 2]]) -> Point {
    const HALF_HEAD: f64 = 6.0;
    const ENOUGH: f64 = 24.0;
    let clearance = |fraction: f64| {
        let head = towards(from, to, fraction);
        let distances = others.iter().map(|&edge| distance(head, edge));
        distances.fold(ENOUGH, f64::min)
    };
    // Of equals, `max_by` takes the last.
    let fractions = [0.25, 0.75, 0.3, 0.7, 0.4, 0.6, 0.5].into_iter();
    let best = fractions.max_by(|&a, &b| clearance(a).total_cmp(&clearance(b)));
    let length = (to.0 - from.0).hypot(to.1 - from.1);
    towards(from, to, best.unwrap_or(0.5) + HALF_HEAD / length)
}

fn distance(point: Point, [start, end]: [Point; 2]) -> f64 {
    let (dx, dy) = (end.0 - start.0, end.1 - start.1);
    let along = ((point.0 - start.0) * dx + (point.1 - start.1) * dy) / (dx * dx + dy * dy);
    let nearest = towards(start, end, along.clamp(0.0, 1.0));
    (point.0 - nearest.0).hypot(point.1 - nearest.1)
}
