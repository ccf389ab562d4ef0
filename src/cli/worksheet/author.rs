//! The parts of `hanoi worksheet` that help a teacher to write an activity.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use std::{fs, thread};

use super::Args;
use super::MATERIAL;
use crate::cli::{Status, diagnostic, output};
use crate::worksheet::{Activity, BuiltIn, Reads, Templates, lint, starting_catalog};
use crate::{Error, Result};

const STARTER: &str = include_str!("starter.md");
const GUIDE: &str = include_str!("../../../docs/activities.md");

/// Polling sees every kind of save, on network drives too, and there are only a few files.
const POLL: Duration = Duration::from_millis(200);

pub(super) fn list() -> Result<()> {
    let all = BuiltIn::all(MATERIAL)?;
    let width = all.iter().map(|one| one.name.len()).max().unwrap_or(0);
    all.iter().try_for_each(|BuiltIn { name, front, .. }| {
        let minutes = front.minutes.map(|minutes| format!(" ({minutes} min)"));
        output::line(format_args!(
            "{name:width$}  {}{}",
            front.title,
            minutes.unwrap_or_default()
        ))
    })
}

pub(super) fn guide() -> Result<()> {
    output::line(GUIDE.trim_end())
}

/// Writes all of `files` or none, and never over a file that differs.
fn hand_out(files: &[(PathBuf, &[u8])]) -> Result<()> {
    for (path, bytes) in files {
        if fs::symlink_metadata(path).is_ok() && fs::read(path).ok().as_deref() != Some(bytes) {
            return Err(Error::new(format!("{} already exists", path.display()))
                .with_hint("choose another name, or move that file away first"));
        }
    }
    crate::files::write_all(files)?;
    files
        .iter()
        .try_for_each(|(path, _)| output::line(path.display()))
}

pub(super) fn start(file: &Path, from: Option<&Path>) -> Result<()> {
    let original = from
        .map(|name| BuiltIn::find(MATERIAL, Some(&name.to_string_lossy())))
        .transpose()?;
    let file = match file.extension() {
        None => file.with_extension("md"),
        Some(_) => file.to_owned(),
    };
    let text = original.as_ref().map_or(STARTER, |original| &original.text);
    let mut files = vec![(file.clone(), text.as_bytes())];
    let attachments = original.iter().flat_map(BuiltIn::attachments);
    files.extend(attachments.map(|(path, bytes)| (file.with_file_name(path), bytes)));
    hand_out(&files)?;
    output::note(format_args!(
        "Edit it while this runs: hanoi worksheet {file:?} --watch"
    ));
    Ok(())
}

pub(super) fn copy_templates(folder: &Path) -> Result<()> {
    let templates = Templates::built_in(MATERIAL);
    let copies = templates
        .iter()
        .map(|(name, file)| (folder.join(name), file.text.as_bytes()));
    hand_out(&copies.collect::<Vec<_>>())?;
    output::note(format_args!(
        "Keep only the files that you change, and build with --templates {folder:?}"
    ));
    Ok(())
}

pub(super) fn copy_catalog(file: &Path) -> Result<()> {
    let file = file.with_extension("ftl");
    let language = file.file_stem().unwrap_or_default().to_string_lossy();
    let text = starting_catalog(MATERIAL, &language)?;
    hand_out(&[(file.clone(), text.as_bytes())])?;
    output::note(format_args!(
        "Translate it, and keep it beside each activity that has `language = \"{language}\"`"
    ));
    Ok(())
}

pub(super) fn lint(activity: &Activity, minutes: Option<u32>) -> Result<Status> {
    let findings = lint::lint(activity, minutes)?;
    findings.iter().try_for_each(output::line)?;
    if findings.is_empty() {
        output::note(format_args!("{}: nothing to report", activity.name));
        return Ok(Status::Done);
    }
    Ok(Status::Wrong)
}

type Stamp = Option<(Option<SystemTime>, u64)>;

fn stamp(path: &Path) -> Stamp {
    fs::metadata(path)
        .ok()
        .map(|found| (found.modified().ok(), found.len()))
}

/// Builds until interrupted. An error is reported, and the last good files stay.
pub(super) fn watch(
    args: &Args,
    build: impl Fn(&Activity, &Templates) -> Result<()>,
) -> Result<()> {
    let Some(file) = args.activity.clone().filter(|file| file.is_file()) else {
        let name = args.activity.clone().unwrap_or_default();
        return Err(Error::new(format!(
            "--watch needs a file, and {} is not one",
            name.display()
        ))
        .with_hint(
            "to edit a built-in activity, copy it first: hanoi worksheet NAME --new mine.md",
        ));
    };
    let mut watched = BTreeSet::from([file.clone()]);
    watched.extend(args.settings_paths());
    loop {
        watched.extend(
            args.templates
                .iter()
                .flat_map(|folder| template_files(folder)),
        );
        // Stamped before the build, so that a save during it is not missed.
        let mut stamps: BTreeMap<PathBuf, Stamp> = watched
            .iter()
            .map(|path| (path.clone(), stamp(path)))
            .collect();
        let reads = Reads::default();
        let built = Templates::load(MATERIAL, args.templates.as_deref()).and_then(|templates| {
            let activity = Activity::open_noting(MATERIAL, Some(&file), &templates, reads.clone())?;
            let activity = args.configured(activity)?;
            let built = build(&activity, &templates);
            watched.extend([activity.files_read(), templates.images_read()].concat());
            built
        });
        watched.append(&mut reads.paths());
        if let Err(error) = built {
            diagnostic::show(&error);
        }
        for path in &watched {
            stamps.entry(path.clone()).or_insert_with(|| stamp(path));
        }
        output::note(format_args!("Watching {}; Ctrl-C stops.", file.display()));
        while stamps.iter().all(|(path, before)| stamp(path) == *before) {
            thread::sleep(POLL);
        }
        // Some editors save in several steps.
        thread::sleep(POLL / 2);
    }
}

/// Every file in `folder` that is or could be a template, and the folder of components.
fn template_files(folder: &Path) -> Vec<PathBuf> {
    let components = folder.join("components");
    let added = fs::read_dir(&components)
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.path());
    let built_in = Templates::built_in(MATERIAL);
    let replaced = built_in.iter().map(|(name, _)| folder.join(name));
    added.chain(replaced).chain([components]).collect()
}
