//! Finds what the `hanoi` command embeds for the kernel and the site, and names the kernel's code.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::{env, fs, io};

/// Feeds every file under `path` to `hasher`, in the order of their names.
fn hash_files(path: &Path, hasher: &mut DefaultHasher) -> io::Result<()> {
    if !path.is_dir() {
        (path.file_name(), fs::read(path)?).hash(hasher);
        return Ok(());
    }
    let children = fs::read_dir(path)?.map(|entry| Ok(entry?.path()));
    let mut children = children.collect::<io::Result<Vec<_>>>()?;
    children.sort();
    (children.iter()).try_for_each(|child| hash_files(child, hasher))
}

fn folder(variable: &str) -> PathBuf {
    env::var_os(variable).expect("Cargo sets this").into()
}

fn set(variable: &str, value: impl std::fmt::Display) {
    println!("cargo::rustc-env=HANOI_{variable}={value}");
}

/// `include_dir!` does not notice a new file by itself.
fn watch(path: &Path) {
    println!("cargo::rerun-if-changed={}", path.display());
}

fn main() -> io::Result<()> {
    let web = env::var_os("CARGO_FEATURE_WORKSHEET").map(|_| "WEB");
    for name in ["CORE", "MACROS"].into_iter().chain(web) {
        let root = folder(&format!("DEP_HANOI_LAB_{name}_ROOT"));
        // In a package, Cargo has rewritten the manifest and kept ours under this name.
        let packaged = Some(root.join("Cargo.toml.orig")).filter(|path| path.exists());
        let manifest = packaged.unwrap_or_else(|| root.join("Cargo.toml"));
        set(&format!("{name}_MANIFEST"), manifest.display());
        set(name, root.display());
        watch(&root.join("src"));
    }
    // The sandbox lists system calls, which differ from one processor to another.
    println!("cargo::rustc-check-cfg=cfg(has_sandbox)");
    let target =
        ["OS", "ARCH"].map(|it| env::var(format!("CARGO_CFG_TARGET_{it}")).unwrap_or_default());
    if target == ["linux", "x86_64"] || target == ["linux", "aarch64"] {
        println!("cargo::rustc-cfg=has_sandbox");
    }
    let root = folder("CARGO_MANIFEST_DIR");
    for name in ["src", "notebooks", "exercises", "templates"] {
        watch(&root.join(name));
    }
    // scripts/release names the parts that a package brings ready-made.
    println!("cargo::rerun-if-env-changed=HANOI_PARTS");
    let parts = env::var_os("HANOI_PARTS").map(PathBuf::from);
    let empty = folder("OUT_DIR").join("no-parts");
    if !empty.exists() {
        fs::write(&empty, "")?;
    }
    set("PARTS_FILE", parts.unwrap_or(empty).display());
    // A kernel runs a copy of this program, so any change to the program calls for a new kernel.
    let mut hasher = DefaultHasher::new();
    hash_files(&root.join("src"), &mut hasher)?;
    set("LAUNCHER_HASH", hasher.finish());
    Ok(())
}
