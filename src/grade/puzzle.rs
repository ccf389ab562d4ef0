//! Marking programs and lists of moves.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use hanoi_lab_core::ErrorKind;

use super::inbox::Upload;
use super::naming::original_name;
use super::work::{Item, Misconception, Part, Standing, Work, one_line};
use crate::programs::{JavaStart, language_of, scratch_folder};
use crate::trace::Language;
use crate::view::Judged;
use crate::{Error, Result, files};

/// What `--assigned` calls it.
pub(crate) const PART: &str = "puzzle";
/// The most files of one student that are run or replayed.
const MAX_TRIED: usize = 10;
const MAX_NAME_BYTES: usize = 200;
const LIST_ENDINGS: [&str; 9] = [
    "txt", "text", "csv", "tsv", "md", "html", "htm", "json", "out",
];

/// What `hanoi check` says of one file.
pub(crate) struct Checked {
    pub judged: Judged,
    pub is_right: bool,
    /// It proves too little either way: a program that failed before it began, or a tiny tower.
    pub is_doubtful: bool,
    pub misconception: Option<Misconception>,
}

/// Judges a file as `hanoi check` would, with the teacher's flags.
pub(crate) trait Checker: Sync {
    fn program(&self, path: &Path) -> Result<Checked>;
    fn list(&self, path: &Path) -> Result<Checked>;
}

pub(super) fn is_program(upload: &Upload) -> bool {
    language_of(Path::new(upload.name())).is_some()
}

fn may_be_list(upload: &Upload) -> bool {
    let ending = upload
        .name()
        .rsplit_once('.')
        .map(|(_, it)| it.to_lowercase());
    ending.is_none_or(|ending| LIST_ENDINGS.contains(&&*ending))
}

/// A name that means nothing to a file system. It keeps its ending.
fn harmless(name: &str) -> String {
    let is_unsafe = |c: char| c.is_control() || r#"/\:*?"<>|"#.contains(c);
    let name = name.replace(is_unsafe, "_");
    let name = &name[name.ceil_char_boundary(name.len().saturating_sub(MAX_NAME_BYTES))..];
    match name.trim_matches(['.', ' ']) {
        "" => "_".to_owned(),
        name => name.to_owned(),
    }
}

/// The names under which a program's other files may look for this one, within its folder.
fn other_names(name: &str, bytes: &[u8]) -> Vec<PathBuf> {
    let mut names = vec![PathBuf::from(original_name(name))];
    if language_of(Path::new(name)) == Some(Language::Java) {
        let java = JavaStart::of(&files::decode(bytes));
        let mut package = PathBuf::from_iter(java.class.split('.').map(harmless));
        package.pop();
        names.push(harmless(&format!("{}.java", java.file)).into());
        names.extend(names.clone().iter().map(|name| package.join(name)));
    }
    names
}

/// Writes a student's files into `folder`, each of their folders under a number. Gives their paths.
fn lay_out(folder: &Path, uploads: &[(&Upload, &[u8])]) -> Result<Vec<PathBuf>> {
    let parent = |upload: &Upload| {
        upload
            .path
            .rsplit_once('/')
            .unwrap_or_default()
            .0
            .to_owned()
    };
    let parents = Vec::from_iter(uploads.iter().map(|(upload, _)| parent(upload)));
    let mut paths = Vec::new();
    for (place, (upload, bytes)) in uploads.iter().enumerate() {
        let shared = parents.iter().position(|it| *it == parents[place]);
        let within = |number: usize| {
            folder
                .join(number.to_string())
                .join(harmless(upload.name()))
        };
        let path = Some(within(shared.unwrap_or(place))).filter(|path| !path.exists());
        let path = path.unwrap_or_else(|| within(place));
        files::write(&path, bytes)?;
        paths.push(path);
    }
    for (path, (upload, bytes)) in paths.iter().zip(uploads).rev() {
        for name in other_names(&harmless(upload.name()), bytes) {
            let other = path.with_file_name("").join(name);
            if !other.exists() {
                // If this fails, the compiler says what it lacks.
                let _ = files::write(&other, bytes);
            }
        }
    }
    Ok(paths)
}

