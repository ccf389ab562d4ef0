//! A document as one self-contained page, laid out by `templates/page.html`.

use std::collections::BTreeMap;

use tera::{Context, ErrorKind, Kwargs, State, Tera};

use crate::document::{Data, Document};
use crate::source::{Source, source_line};
use crate::templates::{FIX_TEMPLATE, Templates};
use crate::words;
use hanoi_lab_core::phrases::Phrases;
use hanoi_lab_core::{Error, Result};

/// The HTML templates, parsed once and shared between threads.
pub struct Html {
    tera: Tera,
    /// By the name that Tera knows.
    sources: BTreeMap<String, Source>,
}

impl Html {
    pub fn new(templates: &Templates) -> Result<Self> {
        let is_web = |name: &str| {
            [".html", ".css", ".js"]
                .iter()
                .any(|end| name.ends_with(end))
        };
        let mut tera = Tera::new();
        words::register(&mut tera, Phrases::english());
        tera.register_filter("css", css);
        let images = templates.images();
        tera.register_function("image", move |args: Kwargs, _: &State| {
            let found = images.get(args.must_get("path")?);
            found
                .map(|picture| picture.data_url())
                .map_err(|error| tera::Error::message(error.summary()))
        });
        let mut sources = BTreeMap::new();
        for (name, template) in templates.iter().filter(|(name, _)| is_web(name)) {
            match name {
                // Kept out of Tera, to which a style such as `{#id` would open a comment.
                "page.css" => tera.global_context().insert("style", &template.text),
                "page.js" => tera.global_context().insert("script", &template.text),
                _ => {
                    let source = Source {
                        name: templates.display(name),
                        text: template.text.clone(),
                    };
                    sources.insert(name.to_owned(), source);
                }
            }
        }
        let added =
            tera.add_raw_templates(sources.iter().map(|(name, source)| (name, &source.text)));
        added.map_err(|error| explain(&sources, &error))?;
        Ok(Self { tera, sources })
    }

    pub fn page(&self, document: &Document) -> Result<String> {
        let data = document.data();
        let mut context = Context::new();
        context.insert("document", &data);
        context.insert("pictures", &data_urls(&data));
        let messages = words::group(document.phrases(), "screen");
        context.insert("messages", &serde_json::json!(messages).to_string());
        let mut tera = self.tera.clone();
        words::register(&mut tera, document.phrases());
        let page = tera.render("page.html", &context);
        page.map_err(|error| explain(&self.sources, &error))
    }
}

/// Text for a string in a style sheet, where HTML's escapes mean nothing.
fn css(text: &str, _: Kwargs, _: &State) -> String {
    let character = |c: char| match c.is_alphanumeric() || " -".contains(c) {
        true => c.to_string(),
        false => format!("\\{:06x} ", u32::from(c)),
    };
    text.chars().map(character).collect()
}

fn data_urls(data: &Data) -> BTreeMap<String, String> {
    let pictures = data.pictures().into_iter();
    pictures
        .map(|picture| (picture.name.clone(), picture.data_url()))
        .collect()
}

fn explain(sources: &BTreeMap<String, Source>, error: &tera::Error) -> Error {
    let error = if let ErrorKind::SyntaxError(report) | ErrorKind::RenderingError(report) =
        error.kind()
        && let Some(Source { name, text }) = sources.get(report.filename())
    {
        Error::new(report.message()).on_line(source_line(name, text, report.span().range.clone()))
    } else {
        Error::new(format!("cannot use the HTML templates:\n{error}"))
    };
    error.with_hint(FIX_TEMPLATE)
}
