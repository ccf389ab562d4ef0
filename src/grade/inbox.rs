//! The class's files, in a folder or a zip. A name in an archive is only ever text: no file is
//! written under it, and no link is followed.

use std::fs::File;
use std::io::{BufReader, Cursor, Read, Seek};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use walkdir::WalkDir;
use zip::ZipArchive;

use crate::words::grouped;
use crate::{Error, Result, files};

const MAX_ENTRIES: usize = 100_000;
const MAX_FILE_BYTES: u64 = 32 << 20;
/// For one student, with all archives unpacked.
const MAX_STUDENT_BYTES: u64 = 64 << 20;
const MAX_STUDENT_FILES: usize = 500;
const MAX_NESTING: usize = 3;

/// What editors, build tools and systems leave among a student's files.
const CLUTTER: [&str; 7] = [
    "__MACOSX",
    "__pycache__",
    "node_modules",
    "site-packages",
    "target",
    "Thumbs.db",
    "desktop.ini",
];

pub(super) struct Inbox {
    /// Each file's path, with `/` between folders, in order.
    pub paths: Vec<String>,
    source: Source,
}

enum Source {
    Folder(Vec<PathBuf>),
    Zip(Mutex<ZipArchive<BufReader<File>>>, Vec<usize>),
}

/// One of a student's files, under the path that the student gave it.
pub(super) struct Upload {
    pub path: String,
    pub bytes: Result<Vec<u8>>,
}

fn is_clutter(name: &str) -> bool {
    name.starts_with('.') && !matches!(name, "." | "..") || CLUTTER.contains(&name)
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::new(format!("the zip file cannot be read: {cause}"))
}

fn too_many() -> Error {
    let limit = grouped(MAX_ENTRIES as u64);
    Error::new(format!("it holds over {limit} files")).with_hint("name only the hand-ins")
}

/// The paths of an archive's files, each with its place there.
fn list(archive: &ZipArchive<impl Read + Seek>) -> Result<Vec<(String, usize)>> {
    if archive.len() > MAX_ENTRIES {
        return Err(too_many());
    }
    let mut found = Vec::new();
    for place in 0..archive.len() {
        let entry = archive.by_index_data(place).map_err(damaged)?;
        let path = files::decode(entry.name_raw()).replace('\\', "/");
        if entry.is_file() && !path.split('/').any(is_clutter) {
            found.push((path, place));
        }
    }
    found.sort();
    Ok(found)
}

/// An archive may lie about a size, so this counts for itself.
fn read_within(source: impl Read, room: &mut u64) -> Result<Vec<u8>> {
    let limit = MAX_FILE_BYTES.min(*room);
    let mut bytes = Vec::new();
    let read = source.take(limit + 1).read_to_end(&mut bytes);
    *room = room.saturating_sub(bytes.len() as u64);
    read.map_err(|cause| Error::new(format!("it cannot be read: {cause}")))?;
    if bytes.len() as u64 > limit {
        let [file, student] = [MAX_FILE_BYTES, MAX_STUDENT_BYTES].map(|bytes| bytes >> 20);
        return Err(Error::new(format!(
            "it is too large: the limits are {file} MB a file and {student} MB a student"
        )));
    }
    Ok(bytes)
}

impl Inbox {
    /// Files at or under `left_out` are not hand-ins.
    pub fn open(path: &Path, left_out: &[&Path]) -> Result<Self> {
        let inbox = match path.is_dir() {
            true => Self::of_folder(path, left_out),
            false => Self::of_zip(path),
        }?;
        if inbox.paths.is_empty() {
            return Err(Error::new(format!("{} holds no files", path.display()))
                .with_hint("name the folder or the zip file that holds the hand-ins"));
        }
        Ok(inbox)
    }

    fn of_zip(path: &Path) -> Result<Self> {
        let file = File::open(path).map_err(|cause| files::io_error("read", path, &cause))?;
        let archive = ZipArchive::new(BufReader::new(file)).map_err(|cause| {
            let hint = "name a folder or a zip file; if this is one, download it again";
            damaged(cause).at(path.display()).with_hint(hint)
        })?;
        let listed = list(&archive).map_err(|error| error.at(path.display()))?;
        let (paths, places) = listed.into_iter().unzip();
        let source = Source::Zip(Mutex::new(archive), places);
        Ok(Self { paths, source })
    }

