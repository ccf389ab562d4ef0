//! The files beside an activity.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use crate::folder::Folder;
use crate::picture::{Image, Picture};
use crate::runs::Runs;
use hanoi_lab_core::Result;
use hanoi_lab_core::phrases::Phrases;

const IMAGE_LIMIT: u64 = 20 << 20;

/// Each image is decoded once, however many versions use it.
pub struct Assets {
    pub folder: Folder,
    pub runs: Arc<Runs>,
    pub phrases: Phrases,
    images: Mutex<HashMap<String, Image>>,
}

impl Assets {
    pub fn new(folder: Folder, runs: Arc<Runs>, phrases: Phrases) -> Self {
        let images = Mutex::default();
        Self {
            folder,
            runs,
            phrases,
            images,
        }
    }

    pub fn image(&self, name: &str) -> Result<Image> {
        let mut images = self.images.lock().unwrap_or_else(PoisonError::into_inner);
        if !images.contains_key(name) {
            let image = Picture::decode(name, self.folder.read(name, IMAGE_LIMIT)?)?;
            images.insert(name.to_owned(), image);
        }
        Ok(images[name].clone())
    }
}
