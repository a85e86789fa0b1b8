//! What a seat would see under `serve --predict`, where it hears of the other's input some frames late.

use std::collections::VecDeque;

use rulec_runtime::{Input, Match, Seat, Snapshot};
use rulec_web::predictor::{MAX_LEAD, ends_play};

use super::history::History;
use super::timeline::Timeline;

#[derive(Default)]
pub struct Guesses {
    /// Snapshots of the latest consecutive positions.
    snapshots: VecDeque<(u64, Snapshot)>,
    play: Option<Match>,
}

impl Guesses {
    /// Keeps the match as it stands, for the guesses of the next frames.
    pub fn note(&mut self, Timeline { play, position, .. }: &Timeline) {
        if self.snapshots.back().is_some_and(|(latest, _)| latest + 1 != *position) {
            self.snapshots.clear();
        }
        self.snapshots.pop_front_if(|(oldest, _)| *oldest + MAX_LEAD < *position);
        self.snapshots.push_back((*position, play.save()));
    }

    /// The match at the position that was last noted, as it would be if the other seat had held still for the last
    /// `lag` frames. Like a predicting client, the guess stops before a card that it does not know, and before the end
    /// of a round.
    pub fn guess(
        &mut self,
        timeline: &Timeline,
        history: &History,
        seat: Seat,
        lag: u64,
    ) -> Option<&mut Match> {
        let (known, snapshot) =
            self.snapshots.iter().find(|(position, _)| position.saturating_add(lag) >= timeline.position)?;
        let theirs = held(history.at(known.checked_sub(1)?)[1 - seat.index()]);
        if self.play.is_none() {
            self.play = Match::new(timeline.play.game(), &timeline.settings).ok();
        }
        let play = self.play.as_mut()?;
        let mut play_until = |end: u64| {
            play.restore(snapshot).expect("it is of this game");
            (*known..end).find(|&frame| {
                let (phase, mut inputs) = (play.phase(), history.at(frame));
                inputs[1 - seat.index()] = &theirs;
                !play.reveals(seat).is_empty() || play.step(inputs).is_err() || ends_play(phase, play.phase())
            })
        };
        if let Some(halt) = play_until(timeline.position) {
            play_until(halt);
        }
        play.take_console();
        Some(play)
    }
}

/// What follows `input` if nothing changes on its device.
fn held(input: &Input) -> Input {
    let mut next = input.clone();
    rulec_web::device::forget_presses(&mut next);
    next
}
