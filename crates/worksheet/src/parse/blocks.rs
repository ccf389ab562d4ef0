//! The blocks that markers open.

use super::leaks;
use super::marker::Marker;
use super::outline::{Piece, Section, outline};
use super::parser::{MOST_LINES, MOST_MINUTES, Parser};
use super::reader::Reader;
use crate::dialect::Dialect;
use crate::expand::Line;
use crate::model::{Block, Inline, Model, Stop};
use crate::source::Origin;
use hanoi_lab_core::Result;

impl Parser<'_> {
    /// Reads a whole activity.
    pub fn read(mut self, lines: &[Line]) -> Result<Vec<Block>> {
        let pieces = outline(self.sources, lines)?;
        self.number_questions(&pieces)?;
        let blocks = self.blocks(&pieces, None)?;
        if self.dialect == Dialect::Current {
            leaks::check(self.sources, &pieces)?;
        }
        Ok(blocks)
    }

    /// Reads a phrase from the settings, such as an objective.
    pub fn setting(&mut self, text: &str) -> Result<Vec<Inline>> {
        let start = text.split(['\\', '"', '\n']).next().unwrap_or_default();
        self.phrase(text, self.sources.line_with(start))
    }

    /// Numbers the questions ahead of reading them, so that text may refer to a later one.
    fn number_questions(&mut self, pieces: &[Piece]) -> Result<()> {
        let markers = pieces.iter().filter_map(|piece| match piece {
            Piece::Block(sections) => {
                Some(&sections[0].marker).filter(|marker| marker.name == "question")
            }
            Piece::Markdown(_) => None,
        });
        for (marker, number) in markers.zip(1..) {
            if let Some(id) = marker.values("id").next()
                && let Some(first) = self.ids.insert(id.to_owned(), number)
            {
                let cause = format!("question {first} already has the id `{id}`");
                return Err(self.error(marker.origin, &cause, "give each question its own"));
            }
        }
        Ok(())
    }

    fn blocks(&mut self, pieces: &[Piece], within: Option<&Marker>) -> Result<Vec<Block>> {
        let mut blocks = Vec::new();
        for piece in pieces {
            match piece {
                Piece::Markdown(lines) => blocks.extend(Reader::new(self, lines, within).read()?),
                Piece::Block(sections) if sections[0].marker.name == "marking" => {
                    self.add_scheme(&mut blocks, sections)?;
                }
                Piece::Block(sections) => {
                    blocks.push(self.block(sections)?);
                    if sections[0].marker.name != "note"
                        && sections.iter().any(|section| section.marker.name == "note")
                    {
                        blocks.push(Block::Note {
                            blocks: self.section_blocks(sections, "note")?,
                        });
                    }
                }
            }
        }
        Ok(blocks)
    }

    /// Gives a scheme that stands alone, as it must after a component, to the question above it.
    fn add_scheme(&mut self, blocks: &mut [Block], sections: &[Section]) -> Result<()> {
        match blocks
            .iter_mut()
            .rfind(|block| !matches!(block, Block::Note { .. }))
        {
            Some(Block::Question(question)) if question.scheme.get().is_empty() => {
                *question.scheme.get_mut() = self.scheme(sections)?;
                Ok(())
            }
            _ => Err(self.error(
                sections[0].marker.origin,
                "this `::: marking` has no question of its own",
                "give a question one marking scheme, inside it or just after it",
            )),
        }
    }

    /// The blocks in the section called `name`; none if there is no such section.
    pub(super) fn section_blocks(
        &mut self,
        sections: &[Section],
        name: &str,
    ) -> Result<Vec<Block>> {
        match sections.iter().find(|section| section.marker.name == name) {
            Some(section) => self.blocks(&section.pieces, Some(&sections[0].marker)),
            None => Ok(Vec::new()),
        }
    }

    fn block(&mut self, sections: &[Section]) -> Result<Block> {
        let marker = &sections[0].marker;
        let origin = marker.origin;
        let minutes = self.option(marker, "minutes", 1, MOST_MINUTES)?;
        Ok(match marker.name {
            "question" => Block::Question(self.question(sections)?),
            "model" => {
                self.models += 1;
                self.heading_level = 2;
                let title = self.phrase(&marker.title, origin)?;
                let blocks = self.section_blocks(sections, "model")?;
                Block::Model(Model {
                    number: self.models,
                    title,
                    minutes,
                    is_extension: marker.has("extension"),
                    blocks,
                    origin,
                })
            }
            "stop" => {
                let blocks = self.section_blocks(sections, "stop")?;
                let extra = self.section_blocks(sections, "extra")?;
                Block::Stop(Stop {
                    minutes,
                    blocks,
                    extra,
                    origin,
                })
            }
            "box" => Block::Callout {
                title: self.phrase(&marker.title, origin)?,
                blocks: self.section_blocks(sections, "box")?,
            },
            "columns" | "cards" => {
                let cut = marker.name == "cards";
                let columns = self.option(marker, "columns", 1, 6)?.unwrap_or(2) as usize;
                let cells = sections
                    .iter()
                    .map(|section| self.blocks(&section.pieces, Some(marker)));
                let cells = cells.collect::<Result<Vec<_>>>()?;
                Block::Grid {
                    columns: if cut { columns } else { cells.len() },
                    cut,
                    cells,
                }
            }
            "space" => Block::Space {
                lines: self.option(marker, "lines", 1, MOST_LINES)?.unwrap_or(1),
            },
            "pagebreak" => Block::PageBreak,
            _ => Block::Note {
                blocks: self.section_blocks(sections, "note")?,
            },
        })
    }

    /// Reads Markdown that must stay within a line, such as a title or the answer to a blank.
    pub(super) fn phrase(&mut self, text: &str, origin: Origin) -> Result<Vec<Inline>> {
        if text.trim().is_empty() {
            return Ok(Vec::new());
        }
        // With something before it, an answer such as `1.` or `> 3` cannot start a block.
        let lines = [Line {
            text: format!("¶ {}", text.trim().replace('\n', " ")),
            origin,
        }];
        let mut blocks = Reader::new(self, &lines, None).read()?;
        if let [Block::Paragraph { content }] = &mut blocks[..]
            && let Some(Inline::Text { text }) = content.first_mut()
        {
            text.replace_range(.."¶ ".len().min(text.len()), "");
            content.retain(|inline| !matches!(inline, Inline::Text { text } if text.is_empty()));
            return Ok(std::mem::take(content));
        }
        Err(self.error(
            origin,
            "only text fits in a title, a caption or a blank",
            "move the figure or equation out of it",
        ))
    }
}
