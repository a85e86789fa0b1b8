//! Lines of JSON, as every command prints them.

use std::io::{self, Write};

use rulec_runtime::private::SourceLine;
use rulec_runtime::{Game, GameError};
use serde::Serialize;
use serde_json::ser::Formatter;

#[derive(Serialize)]
pub struct ErrorFields<'error> {
    kind: &'static str,
    /// The file's name, given only for an error in the `bot` of another file.
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<&'static str>,
    line: u32,
    message: &'error str,
}

/// For a game without guests.
impl<'error> From<&'error GameError> for ErrorFields<'error> {
    fn from(error: &GameError) -> ErrorFields<'_> {
        ErrorFields { kind: error.kind.name(), file: None, line: error.line, message: &error.message }
    }
}

impl ErrorFields<'_> {
    pub fn of<'error>(error: &'error GameError, game: &Game) -> ErrorFields<'error> {
        let SourceLine { file, number, .. } = game.compiled().source_line(error.line);
        ErrorFields { kind: error.kind.name(), file, line: number, message: &error.message }
    }
}

/// Writes one line of JSON.
pub fn write_line(line: &impl Serialize, out: &mut dyn Write) -> io::Result<()> {
    line.serialize(&mut serde_json::Serializer::with_formatter(&mut *out, TerminalSafe))?;
    out.write_all(b"\n")
}

/// A JSON formatter that also escapes the control characters that JSON allows, since a terminal would act on them.
struct TerminalSafe;

impl Formatter for TerminalSafe {
    fn write_string_fragment<W: ?Sized + Write>(&mut self, out: &mut W, fragment: &str) -> io::Result<()> {
        let mut start = 0;
        for (place, control) in fragment.char_indices().filter(|(_, character)| character.is_control()) {
            write!(out, "{}\\u{:04x}", &fragment[start..place], u32::from(control))?;
            start = place + control.len_utf8();
        }
        out.write_all(&fragment.as_bytes()[start..])
    }
}
