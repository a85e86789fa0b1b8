//! How often a replay takes a checksum, which costs time in step with the size of the state.

use rulec_runtime::Match;

/// A state of up to this many values is hashed after every frame.
const SMALL_STATE: u64 = 4096;
/// For a larger state, the next checksum is put off by one frame for every this many values.
const VALUES_PER_FRAME: u64 = 128;

#[derive(Default)]
pub struct Pace {
    /// While the state is large, the number of finished frames at which the next checksum is due.
    resumes_at: Option<u64>,
}

impl Pace {
    /// Whether the state was small at the latest checksum.
    pub fn is_every_frame(&self) -> bool {
        self.resumes_at.is_none()
    }

    pub fn is_due(&self, play: &Match) -> bool {
        self.resumes_at.is_none_or(|frames| play.frame() >= frames)
    }

    /// Takes a checksum, and works out from the state's size when the next is due.
    pub fn checksum(&mut self, play: &Match) -> u64 {
        let (checksum, values) = play.checksum_and_size();
        self.resumes_at = (values > SMALL_STATE).then(|| play.frame() + values / VALUES_PER_FRAME);
        checksum
    }
}
