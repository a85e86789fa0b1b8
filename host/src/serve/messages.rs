//! What a client may send, as docs/protocol.md describes it. No message names a seat: the connection does.

use std::borrow::Cow;
use std::collections::BTreeMap;

use rulec_runtime::{Game, Player, Ray};
use serde::Deserialize;

use super::PROTOCOL;
use super::close::Close;
use crate::players;
use crate::text::printable;

const MAX_NAME_CHARACTERS: usize = 24;

/// The first message.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Join {
    #[serde(rename = "type")]
    _type: serde::de::IgnoredAny,
    #[serde(rename = "protocol")]
    _protocol: serde::de::IgnoredAny,
    pub name: Option<String>,
    /// An option's id for a look's.
    #[serde(default)]
    pub looks: BTreeMap<String, String>,
    players: Option<[String; 2]>,
    pub token: Option<String>,
    #[serde(default)]
    pub watch: bool,
    /// The socket stays open after the match, for a rematch.
    #[serde(default)]
    pub stay: bool,
}

/// What the first message of every version has.
#[derive(Deserialize)]
#[serde(expecting = r#"{"type":"join","protocol":1}"#)]
struct Opening {
    #[serde(rename = "type")]
    kind: String,
    protocol: Option<u64>,
}

/// Any later message. One struct for every kind, since serde reads a tagged enum twice.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with a `type`")]
pub struct Action<'text> {
    #[serde(rename = "type")]
    pub kind: ActionKind,
    pub w: Option<u16>,
    pub h: Option<u16>,
    pub dp: Option<u16>,
    #[serde(default)]
    pub touches: Vec<Finger>,
    #[serde(default, borrow)]
    pub keys: Vec<Cow<'text, str>>,
}

#[derive(Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
pub enum ActionKind {
    Input,
    Leave,
    Rematch,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a touch: { id, x, y, ray }")]
pub struct Finger {
    pub id: i64,
    pub x: i64,
    pub y: i64,
    #[serde(default)]
    pub ray: Ray,
}

pub fn parse<'text, T: Deserialize<'text>>(text: &'text str) -> Result<T, Close> {
    serde_json::from_str(text).map_err(|error| Close::Malformed(error.to_string()))
}

pub fn require(holds: bool, rule: &str) -> Result<(), Close> {
    if holds { Ok(()) } else { Err(Close::Malformed(rule.into())) }
}

impl Join {
    pub fn read(text: &str, game: &Game) -> Result<Join, Close> {
        let opening: Opening = parse(text)?;
        require(opening.kind == "join", "the first one must have the type `join`")?;
        if opening.protocol != Some(PROTOCOL) {
            return Err(Close::OtherProtocol);
        }
        let join: Join = parse(text)?;
        let is_name = |name: &String| name.chars().count() <= MAX_NAME_CHARACTERS && printable(name) == *name;
        require(
            join.name.iter().all(is_name),
            "a name has at most 24 characters, and no control characters",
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
