//! One document, from its data to the bytes of a PDF.

use std::collections::{BTreeSet, HashMap, VecDeque};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use serde_json::Value;
use typst::diag::SourceDiagnostic;
use typst::foundations::{Bytes, Smart};
use typst::{World, WorldExt};
use typst_layout::PagedDocument;
use typst_pdf::{PdfOptions, PdfStandard, PdfStandards};

use super::errors;
use super::fonts::FontLoader;
use super::reuse;
use super::sizes::Sizes;
use super::world::{Job, Shared};
use crate::document::{Document, Edition, Layout};
use crate::source::{Sources, source_line};
use crate::templates::{FIX_TEMPLATE, Templates};
use crate::version::Code;
use hanoi_lab_core::{Error, Result};

/// How many keys' sizes are kept: more than the versions that a class shares.
const MEASURED_LIMIT: usize = 128;

/// Typst's library, the fonts and the layout, made once and shared between threads.
///
/// Typst caches all its work for the whole process, which is why the second sheet is much faster
/// than the first. In a long run, call [`PdfRenderer::trim_cache`] now and then.
pub struct PdfRenderer {
    shared: Shared,
    fonts: FontLoader,
    measured: Mutex<VecDeque<Arc<MeasuredKey>>>,
}

/// What the sheets of one version need to know about its key.
struct MeasuredKey {
    activity: Arc<Sources>,
    code: Code,
    layout: Layout,
    sizes: Sizes,
    /// Those beyond ASCII. They decide the fonts, which sheet and key must share.
    characters: String,
}

/// Laid-out pages, with the characters beyond ASCII in their blocks.
struct Typeset {
    pages: PagedDocument,
    characters: String,
}

impl PdfRenderer {
    pub fn new(templates: &Templates) -> Self {
        let layouts = templates.iter().filter(|(name, _)| name.ends_with(".typ"));
        let own = layouts.filter(|(_, template)| template.path.is_some());
        Self {
            shared: Shared::new(templates),
            fonts: FontLoader::for_templates(own.map(|(_, template)| template.text.as_str())),
            measured: Mutex::default(),
        }
    }

    /// Drops the cached work that nothing has used since the call before last.
    pub fn trim_cache() {
        typst::comemo::evict(2);
    }

    /// Fails if no font can print `text`.
    pub fn check(&self, text: &str) -> Result<()> {
        self.fonts.cover([text], "")?;
        Ok(())
    }

    /// A sheet needs the sizes of its key's answers, so writing the key first saves a layout.
    pub fn pdf(&self, document: &Document) -> Result<Vec<u8>> {
        let pages = match document.edition {
            Edition::Key => self.measure(document)?.0,
            Edition::Notes | Edition::Grid => self.typeset(document, None)?.pages,
            Edition::Sheet => {
                let key = document
                    .key()
                    .map(|key| self.recall_or_measure(&key))
                    .transpose()?;
                self.typeset(document, key.as_deref())?.pages
            }
        };
        let options = PdfOptions {
            creator: Smart::Custom(Some("Hanoi Lab".into())),
            standards: PdfStandards::new(&[PdfStandard::Ua_1])
                .expect("one standard conflicts with none"),
            ..PdfOptions::default()
        };
        typst_pdf::pdf(&pages, &options).map_err(|causes| match errors::missing_glyphs(&pages) {
            Some(missing) => errors::unprintable(document.sources(), missing),
            None => errors::failed(document.sources(), &causes[0].message),
        })
    }

    fn measured(&self) -> MutexGuard<'_, VecDeque<Arc<MeasuredKey>>> {
        self.measured.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn recall_or_measure(&self, key: &Document) -> Result<Arc<MeasuredKey>> {
        let is_same = |known: &&Arc<MeasuredKey>| {
            Arc::ptr_eq(&known.activity, key.sources())
                && known.code == key.code()
                && known.layout == key.layout
        };
        let known = self.measured().iter().find(is_same).cloned();
        known.map_or_else(|| Ok(self.measure(key)?.1), Ok)
    }

