//! `hanoi uninstall`

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use super::spinner::Spinner;
use super::{Status, output};
use crate::lab::{Cache, uninstall};
use crate::{Error, Result};

#[derive(clap::Args)]
pub(super) struct Args {
    /// Remove the shared installation under DIR instead of your own
    #[arg(long, value_name = "DIR")]
    prefix: Option<PathBuf>,
    /// Do not ask first
    #[arg(short, long)]
    yes: bool,
}

pub(super) fn run(args: Args) -> Result<Status> {
    let cache = Cache::new(args.prefix.as_deref())?;
    let found = uninstall::find(&cache)?;
    if found.is_empty() {
        output::note(format_args!(
            "Nothing is installed in {}.",
            cache.root().display()
        ));
        return Ok(Status::Done);
    }
    for path in found {
        output::line(path.display())?;
    }
    if args.yes || confirmed()? {
        uninstall::remove(&cache, &Spinner::default())?;
        output::note("Removed these. Your notebooks and the `hanoi` program are still there.");
    } else {
        output::note("Nothing was removed.");
    }
    Ok(Status::Done)
}

fn confirmed() -> Result<bool> {
    if !io::stdin().is_terminal() {
        return Err(
            Error::new("nothing was removed, because there is no terminal to ask in")
                .with_hint("add --yes to remove what is listed"),
        );
    }
    output::note("Remove these? Setting up again may take several minutes. [y/N]");
    let answer = io::stdin()
        .lines()
        .next()
        .and_then(Result::ok)
        .unwrap_or_default();
    Ok(matches!(answer.trim().to_lowercase().as_str(), "y" | "yes"))
}
