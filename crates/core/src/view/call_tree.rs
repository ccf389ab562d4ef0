//! The tree of any recursion for a sheet: each call as it is written, above its result.

use std::iter::once_with;

use super::figure::Figure;
use super::svg::{PALE, Pen, Point, Svg, Type, WHITE, text_width};
use super::tree_layout;
use crate::phrases::Phrases;

const MARGIN: f64 = 4.0;
const GAP: f64 = 6.0;
const PADDING: f64 = 4.0;
/// The space between levels, which the edges cross.
const DROP: f64 = 22.0;
const SIZE: f64 = 12.0;
const ROW: f64 = 17.0;
/// Handwriting needs a taller row, and a longer line than the same text in print.
const BLANK_ROW: f64 = 25.0;
const SHORTEST_BLANK: f64 = 26.0;
const HANDWRITING: f64 = 1.25;
/// The room in a question. To fit in it, a function's name may go above its arguments.
const PAGE_WIDTH: f64 = 620.0;
/// The room in large print.
const NARROW_PAGE_WIDTH: f64 = 330.0;
/// How far a call is set in from its caller, when each call has a line of its own.
const INDENT: f64 = 18.0;
/// It does so only if that brings the tree down to this share of its width.
const WORTH_A_ROW: f64 = 0.85;

#[doc(hidden)]
pub struct CallTree {
    /// Lines above the tree.
    pub heading: Vec<String>,
    /// In the order in which the calls begin. There is at least one.
    pub boxes: Vec<CallBox>,
    pub phrases: Phrases,
}

#[doc(hidden)]
pub struct CallBox {
    /// The first call is at level 0.
    pub level: usize,
    pub function: String,
    pub args: Entry,
    pub result: Option<Entry>,
    /// What stands for the calls below it, if they are left out.
    pub folded: Option<String>,
}

/// Text that is printed, or is for a student to write.
#[doc(hidden)]
pub struct Entry {
    pub text: String,
    pub is_blank: bool,
}

impl Entry {
    fn width(&self) -> f64 {
        match self.is_blank {
            true => SHORTEST_BLANK.max(HANDWRITING * text_width(&self.text, SIZE)),
            false => text_width(&self.text, SIZE),
        }
    }

    fn spoken(&self, phrases: &Phrases, answers: bool) -> String {
        if self.is_blank && !answers {
            phrases.get("page-blank")
        } else {
            self.text.clone()
        }
    }
}

/// One line of a box.
struct Row<'b> {
    before: String,
    entry: Option<&'b Entry>,
    after: &'static str,
}

impl Row<'_> {
    fn plain(text: &str) -> Self {
        Self {
            before: text.to_owned(),
            entry: None,
            after: "",
        }
    }

    fn size(&self) -> Point {
        let fixed = text_width(&self.before, SIZE) + text_width(self.after, SIZE);
        let is_blank = self.entry.is_some_and(|entry| entry.is_blank);
        let height = if is_blank { BLANK_ROW } else { ROW };
        (fixed + self.entry.map_or(0.0, Entry::width), height)
    }

    /// `(x, y)` is the middle of the bottom edge.
    fn draw(&self, svg: &mut Svg, (x, y): Point, answers: bool) {
        let style = Type::size(SIZE);
        let middle = y - ROW / 2.0;
        let Some(blank) = self.entry.filter(|entry| entry.is_blank) else {
            let text = self.entry.map_or("", |entry| &entry.text);
            return svg.text(
                (x, middle),
                &[&self.before, text, self.after].concat(),
                style,
            );
        };
        let left = x - self.size().0 / 2.0;
        let start = left + text_width(&self.before, SIZE);
        let end = start + blank.width();
        svg.text((left, middle), &self.before, style.left());
        svg.line(&[(start, y - 1.5), (end, y - 1.5)], Pen::FAINT);
        if answers {
            svg.text(((start + end) / 2.0, middle), &blank.text, style.bold());
        }
        svg.text((end, middle), self.after, style.left());
    }
}

