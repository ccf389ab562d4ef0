//! Programs, in the shapes in which they are handed in.

use super::*;
use crate::support::data;

#[test]
fn every_sample_program_gets_its_verdict_in_the_sandbox() {
    let folder = data("programs/samples");
    let mut table = csv::Reader::from_path(folder.join("expected.csv")).unwrap();
    let samples: Vec<Row> = table.deserialize().map(Result::unwrap).collect();
    let ids = 1000..1000 + samples.len();
    let class = Class::new(String::from_iter(
        ids.map(|id| format!("Student {id},{id}\n")),
    ));
    class.write("class.csv", format!("name,id\n{}", class.read("class.csv")));
    for (id, sample) in (1000..).zip(&samples) {
        let name = &sample["file"];
        class.write(
            &format!("in/s_{id}_7_{name}"),
            fs::read(folder.join(name)).unwrap(),
        );
    }
    class.grade(&["--input", "3"]).ok();
    for (row, sample) in class.rows("marks").iter().zip(&samples) {
        let expected = match &*sample["solved"] {
            "true" => ["1", "marked"],
            "false" => ["0", "marked"],
            _ => ["0", "to read"],
        };
        assert_eq!([&row["score"], &row["status"]], expected, "{sample:?}");
        assert!(
            sample["diagnosis"]
                .split('|')
                .any(|it| it == row["diagnosis"]),
            "{row:?}"
        );
    }
}

#[test]
fn a_program_of_several_files_is_put_together_again() {
    let main = "package hw; public class Main { public static void main(String[] a) {
        Towers.move(3, 'A', 'B', 'C'); } }";
    let towers =
        "package hw; public class Towers { static void move(int n, char a, char b, char c) {
        if (n == 0) return; move(n - 1, a, c, b); System.out.println(a + \" to \" + c);
        move(n - 1, b, a, c); } }";
    let module = RIGHT.replace("tower(3, 'A', 'B', 'C')", "");
    let project = zipped(&[
        ("hw/src/t.py", RIGHT),
        ("__MACOSX/._t.py", "?"),
        ("hw/notes.pdf", "?"),
    ]);
    let class = Class::with(
        ROSTER,
        &[
            ("leeann_1001_1_Main-2.java", main.as_bytes()),
            ("leeann_1001_2_Towers-2.java", towers.as_bytes()),
            (
                "main - Bo Chen.py",
                b"from solver import tower\ntower(3, 'A', 'B', 'C')",
            ),
            ("solver - Bo Chen.py", module.as_bytes()),
            ("1003/project.zip", &project),
            ("1003/output.txt", WRONG_LIST.as_bytes()),
        ],
    );
    class.grade(&[]).ok();
    assert_eq!(class.results(), ["1 marked"; 3]);
}

#[test]
fn of_two_programs_the_better_counts() {
    let wrong = RIGHT.replace("        tower(n - 1, inter, source, dest)\n", "");
    let files = [
        ("1001/a.py", RIGHT),
        ("1001/b.py", &wrong),
        ("1002/b.py", &wrong),
    ];
    let class = Class::with(ROSTER, &files);
    assert!(
        class
            .grade(&["--out-of", "10"])
            .ok()
            .contains("Handed in twice (1): Ann Lee")
    );
    assert_eq!(
        class.results(),
        ["10 marked; handed in twice", "0 marked", "0 missing"]
    );
    assert_eq!(class.column("diagnosis"), ["", "second-call-missing", ""]);
    assert_eq!(class.column("out_of"), ["10"; 3]);
}

#[test]
fn work_that_could_not_be_judged_is_left_to_the_teacher() {
    for (name, text, note) in [
        (
            "a.py",
            RIGHT.replace("tower(3,", "tower(int(input()),"),
            "--input",
        ),
        ("a.py", format!("import a_library_of_mine\n{RIGHT}"), ""),
        (
            "a.c",
            "#include <windows.h>\nint main() {}".to_owned(),
            "does not compile",
        ),
        (
            "a.py",
            RIGHT.replace("print(", "__import__('signal').pause(); print("),
            "",
        ),
        ("a.pdf", "%PDF".to_owned(), "a.pdf: it is no program"),
        (
            "a.ipynb",
            "{\"cells\": [".to_owned(),
            "the notebook is damaged",
        ),
        ("a.txt", String::new(), "a.txt"),
        ("a.txt", "A to C".to_owned(), ""),
    ] {
        let class = Class::with(
            ROSTER,
            &[(&format!("1001/{name}"), &*text), ("1002.txt", RIGHT_LIST)],
        );
        class.grade(&["--time-limit", "2"]).ok();
        assert_eq!(class.results()[..2], ["0 to read", "1 marked"], "{text}");
        assert!(
            class.column("notes")[0].contains(note),
            "{:?}",
            class.column("notes")
        );
        assert_eq!(class.rows("gradebook")[0]["Tower of Hanoi"], "");
        let page = class.read("out/feedback/Ann-Lee.html");
        assert!(page.contains("no total yet") && !page.contains("Not right"));
    }
}

#[test]
fn the_puzzle_flags_and_a_call_are_those_of_check() {
    let function = RIGHT.replace("tower(3, 'A', 'B', 'C')", "");
    let longer = format!("AB BA {RIGHT_LIST}");
    let class = Class::with(
        ROSTER,
        &[
            ("1001.py", &*function),
            ("1002.txt", RIGHT_LIST),
            ("1003.txt", &longer),
        ],
    );
    class
        .grade(&["--call", "tower(3, 'A', 'B', 'C')", "-n", "3"])
        .ok();
    assert_eq!(class.column("score"), ["1", "1", "1"]);
    class
        .grade(&["--call", "tower(3, 'A', 'B', 'C')", "--shortest"])
        .ok();
    assert_eq!(class.column("score"), ["1", "1", "0"]);
    class
        .grade(&["--call", "tower(4, 'A', 'B', 'C')", "-n", "4"])
        .ok();
    assert_eq!(class.column("score"), ["1", "0", "0"]);
    class
        .grade(&["--assigned", "lesson"])
        .refused(&["--assigned", "03-your-solver"]);
    class.grade(&["--due", "Friday"]).refused(&["2026-03-02"]);
}
