//! The settings between the `+++` lines at the top of an activity.

use serde::{Deserialize, Serialize};

use crate::source::{Origin, Sources, Span};
use hanoi_lab_core::{Error, Result};

/// The version of the activity format that this release reads.
const FORMAT: u32 = 1;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Front {
    #[serde(rename = "format")]
    _format: Option<u32>,
    pub title: String,
    #[serde(default)]
    pub subtitle: String,
    #[serde(default)]
    pub kind: Kind,
    /// A tag such as `en` or `en-GB`.
    #[serde(default = "english")]
    pub language: String,
    /// The length of the class.
    pub minutes: Option<u32>,
    /// The companion notebook.
    pub notebook: Option<String>,
    /// Where a built-in activity stands in the list.
    pub order: Option<u32>,
    #[serde(default)]
    pub objectives: Vec<String>,
    #[serde(default)]
    pub process_skills: Vec<String>,
    #[serde(default)]
    pub prerequisites: Vec<String>,
    #[serde(default)]
    pub materials: Vec<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    /// Guided inquiry for a team, with lines for the four roles.
    #[default]
    Activity,
    /// For one student.
    Homework,
    /// For one student.
    Quiz,
    /// Something to read or cut out, with no names and no key unless it asks questions.
    Handout,
}

fn english() -> String {
    "en".into()
}

pub(super) fn is_english(language: &str) -> bool {
    (language.split('-').next()).is_some_and(|main| main.eq_ignore_ascii_case("en"))
}

pub(super) fn is_language_tag(text: &str) -> bool {
    let letters = |part: &str, most| {
        (2..=most).contains(&part.len()) && part.bytes().all(|b| b.is_ascii_alphabetic())
    };
    let (language, region) = text.split_once('-').unwrap_or((text, "GB"));
    letters(language, 3) && letters(region, 2)
}

impl Front {
    /// Reads the settings of the first source, and says how many lines they take up.
    pub(super) fn read(sources: &Sources) -> Result<(Self, usize)> {
        let fail =
            |line, cause: &str, hint: &str| sources.error(Origin { file: 0, line }, cause, hint);
        let lines: Vec<&str> = sources.0[0].text.lines().collect();
        let is_fence = |line: &&str| line.trim() == "+++";
        let open = lines.iter().position(|line| !line.trim().is_empty());
        let Some(open) = open.filter(|&open| is_fence(&lines[open])) else {
            return Err(fail(
                open.unwrap_or(0) + 1,
                "an activity starts with its settings, between two lines of `+++`",
                "begin with the three lines `+++`, `title = \"My activity\"` and `+++`",
            ));
        };
        let Some(length) = lines[open + 1..].iter().position(is_fence) else {
            let hint = "add a line `+++` after the last setting";
            return Err(fail(open + 1, "the settings are never closed", hint));
        };
        let toml = lines[open + 1..][..length].join("\n");
        let setting = |name: &str| {
            let found = lines
                .iter()
                .position(|line| line.trim_start().starts_with(name));
            found.unwrap_or(open) + 1
        };
        // A later format may have settings that this release would only call unknown.
        let table = toml.parse::<toml::Table>().unwrap_or_default();
        let format = table.get("format").and_then(toml::Value::as_integer);
        if let Some(format) = format.filter(|&format| format != i64::from(FORMAT)) {
            let cause = format!("this is format {format}, and this release reads format {FORMAT}");
            return Err(fail(setting("format"), &cause, "update Hanoi Lab"));
        }
        let front: Self = toml::from_str(&toml).map_err(|error| {
            let hint = "settings are TOML, as in `title = \"Loops\"`, with straight quotes; \
                        put text that has backslashes in 'single quotes'";
            let start: usize = lines[..=open].iter().map(|line| line.len() + 1).sum();
            let within = error.span().unwrap_or_default();
            let bytes = start + within.start..start + within.end;
            let error = Error::new(error.message().trim().replace('\n', "; ")).with_hint(hint);
            sources.locate_span(&Span { file: 0, bytes }, error)
        })?;
        if front.title.trim().is_empty() {
            return Err(fail(setting("title"), "the title is empty", "give it one"));
        }
        if !is_language_tag(&front.language) {
            let cause = format!("`{}` is not a language tag", front.language);
            return Err(fail(
                setting("language"),
                &cause,
                "write one such as `en` or `pt-BR`",
            ));
        }
        Ok((front, open + length + 2))
    }
}
