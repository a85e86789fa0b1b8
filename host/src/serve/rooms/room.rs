//! A room's life: it waits for its players, plays a match, keeps the result, and may begin again.

use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use rulec_web::reading;
use slog::Serde;

use super::Venue;
use super::directory::Entry;
use super::registrar::Registrar;
use super::sitting::{Sitting, replay_path};
use crate::serve::clock::Job;
use crate::serve::protocol::close::Close;
use crate::serve::protocol::filter::{Ledger, MatchEnd, Scene};
use crate::serve::seating::{Hearing, Members, Showing};
use crate::serve::server::Server;
use crate::serve::storage::{RoomRecord, Start};
use crate::serve::system::{lock, spell_time};
use crate::serve::telemetry::metrics::Held;

pub struct Room {
    server: &'static Server,
    venue: &'static Venue,
    registrar: Registrar,
    /// Whether the room was opened through `/rooms/next`. Its second player is then a stranger, who should not have to
    /// wait for a first player who has dropped.
    pub is_for_next: bool,
    members: Members,
    stage: Stage,
    /// The latest scene that was made. The match may be further on, because no scene is made for a frame that no client
    /// wants.
    scene: Arc<Scene>,
    /// When the latest frame was due, until it has been sent.
    unsent_frame: Option<Instant>,
    _counted: Held,
}

enum Stage {
    Waiting,
    Playing(Box<Sitting>),
    /// The match was resumed from an earlier process, and waits for its players to come back. The time is when the
    /// clients were last told that it is paused.
    Paused(Box<Sitting>, Instant),
    Over {
        ending: MatchEnd,
        /// The public checksum, if the match was shared with predicting clients and did not fail.
        checksum: Option<u64>,
        since: Instant,
    },
    /// The room is left to the next process.
    Suspended,
}

impl Stage {
    fn sitting(&mut self) -> Option<&mut Sitting> {
        if let Stage::Playing(sitting) | Stage::Paused(sitting, _) = self { Some(sitting) } else { None }
    }
}

impl Job for Room {
    fn run(&mut self, due: Instant) -> bool {
        // `is_draining` is read before `is_stopping`, because `Server::stop` sets them in the opposite order. Otherwise
        // a stop could be mistaken for a mere drain.
        let (now, is_draining) = (Instant::now(), self.server.is_draining());
        if self.server.is_stopping() && self.venue.state.is_some() {
            self.stage.sitting().into_iter().for_each(Sitting::flush_journal);
            self.stage = Stage::Suspended;
            self.members.close_all(&Close::Restarting, now);
            return false;
        }
        let hearing = match &self.stage {
            Stage::Playing(sitting) => Hearing::Playing(sitting.play.frame()),
            Stage::Over { .. } => Hearing::Over,
            _ => Hearing::Waiting,
        };
        self.members.listen(hearing, now);
        if let Some((why, reason)) = self.reason_to_stop_waiting(is_draining, now) {
            if self.members.are_booked() {
                self.registrar.report(&MatchEnd::aborted(reason), 0);
            }
            self.members.close_all(&why, now);
            slog::info!(self.server.log, "room_closed"; "room" => &*self.members.room, "reason" => why.name(),
                "matchId" => self.registrar.record().match_id());
            return false;
        }
        self.let_in(now);
        if !matches!(self.stage, Stage::Over { .. }) {
            match catch_unwind(AssertUnwindSafe(|| self.advance(due, now))) {
                Ok(None) => return true,
                Ok(Some(ending)) => self.end(ending, now),
                Err(_) => {
                    // After a panic the match may be in any state, so it is dropped without finishing its replay.
                    self.stage = Stage::Waiting;
                    self.end(MatchEnd::aborted("panic"), now);
                }
            }
        }
        self.linger(now)
    }

    fn send(&mut self) {
        self.members.flush();
        if let Some(due) = self.unsent_frame.take() {
            self.server.metrics.lateness.observe(due.elapsed().as_secs_f64());
        }
    }
}

impl Room {
    /// A room that waits. If its record has a match, [`Room::resume`] must follow.
    pub fn new(venue: &'static Venue, entry: Arc<Entry>, counted: Held) -> Room {
        let members = Members::new(venue.server, &lock(&entry.record), Instant::now());
        Room {
            server: venue.server,
            venue,
            registrar: Registrar::new(venue, entry),
            is_for_next: false,
            members,
            stage: Stage::Waiting,
            scene: Arc::new(Scene::waiting()),
            unsent_frame: None,
            _counted: counted,
        }
    }