impl CallBox {
    fn has_blank(&self) -> bool {
        self.args.is_blank || self.result.as_ref().is_some_and(|result| result.is_blank)
    }

    fn pen(&self) -> Pen {
        match self.has_blank() {
            true => Pen::filled(WHITE).dashed(),
            false if self.folded.is_some() => Pen::filled(PALE),
            false => Pen::filled(WHITE),
        }
    }

    fn rows(&self, is_narrow: bool) -> Vec<Row<'_>> {
        let name = is_narrow.then(|| Row::plain(&self.function));
        let call = Row {
            before: format!("{}(", if is_narrow { "" } else { &self.function }),
            entry: Some(&self.args),
            after: ")",
        };
        let result = self.result.as_ref().map(|entry| Row {
            before: "= ".to_owned(),
            entry: Some(entry),
            after: "",
        });
        let folded = self.folded.as_deref().map(Row::plain);
        [name, Some(call), result, folded]
            .into_iter()
            .flatten()
            .collect()
    }

    fn size(&self, is_narrow: bool) -> Point {
        let rows = self.rows(is_narrow);
        let width = rows.iter().map(|row| row.size().0).fold(0.0, f64::max);
        let height: f64 = rows.iter().map(|row| row.size().1).sum();
        (width + 2.0 * PADDING, height + 1.5 * PADDING)
    }

    /// `(x, y)` is the middle of the top edge.
    fn draw(&self, svg: &mut Svg, (x, mut y): Point, is_narrow: bool, answers: bool) {
        let size = self.size(is_narrow);
        svg.rect((x - size.0 / 2.0, y), size, 3.0, self.pen());
        y += PADDING / 2.0;
        for row in self.rows(is_narrow) {
            y += row.size().1;
            row.draw(svg, (x, y), answers);
        }
    }

    fn describe(&self, phrases: &Phrases, answers: bool) -> String {
        let call = format!("{}({})", self.function, self.args.spoken(phrases, answers));
        let result = self.result.as_ref().map(|result| {
            phrases.text(
                "label-returns",
                &[("value", &result.spoken(phrases, answers))],
            )
        });
        let parts = [call].into_iter().chain(result).chain(self.folded.clone());
        let content = Vec::from_iter(parts).join(", ");
        phrases.text(
            "alt-level",
            &[("number", &self.level), ("content", &content)],
        )
    }
}

impl CallTree {
    pub fn has_blank(&self) -> bool {
        self.boxes.iter().any(CallBox::has_blank)
    }

    fn parents(&self) -> Vec<Option<usize>> {
        let parent = |(index, child): (usize, &CallBox)| {
            (self.boxes[..index].iter()).rposition(|above| above.level < child.level)
        };
        self.boxes.iter().enumerate().map(parent).collect()
    }

    fn centres(&self, is_narrow: bool) -> (Vec<f64>, f64) {
        let widths: Vec<_> = self.boxes.iter().map(|it| it.size(is_narrow).0).collect();
        tree_layout::centres(&self.parents(), &widths, GAP)
    }

    /// With `answers`, the blanks are filled in. The size stays the same.
    pub fn figure(&self, answers: bool) -> Figure {
        let [wide, narrow] = [false, true].map(|is_narrow| self.centres(is_narrow).1);
        let is_narrow = wide > PAGE_WIDTH && narrow < WORTH_A_ROW * wide;
        self.spread(is_narrow, answers)
    }

    /// The same tree with names above arguments, and then with a line for each call.
    pub fn narrower_figures(&self, answers: bool) -> impl Iterator<Item = Figure> {
        let spread = once_with(move || self.spread(true, answers));
        spread.chain(once_with(move || self.indented(answers)))
    }

