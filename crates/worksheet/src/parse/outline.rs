//! Groups the lines of an activity by their `:::` markers, before any Markdown is read.

use super::marker::Marker;
use crate::expand::Line;
use crate::source::{Fences, Origin, Sources};
use hanoi_lab_core::Result;

pub(super) enum Piece<'a> {
    Markdown(&'a [Line]),
    /// A block: its opening section, then a section for each marker that divides it.
    Block(Vec<Section<'a>>),
}

pub(super) struct Section<'a> {
    pub marker: Marker,
    pub pieces: Vec<Piece<'a>>,
}

/// The markers that divide a block into sections.
fn dividers(block: &str) -> &'static [&'static str] {
    match block {
        "question" => &["answer", "marking", "note"],
        "stop" => &["extra", "note"],
        "model" => &["note"],
        "columns" | "cards" => &["next"],
        _ => &[],
    }
}

/// Whether a block called `inner` may stand directly inside one called `outer`.
fn may_hold(outer: &str, inner: &str) -> bool {
    match inner {
        "space" => true,
        "box" => outer != "box",
        "columns" | "cards" => !["columns", "cards", "box"].contains(&outer),
        _ => false,
    }
}

struct Outline<'a> {
    sources: &'a Sources,
    top: Vec<Piece<'a>>,
    open: Vec<Vec<Section<'a>>>,
}

pub(super) fn outline<'a>(sources: &'a Sources, lines: &'a [Line]) -> Result<Vec<Piece<'a>>> {
    let mut outline = Outline {
        sources,
        top: Vec::new(),
        open: Vec::new(),
    };
    let mut fences = Fences::default();
    let mut fence = Origin::START;
    let mut start = 0;
    let open_fence = |fence| {
        sources.error(
            fence,
            "this code is never closed",
            "end it with a line of three backticks",
        )
    };
    for (index, Line { text, origin }) in lines.iter().enumerate() {
        if !fences.is_open() {
            fence = *origin;
        }
        let marker = Marker::read(sources, text, *origin);
        if fences.read(text) {
            // Code that ran on over a marker would print the answers after it.
            if matches!(marker, Ok(Some(marker)) if !marker.name.is_empty()) {
                return Err(open_fence(fence));
            }
        } else if let Some(marker) = marker? {
            outline.push(Piece::Markdown(&lines[start..index]));
            outline.mark(marker)?;
            start = index + 1;
        }
    }
    if fences.is_open() {
        return Err(open_fence(fence));
    }
    if let Some(sections) = outline.open.last() {
        return Err(outline.unclosed(&sections[0].marker, "the end of the file"));
    }
    outline.push(Piece::Markdown(&lines[start..]));
    Ok(outline.top)
}

impl<'a> Outline<'a> {
    fn push(&mut self, piece: Piece<'a>) {
        match self
            .open
            .last_mut()
            .and_then(|sections| sections.last_mut())
        {
            Some(section) => section.pieces.push(piece),
            None => self.top.push(piece),
        }
    }

    fn unclosed(&self, block: &Marker, before: &str) -> hanoi_lab_core::Error {
        let cause = format!("this `::: {}` is not closed before {before}", block.name);
        self.sources.error(
            block.origin,
            cause,
            "end it with a line that holds only `:::`",
        )
    }

    fn mark(&mut self, marker: Marker) -> Result<()> {
        let name = marker.name;
        let origin = marker.origin;
        let sources = self.sources;
        let section = Section {
            marker,
            pieces: Vec::new(),
        };
        if name.is_empty() {
            let hint = "remove it: one `:::` closes a whole question, with its answer and note";
            let sections = self.open.pop();
            let sections =
                sections.ok_or_else(|| sources.error(origin, "this `:::` closes nothing", hint))?;
            self.push(Piece::Block(sections));
            return Ok(());
        }
        match self.open.last_mut() {
            Some(sections) if dividers(sections[0].marker.name).contains(&name) => {
                if name != "next" && sections.iter().any(|section| section.marker.name == name) {
                    let cause = format!(
                        "this `::: {}` already has its `::: {name}`",
                        sections[0].marker.name
                    );
                    return Err(sources.error(
                        origin,
                        cause,
                        "join the two, or close the block above with `:::`",
                    ));
                }
                sections.push(section);
                return Ok(());
            }
            Some(sections) if !may_hold(sections[0].marker.name, name) => {
                let before = format!("the `::: {name}` at {}", sources.place(origin));
                return Err(self.unclosed(&self.open[self.open.len() - 1][0].marker, &before));
            }
            _ => {}
        }
        let owner = ["question", "stop", "columns"]
            .into_iter()
            .find(|block| dividers(block).contains(&name));
        match (name, owner) {
            ("space" | "pagebreak", _) => self.push(Piece::Block(vec![section])),
            ("note" | "marking", _) | (_, None) => self.open.push(vec![section]),
            (_, Some(owner)) => {
                let cause = format!("`::: {name}` belongs inside a `::: {owner}`");
                return Err(sources.error(
                    origin,
                    cause,
                    format!("move it above the `:::` that closes its {owner}"),
                ));
            }
        }
        Ok(())
    }
}
