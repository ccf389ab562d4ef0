//! What a course system writes into the name of a file that it hands over.

use std::sync::LazyLock;

use regex::Regex;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum System {
    Canvas,
    Moodle,
    Blackboard,
}

#[derive(Debug, PartialEq)]
pub(super) struct FileLabel {
    pub system: System,
    /// The student's name; for Blackboard, the assignment's title and then the user name.
    pub who: String,
    /// Canvas's number for the user, or Moodle's for the participant in this assignment.
    pub number: String,
    pub is_late: bool,
    /// When Blackboard took it, as `2026-03-02-09-41-07`.
    pub attempt: String,
    /// The path that the student gave it. Empty for Blackboard's own note of an attempt.
    pub own_path: String,
}

static PATTERNS: LazyLock<[(System, Regex); 3]> = LazyLock::new(|| {
    [
        (
            System::Moodle,
            r"^(?<who>.+)_(?<number>\d+)_assignsubmission_[a-z]+(_(?<file>.*))?$",
        ),
        (
            System::Blackboard,
            r"^(?<who>.+?)_[^_\d]+_(?<attempt>\d{4}(-\d\d){5})(_(?<file>.+)|\.txt)$",
        ),
        (
            System::Canvas,
            r"^(?<who>\w+?)(?<late>_LATE|_late)?_(?<number>\d+)_(\d+_(?<file>.+)|(?<typed>(text|link)\.html))$",
        ),
    ]
    .map(|(system, pattern)| (system, Regex::new(pattern).expect("the pattern is valid")))
});

impl FileLabel {
    /// The label in the first part of `path` that has one.
    pub fn of(path: &str) -> Option<Self> {
        let parts: Vec<_> = path.split('/').collect();
        parts.iter().enumerate().find_map(|(place, part)| {
            let mut patterns = PATTERNS.iter();
            let (system, found) =
                patterns.find_map(|(it, text)| Some((*it, text.captures(part)?)))?;
            let field = |name| found.name(name).map_or("", |it| it.as_str());
            let own = [field("file"), field("typed")].into_iter();
            let own = own.chain(parts[place + 1..].iter().copied());
            Some(Self {
                system,
                who: field("who").to_owned(),
                number: field("number").to_owned(),
                is_late: !field("late").is_empty(),
                attempt: field("attempt").to_owned(),
                own_path: Vec::from_iter(own.filter(|it| !it.is_empty())).join("/"),
            })
        })
    }
}

/// A file's name without what a browser or a course system adds to tell copies apart, such as
/// `-1`, ` (2)` or ` - Ann Lee`. Other files of the same program know it by this name.
pub(super) fn original_name(name: &str) -> String {
    static ADDED: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(-\d+| ?\(\d+\)| - .*)+(\.\w+)$").expect("the pattern is valid")
    });
    ADDED.replace(name, "$2").into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_system_is_told_by_its_names() {
        for (path, expected) in [
            (
                "all/leeann_LATE_41007_7700108_Towers_2_1_a-1.java",
                "Canvas leeann 41007 true  Towers_2_1_a-1.java",
            ),
            (
                "muñozjosé_7_text.html",
                "Canvas muñozjosé 7 false  text.html",
            ),
            (
                "Ann Lee_88_assignsubmission_file/src/a_1_2_b.py",
                "Moodle Ann Lee 88 false  src/a_1_2_b.py",
            ),
            (
                "Ann Lee_88_assignsubmission_file_/a.py",
                "Moodle Ann Lee 88 false  a.py",
            ),
            (
                "Ann Lee_88_assignsubmission_onlinetext_onlinetext.html",
                "Moodle Ann Lee 88 false  onlinetext.html",
            ),
            (
                "HW_3_a_lee_attempt_2026-03-02-09-41-07_a.py",
                "Blackboard HW_3_a_lee  false 2026-03-02-09-41-07 a.py",
            ),
            (
                "HW 3_alee_Versuch_2026-03-02-09-41-07.txt",
                "Blackboard HW 3_alee  false 2026-03-02-09-41-07 ",
            ),
        ] {
            let it = FileLabel::of(path).unwrap();
            let found = format!(
                "{:?} {} {} {} {} {}",
                it.system, it.who, it.number, it.is_late, it.attempt, it.own_path
            );
            assert_eq!(found, expected);
        }
        assert_eq!(FileLabel::of("Ann Lee/hanoi_3.py"), None);
    }

    #[test]
    fn a_copy_has_the_name_of_its_original() {
        for name in ["a.h", "a-1.h", "a (2).h", "a(1)-3.h", "a - Ann B. Lee.h"] {
            assert_eq!(original_name(name), "a.h");
        }
    }
}
