//! Every kind of block.

use super::body::{At, Body};
use super::math;
use super::run::{Look, run};
use super::tables::WordTable;
use super::text::{BREAK, Paragraph, TAB};
use crate::model::{Block, Inline, Question, Stop};
use hanoi_lab_core::phrases::Phrases;

/// One line of handwriting: 8 mm.
const WRITING_LINE: u32 = 454;
const HEADINGS: [&str; 5] = ["Heading1", "Heading2", "Heading3", "Heading4", "Heading5"];

impl Body {
    /// All the blocks. Word wants a paragraph last, which is made too low to need a page of its own.
    pub(super) fn document(&mut self, items: &[Block], at: At) -> String {
        let mut xml = self.blocks(items, at, None);
        drop_last_gap(&mut xml);
        let mut last = Paragraph::new(At { style: "Gap", ..at });
        last.extra = "<w:spacing w:after=\"0\" w:line=\"1\" w:lineRule=\"exact\"/>".into();
        xml + &last.with("")
    }

    /// `first` holds a number or a label for the first paragraph, or stands in for one.
    pub(super) fn blocks(&mut self, items: &[Block], at: At, first: Option<Paragraph>) -> String {
        let (mut xml, rest) = match (first, items) {
            (Some(first), [Block::Paragraph { content }, rest @ ..]) => {
                (first.with(&self.inlines(content, at.look)), rest)
            }
            (Some(first), _) => (first.with(""), items),
            (None, _) => (String::new(), items),
        };
        for item in rest {
            if matches!(item, Block::PageBreak) {
                drop_last_gap(&mut xml);
            }
            xml += &self.block(item, at);
        }
        xml
    }

    fn block(&mut self, item: &Block, at: At) -> String {
        let mut paragraph = Paragraph::new(at);
        match item {
            Block::Heading {
                level,
                content,
                minutes,
            } => {
                let style = HEADINGS[usize::from(*level - 2).min(HEADINGS.len() - 1)];
                let title = self.inlines(content, at.look);
                timed(&self.phrases, &title, *minutes, At { style, ..at })
            }
            Block::Paragraph { content } => paragraph.with(&self.inlines(content, at.look)),
            Block::Equation(formula) => paragraph.with(&format!(
                "<m:oMathPara>{}</m:oMathPara>",
                math::equation(formula, at.look)
            )),
            Block::List { start, items } => self.listed(*start, items, at),
            Block::Quote { blocks } => self.blocks(
                blocks,
                At {
                    style: "Quote",
                    indent: at.indent + self.step(),
                    ..at
                },
                None,
            ),
            Block::Listing {
                numbered, lines, ..
            } => self.listing(*numbered, lines, at),
            Block::Table(table) => self.table(table, at),
            Block::Figures { figures } => self.figures(figures, at),
            Block::Rule => {
                paragraph.extra = "<w:pBdr><w:bottom w:val=\"single\" w:sz=\"4\"/></w:pBdr>".into();
                paragraph.with("")
            }
            Block::PageBreak => {
                // Unlike a break within a line, this leaves no blank page after a full one.
                paragraph.at.style = "Gap";
                paragraph.at.keep = true;
                paragraph.extra = "<w:pageBreakBefore/>".into();
                paragraph.with("")
            }
            Block::Space { lines } => {
                paragraph.extra = format!("<w:spacing w:after=\"{}\"/>", lines * WRITING_LINE);
                paragraph.with("")
            }
            Block::Callout { title, blocks } => {
                let frame = WordTable::across("Callout", 1, at);
                let mut first = Paragraph::new(frame.inside(0));
                if !title.is_empty() {
                    first.lead = self.inlines(title, at.look.bold()) + &run("  ", at.look);
                }
                let content = self.blocks(blocks, frame.inside(0), Some(first));
                frame.with(vec![content])
            }
            Block::Grid {
                columns,
                cut,
                cells,
            } => {
                let frame = WordTable::across(if *cut { "Cards" } else { "Plain" }, *columns, at);
                let cells = cells
                    .iter()
                    .map(|cell| self.blocks(cell, frame.inside(0), None))
                    .collect();
                frame.with(cells)
            }
            Block::Model(model) => {
                let title = self.inlines(&model.heading(&self.phrases), at.look);
                let frame = WordTable::across("Model", 1, at);
                let content = self.blocks(&model.blocks, frame.inside(0), None);
                timed(
                    &self.phrases,
                    &title,
                    model.minutes,
                    At {
                        style: HEADINGS[0],
                        ..at
                    },
                ) + &frame.with(vec![content])
            }
            Block::Question(question) => self.question(question, at),
            Block::Stop(stop) => self.stop(stop, at),
            Block::Note { .. } => String::new(),
        }
    }

