//! Installing the kernel and starting Jupyter.
//!
//! Set-up is a row of steps. Each looks at the disk to see whether it is done, and its result
//! appears whole or not at all, so an interrupted set-up carries on where it stopped.

mod cache;
mod conda;
pub(crate) mod doctor;
mod evcxr;
mod folders;
pub(crate) mod jupyter;
pub(crate) mod kernel;
pub(crate) mod launch;
mod library;
#[cfg(feature = "worksheet")]
pub(crate) mod marker;
#[cfg(feature = "worksheet")]
pub(crate) mod pack;
mod run_lesson;
mod scratch;
mod setup;
mod shipped;
#[cfg(feature = "worksheet")]
pub(crate) mod site;
mod toolchain;
pub(crate) mod uninstall;

pub(crate) use cache::Cache;
pub(crate) use conda::use_own_environment;
pub(crate) use setup::Progress;
