//! A match that a server shares with its players' devices.
//!
//! A device plays the match without the key to its deals and decks, so its own cards are wrong until the server
//! *reveals* them. The rules cannot read a card before it is shown, so they compute the same on every machine.

use super::Match;
use crate::effects::EffectLog;
use crate::fault::GameError;
use crate::input::Input;
use crate::pick::Pick;
use crate::progress::Phase;
use crate::settings::Seat;
use crate::{compare, g};

#[doc(hidden)]
impl Match {
    /// For each deal and show that arrives in the next frame, the numbers that `seat` may see. Those that show it
    /// nothing are left out.
    pub fn reveals(&self, seat: Seat) -> Vec<Vec<u32>> {
        if self.phase() == Phase::Playing { g::reveals(seat, &self.context) } else { Vec::new() }
    }

    /// Copies in the [`Match::reveals`] of the server's match. Returns false, and changes nothing, if they do not
    /// fit the deals and shows that this match is waiting for.
    pub fn learn(&mut self, seat: Seat, reveals: &[Vec<u32>]) -> bool {
        let fits = self.reveals(seat).iter().map(Vec::len).eq(reveals.iter().map(Vec::len));
        if fits {
            g::learn(seat, reveals, &mut self.context);
        }
        fits
    }

    /// Runs a seat's `controls` as the next frame would, so that the pick can be given to `step`. If the next frame
    /// is a still one, the pick is empty. An error does not end the match, but it empties the memo, which may be
    /// half written.
    pub fn run_controls(&mut self, seat: Seat, input: &Input) -> Result<Pick, GameError> {
        let Some(controls) = self.rules.controls.as_ref().filter(|_| self.phase() == Phase::Playing) else {
            return Ok(Pick::default());
        };
        self.context.seat = seat;
        let delivered = g::deliver_requests(self.rules.tick.line, &mut self.context);
        let result = delivered.and_then(|()| self.call_controls(controls, input));
        result.map(|()| self.latest_pick(seat).clone()).map_err(|stop| {
            self.context.kept.clear();
            self.context.workspace.thread.has_failed = false;
            let error = self.context.take_error(stop);
            self.make_memo(seat).unwrap_or_else(|stop| self.fail(stop));
            error
        })
    }

    /// What a seat's `controls` returned when it last ran here.
    pub fn latest_pick(&self, seat: Seat) -> &Pick {
        &self.picks[seat.index()]
    }

    /// Like [`Match::checksum_and_size`], but only of what every client may know.
    pub fn public_checksum(&self) -> (u64, u64) {
        compare::public_checksum(&self.context)
    }

    /// Makes frames that are played again report all of their effects again.
    pub fn forget_effects(&mut self) {
        self.context.effects.iter_mut().for_each(|log| *log = EffectLog::default());
    }
}
