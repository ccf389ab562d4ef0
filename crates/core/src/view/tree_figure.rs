//! Drawing the recursion tree: a box for each call, with a column for each parameter.

use super::figure::Figure;
use super::outline::{Extent, Kind, Node, hidden, outcome, swap};
use super::svg::{BLACK, PALE, Pen, Point, Svg, Type, WHITE, text_width};
use super::tree::{FoldedTree, Tree};
use super::tree_layout;
use crate::Result;
use crate::puzzle::Peg;
use crate::trace::parts::CallId;
use crate::words::{count, grouped, shortened};

const MARGIN: f64 = 6.0;
const GAP: f64 = 7.0;
/// The space between levels, which the edges cross.
const DROP: f64 = 34.0;
const TITLE: f64 = 17.0;
const COLUMNS: f64 = 39.0;
const LINE: f64 = 14.0;
const SMALL: Type = Type::size(10.5);

impl Tree {
    /// A picture, in which each peg keeps its shape as it changes role.
    pub fn figure(&self) -> Result<Figure> {
        Ok(draw(self, &self.fold_figure()?.nodes))
    }

    /// How much of the tree the picture shows.
    #[doc(hidden)]
    pub fn figure_extent(&self) -> Result<Extent> {
        Ok(self.fold_figure()?.extent)
    }

    fn fold_figure(&self) -> Result<FoldedTree> {
        self.fold(15, |nodes| width(self, nodes) <= self.width)
    }
}

/// One parameter of a call.
struct Column {
    name: String,
    value: String,
    /// Set if the value is a peg.
    peg: Option<Peg>,
}

/// What is written in one box.
#[derive(Default)]
struct Card {
    /// A call's name. Other cards have none.
    title: Option<String>,
    columns: Vec<Column>,
    lines: Vec<String>,
    is_folded: bool,
    is_illegal: bool,
    is_blank: bool,
    /// What the edge from the parent says.
    edge: Option<String>,
}

impl Card {
    fn column_widths(&self) -> impl Iterator<Item = f64> {
        self.columns.iter().map(|Column { name, value, peg }| {
            let value = text_width(value, 13.0) + if peg.is_some() { 14.0 } else { 8.0 };
            value.max(text_width(name, SMALL.size) + 6.0).max(22.0)
        })
    }

    fn size(&self) -> Point {
        let texts = self.lines.iter().chain(&self.title);
        let widths = texts.map(|text| text_width(text, 11.0) + 6.0);
        let width = widths.fold(self.column_widths().sum(), f64::max) + 4.0;
        let title = if self.title.is_some() { TITLE } else { 4.0 };
        let columns = if self.columns.is_empty() {
            0.0
        } else {
            COLUMNS
        };
        (
            width,
            title + columns + LINE * self.lines.len() as f64 + 3.0,
        )
    }

    /// `(x, y)` is the middle of the top edge.
    fn draw(&self, svg: &mut Svg, (x, y): Point, answers: bool) {
        let (width, height) = self.size();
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
        let radius = if self.title.is_some() { 2.0 } else { 10.0 };
        for behind in [5.0, 2.5].into_iter().filter(|_| self.is_folded) {
            svg.rect((left + behind, y + behind), (width, height), radius, pen);
        }
        svg.rect((left, y), (width, height), radius, pen);
        let mut y = y + 4.0;
        if let Some(title) = &self.title {
            svg.text((x, y + 5.5), title, Type::size(11.0).bold());
            y += TITLE - 4.0;
        }
        let mut edge = x - self.column_widths().sum::<f64>() / 2.0;
        for (Column { name, value, peg }, width) in self.columns.iter().zip(self.column_widths()) {
            let place = (edge + width / 2.0, y + 25.0);
            svg.text((place.0, y + 6.0), name, SMALL);
            match peg {
                _ if is_empty => {
                    svg.line(
                        &[(edge + 4.0, y + 35.0), (edge + width - 4.0, y + 35.0)],
                        Pen::FAINT,
                    );
                }
                Some(peg) => svg.badge(place, *peg, value),
                None => svg.text(place, value, Type::size(13.0).bold()),
            }
            edge += width;
        }
        y += if self.columns.is_empty() {
            0.0
        } else {
            COLUMNS
        };
        let style = if fill == BLACK {
            Type::size(11.0).white()
        } else {
            Type::size(11.0)
        };
        for (row, line) in (0..).zip(&self.lines).filter(|_| !is_empty) {
            svg.text((x, y + LINE * (f64::from(row) + 0.5)), line, style);
        }
    }

