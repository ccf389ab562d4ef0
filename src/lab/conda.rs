//! Packages from conda-forge: the environment that this program was installed in, and what rustup
//! or the system cannot give.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

/// The conda environment that holds this program.
pub(super) fn own_environment() -> Option<PathBuf> {
    let program = env::current_exe().ok()?;
    // macOS gives the link that was run. On Windows, few programs accept a canonical path.
    #[cfg(unix)]
    let program = program.canonicalize().ok()?;
    // The program is in `bin`, or on Windows in `Library\bin`.
    let mut above = program.ancestors().skip(2).take(2);
    let prefix = above.find(|folder| folder.join("conda-meta").is_dir())?;
    Some(prefix.to_owned())
}

/// Puts that environment's programs first on PATH, so that nobody has to activate it.
///
/// # Safety
/// No other thread may be running.
pub(crate) unsafe fn use_own_environment() {
    let Some(prefix) = own_environment() else {
        return;
    };
    let own = match cfg!(windows) {
        true => vec![prefix.join("Library").join("bin"), prefix],
        false => vec![prefix.join("bin")],
    };
    let path = env::var_os("PATH").unwrap_or_default();
    let others = env::split_paths(&path).filter(|folder| !folder.as_os_str().is_empty());
    if let Ok(path) = env::join_paths(own.into_iter().chain(others)) {
        // SAFETY: the caller has promised that this is the only thread.
        unsafe { env::set_var("PATH", path) };
    }
}

/// A program on PATH that installs them.
pub(super) fn client() -> Option<PathBuf> {
    let mut clients = ["micromamba", "mamba", "conda"].into_iter();
    clients.find_map(|name| which::which(name).ok())
}

/// The command that makes `prefix`, which must not exist. Add the packages to it.
pub(super) fn create(client: &Path, prefix: &Path) -> Command {
    let mut conda = Command::new(client);
    conda.args(["create", "--yes", "--quiet", "--override-channels"]);
    conda.args(["--channel", "conda-forge", "--prefix"]);
    conda.arg(prefix);
    conda
}
