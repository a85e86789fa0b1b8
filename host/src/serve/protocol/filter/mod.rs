//! The filter that every outgoing message passes.
//!
//! A socket sends nothing but an [`Outgoing`], which only this module can make; and no other part of the server
//! reads a match's values. So what each client can learn is decided here.

mod ending;
mod ledger;
mod scene;

use std::collections::BTreeMap;

use rulec_runtime::{Game, Player, Seat};
use serde_json::{Value, json};
use tungstenite::Utf8Bytes;

use super::PROTOCOL;
use crate::players;
pub use ending::MatchEnd;
pub use ledger::{Bookmark, Ledger, Reveals};
pub use scene::{Scene, Update};

/// A seat, or `None` for spectators.
pub type Audience = Option<Seat>;

const AUDIENCES: [Audience; 3] = [Some(Seat::Player1), Some(Seat::Player2), None];

#[derive(Clone)]
pub struct Outgoing(Utf8Bytes);

impl Outgoing {
    pub fn text(&self) -> &Utf8Bytes {
        &self.0
    }

    /// The `welcome` message. `token` must be the token of the client that receives it.
    pub fn welcome(
        room: &str,
        seat: Audience,
        token: Option<&str>,
        protocol: u64,
        predicts: bool,
    ) -> Outgoing {
        let mut message =
            json!({ "type": "welcome", "protocol": protocol, "room": room, "seat": seat, "token": token });
        if protocol > PROTOCOL {
            message["predicts"] = predicts.into();
        }
        Outgoing(message.to_string().into())
    }

    /// The answer to a ping. `frame` is the frame that a move would have been in time for, if it had arrived with the
    /// ping.
    pub fn pong(time: u64, frame: u64) -> Outgoing {
        Outgoing(format!(r#"{{"type":"pong","time":{time},"frame":{frame}}}"#).into())
    }
}

/// What everyone may know of who sits in a seat. `looks` are the player's choices.
pub fn introduce(
    game: &Game,
    seat: Seat,
    player: Player,
    name: Option<&str>,
    looks: &BTreeMap<String, String>,
    is_connected: bool,
) -> Value {
    let owned = game.meta().looks.iter().filter(|look| look.owner.is_none_or(|owner| owner == seat));
    let looks: BTreeMap<_, _> =
        owned.map(|look| (&look.id, looks.get(&look.id).unwrap_or(&look.options[0].id))).collect();
    let (cpu, name) = match player {
        Player::Person => (None, name),
        Player::Cpu(index) => {
            (Some(index), players::opponent(player, game).map(|opponent| opponent.name.as_str()))
        }
    };
    json!({ "cpu": cpu, "name": name, "looks": looks, "connected": is_connected || cpu.is_some() })
}
