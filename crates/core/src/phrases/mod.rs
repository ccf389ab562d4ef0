//! The words that Hanoi Lab puts on a sheet or in a figure, from catalogs in Fluent's format.

mod catalog;

use std::fmt;
use std::sync::{Arc, LazyLock};

use fluent_bundle::types::FluentNumber;
use fluent_bundle::{FluentArgs, FluentValue};

use crate::words::grouped;
use catalog::{COMMAS, Catalog};

pub use catalog::CatalogFault;

/// The catalog that every other is a translation of.
pub const ENGLISH_CATALOG: &str = include_str!("en.ftl");

static ENGLISH: LazyLock<Phrases> = LazyLock::new(|| {
    let catalog = Catalog::parse("en", ENGLISH_CATALOG).expect("a test reads this catalog");
    Phrases::of(vec![Arc::new(catalog)])
});

/// Catalogs, one over another. A phrase comes from the first that has it, and English is last.
#[derive(Clone)]
pub struct Phrases {
    catalogs: Arc<[Arc<Catalog>]>,
    groups_digits: bool,
}

/// A value in a phrase. Only a number can choose a plural form.
#[derive(Clone, Copy)]
pub enum Arg<'a> {
    Count(u128),
    Decimal(f64),
    Text(&'a dyn fmt::Display),
}

impl Phrases {
    pub fn english() -> &'static Self {
        &ENGLISH
    }

    fn of(catalogs: Vec<Arc<Catalog>>) -> Self {
        let mut phrases = Self {
            catalogs: catalogs.into(),
            groups_digits: true,
        };
        phrases.groups_digits = phrases.get(COMMAS) == "yes";
        phrases
    }

    /// These phrases, with those of a catalog in `language` in their place.
    pub fn under(&self, language: &str, text: &str) -> Result<Self, CatalogFault> {
        let catalog = Catalog::parse(language, text)?;
        catalog.check(&ENGLISH.catalogs[0], text)?;
        let all = [&[Arc::new(catalog)], &self.catalogs[..]].concat();
        Ok(Self::of(all))
    }

    /// The id of every phrase, in the order of the English catalog.
    pub fn ids() -> impl Iterator<Item = &'static str> {
        ENGLISH.catalogs[0].ids.iter().map(String::as_str)
    }

    /// The phrases that would come out in English.
    pub fn untranslated(&self) -> impl Iterator<Item = &'static str> {
        let own = &self.catalogs[..self.catalogs.len() - 1];
        Self::ids().filter(|id| !own.iter().any(|catalog| catalog.has(id)))
    }

    /// A phrase as it stands. Any value in it is left as `{$name}`.
    pub fn get(&self, id: &str) -> String {
        self.with(id, &[])
    }

    /// A phrase about a `$count` of things.
    pub fn count(&self, id: &str, count: impl Into<u128>) -> String {
        self.with(id, &[("count", Arg::Count(count.into()))])
    }

    /// A phrase whose values are all text.
    pub fn text(&self, id: &str, args: &[(&str, &dyn fmt::Display)]) -> String {
        let args = args.iter().map(|&(name, text)| (name, Arg::Text(text)));
        self.with(id, &Vec::from_iter(args))
    }

    pub fn with(&self, id: &str, args: &[(&str, Arg)]) -> String {
        let args = FluentArgs::from_iter(args.iter().map(|&(name, arg)| (name, self.value(arg))));
        let mut catalogs = self.catalogs.iter();
        let found = catalogs.find_map(|catalog| catalog.format(id, &args, &mut Vec::new()));
        debug_assert!(found.is_some(), "the English catalog lacks `{id}`");
        found.unwrap_or_else(|| id.to_owned())
    }

    /// Whether a thousand is written `1,000`.
    pub fn groups_digits(&self) -> bool {
        self.groups_digits
    }

    pub fn number(&self, number: u128) -> String {
        match self.groups_digits {
            true => grouped(number),
            false => number.to_string(),
        }
    }

    pub fn signed(&self, number: i128) -> String {
        let sign = if number < 0 { "-" } else { "" };
        format!("{sign}{}", self.number(number.unsigned_abs()))
    }

    fn value(&self, arg: Arg) -> FluentValue<'static> {
        match arg {
            Arg::Text(text) => text.to_string().into(),
            Arg::Decimal(number) => number.into(),
            Arg::Count(small @ ..1000) => (small as f64).into(),
            Arg::Count(large) => {
                // Fluent's numbers are floats, and counts outgrow those. Plural rules look at
                // the last six digits only, and the digits to print travel in an unused option.
                let ending = large.min(1_000_000 + large % 1_000_000);
                let mut number = FluentNumber::from(ending as f64);
                number.options.currency = Some(self.number(large));
                FluentValue::Number(number)
            }
        }
    }
}

impl Default for Phrases {
    fn default() -> Self {
        ENGLISH.clone()
    }
}

impl fmt::Debug for Phrases {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Phrases").finish_non_exhaustive()
    }
}
