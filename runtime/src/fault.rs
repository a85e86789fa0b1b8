//! The errors that stop a match.

use std::fmt;

/// A line of game.js, from 1.
pub type Line = u32;

/// A sign that an operation has failed and left its [`GameError`] in the heap. It holds no data, so that a `Result`
/// still fits in registers.
#[derive(Debug)]
pub struct Stop(pub(crate) ());

/// The result of running game code.
pub type Result<T> = std::result::Result<T, Stop>;

/// Why and where a game's code stopped.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct GameError {
    /// The family of the error.
    pub kind: ErrorKind,
    /// The line of game.js on which the failing expression starts.
    pub line: u32,
    /// The reason, with the operands. Its wording may change.
    pub message: String,
}

/// The families of [`GameError`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// Arithmetic gave something that is not a finite number.
    Nan,
    /// With strict integers, a result left ±(2^53 − 1).
    Overflow,
    /// A value was of the wrong kind.
    Type,
    /// A built-in function was given a number that it cannot take.
    Range,
    /// A read-only value was written.
    Readonly,
    /// A `g` function was called from an entry point that may not.
    Forbidden,
    /// A `g` function was given bad arguments, or `controls` gave a bad result.
    Api,
    /// One call did too much work.
    Budget,
    /// An array, a string or the match grew too large.
    Memory,
}

impl ErrorKind {
    /// The name that traces use.
    pub fn name(self) -> &'static str {
        match self {
            ErrorKind::Nan => "nan",
            ErrorKind::Overflow => "overflow",
            ErrorKind::Type => "type",
            ErrorKind::Range => "range",
            ErrorKind::Readonly => "readonly",
            ErrorKind::Forbidden => "forbidden",
            ErrorKind::Api => "api",
            ErrorKind::Budget => "budget",
            ErrorKind::Memory => "memory",
        }
    }
}

impl fmt::Display for ErrorKind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.name())
    }
}

impl fmt::Display for GameError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} error on line {}: {}", self.kind, self.line, self.message)
    }
}

impl std::error::Error for GameError {}
