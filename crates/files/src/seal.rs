//! A seal is a digest of a file, written at its end. From it a later run knows that the file is
//! Hanoi Lab's own, and that nobody has edited it.

use crate::digest;

const OPENING: &str = "<!-- hanoi-lab 1 ";

/// A comment in HTML, XML and Markdown, and as good as any at the end of a zip file.
pub fn of(body: &[u8]) -> String {
    format!("{OPENING}{} -->\n", digest::name(body, 8))
}

/// Whether Hanoi Lab wrote the file, and nobody has edited it.
pub fn is_intact(file: &[u8]) -> bool {
    let (body, seal) = file.split_at(file.len().saturating_sub(of(b"").len()));
    seal == of(body).as_bytes()
}

/// Whether the file has a seal anywhere, intact or not.
pub(crate) fn is_present(file: &[u8]) -> bool {
    memchr::memmem::find(file, OPENING.as_bytes()).is_some()
}

pub(crate) fn add_as_line(file: &mut Vec<u8>) {
    if !file.ends_with(b"\n") {
        file.push(b'\n');
    }
    file.extend(of(file).into_bytes());
}

/// The archive must have no comment yet. It then ends in the comment's length, as two zeros.
pub(crate) fn add_as_zip_comment(file: &mut Vec<u8>) {
    if let [.., low_byte @ 0, 0] = file.as_mut_slice() {
        *low_byte = of(b"").len() as u8;
        file.extend(of(file).into_bytes());
    }
}
