//! Sheets about any recursion: a built-in one, a saved trace, or the teacher's own program.

use std::collections::BTreeSet;
use std::fs;

use proptest::prelude::*;

use super::{Desk, between, blanks, without_tags};
use crate::support::{hanoi, seeded};

const FIB: &str = "def fib(n):\n    return n if n < 2 else fib(n - 1) + fib(n - 2)\n";

/// The answers in the key of `a.md`.
fn answers(desk: &Desk, flags: &[&str]) -> Vec<String> {
    desk.html(flags).ok();
    blanks(&desk.main("a-key.html"))
}

/// The descriptions of a page's figures.
fn figures(desk: &Desk, page: &str) -> Vec<String> {
    between(&desk.main(page), "alt=\"", "\"")
}

/// Prints a paragraph for each call of `run`.
fn listing(run: &str) -> String {
    format!(
        "[% for c in calls(run={run}) %]\n\
         [= [c.level, c.function, c.args | join(sep=\";\"), c.result] | join(sep=\"/\") | as_code =]\n\n\
         [% endfor %]\n"
    )
}

fn listed(desk: &Desk) -> Vec<Vec<String>> {
    let lines = between(&desk.main("a.html"), "<p><code>", "</code>");
    let fields = |line: &String| line.split('/').map(str::to_owned).collect();
    lines.iter().map(fields).collect()
}

#[test]
fn built_in_recursions_give_their_results_and_counts() {
    let facts = |call: &str| {
        format!(
            "[% set r = run(call=\"{call}\") %]\n\
             [= [r.result, r.calls, r.depth] | join(sep=\" \") | blank =]\n"
        )
    };
    let calls = [
        "factorial(20)",
        "fib(5)",
        "fibonacci(90)",
        "binary_search([2, 5, 8, 12], 12)",
        "binary_search([], 1)",
        "merge_sort([3, -1, 3, 2])",
    ];
    assert_eq!(
        answers(&Desk::with(&calls.map(facts).concat()), &[]),
        [
            "2432902008176640000 20 20",
            "5 15 5",
            // A run of fib(n) makes 2 fib(n + 1) - 1 calls.
            "2880067194370816120 9320093220751060617 90",
            "3 3 3",
            "-1 1 1",
            "[-1, 2, 3, 3] 7 3",
        ]
    );
}

/// The code that a sheet shows is run, and must make the calls that the key lists.
#[test]
fn the_code_in_each_language_makes_the_built_in_calls() {
    let calls = [
        "factorial(3)",
        "fib(4)",
        "binary_search([2, 5, 8, 12, 16, 23], 9, 0, 5)",
        "merge_sort([5, 1, 4, 2, 3])",
    ];
    let runs = calls.map(|call| format!("run(call=\"{call}\")"));
    let desk = Desk::with(&runs.each_ref().map(|run| listing(run)).concat());
    desk.html(&[]).ok();
    let expected = listed(&desk);
    assert_eq!(expected.len(), 3 + 9 + 4 + 9);

    let shown = runs.map(|run| format!("[= code(run={run}) =]\n")).concat();
    for (language, file) in [
        ("python", "all.py"),
        ("javascript", "all.js"),
        ("java", "All.java"),
        ("c", "all.c"),
        ("cpp", "all.cpp"),
        ("rust", "all.rs"),
    ] {
        let desk = Desk::with(&format!("```\n{shown}```\n"));
        desk.run(&["a.md", "--format", "md", "--code", language, "--out", "md"])
            .ok();
        let code = between(&desk.read("md/a.md"), "```\n", "```").remove(0);
        let frame = crate::support::data("worksheets/recursions").join(format!("{file}.txt"));
        desk.write(
            file,
            fs::read_to_string(frame).unwrap().replace("CODE", &code),
        );
        let run = format!("run(file=\"{file}\")");
        desk.write("a.md", format!("{}{}", super::SETTINGS, listing(&run)));
        desk.html(&["--run"]).ok();
        let found = listed(&desk).split_off(1);
        assert_eq!(found.len(), expected.len(), "{language}: {found:?}");
        for (found, expected) in found.iter().zip(&expected) {
            let level = found[0].parse::<u32>().unwrap() - 1;
            assert_eq!(
                [&level.to_string(), &found[1]],
                [&expected[0], &expected[1]]
            );
            // C does not know the length of an array, so it shows none.
            if language != "c" || !expected[2].contains('[') {
                assert_eq!(found[2..], expected[2..], "{language}");
            }
        }
    }
}

