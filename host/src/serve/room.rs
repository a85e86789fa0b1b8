//! A room's life: it waits for its players, plays a match, keeps the result, and may begin again.

use std::cell::OnceCell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Instant;

use rulec_web::reading;
use serde_json::json;

use super::client::Hearing;
use super::clock::Job;
use super::close::Close;
use super::filter::{Ending, Ledger, Scene, Update};
use super::lobby::{Hallway, Opening};
use super::members::Members;
use super::metrics::Held;
use super::table::Table;
use super::{Server, lock};

pub struct Room {
    server: &'static Server,
    hallway: Hallway,
    /// Its second player is a stranger, who should not be made to wait for the first.
    is_for_next: bool,
    members: Members,
    stage: Stage,
    /// How many it has started.
    matches: u64,
    /// What every client has, unless it is new.
    scene: Scene,
    /// When the latest frame was due, until it has been sent.
    unsent_frame: Option<Instant>,
    _counted: Held,
}

enum Stage {
    Waiting,
    Playing(Box<Table>),
    Over {
        ending: Ending,
        /// The public one, if the match was shared and did not fail.
        checksum: Option<u64>,
        since: Instant,
    },
}

impl Stage {
    fn ledger(&self) -> Option<&Ledger> {
        if let Stage::Playing(table) = self { table.ledger() } else { None }
    }
}

impl Job for Room {
    fn run(&mut self, due: Instant) -> bool {
        let now = Instant::now();
        let hearing = match &self.stage {
            Stage::Waiting => Hearing::Waiting,
            Stage::Playing(table) => Hearing::Playing(table.play.frame()),
            Stage::Over { .. } => Hearing::Over,
        };
        self.members.listen(hearing, now);
        if let Some(why) = self.reason_to_stop_waiting(now) {
            self.members.close_all(&why, now);
            self.server.log.info("room_closed", json!({ "room": *self.members.room, "reason": why.name() }));
            return false;
        }
        let arrivals = std::mem::take(&mut *lock(&self.hallway));
        let can_catch_up = self.stage.ledger().is_none_or(Ledger::is_whole);
        for arrival in arrivals {
            self.members.admit(arrival, can_catch_up, now);
        }
        if !matches!(self.stage, Stage::Over { .. }) {
            match catch_unwind(AssertUnwindSafe(|| self.advance(due, now))) {
                Ok(None) => return true,
                Ok(Some(ending)) => self.end(ending, now),
                Err(_) => {
                    // The match may be in any state, so its replay stays as it is.
                    self.stage = Stage::Waiting;
                    self.end(Ending::aborted("panic"), now);
                }
            }
        }
        self.linger(now)
    }

    fn send(&mut self) {
        self.members.flush();
        if let Some(due) = self.unsent_frame.take() {
            self.server.metrics.frame_finished(due.elapsed());
        }
    }
}

impl Room {
    pub fn new(
        server: &'static Server,
        Opening { code, hallway, players, is_for_next, counted }: Opening,
    ) -> Room {
        let members = Members::new(server, code, players);
        let (stage, scene) = (Stage::Waiting, Scene::waiting());
        Room {
            server,
            hallway,
            is_for_next,
            members,
            stage,
            matches: 0,
            scene,
            unsent_frame: None,
            _counted: counted,
        }
    }

    fn reason_to_stop_waiting(&self, now: Instant) -> Option<Close> {
        let Stage::Waiting = self.stage else { return None };
        if self.server.is_draining() {
            return Some(Close::ShuttingDown);
        }
        // A host who is only disconnected has most likely switched apps, to send the link.
        let is_deserted =
            self.members.has_somebody_left() || (self.is_for_next && self.members.lack_somebody());
        // The hallway may hold whoever opened the room, who must not be sent round for ever.
        let has_expired = self.is_idle(now) && lock(&self.hallway).is_empty();
        (is_deserted || has_expired).then_some(Close::Expired)
    }

    fn is_idle(&self, now: Instant) -> bool {
        now - self.members.active > self.server.flags.idle_timeout
    }