    /// Each call is below its caller and further right, with its result beside it if there is room.
    fn indented(&self, answers: bool) -> Figure {
        let mut svg = Svg::default();
        let mut width: f64 = 0.0;
        let mut y = MARGIN;
        for line in self
            .heading
            .iter()
            .flat_map(|line| wrapped(line, NARROW_PAGE_WIDTH))
        {
            svg.text((MARGIN, y + ROW / 2.0), &line, Type::size(SIZE).left());
            width = width.max(MARGIN + text_width(&line, SIZE));
            y += ROW;
        }
        let mut bottoms = Vec::new();
        for (call, parent) in self.boxes.iter().zip(self.parents()) {
            let rows = call.rows(false);
            let left = MARGIN + INDENT * call.level as f64;
            let length: f64 = rows.iter().map(|row| row.size().0 + 2.0 * PADDING).sum();
            let height = ROW + if call.has_blank() { 5.0 } else { 2.0 };
            let is_one_line = left + length <= NARROW_PAGE_WIDTH;
            let (length, height) = if is_one_line {
                (length, height)
            } else {
                call.size(false)
            };
            if let Some(parent) = parent {
                let (x, middle) = (left - INDENT / 2.0, y + height / 2.0);
                svg.line(
                    &[(x, bottoms[parent]), (x, middle), (left, middle)],
                    Pen::LINE,
                );
            }
            if is_one_line {
                svg.rect((left, y), (length, height), 3.0, call.pen());
                let mut x = left;
                for row in rows {
                    let room = row.size().0 + 2.0 * PADDING;
                    row.draw(&mut svg, (x + room / 2.0, y + height - 1.0), answers);
                    x += room;
                }
            } else {
                call.draw(&mut svg, (left + length / 2.0, y), false, answers);
            }
            width = width.max(left + length);
            bottoms.push(y + height);
            y += height + 3.0;
        }
        svg.finish((width + MARGIN, y), self.describe(answers))
    }

    /// Each level is a row.
    fn spread(&self, is_narrow: bool, answers: bool) -> Figure {
        let (centres, tree_width) = self.centres(is_narrow);
        let heading: Vec<_> = self
            .heading
            .iter()
            .flat_map(|line| wrapped(line, PAGE_WIDTH))
            .collect();
        let widths = heading.iter().map(|line| text_width(line, SIZE));
        let width = widths.fold(tree_width, f64::max) + 2.0 * MARGIN;

        let mut svg = Svg::default();
        let mut y = MARGIN;
        for line in &heading {
            svg.text((width / 2.0, y + ROW / 2.0), line, Type::size(SIZE));
            y += ROW;
        }
        let mut tops = vec![if heading.is_empty() { y } else { y + GAP }];
        for level in 0.. {
            let row = self.boxes.iter().filter(|it| it.level == level);
            let Some(height) = row.map(|it| it.size(is_narrow).1).reduce(f64::max) else {
                break;
            };
            tops.push(tops[level] + height + DROP);
        }
        let left = (width - tree_width) / 2.0;
        let top = |index: usize| (left + centres[index], tops[self.boxes[index].level]);
        for (index, parent) in self.parents().into_iter().enumerate() {
            let Some(parent) = parent else { continue };
            let (x, y) = top(parent);
            let (width, height) = self.boxes[parent].size(is_narrow);
            let start = x + (top(index).0 - x).clamp(-width / 3.0, width / 3.0);
            svg.line(&[(start, y + height), top(index)], Pen::LINE);
        }
        for (index, call) in self.boxes.iter().enumerate() {
            call.draw(&mut svg, top(index), is_narrow, answers);
        }
        let height = tops[tops.len() - 1] - DROP + MARGIN;
        svg.finish((width, height), self.describe(answers))
    }

    fn describe(&self, answers: bool) -> String {
        let start = self.phrases.get("alt-tree-of-calls");
        let heading = self.heading.iter().map(|line| format!("{line}."));
        let calls = self
            .boxes
            .iter()
            .map(|call| call.describe(&self.phrases, answers));
        let sentences = [start].into_iter().chain(heading).chain(calls);
        sentences.collect::<Vec<_>>().join(" ")
    }
}

/// `text` in lines that fit `width`.
fn wrapped(text: &str, width: f64) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_inclusive(' ') {
        match lines.last_mut() {
            Some(line) if text_width(line, SIZE) + text_width(word, SIZE) < width => *line += word,
            _ => lines.push(word.to_owned()),
        }
    }
    lines
}