#[test]
fn a_tree_hides_its_blanks_from_the_sheet() {
    let desk = Desk::with(
        "[= tree(run=run(call=\"factorial(4)\"), blank=[2], blank_results=[0]) =]\n\n\
         [= tree(run=run(call=\"binary_search([2, 5, 8], 8)\"), results=false) =]\n",
    );
    desk.html(&[]).ok();
    let sheet = figures(&desk, "a.html");
    assert!(sheet[0].ends_with(
        "Level 0: factorial(4), returns blank. Level 1: factorial(3), returns 6. \
         Level 2: factorial(blank), returns blank. Level 3: factorial(1), returns 1."
    ));
    assert!(sheet[1].ends_with(
        "items = [2, 5, 8]. Level 0: binary_search(items, 8, 0, 2). \
         Level 1: binary_search(items, 8, 2, 2)."
    ));
    let key = &figures(&desk, "a-key.html")[0];
    assert!(key.contains("factorial(4), returns 24") && key.contains("factorial(2), returns 2"));

    let drawn = |page: &str| {
        use base64::Engine;
        let data = between(&desk.main(page), "base64,", "\"").remove(0);
        let svg = base64::prelude::BASE64_STANDARD.decode(data).unwrap();
        without_tags(&String::from_utf8(svg).unwrap())
    };
    assert!(drawn("a-key.html").contains("24") && !drawn("a.html").contains("24"));
}

#[test]
fn components_take_a_run() {
    let desk = Desk::with(
        "[% set r = run(call=\"fib(4)\") %]\n\
         [= <fill_stack run={r} at={6} blank_results={true} /> =]\n\
         [= <fill_stack run={r} at=\"fib(0)\" /> =]\n\
         [= <fill_tree run={r} blanks={2} blank_results={3} /> =]\n",
    );
    let stacks = ["fib(1)", "1", "fib(3)", "2", "3", "fib(2)", "fib(3)"];
    assert_eq!(answers(&desk, &[]), stacks);
    let tree = &figures(&desk, "a.html")[0];
    let count = |words| tree.matches(words).count();
    assert_eq!(
        (count("Level"), count("(blank)"), count("returns blank")),
        (9, 2, 5)
    );
}

#[test]
fn a_program_runs_only_when_asked_and_once_for_each_call() {
    let desk = Desk::with(
        "[% set n = pick(name=\"n\", from=[5, 6, 7]) %]\n\
         [% set r = run(file=\"code/fib.py\", call=\"fib(\" ~ n ~ \")\") %]\n\
         ::: question\n[= r.text =] is [= r.result | blank =], in [= calls(run=r) | length | blank =] calls.\n:::\n",
    );
    // Two runs of this never give the same result.
    let random = FIB.replace("return n if", "return random.getrandbits(60) if");
    desk.write("code/fib.py", format!("import random\n{random}"));
    desk.html(&[]).refused(&["a.md:5", "code/fib.py", "--run"]);
    let set = ["--run", "--variants", "9", "--out", "set"];
    let key = |nth| desk.main(&format!("set/keys/a-{nth}-key.html"));
    let distinct_keys = || BTreeSet::from_iter((1..=9).map(|nth| blanks(&key(nth)).join(" ")));
    desk.html(&set).ok();
    assert_eq!(distinct_keys().len(), 3);

    desk.write("code/fib.py", FIB);
    desk.html(&set).ok();
    assert_eq!(Vec::from_iter(distinct_keys()), ["13 41", "5 15", "8 25"]);
    let code = desk.code("set/sheets/a-2.html");
    desk.html(&["--key", &code]).refused(&["--run"]);
    let written = desk.html(&["--key", &code, "--run"]).ok();
    assert_eq!(desk.main(written.trim()), key(2));
}

#[test]
fn a_saved_trace_needs_no_permission() {
    let desk = Desk::with(
        "[% set r = run(trace=\"tower.json\") %]\n\
         [= <fill_stack run={r} at={2} /> =]\n[= <fill_tree run={r} /> =]\n",
    );
    desk.write(
        "tower.json",
        hanoi(["tree", "-n3", "--format", "json"]).ok(),
    );
    assert_eq!(answers(&desk, &[]), ["tower(2, A, C, B)"]);
    assert_eq!(
        figures(&desk, "a.html")[0]
            .matches("a call to fill in")
            .count(),
        3
    );
}

