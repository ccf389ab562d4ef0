//! Tables, and the figures and frames that are laid out as tables.

use unicode_width::UnicodeWidthStr;

use super::body::{At, Body};
use super::text::Paragraph;
use crate::model::{Align, Block, Cell, Figure, Inline, Table};
use crate::walk::{Node, walk};
use crate::xml::escape;

/// The widest margins of a cell in styles.xml, left and right together.
const PADDING: u32 = 320;
const EMU_PER_TWIP: u32 = 635;

pub(super) struct WordTable {
    style: &'static str,
    widths: Vec<u32>,
    at: At,
    /// The least height of a row.
    pub height: u32,
    pub has_header: bool,
}

impl WordTable {
    pub(super) fn new(style: &'static str, widths: Vec<u32>, at: At) -> Self {
        Self {
            style,
            widths,
            at,
            height: 0,
            has_header: false,
        }
    }

    /// Equal columns that fill the line.
    pub(super) fn across(style: &'static str, columns: usize, at: At) -> Self {
        Self::new(style, vec![at.room() / columns as u32; columns], at)
    }

    /// The surroundings in a cell of `column`.
    pub(super) fn inside(&self, column: usize) -> At {
        At {
            width: self.widths[column].saturating_sub(PADDING),
            indent: 0,
            ..self.at
        }
    }

    /// `cells` run row by row.
    pub(super) fn with(self, cells: Vec<String>) -> String {
        let Self {
            style,
            widths,
            at,
            height,
            has_header,
        } = self;
        if cells.is_empty() {
            return String::new();
        }
        let mut rows = String::new();
        for (index, row) in cells.chunks(widths.len()).enumerate() {
            let header = if has_header && index == 0 {
                "<w:tblHeader/>"
            } else {
                ""
            };
            // Word cuts off a row that may not split and outgrows the page, as a model can.
            let whole = if matches!(style, "Model" | "Plain") {
                ""
            } else {
                "<w:cantSplit/>"
            };
            rows +=
                &format!("<w:tr><w:trPr>{whole}<w:trHeight w:val=\"{height}\"/>{header}</w:trPr>");
            for (column, width) in widths.iter().enumerate() {
                let content = row.get(column).filter(|cell| !cell.is_empty());
                let content = content
                    .cloned()
                    .unwrap_or_else(|| Paragraph::new(At { indent: 0, ..at }).with(""));
                let middle = if style == "Grid" {
                    "<w:vAlign w:val=\"center\"/>"
                } else {
                    ""
                };
                rows += &format!(
                    "<w:tc><w:tcPr><w:tcW w:w=\"{width}\" w:type=\"dxa\"/>{middle}</w:tcPr>{content}</w:tc>"
                );
            }
            rows += "</w:tr>";
        }
        let total: u32 = widths.iter().sum();
        let indent = at.indent + at.room().saturating_sub(total) / 2;
        let grid: String = widths
            .iter()
            .map(|width| format!("<w:gridCol w:w=\"{width}\"/>"))
            .collect();
        // Word joins two tables that touch, and wants a paragraph at the end of every cell.
        let gap = Paragraph::new(At { style: "Gap", ..at }).with("");
        format!(
            "<w:tbl><w:tblPr><w:tblStyle w:val=\"{style}\"/><w:tblW w:w=\"{total}\" w:type=\"dxa\"/>\
             <w:tblInd w:w=\"{indent}\" w:type=\"dxa\"/><w:tblLayout w:type=\"fixed\"/></w:tblPr>\
             <w:tblGrid>{grid}</w:tblGrid>{rows}</w:tbl>{gap}"
        )
    }
}

impl At {
    pub(super) fn room(self) -> u32 {
        self.width.saturating_sub(self.indent).max(2 * PADDING)
    }
}

