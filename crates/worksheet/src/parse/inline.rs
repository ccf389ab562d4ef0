//! The text within a paragraph.

use std::ops::Range;

use pulldown_cmark::{Event, Tag};
use unicode_width::UnicodeWidthStr;

use super::formulas::{has_value_in_braces, is_two_dollar_signs};
use super::reader::Reader;
use crate::answer::Answer;
use crate::dialect::Dialect;
use crate::expand::{SLOT, Slot};
use crate::math::Math;
use crate::model::{Blank, Figure, Inline, plain};
use crate::source::suggest;
use hanoi_lab_core::Result;

/// Blanks come in steps of this many characters, so that a blank's width says little.
const WIDTH_STEP: usize = 5;

/// A piece of a paragraph, which may have to stand on a line of its own.
pub(super) enum ParagraphItem {
    Inline(Inline),
    Figure(Figure),
    Equation(Math),
}

fn push(items: &mut Vec<ParagraphItem>, inline: Inline) {
    match (items.last_mut(), inline) {
        (Some(ParagraphItem::Inline(Inline::Text { text })), Inline::Text { text: more }) => {
            text.push_str(&more)
        }
        (_, inline) => items.push(ParagraphItem::Inline(inline)),
    }
}

fn is_inline(event: &Event) -> bool {
    match event {
        Event::Start(tag) => matches!(
            tag,
            Tag::Emphasis | Tag::Strong | Tag::Link { .. } | Tag::Image { .. }
        ),
        Event::End(_) | Event::Rule | Event::Html(_) => false,
        _ => true,
    }
}

