//! All that Typst can see: the templates and the images beside them, one document's data and its
//! pictures. It has no other way to the disk, and none to the network or the clock.

use std::collections::HashMap;
use std::sync::Arc;

use typst::diag::{FileError, FileResult};
use typst::foundations::{Bytes, Datetime, Duration};
use typst::syntax::{FileId, RootedPath, Source, VirtualPath, VirtualRoot};
use typst::text::{Font, FontBook};
use typst::utils::LazyHash;
use typst::{Library, World};

use super::fonts::Fonts;
use super::{reuse, sizes};
use crate::picture::Picture;
use crate::templates::{TemplateImages, Templates};

fn file_id(name: &str) -> FileId {
    let path = VirtualPath::new(name).expect("the templates have plain names");
    RootedPath::new(VirtualRoot::Project, path).intern()
}

/// What is the same for every document.
pub(super) struct Shared {
    library: LazyHash<Library>,
    files: HashMap<FileId, TypstFile>,
    images: TemplateImages,
}

struct TypstFile {
    source: Source,
    /// The path to show in an error.
    path: String,
}

impl Shared {
    pub(super) fn new(templates: &Templates) -> Self {
        let mut files = HashMap::new();
        let mut add = |name: &str, text: String, path: String| {
            let source = Source::new(file_id(name), text);
            files.insert(source.id(), TypstFile { source, path });
        };
        add(
            sizes::FILE_NAME,
            sizes::LIBRARY.into(),
            sizes::FILE_NAME.into(),
        );
        for (name, template) in templates.iter().filter(|(name, _)| name.ends_with(".typ")) {
            let text = match template.path {
                Some(_) => sizes::upgrade(&template.text),
                None => template.text.clone(),
            };
            add(name, text, templates.display(name));
        }
        Self {
            library: LazyHash::new(reuse::library()),
            files,
            images: templates.images(),
        }
    }

    pub(super) fn path(&self, id: FileId) -> Option<&str> {
        self.files.get(&id).map(|file| file.path.as_str())
    }
}

pub(super) struct Job<'a> {
    pub shared: &'a Shared,
    pub fonts: Arc<Fonts>,
    pub data: Bytes,
    /// The same without the blocks, for the head and foot of each page.
    pub margins: Bytes,
    pub words: Bytes,
    /// Typst never forgets a file's name and has room for only 65,535, so pictures go by their
    /// place in this list, and every job reuses the same few names.
    pub pictures: Vec<Arc<Picture>>,
}

impl World for Job<'_> {
    fn library(&self) -> &LazyHash<Library> {
        &self.shared.library
    }

    fn book(&self) -> &LazyHash<FontBook> {
        &self.fonts.book
    }

    fn main(&self) -> FileId {
        file_id("main.typ")
    }

    fn source(&self, id: FileId) -> FileResult<Source> {
        let found = self.shared.files.get(&id).map(|file| file.source.clone());
        found.ok_or_else(|| not_found(id))
    }

    fn file(&self, id: FileId) -> FileResult<Bytes> {
        let name = id.vpath().get_without_slash();
        match name {
            "data.json" => return Ok(self.data.clone()),
            "margins.json" => return Ok(self.margins.clone()),
            "words.json" => return Ok(self.words.clone()),
            _ => {}
        }
        let index = name
            .strip_prefix("pictures/")
            .and_then(|index| index.parse::<usize>().ok());
        let picture = match index.and_then(|index| self.pictures.get(index)) {
            Some(picture) => picture.clone(),
            None => (self.shared.images.get(name))
                .map_err(|error| FileError::Other(Some(error.message().into())))?,
        };
        Ok(Bytes::new(picture.bytes.clone()))
    }

    fn font(&self, index: usize) -> Option<Font> {
        self.fonts.fonts.get(index).cloned()
    }

    fn today(&self, _offset: Option<Duration>) -> Option<Datetime> {
        None
    }
}

fn not_found(id: FileId) -> FileError {
    FileError::NotFound(id.vpath().get_without_slash().into())
}
