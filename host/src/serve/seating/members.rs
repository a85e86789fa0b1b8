//! Who is in a room: the people in its seats, its spectators, and their sockets.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Instant;

use rulec_runtime::{Effect, Input, Player, Seat};
use serde_json::Value;

use super::client::{Client, Heard, Hearing};
use super::person::Person;
use super::{Arrival, Door};
use crate::serve::protocol::PREDICTING_PROTOCOL;
use crate::serve::protocol::close::Close;
use crate::serve::protocol::filter::{Audience, Ledger, MatchEnd, Scene, introduce};
use crate::serve::protocol::messages::Join;
use crate::serve::server::Server;
use crate::serve::storage::{Booking, RoomRecord, Seated};
use crate::serve::system::secrets::{Hashed, SECRET_LENGTH, random_text};
use crate::serve::system::unix_millis;

pub struct Members {
    server: &'static Server,
    pub room: Arc<str>,
    pub players: [Player; 2],
    /// The backend's booking, if the API made this room. Taking a seat then needs a ticket, and there is no rematch.
    booking: Option<Box<Booking>>,
    /// Whether this room's matches are shared with the players' devices.
    pub are_sharing: bool,
    /// `None` for a CPU, and until somebody takes the seat.
    pub people: [Option<Person>; 2],
    clients: Vec<Client>,
    /// Whether a seat has changed since this was last cleared.
    pub have_changed: bool,
    /// When a person last did something.
    pub active: Instant,
    /// Until when a spectator, or anyone who meant to stay, may still come back.
    awaited_until: Option<Instant>,
}

/// Why the clients are shown the room now.
#[derive(Clone, Copy, PartialEq)]
pub enum Showing {
    /// This frame has been played. A client that has asked for a lower rate may skip it.
    Frame(u64),
    /// This frame has been played, and something happened in it that no client should get late.
    Event(u64),
    /// No frame has been played. Only those get a message for whom something has changed.
    Change,
    /// No frame has been played for a second, and everyone is told that the room is still there.
    Pause,
}

impl Showing {
    fn concerns(self, client: &Client) -> bool {
        client.is_new()
            || !matches!(self, Showing::Frame(frame) if !frame.is_multiple_of(client.wishes.stride))
    }
}

impl Members {
    /// Whoever has a seat in the record counts as having just lost their connection.
    pub fn new(server: &'static Server, record: &RoomRecord, now: Instant) -> Members {
        let absent = |seated: Seated| {
            let mut person = Person::new(seated, server.game);
            person.dropped = Some(now);
            person
        };
        let would_share = server.flags.predict && record.players() == [Player::Person; 2];
        Members {
            server,
            room: record.room.as_str().into(),
            players: record.players(),
            booking: record.booking.clone().map(Box::new),
            are_sharing: record.start.as_ref().map_or(would_share, |start| start.is_shared),
            people: record.people.clone().map(|seated| seated.map(absent)),
            clients: Vec::new(),
            have_changed: true,
            active: now,
            awaited_until: None,
        }
    }

    pub fn seated(&self) -> [Option<Seated>; 2] {
        self.people.each_ref().map(|person| Some(person.as_ref()?.seated.clone()))
    }

    pub fn are_booked(&self) -> bool {
        self.booking.is_some()
    }

    /// Whether a seat is still empty when its ticket has expired.
    pub fn have_missed_booking(&self) -> bool {
        self.booking
            .as_ref()
            .is_some_and(|booking| self.free_seat().is_some() && unix_millis() >= booking.expires_at)
    }

    /// Lets a client in, or closes its socket with the reason. `can_catch_up` says whether a client could still play
    /// the current match from its start. A client that came through `/rooms/next` and finds no free seat is returned to
    /// the caller.
    pub fn admit(&mut self, arrival: Arrival, can_catch_up: bool, now: Instant) -> Option<Arrival> {
        let audience = match self.place_for(&arrival.join, &arrival.door) {
            Ok(audience) => audience,
            Err(_) if arrival.door == Door::Next => return Some(arrival),
            Err(why) => {
                arrival.link.close(&why, Some(&self.room), None);
                return None;
            }
        };
        let Arrival { link, mut join, .. } = arrival;
        join.stay &= !self.are_booked();
        let predicts =
            join.protocol == PREDICTING_PROTOCOL && audience.is_some() && self.are_sharing && can_catch_up;
        let token = audience.map(|_| join.token.clone().unwrap_or_else(random_text::<SECRET_LENGTH>));
        let mut client = Client::new(link, audience, &join, token.clone(), predicts);
        if let Some((seat, token)) = audience.zip(token) {
            self.retain(
                now,
                |client, _| if client.audience == audience { Err(Close::Replaced) } else { Ok(()) },
            );
            let booked =
                |of: fn(&Booking) -> &[Option<String>; 2]| of(self.booking.as_ref()?)[seat.index()].clone();
            let event = if join.token.is_some() { "player_rejoined" } else { "player_joined" };
            let match_id = self.booking.as_ref().and_then(|booking| booking.match_id.as_deref());
            slog::info!(self.server.log, "{}", event; "room" => &*self.room, "seat" => %seat, "peer" => %client.link.peer,
                "matchId" => match_id, "user" => booked(|booking| &booking.users));
            let seated = Seated {
                token: Hashed::of(&token),
                name: booked(|booking| &booking.names).or(join.name),
                looks: join.looks,
            };
            let person =
                self.people[seat.index()].get_or_insert_with(|| Person::new(seated, self.server.game));
            (person.has_result, person.predicts) = (Arc::default(), predicts);
            (person.dropped, self.have_changed) = (None, true);
        }
        // A failure can be ignored here, because sending the scene that follows will fail too.
        let _ = client.welcome(&self.room);
        self.clients.push(client);
        None
    }

