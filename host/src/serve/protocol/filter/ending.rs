//! How a match ended, and who may read what of that.

use rulec_runtime::{EntryPoint, GameError, Match, Outcome, Seat};
use rulec_web::reading;
use serde_json::{Value, json};

use super::{AUDIENCES, Audience, Outgoing};
use crate::json::ErrorFields;
use crate::recording::Stop;

/// How a match ended.
pub enum MatchEnd {
    Win(Seat),
    Draw,
    Timeout,
    /// The game failed. Also holds the audiences that may read the error's message.
    Error(GameError, &'static [Audience]),
    /// The server stopped the match before its rules had ended it.
    Stopped(Stop),
}

impl MatchEnd {
    /// Every name that [`MatchEnd::outcome`] gives.
    pub const OUTCOMES: &[&str] = &["win", "draw", "timeout", "error", "aborted"];

    /// Rebuilds an ending from what [`MatchEnd::fields`] gave. Those fields do not say who may read an error's message,
    /// so an error comes back as an aborted match.
    pub fn recalled(fields: &Value) -> MatchEnd {
        let winner = serde_json::from_value(fields["winner"].clone()).unwrap_or_default();
        match (fields["outcome"].as_str(), winner, fields["reason"].as_str()) {
            (Some("win"), Some(seat), None) => MatchEnd::Win(seat),
            (Some("draw"), ..) => MatchEnd::Draw,
            (Some("timeout"), ..) => MatchEnd::Timeout,
            (_, winner, reason) => {
                MatchEnd::Stopped(Stop { reason: reason.unwrap_or("lost").into(), winner })
            }
        }
    }

    /// `seat` gave up, or did not come back.
    pub fn forfeit(seat: Seat) -> MatchEnd {
        MatchEnd::Stopped(Stop { reason: "forfeit".into(), winner: Some(Seat::BOTH[1 - seat.index()]) })
    }

    pub fn aborted(reason: &str) -> MatchEnd {
        MatchEnd::Stopped(Stop { reason: reason.into(), winner: None })
    }

    pub fn of(play: &Match) -> Option<MatchEnd> {
        Some(match play.outcome()? {
            Outcome::Win(seat) => MatchEnd::Win(*seat),
            Outcome::Draw => MatchEnd::Draw,
            // An error's message quotes operands. `bot` and `controls` can read a seat's hidden cards, so their
            // messages may hold secrets.
            Outcome::Error(error) => match play.latest_call() {
                // In a game without a deck, a bot knows only what is public, so everyone may read its error. That is
                // not true of `controls`, which also sees a person's own input.
                (EntryPoint::Bot, _) if play.piles(None).is_empty() => {
                    MatchEnd::Error(error.clone(), &AUDIENCES)
                }
                (EntryPoint::Bot | EntryPoint::Controls, seat) => {
                    MatchEnd::Error(error.clone(), &AUDIENCES[seat.index()..=seat.index()])
                }
                _ => MatchEnd::Error(error.clone(), &AUDIENCES),
            },
        })
    }

    pub fn outcome(&self) -> &'static str {
        match self {
            MatchEnd::Win(_) | MatchEnd::Stopped(Stop { winner: Some(_), .. }) => "win",
            MatchEnd::Draw => "draw",
            MatchEnd::Timeout => "timeout",
            MatchEnd::Error(..) => "error",
            MatchEnd::Stopped(_) => "aborted",
        }
    }

    /// The ending as JSON with nothing hidden, as it is written to the operator's log.
    pub fn fields(&self) -> Value {
        let (winner, reason, error) = match self {
            MatchEnd::Win(seat) => (Some(*seat), None, None),
            MatchEnd::Error(error, _) => (None, None, Some(ErrorFields::from(error))),
            MatchEnd::Stopped(stop) => (stop.winner, Some(&stop.reason), None),
            MatchEnd::Draw | MatchEnd::Timeout => (None, None, None),
        };
        json!({ "outcome": self.outcome(), "winner": winner, "reason": reason, "error": error })
    }

    /// The `end` message for one audience. `checksum` is the match's public checksum, which a predicting client needs.
    pub fn message(&self, audience: Audience, checksum: Option<u64>) -> Outgoing {
        let mut message = self.fields();
        message["type"] = "end".into();
        if let Some(checksum) = checksum {
            message["checksum"] = reading::checksum(checksum).into();
        }
        if matches!(self, MatchEnd::Error(_, readers) if !readers.contains(&audience)) {
            message["error"]["message"] = Value::Null;
        }
        Outgoing(message.to_string().into())
    }
}
