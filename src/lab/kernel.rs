//! Installing the kernel and making it known to Jupyter.
//!
//! A kernel is a folder that holds all it needs but Rust: evcxr, the compiled library, and a copy
//! of this program to launch them. The folder is named after its contents and never changes, so an
//! upgrade disturbs no running kernel, and a read-only copy serves any number of users.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::cache::{Cache, CacheFolder};
use super::setup::{Installer, Progress, program};
use super::toolchain::Rust;
use super::{evcxr, folders, library};
use crate::course::{self, Lesson};
use crate::digest::fingerprint;
use crate::files::{self, io_error};
use crate::{Error, Result};

/// A kernel keeps its own copy of this program, so a change to any code that the copy runs, or to
/// the lessons that it checks, makes a new kernel. build.rs takes the hash of that code.
const LAUNCHER_HASH: &str = env!("HANOI_LAUNCHER_HASH");

const RECORD: &str = "record.json";
const RECORD_VERSION: u32 = 1;

/// How long a kernel of another version outlasts its last use. Two versions can be in use at once.
const GRACE: Duration = Duration::from_secs(24 * 60 * 60);

/// What a kernel's folder says about itself.
#[derive(Serialize, Deserialize)]
struct Record {
    version: u32,
    rust: Rust,
}

/// An installed kernel that is fit to start.
pub(crate) struct Kernel {
    pub(super) folder: PathBuf,
    pub(super) rust: Rust,
}

impl Kernel {
    /// The kernel of this version of Hanoi Lab.
    pub(super) fn find(cache: &Cache) -> Result<Self> {
        Self::open(&folder(cache))
    }

    pub(super) fn open(folder: &Path) -> Result<Self> {
        let unfit = |cause: &str| Error::new(cause).with_hint("run `hanoi kernel install`");
        let kernel = Self::read(folder);
        let kernel = kernel.ok_or_else(|| unfit("not installed for this version of Hanoi Lab"))?;
        let parts = [
            program(folder, "hanoi"),
            program(folder, evcxr::NAME),
            folder.join(library::COMPILED).join(library::RLIB),
            folder.join(library::CRATE).join("Cargo.toml"),
        ];
        if let Some(lost) = parts.iter().find(|part| !part.is_file()) {
            return Err(unfit(&format!("{} is gone", lost.display())));
        }
        if !kernel.rust.is_kept(kernel.root()) {
            let version = kernel.rust.version();
            return Err(unfit(&format!(
                "it was made for Rust {version}, which has changed or is gone"
            )));
        }
        Ok(kernel)
    }

    fn read(folder: &Path) -> Option<Self> {
        let record: Record = serde_json::from_slice(&fs::read(folder.join(RECORD)).ok()?).ok()?;
        (record.version == RECORD_VERSION).then(|| Self {
            folder: folder.to_owned(),
            rust: record.rust,
        })
    }

    /// The installation that it belongs to.
    pub(super) fn root(&self) -> &Path {
        self.folder.ancestors().nth(2).unwrap_or(&self.folder)
    }

    /// Keeps [`prune`] away for as long as the file is open.
    pub(super) fn hold(&self) -> Option<File> {
        let file = File::open(self.folder.join(RECORD)).ok()?;
        file.try_lock_shared().ok().map(|()| file)
    }

    /// The kernel.json that tells Jupyter how to start it.
    pub(super) fn spec(&self) -> String {
        let launcher = program(&self.folder, "hanoi");
        let spec = json!({
            "argv": [launcher, "kernel", "run", self.folder, "{connection_file}"],
            "display_name": Lesson::KERNEL_NAME,
            "language": "rust",
            "interrupt_mode": "message",
        });
        format!("{spec:#}\n")
    }

    /// Writes the spec into `folder`, unless it is there.
    pub(super) fn register(&self, folder: &Path) -> Result<()> {
        if self.is_registered(folder) {
            return Ok(());
        }
        files::write(&folder.join("kernel.json"), self.spec().as_bytes())
    }

    pub(super) fn is_registered(&self, folder: &Path) -> bool {
        fs::read_to_string(folder.join("kernel.json")).is_ok_and(|found| found == self.spec())
    }
}

/// A name for this very program, with its library and its lessons.
pub(crate) fn program_fingerprint() -> String {
    let lessons = course::sources().flat_map(|(name, text)| [name.as_bytes(), text]);
    let library = library::fingerprint();
    let id = fingerprint(lessons.chain([library.as_bytes(), LAUNCHER_HASH.as_bytes()]));
    format!("{}-{id}", env!("CARGO_PKG_VERSION"))
}

fn folder(cache: &Cache) -> PathBuf {
    cache.path(CacheFolder::Kernels).join(program_fingerprint())
}

