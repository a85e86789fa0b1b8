//! Reads a file of JSON Lines, with errors that name the file and the line.

use std::fmt::Display;
use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use serde::de::DeserializeOwned;

use crate::failure::{Failure, Result};
use crate::text::{excerpt, file_name, utf8};

/// Keeps a file that is something else altogether from filling the memory.
const MAX_LINE_BYTES: u64 = 1 << 24;

pub struct JsonLines {
    name: String,
    reader: BufReader<File>,
    line: Vec<u8>,
    number: u64,
}

impl JsonLines {
    pub fn open(path: &Path) -> Result<JsonLines> {
        let name = file_name(path);
        let file = File::open(path).map_err(|error| cannot_read(&name, error))?;
        Ok(JsonLines { name, reader: BufReader::new(file), line: Vec::new(), number: 0 })
    }

    /// Moves to the next line that is not blank, and says whether there is one.
    pub fn advance(&mut self) -> Result<bool> {
        loop {
            self.line.clear();
            let read = (&mut self.reader).take(MAX_LINE_BYTES).read_until(b'\n', &mut self.line);
            let length = read.map_err(|error| cannot_read(&self.name, error))?;
            if length == 0 {
                return Ok(false);
            }
            self.number += 1;
            if length as u64 == MAX_LINE_BYTES {
                return Err(self.refuse("the line is longer than 16 MiB"));
            }
            if !utf8(&self.line).is_ok_and(|text| text.trim_ascii().is_empty()) {
                return Ok(true);
            }
        }
    }

    pub fn text(&self) -> Result<&str> {
        utf8(&self.line).map_err(|cause| self.refuse(cause))
    }

    pub fn parse<T: DeserializeOwned>(&self) -> Result<T> {
        let text = self.text()?.trim_ascii_end();
        serde_json::from_str(text).map_err(|error| {
            // The position in serde's error cannot be shown as it is: its line is always 1, and its column counts
            // bytes.
            let (read, unread) = text.split_at(text.floor_char_boundary(error.column().saturating_sub(1)));
            let message = error.to_string();
            let cause = match unread.chars().next() {
                _ if error.is_eof() => "the line ends in the middle of its JSON",
                Some(found) if error.is_syntax() && !found.is_ascii() => &format!(
                    "`{found}` (U+{:04X}) is not JSON; write plain ASCII quotes, brackets, digits and spaces",
                    u32::from(found)
                ),
                _ if error.is_syntax() && read.ends_with('\r') => {
                    "lines must end with LF or CRLF, not with CR alone"
                }
                _ => message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause),
            };
            self.refuse(format_args!("{} (column {})", excerpt(cause), read.chars().count() + 1))
        })
    }

    /// A refusal that names the file and the current line.
    pub fn refuse(&self, cause: impl Display) -> Failure {
        Failure::Refusal(format!("{}: {cause}", self.place()))
    }

    pub fn place(&self) -> String {
        format!("{}:{}", self.name, self.number.max(1))
    }

    /// Whether the file ends within the current line.
    pub fn is_unfinished(&self) -> bool {
        !self.line.ends_with(b"\n")
    }
}

fn cannot_read(name: &str, error: std::io::Error) -> Failure {
    Failure::Refusal(format!("cannot read {name}: {error}"))
}
