//! One player's copy of a match on a server: it runs ahead of the server, and rolls back when it was wrong.
//!
//! It holds the match twice. The *fixed* one plays only what the server has fixed. The *guess* goes on from there with
//! this player's own moves, and with the other player holding still. When a fixed frame is not what the guess played,
//! the guess becomes a copy of the fixed match and plays forward again.

mod controls;
mod habit;

use std::collections::VecDeque;

use rulec_runtime::private::Pick;
use rulec_runtime::{Effect, Game, GameError, Input, Match, Phase, Player, Seat, Snapshot};

use crate::device::{Device, Report};
use crate::effects::{Foretold, Timed};
use crate::fixed::{Entry, Fixed, Move, Moves};
use crate::reading;
use crate::rules::Rules;
use controls::Controls;
use habit::Habit;

/// The guess runs at most this many frames ahead of the latest frame that the server is known to have fixed.
pub const MAX_LEAD: u64 = 30;
/// While the fixed match catches up, `visualState` runs only for this many last frames. That is enough to cover a whole
/// break between rounds.
const FRAMES_WITH_A_VIEW: u64 = 60;
/// The server decides when a match has used too much memory, so a client allows more.
const MEMORY_MARGIN: usize = 4;

pub struct Predictor {
    seat: Seat,
    fixed: Replica,
    guess: Replica,
    snapshot: Snapshot,
    /// How many frames the server has fixed, and how many it had when this client joined.
    heard: u64,
    joined_at: u64,
    /// The server's entries for the frames that the fixed match has yet to play.
    entries: VecDeque<Entry>,
    checksums: VecDeque<(u64, String)>,
    /// The moves that this player has sent and the server has not fixed, each with the frame that it is meant for.
    pending: VecDeque<(u64, Move)>,
    /// The frame of the latest move. The server refuses one for an earlier frame.
    latest_move: u64,
    unsent: Vec<(u64, Move)>,
    /// What the guess played in each frame after the fixed ones.
    guessed: VecDeque<Moves>,
    guessed_effects: Vec<Timed>,
    is_guess_wrong: bool,
    /// The frame that would end the round or the match. The guess waits before it, for the server to say so.
    halt: Option<u64>,
    habits: [Habit; 2],
    /// Whether the server has been told that this player's pick may be empty.
    has_sent_empty_pick: bool,
    /// This player's device. It checks each report, and in a game with `controls` it is the only one to hear them.
    controls: Controls,
    foretold: Foretold,
    /// Set when the page begins to show the guess. The effects of earlier frames came with the server's scenes.
    shown_from: Option<u64>,
}

/// A match, with the state of both devices, which is not part of it.
struct Replica {
    play: Match,
    devices: [Device; 2],
}

/// What came of one call of [`Predictor::advance`].
#[derive(Default)]
pub struct Progress {
    pub effects: Vec<Effect>,
    /// An error of this player's `controls`, in a frame that is fixed.
    pub fault: Option<GameError>,
    /// How many frames were played a second time.
    pub replayed: u64,
}

/// The fixed match is not the server's. It holds the number of frames at which that was found.
#[derive(Debug, PartialEq)]
pub struct Diverged(pub u64);

impl Predictor {
    /// `game` has the parameters of `rules`, and the server had fixed `frames` when it sent them.
    pub fn new(game: &'static Game, rules: &Rules, seat: Seat, frames: u64) -> Result<Predictor, String> {
        let mut settings = rules.settings([Player::Person; 2])?;
        settings.limits.memory = settings.limits.memory.saturating_mul(MEMORY_MARGIN);
        let replica = || {
            let play = Match::new(game, &settings).map_err(|error| error.to_string())?;
            Ok::<_, String>(Replica { play, devices: [Device::new(game), Device::new(game)] })
        };
        let (fixed, guess) = (replica()?, replica()?);
        Ok(Predictor {
            seat,
            snapshot: fixed.play.save(),
            fixed,
            guess,
            heard: 0,
            joined_at: frames,
            entries: VecDeque::new(),
            checksums: VecDeque::new(),
            pending: VecDeque::new(),
            latest_move: frames,
            unsent: Vec::new(),
            guessed: VecDeque::new(),
            guessed_effects: Vec::new(),
            is_guess_wrong: false,
            halt: None,
            habits: Default::default(),
            has_sent_empty_pick: false,
            controls: Controls::new(game),
            foretold: Foretold::default(),
            shown_from: None,
        })
    }

