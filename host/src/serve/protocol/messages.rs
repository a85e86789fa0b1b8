//! What a client may send, as docs/protocol.md describes it. No message names a seat: the connection does.

use std::collections::BTreeMap;

use rulec_runtime::private::Pick;
use rulec_runtime::{Game, Player};
use rulec_web::device::{Finger, Report};
use rulec_web::fixed::Move;
use serde::Deserialize;

use super::PROTOCOL;
use super::close::Close;
use crate::players;
use crate::text::printable;

const MAX_NAME_CHARACTERS: usize = 24;
pub const NAME_RULE: &str = "a name has at most 24 characters, and no control characters";

/// The first message.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Join {
    #[serde(rename = "type")]
    _type: serde::de::IgnoredAny,
    pub protocol: u64,
    pub name: Option<String>,
    /// The option that the player has chosen for each look, as a map from the look's id to the option's id.
    #[serde(default)]
    pub looks: BTreeMap<String, String>,
    players: Option<[String; 2]>,
    pub token: Option<String>,
    pub ticket: Option<String>,
    #[serde(default)]
    pub watch: bool,
    /// The socket stays open after the match, for a rematch.
    #[serde(default)]
    pub stay: bool,
    rate: Option<u8>,
    #[serde(default)]
    quiet: bool,
    #[serde(default)]
    compact: bool,
}

/// How a client wants to be sent the match.
#[derive(Clone, Copy)]
pub struct Wishes {
    /// It gets each frame whose number is a multiple of this, and those in which something special happens.
    pub stride: u64,
    /// It gets a frame that changes nothing only once a second.
    pub is_quiet: bool,
    pub is_compact: bool,
}

/// What the first message of every version has.
#[derive(Deserialize)]
#[serde(expecting = r#"{"type":"join","protocol":1}"#)]
struct Opening {
    #[serde(rename = "type")]
    kind: String,
    protocol: Option<u64>,
}

/// Any message of a client after its first.
pub enum Action {
    Leave,
    Rematch,
    /// From a client that does not predict.
    Input(Report),
    /// A predicting client's move, with the frame that it is meant for.
    Move(u64, Move),
    /// A ping, with the time on the client's own clock.
    Ping(u64),
    /// The client needs no more scenes.
    Predicting,
    /// The client has found that its match differs from the server's. Holds the number of frames after which it did.
    Diverged(u64),
}

/// The fields of every kind of message, in one struct. A tagged enum would be slower, because serde reads it twice.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with a `type`")]
struct Fields {
    #[serde(rename = "type")]
    kind: Kind,
    w: Option<u16>,
    h: Option<u16>,
    dp: Option<u16>,
    #[serde(default)]
    touches: Vec<Finger>,
    #[serde(default)]
    keys: Vec<String>,
    frame: Option<u64>,
    pick: Option<Pick>,
    time: Option<u64>,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Kind {
    Input,
    Leave,
    Rematch,
    Pick,
    Ping,
    Predicting,
    Diverged,
}

impl Action {
    /// `predicts` is what the client's `welcome` said.
    pub fn read(text: &str, game: &Game, predicts: bool) -> Result<Action, Close> {
        let Fields { kind, w, h, dp, touches, keys, frame, pick, time } = parse(text)?;
        let report = Report { w, h, dp, touches, keys };
        let refuse = |rule: &str| Err(Close::Malformed(rule.into()));
        match (kind, frame, pick, time) {
            (Kind::Leave, None, None, None) => Ok(Action::Leave),
            (Kind::Rematch, None, None, None) => Ok(Action::Rematch),
            (Kind::Input, None, None, None) if !predicts => Ok(Action::Input(report)),
            _ if !predicts => refuse("it has a type or a field that is only for a client that predicts"),
            (Kind::Input, ..) if game.has_controls() => refuse("this game has `controls`, so send its pick"),
            (Kind::Pick, ..) if !game.has_controls() => {
                refuse("this game has no `controls`, so send the input")
            }
            (Kind::Input, Some(frame), None, None) => Ok(Action::Move(frame, Move::Report(report))),
            (Kind::Pick, Some(frame), Some(pick), None) => Ok(Action::Move(frame, Move::Pick(pick))),
            (Kind::Ping, None, None, Some(time)) => Ok(Action::Ping(time)),
            (Kind::Predicting, None, None, None) => Ok(Action::Predicting),
            (Kind::Diverged, Some(frames), None, None) => Ok(Action::Diverged(frames)),
            _ => refuse("it lacks a `frame`, `pick` or `time` that its type needs, or has one too many"),
        }
    }
}

fn parse<'text, T: Deserialize<'text>>(text: &'text str) -> Result<T, Close> {
    serde_json::from_str(text).map_err(|error| Close::Malformed(error.to_string()))
}

pub fn is_name(name: &str) -> bool {
    name.chars().count() <= MAX_NAME_CHARACTERS && printable(name) == name
}

pub fn require(holds: bool, rule: &str) -> Result<(), Close> {
    if holds { Ok(()) } else { Err(Close::Malformed(rule.into())) }
}

impl Join {
    pub fn read(text: &str, game: &Game, latest_protocol: u64) -> Result<Join, Close> {
        let opening: Opening = parse(text)?;
        require(opening.kind == "join", "the first one must have the type `join`")?;
        if !opening.protocol.is_some_and(|protocol| (PROTOCOL..=latest_protocol).contains(&protocol)) {
            return Err(Close::OtherProtocol(latest_protocol));
        }
        let join: Join = parse(text)?;
        require(join.name.as_deref().is_none_or(is_name), NAME_RULE)?;
        require(
            join.rate.is_none_or(|rate| 30u8.is_multiple_of(rate)),
            "`rate` is 30, 15, 10, 6, 5, 3, 2 or 1",
        )?;
        require(
            join.ticket.is_none() || !(join.watch || join.token.is_some()),
            "a `ticket` comes without `watch` and `token`",
        )?;
        require(!(join.watch && join.token.is_some()), "a spectator has no token")?;
        for (id, choice) in &join.looks {
            let look = game.meta().looks.iter().find(|look| look.id == *id);
            if !look.is_some_and(|look| look.options.iter().any(|option| option.id == *choice)) {
                return Err(Close::Malformed(format!(
                    "the game has no look {id:?} with an option {choice:?}"
                )));
            }
        }
        Ok(join)
    }

    pub fn wishes(&self) -> Wishes {
        Wishes {
            stride: (30 / self.rate.unwrap_or(30)).into(),
            is_quiet: self.quiet,
            is_compact: self.compact,
        }
    }

    pub fn names_players(&self) -> bool {
        self.players.is_some()
    }

    pub fn players(&self, game: &Game) -> Result<[Player; 2], Close> {
        let Some([first, second]) = &self.players else { return Ok([Player::Person; 2]) };
        let read =
            |text| players::parse("player", text, game).map_err(|why| Close::Malformed(why.to_string()));
        Ok([read(first)?, read(second)?])
    }
}
