//! What the people in a match have done so far. With the settings, that decides the match under any rules.

use std::collections::BTreeMap;

use rulec_runtime::Input;

#[derive(Default)]
pub struct History {
    /// The inputs, keyed by the frame in which they changed. Each entry holds until the next.
    changes: BTreeMap<u64, [Input; 2]>,
    frames: u64,
}

impl History {
    pub fn frames(&self) -> u64 {
        self.frames
    }

    /// Adds the next frame.
    pub fn push(&mut self, inputs: [&Input; 2]) {
        if self.changes.last_key_value().is_none_or(|(_, last)| last.each_ref() != inputs) {
            self.changes.insert(self.frames, inputs.map(Input::clone));
        }
        self.frames += 1;
    }

    /// The inputs of `frame`, which must be a frame that was added.
    pub fn at(&self, frame: u64) -> [&Input; 2] {
        self.changes.range(..=frame).next_back().expect("frame 0 has an entry").1.each_ref()
    }

    pub fn truncate(&mut self, frames: u64) {
        self.changes.split_off(&frames);
        self.frames = self.frames.min(frames);
    }
}