    pub fn hear(&mut self, Fixed { frames, entries, checksum }: Fixed) {
        self.heard = self.heard.max(frames);
        self.entries.extend(entries);
        self.checksums.extend(checksum.map(|checksum| (frames, checksum)));
    }

    /// Takes what is down on this player's device, for `frame` or as soon after it as can be.
    pub fn report(&mut self, frame: u64, report: &Report) -> Result<(), &'static str> {
        let device = &mut self.controls.device;
        device.report(report)?;
        let has_controls = self.fixed.play.game().has_controls();
        if !has_controls || self.shown_from.is_none() {
            device.next_frame();
        }
        if !has_controls {
            let held = Move::Report(device.held());
            self.send(self.within_lead(frame).max(self.guess.play.frame()), held);
        }
        Ok(())
    }

    /// The moves that the server has yet to be sent, each with its frame.
    pub fn take_unsent(&mut self) -> Vec<(u64, Move)> {
        std::mem::take(&mut self.unsent)
    }

    /// Whether the fixed match has played all that the server has, as far as is known.
    pub fn has_caught_up(&self) -> bool {
        self.fixed.play.frame() >= self.heard.max(self.joined_at)
    }

    /// Begins to guess, to run `controls`, and to tell the effects of the frames from `frame` on.
    pub fn show_from(&mut self, frame: u64) {
        self.shown_from = Some(frame);
    }

    /// Plays up to `allowance` frames that the server has fixed. If none are left, it guesses on until `target`
    /// frames have finished, or until it needs a card that it lacks.
    pub fn advance(&mut self, target: u64, allowance: u64) -> Result<Progress, Diverged> {
        let (mut progress, mut fixed_effects) = (Progress::default(), Vec::new());
        let (target, last) =
            (self.within_lead(target), self.heard.min(self.fixed.play.frame().saturating_add(allowance)));
        self.check()?;
        while self.fixed.play.frame() < last {
            self.play_fixed(target, &mut fixed_effects, &mut progress.fault)?;
            self.check()?;
        }
        let Some(shown_from) = self.shown_from else { return Ok(progress) };
        if self.has_caught_up() {
            if self.is_guess_wrong {
                progress.replayed = self.guess.play.frame().saturating_sub(self.fixed.play.frame());
                self.halt = None;
                self.roll_back();
            }
            while self.guess.play.frame() < target && self.play_guess(target) {}
        }
        self.guessed_effects.retain(|&(frame, _)| frame >= shown_from.max(self.fixed.play.frame()));
        progress.effects = self.foretold.news(&fixed_effects, &self.guessed_effects, self.fixed.play.frame());
        Ok(progress)
    }

    /// What the player should see.
    pub fn guess(&mut self) -> &mut Match {
        &mut self.guess.play
    }

    pub fn fixed(&self) -> &Match {
        &self.fixed.play
    }

    pub fn seat(&self) -> Seat {
        self.seat
    }

    /// Makes the guess a copy of the fixed match.
    pub fn roll_back(&mut self) {
        self.fixed.play.save_into(&mut self.snapshot);
        self.guess.play.restore(&self.snapshot).expect("both matches are of one game");
        self.guess.play.forget_effects();
        self.guess.devices.clone_from(&self.fixed.devices);
        self.guessed.clear();
        self.guessed_effects.clear();
        self.is_guess_wrong = false;
    }

    fn within_lead(&self, frame: u64) -> u64 {
        if self.shown_from.is_some() { frame.min(self.heard + MAX_LEAD) } else { frame }
    }

    fn send(&mut self, frame: u64, sent: Move) {
        self.latest_move = self.latest_move.max(frame).max(self.heard);
        self.pending.push_back((self.latest_move, sent.clone()));
        self.unsent.push((self.latest_move, sent));
    }

    /// Sends the pick that `controls` gave for `frame`. If the guess has had to wait, that frame is long past, so the
    /// pick is sent for a recent frame instead.
    fn send_pick(&mut self, pick: Option<Pick>, frame: u64, target: u64) {
        let frame = frame.max(target.saturating_sub(3));
        match pick {
            Some(pick) if !pick.is_empty() => self.send(frame, Move::Pick(pick)),
            // An empty pick is no move, and the server needs to hear of only one.
            Some(pick) if !std::mem::replace(&mut self.has_sent_empty_pick, true) => {
                self.unsent.push((frame, Move::Pick(pick)))
            }
            _ => {}
        }
    }

    fn check(&mut self) -> Result<(), Diverged> {
        let play = &self.fixed.play;
        match self.checksums.pop_front_if(|(frames, _)| *frames == play.frame()) {
            Some((frames, wanted)) if wanted != reading::checksum(play.public_checksum().0) => {
                Err(Diverged(frames))
            }
            _ => Ok(()),
        }
    }

    fn play_fixed(
        &mut self,
        target: u64,
        effects: &mut Vec<Timed>,
        fault: &mut Option<GameError>,
    ) -> Result<(), Diverged> {
        let (frame, own) = (self.fixed.play.frame(), self.seat.index());
        let Entry { moves, reveals, .. } =
            self.entries.pop_front_if(|entry| entry.frame == frame).unwrap_or_default();
        if !self.fixed.play.learn(self.seat, &reveals) {
            return Err(Diverged(frame));
        }
        if self.shown_from.is_some() {
            match self.controls.run(&mut self.fixed.play, self.seat, self.pending.iter()) {
                Ok(pick) => self.send_pick(pick, frame, target),
                Err(error) => *fault = Some(error),
            }
        }
        self.controls.forget(frame);
        if frame >= self.joined_at {
            self.pending.drain(..moves.count(own).min(self.pending.len()));
        }
        self.fixed.play.set_visual_state(frame + FRAMES_WITH_A_VIEW >= self.heard.max(self.joined_at));
        let is_as_guessed = self.guessed.pop_front().is_some_and(|guessed| {
            guessed.count(own) == moves.count(own) && self.fixed.are_alike(&guessed, &moves)
        });
        self.is_guess_wrong |= !is_as_guessed;
        if self.fixed.play.phase() == Phase::Playing {
            self.habits.iter_mut().enumerate().for_each(|(place, habit)| habit.note(moves.pick(place)));
        }
        self.fixed.step(&moves);
        // The server fixes no frame that fails, and none after the end.
        if self.fixed.play.frame() == frame {
            return Err(Diverged(frame));
        }
        if self.shown_from.is_some_and(|first| frame >= first) {
            effects.extend(self.fixed.play.effects().iter().map(|effect| (frame, effect.clone())));
        }
        Ok(())
    }

    /// Tries to play one frame of the guess, and returns whether the guess can go on.
    fn play_guess(&mut self, target: u64) -> bool {
        let (frame, phase, own) = (self.guess.play.frame(), self.guess.play.phase(), self.seat.index());
        if phase == Phase::Over || self.halt == Some(frame) || !self.guess.play.reveals(self.seat).is_empty()
        {
            return false;
        }
        let played: usize = self.guessed.iter().map(|moves| moves.count(own)).sum();
        let pick = self.controls.run(&mut self.guess.play, self.seat, self.pending.iter().skip(played));
        self.send_pick(pick.unwrap_or_default(), frame, target);
        let mut moves = Moves::default();
        moves.take(own, frame, self.pending.iter().skip(played));
        (moves.made[own], moves.made[1 - own]) = (self.habits[own].needed(), self.habits[1 - own].likely());
        self.guess.step(&moves);
        if ends_play(phase, self.guess.play.phase()) {
            self.halt = Some(frame);
            self.roll_back();
        } else {
            self.guessed.push_back(moves);
            self.guessed_effects
                .extend(self.guess.play.effects().iter().map(|effect| (frame, effect.clone())));
        }
        true
    }
}