    fn listed(&mut self, start: Option<u64>, items: &[Vec<Block>], at: At) -> String {
        let at = At {
            indent: at.indent + self.step(),
            ..at
        };
        let list = match start {
            None => self.list("bullet", "•", 1, at.indent, ""),
            Some(start) if at.in_question => self.list("lowerLetter", "%1.", start, at.indent, ""),
            Some(start) => self.list("decimal", "%1.", start, at.indent, ""),
        };
        let entry = |item: &Vec<Block>| {
            let mut first = Paragraph::new(at);
            first.list = Some(list);
            self.blocks(item, at, Some(first))
        };
        items.iter().map(entry).collect()
    }

    fn listing(&mut self, numbered: bool, lines: &[Vec<Inline>], at: At) -> String {
        let line = |(line, number): (&Vec<Inline>, usize)| {
            let number = if numbered {
                format!("{number:>2}  ")
            } else {
                String::new()
            };
            run(&number, at.look) + &self.inlines(line, at.look)
        };
        let lines: Vec<String> = lines.iter().zip(1..).map(line).collect();
        Paragraph::new(At {
            style: "Listing",
            indent: at.indent + 140,
            align: "",
            ..at
        })
        .with(&lines.join(BREAK))
    }

    fn question(&mut self, question: &Question, at: At) -> String {
        let step = self.step();
        let at = At {
            indent: step,
            keep: true,
            in_question: true,
            ..at
        };
        let mut first = Paragraph::new(At {
            style: "Question",
            ..at
        });
        first.list = Some(1);
        if let Some(points) = question.points {
            first.lead = run(
                &format!("({}) ", points.in_words(&self.phrases)),
                at.look.italic(),
            );
        }
        let mut xml = self.blocks(&question.prompt, at, Some(first));
        let inner = At {
            indent: at.indent + step * 3 / 2,
            ..at
        };
        for (choice, letter) in question.choices.iter().zip(('a'..='z').cycle()) {
            let mark = match (question.several, choice.is_correct()) {
                (true, true) => run("■", at.look.answer()),
                (false, true) => run("●", at.look.answer()),
                (true, false) => run("□", at.look),
                (false, false) => run("○", at.look),
            };
            let mut first = Paragraph::new(inner);
            first.lead = mark + &run(&format!("  {letter}."), at.look) + TAB;
            first.hanging = step * 3 / 2;
            xml += &self.blocks(&choice.content, inner, Some(first));
            xml += &self.blocks(
                choice.feedback.get(),
                At {
                    style: "Caption",
                    look: at.look.answer(),
                    ..inner
                },
                None,
            );
        }
        let at = At { keep: false, ..at };
        let in_ink = At {
            style: "Caption",
            look: at.look.answer(),
            ..at
        };
        if question.lines == 0 {
            xml += &self.blocks(question.scheme.get(), in_ink, None);
            // Ends the chain of paragraphs that stay together.
            return xml + &Paragraph::new(At { style: "Gap", ..at }).with("");
        }
        let mut frame = WordTable::across("Answer", 1, at);
        frame.height = (question.lines * WRITING_LINE).min(self.page_height * 9 / 10);
        let answer = self.blocks(
            question.answer.get(),
            At {
                look: at.look.answer(),
                ..frame.inside(0)
            },
            None,
        );
        let scheme = At {
            style: in_ink.style,
            look: in_ink.look,
            ..frame.inside(0)
        };
        let scheme = self.blocks(question.scheme.get(), scheme, None);
        xml + &frame.with(vec![answer + &scheme])
    }

    fn stop(&mut self, stop: &Stop, at: At) -> String {
        let frame = WordTable::across("Stop", 1, at);
        let inside = frame.inside(0);
        let mut content = timed(
            &self.phrases,
            &run(&self.phrases.get("page-stop"), at.look.bold()),
            stop.minutes,
            inside,
        );
        content += &self.blocks(&stop.blocks, inside, None);
        if !stop.extra.is_empty() {
            let mut first = Paragraph::new(inside);
            first.lead = run(
                &format!("{} ", self.phrases.get("page-finished-early")),
                at.look.italic(),
            );
            content += &self.blocks(&stop.extra, inside, Some(first));
        }
        frame.with(vec![content])
    }
}

/// After a full page, the empty paragraph that follows a table would have a page to itself.
fn drop_last_gap(xml: &mut String) {
    if let Some(start) = xml.rfind("<w:p><w:pPr><w:pStyle w:val=\"Gap\"/>")
        && xml[start..].matches("</w:p>").count() == 1
        && xml.ends_with("</w:p>")
    {
        xml.truncate(start);
    }
}

/// A title, with its minutes at the right.
fn timed(phrases: &Phrases, title: &str, minutes: Option<u32>, at: At) -> String {
    let time = minutes.map(|minutes| {
        TAB.to_owned()
            + &run(
                &format!("{minutes} {}", phrases.get("page-minutes")),
                Look::default().italic(),
            )
    });
    Paragraph::new(at)
        .tab("right", at.width, "none")
        .with(&format!("{title}{}", time.unwrap_or_default()))
}
