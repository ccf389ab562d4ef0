//! Marking all of one student's files, whatever their kinds.

use std::panic::{AssertUnwindSafe, catch_unwind};

use hanoi_lab_core::ErrorKind;

use super::inbox::Upload;
use super::lessons::Lessons;
use super::puzzle::{self, Checker};
use super::saved::Saved;
use super::sheets::Activities;
use super::work::{Item, Part, Standing, Work};
use crate::{Error, Result};

pub(super) struct Grader<'g> {
    pub checker: &'g dyn Checker,
    pub lessons: Lessons<'g>,
    pub activities: &'g Activities,
    /// Fails if students' code may not be run here.
    pub permission: Result<()>,
}

impl Grader<'_> {
    /// Fails only if the whole run must end. Any fault of a hand-in is part of its result.
    pub fn mark(&self, uploads: &[Upload]) -> Result<Work> {
        let mut work = Work::default();
        let mut others = Vec::new();
        for upload in uploads {
            let file = &upload.path;
            let saved = Saved::read(upload);
            let is_notebook = upload.name().to_lowercase().contains(".ipynb");
            let has_lessons = matches!(&saved, Some(Ok(saved)) if !saved.lessons.is_empty());
            if is_notebook || has_lessons || puzzle::is_program(upload) {
                self.permission.clone()?;
            }
            match (&upload.bytes, saved) {
                (Err(error), _) => work.cannot_read(file, error),
                (_, Some(Err(error))) => work.cannot_read(file, &error),
                (_, Some(Ok(saved))) => self.mark_saved(&saved, file, &mut work)?,
                (Ok(bytes), None) if is_notebook => {
                    guard(file, &mut work, |work| {
                        self.lessons.mark_notebook(bytes, file, work)
                    })?;
                }
                (Ok(bytes), None) => others.push((upload, &bytes[..])),
            }
        }
        if let Some((first, _)) = others.first() {
            guard(&first.path, &mut work, |work| {
                puzzle::mark(&others, self.checker, work)
            })?;
        }
        Ok(work)
    }

    fn mark_saved(&self, saved: &Saved, file: &str, work: &mut Work) -> Result<()> {
        for (name, boxes) in &saved.lessons {
            guard(file, work, |work| {
                self.lessons.mark_page(name, boxes, file, work)
            })?;
        }
        for sheet in &saved.sheets {
            guard(file, work, |work| {
                // The teacher may yet supply the right activity, or a file that it reads.
                let part = self.activities.mark(sheet, file);
                work.is_incomplete |= part.is_err();
                let part = part?;
                // The site saves a sheet that was only looked at.
                let is_begun = |part: &Part| {
                    part.items
                        .iter()
                        .any(|it: &Item| it.standing != Standing::Blank)
                };
                if saved.lessons.is_empty() || is_begun(&part) {
                    work.add(part);
                }
                Ok(())
            })?;
        }
        Ok(())
    }
}

/// Keeps a failure, or even a fault of ours, from stopping the rest of the class.
fn guard(file: &str, work: &mut Work, mark: impl FnOnce(&mut Work) -> Result<()>) -> Result<()> {
    let marked = catch_unwind(AssertUnwindSafe(|| mark(work)));
    let failed = || Err(Error::new("Hanoi Lab failed on it").with_hint("mark it yourself"));
    match marked.unwrap_or_else(|_| failed()) {
        Err(error) if *error.kind() == ErrorKind::Interrupted => return Err(error),
        Err(error) => {
            work.is_incomplete |= *error.kind() == ErrorKind::CannotStart;
            work.cannot_read(file, &error);
        }
        Ok(()) => {}
    }
    Ok(())
}