    fn advance(&mut self, due: Instant, now: Instant) -> Option<Ending> {
        let is_idle = self.is_idle(now) || self.members.are_absent(now);
        match &mut self.stage {
            Stage::Waiting if self.members.are_ready() => {
                self.matches += 1;
                let table = Table::new(self.server, &mut self.members, self.matches);
                (self.stage, self.members.active) = (Stage::Playing(Box::new(table)), now);
                self.members.next_frame();
                self.show_match(now)
            }
            Stage::Playing(_) if self.server.is_stopping() => Some(Ending::aborted("shutdown")),
            Stage::Playing(_) if let Some(seat) = self.members.deserter(now) => Some(Ending::forfeit(seat)),
            Stage::Playing(_) if is_idle => Some(Ending::aborted("idle")),
            Stage::Playing(table) if table.play.frame() >= self.server.flags.max_frames => {
                Some(Ending::Timeout)
            }
            Stage::Playing(table) if !self.server.flags.lockstep || self.members.have_all_reported() => {
                table.step(&mut self.members);
                self.members.next_frame();
                self.unsent_frame = Some(due);
                self.show_match(now)
            }
            _ => {
                if self.members.have_changed || self.members.have_newcomers() {
                    self.show(self.scene.clone(), false, now);
                }
                None
            }
        }
    }

    fn show_match(&mut self, now: Instant) -> Option<Ending> {
        let Stage::Playing(table) = &mut self.stage else { return None };
        let limit = self.server.flags.max_queue;
        let Some(scene) = self.scene.then(&mut table.play, limit) else {
            return Some(Ending::aborted("oversized"));
        };
        let ending = Ending::of(&table.play);
        self.show(scene, !matches!(ending, Some(Ending::Error(..))), now);
        ending
    }

    /// `is_frame` says that the match has moved, so that its effects are new.
    fn show(&mut self, mut scene: Scene, is_frame: bool, now: Instant) {
        let have_changed = std::mem::take(&mut self.members.have_changed);
        if have_changed {
            scene.seat(self.members.introductions());
        }
        let effects = match &self.stage {
            Stage::Playing(table) if is_frame => table.play.effects(),
            _ => &[],
        };
        let (changes, whole) = (Update::new(Some(&self.scene), &scene, effects), OnceCell::new());
        let players = (have_changed && self.members.are_sharing()).then(|| scene.players_message());
        self.members.send(now, players.as_ref(), self.stage.ledger(), |audience, is_new| match is_new {
            true => Some(whole.get_or_init(|| Update::new(None, &scene, effects)).message(audience)),
            false => (is_frame || changes.is_public()).then(|| changes.message(audience)),
        });
        self.scene = scene;
    }

    fn end(&mut self, ending: Ending, now: Instant) {
        self.send();
        let mut fields = ending.fields();
        (fields["room"], fields["frames"]) = ((*self.members.room).into(), self.scene.frame().into());
        let checksum = match &self.stage {
            // The frame of a scene that was too large has not been sent.
            Stage::Playing(table) if table.play.frame() == self.scene.frame() => table.public_checksum(),
            _ => None,
        };
        if let Some(checksum) = checksum {
            fields["checksum"] = reading::checksum(checksum).into();
        }
        self.members.stop_sharing();
        self.server.metrics.outcomes.add(ending.outcome());
        let stopped = if let Ending::Stopped(stop) = &ending { Some(stop.clone()) } else { None };
        let is_fault = stopped.as_ref().is_some_and(|stop| ["panic", "oversized"].contains(&&*stop.reason));
        if is_fault || matches!(ending, Ending::Error(..)) {
            self.server.log.warn("match_ended", fields);
        } else {
            self.server.log.info("match_ended", fields);
        }
        if let Stage::Playing(table) =
            std::mem::replace(&mut self.stage, Stage::Over { ending, checksum, since: now })
        {
            table.finish(stopped);
        }
        self.show(self.scene.over(), false, now);
    }

    /// Says whether the room stays open: for somebody who may still come for the result, or for a rematch.
    fn linger(&mut self, now: Instant) -> bool {
        if self.members.have_newcomers() || self.members.have_changed {
            self.show(self.scene.clone(), false, now);
        }
        let Stage::Over { ending, checksum, since } = &self.stage else { return false };
        self.members.tell_result(ending, *checksum, now);
        let (flags, waited) = (&self.server.flags, now - *since);
        if self.server.is_draining() || waited > flags.idle_timeout.max(flags.grace) {
            self.members.close_all(&Close::Over, now);
            return false;
        }
        if self.members.want_rematch(now) {
            self.members.begin_again(now);
            (self.stage, self.scene, self.is_for_next) = (Stage::Waiting, Scene::waiting(), false);
            return true;
        }
        self.members.expect_somebody(now) || !self.members.have_result() && waited < flags.grace
    }
}

impl Drop for Room {
    fn drop(&mut self) {
        self.server.lobby.remove(&self.members.room);
        let arrivals = std::mem::take(&mut *lock(&self.hallway));
        for arrival in arrivals {
            self.server.lobby.admit(self.server, arrival);
        }
    }
}
