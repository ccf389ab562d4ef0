//! Every position as a point and every move as a line: on three pegs, a Sierpinski triangle.

use super::figure::Figure;
use super::svg::{BLACK, PALE, Pen, Point, Svg, Type, WHITE, text_width, towards};
use crate::phrases::{Arg, Phrases};
use crate::puzzle::{Move, Peg, Position, Puzzle};
use crate::solvers::States;
use crate::{Error, Result};

/// 729 points: any more merge on a printed page.
const MAX_DISKS: u8 = 6;
/// Up to this many disks, each point is named.
const NAMED_DISKS: u8 = 3;

/// The state graph of a three-peg puzzle, with `path` drawn on it from the start.
///
/// ```
/// use hanoi::{puzzle::Puzzle, solvers::Solver};
///
/// let puzzle = Puzzle::classic(2)?;
/// let figure = hanoi::view::state_graph(&puzzle, Solver::new(&puzzle).solve()?.moves())?;
/// assert!(figure.alt().contains("AA, BA, BC, CC"));
/// # Ok::<(), hanoi::Error>(())
/// ```
pub fn state_graph(puzzle: &Puzzle, path: impl IntoIterator<Item = Move>) -> Result<Figure> {
    state_graph_in(Phrases::english(), puzzle, path)
}

#[doc(hidden)]
pub fn state_graph_in(
    phrases: &Phrases,
    puzzle: &Puzzle,
    path: impl IntoIterator<Item = Move>,
) -> Result<Figure> {
    let disks = puzzle.disks();
    if puzzle.pegs() != 3 || !(1..=MAX_DISKS).contains(&disks) {
        return Err(
            Error::new(format!("the state graph of {puzzle} cannot be drawn"))
                .with_hint(format!("use three pegs and 1 to {MAX_DISKS} disks")),
        );
    }
    let states = States::new(puzzle);
    let routes = puzzle.routes();
    let mut visited = vec![states.number(puzzle.start())];
    for step in path {
        let mut legal = states.moves(visited[visited.len() - 1], &routes);
        let (_, next) = legal.find(|&(known, _)| known == step).ok_or_else(|| {
            Error::new(format!(
                "move {} is illegal, so it has no line in the graph",
                visited.len()
            ))
            .with_hint("fix that move first")
        })?;
        visited.push(next);
    }

    let side = [0.0, 130.0, 250.0, 420.0, 540.0, 560.0, 600.0][usize::from(disks)];
    let margin = 26.0;
    let corners = [(side / 2.0, 0.0), (0.0, side * 0.866), (side, side * 0.866)];
    let corners = corners.map(|(x, y)| (x + margin, y + margin));
    let all = 3u32.pow(disks.into());
    let points: Vec<_> = (0..all)
        .map(|state| place(&states.position(state), corners))
        .collect();
    let point = |state: u32| points[state as usize];

    let mut svg = Svg::default();
    let spacing = side / f64::from((1 << disks) - 1);
    for state in 0..all {
        for (step, next) in states.moves(state, &routes) {
            let (from, to) = (point(state), point(next));
            if !routes.contains(&(step.to, step.from)) {
                svg.line(&[from, to], Pen::FAINT);
                if spacing > 20.0 {
                    svg.arrow(&[from, towards(from, to, 0.58)], Pen::FAINT);
                }
            } else if state < next {
                svg.line(&[from, to], Pen::FAINT);
            }
        }
    }
    let route: Vec<_> = visited.iter().map(|&state| point(state)).collect();
    svg.line(
        &route,
        Pen {
            width: (spacing / 5.0).clamp(2.0, 4.0),
            ..Pen::LINE
        },
    );
    let ends = [puzzle.start(), puzzle.goal()].map(|end| states.number(end));
    for state in 0..all {
        let position = states.position(state);
        let (x, y) = point(state);
        let is_end = visited.len() > 1 && ends.contains(&state);
        let is_visited = visited.len() > 1 && visited.contains(&state);
        if disks <= NAMED_DISKS || position.as_tower().is_some() {
            let name = position.to_string();
            let width = text_width(&name, 11.0) + 9.0;
            // A corner's name sits outside the triangle if the points are only dots.
            let y = y + if disks <= NAMED_DISKS {
                0.0
            } else {
                (y - side / 2.0).signum() * 12.0
            };
            let fill = if is_end {
                BLACK
            } else {
                [WHITE, PALE][usize::from(is_visited)]
            };
            svg.rect(
                (x - width / 2.0, y - 9.0),
                (width, 18.0),
                9.0,
                Pen::filled(fill),
            );
            svg.text(
                (x, y),
                &name,
                if is_end {
                    Type::size(11.0).white()
                } else {
                    Type::size(11.0)
                },
            );
        }
        if disks > NAMED_DISKS {
            let pen = Pen {
                width: 0.6,
                ..Pen::filled(if is_visited { BLACK } else { WHITE })
            };
            svg.circle(
                (x, y),
                if is_end {
                    5.0
                } else {
                    (spacing / 7.0).max(1.6)
                },
                pen,
            );
        }
    }

    let tower = phrases.count("disks", disks);
    let args = [
        ("count", Arg::Count(all.into())),
        ("disks", Arg::Text(&tower)),
    ];
    let mut alt = phrases.with("alt-states", &args);
    if visited.len() > 1 {
        let names: Vec<_> = visited
            .iter()
            .take(32)
            .map(|&at| states.position(at).to_string())
            .collect();
        let id = match visited.len() > names.len() {
            true => "alt-long-path",
            false => "alt-path",
        };
        let moves = phrases.count("moves", visited.len() as u128 - 1);
        alt += " ";
        alt += &phrases.text(id, &[("moves", &moves), ("list", &names.join(", "))]);
    }
    Ok(svg.finish((side + 2.0 * margin, side * 0.866 + 2.0 * margin), alt))
}

/// The largest disk picks one of three smaller triangles, in which the other two pegs change
/// corners; then the next disk picks within that.
fn place(position: &Position, mut corners: [Point; 3]) -> Point {
    for (smaller, &peg) in position.pegs().iter().enumerate().rev() {
        let shrink = f64::from((1 << smaller) - 1) / f64::from((2 << smaller) - 1);
        let own = corners[peg.index()];
        let outer = corners;
        for other in Peg::first(3).filter(|&other| other != peg) {
            corners[other.index()] = towards(own, outer[peg.third(other).index()], shrink);
        }
    }
    corners[0]
}
