//! How the blocks of a document differ in large print.

use std::mem::take;

use crate::model::{Block, Figure};
use crate::walk::{NodeMut, walk_mut};

pub fn large_print(blocks: &[Block]) -> Vec<Block> {
    let mut blocks = flowing(blocks);
    walk_mut(&mut blocks, &mut |node| {
        if let NodeMut::Block(Block::Figures { figures }) = node {
            *figures = take(figures).into_iter().flat_map(redrawn).collect();
        }
    });
    blocks
}

/// A break between two pages of questions was placed for the normal size, and here would fall
/// anywhere on a page. Any other break stays, since it sets apart a cover or cards to cut out.
fn flowing(blocks: &[Block]) -> Vec<Block> {
    let asks = |page: &[Block]| page.iter().any(|block| matches!(block, Block::Question(_)));
    let mut kept = Vec::new();
    let mut previous = None;
    for page in blocks.split(|block| matches!(block, Block::PageBreak)) {
        if previous.is_some_and(|previous| !(asks(previous) && asks(page))) {
            kept.push(Block::PageBreak);
        }
        kept.extend_from_slice(page);
        previous = Some(page);
    }
    kept
}

fn redrawn(mut figure: Figure) -> Vec<Figure> {
    let mut parts = take(figure.large_print.get_mut());
    for part in &mut parts {
        part.origin = figure.origin;
    }
    match parts.last_mut() {
        Some(last) => last.caption = figure.caption,
        None => parts.push(figure),
    }
    parts
}
