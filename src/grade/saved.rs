//! The files that the site and an HTML sheet save. docs/site.md and docs/hand-in.md describe them.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::{Map, Value};

use super::inbox::Upload;
use crate::{Error, Result, files};

const WORK_KIND: &str = "hanoi-lab-work";
const SHEET_FORMAT: &str = "hanoi-lab-answers";

/// A verdict that the student's browser stored is no proof, and is not read.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Saved {
    name: String,
    /// Each box by its lesson and its id.
    pub lessons: BTreeMap<String, BTreeMap<String, SavedBox>>,
    pub sheets: Vec<SavedSheet>,
}

#[derive(Deserialize)]
pub(super) struct SavedBox {
    pub text: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct SavedSheet {
    pub activity: String,
    pub code: String,
    pub recipient: String,
    details: BTreeMap<String, String>,
    pub answers: Map<String, Value>,
}

impl Saved {
    pub fn may_be(path: &str) -> bool {
        let path = path.to_lowercase();
        [".json", ".html", ".htm"]
            .iter()
            .any(|it| path.contains(it))
    }

    /// `None` if the file is of another kind.
    pub fn read(upload: &Upload) -> Option<Result<Self>> {
        let bytes = upload.bytes.as_ref().ok();
        let text = files::decode(bytes.filter(|_| Self::may_be(upload.name()))?);
        if text.trim_start().starts_with('{') && text.contains(WORK_KIND) {
            return Some(parse(&text, "format"));
        }
        // The sheet itself names the format too, in its script.
        let Some((_, rest)) = text.rsplit_once(&format!("id=\"{SHEET_FORMAT}\"")) else {
            return text.contains(SHEET_FORMAT).then(|| {
                let hint = "the student must press \"Download to hand in\"";
                Err(Error::new("it is the sheet itself, with no answers").with_hint(hint))
            });
        };
        let (_, json) = rest.split_once('>').unwrap_or_default();
        Some(
            parse(json.split("</script").next()?, "version").map(|sheet| Self {
                sheets: vec![sheet],
                ..Self::default()
            }),
        )
    }

    /// All that was typed where a name may stand.
    pub fn names(self) -> Vec<String> {
        let sheets = self.sheets.into_iter();
        // A file from the site is one student's, even if it holds a team's sheet.
        match self.name.trim() {
            "" => {
                Vec::from_iter(sheets.flat_map(|it| it.details.into_values().chain([it.recipient])))
            }
            name => vec![name.to_owned()],
        }
    }
}

/// `version` is the key that holds the version of the format.
fn parse<T: for<'j> Deserialize<'j>>(json: &str, version: &str) -> Result<T> {
    let damaged = |cause| Error::new(format!("it is damaged: {cause}"));
    let value: Value = serde_json::from_str(json).map_err(damaged)?;
    if value[version] != 1 {
        return Err(Error::new("it is from a newer Hanoi Lab").with_hint("upgrade, and mark again"));
    }
    T::deserialize(value).map_err(damaged)
}
