//! A match that can be put at any *position*. Position 0 is after the first `setup`, and n + 1 is after frame n, even
//! if that frame failed.

use std::collections::{BTreeMap, BTreeSet};
use std::time::{Duration, Instant};

use rulec_runtime::{Effect, EntryPoint, Game, GameError, Json, Match, Outcome, Phase, Settings, Snapshot};
use serde::Serialize;

use super::history::History;
use super::journal::{Entry, Journal};
use crate::arguments::start;
use crate::failure::Result;
use crate::serve::protocol::filter::MatchEnd;

/// A snapshot is taken after about this much work, which bounds the time that going back takes. The interval grows when
/// snapshots have to be dropped.
const WORK_BETWEEN_SNAPSHOTS: Duration = Duration::from_millis(10);
/// When the snapshots take more memory than this, every other one is dropped.
const MAX_SNAPSHOT_BYTES: usize = 256 << 20;

pub struct Timeline {
    pub play: Match,
    pub settings: Settings,
    pub position: u64,
    /// The furthest position that has been reached. The journals hold everything up to it.
    furthest: u64,
    snapshots: BTreeMap<u64, Snapshot>,
    work_between_snapshots: Duration,
    unsaved_work: Duration,
    pub effects: Journal<Effect>,
    pub console: Journal<Printed>,
    /// What each seat gave `tick` in the frame before this position.
    pub received: [Option<Json>; 2],
    /// How the match ended, if it has. The end is always at the furthest position.
    pub end: Option<End>,
    pub blindness: Option<Blindness>,
}

#[derive(Serialize)]
pub struct Printed {
    line: u32,
    text: String,
}

/// How the rules ended the match.
pub struct End {
    pub position: u64,
    /// The number of frames, as the result line of `run` counts them.
    pub frames: u64,
    pub ending: MatchEnd,
    pub wreck: Option<Wreck>,
}

/// What the match looked like when an error stopped it.
pub struct Wreck {
    pub explanation: Option<String>,
    pub state: Json,
    pub received: [Option<Json>; 2],
}

/// Tracks the failures of `visualState` in a match that was recorded without calling it. Such a failure must not end
/// the match here, because it did not in the recording.
pub struct Blindness {
    /// The frames in which `visualState` fails, and so is not called.
    pub frames: BTreeSet<u64>,
    pub first_error: Option<GameError>,
    before_frame: Snapshot,
}

impl Timeline {
    pub fn new(game: &'static Game, mut settings: Settings) -> Result<Timeline> {
        let is_view_optional = !settings.visual_state && game.has_visual_state();
        (settings.visual_state, settings.effects, settings.console) = (true, true, true);
        let mut play = start(game, &settings)?;
        let blind = || Blindness { frames: BTreeSet::new(), first_error: None, before_frame: play.save() };
        let mut timeline = Timeline {
            blindness: is_view_optional.then(blind),
            snapshots: BTreeMap::from([(0, play.save())]),
            received: play.take_received(),
            play,
            settings,
            position: 0,
            furthest: 0,
            work_between_snapshots: WORK_BETWEEN_SNAPSHOTS,
            unsaved_work: Duration::ZERO,
            effects: Journal::new(),
            console: Journal::new(),
            end: None,
        };
        timeline.note_events(false);
        timeline.note_end();
        Ok(timeline)
    }

    /// Restores the last snapshot before `position`, unless the match is already nearer to it. The frame just before
    /// `position` is always left to be played, because that is how `received` is filled in.
    pub fn approach(&mut self, position: u64) {
        let (&saved, snapshot) =
            self.snapshots.range(..position.max(1)).next_back().expect("position 0 is saved");
        if position < self.position || saved > self.position {
            self.play.set_visual_state(true);
            self.play.restore(snapshot).expect("it is of this game");
            (self.position, self.received) = (saved, [None, None]);
        }
    }

