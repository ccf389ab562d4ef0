//! Keeping a student's code away from the network and from every file that is not its own.
//!
//! It needs nothing but a Linux kernel with Landlock: `linux` limits the files, `calls` the
//! system calls, and `usage` what all the processes of one run may use together.

#[cfg(not(has_sandbox))]
mod absent;
#[cfg(has_sandbox)]
mod calls;
#[cfg(has_sandbox)]
mod linux;
#[cfg(has_sandbox)]
mod usage;

use std::path::{Path, PathBuf};

#[cfg(not(has_sandbox))]
pub(crate) use absent::{Usage, check, confine};
#[cfg(has_sandbox)]
pub(crate) use {
    linux::{check, confine},
    usage::Usage,
};

/// What a sandboxed process may reach, beside the system's own programs and libraries.
#[derive(Clone)]
#[cfg_attr(not(has_sandbox), expect(dead_code))]
pub(crate) struct Access {
    /// The only place where it may write.
    pub folder: PathBuf,
    pub readable: Vec<PathBuf>,
    /// A linker must be able to mark its output as a program.
    pub is_compiler: bool,
}

impl Access {
    pub fn to(folder: &Path) -> Self {
        Self {
            folder: folder.to_owned(),
            readable: Vec::new(),
            is_compiler: false,
        }
    }

    pub fn for_compiler(self) -> Self {
        Self {
            is_compiler: true,
            ..self
        }
    }

    /// Adds the software under a prefix such as `/usr`, but none of the user's files beside it.
    pub fn add_software(&mut self, prefix: &Path) {
        let target = format!("{}-conda-linux-gnu", std::env::consts::ARCH);
        let parts = ["bin", "lib", "lib64", "libexec", "include", "conf"];
        let parts = parts.into_iter().chain(["pyvenv.cfg", &target]);
        self.readable.extend(parts.map(|part| prefix.join(part)));
    }
}
