//! Drawing shapes and text as SVG.
//!
//! Figures use black, white and two greys, so that they survive a copier, and one fixed-width
//! typeface, so that text can be measured without a font file.

use std::fmt::Write;

use unicode_width::UnicodeWidthStr;

use super::figure::Figure;
use super::markup::escape;
use crate::puzzle::Peg;

pub(super) type Point = (f64, f64);

pub(super) const BLACK: &str = "#000";
pub(super) const WHITE: &str = "#fff";
pub(super) const PALE: &str = "#e4e4e4";
pub(super) const GREY: &str = "#8a8a8a";
/// One column of the typeface, as a share of its size.
const COLUMN_WIDTH: f64 = 0.603;

pub(super) fn text_width(text: &str, size: f64) -> f64 {
    text.width() as f64 * size * COLUMN_WIDTH
}

/// The point that is `fraction` of the way along a line.
pub(super) fn towards(from: Point, to: Point, fraction: f64) -> Point {
    (
        from.0 + (to.0 - from.0) * fraction,
        from.1 + (to.1 - from.1) * fraction,
    )
}

/// How to fill and outline a shape.
#[derive(Clone, Copy)]
pub(super) struct Pen {
    pub fill: &'static str,
    pub stroke: &'static str,
    pub width: f64,
    pub dashes: &'static str,
}

impl Pen {
    pub const LINE: Pen = Pen::filled("none");
    pub const FAINT: Pen = Pen {
        stroke: GREY,
        width: 1.0,
        ..Pen::LINE
    };
    pub const BOLD: Pen = Pen {
        width: 3.0,
        ..Pen::LINE
    };

    pub const fn filled(fill: &'static str) -> Pen {
        Pen {
            fill,
            stroke: BLACK,
            width: 1.2,
            dashes: "",
        }
    }

    pub const fn dashed(self) -> Pen {
        Pen {
            dashes: "4 3",
            ..self
        }
    }
}

/// How to set a line of text.
#[derive(Clone, Copy)]
pub(super) struct Type {
    pub size: f64,
    pub anchor: &'static str,
    pub bold: bool,
    pub fill: &'static str,
}

impl Type {
    /// Centred, black and of normal weight.
    pub const fn size(size: f64) -> Type {
        Type {
            size,
            anchor: "middle",
            bold: false,
            fill: BLACK,
        }
    }

    pub const fn bold(self) -> Type {
        Type { bold: true, ..self }
    }

    pub const fn left(self) -> Type {
        Type {
            anchor: "start",
            ..self
        }
    }

    pub const fn right(self) -> Type {
        Type {
            anchor: "end",
            ..self
        }
    }

    pub const fn white(self) -> Type {
        Type {
            fill: WHITE,
            ..self
        }
    }
}

/// A drawing under way.
#[derive(Default)]
pub(super) struct Svg {
    elements: String,
    smallest_text: Option<f64>,
}