    fn of_folder(path: &Path, left_out: &[&Path]) -> Result<Self> {
        let top = (path.canonicalize()).map_err(|cause| files::io_error("read", path, &cause))?;
        let left_out: Vec<_> = left_out.iter().flat_map(|it| it.canonicalize()).collect();
        let walk = WalkDir::new(&top).min_depth(1).into_iter();
        let walk = walk.filter_entry(|entry| {
            !is_clutter(&entry.file_name().to_string_lossy())
                && !left_out.iter().any(|path| path == entry.path())
        });
        let mut found = Vec::new();
        for entry in walk {
            let file = match entry {
                Ok(entry) if entry.file_type().is_dir() => continue,
                Ok(entry) => entry.into_path(),
                // It is listed, and reading it says what is wrong.
                Err(error) => error.path().unwrap_or(&top).to_owned(),
            };
            let within = file.strip_prefix(&top).unwrap_or(&file).iter();
            let names: Vec<_> = within.map(|name| name.to_string_lossy()).collect();
            found.push((names.join("/"), file.clone()));
            if found.len() > MAX_ENTRIES {
                return Err(too_many().at(path.display()));
            }
        }
        found.sort();
        let (paths, files) = found.into_iter().unzip();
        let source = Source::Folder(files);
        Ok(Self { paths, source })
    }

    fn read(&self, place: usize, room: &mut u64) -> Result<Vec<u8>> {
        match &self.source {
            Source::Folder(files) => {
                let path = &files[place];
                if !path.symlink_metadata().is_ok_and(|it| it.is_file()) {
                    return Err(Error::new("it is a link, or no ordinary file"));
                }
                let unopened = |cause| files::io_error("read", Path::new("it"), &cause);
                read_within(File::open(path).map_err(unopened)?, room)
            }
            Source::Zip(archive, places) => {
                let mut archive = archive.lock().unwrap_or_else(|it| it.into_inner());
                read_within(archive.by_index(places[place]).map_err(damaged)?, room)
            }
        }
    }

    /// One student's files, each given by its place and its own path, with any archives unpacked.
    pub fn uploads<'p>(&self, files: impl IntoIterator<Item = (usize, &'p str)>) -> Vec<Upload> {
        let mut unpacker = Unpacker {
            uploads: Vec::new(),
            room: MAX_STUDENT_BYTES,
            files: 0,
        };
        for (place, path) in files {
            unpacker.add(path.to_owned(), 0, |room| self.read(place, room));
        }
        unpacker.uploads
    }
}

struct Unpacker {
    uploads: Vec<Upload>,
    room: u64,
    files: usize,
}

impl Unpacker {
    fn add(&mut self, path: String, depth: usize, read: impl FnOnce(&mut u64) -> Result<Vec<u8>>) {
        self.files += 1;
        let bytes = match self.files.checked_sub(MAX_STUDENT_FILES + 1) {
            None => read(&mut self.room),
            Some(0) => Err(Error::new(format!(
                "only the first {MAX_STUDENT_FILES} of a student's files are read"
            ))),
            Some(_) => return,
        };
        let bytes = match bytes {
            Ok(bytes) if path.to_lowercase().ends_with(".zip") => {
                match self.unpack(&path, depth, bytes) {
                    Ok(()) => return,
                    Err(error) => Err(error),
                }
            }
            other => other,
        };
        self.uploads.push(Upload { path, bytes });
    }

    fn unpack(&mut self, path: &str, depth: usize, bytes: Vec<u8>) -> Result<()> {
        if depth == MAX_NESTING {
            return Err(Error::new("it is inside too many other zip files"));
        }
        let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
        let listed = list(&archive)?;
        if listed.is_empty() {
            return Err(Error::new("the zip file is empty"));
        }
        for (name, place) in listed {
            self.add(format!("{path}/{name}"), depth + 1, |room| {
                read_within(archive.by_index(place).map_err(damaged)?, room)
            });
        }
        Ok(())
    }
}

impl Upload {
    pub fn name(&self) -> &str {
        self.path.rsplit('/').next().unwrap_or_default()
    }
}
