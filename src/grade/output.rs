//! Writing the tables and pages, one student at a time, and saying what the teacher should know.

use std::collections::HashSet;
use std::fs;
use std::path::PathBuf;

use super::assignment::Assignment;
use super::gradebook::{self, Origin};
use super::marks::Book;
use super::pages::{ClassPage, Pages};
use super::sorting::{Pile, UNMATCHED, Unmatched};
use super::store::Store;
use super::table::Table;
use super::workers::Stored;
use super::{Job, Summary};
use crate::files::{self, FileKind, Output};
use crate::worksheet::class::Stems;
use crate::{Error, Result};

const FEEDBACK: &str = "feedback";
pub(crate) const CLASS_PAGE: &str = "class.html";
const GRADEBOOK: &str = "gradebook.csv";

/// What marking has found.
pub(super) struct Results {
    pub piles: Vec<Pile>,
    pub stored: Vec<Option<Stored>>,
    pub unmatched: Vec<Unmatched>,
}

fn edited(name: &str) -> String {
    format!("{name} has been edited, so it was not brought up to date; to get a new one, delete it")
}

fn write_page(store: &Store, name: &str, page: String, summary: &mut Summary) -> Result<()> {
    let path = store.folder.join(name);
    if files::check_replaceable(&path, &[]).is_err() {
        summary.warnings.push(edited(name));
        return Ok(());
    }
    let page = Output {
        path,
        kind: FileKind::Markup,
        contents: page.into(),
    };
    files::save(vec![page], &[])
}

/// A page of an earlier run could be sent to a student whose work it no longer is.
fn remove_other_pages(store: &Store, pages: &HashSet<PathBuf>) {
    for entry in fs::read_dir(store.folder.join(FEEDBACK))
        .into_iter()
        .flatten()
        .flatten()
    {
        let path = entry.path();
        if !pages.contains(&path) && fs::read(&path).is_ok_and(|it| files::seal::is_intact(&it)) {
            // At worst it stays as it was.
            let _ = fs::remove_file(path);
        }
    }
}

fn unmatched_table(store: &Store, unmatched: &[Unmatched]) -> Result<Option<(PathBuf, Vec<u8>)>> {
    let table = Table::read(&store.folder, &UNMATCHED)?;
    let row = |it: &Unmatched| {
        let old = table.find(&[&it.path]);
        let student = old.map_or("", |row| row.get("student")).to_owned();
        table.carry(old, vec![it.path.clone(), it.reason.clone(), student])
    };
    let (path, bytes) = table.next(unmatched.iter().map(row).collect());
    Ok((path.exists() || !unmatched.is_empty()).then_some((path, bytes)))
}

/// The number that most have, and whether any has another.
fn commonest(numbers: &[f64]) -> (f64, bool) {
    let mut sorted = numbers.to_vec();
    sorted.sort_by(f64::total_cmp);
    let longest = sorted.chunk_by(|a, b| a == b).max_by_key(|run| run.len());
    longest.map_or((0.0, false), |run| (run[0], run.len() < numbers.len()))
}

pub(super) fn write(job: &Job, store: &Store, mut results: Results) -> Result<Summary> {
    let stored = || results.stored.iter().flatten();
    let outlines = Vec::from_iter(stored().map(|it| &it.outline[..]));
    let assignment = Assignment::new(job.assigned, &outlines);
    let mut summary = Summary {
        assigned: assignment.parts.iter().map(|it| it.name.clone()).collect(),
        handed_in: stored().count(),
        newly_marked: stored().filter(|it| it.is_new).count(),
        ..Summary::default()
    };
    let absent = job.assigned.iter().filter(|name| !assignment.has(name));
    (summary.warnings)
        .extend(absent.map(|name| format!("nobody handed in {name}, so it does not count")));
    // They are read again, since the teacher may have saved them during the run.
    let mut book = Book::read(&store.folder)?;
    let pages = Pages::new(job.title);
    let origin = Origin::of(job.roster);
    let mut class = ClassPage::default();
    let mut stems = Stems::default();
    let mut written = HashSet::new();
    let (mut shares, mut totals) = (Vec::new(), Vec::new());
    let students = job.roster.students.iter().zip(&mut results.piles);
    for ((student, pile), stored) in students.zip(&results.stored) {
        let lost = || Error::new("a result was removed during the run").with_hint("run it again");
        let work = stored
            .as_ref()
            .map(|it| store.load(&it.key).ok_or_else(lost));
        pile.is_late |= stored.is_some() && origin.says_late(student);
        let work = work.transpose()?.unwrap_or_default();
        let marked = book.settle(student, pile, work, &assignment, job.out_of)?;
        let mut page = format!("{FEEDBACK}/{}.html", stems.next_for(student));
        if marked.is_missing {
            page.clear();
        } else {
            write_page(store, &page, pages.student(student, &marked), &mut summary)?;
            written.insert(store.folder.join(&page));
            totals.extend((marked.out_of > 0.0).then_some(marked.out_of));
        }
        book.link(&page);
        class.add(student, &marked, &page);
        shares.push(marked.share());
        summary.add(student, &marked);
    }
    summary.warnings.extend(book.left_over());
    let mut tables = Vec::from(book.files());
    tables.extend(unmatched_table(store, &results.unmatched)?);
    files::write_all(&tables)?;
    drop(tables);

    let (out_of, differs) = commonest(&totals);
    summary.warnings.extend(differs.then(|| {
        "the students were not all marked on the same work, so their totals differ; to say what \
         counts, use --assigned"
            .to_owned()
    }));
    if !store.replace(
        GRADEBOOK,
        &gradebook::write(job.roster, job.title, out_of, &shares),
    )? {
        summary.warnings.push(edited(GRADEBOOK));
    }
    let page = pages.class(&mut class, &results.unmatched, job.activities);
    write_page(store, CLASS_PAGE, page, &mut summary)?;
    remove_other_pages(store, &written);
    store.keep_only(&results.stored.iter().flatten().map(|it| &*it.key).collect());
    let commonest = class.misconceptions().into_iter();
    summary.misconceptions = commonest
        .map(|(it, who)| (it.name.clone(), who.len()))
        .collect();
    summary.unmatched = results.unmatched;
    Ok(summary)
}
