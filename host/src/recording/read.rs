//! Reads a replay file, as far as it goes.

use std::path::Path;

use rulec_runtime::{Game, Input, Settings};

use super::format::{FORMAT, Header, Line, Signature, Stop, Version, unhex, unhex_exactly};
use crate::ending::Ending;
use crate::failure::Result;
use crate::inputs::{FrameInputs, Script};
use crate::lines::JsonLines;

pub struct Recording {
    /// The game, with the recorded parameters applied.
    pub game: &'static Game,
    pub settings: Settings,
    version: Version,
    script: Script,
    idle: Input,
    /// The checkpoints in order. That of the last line is in `end` instead.
    pub checkpoints: Vec<Checkpoint>,
    /// The marks (shortened checksums) in order, each with the number of frames after which it was taken.
    pub marks: Vec<(u64, [u8; 2])>,
    /// `None` if the file was cut off.
    pub end: Option<(Ending, Checkpoint)>,
    pub stopped: Option<Stop>,
    /// How many frames the file shows to have been played.
    pub frames: u64,
}

#[derive(Clone, Copy)]
pub struct Checkpoint {
    pub frames: u64,
    pub checksum: u64,
}

impl Recording {
    /// With `is_edited`, the game need not be the text that the match was recorded with.
    pub fn read(path: &Path, game: &'static Game, is_edited: bool) -> Result<Recording> {
        let mut lines = JsonLines::open(path)?;
        let (header, version) = read_header(&mut lines)?;
        let game = header.game(game, is_edited, &lines)?;
        let settings = header.settings(game, &lines)?;
        let (checkpoints, marks) = (Vec::new(), Vec::new());
        let mut recording = Recording {
            game,
            settings,
            version,
            script: Script::default(),
            idle: version.idle_input(),
            checkpoints,
            marks,
            end: None,
            stopped: None,
            frames: 0,
        };
        while lines.advance()? {
            if recording.end.is_some() {
                return Err(lines.refuse("nothing may follow the line that has `end`"));
            }
            match lines.parse() {
                Ok(line) => recording.add(line, &lines)?,
                Err(_) if lines.is_unfinished() => break,
                Err(failure) => return Err(failure),
            }
        }
        Ok(recording)
    }

    pub fn inputs_at(&self, frame: u64) -> [&Input; 2] {
        self.script.at(frame, &self.idle)
    }

    fn add(&mut self, line: Line, origin: &JsonLines) -> Result<()> {
        match line {
            Line {
                frame: Some(frame),
                player1,
                player2,
                picks,
                frames: None,
                checksum: None,
                trail: None,
                end: None,
                stopped: None,
            } => {
                self.reach(frame, origin)?;
                self.frames = frame.saturating_add(1);
                let mut inputs = [player1, player2];
                if picks.is_some() && !(self.version == Version::Picks && self.game.has_controls()) {
                    return Err(
                        origin.refuse("`picks` is only for version 2, and for a game with `controls`")
                    );
                }
                for (seat, pick) in picks.into_iter().flatten() {
                    if inputs[seat.index()].replace(Input::of_pick(pick)).is_some() {
                        return Err(origin.refuse(format_args!("{seat} has both an input and a pick")));
                    }
                }
                let [player1, player2] = inputs;
                self.script.push(FrameInputs { frame, player1, player2 }, origin)
            }
            Line {
                frame: None,
                player1: None,
                player2: None,
                picks: None,
                frames: Some(frames),
                checksum: Some(sum),
                trail,
                end,
                stopped,
            } => {
                self.stopped = stopped.filter(|_| end == Some(Ending::Timeout));
                // The frame that failed has its inputs, but is not counted.
                self.reach(frames.saturating_add((end == Some(Ending::Error)).into()), origin)?;
                let checksum = unhex_exactly(&sum).map(u64::from_be_bytes);
                let checksum =
                    checksum.ok_or_else(|| origin.refuse("`checksum` must be 16 hexadecimal digits"))?;
                self.add_trail(&trail.unwrap_or_default(), frames, origin)?;
                match end {
                    None => self.checkpoints.push(Checkpoint { frames, checksum }),
                    Some(ending) => self.end = Some((ending, Checkpoint { frames, checksum })),
                }
                Ok(())
            }
            _ => Err(origin.refuse("a line has either `frame` and inputs, or `frames` and `checksum`")),
        }
    }

    fn reach(&mut self, frames: u64, origin: &JsonLines) -> Result<()> {
        if frames < self.frames {
            return Err(
                origin.refuse(format_args!("frames must ascend, and {} have passed already", self.frames))
            );
        }
        self.frames = frames;
        Ok(())
    }

    fn add_trail(&mut self, trail: &str, frames: u64, origin: &JsonLines) -> Result<()> {
        let since = self.checkpoints.last().map_or(0, |last| last.frames);
        let bytes = unhex(trail).filter(|bytes| {
            bytes.is_empty() || bytes.len() as u128 == 2 * u128::from(frames.wrapping_sub(since))
        });
        let cause = "`trail` must have 4 hexadecimal digits for each frame since the last checksum";
        let bytes = bytes.ok_or_else(|| origin.refuse(cause))?;
        let marks = bytes.as_chunks::<2>().0.iter().zip(1..);
        self.marks.extend(marks.map(|(&mark, count)| (since.saturating_add(count), mark)));
        Ok(())
    }
}

fn read_header(lines: &mut JsonLines) -> Result<(Header, Version)> {
    if !lines.advance()? {
        return Err(lines.refuse("this is not a replay: the file is empty"));
    }
    lines.text()?;
    match lines.parse::<Signature>().ok().filter(|signature| signature.format == FORMAT) {
        Some(Signature { version, .. }) if let Some(version) = Version::numbered(version) => {
            Ok((lines.parse()?, version))
        }
        Some(Signature { version, .. }) => Err(lines.refuse(format_args!(
            "this replay has format version {version}, and this program reads only versions 1 to 3; \
             build the game with a newer rulec"
        ))),
        None if lines.is_unfinished() => {
            Err(lines.refuse("this is not a replay, or it is cut off in its first line"))
        }
        None => Err(lines.refuse("this is not a replay; `run --record FILE` writes one")),
    }
}
