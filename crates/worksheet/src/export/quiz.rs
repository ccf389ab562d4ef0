//! A [`Bank`] as Moodle XML, or as a QTI 1.2 package in the dialect that Canvas reads.

use std::collections::BTreeMap;
use std::sync::Arc;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde::Serialize;
use serde_json::{Value, json};
use tera::{Context, Tera};

use super::bank::{Bank, Item, Response, SHARES_LIMIT};
use super::bitmaps::Bitmaps;
use super::gaps::GapForm;
use super::marking::Marking;
use crate::model::{Block, Inline};
use crate::picture::Picture;
use crate::points::Points;
use crate::walk::{NodeMut, pictures, walk_mut};
use crate::{words, xml};
use hanoi_lab_core::phrases::Phrases;
use hanoi_lab_core::view::escape;
use hanoi_lab_core::{Error, Result};
use hanoi_lab_files::digest;

/// Stand for the double brackets round a menu's answer, until the text's own have been escaped.
const MENU_START: &str = "\u{FDE0}";
const MENU_END: &str = "\u{FDE1}";

pub fn moodle(bank: &Bank) -> Result<Vec<u8>> {
    let mut quiz = Quiz::new(System::Moodle, &bank.phrases)?;
    let mut context = quiz.context(bank)?;
    let encoded =
        |(name, picture): (_, &Arc<Picture>)| (name, BASE64_STANDARD.encode(&picture.bytes));
    context.insert(
        "files",
        &quiz.files.iter().map(encoded).collect::<BTreeMap<_, _>>(),
    );
    quiz.render("moodle.xml", &context).map(String::into_bytes)
}

pub fn qti(bank: &Bank) -> Result<Vec<u8>> {
    let mut quiz = Quiz::new(System::Canvas, &bank.phrases)?;
    let mut context = quiz.context(bank)?;
    // Canvas takes two packages with one ID for the same quiz.
    let codes = bank
        .questions
        .values()
        .flatten()
        .map(|item| item.code.as_str());
    let contents = codes.fold(bank.title.clone(), |all, code| all + code);
    let id = format!("g{}", digest::name(contents, 16));
    context.insert("id", &id);
    context.insert("files", &quiz.files.keys().collect::<Vec<_>>());
    let manifest = quiz.render("imsmanifest.xml", &context)?;
    let items = quiz.render("qti.xml", &context)?;
    let mut files = vec![
        ("imsmanifest.xml".to_owned(), manifest.as_bytes()),
        (format!("{id}/{id}.xml"), items.as_bytes()),
    ];
    files.extend(
        quiz.files
            .iter()
            .map(|(name, picture)| (format!("images/{name}"), &picture.bytes[..])),
    );
    xml::package(&files, "")
}

#[derive(Clone, Copy, PartialEq)]
enum System {
    Moodle,
    Canvas,
}

struct Quiz {
    system: System,
    tera: Tera,
    /// HTML, in place of a blank that a machine cannot mark.
    unmarked: String,
    bitmaps: Bitmaps,
    /// Every picture used so far.
    files: BTreeMap<String, Arc<Picture>>,
}

/// A piece of HTML, with the names of the pictures in it.
#[derive(Serialize)]
struct Fragment {
    html: String,
    files: Vec<String>,
}

impl Quiz {
    fn new(system: System, phrases: &Phrases) -> Result<Self> {
        let mut tera = Tera::new();
        words::register(&mut tera, phrases);
        let templates = [
            ("fragment.html", include_str!("fragment.html")),
            ("moodle.xml", include_str!("moodle.xml")),
            ("qti.xml", include_str!("qti.xml")),
            ("imsmanifest.xml", include_str!("imsmanifest.xml")),
        ];
        tera.add_raw_templates(templates).map_err(failed)?;
        Ok(Self {
            system,
            tera,
            unmarked: format!("<em>{}</em>", escape(&phrases.get("class-not-marked"))),
            bitmaps: Bitmaps::default(),
            files: BTreeMap::new(),
        })
    }

