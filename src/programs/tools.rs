//! Finding a language's compiler or interpreter, or saying how to get it.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::OnceLock;

use hanoi_lab_core::ErrorKind;

use super::sandbox::Access;
use crate::{Error, Result};

#[derive(Clone, Copy)]
pub(crate) enum Tool {
    Python,
    JavaCompiler,
    Java,
    C,
    Cpp,
    Node,
    Rust,
}

#[derive(Clone)]
struct Installed {
    program: PathBuf,
    /// The folders that hold its `bin`, `lib` and so on.
    prefixes: Vec<PathBuf>,
}

impl Tool {
    fn names(self) -> &'static [&'static str] {
        match self {
            // On Windows, `python3` may only open the Store.
            Self::Python if cfg!(windows) => &["py", "python"],
            Self::Python => &["python3", "python"],
            Self::JavaCompiler => &["javac"],
            Self::Java => &["java"],
            Self::C => &["gcc", "clang", "cc"],
            Self::Cpp => &["g++", "clang++", "c++"],
            Self::Node => &["node", "nodejs"],
            Self::Rust => &["rustc"],
        }
    }

    /// What it is, and how to install it on Debian or Ubuntu, on macOS and on Windows.
    fn advice(self) -> (&'static str, [&'static str; 3]) {
        const RUSTUP: &str = "see https://rustup.rs";
        const C_COMPILERS: [&str; 3] = [
            "sudo apt install build-essential",
            "xcode-select --install",
            "winget install BrechtSanders.WinLibs.POSIX.UCRT",
        ];
        match self {
            Self::Python => (
                "Python 3",
                [
                    "sudo apt install python3",
                    "brew install python",
                    "winget install Python.Python.3.13",
                ],
            ),
            Self::JavaCompiler | Self::Java => (
                "a Java Development Kit (JDK)",
                [
                    "sudo apt install default-jdk",
                    "brew install --cask temurin",
                    "winget install Microsoft.OpenJDK.21",
                ],
            ),
            Self::C => ("a C compiler", C_COMPILERS),
            Self::Cpp => ("a C++ compiler", C_COMPILERS),
            Self::Node => (
                "Node.js",
                [
                    "sudo apt install nodejs",
                    "brew install node",
                    "winget install OpenJS.NodeJS.LTS",
                ],
            ),
            Self::Rust => ("Rust", [RUSTUP; 3]),
        }
    }

    fn find(self) -> Result<PathBuf> {
        let found = self.names().iter().find_map(|name| which::which(name).ok());
        found.ok_or_else(|| {
            let (what, [debian, macos, windows]) = self.advice();
            let how = match std::env::consts::OS {
                "macos" => macos,
                "windows" => windows,
                _ => debian,
            };
            Error::new(format!(
                "running it needs {what}, and `{}` was not found",
                self.names()[0]
            ))
            .with_kind(ErrorKind::CannotStart)
            .with_hint(format!("install it ({how}), then open a new terminal"))
        })
    }

    /// The command, and with `access` what the sandbox must let it read.
    pub fn command(self, access: Option<&mut Access>) -> Result<Command> {
        static FOUND: [OnceLock<Result<Installed>>; 7] = [const { OnceLock::new() }; 7];
        let Some(access) = access else {
            return self.find().map(Command::new);
        };
        let found = FOUND[self as usize].get_or_init(|| self.installed());
        let Installed { program, prefixes } = found.clone()?;
        prefixes.iter().for_each(|it| access.add_software(it));
        Ok(Command::new(program))
    }

    /// What is on PATH may be a version manager's stand-in, which needs the user's own files.
    fn installed(self) -> Result<Installed> {
        const PYTHON: &str = "import sys; print(sys.executable, sys.base_prefix, sep='\\n')";
        let found = self.find()?;
        let ask = |args: &[&str]| {
            let mut command = Command::new(&found);
            // At the root no project's settings pick another version.
            command.args(args).current_dir("/").stdin(Stdio::null());
            let said = command.output().map(|it| it.stdout).unwrap_or_default();
            let said = String::from_utf8_lossy(&said);
            Vec::from_iter(said.lines().map(PathBuf::from))
        };
        let mut said = match self {
            Self::Python => ask(&["-c", PYTHON]),
            Self::Node => ask(&["-p", "process.execPath"]),
            Self::Rust => {
                Vec::from_iter((ask(&["--print", "sysroot"]).pop()).map(|it| it.join("bin/rustc")))
            }
            _ => Vec::new(),
        }
        .into_iter();
        let program = said.next().unwrap_or(found);
        let places = [program.canonicalize().ok(), Some(program.clone())];
        let above = |path: &PathBuf| path.ancestors().nth(2).map(Path::to_owned);
        let prefixes = places.iter().flatten().filter_map(above).chain(said);
        Ok(Installed {
            prefixes: prefixes.collect(),
            program,
        })
    }
}
