//! Turns a file's bytes into text, or names the reason why they are not UTF-8 source.

use crate::diagnostics::{Diagnostics, Fault};
use crate::limits::MAX_SOURCE_BYTES;
use crate::source::Source;

const SAVE_AS_UTF8: &str = "save it as UTF-8";

pub(super) fn decode(file_name: &str, bytes: &[u8]) -> Result<Source, Diagnostics> {
    let whole_file = |title: &str, help: &str| {
        Diagnostics::new(file_name, &Source::new(""), vec![Fault::new(0..0, title, help)])
    };
    if bytes.len() > MAX_SOURCE_BYTES {
        let title = format!("the file is larger than the limit of {} MiB", MAX_SOURCE_BYTES >> 20);
        return Err(whole_file(&title, "fill large tables with a function that the top level calls"));
    }
    if let Some(encoding) = wide_encoding(bytes) {
        return Err(whole_file(&format!("the file is {encoding}, not UTF-8"), SAVE_AS_UTF8));
    }
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    match std::str::from_utf8(bytes) {
        Ok(text) if text.trim().is_empty() => Err(whole_file(
            "the file is empty",
            "a game needs the functions `setup(g)`, `tick(g, input)` and `bot(g, owner)`",
        )),
        Ok(text) => Ok(Source::new(text)),
        Err(_) if bytes.contains(&0) => Err(whole_file("the file is not text", "give the game's game.js")),
        Err(error) => {
            let title = match japanese_encoding(bytes) {
                Some(encoding) => format!("the file is not UTF-8: it looks like {encoding}"),
                None => {
                    format!("the file is not UTF-8: it has the byte 0x{:02X}", bytes[error.valid_up_to()])
                }
            };
            let at = Source::new(&String::from_utf8_lossy(&bytes[..error.valid_up_to()])).text().len();
            let source = Source::new(&String::from_utf8_lossy(bytes));
            Err(Diagnostics::new(file_name, &source, vec![Fault::new(at..at, title, SAVE_AS_UTF8)]))
        }
    }
}

/// Without a BOM, these show in the zero bytes around the first ASCII characters.
fn wide_encoding(bytes: &[u8]) -> Option<&'static str> {
    match bytes {
        [0xFF, 0xFE, 0, 0, ..] | [0, 0, 0xFE, 0xFF, ..] => Some("UTF-32"),
        [0xFF, 0xFE, ..]
        | [0xFE, 0xFF, ..]
        | [1..=0x7F, 0, 1..=0x7F, 0, ..]
        | [0, 1..=0x7F, 0, 1..=0x7F, ..] => Some("UTF-16"),
        _ => None,
    }
}

/// Both encodings are told by the shape of their two-byte characters, and by having kana or kanji in a row.
fn japanese_encoding(bytes: &[u8]) -> Option<&'static str> {
    let fits = |is_pair: fn(u8, u8) -> bool, is_single: fn(u8) -> bool| {
        let (mut rest, mut has_high_pair) = (bytes, false);
        loop {
            rest = match rest {
                [] => return has_high_pair,
                [first, second, rest @ ..] if is_pair(*first, *second) => {
                    has_high_pair |= *first < 0xA0 || !second.is_ascii();
                    rest
                }
                [byte, rest @ ..] if is_single(*byte) => rest,
                _ => return false,
            };
        }
    };
    if fits(|first, second| matches!((first, second), (0xA1..=0xFE, 0xA1..=0xFE)), |byte| byte.is_ascii()) {
        return Some("EUC-JP");
    }
    fits(
        |first, second| matches!((first, second), (0x81..=0x9F | 0xE0..=0xFC, 0x40..=0x7E | 0x80..=0xFC)),
        |byte| matches!(byte, 0..=0x7F | 0xA1..=0xDF),
    )
    .then_some("Shift_JIS")
}
