//! Line charts. Each line has its own dashes and mark, and its name at its end.

use super::figure::Figure;
use super::svg::{BLACK, PALE, Pen, Point, Svg, Type, WHITE, text_width};
use crate::phrases::Phrases;
use crate::solvers::{Generation, Setup, puzzle};
use crate::{Error, Result};

/// How the upright axis is spaced.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scale {
    /// Equal steps add equal amounts.
    Linear,
    /// Equal steps multiply by equal amounts.
    Log,
}

struct Series {
    name: String,
    /// At 1, 2, 3 and so on.
    values: Vec<f64>,
}

const PLOT: Point = (400.0, 250.0);

/// The fewest moves for 1 to `disks` disks under five sets of rules.
///
/// ```
/// use hanoi::view::{Scale, growth};
///
/// assert!(growth(10, Scale::Log)?.alt().contains("classic goes from 1 to 1,023"));
/// # Ok::<(), hanoi::Error>(())
/// ```
pub fn growth(disks: u8, scale: Scale) -> Result<Figure> {
    growth_in(Phrases::english(), disks, scale)
}

#[doc(hidden)]
pub fn growth_in(phrases: &Phrases, disks: u8, scale: Scale) -> Result<Figure> {
    puzzle(disks).puzzle()?;
    if disks < 2 {
        return Err(Error::new("a chart needs at least 2 disks").with_hint("try 10"));
    }
    let variants: [(String, Setup); 5] = [
        (phrases.get("label-adjacent"), puzzle(1).adjacent()),
        (phrases.get("label-cyclic"), puzzle(1).cyclic()),
        (phrases.get("label-classic"), puzzle(1)),
        (phrases.count("label-pegs", 4_u8), puzzle(1).pegs(4)),
        (
            phrases.count("label-pegs", 5_u8),
            puzzle(1).pegs(5).method("frame-stewart"),
        ),
    ];
    let mut series = Vec::new();
    for (name, setup) in variants {
        let counts = (1..=disks).map(|n| Ok(setup.with_disks(n).solve()?.move_count() as f64));
        series.push(Series {
            name,
            values: counts.collect::<Result<_>>()?,
        });
    }
    let [across, upward] = ["label-disks", "label-moves"].map(|id| phrases.get(id));
    Ok(chart(phrases, &series, &across, &upward, scale))
}

/// Evolution's progress: disks home in each generation, and the best list's length.
///
/// ```
/// let solution = hanoi::prelude::puzzle(3).method("evolution").solve()?;
/// assert!(hanoi::view::fitness(solution.generations())?.alt().contains("generation"));
/// # Ok::<(), hanoi::Error>(())
/// ```
pub fn fitness(generations: &[Generation]) -> Result<Figure> {
    if generations.len() < 2 {
        return Err(
            Error::new("there are no generations to draw").with_hint("use the evolution method")
        );
    }
    let line = |name: &str, value: fn(&Generation) -> f64| Series {
        name: name.to_owned(),
        values: generations.iter().map(value).collect(),
    };
    let series = [
        line("best: moves", |best| best.moves as f64),
        line("best: disks home", |best| best.home.into()),
        line("mean: disks home", |all| all.mean_home),
    ];
    Ok(chart(
        Phrases::english(),
        &series,
        "generation",
        "moves or disks",
        Scale::Linear,
    ))
}

/// Round numbers from 0 to at least `most`, about five steps apart.
fn ticks(most: f64) -> Vec<f64> {
    let unit = 10f64.powf((most / 5.0).max(1.0).log10().floor());
    let step = [1.0, 2.0, 5.0]
        .into_iter()
        .find(|step| most / (step * unit) <= 6.0);
    let step = step.unwrap_or(10.0) * unit;
    (0..=(most / step).ceil().max(1.0) as u32)
        .map(|index| f64::from(index) * step)
        .collect()
}

fn written(phrases: &Phrases, value: f64) -> String {
    if value < 1e9 {
        phrases.number(value.round() as u128)
    } else {
        format!("{value:.1e}").replace(".0e", "e")
    }
}

