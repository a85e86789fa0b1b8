//! Who is in a room: the people in its seats, its spectators, and their sockets.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Instant;

use rulec_runtime::{Input, Player, Seat};
use serde_json::{Value, json};

use super::client::{Client, Heard, Hearing};
use super::close::Close;
use super::filter::{Audience, Ending, Ledger, Outgoing, introduce};
use super::lobby::{Arrival, Door};
use super::messages::Join;
use super::person::Person;
use super::{PREDICTING_PROTOCOL, Server};

pub struct Members {
    server: &'static Server,
    pub room: Arc<str>,
    pub players: [Player; 2],
    /// `None` for a CPU, and until somebody takes the seat.
    people: [Option<Person>; 2],
    clients: Vec<Client>,
    /// Whether a seat has changed since this was last cleared.
    pub have_changed: bool,
    /// When a person last did something.
    pub active: Instant,
    /// Until when a spectator, or anyone who meant to stay, may still come back.
    awaited_until: Option<Instant>,
}

impl Members {
    pub fn new(server: &'static Server, room: String, players: [Player; 2]) -> Members {
        let (people, clients) = ([None, None], Vec::new());
        Members {
            server,
            room: room.into(),
            players,
            people,
            clients,
            have_changed: true,
            active: Instant::now(),
            awaited_until: None,
        }
    }

    /// Whether this room's matches are shared with the players' devices.
    pub fn are_sharing(&self) -> bool {
        self.server.flags.predict && self.players == [Player::Person; 2]
    }

    /// `can_catch_up` says that a client could still play the current match from its start.
    pub fn admit(&mut self, Arrival { link, door, join }: Arrival, can_catch_up: bool, now: Instant) {
        let audience = match self.place_for(&join, &door) {
            Ok(audience) => audience,
            Err(_) if door == Door::Next => {
                return self.server.lobby.admit(self.server, Arrival { link, door, join });
            }
            Err(why) => return link.close(&why, Some(&self.room), None),
        };
        let predicts =
            join.protocol == PREDICTING_PROTOCOL && audience.is_some() && self.are_sharing() && can_catch_up;
        let (mut token, mut client) = (None, Client::new(link, audience, &join, predicts));
        if let Some(seat) = audience {
            self.retain(
                now,
                |client, _| if client.audience == audience { Err(Close::Replaced) } else { Ok(()) },
            );
            let event = if join.token.is_some() { "player_rejoined" } else { "player_joined" };
            self.server
                .log
                .info(event, json!({ "room": *self.room, "seat": seat, "peer": client.link.peer }));
            let person = self.people[seat.index()].get_or_insert_with(|| Person::new(join, self.server.game));
            (person.has_result, person.predicts) = (Arc::default(), predicts);
            (person.dropped, self.have_changed, token) = (None, true, Some(person.token.as_str()));
        }
        // If this fails, so does the scene that follows it.
        let _ = client.welcome(&self.room, token);
        self.clients.push(client);
    }

    fn place_for(&self, join: &Join, door: &Door) -> Result<Audience, Close> {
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
        let free = self.free_seat().filter(|_| !self.has_somebody_left());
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
    pub fn listen(&mut self, hearing: Hearing, now: Instant) {
        let (server, room, mut heard) = (self.server, self.room.clone(), Heard::default());
        heard.is_active = !self.players.contains(&Player::Person) && !self.clients.is_empty();
        self.retain(now, |client, person| {
            client.link.poll(now)?;
            client.listen(server, &room, person, hearing, &mut heard)
        });
        self.have_changed |= heard.has_seat_changed;
        if !matches!(hearing, Hearing::Playing(_)) {
            // No frame takes the presses, so they would pile up. Nor do they keep the room open.
            self.next_frame();
        } else if heard.is_active {
            self.active = now;
        }
    }

    /// Sends each client its scene's `message`, if any, which is also told whether the client is new. One that wants no
    /// scenes gets `players` instead. One that predicts also gets what is new in the `ledger`.
    pub fn send<'a>(
        &mut self,
        now: Instant,
        players: Option<&'a Outgoing>,
        ledger: Option<&Ledger>,
        mut message: impl FnMut(Audience, bool) -> Option<&'a Outgoing>,
    ) {
        self.retain(now, |client, _| {
            let is_new = std::mem::take(&mut client.is_new);
            let message = if client.wants_scenes { message(client.audience, is_new) } else { players };
            message.map_or(Ok(()), |message| client.link.send(message))?;
            ledger.map_or(Ok(()), |ledger| client.tell_fixed(ledger))
        });
        // A crowd's cost is the room's own, so that the clock can find the room slow.
        if self.clients.len() > self.people.len() {
            self.flush();
        }
    }

