//! The questions in an order of each version's own.
//!
//! Questions change places only within a group that has nothing else between them, so none leaves
//! its model or its instructions. A group also ends wherever the text depends on the order.
//! Printed version codes depend on these rules.

use std::collections::BTreeSet;

use crate::model::{Block, Inline, Question};
use crate::version::Version;
use crate::walk::{Node, walk};

const NOUNS: [&str; 7] = [
    "question",
    "questions",
    "problem",
    "problems",
    "exercise",
    "exercises",
    "q",
];
const RANGE_WORDS: [&str; 3] = ["to", "through", "-"];
const LIST_WORDS: [&str; 2] = ["and", "or"];
const BACK_WORDS: [&str; 5] = ["previous", "preceding", "last", "above", "earlier"];
const FORWARD_WORDS: [&str; 3] = ["next", "following", "below"];

/// Each `round` gives another order.
pub fn shuffled(blocks: &[Block], version: Version, round: u32) -> Vec<Block> {
    let starts = group_starts(blocks);
    let is_note = |block: &Block| matches!(block, Block::Note { .. });
    // A question, or any other block, with the notes that follow it.
    let units: Vec<&[Block]> = blocks.chunk_by(|_, next| is_note(next)).collect();
    let number = |unit: &[Block]| match &unit[0] {
        Block::Question(question) => Some(question.number),
        _ => None,
    };
    let groups = units.chunk_by(|one, next| {
        number(one).is_some() && number(next).is_some_and(|next| !starts.contains(&next))
    });
    let order = groups.enumerate().flat_map(|(index, group)| {
        let name = format!("order of questions {index} {round}");
        version.shuffle(&name, group).concat()
    });
    let mut numbers = 1..;
    let renumber = |mut block| {
        if let Block::Question(question) = &mut block {
            question.number = numbers.next().unwrap_or_default();
        }
        block
    };
    order.map(renumber).collect()
}

/// The numbers of the questions that nothing may pass from above.
fn group_starts(blocks: &[Block]) -> BTreeSet<usize> {
    let mut starts = BTreeSet::new();
    // Notes may change without changing a version.
    for block in blocks
        .iter()
        .filter(|block| !matches!(block, Block::Note { .. }))
    {
        let words = words(block);
        let mentions = (0..words.len()).filter(|&at| NOUNS.contains(&words[at].as_str()));
        for at in mentions.clone() {
            for (first, last) in ranges(&words[at + 1..]) {
                starts.extend([first, last.saturating_add(1)]);
            }
        }
        let Block::Question(Question { number, has_id, .. }) = *block else {
            continue;
        };
        let is_beside = |list: &[&str]| {
            let near = |at: usize| &words[at.saturating_sub(1)..words.len().min(at + 2)];
            mentions
                .clone()
                .flat_map(near)
                .any(|word| list.contains(&word.as_str()))
        };
        let first = number - usize::from(is_beside(&BACK_WORDS));
        let last = number + usize::from(is_beside(&FORWARD_WORDS));
        if has_id || first != last {
            starts.extend(first..=last + 1);
        }
    }
    starts
}

/// The words, numbers and dashes of a block, in lower case.
fn words(block: &Block) -> Vec<String> {
    let mut text = String::new();
    walk(std::slice::from_ref(block), &mut |node| {
        if let Node::Inline(Inline::Text { text: piece }) = node {
            text += &format!(" {}", piece.to_lowercase().replace(['-', '–'], " - "));
        }
    });
    let characters: Vec<char> = text.chars().collect();
    let kind = |c: &char| (c.is_alphabetic(), c.is_ascii_digit(), *c == '-');
    let runs = characters.chunk_by(|one, next| kind(one) == kind(next));
    let words = runs.filter(|run| kind(&run[0]) != (false, false, false));
    words.map(String::from_iter).collect()
}

/// The ranges at the start of `words`, as in "1 to 3, 5 and 7".
fn ranges(words: &[String]) -> Vec<(usize, usize)> {
    let mut ranges: Vec<(usize, usize)> = Vec::new();
    let mut is_open = false;
    for word in words {
        match (word.parse(), ranges.last_mut()) {
            (Ok(number), Some(range)) if is_open => range.1 = number,
            (Ok(number), _) => ranges.push((number, number)),
            _ if RANGE_WORDS.contains(&word.as_str()) || LIST_WORDS.contains(&word.as_str()) => {}
            _ => break,
        }
        is_open = RANGE_WORDS.contains(&word.as_str());
    }
    ranges
}
