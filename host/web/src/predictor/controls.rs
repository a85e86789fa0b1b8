//! Runs a game's `controls` on the player's own device.
//!
//! The memo lives in the match, so a rollback takes it back too. The inputs of the frames that are not fixed yet are
//! kept, and `controls` is given them again whenever those frames are played again. Only its first pick is sent.

use std::collections::HashMap;

use rulec_runtime::private::Pick;
use rulec_runtime::{Game, GameError, Input, Match, Phase, Seat};

use crate::device::Device;

pub struct Controls {
    pub device: Device,
    /// By frame.
    inputs: HashMap<u64, Input>,
    /// The first frame that can still be given new input.
    next_frame: u64,
}

impl Controls {
    pub fn new(game: &Game) -> Controls {
        Controls { device: Device::new(game), inputs: HashMap::new(), next_frame: 0 }
    }

    /// Comes before each frame of `play`. It gives a pick only the first time, and only with `may_ask`. Without
    /// that, the device's presses wait for a later frame.
    pub fn run(&mut self, play: &mut Match, seat: Seat, may_ask: bool) -> Result<Option<Pick>, GameError> {
        let frame = play.frame();
        let is_new = may_ask && frame >= self.next_frame && play.game().has_controls();
        if is_new {
            self.inputs.insert(frame, self.device.input().clone());
            self.device.next_frame();
            self.next_frame = frame + 1;
        }
        let pick = self.inputs.get(&frame).map(|input| play.run_controls(seat, input)).transpose()?;
        Ok(pick.filter(|_| is_new && play.phase() == Phase::Playing))
    }

    /// The frame is fixed, and will not be played again.
    pub fn forget(&mut self, frame: u64) {
        self.inputs.remove(&frame);
    }
}
