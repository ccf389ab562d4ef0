//! The answer on a system that has no sandbox.

use std::io;

use process_wrap::std::CommandWrap;

use super::Access;
use crate::{Error, Result};

pub(crate) fn check() -> Result<()> {
    Err(Error::new("Hanoi Lab has a sandbox only on 64-bit Linux"))
}

pub(crate) fn confine(_: &mut CommandWrap, _: &Access) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

/// It is never made, since [`confine`] always fails.
pub(crate) struct Usage;

impl Usage {
    pub fn of(_: u32, _: &Access) -> Self {
        Self
    }

    pub fn check(&mut self) -> Result<()> {
        check()
    }
}
