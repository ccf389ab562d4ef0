//! A second run: what it marks again, and what it keeps of the teacher's.

use std::thread::sleep;
use std::time::Duration;

use super::*;

fn marked_once() -> Class {
    let files = [
        ("1001.txt", RIGHT_LIST),
        ("1002.txt", WRONG_LIST),
        ("1003.pdf", "?"),
    ];
    let class = Class::with(ROSTER, &files);
    assert!(
        class
            .grade(&[])
            .ok()
            .contains("3 new or changed, 0 as before")
    );
    class
}

#[test]
fn only_what_has_changed_is_marked_again() {
    let class = marked_once();
    let before = class.read("out/marks.csv");
    assert!(
        class
            .grade(&[])
            .ok()
            .contains("0 new or changed, 3 as before")
    );
    assert_eq!(class.read("out/marks.csv"), before);
    class.write("in/1002.txt", format!("{RIGHT_LIST}\n"));
    fs::remove_file(class.path("in/1001.txt")).unwrap();
    assert!(
        class
            .grade(&[])
            .ok()
            .contains("1 new or changed, 1 as before")
    );
    assert_eq!(class.results(), ["0 missing", "1 marked", "0 to read"]);
    assert!(!class.path("out/feedback/Ann-Lee.html").exists());
    assert!(class.grade(&["-n", "4"]).ok().contains("2 new or changed"));
}

#[test]
fn a_killed_run_carries_on() {
    let endless = format!("{RIGHT}import signal\nsignal.pause()\n");
    let class = Class::with(ROSTER, &[("1001.txt", RIGHT_LIST), ("1002.py", &endless)]);
    let mut running = class.command(&["--time-limit", "3"]).spawn().unwrap();
    let results = || {
        fs::read_dir(class.path("out/.hanoi-grade-1/results"))
            .into_iter()
            .flatten()
    };
    while results().all(|it| it.unwrap().file_name().as_encoded_bytes()[0] == b'.') {
        sleep(Duration::from_millis(5));
    }
    running.kill().unwrap();
    running.wait().unwrap();
    let said = class.grade(&["--time-limit", "3"]).ok();
    assert!(said.contains("1 new or changed, 1 as before"), "{said}");
    assert_eq!(class.column("score"), ["1", "1", "0"]);
}

#[test]
fn all_that_the_teacher_enters_is_kept() {
    let class = marked_once();
    class.enter("marks", 2, "score", "0.25");
    class.enter("marks", 2, "comment", "See me <soon>");
    class.enter("marks", 3, "my notes", "=ill");
    class.enter("marks", 4, "my notes", "-2");
    class.enter("questions", 3, "mark", "1");
    class.enter("questions", 4, "mark", "0.5");
    for _ in 0..2 {
        class.grade(&[]).ok();
        assert_eq!(
            class.results(),
            ["0.25 marked; overridden", "1 marked", "0.5 marked"]
        );
        assert_eq!(class.column("my notes"), ["", "'=ill", "-2"]);
        assert_eq!(class.column("diagnosis"), [""; 3]);
        assert!(
            class
                .read("out/gradebook.csv")
                .ends_with("1001,0.25\nBo Chen,1002,1\nJosé Muñoz,1003,0.5\n")
        );
    }
    assert!(
        class
            .read("out/feedback/Ann-Lee.html")
            .contains("See me &lt;soon&gt;")
    );
    assert!(
        !class
            .read("out/feedback/Bo-Chen.html")
            .contains("Not right")
    );

    class.write("in/1002.txt", "AB");
    class.write("class.csv", "name,id\nBo Chen,1002\nJosé Muñoz,1003\n");
    assert!(
        class
            .grade(&[])
            .ok()
            .contains("what you entered for Ann Lee is kept")
    );
    assert!(class.column("notes")[0].contains("has changed since you marked it"));
    class.write("class.csv", ROSTER);
    class.grade(&[]).ok();
    assert_eq!(class.column("score"), ["0.25", "1", "0.5"]);

    class.enter("marks", 2, "score", "");
    class.grade(&[]).ok();
    assert_eq!(class.results()[0], "1 marked");
}

#[test]
fn a_table_is_read_as_a_spreadsheet_saves_it() {
    let class = Class::with(
        "name,id\nЯна Ли,007\nBo Chen,202600000000012\n",
        &[("007.txt", WRONG_LIST)],
    );
    class.write(
        "out/marks.csv",
        "ID;Name;Score;out_of;diagnosis;status;comment;computed;notes;feedback\r\n\
         2,026E+14;Bo Chen;0,75;1;;missing;;0;;\r\n7;??? ??;0,5;1;;marked;;0;;\r\n;;;\r\n",
    );
    class.grade(&[]).ok();
    assert_eq!(class.results(), ["0.5 marked; overridden", "0.75 missing"]);
}

#[test]
fn a_file_that_is_not_understood_is_not_replaced() {
    let class = marked_once();
    class.enter("marks", 3, "score", "B+");
    class
        .grade(&[])
        .refused(&["marks.csv:3", "`B+`", "comment"]);
    class.write("out/marks.csv", "my,own\n1,2\n");
    class.grade(&[]).refused(&["marks.csv has no column"]);
    assert_eq!(class.read("out/marks.csv"), "my,own\n1,2\n");
    fs::remove_file(class.path("out/marks.csv")).unwrap();

    let edited = ["out/gradebook.csv", "out/feedback/Ann-Lee.html"];
    let texts = edited.map(|name| class.read(name).replace("Ann", "Annie"));
    (edited.iter().zip(&texts)).for_each(|(name, text)| class.write(name, text));
    assert_eq!(class.grade(&[]).ok().matches("has been edited").count(), 2);
    assert_eq!(edited.map(|name| class.read(name)), texts);
}
