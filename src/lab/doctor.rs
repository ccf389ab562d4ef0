//! Looks at each thing that notebooks need, and says how to fix what is wrong. Installs nothing.

use std::path::Path;

use super::cache::Cache;
use super::evcxr;
use super::jupyter::{self, Jupyter};
use super::kernel::Kernel;
use super::scratch::Scratch;
use super::setup::{FREE_SPACE, is_full};
use super::toolchain::Rust;
use crate::files::io_error;
use crate::{Error, Result};

/// Examines an installation, passing `report` each subject and how it stands.
pub(crate) fn examine(cache: &Cache, report: &mut dyn FnMut(&str, Result<String>)) {
    let install = match cache.prefix() {
        Some(prefix) => format!("run `hanoi kernel install --prefix {}`", prefix.display()),
        None => "run `hanoi lab`".to_owned(),
    };
    let missing = |cause: &str| Error::new(cause).with_hint(&install);
    let shown = |path: &Path| path.display().to_string();

    let kernel = Kernel::find(cache).map_err(|error| missing(error.message()));
    match &kernel {
        Ok(kernel) => report(
            "Rust",
            Ok(format!("{}, for the kernel", kernel.rust.version())),
        ),
        // These matter only for making a kernel.
        Err(_) => {
            let rust = Rust::find();
            report("Rust", rust.clone().map(|rust| rust.version().to_owned()));
            if let (Ok(rust), Ok(own)) = (rust, Cache::new(None)) {
                let source = rust.find_source(&own).map(|path| shown(&path));
                report(
                    "Rust source",
                    source.ok_or_else(|| missing("not installed")),
                );
                let evcxr = evcxr::is_ready(&own).then(|| "needs no compiling".to_owned());
                let slow = format!("not installed; compiling it takes {}", evcxr::BUILD_TIME);
                report("evcxr", evcxr.ok_or_else(|| missing(&slow)));
            }
        }
    }
    if cfg!(unix) {
        let linker = which::which("cc").map(|path| shown(&path)).map_err(|_| {
            Error::new("`cc` is not on PATH").with_hint(
                "install a C compiler: `sudo apt install gcc`, or `xcode-select --install` on macOS",
            )
        });
        report("Linker", linker);
    }
    match cache.prefix() {
        Some(_) => report("Access", open_to_all(cache.root())),
        None => report("Disk", writable(cache.root())),
    }
    let scratch = Scratch::new().map(|scratch| shown(scratch.place()));
    let can_start = scratch.is_ok();
    report("Scratch", scratch);

    let registered = kernel.as_ref().map_err(Error::clone).and_then(|kernel| {
        let spec = cache.kernelspec()?;
        let found = kernel.is_registered(&spec).then(|| shown(&spec));
        found.ok_or_else(|| missing("installed, but not the one that Jupyter knows as `hanoi`"))
    });
    report("Kernel", registered);

    let jupyter = match (cache.prefix(), Jupyter::find(cache)) {
        (_, Some(jupyter)) => Ok(jupyter),
        (Some(_), None) => Jupyter::on_path(cache).ok_or_else(|| {
            Error::new("no Python on PATH has Jupyter").with_hint("put the hub's Python on PATH")
        }),
        (None, None) => {
            jupyter::system_python().and_then(|_| Err(missing("not installed, or unfinished")))
        }
    };
    let python = jupyter.as_ref().map(|jupyter| shown(&jupyter.python));
    report("Jupyter", python.map_err(Error::clone));

    if let (Ok(kernel), Ok(jupyter), true) = (kernel, jupyter, can_start) {
        report(
            "A cell",
            jupyter
                .prove(&kernel)
                .map(|()| "gives the right answer".to_owned()),
        );
    }
}

fn writable(root: &Path) -> Result<String> {
    let nearest = root
        .ancestors()
        .find(|folder| folder.exists())
        .unwrap_or(root);
    if is_full(nearest) {
        return Err(Error::new(format!("no space in {}", nearest.display())).with_hint(FREE_SPACE));
    }
    tempfile::tempfile_in(nearest).map_err(|cause| {
        io_error("write in", nearest, &cause).with_hint("set HANOI_CACHE to a folder of your own")
    })?;
    Ok(root.display().to_string())
}

/// Whether other users can reach a shared installation.
fn open_to_all(root: &Path) -> Result<String> {
    #[cfg(unix)]
    for folder in root.ancestors() {
        use std::os::unix::fs::PermissionsExt;
        if folder
            .metadata()
            .is_ok_and(|found| found.permissions().mode() & 0o011 == 0)
        {
            return Err(
                Error::new(format!("other users cannot enter {}", folder.display()))
                    .with_hint("install under a public prefix, such as /opt/hanoi"),
            );
        }
    }
    Ok(format!("other users can reach {}", root.display()))
}
