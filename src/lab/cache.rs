//! Where set-up keeps what it installs.

use std::env;
use std::path::{self, Path, PathBuf};

use crate::{Error, Result};

/// One thing that set-up keeps. Uninstalling removes these and nothing else.
#[derive(Clone, Copy)]
pub(super) enum CacheFolder {
    /// What pip has downloaded, kept only until JupyterLab is installed.
    Downloads,
    /// The compiled evcxr_jupyter.
    Evcxr,
    /// Its half-done build, kept only until the build succeeds.
    EvcxrBuild,
    /// JupyterLab's Python environment.
    Jupyter,
    /// A folder for each version of the library; see [`super::kernel`].
    Kernels,
    /// Where the library is compiled. Its dependencies outlast an upgrade here.
    LibraryBuild,
    Lock,
    Log,
    /// The lessons' checks, compiled for `hanoi grade`.
    Marking,
    /// What `hanoi step` and `hanoi play` have opened in the browser.
    Pages,
    /// A folder for each version of Rust that a kernel uses.
    Rust,
    /// The standard library's source, if it came from conda-forge.
    RustSource,
    /// The tools that `hanoi site` uses, and what it has compiled with them.
    Site,
}

impl CacheFolder {
    pub(super) const ALL: [Self; 13] = [
        Self::Kernels,
        Self::Downloads,
        Self::Evcxr,
        Self::EvcxrBuild,
        Self::Jupyter,
        Self::LibraryBuild,
        Self::Marking,
        Self::Pages,
        Self::Rust,
        Self::RustSource,
        Self::Site,
        Self::Log,
        Self::Lock,
    ];

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Downloads => "pip-downloads",
            Self::Evcxr => "evcxr",
            Self::EvcxrBuild => "evcxr-build",
            Self::Jupyter => "jupyter",
            Self::Kernels => "kernels",
            Self::LibraryBuild => "library-build",
            Self::Lock => "setup.lock",
            Self::Log => "setup.log",
            Self::Marking => "marking",
            Self::Pages => "pages",
            Self::Rust => "rust",
            Self::RustSource => "rust-src",
            Self::Site => "site",
        }
    }
}

/// The user's installation, or the copy of its kernel under a prefix.
pub(crate) struct Cache {
    root: PathBuf,
    prefix: Option<PathBuf>,
}

impl Cache {
    /// The installation under `prefix`, or else the user's.
    pub(crate) fn new(prefix: Option<&Path>) -> Result<Self> {
        let prefix = prefix.map(absolute).transpose()?;
        let root = match &prefix {
            Some(prefix) => prefix.join("lib").join("hanoi-lab"),
            None => {
                let parent = dirs::cache_dir().map(|parent| parent.join("hanoi-lab"));
                let root = variable("HANOI_CACHE").or(parent);
                absolute(&root.ok_or_else(|| no_home("HANOI_CACHE"))?)?
            }
        };
        Ok(Self { root, prefix })
    }

    /// The installation whose kernel this user gets: their own if they have registered one, or
    /// else a shared one beside this program or a folder on PATH.
    pub(crate) fn in_use() -> Result<Self> {
        let own = Self::new(None)?;
        if own.kernelspec().is_ok_and(|spec| spec.exists()) {
            return Ok(own);
        }
        let program = env::current_exe().unwrap_or_default();
        let path = env::var_os("PATH").unwrap_or_default();
        let beside = program.parent().map(Path::to_owned);
        let shared = (beside.into_iter().chain(env::split_paths(&path)))
            .filter_map(|bin| Self::new(Some(bin.parent()?)).ok())
            .find(|shared| shared.path(CacheFolder::Kernels).is_dir());
        Ok(shared.unwrap_or(own))
    }

    pub(crate) fn root(&self) -> &Path {
        &self.root
    }

    pub(crate) fn pages(&self) -> PathBuf {
        self.path(CacheFolder::Pages)
    }

    pub(super) fn prefix(&self) -> Option<&Path> {
        self.prefix.as_deref()
    }

    pub(super) fn path(&self, part: CacheFolder) -> PathBuf {
        self.root.join(part.name())
    }

    /// The folder in which Jupyter looks for the kernel named `hanoi`.
    pub(crate) fn kernelspec(&self) -> Result<PathBuf> {
        let data = match (&self.prefix, variable("JUPYTER_DATA_DIR")) {
            (Some(prefix), _) => Some(prefix.join("share").join("jupyter")),
            (None, Some(data)) => Some(data),
            (None, None) if cfg!(target_os = "macos") => {
                dirs::home_dir().map(|home| home.join("Library/Jupyter"))
            }
            (None, None) => dirs::data_dir().map(|data| data.join("jupyter")),
        };
        let data = data.ok_or_else(|| no_home("JUPYTER_DATA_DIR"))?;
        Ok(data.join("kernels").join("hanoi"))
    }
}

/// The path in an environment variable, unless it is unset or empty.
pub(super) fn variable(name: &str) -> Option<PathBuf> {
    let value = env::var_os(name).filter(|value| !value.is_empty());
    value.map(PathBuf::from)
}

fn no_home(variable: &str) -> Error {
    Error::new("cannot find your home folder").with_hint(format!("set {variable} to a folder"))
}

/// Cargo, evcxr and Jupyter all pass paths as UTF-8.
fn absolute(path: &Path) -> Result<PathBuf> {
    let full = path::absolute(path).ok();
    full.filter(|full| full.to_str().is_some()).ok_or_else(|| {
        Error::new(format!("cannot install into {path:?}"))
            .with_hint("name a folder whose path is valid Unicode, with HANOI_CACHE or --prefix")
    })
}
