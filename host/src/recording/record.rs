//! Writes a replay as its match is played.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufWriter, Read, Write};
use std::path::Path;

use rulec_runtime::{Input, Match, Phase, Player, Seat};

use super::format::{FORMAT, Header, Line, Stop, Version, hex, mark_of};
use super::pace::Pace;
use crate::ending::Ending;
use crate::failure::{Failure, Result};
use crate::json::write_line;
use crate::text::file_name;

/// The file is flushed this often, so that a crash loses at most a second of the match.
const FRAMES_BETWEEN_FLUSHES: u64 = 30;

pub struct Recorder {
    name: String,
    file: BufWriter<File>,
    pace: Pace,
    /// The input that a reader assumes for a seat that a frame leaves out, and that therefore need not be written.
    idle: Input,
    /// A mark for each frame since the last checkpoint, or none while the state is large.
    trail: Vec<u8>,
    frames: u64,
    /// The frame of the latest line of inputs.
    latest_inputs: Option<u64>,
}

impl Recorder {
    /// `play` has just started, as the header says.
    pub fn create(path: &Path, play: &Match, header: &Header, version: Version) -> Result<Recorder> {
        let name = file_name(path);
        if holds_something_else(path) {
            let cause = "it exists and is not a replay; remove it, or name another file";
            return Err(Failure::Refusal(format!("cannot record to {name}: {cause}")));
        }
        let file = BufWriter::new(File::create(path).map_err(|error| cannot_record(&name, error))?);
        let mut recorder = Recorder {
            name,
            file,
            pace: Pace::default(),
            idle: version.idle_input(),
            trail: Vec::new(),
            frames: 0,
            latest_inputs: None,
        };
        recorder.write(header)?;
        let checksum = recorder.pace.checksum(play);
        recorder.checkpoint(checksum, Line::default())?;
        Ok(recorder)
    }

    pub fn before_step(&mut self, play: &Match, inputs: [&Input; 2]) -> Result<()> {
        let counts = |seat: usize| play.players()[seat] == Player::Person && *inputs[seat] != self.idle;
        if play.phase() != Phase::Playing || !(counts(0) || counts(1)) {
            return Ok(());
        }
        let [player1, player2] =
            [0, 1].map(|seat| (counts(seat) && inputs[seat].pick.is_none()).then(|| inputs[seat].clone()));
        let pick_of =
            |seat: Seat| Some((seat, inputs[seat.index()].pick.clone().filter(|pick| !pick.is_empty())?));
        let picks = Some(BTreeMap::from_iter(Seat::BOTH.into_iter().filter_map(pick_of)))
            .filter(|picks| !picks.is_empty());
        self.latest_inputs = Some(play.frame());
        self.write(&Line { frame: Some(play.frame()), player1, player2, picks, ..Line::default() })
    }

    pub fn after_step(&mut self, play: &Match) -> Result<()> {
        if play.frame() == self.frames {
            // The frame failed, and is not counted.
            return Ok(());
        }
        self.frames = play.frame();
        let is_flush_due = self.frames.is_multiple_of(FRAMES_BETWEEN_FLUSHES);
        if self.pace.is_every_frame() {
            let checksum = self.pace.checksum(play);
            self.trail.extend(mark_of(checksum));
            // A trail cannot skip a frame, so it ends where the state becomes large.
            if is_flush_due || !self.pace.is_every_frame() {
                self.checkpoint(checksum, Line::default())?;
            }
        } else if is_flush_due && self.pace.is_due(play) {
            let checksum = self.pace.checksum(play);
            self.checkpoint(checksum, Line::default())?;
        } else if is_flush_due {
            self.note_progress()?;
        }
        Ok(())
    }

    pub fn finish(mut self, play: &Match, stopped: Option<Stop>) -> Result<()> {
        let (ending, _) = Ending::of(play.outcome());
        self.checkpoint(play.checksum(), Line { end: Some(ending), stopped, ..Line::default() })
    }

    fn checkpoint(&mut self, checksum: u64, rest: Line) -> Result<()> {
        let trail = (!self.trail.is_empty()).then(|| hex(&self.trail));
        self.trail.clear();
        let checksum = Some(hex(&checksum.to_be_bytes()));
        self.write(&Line { frames: Some(self.frames), checksum, trail, ..rest })?;
        self.flush()
    }

    /// Records how far the match has come without taking a checksum. It writes a line of inputs for the latest frame,
    /// even if there were no inputs.
    fn note_progress(&mut self) -> Result<()> {
        let frame = Some(self.frames - 1);
        if self.latest_inputs != frame {
            self.write(&Line { frame, ..Line::default() })?;
        }
        self.flush()
    }

    fn flush(&mut self) -> Result<()> {
        self.file.flush().map_err(|error| cannot_record(&self.name, error))
    }

    fn write(&mut self, line: &impl serde::Serialize) -> Result<()> {
        write_line(line, &mut self.file).map_err(|error| cannot_record(&self.name, error))
    }
}

/// Whether the path has a file that is not a replay. This keeps a mistyped command from overwriting a game or its
/// inputs.
fn holds_something_else(path: &Path) -> bool {
    let mut start = Vec::new();
    path.is_file()
        && File::open(path)
            .and_then(|file| file.take(64).read_to_end(&mut start))
            .is_ok_and(|length| length > 0)
        && !String::from_utf8_lossy(&start).contains(&format!("\"{FORMAT}\""))
}

fn cannot_record(name: &str, error: io::Error) -> Failure {
    Failure::Refusal(format!("cannot record to {name}: {error}"))
}
