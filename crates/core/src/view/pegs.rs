//! Pictures of the pegs.

use super::figure::Figure;
use super::ring::{self, Ring};
use super::svg::{BLACK, GREY, PALE, Pen, Point, Svg, Type, WHITE, text_width};
use crate::phrases::{Arg, Phrases};
use crate::puzzle::{Disk, MAX_PEGS, Move, Peg, Position};

/// The widths of the disks in a picture that must be narrower, as shares of the usual width.
const STRETCHES: [f64; 4] = [0.8, 0.62, 0.5, 0.42];

/// A picture of a position on `pegs` pegs, or on as many as the position needs.
///
/// ```
/// use hanoi::puzzle::{Peg, Position};
///
/// let figure = hanoi::view::pegs(&Position::tower(3, Peg::A)?, 3);
/// assert!(figure.alt().starts_with("Peg A holds disks 3, 2, 1."));
/// # Ok::<(), hanoi::Error>(())
/// ```
pub fn pegs(position: &Position, pegs: u8) -> Figure {
    Pegs::new(position, pegs).figure()
}

/// A picture of the pegs, with what else to show on it.
#[derive(Clone)]
#[doc(hidden)]
pub struct Pegs {
    pub position: Position,
    pub count: u8,
    /// Leave the disks out, for a student to draw. The size stays the same.
    pub blank: bool,
    /// The move that led here: its disk is black, with an arrow above.
    pub last_move: Option<Move>,
    /// A word under each of some pegs, such as its role.
    pub roles: Vec<(Peg, String)>,
    /// Other names than A, B, C, from the left.
    pub names: Vec<String>,
    /// A line above the pegs.
    pub caption: String,
    /// Join three pegs in a circle, with arrows that point clockwise.
    pub is_cyclic: bool,
    pub phrases: Phrases,
}

impl Pegs {
    pub fn new(position: &Position, count: u8) -> Self {
        Self {
            position: position.clone(),
            count: count.clamp(position.pegs_needed(), MAX_PEGS),
            blank: false,
            last_move: None,
            roles: Vec::new(),
            names: Vec::new(),
            caption: String::new(),
            is_cyclic: false,
            phrases: Phrases::default(),
        }
    }

    pub fn figure(&self) -> Figure {
        self.stretched(1.0)
    }

    /// The same picture, ever narrower.
    pub fn narrower_figures(self) -> impl Iterator<Item = Figure> {
        STRETCHES
            .into_iter()
            .map(move |stretch| self.stretched(stretch))
    }

    fn stretched(&self, stretch: f64) -> Figure {
        let (svg, size) = self.draw(self.last_move.is_some(), stretch);
        svg.finish(size, self.alt() + &self.ring_alt())
    }

    fn has_ring(&self) -> bool {
        self.is_cyclic && self.count == 3
    }

    fn ring_alt(&self) -> String {
        match self.has_ring() {
            true => format!(" {}", self.phrases.get("alt-ring")),
            false => String::new(),
        }
    }

    fn alt(&self) -> String {
        let describe = |peg| {
            let disks: Vec<_> = self
                .position
                .disks_on(peg)
                .iter()
                .map(Disk::to_string)
                .collect();
            let role = self.roles.iter().find(|(known, _)| *known == peg);
            let role = role.map_or_else(String::new, |(_, role)| format!(" ({role})"));
            let name = peg.named(&self.names) + &role;
            let id = match disks.len() {
                _ if self.blank => "alt-peg-blank",
                0 => "alt-peg-empty",
                _ => "alt-peg",
            };
            let list = disks.join(", ");
            let args = [
                ("peg", Arg::Text(&name)),
                ("list", Arg::Text(&list)),
                ("count", Arg::Count(disks.len() as u128)),
            ];
            self.phrases.with(id, &args)
        };
        let caption = (!self.caption.is_empty()).then(|| format!("{}:", self.caption));
        let sentences: Vec<_> = caption
            .into_iter()
            .chain(Peg::first(self.count).map(describe))
            .collect();
        sentences.join(" ")
    }