/// Whether a frame that led from one phase to the other has ended a round or the match.
pub fn ends_play(before: Phase, after: Phase) -> bool {
    after == Phase::Over || before == Phase::Playing && after != Phase::Playing
}

impl Replica {
    /// Whether the guessed moves equal the fixed ones. The server leaves an unchanged screen size out of a report, so
    /// the guessed reports are shortened in the same way first.
    fn are_alike(&self, guessed: &Moves, fixed: &Moves) -> bool {
        let mut guessed = guessed.clone();
        for (device, reports) in self.devices.iter().zip(&mut guessed.inputs) {
            reports.iter_mut().for_each(|report| device.shorten(report));
        }
        guessed.inputs == fixed.inputs && (0..2).all(|place| guessed.pick(place) == fixed.pick(place))
    }

    fn step(&mut self, moves: &Moves) {
        for (device, reports) in self.devices.iter_mut().zip(&moves.inputs) {
            // The server has refused any report that breaks a rule.
            reports.iter().for_each(|report| _ = device.report(report));
        }
        // An error can be ignored here, because the match also keeps it as its outcome.
        _ = match self.play.game().has_controls() {
            true => self.play.step([0, 1].map(|place| Input::of_pick(moves.pick(place).clone())).each_ref()),
            false => self.play.step(self.devices.each_ref().map(Device::input)),
        };
        self.devices.iter_mut().for_each(Device::next_frame);
    }
}
