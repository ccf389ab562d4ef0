//! The parts of the site that take tools to make: the engine, which is compiled, and other
//! projects' files, which come from npm. Each is kept in the cache under a name for its source,
//! and no tool is needed while it is there.

mod engine;
mod packages;

pub(super) use engine::workspace;

use std::fs;
use std::path::PathBuf;

use super::cache::CacheFolder;
use super::setup::Installer;
use super::{Cache, Progress, conda, folders};
use crate::course::site::{Files, Parts};
use crate::{Error, Result, files};

/// Makes what the cache lacks. `engine_source` is the crate that is made from the lessons.
pub(crate) fn parts(cache: &Cache, progress: &dyn Progress, engine_source: Files) -> Result<Parts> {
    let setup = Installer::begin(cache, progress)?;
    Ok(Parts {
        packages: packages::get(&setup)?,
        engine: engine::get(&setup, engine_source)?,
    })
}

fn folder(setup: &Installer) -> PathBuf {
    setup.cache.path(CacheFolder::Site)
}

fn read(path: &std::path::Path) -> Result<Vec<u8>> {
    fs::read(path).map_err(|cause| files::io_error("read", path, &cause))
}

/// The folder with the programs of these packages, which are installed if need be.
fn from_conda(setup: &Installer, packages: &[&str], goal: &str, hint: &str) -> Result<PathBuf> {
    let prefix = folder(setup).join(packages[0].replace('=', "-"));
    // A prefix cannot be renamed, since its files hold its path. So a mark says that it is whole.
    let mark = prefix.join("complete");
    if !mark.exists() {
        let missing = || Error::new(format!("cannot {goal}")).with_hint(hint);
        let mut conda = conda::create(&conda::client().ok_or_else(missing)?, &prefix);
        conda.args(packages);
        folders::remove(&prefix)?;
        let title = format!("Installing {} from conda-forge", packages[0]);
        setup.progress.step(&title);
        setup.run(conda, goal, hint)?;
        files::write(&mark, b"")?;
    }
    Ok(prefix.join("bin"))
}
