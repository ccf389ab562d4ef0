//! Archives and folders that are damaged, too large, or point outside themselves.

use super::*;

#[test]
fn no_name_in_an_archive_leads_outside() {
    let class = Class::new(ROSTER);
    let outside = format!("{}/1002.py", class.path("outside").display());
    let inner = zipped(&[("../../../../escaped.py", RIGHT)]);
    let files = [
        ("../../1001.py", RIGHT.as_bytes()),
        (&outside, RIGHT.as_bytes()),
        ("..\\1003\\a.zip", &inner),
    ];
    class.write("in", zipped(&files));
    class.write("tmp/a/b/c/keep", "");
    run(class.command(&[]).env("TMPDIR", class.path("tmp/a/b/c"))).ok();
    assert_eq!(class.results(), ["1 marked"; 3]);
    let listed =
        crate::support::shell("find . -name '*.py' -o -name 'hanoi-run-*'", class.0.path());
    assert_eq!(listed.ok(), "");
}

#[test]
fn a_link_is_not_followed() {
    let class = Class::with(ROSTER, &[("1002.txt", RIGHT_LIST)]);
    class.write("key.txt", RIGHT_LIST);
    std::os::unix::fs::symlink(class.path("key.txt"), class.path("in/1001.txt")).unwrap();
    class.grade(&[]).ok();
    assert_eq!(class.results(), ["0 to read", "1 marked", "0 missing"]);
    assert!(class.column("notes")[0].contains("it is a link"));
}

#[test]
fn an_archive_beyond_the_limits_costs_only_its_own_student() {
    let deep = (0..4).fold(zipped(&[("a.py", RIGHT)]), |inner, _| {
        zipped(&[("a.zip", inner)])
    });
    let names = Vec::from_iter((0..600).map(|number| format!("{number}.png")));
    for (archive, note) in [
        (
            zipped(&[("a.txt", vec![b' '; 33 << 20])]),
            "it is too large",
        ),
        (deep, "too many other zip files"),
        (
            zipped(&Vec::from_iter(names.iter().map(|it| (&**it, "")))),
            "only the first 500",
        ),
        (
            b"PK\x03\x04 cut short".to_vec(),
            "the zip file cannot be read",
        ),
    ] {
        let class = Class::with(
            ROSTER,
            &[
                ("1001.zip", &archive[..]),
                ("1002.txt", RIGHT_LIST.as_bytes()),
            ],
        );
        class.grade(&[]).ok();
        assert_eq!(class.results(), ["0 to read", "1 marked", "0 missing"]);
        assert!(class.column("notes")[0].contains(note), "{note}");
    }
}

#[test]
fn hand_ins_that_cannot_be_opened_are_refused_and_nothing_is_written() {
    let class = Class::new(ROSTER);
    class.grade(&[]).refused(&["cannot read in"]);
    class.write("in", "not a zip");
    class
        .grade(&[])
        .refused(&["in: the zip file cannot be read", "download it again"]);
    class.write("in", zipped::<&str>(&[]));
    class.grade(&[]).refused(&["holds no files"]);
    assert!(!class.path("out").exists());
}
