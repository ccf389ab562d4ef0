//! How a function is given to Tera, and how it reads its arguments.

use std::collections::BTreeSet;
use std::str::FromStr;
use std::sync::Arc;

use tera::{ArgFromValue, Kwargs, State, Tera, TeraResult, Value};

use super::budget::size;
use super::expansion::Expansion;
use crate::source::suggest;
use hanoi_lab_core::{Error, Result};

/// The arguments of one call.
pub(super) struct Args(Kwargs);

impl Args {
    /// Refuses an argument that the function does not have, which Tera would ignore.
    pub(super) fn checked(function: &str, known: &[&str], args: Kwargs) -> Result<Self> {
        let names: BTreeSet<String> = args.iter().map(|(name, _)| name.to_string()).collect();
        if let Some(name) = names.iter().find(|name| !known.contains(&name.as_str())) {
            let cause = format!("`{function}` has no argument `{name}`");
            return Err(Error::new(cause).with_hint(suggest(name, known)));
        }
        Ok(Self(args))
    }

    /// `none` counts as absent, so that a component can pass on what it was not given.
    pub(super) fn get<'a, T>(&'a self, name: &'a str) -> Result<Option<T>>
    where
        T: ArgFromValue<'a, Output = T>,
    {
        let fail = |error: tera::Error| Error::new(format!("`{name}`: {error}"));
        match self.0.get::<&Value>(name).map_err(fail)? {
            Some(value) if value.is_undefined() => Err(Error::new(format!(
                "the value given for `{name}` is not defined"
            ))
            .with_hint("check its spelling, and put text in quotes")),
            Some(value) if !value.is_none() => self.0.get(name).map_err(fail),
            _ => Ok(None),
        }
    }

    pub(super) fn need<'a, T>(&'a self, name: &'a str) -> Result<T>
    where
        T: ArgFromValue<'a, Output = T>,
    {
        self.get(name)?.ok_or_else(|| {
            Error::new(format!("the argument `{name}` is missing"))
                .with_hint(format!("add `{name}=...` between the brackets"))
        })
    }

    pub(super) fn has(&self, name: &str) -> Result<bool> {
        Ok(self.get::<&Value>(name)?.is_some())
    }

    pub(super) fn flag(&self, name: &str, default: bool) -> Result<bool> {
        Ok(self.get(name)?.unwrap_or(default))
    }

    /// An argument that is text, read as a peg, a position or the like.
    pub(super) fn parsed<T: FromStr<Err = Error>>(&self, name: &str) -> Result<Option<T>> {
        self.get::<&str>(name)?.map(str::parse).transpose()
    }

    /// A list of whole numbers, empty if the argument is absent.
    pub(super) fn numbers(&self, name: &str) -> Result<Vec<u128>> {
        let Some(given) = self.get::<&Value>(name)? else {
            return Ok(Vec::new());
        };
        let numbers = given
            .as_array()
            .and_then(|items| items.iter().map(Value::as_u128).collect());
        numbers.ok_or_else(|| {
            Error::new(format!("`{name}` must be a list of whole numbers"))
                .with_hint("write one such as [1, 2, 5]")
        })
    }

    pub(super) fn list(&self, name: &str) -> Result<Vec<Value>> {
        let items = self
            .need::<&Value>(name)?
            .as_array()
            .filter(|items| !items.is_empty());
        items.map(<[Value]>::to_vec).ok_or_else(|| {
            Error::new(format!("`{name}` must be a list with something in it"))
                .with_hint("write one such as [3, 4, 5]")
        })
    }
}

pub(super) type Function = fn(&Expansion, &Args) -> Result<Value>;

pub(super) fn function(
    tera: &mut Tera,
    expansion: &Arc<Expansion>,
    name: &'static str,
    known: &'static [&'static str],
    body: Function,
) {
    let expansion = expansion.clone();
    tera.register_function(name, move |args: Kwargs, _: &State| -> TeraResult<Value> {
        let result = Args::checked(name, known, args).and_then(|args| body(&expansion, &args));
        // A long list takes long to make, whatever becomes of it.
        let result = result.and_then(|value| expansion.spend(size(&value)?).map(|()| value));
        result.map_err(|error| expansion.fail(error))
    });
}
