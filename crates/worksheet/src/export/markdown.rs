//! A document as one Markdown file: CommonMark with tables, task lists and `$maths$`.

use std::collections::BTreeMap;

use super::bitmaps::Bitmaps;
use crate::document::Document;
use crate::model::{Align, Block, Cell, Figure, Inline, Question, Table, plain};
use hanoi_lab_core::Result;
use hanoi_lab_core::phrases::Phrases;
use hanoi_lab_files::seal;

pub fn markdown(document: &Document, bitmaps: &Bitmaps) -> Result<Vec<u8>> {
    let data = document.data();
    let phrases = document.phrases();
    let mut parts = vec![format!("# {}", escape(&data.full_title))];
    if let Some(course) = data.course {
        let logo = course.logo.iter().map(figure);
        let words = [escape(&course.name), escape(&course.date)];
        parts.push(joined(logo.chain(words), " · "));
    }
    let strip = [data.subtitle, data.name, &data.version].map(escape);
    parts.push(joined(strip, " · "));
    if let Some(quiz) = &data.quiz {
        let letter =
            (quiz.letter).map(|letter| format!("**{} {letter}**", word(phrases, "page-version")));
        let score = format!(
            "{}: {} / {}",
            word(phrases, "page-score"),
            gap(6),
            quiz.total
        );
        parts.push(joined(
            letter.into_iter().chain([quiz.summary.clone(), score]),
            " · ",
        ));
    }
    let fields = data.fields.iter().map(|field| {
        let value = if field.value.is_empty() {
            gap(24)
        } else {
            escape(field.value)
        };
        let duty = if field.duty.is_empty() {
            String::new()
        } else {
            format!(" ({})", escape(&field.duty))
        };
        format!("- **{}**{duty}: {value}", escape(&field.label))
    });
    parts.push(joined(fields, "\n"));
    parts.push(blocks(phrases, data.blocks));
    // The pictures stand at the foot, where they are out of an editor's way.
    let mut definitions = BTreeMap::new();
    for picture in data.pictures() {
        if parts.iter().any(|part| part.contains(&picture.name)) {
            definitions.insert(picture.name.clone(), bitmaps.of(&picture)?.data_url());
        }
    }
    let label = |(name, url)| format!("[{name}]: {url}");
    parts.push(joined(definitions.into_iter().map(label), "\n"));
    let text = joined(parts, "\n\n") + "\n\n";
    Ok([text.as_bytes(), seal::of(text.as_bytes()).as_bytes()].concat())
}

fn word(phrases: &Phrases, id: &str) -> String {
    escape(&phrases.get(id))
}

fn joined(parts: impl IntoIterator<Item = String>, between: &str) -> String {
    let parts: Vec<String> = parts.into_iter().filter(|part| !part.is_empty()).collect();
    parts.join(between)
}

fn blocks(phrases: &Phrases, items: &[Block]) -> String {
    joined(items.iter().map(|item| block(phrases, item)), "\n\n")
}

