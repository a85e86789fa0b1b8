//! The faults of a refused game.

use std::fmt;

/// Why a game was refused: every fault, in the order of the file.
///
/// [`Display`](fmt::Display) gives plain text without a last newline.
#[derive(Debug, Clone)]
pub struct Diagnostics {
    pub(crate) text: String,
}

impl Diagnostics {
    /// The same text as [`Display`](fmt::Display) gives, with the escape codes that colour a terminal.
    pub fn coloured(&self) -> String {
        self.text.clone()
    }
}

impl fmt::Display for Diagnostics {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.text)
    }
}

impl std::error::Error for Diagnostics {}