    pub fn flush(&mut self) {
        self.clients.iter_mut().for_each(|client| client.link.flush());
    }

    /// Tells the result to everyone who lacks it, and closes the sockets of those who do not stay.
    pub fn tell_result(&mut self, ending: &Ending, checksum: Option<u64>, now: Instant) {
        self.retain(now, |client, _| {
            if !std::mem::replace(&mut client.has_result, true) {
                client.link.send(&ending.message(client.audience, checksum.filter(|_| client.predicts)))?;
            }
            if client.stays { Ok(()) } else { Err(Close::Over) }
        });
    }

    /// Whether somebody has asked for a rematch, and the other person has too or is gone for good.
    pub fn want_rematch(&self, now: Instant) -> bool {
        let is_gone = |person: &Person| person.deadline(self.server.flags.grace).is_some_and(|it| it <= now);
        self.people().any(|(_, person)| person.wants_rematch)
            && self.people().all(|(_, person)| person.wants_rematch || is_gone(person))
    }

    /// Frees the seat of whoever has not asked for the rematch, and welcomes everyone else again.
    pub fn begin_again(&mut self, now: Instant) {
        for seat in &mut self.people {
            seat.take_if(|person| !std::mem::take(&mut person.wants_rematch));
        }
        let room = self.room.clone();
        self.retain(now, |client, person| client.welcome(&room, person.map(|it| it.token.as_str())));
        (self.have_changed, self.active) = (true, now);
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
            let Client { link, audience, stays, .. } = self.clients.remove(index);
            if (stays || audience.is_none()) && matches!(why, Close::Gone | Close::Silent | Close::TooSlow) {
                self.awaited_until = Some(now + self.server.flags.grace);
            }
            let mut receipt = None;
            if let Some(person) = person {
                person.drop_out(self.server.game, now);
                person.has_left |= why == Close::Left;
                self.have_changed = true;
                receipt = (why == Close::Over).then(|| Arc::clone(&person.has_result));
                if why == Close::Gone {
                    self.server.log.info("player_dropped", json!({ "room": *self.room, "seat": audience }));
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
        self.people().all(|(_, person)| person.is_done())
    }

    /// Whether somebody is here, or has just lost their connection.
    pub fn expect_somebody(&self, now: Instant) -> bool {
        !self.clients.is_empty() || self.awaited_until.is_some_and(|until| now < until)
    }

    pub fn has_somebody_left(&self) -> bool {
        self.people().any(|(_, person)| person.has_left)
    }

    /// Who has left or outstayed the grace period; of two, the first to go.
    pub fn deserter(&self, now: Instant) -> Option<Seat> {
        let grace = self.server.flags.grace;
        let deadlines = self.people().filter_map(|(seat, person)| Some((person.deadline(grace)?, seat)));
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

    /// `None` unless both seats have a person.
    pub fn both_people(&mut self) -> Option<[&mut Person; 2]> {
        let [first, second] = &mut self.people;
        Some([first.as_mut()?, second.as_mut()?])
    }

    pub fn stop_sharing(&mut self) {
        self.people.iter_mut().flatten().for_each(|person| person.moves = None);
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
            (_, Some(person)) => person.introduction(self.server.game, seat),
        })
    }
}
