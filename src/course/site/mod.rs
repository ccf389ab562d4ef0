//! The course as a static site. docs/site.md describes it, and docs/architecture.md its parts.

mod engine;
mod folder;
mod lesson_page;
mod markdown;
mod pages;
mod plan;
mod serve;

pub(crate) use folder::{check_folder, write};
pub(crate) use markdown::to_html;
pub(crate) use serve::Preview;

use std::collections::BTreeMap;

use include_dir::{Dir, include_dir};
use serde_json::json;

use super::lesson::{Form, Lesson};
use super::medium::Medium;
use super::parse;
use crate::trace::Language;
use crate::{Result, digest};
use pages::Layout;
use plan::Plan;

static WEB: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/course/site/web");

/// These end in `.txt`, because a host may run a `.py` file or refuse to send it.
pub(crate) const PYTHON: [(&str, &str); 2] = [
    ("runner.txt", include_str!("assets/runner.py")),
    (
        "tracer.txt",
        include_str!("../../programs/adapters/tracer.py"),
    ),
];

/// The contents of some files, by their paths with `/` between folders.
pub(crate) type Files = BTreeMap<String, Vec<u8>>;

/// What takes tools to make.
pub(crate) struct Parts {
    /// [`Site::engine_source`], compiled and compressed.
    pub engine: Vec<u8>,
    /// Python, the editor and the font.
    pub packages: Files,
}

/// The students' edition of an activity.
pub(crate) struct Sheet {
    pub name: String,
    pub title: String,
    /// The name of the lesson that it goes with.
    pub lesson: Option<String>,
    pub html: Vec<u8>,
    pub pdf: Vec<u8>,
}

pub(crate) struct Site {
    lessons: Vec<Plan>,
    sheets: Vec<Sheet>,
    /// The language in which the stepper shows a solver.
    code: Language,
}

impl Lesson {
    /// The same lesson as the site has it.
    pub fn on_page(&self) -> Result<Self> {
        parse::lesson_for(&self.source, Form::Student, Medium::Page)
    }
}

/// The crate that holds the checks of these lessons, which are as the site has them.
pub(crate) fn engine_source(lessons: Vec<Lesson>) -> Result<Files> {
    let plans = lessons.into_iter().map(Plan::new);
    Ok(engine::source(&plans.collect::<Result<Vec<_>>>()?))
}

impl Site {
    pub fn new(lessons: &[Lesson], sheets: Vec<Sheet>, code: Language) -> Result<Self> {
        let plan = |lesson: &Lesson| Plan::new(lesson.on_page()?);
        Ok(Self {
            lessons: lessons.iter().map(plan).collect::<Result<_>>()?,
            sheets,
            code,
        })
    }

    /// A sentence on each part of a lesson that will work only in Jupyter.
    pub fn warnings(&self) -> impl Iterator<Item = &String> {
        self.lessons.iter().flat_map(|plan| &plan.warnings)
    }

    /// The crate that holds the lessons' pictures and checks.
    pub fn engine_source(&self) -> Files {
        engine::source(&self.lessons)
    }

    /// Every file of the site.
    pub fn files(&self, parts: Parts) -> Result<Files> {
        let mut own: Files = (WEB.files())
            .map(|file| (file.path().display().to_string(), file.contents().to_vec()))
            .filter(|(name, _)| !name.ends_with(".d.ts"))
            .collect();
        own.extend(PYTHON.map(|(name, text)| (name.to_owned(), text.into())));
        own.insert("engine.bin".to_owned(), parts.engine);
        let (python, others): (Files, Files) =
            (parts.packages.into_iter()).partition(|(name, _)| name.starts_with("python-"));
        own.extend(others);

        // A folder is named for its contents, so a browser never mixes two editions' files.
        let mut files = Files::new();
        let [assets, python] = [("assets", own), ("python", python)].map(|(name, contents)| {
            let name = format!("{name}-{}", fingerprint(&contents));
            let placed = contents.into_iter();
            files.extend(placed.map(|(file, bytes)| (format!("{name}/{file}"), bytes)));
            name
        });
        let layout = Layout {
            assets: &assets,
            python: &python,
            code: self.code,
            lessons: &self.lessons,
            sheets: &self.sheets,
        };
        files.extend(layout.pages()?);
        for (place, plan) in self.lessons.iter().enumerate() {
            files.extend(lesson_page::files(&layout, place, plan)?);
        }
        for sheet in &self.sheets {
            files.insert(format!("sheets/{}.html", sheet.name), sheet.html.clone());
            files.insert(format!("sheets/{}.pdf", sheet.name), sheet.pdf.clone());
        }
        let list = json!({"edition": fingerprint(&files), "files": Vec::from_iter(files.keys())});
        let script = format!(
            "const SITE = {list};\n{}",
            include_str!("assets/offline.js")
        );
        files.insert("offline.js".to_owned(), script.into_bytes());
        Ok(files)
    }
}

fn fingerprint(files: &Files) -> String {
    digest::fingerprint((files.iter()).flat_map(|(name, bytes)| [name.as_bytes(), bytes]))
}