    /// Lays out a key, and remembers the sizes of its answers.
    fn measure(&self, key: &Document) -> Result<(PagedDocument, Arc<MeasuredKey>)> {
        let Typeset { pages, characters } = self.typeset(key, None)?;
        let sizes = Sizes::of(&pages);
        if let Some(block) = sizes
            .too_tall()
            .and_then(|index| key.data().blocks.get(index))
        {
            return Err(errors::too_tall(key.sources(), block));
        }
        let entry = Arc::new(MeasuredKey {
            activity: key.sources().clone(),
            code: key.code(),
            layout: key.layout,
            sizes,
            characters,
        });
        let mut measured = self.measured();
        measured.push_front(entry.clone());
        measured.truncate(MEASURED_LIMIT);
        Ok((pages, entry))
    }

    fn typeset(&self, document: &Document, key: Option<&MeasuredKey>) -> Result<Typeset> {
        let data = document.data();
        let language = data.language;
        let pictures = data.pictures();
        let mut data = serde_json::to_value(data).map_err(|cause| Error::new(cause.to_string()))?;
        let places = pictures.iter().enumerate();
        let places = places.map(|(index, picture)| (picture.name.as_str(), index));
        point_at_files(&mut data, &places.collect());
        key.map_or(&Sizes::default(), |key| &key.sizes)
            .add_to(&mut data["blocks"]);
        let whole = data.to_string();
        let blocks = data["blocks"].take().to_string();
        let margins = data.to_string();

        let drawings = pictures
            .iter()
            .filter(|picture| picture.media_type.contains("svg"));
        let texts = drawings.filter_map(|picture| str::from_utf8(&picture.bytes).ok());
        let texts = texts
            .chain([blocks.as_str()])
            .chain(key.map(|key| key.characters.as_str()));
        let characters = texts.flat_map(|text| text.matches(|c: char| !c.is_ascii()));
        let characters = String::from_iter(characters.collect::<BTreeSet<&str>>());
        let words = serde_json::json!(crate::words::group(document.phrases(), "page")).to_string();
        let fonts = self
            .fonts
            .cover([characters.as_str(), &margins, &words], language);
        let job = Job {
            shared: &self.shared,
            fonts: fonts.map_err(|missing| errors::unprintable(document.sources(), missing))?,
            data: Bytes::from_string(whole),
            margins: Bytes::from_string(margins),
            words: Bytes::from_string(words),
            pictures,
        };
        reuse::begin_document();
        let pages = typst::compile(&job).output;
        Ok(Typeset {
            pages: pages.map_err(|causes| blame(&job, document.sources(), &causes[0]))?,
            characters,
        })
    }
}

/// Names the template's line, if Typst knows one.
fn blame(job: &Job, sources: &Sources, error: &SourceDiagnostic) -> Error {
    let line = error.span.id().and_then(|id| {
        let source = job.source(id).ok()?;
        Some(source_line(
            job.shared.path(id)?,
            source.text(),
            job.range(error.span)?,
        ))
    });
    match line {
        Some(line) => Error::new(error.message.as_str())
            .on_line(line)
            .with_hint(FIX_TEMPLATE),
        None => errors::failed(sources, &error.message),
    }
}

/// Replaces the name of each picture with the path at which Typst finds it. The name stays beside
/// the path, so that no block is taken for one that had another picture in that place.
fn point_at_files(value: &mut Value, places: &HashMap<&str, usize>) {
    match value {
        Value::Array(items) => items
            .iter_mut()
            .for_each(|item| point_at_files(item, places)),
        Value::Object(fields) => {
            fields
                .values_mut()
                .for_each(|field| point_at_files(field, places));
            let name = fields.get("picture").and_then(Value::as_str);
            if let Some(index) = name.and_then(|name| places.get(name)) {
                let name = fields.insert("picture".into(), format!("/pictures/{index}").into());
                fields.insert("picture_name".into(), name.unwrap_or_default());
            }
        }
        _ => {}
    }
}
