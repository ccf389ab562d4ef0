//! A lesson's Markdown as HTML.

use pulldown_cmark::{CodeBlockKind, Event, HeadingLevel, Options, Parser, Tag, TagEnd, html};

use crate::Result;
use crate::trace::Language;
use crate::view::{Colour, colours, escape};
use crate::worksheet::mathml;

pub(super) fn parser(source: &str) -> Parser<'_> {
    let options = Options::ENABLE_MATH | Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH;
    Parser::new_ext(source, options | Options::ENABLE_SMART_PUNCTUATION)
}

pub(crate) fn to_html(source: &str) -> Result<String> {
    let mut events = Vec::new();
    let mut parser = parser(source);
    while let Some(event) = parser.next() {
        events.push(match event {
            Event::InlineMath(tex) => Event::InlineHtml(mathml(&tex, false)?.into()),
            Event::DisplayMath(tex) => Event::InlineHtml(mathml(&tex, true)?.into()),
            Event::Start(Tag::CodeBlock(kind)) => {
                let language = match kind {
                    CodeBlockKind::Fenced(info) => info.parse().ok(),
                    CodeBlockKind::Indented => None,
                };
                let code = text_until(&mut parser, TagEnd::CodeBlock);
                Event::Html(listing(&code, language).into())
            }
            Event::Start(Tag::Heading { level, .. }) if level == HeadingLevel::H1 => {
                let title = text_until(&mut parser, TagEnd::Heading(level));
                Event::Html(heading(&title).into())
            }
            other => other,
        });
    }
    let mut page = String::new();
    html::push_html(&mut page, events.into_iter());
    Ok(page)
}

fn text_until(parser: &mut Parser, end: TagEnd) -> String {
    let inside = parser.take_while(|event| *event != Event::End(end));
    let texts = inside.filter_map(|event| match event {
        Event::Text(text) | Event::Code(text) | Event::InlineMath(text) => Some(text.to_string()),
        _ => None,
    });
    texts.collect()
}

/// The number that a title such as `3. Your solver` begins with, if any, and the rest.
pub(super) fn split_title(title: &str) -> (Option<u32>, &str) {
    let parts = title.split_once(". ");
    let numbered = parts.and_then(|(number, rest)| Some((Some(number.parse().ok()?), rest)));
    numbered.unwrap_or((None, title))
}

fn heading(title: &str) -> String {
    let (number, words) = split_title(title);
    let number = number.map(|number| format!("<span class=\"kicker\">Lesson {number}</span> "));
    format!("<h1>{}{}</h1>\n", number.unwrap_or_default(), escape(words))
}

/// Code to read. It can take the focus, so that a long line can be scrolled by keyboard.
pub(super) fn listing(code: &str, language: Option<Language>) -> String {
    let code = code.trim_end();
    let html = language.map_or_else(|| escape(code), |language| coloured(code, language));
    format!("<pre class=\"listing\" tabindex=\"0\"><code>{html}</code></pre>\n")
}

/// The classes are those that the editor uses.
fn coloured(code: &str, language: Language) -> String {
    let letters: Vec<_> = code.chars().zip(colours(code, language)).collect();
    let span = |run: &[(char, Colour)]| {
        let text = escape(&run.iter().map(|(letter, _)| letter).collect::<String>());
        let class = match run[0].1 {
            Colour::Plain => return text,
            Colour::Keyword => "keyword",
            Colour::Literal => "literal",
            Colour::Comment => "comment",
        };
        format!("<span class=\"tok-{class}\">{text}</span>")
    };
    letters.chunk_by(|a, b| a.1 == b.1).map(span).collect()
}
