//! `hanoi kernel`

use std::path::PathBuf;

use super::spinner::Spinner;
use super::{Status, output};
use crate::Result;
use crate::lab::{Cache, kernel, launch};

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Install the kernel, named `hanoi`, for a Jupyter that you already have
    Install {
        /// Install for all users of the Jupyter under DIR, such as /usr/local; needs no network
        /// or Rust of theirs, and may be made read-only
        #[arg(long, value_name = "DIR")]
        prefix: Option<PathBuf>,
    },
    /// Make the parts that a release package brings ready-made, in an empty HANOI_CACHE
    #[cfg(feature = "worksheet")]
    #[command(hide = true)]
    Pack { file: PathBuf },
    /// What Jupyter runs to start a kernel
    #[command(hide = true)]
    Run {
        folder: PathBuf,
        connection_file: PathBuf,
    },
}

pub(super) fn run(args: Args) -> Result<Status> {
    match args.action {
        Action::Install { prefix } => {
            let cache = Cache::new(prefix.as_deref())?;
            kernel::install(&cache, &Spinner::default())?;
            let spec = cache.kernelspec()?;
            output::note(format_args!(
                "The kernel `hanoi` is registered in {}",
                spec.display()
            ));
        }
        #[cfg(feature = "worksheet")]
        Action::Pack { file } => pack(&file)?,
        Action::Run {
            folder,
            connection_file,
        } => launch::run(&folder, &connection_file)?,
    }
    Ok(Status::Done)
}

#[cfg(feature = "worksheet")]
fn pack(file: &std::path::Path) -> Result<()> {
    use crate::course::site::Site;
    use crate::course::{self, Form};
    use crate::{grade, lab};

    let cache = Cache::new(None)?;
    let progress = Spinner::default();
    let kernel = kernel::install(&cache, &progress)?;
    let lessons = course::lessons(Form::Student)?;
    let site = Site::new(&lessons, Vec::new(), Default::default())?;
    lab::site::parts(&cache, &progress, site.engine_source())?;
    grade::install_marker(&lessons, &progress)?;
    lab::pack::pack(&cache, &kernel, file)
}