    fn place_for(&self, join: &Join, door: &Door) -> Result<Audience, Close> {
        if let Some(token) = &join.token {
            let (seat, _) = self.people().find(|(_, person)| person.owns(token)).ok_or(Close::BadToken)?;
            return Ok(Some(seat));
        }
        if let Some(ticket) = &join.ticket {
            let booking = self
                .booking
                .as_ref()
                .filter(|booking| unix_millis() < booking.expires_at)
                .ok_or(Close::BadTicket)?;
            let admits = |seat: usize| {
                self.people[seat].is_none()
                    && booking.tickets[seat].as_ref().is_some_and(|it| it.is_of(ticket))
            };
            return Seat::BOTH
                .into_iter()
                .find(|seat| admits(seat.index()))
                .map(Some)
                .ok_or(Close::BadTicket);
        }
        if *door == Door::New && !self.players.contains(&Player::Person) {
            return Ok(None);
        }
        if join.watch {
            let spectators = self.clients.iter().filter(|client| client.audience.is_none()).count();
            let has_room = spectators < self.server.flags.max_spectators as usize;
            return if has_room { Ok(None) } else { Err(Close::Full("spectators")) };
        }
        let free = self.free_seat().filter(|_| !self.has_somebody_left() && !self.are_booked());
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
        let (server, mut heard) = (self.server, Heard::default());
        heard.is_active =
            !self.players.contains(&Player::Person) && (!self.clients.is_empty() || self.are_booked());
        self.retain(now, |client, person| {
            client.link.poll(now)?;
            client.listen(server, person, hearing, &mut heard)
        });
        self.have_changed |= heard.has_seat_changed;
        for (seat, frames) in heard.divergences {
            server.metrics.divergences.inc();
            slog::warn!(server.log, "client_diverged"; "room" => &*self.room, "seat" => slog::Serde(seat), "frames" => frames);
        }
        if !matches!(hearing, Hearing::Playing(_)) {
            // While no match runs, no frame consumes the presses, so they are cleared here. They also do not count as
            // activity that keeps the room open.
            self.next_frame();
        } else if heard.is_active {
            self.active = now;
        }
    }

    /// Whether some client would be sent a scene. Making one takes far longer than a frame of most games.
    pub fn want_scene(&self, showing: Showing) -> bool {
        self.have_changed || self.clients.iter().any(|client| client.wants_scenes && showing.concerns(client))
    }

    /// Brings each client that `showing` concerns up to date. A client that wants no scenes learns only who has come or
    /// gone. A predicting client also gets what is new in the `ledger`.
    pub fn show(
        &mut self,
        showing: Showing,
        scene: &Arc<Scene>,
        effects: &[Effect],
        ledger: Option<&Ledger>,
        now: Instant,
    ) {
        let players =
            (std::mem::take(&mut self.have_changed) && self.are_sharing).then(|| scene.players_message());
        let mut updates = Vec::new();
        self.retain(now, |client, _| {
            if !showing.concerns(client) {
                return Ok(());
            }
            let is_needed = match showing {
                Showing::Frame(frame) | Showing::Event(frame) => client.needs_sign_of_life(frame),
                Showing::Change => false,
                Showing::Pause => true,
            };
            match &players {
                _ if client.wants_scenes => client.show(scene, effects, is_needed, &mut updates)?,
                Some(players) => client.link.send(players)?,
                None => {}
            }
            ledger.map_or(Ok(()), |ledger| client.tell_fixed(ledger))
        });
        // A room with many clients sends at once, within its own turn, so that the clock counts that time and can tell
        // that the room is slow.
        if self.clients.len() > self.people.len() {
            self.flush();
        }
    }

    pub fn flush(&mut self) {
        // A failure can be ignored here, because the next poll meets it again.
        self.clients.iter_mut().for_each(|client| _ = client.link.flush());
    }

    /// Tells the result to everyone who lacks it, and closes the sockets of those who do not stay.
    pub fn tell_result(&mut self, ending: &MatchEnd, checksum: Option<u64>, now: Instant) {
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
        self.retain(now, |client, _| client.welcome(&room));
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
                    slog::info!(self.server.log, "player_dropped"; "room" => &*self.room, "seat" => slog::Serde(audience));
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
        self.clients.iter().any(Client::is_new)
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

    /// The seat whose player has left, or has been away for longer than the grace period. If both have, it is the one
    /// whose time ran out first.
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
