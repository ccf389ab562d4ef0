//! Python, the editor and the font, from npm.

use std::path::Path;
use std::process::Command;

use super::{folder, from_conda, read};
use crate::Result;
use crate::course::site::Files;
use crate::lab::setup::{Installer, put_first};
use crate::lab::{folders, library, shipped};

/// package.json pins every package that reaches the site, also those that others depend on.
const PROJECT: [(&str, &str); 3] = [
    ("package.json", include_str!("assets/package.json")),
    ("bundle.mjs", include_str!("assets/bundle.mjs")),
    ("codemirror.mjs", include_str!("assets/codemirror.mjs")),
];

/// The files that bundle.mjs makes.
pub(super) fn get(setup: &Installer) -> Result<Files> {
    let project = [library::tree(&PROJECT, &[])];
    let name = library::fingerprint_of(&project);
    let kept = folder(setup).join("packages").join(&name);
    if !kept.exists() {
        folders::replace(&kept, |out| {
            if shipped::unpack(&format!("packages/{name}"), out)? {
                return Ok(());
            }
            let work = folder(setup).join("npm");
            folders::remove(&work)?;
            library::lay_out(&work, &project[0])?;
            bundle(setup, &work, out)?;
            folders::remove(&work)
        })?;
    }
    let file = |path: std::path::PathBuf| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        Ok((name.into_owned(), read(&path)?))
    };
    folders::children(&kept).map(file).collect()
}

fn bundle(setup: &Installer, work: &Path, out: &Path) -> Result<()> {
    const GOAL: &str = "fetch Python and the editor with npm";
    const HINT: &str = "this step needs the network, and Node.js 20 or newer, or else micromamba";
    let (npm, bin) = match which::which("npm") {
        Ok(npm) => (npm, None),
        Err(_) => {
            let bin = from_conda(setup, &["nodejs=22"], GOAL, HINT)?;
            (bin.join("npm"), Some(bin))
        }
    };
    setup.progress.step("Fetching Python and the editor");
    let mut install = Command::new(npm);
    install.args(["install", "--ignore-scripts", "--no-audit", "--no-fund"]);
    let mut bundle = Command::new("node");
    bundle.arg("bundle.mjs").arg(out);
    [install, bundle].into_iter().try_for_each(|mut command| {
        put_first(&mut command, "PATH", &Vec::from_iter(bin.as_deref()));
        command.current_dir(work);
        setup.run(command, GOAL, HINT)
    })
}
