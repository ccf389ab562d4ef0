//! What a student gets.

use crate::model::{Blank, Block, Choice, Figure, Inline, Question};
use crate::walk::{NodeMut, walk_mut};

/// Blocks in which every [`Answer`](crate::answer::Answer) is erased. There is no other way to
/// make one, so no writer or template can let an answer through.
pub struct Sheet(Vec<Block>);

impl Sheet {
    pub fn of(key: &[Block]) -> Self {
        let mut blocks = key.to_vec();
        walk_mut(&mut blocks, &mut |node| match node {
            NodeMut::Inline(Inline::Blank(Blank { answer, width: _ })) => answer.erase(),
            NodeMut::Block(Block::Figures { figures }) => figures.iter_mut().for_each(erase_figure),
            NodeMut::Block(Block::Question(question)) => erase_question(question),
            _ => {}
        });
        Self(blocks)
    }

    pub fn blocks(&self) -> &[Block] {
        &self.0
    }
}

// These name every field, so that a new one does not compile until it is erased or allowed.

fn erase_figure(figure: &mut Figure) {
    let Figure {
        answer,
        picture: _,
        alt: _,
        signature: _,
        width: _,
        height: _,
        caption: _,
        to_complete: _,
        least_width: _,
        large_print,
        origin: _,
    } = figure;
    large_print.erase();
    answer.erase();
}

fn erase_question(question: &mut Question) {
    let Question {
        answer,
        expected,
        scheme,
        choices,
        has_id: _,
        written_number: _,
        number: _,
        stage: _,
        key: _,
        misconception: _,
        points: _,
        points_in_words: _,
        prompt: _,
        several: _,
        lines: _,
        origin: _,
    } = question;
    answer.erase();
    expected.erase();
    scheme.erase();
    for Choice {
        correct,
        feedback,
        content: _,
    } in choices
    {
        correct.erase();
        feedback.erase();
    }
}
