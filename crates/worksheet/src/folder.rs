//! An activity reads files only through this module, which keeps it inside its own folder.

use std::collections::BTreeSet;
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use include_dir::Dir;

use hanoi_lab_core::{Error, Result};
use hanoi_lab_files as files;

pub(super) const TEXT_LIMIT: u64 = 1 << 20;

/// Every path that an activity asked for, found or not: a change to any calls for a rebuild.
#[derive(Clone, Default)]
pub struct Reads(Arc<Mutex<BTreeSet<PathBuf>>>);

impl Reads {
    pub fn paths(&self) -> MutexGuard<'_, BTreeSet<PathBuf>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[derive(Clone)]
pub(super) enum Folder {
    BuiltIn(&'static Dir<'static>),
    Disk { root: PathBuf, reads: Reads },
}

impl Folder {
    pub(super) fn at(root: &Path, reads: Reads) -> Self {
        let root = root.to_owned();
        Self::Disk { root, reads }
    }

    /// The files that have been asked for on the disk so far.
    pub(super) fn files_read(&self) -> Vec<PathBuf> {
        match self {
            Self::BuiltIn(_) => Vec::new(),
            Self::Disk { reads, .. } => reads.paths().iter().cloned().collect(),
        }
    }

    /// The path to show the author for `name`.
    pub(super) fn display(&self, name: &str) -> String {
        match self {
            Self::BuiltIn(folder) => {
                let path = Path::new("exercises").join(folder.path()).join(name);
                path.display().to_string()
            }
            Self::Disk { root, .. } => root.join(name).display().to_string(),
        }
    }

    /// Whether there is such a file. One that appears later calls for a rebuild.
    pub(super) fn has(&self, name: &str) -> bool {
        match self {
            Self::BuiltIn(folder) => folder.contains(folder.path().join(name)),
            Self::Disk { root, reads } => {
                reads.paths().insert(root.join(name));
                root.join(name).exists()
            }
        }
    }

    pub(super) fn read(&self, name: &str, limit: u64) -> Result<Vec<u8>> {
        let outside = || {
            Error::new(format!("`{name}` is outside the folder"))
                .with_hint("copy the file into this file's folder, and give its path from there")
        };
        let stays = |part| matches!(part, Component::Normal(_) | Component::CurDir);
        if !Path::new(name).components().all(stays) {
            return Err(outside());
        }
        match self {
            Self::BuiltIn(exercises) => exercises
                .get_file(exercises.path().join(name))
                .map(|file| file.contents().to_vec())
                .ok_or_else(|| Error::new(format!("there is no built-in file `{name}`"))),
            Self::Disk { root, reads } => {
                let path = root.join(name);
                reads.paths().insert(path.clone());
                // A link can lead outside although its name does not.
                let real = |path: &Path| {
                    let found = Path::new(".").join(path).canonicalize();
                    found.map_err(|cause| files::io_error("read", path, &cause))
                };
                if !real(&path)?.starts_with(real(root)?) {
                    return Err(outside());
                }
                files::read_bytes(&path, limit)
            }
        }
    }

    pub(super) fn read_text(&self, name: &str) -> Result<String> {
        Ok(files::decode(&self.read(name, TEXT_LIMIT)?))
    }
}
