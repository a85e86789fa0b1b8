//! Why a call of the public API failed.

use std::fmt;

use crate::fault::GameError;
use crate::settings::Seat;

/// Why a match could not start or go on.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The game's own code failed, which ends the match.
    Game(GameError),
    /// A CPU's index is outside `meta.opponents`.
    #[non_exhaustive]
    NoSuchOpponent {
        /// The seat that asked for it.
        seat: Seat,
        /// The index.
        index: u32,
        /// How many opponents the game has.
        count: usize,
    },
    /// A number in a person's input is outside ±2^53. The match has not moved.
    #[non_exhaustive]
    InputOutOfRange {
        /// Whose input it is.
        seat: Seat,
        /// The name of the field.
        field: &'static str,
    },
    /// A snapshot is of another game. The match has not changed.
    #[non_exhaustive]
    OtherGame {
        /// The file name of the match's game.
        expected: &'static str,
        /// That of the snapshot's.
        found: &'static str,
    },
    /// Values given to [`Game::with_parameters`](crate::Game::with_parameters) cannot be used.
    #[non_exhaustive]
    Parameters {
        /// Those at fault, as `NAME=VALUE`.
        given: String,
        /// Why not. Its wording may change.
        reason: String,
    },
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Error::Game(error) => error.fmt(formatter),
            Error::NoSuchOpponent { seat, index, count } => {
                write!(
                    formatter,
                    "{seat} cannot be opponent {index}: meta.opponents lists {count}, counted from 0"
                )
            }
            Error::OtherGame { expected, found } => {
                write!(formatter, "the snapshot is of another game ({found}) than the match ({expected})")
            }
            Error::Parameters { given, reason } => write!(formatter, "cannot set {given}: {reason}"),
            Error::InputOutOfRange { seat, field } => {
                write!(formatter, "`{field}` in {seat}'s input is outside ±2^53")
            }
        }
    }
}

impl std::error::Error for Error {}