    /// Plays the record's match up to where the earlier process left it.
    pub fn resume(&mut self) {
        let record = self.registrar.record().clone();
        let caught_up = catch_unwind(AssertUnwindSafe(|| self.catch_up(&record)));
        let caught_up = caught_up.unwrap_or_else(|_| Err(io::Error::other("the match has panicked")));
        // The players' grace begins only now that they can be let in.
        let now = Instant::now();
        self.members.people.iter_mut().flatten().for_each(|person| person.dropped = Some(now));
        self.members.active = now;
        match (&record.result, caught_up) {
            (Some(result), _) => {
                let by_rules = self.stage.sitting().and_then(|sitting| MatchEnd::of(&sitting.play));
                let ending = by_rules
                    .filter(|_| result["reason"].is_null())
                    .unwrap_or_else(|| MatchEnd::recalled(result));
                (self.stage, self.scene) =
                    (Stage::Over { ending, checksum: None, since: now }, Arc::new(self.scene.over()));
            }
            (None, Ok(None)) => {}
            (None, Ok(Some(frames))) => {
                self.server.metrics.resumed_matches.inc();
                slog::info!(self.server.log, "match_resumed"; "room" => &record.room, "matchId" => record.match_id(), "frames" => frames);
            }
            (None, Err(error)) => {
                slog::error!(self.server.log, "resume_failed"; "room" => &record.room, "message" => %error);
                self.stage = Stage::Waiting;
                self.end(MatchEnd::aborted("lost"), now);
            }
        }
    }

    /// Plays the match again from its journal. Returns how many frames the journal had, or `None` if no match had
    /// started.
    fn catch_up(&mut self, record: &RoomRecord) -> io::Result<Option<u64>> {
        if !record.is_of_game(self.server) {
            return Err(io::Error::other("the room is of another game"));
        }
        let Some((start, state)) = record.start.as_ref().zip(self.venue.state.as_ref()) else {
            return Ok(None);
        };
        let (journal, now) = (state.journal_of(&record.room), Instant::now());
        // Fail now if there is no journal, before `Sitting::new` would replace the existing replay.
        std::fs::metadata(&journal)?;
        let mut sitting = Box::new(Sitting::new(self.venue, record, start)?);
        let (devices, frames) = (sitting.catch_up(&journal)?, sitting.play.frame());
        for (person, device) in self
            .members
            .people
            .iter_mut()
            .zip(devices)
            .filter_map(|(person, device)| person.as_mut().zip(Some(device)))
        {
            start.is_shared.then(|| person.begin_sharing(self.server.game));
            person.device = device;
            person.drop_out(self.server.game, now);
        }
        // One more frame is played to release the fingers and keys that were down, as after any broken connection.
        if record.result.is_none() && sitting.play.outcome().is_none() {
            sitting.step(&mut self.members);
        }
        self.stage = Stage::Paused(sitting, now);
        self.refresh_scene();
        Ok(Some(frames))
    }

    /// Why a waiting room should close, if it should: the reason for its clients, and the reason for the backend.
    fn reason_to_stop_waiting(&self, is_draining: bool, now: Instant) -> Option<(Close, &'static str)> {
        let Stage::Waiting = self.stage else { return None };
        // A room that the backend has booked stays open during a drain, because the backend has promised its users a
        // match.
        if self.server.is_stopping() && self.venue.state.is_none()
            || is_draining && !self.members.are_booked()
        {
            return Some((Close::ShuttingDown, "shutdown"));
        }
        if self.registrar.entry.must_end.load(Relaxed) {
            return Some((Close::Expired, "ended"));
        }
        // A player who opened a room and is merely disconnected keeps it. They have most likely switched apps to send
        // the link.
        if self.members.has_somebody_left() || (self.is_for_next && self.members.lack_somebody()) {
            return Some((Close::Expired, "left"));
        }
        let flags = &self.server.flags;
        let patience =
            if self.members.are_booked() { flags.ticket_timeout + flags.grace } else { flags.idle_timeout };
        // A room does not expire while clients wait in its hallway. One may be the client that opened it, who would
        // otherwise be sent back to the lobby again and again.
        let has_expired = (now - self.members.active > patience || self.members.have_missed_booking())
            && lock(&self.registrar.entry.hallway).as_ref().is_none_or(Vec::is_empty);
        has_expired.then_some((Close::Expired, "expired"))
    }

