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
    /// With the audiences that may read its message.
    Error(GameError, &'static [Audience]),
    /// By the server, before the rules had ended it.
    Stopped(Stop),
}

impl MatchEnd {
    /// Every name that [`MatchEnd::outcome`] gives.
    pub const OUTCOMES: &[&str] = &["win", "draw", "timeout", "error", "aborted"];

    /// As much as [`MatchEnd::fields`] tell. They do not say who may read an error, so that becomes an abort.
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
            // A message quotes operands, and these two entry points can read a seat's cards.
            Outcome::Error(error) => match play.latest_call() {
                // Without a deck a bot knows nothing that is not public. `controls` also has a person's own input.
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

    /// With nothing left out, as the operator's log has it.
    pub fn fields(&self) -> Value {
        let (winner, reason, error) = match self {
            MatchEnd::Win(seat) => (Some(*seat), None, None),
            MatchEnd::Error(error, _) => (None, None, Some(ErrorFields::from(error))),
            MatchEnd::Stopped(stop) => (stop.winner, Some(&stop.reason), None),
            MatchEnd::Draw | MatchEnd::Timeout => (None, None, None),
        };
        json!({ "outcome": self.outcome(), "winner": winner, "reason": reason, "error": error })
    }

    /// `checksum` is the public one, for a client that predicts.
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
