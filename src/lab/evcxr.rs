//! evcxr_jupyter, the Rust kernel that ours is a configuration of. It is used unmodified.

use std::fs;
use std::path::{Path, PathBuf};

use super::cache::{Cache, CacheFolder};
use super::folders;
use super::setup::{Installer, program};
use super::shipped;
use super::toolchain::Rust;
use crate::{Result, files};

pub(super) const NAME: &str = "evcxr_jupyter";
const SERIES: &str = "0.22";
const BUILD_SETTINGS: &str = include_str!("assets/evcxr-build.toml");
/// How long [`build`] takes.
pub(super) const BUILD_TIME: &str = "about 5 minutes on two cores";

fn own(cache: &Cache) -> PathBuf {
    program(&cache.path(CacheFolder::Evcxr).join("bin"), NAME)
}

/// The one that set-up built, or else a suitable one on PATH.
pub(super) fn find(cache: &Cache) -> Option<PathBuf> {
    let on_path = which::which_all(NAME).into_iter().flatten();
    let mut candidates = [own(cache)].into_iter().chain(on_path);
    candidates.find(|path| is_suitable(path))
}

/// The program has no `--version`, but its greeting is stored whole in the file.
fn is_suitable(path: &Path) -> bool {
    let greeting = format!("EvCxR {SERIES}.");
    fs::read(path).is_ok_and(|bytes| String::from_utf8_lossy(&bytes).contains(&greeting))
}

/// Whether it can be had without compiling.
pub(super) fn is_ready(cache: &Cache) -> bool {
    shipped::has(NAME) || find(cache).is_some()
}

/// Puts it into a kernel's folder.
pub(super) fn install(setup: &Installer, rust: &Rust, kernel: &Path) -> Result<()> {
    let place = program(kernel, NAME);
    if shipped::unpack(NAME, &place)? {
        return Ok(());
    }
    let found = find(setup.cache).map_or_else(|| build(setup, rust), Ok)?;
    folders::link(&found, &place)
}

fn build(setup: &Installer, rust: &Rust) -> Result<PathBuf> {
    (setup.progress).step(&format!("Compiling evcxr, the Rust kernel ({BUILD_TIME})"));
    let target = setup.cache.path(CacheFolder::EvcxrBuild);
    let mut cargo = rust.cargo();
    // It does not compile with the newest versions of its dependencies, hence `--locked`.
    cargo.args([
        "install",
        "--locked",
        "--force",
        &format!("{NAME}@{SERIES}.0"),
    ]);
    cargo
        .arg("--root")
        .arg(setup.cache.path(CacheFolder::Evcxr));
    let settings = target.join("settings.toml");
    files::write(&settings, BUILD_SETTINGS.as_bytes())?;
    cargo.arg("--config").arg(settings);
    // A folder of our own, so that an interrupted build is not thrown away.
    cargo.arg("--target-dir").arg(&target);
    let hint = "this step needs the network and a C compiler; run the command again to carry on";
    setup.run(cargo, "compile evcxr_jupyter", hint)?;
    folders::remove(&target)?;
    Ok(own(setup.cache))
}
