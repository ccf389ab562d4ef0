//! Gathers the parts that [`super::shipped`] unpacks. scripts/release runs this.

use std::fs::File;
use std::io::{self, Cursor};
use std::path::{Path, PathBuf};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::cache::{Cache, CacheFolder};
use super::kernel::Kernel;
use super::setup::program;
use super::{evcxr, folders, library};
use crate::{Result, files};

/// Writes the kernel's compiled parts, and all that `cache` has for the site and for marking.
pub(crate) fn pack(cache: &Cache, kernel: &Kernel, out: &Path) -> Result<()> {
    let mut parts = vec![
        (evcxr::NAME.to_owned(), program(&kernel.folder, evcxr::NAME)),
        (
            library::part(&kernel.rust),
            kernel.folder.join(library::COMPILED),
        ),
    ];
    for (folder, name) in [
        (CacheFolder::Site, "packages"),
        (CacheFolder::Site, "engines"),
        (CacheFolder::Marking, "ready"),
    ] {
        parts.push((name.to_owned(), cache.path(folder).join(name)));
    }
    let bytes = zipped(parts).map_err(|cause| files::io_error("write", out, &cause))?;
    files::write(out, &bytes)
}

fn zipped(mut waiting: Vec<(String, PathBuf)>) -> io::Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    // Some are programs, and no harm comes of calling them all so.
    let options = SimpleFileOptions::default().unix_permissions(0o755);
    while let Some((name, path)) = waiting.pop() {
        if path.is_dir() {
            waiting.extend(folders::children(&path).map(|child| {
                let last = child.file_name().unwrap_or_default().display();
                (format!("{name}/{last}"), child.clone())
            }));
        } else {
            zip.start_file(name, options)?;
            io::copy(&mut File::open(path)?, &mut zip)?;
        }
    }
    Ok(zip.finish()?.into_inner())
}