/// One file's result.
struct Try<'u> {
    upload: &'u Upload,
    item: Item,
    error: Option<Error>,
}

impl<'u> Try<'u> {
    fn new(upload: &'u Upload, checked: Result<Checked>) -> Result<Self> {
        let (item, error) = match checked {
            Err(error) if *error.kind() == ErrorKind::Interrupted => return Err(error),
            Err(error) => {
                let mut item = Item::unchecked(&error);
                item.misconception = (*error.kind() == ErrorKind::DoesNotCompile)
                    .then(Misconception::does_not_compile);
                (item, Some(error))
            }
            Ok(checked) => {
                let mut item = Item::judged(checked.judged);
                item.misconception = checked.misconception;
                let standing = match (checked.is_doubtful, checked.is_right) {
                    (true, _) => Standing::ToRead,
                    (_, true) => Standing::Right,
                    (_, false) => Standing::Wrong,
                };
                (item.with_standing(standing), None)
            }
        };
        Ok(Self {
            upload,
            item,
            error,
        })
    }

    fn is_only_a_helper(&self) -> bool {
        (self.error.as_ref()).is_some_and(|error| *error.kind() == ErrorKind::NoMoves)
    }

    /// A file that could not be judged may be the right one, so it comes before one that is wrong.
    fn merit(&self) -> (bool, Standing) {
        (!self.is_only_a_helper(), self.item.standing)
    }
}

/// Adds the best of a student's programs to `work`; or if there is none, the best list of moves.
pub(super) fn mark(
    uploads: &[(&Upload, &[u8])],
    checker: &dyn Checker,
    work: &mut Work,
) -> Result<()> {
    let folder = scratch_folder()?;
    let paths = lay_out(folder.path(), uploads)?;
    let has_program = uploads.iter().any(|(upload, _)| is_program(upload));
    let mut seen = HashSet::new();
    let mut tries = Vec::new();
    for (&(upload, bytes), path) in uploads.iter().zip(&paths) {
        let is_wanted = if has_program {
            is_program(upload)
        } else {
            may_be_list(upload)
        };
        if !is_wanted {
            let error = Error::new("it is no program, notebook, sheet or list of moves");
            work.cannot_read(&upload.path, &error);
        } else if !seen.insert(bytes) {
            work.repeated
                .extend((!bytes.is_empty()).then(|| PART.to_owned()));
        } else if seen.len() > MAX_TRIED {
            let error = Error::new(format!("only {MAX_TRIED} files of a student are tried"));
            tries.push(Try::new(upload, Err(error))?);
        } else if has_program {
            tries.push(Try::new(upload, checker.program(path))?);
        } else {
            match checker.list(path) {
                Err(error) => work.cannot_read(&upload.path, &error),
                checked => tries.push(Try::new(upload, checked)?),
            }
        }
    }
    let cannot_start = |it: &Error| *it.kind() == ErrorKind::CannotStart;
    work.is_incomplete |= tries.iter().flat_map(|it| &it.error).any(cannot_start);
    let has_verdict = |it: &&Try| it.item.standing != Standing::ToRead;
    if tries.iter().filter(has_verdict).count() > 1 {
        work.repeated.push(PART.to_owned());
    }
    let Some(best) = tries.into_iter().max_by_key(Try::merit) else {
        return Ok(());
    };
    let text = files::decode(best.upload.bytes.as_deref().unwrap_or_default());
    let item = Item {
        id: "solution".to_owned(),
        title: if has_program {
            "Program"
        } else {
            "List of moves"
        }
        .to_owned(),
        is_code: has_program,
        ..best.item.with_answer(&text)
    };
    work.add(Part {
        name: PART.to_owned(),
        title: "The Tower of Hanoi".to_owned(),
        file: best.upload.path.clone(),
        items: vec![item],
        notes: best.error.iter().map(one_line).collect(),
    });
    Ok(())
}
