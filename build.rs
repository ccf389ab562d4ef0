//! Lists the files that the `hanoi` command embeds for notebooks: the source of the library, which
//! it compiles for the kernel, and the lessons.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::{env, fs, io};

/// What stands behind a feature, and so never reaches a notebook.
const NOT_FOR_NOTEBOOKS: [&str; 8] = [
    "cli",
    "course",
    "digest.rs",
    "files.rs",
    "kernel",
    "lab",
    "main.rs",
    "worksheet",
];

/// The name of each file, with `/` between folders, and where it is now.
type Listing = Vec<(String, PathBuf)>;

fn list(name: &str, path: &Path, listing: &mut Listing) -> io::Result<()> {
    if !path.is_dir() {
        listing.push((name.to_owned(), path.to_owned()));
        return Ok(());
    }
    for entry in fs::read_dir(path)? {
        let entry = entry?;
        let child = entry.file_name().to_string_lossy().into_owned();
        let left_out = name == "src" && NOT_FOR_NOTEBOOKS.contains(&child.as_str());
        if !left_out && !child.starts_with('.') {
            list(&format!("{name}/{child}"), &entry.path(), listing)?;
        }
    }
    Ok(())
}

/// Writes an expression of type `&[(&str, &[u8])]`, for `include!`.
fn embed(file: &str, roots: &[(&str, PathBuf)]) -> io::Result<()> {
    let mut listing = Listing::new();
    for (name, path) in roots {
        println!("cargo::rerun-if-changed={}", path.display());
        list(name, path, &mut listing)?;
    }
    listing.sort();
    let mut rows = String::new();
    for (name, path) in listing {
        // No absolute paths, because Cargo reuses this list after the source has moved.
        let bytes = if name.starts_with("macros/") {
            format!("&{:?}", fs::read(path)?)
        } else {
            format!("include_bytes!(concat!(env!(\"CARGO_MANIFEST_DIR\"), '/', {name:?}))")
        };
        rows += &format!("({name:?}, {bytes}),\n");
    }
    fs::write(folder("OUT_DIR").join(file), format!("&[{rows}]"))
}

/// Writes the lines of a crate's `[dependencies]` that no feature has to turn on.
fn dependencies(file: &str, root: &Path) -> io::Result<()> {
    // In a package, Cargo has rewritten the manifest and kept ours under this name.
    let packaged = Some(root.join("Cargo.toml.orig")).filter(|path| path.exists());
    let path = packaged.unwrap_or_else(|| root.join("Cargo.toml"));
    println!("cargo::rerun-if-changed={}", path.display());
    let manifest = fs::read_to_string(path)?;
    let section = manifest
        .lines()
        .skip_while(|line| *line != "[dependencies]")
        .skip(1);
    let needed: Vec<_> = section
        .take_while(|line| !line.starts_with('['))
        .filter(|line| !(line.is_empty() || line.starts_with('#') || line.contains("optional")))
        .collect();
    fs::write(folder("OUT_DIR").join(file), needed.join("\n"))
}

/// A hash of the code that stands behind the `cli` feature, which is what a kernel's launcher runs.
fn launcher_hash(root: &Path) -> io::Result<u64> {
    let mut listing = Listing::new();
    for name in NOT_FOR_NOTEBOOKS
        .into_iter()
        .filter(|name| *name != "worksheet")
    {
        list(name, &root.join("src").join(name), &mut listing)?;
    }
    listing.sort();
    let mut hasher = DefaultHasher::new();
    for (name, path) in listing {
        (name, fs::read(path)?).hash(&mut hasher);
    }
    Ok(hasher.finish())
}

fn folder(variable: &str) -> PathBuf {
    env::var_os(variable).expect("Cargo sets this").into()
}

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    if env::var_os("CARGO_FEATURE_CLI").is_none() {
        return Ok(());
    }
    let root = folder("CARGO_MANIFEST_DIR");
    let macros = folder("DEP_HANOI_LAB_MACROS_ROOT");
    dependencies("library.toml", &root)?;
    dependencies("macros.toml", &macros)?;
    println!(
        "cargo::rustc-env=HANOI_LAUNCHER_HASH={}",
        launcher_hash(&root)?
    );
    let library = [
        ("src", root.join("src")),
        ("macros/src", macros.join("src")),
        ("Cargo.lock", root.join("Cargo.lock")),
    ];
    embed("library.rs", &library)?;
    embed("notebooks.rs", &[("notebooks", root.join("notebooks"))])
}
