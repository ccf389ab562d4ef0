//! The output folder, and the results that are kept in it so that nothing is marked twice.

use std::collections::HashSet;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use super::work::Work;
use crate::{Error, Result, digest, files};

/// The number is the version of its format. All in it can be made again.
const KEPT: &str = ".hanoi-grade-1";

pub(super) struct Store {
    pub folder: PathBuf,
    _lock: File,
}

impl Store {
    pub fn open(folder: &Path) -> Result<Self> {
        let kept = folder.join(KEPT);
        let lock = fs::create_dir_all(&kept).and_then(|()| File::create(kept.join("lock")));
        let lock = lock.map_err(|cause| files::io_error("write in", folder, &cause))?;
        if let Err(fs::TryLockError::WouldBlock) = lock.try_lock() {
            let cause = format!("another `hanoi grade` is writing in {}", folder.display());
            return Err(Error::new(cause).with_hint("wait for it to end"));
        }
        Ok(Self {
            folder: folder.to_owned(),
            _lock: lock,
        })
    }

    fn path(&self, key: &str) -> PathBuf {
        self.folder.join(KEPT).join("results").join(key)
    }

    pub fn load(&self, key: &str) -> Option<Work> {
        serde_json::from_slice(&fs::read(self.path(key)).ok()?).ok()
    }

    pub fn save(&self, key: &str, work: &Work) -> Result<()> {
        let json = serde_json::to_vec(work).expect("it holds only text, numbers and lists");
        files::write(&self.path(key), &json)
    }

    /// Removes every other result.
    pub fn keep_only(&self, keys: &HashSet<&str>) {
        for entry in fs::read_dir(self.path("")).into_iter().flatten().flatten() {
            if !keys.contains(&*entry.file_name().to_string_lossy()) {
                // One that stays only takes room.
                let _ = fs::remove_file(entry.path());
            }
        }
    }

    /// Writes a file that cannot hold a seal, unless someone has edited it. Says whether it did.
    pub fn replace(&self, name: &str, bytes: &[u8]) -> Result<bool> {
        let path = self.folder.join(name);
        let record = self.folder.join(KEPT).join(name);
        let written = fs::read_to_string(&record).unwrap_or_default();
        let old = fs::read(&path).ok().filter(|old| old != bytes);
        if old.is_some_and(|old| digest::name(old, 16) != written) {
            return Ok(false);
        }
        files::write_all(&[(path, bytes), (record, digest::name(bytes, 16).as_bytes())])?;
        Ok(true)
    }
}
