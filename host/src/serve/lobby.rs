//! Takes a new WebSocket to its room.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::Instant;

use rulec_runtime::Player;

use super::clock::Job;
use super::close::Close;
use super::link::Link;
use super::messages::{Join, require};
use super::metrics::Held;
use super::room::Room;
use super::{PREDICTING_PROTOCOL, PROTOCOL, Server, lock, random};

/// Crockford's base 32, which has no two characters that look alike.
const ALPHABET: &[u8; 32] = b"0123456789ABCDEFGHJKMNPQRSTVWXYZ";
const CODE_LENGTH: usize = 8;

/// What follows `/rooms/`.
#[derive(Clone, PartialEq)]
pub enum Door {
    New,
    Next,
    Code(String),
}

impl Door {
    pub fn named(name: &str) -> Door {
        match name {
            "new" => Door::New,
            "next" => Door::Next,
            code => Door::Code(code.to_ascii_uppercase()),
        }
    }
}

pub struct Arrival {
    pub link: Link,
    pub door: Door,
    pub join: Join,
}

/// Those whom a room has yet to let in.
pub type Hallway = Arc<Mutex<Vec<Arrival>>>;

#[derive(Default)]
pub struct Lobby(Mutex<Rooms>);

#[derive(Default)]
struct Rooms {
    by_code: HashMap<String, Hallway>,
    /// Where somebody waits for whoever comes next. If they have gone, that room sends the newcomer back.
    next: Option<String>,
}

/// What a room is opened with.
pub struct Opening {
    pub code: String,
    pub hallway: Hallway,
    pub players: [Player; 2],
    pub is_for_next: bool,
    pub counted: Held,
}

impl Lobby {
    pub fn admit(&self, server: &'static Server, arrival: Arrival) {
        let mut rooms = lock(&self.0);
        let code = match &arrival.door {
            Door::New => None,
            Door::Next => rooms.next.take(),
            Door::Code(code) => Some(code.clone()),
        };
        if let Some(hallway) = code.and_then(|code| rooms.by_code.get(&code)) {
            return lock(hallway).push(arrival);
        }
        let opening = rooms.open(server, &arrival);
        match opening {
            Ok(opening) => {
                lock(&opening.hallway).push(arrival);
                drop(rooms);
                server.clock.add(Room::new(server, opening));
            }
            Err(why) => {
                drop(rooms);
                arrival.link.close(&why, None, None);
            }
        }
    }

    /// After this, nobody enters the room's hallway.
    pub fn remove(&self, code: &str) {
        lock(&self.0).by_code.remove(code);
    }
}

impl Rooms {
    fn open(&mut self, server: &'static Server, arrival: &Arrival) -> Result<Opening, Close> {
        if matches!(arrival.door, Door::Code(_)) {
            return Err(Close::NoSuchRoom);
        }
        if server.is_draining() {
            return Err(Close::ShuttingDown);
        }
        let players = arrival.join.players(server.game)?;
        let counted = server.metrics.rooms.hold_within(server.flags.max_rooms.into());
        let counted = counted.ok_or(Close::Full("rooms"))?;
        let mut code = new_code(server);
        while self.by_code.contains_key(&code) {
            code = new_code(server);
        }
        let (hallway, is_for_next) = (Hallway::default(), arrival.door == Door::Next);
        self.by_code.insert(code.clone(), Arc::clone(&hallway));
        if is_for_next {
            self.next = Some(code.clone());
        }
        Ok(Opening { code, hallway, players, is_for_next, counted })
    }
}

fn new_code(server: &Server) -> String {
    let prefix = server.flags.room_prefix.as_ref().map_or(String::new(), |prefix| format!("{prefix}-"));
    prefix + &random_text::<CODE_LENGTH>()
}

/// Five bits a character.
pub fn random_text<const LENGTH: usize>() -> String {
    random::<LENGTH>().iter().map(|&byte| char::from(ALPHABET[usize::from(byte) % 32])).collect()
}

/// Waits for a socket's first message.
pub struct Greeting {
    server: &'static Server,
    /// `None` once it has been passed on.
    link: Option<Link>,
    door: Door,
    deadline: Instant,
}

impl Greeting {
    pub fn new(server: &'static Server, link: Link, door: Door) -> Greeting {
        Greeting { server, link: Some(link), door, deadline: Instant::now() + server.flags.client_timeout }
    }

    fn hear(&self, link: &mut Link, now: Instant) -> Result<Option<Join>, Close> {
        link.poll(now)?;
        let Some(text) = link.receive()? else {
            return if now < self.deadline { Ok(None) } else { Err(Close::Silent) };
        };
        let latest_protocol = if self.server.flags.predict { PREDICTING_PROTOCOL } else { PROTOCOL };
        let join = Join::read(&text, self.server.game, latest_protocol)?;
        let has_code = matches!(self.door, Door::Code(_));
        require(
            has_code || (join.token.is_none() && !join.watch),
            "`token` and `watch` are for /rooms/CODE",
        )?;
        require(self.door == Door::New || !join.names_players(), "`players` is for /rooms/new")?;
        // A player who rejoins may still hold a place, with a socket that only looks alive.
        let limit = if join.token.is_some() { u64::MAX } else { self.server.flags.max_connections.into() };
        link.place =
            Some(self.server.metrics.connections.hold_within(limit).ok_or(Close::Full("connections"))?);
        Ok(Some(join))
    }
}

impl Job for Greeting {
    fn run(&mut self, _: Instant) -> bool {
        let Some(mut link) = self.link.take() else { return false };
        match self.hear(&mut link, Instant::now()) {
            Ok(None) => self.link = Some(link),
            Ok(Some(join)) => {
                self.server.lobby.admit(self.server, Arrival { link, door: self.door.clone(), join });
            }
            Err(why) => link.close(&why, None, None),
        }
        self.link.is_some()
    }
}
