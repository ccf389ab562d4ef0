//! What a release package brings ready-made, so that a teacher compiles nothing.
//!
//! The parts are a zip file inside the program, because installers copy or link the program
//! alone. Each is named for all that it depends on, so a part that does not suit this machine's
//! Rust, or these lessons, is not found, and is compiled as in a build from source.

use std::fs::{self, File};
use std::io::{self, Cursor};
use std::path::Path;

use zip::ZipArchive;

use crate::Result;
use crate::files::io_error;

/// Empty in a build from source.
static PARTS: &[u8] = include_bytes!(env!("HANOI_PARTS_FILE"));

fn open() -> Option<ZipArchive<Cursor<&'static [u8]>>> {
    ZipArchive::new(Cursor::new(PARTS)).ok()
}

/// The files of one part, which is a file or a folder.
fn files_of(part: &str) -> Vec<String> {
    let Some(archive) = open() else {
        return Vec::new();
    };
    let names = archive.file_names().flatten();
    let names = names.filter(|name| Path::new(&**name).starts_with(part));
    names.map(|name| name.into_owned()).collect()
}

pub(super) fn has(part: &str) -> bool {
    !files_of(part).is_empty()
}

/// The contents of a part that is one file.
#[cfg(feature = "worksheet")]
pub(super) fn read(part: &str) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    io::copy(&mut open()?.by_name(part).ok()?, &mut bytes).ok()?;
    Some(bytes)
}

/// Writes a part as `to`, and says whether there is such a part.
pub(super) fn unpack(part: &str, to: &Path) -> Result<bool> {
    let names = files_of(part);
    for name in &names {
        let path = match name[part.len()..].strip_prefix('/') {
            Some(within) => to.join(within),
            None => to.to_owned(),
        };
        write(name, &path).map_err(|cause| io_error("write", &path, &cause))?;
    }
    Ok(!names.is_empty())
}

fn write(name: &str, path: &Path) -> io::Result<()> {
    let mut archive = open().ok_or(io::ErrorKind::NotFound)?;
    let mut entry = archive.by_name(name)?;
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, entry.unix_mode().unwrap_or(0o644));
    let mut file = options.write(true).create_new(true).open(path)?;
    io::copy(&mut entry, &mut file).map(drop)
}
