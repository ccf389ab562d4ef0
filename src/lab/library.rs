//! The library for a kernel: its embedded source, compiled once during set-up.

use std::collections::BTreeMap;
use std::env::consts::DLL_EXTENSION;
use std::fs;
use std::path::{Path, PathBuf};

use include_dir::{Dir, DirEntry, include_dir};

use super::cache::CacheFolder;
use super::folders;
use super::setup::Installer;
use super::shipped;
use super::toolchain::Rust;
use crate::{Result, digest, files};

static CORE: Dir = include_dir!("$HANOI_CORE/src");
static MACROS: Dir = include_dir!("$HANOI_MACROS/src");

/// What makes a workspace of the two crates' sources.
const WORKSPACE: [(&str, &str); 7] = [
    ("Cargo.toml", include_str!("assets/workspace.toml")),
    ("src/lib.rs", ""),
    ("Cargo.lock", include_str!("../../Cargo.lock")),
    (
        "crates/core/Cargo.toml",
        include_str!(env!("HANOI_CORE_MANIFEST")),
    ),
    (
        "crates/core/build.rs",
        include_str!(concat!(env!("HANOI_CORE"), "/build.rs")),
    ),
    (
        "crates/macros/Cargo.toml",
        include_str!(env!("HANOI_MACROS_MANIFEST")),
    ),
    (
        "crates/macros/build.rs",
        include_str!(concat!(env!("HANOI_MACROS"), "/build.rs")),
    ),
];

const FACADE: [(&str, &str); 2] = [
    ("Cargo.toml", include_str!("assets/facade.toml")),
    ("src/facade.rs", include_str!("assets/facade.rs")),
];

/// The folders of a kernel that hold the crate that cells depend on, and the compiled library.
pub(super) const CRATE: &str = "crate";
pub(super) const COMPILED: &str = "compiled";
pub(super) const RLIB: &str = "libhanoi_lab_core.rlib";

/// The files of a folder, by their paths within it.
pub(super) type FileSet = BTreeMap<PathBuf, Vec<u8>>;

/// The `templates`, filled in, and each of the `sources` under its path.
pub(super) fn tree(templates: &[(&str, &str)], sources: &[(&str, &Dir)]) -> FileSet {
    let mut tree = FileSet::new();
    for (name, text) in templates {
        let text = (text.replace("{version}", env!("CARGO_PKG_VERSION")))
            .replace("{rust-version}", env!("CARGO_PKG_RUST_VERSION"));
        tree.insert(name.into(), text.into_bytes());
    }
    for (root, source) in sources {
        let mut entries: Vec<_> = source.entries().iter().collect();
        while let Some(entry) = entries.pop() {
            entries.extend(entry.children());
            if let DirEntry::File(file) = entry {
                tree.insert(Path::new(root).join(file.path()), file.contents().to_vec());
            }
        }
    }
    tree
}

pub(super) fn workspace() -> FileSet {
    tree(
        &WORKSPACE,
        &[("crates/core/src", &CORE), ("crates/macros/src", &MACROS)],
    )
}

fn facade() -> FileSet {
    tree(&FACADE, &[("src", &CORE)])
}

/// A name for all that decides what [`install`] makes.
pub(super) fn fingerprint() -> String {
    fingerprint_of(&[workspace(), facade()])
}

pub(super) fn fingerprint_of(trees: &[FileSet]) -> String {
    let files = trees.iter().flatten();
    digest::fingerprint(
        files.flat_map(|(path, bytes)| [path.as_os_str().as_encoded_bytes(), bytes]),
    )
}

/// The name under which a package has the library, compiled by this Rust.
pub(super) fn part(rust: &Rust) -> String {
    format!("library/{}-{}", rust.compiler(), fingerprint())
}

