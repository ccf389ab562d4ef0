//! Making a program ready to run, in a folder of its own.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use hanoi_lab_core::ErrorKind;
use hanoi_lab_core::program::Definition;
use tempfile::TempDir;

use super::child::MAX_MEMORY;
use super::instrument::{self, Detail, JavaStart};
use super::process;
use super::sandbox::Access;
use super::source::Source;
use super::tools::Tool;
use crate::trace::Language;
use crate::{Error, Result, files};

/// How many lines of a compiler's errors are shown. The first error is the one to fix.
const ERROR_LINES: usize = 30;
/// A short run starts sooner like this.
const JAVA_FLAGS: [&str; 3] = [
    "-XX:+UseSerialGC",
    "-XX:TieredStopAtLevel=1",
    "-XX:-UsePerfData",
];
/// Old textbooks rely on these, and newer compilers refuse them by default.
const OLD_C_FLAGS: [&str; 6] = [
    "-std=gnu11",
    "-Wno-implicit-function-declaration",
    "-Wno-implicit-int",
    "-Wno-int-conversion",
    "-Wno-incompatible-pointer-types",
    "-Wno-return-type",
];

macro_rules! adapters {
    ($($name:literal),*) => {
        &[$(($name, include_str!(concat!("adapters/", $name)))),*]
    };
}

fn adapters(language: Language) -> &'static [(&'static str, &'static str)] {
    match language {
        Language::Python => adapters!("tracer.py"),
        Language::Java => adapters!("Tracer.java"),
        Language::C | Language::Cpp => adapters!("tracer.c", "tracer.h", "tracer.hpp", "conio.h"),
        Language::JavaScript => adapters!("tracer.cjs"),
        _ => adapters!("tracer.rs"),
    }
}

/// A program that can be run any number of times.
pub(super) struct Compiled {
    pub folder: TempDir,
    /// The program and its first arguments.
    pub start: Vec<OsString>,
    /// What it may reach, if it is to run in the sandbox.
    pub access: Option<Access>,
    pub functions: Vec<Definition>,
    /// False if it would compile only as it was written.
    pub is_traced: bool,
}

/// A folder for one run, which goes when this is dropped.
pub(crate) fn scratch_folder() -> Result<TempDir> {
    (tempfile::Builder::new().prefix("hanoi-run-").tempdir())
        .map_err(|cause| files::io_error("make a folder in", &std::env::temp_dir(), &cause))
}

/// `source.text` is the program to run, with any `--call` already in it.
pub(super) fn compile(source: &Source, is_sandboxed: bool) -> Result<Compiled> {
    let folder = scratch_folder()?;
    let mut access = is_sandboxed.then(|| Access::to(folder.path()));
    (access.iter_mut()).for_each(|access| access.readable.push(source.folder.clone()));
    let build = Build::new(source, folder.path(), access.clone());
    for (name, text) in adapters(source.language) {
        build.write(&format!("hanoilab/{name}"), text)?;
    }
    let mut outcome = build.attempt(Detail::Everything)?;
    let mut is_traced = true;
    if outcome.is_err() {
        // Any error in the program itself must be shown in its own lines.
        build
            .attempt(Detail::Nothing)?
            .map_err(|errors| build.refusal(&errors))?;
        outcome = build.attempt(Detail::Calls)?;
    }
    if outcome.is_err() {
        is_traced = false;
        outcome = build.attempt(Detail::Nothing)?;
    }
    let functions = outcome.map_err(|errors| build.refusal(&errors))?;
    let start = build.start(access.as_mut())?;
    Ok(Compiled {
        folder,
        start,
        access,
        functions,
        is_traced,
    })
}

struct Build<'b> {
    source: &'b Source,
    folder: &'b Path,
    /// What the copy is called. The program's own name may mean something to a compiler.
    file: String,
    java: Option<JavaStart>,
    access: Option<Access>,
}

impl<'b> Build<'b> {
    fn new(source: &'b Source, folder: &'b Path, access: Option<Access>) -> Self {
        let java = (source.language == Language::Java).then(|| JavaStart::of(&source.text));
        let file = match (&java, source.language) {
            (Some(java), _) => format!("{}.java", java.file),
            (_, Language::JavaScript) if instrument::is_module(&source.text) => {
                "program.mjs".into()
            }
            (_, Language::JavaScript) => "program.cjs".into(),
            (_, language) => format!("program.{}", language.endings()[0]),
        };
        Self {
            source,
            folder,
            file,
            java,
            access,
        }
    }

    fn write(&self, name: &str, text: &str) -> Result<()> {
        let path = self.folder.join(name);
        (fs::create_dir_all(path.parent().unwrap_or(self.folder)))
            .and_then(|()| fs::write(&path, text))
            .map_err(|cause| files::io_error("write", &path, &cause))
    }

    fn executable(&self) -> PathBuf {
        (self.folder).join(format!("program{}", std::env::consts::EXE_SUFFIX))
    }

