//! The course's name, the date and a logo, which one settings file gives to every sheet.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::folder::TEXT_LIMIT;
use crate::model::Figure;
use crate::picture::Picture;
use crate::source::source_line;
use hanoi_lab_core::phrases::Phrases;
use hanoi_lab_core::{Error, Result};
use hanoi_lab_files as files;

const FILE_NAME: &str = "hanoi.toml";
/// The version of this file's format that this release reads.
const FORMAT: i64 = 1;
const LONGEST_TEXT: usize = 120;
/// Every sheet and key of a class holds a copy.
const LOGO_LIMIT: u64 = 1 << 20;
/// The most room that a logo takes, in points.
const LOGO_WIDTH: f64 = 110.0;
const LOGO_HEIGHT: f64 = 32.0;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Settings {
    #[serde(rename = "format")]
    _format: Option<i64>,
    #[serde(default)]
    course: String,
    /// Text, or a date with no quotes.
    date: Option<toml::Value>,
    logo: Option<PathBuf>,
    logo_alt: Option<String>,
}

/// Whatever is left empty is not printed.
#[derive(Default, Serialize)]
pub struct Course {
    pub name: String,
    pub date: String,
    pub logo: Option<Figure>,
    /// The settings file and the logo.
    #[serde(skip)]
    pub files: Vec<PathBuf>,
}

impl Course {
    /// Where the settings are looked for, unless the user names a file: beside the activity, and
    /// then in the current folder.
    pub fn usual_paths(activity: Option<&Path>) -> Vec<PathBuf> {
        let beside = activity.map(|file| file.with_file_name(FILE_NAME));
        beside.into_iter().chain([FILE_NAME.into()]).collect()
    }

    pub fn read(path: &Path, phrases: &Phrases) -> Result<Self> {
        let text = files::read_text(path, TEXT_LIMIT)?;
        let fail = |cause: String, hint: &str| Error::new(cause).at(path.display()).with_hint(hint);
        // A later format may have settings that this release would only call unknown.
        let table = text.parse::<toml::Table>().unwrap_or_default();
        let format = table.get("format").and_then(toml::Value::as_integer);
        if let Some(format) = format.filter(|&format| format != FORMAT) {
            let cause = format!("this is format {format}, and this release reads format {FORMAT}");
            return Err(fail(cause, "update Hanoi Lab"));
        }
        let settings: Settings = toml::from_str(&text).map_err(|error| {
            let name = path.display().to_string();
            Error::new(error.message().trim().replace('\n', "; "))
                .on_line(source_line(&name, &text, error.span().unwrap_or_default()))
                .with_hint("settings are TOML, as in `course = \"CS 101\"`, with straight quotes")
        })?;
        let one_line = |name: &str, text: &str| {
            let words = text.split(|c: char| c.is_whitespace() || c.is_control());
            let line = Vec::from_iter(words.filter(|word| !word.is_empty())).join(" ");
            if line.chars().count() > LONGEST_TEXT {
                let cause = format!("`{name}` has over {LONGEST_TEXT} characters");
                return Err(fail(cause, "shorten it"));
            }
            Ok(line)
        };
        let date = match settings.date {
            None => String::new(),
            Some(toml::Value::String(text)) => one_line("date", &text)?,
            Some(toml::Value::Datetime(date)) => date.to_string(),
            Some(_) => return Err(fail("`date` is not text".into(), "put it in quotes")),
        };
        let logo_path = settings.logo.map(|logo| path.with_file_name("").join(logo));
        let alt = one_line(
            "logo_alt",
            &settings
                .logo_alt
                .unwrap_or_else(|| phrases.get("page-logo")),
        )?;
        let logo = logo_path.as_ref().map(|logo| read_logo(logo, &alt));
        Ok(Self {
            name: one_line("course", &settings.course)?,
            date,
            logo: logo.transpose().map_err(|error| error.at(path.display()))?,
            files: [path.to_owned()].into_iter().chain(logo_path).collect(),
        })
    }

    pub fn is_empty(&self) -> bool {
        self.name.is_empty() && self.date.is_empty() && self.logo.is_none()
    }
}

fn read_logo(path: &Path, alt: &str) -> Result<Figure> {
    let bytes = files::read_bytes(path, LOGO_LIMIT)?;
    let mut image = Picture::decode(&path.display().to_string(), bytes)?;
    let scale = (LOGO_WIDTH / image.width).min(LOGO_HEIGHT / image.height);
    image.width *= scale;
    image.height *= scale;
    Figure::described(image, alt)
}