impl Body {
    pub(super) fn table(&mut self, table: &Table, at: At) -> String {
        let rows = || {
            std::iter::once(&table.header)
                .filter(|row| !row.is_empty())
                .chain(&table.rows)
        };
        let widest = |column| {
            rows()
                .filter_map(|row| row.get(column))
                .map(|cell| self.natural_width(cell))
                .max()
        };
        let wanted: Vec<u32> = (0..table.align.len())
            .map(|column| widest(column).unwrap_or(0) + PADDING)
            .collect();
        // Narrow columns keep their width, and the wide ones share what is left.
        let total = |cap: u32| wanted.iter().map(|&width| width.min(cap)).sum::<u32>();
        let cap = (1..=at.room())
            .rev()
            .step_by(20)
            .find(|&cap| total(cap) <= at.room())
            .unwrap_or(1);
        let mut frame = WordTable::new(
            "Grid",
            wanted.iter().map(|&width| width.min(cap)).collect(),
            at,
        );
        frame.has_header = !table.header.is_empty();
        let mut cells = Vec::new();
        let last = rows().count().saturating_sub(1);
        for (index, row) in rows().enumerate() {
            for (column, (cell, side)) in row.iter().zip(&table.align).enumerate() {
                let inside = At {
                    style: "Cell",
                    keep: at.keep || index < last,
                    look: if frame.has_header && index == 0 {
                        at.look.bold()
                    } else {
                        at.look
                    },
                    align: match side {
                        Align::Left => "",
                        Align::Center => "center",
                        Align::Right => "right",
                    },
                    ..frame.inside(column)
                };
                cells.push(match &cell[..] {
                    // A cell is its own blank.
                    [Block::Paragraph { content }] if let [Inline::Blank(blank)] = &content[..] => {
                        frame.height = 36 * self.size;
                        Paragraph::new(inside)
                            .with(&self.inlines(blank.answer.get(), at.look.answer()))
                    }
                    _ => self.blocks(cell, inside, None),
                });
            }
        }
        frame.with(cells)
    }

    /// Roughly how wide a cell would be on one line.
    fn natural_width(&self, cell: &Cell) -> u32 {
        let mut letters = 0;
        let mut figures = 0.0;
        walk(cell, &mut |node| match node {
            Node::Inline(Inline::Text { text } | Inline::Code { text }) => letters += text.width(),
            Node::Inline(Inline::Math(math)) | Node::Block(Block::Equation(math)) => {
                letters += math.tex.len()
            }
            Node::Inline(Inline::Blank(blank)) => {
                letters += blank.width * usize::from(blank.answer.get().is_empty()) + 2
            }
            Node::Block(Block::Figures { figures: all }) => {
                figures += all.iter().map(|one| one.width).sum::<f64>()
            }
            _ => {}
        });
        (letters as u32 * 12 * self.size).max((figures * self.zoom()) as u32)
    }

    /// Twips to a figure's point.
    fn zoom(&self) -> f64 {
        20.0 * f64::from(self.size) / 11.0
    }

    pub(super) fn figures(&mut self, figures: &[Figure], at: At) -> String {
        let natural = figures.iter().map(|figure| figure.width).sum::<f64>() * self.zoom();
        // A row that nearly fits is shrunk rather than wrapped.
        let squeeze = f64::from(at.room().saturating_sub(figures.len() as u32 * PADDING)) / natural;
        let zoom = self.zoom()
            * if (0.7..1.0).contains(&squeeze) {
                squeeze
            } else {
                1.0
            };
        let room = f64::from(at.room() - PADDING);
        let height = f64::from(self.page_height);
        let mut rows: Vec<(Vec<u32>, Vec<String>)> = Vec::new();
        for figure in figures {
            let unit = zoom
                .min(0.8 * height / figure.height)
                .max(self.zoom() * figure.least_width / figure.width)
                .min(room / figure.width)
                .min(0.9 * height / figure.height);
            let width = (figure.width * unit) as u32;
            let centred = At {
                indent: 0,
                align: "center",
                keep: at.keep || !figure.caption.is_empty(),
                ..at
            };
            let mut cell = Paragraph::new(centred).with(&self.drawing(
                figure,
                width,
                (figure.height * unit) as u32,
            ));
            if !figure.caption.is_empty() {
                let caption = Paragraph::new(At {
                    style: "Caption",
                    keep: at.keep,
                    ..centred
                });
                cell += &caption.with(&self.inlines(&figure.caption, at.look));
            }
            if rows
                .last()
                .is_none_or(|(widths, _)| widths.iter().sum::<u32>() + width + PADDING > at.room())
            {
                rows.push(Default::default());
            }
            if let Some((widths, cells)) = rows.last_mut() {
                widths.push(width + PADDING);
                cells.push(cell);
            }
        }
        rows.into_iter()
            .map(|(widths, cells)| WordTable::new("Plain", widths, at).with(cells))
            .collect()
    }

    pub(super) fn drawing(&mut self, figure: &Figure, width: u32, height: u32) -> String {
        let (picture, alt) = figure.shown();
        self.drawings += 1;
        format!(
            include_str!("drawing.xml"),
            width = width * EMU_PER_TWIP,
            height = height * EMU_PER_TWIP,
            number = self.drawings,
            id = format!("image{}", self.bitmaps[&picture.name].name),
            alt = escape(alt),
        )
    }
}
