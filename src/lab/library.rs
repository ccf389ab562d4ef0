//! The library for a kernel: its embedded source, compiled once during set-up.

use std::borrow::Cow;
use std::env::consts::DLL_EXTENSION;
use std::fs;
use std::path::Path;

use super::cache::Part;
use super::folders;
use super::setup::Setup;
use super::toolchain::Rust;
use crate::{Result, files};

/// Each file's name and bytes, as build.rs lists them.
const SOURCE: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/library.rs"));

/// Each ends with the dependencies that build.rs took from the real manifest.
const MANIFESTS: [(&str, &str); 2] = [
    (
        "Cargo.toml",
        concat!(
            include_str!("assets/library.toml"),
            include_str!(concat!(env!("OUT_DIR"), "/library.toml"))
        ),
    ),
    (
        "macros/Cargo.toml",
        concat!(
            include_str!("assets/macros.toml"),
            include_str!(concat!(env!("OUT_DIR"), "/macros.toml"))
        ),
    ),
];

const FACADE: [(&str, &str); 2] = [
    ("Cargo.toml", include_str!("assets/facade.toml")),
    ("src/facade.rs", include_str!("assets/facade.rs")),
];

/// The folders of a kernel that hold the crate that cells depend on, and the compiled library.
pub(super) const CRATE: &str = "crate";
pub(super) const COMPILED: &str = "compiled";

/// The embedded source, with `templates` beside it.
fn with(templates: &[(&'static str, &str)]) -> Vec<(&'static str, Cow<'static, [u8]>)> {
    let filled = templates.iter().map(|&(name, text)| {
        let text = text.replace("{version}", env!("CARGO_PKG_VERSION"));
        (name, text.into_bytes().into())
    });
    let source = SOURCE.iter().map(|&(name, bytes)| (name, bytes.into()));
    source.chain(filled).collect()
}

/// All that decides what [`install`] makes.
pub(super) fn inputs() -> impl Iterator<Item = &'static [u8]> {
    let source = SOURCE
        .iter()
        .flat_map(|(name, bytes)| [name.as_bytes(), bytes]);
    let templates = MANIFESTS.iter().chain(&FACADE);
    source.chain(templates.map(|(_, text)| text.as_bytes()))
}

/// Compiles the library and puts it into a kernel's folder.
pub(super) fn install(setup: &Setup, rust: &Rust, kernel: &Path) -> Result<()> {
    setup
        .progress
        .step("Compiling the Hanoi library for notebooks");
    let build = setup.cache.path(Part::LibraryBuild);
    for (name, bytes) in with(&MANIFESTS) {
        // Cargo goes by the times of files, so leave alone those that are right.
        if fs::read(build.join(name)).ok().as_deref() != Some(&bytes) {
            files::write(&build.join(name), &bytes)?;
        }
    }
    remove_strays(&build, "src")?;
    remove_strays(&build, "macros/src")?;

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
            .current_dir(&build);
        cargo
            .env("CARGO_TARGET_DIR", &target)
            .env("CARGO_BUILD_BUILD_DIR", &target);
        cargo.env("CARGO_ENCODED_RUSTFLAGS", "--cap-lints=allow");
        setup.run(cargo, goal, hint)
    };
    let (goal, hint) = (
        "fetch the library's dependencies",
        "connect to the network and try again",
    );
    run(&["fetch", "--offline"], goal, hint).or_else(|_| run(&["fetch"], goal, hint))?;
    let hint = "Rust needs a linker: install your system's C compiler, and try again";
    run(&["build", "--offline"], "compile the library", hint)?;

    let (ours, compiled) = (
        target.join(rust.host()).join("debug"),
        kernel.join(COMPILED),
    );
    folders::copy(&ours.join("libhanoi.rlib"), &compiled.join("libhanoi.rlib"))?;
    for (folder, kind) in [(ours, "rlib"), (target.join("debug"), DLL_EXTENSION)] {
        for path in folders::children(&folder.join("deps")) {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            if name.ends_with(&format!(".{kind}")) && !name.starts_with("libhanoi-") {
                folders::copy(&path, &compiled.join(&*name))?;
            }
        }
    }
    for (name, bytes) in with(&FACADE) {
        if name.starts_with("src/") || name == "Cargo.toml" {
            files::write(&kernel.join(CRATE).join(name), &bytes)?;
        }
    }
    Ok(())
}

/// Removes the files of another version: an old `x.rs` would clash with a new `x/mod.rs`.
fn remove_strays(build: &Path, folder: &str) -> Result<()> {
    for path in folders::children(&build.join(folder)) {
        let name = format!(
            "{folder}/{}",
            path.file_name().unwrap_or_default().display()
        );
        if path.is_dir() {
            remove_strays(build, &name)?;
        } else if !SOURCE.iter().any(|(known, _)| *known == name) {
            folders::remove(&path)?;
        }
    }
    Ok(())
}