#[test]
fn a_programs_values_stay_text() {
    let desk = Desk::with(
        "[% set r = run(file=\"odd.py\", input=2) %]\n\
         [= <fill_stack run={r} blank_results={true} /> =]\n[= tree(run=r) =]\n",
    );
    desk.write(
        "odd.py",
        "def f(s, n):\n    return '*x*' if n == 0 else f(s[1:], n - 1)\nf('|`<b>$', int(input()))\n",
    );
    let key = answers(&desk, &["--run"]).join(" ");
    let key = key
        .replace("&#39;", "'")
        .replace("&lt;", "<")
        .replace("&gt;", ">");
    assert_eq!(key, "f('<b>$', 0) '*x*' f('`<b>$', 1) '*x*' '*x*'");
    let sheet = desk.main("a.html");
    assert!(sheet.matches("|`&lt;b&gt;$").count() >= 2 && !sheet.contains("<b>"));
}

#[test]
fn a_run_that_could_give_a_wrong_key_is_refused() {
    for (value, words) in [
        ("run(file=\"fib.py\", call=\"fib('a')\")", "did not finish"),
        (
            "run(file=\"fib.py\", call=\"fib(2) + fib(3)\")",
            "not the run of one call",
        ),
        ("run(file=\"fib.py\")", "`call=\"fib(5)\"`"),
        (
            "run(file=\"../fib.py\", call=\"fib(2)\")",
            "outside the folder",
        ),
        ("run(file=\"bad.json\")", "not a whole trace"),
        ("run()", "what to run"),
        ("run(call=\"fbi(2)\")", "`fib`"),
        ("run(call=\"fib(-1)\")", "from 0 to 90"),
        ("run(call=\"fib(2\")", "from 0 to 90"),
        ("run(call=\"binary_search([2, 1], 1)\")", "a sorted list"),
        (
            "run(call=\"binary_search([1], 1, 0, 1)\")",
            "two places in the list",
        ),
        ("tree(run=run(call=\"fib(9)\"))", "too large to read"),
        ("tree(run=run(call=\"fib(2)\"), blank=[3])", "from 0 to 2"),
        ("stack(run=run(call=\"fib(2)\"), at=4)", "from 1 to 3"),
        (
            "stack(run=run(call=\"fib(2)\"), at=\"fib(7)\")",
            "not among",
        ),
        ("calls(run=3)", "is not a run"),
        (
            "[run(call=\"merge_sort([\" ~ n ~ \"])\") for n in range(end=101)]",
            "over 100",
        ),
    ] {
        let desk = Desk::with(&format!("[= {value} =]\n"));
        desk.write("fib.py", FIB);
        desk.write("bad.json", "{}");
        desk.html(&["--run"]).refused(&["a.md:4", words]);
    }
}

#[test]
fn a_function_that_only_starts_the_recursion_is_pointed_out() {
    let desk = Desk::with("[% set r = run(file=\"f.py\", call=\"twice(3)\") %]\n[= r.text =]\n");
    desk.write(
        "f.py",
        format!("{FIB}def twice(n):\n    return 2 * fib(n)\n"),
    );
    let notes = desk.html(&["--run"]).stderr;
    assert!(
        notes.contains("`twice(3)` starts the recursion with `fib(3)`"),
        "{notes}"
    );
}

/// Notes the open calls each time that a call of merge sort begins.
fn sort_stacks(items: &[i32], open: &mut Vec<String>, stacks: &mut Vec<String>) {
    open.push(format!("merge_sort({items:?})"));
    stacks.push(open.join(" "));
    if items.len() > 1 {
        let (left, right) = items.split_at(items.len() / 2);
        sort_stacks(left, open, stacks);
        sort_stacks(right, open, stacks);
    }
    open.pop();
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn the_stack_at_each_call_is_that_of_a_real_run(items in prop::collection::vec(-3..4, 0..12)) {
        let desk = Desk::with(&format!(
            "[% set r = run(call=\"merge_sort({items:?})\") %]\n[% for call in calls(run=r) %]\n\
             [= [open.text for open in stack(run=r, at=call.number)] | join(sep=\" \") | as_code =]\n\n\
             [% endfor %]\n"
        ));
        desk.html(&[]).ok();
        let mut stacks = Vec::new();
        sort_stacks(&items, &mut Vec::new(), &mut stacks);
        prop_assert_eq!(listed(&desk).concat(), stacks);
    }
}
