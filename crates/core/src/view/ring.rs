//! The circle that joins three pegs when disks may move only clockwise.

use super::svg::{Pen, Point, Svg};

/// Half the ring's height. It is seen from the front, so it is much wider than that.
pub(super) const RADIUS: f64 = 18.0;
/// The outer pegs are this many degrees from the middle one, which is at the back.
const SPREAD: f64 = 60.0;

pub(super) struct Ring {
    /// The middle peg's place.
    pub back: Point,
    /// How far the outer pegs are to its left and right.
    pub pitch: f64,
}

impl Ring {
    /// The place of the peg with this index, from the left.
    pub fn place(&self, index: usize) -> Point {
        self.point(SPREAD * (index as f64 - 1.0))
    }

    /// Degrees count clockwise from the back.
    fn point(&self, degrees: f64) -> Point {
        let (sin, cos) = degrees.to_radians().sin_cos();
        (
            self.back.0 + self.pitch * sin / SPREAD.to_radians().sin(),
            self.back.1 + RADIUS * (1.0 - cos),
        )
    }

    /// Three arcs, each of which ends in an arrowhead between two pegs.
    pub fn draw(&self, svg: &mut Svg) {
        let pen = Pen {
            width: 1.6,
            ..Pen::LINE
        };
        for (start, end) in [(-174, -18), (-18, 36), (36, 186)] {
            let degrees = (start..=end).step_by(6);
            let arc: Vec<_> = degrees.map(|at| self.point(f64::from(at))).collect();
            svg.arrow(&arc, pen);
        }
    }
}
