//! Compiling the library and the lessons to WebAssembly.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;

use flate2::{Compression, write::GzEncoder};
use include_dir::{Dir, include_dir};

use super::{folder, from_conda, read};
use crate::course::site::Files;
use crate::lab::library::{self, FileSet};
use crate::lab::setup::{Installer, ask, program, put_first};
use crate::lab::shipped;
use crate::lab::toolchain::BUILD_SETTINGS;
use crate::{Result, files};

const TARGET: &str = "wasm32-unknown-unknown";
const CONDA_RUST: [&str; 2] = ["rust=1.96.0", "rust-std-wasm32-unknown-unknown=1.96.0"];

static WEB: Dir = include_dir!("$HANOI_WEB/src");

const MANIFESTS: [(&str, &str); 3] = [
    (
        "crates/web/Cargo.toml",
        include_str!(env!("HANOI_WEB_MANIFEST")),
    ),
    (
        "crates/web/build.rs",
        include_str!(concat!(env!("HANOI_WEB"), "/build.rs")),
    ),
    (".cargo/config.toml", include_str!("assets/cargo.toml")),
];

/// The library, with the crate that is made from the lessons.
pub(in crate::lab) fn workspace(engine: Files) -> FileSet {
    let mut source = library::workspace();
    source.extend(library::tree(&MANIFESTS, &[("crates/web/src", &WEB)]));
    let place = Path::new("crates/engine");
    source.extend((engine.into_iter()).map(|(name, bytes)| (place.join(name), bytes)));
    source
}

/// The module, compressed, since a school's host may not do that.
pub(super) fn get(setup: &Installer, engine: Files) -> Result<Vec<u8>> {
    let source = [workspace(engine)];
    let name = library::fingerprint_of(&source);
    if let Some(module) = shipped::read(&format!("engines/{name}")) {
        return Ok(module);
    }
    let kept = folder(setup).join("engines").join(name);
    if !kept.exists() {
        let mut packed = GzEncoder::new(Vec::new(), Compression::best());
        let module = compile(setup, &source[0])?;
        let packed = packed.write_all(&module).and_then(|()| packed.finish());
        files::write(&kept, &packed.expect("it writes to memory"))?;
    }
    read(&kept)
}

/// The folder of a Rust that has the target: the user's, or else one from conda-forge.
fn toolchain(setup: &Installer) -> Result<PathBuf> {
    const GOAL: &str = "get Rust's WebAssembly target";
    const HINT: &str = "connect to the network and run `rustup target add wasm32-unknown-unknown`; \
        without rustup, install micromamba";
    // At the root no project's rust-toolchain.toml picks another.
    let mut rustc = Command::new("rustc");
    let sysroot = ask(rustc.args(["--print", "sysroot"]).current_dir("/")).map(PathBuf::from);
    let own = || {
        let has_target = |root: &&PathBuf| root.join("lib/rustlib").join(TARGET).is_dir();
        (sysroot.as_ref().filter(has_target)).map(|root| root.join("bin"))
    };
    if own().is_none() && which::which("rustup").is_ok() {
        let mut rustup = Command::new("rustup");
        rustup.args(["target", "add", TARGET]).current_dir("/");
        // If this fails, the log says why, and conda-forge may still have it.
        let _ = setup.run(rustup, GOAL, HINT);
    }
    own().map_or_else(|| from_conda(setup, &CONDA_RUST, GOAL, HINT), Ok)
}

fn compile(setup: &Installer, source: &FileSet) -> Result<Vec<u8>> {
    let bin = toolchain(setup)?;
    setup
        .progress
        .step("Compiling the lessons to WebAssembly (about 2 minutes the first time)");
    let build = folder(setup).join("build");
    library::lay_out(&build, source)?;
    let mut cargo = Command::new(program(&bin, "cargo"));
    cargo.args(["build", "--release", "--package=engine", "--target", TARGET]);
    cargo.args(["--message-format=short", "--target-dir=target"]);
    cargo.current_dir(&build).env("CARGO_TERM_COLOR", "never");
    cargo.env("RUSTC", program(&bin, "rustc"));
    put_first(&mut cargo, "PATH", &[&bin]);
    for name in BUILD_SETTINGS {
        cargo.env_remove(name);
    }
    // The places of panics would publish the name of the teacher's home folder.
    let home = dirs::home_dir().unwrap_or_default();
    let flags = format!("--remap-path-prefix={}=~", home.display());
    cargo.env("CARGO_ENCODED_RUSTFLAGS", flags);
    let hint = "if an error is in a lesson of yours, `hanoi lesson FILE` explains it; otherwise \
        this step needs the network and a C compiler";
    setup.run(cargo, "compile the lessons", hint)?;
    read(
        &build
            .join("target")
            .join(TARGET)
            .join("release/engine.wasm"),
    )
}
