//! What the server tells a predicting client of the frames that it has fixed, as docs/prediction.md describes it.

use rulec_runtime::private::Pick;
use serde::{Deserialize, Serialize};

use crate::device::{Report, is_default};
use crate::reading::text_of;

/// One frame takes so many of a seat's reports. The rest wait for the next, so that a frame's input has a bound.
pub const REPORTS_PER_FRAME: usize = 16;

/// What one seat sends for a frame: a report, or in a game with `controls`, a pick.
#[derive(Debug, Clone, PartialEq)]
pub enum Move {
    Report(Report),
    Pick(Pick),
}

impl Move {
    /// The message with which a client sends this move.
    pub fn message(&self, frame: u64) -> String {
        match self {
            Move::Pick(pick) => format!(r#"{{"type":"pick","frame":{frame},"pick":{}}}"#, text_of(pick)),
            Move::Report(report) => {
                let comma = if is_default(report) { "" } else { "," };
                format!(r#"{{"type":"input","frame":{frame}{comma}{}"#, &text_of(report)[1..])
            }
        }
    }
}

/// What both seats did in one frame.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Moves {
    #[serde(skip_serializing_if = "is_default")]
    pub inputs: [Vec<Report>; 2],
    #[serde(skip_serializing_if = "is_default")]
    pub picks: [Pick; 2],
    /// What `controls` gave on the server, for a seat whose own device sent no pick.
    #[serde(skip_serializing_if = "is_default")]
    pub made: [Pick; 2],
}

impl Moves {
    /// Gives the seat at `place` the first of its `waiting` moves, each with the frame that it is meant for, as far
    /// as they are due and fit in one frame. Says how many it took. The server and the client both decide by this.
    pub fn take<'a>(
        &mut self,
        place: usize,
        frame: u64,
        waiting: impl Iterator<Item = &'a (u64, Move)>,
    ) -> usize {
        for (_, due) in waiting.take_while(|(meant_for, _)| *meant_for <= frame).take(REPORTS_PER_FRAME) {
            match due {
                Move::Report(report) => self.inputs[place].push(report.clone()),
                Move::Pick(pick) => {
                    self.picks[place] = pick.clone();
                    return self.inputs[place].len() + 1;
                }
            }
        }
        self.inputs[place].len()
    }

    /// What the rules get from the seat at `place`, in a game with `controls`.
    pub fn pick(&self, place: usize) -> &Pick {
        if self.picks[place].is_empty() { &self.made[place] } else { &self.picks[place] }
    }

    /// How many moves the seat at `place` has here.
    pub fn count(&self, place: usize) -> usize {
        self.inputs[place].len() + usize::from(!self.picks[place].is_empty())
    }
}

/// A fixed frame in which something happened.
#[derive(Debug, Clone, Default, Deserialize)]
pub struct Entry {
    pub frame: u64,
    #[serde(default)]
    pub moves: Moves,
    /// The deals and cards that arrive in this frame, as `Match::reveals` gives them for this client's seat.
    #[serde(default)]
    pub reveals: Vec<Vec<u32>>,
}

/// The `fixed` message.
#[derive(Debug, Deserialize)]
pub struct Fixed {
    /// How many frames are fixed now.
    pub frames: u64,
    #[serde(default)]
    pub entries: Vec<Entry>,
    /// The public checksum after those frames.
    pub checksum: Option<String>,
}
