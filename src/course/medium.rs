//! The parts of a lesson's source that are only for the notebook, the site or an exported copy.

use std::ops::{Range, RangeInclusive};

use super::source::Source;
use crate::{Error, Result};

/// A control offers at most this many values.
const MAX_CHOICES: u32 = 200;

/// Where a lesson is read.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Medium {
    Notebook,
    /// A notebook that has been exported, to be read.
    Copy,
    Page,
}

/// Each tag's name, and where the text within it is kept.
const TAGS: [(&str, &[Medium]); 4] = [
    ("notebook", &[Medium::Notebook, Medium::Copy]),
    ("kernel", &[Medium::Notebook]),
    ("copy", &[Medium::Copy]),
    ("page", &[Medium::Page]),
];

/// The first tag in `text`: where it is, its place in [`TAGS`], and whether it opens.
fn first_tag(text: &str) -> Option<(Range<usize>, usize, bool)> {
    text.match_indices('<').find_map(|(start, _)| {
        let (inside, _) = text[start + 1..].split_once('>')?;
        let name = inside.strip_prefix('/').unwrap_or(inside);
        let place = TAGS.iter().position(|(known, _)| *known == name)?;
        Some((start..start + inside.len() + 2, place, name == inside))
    })
}

/// The lines for one medium, each with its number in the source. A line break within another
/// medium's part is left out with that part.
pub(super) fn lines(source: &Source, medium: Medium) -> Result<Vec<(usize, String)>> {
    let unpaired = |line, cause: String| {
        let hint = "end each part before the next begins, as in `<page>…</page>`";
        source.blame(line, Error::new(cause).with_hint(hint))
    };
    let mut kept: Vec<(usize, String)> = Vec::new();
    let is_kept = |open: Option<usize>| open.is_none_or(|tag| TAGS[tag].1.contains(&medium));
    let mut is_unfinished = false;
    let mut open: Option<usize> = None;
    let mut opened_at = 0;
    for (number, line) in (1..).zip(source.text.lines()) {
        let mut text = String::new();
        let mut rest = line;
        let mut is_whole = true;
        loop {
            let next = first_tag(rest);
            if is_kept(open) {
                text += &rest[..next.as_ref().map_or(rest.len(), |(at, ..)| at.start)];
            } else {
                is_whole = false;
            }
            let Some((at, tag, opens)) = next else {
                break;
            };
            if open != (!opens).then_some(tag) {
                return Err(unpaired(number, format!("`{}` is out of place", &rest[at])));
            }
            open = opens.then_some(tag);
            opened_at = number;
            is_whole = false;
            rest = &rest[at.end..];
        }
        // A line that has lost all its text must not end a paragraph.
        let has_text = is_whole || !text.trim().is_empty();
        match kept.last_mut() {
            Some((_, start)) if is_unfinished && has_text => *start += &text,
            _ if has_text => kept.push((number, text)),
            _ => {}
        }
        is_unfinished = !is_kept(open) && (has_text || is_unfinished);
    }
    match open {
        Some(_) => Err(unpaired(opened_at, "this part does not end".to_owned())),
        None => Ok(kept),
    }
}

/// What the site needs to know of a code cell, beside its Rust.
#[derive(Default)]
pub(super) struct OnPage {
    /// Its functions in Python. For an exercise, this is the starter.
    pub python: Option<String>,
    pub python_solution: Option<String>,
    pub controls: Vec<Control>,
    /// Whether its picture gives nothing away, and so is shown at once.
    pub is_open: bool,
}

/// A value in a cell, which the reader of a page changes with a control.
pub(super) struct Control {
    pub label: String,
    /// The value as it is written in the cell.
    pub literal: String,
    /// For a number. Without it the value is text.
    pub range: Option<RangeInclusive<u32>>,
}

impl Control {
    /// Reads a line such as `Rows = 8 in 1..=40`, for a cell of this `code`.
    pub fn parse(line: &str, code: &str) -> Result<Self> {
        let control = Self::read(line).ok_or_else(|| {
            Error::new(format!("cannot read the control `{line}`")).with_hint(format!(
                "write `Rows = 8 in 1..=40`, with up to {MAX_CHOICES} values, or `Position = \"BBA\"`"
            ))
        })?;
        let tokens = super::code::tokens(super::code::last_expression(code));
        match tokens
            .iter()
            .filter(|it| it.text == control.literal)
            .count()
        {
            1 => Ok(control),
            times => Err(Error::new(format!(
                "`{}` is in the cell's last expression {times} times",
                control.literal
            ))
            .with_hint("a control's value must be there just once")),
        }
    }

    fn read(line: &str) -> Option<Self> {
        let (label, value) = line.split_once('=')?;
        let (literal, range) = if value.trim().starts_with('"') {
            (value.trim(), None)
        } else {
            let (literal, range) = value.split_once(" in ")?;
            let (least, most) = range.split_once("..=")?;
            let [first, least, most] = [literal, least, most].map(|it| it.trim().parse().ok());
            let range = least?..=most?;
            if !range.contains(&first?) || range.end() - range.start() >= MAX_CHOICES {
                return None;
            }
            (literal.trim(), Some(range))
        };
        Some(Self {
            label: label.trim().to_owned(),
            literal: literal.to_owned(),
            range,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn text(source: &str, medium: Medium) -> Result<String> {
        let lines = lines(&Source::new("a.md", source), medium)?;
        Ok(lines
            .iter()
            .map(|(n, line)| format!("{n}{line};"))
            .collect())
    }

    #[test]
    fn each_medium_gets_its_own_words_at_their_lines() {
        let source = "a <notebook>b</notebook><page>c\nd</page> e\n\n<page>\nf\n\n</page>\ng";
        assert_eq!(text(source, Medium::Notebook).unwrap(), "1a b e;3;8g;");
        assert_eq!(text(source, Medium::Page).unwrap(), "1a c;2d e;3;5f;6;8g;");
    }

    #[test]
    fn an_unpaired_tag_is_refused_at_its_line() {
        for source in ["\n<page>a\nb", "\n</page>", "<page>\n</notebook>"] {
            let error = text(source, Medium::Notebook).unwrap_err();
            assert!(error.message().starts_with("a.md:2: "), "{error}");
        }
    }

    #[test]
    fn a_control_names_one_value_of_the_last_expression() {
        let cell = "fn f() -> u8 { 8 }\ntable(8).column(\"a\", |n| n + 2 + 2)";
        for line in ["Rows = 8 in 1..=40", "Title = \"a\""] {
            assert!(Control::parse(line, cell).is_ok(), "{line}");
        }
        for line in [
            "8",
            "R = 8",
            "R = 8 in 9..=1",
            "R = 8 in 0..=200",
            "R = 2 in 1..=3",
        ] {
            assert!(Control::parse(line, cell).is_err(), "{line}");
        }
    }
}
