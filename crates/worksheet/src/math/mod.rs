//! Maths is written as TeX and parsed once, into MathML. The forms for Typst and for speech are
//! both made from that, so no two formats can read a formula differently.

pub(super) mod nodes;
mod plain;
mod speech;
mod tex;
mod typst;

use std::fmt::Display;

use math_core::MathDisplay;
use serde::Serialize;

use hanoi_lab_core::phrases::Phrases;
use hanoi_lab_core::{Error, Result};

pub(super) use plain::as_tex;

/// Deeper than any real formula, and shallow enough for every recursion over it.
const DEPTH_LIMIT: usize = 20;
const LENGTH_LIMIT: usize = 2000;

#[derive(Clone, Debug, Serialize)]
pub struct Math {
    pub tex: String,
    /// A whole `<math>` element, with no namespace.
    pub mathml: String,
    /// Typst's maths mode, without the dollar signs.
    pub typst: String,
    /// The formula read aloud.
    pub spoken: String,
}

impl Math {
    pub(super) fn new(tex: &str, display: bool, phrases: &Phrases) -> Result<Self> {
        let tex = tex.trim();
        check(tex)?;
        let mathml = mathml(tex, display)?;
        let tree = roxmltree::Document::parse(&mathml).map_err(|error| bad_tex(tex, error))?;
        if tree
            .descendants()
            .any(|node| node.ancestors().count() > DEPTH_LIMIT + 4)
        {
            return Err(too_big());
        }
        let typst = typst::convert(tree.root_element()).map_err(|what| {
            Error::new(format!("`{tex}` uses {what}, which cannot be printed"))
                .with_hint("write it another way, or use an image")
        })?;
        let spoken = speech::speak(tree.root_element(), phrases);
        Ok(Self {
            tex: tex.to_owned(),
            mathml,
            typst,
            spoken,
        })
    }
}

/// A formula as a `<math>` element: on a line of its own with `display`, and else in the text.
pub fn mathml(tex: &str, display: bool) -> Result<String> {
    let display = if display {
        MathDisplay::Block
    } else {
        MathDisplay::Inline
    };
    tex::convert(tex, display).map_err(|cause| bad_tex(tex, cause))
}

fn bad_tex(tex: &str, cause: impl Display) -> Error {
    Error::new(format!("bad TeX in `{tex}`: {cause}"))
        .with_hint("check the braces and the spelling of each command")
}

fn too_big() -> Error {
    Error::new("this formula is too long or too deeply nested").with_hint("split it into several")
}

/// Refuses what TeX would accept but the author cannot have meant.
fn check(tex: &str) -> Result<()> {
    if tex.contains(r"\\") && !tex.contains(r"\begin") && !tex.contains(r"\substack") {
        return Err(
            Error::new(format!("in `{tex}`, TeX would run the lines together"))
                .with_hint(r"put them between `\begin{aligned}` and `\end{aligned}`"),
        );
    }
    let mut depth = 0_usize;
    for (at, c) in tex.char_indices() {
        depth = match c {
            '{' => depth + 1,
            '}' => depth.saturating_sub(1),
            _ => depth,
        };
        if depth > DEPTH_LIMIT || at > LENGTH_LIMIT {
            return Err(too_big());
        }
        let escaped = tex[..at].ends_with('\\');
        if c == '%' && !escaped {
            return Err(
                Error::new(format!("in `{tex}`, TeX would drop all that follows `%`"))
                    .with_hint("write `\\%` for a per cent sign, or `\\bmod` for a remainder"),
            );
        }
        if "^_".contains(c) && !escaped {
            let script = tex[at + 1..].trim_start();
            let digits = script.strip_prefix('-').unwrap_or(script);
            let rest = digits.trim_start_matches(|c: char| c.is_ascii_digit());
            let number = &script[..script.len() - rest.len()];
            if number.len() > 1 {
                let cause = format!("in `{tex}`, `{c}` takes only the first character of {number}");
                return Err(Error::new(cause).with_hint(format!(
                    "add braces: `{c}{{{number}}}`, or `{c}{{[= n =]}}` for a computed value"
                )));
            }
        }
    }
    Ok(())
}