    fn let_in(&mut self, now: Instant) {
        let arrivals = lock(&self.registrar.entry.hallway).as_mut().map(std::mem::take).unwrap_or_default();
        if arrivals.is_empty() {
            return;
        }
        let can_catch_up =
            self.stage.sitting().and_then(|sitting| sitting.ledger()).is_none_or(Ledger::is_whole);
        let taken = self.members.people.iter().flatten().count();
        for arrival in arrivals {
            self.members
                .admit(arrival, can_catch_up, now)
                .into_iter()
                .for_each(|back| drop(self.venue.turned_away.send(back)));
        }
        // The new token is saved now, while the welcome that carries it still waits in the socket's buffer. A seat in a
        // room of `/rooms/next` is not worth saving.
        if self.members.people.iter().flatten().count() > taken && !self.is_for_next {
            self.registrar.change(|record| record.people = self.members.seated());
        }
    }

    fn advance(&mut self, due: Instant, now: Instant) -> Option<MatchEnd> {
        let flags = &self.server.flags;
        let is_idle = now - self.members.active > flags.idle_timeout || self.members.are_absent(now);
        match &mut self.stage {
            Stage::Waiting if self.members.are_ready() => return self.begin(now),
            Stage::Waiting => {}
            Stage::Paused(sitting, _) if let Some(ending) = MatchEnd::of(&sitting.play) => {
                return Some(ending);
            }
            _ if self.server.is_stopping() && self.venue.state.is_none() => {
                return Some(MatchEnd::aborted("shutdown"));
            }
            _ if self.registrar.entry.must_end.load(Relaxed) => return Some(MatchEnd::aborted("ended")),
            // The server caused this pause, so if neither player is back, the match is abandoned and nobody loses.
            Stage::Paused(..) if let Some(seat) = self.members.deserter(now) => {
                let is_nobody_back = self
                    .members
                    .people
                    .iter()
                    .flatten()
                    .all(|person| person.dropped.is_some() && !person.has_left);
                return Some(if is_nobody_back {
                    MatchEnd::aborted("abandoned")
                } else {
                    MatchEnd::forfeit(seat)
                });
            }
            Stage::Paused(..) if self.members.are_ready() => {
                let Stage::Paused(sitting, _) = std::mem::replace(&mut self.stage, Stage::Waiting) else {
                    return None;
                };
                (self.stage, self.members.active) = (Stage::Playing(sitting), now);
            }
            Stage::Paused(_, told) if now - *told > Duration::from_secs(1) => {
                *told = now;
                return self.show(Showing::Pause, now);
            }
            Stage::Playing(_) if let Some(seat) = self.members.deserter(now) => {
                return Some(MatchEnd::forfeit(seat));
            }
            Stage::Playing(_) if is_idle => return Some(MatchEnd::aborted("idle")),
            Stage::Playing(sitting) if sitting.play.frame() >= flags.max_frames => {
                return Some(MatchEnd::Timeout);
            }
            Stage::Playing(sitting) if !flags.lockstep || self.members.have_all_reported() => {
                sitting.step(&mut self.members);
                self.unsent_frame = Some(due);
                return self.show_frame(now);
            }
            _ => {}
        }
        (self.members.have_changed || self.members.have_newcomers())
            .then(|| self.show(Showing::Change, now))?
    }

    fn begin(&mut self, now: Instant) -> Option<MatchEnd> {
        let mut start = Start::now(self.server);
        let number = self.registrar.record().matches + 1;
        let rematch = if number > 1 { format!("-{number}") } else { String::new() };
        let time = spell_time(start.time)[..19].replace(['-', ':'], "");
        start.replay = self
            .server
            .flags
            .replays
            .as_ref()
            .map(|_| format!("{time}Z-{}{rematch}.replay", self.members.room));
        start.is_shared = self.members.are_sharing;
        let record = self.registrar.record().clone();
        let replay = replay_path(self.venue, &start).map(|path| path.to_string_lossy().into_owned());
        slog::info!(self.server.log, "match_started"; "room" => &record.room, "players" => Serde(record.players().map(crate::players::spell)),
            "replay" => replay, "matchId" => record.match_id(), "users" => Serde(serde_json::json!(record.users())));
        let mut sitting =
            Sitting::new(self.venue, &record, &start).expect("the flags and the players have been checked");
        sitting.begin_journal();
        self.registrar.change(|record| {
            (record.people, record.matches, record.start) = (self.members.seated(), number, Some(start))
        });
        if self.members.are_sharing {
            self.members
                .people
                .iter_mut()
                .flatten()
                .for_each(|person| person.begin_sharing(self.server.game));
        }
        (self.stage, self.members.active) = (Stage::Playing(Box::new(sitting)), now);
        self.show_frame(now)
    }

