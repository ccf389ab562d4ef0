//! Starting a kernel for Jupyter: a private scratch folder, and evcxr's settings.

use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::json;

use super::kernel::Kernel;
use super::scratch::Scratch;
use super::setup::{program, put_first};
use super::toolchain::BUILD_SETTINGS;
use super::{evcxr, library};
use crate::kernel::{PANIC_HOOK, Programs, serve};
use crate::{Result, files};

const SETTINGS: &str = include_str!("assets/evcxr.toml");
const PRELUDE: &str = include_str!("assets/prelude.rs");

/// Runs the kernel in `folder` until Jupyter shuts it down.
pub(crate) fn run(folder: &Path, connection_file: &Path) -> Result<()> {
    let kernel = Kernel::open(folder).map_err(|error| error.at("the hanoi kernel"))?;
    let _hold = kernel.hold();
    let scratch = Scratch::new()?;
    let work = scratch.path();
    files::write(&work.join("config/evcxr.toml"), SETTINGS.as_bytes())?;
    #[cfg(windows)]
    end_children_with_us();
    let mut command = Command::new(program(folder, evcxr::NAME));
    let mut at_each_start = PANIC_HOOK.to_owned();
    // evcxr would take such a file for its settings, in place of ours. Elsewhere it stays in the
    // notebook's folder, from which a `:dep` may give a relative path.
    if Path::new("evcxr.toml").exists() {
        let here = std::env::current_dir().unwrap_or_default();
        at_each_start += &format!("std::env::set_current_dir({here:?}).ok();\n");
        command.current_dir(work);
    }
    let init = link_library(folder, "hanoi") + PRELUDE + &at_each_start;
    files::write(&work.join("config/init.evcxr"), init.as_bytes())?;
    let (source, provide_source) = deferred_source(work, kernel.rust.source(kernel.root()))?;

    let home = kernel.rust.home(kernel.root());
    let bin = home.join("bin");
    for name in BUILD_SETTINGS
        .into_iter()
        .chain(["CARGO", "RUST_BACKTRACE"])
    {
        command.env_remove(name);
    }
    command
        .env("EVCXR_CONFIG_DIR", work.join("config"))
        // Kernels that share this folder return each other's answers.
        .env("EVCXR_TMPDIR", work.join("cells"))
        // The user's own may be read-only, locked by a build, or hold settings that break cells.
        .env("CARGO_HOME", work.join("cargo"))
        .env("RUSTUP_HOME", work.join("rustup"))
        .env("RUSTUP_TOOLCHAIN", &home)
        .env("RUSTC", program(&bin, "rustc"))
        .env("RUST_SRC_PATH", source)
        .env("TMPDIR", work);
    // evcxr moves each compiled cell, which breaks its relative path to the standard library.
    let std = home
        .join("lib/rustlib")
        .join(kernel.rust.host())
        .join("lib");
    if cfg!(windows) {
        put_first(&mut command, "PATH", &[&bin, &std]);
    } else {
        put_first(&mut command, "PATH", &[&bin]);
        put_first(&mut command, "LD_LIBRARY_PATH", &[&std]);
        put_first(&mut command, "DYLD_LIBRARY_PATH", &[&std]);
    }
    // A new dependency makes rust-analyzer read everything again; see assets/facade.rs for this
    // one. A JSON string is also a TOML string.
    let facade = json!(folder.join(library::CRATE));
    let reload =
        link_library(folder, "hanoi_compiled") + &format!(":dep hanoi = {{ path = {facade} }}");
    let programs = Programs {
        load_sources: Some(Box::new(move || {
            provide_source();
            reload
        })),
        evcxr: command,
        at_each_start,
        rustc: program(&bin, "rustc"),
        scratch: work.to_owned(),
        cells: work.join("cells"),
    };
    serve(connection_file, programs)
}

/// On Windows, Jupyter forces a restart by ending only this process. In a job, evcxr ends too.
#[cfg(windows)]
fn end_children_with_us() -> Option<isize> {
    let mut limits = win32job::ExtendedLimitInfo::new();
    let job = win32job::Job::create_with_limit_info(limits.limit_kill_on_job_close()).ok()?;
    job.assign_current_process().ok()?;
    // Closing the job would end this process as well, so that is left to its exit.
    Some(job.into_handle())
}

/// The evcxr command that makes cells use the compiled library, known to them as `name`.
fn link_library(folder: &Path, name: &str) -> String {
    let compiled = folder.join(library::COMPILED);
    let library = compiled.join(library::RLIB);
    let flags = [
        "-Cprefer-dynamic".to_owned(),
        "--cfg=compiled".to_owned(),
        format!("-Ldependency={}", compiled.display()),
        format!("--extern={name}={}", library.display()),
    ];
    format!(
        ":build_env CARGO_ENCODED_RUSTFLAGS={}\n",
        flags.join("\x1f")
    )
}

/// evcxr's rust-analyzer reads the standard library's source at the start, which is most of the
/// wait for a first picture and most of the memory. But only variables and completion need it, and
/// the lessons use neither. So it gets an empty library, and the real one when a cell needs it.
///
/// Returns the path to give evcxr, and what puts the real source there.
fn deferred_source(work: &Path, real: PathBuf) -> Result<(PathBuf, impl FnOnce() + use<>)> {
    // Windows lets few users make links.
    let path = if cfg!(unix) {
        work.join("library")
    } else {
        real.clone()
    };
    if path != real {
        files::write(&path.join("core/src/lib.rs"), b"")?;
    }
    Ok((path.clone(), move || {
        #[cfg(unix)]
        let _ =
            std::fs::remove_dir_all(&path).and_then(|()| std::os::unix::fs::symlink(real, path));
    }))
}