/// Puts the compiled library into a kernel's folder.
pub(super) fn install(setup: &Installer, rust: &Rust, kernel: &Path) -> Result<()> {
    for (name, bytes) in facade() {
        files::write(&kernel.join(CRATE).join(name), &bytes)?;
    }
    if shipped::unpack(&part(rust), &kernel.join(COMPILED))? {
        return Ok(());
    }
    setup
        .progress
        .step("Compiling the Hanoi library for notebooks");
    let build = setup.cache.path(CacheFolder::LibraryBuild);
    let built = compile(setup, rust, &build, &workspace(), &["hanoi-lab-core"])?;
    built.copy_library(&kernel.join(COMPILED))
}

/// Where Cargo has put what it made.
pub(super) struct Built {
    ours: PathBuf,
    macros: PathBuf,
}

/// Compiles some packages of a workspace for this machine, in the folder `build`.
pub(super) fn compile(
    setup: &Installer,
    rust: &Rust,
    build: &Path,
    source: &FileSet,
    packages: &[&str],
) -> Result<Built> {
    lay_out(build, source)?;

    // Kept apart by compiler, so that all in the folder belongs together.
    let target = build.join("target").join(rust.id());
    for other in folders::children(&build.join("target")).filter(|other| *other != target) {
        folders::remove(&other)?;
    }
    let run = |args: &[&str], goal, hint| {
        let mut cargo = rust.cargo();
        cargo
            .args(args)
            .args(["--target", rust.host()])
            .current_dir(build);
        cargo
            .env("CARGO_TARGET_DIR", &target)
            .env("CARGO_BUILD_BUILD_DIR", &target);
        cargo.env("CARGO_ENCODED_RUSTFLAGS", "--cap-lints=allow");
        setup.run(cargo, goal, hint)
    };
    let goal = "fetch the library's dependencies";
    let hint = "connect to the network and try again";
    run(&["fetch", "--offline"], goal, hint).or_else(|_| run(&["fetch"], goal, hint))?;
    let hint = "Rust needs a linker: install your system's C compiler, and try again";
    let mut args = vec!["build", "--offline"];
    args.extend(packages.iter().flat_map(|name| ["--package", name]));
    run(&args, "compile the library", hint)?;
    Ok(Built {
        ours: target.join(rust.host()).join("debug"),
        macros: target.join("debug"),
    })
}

impl Built {
    /// Copies the core, and all that it needs, into one folder.
    pub fn copy_library(&self, compiled: &Path) -> Result<()> {
        folders::copy(&self.ours.join(RLIB), &compiled.join(RLIB))?;
        for (folder, kind) in [(&self.ours, "rlib"), (&self.macros, DLL_EXTENSION)] {
            for path in folders::children(&folder.join("deps")) {
                let name = path.file_name().unwrap_or_default().to_string_lossy();
                if name.ends_with(&format!(".{kind}")) && !name.starts_with("libhanoi_lab_core-") {
                    folders::copy(&path, &compiled.join(&*name))?;
                }
            }
        }
        Ok(())
    }

    pub fn program(&self, name: &str) -> PathBuf {
        super::setup::program(&self.ours, name)
    }
}

/// Makes `build` a workspace of just this source.
pub(super) fn lay_out(build: &Path, source: &FileSet) -> Result<()> {
    for (name, bytes) in source {
        // Cargo goes by the times of files, so leave alone those that are right.
        if fs::read(build.join(name)).ok().as_deref() != Some(bytes) {
            files::write(&build.join(name), bytes)?;
        }
    }
    remove_strays(build, Path::new("crates"), source)
}

/// Removes the files of another version: an old `x.rs` would clash with a new `x/mod.rs`.
fn remove_strays(build: &Path, folder: &Path, source: &FileSet) -> Result<()> {
    for path in folders::children(&build.join(folder)) {
        let name = folder.join(path.file_name().unwrap_or_default());
        if path.is_dir() {
            remove_strays(build, &name, source)?;
        } else if !source.contains_key(&name) {
            folders::remove(&path)?;
        }
    }
    Ok(())
}