    /// `stretch` scales the widths, but not the text.
    fn draw(&self, room_for_arrow: bool, stretch: f64) -> (Svg, Point) {
        let disks = f64::from(self.position.disks().max(1));
        let thickness = (240.0 / disks).clamp(4.0, 15.0);
        let widest = (26.0 + 16.0 * disks).min(150.0) * stretch;
        let words = self.roles.iter().map(|(_, role)| role).chain(&self.names);
        let pitch = words.fold(widest + 8.0, |pitch, word| {
            pitch.max(text_width(word, 13.0) + 14.0)
        });
        let row = pitch * f64::from(self.count);
        let width = row.max(text_width(&self.caption, 12.0)) + 8.0;
        let centre = |peg: Peg| (width - row) / 2.0 + pitch * (peg.index() as f64 + 0.5);
        let heading = if self.caption.is_empty() { 4.0 } else { 22.0 };
        let top = heading + if room_for_arrow { 14.0 } else { 0.0 };
        let floor = top + thickness * disks + 10.0;

        let mut svg = Svg::default();
        if !self.caption.is_empty() {
            svg.text((width / 2.0, 10.0), &self.caption, Type::size(12.0));
        }
        let ring = self.has_ring().then_some(Ring {
            back: (width / 2.0, floor + 16.0),
            pitch,
        });
        let mut bottom = floor + 30.0;
        if let Some(ring) = &ring {
            ring.draw(&mut svg);
            bottom += 2.0 * ring::RADIUS - 6.0;
        }
        for peg in Peg::first(self.count) {
            let x = centre(peg);
            svg.line(
                &[(x, top), (x, floor)],
                Pen {
                    stroke: GREY,
                    ..Pen::BOLD
                },
            );
            let place = ring
                .as_ref()
                .map_or((x, floor + 16.0), |ring| ring.place(peg.index()));
            svg.badge(place, peg, &peg.named(&self.names));
            let stack = if self.blank {
                Vec::new()
            } else {
                self.position.disks_on(peg)
            };
            for (level, disk) in (1..).zip(stack) {
                let length = widest * (0.8 + f64::from(disk.0)) / (0.8 + disks);
                let y = floor - 1.5 - thickness * f64::from(level);
                let has_moved = self.last_move.is_some_and(|step| step.disk == disk);
                let fill = if has_moved {
                    BLACK
                } else {
                    [PALE, WHITE][usize::from(disk.0 % 2)]
                };
                let pen = Pen {
                    width: (thickness / 8.0).min(1.2),
                    ..Pen::filled(fill)
                };
                svg.rect(
                    (x - length / 2.0, y),
                    (length, thickness),
                    thickness / 2.5,
                    pen,
                );
                if thickness >= 12.0 {
                    let style = Type::size(12.0).bold();
                    let style = if has_moved { style.white() } else { style };
                    svg.text((x, y + thickness / 2.0), &disk.to_string(), style);
                }
            }
        }
        svg.line(
            &[((width - row) / 2.0, floor), ((width + row) / 2.0, floor)],
            Pen::BOLD,
        );
        for (peg, role) in &self.roles {
            svg.text((centre(*peg), bottom + 6.0), role, Type::size(12.0));
        }
        if let (Some(step), false) = (self.last_move, self.blank) {
            let from = centre(step.from);
            let to = centre(step.to);
            let high = heading + 1.0;
            svg.arrow(
                &[(from, top - 3.0), (from, high), (to, high), (to, top - 1.0)],
                Pen::LINE,
            );
        }
        (
            svg,
            (
                width,
                bottom + if self.roles.is_empty() { 0.0 } else { 16.0 },
            ),
        )
    }
}

/// Several small pictures of the pegs, in rows of `columns`.
#[doc(hidden)]
pub fn filmstrip(frames: &[Pegs], columns: usize) -> Figure {
    strip(frames, columns, usual_stretch(frames))
}

/// The same filmstrip with narrower disks, and then with ever fewer columns.
#[doc(hidden)]
pub fn narrower_filmstrips(frames: Vec<Pegs>, columns: usize) -> impl Iterator<Item = Figure> {
    let usual = usual_stretch(&frames);
    let count = frames.len();
    // Rows are as even as they can be: four frames go two and two, not three and one.
    let is_even =
        move |&fewer: &usize| fewer == columns || count.div_ceil(count.div_ceil(fewer)) == fewer;
    let stretches = STRETCHES
        .into_iter()
        .filter(move |&stretch| stretch <= usual);
    (1..=columns.min(count))
        .rev()
        .filter(is_even)
        .flat_map(move |columns| stretches.clone().map(move |stretch| (columns, stretch)))
        .map(move |(columns, stretch)| strip(&frames, columns, stretch))
}

fn usual_stretch(frames: &[Pegs]) -> f64 {
    if frames.len() > 2 { 0.62 } else { 1.0 }
}

fn strip(frames: &[Pegs], columns: usize, stretch: f64) -> Figure {
    const GAP: Point = (10.0, 10.0);
    let has_arrows = frames.iter().any(|frame| frame.last_move.is_some());
    let drawn: Vec<_> = frames
        .iter()
        .map(|frame| frame.draw(has_arrows, stretch))
        .collect();
    let cell = (drawn.iter()).fold((0.0, 0.0), |most: Point, (_, (width, height))| {
        (most.0.max(width + GAP.0), most.1.max(height + GAP.1))
    });
    let columns = columns.clamp(1, frames.len().max(1));
    let width = (cell.0 * columns as f64 - GAP.0).max(1.0);
    let arrange = |frames: &[Pegs], drawn: &[(Svg, Point)]| {
        let mut svg = Svg::default();
        for (index, (drawing, (width, height))) in drawn.iter().enumerate() {
            let (column, row) = ((index % columns) as f64, (index / columns) as f64);
            // Frames stand on a common floor.
            let corner = (
                cell.0 * column + (cell.0 - GAP.0 - width) / 2.0,
                cell.1 * (row + 1.0) - GAP.1 - height,
            );
            svg.place(corner, drawing);
        }
        let rows = frames.len().div_ceil(columns) as f64;
        let alts: Vec<_> = frames.iter().map(Pegs::alt).collect();
        let alt = alts.join(" ") + &frames.first().map(Pegs::ring_alt).unwrap_or_default();
        svg.finish((width, (cell.1 * rows - GAP.1).max(1.0)), alt)
    };
    let rows = frames.chunks(columns).zip(drawn.chunks(columns));
    Figure {
        rows: rows.map(|(frames, drawn)| arrange(frames, drawn)).collect(),
        ..arrange(frames, &drawn)
    }
}
