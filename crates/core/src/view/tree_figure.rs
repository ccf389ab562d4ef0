//! Drawing the recursion tree: a box for each call, with a column for each parameter.

use super::figure::Figure;
use super::outline::{Extent, Kind, Node, hidden, outcome_in, rest, swap};
use super::svg::{Pen, Svg, Type, text_width};
use super::tree::{FoldedTree, Tree};
use super::tree_card::{Card, Column, Form};
use super::tree_layout;
use crate::Result;
use crate::phrases::{Arg, Phrases};
use crate::puzzle::Peg;
use crate::trace::parts::CallId;
use crate::words::shortened;

/// Above and below.
const MARGIN: f64 = 6.0;
/// The space between levels, which the edges cross.
const DROP: f64 = 34.0;
const HEADING_LINE: f64 = 18.0;

impl Tree {
    /// A picture, in which each peg keeps its shape as it changes role.
    pub fn figure(&self) -> Result<Figure> {
        Ok(draw(self, &self.fold_figure()?.nodes, Form::USUAL))
    }

    /// The same calls and moves, in ever narrower boxes.
    #[doc(hidden)]
    pub fn narrower_figures(self) -> Result<impl Iterator<Item = Figure>> {
        let nodes = self.fold_figure()?.nodes;
        Ok(Form::NARROWER
            .into_iter()
            .map(move |form| draw(&self, &nodes, form)))
    }

    /// How much of the tree the picture shows.
    #[doc(hidden)]
    pub fn figure_extent(&self) -> Result<Extent> {
        Ok(self.fold_figure()?.extent)
    }

    fn fold_figure(&self) -> Result<FoldedTree> {
        // Every language shows the same calls, so that all have the same questions.
        let mut english = self.clone();
        english.phrases = Phrases::default();
        self.fold(15, |nodes| width(&english, nodes) <= self.width)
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
    let outcome =
        outcome_in(&tree.phrases, trace, id).filter(|_| tree.counts && !(is_folded && is_count));
    let mut lines: Vec<_> = outcome.iter().map(|text| shortened(text, 48)).collect();
    if is_folded && tree.counts {
        lines.extend(
            hidden(&tree.phrases, trace, id)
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
    let Tree { trace, phrases, .. } = tree;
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
                        true => {
                            phrases.with("label-move-number", &[("number", Arg::Count(number))])
                        }
                        false => phrases.get("label-move"),
                    },
                    phrases.text("label-disk-number", &[("number", &step.disk)]),
                    format!("{}→{}", shortened(&from, 12), shortened(&to, 12)),
                ];
                lines.extend(is_illegal.then(|| phrases.get("label-illegal")));
                let is_blank = parent.is_some_and(|parent| cards[parent].is_blank);
                Card {
                    lines,
                    is_illegal,
                    is_blank,
                    ..Card::default()
                }
            }
            &Kind::Rest { calls, moves } => {
                let rest = rest(phrases, calls, moves);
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

fn layout(nodes: &[Node], cards: &[Card], form: Form) -> (Vec<f64>, f64) {
    let room = |card: &Card| card.size(form).0 + if card.is_folded { 8.0 } else { 0.0 };
    let parents: Vec<_> = nodes.iter().map(|node| node.parent).collect();
    let (centres, width) = tree_layout::centres(
        &parents,
        &cards.iter().map(room).collect::<Vec<_>>(),
        form.gap,
    );
    (centres, width + 2.0 * (form.gap - 1.0))
}

fn width(tree: &Tree, nodes: &[Node]) -> f64 {
    let (nodes, cards) = cards(tree, nodes);
    layout(&nodes, &cards, Form::USUAL).1
}

fn draw(tree: &Tree, nodes: &[Node], form: Form) -> Figure {
    let (nodes, cards) = cards(tree, nodes);
    let (centres, tree_width) = layout(&nodes, &cards, form);
    let mut heading = Vec::new();
    if form.names.is_none() {
        heading.extend(cards.iter().filter_map(Card::pattern));
        heading.sort();
        heading.dedup();
    }
    let widths = heading.iter().map(|line| text_width(line, form.text));
    let width = widths.fold(tree_width, f64::max);
    let left = (width - tree_width) / 2.0 + form.gap - 1.0;
    // Each level's tallest card, and whether any call is on it.
    let mut levels: Vec<(f64, bool)> = Vec::new();
    for (node, card) in nodes.iter().zip(&cards) {
        levels.resize(levels.len().max(node.level + 1), (0.0, false));
        let (height, has_call) = &mut levels[node.level];
        (*height, *has_call) = (
            height.max(card.size(form).1),
            *has_call || card.title.is_some(),
        );
    }
    let mut tops = Vec::new();
    let mut bottom = MARGIN + HEADING_LINE * heading.len() as f64 - DROP;
    for (height, has_call) in levels {
        tops.push(bottom + if has_call { DROP } else { DROP / 2.0 });
        bottom = tops[tops.len() - 1] + height;
    }
    let top_of = |index: usize| (centres[index] + left, tops[nodes[index].level]);

    let mut svg = Svg::default();
    for (row, line) in (0..).zip(&heading) {
        let y = HEADING_LINE * (f64::from(row) + 0.5);
        svg.text((width / 2.0, y), line, Type::size(form.text));
    }
    let mut labels = Svg::default();
    for (index, (node, card)) in nodes.iter().zip(&cards).enumerate() {
        let Some(parent) = node.parent else { continue };
        let (x, y) = top_of(index);
        let (above, parent_top) = top_of(parent);
        let (parent_width, parent_height) = cards[parent].size(form);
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
            labels.label(
                (x + (start - x) * 0.35, y - 13.0),
                text,
                Type::size(form.names.unwrap_or(form.text)),
            );
        }
    }
    svg.place((0.0, 0.0), &labels);
    for (index, card) in cards.iter().enumerate() {
        card.draw(&mut svg, top_of(index), form, tree.answers);
    }
    svg.finish(
        (width, bottom + MARGIN + 3.0),
        describe(tree, &nodes, &cards),
    )
}

fn describe(tree: &Tree, nodes: &[Node], cards: &[Card]) -> String {
    const DESCRIBED: usize = 32;
    let phrases = &tree.phrases;
    let mut sentences = vec![phrases.get("alt-tree")];
    for (node, card) in nodes.iter().zip(cards).take(DESCRIBED) {
        let content = card.alt(phrases, tree.answers);
        sentences.push(phrases.text(
            "alt-level",
            &[("number", &node.level), ("content", &content)],
        ));
    }
    if nodes.len() > DESCRIBED {
        sentences.push(phrases.count("alt-more", (nodes.len() - DESCRIBED) as u128));
    }
    sentences.join(" ")
}
