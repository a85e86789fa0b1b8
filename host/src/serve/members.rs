//! Who is in a room: the people in its seats, its spectators, and their sockets.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use rulec_runtime::{Input, Player, Seat};
use serde_json::{Value, json};

use super::Server;
use super::close::Close;
use super::device::Device;
use super::filter::{Audience, Ending, Outgoing, introduce};
use super::link::Link;
use super::lobby::{Arrival, Door, random_text};
use super::messages::{Action, ActionKind, Join, parse, require};

/// 160 bits.
const TOKEN_LENGTH: usize = 32;

pub struct Members {
    server: &'static Server,
    pub room: String,
    pub players: [Player; 2],
    /// `None` for a CPU, and until somebody takes the seat.
    people: [Option<Person>; 2],
    clients: Vec<Client>,
    /// Whether a seat has changed since this was last cleared.
    pub have_changed: bool,
    /// When a person last did something.
    pub active: Instant,
}

struct Person {
    token: String,
    name: Option<String>,
    looks: BTreeMap<String, String>,
    device: Device,
    has_reported: bool,
    /// When their socket closed, unless they are connected.
    dropped: Option<Instant>,
    has_left: bool,
    has_result: Arc<AtomicBool>,
}

struct Client {
    link: Link,
    audience: Audience,
    /// It has not been sent a scene yet.
    is_new: bool,
}

impl Members {
    pub fn new(server: &'static Server, room: String, players: [Player; 2]) -> Members {
        let (people, clients) = ([None, None], Vec::new());
        Members { server, room, players, people, clients, have_changed: true, active: Instant::now() }
    }

    pub fn admit(&mut self, Arrival { mut link, door, join }: Arrival, now: Instant) {
        let audience = match self.place_for(&join, &door, now) {
            Ok(audience) => audience,
            Err(_) if door == Door::Next => {
                return self.server.lobby.admit(self.server, Arrival { link, door, join });
            }
            Err(why) => return link.close(&why, Some(&self.room), None),
        };
        let mut token = None;
        if let Some(seat) = audience {
            self.retain(
                now,
                |client, _| if client.audience == audience { Err(Close::Replaced) } else { Ok(()) },
            );
            let event = if join.token.is_some() { "player_rejoined" } else { "player_joined" };
            self.server.log.info(event, json!({ "room": self.room, "seat": seat, "peer": link.peer }));
            let person = self.people[seat.index()].get_or_insert_with(|| Person::new(join));
            (person.dropped, self.have_changed, token) = (None, true, Some(person.token.as_str()));
        }
        // If this fails, so does the scene that follows it.
        let _ = link.send(&Outgoing::welcome(&self.room, audience, token));
        self.clients.push(Client { link, audience, is_new: true });
    }

    fn place_for(&self, join: &Join, door: &Door, now: Instant) -> Result<Audience, Close> {
        if let Some(token) = &join.token {
            let (seat, _) = self.people().find(|(_, person)| person.owns(token)).ok_or(Close::BadToken)?;
            return Ok(Some(seat));
        }
        if *door == Door::New && !self.players.contains(&Player::Person) {
            return Ok(None);
        }
        if join.watch {
            let spectators = self.clients.iter().filter(|client| client.audience.is_none()).count();
            let has_room = spectators < self.server.flags.max_spectators as usize;
            return if has_room { Ok(None) } else { Err(Close::Full("spectators")) };
        }
        let free = self.free_seat().filter(|_| self.deserter(now).is_none());
        free.map(Some).ok_or(Close::SeatsTaken)
    }

    fn free_seat(&self) -> Option<Seat> {
        let is_free = |seat: usize| self.players[seat] == Player::Person && self.people[seat].is_none();
        Seat::BOTH.into_iter().find(|seat| is_free(seat.index()))
    }

    fn people(&self) -> impl Iterator<Item = (Seat, &Person)> {
        Seat::BOTH.into_iter().zip(&self.people).filter_map(|(seat, person)| Some((seat, person.as_ref()?)))
    }

    /// Reads what has come since the last frame.
    pub fn listen(&mut self, now: Instant) {
        let mut is_active = !self.players.contains(&Player::Person) && !self.clients.is_empty();
        self.retain(now, |Client { link, .. }, mut person| {
            link.poll(now)?;
            while let Some(text) = link.receive()? {
                let action: Action<'_> = parse(&text)?;
                if action.kind == ActionKind::Leave {
                    return Err(Close::Left);
                }
                require(person.is_some(), "a spectator sends no input")?;
                if let Some(person) = &mut person {
                    person.device.report(&action)?;
                    person.has_reported = true;
                    is_active |= !(action.touches.is_empty() && action.keys.is_empty());
                }
            }
            Ok(())
        });
        if is_active {
            self.active = now;
        }
    }

