//! Sheets about any recurrence.

use super::{Desk, blanks};

const MERGE: &str = "[% set r = recurrence(rule=\"2T(n/2) + n\", base=\"T(1) = 0\") %]\n";

#[test]
fn terms_levels_and_tables_are_computed() {
    let desk = Desk::with(&format!(
        "{MERGE}::: question\n[= term(recurrence=r, n=8) | blank =]\n\
         [% for row in levels(recurrence=r, n=4) %]\n\
         [= [row.calls, row.text, row.work] | join(sep=\" \") | blank =]\n[% endfor %]\n\n\
         [= unrolled(recurrence=r, n=8) =]\n:::\n\
         [= <fill_terms recurrence={{r}} count={{5}} /> =]\n"
    ));
    desk.html(&[]).ok();
    assert_eq!(
        blanks(&desk.main("a-key.html")),
        ["24", "1 T(4) 4", "2 2T(2) 4", "4 4T(1) 0", "8", "24", "64"]
    );
    assert!(desk.main("a.html").contains("= 8 + 8 + 4T(2)"));
}

#[test]
fn a_wrong_closed_form_stops_the_build_at_its_line() {
    let stating = |formula: &str| {
        let call = format!("closed_form(recurrence=r, formula=\"{formula}\")");
        Desk::with(&format!("{MERGE}\nSo $T(n) = [= {call} =]$.\n"))
    };
    stating(r"n \\log_2 n").html(&[]).ok();
    let wrong = stating("2n - 2");
    (wrong.html(&[])).refused(&["a.md:6", "gives 6 for n = 4, but T(4) is 8"]);
    assert_eq!(wrong.files(), ["a.md"]);
}

#[test]
fn a_recurrence_is_held_to_its_puzzle() {
    let claiming = |rule: &str| {
        Desk::with(&format!(
            "[% set r = recurrence(rule=\"{rule}\", base=\"E(1) = 2\", \
             puzzle=puzzle(rules=\"adjacent\")) %]\n[= r.name =]\n"
        ))
    };
    claiming("3E(n-1) + 2").html(&[]).ok();
    (claiming("4E(n-1)").html(&[])).refused(&["a.md:4", "E(3) is 32, but the puzzle takes 26"]);
    (Desk::with("[= term(recurrence=3, n=1) =]").html(&[])).refused(&["is not a recurrence"]);
}