/// Installs what is missing of the kernel in `cache`, and registers it there.
pub(crate) fn install(cache: &Cache, progress: &dyn Progress) -> Result<Kernel> {
    let kernel = match Kernel::find(cache) {
        Ok(kernel) => kernel,
        Err(_) if cache.prefix().is_some() => copy_to_prefix(cache, progress)?,
        Err(_) => build(cache, progress)?,
    };
    let spec = cache.kernelspec()?;
    kernel.register(&spec)?;
    if let Some(prefix) = cache.prefix() {
        folders::share(&spec)?;
        let mut above = spec.ancestors().take_while(|folder| *folder != prefix);
        above.try_for_each(folders::share_one)?;
    }
    // Marks it as in use. A read-only installation is never pruned, so it can do without.
    let record = File::options()
        .append(true)
        .open(kernel.folder.join(RECORD));
    let _ = record.and_then(|record| record.set_modified(SystemTime::now()));
    Ok(kernel)
}

fn build(cache: &Cache, progress: &dyn Progress) -> Result<Kernel> {
    let rust = Rust::find()?;
    let setup = Installer::begin(cache, progress)?;
    if let Ok(kernel) = Kernel::find(cache) {
        return Ok(kernel);
    }
    if !evcxr::is_ready(cache) {
        progress.note(&format!(
            "The first set-up needs the network and 3 GB of disk, and compiling the kernel is slow:\n\
             {}. You can stop at any time; it continues next time.",
            evcxr::BUILD_TIME
        ));
    }
    // The quick steps that may fail come before the slow one.
    rust.keep(&setup)?;
    let folder = folder(cache);
    folders::replace(&folder, |partial| {
        library::install(&setup, &rust, partial)?;
        evcxr::install(&setup, &rust, partial)?;
        let this = std::env::current_exe();
        let this = this.map_err(|cause| io_error("find", Path::new("this program"), &cause))?;
        folders::copy(&this, &program(partial, "hanoi"))?;
        let record = json!(Record {
            version: RECORD_VERSION,
            rust: rust.clone()
        });
        files::write(&partial.join(RECORD), record.to_string().as_bytes())
    })?;
    prune(&setup);
    Kernel::open(&folder)
}

/// Copies the user's kernel. Hard links would tie the class to the permissions of one home.
fn copy_to_prefix(shared: &Cache, progress: &dyn Progress) -> Result<Kernel> {
    let made: Vec<_> = shared
        .root()
        .ancestors()
        .take_while(|path| !path.exists())
        .collect();
    // First, so that a prefix that cannot be written fails before the slow work.
    let setup = Installer::begin(shared, progress)?;
    made.into_iter().try_for_each(folders::share_one)?;
    let own = Cache::new(None)?;
    if own.root() == shared.root() {
        return Err(
            Error::new("HANOI_CACHE lies where the prefix's copy belongs")
                .with_hint("unset HANOI_CACHE, or choose another prefix"),
        );
    }
    let kernel = Kernel::find(&own).or_else(|_| build(&own, progress))?;
    progress.step("Copying the kernel and its Rust");
    let copy = |from: &Path, to: &Path| {
        folders::replace(to, |partial| {
            folders::copy(from, partial)?;
            folders::share(partial)
        })?;
        to.parent().map_or(Ok(()), folders::share_one)
    };
    if !kernel.rust.is_kept(shared.root()) {
        copy(
            &kernel.rust.folder(own.root()),
            &kernel.rust.folder(shared.root()),
        )?;
    }
    if Kernel::find(shared).is_err() {
        copy(&kernel.folder, &folder(shared))?;
    }
    prune(&setup);
    Kernel::find(shared)
}

/// Removes the kernels of other versions that nobody uses, and then any Rust that none needs.
/// What cannot be removed now does no harm, and is tried again after the next upgrade.
fn prune(setup: &Installer) {
    let cache = setup.cache;
    let current = folder(setup.cache);
    let mut needed = Vec::new();
    for folder in folders::children(&cache.path(CacheFolder::Kernels)) {
        let in_use = File::open(folder.join(RECORD)).is_ok_and(|record| {
            let used = record.metadata().and_then(|found| found.modified());
            let idle = used.ok().and_then(|used| used.elapsed().ok());
            idle.is_none_or(|idle| idle < GRACE) || record.try_lock().is_err()
        });
        if in_use || folder == current {
            needed.extend(Kernel::read(&folder).map(|kernel| kernel.rust.folder(cache.root())));
        } else {
            let _ = folders::remove(&folder);
        }
    }
    for rust in folders::children(&cache.path(CacheFolder::Rust)) {
        if !needed.contains(&rust) {
            let _ = folders::remove(&rust);
        }
    }
}