impl<'a> Reader<'_, 'a> {
    /// Reads as far as the next block, or the end of the enclosing tag.
    pub(super) fn paragraph_items(&mut self) -> Result<Vec<ParagraphItem>> {
        let mut items = Vec::new();
        while let Some((event, range)) = self.events.next_if(|(event, _)| is_inline(event)) {
            let at = range.start;
            let inline = match event {
                Event::Text(text) => {
                    self.check_text(&range)?;
                    self.prose(&text, at, &mut items)?;
                    continue;
                }
                Event::Code(code) => {
                    items.extend(self.code(&code, at)?.into_iter().map(ParagraphItem::Inline));
                    continue;
                }
                Event::DisplayMath(tex) => {
                    items.push(ParagraphItem::Equation(self.math(&tex, true, at)?));
                    continue;
                }
                Event::Start(Tag::Image {
                    dest_url, title, ..
                }) => {
                    items.push(ParagraphItem::Figure(self.image(&dest_url, &title, at)?));
                    continue;
                }
                Event::TaskListMarker(ticked) => {
                    self.ticked = Some(ticked);
                    continue;
                }
                Event::Start(tag @ (Tag::Emphasis | Tag::Strong)) => {
                    let content = self.inside(at, |reader| reader.inlines(at))?;
                    let stars = if tag == Tag::Strong { "**" } else { "*" };
                    // In `2*T(n-1) + 2*k` the stars multiply.
                    if self.text[..at].ends_with(|c: char| c.is_ascii_alphanumeric() || c == ')') {
                        let stars = || [Inline::text(stars)].into_iter();
                        stars()
                            .chain(content)
                            .chain(stars())
                            .for_each(|inline| push(&mut items, inline));
                        continue;
                    }
                    if tag == Tag::Strong {
                        Inline::Strong { content }
                    } else {
                        Inline::Emphasis { content }
                    }
                }
                Event::Start(Tag::Link {
                    dest_url,
                    link_type,
                    ..
                }) => {
                    let mail = if link_type == pulldown_cmark::LinkType::Email {
                        "mailto:"
                    } else {
                        ""
                    };
                    self.link(&format!("{mail}{dest_url}"), at)?
                }
                Event::InlineMath(tex)
                    if self.parser.dialect == Dialect::Current
                        && is_two_dollar_signs(&tex, &self.text[range.end..]) =>
                {
                    self.prose(&format!("${tex}$"), at, &mut items)?;
                    continue;
                }
                Event::InlineMath(tex) => Inline::Math(self.math(&tex, false, at)?),
                Event::SoftBreak => Inline::text(" "),
                Event::HardBreak => Inline::Break,
                Event::InlineHtml(tag) if tag.trim_matches(['<', '>', '/', ' ']) == "br" => {
                    Inline::Break
                }
                // `Vec<T>` is text, but a closing tag shows that HTML was meant.
                Event::InlineHtml(tag)
                    if !tag.starts_with("</") && !tag.starts_with("<!") && !tag.contains('=') =>
                {
                    self.check_no_slot(&tag, at, "angle brackets")?;
                    Inline::text(tag.as_ref())
                }
                _ => return Err(self.html(at)),
            };
            push(&mut items, inline);
        }
        Ok(items)
    }

    pub(super) fn inlines(&mut self, at: usize) -> Result<Vec<Inline>> {
        let items = self.paragraph_items()?;
        let inline = |item| match item {
            ParagraphItem::Inline(inline) => Ok(inline),
            _ => Err(self.error(
                at,
                "a figure or equation cannot stand in a heading, a link or emphasis",
                "give it a line of its own",
            )),
        };
        items.into_iter().map(inline).collect()
    }

    /// Refuses text that was meant as maths or as a value, and would print as it was typed.
    fn check_text(&self, range: &Range<usize>) -> Result<()> {
        for (offset, c) in self.text[range.clone()].char_indices() {
            let at = range.start + offset;
            let escaped = self.text[..at].ends_with('\\');
            let rest = &self.text[at..];
            if c == '$' && !escaped {
                let word = rest[1..]
                    .split(char::is_whitespace)
                    .next()
                    .unwrap_or_default();
                if !word.starts_with(|c: char| c.is_ascii_digit())
                    || word.contains(['^', '_', '\\', '{'])
                {
                    return Err(self.error(
                        at,
                        "bad TeX: this `$` opens no formula",
                        "close the formula and its braces, with no space just inside either `$`; for a dollar sign write `\\$`",
                    ));
                }
            } else if c == '(' && escaped {
                return Err(self.error(
                    at,
                    "`\\(` does not open a formula here",
                    "write maths as `$...$`",
                ));
            } else if c == '{' && !escaped {
                self.check_delimiters(rest, at)?;
            }
        }
        Ok(())
    }

    fn check_delimiters(&self, text: &str, at: usize) -> Result<()> {
        let inside = text
            .strip_prefix("{{")
            .and_then(|rest| rest.lines().next()?.split_once("}}"));
        let is_name =
            |name: &str| name.starts_with(char::is_alphabetic) && !name.contains([',', '{', '\\']);
        if text.starts_with("{% ") || inside.is_some_and(|(name, _)| is_name(name.trim())) {
            return Err(self.error(
                at,
                "double braces compute nothing here",
                "write a value as `[= n =]` and a tag as `[% ... %]`",
            ));
        }
        Ok(())
    }

    fn math(&self, tex: &str, display: bool, at: usize) -> Result<Math> {
        if tex.contains(SLOT) {
            let hint = "close the formula first, as in `$T(3) =$ [= 7 | blank =]`";
            return Err(self.error(at, "a blank or figure cannot stand inside maths", hint));
        }
        if has_value_in_braces(tex, &self.parser.sources.0[self.origin(at).file].text) {
            let hint = "write a value as `[= n =]`, or a symbol in single braces";
            return Err(self.error(at, "double braces compute nothing here", hint));
        }
        Math::new(tex, display, &self.parser.assets.phrases).map_err(|error| self.locate(at, error))
    }

    pub(super) fn check_no_slot(&self, text: &str, at: usize, place: &str) -> Result<()> {
        if text.contains(SLOT) {
            let cause = format!("a blank or figure cannot stand in {place}");
            return Err(self.error(at, &cause, "move it out, into the text"));
        }
        Ok(())
    }

    fn slot(&self, index: &str, at: usize) -> Result<&'a Slot> {
        let slot = index
            .parse()
            .ok()
            .and_then(|index: usize| self.parser.slots.get(index));
        slot.ok_or_else(|| {
            self.error(
                at,
                "a filter has cut up a blank or figure",
                "apply `blank` last",
            )
        })
    }

    fn prose(&mut self, text: &str, at: usize, items: &mut Vec<ParagraphItem>) -> Result<()> {
        for (index, piece) in text.split(SLOT).enumerate() {
            if index % 2 == 0 {
                if !piece.is_empty() {
                    push(items, Inline::text(piece));
                }
                continue;
            }
            match self.slot(piece, at)? {
                Slot::Blank { answer, width } => {
                    let answer = self.parser.phrase(answer, self.origin(at))?;
                    push(items, blank(answer, *width));
                }
                Slot::Figure { figure, caption } => {
                    let caption = self.parser.phrase(caption, self.origin(at))?;
                    items.push(ParagraphItem::Figure(Figure {
                        caption,
                        origin: self.origin(at),
                        ..(**figure).clone()
                    }));
                }
            }
        }
        Ok(())
    }

    /// One line of code, which may have blanks in it.
    pub(super) fn code(&self, code: &str, at: usize) -> Result<Vec<Inline>> {
        let mut content = Vec::new();
        for (index, piece) in code
            .split(SLOT)
            .enumerate()
            .filter(|(_, piece)| !piece.is_empty())
        {
            content.push(if index % 2 == 0 {
                Inline::Code {
                    text: piece.to_owned(),
                }
            } else if let Slot::Blank { answer, width } = self.slot(piece, at)? {
                blank(
                    vec![Inline::Code {
                        text: answer.clone(),
                    }],
                    *width,
                )
            } else {
                return Err(self.error(
                    at,
                    "a figure cannot stand inside code",
                    "move it out, and do not indent it",
                ));
            });
        }
        Ok(content)
    }

    fn image(&mut self, path: &str, caption: &str, at: usize) -> Result<Figure> {
        let alt = plain(&self.inside(at, |reader| reader.inlines(at))?);
        self.check_no_slot(path, at, "the name of an image")?;
        if path.contains("://") {
            return Err(self.error(
                at,
                "an image cannot come from the web",
                "save it in this file's folder",
            ));
        }
        let image = self.parser.assets.image(&path.replace("%20", " "));
        let figure = image.and_then(|image| Figure::described(image, &alt));
        let figure = figure.map_err(|error| self.locate(at, error))?;
        Ok(Figure {
            caption: self.parser.phrase(caption, self.origin(at))?,
            ..figure
        })
    }

    /// A link to the web, or with `#id` the number of a question.
    fn link(&mut self, url: &str, at: usize) -> Result<Inline> {
        let content = self.inside(at, |reader| reader.inlines(at))?;
        self.check_no_slot(url, at, "the address of a link")?;
        if let Some(id) = url.strip_prefix('#') {
            let Some(number) = self.parser.ids.get(id) else {
                let mut ids: Vec<&String> = self.parser.ids.keys().collect();
                ids.sort();
                return Err(self.error(
                    at,
                    &format!("no question has `id={id}`"),
                    &suggest(id, &ids),
                ));
            };
            let text = format!("{}\u{A0}{number}", plain(&content));
            return Ok(Inline::text(text.trim_start()));
        }
        if content.is_empty()
            || !["http://", "https://", "mailto:"]
                .iter()
                .any(|scheme| url.starts_with(scheme))
        {
            let hint = "a link is `[text](https://...)`; to print the brackets, put a backslash before the `[`";
            return Err(self.error(
                at,
                &format!("`{url}` is not a link that a reader can follow"),
                hint,
            ));
        }
        Ok(Inline::Link {
            url: url.to_owned(),
            content,
        })
    }
}

fn blank(answer: Vec<Inline>, width: Option<usize>) -> Inline {
    let roomy = (plain(&answer).width() + 1).next_multiple_of(WIDTH_STEP);
    Inline::Blank(Blank {
        width: width.unwrap_or(roomy),
        answer: Answer::new(answer),
    })
}
