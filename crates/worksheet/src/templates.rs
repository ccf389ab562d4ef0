//! Layouts and components: the built-in files, each of which a teacher's folder may replace.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use include_dir::Dir;

use crate::assets::Assets;
use crate::folder::{Folder, Reads};
use crate::material::Material;
use crate::picture::Picture;
use crate::source::suggest;
use hanoi_lab_core::{Error, Result};
use hanoi_lab_files as files;

const COMPONENTS: &str = "components";

pub(super) const FIX_TEMPLATE: &str = "fix that template, or remove it to use the built-in one";

/// A file that defines question components.
#[derive(Clone, PartialEq)]
pub(super) struct Component {
    /// Such as `components/fill_tree.md`.
    pub name: String,
    /// The path to show in an error.
    pub path: String,
    pub text: String,
    pub built_in: bool,
}

pub struct Template {
    pub text: String,
    /// Where the teacher's own copy is, if this is one.
    pub path: Option<PathBuf>,
}

pub struct Templates {
    files: BTreeMap<String, Template>,
    images: TemplateImages,
}

/// The images in the teacher's folder of templates. Each is read when a template first asks for it.
#[derive(Clone, Default)]
pub(super) struct TemplateImages(Option<Arc<Assets>>);

impl TemplateImages {
    pub(super) fn get(&self, name: &str) -> Result<Arc<Picture>> {
        let missing = || Error::new(format!("there is no image `{name}`"));
        Ok(self.0.as_ref().ok_or_else(missing)?.image(name)?.picture)
    }
}

impl Templates {
    pub fn built_in(material: Material) -> Self {
        let nested = material.templates.dirs().flat_map(Dir::files);
        let entry = |file: &include_dir::File| {
            let name = file.path().to_string_lossy().replace('\\', "/");
            let text = files::decode(file.contents());
            (name, Template { text, path: None })
        };
        Self {
            files: material
                .templates
                .files()
                .chain(nested)
                .map(entry)
                .collect(),
            images: TemplateImages::default(),
        }
    }

    /// The built-in templates, with those in the teacher's folder, if there is one, in their place.
    pub fn load(material: Material, folder: Option<&Path>) -> Result<Self> {
        let built_in = Self::built_in(material);
        match folder {
            Some(root) => Self::with_overrides(built_in, root),
            None => Ok(built_in),
        }
    }

    /// `root` may also add components.
    fn with_overrides(mut templates: Self, root: &Path) -> Result<Self> {
        let known: Vec<String> = templates.files.keys().cloned().collect();
        let mut names = file_names(root)?;
        if root.join(COMPONENTS).is_dir() {
            let nested = file_names(&root.join(COMPONENTS))?.into_iter();
            names.extend(nested.map(|name| format!("{COMPONENTS}/{name}")));
        }
        let folder = Folder::at(root, Reads::default());
        for name in names {
            let path = root.join(&name);
            if known.contains(&name) || is_component(&name) {
                let text = folder.read_text(&name)?;
                templates.files.insert(
                    name,
                    Template {
                        text,
                        path: Some(path),
                    },
                );
            } else if [".typ", ".html", ".css", ".js"]
                .iter()
                .any(|end| name.ends_with(end))
            {
                let cause = format!("{} replaces no built-in template", path.display());
                return Err(Error::new(cause).with_hint(suggest(&name, &known)));
            }
        }
        let assets = Assets::new(
            Folder::at(root, Reads::default()),
            Arc::default(),
            Default::default(),
        );
        templates.images = TemplateImages(Some(Arc::new(assets)));
        Ok(templates)
    }

    pub(super) fn images(&self) -> TemplateImages {
        self.images.clone()
    }

    /// The images that the templates have asked for so far.
    pub fn images_read(&self) -> Vec<PathBuf> {
        let assets = self.images.0.iter();
        assets
            .flat_map(|assets| assets.folder.files_read())
            .collect()
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &Template)> {
        self.files.iter().map(|(name, file)| (name.as_str(), file))
    }

    pub(super) fn components(&self) -> Vec<Component> {
        let files = self.iter().filter(|(name, _)| is_component(name));
        let component = |(name, template): (&str, &Template)| Component {
            name: name.to_owned(),
            path: self.display(name),
            text: template.text.clone(),
            built_in: template.path.is_none(),
        };
        files.map(component).collect()
    }

    /// The path to show in an error about the template `name`.
    pub(super) fn display(&self, name: &str) -> String {
        match self.files.get(name).and_then(|file| file.path.as_ref()) {
            Some(path) => path.display().to_string(),
            None => format!("templates/{name}"),
        }
    }
}

fn is_component(name: &str) -> bool {
    name.starts_with(COMPONENTS) && name.ends_with(".md")
}

fn file_names(folder: &Path) -> Result<Vec<String>> {
    let fail = |cause| files::io_error("read", folder, &cause);
    let mut names = Vec::new();
    for entry in fs::read_dir(folder).map_err(fail)? {
        let entry = entry.map_err(fail)?;
        let name = entry.file_name().to_string_lossy().into_owned();
        if !name.starts_with('.') && !entry.path().is_dir() {
            names.push(name);
        }
    }
    Ok(names)
}
