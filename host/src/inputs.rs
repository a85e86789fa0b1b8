//! People's input for a whole match, and the `--inputs` file that holds it.

use std::path::Path;

use rulec_runtime::{Input, Seat};
use serde::Deserialize;

use crate::failure::Result;
use crate::lines::JsonLines;

/// The frames in which somebody did something, in ascending order.
#[derive(Default)]
pub struct Script {
    frames: Vec<FrameInputs>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = r#"an object such as {"frame": 12, "player1": {...}}"#)]
pub struct FrameInputs {
    pub frame: u64,
    pub player1: Option<Input>,
    pub player2: Option<Input>,
}

impl FrameInputs {
    fn both<'inputs>(&'inputs self, idle: &'inputs Input) -> [&'inputs Input; 2] {
        [&self.player1, &self.player2].map(|input| input.as_ref().unwrap_or(idle))
    }
}

impl Script {
    /// Reads all of the file first, so that a mistake late in it is found before anything is printed.
    pub fn read(path: &Path) -> Result<Script> {
        let mut lines = JsonLines::open(path)?;
        let mut script = Script::default();
        while lines.advance()? {
            script.push(lines.parse()?, &lines)?;
        }
        if script.frames.is_empty() {
            return Err(lines.refuse("the file is empty; for people who do nothing, leave out --inputs"));
        }
        Ok(script)
    }

    /// Adds one frame's inputs. `origin` must be at the line that they came from, so that an error can name it.
    pub fn push(&mut self, inputs: FrameInputs, origin: &JsonLines) -> Result<()> {
        if let Some(last) = self.frames.last().filter(|last| last.frame >= inputs.frame) {
            let cause = format!("frame {} follows frame {}; frames must ascend", inputs.frame, last.frame);
            return Err(origin.refuse(cause));
        }
        for (seat, input) in Seat::BOTH.into_iter().zip(inputs.both(Input::IDLE)) {
            input.check(seat).map_err(|error| origin.refuse(error))?;
        }
        self.frames.push(inputs);
        Ok(())
    }

    /// A seat that the frame leaves out gets `idle`.
    pub fn at<'script>(&'script self, frame: u64, idle: &'script Input) -> [&'script Input; 2] {
        match self.frames.binary_search_by_key(&frame, |inputs| inputs.frame) {
            Ok(place) => self.frames[place].both(idle),
            Err(_) => [idle; 2],
        }
    }
}
