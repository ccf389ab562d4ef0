//! A process with all that it starts, which ends when this is dropped.

use std::io;
use std::path::Path;
use std::process::{ChildStderr, ChildStdin, ChildStdout, Command, ExitStatus};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock, Mutex};

use hanoi_lab_core::ErrorKind;
use process_wrap::std::{ChildWrapper, CommandWrap};
use signal_hook::consts::{SIGINT, SIGTERM};

use super::sandbox::{self, Access, Usage};
use crate::{Error, Result, files};

/// The most memory for a program's own data.
pub(super) const MAX_MEMORY: u64 = 1 << 30;

/// Ctrl+C does not reach a child, so while there is one we must live long enough to end it.
struct Interrupts {
    children: Mutex<usize>,
    has_no_child: Arc<AtomicBool>,
    has_come: Arc<AtomicBool>,
}

static INTERRUPTS: LazyLock<Interrupts> = LazyLock::new(|| {
    let has_no_child = Arc::new(AtomicBool::new(true));
    let has_come = Arc::new(AtomicBool::new(false));
    for signal in [SIGINT, SIGTERM] {
        // Without these, a child still ends when it next writes to us.
        signal_hook::flag::register_conditional_default(signal, has_no_child.clone()).ok();
        signal_hook::flag::register(signal, has_come.clone()).ok();
    }
    Interrupts {
        children: Mutex::new(0),
        has_no_child,
        has_come,
    }
});

impl Interrupts {
    fn count(&self, change: isize) {
        let mut children = self.children.lock().unwrap_or_else(|it| it.into_inner());
        *children = children.saturating_add_signed(change);
        self.has_no_child.store(*children == 0, Ordering::SeqCst);
    }
}

pub(crate) struct Child {
    process: Box<dyn ChildWrapper>,
    usage: Option<Usage>,
}

impl Child {
    /// With `access` it runs in the sandbox.
    pub fn start(command: Command, access: Option<&Access>) -> Result<Self> {
        let name = Path::new(command.get_program()).to_owned();
        Self::spawn(command, access).map_err(|cause| {
            files::io_error("start", &name, &cause).with_kind(ErrorKind::CannotStart)
        })
    }

    fn spawn(command: Command, access: Option<&Access>) -> io::Result<Self> {
        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessSession);
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);
        access.map_or(Ok(()), |access| sandbox::confine(&mut command, access))?;
        let process = command.spawn()?;
        let usage = access.map(|access| Usage::of(process.id(), access));
        let child = Self { process, usage };
        INTERRUPTS.count(1);
        #[cfg(target_os = "linux")]
        child.set_limits();
        Ok(child)
    }

    #[cfg(target_os = "linux")]
    fn set_limits(&self) {
        use rustix::process::{Pid, Resource, Rlimit, prlimit};
        // Java and Node.js keep to the limit by themselves, and need room besides.
        let limits = [
            (Resource::Data, MAX_MEMORY * 3 / 2),
            (Resource::Fsize, 100 << 20),
            (Resource::Core, 0),
        ];
        for (resource, limit) in limits {
            let limit = Rlimit {
                current: Some(limit),
                maximum: Some(limit),
            };
            // It may have ended already, or have a lower limit.
            prlimit(Pid::from_raw(self.process.id() as i32), resource, limit).ok();
        }
    }

    pub fn stdin(&mut self) -> Option<ChildStdin> {
        self.process.stdin().take()
    }

    pub fn stdout(&mut self) -> Option<ChildStdout> {
        self.process.stdout().take()
    }

    pub fn stderr(&mut self) -> Option<ChildStderr> {
        self.process.stderr().take()
    }

    /// How it ended, if it has.
    pub fn status(&mut self) -> Result<Option<ExitStatus>> {
        if INTERRUPTS.has_come.load(Ordering::SeqCst) {
            return Err(Error::new("the run was interrupted").with_kind(ErrorKind::Interrupted));
        }
        self.usage.as_mut().map_or(Ok(()), Usage::check)?;
        (self.process.try_wait())
            .map_err(|cause| Error::new(format!("cannot wait for it: {cause}")))
    }

    /// Gives it the chance to send the output that it holds.
    pub fn ask_to_end(&mut self) {
        #[cfg(unix)]
        self.process.signal(SIGTERM).ok();
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        self.process.start_kill().ok();
        self.process.wait().ok();
        INTERRUPTS.count(-1);
    }
}

/// The crash that ended a process, in words.
pub(super) fn describe_signal(status: ExitStatus) -> Option<String> {
    const SEGMENTATION_FAULT: &str = "segmentation fault. The program used memory that is not its \
        own, perhaps through a null pointer or an index outside an array";
    const DIVISION: &str = "arithmetic error, such as a division by 0";
    #[cfg(unix)]
    let cause = {
        use signal_hook::consts::{SIGABRT, SIGBUS, SIGFPE, SIGSEGV, SIGXFSZ};
        match std::os::unix::process::ExitStatusExt::signal(&status)? {
            SIGSEGV | SIGBUS => SEGMENTATION_FAULT,
            SIGFPE => DIVISION,
            SIGABRT => "the program aborted",
            SIGXFSZ => "the program wrote a file of over 100 MB",
            other => return Some(format!("the program was ended by signal {other}")),
        }
    };
    #[cfg(not(unix))]
    let cause = match status.code()? as u32 {
        0xC000_0005 | 0xC000_00FD => SEGMENTATION_FAULT,
        0xC000_0094 => DIVISION,
        0xC000_0000..0xC001_0000 => "the program crashed",
        _ => return None,
    };
    Some(cause.to_owned())
}
