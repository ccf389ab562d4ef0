//! Earlier texts of the built-in activities and components, from which sheets were printed.
//!
//! Each folder in `exercises/archive/` is one revision. It holds activities with the files that
//! they name, and in `components/` the components as they were then. A catalog there holds the
//! phrases that were reworded just after it.

use include_dir::Dir;

use crate::folder::Folder;
use crate::material::Material;
use crate::templates::Component;

pub struct Revision(&'static Dir<'static>);

impl Revision {
    pub fn all(material: Material) -> impl Iterator<Item = Self> {
        let archive = material.exercises.get_dir("archive");
        archive.into_iter().flat_map(Dir::dirs).map(Self)
    }

    pub fn folder(&self) -> Folder {
        Folder::BuiltIn(self.0)
    }

    fn number(&self) -> Option<u32> {
        self.0.path().file_name()?.to_str()?.parse().ok()
    }

    /// The folders of this revision and of all later ones, from the latest.
    pub fn folders_since(&self, material: Material) -> Vec<Folder> {
        let since = Self::all(material).filter(|it| it.number() >= self.number());
        let mut since = Vec::from_iter(since);
        since.sort_by_key(Self::number);
        since.iter().rev().map(Self::folder).collect()
    }

    /// `current`, with each built-in one as this revision had it.
    pub fn components(&self, current: &[Component]) -> Vec<Component> {
        let mut components = current.to_vec();
        for component in components.iter_mut().filter(|one| one.built_in) {
            if let Ok(text) = self.folder().read_text(&component.name) {
                component.text = text;
            }
        }
        components
    }
}
