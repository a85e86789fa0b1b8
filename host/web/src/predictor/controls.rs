//! Runs a game's `controls` on the player's own device.
//!
//! The memo lives in the match, so a rollback takes it back too. The inputs of the frames that are not fixed yet are
//! kept, and `controls` is given them again whenever those frames are played again. Each frame sends at most one pick.

use std::collections::HashMap;

use rulec_runtime::private::Pick;
use rulec_runtime::{Game, GameError, Input, Match, Phase, Seat};

use crate::device::Device;
use crate::fixed::Move;

pub struct Controls {
    pub device: Device,
    /// The calls of `controls` in the frames that are not fixed yet, by frame.
    calls: HashMap<u64, Call>,
    /// The first frame that can still be given new input.
    next_frame: u64,
}

struct Call {
    input: Input,
    has_picked: bool,
}

impl Controls {
    pub fn new(game: &Game) -> Controls {
        Controls { device: Device::new(game), calls: HashMap::new(), next_frame: 0 }
    }

    /// Comes before each frame of `play`, and gives the pick to send. `unplayed` are the moves that were sent, and
    /// that `play` has not had yet.
    pub fn run<'a>(
        &mut self,
        play: &mut Match,
        seat: Seat,
        mut unplayed: impl ExactSizeIterator<Item = &'a (u64, Move)>,
    ) -> Result<Option<Pick>, GameError> {
        let frame = play.frame();
        // `controls` gets no new input before it can see what its last pick did. The device's presses wait meanwhile.
        if unplayed.len() == 0 && frame >= self.next_frame && play.game().has_controls() {
            self.calls.insert(frame, Call { input: self.device.input().clone(), has_picked: false });
            self.device.next_frame();
            self.next_frame = frame + 1;
        }
        let Some(call) = self.calls.get_mut(&frame).filter(|_| play.phase() == Phase::Playing) else {
            return Ok(None);
        };
        let pick = play.run_controls(seat, &call.input)?;
        // A frame may give its first pick only when it is played again, as when it turns out to have been this player's
        // turn. The frames after it may then repeat that pick, until they see its effect.
        if call.has_picked || unplayed.any(|(_, sent)| matches!(sent, Move::Pick(sent) if *sent == pick)) {
            return Ok(None);
        }
        call.has_picked = !pick.is_empty();
        Ok(Some(pick))
    }

    /// The frame is fixed, and will not be played again.
    pub fn forget(&mut self, frame: u64) {
        self.calls.remove(&frame);
    }
}
