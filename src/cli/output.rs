//! Results go to standard output and notes to standard error. Unlike `println!`, these never
//! panic on a closed pipe.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use crate::files::{self, FileKind, Output};
use crate::{Error, Result};

/// What a pipe holds on Linux.
const CHUNK: usize = 1 << 16;

/// Passes on only full buffers, since a pipe takes whole pages faster than odd lengths.
struct Chunks(io::BufWriter<Box<dyn Write>>);

impl Write for Chunks {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.0.buffer().len() == CHUNK {
            self.0.flush()?;
        }
        let room = CHUNK - self.0.buffer().len();
        self.0.write(&bytes[..bytes.len().min(room)])
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

/// The standard library's own handle would cut each chunk again, at its last line.
fn unbuffered_stdout() -> Box<dyn Write> {
    #[cfg(unix)]
    if let Ok(copy) = std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned() {
        return Box::new(std::fs::File::from(copy));
    }
    Box::new(io::stdout())
}

/// Writes a line of results.
pub(super) fn line(text: impl Display) -> Result<()> {
    stream(|out| writeln!(out, "{text}"))
}

/// Runs `write` on buffered standard output. A closed pipe is not an error.
pub(super) fn stream(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let mut out = Chunks(io::BufWriter::with_capacity(CHUNK, unbuffered_stdout()));
    match write(&mut out).and_then(|()| out.flush()) {
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => {
            Err(files::io_error("write", Path::new("the output"), &cause))
        }
        _ => Ok(()),
    }
}

/// Whether the value of `--out` stands for standard output.
pub(super) fn is_stdout(out: &Path) -> bool {
    out == "-"
}

/// Writes the file that `--out` names, unless that would replace one of `inputs` or someone's work.
pub(super) fn save(
    out: &Path,
    kind: FileKind,
    contents: impl Into<Vec<u8>>,
    inputs: &[PathBuf],
) -> Result<()> {
    let contents = contents.into();
    if is_stdout(out) {
        return print_file(kind, contents);
    }
    let path = out.to_owned();
    files::save(
        vec![Output {
            path,
            kind,
            contents,
        }],
        inputs,
    )?;
    note(format_args!("Wrote {}", out.display()));
    Ok(())
}

fn print_file(kind: FileKind, contents: Vec<u8>) -> Result<()> {
    if io::stdout().is_terminal() && str::from_utf8(&contents).is_err() {
        return Err(
            Error::new("this file is not text, so a terminal cannot show it")
                .with_hint("send it to a file with >, or to another program with |"),
        );
    }
    // In plain text the seal would show.
    let bytes = match kind {
        FileKind::Text => contents,
        _ => kind.sealed(contents),
    };
    stream(|out| out.write_all(&bytes))
}

/// A path without a leading `./`.
pub(super) fn shown(path: &Path) -> String {
    path.strip_prefix(".").unwrap_or(path).display().to_string()
}

/// Writes a line of notes or progress.
pub(super) fn note(text: impl Display) {
    // With standard error closed there is nowhere left to report to.
    let _ = writeln!(io::stderr(), "{text}");
}