    /// Plays one frame. The match must not be over, and `history` must have that frame.
    pub fn step(&mut self, history: &History) {
        let (frame, is_played, began) = (self.position, self.play.phase() == Phase::Playing, Instant::now());
        let is_new = frame == self.furthest;
        if let Some(blindness) = &mut self.blindness {
            self.play.set_visual_state(!blindness.frames.contains(&frame));
            if is_new {
                self.play.save_into(&mut blindness.before_frame);
            }
        }
        // No error needs handling: the inputs are valid, and the match keeps a game's error as its outcome.
        let _ = self.play.step(history.at(frame));
        (self.position, self.received) = (frame + 1, self.play.take_received());
        if !is_new {
            self.play.take_console();
            return;
        }
        self.furthest = self.position;
        self.note_events(is_played);
        if let (Some(error), Some(blindness)) = (self.error_of_optional_view(), &mut self.blindness) {
            blindness.frames.insert(frame);
            blindness.first_error.get_or_insert(error);
            self.play.restore(&blindness.before_frame).expect("it is of this game");
            self.position = frame;
            self.step(history);
        }
        self.note_end();
        self.save_if_due(began.elapsed());
    }

    /// Forgets all that came after this position, so that the match can go another way.
    pub fn cut(&mut self, history: &History) {
        let position = self.position;
        self.snapshots.split_off(&(position + 1));
        self.effects.forget_after(position);
        self.console.forget_after(position);
        self.end.take_if(|end| end.position > position);
        self.blindness.iter_mut().for_each(|blindness| drop(blindness.frames.split_off(&position)));
        // A match never reports an effect twice, even after a rewind. Restarting it makes it forget the effects of the
        // frames that have just been cut off.
        self.play.restart(&self.settings).expect("it has started so before");
        self.play.take_console();
        (self.position, self.furthest) = (0, position);
        self.approach(position);
        while self.position < position {
            self.step(history);
        }
    }

    fn error(&self) -> Option<&GameError> {
        if let Some(Outcome::Error(error)) = self.play.outcome() { Some(error) } else { None }
    }

    fn error_of_optional_view(&self) -> Option<GameError> {
        let is_optional = self.blindness.is_some() && self.play.latest_call().0 == EntryPoint::VisualState;
        self.error().filter(|_| is_optional).cloned()
    }

    fn note_events(&mut self, is_played: bool) {
        let (position, frame) = (self.position, self.position.saturating_sub(1));
        let console = self.play.take_console();
        let dropped =
            (console.dropped > 0).then(|| (0, format!("({} more calls are not shown)", console.dropped)));
        for (line, text) in console.calls.into_iter().map(|call| (call.line, call.text)).chain(dropped) {
            self.console.add(Entry { frame, position, bytes: text.len(), content: Printed { line, text } });
        }
        // The trace has no line for a frame that fails.
        if self.error().is_some() && self.error_of_optional_view().is_none() {
            return;
        }
        let frame = match self.play.phase() {
            _ if is_played => frame,
            Phase::Countdown { frames_left } => position + u64::from(frames_left),
            _ => position,
        };
        for effect in self.play.effects() {
            let bytes = effect.name.len() + effect.data.as_ref().map_or(0, |data| data.as_str().len());
            self.effects.add(Entry { frame, position, bytes, content: effect.clone() });
        }
    }

    fn note_end(&mut self) {
        let play = &self.play;
        let wreck = || Wreck {
            explanation: play.explanation(),
            state: play.state(),
            received: self.received.clone(),
        };
        let (position, frames, wreck) = (self.position, play.frame(), self.error().map(|_| wreck()));
        self.end = MatchEnd::of(play).map(|ending| End { position, frames, ending, wreck });
    }

    fn save_if_due(&mut self, work: Duration) {
        self.unsaved_work += work;
        if self.unsaved_work < self.work_between_snapshots || self.end.is_some() {
            return;
        }
        self.unsaved_work = Duration::ZERO;
        self.snapshots.insert(self.position, self.play.save());
        if self.snapshots.len() * self.play.memory().max(1 << 18) > MAX_SNAPSHOT_BYTES {
            let mut keeps = [true, false].into_iter().cycle();
            self.snapshots.retain(|_, _| keeps.next() == Some(true));
            self.work_between_snapshots = self.work_between_snapshots.saturating_mul(2);
        }
    }
}
