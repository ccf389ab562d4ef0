//! Any recurrence, in a cell.

use std::fmt;

use super::computed::{Computed, computed};
use super::{Shown, Table};
use crate::check::{Feedback, Sequence, check_formula};
use crate::words::signed;
use crate::{Error, Result, view};

/// The rows that a recurrence shows by itself.
const ROWS: u32 = 6;

/// The numbers that a rule and its base cases define; see [`recurrence`].
#[derive(Clone, Debug)]
pub struct Recurrence(Result<Sequence>);

/// A recurrence, whose terms are exact. A size such as `n/2` rounds down.
///
/// ```
/// use hanoi::prelude::*;
///
/// let merge_sort = recurrence("2T(n/2) + n", "T(1) = 0");
/// assert_eq!(merge_sort.term(8).to_string(), "24");
/// assert!(merge_sort.table(4).to_string().ends_with("4 | 8\n8 | 24"));
/// assert!(merge_sort.unrolled(8).to_string().contains("= 8 + 8 + 4T(2)"));
/// assert!(merge_sort.check_formula("n log n").is_passed());
/// ```
pub fn recurrence(rule: &str, base: &str) -> Recurrence {
    Recurrence(Sequence::new(rule, base))
}

impl Recurrence {
    fn sequence(&self) -> Result<&Sequence> {
        self.0.as_ref().map_err(Error::clone)
    }

    /// Its value at `n`.
    pub fn term(&self, n: u32) -> Computed<i128> {
        computed(self.sequence().and_then(|it| it.term(n.into())))
    }

    /// Its first terms. If the rule halves n, they are for 1, 2, 4 and so on.
    pub fn table(&self, rows: u32) -> Shown {
        Shown::attempt(|| {
            Table::check_rows(rows)?;
            let sequence = self.sequence()?;
            let sizes: Vec<_> = sequence.usual_sizes().take(rows as usize).collect();
            let heading = vec!["n".to_owned(), format!("{}(n)", sequence.name)];
            let terms = sizes.iter().zip(sequence.terms(&sizes)?);
            let rows = terms.map(|(&n, term)| vec![signed(n), signed(term)]);
            Ok(Table {
                cells: Ok([heading].into_iter().chain(rows).collect()),
            })
        })
    }

    /// The calls and the work on each level of the tree for `n`.
    pub fn unrolled(&self, n: u32) -> Shown {
        Shown::attempt(|| {
            Ok(view::levels(
                crate::phrases::Phrases::english(),
                &self.sequence()?.levels(n.into())?,
                false,
            ))
        })
    }

    /// Tests a student's closed form. If the rule halves n, it need hold only for powers of 2.
    pub fn check_formula(&self, formula: &str) -> Feedback {
        // Small terms leave room for a right formula whose parts are larger than its value.
        let is_small = |&(&n, term): &(&i128, &i128)| n <= 1 << 20 && term.unsigned_abs() < 1 << 80;
        match self.sequence().and_then(Sequence::sample) {
            Ok(terms) => {
                let sizes = terms.iter().take_while(is_small).map(|(&n, _)| n as u32);
                check_formula(formula, sizes, |n| terms[&n.into()])
            }
            Err(error) => Feedback::broken(&error),
        }
    }

    #[doc(hidden)]
    pub fn evcxr_display(&self) {
        self.table(ROWS).evcxr_display();
    }
}

impl From<Recurrence> for Shown {
    fn from(recurrence: Recurrence) -> Self {
        recurrence.table(ROWS)
    }
}

impl fmt::Display for Recurrence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.table(ROWS).fmt(f)
    }
}