    fn render(&self, name: &str, context: &Context) -> Result<String> {
        let mut text = self.tera.render(name, context).map_err(failed)?;
        text.retain(xml::is_allowed);
        Ok(text)
    }

    fn context(&mut self, bank: &Bank) -> Result<Context> {
        let mut questions = Vec::new();
        for (number, items) in &bank.questions {
            let items = items.iter().map(|item| self.item(item));
            questions.push(json!({"number": number, "items": items.collect::<Result<Vec<_>>>()?}));
        }
        let mut context = Context::new();
        context.insert("title", &bank.title);
        // In the path of a category, Moodle reads two slashes as one that divides nothing.
        context.insert("category", &bank.title.replace('/', "//"));
        context.insert("questions", &questions);
        Ok(context)
    }

    fn item(&mut self, item: &Item) -> Result<Value> {
        let mut prompt = item.prompt.clone();
        let response = match &item.response {
            Response::Choice { choices, several } => {
                let right = choices.iter().filter(|choice| choice.is_correct()).count();
                let mut all = Vec::new();
                for choice in choices {
                    // Wrong choices cancel right ones, or ticking them all would earn full marks.
                    let share = match (choice.is_correct(), several) {
                        (true, _) => 100.0 / right as f64,
                        (false, true) => -100.0 / (choices.len() - right).min(SHARES_LIMIT) as f64,
                        (false, false) => 0.0,
                    };
                    all.push(json!({
                        "text": self.fragment(choice.content.clone())?,
                        "feedback": self.fragment(choice.feedback.get().clone())?,
                        "correct": choice.is_correct(),
                        "share": decimal(share, 5),
                    }));
                }
                json!({"kind": "choice", "several": several, "choices": all})
            }
            Response::Typed(marking) => self.marking(marking),
            Response::Blanks(blanks) => {
                let form = item.gap_form().filter(|_| self.system == System::Moodle);
                self.blanks(&mut prompt, blanks, form.as_ref())
            }
        };
        let mut text = self.fragment([item.context.clone(), prompt].concat())?;
        if text.html.contains(MENU_START) {
            let escaped = text.html.replace("[[", "[&#91;");
            text.html = escaped.replace(MENU_START, "[[").replace(MENU_END, "]]");
        }
        Ok(json!({
            "code": item.code,
            "points": item.points.unwrap_or(Points::ONE),
            "text": text,
            "feedback": self.fragment(item.feedback.clone())?,
            "response": response,
        }))
    }

    /// Turns the blanks of `prompt` into fields, and gives their marking. Canvas has no `form`.
    fn blanks(
        &self,
        prompt: &mut [Block],
        blanks: &[Option<Marking>],
        form: Option<&GapForm>,
    ) -> Value {
        let marked: Vec<&Marking> = blanks.iter().flatten().collect();
        let field = |(index, marking): (usize, &&Marking)| match form {
            None => format!("[blank{}]", index + 1),
            Some(GapForm::Typed(weights)) => self.embedded(marking, weights[index]),
            Some(GapForm::Unweighted) => self.embedded(marking, 1),
            Some(GapForm::Menus { answers, .. }) => {
                format!("{MENU_START}{}{MENU_END}", answers[index] + 1)
            }
            // Moodle puts the one field in place of the underscores.
            Some(GapForm::Single) => "______".to_owned(),
        };
        let mut fields = marked.iter().enumerate().map(field);
        let mut is_marked = blanks.iter().map(Option::is_some);
        walk_mut(prompt, &mut |node| {
            if let NodeMut::Inline(Inline::Blank(blank)) = node {
                let field = (is_marked.next() == Some(true))
                    .then(|| fields.next())
                    .flatten();
                blank.width = 0;
                *blank.answer.get_mut() =
                    vec![Inline::text(field.as_ref().unwrap_or(&self.unmarked))];
            }
        });
        match form {
            Some(GapForm::Single) => self.marking(marked[0]),
            Some(GapForm::Menus { options, .. }) => json!({"kind": "menus", "options": options}),
            _ => {
                let share = decimal(100.0 / marked.len() as f64, 2);
                json!({"kind": "blanks", "blanks": marked, "share": share})
            }
        }
    }

