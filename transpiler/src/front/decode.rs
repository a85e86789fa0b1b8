//! Turns a file's bytes into text, or says where they stop being UTF-8.

use crate::diagnostics::{Diagnostics, Fault};
use crate::limits::MAX_SOURCE_BYTES;
use crate::source::Source;

pub(super) const SAVE_AS_UTF8: &str = "save it as UTF-8";

pub(super) fn decode(file_name: &str, bytes: &[u8]) -> Result<Source, Diagnostics> {
    let whole_file = |title: &str, help: &str| {
        Diagnostics::new(file_name, &Source::new(""), vec![Fault::new(0..0, title, help)])
    };
    if bytes.len() > MAX_SOURCE_BYTES {
        let title = format!("the file is larger than the limit of {} MiB", MAX_SOURCE_BYTES >> 20);
        return Err(whole_file(&title, "fill large tables with a function that the top level calls"));
    }
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    match std::str::from_utf8(bytes) {
        Ok(text) if text.trim().is_empty() => Err(whole_file(
            "the file is empty",
            "a game needs the functions `setup(g)`, `tick(g, input)` and `bot(g, owner)`",
        )),
        Ok(text) => Ok(Source::new(text)),
        Err(error) => {
            let title =
                format!("the file is not UTF-8: it has the byte 0x{:02X}", bytes[error.valid_up_to()]);
            // The text is cut after the first invalid byte, because what follows it would be shown as garbage.
            let source = Source::new(&String::from_utf8_lossy(&bytes[..=error.valid_up_to()]));
            let at = source.text().len() - char::REPLACEMENT_CHARACTER.len_utf8();
            Err(Diagnostics::new(file_name, &source, vec![Fault::new(at..at, title, SAVE_AS_UTF8)]))
        }
    }
}
