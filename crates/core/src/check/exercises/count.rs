//! The counts that a formula is tested against.

use crate::ErrorKind;
use crate::check::Feedback;
use crate::check::typed::Counts;
use crate::solvers::{Setup, Solution};
use crate::trace::StopCause;
use crate::{Error, Result, Trace, record};

/// What a formula is tested against: a whole number, or the moves of a trace, a solution or a
/// puzzle.
pub trait Count {
    #[doc(hidden)]
    fn count(self) -> Result<i128>;
}

macro_rules! count_with {
    ($($kind:ty)*) => {$(
        impl Count for $kind {
            fn count(self) -> Result<i128> {
                Ok(i128::try_from(self).unwrap_or(i128::MAX))
            }
        }
    )*};
}

count_with!(u8 u32 u64 u128 usize i32 i64 i128);

impl Count for Trace {
    fn count(self) -> Result<i128> {
        match self.stopped() {
            Some(why) => Err(Error::new(format!(
                "there is no count to compare with. {}",
                why.trim_end_matches('.')
            ))
            .with_kind(match self.stop_cause() {
                Some(StopCause::Unwritten) => ErrorKind::Unwritten,
                _ => ErrorKind::Other,
            })),
            None => self.move_count().count(),
        }
    }
}

impl Count for Solution {
    fn count(self) -> Result<i128> {
        self.move_count().count()
    }
}

impl Count for Setup {
    fn count(self) -> Result<i128> {
        self.solve().count()
    }
}

impl<T: Count> Count for Result<T> {
    fn count(self) -> Result<i128> {
        self?.count()
    }
}

/// The count for each size, or else what to tell the student. That there is none is never the
/// fault of their formula.
pub(super) fn count_all<C: Count>(
    sizes: impl IntoIterator<Item = u32>,
    count: impl Fn(u32) -> C,
) -> Result<Counts, Box<Feedback>> {
    let mut counts = Ok(Counts::new());
    let run = record(|| {
        let rows = sizes.into_iter().map(|n| Ok((n.into(), count(n).count()?)));
        counts = rows.collect();
    });
    if run.stopped().is_some() {
        counts = run.count().map(|_| Counts::new());
    }
    let feedback = match counts {
        Ok(counts) if !counts.is_empty() => return Ok(counts),
        Ok(_) => Feedback::broken(&Error::new("it has no sizes to try")),
        Err(error) if *error.kind() == ErrorKind::Unwritten => {
            Feedback::not_yet("First write the function that is counted.")
        }
        Err(error) => Feedback::broken(&error),
    };
    Err(Box::new(feedback))
}
