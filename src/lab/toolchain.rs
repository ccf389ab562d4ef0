//! The Rust that kernels compile cells with, and the source of its standard library.

use std::path::{Path, PathBuf};
use std::process::Command;

use serde::{Deserialize, Serialize};

use super::cache::{self, Cache, CacheFolder};
use super::setup::{Installer, ask, program};
use super::{conda, folders};
use crate::digest::fingerprint;
use crate::{Error, Result};

/// Where the standard library's source lies in a toolchain or a conda prefix.
const SOURCE: &str = "lib/rustlib/src/rust/library";

/// The crates that evcxr's rust-analyzer needs. Given only these, and no Cargo.toml above them, it
/// asks for no crate from the network and is spared 30 MB of processor intrinsics.
const STD_CRATES: [&str; 3] = ["core", "alloc", "std"];

/// An installed Rust.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Rust {
    /// All that `rustc -vV` says. A compiled library suits only the very same compiler.
    description: String,
    /// Where the system keeps it, or nothing if it is rustup's. rustup's lies in a private home
    /// and changes with each `rustup update`, so kernels get a copy.
    system: Option<PathBuf>,
    #[serde(skip)]
    sysroot: PathBuf,
}

impl Rust {
    /// The Rust on PATH, if it is new enough.
    pub(super) fn find() -> Result<Self> {
        // At the root no project's rust-toolchain.toml picks another.
        let rustc = |args: &[&str]| ask(Command::new("rustc").args(args).current_dir("/"));
        let (Some(description), Some(sysroot)) = (rustc(&["-vV"]), rustc(&["--print", "sysroot"]))
        else {
            return Err(Error::new("notebooks need Rust, and `rustc` does not run")
                .with_hint("install Rust from https://rustup.rs, then open a new terminal"));
        };
        let sysroot = PathBuf::from(sysroot);
        let from_rustup = sysroot.join("lib/rustlib/multirust-channel-manifest.toml");
        let rust = Self {
            description,
            system: (!from_rustup.exists()).then(|| sysroot.clone()),
            sysroot,
        };
        let found = rust.version();
        let needed = env!("CARGO_PKG_RUST_VERSION");
        if numbers(found) < numbers(needed) {
            let message = format!("notebooks need Rust {needed} or newer, and this is {found}");
            return Err(Error::new(message).with_hint("run `rustup update`"));
        }
        Ok(rust)
    }

    fn field(&self, name: &str) -> &str {
        let mut lines = self.description.lines();
        let value = lines.find_map(|line| line.strip_prefix(name)?.strip_prefix(": "));
        value.unwrap_or_default()
    }

    pub(super) fn version(&self) -> &str {
        self.field("release")
    }

    pub(super) fn sysroot(&self) -> &Path {
        &self.sysroot
    }

    pub(super) fn host(&self) -> &str {
        self.field("host")
    }

    /// A name for the compiler, wherever it is installed.
    pub(super) fn compiler(&self) -> String {
        fingerprint([self.description.as_bytes()])
    }

    /// A name for folders that belong to this very Rust.
    pub(super) fn id(&self) -> String {
        let system = self.system.as_deref().unwrap_or(Path::new(""));
        let parts = [
            self.description.as_bytes(),
            system.as_os_str().as_encoded_bytes(),
        ];
        format!("{}-{}", self.version(), fingerprint(parts))
    }

    /// What the installation at `root` keeps for this Rust.
    pub(super) fn folder(&self, root: &Path) -> PathBuf {
        root.join(CacheFolder::Rust.name()).join(self.id())
    }

    /// The toolchain that the kernels of an installation use.
    pub(super) fn home(&self, root: &Path) -> PathBuf {
        self.system.clone().unwrap_or_else(|| self.folder(root))
    }

    /// The source that they use.
    pub(super) fn source(&self, root: &Path) -> PathBuf {
        self.folder(root).join("library")
    }

    /// Whether an installation still has this very Rust.
    pub(super) fn is_kept(&self, root: &Path) -> bool {
        let rustc = program(&self.home(root).join("bin"), "rustc");
        is_source(&self.source(root))
            && ask(Command::new(rustc).arg("-vV")).as_ref() == Some(&self.description)
    }

