//! Turning bytes into text, in whatever encoding they were saved.

use std::io::{self, Cursor, Read};
use std::path::Path;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::disk::read_bytes;
use hanoi_lab_core::{Error, Result};

/// How much of a stream is read before its encoding is chosen.
const STREAM_HEAD: usize = 1 << 20;
/// How much the detector sees, from the first byte that is not ASCII. It is slow, and more than
/// this seldom changes its answer.
const SAMPLE: usize = 1 << 14;

/// Text, and how it was read.
pub struct Decoded {
    /// Its lines end in `\n`.
    pub text: String,
    pub encoding: &'static Encoding,
    /// Whether some bytes had no meaning in that encoding. They became U+FFFD.
    pub had_errors: bool,
}

/// Reads a text file of at most `limit` bytes.
pub fn read_text(path: &Path, limit: u64) -> Result<String> {
    read_bytes(path, limit).map(|bytes| decode(&bytes))
}

/// The text alone of [`decode_as`], with the encoding detected.
pub fn decode(bytes: &[u8]) -> String {
    decode_as(bytes, None).text
}

/// Decodes by the byte-order mark, or else as `chosen`, or else in the encoding that fits best.
pub fn decode_as(bytes: &[u8], chosen: Option<&'static Encoding>) -> Decoded {
    let encoding = chosen.unwrap_or_else(|| detect(bytes, true));
    let (text, encoding, had_errors) = encoding.decode(bytes);
    Decoded {
        text: text.replace("\r\n", "\n").replace('\r', "\n"),
        encoding,
        had_errors,
    }
}

/// Like [`decode_as`], in constant memory. The reader gives UTF-8, with line ends as they were.
pub fn decode_stream(
    mut source: impl Read,
    chosen: Option<&'static Encoding>,
) -> io::Result<(impl Read, &'static Encoding)> {
    let mut head = Vec::new();
    let length = (source.by_ref().take(STREAM_HEAD as u64)).read_to_end(&mut head)?;
    let is_whole = length < STREAM_HEAD;
    let marked = Encoding::for_bom(&head).map(|(encoding, _)| encoding);
    let encoding = (marked.or(chosen)).unwrap_or_else(|| detect(&head, is_whole));
    // A terminal would wait for a second end of input.
    let rest = source.take(if is_whole { 0 } else { u64::MAX });
    let reader = DecodeReaderBytesBuilder::new()
        .encoding(Some(encoding))
        .build(Cursor::new(head).chain(rest));
    Ok((reader, encoding))
}

fn detect(bytes: &[u8], is_whole: bool) -> &'static Encoding {
    let end = bytes.len().min(Encoding::ascii_valid_up_to(bytes) + SAMPLE);
    // ISO-2022-JP is made of escape codes, as the colours in a program's output are.
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[..end], is_whole && end == bytes.len());
    detector.guess(None, Utf8Detection::Allow)
}

/// The value of an `--encoding` flag: any name that browsers know.
pub fn parse_encoding(name: &str) -> Result<&'static Encoding> {
    Encoding::for_label_no_replacement(name.as_bytes()).ok_or_else(|| {
        Error::new("that is not the name of an encoding").with_hint(
            "try utf-8, utf-16, windows-1252 (Western), windows-1250 (Central European), \
             windows-1251 (Cyrillic), macintosh, shift_jis, gbk, big5 or euc-kr",
        )
    })
}

/// A cell for a CSV file. A spreadsheet would run one that starts like a formula.
pub fn csv_text(cell: String) -> String {
    if cell.trim_start().starts_with(['=', '+', '-', '@']) && cell != "-" {
        format!("'{cell}")
    } else {
        cell
    }
}

#[cfg(test)]
mod tests {
    use encoding_rs::{GBK, SHIFT_JIS, UTF_8, UTF_16LE, WINDOWS_1251, WINDOWS_1252};

    use super::*;

    fn streamed(bytes: &[u8], chosen: Option<&'static Encoding>) -> (String, &'static Encoding) {
        let (reader, encoding) = decode_stream(bytes, chosen).unwrap();
        (io::read_to_string(reader).unwrap(), encoding)
    }

    #[test]
    fn both_forms_find_the_encoding() {
        for (text, encoding) in [
            ("Zoë Müller\nJosé García\n", UTF_8),
            ("Zoë Müller\nJosé García\n", WINDOWS_1252),
            ("Ольга Петрова\nИван Смирнов\n", WINDOWS_1251),
            ("円盤1をAからCへ移動します\n", SHIFT_JIS),
            ("把盘子从A移动到C，然后结束\n", GBK),
        ] {
            let bytes = encoding.encode(text).0;
            let whole = decode_as(&bytes, None);
            assert_eq!((whole.text.as_str(), whole.encoding), (text, encoding));
            assert_eq!(streamed(&bytes, None), (text.to_owned(), encoding));
        }
    }

    #[test]
    fn a_mark_outranks_the_chosen_encoding_which_outranks_the_guess() {
        let chosen = Some(WINDOWS_1251);
        assert_eq!(decode_as("é".as_bytes(), chosen).text, "Г©");
        assert_eq!(streamed("é".as_bytes(), chosen).0, "Г©");
        for (bytes, encoding) in [(&b"\xFF\xFEA\0"[..], UTF_16LE), (b"\xEF\xBB\xBFA", UTF_8)] {
            assert_eq!(decode_as(bytes, chosen).text, "A");
            assert_eq!(streamed(bytes, chosen), ("A".to_owned(), encoding));
        }
    }

    #[test]
    fn a_character_that_the_sample_cuts_in_two_is_still_utf8() {
        for padding in 0..3 {
            let text = " ".repeat(STREAM_HEAD - SAMPLE - padding) + &"→".repeat(SAMPLE);
            assert!(decode(text.as_bytes()) == text);
            assert!(streamed(text.as_bytes(), None).0 == text);
        }
    }
}