fn chart(phrases: &Phrases, series: &[Series], across: &str, upward: &str, scale: Scale) -> Figure {
    let number = |value| written(phrases, value);
    let warp = |value: f64| {
        if scale == Scale::Log {
            value.max(1.0).log10()
        } else {
            value
        }
    };
    let unwarp = |tick: f64| {
        if scale == Scale::Log {
            10f64.powf(tick)
        } else {
            tick
        }
    };
    let values = series.iter().flat_map(|line| &line.values);
    let rows = ticks(values.fold(0.0, |most, &value| warp(value).max(most)));
    let length = series
        .iter()
        .map(|line| line.values.len())
        .max()
        .unwrap_or(0) as f64;
    let labels: Vec<_> = rows.iter().map(|&tick| number(unwarp(tick))).collect();
    let widest = |texts: &mut dyn Iterator<Item = &String>| {
        texts.map(|text| text_width(text, 12.0)).fold(0.0, f64::max)
    };
    let (left, top) = (widest(&mut labels.iter()) + 12.0, 30.0);
    let (right, floor) = (left + PLOT.0, top + PLOT.1);
    let x = |step: f64| left + PLOT.0 * step / length;
    let y = |warped: f64| floor - PLOT.1 * warped / rows[rows.len() - 1];

    let mut svg = Svg::default();
    for (&tick, label) in rows.iter().zip(&labels) {
        svg.line(
            &[(left, y(tick)), (right, y(tick))],
            Pen {
                stroke: PALE,
                ..Pen::LINE
            },
        );
        svg.text((left - 6.0, y(tick)), label, Type::size(12.0).right());
    }
    for tick in ticks(length).into_iter().filter(|&tick| tick <= length) {
        svg.line(&[(x(tick), floor), (x(tick), floor + 4.0)], Pen::LINE);
        svg.text((x(tick), floor + 14.0), &number(tick), Type::size(12.0));
    }
    svg.line(&[(left, top), (left, floor), (right, floor)], Pen::LINE);
    let upward = match scale {
        Scale::Log => phrases.text("label-log", &[("label", &upward)]),
        Scale::Linear => upward.to_owned(),
    };
    svg.text((4.0, 10.0), &upward, Type::size(12.0).bold().left());
    svg.text(
        (left + PLOT.0 / 2.0, floor + 32.0),
        across,
        Type::size(12.0).bold(),
    );

    let mut ends = Vec::new();
    for (index, Series { name, values }) in series.iter().enumerate() {
        let points: Vec<_> = (1..)
            .zip(values)
            .map(|(step, &value)| (x(f64::from(step)), y(warp(value))))
            .collect();
        let dashes = ["", "7 3", "2 3", "9 3 2 3", "4 4"][index % 5];
        svg.line(
            &points,
            Pen {
                width: 1.8,
                dashes,
                ..Pen::LINE
            },
        );
        points
            .iter()
            .filter(|_| length <= 20.0)
            .for_each(|&point| mark(&mut svg, point, index));
        ends.extend(points.last().map(|&(_, y)| (y, index, name)));
    }
    // Names are stacked from the lowest line up, so that none covers another.
    ends.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut free = floor;
    for (end, index, name) in ends {
        let row = end.min(free);
        free = row - 15.0;
        svg.line(&[(right + 4.0, end), (right + 20.0, row)], Pen::FAINT);
        mark(&mut svg, (right + 26.0, row), index);
        svg.text((right + 34.0, row), name, Type::size(12.0).left());
    }
    let lines = series.iter().filter_map(|Series { name, values }| {
        let [first, last] = [values.first()?, values.last()?].map(|&value| number(value));
        Some(phrases.text(
            "alt-line",
            &[("name", name), ("first", &first), ("last", &last)],
        ))
    });
    let lines = Vec::from_iter(lines).join("; ");
    let alt = phrases.text(
        "alt-chart",
        &[
            ("upward", &upward),
            ("across", &across),
            ("number", &length),
            ("lines", &lines),
        ],
    );
    svg.finish(
        (
            right + 40.0 + widest(&mut series.iter().map(|line| &line.name)),
            floor + 44.0,
        ),
        alt,
    )
}

fn mark(svg: &mut Svg, (x, y): Point, index: usize) {
    let pen = Pen::filled([BLACK, WHITE][index % 2]);
    match index / 2 {
        0 => svg.circle((x, y), 3.0, pen),
        1 => svg.rect((x - 3.0, y - 3.0), (6.0, 6.0), 0.0, pen),
        _ => svg.polygon(&[(x, y - 4.0), (x + 4.0, y + 3.0), (x - 4.0, y + 3.0)], pen),
    }
}