fn block(phrases: &Phrases, item: &Block) -> String {
    match item {
        Block::Heading {
            level,
            content,
            minutes,
        } => {
            format!(
                "{} {}{}",
                "#".repeat((*level).into()),
                inlines(content),
                time(phrases, *minutes)
            )
        }
        Block::Paragraph { content } => inlines(content),
        Block::Equation(math) => format!("$$\n{}\n$$", one_line(&math.tex)),
        Block::List { start, items } => {
            let item = |(item, index): (&Vec<Block>, u64)| match start {
                Some(start) => hanging(&format!("{}. ", start + index), &blocks(phrases, item)),
                None => hanging("- ", &blocks(phrases, item)),
            };
            joined(items.iter().zip(0..).map(item), "\n")
        }
        Block::Quote { blocks: quote } => quoted(&blocks(phrases, quote)),
        Block::Listing {
            language,
            numbered,
            lines,
        } => listing(language, *numbered, lines),
        Block::Table(table) => tabular(phrases, table),
        Block::Figures { figures } => joined(figures.iter().map(figure), "\n\n"),
        Block::Rule => "---".into(),
        Block::PageBreak | Block::Space { .. } | Block::Note { .. } => String::new(),
        Block::Callout {
            title,
            blocks: body,
        } => quoted(&with_lead(phrases, &bold(&inlines(title)), body)),
        Block::Grid { cut, cells, .. } => joined(
            cells.iter().map(|cell| blocks(phrases, cell)),
            if *cut { "\n\n---\n\n" } else { "\n\n" },
        ),
        Block::Model(model) => {
            let title = inlines(&model.heading(phrases));
            format!(
                "## {title}{}\n\n{}\n\n---",
                time(phrases, model.minutes),
                blocks(phrases, &model.blocks)
            )
        }
        Block::Question(item) => question(phrases, item),
        Block::Stop(stop) => {
            let title = format!(
                "**{}**{}",
                word(phrases, "page-stop"),
                time(phrases, stop.minutes)
            );
            let extra = (!stop.extra.is_empty()).then(|| {
                with_lead(
                    phrases,
                    &format!("*{}*", word(phrases, "page-finished-early")),
                    &stop.extra,
                )
            });
            quoted(&joined(
                [
                    title,
                    blocks(phrases, &stop.blocks),
                    extra.unwrap_or_default(),
                ],
                "\n\n",
            ))
        }
    }
}

/// The number is text, since a reader would count a list from 1 again after each model.
fn question(phrases: &Phrases, item: &Question) -> String {
    let points = item
        .points
        .map(|points| format!(" *{}*", escape(&format!("({})", points.in_words(phrases)))));
    let number = format!("**{}.**{}", item.number, points.unwrap_or_default());
    let choices = item
        .choices
        .iter()
        .zip(('a'..='z').cycle())
        .map(|(choice, letter)| {
            let mark = format!(
                "[{}] {letter}.",
                if choice.is_correct() { 'x' } else { ' ' }
            );
            let feedback = quoted(&blocks(phrases, choice.feedback.get()));
            hanging(
                "- ",
                &joined([with_lead(phrases, &mark, &choice.content), feedback], "\n"),
            )
        });
    let lead = format!("*{}*", word(phrases, "page-answer"));
    let answer = (item.lines > 0).then(|| quoted(&with_lead(phrases, &lead, item.answer.get())));
    joined(
        [
            with_lead(phrases, &number, &item.prompt),
            joined(choices, "\n"),
            answer.unwrap_or_default(),
            blocks(phrases, item.scheme.get()),
        ],
        "\n\n",
    )
}

/// `lead` joins the first paragraph, or stands in for one.
fn with_lead(phrases: &Phrases, lead: &str, items: &[Block]) -> String {
    let joins = matches!(items.first(), Some(Block::Paragraph { .. }));
    joined(
        [lead.to_owned(), blocks(phrases, items)],
        if joins { " " } else { "\n\n" },
    )
}

fn hanging(mark: &str, text: &str) -> String {
    let text = text.replace('\n', &format!("\n{}", " ".repeat(mark.len())));
    let lines: Vec<&str> = text.lines().map(str::trim_end).collect();
    format!("{mark}{}", lines.join("\n"))
}

fn quoted(text: &str) -> String {
    joined(
        text.lines()
            .map(|line| format!("> {line}").trim_end().to_owned()),
        "\n",
    )
}

fn time(phrases: &Phrases, minutes: Option<u32>) -> String {
    minutes
        .map(|minutes| format!(" ({minutes} {})", word(phrases, "page-minutes")))
        .unwrap_or_default()
}

fn figure(item: &Figure) -> String {
    let (picture, alt) = item.shown();
    let image = format!("![{}][{}]", escape(alt), picture.name);
    joined([image, inlines(&item.caption)], "\\\n")
}

