//! Sheets for a whole class. A [`Roster`] says who is in it, a [`Plan`] who gets which version,
//! and [`ClassSet`] writes the files.

mod folder;
mod grid;
mod paths;
mod plan;
mod roster;
mod set;
mod stems;
mod tables;
mod teams;
mod workers;

pub use plan::{Plan, TeamOptions};
pub use roster::{ColumnFlags, Roster, SIZE_LIMIT, Student};
pub use set::{ClassSet, SetSummary};
pub use stems::Stems;
