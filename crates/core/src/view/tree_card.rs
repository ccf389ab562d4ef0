//! One box of the recursion tree, in forms that take less and less width.

use super::svg::{BLACK, PALE, Pen, Point, Svg, Type, WHITE, text_width};
use crate::phrases::Phrases;
use crate::puzzle::Peg;

const TITLE: f64 = 17.0;
const NAMES: f64 = 13.0;
const VALUES: f64 = 26.0;
const LINE: f64 = 14.0;
/// The width of a column that has room for a peg's badge.
const BADGE_COLUMN: f64 = 22.0;

/// The sizes in a tree.
#[derive(Clone, Copy)]
pub(super) struct Form {
    pub text: f64,
    /// The size of a parameter's name. With none, the names are given once, above the tree.
    pub names: Option<f64>,
    /// The least width of a column.
    pub column: f64,
    /// Between boxes, and around the tree.
    pub gap: f64,
    padding: f64,
}

impl Form {
    /// Its widths decide where a tree is folded, so printed version codes depend on them.
    pub const USUAL: Form = Form {
        text: 11.0,
        names: Some(10.5),
        column: BADGE_COLUMN,
        gap: 7.0,
        padding: 6.0,
    };
    const TIGHT: Form = Form {
        names: Some(11.0),
        column: 15.0,
        gap: 4.0,
        padding: 3.5,
        ..Form::USUAL
    };
    const SHORT: Form = Form {
        text: 12.0,
        names: None,
        column: 24.0,
        gap: 4.0,
        padding: 3.0,
    };
    pub const NARROWER: [Form; 4] = [
        Form::TIGHT,
        Form::SHORT,
        Form {
            column: 19.0,
            ..Form::SHORT
        },
        Form {
            column: 12.0,
            ..Form::SHORT
        },
    ];

    fn has_badges(self) -> bool {
        self.names.is_some() || self.column >= BADGE_COLUMN
    }

    fn columns_height(self) -> f64 {
        VALUES + if self.names.is_some() { NAMES } else { 0.0 }
    }
}

/// One parameter of a call.
pub(super) struct Column {
    pub name: String,
    pub value: String,
    /// Set if the value is a peg.
    pub peg: Option<Peg>,
}

/// What is written in one box.
#[derive(Default)]
pub(super) struct Card {
    /// A call's name. Other cards have none.
    pub title: Option<String>,
    pub columns: Vec<Column>,
    pub lines: Vec<String>,
    pub is_folded: bool,
    pub is_illegal: bool,
    pub is_blank: bool,
    /// What the edge from the parent says.
    pub edge: Option<String>,
}

impl Card {
    fn column_widths(&self, form: Form) -> impl Iterator<Item = f64> {
        self.columns.iter().map(move |Column { name, value, peg }| {
            let is_badge = peg.is_some() && form.has_badges();
            let value = text_width(value, 13.0) + if is_badge { 14.0 } else { form.gap + 1.0 };
            let name = form
                .names
                .map_or(0.0, |size| text_width(name, size) + form.padding);
            value.max(name).max(form.column)
        })
    }

    pub fn size(&self, form: Form) -> Point {
        let texts = self.lines.iter().chain(&self.title);
        let widths = texts.map(|text| text_width(text, form.text) + form.padding);
        let width = widths.fold(self.column_widths(form).sum(), f64::max) + form.padding - 2.0;
        let title = if self.title.is_some() { TITLE } else { 4.0 };
        let columns = if self.columns.is_empty() {
            0.0
        } else {
            form.columns_height()
        };
        (
            width,
            title + columns + LINE * self.lines.len() as f64 + 3.0,
        )
    }

    /// `(x, y)` is the middle of the top edge.
    pub fn draw(&self, svg: &mut Svg, (x, y): Point, form: Form, answers: bool) {
        let (width, height) = self.size(form);
        let left = x - width / 2.0;
        let is_empty = self.is_blank && !answers;
        let fill = match self.title {
            None if self.is_illegal && !is_empty => BLACK,
            None if !self.is_blank && !self.is_folded => PALE,
            _ => WHITE,
        };
        let pen = if self.is_blank {
            Pen::filled(fill).dashed()
        } else {
            Pen::filled(fill)
        };
        let radius = if self.title.is_some() {
            2.0
        } else {
            2.0 * form.padding - 2.0
        };
        for behind in [5.0, 2.5].into_iter().filter(|_| self.is_folded) {
            svg.rect((left + behind, y + behind), (width, height), radius, pen);
        }
        svg.rect((left, y), (width, height), radius, pen);
        let mut y = y + 4.0;
        if let Some(title) = &self.title {
            svg.text((x, y + 5.5), title, Type::size(form.text).bold());
            y += TITLE - 4.0;
        }
        let mut edge = x - self.column_widths(form).sum::<f64>() / 2.0;
        for (Column { name, value, peg }, width) in
            self.columns.iter().zip(self.column_widths(form))
        {
            let place = (edge + width / 2.0, y + form.columns_height() - 14.0);
            if let Some(size) = form.names {
                svg.text((place.0, y + 6.0), name, Type::size(size));
            }
            match peg {
                _ if is_empty => {
                    let (reach, rule) = (0.4 * width, place.1 + 10.0);
                    svg.line(
                        &[(place.0 - reach, rule), (place.0 + reach, rule)],
                        Pen::FAINT,
                    );
                }
                Some(peg) if form.has_badges() => svg.badge(place, *peg, value),
                _ => svg.text(place, value, Type::size(13.0).bold()),
            }
            edge += width;
        }
        y += if self.columns.is_empty() {
            0.0
        } else {
            form.columns_height()
        };
        let style = if fill == BLACK {
            Type::size(form.text).white()
        } else {
            Type::size(form.text)
        };
        for (row, line) in (0..).zip(&self.lines).filter(|_| !is_empty) {
            svg.text((x, y + LINE * (f64::from(row) + 0.5)), line, style);
        }
    }

    /// The call with its parameters' names, as in `tower(n, source, inter, dest)`.
    pub fn pattern(&self) -> Option<String> {
        let names: Vec<_> = self.columns.iter().map(|it| it.name.as_str()).collect();
        Some(format!("{}({})", self.title.as_ref()?, names.join(", ")))
    }

    pub fn alt(&self, phrases: &Phrases, answers: bool) -> String {
        let args = self
            .columns
            .iter()
            .map(|Column { name, value, .. }| format!("{name} {value}"));
        let spoken = |line: &String| match line.split_once('→') {
            Some((from, to)) => phrases.text("alt-route", &[("from", &from), ("to", &to)]),
            None => line.clone(),
        };
        let words: Vec<_> = self
            .title
            .iter()
            .cloned()
            .chain(args)
            .chain(self.lines.iter().map(spoken))
            .collect();
        match self.title {
            Some(_) if self.is_blank && !answers => phrases.get("alt-blank-call"),
            None if self.is_blank && !answers => phrases.get("alt-blank-move"),
            _ => words.join(", "),
        }
    }
}
