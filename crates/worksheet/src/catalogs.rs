//! Finding the catalogs of phrases for an activity's language.

use crate::archive::Revision;
use crate::dialect::Dialect;
use crate::folder::Folder;
use crate::front::{is_english, is_language_tag};
use crate::material::Material;
use crate::source::{source_line, suggest};
use hanoi_lab_core::phrases::{CatalogFault, ENGLISH_CATALOG, Phrases};
use hanoi_lab_core::{Error, Result};

/// A catalog's text, and where it is.
#[derive(Clone)]
struct CatalogFile {
    language: String,
    path: String,
    text: String,
}

/// The catalogs for one language. Each goes over the one before, and all go over English.
pub(super) struct Catalogs {
    language: String,
    built_in: Vec<CatalogFile>,
    /// The teacher's, from beside the activity.
    own: Vec<CatalogFile>,
}

impl Catalogs {
    pub fn find(material: Material, folder: &Folder, language: &str) -> Result<Self> {
        Ok(Self {
            language: language.to_owned(),
            built_in: find(&Folder::BuiltIn(material.exercises), language)?,
            own: match folder {
                Folder::Disk { .. } => find(folder, language)?,
                Folder::BuiltIn(_) => Vec::new(),
            },
        })
    }

    pub fn phrases(&self) -> Result<Phrases> {
        stack(self.built_in.iter().chain(&self.own))
    }

    /// The phrases with which `revision` printed a sheet.
    pub fn phrases_in(
        &self,
        material: Material,
        revision: &Revision,
        dialect: Dialect,
    ) -> Result<Phrases> {
        let earlier = |language| -> Result<Vec<_>> {
            let folders = revision.folders_since(material);
            let found = folders.iter().map(|folder| find(folder, language));
            Ok(found.collect::<Result<Vec<_>>>()?.concat())
        };
        let mut files = earlier("en")?;
        if dialect == Dialect::Current {
            files.extend(
                [
                    self.built_in.clone(),
                    earlier(&self.language)?,
                    self.own.clone(),
                ]
                .concat(),
            );
        }
        stack(files.iter())
    }

    /// Says which of `phrases` are in English, on a sheet in another language.
    pub fn warning(&self, phrases: &Phrases) -> Option<String> {
        const NAMED: usize = 3;
        let language = &self.language;
        if is_english(language) {
            return None;
        }
        let Some(file) = self.own.last().or(self.built_in.last()) else {
            return Some(format!(
                "there is no catalog for `{language}`, so the fixed words are in English. To \
                 translate them, run this in the activity's folder: \
                 hanoi worksheet --copy-catalog {language}.ftl"
            ));
        };
        let missing: Vec<_> = phrases.untranslated().collect();
        let (named, others) = missing.split_at(missing.len().min(NAMED));
        let more = match others.len() {
            0 => String::new(),
            more => format!(" and {more} more"),
        };
        let named = named.join(", ");
        (!missing.is_empty())
            .then(|| format!("{} lacks {named}{more}, so those are in English", file.path))
    }
}

/// The catalogs in `folder` for a tag such as `pt-BR`: `pt.ftl`, and then `pt-BR.ftl`.
fn find(folder: &Folder, language: &str) -> Result<Vec<CatalogFile>> {
    let names = match language.split_once('-') {
        Some((main, region)) => {
            let main = main.to_lowercase();
            vec![main.clone(), format!("{main}-{}", region.to_uppercase())]
        }
        None => vec![language.to_lowercase()],
    };
    let files = names.into_iter().map(|name| format!("{name}.ftl"));
    let read = |file: String| {
        Ok(CatalogFile {
            language: language.to_owned(),
            path: folder.display(&file),
            text: folder.read_text(&file)?,
        })
    };
    files.filter(|file| folder.has(file)).map(read).collect()
}

fn stack<'a>(mut files: impl Iterator<Item = &'a CatalogFile>) -> Result<Phrases> {
    files.try_fold(Phrases::default(), |below, file| {
        let phrases = below.under(&file.language, &file.text);
        phrases.map_err(|fault| explain(file, fault))
    })
}

fn explain(file: &CatalogFile, fault: CatalogFault) -> Error {
    let hint = fault.unknown.map_or(fault.hint, |id| {
        let nearest = Phrases::ids().min_by_key(|known| strsim::levenshtein(&id, known));
        let hint = suggest(&id, &Vec::from_iter(nearest));
        match hint.ends_with('?') {
            true => hint,
            false => "translate only the text after each `=`, and not the name before it".into(),
        }
    });
    let line = source_line(&file.path, &file.text, fault.at..fault.at);
    Error::new(fault.cause).with_hint(hint).on_line(line)
}

/// The built-in catalog to start a translation into `language` from.
pub fn starting_catalog(material: Material, language: &str) -> Result<String> {
    if !is_language_tag(language) {
        return Err(Error::new(format!("`{language}` is not a language tag"))
            .with_hint("name the file after its language, as in fr.ftl or pt-BR.ftl"));
    }
    let last = find(&Folder::BuiltIn(material.exercises), language)?.pop();
    Ok(last.map_or_else(|| ENGLISH_CATALOG.to_owned(), |file| file.text))
}
