//! The recursion tree as indented text, and as a Graphviz graph.

use super::outline::{Kind, Node, hidden, outcome, rest, swap};
use crate::phrases::Phrases;
use crate::trace::Trace;
use crate::words::{grouped, shortened};

/// The most characters to show of an argument, and of what came of a call.
const ARGUMENT_LENGTH: usize = 48;
const OUTCOME_LENGTH: usize = 72;

/// What a row says, in phrases.
fn phrases(trace: &Trace, node: &Node) -> Vec<String> {
    match node.kind {
        Kind::Call { id, is_folded } => {
            let function = trace.function_of(id);
            let call = trace.call(id);
            let args = function.params.iter().zip(&call.args);
            let args: Vec<_> = args
                .map(|(param, value)| {
                    format!("{}={}", param.name, shortened(value, ARGUMENT_LENGTH))
                })
                .collect();
            let mut phrases = vec![format!("{}({})", function.name, args.join(", "))];
            let is_count = call.returned && call.result.is_none();
            let outcome = outcome(trace, id).filter(|_| !(is_folded && is_count));
            phrases.extend(outcome.map(|text| shortened(&text, OUTCOME_LENGTH)));
            phrases
                .extend(is_folded.then(|| format!("[{}]", hidden(Phrases::english(), trace, id))));
            phrases
        }
        Kind::Move { number, step } => {
            let mut phrases = vec![format!(
                "move {}: {}",
                grouped(number),
                trace.describe(step)
            )];
            phrases.extend((trace.first_illegal() == Some(number)).then(|| "ILLEGAL".to_owned()));
            phrases
        }
        Kind::Rest { calls, moves } => {
            vec![format!("[{}]", rest(Phrases::english(), calls, moves))]
        }
    }
}

pub(super) fn text(trace: &Trace, nodes: &[Node]) -> String {
    let mut last_child = vec![0; nodes.len()];
    for (index, node) in nodes.iter().enumerate() {
        node.parent
            .into_iter()
            .for_each(|parent| last_child[parent] = index);
    }
    let mut text = String::new();
    let mut rails: Vec<&str> = Vec::new();
    for (index, node) in nodes.iter().enumerate() {
        if let Some(parent) = node.parent {
            let is_last = last_child[parent] == index;
            rails.truncate(node.level - 1);
            text.extend(
                rails
                    .iter()
                    .copied()
                    .chain([if is_last { "└─ " } else { "├─ " }]),
            );
            rails.push(if is_last { "   " } else { "│  " });
        }
        text += &phrases(trace, node).join("  ");
        text.push('\n');
    }
    text
}

pub(super) fn dot(trace: &Trace, nodes: &[Node]) -> String {
    let quoted = |text: &str| {
        text.replace('\\', "\\\\")
            .replace('"', "\\\"")
            .replace('&', "&amp;")
    };
    let mut dot =
        "digraph calls {\n  ordering=out;\n  node [shape=box, fontname=monospace];\n".to_owned();
    for (index, node) in nodes.iter().enumerate() {
        let label: Vec<_> = phrases(trace, node)
            .iter()
            .map(|phrase| quoted(phrase))
            .collect();
        let style = match node.kind {
            Kind::Call {
                is_folded: false, ..
            } => "",
            Kind::Move { .. } => ", style=rounded",
            _ => ", style=dashed",
        };
        dot += &format!("  n{index} [label=\"{}\"{style}];\n", label.join("\\n"));
        if let Some(parent) = node.parent {
            let swapped = match (&nodes[parent].kind, &node.kind) {
                (&Kind::Call { id: caller, .. }, &Kind::Call { id, .. }) => swap(trace, caller, id),
                _ => None,
            };
            let label = swapped.map_or_else(String::new, |text| {
                format!(" [label=\"{}\"]", quoted(&text))
            });
            dot += &format!("  n{parent} -> n{index}{label};\n");
        }
    }
    dot + "}\n"
}