    fn marking(&self, marking: &Marking) -> Value {
        match marking {
            Marking::Number { .. } => json!(marking),
            Marking::Text { accepted } => json!(Marking::Text {
                accepted: accepted.iter().map(|text| self.literal(text)).collect(),
            }),
        }
    }

    /// To Moodle, a bare star in an answer stands for anything.
    fn literal(&self, answer: &str) -> String {
        match self.system {
            System::Moodle => answer.replace('*', "\\*"),
            System::Canvas => answer.to_owned(),
        }
    }

    /// A field of Moodle's embedded answers.
    fn embedded(&self, marking: &Marking, weight: u32) -> String {
        match marking {
            Marking::Number {
                value, tolerance, ..
            } => {
                format!("{{{weight}:NUMERICAL:={value}:{tolerance}}}")
            }
            Marking::Text { accepted } => {
                // Moodle decodes entities only after it has split the field at its own marks.
                let entity = |c: char| match c {
                    '{' | '}' | '#' | '~' | '\\' | '&' | '<' | '>' => {
                        format!("&#{};", u32::from(c))
                    }
                    _ => c.to_string(),
                };
                let encoded =
                    |text: &String| self.literal(text).chars().map(entity).collect::<String>();
                let all: Vec<String> = accepted.iter().map(encoded).collect();
                format!("{{{weight}:SHORTANSWER:={}}}", all.join("~="))
            }
        }
    }

    fn fragment(&mut self, mut blocks: Vec<Block>) -> Result<Fragment> {
        let mut sources = BTreeMap::new();
        let mut files = Vec::new();
        let folder = if self.system == System::Moodle {
            "@@PLUGINFILE@@"
        } else {
            "images"
        };
        for picture in pictures(&blocks) {
            let bitmap = self.bitmaps.of(&picture)?;
            if sources
                .insert(picture.name.clone(), format!("{folder}/{}", bitmap.name))
                .is_none()
            {
                files.push(bitmap.name.clone());
            }
            self.files.insert(bitmap.name.clone(), bitmap);
        }
        // Canvas draws a formula from its address, which it decodes twice.
        let mut equations = BTreeMap::new();
        walk_mut(&mut blocks, &mut |node| {
            if let NodeMut::Inline(Inline::Math(math)) | NodeMut::Block(Block::Equation(math)) =
                node
            {
                equations.insert(math.tex.clone(), percent_encode(&percent_encode(&math.tex)));
            }
        });
        let mut context = Context::new();
        context.insert("items", &blocks);
        let canvas = self.system == System::Canvas;
        context.insert(
            "at",
            &json!({"pictures": sources, "canvas": canvas, "equations": equations}),
        );
        let html = self.render("fragment.html", &context)?.trim().to_owned();
        Ok(Fragment { html, files })
    }
}

/// `number` to at most `places` decimal places, of which there must be one.
fn decimal(number: f64, places: usize) -> String {
    let text = format!("{number:.places$}");
    text.trim_end_matches('0').trim_end_matches('.').to_owned()
}

fn percent_encode(text: &str) -> String {
    let byte = |byte: u8| match byte {
        b'0'..=b'9' | b'A'..=b'Z' | b'a'..=b'z' => char::from(byte).to_string(),
        _ => format!("%{byte:02X}"),
    };
    text.bytes().map(byte).collect()
}

fn failed(error: tera::Error) -> Error {
    Error::new(format!("cannot make the quiz: {error}"))
}