    fn alt(&self, answers: bool) -> String {
        let args = self
            .columns
            .iter()
            .map(|Column { name, value, .. }| format!("{name} {value}"));
        let words: Vec<_> = self
            .title
            .iter()
            .cloned()
            .chain(args)
            .chain(self.lines.clone())
            .collect();
        match self.title {
            Some(_) if self.is_blank && !answers => "a call to fill in".to_owned(),
            None if self.is_blank && !answers => "a move to fill in".to_owned(),
            _ => words.join(", ").replace('→', " to "),
        }
    }
}

fn call_card(tree: &Tree, id: CallId, is_folded: bool) -> Card {
    let trace = &tree.trace;
    let function = trace.function_of(id);
    let call = trace.call(id);
    let pegs = Peg::first(trace.puzzle().map_or(3, |puzzle| puzzle.pegs()));
    let columns = function
        .params
        .iter()
        .zip(&call.args)
        .map(|(param, value)| {
            let peg = pegs
                .clone()
                .find(|&peg| param.is_peg() && trace.peg_name(peg) == *value);
            Column {
                name: shortened(&param.name, 14),
                value: shortened(value, 26),
                peg,
            }
        });
    let is_count = call.returned && call.result.is_none();
    let outcome = outcome(trace, id).filter(|_| tree.counts && !(is_folded && is_count));
    let mut lines: Vec<_> = outcome.iter().map(|text| shortened(text, 48)).collect();
    if is_folded && tree.counts {
        lines.extend(
            format!("hides {}", hidden(trace, id))
                .split(", ")
                .map(str::to_owned),
        );
    } else if is_folded {
        lines.push("…".to_owned());
    }
    Card {
        title: Some(shortened(&function.name, 30)),
        columns: columns.collect(),
        lines,
        is_folded,
        ..Card::default()
    }
}

/// The nodes that the tree shows, and a card for each.
fn cards(tree: &Tree, all: &[Node]) -> (Vec<Node>, Vec<Card>) {
    let trace = &tree.trace;
    let mut nodes: Vec<Node> = Vec::new();
    let mut cards: Vec<Card> = Vec::new();
    let mut new_index = Vec::new();
    let mut calls = 0..;
    for node in all {
        new_index.push(nodes.len());
        let parent = node.parent.map(|parent| new_index[parent]);
        let card = match &node.kind {
            &Kind::Call { id, is_folded } => {
                let mut card = call_card(tree, id, is_folded);
                card.is_blank = calls.next().is_some_and(|call| tree.blanks.contains(&call));
                if let Some(Kind::Call { id: caller, .. }) = parent.map(|at| &nodes[at].kind) {
                    card.edge = swap(trace, *caller, id).filter(|_| tree.swaps);
                }
                card
            }
            Kind::Move { .. } if !tree.moves => continue,
            &Kind::Move { number, step } => {
                let is_illegal = trace.first_illegal() == Some(number);
                let (from, to) = (trace.peg_name(step.from), trace.peg_name(step.to));
                let mut lines = vec![
                    match tree.numbers {
                        true => format!("move {}", grouped(number)),
                        false => "move".to_owned(),
                    },
                    format!("disk {}", step.disk),
                    format!("{}→{}", shortened(&from, 12), shortened(&to, 12)),
                ];
                lines.extend(is_illegal.then(|| "illegal".to_owned()));
                let is_blank = parent.is_some_and(|parent| cards[parent].is_blank);
                Card {
                    lines,
                    is_illegal,
                    is_blank,
                    ..Card::default()
                }
            }
            Kind::Rest(rest) => {
                let lines = rest.split(", ").map(str::to_owned).collect();
                Card {
                    lines,
                    is_folded: true,
                    ..Card::default()
                }
            }
        };
        nodes.push(Node {
            parent,
            ..node.clone()
        });
        cards.push(card);
    }
    (nodes, cards)
}

