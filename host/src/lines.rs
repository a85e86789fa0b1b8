//! Reads a file of JSON Lines, with errors that name the file and the line.

use std::fmt::Display;
use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use serde::de::DeserializeOwned;

use crate::failure::{Failure, Result};
use crate::text::{excerpt, printable};

const BOM: &[u8] = "\u{feff}".as_bytes();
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
        let name = printable(&path.display().to_string());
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
            if self.number == 1 && self.line.starts_with(BOM) {
                self.line.drain(..BOM.len());
            }
            if !self.line.trim_ascii().is_empty() {
                return Ok(true);
            }
        }
    }

    pub fn parse<T: DeserializeOwned>(&self) -> Result<T> {
        let text = str::from_utf8(&self.line).map_err(|_| self.refuse("the text is not UTF-8"))?;
        serde_json::from_str(text.trim_ascii_end()).map_err(|error| {
            // Its own line number is always 1.
            let message = error.to_string();
            let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
            let cause = if error.is_eof() { "the line ends in the middle of its JSON" } else { cause };
            self.refuse(format_args!("{} (column {})", excerpt(cause), error.column()))
        })
    }

    /// Blames the current line.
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
