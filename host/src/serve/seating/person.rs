//! Somebody who has a seat. They keep it from one socket to the next, and from one match to the next.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use rulec_runtime::private::Pick;
use rulec_runtime::{Game, Player, Seat};
use rulec_web::device::{Device, Report};
use rulec_web::fixed::Move;
use serde_json::Value;

use super::queue::Queue;
use crate::serve::protocol::close::Close;
use crate::serve::protocol::filter::introduce;
use crate::serve::storage::Seated;

/// A pick that equals the previous one, and comes within this many frames of it, does not count as new activity.
const REPEAT_FRAMES: u64 = 30;

pub struct Person {
    pub seated: Seated,
    pub device: Device,
    /// Whether their latest socket predicts. Then `controls` runs on their own device.
    pub predicts: bool,
    /// Whether their device has sent an empty pick in this match, which shows that the rules can be given one.
    pub may_pick_nothing: bool,
    /// Their latest pick, with its frame.
    latest_pick: (u64, Pick),
    /// Only in a match that is shared with its players' devices.
    pub moves: Option<Queue>,
    pub has_reported: bool,
    /// When their socket closed, unless they are connected.
    pub dropped: Option<Instant>,
    pub has_left: bool,
    /// Set once a client that does not stay is known to have read the match's end.
    pub has_result: Arc<AtomicBool>,
    pub wants_rematch: bool,
}

impl Person {
    pub fn new(seated: Seated, game: &Game) -> Person {
        Person {
            seated,
            device: Device::new(game),
            predicts: false,
            may_pick_nothing: false,
            latest_pick: Default::default(),
            moves: None,
            has_reported: false,
            dropped: None,
            has_left: false,
            has_result: Arc::default(),
            wants_rematch: false,
        }
    }

    /// Prepares for the start of a shared match. The clients do not yet know which fingers and keys this person holds
    /// down, so that may be queued as a first move.
    pub fn begin_sharing(&mut self, game: &Game) {
        let held = (!self.predicts && !game.has_controls()).then(|| self.device.held());
        (self.moves, self.may_pick_nothing) = (Some(Queue::of(held)), false);
    }

    /// Takes what a client that does not predict has sent. It is meant for the next frame.
    pub fn report(&mut self, report: &Report, game: &Game) -> Result<(), Close> {
        self.tell_device(report)?;
        match &mut self.moves {
            Some(moves) if !game.has_controls() => moves.push_now(self.device.held()),
            _ => Ok(()),
        }
    }

    /// Takes what a predicting client has sent for `frame`, when `now` is the next to be played.
    pub fn queue(&mut self, frame: u64, mut sent: Move, now: u64) -> Result<(), Close> {
        match &mut sent {
            Move::Report(report) => {
                self.tell_device(report)?;
                *report = self.device.held();
            }
            Move::Pick(pick) if pick.is_empty() => {
                self.may_pick_nothing = true;
                return Ok(());
            }
            Move::Pick(_) => {}
        }
        self.moves.as_mut().map_or(Ok(()), |moves| moves.push(frame, sent, now))
    }

    /// Whether a pick shows that somebody is there. Some games' `controls` gives the same one in every frame unasked.
    pub fn is_new_pick(&mut self, frame: u64, pick: &Pick) -> bool {
        let (then, earlier) = std::mem::replace(&mut self.latest_pick, (frame, pick.clone()));
        !pick.is_empty() && (*pick != earlier || frame.abs_diff(then) > REPEAT_FRAMES)
    }

    fn tell_device(&mut self, report: &Report) -> Result<(), Close> {
        self.device.report(report).map_err(|rule| Close::Malformed(rule.into()))
    }

    /// Their socket has closed. Whatever was down is released, and their moves for later frames are forgotten.
    pub fn drop_out(&mut self, game: &Game, now: Instant) {
        self.device.release_all();
        (self.dropped, self.wants_rematch) = (Some(now), false);
        if let Some(moves) = &mut self.moves {
            *moves = Queue::of((!game.has_controls()).then(Report::default));
        }
    }

    pub fn owns(&self, token: &str) -> bool {
        self.seated.token.is_of(token) && !self.has_left
    }

    /// Whether the room owes them nothing more.
    pub fn is_done(&self) -> bool {
        self.has_left || self.has_result.load(Ordering::Relaxed)
    }

    /// When they lose their seat, if they are not connected.
    pub fn deadline(&self, grace: Duration) -> Option<Instant> {
        Some(self.dropped? + if self.is_done() { Duration::ZERO } else { grace })
    }

    pub fn introduction(&self, game: &Game, seat: Seat) -> Value {
        let is_connected = self.dropped.is_none();
        let mut fields = introduce(
            game,
            seat,
            Player::Person,
            self.seated.name.as_deref(),
            &self.seated.looks,
            is_connected,
        );
        for (key, _) in
            [("left", self.has_left), ("rematch", self.wants_rematch)].into_iter().filter(|it| it.1)
        {
            fields[key] = true.into();
        }
        fields
    }
}
