//! A position in disguise: monsters who pass globes.
//!
//! A monster may pass only its largest globe, and only to a monster that holds none larger. So
//! each monster is a peg, and the largest globe is the smallest disk.

use super::figure::Figure;
use super::svg::{BLACK, PALE, Pen, Point, Svg, Type, WHITE};
use crate::phrases::{Arg, Phrases};
use crate::puzzle::{Peg, Position};
use crate::{Error, Result};

const MAX_GLOBES: u8 = 6;

/// A position of up to six disks as monsters holding globes. Globes are numbered by size, so
/// that disk 1 is the globe with the highest number.
///
/// ```
/// let figure = hanoi::view::monsters(&"BBA".parse()?)?;
/// assert!(figure.alt().starts_with("Monster A holds globe 1. Monster B holds globes 2, 3."));
/// # Ok::<(), hanoi::Error>(())
/// ```
pub fn monsters(position: &Position) -> Result<Figure> {
    monsters_in(Phrases::english(), position)
}

#[doc(hidden)]
pub fn monsters_in(phrases: &Phrases, position: &Position) -> Result<Figure> {
    let disks = position.disks();
    if disks > MAX_GLOBES {
        return Err(Error::new(format!("a monster cannot hold {disks} globes"))
            .with_hint(format!("use at most {MAX_GLOBES} disks")));
    }
    let radius = |size: u8| 6.0 + 3.5 * f64::from(size);
    let pitch = (1..=disks)
        .map(|size| 2.0 * radius(size))
        .sum::<f64>()
        .max(100.0)
        + 24.0;
    let tray = 2.0 * radius(disks) + 6.0;
    let count = position.pegs_needed();
    let mut svg = Svg::default();
    let mut sentences = Vec::new();
    for peg in Peg::first(count) {
        let centre = pitch * (peg.index() as f64 + 0.5);
        monster(&mut svg, (centre, tray), peg, pitch / 2.0 - 10.0);
        let sizes: Vec<_> = position
            .disks_on(peg)
            .iter()
            .map(|disk| disks + 1 - disk.0)
            .collect();
        let mut x = centre - sizes.iter().map(|&size| radius(size)).sum::<f64>();
        for &size in &sizes {
            let place = (x + radius(size), tray - 2.0 - radius(size));
            svg.circle(place, radius(size) - 0.5, Pen::filled(WHITE));
            svg.text(place, &size.to_string(), Type::size(12.0).bold());
            x += 2.0 * radius(size);
        }
        let list = Vec::from_iter(sizes.iter().map(u8::to_string)).join(", ");
        let args = [
            ("name", Arg::Text(&peg)),
            ("list", Arg::Text(&list)),
            ("count", Arg::Count(sizes.len() as u128)),
        ];
        sentences.push(match sizes.is_empty() {
            true => phrases.with("alt-monster-empty", &args),
            false => phrases.with("alt-monster", &args),
        });
    }
    Ok(svg.finish(
        (pitch * f64::from(count), tray + 112.0),
        sentences.join(" "),
    ))
}

/// A monster holding a tray over its head. `(x, y)` is the middle of the tray.
fn monster(svg: &mut Svg, (x, y): Point, peg: Peg, reach: f64) {
    svg.line(&[(x - reach, y), (x + reach, y)], Pen::BOLD);
    for side in [-1.0, 1.0] {
        let at = |dx: f64, dy: f64| (x + side * dx, y + dy);
        svg.line(&[at(28.0, 60.0), at(46.0, 40.0), at(40.0, 1.0)], Pen::BOLD);
        svg.line(
            &[at(14.0, 92.0), at(16.0, 107.0), at(28.0, 107.0)],
            Pen::BOLD,
        );
        svg.polygon(
            &[at(10.0, 24.0), at(25.0, 9.0), at(24.0, 32.0)],
            Pen::filled(BLACK),
        );
    }
    svg.rect((x - 31.0, y + 20.0), (62.0, 76.0), 26.0, Pen::filled(PALE));
    let eyes = peg.index() % 3 + 1;
    for eye in 0..eyes {
        let place = (x + 16.0 * (eye as f64 - (eyes - 1) as f64 / 2.0), y + 40.0);
        svg.circle(place, 7.0, Pen::filled(WHITE));
        svg.circle((place.0, place.1 - 2.0), 2.2, Pen::filled(BLACK));
    }
    let teeth: Vec<_> = (-4..=4i32)
        .map(|at| (x + 4.5 * f64::from(at), y + 55.0 + 6.0 * f64::from(at & 1)))
        .collect();
    svg.line(&teeth, Pen::LINE);
    svg.badge((x, y + 79.0), peg, &peg.to_string());
}