    /// Shows the clients the match, just after it has begun or has played a frame.
    fn show_frame(&mut self, now: Instant) -> Option<MatchEnd> {
        self.members.next_frame();
        let play = &self.stage.sitting()?.play;
        let (frame, ending) = (play.frame(), MatchEnd::of(play));
        let is_special = ending.is_some()
            || self.members.have_changed
            || !play.effects().is_empty()
            || self.scene.is_outdated_by(play);
        let showing = match ending {
            Some(MatchEnd::Error(..)) => Showing::Change,
            _ if is_special => Showing::Event(frame),
            _ => Showing::Frame(frame),
        };
        self.show(showing, now).or(ending)
    }

    /// Gives an ending if the scene is too large to be sent.
    fn show(&mut self, showing: Showing, now: Instant) -> Option<MatchEnd> {
        let is_new_phase =
            self.stage.sitting().is_some_and(|sitting| self.scene.is_outdated_by(&sitting.play));
        if (is_new_phase || self.members.want_scene(showing)) && !self.refresh_scene() {
            return Some(MatchEnd::aborted("oversized"));
        }
        if self.members.have_changed {
            Arc::make_mut(&mut self.scene).seat(self.members.introductions());
        }
        let (effects, ledger) = match (&self.stage, showing) {
            (Stage::Playing(sitting), Showing::Event(_)) => (sitting.play.effects(), sitting.ledger()),
            (Stage::Playing(sitting), _) => (&[][..], sitting.ledger()),
            _ => (&[][..], None),
        };
        self.members.show(showing, &self.scene, effects, ledger, now);
        None
    }

    /// Makes a new scene from the match. Returns false if that is larger than `--max-queue`.
    fn refresh_scene(&mut self) -> bool {
        let Some(sitting) = self.stage.sitting() else { return true };
        let scene = self.scene.then(&mut sitting.play, self.server.flags.max_queue);
        scene.map(|scene| self.scene = Arc::new(scene)).is_some()
    }

    fn end(&mut self, ending: MatchEnd, now: Instant) {
        let stopped = if let MatchEnd::Stopped(stop) = &ending { Some(stop.clone()) } else { None };
        // The final scene is sent now, because a client that asked for a lower rate may lack the last frames.
        let is_sent = stopped.as_ref().is_none_or(|stop| stop.reason != "oversized")
            && self.refresh_scene()
            && self.show(Showing::Change, now).is_none();
        let sitting = self.stage.sitting().filter(|_| is_sent);
        let (frames, checksum) = sitting
            .map_or((self.scene.frame(), None), |sitting| (sitting.play.frame(), sitting.public_checksum()));
        self.members.stop_sharing();
        if let Stage::Playing(sitting) | Stage::Paused(sitting, _) =
            std::mem::replace(&mut self.stage, Stage::Waiting)
        {
            sitting.finish(stopped);
        }
        self.registrar.report(&ending, frames);
        self.registrar.announce(&ending, frames, checksum.map(reading::checksum));
        self.send();
        (self.stage, self.scene) =
            (Stage::Over { ending, checksum, since: now }, Arc::new(self.scene.over()));
        self.show(Showing::Change, now);
    }

    /// Says whether the room stays open: for somebody who may still come for the result, or for a rematch.
    fn linger(&mut self, now: Instant) -> bool {
        if self.members.have_newcomers() || self.members.have_changed {
            self.show(Showing::Change, now);
        }
        let Stage::Over { ending, checksum, since } = &self.stage else { return false };
        self.members.tell_result(ending, *checksum, now);
        let (flags, waited) = (&self.server.flags, now - *since);
        if self.server.is_draining()
            || self.registrar.entry.must_end.load(Relaxed)
            || waited > flags.idle_timeout.max(flags.grace)
        {
            self.members.close_all(&Close::Over, now);
            return false;
        }
        if self.members.want_rematch(now)
            && self.venue.can_keep_results(0)
            && self.registrar.record().is_of_game(self.server)
        {
            self.members.begin_again(now);
            self.registrar.change(|record| {
                (record.people, record.start, record.result) = (self.members.seated(), None, None)
            });
            (self.stage, self.scene, self.is_for_next) = (Stage::Waiting, Arc::new(Scene::waiting()), false);
            return true;
        }
        self.members.expect_somebody(now) || !self.members.have_result() && waited < flags.grace
    }
}

impl Drop for Room {
    fn drop(&mut self) {
        let arrivals = self.registrar.shut_hallway();
        if let Stage::Suspended = self.stage {
            return arrivals
                .into_iter()
                .for_each(|arrival| arrival.link.close(&Close::Restarting, None, None));
        }
        // Only a fault of the server's own closes a room without the result that it owes.
        if self.registrar.record().owes_result() {
            self.registrar.report(&MatchEnd::aborted("panic"), self.scene.frame());
        }
        self.registrar.close();
        arrivals.into_iter().for_each(|arrival| drop(self.venue.turned_away.send(arrival)));
    }
}