    /// The program's functions, or else the compiler's errors.
    fn attempt(&self, detail: Detail) -> Result<Result<Vec<Definition>, String>> {
        let mut copy = instrument::instrument(self.source.language, &self.source.text, detail);
        if self.source.language == Language::Rust && detail != Detail::Nothing {
            copy.text += "\n#[path = \"hanoilab/tracer.rs\"] mod hanoilab;\n";
        }
        self.write(&self.file, &copy.text)?;
        let mut access = self.access.clone().map(Access::for_compiler);
        let errors = match self.compiler(detail, access.as_mut())? {
            Some(mut compiler) => {
                compiler.current_dir(self.folder);
                process::errors_of(compiler, access.as_ref())?
            }
            None => None,
        };
        Ok(errors.map_or(Ok(copy.functions), Err))
    }

    fn compiler(&self, detail: Detail, mut access: Option<&mut Access>) -> Result<Option<Command>> {
        let beside = &self.source.folder;
        let mut command;
        match self.source.language {
            Language::Python => return Ok(None),
            Language::JavaScript => {
                command = Tool::Node.command(access)?;
                command.args(["--check", &self.file]);
            }
            Language::Java => {
                command = Tool::JavaCompiler.command(access)?;
                command.args(JAVA_FLAGS.map(|flag| format!("-J{flag}")));
                command.args(["-encoding", "UTF-8", "-nowarn", "-proc:none", "-d", "."]);
                command.args(["-XDstringConcat=inline", "-classpath", "."]);
                command.arg("-sourcepath").arg(beside);
                command.args([&self.file, "hanoilab/Tracer.java"]);
            }
            Language::C | Language::Cpp => {
                let is_cpp = self.source.language == Language::Cpp;
                command = if is_cpp { Tool::Cpp } else { Tool::C }.command(access)?;
                command.args(if is_cpp {
                    &["-std=gnu++17"][..]
                } else {
                    &OLD_C_FLAGS
                });
                if detail != Detail::Nothing {
                    let header = if is_cpp {
                        "hanoilab/tracer.hpp"
                    } else {
                        "hanoilab/tracer.h"
                    };
                    command.args(["-include", header]);
                }
                command
                    .args(["-w", "-idirafter", "hanoilab", "-iquote"])
                    .arg(beside);
                command.args([&self.file, "hanoilab/tracer.c", "-lm", "-o"]);
                command.arg(self.executable());
            }
            _ => {
                // It links with the C compiler, where there is one.
                Tool::C.command(access.as_deref_mut()).ok();
                command = Tool::Rust.command(access)?;
                command.args([
                    "--edition",
                    "2024",
                    "--cap-lints",
                    "allow",
                    &self.file,
                    "-o",
                ]);
                command.arg(self.executable());
            }
        }
        Ok(Some(command))
    }

    fn start(&self, access: Option<&mut Access>) -> Result<Vec<OsString>> {
        let megabytes = MAX_MEMORY >> 20;
        let here = |name: &str| self.folder.join(name).into_os_string();
        let (tool, args): (_, Vec<OsString>) = match (&self.java, self.source.language) {
            (Some(java), _) => {
                let memory = format!("-Xmx{megabytes}m");
                let flags = [
                    &memory,
                    "-Xss64m",
                    "-Djava.awt.headless=true",
                    "-Dfile.encoding=UTF-8",
                    // The sandbox lets it write nowhere else.
                    "-Djava.io.tmpdir=.",
                ];
                let start = ["-cp", ".", "hanoilab.Tracer", &java.class, java.method];
                let args = JAVA_FLAGS.into_iter().chain(flags).chain(start);
                (Tool::Java, args.map(OsString::from).collect())
            }
            (_, Language::Python) => {
                let name = self.source.name.clone().into();
                (
                    Tool::Python,
                    vec![
                        "-B".into(),
                        here("hanoilab/tracer.py"),
                        here(&self.file),
                        name,
                    ],
                )
            }
            (_, Language::JavaScript) => {
                let memory = format!("--max-old-space-size={megabytes}").into();
                (
                    Tool::Node,
                    vec![
                        memory,
                        "--require".into(),
                        here("hanoilab/tracer.cjs"),
                        here(&self.file),
                    ],
                )
            }
            _ => return Ok(vec![self.executable().into()]),
        };
        let program = tool.command(access)?.get_program().to_owned();
        Ok([program].into_iter().chain(args).collect())
    }

    fn refusal(&self, errors: &str) -> Error {
        let copy = self.folder.join(&self.file).display().to_string();
        let errors = errors
            .replace(&copy, &self.file)
            .replace(&self.file, &self.source.name);
        // Node.js follows an error with its own stack of calls.
        let lines = errors
            .lines()
            .take_while(|line| !line.starts_with("    at "));
        let shown = lines.take(ERROR_LINES).collect::<Vec<_>>().join("\n");
        Error::new(format!("it does not compile\n\n{}\n", shown.trim_end()))
            .with_kind(ErrorKind::DoesNotCompile)
            .with_hint("fix the first error, and try again")
    }
}