    /// Sends each client its message, if any. `message` is also told whether the client is new.
    pub fn send<'a>(
        &mut self,
        now: Instant,
        mut message: impl FnMut(Audience, bool) -> Option<&'a Outgoing>,
    ) {
        self.retain(now, |client, _| {
            let is_new = std::mem::take(&mut client.is_new);
            message(client.audience, is_new).map_or(Ok(()), |message| client.link.send(message))
        });
        // A crowd's cost is the room's own, so that the clock can find the room slow.
        if self.clients.len() > self.people.len() {
            self.flush();
        }
    }

    pub fn flush(&mut self) {
        self.clients.iter_mut().for_each(|client| client.link.flush());
    }

    /// Tells everyone the result, and closes their sockets.
    pub fn dismiss(&mut self, ending: &Ending, now: Instant) {
        self.retain(now, |client, _| {
            client.link.send(&ending.message(client.audience)).and(Err(Close::Over))
        });
    }

    pub fn close_all(&mut self, why: &Close, now: Instant) {
        self.retain(now, |_, _| Err(why.clone()));
    }

    /// Visits each client, with its person if it has a seat, and closes those for which that fails.
    fn retain(
        &mut self,
        now: Instant,
        mut visit: impl FnMut(&mut Client, Option<&mut Person>) -> Result<(), Close>,
    ) {
        let mut index = 0;
        while let Some(client) = self.clients.get_mut(index) {
            let mut person = client.audience.and_then(|seat| self.people[seat.index()].as_mut());
            let Err(why) = visit(client, person.as_deref_mut()) else {
                index += 1;
                continue;
            };
            let Client { link, audience, .. } = self.clients.remove(index);
            let mut receipt = None;
            if let Some(person) = person {
                person.device.release_all();
                person.dropped = Some(now);
                person.has_left |= why == Close::Left;
                self.have_changed = true;
                receipt = (why == Close::Over).then(|| Arc::clone(&person.has_result));
                if why == Close::Gone {
                    self.server.log.info("player_dropped", json!({ "room": self.room, "seat": audience }));
                }
            }
            link.close(&why, Some(&self.room), receipt);
        }
    }

    pub fn are_ready(&self) -> bool {
        self.free_seat().is_none() && !self.lack_somebody()
    }

    pub fn lack_somebody(&self) -> bool {
        self.people().any(|(_, person)| person.dropped.is_some())
    }

    pub fn have_newcomers(&self) -> bool {
        self.clients.iter().any(|client| client.is_new)
    }

    pub fn have_all_reported(&self) -> bool {
        self.people().all(|(_, person)| person.has_reported)
    }

    /// Whether every player who wants the result is known to have it.
    pub fn have_result(&self) -> bool {
        self.people().all(|(_, person)| person.has_left || person.has_result.load(Ordering::Relaxed))
    }

    /// Who has left or outstayed the grace period; of two, the first to go.
    pub fn deserter(&self, now: Instant) -> Option<Seat> {
        let deadline = |person: &Person| {
            Some(person.dropped? + if person.has_left { Default::default() } else { self.server.flags.grace })
        };
        let deadlines = self.people().filter_map(|(seat, person)| Some((deadline(person)?, seat)));
        deadlines.min().filter(|&(deadline, _)| deadline <= now).map(|(_, seat)| seat)
    }

    /// Whether only CPUs are left, and nobody has watched them for the grace period.
    pub fn are_absent(&self, now: Instant) -> bool {
        !self.players.contains(&Player::Person) && now - self.active > self.server.flags.grace
    }

    pub fn inputs(&self) -> [&Input; 2] {
        self.people
            .each_ref()
            .map(|person| person.as_ref().map_or(Input::IDLE, |person| person.device.input()))
    }

    pub fn next_frame(&mut self) {
        for person in self.people.iter_mut().flatten() {
            person.device.next_frame();
            person.has_reported = false;
        }
    }

    pub fn introductions(&self) -> [Value; 2] {
        Seat::BOTH.map(|seat| match (self.players[seat.index()], &self.people[seat.index()]) {
            (Player::Person, None) => Value::Null,
            (cpu, None) => introduce(self.server.game, seat, cpu, None, &BTreeMap::new(), true),
            (player, Some(Person { name, looks, dropped, .. })) => {
                introduce(self.server.game, seat, player, name.as_deref(), looks, dropped.is_none())
            }
        })
    }
}

impl Person {
    fn new(Join { name, looks, .. }: Join) -> Person {
        Person {
            token: random_text::<TOKEN_LENGTH>(),
            name,
            looks,
            device: Device::default(),
            has_reported: false,
            dropped: None,
            has_left: false,
            has_result: Arc::default(),
        }
    }

    /// Takes the same time wherever the tokens differ.
    fn owns(&self, token: &str) -> bool {
        let pairs = self.token.bytes().zip(token.bytes());
        let difference =
            pairs.fold(0, |difference, (own, given)| std::hint::black_box(difference | own ^ given));
        difference == 0 && token.len() == TOKEN_LENGTH && !self.has_left
    }
}