fn listing(language: &str, numbered: bool, lines: &[Vec<Inline>]) -> String {
    let piece = |inline: &Inline| match inline {
        Inline::Blank(blank) if blank.answer.get().is_empty() => "_".repeat(blank.width),
        Inline::Blank(blank) => plain(blank.answer.get()),
        other => plain(std::slice::from_ref(other)),
    };
    let mut text = String::new();
    for (line, number) in lines.iter().zip(1..) {
        if numbered {
            text += &format!("{number:>2}  ");
        }
        text.extend(line.iter().map(piece));
        text.push('\n');
    }
    let fence = backticks(&text, 3);
    format!("{fence}{}\n{text}{fence}", language.replace('`', ""))
}

fn tabular(phrases: &Phrases, table: &Table) -> String {
    let cell = |cell: &Cell| {
        let part = |item: &Block| match item {
            Block::Equation(math) => format!("${}$", one_line(&math.tex)),
            Block::Listing { lines, .. } => joined(lines.iter().map(|line| inlines(line)), "\n"),
            other => block(phrases, other),
        };
        let text = joined(cell.iter().map(part), "\n").replace("\\\n", "\n");
        text.replace('\n', "<br>").replace('|', "\\|")
    };
    let row = |cells: Vec<String>| format!("| {} |", cells.join(" | "));
    let mut header: Vec<String> = table.header.iter().map(cell).collect();
    header.resize(table.align.len(), String::new());
    let rule = table.align.iter().map(|side| match side {
        Align::Left => "---".to_owned(),
        Align::Center => ":-:".to_owned(),
        Align::Right => "--:".to_owned(),
    });
    let body = table
        .rows
        .iter()
        .map(|cells| row(cells.iter().map(cell).collect()));
    joined(
        [row(header), row(rule.collect())].into_iter().chain(body),
        "\n",
    )
}

fn inlines(items: &[Inline]) -> String {
    let inline = |item: &Inline| match item {
        Inline::Text { text } => escape(text),
        Inline::Code { text } => {
            let fence = backticks(text, 1);
            let pad = if text.starts_with(['`', ' ']) || text.ends_with('`') {
                " "
            } else {
                ""
            };
            format!("{fence}{pad}{text}{pad}{fence}")
        }
        Inline::Math(math) => format!("${}$", one_line(&math.tex)),
        Inline::Emphasis { content } => marked("*", &inlines(content)),
        Inline::Strong { content } => bold(&inlines(content)),
        Inline::Link { url, content } => {
            let url = url
                .replace('<', "%3C")
                .replace('>', "%3E")
                .replace('\\', "%5C");
            format!("[{}](<{url}>)", inlines(content))
        }
        Inline::Break => "\\\n".into(),
        Inline::Blank(blank) if blank.answer.get().is_empty() => gap(blank.width),
        Inline::Blank(blank) => format!("<ins>{}</ins>", inlines(blank.answer.get())),
    };
    items.iter().map(inline).collect()
}

fn bold(text: &str) -> String {
    marked("**", text)
}

/// A mark with a space on its inner side would stay as it is.
fn marked(mark: &str, text: &str) -> String {
    match text.trim() {
        "" => text.to_owned(),
        inner => text.replacen(inner, &format!("{mark}{inner}{mark}"), 1),
    }
}

fn gap(width: usize) -> String {
    "\\_".repeat(width.max(4))
}

fn one_line(tex: &str) -> String {
    tex.replace('\n', " ")
}

/// A run of at least `least` backticks, longer than any in `text`.
fn backticks(text: &str, least: usize) -> String {
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    "`".repeat(least.max(longest + 1))
}

fn escape(text: &str) -> String {
    let digits = text.len() - text.trim_start_matches(|c: char| c.is_ascii_digit()).len();
    let mut escaped = String::new();
    for (at, c) in text.char_indices() {
        let opens_block =
            at == 0 && "-+=>".contains(c) || at == digits && at > 0 && ".)".contains(c);
        if opens_block || "\\`*_[]<$&~#".contains(c) {
            escaped.push('\\');
        }
        escaped.push(if c == '\n' { ' ' } else { c });
    }
    escaped
}
