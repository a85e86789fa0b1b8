//! The ways in which a match ends, by their names in every file and message.

use std::fmt;

use rulec_runtime::{Outcome, Seat};
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Ending {
    Win,
    Draw,
    Timeout,
    Error,
}

impl Ending {
    /// Returns the ending and the winner. A match that was left without an outcome has timed out.
    pub fn of(outcome: Option<&Outcome>) -> (Ending, Option<Seat>) {
        match outcome {
            None => (Ending::Timeout, None),
            Some(Outcome::Win(seat)) => (Ending::Win, Some(*seat)),
            Some(Outcome::Draw) => (Ending::Draw, None),
            Some(Outcome::Error(_)) => (Ending::Error, None),
        }
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(formatter)
    }
}
