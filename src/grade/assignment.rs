//! Which lessons, sheets or puzzle the class was set.

use std::collections::BTreeMap;

use super::work::Work;

/// A part of a student's work, without its items.
#[derive(Clone)]
pub(super) struct Outline {
    pub name: String,
    pub title: String,
    pub out_of: f64,
}

impl Work {
    pub fn outline(&self) -> Vec<Outline> {
        let parts = self.parts.iter().map(|part| Outline {
            name: part.name.clone(),
            title: part.title.clone(),
            out_of: part.out_of(),
        });
        parts.collect()
    }
}

pub(super) struct Assignment {
    pub parts: Vec<Outline>,
    /// The teacher named them.
    is_named: bool,
}

impl Assignment {
    /// The `named` parts, or else those that over half of the `hand_ins` have.
    pub fn new(named: &[String], hand_ins: &[&[Outline]]) -> Self {
        let mut seen = BTreeMap::<&str, (&Outline, usize)>::new();
        for part in hand_ins.iter().copied().flatten() {
            seen.entry(&part.name).or_insert((part, 0)).1 += 1;
        }
        let with_work = hand_ins.iter().filter(|parts| !parts.is_empty()).count();
        let parts = seen.into_values().filter(|(part, times)| match named {
            [] => times * 2 > with_work,
            _ => named.contains(&part.name),
        });
        Self {
            parts: parts.map(|(part, _)| part.clone()).collect(),
            is_named: !named.is_empty(),
        }
    }

    pub fn has(&self, name: &str) -> bool {
        self.parts.iter().any(|part| part.name == name)
    }

    /// Whether a student did only other things than most of the class, and is marked on those.
    pub fn is_replaced_by(&self, work: &Work) -> bool {
        !self.is_named && !work.parts.is_empty() && !work.parts.iter().any(|it| self.has(&it.name))
    }
}
