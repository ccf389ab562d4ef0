//! What a question is worth.

use std::fmt;

use bigdecimal::ToPrimitive;
use serde::{Serialize, Serializer};

use crate::number::Number;
use hanoi_lab_core::phrases::{Arg, Phrases};
use hanoi_lab_core::{Error, Result};

/// In hundredths of a point.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Points(u32);

impl Points {
    pub const ONE: Self = Self(100);

    pub fn parse(text: &str) -> Result<Self> {
        let hundredths = Number::parse(text).map(|number| number.value * 100u32);
        let hundredths = hundredths
            .filter(|value| value.is_integer())
            .and_then(|value| value.to_u32());
        match hundredths {
            Some(hundredths @ 1..=100_000) => Ok(Self(hundredths)),
            _ => Err(Error::new(format!("`points` cannot be `{text}`"))
                .with_hint("give a number from 0.01 to 1000, with at most two decimal places")),
        }
    }

    /// The sum of the points that are given, or if there are none, a point for each question.
    pub fn total(questions: &[Option<Self>]) -> Self {
        let each = if questions.iter().all(Option::is_none) {
            Self::ONE
        } else {
            Self(0)
        };
        Self(questions.iter().fold(0, |sum, points| {
            sum.saturating_add(points.unwrap_or(each).0)
        }))
    }

    pub fn whole(self) -> Option<u32> {
        self.0.is_multiple_of(100).then_some(self.0 / 100)
    }

    /// As in "1 point" and "0.5 points".
    pub fn in_words(self, phrases: &Phrases) -> String {
        phrases.with("points", &[("count", Arg::Decimal(self.into()))])
    }
}

impl From<Points> for f64 {
    fn from(points: Points) -> Self {
        Self::from(points.0) / 100.0
    }
}

impl fmt::Display for Points {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f64::from(*self).fmt(f)
    }
}

/// A whole number stays one, or templates would print `2.0`.
impl Serialize for Points {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.whole() {
            Some(whole) => serializer.serialize_u32(whole),
            None => serializer.serialize_f64((*self).into()),
        }
    }
}
