//! Any recurrence, against functions that are written out here.

use hanoi::check::{Sequence, Verdict};
use hanoi::prelude::*;
use proptest::prelude::*;

use crate::support::seeded;

fn refusal(rule: &str, base: &str, n: i128) -> String {
    let term = Sequence::new(rule, base).and_then(|sequence| sequence.term(n));
    term.unwrap_err().message().to_owned()
}

#[test]
fn the_recurrences_of_a_first_course_have_their_closed_forms() {
    for (rule, base, closed) in [
        ("2T(n-1) + 1", "T(0) = 0", "2^n - 1"),
        ("T(n) = T(n - 1) + n", "T(1) = 1", r"\frac{n(n+1)}{2}"),
        ("T(n/2) + 1", "T(1) = 1", r"\log_2 n + 1"),
        ("2T(n/2) + n", "T(1) = 0", "T(n) = n log n"),
        ("2C(n/2) + n - 1", "C(1) = 0", r"n \lg n - n + 1"),
        ("3T(n/3) + n", "T(1) = 0", r"n \log_3 n"),
        ("3T(n/2) + n", "T(1) = 1", r"3 \cdot 3^{\log_2 n} - 2n"),
        ("4T(n/2) + n^2", "T(1) = 1", "n^2 (log2(n) + 1)"),
        ("5a_{n-1} - 6a_{n-2}", "a_0 = 0 and a_1 = 1", "3^n - 2^n"),
        ("T(n-1) - 3", "T(0) = 1", "1 - 3n"),
        ("3T(n/2)", "T(1) = 1", r"n^{\log_2 3}"),
        ("7T(n/2) + 18(n/2)^2", "T(1) = 1", "7n^log2(7) - 6n^2"),
        ("n T(n-1)", "T(0) = 1", "n!"),
        ("T(n-2) + 1", "T(0) = 0", "n/2"),
        ("T(n-2) + 1", "T(0) = T(1) = 0", r"\lfloor n/2 \rfloor"),
    ] {
        let sequence = Sequence::new(rule, base).unwrap();
        sequence.verify(closed, &[]).unwrap();
        assert!(sequence.verify(&format!("{closed} + 1"), &[]).is_err());
        let shown = recurrence(rule, base);
        assert!(shown.check_formula(closed).is_passed(), "{rule}");
        assert_eq!(shown.check_formula("n^3").verdict(), Verdict::Wrong);
    }
}

#[test]
fn a_formula_that_cannot_be_worked_out_exactly_is_not_called_wrong() {
    let thirds = recurrence("T(n/3) + 1", "T(1) = 0");
    let verdict = thirds.check_formula("log(n) / log(3)").verdict();
    assert_eq!(verdict, Verdict::NotYet);
}

#[test]
fn terms_are_exact() {
    let term = |rule, base, n| recurrence(rule, base).term(n).to_string();
    let fibonacci = term("F(n-1) + F(n-2)", "F(0) = 0, F(1) = 1", 100);
    assert_eq!(fibonacci, "354224848179261915075");
    assert_eq!(term("n T(n-1)", "T(0) = 1", 20), "2432902008176640000");
    // The most comparisons that merge sort makes on 12 items.
    let uneven = "T(floor(n/2)) + T(ceil(n/2)) + n - 1";
    assert_eq!(term(uneven, "T(0) = T(1) = 0", 12), "33");
}

#[test]
fn a_formula_that_fits_only_the_first_cases_is_refused() {
    let hanoi = Sequence::new("2T(n-1) + 1", "T(1) = 1").unwrap();
    let cubic = "(n^3 - 3n^2 + 8n - 3) / 3";
    let error = hanoi.verify(cubic, &[]).unwrap_err();
    assert!(
        error
            .message()
            .ends_with("gives 29 for n = 5, but T(5) is 31")
    );
    hanoi.verify(cubic, &[1, 2, 3, 4]).unwrap();
    assert!(hanoi.verify("2T(n-1) + 1", &[]).is_err());
}

#[test]
fn what_defines_nothing_says_why() {
    for (rule, base, n, words) in [
        ("T(n-1) + T(n-2)", "T(1) = 1", 4, "needs T(0)"),
        ("T(n-1)", "T(1) = 1", 0, "no base case gives T(0)"),
        ("T(n+1) + 1", "T(1) = 1", 4, "smaller sizes"),
        ("n + 1", "T(1) = 1", 4, "smaller sizes"),
        ("T(ceil(n/2))", "T(0) = 1", 4, "needs T(1)"),
        ("S(n-1)", "T(1) = 1", 4, "the base case is for T"),
        ("T(n-1) + cn", "T(1) = 1", 4, "what \"cn\" stands for"),
        ("T(n-1) + 1/n", "T(1) = 1", 4, "T(2) is 3/2"),
        ("2T(n-1)", "T(1) = 1", 200, "over 38 digits"),
        ("T(n-1)", "T(1) = 1", i128::MAX, "over 10,000 terms"),
        ("T(n-1)", "1", 4, "not a base case"),
        ("T(n-1)", "", 4, "not a base case"),
        ("T(n-1)", "T(1) = 1, T(1) = 2", 4, "twice"),
        ("T(n+1) = T(n)", "T(1) = 1", 4, "not one formula"),
    ] {
        let message = refusal(rule, base, n);
        assert!(message.contains(words), "{rule}: {message}");
    }
    let product = recurrence("T(n-1) T(n-2)", "T(0) = T(1) = 2").unrolled(4);
    assert!(product.to_string().contains("cannot be drawn"));
}

/// Adds the calls and the work of each level of the tree, by making every call.
fn walk(n: i128, level: usize, shape: (i128, i128, i128, bool), rows: &mut Vec<(u128, i128)>) {
    let (calls, step, factor, divides) = shape;
    rows.resize(rows.len().max(level + 1), (0, 0));
    rows[level].0 += 1;
    rows[level].1 += if n < step { 7 } else { factor * n - 2 };
    for _ in (0..calls).filter(|_| n >= step) {
        walk(
            if divides { n / step } else { n - step },
            level + 1,
            shape,
            rows,
        );
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn levels_are_those_of_the_whole_tree(
        n in 0..14_i128,
        shape in (1..4_i128, 2..4_i128, 0..3_i128, any::<bool>()),
    ) {
        let (calls, step, factor, divides) = shape;
        let sign = if divides { '/' } else { '-' };
        let bases: Vec<_> = (0..step).map(|n| format!("T({n}) = 7")).collect();
        let rule = format!("{calls}T(n{sign}{step}) + {factor}n - 2");
        let sequence = Sequence::new(&rule, &bases.join(", ")).unwrap();
        let mut rows = Vec::new();
        walk(n, 0, shape, &mut rows);
        let levels = sequence.levels(n).unwrap();
        let found: Vec<_> = levels.iter().map(|it| (it.call_count(), it.work)).collect();
        prop_assert_eq!(sequence.term(n).unwrap(), rows.iter().map(|row| row.1).sum::<i128>());
        prop_assert_eq!(found, rows);
    }
}
