//! What the functions share while one version is expanded.

use std::collections::HashSet;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::budget::Budget;
use super::output::{SLOT, Slot};
use crate::assets::Assets;
use crate::dialect::Dialect;
use crate::runs::RunRequest;
use crate::source::Span;
use crate::version::Version;
use hanoi_lab_core::phrases::Phrases;
use hanoi_lab_core::trace::Language;
use hanoi_lab_core::words::grouped;
use hanoi_lab_core::{Error, Result};

/// Blanks and figures together: more than a table of the longest list of moves has.
const SLOT_LIMIT: usize = 10_000;

pub struct Expansion {
    pub version: Version,
    pub dialect: Dialect,
    pub assets: Arc<Assets>,
    language: Language,
    gathered: Mutex<Gathered>,
}

#[derive(Default)]
pub struct Gathered {
    pub slots: Vec<Slot>,
    pub budget: Budget,
    /// The author's latest call of a component, which is blamed for an error in a built-in one.
    pub call: Option<Span>,
    /// The error of one of our functions. Tera would keep only its text.
    pub failure: Option<Error>,
    /// Whether anything has asked for the language of the code.
    pub uses_language: bool,
    /// The different runs that this version has asked for.
    pub runs: HashSet<RunRequest>,
}

impl Expansion {
    pub fn new(
        version: Version,
        dialect: Dialect,
        language: Language,
        assets: Arc<Assets>,
    ) -> Self {
        let gathered = Mutex::default();
        Self {
            version,
            dialect,
            assets,
            language,
            gathered,
        }
    }

    pub fn gathered(&self) -> MutexGuard<'_, Gathered> {
        self.gathered.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The language of the solver's code.
    pub fn language(&self) -> Language {
        self.gathered().uses_language = true;
        self.language
    }

    pub fn phrases(&self) -> &Phrases {
        &self.assets.phrases
    }

    pub fn spend(&self, bytes: usize) -> Result<()> {
        self.gathered().budget.spend(bytes)
    }

    /// Keeps `slot`, and gives the text that stands for it.
    pub fn keep(&self, slot: Slot) -> Result<String> {
        let slots = &mut self.gathered().slots;
        if slots.len() == SLOT_LIMIT {
            let limit = grouped(SLOT_LIMIT as u128);
            return Err(
                Error::new(format!("there are over {limit} blanks and figures"))
                    .with_hint("check the range of each loop"),
            );
        }
        slots.push(slot);
        Ok(format!("{SLOT}{}{SLOT}", slots.len() - 1))
    }

    /// Keeps `error`, and gives one that stops Tera.
    pub fn fail(&self, error: Error) -> tera::Error {
        let stop = tera::Error::message(error.message());
        self.gathered().failure = Some(error);
        stop
    }
}
