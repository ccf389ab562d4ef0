//! What `hanoi grade` needs to mark lessons: their checks as a program, and the compiled library.
//! It takes Rust, but neither evcxr nor Jupyter.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use super::cache::{Cache, CacheFolder};
use super::setup::{Installer, Progress, program};
use super::toolchain::Rust;
use super::{folders, library, shipped, site};
use crate::Result;
use crate::course::site::Files;
use crate::programs::sandbox::Access;

/// How long the marker of another version, or of other lessons, is kept.
const KEPT: Duration = Duration::from_secs(30 * 24 * 60 * 60);

pub(crate) struct Marker {
    folder: PathBuf,
    rust: Rust,
}

impl Marker {
    /// Compiles `engine`, the crate that is made from the lessons, unless the cache has it.
    pub fn install(cache: &Cache, progress: &dyn Progress, engine: Files) -> Result<Self> {
        let rust = Rust::find()?;
        let source = [site::workspace(engine)];
        let all = cache.path(CacheFolder::Marking).join("ready");
        let name = format!("{}-{}", rust.compiler(), library::fingerprint_of(&source));
        let folder = all.join(&name);
        let setup = Installer::begin(cache, progress)?;
        if !folder.exists() {
            for old in folders::children(&all) {
                let made = old.metadata().and_then(|it| it.modified());
                if made.is_ok_and(|made| made.elapsed().is_ok_and(|age| age > KEPT)) {
                    folders::remove(&old)?;
                }
            }
            folders::replace(&folder, |partial| {
                if shipped::unpack(&format!("ready/{name}"), partial)? {
                    return Ok(());
                }
                progress.step("Compiling the lessons' checks (about 2 minutes the first time)");
                let build = cache.path(CacheFolder::Marking).join("build");
                let packages = ["hanoi-lab-core", "engine"];
                let built = library::compile(&setup, &rust, &build, &source[0], &packages)?;
                built.copy_library(&partial.join(library::COMPILED))?;
                folders::copy(&built.program("engine"), &program(partial, "engine"))
            })?;
        }
        Ok(Self { folder, rust })
    }

    pub fn engine(&self) -> Command {
        Command::new(program(&self.folder, "engine"))
    }

    /// The compiler, for code that uses the library as `hanoi`.
    pub fn rustc(&self, access: Option<&mut Access>) -> Command {
        let compiled = self.folder.join(library::COMPILED);
        let flag = |name: &str, path: &Path| format!("{name}={}", path.display());
        let mut command = Command::new(program(&self.rust.sysroot().join("bin"), "rustc"));
        command.args(["--edition=2024", "--cap-lints=deny", "-Awarnings"]);
        command.arg(flag("-Ldependency", &compiled));
        command.arg(flag("--extern=hanoi", &compiled.join(library::RLIB)));
        if let Some(access) = access {
            access.add_software(self.rust.sysroot());
            access.readable.push(compiled);
        }
        command
    }
}
