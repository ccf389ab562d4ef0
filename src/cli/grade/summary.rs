//! What `hanoi grade` says while it works, and when it has ended.

use std::path::Path;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::cli::output;
use crate::grade::{CLASS_PAGE, Summary, Watcher};
use crate::lab::Progress;
use crate::words::{count, shortened};

/// How many of each list are printed. The tables have them all.
const SHOWN: usize = 12;

pub(super) struct Bar(ProgressBar);

impl Bar {
    pub fn new() -> Self {
        let style = ProgressStyle::with_template("Marking {bar:30} {pos}/{len} {wide_msg}");
        let bar = ProgressBar::new(0).with_style(style.expect("the template is valid"));
        Self(bar.with_finish(ProgressFinish::AndClear))
    }
}

impl Progress for Bar {
    fn note(&self, text: &str) {
        self.0.suspend(|| output::note(text));
    }

    fn step(&self, title: &str) {
        self.note(&format!("{title} ..."));
    }

    fn detail(&self, line: &str) {
        self.0.set_message(line.to_owned());
    }
}

impl Watcher for Bar {
    fn begin(&self, students: usize) {
        self.0.set_length(students as u64);
    }

    fn tick(&self) {
        self.detail("");
        self.0.inc(1);
    }
}

/// `items` under a heading, on its line or one to a line.
fn list(heading: &str, items: Vec<String>, separator: &str) -> Option<String> {
    // A student chooses the name of a file, and a terminal obeys control characters.
    let plain = |item: &String| shortened(&item.replace(char::is_control, " "), 220);
    let mut shown = Vec::from_iter(items.iter().take(SHOWN).map(plain));
    shown.extend((items.len() > SHOWN).then(|| format!("and {} more", items.len() - SHOWN)));
    let first = separator.trim_start_matches(',');
    (!items.is_empty()).then(|| {
        format!(
            "{heading} ({}):{first}{}",
            items.len(),
            shown.join(separator)
        )
    })
}

pub(super) fn text(summary: Summary, out: &Path) -> String {
    const LINE: &str = "\n  ";
    let mut lines = vec![format!(
        "Marked {}: {} new or changed, {} as before.",
        count(summary.handed_in as u64, "hand-in"),
        summary.newly_marked,
        summary.handed_in - summary.newly_marked
    )];
    lines.extend(
        (!summary.assigned.is_empty())
            .then(|| format!("What counts: {}.", summary.assigned.join(", "))),
    );
    let waiting = summary
        .waiting
        .into_iter()
        .map(|(name, notes)| match &*notes {
            "" => name,
            _ => format!("{name}: {notes}"),
        });
    let unmatched = summary.unmatched.iter();
    let unmatched = unmatched.map(|it| format!("{}: {}", it.path, it.reason));
    let misconceptions = summary.misconceptions.iter();
    let misconceptions = misconceptions.map(|(name, students)| format!("{students:>3}  {name}"));
    lines.extend(
        [
            list("Missing", summary.missing, ", "),
            list("Late", summary.late, ", "),
            list("Handed in twice", summary.repeated, ", "),
            list(
                "Unmatched files; say whose in unmatched.csv",
                unmatched.collect(),
                LINE,
            ),
            list(
                "For you to mark in questions.csv, and blank in the gradebook until then",
                waiting.collect(),
                LINE,
            ),
            list("Misconceptions", misconceptions.collect(), LINE),
            list("Warnings", summary.warnings, LINE),
        ]
        .into_iter()
        .flatten(),
    );
    lines.push(format!("Open {}", output::shown(&out.join(CLASS_PAGE))));
    lines.join("\n")
}