    /// Cargo, bound to this Rust and free of the settings that a surrounding build has left.
    pub(super) fn cargo(&self) -> Command {
        let bin = self.sysroot.join("bin");
        let cargo = Some(program(&bin, "cargo")).filter(|cargo| cargo.exists());
        let mut command = Command::new(cargo.unwrap_or_else(|| "cargo".into()));
        command.env("RUSTC", program(&bin, "rustc"));
        command.env("CARGO_TERM_COLOR", "never");
        for name in BUILD_SETTINGS {
            command.env_remove(name);
        }
        command
    }

    /// Gives the installation what it keeps for this Rust, unless it has it.
    pub(super) fn keep(&self, setup: &Installer) -> Result<()> {
        let root = setup.cache.root();
        if self.is_kept(root) {
            return Ok(());
        }
        let source = match self.find_source(setup.cache) {
            Some(source) => source,
            None => self.fetch_source(setup)?,
        };
        folders::replace(&self.folder(root), |kept| {
            for name in STD_CRATES {
                let part = Path::new(name).join("src");
                folders::copy(&source.join(&part), &kept.join("library").join(&part))?;
            }
            if self.system.is_some() {
                return Ok(());
            }
            let lib = self.sysroot.join("lib");
            let libraries = folders::children(&lib).filter(|path| path.is_file());
            let rest = [
                self.sysroot.join("bin"),
                lib.join("rustlib").join(self.host()),
            ];
            libraries.chain(rest).try_for_each(|path| {
                let name = path.strip_prefix(&self.sysroot).unwrap_or(&path);
                folders::link(&path, &kept.join(name))
            })
        })
    }

    fn conda_prefix(&self, cache: &Cache) -> PathBuf {
        cache.path(CacheFolder::RustSource).join(self.version())
    }

    /// The standard library's source, if this machine has it.
    pub(super) fn find_source(&self, cache: &Cache) -> Option<PathBuf> {
        let places = [
            Some(self.sysroot.join(SOURCE)),
            cache::variable("RUST_SRC_PATH"),
            Some(self.conda_prefix(cache).join(SOURCE)),
            Some(self.source(cache.root())),
        ];
        places.into_iter().flatten().find(|place| is_source(place))
    }

    fn fetch_source(&self, setup: &Installer) -> Result<PathBuf> {
        const GOAL: &str = "get the source of Rust's standard library";
        const HINT: &str = "connect to the network and run `rustup component add rust-src`; \
            without rustup, install your system's rust-src package or micromamba, \
            or set RUST_SRC_PATH to the `library` folder of Rust's source";
        setup
            .progress
            .step("Fetching the source of Rust's standard library");
        let mut outcome = Ok(());
        if self.system.is_none() {
            let mut rustup = Command::new("rustup");
            rustup
                .args(["component", "add", "rust-src"])
                .current_dir("/");
            outcome = setup.run(rustup, GOAL, HINT);
        }
        if self.find_source(setup.cache).is_none()
            && let Some(client) = conda::client()
        {
            outcome = folders::replace(&self.conda_prefix(setup.cache), |prefix| {
                // conda wants to make the folder itself.
                folders::remove(prefix)?;
                let mut conda = conda::create(&client, prefix);
                conda.args(["--no-deps", &format!("rust-src={}", self.version())]);
                setup.run(conda, GOAL, HINT)
            });
        }
        outcome?;
        let source = self.find_source(setup.cache);
        source.ok_or_else(|| Error::new(format!("cannot {GOAL}")).with_hint(HINT))
    }
}

/// Variables that would send a build elsewhere or make it unfit for a kernel.
pub(super) const BUILD_SETTINGS: [&str; 7] = [
    "CARGO_BUILD_BUILD_DIR",
    "CARGO_BUILD_TARGET",
    "CARGO_ENCODED_RUSTFLAGS",
    "CARGO_TARGET_DIR",
    "RUSTC_WORKSPACE_WRAPPER",
    "RUSTC_WRAPPER",
    "RUSTFLAGS",
];

fn is_source(folder: &Path) -> bool {
    let has = |name: &&str| folder.join(name).join("src/lib.rs").is_file();
    STD_CRATES.iter().all(has)
}

/// The leading numbers of a version such as `1.95.0-nightly`, for comparing.
fn numbers(version: &str) -> Vec<u32> {
    let parts = version.split(['.', '-']);
    parts.map_while(|part| part.parse().ok()).collect()
}

#[cfg(test)]
mod tests {
    use super::numbers;

    #[test]
    fn versions_compare_by_number() {
        assert!(numbers("1.100.0") > numbers("1.95"));
        assert!(numbers("1.95.0-nightly") >= numbers("1.95"));
        assert!(numbers("1.94.1") < numbers("1.95"));
    }
}