fn layout(nodes: &[Node], cards: &[Card]) -> (Vec<f64>, f64) {
    let room = |card: &Card| card.size().0 + if card.is_folded { 8.0 } else { 0.0 };
    let parents: Vec<_> = nodes.iter().map(|node| node.parent).collect();
    let (centres, width) =
        tree_layout::centres(&parents, &cards.iter().map(room).collect::<Vec<_>>(), GAP);
    (centres, width + 2.0 * MARGIN)
}

fn width(tree: &Tree, nodes: &[Node]) -> f64 {
    let (nodes, cards) = cards(tree, nodes);
    layout(&nodes, &cards).1
}

fn draw(tree: &Tree, nodes: &[Node]) -> Figure {
    let (nodes, cards) = cards(tree, nodes);
    let (centres, width) = layout(&nodes, &cards);
    // Each level's tallest card, and whether any call is on it.
    let mut levels: Vec<(f64, bool)> = Vec::new();
    for (node, card) in nodes.iter().zip(&cards) {
        levels.resize(levels.len().max(node.level + 1), (0.0, false));
        let (height, has_call) = &mut levels[node.level];
        (*height, *has_call) = (height.max(card.size().1), *has_call || card.title.is_some());
    }
    let mut tops = Vec::new();
    let mut bottom = MARGIN - DROP;
    for (height, has_call) in levels {
        tops.push(bottom + if has_call { DROP } else { DROP / 2.0 });
        bottom = tops[tops.len() - 1] + height;
    }
    let top_of = |index: usize| (centres[index] + MARGIN, tops[nodes[index].level]);

    let mut svg = Svg::default();
    let mut labels = Svg::default();
    for (index, (node, card)) in nodes.iter().zip(&cards).enumerate() {
        let Some(parent) = node.parent else { continue };
        let (x, y) = top_of(index);
        let (above, parent_top) = top_of(parent);
        let (parent_width, parent_height) = cards[parent].size();
        let start = above + (x - above).clamp(-parent_width / 3.0, parent_width / 3.0);
        let points = [(start, parent_top + parent_height), (x, y)];
        svg.line(
            &points,
            if card.title.is_some() {
                Pen::LINE
            } else {
                Pen::FAINT
            },
        );
        if let Some(text) = card
            .edge
            .as_ref()
            .filter(|_| tree.answers || !card.is_blank)
        {
            labels.label((x + (start - x) * 0.35, y - 13.0), text, SMALL);
        }
    }
    svg.place((0.0, 0.0), &labels);
    for (index, card) in cards.iter().enumerate() {
        card.draw(&mut svg, top_of(index), tree.answers);
    }
    svg.finish(
        (width, bottom + MARGIN + 3.0),
        describe(tree, &nodes, &cards),
    )
}

fn describe(tree: &Tree, nodes: &[Node], cards: &[Card]) -> String {
    const DESCRIBED: usize = 32;
    let mut text = "A recursion tree, in the order in which things happen.".to_owned();
    for (node, card) in nodes.iter().zip(cards).take(DESCRIBED) {
        text += &format!(" Level {}: {}.", node.level, card.alt(tree.answers));
    }
    if nodes.len() > DESCRIBED {
        text += &format!(
            " And {}.",
            count((nodes.len() - DESCRIBED) as u128, "more node")
        );
    }
    text
}
