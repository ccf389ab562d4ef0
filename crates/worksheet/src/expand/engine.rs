//! Tera, set up for activities.
//!
//! The delimiters are `[= value =]` and `[% tag %]`, because Tera's usual ones are everyday TeX.

use std::sync::Arc;

use tera::{Delimiters, Tera};

use super::expansion::Expansion;
use super::scanner::{COMMENT_END, COMMENT_START};
use super::{calls, code, facts, figures, functions, guards, mistakes, numbers, recurrences, runs};

pub fn engine(expansion: &Arc<Expansion>) -> Tera {
    let mut tera = Tera::new();
    tera.autoescape_on(Vec::<&str>::new());
    let delimiters = Delimiters {
        block_start: "[%".into(),
        block_end: "%]".into(),
        variable_start: "[=".into(),
        variable_end: "=]".into(),
        comment_start: COMMENT_START.into(),
        comment_end: COMMENT_END.into(),
    };
    tera.set_delimiters(delimiters)
        .expect("they differ, and each has two bytes");
    functions::register(&mut tera, expansion);
    guards::register(&mut tera, expansion);
    facts::register(&mut tera, expansion);
    runs::register(&mut tera, expansion);
    calls::register(&mut tera, expansion);
    code::register(&mut tera, expansion);
    recurrences::register(&mut tera, expansion);
    figures::register(&mut tera, expansion);
    mistakes::register(&mut tera, expansion);
    numbers::register(
        &mut tera,
        expansion.dialect,
        expansion.phrases().groups_digits(),
    );
    tera
}
