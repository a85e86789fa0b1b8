//! All that is known of a room, but for its sockets and the frames of its match.

use std::collections::BTreeMap;

use rulec_runtime::{Player, Settings};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::parameters::Assignments;
use crate::players::Entrant;
use crate::serve::server::Server;
use crate::serve::system::secrets::{Hashed, random, random_text};
use crate::serve::system::{spell_time, unix_millis};
use crate::text::fingerprint;

/// Times are in milliseconds since 1970.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct RoomRecord {
    pub room: String,
    /// A random id. Unlike the room's code, it is so long that no other room will ever get the same one.
    pub id: String,
    fingerprint: String,
    parameters: Assignments,
    players: [Entrant; 2],
    /// Only for a room that the API has made.
    pub booking: Option<Booking>,
    pub people: [Option<Seated>; 2],
    /// How many matches have started in this room.
    pub matches: u64,
    /// How the current match started.
    pub start: Option<Start>,
    /// The match's result, as the webhook gets it.
    pub result: Option<Value>,
    pub closed_at: Option<u64>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Booking {
    pub match_id: Option<String>,
    pub users: [Option<String>; 2],
    pub names: [Option<String>; 2],
    pub tickets: [Option<Hashed>; 2],
    pub expires_at: u64,
}

/// What is stored about a person who has a seat.
#[derive(Clone, Serialize, Deserialize)]
pub struct Seated {
    pub token: Hashed,
    pub name: Option<String>,
    pub looks: BTreeMap<String, String>,
}

/// With the players and their inputs, all that decides a match.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Start {
    pub time: u64,
    seed: u64,
    secret_key: [u8; 32],
    strict_integers: bool,
    max_memory: usize,
    max_bulk_items: u64,
    /// Whether the players' devices play it too.
    pub is_shared: bool,
    /// The name of its file in the folder of `--replays`.
    pub replay: Option<String>,
}

impl Start {
    pub fn now(Server { flags, .. }: &Server) -> Start {
        let limits = flags.limits.limits();
        Start {
            time: unix_millis(),
            seed: flags.seed.unwrap_or_else(|| u64::from_le_bytes(random())),
            secret_key: random(),
            strict_integers: flags.strict_integers,
            max_memory: limits.memory,
            max_bulk_items: limits.bulk_items,
            is_shared: false,
            replay: None,
        }
    }

    pub fn settings(&self, players: [Player; 2]) -> Settings {
        let mut settings = Settings::new(self.seed, players);
        (settings.secret_key, settings.strict_integers, settings.checked_heap) =
            (Some(self.secret_key), self.strict_integers, true);
        (settings.limits.memory, settings.limits.bulk_items) = (self.max_memory, self.max_bulk_items);
        settings
    }
}

impl RoomRecord {
    pub fn new(server: &Server, room: String, players: [Player; 2]) -> RoomRecord {
        RoomRecord {
            room,
            id: random_text::<24>(),
            fingerprint: fingerprint(server.game),
            parameters: server.parameters.clone(),
            players: players.map(Entrant::of),
            booking: None,
            people: [None, None],
            matches: 0,
            start: None,
            result: None,
            closed_at: None,
        }
    }

    pub fn players(&self) -> [Player; 2] {
        self.players.map(Entrant::player)
    }

    pub fn is_of_game(&self, server: &Server) -> bool {
        self.fingerprint == fingerprint(server.game) && self.parameters == server.parameters
    }

    pub fn match_id(&self) -> Option<&str> {
        self.booking.as_ref()?.match_id.as_deref()
    }

    pub fn users(&self) -> [Option<&str>; 2] {
        [0, 1].map(|seat| self.booking.as_ref()?.users[seat].as_deref())
    }

    /// Whether somebody still waits for a result: a match is running, or the backend has asked for one.
    pub fn owes_result(&self) -> bool {
        self.result.is_none() && (self.start.is_some() || self.booking.is_some())
    }

    /// The id of the current match's result. It stays the same however often the match is resumed, so that the
    /// webhook's receiver can recognise a duplicate.
    pub fn result_id(&self) -> String {
        format!("{}-{}", self.id, self.matches)
    }

    /// Adds who has played to the fields of an ending.
    pub fn result_with(&self, ending: Value, frames: u64) -> Value {
        let mut result = self.identity();
        let own = json!({
            "type": "match.ended",
            "id": self.result_id(),
            "fingerprint": self.fingerprint,
            "startedAt": self.start.as_ref().map(|start| spell_time(start.time)),
            "endedAt": spell_time(unix_millis()),
            "frames": frames,
            "replay": self.start.as_ref().and_then(|start| start.replay.as_ref()),
        });
        for (key, value) in [own, ending].iter().filter_map(Value::as_object).flatten() {
            result[key] = value.clone();
        }
        result
    }

    /// The room as the API gives it. It has no secret.
    pub fn description(&self) -> Value {
        let mut room = self.identity();
        let state = match self {
            RoomRecord { result: Some(_), .. } => "over",
            RoomRecord { start: Some(_), .. } => "playing",
            _ => "waiting",
        };
        (room["state"], room["result"]) = (state.into(), self.result.clone().into());
        room["ticketsExpireAt"] = self.booking.as_ref().map(|booking| spell_time(booking.expires_at)).into();
        room
    }

    fn identity(&self) -> Value {
        json!({
            "room": self.room,
            "matchId": self.match_id(),
            "players": self.players.map(Entrant::spell),
            "users": self.users(),
            "joined": self.people.each_ref().map(Option::is_some),
        })
    }
}
