//! Reading one catalog, and checking a translation against the English.

use std::panic::RefUnwindSafe;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentError, FluentResource, FluentValue};
use fluent_syntax::ast::Entry;

/// The version of the catalog's format that this release reads.
const FORMAT: &str = "1";
pub(super) const COMMAS: &str = "commas-in-numbers";
/// Fluent's parser recurses, so this is checked before it runs.
const DEPTH_LIMIT: usize = 20;
/// Between them, these reach every plural form of every language.
const SAMPLE_COUNTS: [f64; 10] = [0.0, 0.5, 1.0, 2.0, 3.0, 5.0, 6.0, 11.0, 21.0, 100.0];

/// What is wrong with a catalog.
#[derive(Debug)]
pub struct CatalogFault {
    pub cause: String,
    pub hint: String,
    /// The byte at which the fault is.
    pub at: usize,
    /// An id that English lacks, if that is the fault.
    pub unknown: Option<String>,
}

fn fault(at: usize, cause: impl Into<String>, hint: impl Into<String>) -> CatalogFault {
    CatalogFault {
        cause: cause.into(),
        hint: hint.into(),
        at,
        unknown: None,
    }
}

pub(super) struct Catalog {
    bundle: FluentBundle<FluentResource>,
    pub ids: Vec<String>,
}

// The released `Tree` holds phrases, and is unwind safe. A catalog never changes once it is read.
impl RefUnwindSafe for Catalog {}

impl Catalog {
    pub fn parse(language: &str, text: &str) -> Result<Self, CatalogFault> {
        check_depth(text)?;
        let resource = FluentResource::try_new(text.to_owned()).map_err(|(_, errors)| {
            let hint = "write `name = text`, indent any further lines with spaces, and close \
                        each `{`; a choice of forms needs one that starts with `*[`";
            let error = &errors[0];
            let at = error.slice.as_ref().unwrap_or(&error.pos).start;
            fault(at, format!("this is not Fluent: {error}"), hint)
        })?;
        let mut ids: Vec<String> = Vec::new();
        for entry in resource.entries() {
            if let Entry::Message(message) = entry {
                let id = message.id.name;
                if ids.iter().any(|earlier| earlier == id) {
                    let cause = format!("`{id}` is given twice");
                    return Err(fault(place_of(id, text), cause, "remove one of them"));
                }
                ids.push(id.to_owned());
            }
        }
        let mut bundle = FluentBundle::new_concurrent(vec![language.parse().unwrap_or_default()]);
        // The marks that isolate values would end up in answers and in version codes.
        bundle.set_use_isolating(false);
        bundle.set_formatter(Some(exact_digits));
        bundle.add_resource_overriding(resource);
        Ok(Self { bundle, ids })
    }

    pub fn has(&self, id: &str) -> bool {
        self.bundle.has_message(id)
    }

    /// A phrase is one line, however it is wrapped in the catalog.
    pub fn format(
        &self,
        id: &str,
        args: &FluentArgs,
        errors: &mut Vec<FluentError>,
    ) -> Option<String> {
        let pattern = self.bundle.get_message(id)?.value()?;
        let text = self.bundle.format_pattern(pattern, Some(args), errors);
        Some(text.replace('\n', " "))
    }

    /// A phrase with each value left as `{$name}`.
    fn bare(&self, id: &str) -> Option<String> {
        self.format(id, &FluentArgs::new(), &mut Vec::new())
    }

    /// Refuses what would print wrongly, or not at all. `text` is this catalog's own.
    pub fn check(&self, english: &Self, text: &str) -> Result<(), CatalogFault> {
        if let Some(format) = self.bare("format").filter(|format| format != FORMAT) {
            let cause = format!("this is format {format}, and this release reads format {FORMAT}");
            return Err(fault(place_of("format", text), cause, "update Hanoi Lab"));
        }
        if self
            .bare(COMMAS)
            .is_some_and(|it| it != "yes" && it != "no")
        {
            let cause = format!("`{COMMAS}` is a setting, and is not translated");
            return Err(fault(place_of(COMMAS, text), cause, "write `yes` or `no`"));
        }
        self.ids.iter().try_for_each(|id| {
            let fail = |cause: String, hint: String| fault(place_of(id, text), cause, hint);
            let original = english.bare(id).ok_or_else(|| CatalogFault {
                unknown: Some(id.clone()),
                ..fail(format!("there is no phrase `{id}`"), String::new())
            })?;
            let names = value_names(&original);
            let hint = || format!("the English is: {original}");
            for count in SAMPLE_COUNTS {
                // A phrase may choose its form by a count that it does not print.
                let args = names.iter().chain(&["count"]).map(|&name| (name, count));
                let mut errors = Vec::new();
                self.format(id, &args.collect(), &mut errors);
                if let Some(FluentError::ResolverError(error)) = errors.first() {
                    return Err(fail(format!("`{id}` cannot be used. {error}"), hint()));
                }
            }
            let own = (self.bare(id)).ok_or_else(|| fail(format!("`{id}` is empty"), hint()))?;
            match names.iter().find(|name| !value_names(&own).contains(name)) {
                Some(name) => Err(fail(format!("`{id}` leaves out `{{ ${name} }}`"), hint())),
                None => Ok(()),
            }
        })
    }
}

/// The names of the values in what [`Catalog::bare`] gives.
fn value_names(bare: &str) -> Vec<&str> {
    let starts = bare.split("{$").skip(1);
    starts.filter_map(|rest| rest.split('}').next()).collect()
}

/// Where the last message called `id` starts.
fn place_of(id: &str, text: &str) -> usize {
    let is_start = |&(at, _): &(usize, &str)| {
        let is_first = at == 0 || text[..at].ends_with('\n');
        is_first && text[at + id.len()..].trim_start().starts_with('=')
    };
    text.rmatch_indices(id).find(is_start).map_or(0, |it| it.0)
}

fn check_depth(text: &str) -> Result<(), CatalogFault> {
    let mut depth = 0_usize;
    for (at, character) in text.char_indices() {
        depth = match character {
            '{' | '(' => depth + 1,
            '}' | ')' => depth.saturating_sub(1),
            // Only a new message starts at the margin with a letter.
            '\n' if text[at + 1..].starts_with(char::is_alphabetic) => 0,
            _ => depth,
        };
        if depth > DEPTH_LIMIT {
            let cause = format!("braces and parentheses are over {DEPTH_LIMIT} deep");
            return Err(fault(at, cause, "close each one"));
        }
    }
    Ok(())
}

/// Prints a large count from the option in which `Phrases::value` has put its digits.
fn exact_digits<M>(value: &FluentValue, _: &M) -> Option<String> {
    match value {
        FluentValue::Number(number) => number.options.currency.clone(),
        _ => None,
    }
}