// Writing to a `String` cannot fail, so the results of `write!` are dropped below.
impl Svg {
    fn shape(&mut self, geometry: std::fmt::Arguments<'_>, pen: Pen) {
        let Pen {
            fill,
            stroke,
            width,
            dashes,
        } = pen;
        let _ = write!(
            self.elements,
            r#"<{geometry} fill="{fill}" stroke="{stroke}" stroke-width="{width}""#
        );
        if !dashes.is_empty() {
            let _ = write!(self.elements, r#" stroke-dasharray="{dashes}""#);
        }
        self.elements.push_str("/>\n");
    }

    pub fn rect(&mut self, (x, y): Point, (width, height): Point, radius: f64, pen: Pen) {
        self.shape(
            format_args!(r#"rect x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}" rx="{radius:.1}""#),
            pen,
        );
    }

    pub fn circle(&mut self, (x, y): Point, radius: f64, pen: Pen) {
        self.shape(
            format_args!(r#"circle cx="{x:.1}" cy="{y:.1}" r="{radius:.1}""#),
            pen,
        );
    }

    pub fn line(&mut self, points: &[Point], pen: Pen) {
        self.shape(format_args!(r#"polyline points="{}""#, listed(points)), pen);
    }

    pub fn polygon(&mut self, points: &[Point], pen: Pen) {
        self.shape(format_args!(r#"polygon points="{}""#, listed(points)), pen);
    }

    /// A line with a head at its last point.
    pub fn arrow(&mut self, points: &[Point], pen: Pen) {
        self.line(points, pen);
        if let [.., (x0, y0), (x, y)] = *points {
            let length = (x - x0).hypot(y - y0).max(0.01) / (3.0 + pen.width);
            let (dx, dy) = ((x - x0) / length, (y - y0) / length);
            let wing = |side: f64| (x - 2.0 * dx + side * dy, y - 2.0 * dy - side * dx);
            self.polygon(
                &[(x, y), wing(0.8), wing(-0.8)],
                Pen {
                    stroke: "none",
                    ..Pen::filled(pen.stroke)
                },
            );
        }
    }

    /// One line of text, with its middle at height `y`.
    pub fn text(
        &mut self,
        (x, y): Point,
        text: &str,
        Type {
            size,
            anchor,
            bold,
            fill,
        }: Type,
    ) {
        self.note_text_size(size);
        let weight = if bold { r#" font-weight="bold""# } else { "" };
        let _ = writeln!(
            self.elements,
            r#"<text x="{x:.1}" y="{:.1}" font-size="{size:.1}" text-anchor="{anchor}" fill="{fill}"{weight}>{}</text>"#,
            y + size * 0.35,
            escape(text)
        );
    }

    fn note_text_size(&mut self, size: f64) {
        self.smallest_text = Some(self.smallest_text.map_or(size, |least| least.min(size)));
    }

    /// Centred text on a white patch, which hides any line behind it.
    pub fn label(&mut self, (x, y): Point, text: &str, style: Type) {
        let (width, height) = (text_width(text, style.size) + 4.0, style.size + 3.0);
        let patch = Pen {
            stroke: "none",
            ..Pen::filled(WHITE)
        };
        self.rect(
            (x - width / 2.0, y - height / 2.0),
            (width, height),
            2.0,
            patch,
        );
        self.text((x, y), text, style);
    }

    /// A peg's name in its own shape and shade, so that the eye can follow it from call to call.
    pub fn badge(&mut self, (x, y): Point, peg: Peg, name: &str) {
        let half = 10.0_f64.max(text_width(name, 13.0) / 2.0 + 5.0);
        let shade = (peg.index() + peg.index() / 3) % 3;
        let pen = Pen::filled([WHITE, PALE, BLACK][shade]);
        match peg.index() % 3 {
            0 => self.rect((x - half, y - 10.0), (2.0 * half, 20.0), 10.0, pen),
            1 => self.rect(
                (x - half + 0.5, y - 9.5),
                (2.0 * half - 1.0, 19.0),
                0.0,
                pen,
            ),
            _ => {
                let (inner, outer) = (half - 4.5, half + 1.0);
                let side = |sign: f64| {
                    [(inner, -10.0), (outer, 0.0), (inner, 10.0)]
                        .map(|(dx, dy)| (x + sign * dx, y + sign * dy))
                };
                self.polygon(&[side(1.0), side(-1.0)].concat(), pen);
            }
        }
        let style = Type::size(13.0).bold();
        self.text((x, y), name, if shade == 2 { style.white() } else { style });
    }

    /// Adds another drawing, with its origin at `(x, y)`.
    pub fn place(&mut self, (x, y): Point, drawing: &Svg) {
        if let Some(size) = drawing.smallest_text {
            self.note_text_size(size);
        }
        let _ = writeln!(
            self.elements,
            "<g transform=\"translate({x:.1} {y:.1})\">\n{}</g>",
            drawing.elements
        );
    }

    pub fn finish(self, (width, height): Point, alt: impl Into<String>) -> Figure {
        let (width, height) = (width.ceil(), height.ceil());
        let alt = alt.into();
        let svg = format!(
            include_str!("figure.svg"),
            width = width,
            height = height,
            alt = escape(&alt),
            drawing = self.elements
        );
        Figure {
            svg,
            alt,
            size: (width, height),
            smallest_text: self.smallest_text,
            rows: Vec::new(),
        }
    }
}

fn listed(points: &[Point]) -> String {
    let pairs: Vec<_> = points
        .iter()
        .map(|(x, y)| format!("{x:.1},{y:.1}"))
        .collect();
    pairs.join(" ")
}
