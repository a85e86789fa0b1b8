//! The match that an inspector shows: who plays it, what they have done, and where it stands.

use std::time::Instant;

use rulec_runtime::{Game, Settings};
use rulec_web::device::{Device, Report};

use super::guesses::Guesses;
use super::history::History;
use super::timeline::Timeline;
use crate::arguments::DEFAULT_MAX_FRAMES;
use crate::failure::{Failure, Result};
use crate::monkey::Monkeys;
use crate::players::Entrant;
use crate::recording::{Recording, Stop};
use crate::serve::protocol::filter::MatchEnd;

pub struct Session {
    pub timeline: Timeline,
    pub history: History,
    pub guesses: Guesses,
    pub entrants: [Entrant; 2],
    devices: [Device; 2],
    monkeys: Monkeys,
    /// The position at which the match ends if its rules have not ended it, and the reason, if a server stopped it
    /// there.
    limit: (u64, Option<Stop>),
    /// Whether the match goes on past its history, with what the page sends.
    pub is_live: bool,
}

impl Session {
    pub fn live(
        game: &'static Game,
        settings: Settings,
        entrants: [Entrant; 2],
        max_frames: u64,
    ) -> Result<Session> {
        Ok(Session {
            monkeys: Monkeys::new(entrants, settings.seed, game.meta()),
            timeline: Timeline::new(game, settings)?,
            history: History::default(),
            guesses: Guesses::default(),
            entrants,
            devices: [Device::new(game), Device::new(game)],
            limit: (max_frames, None),
            is_live: true,
        })
    }

    /// A session for a replay. The match is played to its end at once, so that its length is known.
    pub fn recorded(recording: &Recording) -> Result<Session> {
        let entrants = recording.settings.players.map(Entrant::of);
        let mut session = Session::live(recording.game, recording.settings.clone(), entrants, 0)?;
        (session.limit, session.is_live) = ((recording.frames, recording.stopped.clone()), false);
        while session.timeline.end.is_none() && session.history.frames() < recording.frames {
            session.history.push(recording.inputs_at(session.history.frames()));
            session.timeline.step(&session.history);
        }
        Ok(session)
    }

    /// Switches to another edition of the game. The history is kept, and is played again under the new rules.
    pub fn change_rules(&mut self, game: &'static Game) -> Result<()> {
        // After a save of the view alone, there is nothing to play again.
        if game.source() == self.timeline.play.game().source() {
            return Ok(());
        }
        self.guesses = Guesses::default();
        Timeline::new(game, self.timeline.settings.clone()).map(|timeline| self.timeline = timeline)
    }

    /// The last position, as far as it is known.
    pub fn length(&self) -> u64 {
        self.timeline.end.as_ref().map_or(self.history.frames(), |end| end.position)
    }

    /// The ending at this position, if the match ends here by a timeout or a server's stop instead of by its rules.
    pub fn stop_at(&self, position: u64) -> Option<MatchEnd> {
        (position == self.limit.0).then(|| self.limit.1.clone().map_or(MatchEnd::Timeout, MatchEnd::Stopped))
    }

    /// `reports` are what each seat's device has sent, oldest first. The next new frame gets them.
    pub fn hear(&mut self, reports: &[Vec<Report>; 2]) -> Result<()> {
        for (device, reports) in self.devices.iter_mut().zip(reports) {
            // Presses that no frame took are not kept for later.
            device.next_frame();
            reports
                .iter()
                .try_for_each(|report| device.report(report))
                .map_err(|rule| Failure::Refusal(rule.into()))?;
        }
        Ok(())
    }

    /// Goes as far toward `wanted` as the match does, or as there is time for. Says whether it got there.
    pub fn seek(&mut self, wanted: u64, deadline: Option<Instant>) -> bool {
        let last = |timeline: &Timeline| timeline.end.as_ref().map_or(self.limit.0, |end| end.position);
        self.timeline.approach(wanted.min(last(&self.timeline)));
        while self.timeline.position < wanted.min(last(&self.timeline)) {
            if deadline.is_some_and(|deadline| Instant::now() > deadline) {
                return false;
            }
            if self.timeline.position == self.history.frames() {
                self.history.push(self.monkeys.act(self.devices.each_ref().map(Device::input)));
                self.devices.iter_mut().for_each(Device::next_frame);
            }
            self.timeline.step(&self.history);
        }
        true
    }

    /// Makes this position the latest, from which the people play on.
    pub fn branch(&mut self) {
        self.history.truncate(self.timeline.position);
        self.timeline.cut(&self.history);
        if !std::mem::replace(&mut self.is_live, true) {
            self.limit = (self.timeline.position + DEFAULT_MAX_FRAMES, None);
        }
    }
}
